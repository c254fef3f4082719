//! What the tables of a set hold.

use std::ops::Range;

use super::{
    Bodies, Body, CardId, CardTest, EffectId, ElementId, Flag, Kind, ModeKind, RaceId, Rule, ScriptId, Step, TagId,
    TargetSide, Zone,
};

/// The numbers that a card, an effect or a race has beside `amount`, in the order written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Numbers(pub Vec<(String, i32)>);

impl Numbers {
    pub fn get(&self, name: &str) -> Option<i32> {
        self.0.iter().find(|(known, _)| known == name).map(|&(_, number)| number)
    }

    /// Fills in each `{name}`.
    pub fn fill(&self, text: &str) -> String {
        self.0
            .iter()
            .fold(text.to_owned(), |text, (name, number)| text.replace(&format!("{{{name}}}"), &number.to_string()))
    }
}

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
    pub numbers: Numbers,
}

impl Race {
    pub fn describe(&self) -> String {
        self.numbers.fill(&self.description)
    }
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
    pub numbers: Numbers,
    /// Bookkeeping, which players never see.
    pub is_hidden: bool,
}

impl Effect {
    pub fn describe(&self, amount: i32) -> String {
        self.numbers.fill(&fill_amount(&self.description, amount))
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
    /// Spelled as in the economy's `rarities`, if it has any.
    pub rarity: Option<String>,
    /// The designer's own columns, each with its text.
    pub meta: Vec<(String, String)>,
    /// Never true of an unfinished card.
    pub collectible: bool,
    /// A draft. If it is magic, it may do nothing yet.
    pub unfinished: bool,
    pub element: Option<ElementId>,
    pub race: Option<RaceId>,
    /// 0 in a mode without mana.
    pub cost: i32,
    /// 0 on magic that is cast from a hand.
    pub attack: i32,
    /// 0 except on the monsters of a line, as is `defense`.
    pub hp: i32,
    pub defense: i32,
    pub effects: Vec<CardEffect>,
    pub flags: Vec<Flag>,
    pub tags: Vec<TagId>,
    /// Its own, then those of its options and of its abilities.
    pub rules: Vec<Rule>,
    pub amount: i32,
    pub numbers: Numbers,
    /// A magic card's script, and the step in which it runs, after the card's rules of that step.
    pub script: Option<(ScriptId, Step)>,
    /// Those of its cast or summon, unless it has options.
    pub targets: Vec<Target>,
    /// Whoever casts or summons it picks one.
    pub options: Vec<Choice>,
    /// Each is used as a move.
    pub abilities: Vec<Choice>,
    /// Magic that is laid face down, and used up when one of its rules first changes something.
    pub is_trap: bool,
}

impl Card {
    /// One with no numbers that does nothing.
    pub fn blank(kind: Kind, name: &str) -> Card {
        Card {
            kind,
            name: name.to_owned(),
            description: String::new(),
            image: None,
            price: None,
            rarity: None,
            meta: Vec::new(),
            collectible: false,
            unfinished: false,
            element: None,
            race: None,
            cost: 0,
            attack: 0,
            hp: 0,
            defense: 0,
            effects: Vec::new(),
            flags: Vec::new(),
            tags: Vec::new(),
            rules: Vec::new(),
            amount: 0,
            numbers: Numbers::default(),
            script: None,
            targets: Vec::new(),
            options: Vec::new(),
            abilities: Vec::new(),
            is_trap: false,
        }
    }

    pub fn describe(&self) -> String {
        self.fill(&self.description)
    }

    /// Fills in `{amount}` and its other numbers.
    pub fn fill(&self, text: &str) -> String {
        self.numbers.fill(&fill_amount(text, self.amount))
    }

    /// Its script as a rule.
    pub fn script_rule(&self) -> Option<Rule> {
        self.script.map(|(script, step)| Rule::new(step, super::Action::Script(script)))
    }

    /// The choices of a move that starts `step`: its abilities for `use`, and otherwise its options.
    pub fn choices(&self, step: Step) -> &[Choice] {
        if step == Step::Use { &self.abilities } else { &self.options }
    }

    /// The rules of one of [`Card::choices`].
    pub fn rules_of_choice(&self, step: Step, index: usize) -> impl Iterator<Item = &Rule> {
        let is_ability = step == Step::Use;
        let is_its =
            move |rule: &&Rule| rule.choice.map(usize::from) == Some(index) && (rule.step == Step::Use) == is_ability;
        self.rules.iter().filter(is_its)
    }

    /// The targets of a move that starts `step`, with the choice at this index if it has any.
    pub fn targets_of(&self, step: Step, choice: Option<u8>) -> &[Target] {
        choice.and_then(|at| self.choices(step).get(usize::from(at))).map_or(&self.targets, |choice| &choice.targets)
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

/// An option or an ability. Its rules are among the card's, and name it by its index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub id: String,
    pub name: String,
    /// With `{amount}` still in it.
    pub description: String,
    /// In mana. An option's comes on top of its card's.
    pub cost: i32,
    pub targets: Vec<Target>,
}

/// A card that a move has to name. The targets of one move differ from each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// Never `None`.
    pub side: TargetSide,
    /// Never `Deck`, `Trap` or `Gone`.
    pub zone: Zone,
    /// From 1.
    pub position: Option<u8>,
    /// Whether the players of those sides can be named too. Only with zone `Field`.
    pub has_players: bool,
    pub filter: Vec<CardTest>,
}

impl Target {
    /// Whether a side and a position say all there is to it.
    pub fn is_plain(&self) -> bool {
        self.zone == Zone::Field && self.filter.is_empty() && !self.has_players
    }

    /// All that it can be.
    pub fn bodies(&self, mode: ModeKind) -> Bodies {
        Bodies::in_zone(mode, self.zone).and(Bodies::of(if self.has_players { &[Body::Player] } else { &[] }))
    }

    /// The opponent's hand is shown first, and a second move chooses from it. Such a target is a move's only one.
    pub fn is_hidden(&self) -> bool {
        self.zone == Zone::Hand && self.side != TargetSide::Ally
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
    /// As it runs: what was written, and then the functions that it borrows from the set's library.
    pub source: String,
    pub borrowed: Vec<Borrowed>,
    /// The file as a user would name it: `scripts/heal.rhai`, or the TOML file that holds inline code.
    pub file: String,
    /// The line of `file` on which the source starts, from 1.
    pub first_line: u32,
    /// Whether it was written as `code`.
    pub inline: bool,
}

/// A function of the library, as part of a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Borrowed {
    /// Where it starts in the script's source, in bytes.
    pub start: usize,
    /// Where it stands in the library: in bytes, and by file and first line.
    pub span: Range<usize>,
    pub place: (String, u32),
}

impl Script {
    /// Ends a last comment or statement that was left open.
    pub const JOINT: &str = "\n;\n";

    /// Without what it borrows.
    pub fn as_written(&self) -> &str {
        self.borrowed.first().map_or(&self.source, |first| &self.source[..first.start - Script::JOINT.len()])
    }

    /// The file and line that hold a line of the source.
    pub fn place(&self, source_line: u32) -> (String, u32) {
        let lines_before = source_line.saturating_sub(1);
        let start: usize = self.source.split_inclusive('\n').take(lines_before as usize).map(str::len).sum();
        match self.borrowed.iter().rfind(|function| function.start <= start) {
            Some(Borrowed { start: first, place: (file, line), .. }) => {
                (file.clone(), line + self.source[*first..start].matches('\n').count() as u32)
            }
            None => (self.file.clone(), self.first_line + lines_before),
        }
    }

    /// Where a stretch of the source stands in the library, if it is borrowed.
    pub fn span_in_library(&self, span: &Range<usize>) -> Option<Range<usize>> {
        let function = self.borrowed.iter().rfind(|function| function.start <= span.start)?;
        let moved = |at: usize| (at - function.start + function.span.start).min(function.span.end);
        Some(moved(span.start)..moved(span.end))
    }
}
