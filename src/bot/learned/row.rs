//! A number for each unit of the net's first layer, and arithmetic on them with the processor's vector instructions.
//!
//! Only addition, multiplication, division and square roots are used, in a fixed order, since those give the same bits
//! with every instruction set.

use std::ops::{Add, Mul, Sub};

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::rng::Rng;

pub const WIDTH: usize = 32;

/// As they are kept in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

/// The two halves of a row, in registers.
#[derive(Clone, Copy)]
pub struct Vectors<S: Simd>(pub [f32x16<S>; 2]);

/// Works out an expression with the best instructions that the processor has. All that it calls with `$simd` must be
/// `#[inline(always)]`, or is compiled without them.
macro_rules! vectorised {
    (|$simd:ident| $expression:expr) => {{
        // `dispatch!` would compile a copy for SSE4.2 too, which gains nothing.
        #[cfg(target_arch = "x86_64")]
        let value = {
            let level = fearless_simd::Level::new();
            if let Some($simd) = level.as_avx512() {
                fearless_simd::Simd::vectorize(
                    $simd,
                    #[inline(always)]
                    || $expression,
                )
            } else if let Some($simd) = level.as_avx2() {
                fearless_simd::Simd::vectorize(
                    $simd,
                    #[inline(always)]
                    || $expression,
                )
            } else {
                let $simd = level.as_sse2().expect("every x86-64 has it");
                fearless_simd::Simd::vectorize($simd, || $expression)
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let value = fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $expression);
        value
    }};
}
pub(super) use vectorised;

/// The same arithmetic on each vector of some rows. A closure might be compiled apart from its instruction set.
macro_rules! each_vector {
    (|$($row:ident),+| $expression:expr) => {
        Vectors([
            { $(let $row = $row.0[0];)+ $expression },
            { $(let $row = $row.0[1];)+ $expression },
        ])
    };
}
pub(super) use each_vector;

impl Row {
    /// Numbers from `-reach` to `reach`.
    pub fn random(reach: f32, rng: &mut Rng) -> Row {
        Row(std::array::from_fn(|_| reach * (2.0 * rng.fraction() as f32 - 1.0)))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let [low, high] = self.0.as_chunks().0 else { unreachable!("a row has two halves") };
        Vectors([f32x16::load_array_ref(simd, low), f32x16::load_array_ref(simd, high)])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vectors: Vectors<S>) {
        let [low, high] = self.0.as_chunks_mut().0 else { unreachable!("a row has two halves") };
        (*low, *high) = (vectors.0[0].to_array(), vectors.0[1].to_array());
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, vectors: Vectors<S>) {
        self.store(self.load(vectors.0[0].simd) + vectors);
    }
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Vectors<S> {
        Vectors::of_halves(simd, [0.0; 2])
    }

    /// One number in all of its first half, and another in its second.
    #[inline(always)]
    pub fn of_halves(simd: S, [first, second]: [f32; 2]) -> Vectors<S> {
        Vectors([f32x16::splat(simd, first), f32x16::splat(simd, second)])
    }

    #[inline(always)]
    pub fn row(self) -> Row {
        let mut row = Row::default();
        row.store(self);
        row
    }

    /// Its numbers where those of `gate` are above 0, and 0 elsewhere.
    #[inline(always)]
    pub fn gated(self, gate: Vectors<S>) -> Vectors<S> {
        let passed = self;
        each_vector!(|passed, gate| gate.simd_gt(0.0).select(passed, f32x16::splat(gate.simd, 0.0)))
    }

    /// The sum of each half. Not `reduce_sum`, whose order may depend on the instruction set.
    #[inline(always)]
    pub fn totals(self) -> [f32; 2] {
        [total(self.0[0]), total(self.0[1])]
    }
}

#[inline(always)]
fn total<S: Simd>(half: f32x16<S>) -> f32 {
    let (low, high) = half.split();
    let (low, high) = (low + high).split();
    let [a, b, c, d] = (low + high).to_array();
    (a + c) + (b + d)
}

/// The sum of the rows, each scaled by its number, in the order of [`Vectors::totals`].
#[inline(always)]
pub fn weighted_total<S: Simd>(simd: S, rows: &[Row; WIDTH / 2], scales: &[f32; WIDTH / 2]) -> Vectors<S> {
    let mut quarters = [Vectors::zero(simd); 4];
    for (at, quarter) in quarters.iter_mut().enumerate() {
        *quarter = (rows[at].load(simd) * scales[at] + rows[at + 8].load(simd) * scales[at + 8])
            + (rows[at + 4].load(simd) * scales[at + 4] + rows[at + 12].load(simd) * scales[at + 12]);
    }
    (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}

macro_rules! operators {
    ($($operator:ident::$method:ident),+) => {$(
        impl<S: Simd> $operator for Vectors<S> {
            type Output = Vectors<S>;

            #[inline(always)]
            fn $method(self, right: Vectors<S>) -> Vectors<S> {
                let left = self;
                each_vector!(|left, right| $operator::$method(left, right))
            }
        }
    )+};
}

operators!(Add::add, Sub::sub, Mul::mul);

impl<S: Simd> Mul<f32> for Vectors<S> {
    type Output = Vectors<S>;

    #[inline(always)]
    fn mul(self, scale: f32) -> Vectors<S> {
        self * Vectors::of_halves(self.0[0].simd, [scale; 2])
    }
}
