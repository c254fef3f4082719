//! What all measuring commands do around their games: threads, progress, Ctrl-C and faults.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::flags;
use crate::cli::interrupt::Catch;
use crate::cli::{Context, Failure, Outcome, PlayersArg, SeedArg};
use crate::content::Draft;
use crate::lab::{Crew, Incident, Lineup, Progress, Replay};
use crate::outside::Player;
use crate::text::printable;

/// A run that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Clone, Debug, clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    players: PlayersArg,
    #[command(flatten)]
    pub seed: SeedArg,
    /// How many threads play; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = flags::threads)]
    threads: Option<usize>,
    /// Run every script through Rhai and remember nothing; the result is the same, only slower
    #[arg(long)]
    no_memo: bool,
}

impl RunArgs {
    pub fn lineup(&self) -> Outcome<Lineup> {
        Ok(Lineup { players: self.players.bots("greedy")?, bot_timeout: self.players.timeout(), memo: !self.no_memo })
    }

    /// Runs `measure` with a crew, and also tells whether Ctrl-C cut it short. Every bot has stopped by
    /// the time it returns. `origin` gives the flags that select the set in which a fault came.
    pub fn measure<T>(
        &self,
        context: &Context,
        origin: impl FnOnce(&Incident) -> Vec<String>,
        measure: impl FnOnce(&mut Crew) -> Result<T, Box<Incident>>,
    ) -> Outcome<(T, bool)> {
        let (lineup, catch) = (self.lineup()?, Catch::begin());
        let threads = self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let mut crew = Crew::new(lineup, threads, catch.flag(), progress(context))
            .map_err(|error| Failure::refused(format!("cannot start {threads} threads: {error}; lower --threads")))?;
        match measure(&mut crew) {
            Ok(result) => Ok((result, crew.is_stopped())),
            Err(incident) => Err(Failure::refused(match &incident.replay {
                Some(replay) => format!(
                    "{}\nNothing was scored. To replay that game:\n  {}",
                    incident.fault,
                    replay_command(replay, crew.lineup(), origin(&incident))
                ),
                None => incident.fault.to_string(),
            })),
        }
    }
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
    let dir = draft.folder().root().map(|root| option("dir", &root.to_string_lossy()));
    dir.into_iter().chain([option("set", draft.set_id())]).collect()
}

/// The flags that select `draft`, with the command line's patches.
pub fn origin(context: &Context, draft: &Draft) -> Vec<String> {
    selection(draft).into_iter().chain(context.globals.patch.iter().map(|patch| option("patch", patch))).collect()
}

/// A flag and its value, as a shell should get them.
pub fn option(flag: &str, value: &str) -> String {
    format!("--{flag}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(value))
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

fn replay_command(replay: &Replay, lineup: &Lineup, origin: Vec<String>) -> String {
    let mut options = vec![format!("--seed {} --game {}", replay.seed, replay.game + 1)];
    let players = &lineup.players[..if lineup.players[0] == lineup.players[1] { 1 } else { 2 }];
    options.extend(players.iter().map(|player| option("player", &player.to_string())));
    if players.iter().any(|player| matches!(player, Player::Exec { .. })) {
        options.push(format!("--bot-timeout {}", lineup.bot_timeout.as_secs_f64()));
    }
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

fn progress(context: &Context) -> Progress {
    if !context.output.shows_progress() {
        return Box::new(|_, _, _| ());
    }
    let [known, open] =
        ["{msg} {wide_bar} {human_pos}/{human_len} games, {eta} left", "{spinner} {msg}: {human_pos} games"]
            .map(|template| ProgressStyle::with_template(template).expect("the template is well formed"));
    let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
    let started = Instant::now();
    Box::new(move |task, played, planned| {
        bar.set_style(if planned.is_some() { known.clone() } else { open.clone() });
        if bar.is_hidden() && started.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.update(|state| {
            state.set_len(planned.unwrap_or(u64::MAX).max(played));
            state.set_pos(played);
        });
        bar.set_message(printable(task).into_owned());
    })
}
