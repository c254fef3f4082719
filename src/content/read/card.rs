//! `[card.ID]`.

use super::Reader;
use super::choices::OwnerOf;
use super::fields::{Field, Fields};
use crate::catalog::{Body, Card, CardEffect, CardId, Id, Keyword, Kind, Owner, ScriptId, Step, TagId};
use crate::content::format::SIGNED;
use crate::content::tree::{Entry, Node};
use crate::content::{Folder, ReadError, Section};

impl<'a> Reader<'a> {
    pub fn card(&mut self, entry: &'a Entry) -> Card {
        let kind = entry.node.get("kind").and_then(Node::text).and_then(Kind::parse);
        let fields = self.definition(Section::Card, entry, kind);
        let unfinished = self.optional(&fields, "unfinished", Self::switch).unwrap_or(false);
        let mut card = Card {
            kind: self.optional(&fields, "kind", Self::word).unwrap_or(Kind::Monster),
            name: self.text_or(&fields, "name", &entry.key),
            description: self.text_or(&fields, "description", ""),
            image: self.optional(&fields, "image", Self::image),
            price: self.optional(&fields, "price", Self::whole),
            rarity: self.optional(&fields, "rarity", Self::rarity),
            meta: self.optional(&fields, "meta", Self::meta).unwrap_or_default(),
            collectible: self.optional(&fields, "collectible", Self::switch).unwrap_or(true) && !unfinished,
            unfinished,
            element: fields.get("element").and_then(|field| self.id(&self.index.elements, field)),
            race: fields.get("race").and_then(|field| self.id(&self.index.races, field)),
            cost: self.optional(&fields, "cost", Self::whole).unwrap_or(0),
            attack: self.optional(&fields, "attack", Self::whole).unwrap_or(0),
            hp: self.optional(&fields, "hp", Self::whole).unwrap_or(0),
            defense: self.optional(&fields, "defense", Self::whole).unwrap_or(0),
            effects: self.optional(&fields, "effects", Self::effects).unwrap_or_default(),
            flags: self.flags(&fields),
            tags: fields.get("tags").and_then(|field| self.distinct(field, Self::own_tag)).unwrap_or_default(),
            rules: Vec::new(),
            amount: self.optional(&fields, "amount", Self::whole).unwrap_or(0),
            numbers: self.numbers(&fields),
            script: self.card_script(&fields),
            targets: Vec::new(),
            options: Vec::new(),
            abilities: Vec::new(),
            is_trap: self.optional(&fields, "trap", Self::switch).unwrap_or(false),
        };
        if card.is_trap {
            self.check_trap(&fields, unfinished);
        }
        // Without its kind, nothing can be held against a card's rules.
        let owner: OwnerOf = if kind.is_some() { |card| Some(Owner::Card(CardId::default(), card)) } else { |_| None };
        let arrival = if self.mode.body_of(card.kind) == Body::Spell { Step::Cast } else { Step::Summon };
        card.targets = self.card_targets(&fields, owner(&card), arrival);
        let options = self.choices(&[&fields], &mut card, owner, arrival);
        let abilities = self.choices(&[&fields], &mut card, owner, Step::Use);
        if !card.options.is_empty() {
            card.targets.clear();
        }
        card.rules = [self.rule_list(&fields, owner(&card), None), options, abilities].concat();
        self.check_rule_count(&card, &entry.place);
        card
    }

    fn own_tag(&mut self, item: Field) -> Option<TagId> {
        let text = self.text(item)?;
        self.check_id(TagId::NOUN, text, &item.node.place);
        self.index.tags.find(text)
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

    pub fn effects(&mut self, field: Field) -> Option<Vec<CardEffect>> {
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

    fn card_script(&mut self, fields: &Fields) -> Option<(ScriptId, Step)> {
        let on = fields.get("on");
        if let Some(on) = on.filter(|_| fields.get("script").is_none() && !fields.is_flawed) {
            let help = "add a `script`, or remove `on`";
            self.error(on.key_place, "`on` says when a script runs, and this card has none", help);
        }
        let step = match on {
            Some(on) => self.step(on).and_then(|step| match step.has_foe() {
                true => Some(step),
                false => {
                    let help = format!("move it into a rule: `rules = [{{ on = \"{step}\", script = \"…\" }}]`");
                    self.refuse(&on.node.place, "a card's own script runs in a step of its fight", help)
                }
            }),
            None if self.mode.body_of(Kind::Magic) == Body::Spell => Some(Step::Cast),
            None => Some(Step::Before),
        };
        self.optional(fields, "script", Self::script).zip(step)
    }

    fn check_trap(&mut self, fields: &Fields, is_unfinished: bool) {
        let is_said = |field: &Field| field.name != "target" || field.node.text() != Some("none");
        let mut is_sound = !fields.is_flawed;
        for field in ["target", "options", "script"].into_iter().filter_map(|slot| fields.get(slot)).filter(is_said) {
            let help = format!("remove `{}`; a trap acts through `rules` that hear other cards", field.name);
            self.error(field.key_place, format!("a trap is laid face down, so it has no `{}`", field.name), help);
            is_sound = false;
        }
        if let Some(trap) = fields.get("trap").filter(|_| is_sound && !is_unfinished && fields.get("rules").is_none()) {
            let help = "add one, as in `rules = [{ on = \"before_attack\", of = \"foe\", cancel = true }]`";
            self.error(trap.key_place, "this trap has no rule that could spring it", help);
        }
    }
}
