//! `[card.ID]`.

use super::Reader;
use super::fields::{Field, Fields};
use crate::catalog::{Card, CardEffect, Keyword, Kind, MagicAction, ModeKind, Step, TargetSide};
use crate::content::format::SIGNED;
use crate::content::tree::{Entry, Node};
use crate::content::{Folder, ReadError, Section};

impl<'a> Reader<'a> {
    pub fn card(&mut self, entry: &'a Entry) -> Card {
        let kind = entry.node.get("kind").and_then(Node::text).and_then(Kind::parse);
        let fields = self.definition(Section::Card, entry, kind);
        Card {
            kind: self.optional(&fields, "kind", Self::word).unwrap_or(Kind::Monster),
            name: self.text_or(&fields, "name", &entry.key),
            description: self.text_or(&fields, "description", ""),
            image: self.optional(&fields, "image", Self::image),
            price: self.optional(&fields, "price", Self::whole),
            collectible: self.optional(&fields, "collectible", Self::switch).unwrap_or(true),
            element: fields.get("element").and_then(|field| self.id(&self.index.elements, field)),
            race: fields.get("race").and_then(|field| self.id(&self.index.races, field)),
            attack: self.optional(&fields, "attack", Self::whole).unwrap_or(0),
            hp: self.optional(&fields, "hp", Self::whole).unwrap_or(0),
            defense: self.optional(&fields, "defense", Self::whole).unwrap_or(0),
            effects: self.optional(&fields, "effects", Self::effects).unwrap_or_default(),
            rules: self.rule_list(&fields, Section::Card),
            amount: self.optional(&fields, "amount", Self::whole).unwrap_or(0),
            action: match self.mode {
                ModeKind::Clash => self.clash_action(&fields),
                ModeKind::Field => self.field_action(&fields),
            },
        }
    }

    /// A missing picture stops no game, so that is left for `check` to warn of.
    fn image(&mut self, field: Field) -> Option<String> {
        let path = self.text(field)?;
        if self.draft.folder().probe(path) == Err(ReadError::Outside) {
            let help = "copy the picture into the game folder, and give its path from there, as in \"art/smith.png\"";
            return self.refuse(&field.node.place, format!("the image `{path}` {}", ReadError::Outside), help);
        }
        Folder::normalize(path).ok()
    }

    fn effects(&mut self, field: Field) -> Option<Vec<CardEffect>> {
        let effects = &self.index.effects;
        let mut seen = Vec::new();
        self.list(field, |reader, item| {
            let effect = match item.node.text() {
                Some(text) if text.contains('=') && effects.find(text).is_none() => {
                    let help = format!("put it in braces, without quotes: {{ {text} }}");
                    return reader.refuse(&item.node.place, "an effect with an amount is a table, not text", help);
                }
                Some(_) => CardEffect { id: reader.id(effects, item)?, amount: None },
                None => {
                    let entry = reader.effect_and_amount(item)?;
                    let amount = reader.whole(Field::of(entry, SIGNED));
                    CardEffect { id: reader.find(effects, &entry.key, &entry.place)?, amount }
                }
            };
            if seen.contains(&effect.id) {
                return reader.repeated(item, effects.spelling(effect.id));
            }
            seen.push(effect.id);
            Some(effect)
        })
    }

    fn clash_action(&mut self, fields: &Fields) -> Option<MagicAction> {
        let on = fields.get("on");
        if let Some(on) = on.filter(|_| fields.get("script").is_none() && !fields.is_flawed) {
            self.error(
                on.key_place,
                "`on` says when a script runs, and this card has none",
                "add a `script`, or remove `on`",
            );
        }
        let step = on.map_or(Some(Step::Before), |on| self.step(on));
        let script = self.optional(fields, "script", Self::script);
        Some(MagicAction::Clash { script: script?, step: step? })
    }

    fn field_action(&mut self, fields: &Fields) -> Option<MagicAction> {
        let target = self.optional(fields, "target", Self::word);
        let position = self.optional(fields, "position", Self::whole);
        if let Some(position) = fields.get("position").filter(|_| target == Some(TargetSide::None)) {
            let help = "remove `position`, or set `target` to \"ally\" or \"foe\"";
            self.error(position.key_place, "a card without a target has no `position`", help);
        }
        let script = self.optional(fields, "script", Self::script);
        Some(MagicAction::Field { script: script?, target: target?, position })
    }
}
