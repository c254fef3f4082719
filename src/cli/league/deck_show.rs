//! `deck show`.

use serde::Serialize;

use super::database::possible_user;
use super::deck_argument::{DeckRule, names_a_deck, resolve_deck};
use super::{open_store, show_cards};
use crate::catalog::Catalog;
use crate::cli::{Context, Format, Outcome, SeedArg};
use crate::league::decks::{self, UserDeck};
use crate::league::{Cards, Item, deck_list, users};
use crate::report::league::mana_curve;
use crate::rng::Rng;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A deck's id, a user, a deck-list file, cards joined by commas, or `random`
    deck: String,
    /// Print a deck list, which works as a DECK once saved to a file
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    list: bool,
    #[command(flatten)]
    seed: SeedArg,
}

#[derive(Clone, Serialize)]
struct OtherDeck {
    deck: String,
    /// Of a random deck.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let catalog = context.catalog()?;
        if let Some(deck) = self.deck_of_user(context, &catalog)? {
            return self.print(context, &catalog, &deck, &readiness(&deck.about));
        }
        let chosen = resolve_deck(context, &catalog, &self.deck, DeckRule::Legal)?;
        let seed = if chosen.cards.is_none() { Some(self.seed.resolve()?) } else { None };
        let cards = chosen.cards_or_draw(&catalog, &mut Rng::new(seed.unwrap_or(0)))?;
        let in_deck = |(position, card)| Item { deck_position: Some(position), ..Item::loose(&catalog, card) };
        let items = (1..).zip(cards).map(in_deck).collect();
        let remark = match (seed, catalog.decks.find(&chosen.label).map(|deck| &catalog.decks[deck])) {
            (Some(seed), _) => format!("A random deck. Seed {seed}."),
            (_, Some(deck)) if !deck.description.is_empty() => format!("{}: {}", deck.name, deck.description),
            (_, Some(deck)) => deck.name.clone(),
            _ => format!("A legal deck of set `{}`.", catalog.id),
        };
        let about = OtherDeck { deck: chosen.label, seed: seed.map(|seed| seed.to_string()) };
        self.print(context, &catalog, &Cards { about, items }, &remark)
    }

    /// Unlike other decks, a user's is shown while it is not legal.
    fn deck_of_user(&self, context: &Context, catalog: &Catalog) -> Outcome<Option<Cards<UserDeck>>> {
        let user = match &self.deck {
            marked if marked.starts_with('@') => Some(users::find(&open_store(context)?, marked)?),
            deck if names_a_deck(catalog, deck) || deck.contains(',') => None,
            word => possible_user(context, word)?,
        };
        user.map(|user| Ok(decks::show(&open_store(context)?, catalog, user.id)?)).transpose()
    }

    fn print(
        &self,
        context: &Context,
        catalog: &Catalog,
        deck: &Cards<impl Clone + Serialize>,
        remark: &str,
    ) -> Outcome {
        if !self.list || context.output.format != Format::People {
            let curve = mana_curve(catalog, &Vec::from_iter(deck.items.iter().filter_map(|item| item.card)));
            return show_cards(context, catalog, deck, &(curve + remark));
        }
        let cards = deck
            .items
            .iter()
            .map(|item| (item.id.as_str(), item.card.map_or("unavailable", |card| catalog.cards[card].name.as_str())));
        context.output.text(&deck_list::write(remark, cards))
    }
}

pub fn readiness(UserDeck { user, problem, .. }: &UserDeck) -> String {
    match problem {
        None => format!("{user}'s deck is ready for battle."),
        Some(problem) => {
            format!("{user}'s deck is not ready for battle: {problem}.\n`duelsmith deck auto {user}` picks one.")
        }
    }
}
