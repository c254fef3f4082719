//! Playing a `[test]`, and comparing the state with what it expects.

use std::sync::Arc;

use serde_json::Value;

use super::scenario_names;
use crate::battle::{Referee, Seat};
use crate::content::{Draft, Expectation, Problem, Problems, TestCase};
use crate::game::{Event, Game, Hands, PlayError};
use crate::script;

/// Why a test failed.
pub struct Miss {
    pub problems: Problems,
    /// What happened in its battle, if it got that far.
    pub story: Vec<String>,
}

impl From<Problems> for Miss {
    fn from(problems: Problems) -> Miss {
        Miss { problems, story: Vec::new() }
    }
}

/// `referee` is that of `draft`. A test with a patch gets one of its own.
pub fn run_test(draft: &Draft, referee: &mut Referee, test: &TestCase) -> Result<(), Miss> {
    let mut own;
    let referee = match &test.patch {
        None => referee,
        Some(patch) => {
            own = script::referee(&Arc::new(draft.patched(std::slice::from_ref(patch)).catalog()?));
            &mut own
        }
    };
    let unplayable: Problems = scenario_names::deck_problems(referee.catalog(), test).into_iter().collect();
    if !unplayable.is_empty() {
        return Err(unplayable.into());
    }
    let mut game = Game::start(referee, test.decks.each_ref().map(|(cards, _)| &cards[..]), test.seed, Hands::Open);
    let problems = play(&mut game, referee, test).err().unwrap_or_else(|| compare(&game, test));
    if problems.is_empty() {
        return Ok(());
    }
    Err(Miss { problems, story: game.events(None).iter().map(Event::line).collect() })
}

fn play(game: &mut Game, referee: &mut Referee, test: &TestCase) -> Result<(), Problems> {
    for (text, place) in &test.moves {
        game.script(referee, &[text]).map_err(|error| match error {
            PlayError::Fault(fault) => Problem::error(place, fault.to_string(), "mend the script that this move runs"),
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
    let mut state = serde_json::json!(game.state(None));
    state["legal"] = sorted(game.legal(seat).iter().map(ToString::to_string));
    let miss =
        |Expectation { path, want, place }: &Expectation| {
            let have = path.iter().try_fold(&state, |value, key| value.get(key)).filter(|have| !have.is_null());
            let want =
                match want.as_array().filter(|_| path == &["legal"]) {
                    None => want.clone(),
                    Some(moves) => sorted(moves.iter().filter_map(Value::as_str).map(|text| {
                        game.parse_move(seat, text).map_or_else(|_| text.to_owned(), |made| made.to_string())
                    })),
                };
            let (shown, help) = match have {
                Some(have) if *have == want => return None,
                Some(have) => (have.to_string(), "mend the cards, or expect what they do"),
                None => ("nothing".to_owned(), absence(path)),
            };
            Some(Problem::error(place, format!("{}: want {want}, have {shown}", path.join(".")), help))
        };
    test.expectations.iter().filter_map(miss).collect()
}

fn sorted(moves: impl Iterator<Item = String>) -> Value {
    let mut moves: Vec<String> = moves.collect();
    moves.sort();
    moves.into()
}

fn absence(path: &[String]) -> &'static str {
    match path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["winner"] => "the battle is not over yet",
        ["last", ..] => "no round or attack has been played yet",
        ["cards", _, "amounts", _] => "the card does not have this effect",
        _ => "there is no card in this slot, or none with this value",
    }
}
