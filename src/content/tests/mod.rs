//! The loader as a whole: text in, a catalog or problems out.

mod language;
mod merging;
mod mistakes;
mod patches;
mod rule_mistakes;
mod schema;
mod siege;

use super::{Draft, Folder, Problems};

const CLASH: &str = "set.mode = 'clash'\nelement.fire = {}\neffect.buff = {}\nrace.elf = {}\n";
const FIELD: &str = "set.mode = 'field'\nelement.fire = {}\neffect.buff = {}\nrace.elf = {}\n";

/// The set `s`, whose files are named from `cards/s/`, or from the top if they are scripts.
fn draft(files: &[(&str, &str)]) -> Draft {
    let path = |name: &str| if name.starts_with("scripts/") { name.to_owned() } else { format!("cards/s/{name}") };
    Draft::read(&Folder::in_memory(files.iter().map(|(name, text)| (path(name), (*text).to_owned()))), "s")
}

/// One line for each problem: the text that it points at, its message and its help.
fn summary(problems: &Problems) -> String {
    let line = |problem: &super::Problem| format!("[{}] {}; {}", problem.place.text(), problem.message, problem.help);
    problems.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Each case is a file, the text that its only problem points at, and a part of what that says.
#[track_caller]
fn assert_each(base: &str, wrap: impl Fn(&str) -> String, cases: &[(&str, &str, &str)]) {
    for (text, marked, said) in cases {
        let problems = draft(&[("a.toml", base), ("b.toml", &wrap(text))]).inspect().problems;
        let summary = summary(&problems);
        let is_right = problems.len() == 1 && problems[0].place.text() == *marked && summary.contains(said);
        assert!(is_right, "{text}\ngave\n{summary}");
    }
}
