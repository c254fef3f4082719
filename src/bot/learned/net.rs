//! The value network, and its gradient step.
//!
//! Each entity of a position, such as a card, is a few sparse inputs that pass through one shared layer. The
//! results are summed by seat, and a second layer compares the two sums in such a way that swapping the seats
//! negates the value.

use std::array::from_fn;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::optimizer::Optimizer;
use super::row::{Row, Vectors, WIDTH, vectorised, weighted_total};
use crate::battle::{BySeat, Seat, Slot};
use crate::rng::Rng;

// The second layer has half as many units as the first. Before these rows, it has one for each unit of the first layer:
// its weights in the sum of the seats, then in their difference.
/// The second layer's biases, then its weights in the value.
const OUTPUT: usize = WIDTH;
/// The weights of the seats' difference in the value.
const DIRECT: usize = WIDTH + 1;
pub const FIRST_INPUT: usize = WIDTH + 2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    pub row: u32,
    pub value: f32,
}

/// The entities of the positions that the net is trained on.
#[derive(Clone, Debug, Default)]
pub struct Entities {
    pub inputs: Vec<Input>,
    /// Each one's seat, and its stretch of the inputs.
    pub spans: Vec<(Seat, Range<u32>)>,
    /// The card that each is, or [`Slot::NONE`].
    pub cards: Vec<Slot>,
}

/// One such position.
#[derive(Clone, Debug)]
pub struct Example {
    pub entities: Range<usize>,
    /// For `a`, from -1 to 1.
    pub target: f32,
}

impl Entities {
    #[inline(always)]
    pub fn get(&self, entity: usize) -> (Seat, &[Input]) {
        let (seat, Range { start, end }) = self.spans[entity];
        (seat, &self.inputs[start as usize..end as usize])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Net {
    /// First the second layer's, then one for each input.
    pub rows: Vec<Row>,
}

/// Close to e^-x for x of 0 or more, which the platforms' own `exp` do not give alike.
#[inline]
pub fn decay(x: f32) -> f32 {
    let step = x.min(60.0) / 16.0;
    (0..4).fold(1.0 / (1.0 + step + step * step / 2.0), |power, _| power * power)
}

/// Twice the logistic function, less 1.
#[inline]
pub fn squashed(logit: f32) -> f32 {
    let odds = decay(logit.abs());
    ((1.0 - odds) / (1.0 + odds)).copysign(logit)
}

/// A first layer at work on one entity.
#[inline(always)]
pub fn first_layer<S: Simd>(simd: S, weights: &[Row], inputs: &[Input]) -> Vectors<S> {
    let mut sum = Vectors::zero(simd);
    for input in inputs {
        sum = sum + weights[input.row as usize].load(simd) * input.value;
    }
    sum.gated(sum)
}

/// The second layer at work.
struct Comparison<S: Simd> {
    sum: Row,
    difference: Row,
    /// Its units as `a` sees them, and then as `b` does.
    units: Vectors<S>,
    logit: f32,
}

impl Net {
    /// The first `described` inputs start with random weights. The rest name a card or the like and start at 0,
    /// so that one that is never seen changes nothing.
    pub fn new(described: usize, inputs: usize, rng: &mut Rng) -> Net {
        let mut random = |reach: f32| Row::random(reach, rng);
        let mut rows: Vec<Row> = (0..WIDTH).map(|_| random(0.15)).collect();
        rows.extend([random(0.1), random(0.03)]);
        rows.extend((0..described).map(|_| random(0.3)));
        rows.resize(FIRST_INPUT + inputs, Row::default());
        Net { rows }
    }

    /// The first layer's, by input.
    #[inline(always)]
    pub fn weights(&self) -> &[Row] {
        &self.rows[FIRST_INPUT..]
    }

    /// The logarithm of `a`'s odds, given the sums of each seat's entities.
    #[inline(always)]
    pub fn logit<S: Simd>(&self, simd: S, seats: &BySeat<Row>) -> f32 {
        self.compare(simd, seats).logit
    }

    #[inline(always)]
    fn compare<S: Simd>(&self, simd: S, BySeat([a, b]): &BySeat<Row>) -> Comparison<S> {
        let head: &[Row; FIRST_INPUT] = self.rows.first_chunk().expect("a net has its second layer");
        let (sum, difference) = ((a.load(simd) + b.load(simd)).row(), (a.load(simd) - b.load(simd)).row());
        let mut parts = Vectors::zero(simd);
        for (unit, weights) in head[..WIDTH].iter().enumerate() {
            parts = parts + weights.load(simd) * Vectors::of_halves(simd, [sum.0[unit], difference.0[unit]]);
        }
        let (Vectors([even, odd]), Vectors(output)) = (parts, head[OUTPUT].load(simd));
        let even = even + output[0];
        let units = Vectors([even + odd, even - odd]);
        let units = units.gated(units);
        let [_, value] = (leads(units) * Vectors(output)).totals();
        let [low, high] = (difference.load(simd) * head[DIRECT].load(simd)).totals();
        Comparison { sum, difference, units, logit: value + (low + high) }
    }
}

/// The first half less the second, and the same again.
#[inline(always)]
fn leads<S: Simd>(Vectors([first, second]): Vectors<S>) -> Vectors<S> {
    Vectors([first - second; 2])
}

impl Net {
    pub fn optimizer(&self) -> Optimizer {
        Optimizer::new(self.rows.len(), FIRST_INPUT)
    }

    /// Moves towards the targets of these examples, by cross-entropy.
    pub fn step(&mut self, optimizer: &mut Optimizer, examples: &[(&Entities, &Example)], rate: f32) {
        vectorised!(|simd| self.backpropagate(simd, optimizer, examples));
        optimizer.step(&mut self.rows, rate);
    }

    #[inline(always)]
    fn backpropagate<S: Simd>(&self, simd: S, optimizer: &mut Optimizer, examples: &[(&Entities, &Example)]) {
        let mut activations = Vec::with_capacity(32);
        // The second layer's weights in the sum and in the difference, with a row for each of its units.
        let column = |column: usize| Row(from_fn(|unit| self.rows[unit].0[column]));
        let columns: [[Row; WIDTH / 2]; 2] = from_fn(|half| from_fn(|unit| column(half * WIDTH / 2 + unit)));
        for &(entities, example) in examples {
            let mut seats = BySeat::<Row>::default();
            activations.clear();
            for entity in example.entities.clone() {
                let (seat, inputs) = entities.get(entity);
                seats[seat].add(activations.push_mut(first_layer(simd, self.weights(), inputs).row()).load(simd));
            }
            let Comparison { sum, difference, units, logit } = self.compare(simd, &seats);
            let error = squashed(logit) - example.target;

            let head = optimizer.gradient.first_chunk_mut::<FIRST_INPUT>().expect("a net has its second layer");
            let Vectors([_, by_unit]) = self.rows[OUTPUT].load(simd) * error;
            let Vectors([of_a, of_b]) = Vectors([by_unit; 2]).gated(units);
            // By the even and the odd part of each unit, laid out as a row of their weights is.
            let by_part = Vectors([of_a - of_b, of_a + of_b]);
            head[OUTPUT].add(Vectors([by_part.0[0], (leads(units) * error).0[1]]));
            head[DIRECT].add(difference.load(simd) * error);
            for (unit, gradient) in head[..WIDTH].iter_mut().enumerate() {
                gradient.add(by_part * Vectors::of_halves(simd, [sum.0[unit], difference.0[unit]]));
            }
            let Row(by_part) = by_part.row();
            let by_half = by_part.as_chunks().0;
            let by_sum = weighted_total(simd, &columns[0], &by_half[0]);
            let by_difference = weighted_total(simd, &columns[1], &by_half[1]) + self.rows[DIRECT].load(simd) * error;
            let by_seat = BySeat([(by_sum + by_difference).row(), (by_sum - by_difference).row()]);

            for (entity, activation) in example.entities.clone().zip(&activations) {
                let (seat, inputs) = entities.get(entity);
                optimizer.add(inputs, by_seat[seat].load(simd).gated(activation.load(simd)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const INPUTS: usize = 6;

    /// Two entities against one, with an input that they share.
    fn entities(rng: &mut Rng) -> Entities {
        let inputs = [0, 1, 2, 3, 0, 4, 5].map(|row| Input { row, value: 2.0 * rng.fraction() as f32 - 1.0 });
        Entities {
            inputs: inputs.to_vec(),
            spans: vec![(Seat::A, 0..2), (Seat::B, 2..5), (Seat::A, 5..7)],
            cards: vec![Slot::NONE; 3],
        }
    }

    const EXAMPLE: Example = Example { entities: 0..3, target: 0.9 };

    #[inline(always)]
    fn logit<S: Simd>(simd: S, net: &Net, entities: &Entities) -> f32 {
        let mut seats = BySeat::<Row>::default();
        for (seat, inputs) in EXAMPLE.entities.map(|entity| entities.get(entity)) {
            seats[seat].add(first_layer(simd, net.weights(), inputs));
        }
        net.logit(simd, &seats)
    }

    fn value(net: &Net, entities: &Entities) -> f32 {
        squashed(vectorised!(|simd| logit(simd, net, entities)))
    }

    /// The net written out plainly, and precisely enough to take slopes of.
    fn plain_value(rows: &[[f64; WIDTH]], entities: &Entities) -> f64 {
        let (mut sum, mut difference) = ([0.0; WIDTH], [0.0; WIDTH]);
        for (seat, inputs) in EXAMPLE.entities.map(|entity| entities.get(entity)) {
            for unit in 0..WIDTH {
                let part = |input: &Input| rows[FIRST_INPUT + input.row as usize][unit] * f64::from(input.value);
                let activation = inputs.iter().map(part).sum::<f64>().max(0.0);
                sum[unit] += activation;
                difference[unit] += if seat == Seat::A { activation } else { -activation };
            }
        }
        let mut logit: f64 = (0..WIDTH).map(|unit| rows[DIRECT][unit] * difference[unit]).sum();
        for (low, high) in (0..WIDTH / 2).zip(WIDTH / 2..) {
            let even = rows[OUTPUT][low] + (0..WIDTH).map(|unit| rows[unit][low] * sum[unit]).sum::<f64>();
            let odd: f64 = (0..WIDTH).map(|unit| rows[unit][high] * difference[unit]).sum();
            logit += rows[OUTPUT][high] * ((even + odd).max(0.0) - (even - odd).max(0.0));
        }
        (logit / 2.0).tanh()
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_cross_entropy() {
        const STEP: f64 = 1e-7;
        let rng = &mut Rng::new(1);
        let (net, entities) = (Net::new(INPUTS, INPUTS, rng), entities(rng));
        let rows: Vec<_> = net.rows.iter().map(|row| row.0.map(f64::from)).collect();
        assert!((plain_value(&rows, &entities) - f64::from(value(&net, &entities))).abs() < 1e-4);
        let loss = |rows: &[[f64; WIDTH]]| {
            let (value, target) = (plain_value(rows, &entities), f64::from(EXAMPLE.target));
            -(1.0 + target) * (1.0 + value).ln() - (1.0 - target) * (1.0 - value).ln()
        };

        let mut optimizer = net.optimizer();
        vectorised!(|simd| net.backpropagate(simd, &mut optimizer, &[(&entities, &EXAMPLE)]));
        for (row, gradient) in optimizer.gradient.iter().enumerate() {
            assert!(row < WIDTH || *gradient != Row::default(), "row {row} is not put to the test");
            for (unit, found) in gradient.0.map(f64::from).into_iter().enumerate() {
                let mut moved = rows.clone();
                moved[row][unit] += STEP;
                let slope = (loss(&moved) - loss(&rows)) / STEP;
                assert!((slope - found).abs() < 1e-6 + 1e-3 * found.abs(), "row {row}, unit {unit}: {found}, {slope}");
            }
        }
    }

    #[test]
    fn swapping_the_seats_negates_the_value() {
        let rng = &mut Rng::new(2);
        let net = Net::new(INPUTS, INPUTS, rng);
        let entities = entities(rng);
        let mut swapped = entities.clone();
        swapped.spans.iter_mut().for_each(|(seat, _)| *seat = seat.other());
        assert!(value(&net, &entities) != 0.0 && value(&net, &swapped) == -value(&net, &entities));
    }

    #[test]
    fn the_baseline_instructions_give_the_same_bits_as_the_best() {
        let rng = &mut Rng::new(4);
        let (mut best, entities) = (Net::new(INPUTS, INPUTS, rng), entities(rng));
        let (mut plain, examples) = (best.clone(), [(&entities, &EXAMPLE)]);
        let (mut optimizer, mut plain_optimizer) = (best.optimizer(), best.optimizer());
        for _ in 0..50 {
            best.step(&mut optimizer, &examples, 1e-3);
            fearless_simd::dispatch!(fearless_simd::Level::baseline(), simd => {
                plain.backpropagate(simd, &mut plain_optimizer, &examples);
                plain_optimizer.descend(simd, &mut plain.rows, 1e-3);
            });
        }
        assert!(best == plain && best != Net::new(INPUTS, INPUTS, &mut Rng::new(4)));
    }

    #[test]
    fn steps_reach_the_target_and_leave_unseen_inputs_alone() {
        let rng = &mut Rng::new(3);
        let (mut net, entities) = (Net::new(INPUTS, INPUTS + 1, rng), entities(rng));
        let mut optimizer = net.optimizer();
        (0..300).for_each(|step| net.step(&mut optimizer, &[(&entities, &EXAMPLE)], 1e-5 * (300 - step) as f32));
        assert!((value(&net, &entities) - EXAMPLE.target).abs() < 0.01);
        assert_eq!(net.rows[FIRST_INPUT + INPUTS], Row::default());
    }
}
