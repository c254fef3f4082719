//! `join`.

mod deck;
mod login;
mod seat;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::battle::Seat;
use crate::cli::play::{Chooser, RecordArg, told_in_full};
use crate::cli::players::seconds;
use crate::cli::{Context, Failure, Outcome, PlayersArg, SeedArg, TrainingArg, training};
use crate::league::replay::Replay;
use crate::net::client::{Client, Matchmaking, RemoteBattle};
use crate::outside::Player;
use crate::report::league::outcome;
use crate::text::counted;
use crate::training::Training;

const EXAMPLES: &str = "\
Examples:
  duelsmith join localhost --user ann --register
  duelsmith join https://cards.example --user bot --password-stdin --player expert < password.txt

If you are in a battle already, this takes it up where it stands.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The server, as a URL or as HOST[:PORT]
    url: String,
    /// Your name on the server [default: asked for]
    #[arg(long, short, value_name = "NAME")]
    user: Option<String>,
    /// Make the account first, unless the name is taken
    #[arg(long)]
    register: bool,
    /// Read the password from the first line of stdin, not from a hidden prompt
    #[arg(long)]
    password_stdin: bool,
    /// Who plays: human, learned, expert[:ITERATIONS], greedy, search[:ITERATIONS], random, script:FILE.rhai, exec:COMMAND
    #[arg(long, alias = "players", value_name = "X", default_value = "human")]
    player: String,
    /// Buy this many packs before the battle
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    packs: Option<u32>,
    /// Set your deck first. `auto` picks a strong one, and buys packs if you have too few cards
    #[arg(long, value_name = "DECK")]
    deck: Option<String>,
    /// Give up if no opponent has come by then [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    wait: Option<Duration>,
    /// How long an exec: bot may take over one move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    bot_timeout: Duration,
    /// For https, trust only the certificates in this PEM file: authorities, or the server's own
    #[arg(long, value_name = "FILE")]
    ca_cert: Option<PathBuf>,
    #[command(flatten)]
    training: TrainingArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    record: RecordArg,
}

#[derive(Serialize)]
struct Played {
    #[serde(flatten)]
    replay: Replay,
    seat: Seat,
    /// Of the bot and of `--deck`. The battle's own comes from the server.
    player_seed: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("join")?;
        if !context.globals.patch.is_empty() {
            return Err(Failure::refused("`join` plays with the server's cards; leave out --patch"));
        }
        let (chooser, seed) = (Chooser::named(&self.player)?, self.seed.resolve()?);
        // The bot whose games pick a deck: a quick one picks its own.
        let picker = match chooser.bot() {
            Some(Player::Greedy | Player::Random) => Player::Greedy,
            _ => PlayersArg::bot(&PlayersArg::usual_bot()?)?,
        };
        let training = self.training.resolve(chooser.bot().into_iter().chain([&picker]))?;
        self.record.check()?;
        let mut client = login::log_in(context, &self)?;
        let played = self.play(context, &mut client, (&chooser, &picker, training.as_ref()), seed);
        if played.is_ok() {
            client.log_out();
        }
        played
    }

    fn play(
        &self,
        context: &Context,
        client: &mut Client,
        (chooser, picker, training): (&Chooser, &Player, Option<&Training>),
        seed: u64,
    ) -> Outcome {
        let catalog = Arc::new(client.catalog()?);
        // Before the queue: a bot that has to train, or cannot start, must not cost a rated battle.
        let mind =
            training::mind(context, &catalog, training.filter(|_| chooser.bot().is_some_and(Player::is_trained)))?;
        let player = seat::Player::start((chooser, mind.as_ref()), &catalog, self.bot_timeout, seed)?;
        let mut battle = match client.current_battle()? {
            Some(battle) => {
                let unused =
                    if self.deck.is_some() || self.packs.is_some() { ", with the deck that it began with" } else { "" };
                context.output.note(&format!("Resuming battle {}{unused}.", battle.view.id));
                battle
            }
            None => {
                deck::prepare(context, client, &catalog, self, (picker, training), seed)?;
                self.find_battle(context, client)?
            }
        };
        player.play(context, client, &mut battle)?;

        let replay = battle.replay(client)?;
        if let Err(problem) = self.record.save(&replay) {
            context.output.warn(&format!("{problem}; the battle counts, and the server keeps its replay"));
        }
        let played = Played { replay, seat: battle.view.seat, player_seed: seed.to_string() };
        let profile = client.profile()?;
        context.output.result(&played, || {
            let (elo, credits) = (profile.standing.elo, counted(profile.standing.credits.unsigned_abs(), "credit"));
            let standing = format!("  {}: {elo} Elo, {credits}", profile.name);
            match chooser {
                _ if context.output.quiet => outcome(&played.replay),
                Chooser::Human => format!("{}\n{standing}", outcome(&played.replay)),
                Chooser::Bot(bot) => {
                    format!("{}\n{standing}, played by {bot} with seed {seed}", told_in_full(&played.replay))
                }
            }
        })
    }

    fn find_battle(&self, context: &Context, client: &mut Client) -> Outcome<RemoteBattle> {
        context.output.note("Waiting for an opponent; Ctrl-C gives up.");
        let (began, mut has_warned) = (Instant::now(), false);
        let time_left = || self.wait.map_or(Duration::MAX, |wait| wait.saturating_sub(began.elapsed()));
        while !time_left().is_zero() {
            match client.find_battle(time_left())? {
                Matchmaking::Found(battle) => return Ok(*battle),
                Matchmaking::WaitingElsewhere if !std::mem::replace(&mut has_warned, true) => {
                    context
                        .output
                        .warn("this user is waiting on another connection too; an opponent needs another name");
                }
                Matchmaking::WaitingElsewhere | Matchmaking::NobodyCame => {}
            }
        }
        Err(Failure::refused("no opponent came in time; try a longer --wait"))
    }
}
