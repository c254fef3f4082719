//! Clash cards that lose a first round to no card of their set.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::battle::{Fault, Move, Referee, Seat, Slot};
use crate::catalog::{CardId, ModeKind};
use crate::content::{Draft, Problem, Section};
use crate::game::{Fact, Game, Hands, RoundResult};

/// Tries against each challenger, where dice could decide.
const SEEDS: u64 = 24;
const CHAMPIONS: usize = 32;
/// To prove one card unbeaten takes a round against every other, so the work is capped at about this
/// many proofs. A set with more such cards hears of the rest once those are mended.
const MOST_PROOFS: usize = 16;
const LEAST_ROUNDS: usize = 20_000;

pub fn warnings(draft: &Draft, referee: &mut Referee) -> Vec<Problem> {
    let catalog = Arc::clone(referee.catalog());
    if catalog.mode() != ModeKind::Clash || catalog.cards.len() < 2 {
        return Vec::new();
    }
    let mut strongest_first: Vec<CardId> = catalog.cards.ids().collect();
    strongest_first.sort_by_key(|&id| Reverse(catalog.cards[id].attack));
    // Those that won lately are the likeliest to win again.
    let mut champions: Vec<CardId> = Vec::new();
    let mut rounds_left = LEAST_ROUNDS.max(MOST_PROOFS * catalog.cards.len());
    let mut problems = Vec::new();
    for &card in &strongest_first {
        let mut challengers = champions.iter().chain(&strongest_first).copied().filter(|&other| other != card);
        let mut verdict = Ok(None);
        while let (Ok(None), Some(challenger)) = (&verdict, challengers.next()) {
            rounds_left = rounds_left.saturating_sub(1);
            verdict = beats(referee, challenger, card).map(|wins| wins.then_some(challenger));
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

fn beats(referee: &mut Referee, challenger: CardId, card: CardId) -> Result<bool, Fault> {
    let catalog = Arc::clone(referee.catalog());
    // Scripts may count on decks of the legal size.
    let decks = [challenger, card].map(|id| vec![id; catalog.rules.shape.size()]);
    for seed in 0..SEEDS {
        let mut game = Game::start(referee, [&decks[0], &decks[1]], seed, Hands::Open);
        for seat in Seat::BOTH {
            game.play(referee, seat, Move::Play(Slot::new(seat, 0)))?;
        }
        let (mut is_won, mut has_dice) = (false, false);
        for event in game.events(None) {
            is_won |= matches!(event.fact, Fact::Result { result: RoundResult::A, .. });
            has_dice |= matches!(event.fact, Fact::Roll { .. });
        }
        if is_won || !has_dice {
            return Ok(is_won);
        }
    }
    Ok(false)
}
