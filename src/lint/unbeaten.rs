//! Where picks are sealed, the cards that lose a first round to no card of their set.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::battle::{Fault, Happening, Move, Referee, Seat, Slot};
use crate::catalog::{Action, CardId, Rule};
use crate::content::{Draft, Problem, Section};
use crate::game::{Game, Hands};
use crate::order::Order;

/// Tries against each challenger, where dice could decide.
const SEEDS: u64 = 24;
const CHAMPIONS: usize = 32;
/// To prove one card unbeaten takes a round against every other, so the work is capped at about this
/// many proofs. A set with more such cards hears of the rest once those are mended.
const MOST_PROOFS: usize = 16;
const LEAST_ROUNDS: usize = 20_000;

pub fn warnings(draft: &Draft, referee: &mut Referee) -> Vec<Problem> {
    let catalog = Arc::clone(referee.catalog());
    if !catalog.mode().has_sealed_picks() || catalog.cards.len() < 2 {
        return Vec::new();
    }
    let has_random_rules = catalog.all_rules().any(picks_by_chance);
    let mut strongest_first: Vec<CardId> = catalog.cards.ids().collect();
    strongest_first.order_by_key(|&id| Reverse(catalog.cards[id].attack));
    // Those that won lately are the likeliest to win again.
    let mut champions: Vec<CardId> = Vec::new();
    let mut rounds_left = LEAST_ROUNDS.max(MOST_PROOFS * catalog.cards.len());
    let mut problems = Vec::new();
    for &card in &strongest_first {
        let mut challengers = champions.iter().chain(&strongest_first).copied().filter(|&other| other != card);
        let mut verdict = Ok(None);
        while let (Ok(None), Some(challenger)) = (&verdict, challengers.next()) {
            rounds_left = rounds_left.saturating_sub(1);
            verdict = beats(referee, [challenger, card], has_random_rules).map(|wins| wins.then_some(challenger));
        }
        match verdict {
            Ok(Some(winner)) => {
                champions.retain(|&champion| champion != winner);
                champions.insert(0, winner);
                champions.truncate(CHAMPIONS);
            }
            Ok(None) => {
                let id = catalog.cards.spelling(card);
                let message = format!("no card in the set can beat `{id}` in a first round");
                let help = "weaken it or add a card that counters it; whoever plays it risks nothing";
                problems.extend(draft.place_of(Section::Card, id).map(|place| Problem::warning(place, message, help)));
            }
            // The trial games report faults, and until those are mended no result means much.
            Err(_) => break,
        }
        if rounds_left == 0 {
            break;
        }
    }
    problems
}

/// No roll tells of that.
fn picks_by_chance(rule: &Rule) -> bool {
    let Action::Change { to, other, .. } = &rule.action else { return false };
    to.selectors.iter().chain(other).any(|selector| selector.row().group.is_some_and(|group| group.is_random))
}

fn beats(referee: &mut Referee, [challenger, card]: [CardId; 2], has_random_rules: bool) -> Result<bool, Fault> {
    let catalog = Arc::clone(referee.catalog());
    // Scripts may count on decks of the legal size.
    let decks = [challenger, card].map(|id| vec![id; catalog.rules.shape.size()]);
    for seed in 0..SEEDS {
        let mut game = Game::start(referee, [&decks[0], &decks[1]], seed, Hands::Open)?;
        for seat in Seat::BOTH {
            // What runs at the start may have ended the battle, or taken the card away.
            let pick = Move::play(Slot::new(seat, 0));
            if !game.legal(seat).contains(&pick) {
                return Ok(true);
            }
            game.play(referee, seat, pick)?;
        }
        let mut is_won = game.ending().is_some_and(|ending| ending.winner == Some(Seat::A));
        let mut has_dice = has_random_rules;
        for happening in game.happenings() {
            is_won |= matches!(happening, Happening::Decided { winner: Some(Seat::A), .. });
            has_dice |= matches!(happening, Happening::Rolled { .. });
        }
        if is_won || !has_dice {
            return Ok(is_won);
        }
    }
    Ok(false)
}
