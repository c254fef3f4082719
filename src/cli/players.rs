//! The flags that say who plays.

use std::time::Duration;

use super::{Failure, Outcome, TrainingArg, interrupt};
use crate::outside::Player;

pub const BOT_TIMEOUT: Duration = Duration::from_secs(10);
const FOR_COMMAS: &str = "for a command with commas in it, use --player X --player Y";

#[derive(Clone, Debug, clap::Args)]
pub struct PlayersArg {
    /// Who plays, as X,Y or one for both: learned, expert[:ITERATIONS], greedy, search[:ITERATIONS], random,
    /// script:FILE.rhai or exec:COMMAND [default: learned, or $DUELSMITH_BOT]
    #[arg(long, value_name = "X,Y", conflicts_with = "player")]
    players: Option<String>,
    /// One player, commas and all; give it twice for two
    #[arg(long, value_name = "X")]
    player: Vec<String>,
    /// How long an exec: bot may take over one move [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    bot_timeout: Option<Duration>,
    #[command(flatten)]
    pub training: TrainingArg,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds @ 0.001..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds from 0.001 to 86400".to_owned()),
    }
}

impl PlayersArg {
    /// The name of the bot that plays where none is named.
    pub fn usual_bot() -> Outcome<String> {
        let name = std::env::var("DUELSMITH_BOT").ok().filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| Player::Learned.to_string());
        name.parse::<Player>().map_err(|reason| Failure::usage(format!("DUELSMITH_BOT: {reason}")))?;
        Ok(name)
    }

    fn given(&self) -> Vec<&str> {
        match &self.players {
            Some(all) => all.split(',').map(str::trim).collect(),
            None => self.player.iter().map(String::as_str).collect(),
        }
    }

    /// The two players as they were written, the first deck's or user's first.
    pub fn names(&self, default: [&str; 2]) -> Outcome<[String; 2]> {
        let given = self.given();
        let names = match given[..] {
            [] => default,
            [both] => [both; 2],
            [first, second] => [first, second],
            _ => {
                let count = given.len();
                return Err(Failure::usage(format!("--players names {count}, and a battle has two; {FOR_COMMAS}")));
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
    pub fn bots(&self) -> Outcome<[Player; 2]> {
        let [first, second] = self.names([&PlayersArg::usual_bot()?; 2].map(String::as_str))?;
        let bots = [PlayersArg::bot(&first)?, PlayersArg::bot(&second)?];
        self.check_timeout(&bots)?;
        Ok(bots)
    }

    /// The players of a round robin; `None` unless three or more are named.
    pub fn field(&self) -> Outcome<Option<Vec<Player>>> {
        let (given, mut bots) = (self.given(), Vec::new());
        if given.len() < 3 {
            return Ok(None);
        }
        for name in given {
            let follows_command = self.players.is_some() && bots.iter().any(|bot| matches!(bot, Player::Exec { .. }));
            let bot = match name.parse::<Player>() {
                Err(reason) if follows_command => Err(Failure::usage(format!("--players: {reason}\n{FOR_COMMAS}"))),
                _ => PlayersArg::bot(name),
            }?;
            if bots.contains(&bot) {
                return Err(Failure::usage(format!("--players names `{bot}` twice; a round robin takes each once")));
            }
            bots.push(bot);
        }
        self.check_timeout(&bots)?;
        Ok(Some(bots))
    }

    fn check_timeout(&self, bots: &[Player]) -> Outcome {
        if self.bot_timeout.is_some() && !bots.iter().any(|bot| matches!(bot, Player::Exec { .. })) {
            return Err(Failure::usage("--bot-timeout only has an effect with an exec: player; leave it out"));
        }
        Ok(())
    }

    pub fn timeout(&self) -> Duration {
        self.bot_timeout.unwrap_or(BOT_TIMEOUT)
    }
}
