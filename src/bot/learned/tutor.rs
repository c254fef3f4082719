//! Teaches a hunch what looking ahead has found in self-play, and keeps track of the cards that it gets wrong.

use std::ops::Range;

use fearless_simd::Simd;

use super::IN_TURNS;
use super::features::Cues;
use super::hunch::{Hunch, Subjects, bar};
use super::net::{Entities, Input, decay, first_layer, squashed};
use super::optimizer::Optimizer;
use super::row::{Row, vectorised};
use crate::battle::{Seat, Slot};
use crate::catalog::{CardId, ModeKind};

const BATCH: usize = 16;
/// Picks are only compared with each other, so this much of an error that all of a matrix shares is let pass.
const SHARED_ERROR: f32 = 0.8;
/// A card is doubted if its cells of a matrix are off by this much (root mean square),
const MOST_ERROR: f32 = 0.33;
/// or if leaving its moves untried loses this much value on average.
const MOST_REGRET: f32 = 0.01;
/// The part of a doubt that one guess makes up.
const DOUBT_RATE: f32 = 1.0 / 512.0;

/// How one mode's hunch is taught.
#[derive(Clone, Copy)]
pub struct Teaching {
    /// One game in this many gives lessons.
    pub period: u64,
    /// It falls to 0 over a training.
    rate: f32,
    /// Turns a lesson's scores into the slopes of the loss by each, and updates the doubts.
    mark: fn(&[Cell], &mut [f32], &mut [f32]),
}

impl Teaching {
    /// A hunch that stands in for a whole matrix needs more lessons than one that only makes a shortlist.
    pub fn of(mode: ModeKind) -> Teaching {
        if mode.has_sealed_picks() {
            Teaching { period: 1, rate: 0.003, mark: mark_matrix }
        } else {
            Teaching { period: 4, rate: 0.008, mark: mark_moves }
        }
    }
}

/// The positions of one game that were looked ahead from.
#[derive(Default)]
pub struct Lessons {
    pub entities: Entities,
    pub cells: Vec<Cell>,
    pub all: Vec<Lesson>,
}

pub struct Lesson {
    pub entities: Range<usize>,
    pub cells: Range<usize>,
}

/// A move, or a pair of sealed picks.
pub struct Cell {
    pub cues: Cues,
    /// Those that are played; twice the same for a move.
    pub cards: [CardId; 2],
    pub value: f32,
}

pub struct Tutor {
    teaching: Teaching,
    optimizer: Optimizer,
    subjects: Box<Subjects>,
    /// Of the loss, by each subject.
    slopes: Box<Subjects>,
    activations: Vec<Row>,
    /// For each cell its score, and then the slope of the loss by that.
    scores: Vec<f32>,
}

impl Tutor {
    pub fn new(hunch: &Hunch, teaching: Teaching) -> Tutor {
        let (subjects, slopes, activations, scores) = Default::default();
        Tutor { teaching, optimizer: Optimizer::new(hunch.rows.len(), 0), subjects, slopes, activations, scores }
    }

    /// `left` is the part of the training that is still to come.
    pub fn teach(&mut self, hunch: &mut Hunch, lessons: &[(&Lessons, &Lesson)], left: f32) {
        for batch in lessons.chunks(BATCH) {
            for &(lessons, lesson) in batch {
                vectorised!(|simd| self.backpropagate(simd, hunch, lessons, lesson));
            }
            self.optimizer.step(&mut hunch.rows, self.teaching.rate * left);
        }
    }

    #[inline(always)]
    fn backpropagate<S: Simd>(&mut self, simd: S, hunch: &mut Hunch, lessons: &Lessons, lesson: &Lesson) {
        let Tutor { teaching, optimizer, subjects, slopes, activations, scores } = self;
        let (entities, cells) = (&lessons.entities, &lessons.cells[lesson.cells.clone()]);
        for player in Seat::BOTH.map(Slot::player) {
            (subjects[player], slopes[player]) = Default::default();
        }
        activations.clear();
        for entity in lesson.entities.clone() {
            let ((seat, inputs), card) = (entities.get(entity), entities.cards[entity]);
            let activation = first_layer(simd, &hunch.rows, inputs);
            (subjects[card], slopes[card]) = (*activations.push_mut(activation.row()), Row::default());
            subjects[Slot::player(seat)].add(activation);
        }
        scores.clear();
        for cell in cells {
            scores.push(hunch.score(simd, subjects, &cell.cues));
        }
        (teaching.mark)(cells, scores, &mut hunch.doubts);
        for (cell, error) in cells.iter().zip(&*scores) {
            for cue in cell.cues.iter().filter(|cue| cue.value != 0.0) {
                let input = Input { row: cue.row, value: error * cue.value };
                optimizer.add(&[input], subjects[cue.subject].load(simd));
                slopes[cue.subject].add(hunch.rows[cue.row as usize].load(simd) * input.value);
            }
        }
        for (entity, activation) in lesson.entities.clone().zip(&*activations) {
            let (seat, inputs) = entities.get(entity);
            let slope = slopes[Slot::player(seat)].load(simd) + slopes[entities.cards[entity]].load(simd);
            optimizer.add(inputs, slope.gated(activation.load(simd)));
        }
    }
}

fn doubt(doubts: &mut [f32], card: CardId, error: f32) {
    let doubt = &mut doubts[usize::from(card.0)];
    *doubt += DOUBT_RATE * (error - *doubt);
}

/// The loss is each cell's cross-entropy.
fn mark_matrix(cells: &[Cell], scores: &mut [f32], doubts: &mut [f32]) {
    scores.iter_mut().zip(cells).for_each(|(score, cell)| *score = squashed(*score) - cell.value);
    let mean = scores.iter().sum::<f32>() / scores.len() as f32;
    for (error, cell) in scores.iter_mut().zip(cells) {
        let own = (*error - mean) / MOST_ERROR;
        cell.cards.into_iter().for_each(|card| doubt(doubts, card, own * own));
        *error -= SHARED_ERROR * mean;
    }
}

/// The loss is the cross-entropy between the choice that the scores give and that which the values give.
fn mark_moves(cells: &[Cell], scores: &mut [f32], doubts: &mut [f32]) {
    let (bar, [mut top, mut best, mut best_tried]) = (bar(scores), [f32::MIN; 3]);
    for (&score, cell) in scores.iter().zip(cells) {
        (top, best) = (top.max(score), best.max(cell.value));
        best_tried = if score >= bar { best_tried.max(cell.value) } else { best_tried };
    }
    let wanted = |cell: &Cell| IN_TURNS.odds(cell.value, best);
    scores.iter_mut().for_each(|score| *score = decay(top - *score));
    let (guessed, all_wanted): (f32, f32) = (scores.iter().sum(), cells.iter().map(wanted).sum());
    for (odds, cell) in scores.iter_mut().zip(cells) {
        doubt(doubts, cell.cards[0], (cell.value - best_tried).max(0.0) / MOST_REGRET);
        *odds = *odds / guessed - wanted(cell) / all_wanted;
    }
}
