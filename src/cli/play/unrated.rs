//! `play`.

use std::sync::Arc;

use anstyle::Style;

use super::chooser::Chooser;
use super::console;
use super::recording::RecordArg;
use super::sitting::Sitting;
use crate::battle::{BySeat, Seat};
use crate::catalog::Catalog;
use crate::cli::own::{ChosenDeck, DeckRule, resolve_deck};
use crate::cli::{Context, Failure, Outcome, PlayersArg, SeedArg};
use crate::game::{Game, Hands};
use crate::league::replay::Replay;
use crate::rng::{Rng, derive_named};
use crate::script;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The decks of seat a and seat b: a deck's id, @user, a deck-list file, cards joined by commas, or
    /// `random` [default: two of the set's, by chance]
    #[arg(value_name = "DECK", num_args = 0..=2)]
    decks: Vec<String>,
    #[command(flatten)]
    players: PlayersArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    record: RecordArg,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("play")?;
        let choosers = BySeat(Chooser::both(&self.players, ["human", "greedy"])?);
        let (catalog, seed) = (Arc::new(context.catalog()?), self.seed.resolve()?);
        let mut rng = Rng::new(derive_named(seed, "decks"));
        let mut chosen = Vec::new();
        for seat in Seat::BOTH {
            chosen.push(match self.decks.get(seat as usize) {
                Some(text) => resolve_deck(context, &catalog, text, DeckRule::Legal)?,
                None => by_chance(&catalog, chosen.first(), &mut rng),
            });
        }
        let decks =
            BySeat([chosen[0].cards_or_draw(&catalog, &mut rng)?, chosen[1].cards_or_draw(&catalog, &mut rng)?]);
        self.record.check()?;

        let names = BySeat::new(|seat| match (&choosers[seat], &choosers[seat.other()]) {
            (Chooser::Human, Chooser::Human) => format!("Player {}", seat as usize + 1),
            (Chooser::Human, _) => "You".to_owned(),
            (bot, _) => bot.to_string(),
        });
        if choosers.0.contains(&Chooser::Human) {
            let [a, b] =
                Seat::BOTH.map(|seat| format!("{} ({seat}) with `{}`", names[seat], chosen[seat as usize].label));
            console::say(Style::new(), &format!("{}: {a} against {b}.", catalog.name));
        }
        let sitting = Sitting { context, choosers, names, decks: &decks, bot_timeout: self.players.timeout() };
        let mut referee = script::referee(&catalog);
        let mut game = Game::start(&referee, [&decks[Seat::A], &decks[Seat::B]], seed, Hands::Drawn);
        sitting.play(&mut game, &mut referee)?;

        let replay = Replay::of(&game, sitting.players());
        if replay.state.over {
            self.record.save(&replay).map_err(Failure::refused)?;
        }
        context.output.result(&replay, || sitting.told(&replay))
    }
}

/// One of the set's decks, another than `taken` if there is one. A set without decks gives a random one.
fn by_chance(catalog: &Catalog, taken: Option<&ChosenDeck>, rng: &mut Rng) -> ChosenDeck {
    let mut decks: Vec<_> = catalog.decks.ids().map(|deck| ChosenDeck::of_set(catalog, deck)).collect();
    rng.shuffle(&mut decks);
    decks.into_iter().min_by_key(|deck| Some(deck) == taken).unwrap_or_else(ChosenDeck::random)
}
