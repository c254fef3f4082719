//! The smallest change to some knobs that brings one score near 50%. It knows nothing of games.

use super::knob::{Knob, Settings};
use crate::lab::Score;
use crate::lab::crew::Measured;

/// The size of the first change that is tried.
const FIRST_COST: f64 = 0.1;

/// What some numbers scored.
#[derive(Clone, Debug)]
pub struct Trial {
    pub settings: Settings,
    pub score: Score,
}

impl Trial {
    pub fn distance(&self) -> f64 {
        self.score.edge().abs()
    }
}

/// The cheapest trial found that scores within `aim` of 50%, or else the closest. `start` is the score
/// with no change.
pub fn smallest_change(
    knobs: &[Knob],
    start: Score,
    aim: f64,
    measure: impl FnMut(&Settings) -> Measured<Score>,
) -> Measured<Trial> {
    let unchanged = Trial { settings: Vec::new(), score: start };
    let mut search = Tuner { aim, measure, tried: vec![unchanged.clone()], best: unchanged.clone() };
    if search.is_solved() {
        return Ok(unchanged);
    }
    let helpful = search.each_alone(knobs, &unchanged)?;
    if !search.is_solved() && helpful.len() > 1 {
        search.follow(&Path { from: &unchanged, turns: helpful })?;
    }
    // One step of a coarse number may leap over the band, and a finer one can make up for that.
    if !search.is_solved() && !search.best.settings.is_empty() {
        let closest = search.best.clone();
        let is_free = |knob: &&Knob| closest.settings.iter().all(|(turned, _)| turned != *knob);
        search.each_alone(&knobs.iter().filter(is_free).copied().collect::<Vec<_>>(), &closest)?;
    }
    Ok(search.best)
}

fn cost(settings: &Settings) -> f64 {
    settings.iter().map(|&(knob, value)| knob.cost(value)).sum()
}

/// Knobs that turn together, each from its original value to an end, about one unit a step.
struct Path<'a> {
    from: &'a Trial,
    turns: Vec<(Knob, i32)>,
}

impl Path<'_> {
    fn steps(&self) -> i64 {
        self.turns.iter().map(|(knob, end)| i64::from((end - knob.original).abs())).sum()
    }

    fn at(&self, step: i64) -> Settings {
        let turn = |&(knob, end): &(Knob, i32)| {
            (knob, knob.original + (i64::from(end - knob.original) * step / self.steps()) as i32)
        };
        let turned = self.turns.iter().map(turn).filter(|(knob, value)| *value != knob.original);
        self.from.settings.iter().copied().chain(turned).collect()
    }

    /// The last step that costs less than `bound`.
    fn reach(&self, bound: f64) -> i64 {
        let (mut within, mut beyond) = (0, self.steps() + 1);
        while beyond - within > 1 {
            let middle = within.midpoint(beyond);
            *(if cost(&self.at(middle)) < bound { &mut within } else { &mut beyond }) = middle;
        }
        within
    }
}

struct Tuner<M> {
    aim: f64,
    measure: M,
    /// Small numbers that turn together often stand still for a step.
    tried: Vec<Trial>,
    best: Trial,
}

impl<M: FnMut(&Settings) -> Measured<Score>> Tuner<M> {
    fn is_solved(&self) -> bool {
        self.best.distance() <= self.aim
    }

    /// Returns the knobs that clearly helped, each with the end that it did so towards.
    fn each_alone(&mut self, knobs: &[Knob], from: &Trial) -> Measured<Vec<(Knob, i32)>> {
        let mut helpful = Vec::new();
        for &knob in knobs {
            for end in knob.ends(from.score.edge() < 0.0) {
                if self.follow(&Path { from, turns: vec![(knob, end)] })? {
                    helpful.push((knob, end));
                    break;
                }
            }
        }
        Ok(helpful)
    }

    /// Takes doubling strides until the score reaches the band, then bisects. Tells whether it helped.
    fn follow(&mut self, path: &Path) -> Measured<bool> {
        let side = path.from.score.edge().signum();
        // Once there is a solution, one trial at the same cost shows whether this path has a better one.
        let last = if self.is_solved() { path.reach(cost(&self.best.settings)) } else { path.steps() };
        let first = if self.is_solved() { last } else { path.reach(cost(&path.from.settings) + FIRST_COST).max(1) };
        let (mut short, mut enough, mut has_helped) = (0, first, false);
        loop {
            if short == last {
                return Ok(has_helped);
            }
            let score = self.attempt(path.at(enough))?;
            if side * score.edge() <= self.aim {
                break;
            }
            let gain = path.from.distance() - side * score.edge();
            if gain < -score.half_width() {
                return Ok(false);
            }
            has_helped |= gain > score.half_width();
            (short, enough) = (enough, last.min(2 * enough));
        }
        while enough - short > 1 {
            let middle = short.midpoint(enough);
            let is_enough = side * self.attempt(path.at(middle))?.edge() <= self.aim;
            *(if is_enough { &mut enough } else { &mut short }) = middle;
        }
        Ok(true)
    }

    fn attempt(&mut self, settings: Settings) -> Measured<Score> {
        let known = self.tried.iter().find(|trial| trial.settings == settings).map(|trial| trial.score);
        let score = known.map_or_else(|| (self.measure)(&settings), Ok)?;
        let trial = Trial { settings, score };
        self.tried.push(trial.clone());
        let is_better = match (self.is_solved(), trial.distance() <= self.aim) {
            (true, is_inside) => is_inside && cost(&trial.settings) < cost(&self.best.settings),
            (false, true) => true,
            (false, false) if cost(&trial.settings) < cost(&self.best.settings) => {
                trial.distance() <= self.best.distance()
            }
            // A larger change must earn its place by more than noise.
            (false, false) => trial.distance() + score.half_width() < self.best.distance(),
        };
        if is_better {
            self.best = trial;
        }
        Ok(score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::fixture;
    use crate::lab::tune::Limits;

    /// Tunes the attack (48), hp (120) and defense (32) of a card whose score is `curve` of their changes.
    fn tuned(curve: impl Fn([f64; 3]) -> f64) -> ([f64; 3], f64) {
        let catalog = fixture("ref-field");
        let knobs = Knob::all_of(&catalog, catalog.find_card("cliff-golem").unwrap(), &Limits::new(100.0));
        let changes = |settings: &Settings| {
            let change = |knob: Knob| settings.iter().find(|(it, _)| *it == knob).map_or(0, |it| it.1 - knob.original);
            [0, 1, 2].map(|at| f64::from(change(knobs[at])))
        };
        let score = |settings: &Settings| {
            let score = curve(changes(settings));
            Score { score, ci95: [score - 0.005, score + 0.005], player_margin: None }
        };
        let best = smallest_change(&knobs, score(&Vec::new()), 0.035, |settings| Ok(score(settings))).unwrap();
        (changes(&best.settings), best.score.score)
    }

    #[test]
    fn the_number_that_needs_the_smallest_change_is_changed_just_enough() {
        assert_eq!(
            tuned(|[attack, hp, defense]| 0.62 + 0.004 * attack + 0.001 * hp + 0.02 * defense).0,
            [0.0, 0.0, -5.0]
        );
        assert_eq!(tuned(|[attack, hp, defense]| 0.40 + 0.01 * attack + 0.001 * (hp + defense)).0, [7.0, 0.0, 0.0]);
    }

    #[test]
    fn numbers_change_together_where_none_is_enough() {
        let ([attack, hp, defense], score) = tuned(|[attack, hp, _]| 0.70 + 0.0025 * attack + 0.001 * hp);
        assert!((-40.0..0.0).contains(&attack) && (-100.0..0.0).contains(&hp) && defense == 0.0);
        assert!((0.53..=0.535).contains(&score), "{score}");
    }

    #[test]
    fn a_fine_number_makes_up_for_a_coarse_one() {
        let ([attack, ..], score) = tuned(|[attack, hp, _]| 0.72 + 0.28 * attack.max(-1.0) + 0.0005 * hp);
        assert!(attack == -1.0 && (0.465..0.47).contains(&score), "{attack} {score}");
    }

    #[test]
    fn numbers_without_effect_are_left_alone() {
        assert_eq!(tuned(|_| 0.8), ([0.0; 3], 0.8));
    }
}
