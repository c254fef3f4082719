//! The smallest changes to numbers that bring cards or decks inside a band around 50%.
//!
//! Targets are tuned one at a time, the worst first. Scores are relative, so each change moves the
//! others a little: passes on new seeds follow until all hold. The search picks what did well on its
//! own seeds, so the scores that are reported come from yet another.

mod goal;
mod knob;
mod patch;
mod report;
mod search;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use goal::Goal;
pub use patch::{Change, patch_lines};
pub use report::{Report, Row, Targets};

use super::balance::Verdict;
use super::crew::Measured;
use super::{Crew, Score};
use crate::catalog::Catalog;
use crate::rng::{derive, derive_named};
use goal::Sample;
use knob::{Settings, with_settings};
use search::{Trial, smallest_change};

const MOST_PASSES: u64 = 6;

/// 10,000, or for a narrow band enough to tell its middle from its edge.
pub fn default_games(tolerance: f64) -> u64 {
    ((3.0 / tolerance).powi(2) as u64).next_multiple_of(1_000).max(10_000)
}

/// Each score rests on about `games` games.
pub fn tune(
    crew: &mut Crew,
    catalog: &Arc<Catalog>,
    goal: &Goal,
    (tolerance, games): (f64, u64),
    seed: u64,
) -> Measured<Report> {
    // Two measurements of one score differ by less than this, 95 times in 100.
    let noise = 1.4 / (games as f64).sqrt();
    let aim = (tolerance - noise).max(tolerance / 2.0);
    let mut tuner = Tuner { catalog, goal, tolerance, aim, solved: BTreeMap::new(), stuck: BTreeMap::new() };
    let games = goal.games_for_each(games);
    for pass in 0..MOST_PASSES {
        if !tuner.pass(crew, pass, Sample { seed: derive(derive_named(seed, "search"), pass), games })? {
            break;
        }
    }

    // Short enough to type.
    let fresh = Sample { seed: derive_named(seed, "fresh") >> 32, games };
    crew.announce("Checking on a fresh seed", None);
    let before = goal.scores(crew, catalog, fresh)?;
    let after = if tuner.solved.is_empty() { before.clone() } else { goal.scores(crew, &tuner.tuned(&[]), fresh)? };
    Ok(Report::new(&tuner, crew, (seed, fresh), [&before, &after]))
}

struct Tuner<'a> {
    catalog: &'a Arc<Catalog>,
    goal: &'a Goal,
    tolerance: f64,
    /// A tuned score is this near 50%, so that another measurement finds it inside the tolerance.
    aim: f64,
    solved: BTreeMap<usize, Settings>,
    /// The targets that no numbers bring inside, each with the closest that they came.
    stuck: BTreeMap<usize, Trial>,
}

impl Tuner<'_> {
    /// The set with the changes so far, and `more`.
    fn tuned(&self, more: &[(knob::Knob, i32)]) -> Arc<Catalog> {
        let settings: Settings = self.solved.values().flatten().chain(more).copied().collect();
        Arc::new(with_settings(self.catalog, &settings))
    }

    /// Tells whether it found anything to do.
    fn pass(&mut self, crew: &mut Crew, pass: u64, sample: Sample) -> Measured<bool> {
        crew.announce(format!("Pass {}, measuring", pass + 1), None);
        let scores = self.goal.scores(crew, &self.tuned(&[]), sample)?;
        let is_outlier = |&score: &Score| Verdict::of(score, self.tolerance) != Verdict::Fair;
        if crew.is_stopped() || (pass == 0 && self.goal.is_open_ended() && !scores.iter().any(is_outlier)) {
            return Ok(false);
        }
        // The first targets of the first pass were tuned among others that were still far off.
        let is_second_look = pass == 1 && self.solved.len() + self.stuck.len() > 1;
        let needs_work = |target: &usize| match scores[*target].edge().abs() {
            _ if self.stuck.contains_key(target) => is_second_look,
            distance if self.solved.contains_key(target) => {
                is_second_look || distance > self.aim.midpoint(self.tolerance)
            }
            distance => distance > self.tolerance,
        };
        let mut targets: Vec<usize> = (0..scores.len()).filter(needs_work).collect();
        targets.sort_by(|&a, &b| scores[b].edge().abs().total_cmp(&scores[a].edge().abs()));
        for (&target, number) in targets.iter().zip(1..) {
            let name = self.goal.name(self.catalog, target);
            crew.announce(format!("Pass {}, {name} ({number} of {})", pass + 1, targets.len()), None);
            let earlier = self.solved.remove(&target);
            let trial = self.search(crew, target, earlier.is_some(), sample)?;
            if crew.is_stopped() {
                self.solved.extend(earlier.map(|settings| (target, settings)));
                return Ok(false);
            }
            self.stuck.remove(&target);
            if trial.distance() > self.tolerance {
                self.stuck.insert(target, trial);
            } else if !trial.settings.is_empty() {
                self.solved.insert(target, trial.settings);
            }
        }
        Ok(!targets.is_empty())
    }

    /// Starts from the target's original numbers, so that changes never pile up.
    fn search(&self, crew: &mut Crew, target: usize, was_tuned: bool, sample: Sample) -> Measured<Trial> {
        let enough = if was_tuned { self.aim } else { self.tolerance };
        let start = self.goal.probe(crew, &self.tuned(&[]), (target, enough), sample)?;
        if start.edge().abs() <= enough {
            return Ok(Trial { settings: Vec::new(), score: start });
        }
        let mut knobs = self.goal.knobs(self.catalog, target);
        knobs.retain(|knob| self.solved.values().flatten().all(|(taken, _)| taken != knob));
        smallest_change(&knobs, start, self.aim, |settings| match crew.is_stopped() {
            true => Ok(start),
            false => self.goal.probe(crew, &self.tuned(settings), (target, self.aim), sample),
        })
    }
}
