//! What a move chooses: targets, options and abilities.

use super::bodies::Setting;
use super::fields::{Field, Fields, Form};
use super::selection::Subject;
use super::{Reader, slips};
use crate::catalog::{Action, Body, Card, Choice, Keyword, Owner, Rule, Site, Step, Target, TargetSide, Zone, limits};
use crate::content::format::{CHOICE, Part, Shape};
use crate::content::tree::{Entry, Value};
use crate::text::fold;

/// A card as the owner of its rules, unless its kind is wrong.
pub type OwnerOf = for<'c> fn(&'c Card) -> Option<Owner<'c>>;

/// Also what stands in for a wrong target, so that the rules that name it are not blamed.
const ANY_MONSTER: Target =
    Target { side: TargetSide::Any, zone: Zone::Field, position: None, has_players: false, filter: Vec::new() };

impl Reader<'_> {
    /// A card's `target`, with its `position`.
    pub fn card_targets(&mut self, fields: &Fields, owner: Option<Owner>, step: Step) -> Vec<Target> {
        let written = fields.get("target");
        let mut targets = written.map(|field| self.targets(field, owner, step)).unwrap_or_default();
        let Some(field) = fields.get("position") else { return targets };
        let position = self.whole(field);
        match (written, &mut targets[..]) {
            (Some(written), [target]) if written.node.text().is_some() => target.position = position,
            // Its lack has been reported, or the card is a draft.
            (None, _) if ["rules", "options", "trap"].iter().all(|slot| fields.get(slot).is_none()) => {}
            (_, []) => {
                let help = "remove `position`, or set `target` to \"ally\" or \"foe\"";
                self.error(field.key_place, "a card without a target has no `position`", help);
            }
            _ => {
                let help = "move it into the target, as in `{ side = \"foe\", position = 1 }`";
                self.error(field.key_place, "`position` goes with a `target` that is one word", help);
            }
        }
        targets
    }

    fn targets(&mut self, field: Field, owner: Option<Owner>, step: Step) -> Vec<Target> {
        if field.node.text().and_then(TargetSide::parse) == Some(TargetSide::None) {
            return Vec::new();
        }
        let items = match field.node.value {
            Value::List(_) => self.items(Field { shape: Shape::List(&Shape::Targets, Some(limits::TARGETS)), ..field }),
            _ => Some(vec![field]),
        };
        let Some(items) = items else { return vec![ANY_MONSTER; limits::TARGETS] };
        // Whether a card can be a target does not depend on the others.
        let site = owner.map(|owner| Site { targets: 0, ..owner.site_at(self.mode, step, false, None) });
        let setting = Setting { site, owner, is_in_a_filter: true };
        let targets: Vec<Target> =
            items.iter().map(|&item| self.target(item, setting).unwrap_or(ANY_MONSTER)).collect();
        if let Some(hidden) = targets.iter().position(Target::is_hidden).filter(|_| targets.len() > 1) {
            let message = "a target in the opponent's hand must be the only one";
            self.error(&items[hidden].node.place, message, "remove the other targets");
        }
        targets
    }

    fn target(&mut self, field: Field, setting: Setting) -> Option<Target> {
        let place = &field.node.place;
        if let Some(text) = field.node.text().filter(|text| self.mode.has_mana() && slips::is_a_player(text)) {
            let help = "a rule reaches a player without a target, by `to = \"player\"` or `to = \"opponent\"`; to choose \
                        between monsters and a player, write `target = { side = \"foe\", players = true }`";
            return self.refuse(place, format!("`target` cannot be `{text}`"), help);
        }
        if !field.node.is_table() {
            return match self.word(field)? {
                TargetSide::None => self.refuse(place, "`none` cannot be one of several targets", "remove it"),
                side => Some(Target { side, ..ANY_MONSTER }),
            };
        }
        let mut fields =
            self.table(field.node, &Form { what: "this target", place, keys: Part::Target.keys(), kind: None });
        let side = fields.take("side").and_then(|side| self.word(side)).unwrap_or(TargetSide::Ally);
        let zone = fields.take("zone").map_or(Some(Zone::Field), |zone| self.zone(zone))?;
        let players = fields.take("players").filter(|&field| self.switch(field) == Some(true));
        if let Some(field) = players.filter(|_| zone != Zone::Field) {
            self.error(field.key_place, format!("no player is in `{zone}`"), "remove `players`, or `zone`");
        }
        let target = Target { side, zone, has_players: players.is_some(), ..ANY_MONSTER };
        let bodies = target.bodies(self.mode);
        let position = fields.take("position").and_then(|field| match bodies.any_of(&[Body::Fighter]) {
            true => self.whole(field),
            false => self.refuse(field.key_place, format!("a card in `{zone}` has no `position`"), "remove it"),
        });
        if zone == Zone::Hand && side == TargetSide::Any {
            let help = "write `side = \"ally\"`, or `side = \"foe\"`";
            self.error(place, "a target in a hand is in one player's, as the opponent's must be shown first", help);
        }
        let filter = self.card_tests(&fields, Subject { name: "target", bodies }, setting);
        Some(Target { position, filter, ..target })
    }

    /// Gives `card` the options in `tables`, or for `use` the abilities, and returns their rules.
    pub fn choices(&mut self, tables: &[&Fields], card: &mut Card, owner: OwnerOf, step: Step) -> Vec<Rule> {
        let (slot, noun) = if step == Step::Use { ("abilities", "ability") } else { ("options", "option") };
        let mut entries: Vec<&Entry> = Vec::new();
        for field in tables.iter().filter_map(|fields| fields.get(slot)) {
            if step != Step::Use && field.node.entries().len() == 1 {
                let help = "add another, or move its keys to the card";
                self.error(field.key_place, "a card with `options` has at least 2", help);
            }
            entries.extend(self.entries(field, limits::CHOICES - entries.len()));
        }
        let (mut choices, mut all_fields) = (Vec::new(), Vec::new());
        for entry in entries {
            self.check_choice_id(noun, entry, &choices);
            let form = Form { what: &format!("{noun} `{}`", entry.key), place: &entry.place, keys: CHOICE, kind: None };
            let fields = self.table(&entry.node, &form);
            choices.push(Choice {
                id: entry.key.clone(),
                name: self.text_or(&fields, "name", &entry.key),
                description: self.text_or(&fields, "description", ""),
                cost: self.optional(&fields, "cost", Self::whole).unwrap_or(0),
                targets: match fields.get("target") {
                    Some(field) => self.targets(field, owner(card), step),
                    None if step == Step::Use => Vec::new(),
                    None => card.targets.clone(),
                },
            });
            all_fields.push(fields);
        }
        *(if step == Step::Use { &mut card.abilities } else { &mut card.options }) = choices;
        let mut rules = Vec::new();
        for (fields, index) in all_fields.iter().zip(0..) {
            rules.extend(self.rule_list(fields, owner(card), Some((step, index))));
            let script = self.optional(fields, "script", Self::script);
            rules.extend(script.map(|script| Rule { choice: Some(index), ..Rule::new(step, Action::Script(script)) }));
        }
        rules
    }

    /// People type these ids in moves, where numbers and slots stand too.
    fn check_choice_id(&mut self, noun: &str, entry: &Entry, earlier: &[Choice]) {
        self.check_id(noun, &entry.key, &entry.place);
        let id = fold(&entry.key);
        let digits = id.strip_prefix(['a', 'b']).unwrap_or(&id);
        if !digits.is_empty() && digits.chars().all(|c| c.is_ascii_digit()) {
            let message = format!("in a move, `{}` would be taken for a number or a slot", entry.key);
            self.error(&entry.place, message, format!("give this {noun} an id such as `heal`"));
        } else if earlier.iter().any(|choice| fold(&choice.id) == id) {
            self.error(
                &entry.place,
                format!("{noun} `{}` is defined twice", entry.key),
                "rename or remove one of them",
            );
        }
    }
}
