//! The ways in which two sets differ. Their ids are numbered apart, so everything is spelled out first.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::catalog::{Action, Argument, Card, CardTest, Catalog, MagicAction, Rule, ScriptId, Test, keywords};
use crate::lab::Entrant;
use crate::text::fold;

/// The kind of a table, and its folded id.
pub type Item = (&'static str, String);

/// The set's `[rules]`, which every game reaches.
pub const RULES: Item = ("rules", String::new());

/// The keys that no game depends on, unless a script reads a card's name.
const LOOKS: [&str; 5] = ["name", "description", "image", "color", "price"];
/// The keys whose values are too long to show.
const WORDY: [&str; 3] = ["rules", "script", "description"];

keywords! {
    Status { Added = "added", Removed = "removed", Changed = "changed" }
}

#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    #[serde(skip)]
    pub(super) item: Item,
    /// `rules`, `element`, `race`, `effect`, `card` or `deck`.
    pub kind: &'static str,
    pub id: String,
    pub status: Status,
    pub keys: Vec<KeyChange>,
    /// False for names, texts, pictures and prices.
    pub affects_play: bool,
    /// Whether one of the decks played can bring it into a game.
    pub reached: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct KeyChange {
    pub key: &'static str,
    /// Before and after, unless they are rules, a script or a description.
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
    old.keys().chain(new.keys()).collect::<BTreeSet<_>>().into_iter().filter_map(compare).collect()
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
        let play = [("flags", list(&race.flags)), ("rules", spell.rules(&race.rules))];
        define("race", catalog.races.spelling(id), looks.into_iter().chain(play).collect());
    }
    for (id, effect) in catalog.effects.iter() {
        let looks = [("name", effect.name.clone()), ("description", effect.description.clone())];
        let play = [
            ("amount", effect.amount.to_string()),
            ("flags", list(&effect.flags)),
            ("rules", spell.rules(&effect.rules)),
        ];
        define("effect", catalog.effects.spelling(id), looks.into_iter().chain(play).collect());
    }
    for (id, card) in catalog.cards.iter() {
        define("card", catalog.cards.spelling(id), spell.card(card));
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

struct Speller<'a>(&'a Catalog);

impl Speller<'_> {
    fn settings(&self) -> Definition {
        let rules = self.0.rules;
        vec![
            ("mode", rules.mode().to_string()),
            ("deck size", list(rules.shape.parts().iter().map(|part| part.count))),
            ("hand", rules.hand.to_string()),
            ("max_rounds", rules.max_rounds.to_string()),
            ("strong", rules.strong.to_string()),
            ("weak", rules.weak.to_string()),
            ("elements", rules.elements.to_string()),
        ]
    }

    fn card(&self, card: &Card) -> Definition {
        let effects = card.effects.iter().map(|effect| {
            let id = self.0.effects.spelling(effect.id);
            effect.amount.map_or(id.to_owned(), |amount| format!("{id} {amount}"))
        });
        let (on, target, position) = match card.action {
            None => (None, None, None),
            Some(MagicAction::Clash { step, .. }) => (Some(step), None, None),
            Some(MagicAction::Field { target, position, .. }) => (None, Some(target), position),
        };
        vec![
            ("kind", card.kind.to_string()),
            ("name", card.name.clone()),
            ("description", card.description.clone()),
            ("image", list(&card.image)),
            ("price", list(card.price)),
            ("collectible", card.collectible.to_string()),
            ("element", list(card.element.map(|id| self.0.elements.spelling(id)))),
            ("race", list(card.race.map(|id| self.0.races.spelling(id)))),
            ("attack", card.attack.to_string()),
            ("hp", card.hp.to_string()),
            ("defense", card.defense.to_string()),
            ("amount", card.amount.to_string()),
            ("effects", list(effects)),
            ("rules", self.rules(&card.rules)),
            ("script", list(card.action.map(|action| self.script(action.script())))),
            ("on", list(on)),
            ("target", list(target)),
            ("position", list(position)),
        ]
    }

    /// A checkout may have changed its line ends.
    fn script(&self, script: ScriptId) -> String {
        self.0.script(script).source.trim_end().replace("\r\n", "\n")
    }

    fn rules(&self, rules: &[Rule]) -> String {
        let tests = |tests: &[Test]| tests.iter().map(|test| self.test(test)).collect::<Vec<_>>();
        list(
            rules.iter().map(|rule| {
                format!("{:?}", (rule.step, tests(&rule.when), tests(&rule.unless), self.action(rule.action)))
            }),
        )
    }

    fn test(&self, test: &Test) -> String {
        let Catalog { cards, races, elements, effects, .. } = self.0;
        let (who, what, ids): (_, _, BTreeSet<&str>) = match test {
            Test::Card(who, CardTest::Id(ids)) => (who, "id", ids.iter().map(|&id| cards.spelling(id)).collect()),
            Test::Card(who, CardTest::Race(ids)) => (who, "race", ids.iter().map(|&id| races.spelling(id)).collect()),
            Test::Card(who, CardTest::Element(ids)) => {
                (who, "element", ids.iter().map(|&id| elements.spelling(id)).collect())
            }
            Test::Card(who, CardTest::Effect(ids)) => {
                (who, "effect", ids.iter().map(|&id| effects.spelling(id)).collect())
            }
            Test::Card(_, CardTest::Kind(_)) | Test::Result(_) | Test::Role(_) => return format!("{test:?}"),
        };
        format!("{who}.{what} {ids:?}")
    }

    fn action(&self, action: Action) -> String {
        match action {
            Action::Script(script) => self.script(script),
            Action::Change { to, change, variable } => {
                let subject = match change.verb.argument() {
                    Argument::Element => self.0.elements.spelling(change.element()),
                    Argument::Effect | Argument::EffectAndNumber => self.0.effects.spelling(change.effect()),
                    Argument::Nothing | Argument::Number | Argument::Factor => "",
                };
                format!("{to} {} {subject} {} {variable:?}", change.verb, change.number)
            }
        }
    }
}
