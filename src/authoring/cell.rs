//! From what a person typed in a cell or a flag to a key's value.

use std::collections::BTreeMap;

use encoding_rs::WINDOWS_1252;
use toml_edit::{Document, Item};
use unicode_normalization::UnicodeNormalization;

use super::new_card::id_from_name;
use super::spreadsheet::{Cell, Notation, column_letters, trimmed};
use super::surgery::key_text;
use super::value::script_path;
use super::{Key, Value, vocabulary};
use crate::catalog::{Catalog, Flag, Id, Keyword, Kind, Registry, Step, TargetSide};
use crate::content::flag_meant;
use crate::text::{fold, hint, nearest};

/// Reads the cells of one column.
pub struct CellReader<'a> {
    pub catalog: &'a Catalog,
    pub key: Key,
    pub notation: Notation,
    pub new_ids: NewIds,
    pub kinds: &'a [vocabulary::ToldKind],
}

/// Which elements and races that the set lacks are let through, as they are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NewIds {
    None,
    UnlikeTheOld,
    Any,
}

impl CellReader<'_> {
    pub fn strict(catalog: &Catalog, key: Key, notation: Notation) -> CellReader<'_> {
        CellReader { catalog, key, notation, new_ids: NewIds::None, kinds: &[] }
    }

    /// A cell that only restates `current` gives `current`, whatever a trip through a spreadsheet did to its spelling.
    pub fn read(
        &self,
        cell: &Cell,
        (row, column): (usize, usize),
        current: Option<&Value>,
    ) -> Result<Option<Value>, String> {
        if let (Cell::Number(number), true) = (cell, self.key.holds_a_number()) {
            let whole = Notation::whole(*number).map_err(|cause| format!("`{number}` {cause}"))?;
            return Ok(Some(Value::Number(whole)));
        }
        let text = cell.to_string();
        let (typed, known) = (comparable(&text), current.map(|value| comparable(&value.to_string())));
        let is_no_value = || match self.key {
            Key::Name | Key::Description => false,
            Key::Target if !self.key.is_required(self.catalog.mode(), Kind::Magic) => true,
            Key::Image | Key::Script | Key::Code | Key::Rules | Key::Rarity | Key::Tags => true,
            key => CellReader::strict(self.catalog, key, self.notation).parse(&text).is_err(),
        };
        match (&known, repaired(&text), unusable(cell, row, column)) {
            (Some(known), ..) if typed == *known => Ok(current.cloned()),
            (Some(known), Some(repaired), _) if comparable(&repaired) == *known => Ok(current.cloned()),
            (.., Some(flaw)) => Err(flaw),
            (_, Some(repaired), _) => Err(format!(
                "the text looks like `{repaired}` opened in the wrong encoding; open the CSV file as UTF-8"
            )),
            (Some(known), ..) if lost_letters(&typed, known) => {
                Err(format!("saving turned letters of `{known}` into `?`; save the file as CSV UTF-8 or .xlsx"))
            }
            _ if cell.is_placeholder() || (vocabulary::is_nothing(&text) && is_no_value()) => Ok(None),
            _ => self.parse(&text).map(Some),
        }
    }

    pub fn parse(&self, text: &str) -> Result<Value, String> {
        let catalog = self.catalog;
        // Keyboards for Chinese and Japanese type digits and Latin letters in a wide form.
        let narrow: String = text.nfkc().collect();
        Ok(match self.key {
            Key::Cost | Key::Attack | Key::Hp | Key::Defense | Key::Amount | Key::Position | Key::Price => {
                Value::Number(self.notation.read(&narrow)?)
            }
            Key::Kind => Value::Text(self.kind(&narrow)?.to_string()),
            Key::Target if text.starts_with(['{', '[', '"']) => targets(text)?,
            Key::Target => Value::Text(word::<TargetSide>(&narrow)?),
            Key::On => Value::Text(word::<Step>(&narrow)?),
            Key::Element => Value::Text(self.old_or_new(&catalog.elements, text, |element| &element.name)?),
            Key::Race => Value::Text(self.old_or_new(&catalog.races, text, |race| &race.name)?),
            Key::Collectible | Key::Unfinished | Key::Trap => {
                Value::Flag(vocabulary::switch(&narrow).ok_or_else(|| format!("`{text}` is neither true nor false"))?)
            }
            Key::Effects => Value::Effects(split_list(text).map(|item| self.effect(item)).collect::<Result<_, _>>()?),
            Key::Rules => Value::Rules(values(text, "a rule is written like { on = \"after\", add_attack = 5 }")?),
            Key::Tags => {
                let spelled = |tag| catalog.tags.find(tag).map_or(tag, |known| catalog.tags.spelling(known)).to_owned();
                Value::Words(split_list(text).map(spelled).collect())
            }
            Key::Flags => Value::Words(split_list(&narrow).map(word::<Flag>).collect::<Result<_, _>>()?),
            Key::Options | Key::Abilities => Value::Choices(choices(text)?),
            Key::Numbers => Value::Numbers(self.numbers(&narrow)?),
            Key::Rarity => {
                let mut listed = catalog.economy.rarities.iter().map(|(rarity, _)| rarity.as_str());
                Value::Text(listed.find(|rarity| fold(rarity) == fold(text)).unwrap_or(text).to_owned())
            }
            Key::Script => Value::Text(script_path(&text.replace('\\', "/")).to_owned()),
            Key::Image => Value::Text(text.replace('\\', "/")),
            Key::Id | Key::Name | Key::Description | Key::Code => Value::Text(text.replace("\r\n", "\n")),
        })
    }

    fn kind(&self, text: &str) -> Result<Kind, String> {
        vocabulary::kind(text, self.kinds).flatten().ok_or_else(|| {
            let flags = format!(", or say what it is with --kind '{text}=monster', '{text}=magic' or '{text}=skip'");
            let flags = if self.new_ids == NewIds::None { "" } else { &flags };
            format!("`{text}` is no kind of card; write monster or magic{flags}")
        })
    }

    fn old_or_new<I: Id, T>(
        &self,
        table: &Registry<I, T>,
        text: &str,
        name: fn(&T) -> &String,
    ) -> Result<String, String> {
        id_of(table, text, name).or_else(|unknown| match self.new_ids {
            _ if id_from_name(text).is_none() => Err(unknown),
            NewIds::None => Err(unknown),
            NewIds::UnlikeTheOld if nearest(text, table.spellings()).is_some() => {
                Err(format!("{unknown} If it is a new one, add --create"))
            }
            _ => Ok(text.to_owned()),
        })
    }

    /// `bite=3; turns=2`.
    fn numbers(&self, text: &str) -> Result<BTreeMap<String, i64>, String> {
        let mut numbers = BTreeMap::new();
        for item in split_list(text) {
            let (name, number) =
                item.split_once('=').ok_or_else(|| format!("`{item}` is no named number; write it as in bite=3"))?;
            if numbers.insert(name.trim().to_owned(), self.notation.read(number.trim())?).is_some() {
                return Err(format!("`{}` is given twice; keep one", name.trim()));
            }
        }
        Ok(numbers)
    }

    /// `silence`, `buff=15`, or as a card shows it, `Buff 15`.
    fn effect(&self, text: &str) -> Result<(String, Option<i64>), String> {
        let or_a_flag = |unknown| match flag_meant(text, self.catalog.mode()) {
            Some(flag) => format!(
                "there is no effect `{text}`; write `{flag}` in a column `flags`, or define `[effect.{}]` with `flags = [\"{flag}\"]`",
                fold(text)
            ),
            None => unknown,
        };
        let find = |name: &str| id_of(&self.catalog.effects, name.trim(), |effect| &effect.name).map_err(or_a_flag);
        let spaced = || text.rsplit_once(' ').filter(|(_, amount)| amount.ends_with(|c: char| c.is_ascii_digit()));
        match (find(text), text.rsplit_once(['=', ':']).or_else(spaced)) {
            (Err(_), Some((name, amount))) => Ok((find(name)?, Some(self.notation.read(amount.trim())?))),
            (id, _) => Ok((id?, None)),
        }
    }
}

/// What is wrong with a cell, whichever key it is for.
pub fn unusable(cell: &Cell, row: usize, column: usize) -> Option<String> {
    let (what, fix) = match cell {
        Cell::Unusable { what, fix } => (what.clone(), *fix),
        Cell::Text(text) if vocabulary::is_formula_error(trimmed(text)) => {
            return unusable(&Cell::error(trimmed(text)), row, column);
        }
        Cell::Text(_) | Cell::Number(_) => return None,
    };
    Some(format!("the cell holds {what}; see {}{row}, and {fix}", column_letters(column)))
}

pub fn comparable(text: &str) -> String {
    trimmed(text).replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ").nfc().collect()
}

/// `Ã©clair` as `éclair`: Excel opens UTF-8 as Windows-1252 unless told.
pub fn repaired(text: &str) -> Option<String> {
    let (bytes, _, is_lossy) = WINDOWS_1252.encode(text);
    let repaired = str::from_utf8(&bytes).ok().filter(|_| !is_lossy && !text.is_ascii())?;
    // A capital before a closing mark, as in `CAFÉ…`, happens to be UTF-8 too.
    let is_chance = repaired.chars().all(|letter| letter.is_ascii() || ('\u{180}'..'\u{370}').contains(&letter));
    (!is_chance).then(|| repaired.to_owned())
}

/// Whether `typed` is `known` with `?` for the letters that Windows-1252 lacks.
fn lost_letters(typed: &str, known: &str) -> bool {
    let is_lacking = |letter: char| WINDOWS_1252.encode(letter.encode_utf8(&mut [0; 4])).2;
    let rest = |text: &str| text.chars().filter(|&letter| letter != '?' && !is_lacking(letter)).collect::<String>();
    typed.matches('?').count() > known.matches('?').count()
        && known.chars().any(is_lacking)
        && !typed.chars().any(is_lacking)
        && rest(typed) == rest(known)
}

fn word<K: Keyword>(text: &str) -> Result<String, String> {
    let unknown = || format!("`{text}` is not one of its values; {}", hint(text, K::WORDS.iter().copied()));
    K::parse(text).map(|keyword| keyword.word().to_owned()).ok_or_else(unknown)
}

/// The id, as it was defined, of the entry with that id or name.
fn id_of<I: Id, T>(table: &Registry<I, T>, text: &str, name: fn(&T) -> &String) -> Result<String, String> {
    let named = || table.iter().find(|(_, entry)| fold(name(entry)) == fold(text)).map(|(id, _)| id);
    let id = table
        .find(text)
        .or_else(|| table.find(&text.nfkc().collect::<String>()))
        .or_else(named)
        .map_or_else(|| table.require(text), Ok);
    id.map(|id| table.spelling(id).to_owned()).map_err(|unknown| unknown.to_string())
}

/// At semicolons, line breaks, and commas outside a number.
fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let is_separator =
        |&(at, mark): &(usize, &str)| mark != "," || !text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let ends = text.match_indices([';', ',', '\n']).filter(is_separator).map(|(at, _)| at).chain([text.len()]);
    let items: Vec<&str> =
        ends.scan(0, |start, end| Some(trimmed(&text[std::mem::replace(start, end + 1)..end]))).collect();
    items.into_iter().filter(|item| !item.is_empty())
}

/// TOML values, with or without the brackets of a list.
fn values(text: &str, example: &str) -> Result<Vec<String>, String> {
    let list = if text.starts_with('[') { format!("x={text}") } else { format!("x=[{text}\n]") };
    let document = Document::parse(list.as_str()).map_err(|error| format!("{}; {example}", error.message().trim()))?;
    let items = document.get("x").and_then(Item::as_array).filter(|_| document.len() == 1).ok_or(example)?;
    Ok(items.iter().filter_map(|item| Some(list[item.span()?].to_owned())).collect())
}

/// `id = { … }` for each, with or without the braces of a table.
fn choices(text: &str) -> Result<Vec<String>, String> {
    let table = if text.starts_with('{') { format!("x={text}") } else { format!("x={{{text}\n}}") };
    let example = "each is written like burn = { target = \"foe\", rules = [{ to = \"target\", add_hp = -5 }] }";
    let document = Document::parse(table.as_str()).map_err(|error| format!("{}; {example}", error.message().trim()))?;
    let entries = document.get("x").and_then(Item::as_inline_table).filter(|_| document.len() == 1).ok_or(example)?;
    let pair = |(keys, value): (Vec<&toml_edit::Key>, &toml_edit::Value)| {
        let keys: Vec<String> = keys.iter().map(|key| key_text(key.get())).collect();
        Some(format!("{} = {}", keys.join("."), &table[value.span()?]))
    };
    Ok(entries.get_values().into_iter().filter_map(pair).collect())
}

/// One TOML value, or several for a list.
fn targets(text: &str) -> Result<Value, String> {
    let example = "a target is written like foe, or { side = \"ally\", zone = \"dead\" }";
    let items = values(text, example)?;
    Ok(Value::Targets(if let [only] = &items[..] { only.clone() } else { format!("[{}]", items.join(", ")) }))
}
