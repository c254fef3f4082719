//! The result of `tune`.

use serde::Serialize;

use super::goal::Sample;
use super::knob::with_settings;
use super::probe::Reading;
use super::{Change, Goal, Tuner, patch_lines, verdict};
use crate::catalog::keywords;
use crate::lab::balance::{Scale, Verdict};
use crate::lab::{Crew, Score, Subject, Timing};
use crate::order::Order;

keywords! {
    Targets { Cards = "cards", Decks = "decks", FirstSeat = "first-seat" }
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub subject: Subject,
    /// The run was interrupted, so the changes are unchecked and there are no `results`.
    pub partial: bool,
    pub targets: Targets,
    /// The widest of the targets'.
    pub tolerance: f64,
    /// No number was divided or multiplied by more than this.
    pub bound: f64,
    pub changes: Vec<Change>,
    /// The changes as TOML.
    pub patch: String,
    /// The named cards, or all decks, or the cards that were or are outliers. The best before comes first.
    pub results: Vec<Row>,
    /// The `--seed` and `--games` with which `balance` or `sim` gives the scores in `results`.
    pub fresh_seed: String,
    pub fresh_games: u64,
    /// The files that `--write` changed.
    pub written: Vec<String>,
    pub timing: Timing,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub id: String,
    pub before: Score,
    pub after: Score,
    /// Of the patched set.
    pub tolerance: f64,
    pub verdict: Verdict,
    /// Whether the score after is within the tolerance.
    pub inside: bool,
    /// Whether it was strong or weak before; the others are left alone.
    pub was_outlier: bool,
    /// Set where no numbers were found that bring it inside.
    pub stuck: Option<Stuck>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Stuck {
    /// How many numbers could be changed.
    pub numbers: usize,
    /// The changes that came closest, which are not in the patch, and their score during the search.
    pub closest: Vec<Change>,
    pub score: f64,
    /// With them a card was hardly played, which is no fix whatever the score.
    pub unplayed: bool,
}

impl Report {
    pub(super) fn new(tuner: &Tuner, crew: &Crew, fresh: Sample, after: &[(Reading, Scale)]) -> Report {
        let (catalog, goal, tuned, partial) = (tuner.catalog, &tuner.plan.goal, tuner.tuned(&[]), crew.is_stopped());
        let row = |target: usize| {
            let (before, after) = (&tuner.before[target], &after[target]);
            let inside = after.0.score.edge().abs() <= after.1.tolerance;
            let stuck =
                tuner.stuck.get(&target).filter(|_| verdict(after) != Verdict::Fair).map(|(trial, unplayed)| Stuck {
                    numbers: tuner.knobs(target).len(),
                    closest: Change::all_between(catalog, &with_settings(catalog, &trial.settings)),
                    score: trial.score.score,
                    unplayed: *unplayed,
                });
            Row {
                id: goal.name(catalog, target).to_owned(),
                before: before.0.score,
                after: after.0.score,
                tolerance: after.1.tolerance,
                verdict: verdict(after),
                inside,
                was_outlier: verdict(before) != Verdict::Fair,
                stuck,
            }
        };
        let mut results: Vec<Row> = (0..after.len()).map(row).collect();
        results.retain(|row| !partial && (!goal.is_open_ended() || row.was_outlier || row.verdict != Verdict::Fair));
        results.order_by(|a, b| b.before.score.total_cmp(&a.before.score));
        Report {
            subject: Subject::new(catalog, crew.lineup(), tuner.plan.seed),
            partial,
            targets: match goal {
                Goal::Cards { .. } => Targets::Cards,
                Goal::Decks { .. } => Targets::Decks,
                Goal::FirstSeat { .. } => Targets::FirstSeat,
            },
            tolerance: after.iter().map(|(_, scale)| scale.tolerance).fold(0.0, f64::max),
            bound: tuner.plan.limits.bound,
            changes: Change::all_between(catalog, &tuned),
            patch: patch_lines(catalog, &tuned).iter().map(|line| format!("{line}\n")).collect(),
            results,
            fresh_seed: fresh.seed.to_string(),
            fresh_games: fresh.games,
            written: Vec::new(),
            timing: crew.timing(),
        }
    }
}
