//! What the tables of a set hold.

use super::{CardId, EffectId, ElementId, Flag, Kind, RaceId, Rule, ScriptId, Step, TargetSide};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Element {
    pub name: String,
    /// `#rrggbb`.
    pub color: Option<String>,
    pub strong: Vec<ElementId>,
    pub weak: Vec<ElementId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Race {
    pub name: String,
    pub description: String,
    pub rules: Vec<Rule>,
    pub flags: Vec<Flag>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub name: String,
    /// With `{amount}` still in it.
    pub description: String,
    pub rules: Vec<Rule>,
    pub flags: Vec<Flag>,
    /// The amount of a card that names none.
    pub amount: i32,
}

impl Effect {
    pub fn describe(&self, amount: i32) -> String {
        fill_amount(&self.description, amount)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub kind: Kind,
    pub name: String,
    /// With `{amount}` still in it.
    pub description: String,
    /// A path inside the game folder.
    pub image: Option<String>,
    pub price: Option<u32>,
    pub collectible: bool,
    /// `None` only on field magic.
    pub element: Option<ElementId>,
    pub race: Option<RaceId>,
    /// 0 on field magic.
    pub attack: i32,
    /// 0 except on field monsters, as is `defense`.
    pub hp: i32,
    pub defense: i32,
    pub effects: Vec<CardEffect>,
    pub rules: Vec<Rule>,
    pub amount: i32,
    pub action: Option<MagicAction>,
}

impl Card {
    pub fn describe(&self) -> String {
        fill_amount(&self.description, self.amount)
    }
}

fn fill_amount(description: &str, amount: i32) -> String {
    description.replace("{amount}", &amount.to_string())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardEffect {
    pub id: EffectId,
    /// `None` takes the effect's default.
    pub amount: Option<i32>,
}

/// A magic card's script, and when it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MagicAction {
    Clash {
        script: ScriptId,
        step: Step,
    },
    /// `position` counts from 1.
    Field {
        script: ScriptId,
        target: TargetSide,
        position: Option<u8>,
    },
}

impl MagicAction {
    pub fn script(self) -> ScriptId {
        match self {
            MagicAction::Clash { script, .. } | MagicAction::Field { script, .. } => script,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    pub name: String,
    pub description: String,
    /// As listed.
    pub cards: Vec<CardId>,
}

/// Rhai source, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub source: String,
    /// The file as a user would name it: `scripts/heal.rhai`, or the TOML file that holds inline code.
    pub file: String,
    /// The line of `file` on which the source starts, from 1.
    pub first_line: u32,
    /// Whether it was written as `code`.
    pub inline: bool,
}

impl Script {
    /// The line of `file` that holds a line of the source.
    pub fn line_in_file(&self, source_line: u32) -> u32 {
        self.first_line + source_line.saturating_sub(1)
    }
}
