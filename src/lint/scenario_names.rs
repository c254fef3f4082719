//! What is wrong with a `[test]` whatever the cards' numbers are. Whether it passes is left to `test`.

use std::sync::Arc;

use crate::battle::Slot;
use crate::catalog::{Catalog, ModeKind};
use crate::content::{Draft, Place, Problem, Section, TestCase};
use crate::text::{fold, hint};

pub fn check(draft: &Draft, catalog: &Arc<Catalog>, name: &str, test: &TestCase) -> Vec<Problem> {
    let catalog = match &test.patch {
        None => Arc::clone(catalog),
        Some(patch) => match draft.patched(std::slice::from_ref(patch)).catalog() {
            Ok(catalog) => Arc::new(catalog),
            Err(problems) => return problems.into_iter().collect(),
        },
    };
    let mut problems = deck_problems(&catalog, test);
    problems.extend(test.moves.iter().filter_map(|(text, place)| move_problem(&catalog, test, text, place)));
    for expectation in &test.expectations {
        match (expectation.path[0].as_str(), expectation.path.get(1)) {
            ("cards", Some(slot)) if !has_slot(test, slot) => {
                problems.push(Problem::error(
                    &expectation.place,
                    format!("this test has no slot `{slot}`"),
                    slots(test),
                ));
            }
            ("legal", _) => {
                let written = draft.node_of(Section::Test, name).and_then(|node| node.get("expect")?.get("legal"));
                let items = written.into_iter().flat_map(|list| list.items());
                problems.extend(items.filter_map(|item| move_problem(&catalog, test, item.text()?, &item.place)));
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
    let problem = |(cards, place): &(Vec<_>, Place)| {
        let message = format!("this deck cannot be played: {}", catalog.check_playable(cards).err()?);
        Some(Problem::error(place, message, "add or remove cards"))
    };
    test.decks.iter().filter_map(problem).collect()
}

fn has_slot(test: &TestCase, text: &str) -> bool {
    Slot::parse(text).is_some_and(|slot| slot.place() < test.decks[slot.origin() as usize].0.len())
}

fn slots(test: &TestCase) -> String {
    format!("its slots go from a1 to a{}, and from b1 to b{}", test.decks[0].0.len(), test.decks[1].0.len())
}

/// A move is a verb of the mode, and then up to two cards of the test.
fn move_problem(catalog: &Catalog, test: &TestCase, text: &str, place: &Place) -> Option<Problem> {
    let verbs: &[(&str, &[usize])] = match catalog.mode() {
        ModeKind::Clash => &[("play", &[1]), ("concede", &[0])],
        ModeKind::Field => &[("summon", &[1]), ("attack", &[2]), ("cast", &[1, 2]), ("pass", &[0]), ("concede", &[0])],
    };
    let mut words = text.split_whitespace().take(32);
    let (verb, words) = (words.next().unwrap_or_default(), words.collect::<Vec<_>>());
    let Some((_, counts)) = verbs.iter().find(|(known, _)| *known == fold(verb)) else {
        return Some(Problem::error(
            place,
            format!("unknown move `{verb}`"),
            hint(verb, verbs.iter().map(|(verb, _)| *verb)),
        ));
    };
    let is_card = |words: &[&str]| {
        let (text, mut cards) = (words.join(" "), test.decks.iter().flat_map(|(cards, _)| cards));
        has_slot(test, &text)
            || cards.any(|&id| [catalog.cards.spelling(id), &catalog.cards[id].name].map(fold).contains(&fold(&text)))
    };
    let names_cards = |count: &usize| match count {
        0 => words.is_empty(),
        1 => is_card(&words),
        _ => (1..words.len()).any(|split| is_card(&words[..split]) && is_card(&words[split..])),
    };
    let message = format!("`{text}` does not name the cards that `{verb}` needs");
    (!counts.iter().any(names_cards))
        .then(|| Problem::error(place, message, format!("use ids of this test's cards; {}", slots(test))))
}
