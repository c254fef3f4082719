//! `[set]`, `[rules]` and `[economy]`.

use super::Reader;
use super::fields::{Fields, Form};
use crate::catalog::{DeckShape, Economy, Keyword, ModeKind, Rules, limits};
use crate::content::tree::Node;
use crate::content::{Draft, Section};
use crate::text::nearest;

/// Without a valid `mode`, the one that the cards look like, so that their problems are found as well.
pub fn mode_of(draft: &Draft) -> ModeKind {
    draft.node_of(Section::Set, "mode").and_then(Node::text).and_then(ModeKind::parse).unwrap_or_else(|| {
        let has_hp = draft.table(Section::Card).values().any(|card| card.node.get("hp").is_some());
        if has_hp { ModeKind::Field } else { ModeKind::Clash }
    })
}

impl<'a> Reader<'a> {
    fn settings(&mut self, section: Section) -> Fields<'a> {
        let form =
            Form { what: &format!("`[{section}]`"), place: &self.draft.start(), keys: section.keys(), kind: None };
        self.fields(self.draft.table(section).values().map(|entry| &**entry), &form)
    }

    /// The set's name and description.
    pub fn set(&mut self) -> (String, String) {
        let table = self.draft.table(Section::Set);
        let has_mode = nearest("mode", table.keys().map(String::as_str)).is_some();
        let fields = if !has_mode && self.draft.doubts.covers_name("mode") {
            Fields::default()
        } else if table.is_empty() {
            let message = format!("the set `{}` does not say which mode it is played in", self.draft.set_id());
            let help = format!("add `[set]` with `mode = \"{}\"` to one of its files", self.mode);
            self.refuse(&self.draft.start(), message, help).unwrap_or_default()
        } else {
            self.settings(Section::Set)
        };
        self.optional(&fields, "mode", Self::word::<ModeKind>);
        self.optional(&fields, "schema", Self::whole::<u32>);
        (self.text_or(&fields, "name", self.draft.set_id()), self.text_or(&fields, "description", ""))
    }

    /// The rules, and whether they are right, so that decks can be held against them.
    pub fn rules(&mut self) -> (Rules, bool) {
        let problems_before = self.problems.len();
        let fields = self.settings(Section::Rules);
        let defaults = Rules::defaults(self.mode);
        let mut count = |slot, default: usize| self.optional(&fields, slot, Self::whole).unwrap_or(default);
        let shape = match defaults.shape {
            DeckShape::Clash { cards } => DeckShape::Clash { cards: count("deck", cards) },
            DeckShape::Field { monsters, magic } => {
                DeckShape::Field { monsters: count("monsters", monsters), magic: count("magic", magic) }
            }
        };
        let hand = count("hand", defaults.hand);
        if let Some(magic) = fields.get("magic").filter(|_| shape.size() > limits::DECK_CARDS) {
            let message = format!("a deck would have {} cards, and the limit is {}", shape.size(), limits::DECK_CARDS);
            self.error(&magic.node.place, message, "lower `magic` or `monsters`");
        }
        let is_shape_sound = self.problems.len() == problems_before;
        if let Some(field) = fields.get("hand").filter(|_| hand == 0 && self.mode == ModeKind::Clash) {
            self.error(&field.node.place, "`hand` is out of range: a clash player must draw a card", "write 1 or more");
        }
        let rules = Rules {
            shape,
            hand,
            max_rounds: self.optional(&fields, "max_rounds", Self::whole).unwrap_or(defaults.max_rounds),
            strong: self.optional(&fields, "strong", Self::factor).unwrap_or(defaults.strong),
            weak: self.optional(&fields, "weak", Self::factor).unwrap_or(defaults.weak),
            elements: self.optional(&fields, "elements", Self::word).unwrap_or(defaults.elements),
        };
        (rules, is_shape_sound)
    }

    pub fn economy(&mut self) -> Economy {
        let (fields, defaults) = (self.settings(Section::Economy), Economy::default());
        Economy {
            start_credits: self.optional(&fields, "start_credits", Self::whole).unwrap_or(defaults.start_credits),
            start_elo: self.optional(&fields, "start_elo", Self::whole).unwrap_or(defaults.start_elo),
            pack_price: self.optional(&fields, "pack_price", Self::whole).unwrap_or(defaults.pack_price),
            pack_size: self.optional(&fields, "pack_size", Self::whole).unwrap_or(defaults.pack_size),
            win_credits: self.optional(&fields, "win_credits", Self::whole).unwrap_or(defaults.win_credits),
            win_elo: self.optional(&fields, "win_elo", Self::whole).unwrap_or(defaults.win_elo),
            loss_elo: self.optional(&fields, "loss_elo", Self::whole).unwrap_or(defaults.loss_elo),
            starter: fields.get("starter").and_then(|field| self.id(&self.index.decks, field)),
        }
    }
}
