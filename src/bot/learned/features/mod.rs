//! All that the learned player reads of a position. It names no seat. For a choice it only ever gets an imagined
//! battle, so the hidden things that it reads, the opponent's traps and with mana its hand, are a guess.
//!
//! A position is a few entities for each seat. Each is first boiled down to a small struct of facts, and its
//! inputs come from those alone, so a look ahead can reuse the work for every entity that a move left as it was.
//!
//! Numbers are centred on what is usual, and few inputs describe one thing: self-play gives so little data that
//! both matter more than the size of the net.

mod contests;
mod cues;
mod fights;
mod inputs;
mod lanes;
mod lines;
mod sealed;
mod vocabulary;

pub use contests::Care;
pub use cues::{Cues, planes};
pub use inputs::{Inputs, Sink, Tally};
pub use vocabulary::{Vocabulary, described};

use crate::battle::{Battle, BySeat, Referee, Rulebook, Seat, Slot, Table};
use crate::catalog::{CardId, Catalog};
use crate::mode::View;
use crate::order::Order;
use contests::Contests;
use fights::Fights;
use inputs::describe;
use lanes::Lane;
use lines::Threats;

/// Where the described inputs of each kind of entity start.
const CARD: u32 = 0;
const PLAYER: u32 = 48;
const MAGIC: u32 = 80;
const EXTRAS: u32 = 84;
/// Only where there is mana.
const HELD: u32 = 88;
const LIFE: u32 = 104;

/// The set's typical attack and hp, so that the net meets numbers near 1 in any set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units(pub [f32; 2]);

impl Units {
    pub fn of(catalog: &Catalog) -> Units {
        let median = |mut numbers: Vec<i32>| {
            numbers.retain(|&number| number > 0);
            numbers.order();
            numbers.get(numbers.len() / 2).map_or(1.0, |&number| number as f32)
        };
        let cards = || catalog.cards.iter().map(|(_, card)| card);
        Units([cards().map(|card| card.attack).collect(), cards().map(|card| card.hp).collect()].map(median))
    }
}

pub struct Reader {
    lens: Lens,
    contests: Contests,
    fights: Fights,
    lane: Box<Lane>,
    threats: Threats,
}

impl Reader {
    pub fn new(catalog: &Catalog, Units([attack, hp]): Units) -> Reader {
        let lens = Lens { vocabulary: Vocabulary::new(catalog), attack, hp };
        Reader {
            lens,
            contests: Contests::default(),
            fights: Fights::default(),
            lane: Box::default(),
            threats: Threats::default(),
        }
    }

    /// Called before this position is read, or those that one move or round leads to from it.
    pub fn prepare(&mut self, view: View, care: Care, referee: &mut Referee, seed: u64) {
        if !view.table().has_lines {
            let held = BySeat::new(|seat| view.held_by(seat));
            self.contests.prepare(view.table(), held, (view.seat(), care), referee, seed);
        }
    }

    /// Of a battle that is not over.
    #[inline(always)]
    pub fn read(&mut self, battle: &Battle, referee: &mut Referee, sink: &mut impl Sink) {
        if battle.has_mana {
            lanes::read(&self.lens, &mut self.fights, &mut self.lane, battle, referee, sink);
        } else if battle.has_lines {
            lines::read(&self.lens, &mut self.threats, battle, referee.rulebook(), sink);
        } else {
            sealed::read(&self.lens, &mut self.contests, battle, referee, sink);
        }
        for seat in Seat::each() {
            self.lens.read_extras(battle, seat, referee.rulebook(), sink);
        }
    }

    /// How many contests were tried since the last call.
    pub fn take_contests(&mut self) -> u64 {
        self.contests.take_tried()
    }
}

/// How one set's cards and numbers become inputs.
struct Lens {
    vocabulary: Vocabulary,
    attack: f32,
    hp: f32,
}

impl Lens {
    /// What only some cards give a player: effects, traps, more turns, and a hand of another size.
    #[inline(always)]
    fn read_extras(&self, battle: &Battle, seat: Seat, rulebook: &Rulebook, sink: &mut impl Sink) {
        let (player, stock, turns) = (Slot::player(seat), &battle.stocks[seat], battle.extra_turns[seat]);
        let dealt = rulebook.rules.hand.min(stock.hand.len() + stock.deck.len());
        let surplus = if battle.mode.has_reserve() { stock.hand.len() as i32 - dealt as i32 } else { 0 };
        if surplus == 0 && turns == 0 && stock.traps.is_empty() && battle.effects(player).is_empty() {
            return;
        }
        let traps = stock.traps.iter().fold(0u64, |key, &trap| key.wrapping_add(battle[trap].signature()));
        describe!(sink, (seat, EXTRAS), (battle[player].signature(), surplus, turns, traps), |to| {
            to.number(scaled(surplus, 1.5));
            to.number(scaled(turns.into(), 1.0));
            to.number(scaled(stock.traps.len() as i32, 1.0));
            self.effects(battle, player, rulebook, to);
            self.name_all(battle, [&stock.traps, &[]], rulebook, to);
        });
    }

    /// All that an entity's signature stands for.
    #[inline(always)]
    fn identify(&self, table: &Table, slot: Slot, rulebook: &Rulebook, to: &mut Inputs<impl Tally>) {
        self.characterize(table, slot, rulebook, to);
        self.name(table[slot].card(), rulebook, to);
    }

    /// The same, where a monster with no rules left to run is just its numbers and effects: its id would be noise.
    #[inline(always)]
    fn identify_on_field(&self, table: &Table, slot: Slot, rulebook: &Rulebook, to: &mut Inputs<impl Tally>) {
        self.characterize(table, slot, rulebook, to);
        if self.vocabulary.has_lasting_rules(table[slot].card()) {
            self.name(table[slot].card(), rulebook, to);
        }
    }

    #[inline(always)]
    fn characterize(&self, table: &Table, slot: Slot, rulebook: &Rulebook, to: &mut Inputs<impl Tally>) {
        let card = table[slot].card();
        if let Some(element) = table[slot].element() {
            to.named(self.vocabulary.element(element), 1.0);
        }
        if let Some(race) = rulebook.printed(card).race {
            to.named(self.vocabulary.race(race), 1.0);
        }
        self.effects(table, slot, rulebook, to);
    }

    #[inline(always)]
    fn effects(&self, table: &Table, slot: Slot, rulebook: &Rulebook, to: &mut Inputs<impl Tally>) {
        for held in table.effects(slot) {
            let (row, usual) = (self.vocabulary.effect(held.effect), rulebook.catalog().effects[held.effect].amount);
            to.named(row, 1.0);
            to.named(row + 1, scaled(held.amount, if usual == 0 { self.attack / 4.0 } else { usual.abs() as f32 }));
        }
    }

    /// In the order of their ids: their key has no order, and a sum of floats in another one would have other bits.
    #[inline(always)]
    fn name_all(&self, table: &Table, lists: [&[Slot]; 2], rulebook: &Rulebook, to: &mut Inputs<impl Tally>) {
        let mut room = [CardId(0); Slot::CAPACITY / 2];
        for &card in sorted_cards(table, lists, &mut room) {
            self.name(card, rulebook, to);
        }
    }

    /// All that a card's id stands for.
    #[inline(always)]
    fn name(&self, card: CardId, rulebook: &Rulebook, to: &mut Inputs<impl Tally>) {
        to.named(self.vocabulary.card(card), 1.0);
        if let Some(row) = self.vocabulary.behaviour(card) {
            to.named(row, 1.0);
            to.named(row + 1, scaled(rulebook.catalog().cards[card].amount, self.attack));
        }
    }
}

/// An insertion sort without the branches, which are hard to predict.
fn sorted_cards<'a>(table: &Table, [first, second]: [&[Slot]; 2], room: &'a mut [CardId]) -> &'a [CardId] {
    let cards = first.iter().chain(second).map(|&slot| table[slot].card());
    let count = (first.len() + second.len()).min(room.len());
    for (card, last) in cards.take(count).zip(0..) {
        room[last] = room[..last]
            .iter_mut()
            .fold(card, |card, earlier| std::mem::replace(earlier, card.min(*earlier)).max(card));
    }
    &room[..count]
}

/// Near `number / unit` while that is small, and never beyond ±4.
#[inline(always)]
fn scaled(number: i32, unit: f32) -> f32 {
    number as f32 / (unit + (number as f32).abs() / 4.0)
}

/// 0 for a number that is as usual, and -1.6 for 0.
#[inline(always)]
fn centred(number: i32, usual: f32) -> f32 {
    2.0 * scaled(number, usual) - 1.6
}

/// From 0, until the round limit is in sight, to 16.
#[inline]
fn urgency(table: &Table, rulebook: &Rulebook) -> u32 {
    (table.rounds + 16).saturating_sub(rulebook.rules.max_rounds)
}
