//! A battle as one player may know it. Bots get this and never the battle.

use crate::battle::{Battle, Move, Seat, Slot, Table};
use crate::catalog::Zone;
use crate::order::Order;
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

    /// Whether this player knows which card a slot is.
    #[inline]
    pub fn knows(self, slot: Slot) -> bool {
        self.battle.is_known_to(self.seat, slot)
    }

    /// It is only true to the view in the slots that the player [knows](View::knows).
    #[inline]
    pub fn table(self) -> &'a Table {
        self.battle.table()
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
        moves.order();
        moves
    }

    /// Why this player, whose move it is, cannot make one that is not among the legal ones.
    pub fn objection(self, tried: Move) -> String {
        self.battle.objection(self.seat, tried)
    }

    /// One of the legal moves, uniformly. The player must have one.
    #[inline]
    pub fn random_move(self, rng: &mut Rng) -> Move {
        self.battle.random_move(self.seat, rng)
    }

    /// The opponent's hand and traps show as deck.
    pub fn zone(self, slot: Slot) -> Zone {
        self.battle.zone_seen_by(Some(self.seat), slot)
    }

    #[inline]
    pub fn hand(self) -> &'a [Slot] {
        &self.battle.stocks[self.seat].hand
    }

    /// How many cards a seat has in its hand, in its deck and laid as traps.
    #[inline]
    pub fn counts(self, seat: Seat) -> [usize; 3] {
        let stock = &self.battle.stocks[seat];
        [stock.hand.len(), stock.deck.len(), stock.traps.len()]
    }

    /// Where picks are sealed, the cards that a seat holds, in an order that only public moves have shaped.
    #[inline]
    pub fn held_by(self, seat: Seat) -> &'a [Slot] {
        if self.battle.has_lines { &[] } else { &self.battle.stocks[seat].deck }
    }

    #[inline]
    pub fn held_by_opponent(self) -> &'a [Slot] {
        self.held_by(self.seat.other())
    }

    /// Makes `imagined` a battle that this player cannot tell from the real one.
    #[inline]
    pub fn imagine(self, imagined: &mut Battle, rng: &mut Rng) {
        imagined.imagine(self.battle, self.seat, rng);
    }
}
