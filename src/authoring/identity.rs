//! Which card a row of a spreadsheet is, if it is one.

use std::collections::{HashMap, HashSet};

use super::cell::{repaired, unusable};
use super::new_card::id_from_name;
use super::spreadsheet::{Cell, Notation, Row};
use super::{Columns, Key, Spreadsheet, vocabulary};
use crate::catalog::{CardId, Catalog};
use crate::text::{counted, fold, fold_name, nearest};

/// A search for a near miss reads every card, so an import compares no more names than this.
const MOST_COMPARISONS: usize = 500_000;

pub enum Identity {
    Known(CardId),
    /// Its id.
    New(String),
    /// A comment, a lone number, or cells of ignored columns only.
    Filler,
    /// A heading between the cards, a sum below them, or a card of which there is nothing but the name.
    Label(String),
}

pub struct Identifier<'a> {
    catalog: &'a Catalog,
    columns: &'a Columns,
    by_name: HashMap<String, Vec<CardId>>,
    /// Folded: the ids that the sheet spells out, and those made for it so far.
    taken: HashSet<String>,
    made_by_name: HashMap<String, String>,
    comparisons_left: usize,
}

impl<'a> Identifier<'a> {
    pub fn new(sheet: &Spreadsheet, columns: &'a Columns, catalog: &'a Catalog) -> Identifier<'a> {
        let mut by_name: HashMap<String, Vec<CardId>> = HashMap::new();
        catalog.cards.iter().for_each(|(id, card)| by_name.entry(fold_name(&card.name)).or_default().push(id));
        let taken =
            columns.by_key.get(&Key::Id).into_iter().flat_map(|&column| sheet.texts(column)).map(fold).collect();
        Identifier {
            catalog,
            columns,
            by_name,
            taken,
            made_by_name: HashMap::new(),
            comparisons_left: MOST_COMPARISONS,
        }
    }

    pub fn identify(&mut self, row: &Row) -> Result<Identity, String> {
        let cell = |key| self.columns.by_key.get(&key).and_then(|&column| Some((column, row.cell(column)?)));
        let naming = [Key::Id, Key::Name].into_iter().find_map(|key| {
            let (column, cell) = cell(key)?;
            let text = cell.to_string();
            let is_meant = !vocabulary::is_placeholder(&text) || !self.named(&text).is_empty();
            is_meant.then(|| (key, repaired(&text).unwrap_or(text), unusable(cell, row.number, column)))
        });
        // A row that was made ready for a card may have its formulas' zeros and its unticked boxes already.
        let is_filled = |cell: &&Cell| !cell.is_placeholder() && vocabulary::switch(&cell.to_string()) != Some(false);
        let filled: Vec<&Cell> =
            self.columns.by_key.keys().filter_map(|&key| Some(cell(key)?.1)).filter(is_filled).collect();
        let is_filler = row.is_a_comment()
            || match filled[..] {
                [] => true,
                [only] => Notation::default().read(&only.to_string()).is_ok(),
                _ => false,
            };
        let Some((key, written, flaw)) = naming else {
            let unnamed = "it has neither an id nor a name; fill one in, or clear the row";
            return if is_filler { Ok(Identity::Filler) } else { Err(unnamed.to_owned()) };
        };
        let has_kind = cell(Key::Kind).is_some_and(|(_, kind)| !kind.is_placeholder());
        // An `id` cell may hold a card's name too, unless the row names a new card of its own.
        let named = if key == Key::Name || !has_kind { self.named(&written) } else { &[] };
        let is_a_sum =
            ["total", "totals", "sum", "average", "mean"].contains(&fold(written.trim_end_matches(':')).as_str());
        // A whole card that is called "Smith" need not be the card `smith`, which has another name.
        let is_an_id = |card| named.is_empty() && (!has_kind || self.catalog.cards.spelling(card) == written);
        match (self.catalog.cards.find(&written), named, flaw) {
            (Some(card), ..) if key == Key::Id || is_an_id(card) => Ok(Identity::Known(card)),
            (_, &[card], _) => Ok(Identity::Known(card)),
            (_, [_, ..], _) => {
                Err(format!("{} have the name `{written}`; give the id", counted(named.len() as u64, "card")))
            }
            _ if is_filler => Ok(Identity::Filler),
            (.., Some(flaw)) => Err(format!("its {key}: {flaw}")),
            _ if (filled.len() == 1 && self.columns.has_values()) || (is_a_sum && !has_kind) => {
                Ok(Identity::Label(written))
            }
            _ if key == Key::Id => Ok(Identity::New(written)),
            _ => self.made_id(&written).map(Identity::New),
        }
    }

    pub fn named(&self, name: &str) -> &[CardId] {
        self.by_name.get(&fold_name(name)).map_or(&[], Vec::as_slice)
    }

    /// The card whose id `id` may be a slip for, of those that `is_free` lets through.
    pub fn lookalike(&mut self, id: &str, is_free: impl Fn(&str) -> bool + Clone) -> Option<&'a str> {
        self.comparisons_left = self.comparisons_left.checked_sub(self.catalog.cards.len())?;
        nearest(id, self.catalog.cards.spellings().filter(|other| is_free(other)))
    }

    /// Names that differ only in their marks make the same id, so the later one gets a number.
    fn made_id(&mut self, name: &str) -> Result<String, String> {
        if let Some(id) = self.made_by_name.get(&fold_name(name)) {
            return Ok(id.clone());
        }
        let stem = id_from_name(name).ok_or_else(|| format!("the name `{name}` makes no id; give it one"))?;
        let (mut id, mut number) = (stem.clone(), 1);
        while self.catalog.cards.find(&id).is_some() || !self.taken.insert(fold(&id)) {
            number += 1;
            id = format!("{stem}-{number}");
        }
        self.made_by_name.insert(fold_name(name), id.clone());
        Ok(id)
    }
}
