//! RMSprop. A row only steps when it has had a gradient, so a rare card is learnt as fast as a common one.

use fearless_simd::prelude::*;

use super::net::Input;
use super::row::{Row, Vectors, each_vector, vectorised};

const MEMORY: f32 = 0.99;
/// For the weights that have a part in every position.
const SHARED_RATE: f32 = 0.25;

#[derive(Clone, Debug)]
pub struct Optimizer {
    pub gradient: Vec<Row>,
    /// For each row: the fading sum of its squared gradients, and of the number of its steps.
    squares: Vec<(Row, f32)>,
    is_touched: Vec<bool>,
    /// So many of the first rows have such weights. They always step, and the rest belong to inputs.
    shared: usize,
}

impl Optimizer {
    pub fn new(rows: usize, shared: usize) -> Optimizer {
        let (gradient, squares) = (vec![Row::default(); rows], vec![(Row::default(), 0.0); rows]);
        Optimizer { gradient, squares, is_touched: vec![false; rows], shared }
    }

    /// Adds to the gradient of each input's row: `slope`, scaled by its value.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, inputs: &[Input], slope: Vectors<S>) {
        let gradient = &mut self.gradient[self.shared..];
        let is_touched = &mut self.is_touched[self.shared..][..gradient.len()];
        for input in inputs {
            gradient[input.row as usize].add(slope * input.value);
            is_touched[input.row as usize] = true;
        }
    }

    /// Moves the rows against their gradient, and forgets it.
    pub fn step(&mut self, rows: &mut [Row], rate: f32) {
        vectorised!(|simd| self.descend(simd, rows, rate));
    }

    #[inline(always)]
    pub fn descend<S: Simd>(&mut self, simd: S, rows: &mut [Row], rate: f32) {
        self.is_touched[..self.shared].fill(true);
        for (row, is_touched) in self.is_touched.iter_mut().enumerate().filter(|(_, is_touched)| **is_touched) {
            let (gradient, (kept, steps)) =
                (std::mem::take(&mut self.gradient[row]).load(simd), &mut self.squares[row]);
            let squares = kept.load(simd);
            // The tiny term keeps the sums from fading into subnormal numbers, which are slow.
            let squares = each_vector!(|squares, gradient| squares * MEMORY + gradient * gradient + 1e-12);
            (*kept, *steps, *is_touched) = (squares.row(), *steps * MEMORY + 1.0, false);
            let step = each_vector!(|squares, gradient| gradient / ((squares * (1.0 / *steps)).sqrt() + 1e-3));
            rows[row].add(step * if row < self.shared { -rate * SHARED_RATE } else { -rate });
        }
    }
}
