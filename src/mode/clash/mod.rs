//! Clash: both players reveal a card at once, and the winner captures.

mod pile;
mod round;

use std::hint::select_unpredictable;

use super::{Hands, Mode};
use crate::battle::{
    BySeat, EndReason, Fault, Happening, Log, Move, Referee, Rulebook, Seat, Slot, Table, Zone, swapped_if,
};
use crate::catalog::{CardId, Catalog, Verdict};
use crate::rng::Rng;
use pile::Pile;
pub use round::Forecaster;

#[derive(Clone, Default)]
pub struct Clash {
    piles: BySeat<Pile>,
    /// `None` with open hands.
    hand_size: Option<usize>,
    /// An imagined battle draws by lot, so that with the same luck two lines of play see much the same hands.
    is_imagined: bool,
}

impl Clash {
    #[inline]
    pub(super) fn held(&self, seat: Seat) -> &[Slot] {
        &self.piles[seat].cards[..self.piles[seat].count]
    }

    /// The cards that a seat holds, and the indices of those in its hand.
    #[inline]
    pub(super) fn hand(&self, seat: Seat) -> (&[Slot], &[u8]) {
        (self.held(seat), &self.piles[seat].hand[..self.piles[seat].hand_count])
    }

    #[inline(always)]
    fn draw(&mut self, table: &mut Table, seat: Seat) {
        match self.hand_size {
            Some(size) if self.is_imagined => self.piles[seat].draw_by_lot(size, seat, table.draws(seat).word()),
            size => self.piles[seat].draw(size, table.draws(seat)),
        }
    }

    #[inline]
    fn deal(&mut self, table: &mut Table, log: &mut impl Log) {
        for seat in Seat::BOTH {
            self.draw(table, seat);
            if self.hand_size.is_some() {
                log.note(|| Happening::Drew { seat, cards: self.piles[seat].hand().collect() });
            }
        }
    }

    /// Plays the cards at these indices of the piles.
    #[inline(always)]
    fn round(
        &mut self,
        table: &mut Table,
        referee: &mut Referee,
        picks: BySeat<usize>,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        let cards = BySeat::new(|seat| self.piles[seat].take(picks[seat]));
        log.note(|| Happening::Revealed { round: table.rounds + 1, cards });
        let verdict = round::play(table, referee, cards, log)?;
        table.last = Some(round::exchange(table, cards, verdict));

        // The winner's own card goes in first, so that a pile's order does not depend on its seat.
        let (is_tie, ahead) = (verdict == Verdict::Tie, Seat::from_parity(verdict as usize));
        for (seat, holder) in [(ahead, ahead), (ahead.other(), select_unpredictable(is_tie, ahead.other(), ahead))] {
            let card = cards[seat];
            let piece = table.touch(card);
            if !piece.leaves {
                piece.holder = holder;
                self.piles[holder].push(card);
                if holder != seat {
                    log.note(|| Happening::Captured { card, by: holder });
                }
            }
        }
        if table.fading != BySeat([0, 0]) {
            self.remove_leavers(table, cards, log);
        }
        let stands = BySeat::new(|seat| self.piles[seat].count > 0);
        table.finish_round(referee.rulebook(), stands, EndReason::NoCards, log);
        Ok(())
    }

    fn remove_leavers(&mut self, table: &mut Table, played: BySeat<Slot>, log: &mut impl Log) {
        let mut is_any_in_a_pile = false;
        for origin in Seat::BOTH {
            while table.fading[origin] != 0 {
                let card = Slot::new(origin, table.fading[origin].trailing_zeros() as usize);
                table.fading[origin] &= table.fading[origin] - 1;
                table.touch(card).zone = Zone::Gone;
                is_any_in_a_pile |= !played.0.contains(&card);
                log.note(|| Happening::Left { card });
            }
        }
        if is_any_in_a_pile {
            for pile in &mut self.piles.0 {
                for index in (0..pile.count).rev() {
                    if table[pile.card(index)].leaves {
                        pile.take(index);
                    }
                }
            }
        }
    }
}

impl Mode for Clash {
    #[inline]
    fn start(
        &mut self,
        table: &mut Table,
        rulebook: &Rulebook,
        decks: BySeat<&[CardId]>,
        hands: Hands,
        log: &mut impl Log,
    ) {
        self.hand_size = (hands == Hands::Drawn).then_some(rulebook.rules.hand);
        self.is_imagined = false;
        for seat in Seat::BOTH {
            self.piles[seat].count = 0;
            for &card in decks[seat] {
                self.piles[seat].push(table.add(rulebook, seat, card));
            }
        }
        self.deal(table, log);
    }

    #[inline]
    fn awaits(&self, _: &Table, seat: Seat) -> bool {
        self.piles[seat].pick.is_none()
    }

    #[inline]
    fn legal(&self, _: &Table, seat: Seat, moves: &mut Vec<Move>) {
        moves.extend(self.piles[seat].hand().map(Move::Play));
    }

    fn objection(&self, table: &Table, _: &Catalog, seat: Seat, tried: Move) -> String {
        match tried {
            Move::Play(card) if table[card].zone == Zone::Gone => format!("{card} has left the battle"),
            Move::Play(card) if table[card].holder != seat => format!("{} holds {card}", seat.other()),
            Move::Play(card) => format!("{card} is not in {seat}'s hand"),
            _ => format!("`{}` is a move of field mode; in clash you `play` a card", tried.verb()),
        }
    }

    #[inline]
    fn random_move(&self, _: &Table, seat: Seat, rng: &mut Rng) -> Move {
        let pile = &self.piles[seat];
        Move::Play(pile.card(pile.hand[rng.below(pile.hand_count)].into()))
    }

    #[inline]
    fn play(
        &mut self,
        table: &mut Table,
        referee: &mut Referee,
        seat: Seat,
        made: Move,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        let pile = &mut self.piles[seat];
        let is_made = |index: u8| Move::Play(pile.card(index.into())) == made;
        let hand = pile.hand[..pile.hand_count].iter();
        let pick = hand.fold(0, |pick, &index| select_unpredictable(is_made(index), index, pick));
        debug_assert!(is_made(pick), "{made} is not legal");
        pile.pick = Some(pick);
        let Some(other) = self.piles[seat.other()].pick else { return Ok(()) };
        self.round(table, referee, BySeat(swapped_if(seat == Seat::B, [pick.into(), other.into()])), log)?;
        if table.ending.is_none() {
            self.deal(table, log);
        }
        Ok(())
    }

    fn play_out(
        &mut self,
        table: &mut Table,
        referee: &mut Referee,
        rngs: &mut BySeat<Rng>,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        let mut picks = BySeat::new(|seat| {
            let pile = &self.piles[seat];
            usize::from(pile.pick.unwrap_or(pile.hand[rngs[seat].below(pile.hand_count)]))
        });
        while table.ending.is_none() {
            self.round(table, referee, picks, log)?;
            // A random card of a random hand is a random card of the pile.
            picks = BySeat::new(|seat| rngs[seat].below(self.piles[seat].count));
        }
        Ok(())
    }

    #[inline]
    fn redraw(&mut self, table: &mut Table, viewer: Seat) {
        // Even whether the opponent has picked yet is left out: it is a fact of timing, not of the game.
        self.is_imagined = true;
        self.draw(table, viewer.other());
    }

    fn zone(&self, table: &Table, slot: Slot) -> Zone {
        let has_hands = self.hand_size.is_some() && table.ending.is_none();
        if has_hands && self.piles[table[slot].holder].hand().any(|card| card == slot) {
            Zone::Hand
        } else {
            table[slot].zone
        }
    }

    fn resume(&mut self, table: &Table, zone_of: &dyn Fn(Slot) -> Zone) {
        self.piles = BySeat::default();
        for slot in table.slots().filter(|&slot| zone_of(slot) != Zone::Gone) {
            let pile = &mut self.piles[table[slot].holder];
            if zone_of(slot) == Zone::Hand {
                pile.hand[pile.hand_count] = pile.count as u8;
                pile.hand_count += 1;
            }
            pile.push(slot);
        }
    }
}
