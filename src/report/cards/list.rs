//! Cards as a table.

use super::CardInfo;
use crate::authoring::{Key, Value};
use crate::catalog::{CardId, Catalog};
use crate::report::{Cell, Table};

type Column = (&'static str, fn(&CardInfo) -> Cell);

const COLUMNS: [Column; 8] = [
    ("id", |card| card.id.clone().into()),
    ("name", |card| card.name.clone().into()),
    ("type", |card| card.type_line().into()),
    ("attack", |card| figure(card.attack)),
    ("hp", |card| figure(card.hp)),
    ("defense", |card| figure(card.defense)),
    ("abilities", |card| card.abilities().into()),
    ("price", |card| figure(card.price)),
];

fn figure(number: Option<impl ToString>) -> Cell {
    number.map_or_else(|| "".into(), Cell::number)
}

/// One row a card, in the order given. A column that none of them has a use for is left out.
pub fn card_table(cards: &[CardInfo]) -> Table {
    let is_used = |&&(header, cell): &&Column| match header {
        "id" => true,
        "name" => cards.iter().any(|card| card.name != card.id),
        _ => cards.iter().any(|card| cell(card) != "".into()),
    };
    let columns: Vec<&Column> = COLUMNS.iter().filter(is_used).collect();
    let mut table = Table::new(columns.iter().map(|(header, _)| *header));
    for card in cards {
        table.push(columns.iter().map(|(_, cell)| cell(card)));
    }
    table
}

/// Every key of each card, in the form that `card import` reads back.
pub fn card_spreadsheet(catalog: &Catalog, cards: &[CardId]) -> Table {
    let keys: Vec<Key> = Key::of_mode(catalog.mode()).collect();
    let mut table = Table::new(keys.iter().map(Key::to_string));
    for &card in cards {
        table.push(keys.iter().map(|&key| match Value::of(catalog, card, key) {
            Some(Value::Number(number)) => Cell::number(number),
            value => value.map(|value| value.to_string()).unwrap_or_default().into(),
        }));
    }
    table
}
