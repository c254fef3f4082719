//! `[set]`, `[rules]` and `[economy]`.

use super::Reader;
use super::fields::{Fields, Form};
use crate::catalog::{DeckShape, Economy, Keyword, ModeKind, Resources, Rules, limits};
use crate::content::tree::Node;
use crate::content::{Draft, Section};
use crate::text::nearest;

/// Without a valid `mode`, the one that the cards look like, so that their problems are found as well.
pub fn mode_of(draft: &Draft) -> ModeKind {
    draft.node_of(Section::Set, "mode").and_then(Node::text).and_then(ModeKind::parse).unwrap_or_else(|| {
        let has = |key| draft.table(Section::Card).values().any(|card| card.node.get(key).is_some());
        let (has_cost, has_hp) = (has("cost"), has("hp"));
        let fits = |mode: &ModeKind| mode.has_mana() == has_cost && mode.has_lines() == (has_hp || has_cost);
        ModeKind::ALL.iter().copied().find(fits).unwrap_or(ModeKind::ALL[0])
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
        self.optional(&fields, "library", Self::text);
        self.optional(&fields, "schema", Self::whole::<u32>);
        (self.text_or(&fields, "name", self.draft.set_id()), self.text_or(&fields, "description", ""))
    }

    /// The rules, and whether they are right, so that decks can be held against them.
    pub fn rules(&mut self) -> (Rules, bool) {
        let problems_before = self.problems.len();
        let fields = self.settings(Section::Rules);
        let defaults = self.mode.default_rules();
        let mut count = |slot, default: usize| self.optional(&fields, slot, Self::whole).unwrap_or(default);
        let shape = match defaults.shape {
            DeckShape::Mixed { cards } => DeckShape::Mixed { cards: count("deck", cards) },
            DeckShape::Split { monsters, magic } => {
                DeckShape::Split { monsters: count("monsters", monsters), magic: count("magic", magic) }
            }
        };
        let copies = count("copies", defaults.copies);
        let hand = count("hand", defaults.hand);
        if let Some(magic) = fields.get("magic").filter(|_| shape.size() > limits::DECK_CARDS) {
            let message = format!("a deck would have {} cards, and the limit is {}", shape.size(), limits::DECK_CARDS);
            self.error(&magic.node.place, message, "lower `magic` or `monsters`");
        }
        let is_shape_sound = self.problems.len() == problems_before;
        if let Some(field) = fields.get("hand").filter(|_| hand == 0 && self.mode.has_sealed_picks()) {
            self.error(&field.node.place, "`hand` is out of range: a clash player must draw a card", "write 1 or more");
        }
        let rules = Rules {
            mode: self.mode,
            shape,
            copies,
            hand,
            max_rounds: self.optional(&fields, "max_rounds", Self::whole).unwrap_or(defaults.max_rounds),
            strong: self.optional(&fields, "strong", Self::factor).unwrap_or(defaults.strong),
            weak: self.optional(&fields, "weak", Self::factor).unwrap_or(defaults.weak),
            elements: self.optional(&fields, "elements", Self::word).unwrap_or(defaults.elements),
            resources: if self.mode.has_mana() { self.resources(&fields, hand) } else { defaults.resources },
        };
        (rules, is_shape_sound)
    }

    fn resources(&mut self, fields: &Fields, hand: usize) -> Resources {
        let (defaults, problems_before) = (self.mode.default_rules().resources, self.problems.len());
        let life = self.optional(fields, "life", Self::whole).unwrap_or(defaults.life);
        let resources = Resources {
            second_hand: self.optional(fields, "second_hand", Self::whole).unwrap_or(hand + 1),
            draws: self.optional(fields, "draws", Self::whole).unwrap_or(defaults.draws),
            max_hand: self.optional(fields, "max_hand", Self::whole).unwrap_or(defaults.max_hand),
            life,
            max_life: self.optional(fields, "max_life", Self::whole).unwrap_or(life),
            start_mana: self.optional(fields, "start_mana", Self::whole).unwrap_or(defaults.start_mana),
            mana_growth: self.optional(fields, "mana_growth", Self::whole).unwrap_or(defaults.mana_growth),
            max_mana: self.optional(fields, "max_mana", Self::whole).unwrap_or(defaults.max_mana),
            lanes: self.optional(fields, "lanes", Self::whole).unwrap_or(defaults.lanes),
            lane_size: self.optional(fields, "lane_size", Self::whole).unwrap_or(defaults.lane_size),
            open_decks: self.optional(fields, "open_decks", Self::switch).unwrap_or(defaults.open_decks),
        };
        // A default that stands in for a wrong value would be blamed.
        if self.problems.len() == problems_before && !fields.is_flawed {
            self.check_resources(fields, hand, resources);
        }
        resources
    }

    fn check_resources(&mut self, fields: &Fields, hand: usize, resources: Resources) {
        let Resources { second_hand, max_hand, life, max_life, start_mana, max_mana, lanes, lane_size, .. } = resources;
        let mut refuse = |slots: &[&str], message: String, help: String| {
            if let Some(field) = slots.iter().find_map(|slot| fields.get(slot)) {
                self.error(&field.node.place, message, help);
            }
        };
        if hand > max_hand {
            let message = format!("the opening hand has {hand} cards, and `max_hand` is {max_hand}");
            let help = format!("lower `hand`, or write `max_hand = {}`", hand.max(second_hand));
            refuse(&["max_hand", "hand"], message, help);
        } else if second_hand > max_hand {
            let message =
                format!("the second player's opening hand has {second_hand} cards, and `max_hand` is {max_hand}");
            let help = format!("write `second_hand = {max_hand}`, or raise `max_hand`");
            refuse(&["second_hand", "max_hand", "hand"], message, help);
        }
        if life > max_life {
            let message = format!("players start with {life} hp, and `max_life` is {max_life}");
            refuse(&["max_life"], message, "raise `max_life`, lower `life`, or remove `max_life`".to_owned());
        }
        if start_mana > max_mana {
            let message = format!("players start with {start_mana} mana, and `max_mana` is {max_mana}");
            refuse(&["start_mana"], message, format!("lower `start_mana`, or write `max_mana = {start_mana}`"));
        }
        if lanes * lane_size > limits::PLACES {
            let (places, most) = (lanes * lane_size, limits::PLACES);
            let message = format!("{lanes} lanes of {lane_size} monsters are {places} places, and the limit is {most}");
            refuse(
                &["lane_size", "lanes"],
                message,
                format!("write `lane_size = {}`, or have fewer `lanes`", most / lanes),
            );
        }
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
            rarities: self.optional(&fields, "rarities", Self::rarities).unwrap_or_default(),
            starter: fields.get("starter").and_then(|field| self.id(&self.index.decks, field)),
        }
    }
}
