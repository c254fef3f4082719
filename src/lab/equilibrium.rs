//! The mix of decks that no deck beats: the solution of a zero-sum game, by the simplex method.

const NEGLIGIBLE: f64 = 1e-10;

/// `scores[i][j]` is deck `i`'s score against deck `j`. The shares add up to 1.
pub fn equilibrium(scores: &[Vec<f64>]) -> Vec<f64> {
    // With payoffs made positive: maximise the sum of x, where each deck earns at most 1 against x.
    let decks = scores.len();
    let constraint = |(deck, row): (usize, &Vec<f64>)| {
        let slack = (0..decks).map(|other| f64::from(other == deck));
        row.iter().map(|score| score + 1.0).chain(slack).chain([1.0]).collect()
    };
    let mut rows: Vec<Vec<f64>> = scores.iter().enumerate().map(constraint).collect();
    rows.push((0..=2 * decks).map(|column| -f64::from(column < decks)).collect());
    let mut basis: Vec<usize> = (decks..2 * decks).collect();

    // Taking the lowest index on both counts (Bland's rule) cannot go round in circles.
    while let Some(column) = rows[decks][..2 * decks].iter().position(|&cost| cost < -NEGLIGIBLE) {
        let room = |row: usize| rows[row][2 * decks] / rows[row][column];
        let limiting = (0..decks).filter(|&row| rows[row][column] > NEGLIGIBLE);
        let Some(pivot) = limiting.min_by(|&a, &b| room(a).total_cmp(&room(b)).then(basis[a].cmp(&basis[b]))) else {
            break;
        };
        let unit: Vec<f64> = rows[pivot].iter().map(|value| value / rows[pivot][column]).collect();
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&unit).for_each(|(value, unit)| *value -= factor * unit);
        }
        rows[pivot] = unit;
        basis[pivot] = column;
    }

    let mut shares = vec![0.0; decks];
    for (row, &deck) in
        basis.iter().enumerate().filter(|&(row, &deck)| deck < decks && rows[row][2 * decks] > NEGLIGIBLE)
    {
        shares[deck] = rows[row][2 * decks];
    }
    let total: f64 = shares.iter().sum();
    shares.iter().map(|share| share / total).collect()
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

    #[test]
    fn no_deck_beats_the_mix() {
        let mut rng = Rng::new(1);
        for round in 0..300 {
            // Coarse scores make many ties, which is where the method could stall.
            let (decks, steps) = (3 + rng.below(25), [2, 4, 1000][round % 3]);
            let mut scores = vec![vec![0.5; decks]; decks];
            for (a, b) in (0..decks).flat_map(|a| (0..a).map(move |b| (a, b))) {
                scores[a][b] = rng.below(steps + 1) as f64 / steps as f64;
                scores[b][a] = 1.0 - scores[a][b];
            }
            let shares = equilibrium(&scores);
            assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
            for row in &scores {
                assert!(row.iter().zip(&shares).map(|(score, share)| score * share).sum::<f64>() < 0.5 + 1e-7);
            }
        }
    }
}
