//! The result of `tune`.

use serde::Serialize;

use super::goal::Sample;
use super::knob::with_settings;
use super::{Change, Goal, Tuner, patch_lines};
use crate::catalog::keywords;
use crate::lab::balance::Verdict;
use crate::lab::{Crew, Score, Subject, Timing};

keywords! {
    Targets { Cards = "cards", Decks = "decks" }
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub subject: Subject,
    /// The run was interrupted, so the changes are unchecked and there are no `results`.
    pub partial: bool,
    pub targets: Targets,
    pub tolerance: f64,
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
    /// Whether the score after is within the tolerance.
    pub inside: bool,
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
}

impl Report {
    pub(super) fn new(tuner: &Tuner, crew: &Crew, (seed, fresh): (u64, Sample), scores: [&[Score]; 2]) -> Report {
        let (catalog, tuned, partial) = (tuner.catalog, tuner.tuned(&[]), crew.is_stopped());
        let is_of_note = |target: &usize| {
            let is_outlier = |scores: &&[Score]| Verdict::of(scores[*target], tuner.tolerance) != Verdict::Fair;
            let was_tried = tuner.solved.contains_key(target) || tuner.stuck.contains_key(target);
            !partial && (was_tried || !tuner.goal.is_open_ended() || scores.iter().any(is_outlier))
        };
        let row = |target: usize| {
            let [before, after] = scores.map(|scores| scores[target]);
            let inside = after.edge().abs() <= tuner.tolerance;
            let stuck = tuner.stuck.get(&target).filter(|_| !inside).map(|trial| Stuck {
                numbers: tuner.goal.knobs(catalog, target).len(),
                closest: Change::all_between(catalog, &with_settings(catalog, &trial.settings)),
                score: trial.score.score,
            });
            Row { id: tuner.goal.name(catalog, target).to_owned(), before, after, inside, stuck }
        };
        let mut results: Vec<Row> = (0..scores[0].len()).filter(is_of_note).map(row).collect();
        results.sort_by(|a, b| b.before.score.total_cmp(&a.before.score));
        Report {
            subject: Subject::new(catalog, crew.lineup(), seed),
            partial,
            targets: if matches!(tuner.goal, Goal::Decks { .. }) { Targets::Decks } else { Targets::Cards },
            tolerance: tuner.tolerance,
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
