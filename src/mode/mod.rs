//! The two games: whose turn it is, which moves are legal, what a move does, and when it is over.

mod battle;
pub mod clash;
#[cfg(test)]
mod conformance;
pub mod field;
mod view;

pub use battle::Battle;
pub use view::View;

use crate::battle::{BySeat, Fault, Log, Move, Referee, Rulebook, Seat, Slot, Table, Zone};
use crate::catalog::{CardId, Catalog};
use crate::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hands {
    Drawn,
    /// For tests and `explain`: every card that could be drawn stays in zone `deck`, and can be played.
    Open,
}

/// What a game keeps beside the [`Table`]: above all the hands and picks, which are secret.
///
/// A simultaneous round is two sealed turns. Only `start` and `zone` apply to a battle that has ended.
pub trait Mode {
    /// Seats two playable decks at an empty table.
    fn start(
        &mut self,
        table: &mut Table,
        rulebook: &Rulebook,
        decks: BySeat<&[CardId]>,
        hands: Hands,
        log: &mut impl Log,
    );

    /// Whether `seat` has a move to make.
    fn awaits(&self, table: &Table, seat: Seat) -> bool;

    /// Appends the moves of an awaited seat, in an order that depends only on what it has seen.
    fn legal(&self, table: &Table, seat: Seat, moves: &mut Vec<Move>);

    /// Why a move that is not legal is not.
    fn objection(&self, table: &Table, catalog: &Catalog, seat: Seat, tried: Move) -> String;

    /// One of the legal moves, uniformly.
    fn random_move(&self, table: &Table, seat: Seat, rng: &mut Rng) -> Move;

    /// Makes a legal move.
    fn play(
        &mut self,
        table: &mut Table,
        referee: &mut Referee,
        seat: Seat,
        made: Move,
        log: &mut impl Log,
    ) -> Result<(), Fault>;

    /// Finishes the battle with the odds that [`Mode::random_move`] would give, by the quickest way.
    fn play_out(
        &mut self,
        table: &mut Table,
        referee: &mut Referee,
        rngs: &mut BySeat<Rng>,
        log: &mut impl Log,
    ) -> Result<(), Fault>;

    /// Replaces all that `viewer` cannot know with a fresh guess that owes nothing to the truth.
    fn redraw(&mut self, table: &mut Table, viewer: Seat);

    fn zone(&self, table: &Table, slot: Slot) -> Zone;

    /// Takes up a battle whose table is already set, given each card's zone.
    fn resume(&mut self, table: &Table, zone_of: &dyn Fn(Slot) -> Zone);
}
