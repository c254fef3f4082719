//! A battle of either mode. Everything above this file is written once for both.

use super::clash::Clash;
use super::field::Field;
use super::{Hands, Mode, View};
use crate::battle::{BySeat, EndReason, Fault, Happening, Log, Move, Referee, Rulebook, Seat, Slot, Table, Zone};
use crate::catalog::{CardId, Catalog, ModeKind};
use crate::rng::Rng;

/// It allocates once, so a batch reuses one for all its games.
pub struct Battle {
    pub(super) table: Table,
    pub(super) mode: AnyMode,
}

#[derive(Clone)]
pub(super) enum AnyMode {
    Clash(Clash),
    Field(Field),
}

macro_rules! either {
    ($any:expr, $mode:ident => $body:expr) => {
        match $any {
            AnyMode::Clash($mode) => $body,
            AnyMode::Field($mode) => $body,
        }
    };
}

impl Battle {
    /// An empty battle, to be started or imagined into.
    pub fn new(mode: ModeKind) -> Battle {
        let mode = match mode {
            ModeKind::Clash => AnyMode::Clash(Clash::default()),
            ModeKind::Field => AnyMode::Field(Field::default()),
        };
        Battle { table: Table::default(), mode }
    }

    /// The decks must be playable (`Catalog::check_playable`). Each seat's luck comes from its own seed.
    #[inline]
    pub fn start(
        &mut self,
        rulebook: &Rulebook,
        decks: BySeat<&[CardId]>,
        seeds: BySeat<u64>,
        hands: Hands,
        log: &mut impl Log,
    ) {
        self.table.clear(seeds);
        either!(&mut self.mode, mode => mode.start(&mut self.table, rulebook, decks, hands, log));
    }

    /// Lets `arrange` set the table of a started battle, and takes it up from there.
    pub fn resume(&mut self, arrange: impl FnOnce(&mut Table), zone_of: &dyn Fn(Slot) -> Zone) {
        arrange(&mut self.table);
        either!(&mut self.mode, mode => mode.resume(&self.table, zone_of));
    }

    #[inline]
    pub fn table(&self) -> &Table {
        &self.table
    }

    #[inline]
    pub fn view(&self, seat: Seat) -> View<'_> {
        View::new(self, seat)
    }

    #[inline]
    pub fn awaits(&self, seat: Seat) -> bool {
        self.table.ending.is_none() && either!(&self.mode, mode => mode.awaits(&self.table, seat))
    }

    /// The seat to move, `a` if both are; `None` once it is over.
    #[inline]
    pub fn turn(&self) -> Option<Seat> {
        self.table.ending.is_none().then(|| if self.awaits(Seat::A) { Seat::A } else { Seat::B })
    }

    /// Replaces `moves` with those that `seat` can make now.
    #[inline]
    pub fn legal(&self, seat: Seat, moves: &mut Vec<Move>) {
        moves.clear();
        if self.awaits(seat) {
            either!(&self.mode, mode => mode.legal(&self.table, seat, moves));
        }
    }

    pub(super) fn objection(&self, catalog: &Catalog, seat: Seat, tried: Move) -> String {
        match tried.card().into_iter().chain(tried.target()).find(|&slot| !self.table.has(slot)) {
            Some(slot) => format!("there is no card {slot}"),
            None => either!(&self.mode, mode => mode.objection(&self.table, catalog, seat, tried)),
        }
    }

    /// For an awaited seat.
    #[inline]
    pub fn random_move(&self, seat: Seat, rng: &mut Rng) -> Move {
        either!(&self.mode, mode => mode.random_move(&self.table, seat, rng))
    }

    /// Makes a legal move, or concedes. After a fault the battle is good for nothing but a new start.
    #[inline]
    pub fn play(&mut self, referee: &mut Referee, seat: Seat, made: Move, log: &mut impl Log) -> Result<(), Fault> {
        if made == Move::Concede {
            log.note(|| Happening::Moved { round: self.table.rounds + 1, seat, made });
            self.give_up(seat, EndReason::Conceded, log);
            return Ok(());
        }
        either!(&mut self.mode, mode => mode.play(&mut self.table, referee, seat, made, log))
    }

    pub fn give_up(&mut self, seat: Seat, reason: EndReason, log: &mut impl Log) {
        self.table.end(Some(seat.other()), reason, log);
    }

    /// Finishes the battle with uniformly random moves.
    #[inline]
    pub fn play_out(&mut self, referee: &mut Referee, rngs: &mut BySeat<Rng>, log: &mut impl Log) -> Result<(), Fault> {
        either!(&mut self.mode, mode => mode.play_out(&mut self.table, referee, rngs, log))
    }

    /// Where a card truly is.
    pub fn zone(&self, slot: Slot) -> Zone {
        either!(&self.mode, mode => mode.zone(&self.table, slot))
    }

    #[inline]
    pub(super) fn imagine(&mut self, real: &Battle, viewer: Seat, rng: &mut Rng) {
        self.table.imagine(&real.table, viewer, rng);
        self.mode.clone_from(&real.mode);
        either!(&mut self.mode, mode => mode.redraw(&mut self.table, viewer));
    }
}
