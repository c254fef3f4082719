//! From what a person typed in a cell or a flag to a key's value.

use encoding_rs::WINDOWS_1252;
use toml_edit::{Document, Item};
use unicode_normalization::UnicodeNormalization;

use super::spreadsheet::{Cell, Notation, trimmed};
use super::value::script_path;
use super::{Key, Value};
use crate::catalog::{Catalog, Id, Keyword, Kind, Registry, Step, TargetSide};
use crate::text::{fold, hint, looks_like_a_formula};

const YES: [&str; 12] = ["true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro", "ja"];
const NO: [&str; 10] = ["false", "no", "n", "0", "falsch", "faux", "falso", "onwaar", "nein", "non"];
const FORMULA_ERRORS: [&str; 9] =
    ["#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"];

/// Reads the cells of one column.
pub struct CellReader<'a> {
    pub catalog: &'a Catalog,
    pub key: Key,
    pub notation: Notation,
}

impl CellReader<'_> {
    /// A cell that only restates `current` gives `current`, whatever a trip through a spreadsheet did to its spelling.
    pub fn read(&self, cell: &Cell, current: Option<&Value>) -> Result<Value, String> {
        let text = match cell {
            Cell::Unusable(what) => return Err(format!("the cell holds {what}")),
            Cell::Number(number) if self.key.holds_a_number() => {
                return Notation::whole(*number).map(Value::Number).map_err(|cause| format!("`{number}` {cause}"));
            }
            Cell::Number(number) => number.to_string(),
            Cell::Text(text) => unguarded(text).to_owned(),
        };
        let (typed, known) = (comparable(&text), current.map(|value| comparable(&value.to_string())));
        let repaired = repaired(&text);
        match (current, &known, repaired) {
            (Some(current), Some(known), _) if typed == *known => Ok(current.clone()),
            (Some(current), Some(known), Some(repaired)) if comparable(&repaired) == *known => Ok(current.clone()),
            (_, _, Some(repaired)) => Err(format!(
                "the text looks like `{repaired}` opened in the wrong encoding; open the CSV file as UTF-8"
            )),
            (_, Some(known), _) if lost_letters(&typed, known) => {
                Err(format!("saving turned letters of `{known}` into `?`; save the file as CSV UTF-8 or .xlsx"))
            }
            _ if FORMULA_ERRORS.contains(&typed.as_str()) || is_libreoffice_error(&typed) => {
                let fix = if self.key.holds_a_number() {
                    "mend its formula"
                } else {
                    "text that starts with = + - @ needs a ' first"
                };
                Err(format!("the cell holds the spreadsheet error {typed}; {fix}"))
            }
            _ => self.parse(&text),
        }
    }

    pub fn parse(&self, text: &str) -> Result<Value, String> {
        let catalog = self.catalog;
        // Keyboards for Chinese and Japanese type digits and Latin letters in a wide form.
        let narrow: String = text.nfkc().collect();
        Ok(match self.key {
            Key::Attack | Key::Hp | Key::Defense | Key::Amount | Key::Position | Key::Price => {
                Value::Number(self.notation.read(&narrow)?)
            }
            Key::Kind => Value::Text(word::<Kind>(&narrow)?),
            Key::Target => Value::Text(word::<TargetSide>(&narrow)?),
            Key::On => Value::Text(word::<Step>(&narrow)?),
            Key::Element => Value::Text(id_of(&catalog.elements, text, |element| &element.name)?),
            Key::Race => Value::Text(id_of(&catalog.races, text, |race| &race.name)?),
            Key::Collectible if YES.contains(&text.to_lowercase().as_str()) => Value::Flag(true),
            Key::Collectible if NO.contains(&text.to_lowercase().as_str()) => Value::Flag(false),
            Key::Collectible => return Err(format!("`{text}` is neither `true` nor `false`")),
            Key::Effects => {
                Value::Effects(split_effects(text).map(|item| self.effect(item)).collect::<Result<_, _>>()?)
            }
            Key::Rules => Value::Rules(rules(text)?),
            Key::Script => Value::Text(script_path(&text.replace('\\', "/")).to_owned()),
            Key::Image => Value::Text(text.replace('\\', "/")),
            Key::Id | Key::Name | Key::Description | Key::Code => Value::Text(text.replace("\r\n", "\n")),
        })
    }

    /// `silence`, `buff=15`, or as a card shows it, `Buff 15`.
    fn effect(&self, text: &str) -> Result<(String, Option<i64>), String> {
        let find = |name: &str| id_of(&self.catalog.effects, name.trim(), |effect| &effect.name);
        let spaced = || text.rsplit_once(' ').filter(|(_, amount)| amount.ends_with(|c: char| c.is_ascii_digit()));
        match (find(text), text.rsplit_once(['=', ':']).or_else(spaced)) {
            (Err(_), Some((name, amount))) => Ok((find(name)?, Some(self.notation.read(amount.trim())?))),
            (id, _) => Ok((id?, None)),
        }
    }
}

/// Without padding, and without the `'` that keeps a spreadsheet from running the text.
pub fn unguarded(text: &str) -> &str {
    let text = trimmed(text);
    text.strip_prefix('\'').filter(|rest| looks_like_a_formula(rest)).map_or(text, trimmed)
}

fn comparable(text: &str) -> String {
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

fn is_libreoffice_error(text: &str) -> bool {
    text.strip_prefix("Err:5").is_some_and(|code| code.len() == 2 && code.parse::<u8>().is_ok())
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
fn split_effects(text: &str) -> impl Iterator<Item = &str> {
    let is_separator =
        |&(at, mark): &(usize, &str)| mark != "," || !text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let ends = text.match_indices([';', ',', '\n']).filter(is_separator).map(|(at, _)| at).chain([text.len()]);
    let items: Vec<&str> =
        ends.scan(0, |start, end| Some(trimmed(&text[std::mem::replace(start, end + 1)..end]))).collect();
    items.into_iter().filter(|item| !item.is_empty())
}

/// Inline tables, with or without the brackets of a list.
fn rules(text: &str) -> Result<Vec<String>, String> {
    let list = if text.starts_with('[') { format!("x={text}") } else { format!("x=[{text}\n]") };
    let example = "a rule is written like { on = \"after\", add_attack = 5 }";
    let document = Document::parse(list.as_str()).map_err(|error| format!("{}; {example}", error.message().trim()))?;
    let items = document.get("x").and_then(Item::as_array).filter(|_| document.len() == 1).ok_or(example)?;
    Ok(items.iter().filter_map(|item| Some(list[item.span()?].to_owned())).collect())
}
