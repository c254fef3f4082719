//! The smallest changes to numbers that make strong or weak cards or decks fair.
//!
//! Targets are tuned one at a time, the worst first. Scores are relative, so each change moves the others a
//! little, and trained players adapt to it: passes on new seeds follow until all hold. The search picks what did
//! well on its own seeds and players, so the scores that are reported come from yet another seed, and from players
//! trained on the result from the start.

mod goal;
mod knob;
mod patch;
mod probe;
mod report;
mod search;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use goal::Goal;
pub use knob::Limits;
pub use patch::{Change, patch_lines};
pub use report::{Report, Row, Targets};

use super::balance::{Scale, Verdict};
use super::crew::Measured;
use super::{Crew, Lineup, Score, Venue};
use crate::catalog::{CardId, Catalog};
use crate::order::Order;
use crate::rng::{derive, derive_named};
use goal::Sample;
use knob::{Knob, Settings, with_settings};
use probe::Reading;
use search::{Trial, smallest_change};

const MOST_PASSES: u64 = 6;
/// Each pass of trained players costs a training.
const MOST_TRAINED_PASSES: u64 = 3;
/// So many times the games make a verdict as sharp as that of `balance`.
const SECOND_LOOK: u64 = 3;
/// A deck's card is unplayed below this share of the play rate that it had.
const SHARE_OF_OWN_PLAY_RATE: f64 = 0.25;

/// For a narrow band, enough to tell its middle from its edge.
pub fn default_games(lineup: &Lineup, tolerance: Option<f64>) -> u64 {
    let needed = tolerance.map_or(0, |tolerance| ((3.0 / tolerance).powi(2) as u64).next_multiple_of(1_000));
    needed.max(if lineup.training.is_some() { 6_000 } else { 10_000 })
}

/// Whether the players' rules read a number with which [`Goal::FirstSeat`] can be reached.
pub fn has_seat_numbers(catalog: &Catalog) -> bool {
    (0..2).any(|player| !knob::Stat::all_at(catalog, catalog.player_id(player)).is_empty())
}

pub struct Plan {
    pub goal: Goal,
    pub limits: Limits,
    pub tolerance: Option<f64>,
    /// About how many are behind each score.
    pub games: u64,
    pub seed: u64,
}

pub fn tune(crew: &mut Crew, catalog: &Arc<Catalog>, plan: &Plan) -> Measured<Report> {
    let (goal, games, original) = (&plan.goal, plan.goal.games_for_each(plan.games), crew.train(catalog)?);
    let mut fresh = Sample { seed: derive_named(plan.seed, "fresh"), games };
    crew.announce("Measuring", None);
    let mut before = goal.measure(crew, &original, fresh, plan.tolerance)?;
    let is_too_close_to_call = |target: &(Reading, Scale)| {
        verdict(target) == Verdict::Fair && target.0.score.edge().abs() > target.1.tolerance
    };
    if goal.takes_a_second_look() && before.iter().any(is_too_close_to_call) && !crew.is_stopped() {
        fresh.games = games.saturating_mul(SECOND_LOOK);
        before = goal.measure(crew, &original, fresh, plan.tolerance)?;
    }
    let mut tuner =
        Tuner { catalog, plan, before, leaning: Vec::new(), solved: BTreeMap::new(), stuck: BTreeMap::new() };

    // Whatever was fair to begin with is left alone.
    let mut outliers: Vec<usize> =
        (0..tuner.before.len()).filter(|&at| verdict(&tuner.before[at]) != Verdict::Fair).collect();
    let excess = |target: usize| tuner.before[target].0.score.edge().abs() / tuner.before[target].1.tolerance;
    outliers.order_by(|&a, &b| excess(b).total_cmp(&excess(a)));
    if !outliers.is_empty() {
        tuner.leaning = goal.leaning_cards(crew, &original, derive_named(plan.seed, "cards"))?;
    }
    for pass in 0..if original.panel.is_empty() { MOST_PASSES } else { MOST_TRAINED_PASSES } {
        let (sample, earlier) =
            (Sample { seed: derive(derive_named(plan.seed, "search"), pass), games }, tuner.solved.clone());
        let players =
            if earlier.is_empty() { Arc::clone(&original) } else { crew.adapt(catalog, &Arc::new(tuner.tuned(&[])))? };
        for (&target, number) in outliers.iter().zip(1..) {
            let name = goal.name(catalog, target);
            crew.announce(format!("Pass {}, {name} ({number} of {})", pass + 1, outliers.len()), None);
            // One that was stuck gets a second look, since the others were still far off at the first.
            tuner.revise(crew, &players, (target, pass == 0 || (pass == 1 && outliers.len() > 1)), sample)?;
        }
        if crew.is_stopped() || tuner.solved == earlier {
            break;
        }
    }

    let after = if tuner.solved.is_empty() {
        tuner.before.clone()
    } else {
        let patched = crew.train(&Arc::new(tuner.tuned(&[])))?;
        crew.announce("Checking the patch", None);
        goal.measure(crew, &patched, fresh, plan.tolerance)?
    };
    Ok(Report::new(&tuner, crew, fresh, &after))
}

fn verdict((reading, scale): &(Reading, Scale)) -> Verdict {
    scale.judge(reading.score, reading.play_rates.first().copied().flatten()).0
}

struct Tuner<'a> {
    catalog: &'a Arc<Catalog>,
    plan: &'a Plan,
    /// By target.
    before: Vec<(Reading, Scale)>,
    /// See [`Goal::leaning_cards`].
    leaning: Vec<(CardId, f64)>,
    solved: BTreeMap<usize, Settings>,
    /// The targets that no numbers bring inside, each with the closest that they came, and whether that left a
    /// card unplayed.
    stuck: BTreeMap<usize, (Trial, bool)>,
}

impl Tuner<'_> {
    /// The set with the changes so far, and `more`.
    fn tuned(&self, more: &[(Knob, i32)]) -> Catalog {
        let settings: Settings = self.solved.values().flatten().chain(more).copied().collect();
        with_settings(self.catalog, &settings)
    }

    fn knobs(&self, target: usize) -> Vec<Knob> {
        let cards = self.plan.goal.movable(target).into_iter();
        cards.flat_map(|card| Knob::all_of(self.catalog, card, &self.plan.limits)).collect()
    }

    /// Searches from the target's original numbers, so that changes never pile up, unless its present ones hold.
    fn revise(
        &mut self,
        crew: &mut Crew,
        players: &Venue,
        (target, is_open): (usize, bool),
        sample: Sample,
    ) -> Measured<()> {
        if crew.is_stopped() || (self.stuck.contains_key(&target) && !is_open) {
            return Ok(());
        }
        let scale = self.before[target].1.clone();
        let probe = self.plan.goal.probe(crew, (target, &scale), sample);
        // A tuned score is this near 50%, so that another measurement finds it inside the tolerance.
        let aim = (scale.tolerance - 1.4 / (self.plan.games as f64).sqrt()).max(scale.tolerance / 2.0);
        if self.solved.contains_key(&target) {
            let holds = aim.midpoint(scale.tolerance);
            let reading = probe.read(crew, &players.with_catalog(self.tuned(&[])), Some(holds))?;
            if reading.score.edge().abs() <= holds && verdict(&(reading, scale.clone())) == Verdict::Fair {
                return Ok(());
            }
        }

        let earlier = self.solved.remove(&target);
        let start = probe.read(crew, &players.with_catalog(self.tuned(&[])), Some(aim))?;
        let least_rates: Vec<f64> = match self.plan.goal {
            Goal::Cards { .. } => vec![scale.least_play_rate],
            Goal::Decks { .. } | Goal::FirstSeat { .. } => {
                start.play_rates.iter().map(|rate| rate.unwrap_or(0.0) * SHARE_OF_OWN_PLAY_RATE).collect()
            }
        };
        // A card that nobody plays is no fix, whatever it scores: to the search it is too weak.
        let mut unplayed: Vec<Trial> = Vec::new();
        let mut honest = |settings: &Settings, Reading { score, play_rates }: Reading| {
            if play_rates.iter().zip(&least_rates).all(|(rate, least)| rate.is_none_or(|rate| rate >= *least)) {
                return score;
            }
            unplayed.push(Trial { settings: settings.clone(), score });
            let shift = (0.5 - 1.1 * scale.tolerance - score.score).min(0.0);
            Score { score: score.score + shift, ci95: score.ci95.map(|end| end + shift), ..score }
        };
        let (start, mut knobs) = (honest(&Vec::new(), start), self.knobs(target));
        knobs.retain(|knob| self.solved.values().flatten().all(|(taken, _)| taken != knob));
        let mut measure = |settings: &Settings| match crew.is_stopped() {
            true => Ok(start),
            false => Ok(honest(settings, probe.read(crew, &players.with_catalog(self.tuned(settings)), Some(aim))?)),
        };
        // A deck is not weakened through a card that is weak already, or the other way round, while others will do.
        let suffers =
            |knob: &Knob| self.leaning.iter().any(|&(card, edge)| card == knob.card && edge * start.edge() < 0.0);
        let harmless: Vec<Knob> = knobs.iter().copied().filter(|knob| !suffers(knob)).collect();
        let mut trial = smallest_change(&harmless, start, aim, &mut measure)?;
        if trial.distance() > scale.tolerance && harmless.len() < knobs.len() {
            trial = smallest_change(&knobs, start, aim, &mut measure)?;
        }

        if crew.is_stopped() {
            self.solved.extend(earlier.map(|settings| (target, settings)));
        } else if trial.distance() > scale.tolerance {
            let as_measured = unplayed.into_iter().find(|unplayed| unplayed.settings == trial.settings);
            self.stuck.insert(target, as_measured.map_or((trial, false), |trial| (trial, true)));
        } else {
            self.stuck.remove(&target);
            self.solved.extend((!trial.settings.is_empty()).then_some((target, trial.settings)));
        }
        Ok(())
    }
}
