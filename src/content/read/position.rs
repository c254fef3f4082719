//! The position from which a `[test]` starts, as far as it can be read without the set's cards and rules.

use super::Reader;
use super::fields::{Field, Fields, Form};
use crate::catalog::{CardEffect, CardId, ElementId, Flag, Id, Kind, Zone};
use crate::content::Place;
use crate::content::format::{PILES, Shape};

/// A value that has yet to be held against the set.
pub type Written<T> = Option<(T, Place)>;

#[derive(Clone, Debug)]
pub struct Position {
    pub is_second_to_move: bool,
    pub rounds: Written<u32>,
    /// Player a's, then b's.
    pub sides: [Side; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Side {
    pub hp: Written<i32>,
    pub max_hp: Option<i32>,
    pub mana: Option<i32>,
    pub max_mana: Written<i32>,
    pub effects: Option<Vec<CardEffect>>,
    /// Without one, the player cannot run out of cards.
    pub has_deck: bool,
    /// In the order of their slots.
    pub cards: Vec<PlacedCard>,
}

/// What is `None` is as printed.
#[derive(Clone, Debug)]
pub struct PlacedCard {
    pub id: CardId,
    pub zone: Zone,
    pub place: Place,
    pub cost: Option<i32>,
    pub element: Option<ElementId>,
    pub attack: Option<i32>,
    pub hp: Written<i32>,
    pub max_hp: Option<i32>,
    pub defense: Option<i32>,
    pub effects: Option<Vec<CardEffect>>,
    pub flags: Vec<Flag>,
    /// From 1.
    pub lane: Written<usize>,
    pub is_new: bool,
    pub attacks: Option<u8>,
}

impl Reader<'_> {
    /// `None` if the test plays from the start.
    pub fn position(&mut self, test: &Fields) -> Option<Position> {
        let seats = ["a", "b"].map(|seat| test.get(seat));
        let lists = Vec::from_iter(seats.iter().flatten().filter(|side| !side.node.is_table()));
        if lists.len() == 2 || !self.mode.has_mana() {
            for field in ["turn", "rounds"].into_iter().filter_map(|slot| test.get(slot)) {
                let help =
                    format!("write `expect.{}` for what the moves lead to, or make `a` and `b` tables", field.name);
                self.error(field.key_place, format!("only a test of a position has `{}`", field.name), help);
            }
            return None;
        }
        for list in &lists {
            let message = match seats.iter().flatten().count() {
                1 => format!("this test lists the cards of `{}`, and not those of the other player", list.name),
                _ => format!("`{}` must be a table, as the other side of the position is", list.name),
            };
            let help = format!("give two lists to play from the start, or write `{}.hand = [\"…\"]`", list.name);
            self.error(&list.node.place, message, help);
        }
        let turn = test.get("turn").and_then(|field| self.wanted(field));
        let sides =
            seats.map(|side| side.filter(|side| side.node.is_table()).map(|it| self.side(it)).unwrap_or_default());
        Some(Position {
            is_second_to_move: turn.is_some_and(|it| it == "b"),
            rounds: self.written(test, "rounds"),
            sides,
        })
    }

    fn written<T: TryFrom<i128>>(&mut self, fields: &Fields, slot: &str) -> Written<T> {
        let field = fields.get(slot)?;
        Some((self.whole(field)?, field.node.place.clone()))
    }

    /// The keys of a value that may be a table, if it is one.
    fn spelled_out<'n>(&mut self, field: Field<'n>, what: &str, kind: Option<Kind>) -> Fields<'n> {
        match field.shape {
            Shape::OrTable(_, keys) if field.node.is_table() => {
                self.table(field.node, &Form { what, place: &field.node.place, keys, kind })
            }
            _ => Fields::default(),
        }
    }

    fn side(&mut self, field: Field) -> Side {
        let fields = self.spelled_out(field, &format!("`{}`", field.name), None);
        let mut cards = Vec::new();
        for (slot, zone) in PILES {
            let items = self.optional(&fields, slot, Self::items).unwrap_or_default();
            cards.extend(items.into_iter().filter_map(|item| self.placed_card(item, zone)));
        }
        Side {
            hp: self.written(&fields, "hp"),
            max_hp: self.optional(&fields, "max_hp", Self::whole),
            mana: self.optional(&fields, "mana", Self::whole),
            max_mana: self.written(&fields, "max_mana"),
            effects: self.optional(&fields, "effects", Self::effects),
            has_deck: fields.get("deck").is_some(),
            cards,
        }
    }

    fn placed_card(&mut self, item: Field, zone: Zone) -> Option<PlacedCard> {
        let name = if item.node.is_table() { item.node.get("id") } else { Some(item.node) };
        let id = name.and_then(|node| self.card_id(Field { node, ..item }));
        let fields = self.spelled_out(item, "this card", id.and_then(|id| self.index.kinds[id.index()]));
        for field in ["lane", "new", "attacks"].map(|slot| fields.get(slot)).into_iter().flatten() {
            if zone != Zone::Field {
                let message = format!("only a monster on the field has `{}`", field.name);
                self.error(field.key_place, message, "remove it, or move the card to `field`");
            }
        }
        if let Some(field) = fields.get("hp").filter(|_| zone == Zone::Dead) {
            self.error(field.key_place, "a dead monster has no `hp`", "remove it");
        }
        Some(PlacedCard {
            zone,
            place: item.node.place.clone(),
            cost: self.optional(&fields, "cost", Self::whole),
            element: fields.get("element").and_then(|field| self.id(&self.index.elements, field)),
            attack: self.optional(&fields, "attack", Self::whole),
            hp: self.written(&fields, "hp"),
            max_hp: self.optional(&fields, "max_hp", Self::whole),
            defense: self.optional(&fields, "defense", Self::whole),
            effects: self.optional(&fields, "effects", Self::effects),
            flags: self.flags(&fields),
            lane: self.written(&fields, "lane"),
            is_new: self.optional(&fields, "new", Self::switch).unwrap_or(false),
            attacks: self.optional(&fields, "attacks", Self::whole),
            id: id?,
        })
    }
}
