//! What is wrong with a `[test]` whatever the cards' numbers are. Whether it passes is left to `test`.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::position;
use crate::battle::{MoveKind, Slot};
use crate::catalog::{Action, Argument, Card, CardId, Catalog, Keyword, Reach, Topic, Verb, limits};
use crate::content::{Draft, Place, Problem, Section, TestCase};
use crate::mode::move_kinds;
use crate::text::{fold, hint};

pub fn check(draft: &Draft, catalog: &Arc<Catalog>, test: &TestCase) -> Vec<Problem> {
    let (name, catalog) = match test.patched.as_ref().map(Draft::catalog) {
        None => (&test.name, Arc::clone(catalog)),
        Some(Ok(own)) => (&test.name, Arc::new(own)),
        Some(Err(problems)) => {
            return match draft.unabridged(test) {
                None => Vec::from_iter(problems),
                Some(whole) => whole.map_or_else(Vec::from_iter, |whole| check(draft, catalog, &whole)),
            };
        }
    };
    let mut problems = deck_problems(&catalog, test);
    let names = Names { catalog: &catalog, test, can_grow: OnceCell::new() };
    problems.extend(test.moves.iter().filter_map(|(text, place)| names.move_problem(text, place)));
    for expectation in &test.expectations {
        match (expectation.path[0].as_str(), expectation.path.get(1)) {
            ("cards", Some(slot)) if !names.has_slot(slot) => {
                problems.push(Problem::error(
                    &expectation.place,
                    format!("this test has no slot `{slot}`"),
                    slots(test),
                ));
            }
            ("legal", _) => {
                let written = draft.node_of(Section::Test, name).and_then(|node| node.get("expect")?.get("legal"));
                let items = written.into_iter().flat_map(|list| list.items());
                problems.extend(items.filter_map(|item| names.move_problem(item.text()?, &item.place)));
            }
            _ => {}
        }
    }
    if let Some(place) = draft.place_of(Section::Test, name).filter(|_| test.expectations.is_empty()) {
        problems.push(Problem::warning(
            place,
            format!("test `{name}` expects nothing"),
            "add a line such as `expect.winner = \"a\"`",
        ));
    }
    problems
}

pub fn deck_problems(catalog: &Catalog, test: &TestCase) -> Vec<Problem> {
    if let Some(position) = &test.position {
        return position::problems(catalog, position);
    }
    let problem = |(cards, place): &(Vec<_>, Place)| {
        let message = format!("this deck cannot be played: {}", catalog.check_playable(cards).err()?);
        Some(Problem::error(place, message, "add or remove cards"))
    };
    test.decks.iter().filter_map(problem).collect()
}

fn slots(test: &TestCase) -> String {
    match test.decks.each_ref().map(|(cards, _)| cards.len()) {
        [0, 0] => "it has no cards".to_owned(),
        [a, 0] => format!("its slots go from a1 to a{a}"),
        [0, b] => format!("its slots go from b1 to b{b}"),
        [a, b] => format!("its slots go from a1 to a{a}, and from b1 to b{b}"),
    }
}

/// What a test's moves and expectations can name.
struct Names<'a> {
    catalog: &'a Catalog,
    test: &'a TestCase,
    can_grow: OnceCell<bool>,
}

impl Names<'_> {
    /// Whether a battle of the set can come to hold cards that are in neither deck.
    fn can_grow(&self) -> bool {
        let makes_cards = |verb: Verb| match verb.argument() {
            Argument::Other => verb.row().reach == Reach::Side,
            argument => argument == Argument::Named(Topic::Card),
        };
        *self.can_grow.get_or_init(|| {
            let is_in_a_script = |verb: &Verb| self.catalog.scripts.iter().any(|it| it.source.contains(verb.word()));
            self.catalog
                .all_rules()
                .any(|rule| matches!(rule.action, Action::Change { change, .. } if makes_cards(change.verb)))
                || Verb::ALL.iter().filter(|&&verb| makes_cards(verb)).any(is_in_a_script)
        })
    }

    fn has_slot(&self, text: &str) -> bool {
        Slot::parse(text)
            .filter(|slot| !slot.is_player())
            .is_some_and(|slot| slot.place() < self.test.decks[slot.origin() as usize].0.len() || self.can_grow())
    }

    /// Whether `text` is a slot, a card or a player with hp, or else may be a player, a lane, an option or an ability.
    fn knows(&self, text: &str, may_be_a_choice: bool) -> bool {
        let (catalog, folded) = (self.catalog, fold(text));
        let is_it = |id: CardId, card: &Card| {
            let mut choices = card.options.iter().chain(&card.abilities).zip(1..).filter(|_| may_be_a_choice);
            [catalog.spelling(id), &card.name].map(fold).contains(&folded)
                || choices.any(|(choice, number)| [number.to_string(), fold(&choice.id)].contains(&folded))
        };
        let players = [0, 1].map(|player| catalog.player_id(player)).into_iter();
        let players = players.filter(|_| may_be_a_choice || catalog.mode().has_mana());
        let lanes = catalog.rules.resources.lanes;
        let is_a_lane =
            may_be_a_choice && lanes > 1 && text.parse().is_ok_and(|lane: usize| (1..=lanes).contains(&lane));
        let mut present = self.test.decks.iter().flat_map(|(cards, _)| cards).copied().chain(players);
        self.has_slot(text)
            || is_a_lane
            || present.any(|id| is_it(id, catalog.definition(id)))
            || self.can_grow() && catalog.cards.iter().any(|(id, card)| is_it(id, card))
    }

    /// A move is a verb of the mode, and then so many names. A name may be several words.
    fn move_problem(&self, text: &str, place: &Place) -> Option<Problem> {
        const CHOOSING: RangeInclusive<usize> = 1..=3 + limits::TARGETS;
        let kinds = move_kinds(self.catalog.mode()).iter().chain([&MoveKind::Concede]);
        let mut words = text.split_whitespace().take(32);
        let (verb, words) = (words.next().unwrap_or_default(), words.collect::<Vec<_>>());
        let counts = match MoveKind::parse(verb).filter(|kind| kinds.clone().any(|known| known == kind)) {
            Some(MoveKind::Pass | MoveKind::End | MoveKind::Concede) => 0..=0,
            Some(MoveKind::Play | MoveKind::Choose) => 1..=1,
            Some(MoveKind::Attack) => 2..=2,
            Some(MoveKind::Summon | MoveKind::Cast | MoveKind::Use) => CHOOSING,
            None => {
                let help = hint(verb, kinds.map(|kind| kind.word()));
                return Some(Problem::error(place, format!("unknown move `{verb}`"), help));
            }
        };
        let mut ends = HashSet::from([0]);
        for count in 0..=*counts.end() {
            if counts.contains(&count) && ends.contains(&words.len()) {
                return None;
            }
            let spans = ends.iter().flat_map(|&start| (start + 1..=words.len()).map(move |end| start..end));
            let is_a_name = |span: &Range<usize>| self.knows(&words[span.clone()].join(" "), counts == CHOOSING);
            ends = spans.filter(is_a_name).map(|span| span.end).collect();
        }
        let message = format!("`{text}` does not name the cards that `{verb}` needs");
        Some(Problem::error(place, message, format!("use ids of this test's cards; {}", slots(self.test))))
    }
}
