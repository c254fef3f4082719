//! `deck`.

use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::deck_argument::{DeckRule, card_arguments, cards_or_deck, resolve_deck};
use super::{account, confirm_cards, deck_show, show_list};
use crate::battle::BySeat;
use crate::catalog::Catalog;
use crate::cli::play::Rerun;
use crate::cli::{Context, Outcome, PlayersArg, SeedArg, TrainingArg, training};
use crate::league::decks::{self, UserDeck};
use crate::league::{Cards, deck_search};
use crate::report;
use crate::report::cards::CardList;
use crate::rng::Rng;
use crate::text::counted;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// List the set's decks
    List,
    /// Show the cards of any deck
    Show(deck_show::Args),
    /// Replace a user's deck with a whole legal one
    Set {
        /// The user's name
        user: String,
        /// Cards by id or name; or one DECK: a deck's id, a deck-list file, @user, or `random` from their own cards
        #[arg(value_name = "CARD", required = true)]
        cards: Vec<String>,
        #[command(flatten)]
        seed: SeedArg,
    },
    /// Put cards into a user's deck
    Add {
        /// The user's name
        user: String,
        /// Cards of theirs, by id or name
        #[arg(value_name = "CARD", required = true)]
        cards: Vec<String>,
    },
    /// Take cards out of a user's deck
    Remove {
        /// The user's name
        user: String,
        /// A card's id or name, or its position from 1
        #[arg(value_name = "CARD", required = true)]
        cards: Vec<String>,
    },
    /// Give a user the strongest deck that quick games can find among their cards
    Auto {
        /// The user's name
        user: String,
        /// About how many games to spend on the search
        #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(100..))]
        games: u32,
        /// The bot that plays those games [default: learned, or $DUELSMITH_BOT]
        #[arg(long, alias = "players", value_name = "X")]
        player: Option<String>,
        #[command(flatten)]
        training: TrainingArg,
        #[command(flatten)]
        seed: SeedArg,
    },
}

/// A deck that chance had a hand in.
#[derive(Clone, Serialize)]
struct Picked {
    #[serde(flatten)]
    deck: UserDeck,
    seed: String,
    #[serde(flatten)]
    strength: Option<deck_search::Strength>,
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::List => list(context),
            Command::Show(args) => args.run(context),
            Command::Set { user, cards, seed } => set(context, &user, &cards, seed),
            Command::Add { user, cards } => {
                context.refuse_patch("deck add")?;
                let (catalog, store, user) = account(context, &user)?;
                let cards = cards_or_deck(context, &catalog, &cards)?;
                confirm(context, &catalog, &decks::add(&store, &catalog, user.id, &cards)?)
            }
            Command::Remove { user, cards } => {
                context.refuse_patch("deck remove")?;
                let (catalog, store, user) = account(context, &user)?;
                let cards = card_arguments(&catalog, &cards);
                confirm(context, &catalog, &decks::remove(&store, &catalog, user.id, &cards)?)
            }
            Command::Auto { user, games, player, training, seed } => {
                auto(context, &user, (player, training), games, seed.resolve()?)
            }
        }
    }
}

fn list(context: &Context) -> Outcome {
    let catalog = context.catalog()?;
    let decks = catalog.decks.iter().map(|(id, deck)| {
        let (id, cards) = (catalog.decks.spelling(id), CardList::of(&catalog, deck.cards.iter().copied()).cards);
        json!({ "id": id, "name": deck.name, "description": deck.description, "cards": cards })
    });
    let result = json!({ "set": catalog.id, "decks": decks.collect::<Vec<_>>() });
    let none = "The set has no decks; add a [deck.ID] table with `cards`, or use `random` as a DECK.";
    show_list(context, &result, report::league::decks(&catalog), none)
}

fn set(context: &Context, user: &str, cards: &[String], seed: SeedArg) -> Outcome {
    context.refuse_patch("deck set")?;
    let (catalog, store, user) = account(context, user)?;
    let named = match cards {
        [deck] => resolve_deck(context, &catalog, deck, DeckRule::Legal)?.cards,
        _ => Some(cards_or_deck(context, &catalog, cards)?),
    };
    if let Some(cards) = named {
        return confirm(context, &catalog, &decks::set(&store, &catalog, user.id, &cards)?);
    }
    let (seed, mut cards) = (seed.resolve()?, Vec::new());
    decks::pool(&store, &catalog, user.id)?.draw(&mut Rng::new(seed), &mut cards);
    confirm_picked(context, &catalog, decks::set(&store, &catalog, user.id, &cards)?, seed, None)
}

fn auto(
    context: &Context,
    user: &str,
    (player, flags): (Option<String>, TrainingArg),
    games: u32,
    seed: u64,
) -> Outcome {
    context.refuse_patch("deck auto")?;
    let (catalog, store, user) = account(context, user)?;
    let catalog = Arc::new(catalog);
    let pool = decks::pool(&store, &catalog, user.id)?;
    let player = PlayersArg::bot(&player.map_or_else(PlayersArg::usual_bot, Ok)?)?;
    let training = flags.resolve([&player])?;
    let bots = training::pair_of(context, &catalog, &player, training.as_ref())?;
    let (cards, strength) = deck_search::strongest(&catalog, &pool, bots, games, seed).map_err(|failed| {
        let players = BySeat::new(|_| player.to_string());
        Rerun { decks: &failed.decks, players: &players, training: training.as_ref(), seed: failed.seed, typed: &[] }
            .after(context, &catalog, &failed.fault)
    })?;
    confirm_picked(context, &catalog, decks::set(&store, &catalog, user.id, &cards)?, seed, Some(strength))
}

fn confirm(context: &Context, catalog: &Catalog, deck: &Cards<UserDeck>) -> Outcome {
    confirm_cards(context, catalog, deck, &deck_show::readiness(&deck.about))
}

fn confirm_picked(
    context: &Context,
    catalog: &Catalog,
    Cards { about: deck, items }: Cards<UserDeck>,
    seed: u64,
    strength: Option<deck_search::Strength>,
) -> Outcome {
    let mut remark = format!("{} Seed {seed}.", deck_show::readiness(&deck));
    if let Some(strength) = strength {
        let (percent, games) = (strength.score * 100.0, counted(strength.games.into(), "game"));
        remark.push_str(&format!("\nIt scored {percent:.0}% in {games} against the set's decks and random ones."));
    }
    let about = Picked { deck, seed: seed.to_string(), strength };
    confirm_cards(context, catalog, &Cards { about, items }, &remark)
}
