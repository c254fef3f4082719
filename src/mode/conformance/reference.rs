//! The engine against two other readings of the rules: a plain model of them, and Rhai.

use super::generate::{self, Spelling};
use super::model::Model;
use super::{Deal, Set, Witness, assert_same_states, for_each_set};
use crate::battle::{Fault, Hands, Happening, MoveKind, Referee, Seat, Unlogged};
use crate::catalog::{Keyword, ModeKind};
use crate::content::testing::from_toml;
use crate::game::narrate;
use crate::mode::Battle;
use crate::script;

/// Returns how many moves were compared.
fn follow(set: &Set, referee: &mut Referee, deal: &Deal) -> usize {
    let (mut battle, mut rngs, mut log, mut sealed) = (Battle::default(), deal.rngs(), Vec::new(), None);
    battle.clear(referee.rulebook(), deal.luck, deal.hands);
    let mut model = Model::new(&set.catalog, &deal.decks, battle.dice.clone());
    let (mut outcome, mut expected) = (deal.restart(&mut battle, referee, &mut log), model.start());
    for moves in 0.. {
        let account = |log: &[Happening]| -> String {
            narrate(&set.catalog, log, 0, None).iter().rev().take(60).rev().map(|event| event.line() + "\n").collect()
        };
        // The model puts no limit on a card's effects, or on the changes that last.
        if outcome
            .as_ref()
            .is_err_and(|fault: &Fault| ["one card", "`lasts`"].iter().any(|limit| fault.reason.contains(limit)))
        {
            return moves;
        }
        assert_eq!(outcome.is_err(), expected.is_err(), "{outcome:?} after\n{}in {deal:?}", account(&log));
        if outcome.is_err() {
            return moves;
        }
        if let Some(difference) = model.difference(&set.state(&battle)) {
            panic!("{difference}\nafter\n{}in {deal:?}", account(&log));
        }
        // A crowd of tokens would take the model too long.
        let Some(seat) = battle.turn().filter(|_| battle.slots().count() < 32) else { return moves };
        let made = battle.view(seat).random_move(&mut rngs[seat]);
        if made.kind != MoveKind::Play {
            assert_eq!(battle.view(seat).listed_moves(), model.legal(), "after\n{}in {deal:?}", account(&log));
        }
        outcome = battle.play(referee, seat, made, &mut log);
        match (made.kind, seat) {
            (MoveKind::Play, Seat::A) => sealed = Some(made.card),
            (MoveKind::Play, Seat::B) => expected = model.round([sealed.unwrap(), made.card]),
            _ => expected = model.turn(made),
        }
    }
    unreachable!("a battle ends")
}

#[test]
fn the_legal_moves_and_what_each_does_are_as_the_model_says() {
    let mut compared = [0; ModeKind::ALL.len()];
    for_each_set(|set| {
        let mut referee = set.referee();
        for deal in set.deals(8).filter(|deal| set.catalog.scripts.is_empty() && deal.is_small()) {
            let hands = if set.catalog.mode().has_lines() { Hands::InOrder } else { deal.hands };
            compared[deal.mode as usize] += follow(set, &mut referee, &Deal { hands, ..deal });
        }
    });
    assert!(compared.iter().all(|&moves| moves > 600), "only {compared:?} moves were compared");
}

#[test]
fn a_rule_does_what_the_same_words_do_in_a_script() {
    for_each_set(|set| {
        let Some(text) = set.seed.map(|seed| generate::set(seed, Spelling::Scripts)) else { return };
        let _witness = Witness(|| text.clone());
        let (mut of_rules, mut of_scripts) = (set.referee(), script::referee(&from_toml(&text)));
        for deal in set.deals(4) {
            let (mut states, end) = deal.history(&mut of_rules, &mut Unlogged);
            let (scripted, scripted_end) = deal.history(&mut of_scripts, &mut Unlogged);
            let [end, scripted_end] = [end, scripted_end].map(|end| end.err().map(|fault| fault.reason.clone()));
            if scripted_end.as_ref().is_some_and(|reason| reason.contains("operations")) {
                states.truncate(scripted.len());
            } else {
                assert_eq!(scripted_end, end, "{deal:?}");
            }
            assert_same_states(&scripted, &states, &deal);
        }
    });
}
