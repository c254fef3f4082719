//! One battle as people and programs meet it: moves as text, and states and events that stand alone.

mod event;
mod narrator;
mod notation;
#[cfg(test)]
mod playthroughs;
mod state;

use std::sync::Arc;

pub use event::{Event, Fact};
pub use narrator::narrate;
pub use notation::{IllegalMove, parse_move};
#[cfg(test)]
pub use state::LastExchange;
pub use state::{CardState, RoundResult, State, Winner};

use crate::battle::{BySeat, EndReason, Ending, Fault, Happening, Move, Referee, Seat, Unlogged};
use crate::catalog::{CardId, Catalog};
pub use crate::mode::Hands;
use crate::mode::{Battle, View};
use crate::rng::{Rng, derive};

/// A battle with its record. Any referee of the same catalog can run it, on any thread.
pub struct Game {
    catalog: Arc<Catalog>,
    battle: Battle,
    seed: u64,
    moves: Vec<Move>,
    happenings: Vec<Happening>,
}

/// Why a list of moves could not be played. `index` counts from 0.
#[derive(Clone, Debug, thiserror::Error)]
pub enum PlayError {
    #[error("move {}: {illegal}", index + 1)]
    Illegal { index: usize, illegal: IllegalMove },
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Game {
    /// `a`'s deck, then `b`'s. Both must have passed `Catalog::check_playable` or `check_deck`.
    pub fn start(referee: &Referee, decks: [&[CardId]; 2], seed: u64, hands: Hands) -> Game {
        let catalog = Arc::clone(referee.catalog());
        let (mut battle, mut happenings) = (Battle::new(catalog.mode()), Vec::new());
        let seeds = BySeat::new(|seat| derive(seed, seat as u64));
        battle.start(referee.rulebook(), BySeat(decks), seeds, hands, &mut happenings);
        Game { catalog, battle, seed, moves: Vec::new(), happenings }
    }

    /// A game that a player with this view of it cannot tell from the real one, so that a bot can
    /// choose for them. Only that player's view and legal moves mean anything.
    pub fn from_view(referee: &Referee, state: &State) -> Result<Game, String> {
        let decks = state.decks(referee.catalog())?;
        let catalog = Arc::clone(referee.catalog());
        let mut battle = Battle::new(catalog.mode());
        battle.start(
            referee.rulebook(),
            BySeat::new(|seat| &decks[seat][..]),
            BySeat([0, 1]),
            Hands::Drawn,
            &mut Unlogged,
        );
        state.impose(referee.rulebook(), &mut battle)?;
        Ok(Game { catalog, battle, seed: 0, moves: Vec::new(), happenings: Vec::new() })
    }

    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The stream from which a bot in `seat` should draw, for all its moves in this game.
    pub fn bot_rng(&self, seat: Seat) -> Rng {
        Rng::new(derive(self.seed, 2 + seat as u64))
    }

    /// The seat to move, `a` if both are; `None` once it is over.
    pub fn turn(&self) -> Option<Seat> {
        self.battle.turn()
    }

    /// In clash both seats are awaited until they have picked, in either order.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.battle.awaits(seat)
    }

    pub fn ending(&self) -> Option<Ending> {
        self.battle.table().ending
    }

    pub fn view(&self, seat: Seat) -> View<'_> {
        self.battle.view(seat)
    }

    /// Empty unless `seat` is awaited.
    pub fn legal(&self, seat: Seat) -> Vec<Move> {
        self.view(seat).listed_moves()
    }

    /// The legal move, or `concede`, that `text` means. An error tells nothing that `seat` may not know.
    pub fn parse_move(&self, seat: Seat, text: &str) -> Result<Move, IllegalMove> {
        parse_move(&self.catalog, self.view(seat), text)
    }

    /// Makes a move that `legal`, `parse_move` or a bot gave. After a fault the game is void.
    pub fn play(&mut self, referee: &mut Referee, seat: Seat, made: Move) -> Result<(), Fault> {
        let is_accepted = if made == Move::Concede { self.turn().is_some() } else { self.legal(seat).contains(&made) };
        if !is_accepted {
            return Err(Fault::new(format!("player {seat}"), None, format!("`{made}` is not a legal move")));
        }
        // A clash round is on record as `a`'s pick and then `b`'s, whichever came first.
        let is_late_pick = matches!(made, Move::Play(_)) && seat == Seat::A && !self.awaits(Seat::B);
        self.moves.insert(self.moves.len().saturating_sub(is_late_pick.into()), made);
        self.battle.play(referee, seat, made, &mut self.happenings)
    }

    /// Plays written moves, each for the seat whose turn it is.
    pub fn script(&mut self, referee: &mut Referee, moves: &[impl AsRef<str>]) -> Result<(), PlayError> {
        for (index, text) in moves.iter().enumerate() {
            let seat = self.turn().unwrap_or(Seat::A);
            let made = self.parse_move(seat, text.as_ref()).map_err(|illegal| PlayError::Illegal { index, illegal })?;
            self.play(referee, seat, made)?;
        }
        Ok(())
    }

    /// `seat` loses for not moving in time. It does nothing once the game is over.
    pub fn forfeit(&mut self, seat: Seat) {
        if self.turn().is_some() {
            self.battle.give_up(seat, EndReason::Forfeit, &mut self.happenings);
        }
    }

    /// Every move so far. In clash that includes a sealed pick, so it is not for a player of a running game.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// As `viewer` may see it, or with `None` whole.
    pub fn state(&self, viewer: Option<Seat>) -> State {
        match viewer {
            Some(seat) => State::seen(&self.catalog, self.view(seat)),
            None => State::whole(&self.catalog, &self.battle),
        }
    }

    /// All that `viewer` may know of, or with `None` everything. Later calls only add to the end.
    pub fn events(&self, viewer: Option<Seat>) -> Vec<Event> {
        self.events_since(0, viewer)
    }

    /// A mark for [`Game::events_since`].
    pub fn now(&self) -> usize {
        self.happenings.len()
    }

    pub fn events_since(&self, mark: usize, viewer: Option<Seat>) -> Vec<Event> {
        let mut events = narrate(&self.catalog, self.battle.table(), &self.happenings[mark..]);
        events.retain(|event| viewer.is_none_or(|seat| event.is_visible_to(seat)));
        events
    }
}
