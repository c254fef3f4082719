//! Who would win a round, for bots. They try the same pairs over and over, so forecasts are kept.

use super::round::contest;
use crate::battle::{Battle, BySeat, Eventless, Fault, Referee, Seat, Slot, Stat, Table, Unlogged, swapped_if};
use crate::catalog::{Factor, Verdict};
use crate::rng::{Rng, mix};

const KEPT: usize = 1 << 14;

/// What one of two cards would do to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    /// -1 if the card is marked to lose.
    pub damage: i32,
    /// That of the elements, as the two have them when they strike.
    pub factor: Factor,
}

impl Blow {
    pub const NONE: Blow = Blow { damage: 0, factor: Factor::ONE };
}

/// Tries contests of one set without touching the battle.
///
/// A forecast is only kept where nothing but the two cards and the carries can have mattered. That follows from
/// what the code that ran is able to read, so no new verb or property can slip past it.
pub struct Forecaster {
    scratch: Battle,
    kept: Box<[(u64, [Blow; 2]); KEPT]>,
}

impl Default for Forecaster {
    fn default() -> Forecaster {
        let kept = vec![(0, [Blow::NONE; 2]); KEPT];
        Forecaster { scratch: Battle::default(), kept: kept.try_into().expect("it has that length") }
    }
}

impl Forecaster {
    /// Of the first card of [`Forecaster::blows`].
    #[inline(always)]
    pub fn verdict(
        &mut self,
        table: &Table,
        referee: &mut Referee,
        pair: (Seat, [Slot; 2]),
        dice: &mut [Rng; 2],
    ) -> Result<Verdict, Fault> {
        self.blows(table, referee, pair, dice).map(|[own, foe]| Verdict::of(own.damage, foe.damage))
    }

    /// Of `seat`'s card and of the other, with the player's dice and then the opponent's. The two may be any
    /// cards, even of one side.
    #[inline(always)]
    pub fn blows(
        &mut self,
        table: &Table,
        referee: &mut Referee,
        (seat, cards): (Seat, [Slot; 2]),
        dice: &mut [Rng; 2],
    ) -> Result<[Blow; 2], Fault> {
        match self.recall(table, (seat, cards)) {
            (blows, true) => Ok(blows),
            _ => self.rehearse(table, referee, (seat, cards), dice),
        }
    }

    /// The blows that were kept, and whether they are this pair's. Nothing branches on that, so that the processor can
    /// wait for several pairs' memory at once.
    #[inline(always)]
    pub fn recall(&self, table: &Table, pair: (Seat, [Slot; 2])) -> ([Blow; 2], bool) {
        let (key, is_swapped) = key(table, pair);
        let (kept, blows) = self.kept[(key >> 32) as usize % KEPT];
        (swapped_if(is_swapped, blows), (kept == key) & table.is_plain())
    }

    /// [`Forecaster::blows`] for a pair that is not kept.
    #[inline(never)]
    pub fn rehearse(
        &mut self,
        table: &Table,
        referee: &mut Referee,
        (seat, [own, foe]): (Seat, [Slot; 2]),
        dice: &mut [Rng; 2],
    ) -> Result<[Blow; 2], Fault> {
        let (battle, cards) = (&mut self.scratch, BySeat::facing(seat, own, foe));
        battle.rehearse(table, BySeat::facing(seat, dice[0].clone(), dice[1].clone()));
        Seat::BOTH.into_iter().for_each(|seat| battle[cards[seat]].holder = seat);
        referee.has_looked_wide();
        let damage = BySeat(if referee.rulebook().is_eventless() {
            contest(battle, referee, cards, &mut Eventless)
        } else {
            contest(battle, referee, cards, &mut Unlogged)
        }?);
        let factor = |from: Slot, against: Slot| referee.rulebook().factor(&battle[from], &battle[against]);
        let blows = [
            Blow { damage: damage[seat], factor: factor(own, foe) },
            Blow { damage: damage[seat.other()], factor: factor(foe, own) },
        ];
        *dice = [seat, seat.other()].map(|seat| battle.dice[seat].clone());
        if !referee.has_looked_wide() && battle.is_plain() {
            let (key, is_swapped) = key(table, (seat, [own, foe]));
            self.kept[(key >> 32) as usize % KEPT] = (key, swapped_if(is_swapped, blows));
        }
        Ok(blows)
    }
}

/// Seats make no difference, so a pair is kept in one order. Tells whether that is the reverse of this one.
#[inline(always)]
fn key(table: &Table, (seat, cards): (Seat, [Slot; 2])) -> (u64, bool) {
    let part = |card: Slot, seat: Seat| {
        mix(table[card].signature(), (table[card][Stat::Attack] as u64) << 32 | u64::from(table.carry[seat] as u32))
    };
    let [own, foe] = [part(cards[0], seat), part(cards[1], seat.other())];
    (mix(own.min(foe), own.max(foe).rotate_left(21)), own > foe)
}
