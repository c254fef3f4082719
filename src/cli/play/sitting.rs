//! One game at this terminal, from its first move to its last, between any mix of people and bots.

use std::time::Duration;

use super::chooser::Chooser;
use super::hints::Hints;
use super::human::{Aids, Audience, Halt, Prompt};
use super::{Rerun, replay};
use crate::battle::{BySeat, Fault, Move, Referee, Seat};
use crate::bot::Bot;
use crate::bot::learned::Mind;
use crate::catalog::CardId;
use crate::cli::{Context, Failure, Outcome};
use crate::game::{Event, Game, Hands, Herald, narrate_in_public};
use crate::league::replay::Replay;
use crate::report::league::outcome;
use crate::rng::Rng;
use crate::training::Training;

pub struct Sitting<'a> {
    pub context: &'a Context,
    pub choosers: BySeat<Chooser>,
    /// What each side is called at the prompt.
    pub names: BySeat<String>,
    pub decks: &'a BySeat<Vec<CardId>>,
    pub bot_timeout: Duration,
    /// For trained bots.
    pub training: Option<Training>,
    pub mind: Option<Mind>,
    /// A rated game has no hints, and no move of it can be taken back.
    pub is_rated: bool,
}

/// A game that goes on from a replay.
pub struct TakenUp {
    pub game: Game,
    /// Those that name its position.
    pub arguments: Vec<String>,
}

/// What people did in a game.
#[derive(Default)]
struct Conduct {
    /// The moves that stand.
    typed: Vec<Move>,
    undos: u32,
}

impl Sitting<'_> {
    pub fn players(&self) -> BySeat<String> {
        BySeat::new(|seat| self.choosers[seat].to_string())
    }

    /// Plays a game until it is over or someone quits.
    pub fn play(&self, referee: &mut Referee, seed: u64, taken_up: Option<TakenUp>) -> Outcome<(Game, Replay)> {
        let (mut conduct, decks) = (Conduct::default(), [&self.decks[Seat::A][..], &self.decks[Seat::B]]);
        let (game, arguments) = taken_up.map(|TakenUp { game, arguments }| (game, arguments)).unzip();
        let started = game.map_or_else(|| Game::start(referee, decks, seed, Hands::Drawn), Ok);
        match started.and_then(|mut game| Ok((self.play_out(&mut game, referee, &mut conduct)?, game))) {
            Ok((Some(Halt::InputEnded), _)) => Err(Failure::refused(
                "the input ended before the battle did, so nothing was saved; give a move on each line, \
                 or let a bot play with --players",
            )),
            Ok((_, game)) => {
                let undos = Some(conduct.undos).filter(|&count| count > 0);
                let replay = Replay { undos, ..Replay::of(&game, self.players()) };
                Ok((game, replay))
            }
            Err(fault) => {
                let (players, training) = (&self.players(), self.training.as_ref());
                let rerun = Rerun { decks: self.decks, players, training, seed, typed: &conduct.typed };
                Err(match arguments {
                    Some(arguments) => rerun.starting_from(arguments, self.context, referee.catalog(), &fault),
                    None => rerun.after(self.context, referee.catalog(), &fault),
                })
            }
        }
    }

    /// The result for people: the whole battle, unless they have just watched it or want quiet.
    pub fn told(&self, replay: &Replay) -> String {
        if self.audience().is_some() || self.context.output.quiet {
            outcome(replay)
        } else {
            replay::told_in_full(replay)
        }
    }

    fn audience(&self) -> Option<Audience> {
        match self.choosers.0.each_ref().map(|chooser| *chooser == Chooser::Human) {
            [true, true] => Some(Audience::Both),
            [true, false] => Some(Audience::One(Seat::A)),
            [false, true] => Some(Audience::One(Seat::B)),
            [false, false] => None,
        }
    }

    /// What the people at this terminal may know of, from `mark` on.
    fn news(&self, game: &Game, mark: usize) -> Vec<Event> {
        match self.audience() {
            Some(Audience::One(seat)) => game.events_since(mark, Some(seat)),
            _ => narrate_in_public(game.catalog(), game.happenings(), mark),
        }
    }

    fn play_out(&self, game: &mut Game, referee: &mut Referee, conduct: &mut Conduct) -> Result<Option<Halt>, Fault> {
        let catalog = game.catalog().clone();
        let start = |seat| match &self.choosers[seat] {
            Chooser::Human => Ok(None),
            Chooser::Bot(player) => player.start(&catalog, self.mind.as_ref(), self.bot_timeout).map(Some),
        };
        let mut bots: BySeat<Option<Box<dyn Bot>>> = BySeat([start(Seat::A)?, start(Seat::B)?]);
        let mut rngs = BySeat::new(|seat| game.bot_rng(seat));
        let training = self.training.as_ref().filter(|_| !self.is_rated);
        let hints = training.map(|training| Hints::new(self.context, training, self.mind.clone()));
        let has_undo = !self.is_rated && self.audience() != Some(Audience::Both);
        let aids = Aids { hints: hints.as_ref(), has_undo };
        let mut prompt = self.audience().map(|audience| Prompt::open(&catalog, self.names.clone(), audience, aids));
        // The game and the bots' streams before each move that can be taken back.
        let mut earlier = Vec::<(Game, BySeat<Rng>)>::new();
        prompt.iter_mut().for_each(|prompt| prompt.tell(&self.news(game, 0)));
        let mut herald = Herald::new(1);
        while let Some(seat) = game.turn() {
            let made = match (&mut bots[seat], &mut prompt) {
                (Some(bot), _) => {
                    herald.brief(&mut **bot, seat, &catalog, game.happenings());
                    bot.choose(game.view(seat), referee, &mut rngs[seat])?
                }
                (None, Some(prompt)) => match prompt.ask(game.view(seat), &game.state(Some(seat)), None, referee) {
                    Ok(made) => {
                        earlier.extend(has_undo.then(|| (game.clone(), rngs.clone())));
                        *conduct.typed.push_mut(made)
                    }
                    Err(Halt::Undo) => {
                        if let Some(before) = earlier.pop() {
                            ((*game, rngs), conduct.undos) = (before, conduct.undos + 1);
                            // A process would remember what no longer happened.
                            bots[seat.other()] = None;
                            bots[seat.other()] = start(seat.other())?;
                            herald = Herald::new(1);
                        }
                        prompt.take_back(conduct.typed.pop(), &self.news(game, 0));
                        continue;
                    }
                    Err(halt) => return Ok(Some(halt)),
                },
                (None, None) => unreachable!("a seat without a bot is part of the audience"),
            };
            let mark = game.now();
            let played = game.play(referee, seat, made);
            prompt.iter_mut().for_each(|prompt| prompt.tell(&self.news(game, mark)));
            played?;
        }
        for seat in Seat::BOTH {
            let Some(bot) = &mut bots[seat] else { continue };
            herald.brief(&mut **bot, seat, &catalog, game.happenings());
            bot.finish(game.view(seat))?;
        }
        Ok(None)
    }
}
