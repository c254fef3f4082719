//! One battle as people and programs meet it: moves as text, and states and events that stand alone.

mod event;
mod luck;
mod narrator;
mod notation;
#[cfg(test)]
mod playthroughs;
mod record;
mod resume;
mod state;

use std::sync::Arc;

pub use event::{Event, Fact};
pub use luck::{Luck, Seed};
pub use narrator::{narrate, narrate_in_public};
pub use notation::{IllegalMove, parse_move};
pub use record::{Herald, Onlooker, Record};
#[cfg(test)]
pub use state::LastExchange;
pub use state::{CardState, Lasting, Modifiers, PlayerState, RoundResult, State, Traits, Winner};

use crate::battle::{BySeat, EndReason, Ending, Fault, Happening, Move, MoveKind, Referee, Seat};
use crate::catalog::{CardId, Catalog};
pub use crate::mode::Hands;
use crate::mode::{Battle, View};
use crate::order::Order;
use crate::rng::{Rng, derive};
use luck::Foresight;

/// A battle with its record. Any referee of the same catalog can run it, on any thread.
#[derive(Clone)]
pub struct Game {
    catalog: Arc<Catalog>,
    battle: Box<Battle>,
    seed: u64,
    /// That of the latest [`Game::take_up`].
    new_seed: Option<u64>,
    luck: Option<Luck>,
    foresight: Option<Foresight>,
    decks: BySeat<Vec<CardId>>,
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
    pub fn start(referee: &mut Referee, decks: [&[CardId]; 2], seed: u64, hands: Hands) -> Result<Game, Fault> {
        Game::with_luck(referee, decks, (seed, None), hands)
    }

    /// The same for a replay, whose `luck` counts in place of its seed if it has any.
    pub fn with_luck(
        referee: &mut Referee,
        decks: [&[CardId]; 2],
        (seed, luck): (u64, Option<Luck>),
        hands: Hands,
    ) -> Result<Game, Fault> {
        let catalog = Arc::clone(referee.catalog());
        let (mut battle, mut happenings) = (Box::<Battle>::default(), Vec::new());
        let seeds = BySeat::new(|seat| luck.map_or(derive(seed, seat as u64), |luck| luck.seats[seat].0));
        battle.start(referee, BySeat(decks), seeds, hands, &mut happenings)?;
        let foresight = luck.and_then(|luck| Foresight::of(&luck, &battle));
        let decks = BySeat::new(|seat| {
            let mut in_slot_order = decks[seat as usize].to_vec();
            in_slot_order.order_by_key(|&card| catalog.mode().has_reserve() && referee.rulebook().is_spell(card));
            in_slot_order
        });
        Ok(Game { catalog, battle, seed, new_seed: None, luck, foresight, decks, moves: Vec::new(), happenings })
    }

    /// A game that a player with this view of it cannot tell from the real one, so that a bot can
    /// choose for them. Only that player's view and legal moves mean anything.
    pub fn from_view(referee: &mut Referee, state: &State, viewer: Seat) -> Result<Game, String> {
        Game::resumed(referee, state, Some(viewer), 0)
    }

    /// A game from a whole state, in which each deck is drawn in the order of its slots. A player whose `deck`
    /// it does not count cannot run out of cards.
    pub fn from_position(referee: &mut Referee, state: &State, seed: u64) -> Result<Game, String> {
        let mut game = Game::resumed(referee, state, None, seed)?;
        game.battle.lacks_deck = BySeat::new(|seat| state.players[seat].deck.is_none());
        Ok(game)
    }

    fn resumed(referee: &mut Referee, state: &State, viewer: Option<Seat>, seed: u64) -> Result<Game, String> {
        let (catalog, seeds) = (Arc::clone(referee.catalog()), BySeat::new(|seat| derive(seed, seat as u64)));
        let battle = Box::new(resume::resume(referee, state, viewer, seeds)?);
        let happenings = vec![Happening::Seated(battle.slots().map(|slot| (slot, battle[slot].card())).collect())];
        let (decks, moves) = Default::default();
        Ok(Game { catalog, battle, seed, new_seed: None, luck: None, foresight: None, decks, moves, happenings })
    }

    /// The cards that each seat began with, in the order of their slots.
    pub fn decks(&self) -> &BySeat<Vec<CardId>> {
        &self.decks
    }

    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn luck(&self) -> Option<Luck> {
        self.luck
    }

    /// The stream from which a bot in `seat` should draw, for all its moves in this game.
    pub fn bot_rng(&self, seat: Seat) -> Rng {
        Rng::new(derive(self.new_seed.unwrap_or(self.seed), 2 + seat as u64))
    }

    /// Keeps all that has happened, and takes every draw and die to come from `seed`.
    pub fn take_up(&mut self, seed: u64) {
        let mut rng = Rng::new(seed);
        (self.battle.draws, self.battle.dice) = (BySeat::new(|_| rng.fork()), BySeat::new(|_| rng.fork()));
        (self.new_seed, self.foresight) = (Some(seed), None);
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
        let is_accepted = if made == Move::CONCEDE { self.turn().is_some() } else { self.legal(seat).contains(&made) };
        if !is_accepted {
            return Err(Fault::new(format!("player {seat}"), None, format!("`{made}` is not a legal move")));
        }
        // A clash round is on record as `a`'s pick and then `b`'s, whichever came first.
        let is_late_pick = made.kind == MoveKind::Play && seat == Seat::A && !self.awaits(Seat::B);
        self.moves.insert(self.moves.len().saturating_sub(is_late_pick.into()), made);
        self.battle.play(referee, seat, made, &mut self.happenings)?;
        self.foresight.iter_mut().for_each(|foresight| foresight.follow(&mut self.battle, &mut self.happenings));
        Ok(())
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

    /// The engine's whole log, hidden facts included.
    pub fn happenings(&self) -> &[Happening] {
        &self.happenings
    }

    /// A mark for [`Game::events_since`].
    pub fn now(&self) -> usize {
        self.happenings.len()
    }

    pub fn events_since(&self, mark: usize, viewer: Option<Seat>) -> Vec<Event> {
        narrate(&self.catalog, &self.happenings, mark, viewer)
    }
}
