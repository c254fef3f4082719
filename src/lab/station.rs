//! All that one thread needs to play games of one set, made once and used for every game.

use std::sync::Arc;
use std::time::Duration;

use super::Pairing;
use super::watched::Watch;
use crate::battle::{BySeat, EndReason, Fault, Happening, Log, Referee, Seat, Unlogged};
use crate::bot::{Bot, duel};
use crate::catalog::{CardId, Catalog};
use crate::game::{Event, State, narrate};
use crate::mode::{Battle, Hands};
use crate::outside::Player;
use crate::rng::Rng;
use crate::script;

/// Who plays, and how.
#[derive(Clone, Debug)]
pub struct Lineup {
    pub players: [Player; 2],
    pub bot_timeout: Duration,
    pub memo: bool,
}

/// A fault that stopped a measurement.
#[derive(Clone, Debug)]
pub struct Incident {
    pub fault: Fault,
    pub catalog: Arc<Catalog>,
    /// `None` when a bot could not even start.
    pub replay: Option<Replay>,
}

/// What names one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The DECK arguments of `sim`; `None` for a game of `balance`.
    pub decks: Option<[String; 2]>,
    pub seed: u64,
    /// Counts from 0.
    pub game: u64,
}

/// How a game went for the first deck.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub seat: Seat,
    /// 0 for a loss, 1 for a draw, 2 for a win.
    pub half_points: usize,
    pub rounds: u32,
    pub reached_limit: bool,
}

impl Played {
    /// Each deck's seat and half points.
    pub fn by_side(self) -> [(Seat, usize); 2] {
        [(self.seat, self.half_points), (self.seat.other(), 2 - self.half_points)]
    }
}

/// One game in full, as far as it went.
pub struct Told {
    /// Where the first deck sat.
    pub seat: Seat,
    pub decks: BySeat<Vec<CardId>>,
    pub events: Vec<Event>,
    pub state: State,
    pub fault: Option<Fault>,
}

pub struct Station {
    referee: Referee,
    battle: Battle,
    bots: [Box<dyn Bot>; 2],
    drawn: [Vec<CardId>; 2],
    watches: [Watch; 2],
    count: u64,
}

impl Station {
    pub fn new(catalog: &Arc<Catalog>, lineup: &Lineup) -> Result<Station, Fault> {
        let start = |side: usize| lineup.players[side].start(catalog, lineup.bot_timeout);
        let referee = script::referee(catalog);
        Ok(Station {
            referee: if lineup.memo { referee } else { referee.without_memo() },
            battle: Battle::new(catalog.mode()),
            bots: [start(0)?, start(1)?],
            drawn: Default::default(),
            watches: Default::default(),
            count: 0,
        })
    }

    pub fn catalog(&self) -> &Arc<Catalog> {
        self.referee.catalog()
    }

    #[inline]
    pub(super) fn play(&mut self, pairing: &Pairing, game: u64) -> Result<Played, Box<Incident>> {
        match self.contest(pairing, game, &mut Unlogged) {
            Ok(()) => Ok(self.result(pairing.seat(game))),
            Err(fault) => Err(self.incident(fault, pairing.replay(self.catalog(), game))),
        }
    }

    /// Also notes what each player could have played. Two random players are then asked move by move,
    /// which makes it another game than [`Station::play`] gives.
    pub(super) fn play_watched(&mut self, pairing: &Pairing, game: u64) -> Result<Played, Box<Incident>> {
        match self.watched_contest(pairing, game, &mut Unlogged) {
            Ok(()) => Ok(self.result(pairing.seat(game))),
            Err(fault) => Err(self.incident(fault, Replay { decks: None, ..pairing.replay(self.catalog(), game) })),
        }
    }

    /// Of the last watched game: each card on each turn when it could be played, and whether it was.
    pub(super) fn options(&self) -> impl Iterator<Item = (CardId, bool)> {
        self.watches.iter().flat_map(|watch| watch.options.iter().copied())
    }

    /// How many games were finished since the last call.
    pub(super) fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count)
    }

    /// Which of the two decks of a game hold `card`, without playing it.
    pub(super) fn holders(&mut self, pairing: &Pairing, game: u64, card: CardId) -> [bool; 2] {
        [0, 1].map(|side| pairing.decks[side].deal(pairing.seeds(side, game)[0], &mut self.drawn[side]).contains(&card))
    }

    /// The last game's random decks.
    pub(super) fn drawn(&self) -> &[Vec<CardId>; 2] {
        &self.drawn
    }

    /// The game that [`Station::play`] plays, with its narration.
    pub fn tell(&mut self, pairing: &Pairing, game: u64) -> Told {
        let mut happenings = Vec::new();
        let fault = self.contest(pairing, game, &mut happenings).err();
        self.told(pairing, game, &happenings, fault)
    }

    /// The game that [`Station::play_watched`] plays, with its narration.
    pub fn tell_watched(&mut self, pairing: &Pairing, game: u64) -> Told {
        let mut happenings = Vec::new();
        let fault = self.watched_contest(pairing, game, &mut happenings).err();
        self.told(pairing, game, &happenings, fault)
    }

    fn told(&self, pairing: &Pairing, game: u64, happenings: &[Happening], fault: Option<Fault>) -> Told {
        let deck = |side: usize| pairing.decks[side].fixed_cards().unwrap_or(&self.drawn[side]).to_vec();
        Told {
            seat: pairing.seat(game),
            decks: BySeat::facing(pairing.seat(game), deck(0), deck(1)),
            events: narrate(self.catalog(), self.battle.table(), happenings),
            state: State::whole(self.catalog(), &self.battle),
            fault,
        }
    }

    #[inline]
    fn contest(&mut self, pairing: &Pairing, game: u64, log: &mut impl Log) -> Result<(), Fault> {
        let (seat, mut rngs) = (pairing.seat(game), self.deal(pairing, game, log));
        let [first, second] = &mut self.bots;
        duel(&mut self.battle, &mut self.referee, BySeat::facing(seat, &mut **first, &mut **second), &mut rngs, log)
    }

    fn watched_contest(&mut self, pairing: &Pairing, game: u64, log: &mut impl Log) -> Result<(), Fault> {
        let (seat, mut rngs) = (pairing.seat(game), self.deal(pairing, game, log));
        let ([first, second], [first_watch, second_watch]) = (&mut self.bots, &mut self.watches);
        let (mut first, mut second) = (first_watch.over(&mut **first), second_watch.over(&mut **second));
        duel(&mut self.battle, &mut self.referee, BySeat::facing(seat, &mut first, &mut second), &mut rngs, log)
    }

    /// Starts the battle, and returns the bots' streams.
    #[inline]
    fn deal(&mut self, pairing: &Pairing, game: u64, log: &mut impl Log) -> BySeat<Rng> {
        let seat = pairing.seat(game);
        let ([own_deck, own_luck, own_bot], [deck, luck, bot]) = (pairing.seeds(0, game), pairing.seeds(1, game));
        let [own_drawn, drawn] = &mut self.drawn;
        let decks =
            BySeat::facing(seat, pairing.decks[0].deal(own_deck, own_drawn), pairing.decks[1].deal(deck, drawn));
        self.battle.start(self.referee.rulebook(), decks, BySeat::facing(seat, own_luck, luck), Hands::Drawn, log);
        BySeat::facing(seat, Rng::new(own_bot), Rng::new(bot))
    }

    #[inline]
    fn result(&mut self, seat: Seat) -> Played {
        self.count += 1;
        let table = self.battle.table();
        let ending = table.ending.expect("a duel without a fault ends its battle");
        Played {
            seat,
            half_points: ending.winner.map_or(1, |winner| 2 * usize::from(winner == seat)),
            rounds: table.rounds,
            reached_limit: ending.reason == EndReason::RoundLimit,
        }
    }

    #[cold]
    fn incident(&self, fault: Fault, replay: Replay) -> Box<Incident> {
        Box::new(Incident { fault, catalog: Arc::clone(self.catalog()), replay: Some(replay) })
    }
}
