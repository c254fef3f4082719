//! How games unfold, by the win chance at the start of each turn. Both sides have the same deck, so that no game is
//! decided before it starts.

use std::sync::Arc;

use serde::Serialize;

use super::Study;
use super::budget::Allowance;
use super::mean::{Mean, Moments};
use crate::battle::Seat;
use crate::lab::crew::{Experiment, Measured};
use crate::lab::stats::{Panel, Tally, share};
use crate::lab::{Crew, Entrant, Pairing, Station, Venue, sim};
use crate::rng::{Rng, derive, derive_named};

const ALLOWANCE: Allowance = Allowance { percent: 5, fewest: 8, most: 4_000 };
/// A player with this win chance leads,
pub const LEADING: f32 = 0.6;
/// and with this one is far ahead.
pub const FAR_AHEAD: f32 = 0.8;
/// A choice matters if its best move adds this much to the win chance of its middle one.
pub const STAKE: f32 = 0.05;
/// Shares are counted in so many parts.
const WHOLE: i64 = 1_000;
const CURVES: u64 = 12;

#[derive(Clone, Debug, Serialize)]
pub struct Drama {
    pub games: u64,
    /// Of the games with a winner, the share in which the loser was once far ahead. `None` if all were drawn.
    pub comebacks: Option<Mean>,
    /// In a game.
    pub lead_changes: Mean,
    /// How much of such a game was over when its winner got far ahead for good.
    pub decided_at: Option<Mean>,
    /// The share of them that were decided within the first tenth, the second, and so on.
    pub decided_by_tenth: [f64; 10],
    /// The share of a game's turns that hold a choice that matters.
    pub choices_that_matter: Mean,
    /// For the first few games, the first seat's win chance at each turn, and then its result.
    pub curves: Vec<Vec<f64>>,
}

pub(super) fn drama(crew: &mut Crew, study: &Study) -> Measured<Option<Drama>> {
    let decks = [(); 2].map(|()| Entrant::same_random(study.pool.clone()));
    let counts = study.budget.spend(crew, ALLOWANCE, |crew, games| {
        let (venue, pairing) = ([Arc::clone(&study.venue)], sim::pairings(crew, &decks, false, study.seed).remove(0));
        Ok(crew.run(Watching { venue, pairing, seed: derive_named(study.seed, "drama") }, &[games])?.remove(0))
    })?;
    let means = Mean::of(&counts.lead_changes, 1).zip(Mean::of(&counts.choices, WHOLE));
    let curve = |curve: &Vec<u64>| curve.iter().map(|&chance| chance as f64 / WHOLE as f64).collect();
    Ok(means.map(|(lead_changes, choices_that_matter)| Drama {
        games: counts.games,
        comebacks: Mean::of(&counts.comebacks, 1),
        lead_changes,
        decided_at: Mean::of(&counts.decided_at, WHOLE),
        decided_by_tenth: counts.tenths.map(|games| share(games, counts.tenths.iter().sum())),
        choices_that_matter,
        curves: counts.curves.iter().filter(|curve| !curve.is_empty()).map(curve).collect(),
    }))
}

#[derive(Default)]
struct Counts {
    games: u64,
    comebacks: Panel<Moments>,
    lead_changes: Panel<Moments>,
    decided_at: Panel<Moments>,
    choices: Panel<Moments>,
    tenths: [u64; 10],
    /// By game.
    curves: Vec<Vec<u64>>,
}

impl Tally for Counts {
    fn absorb(&mut self, other: &Counts) {
        self.games += other.games;
        self.comebacks.absorb(&other.comebacks);
        self.lead_changes.absorb(&other.lead_changes);
        self.decided_at.absorb(&other.decided_at);
        self.choices.absorb(&other.choices);
        self.tenths.absorb(&other.tenths);
        self.curves.absorb(&other.curves);
    }
}

impl Counts {
    /// `curve` has the first seat's chance at each turn, and then its `result`.
    fn count(&mut self, model: usize, curve: &[f32], result: f32) {
        self.games += 1;
        self.lead_changes.of(model).add(lead_changes(curve));
        if result != 0.5 {
            let winners: Vec<f32> = curve.iter().map(|chance| 1.0 - (result - chance).abs()).collect();
            self.comebacks.of(model).add(winners.iter().any(|&chance| chance <= 1.0 - FAR_AHEAD).into());
            let decided_at = decided_at(&winners);
            self.decided_at.of(model).add(decided_at);
            self.tenths[((decided_at - 1).max(0) * 10 / WHOLE) as usize] += 1;
        }
    }
}

fn lead_changes(curve: &[f32]) -> i64 {
    let leads = curve.iter().filter(|&&chance| chance.max(1.0 - chance) >= LEADING).map(|&chance| chance > 0.5);
    leads.clone().zip(leads.skip(1)).filter(|(earlier, later)| earlier != later).count() as i64
}

/// Of the winner's curve, in parts of [`WHOLE`].
fn decided_at(curve: &[f32]) -> i64 {
    let open_turns = curve.iter().rposition(|&chance| chance < FAR_AHEAD).map_or(0, |turn| turn + 1);
    WHOLE * open_turns as i64 / (curve.len() as i64 - 1).max(1)
}

struct Watching {
    venue: [Arc<Venue>; 1],
    pairing: Pairing,
    seed: u64,
}

impl Experiment for Watching {
    type Tally = Counts;

    fn venues(&self) -> &[Arc<Venue>] {
        &self.venue
    }

    fn blank(&self) -> Counts {
        Counts::default()
    }

    fn play(&self, stations: &mut [Station], _: usize, game: u64, counts: &mut Counts) -> Measured<()> {
        let (rng, is_sealed) =
            (&mut Rng::new(derive(self.seed, game)), self.venue[0].catalog.mode().has_sealed_picks());
        // `turns` tells for each whether it has held a choice that matters.
        let (mut curve, mut turns, mut turn) = (Vec::new(), Vec::new(), None);
        let played = stations[0].play_observed(&self.pairing, game, |mind, view, referee| {
            let (rounds, seat) = (view.table().rounds, view.seat());
            let last = turn.replace((rounds, seat));
            if last != turn {
                turns.push(false);
                // Both picks of a round start from one position.
                if !is_sealed || last.is_none_or(|(earlier, _)| earlier != rounds) {
                    let chance = mind.win_chance(view, referee, rng)?;
                    curve.push(if seat == Seat::A { chance } else { 1.0 - chance });
                }
            }
            if let Some(matters @ false) = turns.last_mut() {
                let moves = mind.appraise(view, referee, rng)?;
                *matters = moves.first().is_some_and(|best| best.1 - moves[moves.len() / 2].1 >= STAKE);
            }
            Ok(())
        })?;
        let result = played.by_side()[usize::from(played.seat != Seat::A)].1 as f32 / 2.0;
        curve.push(result);
        counts.count(played.model, &curve, result);
        let mattering = turns.iter().filter(|&&matters| matters).count();
        counts.choices.of(played.model).add(WHOLE * mattering as i64 / turns.len().max(1) as i64);
        if game < CURVES {
            counts.curves.resize(CURVES as usize, Vec::new());
            counts.curves[game as usize] = curve.iter().map(|chance| (chance * WHOLE as f32).round() as u64).collect();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_is_only_lost_to_another_lead() {
        assert_eq!(lead_changes(&[0.5, 0.7, 0.45, 0.65, 1.0]), 0);
        assert_eq!(lead_changes(&[0.5, 0.7, 0.5, 0.3, 1.0]), 2);
    }

    #[test]
    fn a_game_is_decided_once_its_winner_stays_far_ahead() {
        assert_eq!(decided_at(&[0.9, 0.9, 1.0]), 0);
        assert_eq!(decided_at(&[0.9, 0.5, 0.9, 0.85, 1.0]), WHOLE / 2);
        assert_eq!(decided_at(&[0.5, 0.1, 1.0]), WHOLE);
    }
}
