//! Cards that someone owns, which may include some that the set has dropped.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::catalog::Catalog;
use crate::league::{Cards, Item};
use crate::report::cards::CardInfo;
use crate::report::{Cell, Table};
use crate::text::fold;

/// The JSON form of a result that lists cards: its own keys, and `cards`.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "{About}WithCards")]
pub struct WithCards<About> {
    #[serde(flatten)]
    about: About,
    cards: Vec<OwnedCard>,
}

impl<About: Clone> WithCards<About> {
    pub fn of(catalog: &Catalog, result: &Cards<About>) -> Self {
        WithCards { about: result.about.clone(), cards: owned_cards(catalog, &result.items) }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
struct OwnedCard {
    #[serde(flatten)]
    face: Face,
    available: bool,
    deck_position: Option<u32>,
    offer: Option<i64>,
    /// The positions of the copies that follow it in a deck, where its row stands for them too.
    #[serde(skip)]
    copies: Vec<u32>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Face {
    Known(Box<CardInfo>),
    /// The set no longer has it.
    Dropped {
        id: String,
        name: String,
    },
}

fn owned_cards(catalog: &Catalog, items: &[Item]) -> Vec<OwnedCard> {
    let owned = |item: &Item| OwnedCard {
        face: match item.card {
            Some(card) => Face::Known(Box::new(CardInfo::of(catalog, card))),
            None => Face::Dropped { id: item.id.clone(), name: item.id.clone() },
        },
        available: item.card.is_some(),
        deck_position: item.deck_position,
        offer: item.offer,
        copies: Vec::new(),
    };
    items.iter().map(owned).collect()
}

impl OwnedCard {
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

const COLUMNS: [Column; 11] = [
    ("deck", |card| {
        let positions = card.deck_position.iter().chain(&card.copies).map(u32::to_string);
        figure(card.deck_position.map(|_| positions.collect::<Vec<_>>().join(", ")))
    }),
    ("id", |card| card.id().into()),
    ("name", |card| card.text(|info| info.name.clone())),
    ("type", |card| card.info().map_or("unavailable".to_owned(), CardInfo::type_line).into()),
    ("cost", |card| figure(card.info().and_then(|info| info.cost))),
    ("attack", |card| figure(card.info().and_then(|info| info.attack))),
    ("hp", |card| figure(card.info().and_then(|info| info.hp))),
    ("defense", |card| figure(card.info().and_then(|info| info.defense))),
    ("abilities", |card| card.text(CardInfo::abilities)),
    ("offer", |card| figure(card.offer)),
    ("rarity", |card| card.text(|info| info.rarity.clone().unwrap_or_default())),
];

fn figure(number: Option<impl ToString>) -> Cell {
    number.map_or("".into(), Cell::number)
}

/// The same columns whatever the cards of a mode, for scripts.
pub fn card_csv(catalog: &Catalog, items: &[Item]) -> Table {
    let columns = COLUMNS.into_iter().filter(|&(header, _)| header != "cost" || catalog.mode().has_mana());
    table(&owned_cards(catalog, items), &Vec::from_iter(columns))
}

/// Only the columns that say something, and one row for all the copies of a card, to fit a terminal.
pub fn card_rows(catalog: &Catalog, items: &[Item]) -> String {
    let (mut cards, mut rows) = (Vec::<OwnedCard>::new(), HashMap::new());
    for card in owned_cards(catalog, items) {
        match *rows.entry(card.id().to_owned()).or_insert(cards.len()) {
            first if first < cards.len() => cards[first].copies.extend(card.deck_position),
            _ => cards.push(card),
        }
    }
    let says_something = |&(header, cell): &Column| match header {
        "name" => cards.iter().filter_map(OwnedCard::info).any(|info| fold(&info.name) != fold(&info.id)),
        "defense" => cards.iter().filter_map(OwnedCard::info).any(|info| info.listed_defense().is_some()),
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
