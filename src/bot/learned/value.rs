//! The value of a position: the reader's entities, through the net.

use std::sync::Arc;

use fearless_simd::Simd;

use super::Model;
use super::features::{Inputs, Reader, Sink, Tally};
use super::hunch::Subjects;
use super::net::{Entities, Example, Input, first_layer, squashed};
use super::row::{Row, Vectors, vectorised};
use crate::battle::{Battle, BySeat, Referee, Seat, Slot};
use crate::catalog::Catalog;
use crate::rng::derive;

/// What each move or round leaves of a value, so that a won battle is also finished.
pub const DISCOUNT: f32 = 0.997;
/// Entities whose first layer is kept. One move changes few of them.
const KEPT: usize = 512;
/// Of one entity: more than all the cards of a side give.
const MOST_INPUTS: usize = 512;

/// The keys stand together, so that telling whether one is there seldom waits for memory.
struct Kept {
    keys: [u64; KEPT],
    rows: [Row; KEPT],
}

#[derive(Clone, Copy)]
enum Purpose {
    Value,
    Hunch,
}

pub struct Valuer {
    pub reader: Reader,
    model: Arc<Model>,
    /// Changes with the model, so that nothing kept from another is found.
    salt: u64,
    kept: Box<Kept>,
    /// Those of the last example's entities.
    keys: Vec<u64>,
    /// Room for the inputs of one of them.
    list: Box<[Input; MOST_INPUTS]>,
    /// Of the position that was last [sensed](Valuer::sense).
    pub subjects: Box<Subjects>,
    /// How many entities were read.
    pub entities: u64,
}

impl Valuer {
    /// The logit of a battle that is won.
    pub const WON: f32 = 100.0;

    pub fn new(catalog: &Catalog, model: Arc<Model>) -> Valuer {
        let kept = Box::new(Kept { keys: [0; KEPT], rows: [Row::default(); KEPT] });
        Valuer {
            reader: Reader::new(catalog, model.units),
            model,
            salt: 1,
            kept,
            keys: Vec::new(),
            list: Box::new([Input::default(); _]),
            subjects: Box::default(),
            entities: 0,
        }
    }

    #[inline(always)]
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Goes on with another model of the same set and units. Tells whether it is another.
    pub fn switch_to(&mut self, model: &Arc<Model>) -> bool {
        let is_new = !Arc::ptr_eq(&self.model, model);
        if is_new {
            (self.model, self.salt) = (Arc::clone(model), derive(self.salt, 1));
        }
        is_new
    }

    /// For `a`: 1 is a sure win now, -1 a sure loss, 0 a draw.
    #[inline]
    pub fn value(&mut self, battle: &Battle, referee: &mut Referee) -> f32 {
        if let Some(ending) = battle.ending {
            return ending.winner.map_or(0.0, sign);
        }
        squashed(self.read(battle, referee, Purpose::Value))
    }

    /// The logarithm of `seat`'s odds. Unlike values, the gains of two moves add up in it.
    #[inline]
    pub fn logit(&mut self, battle: &Battle, seat: Seat, referee: &mut Referee) -> f32 {
        if let Some(ending) = battle.ending {
            return sign(seat) * Valuer::WON * ending.winner.map_or(0.0, sign);
        }
        sign(seat) * self.read(battle, referee, Purpose::Value).clamp(1.0 - Valuer::WON, Valuer::WON - 1.0)
    }

    /// Of a battle that is not over. Its target is the net's present value.
    pub fn example(&mut self, battle: &Battle, referee: &mut Referee, entities: &mut Entities) -> Example {
        let first = entities.spans.len();
        self.list(battle, referee, entities);
        let logit = vectorised!(|simd| self.weigh_listed(simd, entities, first));
        Example { entities: first..entities.spans.len(), target: squashed(logit) }
    }

    /// Adds the entities of a battle that is not over.
    #[inline(never)]
    pub fn list(&mut self, battle: &Battle, referee: &mut Referee, entities: &mut Entities) {
        self.keys.clear();
        let list = Some(&mut *self.list);
        self.reader.read(battle, referee, &mut Listing { entities, keys: &mut self.keys, list });
    }

    /// Passes a battle that is not over through the first layer of the hunch.
    #[inline]
    pub fn sense(&mut self, battle: &Battle, referee: &mut Referee) {
        self.read(battle, referee, Purpose::Hunch);
    }

    /// Both purposes share this code, since it is long. For a value it returns the logit of `a`.
    #[inline(never)]
    fn read(&mut self, battle: &Battle, referee: &mut Referee, purpose: Purpose) -> f32 {
        vectorised!(|simd| self.weigh(simd, battle, referee, purpose))
    }

    #[inline(always)]
    fn weigh<S: Simd>(&mut self, simd: S, battle: &Battle, referee: &mut Referee, purpose: Purpose) -> f32 {
        let (Valuer { reader, model, salt, kept, subjects, entities, .. }, seats) = (self, &mut BySeat::default());
        let (weights, salt, subjects) = match purpose {
            Purpose::Value => (model.net.weights(), *salt, None),
            Purpose::Hunch => (&*model.hunch.rows, !*salt, Some(&mut **subjects)),
        };
        let mut sum = Sum { simd, weights, salt, kept, seats, subjects, last: 0, entities: 0 };
        reader.read(battle, referee, &mut sum);
        *entities += sum.entities;
        let Some(subjects) = sum.subjects else { return model.net.logit(simd, sum.seats) };
        Seat::BOTH.into_iter().for_each(|seat| subjects[Slot::player(seat)] = sum.seats[seat]);
        0.0
    }

    /// The logit of the last example, whose entities begin at `first`.
    #[inline(always)]
    fn weigh_listed<S: Simd>(&self, simd: S, entities: &Entities, first: usize) -> f32 {
        let (net, kept, mut seats) = (&self.model.net, &*self.kept, BySeat::<Row>::default());
        for (entity, key) in (first..).zip(&self.keys) {
            let ((seat, inputs), key) = (entities.get(entity), key ^ self.salt);
            let at = key as usize % KEPT;
            seats[seat].add(if kept.keys[at] == key {
                kept.rows[at].load(simd)
            } else {
                first_layer(simd, net.weights(), inputs)
            });
        }
        net.logit(simd, &seats)
    }
}

/// Turns a value for `a` into one for `seat`, and back.
#[inline]
pub fn sign(seat: Seat) -> f32 {
    if seat == Seat::A { 1.0 } else { -1.0 }
}

/// Adds up the first layer of each seat's entities.
struct Sum<'a, S> {
    simd: S,
    weights: &'a [Row],
    salt: u64,
    kept: &'a mut Kept,
    seats: &'a mut BySeat<Row>,
    /// Where each card's is wanted too.
    subjects: Option<&'a mut Subjects>,
    /// Where the last entity is kept.
    last: usize,
    entities: u64,
}

/// The weighted sum of one entity's inputs.
struct Weighing<'a, S: Simd> {
    simd: S,
    weights: &'a [Row],
    sum: Vectors<S>,
}

impl<S: Simd> Tally for Weighing<'_, S> {
    #[inline(always)]
    fn take(&mut self, Input { row, value }: Input) {
        self.sum = self.sum + self.weights[row as usize].load(self.simd) * value;
    }
}

impl<'a, S: Simd> Sink for Sum<'a, S> {
    type Tally = Weighing<'a, S>;

    #[inline(always)]
    fn entity(&mut self, seat: Seat, key: u64, fill: impl FnOnce(&mut Inputs<Weighing<'a, S>>)) {
        let (simd, key) = (self.simd, key ^ self.salt);
        let at = key as usize % KEPT;
        if self.kept.keys[at] != key {
            let mut inputs = Inputs::new(Weighing { simd, weights: self.weights, sum: Vectors::zero(simd) });
            fill(&mut inputs);
            self.kept.keys[at] = key;
            self.kept.rows[at].store(inputs.tally.sum.gated(inputs.tally.sum));
        }
        self.seats[seat].add(self.kept.rows[at].load(simd));
        (self.last, self.entities) = (at, self.entities + 1);
    }

    #[inline(always)]
    fn label(&mut self, card: Slot) {
        if let Some(subjects) = &mut self.subjects {
            subjects[card] = self.kept.rows[self.last % KEPT];
        }
    }
}

/// Writes the entities down, for training.
struct Listing<'a> {
    entities: &'a mut Entities,
    keys: &'a mut Vec<u64>,
    /// It is lent to each entity in turn.
    list: Option<&'a mut [Input; MOST_INPUTS]>,
}

/// One entity's inputs.
struct List<'a> {
    inputs: &'a mut [Input; MOST_INPUTS],
    count: usize,
}

impl Tally for List<'_> {
    /// One that is 0 teaches nothing. Which are is hard to predict, so nothing branches on it.
    #[inline(always)]
    fn take(&mut self, input: Input) {
        self.inputs[self.count % MOST_INPUTS] = input;
        self.count += usize::from(input.value != 0.0);
    }
}

impl<'a> Sink for Listing<'a> {
    type Tally = List<'a>;

    #[inline(always)]
    fn entity(&mut self, seat: Seat, key: u64, fill: impl FnOnce(&mut Inputs<List<'a>>)) {
        let mut inputs = Inputs::new(List { inputs: self.list.take().expect("it was given back"), count: 0 });
        fill(&mut inputs);
        let (List { inputs, count }, Entities { inputs: listed, spans, cards }) = (inputs.tally, &mut *self.entities);
        spans.push((seat, listed.len() as u32..(listed.len() + count) as u32));
        listed.extend_from_slice(&inputs[..count]);
        self.keys.push(key);
        cards.push(Slot::NONE);
        self.list = Some(inputs);
    }

    #[inline(always)]
    fn label(&mut self, card: Slot) {
        self.entities.cards.pop();
        self.entities.cards.push(card);
    }
}
