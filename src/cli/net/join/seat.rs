//! Playing one seat of a battle on a server, as a person or as a bot.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::battle::{Referee, Seat};
use crate::bot::Bot;
use crate::bot::learned::Mind;
use crate::catalog::Catalog;
use crate::cli::play::{Aids, Audience, Chooser, Halt, Prompt};
use crate::cli::{Context, Failure, Outcome};
use crate::game::{Game, Herald};
use crate::net::client::{Client, Error, RemoteBattle};
use crate::net::wire::BattleView;
use crate::rng::Rng;
use crate::script;

/// A person hears that the opponent is still thinking once this has passed.
const MOMENT: Duration = Duration::from_millis(300);
const HOW_TO_RESUME: &str = "the battle goes on: join again to resume it, or you forfeit when your time is up";

pub struct Player<'a> {
    catalog: &'a Catalog,
    referee: Referee,
    /// `None` for a person.
    bot: Option<Box<dyn Bot>>,
    rng: Rng,
}

impl<'a> Player<'a> {
    pub fn start(
        (chooser, mind): (&Chooser, Option<&Mind>),
        catalog: &'a Arc<Catalog>,
        timeout: Duration,
        seed: u64,
    ) -> Outcome<Player<'a>> {
        let bot = match chooser {
            Chooser::Human => None,
            Chooser::Bot(player) => Some(player.start(catalog, mind, timeout)?),
        };
        Ok(Player { catalog, referee: script::referee(catalog), bot, rng: Rng::new(seed) })
    }

    /// Until the battle is over.
    pub fn play(mut self, context: &Context, client: &mut Client, battle: &mut RemoteBattle) -> Outcome {
        let BattleView { id, seat, seats, .. } = &battle.view;
        let (seat, opponent) = (*seat, seats[seat.other()].clone());
        context.output.note(&format!("Battle {id}, rated: you are in seat {seat}, against {opponent}."));
        match self.bot.take() {
            Some(bot) => self.play_bot(context, bot, client, battle),
            None => self.play_person(context, seat, &opponent, client, battle),
        }
    }

    fn play_bot(
        &mut self,
        context: &Context,
        mut bot: Box<dyn Bot>,
        client: &mut Client,
        battle: &mut RemoteBattle,
    ) -> Outcome {
        let herald = Herald::new(1);
        while !battle.view.state.over {
            let game = battle.game(client, &mut self.referee).map_err(broken_off)?;
            if battle.view.legal.is_empty() {
                battle.wait(client).map_err(broken_off)?;
                continue;
            }
            herald.pass_on(&mut *bot, &battle.news());
            let made = bot.choose(game.view(battle.view.seat), &mut self.referee, &mut self.rng);
            let made = made.map_err(|fault| Failure::refused(format!("{fault}\n{HOW_TO_RESUME}")))?;
            battle.play(client, made, Duration::MAX).map_err(broken_off)?;
        }
        herald.pass_on(&mut *bot, &battle.news());
        // The result stands whatever the bot makes of it.
        if let Ok(game) = Game::from_view(&mut self.referee, &battle.view.state, battle.view.seat)
            && let Err(fault) = bot.finish(game.view(battle.view.seat))
        {
            context.output.warn(&fault.to_string());
        }
        Ok(())
    }

    fn play_person(
        &mut self,
        context: &Context,
        seat: Seat,
        opponent: &str,
        client: &mut Client,
        battle: &mut RemoteBattle,
    ) -> Outcome {
        let mut prompt = Prompt::open(self.catalog, battle.view.seats.clone(), Audience::One(seat), Aids::default());
        let mut announced_round = None;
        loop {
            prompt.tell(&battle.news());
            let BattleView { state, legal, seconds_left, .. } = &battle.view;
            if state.over {
                return Ok(());
            }
            let game = battle.game(client, &mut self.referee).map_err(broken_off)?;
            let seconds = seconds_left.unwrap_or_default();
            if legal.is_empty() {
                if announced_round.replace(state.rounds) != Some(state.rounds) {
                    context.output.note(&format!("Waiting for {opponent}, who has {seconds:.0} s."));
                }
                battle.wait(client).map_err(broken_off)?;
                continue;
            }
            let deadline = Duration::try_from_secs_f64(seconds).ok().and_then(|left| Instant::now().checked_add(left));
            let asked = prompt.ask(game.view(seat), state, deadline, &mut self.referee);
            let made = asked.map_err(|halt| match halt {
                Halt::Quit | Halt::Undo => Failure::refused(format!("you left, but {HOW_TO_RESUME}")),
                Halt::InputEnded => Failure::refused(format!("the input ended, but {HOW_TO_RESUME}")),
            })?;
            battle.play(client, made, MOMENT).map_err(broken_off)?;
        }
    }
}

/// A refusal says itself what became of the battle.
fn broken_off(error: Error) -> Failure {
    match error {
        Error::Refused { .. } => error.into(),
        _ => Failure::refused(format!("{error}\nif the server is running, {HOW_TO_RESUME}")),
    }
}
