//! What all measuring commands do around their games: threads, progress, Ctrl-C and faults.

use std::sync::Arc;

use super::flags;
use crate::catalog::Catalog;
use crate::cli::interrupt::Catch;
use crate::cli::progress::progress;
use crate::cli::{Context, Failure, Outcome, PlayersArg, SeedArg, training};
use crate::content::Draft;
use crate::lab::{Crew, Incident, Lineup, Replay, Station};
use crate::outside::Player;
use crate::training::Training;

#[derive(Clone, Debug, clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub players: PlayersArg,
    #[command(flatten)]
    pub seed: SeedArg,
    /// How many threads train and play; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = flags::threads)]
    pub threads: Option<usize>,
    /// Run every script through the Rhai interpreter; the result is the same, only slower
    #[arg(long)]
    no_memo: bool,
}

impl RunArgs {
    pub fn lineup(&self) -> Outcome<Lineup> {
        let players = self.players.bots()?;
        Ok(self.lineup_of(self.players.training.resolve(&players)?, players))
    }

    pub fn lineup_of(&self, training: Option<Training>, players: [Player; 2]) -> Lineup {
        Lineup { training, players, bot_timeout: self.players.timeout(), memo: !self.no_memo }
    }

    /// Runs `measure` with a crew, and also tells whether Ctrl-C cut it short. Every bot has stopped by
    /// the time it returns. `origin` gives the flags that select the set in which a fault came.
    pub fn measure<T>(
        &self,
        context: &Context,
        origin: impl FnOnce(&Incident) -> Vec<String>,
        measure: impl FnOnce(&mut Crew) -> Result<T, Box<Incident>>,
    ) -> Outcome<(T, bool)> {
        measure_with((self.lineup()?, self.threads), context, origin, measure)
    }

    /// For telling one game, with the players that a measurement has.
    pub fn station(&self, context: &Context, draft: &Draft, catalog: &Arc<Catalog>) -> Outcome<Station> {
        let (venue, partial) = self.measure(context, |_| origin(context, draft), |crew| crew.train(catalog))?;
        if partial {
            return Err(Failure::interrupted("interrupted while the players were learning the set"));
        }
        Ok(Station::new(&venue, &self.lineup()?)?)
    }
}

/// [`RunArgs::measure`] for a command that chooses its own players.
pub fn measure_with<T>(
    (lineup, threads): (Lineup, Option<usize>),
    context: &Context,
    origin: impl FnOnce(&Incident) -> Vec<String>,
    measure: impl FnOnce(&mut Crew) -> Result<T, Box<Incident>>,
) -> Outcome<(T, bool)> {
    let (threads, catch) = (threads.unwrap_or_else(training::all_cores), Catch::until_reported());
    let mut crew = Crew::new(lineup, threads, catch.flag(), progress(context.output))
        .map_err(|error| Failure::refused(format!("cannot start {threads} threads: {error}; lower --threads")))?;
    match measure(&mut crew) {
        Ok(result) => Ok((result, crew.is_stopped())),
        Err(incident) => Err(failure(&incident, origin(&incident))),
    }
}

/// `origin` is the flags that select the set in which the fault came.
pub fn failure(incident: &Incident, origin: Vec<String>) -> Failure {
    Failure::refused(match &incident.replay {
        Some(replay) => {
            format!(
                "{}\nNothing was scored. To replay that game:\n  {}",
                incident.fault,
                replay_command(replay, origin)
            )
        }
        None => incident.fault.to_string(),
    })
}

/// How a command ends once its report is out.
pub fn conclude(partial: bool) -> Outcome {
    if partial { Err(Failure::interrupted("interrupted; the result is partial")) } else { Ok(()) }
}

/// Where a set came from, for a report's heading.
pub fn source(context: &Context, draft: &Draft) -> String {
    match &context.globals.patch[..] {
        [] => draft.folder().to_string(),
        patches => format!("{}, patched with {}", draft.folder(), patches.join(" and ")),
    }
}

/// The flags that select the folder and set of `draft`.
pub fn selection(draft: &Draft) -> Vec<String> {
    let dir = draft.folder().root().map(|root| option("--dir", &root.to_string_lossy()));
    dir.into_iter().chain([option("--set", draft.set_id())]).collect()
}

/// The flags that select `draft`, with the command line's patches.
pub fn origin(context: &Context, draft: &Draft) -> Vec<String> {
    selection(draft).into_iter().chain(context.reading_flags().map(|(flag, value)| option(flag, &value))).collect()
}

/// A flag and its value, as a shell should get them.
pub fn option(flag: &str, value: &str) -> String {
    format!("{flag}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(value))
}

pub fn quoted(word: &str) -> String {
    if !word.is_empty()
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.,/=:".contains(c))
        && !word.starts_with('=')
    {
        return word.to_owned();
    }
    // No argument of a process can hold the one character that cannot be quoted.
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into)
}

fn replay_command(replay: &Replay, origin: Vec<String>) -> String {
    let lineup = &replay.lineup;
    let mut options = vec![format!("--seed {} --game {}", replay.seed, replay.game + 1)];
    let players = &lineup.players[..if lineup.players[0] == lineup.players[1] { 1 } else { 2 }];
    options.extend(players.iter().map(|player| option("--player", &player.to_string())));
    if players.iter().any(|player| matches!(player, Player::Exec { .. })) {
        options.push(format!("--bot-timeout {}", lineup.bot_timeout.as_secs_f64()));
    }
    options.extend(training::flags_of(lineup.training.as_ref().filter(|_| players.iter().any(Player::is_trained))));
    options.extend((!lineup.memo).then(|| "--no-memo".to_owned()));
    options.extend(origin);
    let options = options.join(" ");
    match &replay.decks {
        None => format!("duelsmith balance {options}"),
        Some([a, b]) if a.starts_with('-') || b.starts_with('-') => {
            format!("duelsmith sim {options} -- {} {}", quoted(a), quoted(b))
        }
        Some([a, b]) => format!("duelsmith sim {} {} {options}", quoted(a), quoted(b)),
    }
}
