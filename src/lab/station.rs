//! All that one thread needs to play games of one set, made once and used for every game.

use std::sync::Arc;
use std::time::Duration;

use super::crew::Measured;
use super::told::{Kept, Told};
use super::watched::Watch;
use super::{Basis, Incident, Pairing, Replay, Venue, drawn_places};
use crate::battle::{BySeat, EndReason, Fault, Log, Referee, Seat, Unlogged};
use crate::bot::learned::Mind;
use crate::bot::{Bot, duel};
use crate::catalog::{CardId, Catalog};
use crate::game::{Luck, Onlooker, Record, Seed};
use crate::mode::{Battle, Hands, View};
use crate::outside::Player;
use crate::rng::Rng;
use crate::script;
use crate::training::Training;

/// Who plays, and how.
#[derive(Clone, Debug)]
pub struct Lineup {
    pub players: [Player; 2],
    /// `None` unless a player is trained.
    pub training: Option<Training>,
    pub bot_timeout: Duration,
    pub memo: bool,
}

impl Lineup {
    /// One built-in player on both sides.
    pub fn of(player: Player, training: Option<Training>) -> Lineup {
        Lineup { players: [player.clone(), player], training, bot_timeout: Duration::ZERO, memo: true }
    }
}

/// How a game went for the first deck.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub seat: Seat,
    /// 0 for a loss, 1 for a draw, 2 for a win.
    pub half_points: usize,
    pub rounds: u32,
    pub reached_limit: bool,
    /// Its place in the panel.
    pub model: usize,
}

impl Played {
    /// Each deck's seat and half points.
    pub fn by_side(self) -> [(Seat, usize); 2] {
        [(self.seat, self.half_points), (self.seat.other(), 2 - self.half_points)]
    }
}

pub struct Station {
    venue: Arc<Venue>,
    lineup: Lineup,
    mind: Option<Mind>,
    referee: Referee,
    battle: Battle,
    bots: [Box<dyn Bot>; 2],
    has_listener: bool,
    /// The last game's random decks,
    dealt: [Vec<CardId>; 2],
    /// and the cards that were drawn from them.
    drawn: [Vec<CardId>; 2],
    watches: [Watch; 2],
    count: u64,
}

impl Station {
    pub fn new(venue: &Arc<Venue>, lineup: &Lineup) -> Result<Station, Fault> {
        let catalog = &venue.catalog;
        let mind = venue.panel.first().map(|model| Mind::new(catalog, model));
        let start = |side: usize| lineup.players[side].start(catalog, mind.as_ref(), lineup.bot_timeout);
        let referee = script::referee_of(venue.rulebook());
        let bots = [start(0)?, start(1)?];
        Ok(Station {
            venue: Arc::clone(venue),
            lineup: lineup.clone(),
            referee: if lineup.memo { referee } else { referee.interpreting() },
            battle: Battle::default(),
            has_listener: bots.iter().any(|bot| bot.listens()),
            bots,
            mind,
            dealt: Default::default(),
            drawn: Default::default(),
            watches: Default::default(),
            count: 0,
        })
    }

    pub(super) fn venue(&self) -> &Arc<Venue> {
        &self.venue
    }

    fn catalog(&self) -> &Arc<Catalog> {
        self.referee.catalog()
    }

    #[inline]
    pub(super) fn play(&mut self, pairing: &Pairing, game: u64) -> Result<Played, Box<Incident>> {
        match self.contest(pairing, game) {
            Ok(()) => Ok(self.result(pairing.seat(game), game)),
            Err(fault) => Err(self.incident(fault, pairing.replay(self.catalog(), &self.lineup, game))),
        }
    }

    /// Also notes what each player could have played. Two random players are then asked move by move,
    /// which makes it another game than [`Station::play`] gives.
    pub(super) fn play_watched(&mut self, pairing: &Pairing, game: u64) -> Result<Played, Box<Incident>> {
        match self.watched_contest(pairing, game) {
            Ok(()) => Ok(self.result(pairing.seat(game), game)),
            Err(fault) => {
                let replay = pairing.replay(self.catalog(), &self.lineup, game);
                let decks = replay.decks.filter(|_| pairing.decks[0].fixed_cards().is_some());
                Err(self.incident(fault, Replay { decks, ..replay }))
            }
        }
    }

    /// The game that [`Station::play`] plays between built-in players, of which one is trained. `observe` is called
    /// before each move, with the view of the player who makes it.
    pub(super) fn play_observed(
        &mut self,
        pairing: &Pairing,
        game: u64,
        mut observe: impl FnMut(&Mind, View, &mut Referee) -> Result<(), Fault>,
    ) -> Result<Played, Box<Incident>> {
        let outcome = self.deal(pairing, game, &mut Unlogged).and_then(|mut rngs| {
            let Station { mind, battle, referee, bots, .. } = self;
            while let Some(seat) = battle.turn() {
                observe(mind.as_ref().expect("a trained player has a mind"), battle.view(seat), referee)?;
                let bot = &mut bots[usize::from(seat != pairing.seat(game))];
                let made = bot.choose(battle.view(seat), referee, &mut rngs[seat])?;
                battle.play(referee, seat, made, &mut Unlogged)?;
            }
            Ok(())
        });
        match outcome {
            Ok(()) => Ok(self.result(pairing.seat(game), game)),
            Err(fault) => Err(self.incident(fault, pairing.replay(self.catalog(), &self.lineup, game))),
        }
    }

    /// The players' since the last call.
    #[inline]
    pub(super) fn take_work(&mut self) -> u64 {
        if self.mind.is_none() { 0 } else { self.bots.iter_mut().map(|bot| bot.take_work()).sum() }
    }

    /// Of the last watched game: each card on each turn when it could be played, and whether it was.
    pub(super) fn options(&self) -> impl Iterator<Item = (CardId, bool)> {
        self.watches.iter().flat_map(|watch| watch.options.iter().copied())
    }

    /// How many games were finished since the last call.
    pub(super) fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count)
    }

    /// Of the last game's random decks, the cards that its result counts for.
    pub(super) fn counted(&mut self, played: Played) -> &[Vec<CardId>; 2] {
        if Basis::of(self.catalog().mode()) == Basis::Held {
            return &self.dealt;
        }
        for ((drawn, dealt), (seat, _)) in self.drawn.iter_mut().zip(&self.dealt).zip(played.by_side()) {
            drawn.clear();
            drawn.extend(drawn_places(&self.battle, seat).map(|place| dealt[place]));
        }
        &self.drawn
    }

    /// The last game, as it ended.
    pub(super) fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The models at work, if the venue has any.
    pub(super) fn mind(&self) -> Option<Mind> {
        self.mind.clone()
    }

    /// [`Station::play`], with all that happened.
    pub(super) fn play_kept(
        &mut self,
        pairing: &Pairing,
        game: u64,
        onlooker: &mut Onlooker,
    ) -> Measured<(Played, Kept)> {
        let mut kept = self.keep(pairing, game, false, onlooker);
        match kept.fault.take() {
            None => Ok((self.result(pairing.seat(game), game), kept)),
            Some(fault) => Err(self.incident(fault, pairing.replay(self.catalog(), &self.lineup, game))),
        }
    }

    /// [`Station::play`], with its narration.
    pub(super) fn play_told(&mut self, pairing: &Pairing, game: u64) -> Measured<(Played, Told)> {
        let (played, kept) = self.play_kept(pairing, game, &mut |_, _, _, _| Ok(()))?;
        Ok((played, Told::new(self.catalog(), &self.battle, (pairing, game), kept)))
    }

    /// The game that [`Station::play`] plays, up to any fault.
    pub fn tell(&mut self, pairing: &Pairing, game: u64) -> Told {
        let kept = self.keep(pairing, game, false, &mut |_, _, _, _| Ok(()));
        Told::new(self.catalog(), &self.battle, (pairing, game), kept)
    }

    /// The game that [`Station::play_watched`] plays, up to any fault.
    pub fn tell_watched(&mut self, pairing: &Pairing, game: u64) -> Told {
        let kept = self.keep(pairing, game, true, &mut |_, _, _, _| Ok(()));
        Told::new(self.catalog(), &self.battle, (pairing, game), kept)
    }

    fn keep(&mut self, pairing: &Pairing, game: u64, is_watched: bool, onlooker: &mut Onlooker) -> Kept {
        let (seat, mut record) = (pairing.seat(game), Record::default());
        let seeds =
            |of: usize| BySeat::facing(seat, Seed(pairing.seeds(0, game)[of]), Seed(pairing.seeds(1, game)[of]));
        let are_unasked = !is_watched && self.bots.iter().all(|bot| bot.is_uniform());
        let luck = Luck {
            seats: seeds(1),
            picks: (are_unasked && self.catalog().mode().has_sealed_picks()).then(|| seeds(2)),
        };
        let outcome = self.deal(pairing, game, &mut record.happenings).and_then(|mut rngs| {
            let ([first, second], [first_watch, second_watch]) = (&mut self.bots, &mut self.watches);
            let mut play = |first: &mut dyn Bot, second: &mut dyn Bot| {
                let bots: BySeat<&mut dyn Bot> = BySeat::facing(seat, first, second);
                record.duel((&mut self.battle, &mut self.referee), (bots, &mut rngs), (game + 1, Some(&luck)), onlooker)
            };
            match is_watched {
                true => play(&mut first_watch.over(&mut **first), &mut second_watch.over(&mut **second)),
                false => play(&mut **first, &mut **second),
            }
        });
        Kept { record, luck, fault: outcome.err() }
    }

    /// A game between bots of which one listens, and so needs a log.
    #[cold]
    fn heard_contest(&mut self, pairing: &Pairing, game: u64, is_watched: bool) -> Result<(), Fault> {
        self.keep(pairing, game, is_watched, &mut |_, _, _, _| Ok(())).fault.map_or(Ok(()), Err)
    }

    #[inline]
    fn contest(&mut self, pairing: &Pairing, game: u64) -> Result<(), Fault> {
        if self.has_listener {
            return self.heard_contest(pairing, game, false);
        }
        let log = &mut Unlogged;
        let (seat, mut rngs) = (pairing.seat(game), self.deal(pairing, game, log)?);
        let [first, second] = &mut self.bots;
        duel(&mut self.battle, &mut self.referee, BySeat::facing(seat, &mut **first, &mut **second), &mut rngs, log)
    }

    fn watched_contest(&mut self, pairing: &Pairing, game: u64) -> Result<(), Fault> {
        if self.has_listener {
            return self.heard_contest(pairing, game, true);
        }
        let log = &mut Unlogged;
        let (seat, mut rngs) = (pairing.seat(game), self.deal(pairing, game, log)?);
        let ([first, second], [first_watch, second_watch]) = (&mut self.bots, &mut self.watches);
        let (mut first, mut second) = (first_watch.over(&mut **first), second_watch.over(&mut **second));
        duel(&mut self.battle, &mut self.referee, BySeat::facing(seat, &mut first, &mut second), &mut rngs, log)
    }

    /// Starts the battle, and returns the bots' streams.
    #[inline]
    fn deal(&mut self, pairing: &Pairing, game: u64, log: &mut impl Log) -> Result<BySeat<Rng>, Fault> {
        if let Some(mind) = &self.mind {
            mind.switch_to(&self.venue.panel[self.venue.model_of(game)]);
        }
        let seat = pairing.seat(game);
        let ([own_deck, own_luck, own_bot], [deck, luck, bot]) = (pairing.seeds(0, game), pairing.seeds(1, game));
        let [own_dealt, dealt] = &mut self.dealt;
        let decks =
            BySeat::facing(seat, pairing.decks[0].deal(own_deck, own_dealt), pairing.decks[1].deal(deck, dealt));
        self.battle.start(&mut self.referee, decks, BySeat::facing(seat, own_luck, luck), Hands::Drawn, log)?;
        Ok(BySeat::facing(seat, Rng::new(own_bot), Rng::new(bot)))
    }

    #[inline]
    fn result(&mut self, seat: Seat, game: u64) -> Played {
        self.count += 1;
        let table = self.battle.table();
        let ending = table.ending.expect("a duel without a fault ends its battle");
        Played {
            seat,
            half_points: ending.winner.map_or(1, |winner| 2 * usize::from(winner == seat)),
            rounds: table.rounds,
            reached_limit: ending.reason == EndReason::RoundLimit,
            model: self.venue.model_of(game),
        }
    }

    #[cold]
    fn incident(&self, fault: Fault, replay: Replay) -> Box<Incident> {
        Box::new(Incident { fault, catalog: Arc::clone(self.catalog()), replay: Some(replay) })
    }
}
