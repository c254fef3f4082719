//! Seeing to it that the user has a deck before they queue for a battle.

use std::sync::Arc;

use super::Args;
use crate::catalog::{CardId, Catalog, DeckError, Pool};
use crate::cli::league::{DeckRule, resolve_deck};
use crate::cli::play::console;
use crate::cli::{Context, Failure, Outcome, training};
use crate::league::{deck_list, deck_search};
use crate::net::client::Client;
use crate::outside::Player;
use crate::rng::Rng;
use crate::text::counted;
use crate::training::Training;

const AUTO: &str = "auto";
const SEARCH_GAMES: u32 = 10_000;

struct Outfitter<'a> {
    context: &'a Context,
    client: &'a mut Client,
    catalog: &'a Arc<Catalog>,
}

pub fn prepare(
    context: &Context,
    client: &mut Client,
    catalog: &Arc<Catalog>,
    args: &Args,
    picker: (&Player, Option<&Training>),
    seed: u64,
) -> Outcome {
    let mut outfitter = Outfitter { context, client, catalog };
    // Read first, so that a slip in it costs no credits.
    let named = args.deck.as_deref().filter(|text| !text.eq_ignore_ascii_case(AUTO));
    let named = named.map(|text| resolve_deck(context, catalog, text, DeckRule::Legal)).transpose()?;
    if let Some(count) = args.packs {
        outfitter.buy(count)?;
    }
    let cards = match named.map(|deck| deck.cards) {
        Some(Some(cards)) => cards,
        Some(None) => outfitter.random(seed)?,
        None if args.deck.is_some() || outfitter.wants_help()? => outfitter.strongest(picker, seed)?,
        None => return Ok(()),
    };
    let ids: Vec<&str> = cards.iter().map(|&card| catalog.cards.spelling(card)).collect();
    client.set_deck(&ids)?;
    announce(context, &format!("Your deck: {}.", deck_list::in_a_line(&ids)));
    Ok(())
}

fn announce(context: &Context, text: &str) {
    context.output.note(&console::wrap(text));
}

impl Outfitter<'_> {
    /// False if the deck is ready. If it is not and they want no help, that is an error.
    fn wants_help(&mut self) -> Outcome<bool> {
        let Some(problem) = self.client.deck()?.problem else { return Ok(false) };
        if console::is_interactive() {
            let offer = match self.pool()? {
                Ok(_) => "Pick a strong one from your cards?".to_owned(),
                Err(_) => {
                    let credits = counted(self.client.profile()?.standing.credits.unsigned_abs(), "credit");
                    let price = self.catalog.economy.pack_price;
                    format!("You have {credits}, and a pack costs {price}. Buy what a deck needs?")
                }
            };
            console::show(&console::styled(
                anstyle::Style::new(),
                &console::wrap(&format!("Your deck is not ready: {problem}.")),
            ));
            let answer = console::read(&format!("{offer} [Y/n] ")).map(|answer| answer.to_lowercase());
            if matches!(answer.as_deref(), Some("" | "y" | "yes")) {
                return Ok(true);
            }
        }
        Err(Failure::refused(format!(
            "your deck is not ready for battle: {problem}\n  --deck auto picks one, and buys packs if it must; \
             --deck ID,ID,… names the cards"
        )))
    }

    fn random(&mut self, seed: u64) -> Outcome<Vec<CardId>> {
        let mut cards = Vec::new();
        let too_few = |error| Failure::refused(format!("{}; --packs N buys more", shortage(&error)));
        self.pool()?.map_err(too_few)?.draw(&mut Rng::new(seed), &mut cards);
        Ok(cards)
    }

    fn strongest(&mut self, (player, training): (&Player, Option<&Training>), seed: u64) -> Outcome<Vec<CardId>> {
        // First, so that an interrupted training costs no credits.
        let bots = training::pair_of(self.context, self.catalog, player, training)?;
        let mut pool = self.pool()?;
        // Every pack has a new card in it, so an honest server runs out before this does.
        for _ in 0..self.catalog.cards.len() {
            let Err(error) = &pool else { break };
            let explain =
                |failure: Failure| format!("{}, and {}", shortage(error), failure.message.unwrap_or_default());
            self.buy(1).map_err(|failure| Failure::refused(explain(failure)))?;
            pool = self.pool()?;
        }
        let pool = pool.map_err(|error| Failure::refused(shortage(&error)))?;
        let found = deck_search::strongest(self.catalog, &pool, bots, SEARCH_GAMES, seed);
        Ok(found.map_err(|failed| Failure::refused(format!("no deck was picked, since {}", failed.fault)))?.0)
    }

    fn buy(&mut self, count: u32) -> Outcome {
        let ids: Vec<String> = self.client.buy_packs(count)?.into_iter().map(|card| card.id).collect();
        announce(self.context, &format!("Bought {}: {}.", counted(count.into(), "pack"), ids.join(", ")));
        Ok(())
    }

    /// The cards that the user could put in a deck, if they are enough for one.
    fn pool(&mut self) -> Outcome<Result<Pool, DeckError>> {
        let free = self.client.collection()?.into_iter().filter(|card| card.offer.is_none());
        Ok(Pool::new(self.catalog, free.filter_map(|card| self.catalog.cards.find(&card.id))))
    }
}

fn shortage(error: &DeckError) -> String {
    match error {
        DeckError::SmallPool { have, need } => format!("a deck needs {need} and you have {have}"),
        _ => error.to_string(),
    }
}
