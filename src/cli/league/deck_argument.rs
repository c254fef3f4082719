//! What a DECK on the command line means.

use std::path::Path;

use super::database::{open_store, possible_user};
use crate::catalog::{CardId, Catalog, DeckId, Pool};
use crate::cli::{Context, Failure, Outcome};
use crate::league::deck_list::{self, DeckList};
use crate::league::{decks, users};
use crate::rng::Rng;
use crate::text::{counted, fold, hint, nearest};

const RANDOM: &str = "random";
const LIST_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChosenDeck {
    /// `random`, `@user`, the deck's id, the file as it was named, or the cards' ids joined by commas.
    pub label: String,
    /// `None` is a fresh random deck for every game.
    pub cards: Option<Vec<CardId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckRule {
    /// As many cards, and copies of each, as the set's rules say.
    Legal,
    /// Any size that can be seated, and repeats.
    Playable,
}

impl ChosenDeck {
    pub fn random() -> ChosenDeck {
        ChosenDeck { label: RANDOM.to_owned(), cards: None }
    }

    pub fn of_set(catalog: &Catalog, deck: DeckId) -> ChosenDeck {
        ChosenDeck { label: catalog.decks.spelling(deck).to_owned(), cards: Some(catalog.decks[deck].cards.clone()) }
    }

    pub fn cards_or_draw(&self, catalog: &Catalog, rng: &mut Rng) -> Outcome<Vec<CardId>> {
        let mut cards = self.cards.clone().unwrap_or_default();
        if self.cards.is_none() {
            Pool::new(catalog, catalog.collectible())?.draw(rng, &mut cards);
        }
        Ok(cards)
    }
}

/// The first of these that fits: `random`, `@user`, a deck's id, a deck-list file, cards joined by commas.
pub fn resolve_deck(context: &Context, catalog: &Catalog, text: &str, rule: DeckRule) -> Outcome<ChosenDeck> {
    if is_random(text) {
        Pool::new(catalog, catalog.collectible())?;
        return Ok(ChosenDeck::random());
    }
    let (label, DeckList { mut cards, before_gap, has_side_cards }) = listed(context, catalog, text)?;
    if let Some(main) = before_gap.filter(|&main| catalog.check_deck(&cards[..main]).is_ok()) {
        let side = counted(cards.drain(main..).len() as u64, "side card");
        context
            .output
            .warn(&format!("{text}: the deck is whole at the empty line, so what follows is taken for {side}"));
    }
    let checked = match rule {
        DeckRule::Legal => catalog.check_deck(&cards),
        DeckRule::Playable => catalog.check_playable(&cards),
    };
    let aside = if has_side_cards { "; its side cards do not count" } else { "" };
    checked.map_err(|error| Failure::refused(format!("`{text}` is no legal deck: {error}{aside}")))?;
    Ok(ChosenDeck { label, cards: Some(cards) })
}

fn is_random(text: &str) -> bool {
    text.eq_ignore_ascii_case(RANDOM)
}

/// Whether `text` is a DECK by name, rather than a user or a list of cards.
pub fn names_a_deck(catalog: &Catalog, text: &str) -> bool {
    is_random(text) || catalog.decks.find(text).is_some() || is_file(text)
}

/// The cards of `CARD…`, which may be one DECK instead. They are not checked to be a deck.
pub fn cards_or_deck(context: &Context, catalog: &Catalog, arguments: &[String]) -> Outcome<Vec<CardId>> {
    match arguments {
        [only] if catalog.find_card(only).is_err() => Ok(listed(context, catalog, only)?.1.cards),
        _ => Ok(deck_list::of_arguments(catalog, arguments)?),
    }
}

/// `CARD…` with the arguments that hold several cards taken apart.
pub fn card_arguments(catalog: &Catalog, arguments: &[String]) -> Vec<String> {
    let parts = |text: &'_ String| match catalog.find_card(text) {
        Ok(_) => vec![text.clone()],
        Err(_) => text.split(',').map(str::trim).filter(|part| !part.is_empty()).map(str::to_owned).collect(),
    };
    arguments.iter().flat_map(parts).collect()
}

fn listed(context: &Context, catalog: &Catalog, text: &str) -> Outcome<(String, DeckList)> {
    let list = |cards| DeckList { cards, ..DeckList::default() };
    let of_set = |deck| (catalog.decks.spelling(deck).to_owned(), list(catalog.decks[deck].cards.clone()));
    if text.starts_with('@') {
        let store = open_store(context)?;
        let user = users::find(&store, text)?;
        return Ok((format!("@{}", user.name), list(decks::ready(&store, catalog, user.id)?)));
    }
    if let Some(deck) = catalog.decks.find(text) {
        return Ok(of_set(deck));
    }
    if is_file(text) {
        return Ok((text.to_owned(), read_list(context, catalog, text)?));
    }
    match deck_list::parse(catalog, text) {
        Ok(cards) if !cards.is_empty() => {
            Ok((cards.iter().map(|&card| catalog.cards.spelling(card)).collect::<Vec<_>>().join(","), list(cards)))
        }
        Err(error) if text.contains(',') => Err(error.into()),
        _ => match catalog.decks.iter().find(|(_, deck)| fold(&deck.name) == fold(text)) {
            Some((deck, _)) => Ok(of_set(deck)),
            None => Err(unknown(context, catalog, text)),
        },
    }
}

/// A pipe counts, so that `<(…)` works.
fn is_file(text: &str) -> bool {
    Path::new(text).metadata().is_ok_and(|file| !file.is_dir())
}

fn read_list(context: &Context, catalog: &Catalog, file: &str) -> Outcome<DeckList> {
    let text = context.encoding().read(Path::new(file), LIST_BYTES);
    let text = text.map_err(|error| Failure::refused(format!("{file} {error}")))?;
    match DeckList::read(catalog, &text) {
        Ok(list) if list.cards.is_empty() => {
            Err(Failure::refused(format!("{file} lists no cards for the deck; put one on each line")))
        }
        Ok(list) => Ok(list),
        Err(error) => Err(Failure::refused(format!("{file}:{}: {error}", error.line))),
    }
}

fn unknown(context: &Context, catalog: &Catalog, text: &str) -> Failure {
    if let Ok(Some(user)) = possible_user(context, text) {
        return Failure::refused(format!("`{text}` is a user; their deck is `@{}`", user.name));
    }
    if text.contains(['/', '\\']) || Path::new(text).extension().is_some() {
        return Failure::refused(format!("there is no deck-list file {text}"));
    }
    let decks = catalog.decks.spellings().chain([RANDOM]);
    let advice = match nearest(text, decks.clone().chain(catalog.cards.spellings())) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("{}, or give @USER, a deck-list file, or cards joined by commas", hint(text, decks)),
    };
    Failure::refused(format!("set `{}` has no deck or card `{text}`; {advice}", catalog.id))
}
