//! The mix of decks that no deck beats: the solution of a zero-sum game, by the simplex method.
//!
//! It uses only the four basic operations, in a fixed order, so every machine gives the same bits.

use crate::rng::Rng;

const NEGLIGIBLE: f64 = 1e-9;
/// The most by which a bound is loosened to break ties.
const NUDGE: f64 = 1e-8;

/// `scores[i][j]` is deck `i`'s score against deck `j`. The shares add up to 1.
pub fn equilibrium(scores: &[Vec<f64>]) -> Vec<f64> {
    let mut tableau = Tableau::new(scores);
    while tableau.improve() {}
    tableau.shares()
}

/// With payoffs made positive: maximise the sum of x, where each deck earns at most 1 against x.
///
/// Variable `i` is deck `i`'s x, and the later ones are slack. Only those outside the basis have a column.
struct Tableau {
    rows: Vec<Row>,
    /// The variable of each column.
    columns: Vec<usize>,
    /// What the sum loses for each unit of a column's variable.
    costs: Vec<f64>,
    /// The squared length of the edge along which each column leads.
    lengths: Vec<f64>,
}

struct Row {
    variable: usize,
    cells: Vec<f64>,
    value: f64,
    /// The value under bounds that all differ a little. Equal scores are common, and on ties the
    /// method would stall or go round in circles.
    nudged: f64,
}

impl Tableau {
    fn new(scores: &[Vec<f64>]) -> Tableau {
        let (decks, mut rng) = (scores.len(), Rng::new(0));
        let row = |(deck, scores): (usize, &Vec<f64>)| Row {
            variable: decks + deck,
            cells: scores.iter().map(|score| score + 1.0).collect(),
            value: 1.0,
            nudged: 1.0 + NUDGE * rng.fraction(),
        };
        let rows: Vec<Row> = scores.iter().enumerate().map(row).collect();
        let mut lengths = vec![1.0; decks];
        rows.iter().for_each(|row| add_squares(&mut lengths, &row.cells));
        Tableau { rows, columns: (0..decks).collect(), costs: vec![-1.0; decks], lengths }
    }

    /// Moves along the steepest edge, which takes a few pivots for each deck at most. False at the optimum.
    fn improve(&mut self) -> bool {
        let steepness = |column: usize| self.costs[column] * self.costs[column] / self.lengths[column];
        let gaining = (0..self.columns.len()).filter(|&column| self.costs[column] < -NEGLIGIBLE);
        let Some(column) = gaining.max_by(|&a, &b| steepness(a).total_cmp(&steepness(b))) else { return false };
        let room = |row: usize| self.rows[row].nudged / self.rows[row].cells[column];
        let limiting = (0..self.rows.len()).filter(|&row| self.rows[row].cells[column] > NEGLIGIBLE);
        let Some(row) = limiting.min_by(|&a, &b| room(a).total_cmp(&room(b))) else { return false };
        self.pivot(row, column);
        true
    }

    /// Swaps the variables of a row and a column.
    fn pivot(&mut self, row: usize, column: usize) {
        let mut unit = self.rows.remove(row);
        std::mem::swap(&mut unit.variable, &mut self.columns[column]);
        let divisor = std::mem::replace(&mut unit.cells[column], 1.0);
        unit.cells.iter_mut().chain([&mut unit.value, &mut unit.nudged]).for_each(|cell| *cell /= divisor);
        let eliminate = |cells: &mut [f64]| {
            let factor = std::mem::take(&mut cells[column]);
            cells.iter_mut().zip(&unit.cells).for_each(|(cell, unit)| *cell -= factor * unit);
            factor
        };
        eliminate(&mut self.costs);
        self.lengths.fill(1.0);
        add_squares(&mut self.lengths, &unit.cells);
        for other in &mut self.rows {
            let factor = eliminate(&mut other.cells);
            other.value -= factor * unit.value;
            other.nudged -= factor * unit.nudged;
            add_squares(&mut self.lengths, &other.cells);
        }
        self.rows.insert(row, unit);
    }

    fn shares(&self) -> Vec<f64> {
        // Where decks are all but alike, the nudges may decide the basis, which then only fits the nudged bounds.
        let is_feasible = self.rows.iter().all(|row| row.value > -NEGLIGIBLE);
        let mut shares = vec![0.0; self.rows.len()];
        for row in self.rows.iter().filter(|row| row.variable < self.rows.len()) {
            let value = if is_feasible { row.value } else { row.nudged };
            shares[row.variable] = if value > NEGLIGIBLE { value } else { 0.0 };
        }
        let total: f64 = shares.iter().sum();
        shares.iter().map(|share| share / total).collect()
    }
}

fn add_squares(sums: &mut [f64], cells: &[f64]) {
    sums.iter_mut().zip(cells).for_each(|(sum, cell)| *sum += cell * cell);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn a_lopsided_circle_has_its_known_mix() {
        let shares = equilibrium(&[vec![0.5, 0.6, 0.3], vec![0.4, 0.5, 0.8], vec![0.7, 0.2, 0.5]]);
        for (share, expected) in shares.iter().zip([3.0 / 6.0, 2.0 / 6.0, 1.0 / 6.0]) {
            assert!((share - expected).abs() < 1e-9, "{shares:?}");
        }
    }

    /// Kinds of field: by chance in fine or coarse steps, which make ties, or mostly draws; or a ring of
    /// archetypes in which neighbours are all but alike.
    const KINDS: usize = 5;

    fn field(kind: usize, decks: usize, rng: &mut Rng) -> Vec<Vec<f64>> {
        let styles: Vec<[f64; 2]> = (0..decks).map(|_| [(); 2].map(|()| rng.fraction() - 0.5)).collect();
        let mut scores = vec![vec![0.5; decks]; decks];
        for (a, b) in (0..decks).flat_map(|a| (0..a).map(move |b| (a, b))) {
            scores[a][b] = match kind {
                0 => rng.below(1001) as f64 / 1000.0,
                1 => rng.below(5) as f64 / 4.0,
                2 => rng.below(3) as f64 / 2.0,
                3 => [0.0, 1.0].get(rng.below(40)).copied().unwrap_or(0.5),
                _ => 0.5 + ((styles[a][0] * styles[b][1] - styles[a][1] * styles[b][0]) * 1e4).round() / 1e4,
            };
            scores[b][a] = 1.0 - scores[a][b];
        }
        scores
    }

    #[track_caller]
    fn assert_unbeaten(scores: &[Vec<f64>], shares: &[f64]) {
        assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9 && shares.iter().all(|&share| share >= 0.0));
        for row in scores {
            assert!(row.iter().zip(shares).map(|(score, share)| score * share).sum::<f64>() < 0.5 + 1e-7);
        }
    }

    #[test]
    fn no_deck_beats_the_mix() {
        let mut rng = Rng::new(1);
        for round in 0..500 {
            let scores = field(round % KINDS, 3 + rng.below(35), &mut rng);
            assert_unbeaten(&scores, &equilibrium(&scores));
        }
    }

    #[test]
    fn a_large_field_takes_a_few_pivots_for_each_deck() {
        const DECKS: usize = 200;
        for kind in 0..KINDS {
            let scores = field(kind, DECKS, &mut Rng::new(2));
            let mut tableau = Tableau::new(&scores);
            assert!((0..3 * DECKS).any(|_| !tableau.improve()), "kind {kind}");
            assert_unbeaten(&scores, &tableau.shares());
        }
    }

    #[test]
    fn every_machine_gives_the_same_bits() {
        let shares = equilibrium(&field(2, 60, &mut Rng::new(3)));
        assert_eq!(
            shares.iter().fold(0, |all, share| crate::rng::derive(all, share.to_bits())),
            1_318_116_141_021_698_597
        );
    }
}
