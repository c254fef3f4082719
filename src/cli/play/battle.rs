//! `battle`.

use std::sync::Arc;

use super::chooser::Chooser;
use super::console;
use super::recording::RecordArg;
use super::sitting::Sitting;
use crate::battle::{BySeat, Seat};
use crate::cli::league::open_store;
use crate::cli::{Context, Failure, Outcome, PlayersArg, SeedArg, training};
use crate::league::{battles, users};
use crate::report::league::rewards;
use crate::script;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Chance decides the seats. Both sides are played by `learned` unless --players says otherwise; \
                        `human` is a person at this terminal."
)]
pub struct Args {
    /// The name of one user
    #[arg(value_name = "USER")]
    first: String,
    /// That of the other
    #[arg(value_name = "USER")]
    second: String,
    #[command(flatten)]
    players: PlayersArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    record: RecordArg,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("battle")?;
        context.refuse_patch("battle")?;
        let [first, second] = Chooser::both(&self.players, [&PlayersArg::usual_bot()?; 2].map(String::as_str))?;
        let training = self.players.training.resolve([&first, &second].into_iter().filter_map(Chooser::bot))?;
        let (catalog, store) = (Arc::new(context.catalog()?), open_store(context)?);
        let users = [users::find(&store, &self.first)?.id, users::find(&store, &self.second)?.id];
        let pairing = battles::pair(&store, &catalog, users, self.seed.resolve()?)?;
        self.record.check()?;
        let mind = training::mind(context, &catalog, training.as_ref())?;

        let choosers = BySeat::facing(pairing.first, first, second);
        let names = BySeat::new(|seat| pairing.users[seat].name.clone());
        if choosers.0.contains(&Chooser::Human) {
            console::show(&format!("A rated battle: {} (a) against {} (b).", names[Seat::A], names[Seat::B]));
        }
        let sitting = Sitting {
            context,
            choosers,
            names,
            decks: &pairing.decks,
            bot_timeout: self.players.timeout(),
            training,
            mind,
            is_rated: true,
        };
        let (game, _) = sitting.play(&mut script::referee(&catalog), pairing.seed, None)?;
        if game.ending().is_none() {
            return Err(Failure::refused("the battle was broken off, so it does not count and nothing was changed"));
        }

        let recorded = battles::record(&store, &pairing, &game, sitting.players())?;
        if let Err(problem) = self.record.save(&recorded.replay) {
            context.output.warn(&format!("{problem}; the battle counts, and `replay ID --json` prints it"));
        }
        context.output.result(&recorded.replay, || {
            let told = sitting.told(&recorded.replay);
            if context.output.quiet { told } else { format!("{told}\n{}", rewards(&recorded)) }
        })
    }
}
