//! Cards that someone owns, which may include some that the set has dropped.

use serde::Serialize;

use crate::catalog::Catalog;
use crate::league::{Cards, Item};
use crate::report::cards::CardInfo;
use crate::report::{Cell, Table};
use crate::text::fold;

/// The JSON form of a result that lists cards: its own keys, and `cards`.
#[derive(Debug, Serialize)]
pub struct WithCards<'a, About> {
    #[serde(flatten)]
    about: &'a About,
    cards: Vec<OwnedCard<'a>>,
}

impl<'a, About> WithCards<'a, About> {
    pub fn of(catalog: &Catalog, result: &'a Cards<About>) -> Self {
        WithCards { about: &result.about, cards: owned_cards(catalog, &result.items) }
    }
}

#[derive(Debug, Serialize)]
struct OwnedCard<'a> {
    #[serde(flatten)]
    face: Face<'a>,
    available: bool,
    deck_position: Option<u32>,
    offer: Option<i64>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Face<'a> {
    Known(Box<CardInfo>),
    Dropped { id: &'a str, name: &'a str },
}

fn owned_cards<'a>(catalog: &Catalog, items: &'a [Item]) -> Vec<OwnedCard<'a>> {
    let owned = |item: &'a Item| OwnedCard {
        face: match item.card {
            Some(card) => Face::Known(Box::new(CardInfo::of(catalog, card))),
            None => Face::Dropped { id: &item.id, name: &item.id },
        },
        available: item.card.is_some(),
        deck_position: item.deck_position,
        offer: item.offer,
    };
    items.iter().map(owned).collect()
}

impl OwnedCard<'_> {
    fn info(&self) -> Option<&CardInfo> {
        match &self.face {
            Face::Known(info) => Some(info),
            Face::Dropped { .. } => None,
        }
    }

    fn id(&self) -> &str {
        match &self.face {
            Face::Known(info) => &info.id,
            Face::Dropped { id, .. } => id,
        }
    }

    fn text(&self, of: fn(&CardInfo) -> String) -> Cell {
        self.info().map(of).unwrap_or_default().into()
    }
}

type Column = (&'static str, fn(&OwnedCard) -> Cell);

const COLUMNS: [Column; 9] = [
    ("deck", |card| figure(card.deck_position)),
    ("id", |card| card.id().into()),
    ("name", |card| card.text(|info| info.name.clone())),
    ("type", |card| card.info().map_or("unavailable".to_owned(), CardInfo::type_line).into()),
    ("attack", |card| figure(card.info().and_then(|info| info.attack))),
    ("hp", |card| figure(card.info().and_then(|info| info.hp))),
    ("defense", |card| figure(card.info().and_then(|info| info.defense))),
    ("abilities", |card| card.text(CardInfo::abilities)),
    ("offer", |card| figure(card.offer)),
];

fn figure(number: Option<impl ToString>) -> Cell {
    number.map_or("".into(), Cell::number)
}

/// The same columns whatever the cards, for scripts.
pub fn card_csv(catalog: &Catalog, items: &[Item]) -> Table {
    table(&owned_cards(catalog, items), &COLUMNS)
}

/// Only the columns that say something, to fit a terminal.
pub fn card_rows(catalog: &Catalog, items: &[Item]) -> String {
    let cards = owned_cards(catalog, items);
    let says_something = |&(header, cell): &Column| match header {
        "name" => cards.iter().filter_map(OwnedCard::info).any(|info| fold(&info.name) != fold(&info.id)),
        _ => cards.iter().any(|card| cell(card) != "".into()),
    };
    let columns: Vec<Column> = COLUMNS.into_iter().filter(says_something).collect();
    if cards.is_empty() { String::new() } else { table(&cards, &columns).for_people() + "\n" }
}

fn table(cards: &[OwnedCard], columns: &[Column]) -> Table {
    let mut table = Table::new(columns.iter().map(|&(header, _)| header));
    for card in cards {
        table.push(columns.iter().map(|(_, cell)| cell(card)));
    }
    table
}
