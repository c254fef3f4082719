//! Playing a `[test]`, and comparing the state with what it expects.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{position, scenario_names};
use crate::battle::{EndReason, Referee, Seat};
use crate::catalog::Catalog;
use crate::content::{Draft, Expectation, Problem, Problems, TestCase};
use crate::game::{Event, Game, Hands, PlayError};
use crate::order::Order;
use crate::script;

/// Why a test failed.
pub struct Miss {
    pub problems: Problems,
    /// What happened in its battle, if it got that far.
    pub story: Vec<String>,
}

impl Miss {
    fn in_game(game: &Game, test: &TestCase, problems: Problems) -> Miss {
        let problems = problems.into_iter().chain(out_of_cards(game, test)).collect();
        Miss { problems, story: game.events(None).iter().map(Event::line).collect() }
    }
}

/// A test's decks are short, so this is a likely reason for all that it missed.
fn out_of_cards(game: &Game, test: &TestCase) -> Option<Problem> {
    let is_meant = test.expectations.iter().any(|expectation| expectation.path == ["winner"]);
    let ending = game.ending().filter(|ending| ending.reason == EndReason::NoCards && !is_meant);
    let loser = ending.filter(|_| game.catalog().mode().has_mana())?.winner?.other();
    let help = match test.position {
        Some(_) => format!("add cards to `{loser}.deck`, or remove it, so that a draw does nothing"),
        None => format!("add cards to `{loser}`, or describe a position, as in `{loser}.hand = [\"card-id\"]`"),
    };
    let message = format!("{loser} had to draw from an empty deck, and lost the battle");
    Some(Problem::error(&test.decks[loser as usize].1, message, help))
}

impl From<Problems> for Miss {
    fn from(problems: Problems) -> Miss {
        Miss { problems, story: Vec::new() }
    }
}

/// `referee` is that of `draft`. A test with a patch gets one of its own.
pub fn run_test(draft: &Draft, referee: &mut Referee, test: &TestCase) -> Result<(), Miss> {
    let played = match &test.patched {
        None => play_through(referee, test),
        Some(patched) => patched
            .catalog()
            .map_err(Miss::from)
            .and_then(|catalog| play_through(&mut script::referee(&Arc::new(catalog)), test)),
    };
    let game = match played {
        Ok(game) => game,
        Err(miss) => return draft.unabridged(test).map_or(Err(miss), |whole| run_test(draft, referee, &whole?)),
    };
    let problems = compare(&game, test);
    if problems.is_empty() { Ok(()) } else { Err(Miss::in_game(&game, test, problems)) }
}

/// By name. `catalog` is that of `draft`.
pub fn failing_tests(draft: &Draft, catalog: &Catalog) -> BTreeMap<String, Problems> {
    let mut referee = script::referee(&Arc::new(catalog.clone()));
    let failure = |(name, test): (&str, Result<TestCase, Problems>)| {
        let miss = test.map_err(Miss::from).and_then(|test| run_test(draft, &mut referee, &test)).err()?;
        Some((name.to_owned(), miss.problems))
    };
    draft.tests(|_| true).filter_map(failure).collect()
}

fn play_through(referee: &mut Referee, test: &TestCase) -> Result<Game, Miss> {
    let unplayable: Problems = scenario_names::deck_problems(referee.catalog(), test).into_iter().collect();
    if !unplayable.is_empty() {
        return Err(unplayable.into());
    }
    let decks = test.decks.each_ref().map(|(cards, _)| &cards[..]);
    let hands = if test.has_hands { Hands::InOrder } else { Hands::Open };
    let started = match &test.position {
        Some(position) => position::game(referee, position, test.seed).map_err(|why| (why, "mend the position")),
        None => Game::start(referee, decks, test.seed, hands)
            .map_err(|fault| (fault.to_string(), "mend the rules that run at the start")),
    };
    let mut game = started.map_err(|(why, help)| Problems::from(Problem::error(&test.decks[0].1, why, help)))?;
    play(&mut game, referee, test).map_err(|problems| Miss::in_game(&game, test, problems))?;
    Ok(game)
}

fn play(game: &mut Game, referee: &mut Referee, test: &TestCase) -> Result<(), Problems> {
    for (text, place) in &test.moves {
        game.script(referee, &[text]).map_err(|error| match error {
            PlayError::Fault(fault) => Problem::error(place, fault.to_string(), "mend the rules that this move runs"),
            PlayError::Illegal { illegal, .. } => {
                let help = match illegal.legal.iter().map(ToString::to_string).collect::<Vec<_>>() {
                    legal if legal.is_empty() => "remove this move and those after it".to_owned(),
                    legal => format!("legal moves: {}", legal.join(", ")),
                };
                Problem::error(place, format!("`{}` is not a legal move: {}", illegal.text, illegal.reason), help)
            }
        })?;
    }
    Ok(())
}

fn compare(game: &Game, test: &TestCase) -> Problems {
    let seat = game.turn().unwrap_or(Seat::A);
    let mut state = json!(game.state(None));
    state["turn"] = json!(game.turn());
    state["legal"] = game.legal(seat).iter().map(ToString::to_string).collect();
    let as_listed = |text: &str| game.parse_move(seat, text).map_or_else(|_| text.to_owned(), |made| made.to_string());
    let miss = |Expectation { path, want, place }: &Expectation| {
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        let have = value_at(&state, &path);
        let (want, have) = match path[..] {
            ["legal"] => (sorted(want, as_listed), have.map(|moves| sorted(&moves, str::to_owned))),
            ["cards", _, "flags"] => (sorted(want, str::to_owned), have.map(|flags| sorted(&flags, str::to_owned))),
            _ => (want.clone(), have),
        };
        let (shown, help) = match have {
            Some(have) if have == want => return None,
            Some(have) => (have.to_string(), "mend the cards, or expect what they do"),
            None => ("nothing".to_owned(), absence(&path)),
        };
        Some(Problem::error(place, format!("{}: want {want}, have {shown}", path.join(".")), help))
    };
    test.expectations.iter().filter_map(miss).collect()
}

/// A state leaves out what is empty, and whether a card off the field can attack.
fn value_at(state: &Value, path: &[&str]) -> Option<Value> {
    let found = path.iter().try_fold(state, |value, key| value.get(key)).filter(|value| !value.is_null());
    found.cloned().or_else(|| match path {
        ["players", _, "effects"] => Some(json!([])),
        ["players", _, "amounts"] => Some(json!({})),
        ["players", _, "traps"] => Some(json!(0)),
        ["cards", slot, "can_attack"] => state["cards"].get(slot).map(|_| json!(false)),
        ["cards", slot, "flags"] => state["cards"].get(slot).map(|_| json!([])),
        _ => None,
    })
}

fn sorted(list: &Value, spell: impl Fn(&str) -> String) -> Value {
    let mut texts: Vec<String> = list.as_array().into_iter().flatten().filter_map(Value::as_str).map(spell).collect();
    texts.order();
    texts.into()
}

fn absence(path: &[&str]) -> &'static str {
    match path {
        ["winner"] => "the battle is not over yet",
        ["turn"] => "the battle is over",
        ["last", ..] => "no round or attack has been played yet",
        ["cards", _, "amounts", _] => "the card does not have this effect",
        ["cards", _, "lane" | "position"] => "there is no monster on the field in this slot",
        ["players", _, "amounts", _] => "the player does not have this effect",
        _ => "there is no card in this slot, or none with this value",
    }
}
