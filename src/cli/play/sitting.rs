//! One game at this terminal, from its first move to its last, between any mix of people and bots.

use std::time::Duration;

use super::chooser::Chooser;
use super::human::{Audience, Halt, Prompt};
use super::{Rerun, replay};
use crate::battle::{BySeat, Fault, Move, Referee, Seat};
use crate::bot::Bot;
use crate::catalog::CardId;
use crate::cli::{Context, Failure, Outcome};
use crate::game::Game;
use crate::league::replay::Replay;
use crate::report::league::outcome;

pub struct Sitting<'a> {
    pub context: &'a Context,
    pub choosers: BySeat<Chooser>,
    /// What each side is called at the prompt.
    pub names: BySeat<String>,
    pub decks: &'a BySeat<Vec<CardId>>,
    pub bot_timeout: Duration,
}

impl Sitting<'_> {
    pub fn players(&self) -> BySeat<String> {
        BySeat::new(|seat| self.choosers[seat].to_string())
    }

    /// Plays `game`, which was started with [`Sitting::decks`], until it is over or someone quits.
    pub fn play(&self, game: &mut Game, referee: &mut Referee) -> Outcome {
        let mut typed = Vec::new();
        match self.play_out(game, referee, &mut typed) {
            Ok(None | Some(Halt::Quit)) => Ok(()),
            Ok(Some(Halt::InputEnded)) => Err(Failure::refused(
                "the input ended before the battle did, so nothing was saved; give a move on each line, \
                 or let a bot play with --players",
            )),
            Err(fault) => {
                let rerun = Rerun { decks: self.decks, players: &self.players(), seed: game.seed(), typed: &typed };
                Err(rerun.after(self.context, game.catalog(), &fault))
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

    fn play_out(&self, game: &mut Game, referee: &mut Referee, typed: &mut Vec<Move>) -> Result<Option<Halt>, Fault> {
        let catalog = game.catalog().clone();
        let start = |seat| match &self.choosers[seat] {
            Chooser::Human => Ok(None),
            Chooser::Bot(player) => player.start(&catalog, self.bot_timeout).map(Some),
        };
        let mut bots: BySeat<Option<Box<dyn Bot>>> = BySeat([start(Seat::A)?, start(Seat::B)?]);
        let mut rngs = BySeat::new(|seat| game.bot_rng(seat));
        let mut prompt = self.audience().map(|audience| Prompt::open(&catalog, self.names.clone(), audience));
        while let Some(seat) = game.turn() {
            let made = match (&mut bots[seat], &mut prompt) {
                (Some(bot), _) => bot.choose(game.view(seat), referee, &mut rngs[seat])?,
                (None, Some(prompt)) => {
                    let (state, legal) = (game.state(Some(seat)), game.legal(seat));
                    match prompt.ask(seat, &state, &legal, None, |text| game.parse_move(seat, text)) {
                        Ok(made) => *typed.push_mut(made),
                        Err(halt) => return Ok(Some(halt)),
                    }
                }
                (None, None) => unreachable!("a seat without a bot is part of the audience"),
            };
            let mark = game.now();
            let played = game.play(referee, seat, made);
            if let Some(prompt) = &mut prompt {
                prompt.tell(&game.events_since(mark, None));
            }
            played?;
        }
        for seat in Seat::BOTH {
            bots[seat].as_mut().map_or(Ok(()), |bot| bot.finish(game.view(seat)))?;
        }
        Ok(None)
    }
}
