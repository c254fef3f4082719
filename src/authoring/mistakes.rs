//! What is wrong with a spreadsheet's rows, told once for each cause.

use std::collections::{HashMap, HashSet};

use super::Refusal;
use crate::text::grouped;

const MOST_CAUSES: usize = 30;
const MOST_EXAMPLES: usize = 12;

#[derive(Default)]
pub struct Mistakes {
    groups: Vec<Group>,
    by_cause: HashMap<String, usize>,
}

struct Group {
    /// The first mistake, in full.
    first: String,
    first_subject: String,
    /// The place of each other one, with what it is about.
    others: Vec<(String, String)>,
}

impl Mistakes {
    /// Messages have one cause if they are the same up to their `;`, but for their `subject`.
    pub fn add(&mut self, place: String, subject: &str, message: &str) {
        let statement = message.split("; ").next().unwrap_or(message);
        let cause = if subject.is_empty() { statement.to_owned() } else { statement.replace(subject, "") };
        let subject = if cause == statement { String::new() } else { subject.trim_matches('`').to_owned() };
        let index = *self.by_cause.entry(cause).or_insert(self.groups.len());
        match self.groups.get_mut(index) {
            Some(group) => group.others.push((place, subject)),
            None => self.groups.push(Group {
                first: format!("{place}: {message}"),
                first_subject: subject,
                others: Vec::new(),
            }),
        }
    }

    /// For a message whose subject is the first thing that it quotes after `label`.
    pub fn add_quoting(&mut self, place: String, label: &str, message: &str) {
        let subject = message.split('`').nth(1).map(|quoted| format!("`{quoted}`")).unwrap_or_default();
        self.add(place, &subject, &format!("{label}{message}"));
    }

    /// An error, if there is any mistake.
    pub fn refuse(self, summary: &str) -> Result<(), Refusal> {
        if self.groups.is_empty() { Ok(()) } else { Err(self.refusal(summary)) }
    }

    pub fn refusal(self, summary: &str) -> Refusal {
        let mut lines: Vec<String> = self.groups.iter().take(MOST_CAUSES).map(Group::text).collect();
        lines.extend((self.groups.len() > MOST_CAUSES).then(|| "… and more".to_owned()));
        if self.groups.iter().any(|group| group.others.len() >= MOST_EXAMPLES) {
            lines.push("If a column holds something else, --column 'TITLE=KEY' says what, and --column 'TITLE=' leaves it out.".to_owned());
        }
        Refusal::new(format!("{summary}, so no file was changed\n  {}", lines.join("\n  ")))
    }
}

impl Group {
    /// Each subject is shown once, so that a thousand rows of one unknown word do not hide the next word.
    fn text(&self) -> String {
        if self.others.is_empty() {
            return self.first.clone();
        }
        let mut seen = HashSet::from([&self.first_subject]);
        let (fresh, repeats): (Vec<_>, Vec<_>) = self.others.iter().partition(|(_, subject)| seen.insert(subject));
        let example = |(place, subject): &(String, String)| match subject.chars().count() {
            _ if subject.is_empty() || place.ends_with(&format!("({subject})")) => place.clone(),
            ..=30 => format!("{place} `{subject}`"),
            _ => format!("{place} `{}…`", subject.chars().take(30).collect::<String>()),
        };
        format!("{}\n      likewise {}", self.first, some_of(fresh.into_iter().chain(repeats).map(example).collect()))
    }
}

/// "a, b, c", or the first few "and 20 more".
pub fn some_of(items: Vec<String>) -> String {
    match items.split_at_checked(MOST_EXAMPLES) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), grouped(rest.len() as u64)),
        _ => items.join(", "),
    }
}
