//! The value network, and its gradient step.
//!
//! Each entity of a position, such as a card, is a few sparse inputs that pass through one shared layer. The
//! results are summed by seat, and a second layer compares the two sums in such a way that swapping the seats
//! negates the value.

use std::array::from_fn;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::row::{Row, Vectors, WIDTH, each_vector, vectorised, weighted_total};
use crate::battle::{BySeat, Seat};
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
        let mut random = |reach: f32| Row(from_fn(|_| reach * (2.0 * rng.fraction() as f32 - 1.0)));
        let mut rows: Vec<Row> = (0..WIDTH).map(|_| random(0.15)).collect();
        rows.extend([random(0.1), random(0.03)]);
        rows.extend((0..described).map(|_| random(0.3)));
        rows.resize(FIRST_INPUT + inputs, Row::default());
        Net { rows }
    }

    /// By input.
    #[inline(always)]
    pub fn first_layer(&self) -> &[Row] {
        &self.rows[FIRST_INPUT..]
    }

    /// The first layer at work.
    #[inline(always)]
    pub fn entity<S: Simd>(&self, simd: S, inputs: &[Input]) -> Vectors<S> {
        let (rows, mut sum) = (self.first_layer(), Vectors::zero(simd));
        for input in inputs {
            sum = sum + rows[input.row as usize].load(simd) * input.value;
        }
        sum.gated(sum)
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
        let (Vectors([even_low, even_high, odd_low, odd_high]), Vectors(output)) = (parts, head[OUTPUT].load(simd));
        let (even_low, even_high) = (even_low + output[0], even_high + output[1]);
        let units = Vectors([even_low + odd_low, even_high + odd_high, even_low - odd_low, even_high - odd_high]);
        let units = units.gated(units);
        let [_, value] = (leads(units) * Vectors(output)).totals();
        let [low, high] = (difference.load(simd) * head[DIRECT].load(simd)).totals();
        Comparison { sum, difference, units, logit: value + (low + high) }
    }
}

/// The first half less the second, and the same again.
#[inline(always)]
fn leads<S: Simd>(Vectors([a, b, c, d]): Vectors<S>) -> Vectors<S> {
    Vectors([a - c, b - d, a - c, b - d])
}

const MEMORY: f32 = 0.99;
/// Each of the second layer's weights has a part in every position.
const SECOND_LAYER_RATE: f32 = 0.25;

/// RMSprop. A row only steps when its input was seen, so a rare card is learnt as fast as a common one.
#[derive(Clone, Debug, Default)]
pub struct Optimizer {
    gradient: Vec<Row>,
    /// For each row: the fading sum of its squared gradients, and of the number of its steps.
    squares: Vec<(Row, f32)>,
    is_touched: Vec<bool>,
    activations: Vec<Row>,
}

impl Optimizer {
    pub fn new(net: &Net) -> Optimizer {
        let rows = net.rows.len();
        Optimizer {
            gradient: vec![Row::default(); rows],
            squares: vec![(Row::default(), 0.0); rows],
            is_touched: vec![false; rows],
            ..Optimizer::default()
        }
    }

    /// Moves the net towards the targets of these examples, by cross-entropy.
    pub fn step(&mut self, net: &mut Net, examples: &[(&Entities, &Example)], rate: f32) {
        vectorised!(|simd| {
            self.backpropagate(simd, net, examples);
            self.descend(simd, net, rate);
        });
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, net: &mut Net, rate: f32) {
        self.is_touched[..FIRST_INPUT].fill(true);
        for (row, is_touched) in self.is_touched.iter_mut().enumerate().filter(|(_, is_touched)| **is_touched) {
            let (gradient, (kept, steps)) =
                (std::mem::take(&mut self.gradient[row]).load(simd), &mut self.squares[row]);
            let squares = kept.load(simd);
            // The tiny term keeps the sums from fading into subnormal numbers, which are slow.
            let squares = each_vector!(|squares, gradient| squares * MEMORY + gradient * gradient + 1e-12);
            (*kept, *steps, *is_touched) = (squares.row(), *steps * MEMORY + 1.0, false);
            let step = each_vector!(|squares, gradient| gradient / ((squares * (1.0 / *steps)).sqrt() + 1e-3));
            net.rows[row].add(step * if row < FIRST_INPUT { -rate * SECOND_LAYER_RATE } else { -rate });
        }
    }

    #[inline(always)]
    fn backpropagate<S: Simd>(&mut self, simd: S, net: &Net, examples: &[(&Entities, &Example)]) {
        let Optimizer { gradient, is_touched, activations, .. } = self;
        let (head, first_layer) = gradient.split_first_chunk_mut::<FIRST_INPUT>().expect("a net has its second layer");
        let is_touched = &mut is_touched[FIRST_INPUT..][..first_layer.len()];
        // The second layer's weights in the sum and in the difference, with a row for each of its units.
        let column = |column: usize| Row(from_fn(|unit| net.rows[unit].0[column]));
        let columns: [[Row; WIDTH / 2]; 2] = from_fn(|half| from_fn(|unit| column(half * WIDTH / 2 + unit)));
        for &(entities, example) in examples {
            let mut seats = BySeat::<Row>::default();
            activations.clear();
            for entity in example.entities.clone() {
                let (seat, inputs) = entities.get(entity);
                seats[seat].add(activations.push_mut(net.entity(simd, inputs).row()).load(simd));
            }
            let Comparison { sum, difference, units, logit } = net.compare(simd, &seats);
            let error = squashed(logit) - example.target;

            let Vectors([.., low, high]) = net.rows[OUTPUT].load(simd) * error;
            let Vectors([a_low, a_high, b_low, b_high]) = Vectors([low, high, low, high]).gated(units);
            // By the even and the odd part of each unit, laid out as a row of their weights is.
            let by_part = Vectors([a_low - b_low, a_high - b_high, a_low + b_low, a_high + b_high]);
            let by_weight = leads(units) * error;
            head[OUTPUT].add(Vectors([by_part.0[0], by_part.0[1], by_weight.0[2], by_weight.0[3]]));
            head[DIRECT].add(difference.load(simd) * error);
            for (unit, gradient) in head[..WIDTH].iter_mut().enumerate() {
                gradient.add(by_part * Vectors::of_halves(simd, [sum.0[unit], difference.0[unit]]));
            }
            let Row(by_part) = by_part.row();
            let by_half = by_part.as_chunks().0;
            let by_sum = weighted_total(simd, &columns[0], &by_half[0]);
            let by_difference = weighted_total(simd, &columns[1], &by_half[1]) + net.rows[DIRECT].load(simd) * error;
            let by_seat = BySeat([(by_sum + by_difference).row(), (by_sum - by_difference).row()]);

            for (entity, activation) in example.entities.clone().zip(&*activations) {
                let (seat, inputs) = entities.get(entity);
                let by_entity = by_seat[seat].load(simd).gated(activation.load(simd));
                for input in inputs {
                    first_layer[input.row as usize].add(by_entity * input.value);
                    is_touched[input.row as usize] = true;
                }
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
        Entities { inputs: inputs.to_vec(), spans: vec![(Seat::A, 0..2), (Seat::B, 2..5), (Seat::A, 5..7)] }
    }

    const EXAMPLE: Example = Example { entities: 0..3, target: 0.9 };

    #[inline(always)]
    fn logit<S: Simd>(simd: S, net: &Net, entities: &Entities) -> f32 {
        let mut seats = BySeat::<Row>::default();
        for (seat, inputs) in EXAMPLE.entities.map(|entity| entities.get(entity)) {
            seats[seat].add(net.entity(simd, inputs));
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

        let mut optimizer = Optimizer::new(&net);
        vectorised!(|simd| optimizer.backpropagate(simd, &net, &[(&entities, &EXAMPLE)]));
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
        let (mut optimizer, mut plain_optimizer) = (Optimizer::new(&best), Optimizer::new(&best));
        for _ in 0..50 {
            optimizer.step(&mut best, &examples, 1e-3);
            fearless_simd::dispatch!(fearless_simd::Level::baseline(), simd => {
                plain_optimizer.backpropagate(simd, &plain, &examples);
                plain_optimizer.descend(simd, &mut plain, 1e-3);
            });
        }
        assert!(best == plain && best != Net::new(INPUTS, INPUTS, &mut Rng::new(4)));
    }

    #[test]
    fn steps_reach_the_target_and_leave_unseen_inputs_alone() {
        let rng = &mut Rng::new(3);
        let (mut net, entities) = (Net::new(INPUTS, INPUTS + 1, rng), entities(rng));
        let mut optimizer = Optimizer::new(&net);
        (0..300).for_each(|step| optimizer.step(&mut net, &[(&entities, &EXAMPLE)], 1e-5 * (300 - step) as f32));
        assert!((value(&net, &entities) - EXAMPLE.target).abs() < 0.01);
        assert_eq!(net.rows[FIRST_INPUT + INPUTS], Row::default());
    }
}
