//! A card from a name and whatever else is known of it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::cell::CellReader;
use super::revision::Edit;
use super::spreadsheet::Notation;
use super::{Key, Refusal, Revision, Value, surgery};
use crate::catalog::{Body, CardId, Catalog, Keyword, Kind};
use crate::order::{Inserted, Order};

#[derive(Debug, Serialize)]
pub struct NewCard {
    pub id: String,
    /// The card as a `[card.ID]` section, whichever style its file has it in.
    pub toml: String,
    /// The keys that a card must have and that were not given.
    pub placeholders: Vec<Key>,
}

impl NewCard {
    /// Adds the card to `revision`, and checks the result. `title` is its id or its name, `given` are the texts of
    /// its keys, and `like` is a card to take the other keys from.
    pub fn add(
        revision: &mut Revision,
        title: &str,
        given: &[(Key, String)],
        like: Option<CardId>,
        into: Option<&str>,
    ) -> Result<NewCard, Refusal> {
        let catalog = &revision.catalog;
        let title = title.trim();
        let id =
            id_from_name(title).ok_or_else(|| Refusal::new(format!("`{title}` has no letter or digit for an id")))?;
        let is_an_id =
            title.chars().all(|letter| letter.is_lowercase() || letter.is_numeric() || "-_".contains(letter));
        let id = if is_an_id { title.to_owned() } else { id };
        if let Some(taken) = catalog.cards.find(&id) {
            let taken = catalog.cards.spelling(taken);
            return Err(Refusal::new(format!("the set has a card `{taken}` already; choose another id")));
        }

        let inherited = Key::ALL.iter().filter(|key| ![Key::Id, Key::Name, Key::Image, Key::Unfinished].contains(key));
        let mut values: BTreeMap<Key, Value> =
            inherited.filter_map(|&key| Some((key, Value::of(catalog, like?, key)?))).inserted();
        values.insert(Key::Name, Value::Text(title.to_owned()));
        for (key, text) in given {
            if matches!(key, Key::Script | Key::Code) {
                values.retain(|key, _| !matches!(key, Key::Script | Key::Code));
            }
            let reader = CellReader::strict(catalog, *key, Notation::default());
            match text.trim() {
                "" => values.remove(key),
                text => {
                    values.insert(*key, reader.parse(text).map_err(|cause| Refusal::new(format!("--{key}: {cause}")))?)
                }
            };
        }
        let placeholders = fill_required(catalog, &mut values);
        let values = values.into_iter().filter(|(key, value)| !value.is_default(*key, &id));
        let edit = Edit { values: values.map(|(key, value)| (key, Some(value))).collect(), id, meta: Vec::new() };

        revision.add_cards(std::slice::from_ref(&edit), into)?;
        revision.check().map_err(|problems| Refusal::new(format!("{problems}\n\nThe card was not added.")))?;
        Ok(NewCard { toml: surgery::section("card", &edit.id, &edit.settings()), id: edit.id, placeholders })
    }
}

/// "Frost Wyrm" as `frost-wyrm`, and its upgrade "Frost Wyrm+" as `frost-wyrm-plus`.
pub fn id_from_name(name: &str) -> Option<String> {
    let name = name.to_lowercase().replace(['\'', '’'], "").replace('+', " plus ");
    let is_separator =
        |letter: char| !letter.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(letter);
    let words: Vec<&str> = name.split(is_separator).filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-"))
}

/// Gives the missing keys values that are ordinary in this set, and returns those keys.
fn fill_required(catalog: &Catalog, values: &mut BTreeMap<Key, Value>) -> Vec<Key> {
    let text = |text: &str| Value::Text(text.to_owned());
    let has_any = |keys: &[Key]| keys.iter().any(|key| values.contains_key(key));
    let is_cast = has_any(&[Key::Script, Key::Code, Key::Trap])
        || (has_any(&[Key::Target, Key::Options]) && !has_any(&[Key::Attack, Key::Hp, Key::Race, Key::Abilities]));
    let kind = values.get(&Key::Kind).and_then(|kind| Kind::parse(&kind.to_string()));
    let kind = kind.unwrap_or(if is_cast { Kind::Magic } else { Kind::Monster });
    // Where cards are paid for, their numbers are small.
    let (has_mana, unit) = if catalog.mode().has_mana() { (true, 1) } else { (false, 10) };
    let median = |key| {
        let alike = catalog.cards.iter().filter(|(_, card)| card.kind == kind);
        let mut numbers: Vec<i64> = alike.filter_map(|(id, _)| Value::of(catalog, id, key)?.number()).collect();
        numbers.order();
        (key, Value::Number(numbers.get(numbers.len() / 2).copied().unwrap_or(2 * unit)))
    };

    let mut required = vec![(Key::Kind, text(kind.word()))];
    required.extend(has_mana.then(|| median(Key::Cost)));
    match catalog.mode().body_of(kind) {
        Body::Fighter => {
            let numbers = [Key::Attack, Key::Hp, Key::Defense].into_iter();
            required.extend(numbers.filter(|key| key.applies_to(catalog.mode(), Some(kind))).map(median));
        }
        _ if has_any(&[Key::Rules, Key::Options, Key::Trap]) => {}
        _ => {
            required.push((Key::Target, text("ally")));
            let code = match values.get(&Key::Target).map(Value::to_string).as_deref() {
                Some("foe") => "target.add_hp(-amount);",
                Some("none") if has_mana => "player.draw(amount);",
                Some("none") => "me.carry(amount);",
                _ => "target.add_hp(amount);",
            };
            if !values.contains_key(&Key::Script) && !values.contains_key(&Key::Code) {
                required.extend([(Key::Amount, Value::Number(unit)), (Key::Code, text(code))]);
            }
        }
    }
    required.retain(|(key, _)| !values.contains_key(key));
    values.extend(required.iter().cloned());
    required.into_iter().map(|(key, _)| key).collect()
}
