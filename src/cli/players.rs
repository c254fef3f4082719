//! The flags that say who plays.

use std::time::Duration;

use super::{Failure, Outcome, interrupt};
use crate::outside::Player;

#[derive(Clone, Debug, clap::Args)]
pub struct PlayersArg {
    /// Who plays, as X,Y or one for both: random, greedy, search[:ITERATIONS], script:FILE.rhai, exec:COMMAND,
    /// or in play and battle human
    #[arg(long, value_name = "X,Y", conflicts_with = "player")]
    players: Option<String>,
    /// One player, commas and all; give it twice for two
    #[arg(long, value_name = "X")]
    player: Vec<String>,
    /// How long an exec: bot may take over one move [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    bot_timeout: Option<Duration>,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds @ 0.001..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds from 0.001 to 86400".to_owned()),
    }
}

impl PlayersArg {
    /// The two players as they were written, the first deck's or user's first.
    pub fn names(&self, default: [&str; 2]) -> Outcome<[String; 2]> {
        let given: Vec<&str> = match &self.players {
            Some(both) => both.split(',').map(str::trim).collect(),
            None => self.player.iter().map(String::as_str).collect(),
        };
        let names = match given[..] {
            [] => default,
            [both] => [both; 2],
            [first, second] => [first, second],
            _ => {
                let fix = "for a command with commas in it, use --player X --player Y";
                return Err(Failure::usage(format!("--players names {}, and a battle has two; {fix}", given.len())));
            }
        };
        Ok(names.map(str::to_owned))
    }

    /// The bot that one of the names stands for.
    pub fn bot(name: &str) -> Outcome<Player> {
        let player = name.parse().map_err(|reason| Failure::usage(format!("--players: {reason}")))?;
        if matches!(player, Player::Exec { .. }) {
            interrupt::guard_bots();
        }
        Ok(player)
    }

    /// For commands in which no person plays.
    pub fn bots(&self, default: &str) -> Outcome<[Player; 2]> {
        let [first, second] = self.names([default; 2])?;
        let bots = [PlayersArg::bot(&first)?, PlayersArg::bot(&second)?];
        if self.bot_timeout.is_some() && !bots.iter().any(|bot| matches!(bot, Player::Exec { .. })) {
            return Err(Failure::usage("--bot-timeout only has an effect with an exec: player; leave it out"));
        }
        Ok(bots)
    }

    pub fn timeout(&self) -> Duration {
        self.bot_timeout.unwrap_or(Duration::from_secs(10))
    }
}
