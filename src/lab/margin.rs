//! How far a figure moves from one training to another.
//!
//! The models of a panel take turns, so a figure is the mean of theirs. Their own figures differ by the luck of
//! the games and by their training; the first is known, and the rest is the second.

use super::stats::Estimate;

/// Student's t for 95%, with the 3 degrees of freedom of one figure from four models,
const ALONE: f64 = 3.18;
/// and with about twice that where several figures of one kind have helped each other.
const POOLED: f64 = 2.45;
const FIGURES_TO_POOL: usize = 4;

/// The 95% margin of each figure, given what each model made of it. The figures are of one kind, such as a
/// run's standings. One that fewer than two models have a part in gets 0.
pub fn player_margins(figures: impl IntoIterator<Item = Vec<Estimate>>) -> Vec<f64> {
    let variances: Vec<Option<f64>> = figures.into_iter().map(|models| variance_of_mean(&models)).collect();
    let count = variances.iter().flatten().count();
    let usual = (variances.iter().flatten().sum::<f64>() / count.max(1) as f64).max(0.0);
    let quantile = if count < FIGURES_TO_POOL { ALONE } else { POOLED };
    // Four models can agree by chance, so half of the estimate comes from the other figures.
    variances.iter().map(|own| own.map_or(0.0, |own| quantile * own.max(0.0).midpoint(usual).sqrt())).collect()
}

/// It can come out below 0, where luck explains it all.
fn variance_of_mean(models: &[Estimate]) -> Option<f64> {
    let count = models.len() as f64;
    let mean = models.iter().map(|model| model.mean).sum::<f64>() / count;
    let spread = models.iter().map(|model| (model.mean - mean) * (model.mean - mean)).sum::<f64>() / (count - 1.0);
    let luck = models.iter().map(|model| model.error() * model.error()).sum::<f64>() / count;
    (models.len() > 1).then(|| (spread - luck) / count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::stats::{Panel, Record};
    use crate::rng::Rng;
    use crate::training::PANEL;

    /// How often the whole margin holds 50%, and its player's part on average, where each model's true score
    /// is within `quirk` of that.
    fn trial(figures: usize, quirk: f64) -> (f64, f64) {
        let (mut rng, mut covered, mut margins) = (Rng::new(1), 0, 0.0);
        for _ in 0..1_200 / figures {
            let mut model = || -> Record {
                let chance = 0.5 + quirk * (rng.fraction() - rng.fraction());
                [(); 2]
                    .map(|()| (0..250).filter(|_| rng.fraction() < chance).count() as u64)
                    .map(|won| [250 - won, 0, won])
            };
            let panels: Vec<_> = (0..figures).map(|_| Panel((0..PANEL).map(|_| model()).collect())).collect();
            let found = player_margins(panels.iter().map(|panel| panel.each(Estimate::of_record)));
            for (panel, margin) in panels.iter().zip(found) {
                let [low, high] = Estimate::of_record(&panel.all()).score().with_player_margin(margin).interval();
                (covered, margins) = (covered + u32::from((low..=high).contains(&0.5)), margins + margin);
            }
        }
        (f64::from(covered) / 1_200.0, margins / 1_200.0)
    }

    #[test]
    fn the_whole_margin_covers_whatever_the_models_differ_by() {
        for figures in [1, 2, 8] {
            for quirk in [0.0, 0.05, 0.2] {
                let (covered, _) = trial(figures, quirk);
                assert!((0.92..0.995).contains(&covered), "{figures} figures, {quirk}: {covered}");
            }
        }
    }

    #[test]
    fn luck_alone_is_not_blamed_on_the_players() {
        assert!(trial(8, 0.0).1 < 0.012 && trial(8, 0.2).1 > 0.08);
    }
}
