//! A rule as its author wrote it, with every name resolved.

use super::keyword::keywords;
use super::{CardId, Change, EffectId, ElementId, Kind, RaceId, Role, ScriptId, Step, Verdict, Who};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub step: Step,
    /// `if`: the rule runs when all of these hold.
    pub when: Vec<Test>,
    /// `unless`: it does not run when there are some and all of them hold.
    pub unless: Vec<Test>,
    pub action: Action,
}

/// Each list means any of its items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Card(Who, CardTest),
    Result(Vec<Verdict>),
    Role(Vec<Role>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CardTest {
    Id(Vec<CardId>),
    Kind(Vec<Kind>),
    Race(Vec<RaceId>),
    Element(Vec<ElementId>),
    Effect(Vec<EffectId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// With a `variable`, the change's own number is 0.
    Change {
        to: Who,
        change: Change,
        variable: Option<Variable>,
    },
    Script(ScriptId),
}

/// A word that stands for a verb's number. Not a [`super::Keyword`] to parse, since folding drops the `-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    pub source: VariableSource,
    pub negated: bool,
}

keywords! {
    VariableSource { Amount = "amount", Excess = "excess" }
}

impl std::fmt::Display for Variable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", if self.negated { "-" } else { "" }, self.source)
    }
}
