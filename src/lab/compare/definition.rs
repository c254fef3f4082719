//! The ways in which two sets differ. Their ids are numbered apart, so everything is spelled out first.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::authoring::{frame_toml, rule_toml, targets_toml};
use crate::catalog::{Action, Card, Catalog, Choice, Numbers, Resources, Rule, ScriptId, Step, Target, keywords};
use crate::lab::Entrant;
use crate::order::distinct;
use crate::text::fold;

/// The kind of a table, and its folded id.
pub type Item = (&'static str, String);

/// The set's `[rules]`, which every game reaches.
pub const RULES: Item = ("rules", String::new());

/// The ids of the two players, who are in every game too.
pub const PLAYERS: [&str; 2] = ["first", "second"];

/// The keys that no game depends on, unless a script reads a card's name.
const LOOKS: [&str; 6] = ["name", "description", "image", "color", "price", "rarity"];
/// The keys whose values are too long to show.
const WORDY: [&str; 5] = ["rules", "script", "options", "abilities", "description"];

keywords! {
    Status { Added = "added", Removed = "removed", Changed = "changed" }
}

#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    #[serde(skip)]
    pub(super) item: Item,
    /// `rules`, `element`, `race`, `effect`, `card`, `player` or `deck`.
    pub kind: &'static str,
    pub id: String,
    pub status: Status,
    pub keys: Vec<KeyChange>,
    /// False for names, texts, pictures, prices and rarities.
    pub affects_play: bool,
    /// Whether one of the decks played can bring it into a game.
    pub reached: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct KeyChange {
    pub key: &'static str,
    /// Before and after, unless they are rules, choices, a script or a description.
    pub values: Option<[String; 2]>,
}

impl Difference {
    pub(super) fn renames_a_card(&self) -> bool {
        self.kind == "card" && self.keys.iter().any(|change| change.key == "name")
    }
}

/// Each key with its value. The first is `id`.
type Definition = Vec<(&'static str, String)>;

pub fn differences(before: &Catalog, after: &Catalog) -> Vec<Difference> {
    let (old, new) = (definitions(before), definitions(after));
    let compare = |item: &Item| {
        let (status, id, keys) = match (old.get(item), new.get(item)) {
            (Some(old), Some(new)) if old != new => {
                let changed = old.iter().zip(new).filter(|(old, new)| old != new);
                let keys = changed.map(|((key, old), (_, new))| KeyChange {
                    key,
                    values: (!WORDY.contains(key)).then(|| [old.clone(), new.clone()]),
                });
                (Status::Changed, &new[0].1, keys.collect())
            }
            (None, Some(new)) => (Status::Added, &new[0].1, Vec::new()),
            (Some(old), None) => (Status::Removed, &old[0].1, Vec::new()),
            _ => return None,
        };
        let affects_play = status != Status::Changed || keys.iter().any(|change| !LOOKS.contains(&change.key));
        Some(Difference {
            item: item.clone(),
            kind: item.0,
            id: id.clone(),
            status,
            keys,
            affects_play,
            reached: false,
        })
    };
    distinct(old.keys().chain(new.keys())).into_iter().filter_map(compare).collect()
}

/// A fixed deck's cards.
pub fn listed(catalog: &Catalog, deck: &Entrant) -> Option<String> {
    Some(list(deck.fixed_cards()?.iter().map(|&card| catalog.cards.spelling(card))))
}

fn definitions(catalog: &Catalog) -> BTreeMap<Item, Definition> {
    let (spell, mut all) = (Speller(catalog), BTreeMap::new());
    let mut define = |kind, id: &str, keys: Definition| {
        all.insert((kind, fold(id)), [("id", id.to_owned())].into_iter().chain(keys).collect());
    };
    define(RULES.0, &RULES.1, spell.settings());
    for (id, element) in catalog.elements.iter() {
        let [strong, weak] =
            [&element.strong, &element.weak].map(|ids| list(ids.iter().map(|&id| catalog.elements.spelling(id))));
        let keys =
            vec![("name", element.name.clone()), ("color", list(&element.color)), ("strong", strong), ("weak", weak)];
        define("element", catalog.elements.spelling(id), keys);
    }
    for (id, race) in catalog.races.iter() {
        let looks = [("name", race.name.clone()), ("description", race.description.clone())];
        let play =
            [("flags", list(&race.flags)), ("numbers", numbers(&race.numbers)), ("rules", spell.rules(&race.rules))];
        define("race", catalog.races.spelling(id), looks.into_iter().chain(play).collect());
    }
    for (id, effect) in catalog.effects.iter() {
        let looks = [("name", effect.name.clone()), ("description", effect.description.clone())];
        let play = [
            ("amount", effect.amount.to_string()),
            ("numbers", numbers(&effect.numbers)),
            ("hidden", effect.is_hidden.to_string()),
            ("flags", list(&effect.flags)),
            ("rules", spell.rules(&effect.rules)),
        ];
        define("effect", catalog.effects.spelling(id), looks.into_iter().chain(play).collect());
    }
    for (id, card) in catalog.cards.iter() {
        define("card", catalog.cards.spelling(id), spell.card(card));
    }
    for (id, player) in PLAYERS.into_iter().zip(&catalog.players) {
        define("player", id, spell.card(player));
    }
    for (id, deck) in catalog.decks.iter() {
        let cards = list(deck.cards.iter().map(|&card| catalog.cards.spelling(card)));
        let keys = vec![("name", deck.name.clone()), ("description", deck.description.clone()), ("cards", cards)];
        define("deck", catalog.decks.spelling(id), keys);
    }
    all
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}

fn numbers(numbers: &Numbers) -> String {
    list(distinct(numbers.0.iter().map(|(name, number)| format!("{name} {number}"))))
}

struct Speller<'a>(&'a Catalog);

impl Speller<'_> {
    fn settings(&self) -> Definition {
        let rules = self.0.rules;
        let Resources {
            second_hand,
            draws,
            max_hand,
            life,
            max_life,
            start_mana,
            mana_growth,
            max_mana,
            lanes,
            lane_size,
            open_decks,
        } = rules.resources;
        vec![
            ("mode", rules.mode.to_string()),
            ("deck size", list(rules.shape.parts().iter().map(|part| part.count))),
            ("copies", rules.copies.to_string()),
            ("hand", rules.hand.to_string()),
            ("max_rounds", rules.max_rounds.to_string()),
            ("strong", rules.strong.to_string()),
            ("weak", rules.weak.to_string()),
            ("elements", rules.elements.to_string()),
            ("second_hand", second_hand.to_string()),
            ("draws", draws.to_string()),
            ("max_hand", max_hand.to_string()),
            ("life", life.to_string()),
            ("max_life", max_life.to_string()),
            ("start_mana", start_mana.to_string()),
            ("mana_growth", mana_growth.to_string()),
            ("max_mana", max_mana.to_string()),
            ("lanes", lanes.to_string()),
            ("lane_size", lane_size.to_string()),
            ("open_decks", open_decks.to_string()),
        ]
    }

    fn card(&self, card: &Card) -> Definition {
        let effects = card.effects.iter().map(|effect| {
            let id = self.0.effects.spelling(effect.id);
            effect.amount.map_or(id.to_owned(), |amount| format!("{id} {amount}"))
        });
        let texts = card.options.iter().chain(&card.abilities).map(|choice| (&choice.name, &choice.description));
        let (targets, position) = match &card.targets[..] {
            [only] => (vec![Target { position: None, ..only.clone() }], only.position),
            several => (several.to_vec(), None),
        };
        vec![
            ("kind", card.kind.to_string()),
            ("name", card.name.clone()),
            ("description", format!("{:?}", (&card.description, Vec::from_iter(texts)))),
            ("image", list(&card.image)),
            ("price", list(card.price)),
            ("rarity", list(&card.rarity)),
            ("collectible", card.collectible.to_string()),
            ("element", list(card.element.map(|id| self.0.elements.spelling(id)))),
            ("race", list(card.race.map(|id| self.0.races.spelling(id)))),
            ("cost", card.cost.to_string()),
            ("attack", card.attack.to_string()),
            ("hp", card.hp.to_string()),
            ("defense", card.defense.to_string()),
            ("amount", card.amount.to_string()),
            ("numbers", numbers(&card.numbers)),
            ("effects", list(effects)),
            ("flags", list(&card.flags)),
            ("tags", list(distinct(card.tags.iter().map(|&tag| self.0.tags.spelling(tag))))),
            ("rules", self.rules(card.rules.iter().filter(|rule| rule.choice.is_none()))),
            ("script", list(card.script.map(|(script, _)| self.script(script)))),
            ("on", list(card.script.map(|(_, step)| step).filter(|_| !self.0.mode().has_lines()))),
            ("target", targets_toml(self.0, &targets).trim_matches('"').to_owned()),
            ("position", list(position)),
            ("options", self.choices(card, Step::Cast)),
            ("abilities", self.choices(card, Step::Use)),
            ("trap", card.is_trap.to_string()),
        ]
    }

    /// A checkout may have changed its line ends.
    fn script(&self, script: ScriptId) -> String {
        self.0.script(script).source.trim_end().replace("\r\n", "\n")
    }

    fn choices(&self, card: &Card, step: Step) -> String {
        let choice = |(at, choice): (usize, &Choice)| {
            let rules = self.rules(card.rules_of_choice(step, at));
            format!("{:?}", (&choice.id, choice.cost, targets_toml(self.0, &choice.targets), rules))
        };
        list(card.choices(step).iter().enumerate().map(choice))
    }

    fn rules<'r>(&self, rules: impl IntoIterator<Item = &'r Rule>) -> String {
        list(rules.into_iter().map(|rule| match rule.action {
            // A script counts by its source, wherever that is kept.
            Action::Script(script) => format!("{:?}", (frame_toml(self.0, rule), self.script(script))),
            Action::Change { .. } => rule_toml(self.0, rule),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::{fixture, from_toml, patched_fixture};

    const SET: &str = "set.mode = 'field'
effect.mark = { numbers = { size = 1 }, hidden = false }
player.second.rules = [{ on = 'start', draw = 1 }]
[card.imp]
kind = 'monster'
attack = 1
hp = 1
tags = ['small']
flags = ['guard']
numbers = { bite = 3 }
target = { side = 'foe', hp = 4 }
rules = [{ on = 'hurt', of = 'ally', lasts = 2, add_attack = 'bite' }]
abilities.nip = { name = 'Nip', rules = [{ add_hp = 5 }] }
[card.fork]
kind = 'magic'
options = { left.rules = [{ draw = 6 }], right.code = 'me.carry(7);' }
";

    #[test]
    fn each_key_is_named_when_it_changes() {
        for (old, new, told) in [
            ("size = 1", "size = 2", "mark numbers"),
            ("hidden = false", "hidden = true", "mark hidden"),
            ("draw = 1", "draw = 2", "second rules"),
            ("'small'", "'big'", "imp tags"),
            ("'guard'", "'stealth'", "imp flags"),
            ("bite = 3", "bite = 4", "imp numbers"),
            ("hp = 4", "hp = 5", "imp target"),
            ("of = 'ally'", "of = 'any'", "imp rules"),
            ("lasts = 2", "lasts = 3", "imp rules"),
            ("add_hp = 5", "add_hp = 6", "imp abilities"),
            ("'Nip'", "'Nibble'", "imp description"),
            ("draw = 6", "draw = 7", "fork options"),
            ("carry(7)", "carry(8)", "fork options"),
        ] {
            let found = differences(&from_toml(SET), &from_toml(&SET.replace(old, new)));
            let keys = found.iter().flat_map(|it| it.keys.iter().map(|change| format!("{} {}", it.id, change.key)));
            assert_eq!(keys.collect::<Vec<_>>(), [told]);
            assert_eq!(found[0].affects_play, !told.ends_with("description"), "{told}");
        }
    }

    #[test]
    fn so_is_each_key_of_a_game_with_mana() {
        let told = |patch: &str| {
            let found = differences(&fixture("ref-siege"), &patched_fixture("ref-siege", patch));
            assert!(found.iter().all(|it| it.affects_play), "{patch}");
            found.iter().flat_map(|it| it.keys.iter().map(|change| change.key)).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(told("card.ogre.cost = 4"), "cost");
        assert_eq!(told("card.druid.options.rage.cost = 2"), "options");
        assert_eq!(told("card.sage.abilities.ponder.cost = 1"), "abilities");
        assert_eq!(told("card.archer.target.players = false"), "target");
        assert_eq!(told("rules = { life = 20, max_life = 40, open_decks = true }"), "life max_life open_decks");
        for key in ["second_hand", "draws", "max_hand", "start_mana", "mana_growth", "max_mana", "lane_size"] {
            assert_eq!(told(&format!("rules.{key} = 5")), key);
        }
        assert_eq!(told("rules.lanes = 2"), "lanes");
    }
}
