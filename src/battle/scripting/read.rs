//! The questions that a script can ask of the table, each with a small integer for an answer.

use crate::battle::queue::drop_reason;
use crate::battle::{Seat, Situation, Slot, Stat, Table, Zone};
use crate::catalog::EffectId;
use crate::rng::Rng;

/// Who runs a script, and on what occasion.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub me: Slot,
    /// The foe or the target; `me` again if there is neither.
    pub other: Slot,
    pub situation: Situation,
    pub excess: i32,
    pub amount: i32,
}

impl Cue {
    #[inline]
    pub fn alone(me: Slot, other: Slot) -> Cue {
        Cue { me, other, situation: Situation::PLAIN, excess: 0, amount: 0 }
    }
}

/// A card as a trace names it, so that one trace serves every slot and both seats: `me`, the other
/// card of the cue, or a slot as seen from `me`'s side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardRef(u8);

impl CardRef {
    pub const ME: CardRef = CardRef(Slot::CAPACITY as u8);
    pub const OTHER: CardRef = CardRef(Slot::CAPACITY as u8 + 1);

    #[inline]
    pub fn to(slot: Slot, table: &Table, cue: &Cue) -> CardRef {
        match slot {
            _ if slot == cue.me => CardRef::ME,
            _ if slot == cue.other => CardRef::OTHER,
            _ => CardRef(slot.relative_to(table[cue.me].holder).index() as u8),
        }
    }

    #[inline]
    pub fn resolve(self, table: &Table, cue: &Cue) -> Slot {
        if self.0 >= CardRef::ME.0 {
            std::hint::select_unpredictable(self == CardRef::ME, cue.me, cue.other)
        } else {
            Slot::from_index(self.0).relative_to(table[cue.me].holder)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Read {
    Stat(CardRef, Stat),
    Kind(CardRef),
    /// The race's number, or -1.
    Race(CardRef),
    IsActive(CardRef),
    HasNoHp(CardRef),
    /// The card's slot as seen from `me`'s side.
    Slot(CardRef),
    /// Whether changes that `me` aims at the card count.
    Accepts(CardRef),
    HasEffect(CardRef, EffectId),
    /// The amount, or [`ABSENT`].
    Stacks(CardRef, EffectId),
    Amount,
    Round,
    /// Verdict and role.
    Situation,
    Excess,
    /// Which of 32 slots, as seen from `me`'s side, are in `allies` or in `foes`.
    Roster {
        allies: bool,
        word: u8,
    },
    /// The sides of the die, in three bytes so that a read stays one word.
    Roll([u8; 3]),
}

pub const ABSENT: i32 = i32::MIN;

impl Read {
    pub fn roll(sides: i32) -> Read {
        let [low, middle, high, _] = sides.to_le_bytes();
        Read::Roll([low, middle, high])
    }

    #[inline(always)]
    pub fn answer(self, table: &Table, cue: &Cue, dice: &mut Rng) -> i32 {
        let piece = |card: CardRef| &table[card.resolve(table, cue)];
        // Nearly every read is of this kind, and a plain test predicts better than the jump below.
        if let Read::Stat(card, stat) = self {
            return piece(card)[stat];
        }
        match self {
            Read::Stat(card, stat) => piece(card)[stat],
            Read::Kind(card) => piece(card).kind as i32,
            Read::Race(card) => piece(card).race.map_or(-1, |race| race.0.into()),
            Read::IsActive(card) => (piece(card).zone == Zone::Field).into(),
            Read::HasNoHp(card) => (piece(card)[Stat::Hp] == 0).into(),
            Read::Slot(card) => card.resolve(table, cue).relative_to(table[cue.me].holder).index() as i32,
            Read::Accepts(card) => drop_reason(table, cue.me, card.resolve(table, cue)).is_none().into(),
            Read::HasEffect(card, effect) => piece(card).amount_of(effect).is_some().into(),
            Read::Stacks(card, effect) => piece(card).amount_of(effect).unwrap_or(ABSENT),
            Read::Amount => cue.amount,
            Read::Round => table.rounds as i32 + 1,
            Read::Situation => cue.situation.0 as i32,
            Read::Excess => cue.excess,
            Read::Roster { allies, word } => roster(table, table[cue.me].holder, allies, word),
            Read::Roll(sides) => dice.below(unpack(sides) as usize) as i32 + 1,
        }
    }
}

fn roster(table: &Table, own: Seat, allies: bool, word: u8) -> i32 {
    let holder = if allies { own } else { own.other() };
    let monsters = table.lines[holder].all;
    if !monsters.is_empty() {
        // Field monsters never change sides, so their number says it all.
        return if word == 0 { (0x5555 << u8::from(!allies)) & !(-1 << (2 * monsters.len())) } else { 0 };
    }
    let used = 2 * table.sizes[Seat::A].max(table.sizes[Seat::B]);
    (word * 32..used.min(word * 32 + 32)).fold(0, |bits, index| {
        let slot = Slot::from_index(index).relative_to(own);
        let is_listed = table.has(slot) & (table[slot].holder == holder) & (table[slot].zone != Zone::Gone);
        bits | i32::from(is_listed) << (index % 32)
    })
}

pub(super) fn unpack([low, middle, high]: [u8; 3]) -> u32 {
    u32::from_le_bytes([low, middle, high, 0])
}
