//! Counts of results, and the 95% intervals that follow from them.
//!
//! Games are counted apart by seat, so that the variance is that within a seat: a strong first move is
//! no noise. The interval is the normal one after a few imagined results at both extremes are added
//! (Agresti and Caffo's adjustment), which keeps it honest for few games and at 0% or 100%.

use serde::{Deserialize, Serialize};

const Z_95: f64 = 1.959_963_984_540_054;

/// Counts that add up, so that the order in which games are played changes nothing.
pub trait Tally: Send + 'static {
    fn absorb(&mut self, other: &Self);
}

impl Tally for u64 {
    fn absorb(&mut self, other: &u64) {
        *self += other;
    }
}

impl<T: Tally, const N: usize> Tally for [T; N] {
    fn absorb(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(own, other)| own.absorb(other));
    }
}

impl<T: Tally + Clone + Default> Tally for Vec<T> {
    fn absorb(&mut self, other: &Self) {
        self.resize(self.len().max(other.len()), T::default());
        self.iter_mut().zip(other).for_each(|(own, other)| own.absorb(other));
    }
}

/// One side's losses, draws and wins, so that a result's index is its score in half points.
pub type Results = [u64; 3];

/// One side's results in seat `a` and in seat `b`.
pub type Record = [Results; 2];

/// How many games ended 2 or 1 half points worse, the same, or 1 or 2 better; in seat `a` and in seat `b`.
pub type Differences = [[u64; 5]; 2];

/// Counts that are kept apart for each model of a panel. Players without models have one.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Panel<T>(pub Vec<T>);

impl<T: Tally + Clone + Default + PartialEq> Panel<T> {
    #[inline]
    pub fn of(&mut self, model: usize) -> &mut T {
        if model >= self.0.len() {
            self.0.resize(model + 1, T::default());
        }
        &mut self.0[model]
    }

    pub fn all(&self) -> T {
        let mut all = T::default();
        self.0.iter().for_each(|counts| all.absorb(counts));
        all
    }

    pub fn map(&self, change: impl Fn(&T) -> T) -> Panel<T> {
        Panel(self.0.iter().map(change).collect())
    }

    /// What each model that has played makes of a figure.
    pub fn each(&self, estimate: impl Fn(&T) -> Estimate) -> Vec<Estimate> {
        self.0.iter().filter(|counts| **counts != T::default()).map(estimate).collect()
    }

    /// The same for the mean over weighted matchups, from the models that have played them all.
    pub fn each_over<'a>(
        matchups: impl Iterator<Item = (f64, &'a Panel<T>)> + Clone,
        estimate: impl Fn(&T) -> Estimate,
    ) -> Vec<Estimate> {
        let models = matchups.clone().map(|(_, panel)| panel.0.len()).min().unwrap_or(0);
        let has_played = |&model: &usize| matchups.clone().all(|(_, panel)| panel.0[model] != T::default());
        let mean = |model: usize| {
            Estimate::over_matchups(matchups.clone().map(|(weight, panel)| (weight, estimate(&panel.0[model]))))
        };
        (0..if models > 1 { models } else { 0 }).filter(has_played).map(mean).collect()
    }
}

impl<T: Tally + Clone + Default> Tally for Panel<T> {
    fn absorb(&mut self, other: &Self) {
        self.0.absorb(&other.0);
    }
}

pub fn games_in(record: &Record) -> u64 {
    record.as_flattened().iter().sum()
}

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub score: f64,
    /// For the luck of the games.
    pub ci95: [f64; 2],
    /// For the luck of the players' training, where that is measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player_margin: Option<f64>,
}

/// A figure's interval with a player's margin added. The two are independent, so their squares add up.
pub fn widened(figure: f64, [low, high]: [f64; 2], player_margin: f64, lowest: f64) -> [f64; 2] {
    if player_margin == 0.0 {
        return [low, high];
    }
    let [below, above] = [figure - low, high - figure].map(|arm| (arm * arm + player_margin * player_margin).sqrt());
    [(figure - below).max(lowest), (figure + above).min(1.0)]
}

impl Score {
    pub fn with_player_margin(self, margin: f64) -> Score {
        Score { player_margin: Some(margin), ..self }
    }

    /// The 95% interval for both kinds of luck, which people see and verdicts go by.
    pub fn interval(self) -> [f64; 2] {
        widened(self.score, self.ci95, self.player_margin.unwrap_or(0.0), 0.0)
    }

    /// Of `ci95`, which more games narrow.
    pub fn half_width(self) -> f64 {
        (self.ci95[1] - self.ci95[0]) / 2.0
    }

    /// How far it lies above an even score.
    pub fn edge(self) -> f64 {
        self.score - 0.5
    }

    pub fn less(self, points: f64) -> Score {
        let lowered = |figure: f64| (figure - points).clamp(0.0, 1.0);
        Score { score: lowered(self.score), ci95: self.ci95.map(lowered), ..self }
    }

    /// The opponent's.
    pub fn reversed(self) -> Score {
        Score { score: 1.0 - self.score, ci95: [1.0 - self.ci95[1], 1.0 - self.ci95[0]], ..self }
    }
}

/// A mean, and what is needed to combine it with others and to draw its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    /// The mean with the imagined results.
    centre: f64,
    variance: f64,
    /// The variance if the imagined results do not count as games.
    real_variance: f64,
}

impl Estimate {
    /// Known without measuring.
    pub const ZERO: Estimate = Estimate { mean: 0.0, centre: 0.0, variance: 0.0, real_variance: 0.0 };

    pub fn of_mean(mean: f64, variance: f64) -> Estimate {
        Estimate { mean, centre: mean, variance, real_variance: variance }
    }

    /// Of values from `lowest` to 1 in steps of a half, with `imagined` more at each end.
    fn of_counts(counts: &[u64], lowest: f64, imagined: f64) -> Estimate {
        let moment = |power| -> f64 {
            counts.iter().zip(0..).map(|(&n, step)| n as f64 * (lowest + f64::from(step) / 2.0).powi(power)).sum()
        };
        let (count, sum, squares) = (moment(0), moment(1), moment(2));
        let padded = count + 2.0 * imagined;
        let centre = (sum + imagined * (lowest + 1.0)) / padded;
        let spread = (squares + imagined * (lowest * lowest + 1.0)) / padded - centre * centre;
        let mean = if count > 0.0 { sum / count } else { centre };
        Estimate { mean, centre, variance: spread / padded, real_variance: spread / count.max(1.0) }
    }

    /// The mean score of games whose seats were dealt in turn.
    pub fn of_record(record: &Record) -> Estimate {
        Estimate::pooled(record, 0.0, 1.0)
    }

    /// The mean change in score between games that were played twice.
    pub fn of_differences(differences: &Differences) -> Estimate {
        Estimate::pooled(differences, -1.0, 0.5)
    }

    /// The mean of the two seats' scores, for games whose seats fell by chance.
    pub fn seats_alike(record: &Record) -> Estimate {
        Estimate::weighted(record.iter().map(|results| (1.0, Estimate::of_counts(results, 0.0, 1.0))))
    }

    fn pooled<const N: usize>(seats: &[[u64; N]; 2], lowest: f64, imagined: f64) -> Estimate {
        let both: [u64; N] = std::array::from_fn(|value| seats[0][value] + seats[1][value]);
        let whole = Estimate::of_counts(&both, lowest, 2.0 * imagined);
        let weighted = |counts: &[u64; N]| {
            (counts.iter().sum::<u64>() as f64 + 2.0 * imagined, Estimate::of_counts(counts, lowest, imagined))
        };
        Estimate { mean: whole.mean, ..Estimate::weighted(seats.iter().map(weighted)) }
    }

    /// The weighted mean over independent matchups. They share one set of imagined results: with a set
    /// for each, the pull towards 50% would stay while the interval narrows.
    pub fn over_matchups(parts: impl IntoIterator<Item = (f64, Estimate)>) -> Estimate {
        let parts: Vec<_> = parts.into_iter().collect();
        let measured = parts.iter().filter(|(weight, part)| *weight > 0.0 && part.variance > 0.0).count();
        let whole = Estimate::weighted(parts);
        let shed = 1.0 - 1.0 / measured.max(1) as f64;
        let centre = whole.centre + shed * (whole.mean - whole.centre);
        Estimate { centre, variance: whole.variance + shed * (whole.real_variance - whole.variance), ..whole }
    }

    fn weighted(parts: impl IntoIterator<Item = (f64, Estimate)>) -> Estimate {
        let (mut total, mut sum) = (0.0, Estimate::ZERO);
        for (weight, part) in parts {
            total += weight;
            sum.mean += weight * part.mean;
            sum.centre += weight * part.centre;
            sum.variance += weight * weight * part.variance;
            sum.real_variance += weight * weight * part.real_variance;
        }
        let [variance, real_variance] = [sum.variance, sum.real_variance].map(|variance| variance / (total * total));
        Estimate { mean: sum.mean / total, centre: sum.centre / total, variance, real_variance }
    }

    pub fn error(self) -> f64 {
        self.variance.sqrt()
    }

    /// Of the 95% interval, either way.
    pub fn reach(self) -> f64 {
        Z_95 * self.error()
    }

    fn interval(self, lowest: f64) -> [f64; 2] {
        let reach = self.reach();
        [(self.centre - reach).clamp(lowest, self.mean), (self.centre + reach).clamp(self.mean, 1.0)]
    }

    pub fn score(self) -> Score {
        Score { score: self.mean, ci95: self.interval(0.0), player_margin: None }
    }

    /// Like [`Estimate::score`], for a difference of scores.
    pub fn change(self) -> Score {
        Score { score: self.mean, ci95: self.interval(-1.0), player_margin: None }
    }
}

/// `part / whole`, or 0 of nothing.
pub fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_even_match_has_the_textbook_interval() {
        let score = Estimate::of_record(&[[2500, 0, 2500]; 2]).score();
        assert_eq!(score.score, 0.5);
        assert!((score.half_width() - 0.0098).abs() < 1e-5, "{score:?}");
    }

    #[test]
    fn a_strong_first_move_does_not_widen_the_interval() {
        let score = Estimate::of_record(&[[50, 0, 4950], [4950, 0, 50]]).score();
        assert!(score.score == 0.5 && score.half_width() < 0.0021, "{score:?}");
    }

    #[test]
    fn a_mean_over_many_short_matchups_covers() {
        let mut rng = crate::rng::Rng::new(1);
        for (matchups, games, chance) in [(30, 50, 0.8), (30, 5, 0.5), (6, 33, 0.75), (2, 500, 0.3)] {
            let mut results = || {
                let wins = (0..games).filter(|_| rng.fraction() < chance).count() as u64;
                [games - wins, 0, wins]
            };
            let covers = |_: &u32| {
                let records: Vec<Record> = (0..matchups).map(|_| [results(), results()]).collect();
                let [low, high] =
                    Estimate::over_matchups(records.iter().map(|it| (1.0, Estimate::of_record(it)))).score().ci95;
                (low..=high).contains(&chance)
            };
            let covered = (0..2_000).filter(covers).count();
            assert!((1_860..=1_940).contains(&covered), "{matchups} of {games} at {chance}: {covered}");
        }
    }

    #[test]
    fn no_interval_is_a_point() {
        for results in [[500, 0, 0], [0, 500, 0], [0, 0, 500]] {
            let Score { score, ci95: [low, high], .. } = Estimate::of_record(&[results; 2]).score();
            assert!(0.0 <= low && low <= score && score <= high && high <= 1.0 && high - low > 0.003);
        }
    }
}
