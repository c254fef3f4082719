//! Cards as a table.

use super::CardInfo;
use crate::authoring::{Fingerprint, Key, Value, meta, number_columns};
use crate::catalog::{CardId, Catalog};
use crate::report::{Cell, Table};

type Column = (&'static str, fn(&CardInfo) -> Cell);

const COLUMNS: [Column; 11] = [
    ("id", |card| card.id.clone().into()),
    ("name", |card| card.name.clone().into()),
    ("type", |card| card.type_line().into()),
    ("tags", |card| card.tags.join(", ").into()),
    ("cost", |card| figure(card.cost)),
    ("attack", |card| figure(card.attack)),
    ("hp", |card| figure(card.hp)),
    ("defense", |card| figure(card.listed_defense())),
    ("abilities", |card| card.abilities().into()),
    ("rarity", |card| card.rarity.clone().unwrap_or_default().into()),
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

/// Every key of each card, in the form that `card import` reads back. `saved` is the set without any patch.
pub fn card_spreadsheet(catalog: &Catalog, cards: &[CardId], saved: Option<&Catalog>) -> Table {
    let keys: Vec<Key> = Key::of_mode(catalog.mode()).filter(|&key| key != Key::Numbers).collect();
    let (numbers, own) = (number_columns::of_set(catalog), meta::names(catalog));
    let titles = keys.iter().map(Key::to_string).chain(numbers.iter().map(|(_, title)| title.clone()));
    let titles = titles.chain(own.iter().map(|name| meta::title(name)));
    let mut table = Table::new(titles.chain([Fingerprint::COLUMN.to_owned()]));
    let cell = |value: Option<Value>| match value {
        Some(Value::Number(number)) => Cell::number(number),
        value => value.map(|value| value.to_string()).unwrap_or_default().into(),
    };
    for &card in cards {
        let cells = keys.iter().map(|&key| cell(Value::of(catalog, card, key)));
        let cells = cells.chain(numbers.iter().map(|(name, _)| figure(catalog.cards[card].numbers.get(name))));
        let cells = cells.chain(own.iter().map(|name| cell(meta::value(&catalog.cards[card], name))));
        let fingerprint =
            |saved: &Catalog| Some(Fingerprint::of(saved, saved.cards.find(catalog.cards.spelling(card))?));
        table.push(cells.chain([saved.and_then(fingerprint).map(|it| it.to_string()).unwrap_or_default().into()]));
    }
    table
}
