//! All that a deck can bring into a game: its cards and the players, their races, elements and effects, and whatever
//! the rules and scripts of those hand out or make. A copy brings nothing that one of the two decks has not brought.
//! Where a script leaves doubt, the answer is too large.

use std::collections::BTreeSet;

use super::definition::{Item, PLAYERS, RULES};
use crate::catalog::{
    Action, Argument, Card, CardId, Catalog, EffectId, Id, Keyword, Property, RaceId, Rule, ScriptId, Selector, Topic,
    Type, Verb,
};
use crate::lab::Entrant;
use crate::text::fold;

#[derive(Debug, Default)]
pub struct Reach {
    pub items: BTreeSet<Item>,
    /// Whether one of its scripts may depend on what a card is called.
    pub reads_names: bool,
}

pub fn reach(catalog: &Catalog, deck: &Entrant) -> Reach {
    let mut walk = Walk { catalog, reach: Reach::default(), due: Vec::new(), whole_tables: Vec::new() };
    walk.reach.items.insert(RULES);
    walk.note("deck", &deck.label);
    for (id, player) in PLAYERS.into_iter().zip(&catalog.players) {
        walk.note("player", id);
        walk.card(player);
    }
    match deck.fixed_cards() {
        Some(cards) => walk.due.extend(cards.iter().map(|card| (Topic::Card, card.index()))),
        None => walk.due.extend(catalog.collectible().map(|card| (Topic::Card, card.index()))),
    }
    while let Some((topic, index)) = walk.due.pop() {
        walk.visit(topic, index);
    }
    walk.reach
}

struct Walk<'a> {
    catalog: &'a Catalog,
    reach: Reach,
    /// A list and not recursion, since each of thousands of cards may make the next.
    due: Vec<(Topic, usize)>,
    /// Those of which a script may name any entry.
    whole_tables: Vec<Topic>,
}

impl Walk<'_> {
    /// Tells whether it is new.
    fn note(&mut self, kind: &'static str, id: &str) -> bool {
        self.reach.items.insert((kind, fold(id)))
    }

    fn visit(&mut self, topic: Topic, index: usize) {
        let catalog = self.catalog;
        if !self.note(topic.noun(), topic.spelling(catalog, index as i64)) {
            return;
        }
        match topic {
            Topic::Card => self.card(catalog.definition(CardId::from_index(index))),
            Topic::Effect => self.rules(&catalog.effects[EffectId::from_index(index)].rules),
            Topic::Race => self.rules(&catalog.races[RaceId::from_index(index)].rules),
            _ => {}
        }
    }

    fn card(&mut self, card: &Card) {
        self.due.extend(card.element.map(|element| (Topic::Element, element.index())));
        self.due.extend(card.race.map(|race| (Topic::Race, race.index())));
        self.due.extend(card.effects.iter().map(|effect| (Topic::Effect, effect.id.index())));
        self.rules(&card.rules);
        self.rules(card.script_rule().as_slice());
    }

    fn rules(&mut self, rules: &[Rule]) {
        for rule in rules {
            match rule.action {
                Action::Script(script) => self.script(script),
                Action::Change { change, .. } => {
                    self.due.extend(named_by(change.verb).map(|topic| (topic, change.subject.into())))
                }
            }
        }
    }

    fn script(&mut self, id: ScriptId) {
        let (catalog, source) = (self.catalog, &self.catalog.script(id).source);
        self.reach.reads_names |= source.contains("name");
        for (verb, topic) in Verb::ALL.iter().filter_map(|&verb| Some((verb, named_by(verb)?))) {
            for argument in first_arguments(source, verb) {
                match literal(argument) {
                    Some(name) => self.due.extend(topic.find(catalog, name).map(|index| (topic, index))),
                    None if is_copied(source, argument, topic) || self.whole_tables.contains(&topic) => {}
                    None => {
                        self.whole_tables.push(topic);
                        self.due.extend((0..topic.spellings(catalog).len()).map(|index| (topic, index)));
                    }
                }
            }
        }
    }
}

fn named_by(verb: Verb) -> Option<Topic> {
    match verb.argument() {
        _ if verb.row().takes_away => None,
        Argument::Named(topic) => Some(topic),
        Argument::EffectAndNumber => Some(Topic::Effect),
        Argument::Nothing | Argument::Number | Argument::Factor | Argument::Other => None,
    }
}

/// Whether the argument, such as `foe.element`, is read off a card that is in the game already.
fn is_copied(source: &str, argument: &str, topic: Topic) -> bool {
    let read = argument.split_once('.').filter(|(card, _)| Selector::WORDS.contains(card));
    let property = read.and_then(|(_, property)| Property::parse(property));
    // A map may stand in for a card.
    property.is_some_and(|property| property.row().gives == Type::Text(topic)) && !source.contains("#{")
}

/// What follows each call of `verb`, up to the first comma or closing bracket. A comment may hide a call.
fn first_arguments(source: &str, verb: Verb) -> impl Iterator<Item = &str> {
    let word = verb.word();
    let rests =
        source.match_indices(word).map(move |(at, _)| source[at + word.len()..].trim_start_matches('!').trim_start());
    let calls = rests.filter_map(|rest| rest.strip_prefix('(').or_else(|| rest.starts_with('/').then_some("")));
    calls.map(|arguments| arguments.split([',', ')']).next().unwrap_or_default().trim())
}

fn literal(argument: &str) -> Option<&str> {
    argument.strip_prefix('"')?.strip_suffix('"').filter(|text| !text.contains(['"', '\\']))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::{from_toml, patched_fixture};

    /// The ids of one kind that a plain normal card with this script reaches.
    fn reached(kind: &str, code: &str) -> String {
        let patch = format!("card.probe = {{ kind = 'magic', element = 'normal', attack = 1, code = '{code}' }}");
        let catalog = patched_fixture("ref-clash", &patch);
        let deck = Entrant::fixed(&catalog, String::new(), vec![catalog.find_card("probe").unwrap()]);
        let items = reach(&catalog, &deck).items;
        items.iter().filter(|item| item.0 == kind).map(|item| item.1.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_granted_effect_brings_those_that_it_grants() {
        assert_eq!(reached("effect", r#"me.grant( "Set On Fire" );"#), "onfire setonfire");
        assert_eq!(reached("effect", r#"me.stack("buff", me.stacks("undead"));"#), "buff");
    }

    /// The items that a deck of the one card `a` reaches in a field set.
    fn items(set: &str) -> String {
        let monsters = ["a", "b", "c", "d"]
            .map(|id| format!("card.{id}.kind = 'monster'\ncard.{id}.attack = 1\ncard.{id}.hp = 1\n"));
        let catalog = from_toml(&format!("set.mode = 'field'\neffect.x = {{}}\n{}{set}", monsters.concat()));
        let deck = Entrant::fixed(&catalog, String::new(), vec![catalog.find_card("a").unwrap()]);
        let items =
            reach(&catalog, &deck).items.into_iter().filter(|item| ["card", "effect", "race"].contains(&item.0));
        items.map(|item| item.1).filter(|id| id != "player").collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn cards_bring_those_that_they_make() {
        for (set, reached) in [
            ("card.a.rules = [{ on = 'died', spawn = 'b' }]\ncard.b.rules = [{ on = 'died', spawn = 'a' }]", "a b"),
            ("card.a.abilities.grow.rules = [{ transform = 'c' }]\ncard.c.effects = ['x']", "a c x"),
            ("card.a.race = 'r'\nrace.r.rules = [{ on = 'died', code = 'me.spawn(\"d\");' }]", "a d r"),
            ("card.a.rules = [{ on = 'died', code = 'me.spawn /* a token */ (\"d\");' }]", "a b c d"),
            ("card.a.rules = [{ on = 'died', code = 'let it = \"d\"; spawn(me, it);' }]", "a b c d"),
            ("card.a.rules = [{ on = 'after', code = 'me.transform(foe.id);' }, { on = 'after', copy = 'foe' }]", "a"),
            ("card.a.rules = [{ on = 'after', remove_effect = 'x' }]", "a"),
            ("player.second.rules = [{ on = 'start', spawn = 'b' }]\nplayer.first.effects = ['x']", "a b x"),
        ] {
            assert_eq!(items(set), reached, "{set}");
        }
    }

    #[test]
    fn a_card_that_is_made_in_a_hand_is_reached() {
        let by_script = "card.ogre.rules = [{ on = 'died', code = 'me.spawn_in_hand(\"titan\");' }]";
        let catalog = patched_fixture("ref-siege", by_script);
        for (card, made) in [("brood-mother", "recruit"), ("ogre", "titan")] {
            let deck = Entrant::fixed(&catalog, String::new(), vec![catalog.find_card(card).unwrap()]);
            let reached = reach(&catalog, &deck).items;
            let cards = reached.iter().filter(|item| item.0 == "card" && item.1 != "player").map(|item| item.1.clone());
            assert_eq!(Vec::from_iter(cards), [fold(card), made.to_owned()]);
        }
    }

    #[test]
    fn a_computed_name_may_be_any() {
        assert_eq!(reached("effect", r#"me.grant("bu" + "ff");"#).split(' ').count(), 9);
        assert_eq!(reached("element", r#"let it = "fire"; me.set_element(it);"#), "fire grass normal water");
        assert_eq!(reached("element", "me.set_element(foe.element);"), "normal");
    }
}
