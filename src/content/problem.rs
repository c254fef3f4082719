//! What is wrong with a set, and where.

use super::Place;
use crate::order::Order;
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    /// Worth knowing, and no reason to fail.
    Note,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// A second place that explains the first, with its label.
    pub related: Option<(Place, String)>,
}

impl Problem {
    pub fn error(place: &Place, message: impl Into<String>, help: impl Into<String>) -> Problem {
        let (message, help) = (message.into(), help.into());
        Problem { severity: Severity::Error, place: place.clone(), message, help, related: None }
    }

    pub fn warning(place: &Place, message: impl Into<String>, help: impl Into<String>) -> Problem {
        Problem { severity: Severity::Warning, ..Problem::error(place, message, help) }
    }

    pub fn see(self, place: &Place, label: impl Into<String>) -> Problem {
        Problem { related: Some((place.clone(), label.into())), ..self }
    }

    fn order(&self) -> (Severity, &str, usize, &str) {
        (self.severity, self.place.file(), self.place.span().start, &self.message)
    }
}

/// Errors before warnings, each in the order of the files, and none twice.
#[derive(Clone, Debug, Default)]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub fn count(&self, severity: Severity) -> usize {
        self.iter().filter(|problem| problem.severity == severity).count()
    }

    pub fn has_errors(&self) -> bool {
        self.first().is_some_and(|problem| problem.severity == Severity::Error)
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Problems {
        let mut problems: Vec<Problem> = problems.into_iter().collect();
        problems.order_by(|one, other| one.order().cmp(&other.order()));
        problems.dedup_by(|one, other| one.order() == other.order());
        Problems(problems)
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Problems {
        Problems(vec![problem])
    }
}

/// The first screenfuls, without colour.
impl std::fmt::Display for Problems {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const SHOWN: usize = 20;
        let mut parts: Vec<String> = self.iter().take(SHOWN).map(Problem::plain).collect();
        if self.len() > SHOWN {
            let rest = counted((self.len() - SHOWN) as u64, "more problem");
            parts.push(format!("… and {rest}; `duelsmith check` lists them all"));
        }
        f.write_str(&parts.join("\n\n"))
    }
}

impl std::error::Error for Problems {}
