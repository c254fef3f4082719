//! `play`.

use std::sync::Arc;

use anstyle::Style;

use super::chooser::Chooser;
use super::console;
use super::recording::RecordArg;
use super::reenactment::{PositionArg, Reenactment};
use super::sitting::{Sitting, TakenUp};
use crate::battle::{BySeat, Seat};
use crate::catalog::{CardId, Catalog};
use crate::cli::league::{ChosenDeck, DeckRule, resolve_deck};
use crate::cli::{Context, Failure, Outcome, PlayersArg, SeedArg, training};
use crate::game::Seed;
use crate::league::replay::{Replay, TakeUp};
use crate::outside::Player;
use crate::rng::{Rng, derive_named};
use crate::script;

#[derive(Debug, clap::Args)]
#[command(after_help = "Among the --players, `human` is a person at this terminal. The default is human,learned.")]
pub struct Args {
    /// The decks of seat a and seat b: a deck's id, @user, a deck-list file, cards joined by commas, or
    /// `random` [default: two of the set's, by chance]
    #[arg(value_name = "DECK", num_args = 0..=2, conflicts_with = "replay")]
    decks: Vec<String>,
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    players: PlayersArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    record: RecordArg,
}

/// What a game begins with.
struct Opening {
    catalog: Arc<Catalog>,
    decks: BySeat<Vec<CardId>>,
    /// A replay does not name its decks.
    labels: BySeat<Option<String>>,
    source: Option<(Replay, TakenUp)>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("play")?;
        let choosers = BySeat(Chooser::both(&self.players, ["human", &PlayersArg::usual_bot()?])?);
        let (seed, has_person) = (self.seed.resolve()?, choosers.0.contains(&Chooser::Human));
        let Opening { catalog, decks, labels, source } = match (&self.position.replay, self.position.at) {
            (Some(name), at) => taken_up(context, name, at, seed)?,
            (None, Some(_)) => return Err(Failure::usage("--at only has an effect with --replay; leave it out")),
            (None, None) => self.dealt(context, seed)?,
        };
        self.record.check()?;
        let bots = || choosers.0.iter().filter_map(Chooser::bot);
        // A person may ask for a hint.
        let flags = self.players.training;
        let training = if has_person { Some(flags.for_advice()) } else { flags.resolve(bots())? };
        let mind = training::mind(context, &catalog, training.as_ref().filter(|_| bots().any(Player::is_trained)))?;

        let names = BySeat::new(|seat| match (&choosers[seat], &choosers[seat.other()]) {
            (Chooser::Human, Chooser::Human) => format!("Player {}", seat as usize + 1),
            (Chooser::Human, _) => "You".to_owned(),
            (bot, _) => bot.to_string(),
        });
        if has_person {
            // A deck's name gives its list away.
            let is_secret =
                |seat: Seat| !catalog.rules.resources.open_decks && choosers[seat.other()] == Chooser::Human;
            let [a, b] = Seat::BOTH.map(|seat| match &labels[seat] {
                Some(label) if !is_secret(seat) => format!("{} ({seat}) with `{label}`", names[seat]),
                _ => format!("{} ({seat})", names[seat]),
            });
            console::say(Style::new(), &format!("{}: {a} against {b}.", catalog.name));
        }
        let bot_timeout = self.players.timeout();
        let sitting = Sitting { context, choosers, names, decks: &decks, bot_timeout, training, mind, is_rated: false };
        let (source, taken_up) = source.unzip();
        let at = taken_up.as_ref().map(|taken_up| taken_up.game.moves().len() + 1);
        let (_, mut replay) = sitting.play(&mut script::referee(&catalog), seed, taken_up)?;

        if let Some((source, at)) = source.zip(at) {
            let (kept, dropped): (Vec<_>, Vec<_>) = source.taken_up.into_iter().partition(|earlier| earlier.at < at);
            let players = dropped.into_iter().next().map_or(source.players, |next| next.players);
            replay.taken_up = [kept, vec![TakeUp { at, seed: Seed(seed), players }]].concat();
            replay.undos = replay.undos.into_iter().chain(source.undos).reduce(u32::saturating_add);
        }
        if replay.state.over {
            self.record.save(&replay).map_err(Failure::refused)?;
        }
        context.output.result(&replay, || sitting.told(&replay))
    }

    fn dealt(&self, context: &Context, seed: u64) -> Outcome<Opening> {
        let (catalog, mut rng) = (Arc::new(context.catalog()?), Rng::new(derive_named(seed, "decks")));
        let mut chosen = Vec::new();
        for seat in Seat::BOTH {
            chosen.push(match self.decks.get(seat as usize) {
                Some(text) => resolve_deck(context, &catalog, text, DeckRule::Legal)?,
                None => by_chance(&catalog, chosen.first(), &mut rng),
            });
        }
        let decks =
            BySeat([chosen[0].cards_or_draw(&catalog, &mut rng)?, chosen[1].cards_or_draw(&catalog, &mut rng)?]);
        let labels = BySeat::new(|seat| Some(chosen[seat as usize].label.clone()));
        Ok(Opening { catalog, decks, labels, source: None })
    }
}

fn taken_up(context: &Context, name: &str, at: Option<usize>, seed: u64) -> Outcome<Opening> {
    let mut saved = Reenactment::open(context, name)?;
    let mut game = saved.before(at)?;
    game.take_up(seed);
    let (decks, arguments) =
        (game.decks().clone(), vec![format!("--replay={name}"), format!("--at={}", game.moves().len() + 1)]);
    let source = Some((saved.replay, TakenUp { game, arguments }));
    Ok(Opening { catalog: saved.catalog, decks, labels: BySeat::default(), source })
}

/// One of the set's decks, another than `taken` if there is one. A set without decks gives a random one.
fn by_chance(catalog: &Catalog, taken: Option<&ChosenDeck>, rng: &mut Rng) -> ChosenDeck {
    let mut decks: Vec<_> = catalog.decks.ids().map(|deck| ChosenDeck::of_set(catalog, deck)).collect();
    rng.shuffle(&mut decks);
    decks.into_iter().min_by_key(|deck| Some(deck) == taken).unwrap_or_else(ChosenDeck::random)
}
