//! A battle as one player may know it. Bots get this and never the battle.

use super::Battle;
use super::battle::AnyMode;
use crate::battle::{Move, Seat, Slot, Table, Zone};
use crate::catalog::Catalog;
use crate::rng::Rng;

#[derive(Clone, Copy)]
pub struct View<'a> {
    battle: &'a Battle,
    seat: Seat,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(battle: &'a Battle, seat: Seat) -> View<'a> {
        View { battle, seat }
    }

    #[inline]
    pub fn seat(self) -> Seat {
        self.seat
    }

    #[inline]
    pub fn table(self) -> &'a Table {
        &self.battle.table
    }

    /// Replaces `moves` with this player's legal ones.
    #[inline]
    pub fn legal(self, moves: &mut Vec<Move>) {
        self.battle.legal(self.seat, moves);
    }

    /// The legal moves in the order in which people, scripts and outside bots get them.
    pub fn listed_moves(self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.legal(&mut moves);
        moves.sort_unstable();
        moves
    }

    /// Why this player, whose move it is, cannot make one that is not among the legal ones.
    pub fn objection(self, catalog: &Catalog, tried: Move) -> String {
        self.battle.objection(catalog, self.seat, tried)
    }

    /// One of the legal moves, uniformly. The player must have one.
    #[inline]
    pub fn random_move(self, rng: &mut Rng) -> Move {
        self.battle.random_move(self.seat, rng)
    }

    /// The opponent's hand shows as deck.
    pub fn zone(self, slot: Slot) -> Zone {
        match self.battle.zone(slot) {
            Zone::Hand if self.table()[slot].holder != self.seat => Zone::Deck,
            zone => zone,
        }
    }

    /// In clash, the cards of this player's legal moves, in their order.
    #[inline]
    pub fn hand(self) -> impl ExactSizeIterator<Item = Slot> {
        let (cards, hand) = match &self.battle.mode {
            AnyMode::Clash(clash) => clash.hand(self.seat),
            AnyMode::Field(_) => (&[][..], &[][..]),
        };
        hand.iter().map(move |&index| cards[usize::from(index)])
    }

    /// In clash, the cards that the opponent holds, in an order that only public moves have shaped.
    #[inline]
    pub fn held_by_opponent(self) -> &'a [Slot] {
        match &self.battle.mode {
            AnyMode::Clash(clash) => clash.held(self.seat.other()),
            AnyMode::Field(_) => &[],
        }
    }

    /// Makes `imagined` a battle that this player cannot tell from the real one.
    #[inline]
    pub fn imagine(self, imagined: &mut Battle, rng: &mut Rng) {
        imagined.imagine(self.battle, self.seat, rng);
    }
}
