//! The shipped sets hold what the manual promises, and their texts are true.

use std::collections::HashSet;
use std::fs::{read_dir, read_to_string};
use std::path::Path;

use toml::{Table, Value};

use super::{SETS, items};
use crate::sandbox::{FIXTURES, REPOSITORY, Sandbox};

/// One table of a set as it is written, gathered from all the files under `folder`.
fn written(folder: &Path, table: &str) -> Table {
    let mut entries = Table::new();
    for path in read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            entries.extend(written(&path, table));
        } else if let Some(Value::Table(found)) = read_to_string(path).unwrap().parse::<Table>().unwrap().remove(table)
        {
            entries.extend(found);
        }
    }
    entries
}

pub fn shipped(set: &str, table: &str) -> Table {
    written(&Path::new(REPOSITORY).join("cards").join(set), table)
}

fn text<'a>(entry: &'a Value, key: &str) -> Option<&'a str> {
    entry.get(key)?.as_str()
}

fn of_kind<'a>(cards: &'a Table, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    cards.values().filter(move |card| text(card, "kind") == Some(kind))
}

#[track_caller]
fn assert_as_in_the_fixture(set: &str, table: &str, keys: &[&str]) {
    let (ours, standard) = (shipped(set, table), written(Path::new(&format!("{FIXTURES}/cards/ref-{set}")), table));
    assert_eq!(ours.keys().collect::<HashSet<_>>(), standard.keys().collect());
    for (id, entry) in &standard {
        for key in keys {
            assert_eq!(ours[id].get(key), entry.get(key), "{table}.{id}.{key}");
        }
    }
}

#[test]
fn the_standard_elements_races_and_effects_are_unchanged() {
    assert_as_in_the_fixture("clash", "race", &["rules"]);
    assert_as_in_the_fixture("clash", "effect", &["rules", "flags", "amount"]);
    for set in ["clash", "field"] {
        assert_as_in_the_fixture(set, "element", &["strong", "weak"]);
        let rules = |sandbox: Sandbox, set: &str| sandbox.json(&format!("--set {set} rules"))["rules"].clone();
        assert_eq!(rules(Sandbox::empty(), set), rules(Sandbox::with_fixtures(), &format!("ref-{set}")));
    }
}

#[test]
fn clash_has_sixty_cards_and_a_dozen_scripted_spells() {
    let cards = shipped("clash", "card");
    assert!(cards.len() >= 60);
    assert!(of_kind(&cards, "magic").filter_map(|card| text(card, "script")).collect::<HashSet<_>>().len() >= 12);
}

#[test]
fn field_has_twenty_cards_of_each_kind_and_a_starter() {
    let cards = shipped("field", "card");
    assert!(of_kind(&cards, "monster").count() >= 20 && of_kind(&cards, "magic").count() >= 20);
    let aimed = || of_kind(&cards, "magic").filter(|card| text(card, "target") != Some("none"));
    assert!(aimed().any(|card| card.get("position").is_some()) && aimed().any(|card| card.get("position").is_none()));
    assert!(shipped("field", "deck").contains_key(shipped("field", "economy")["starter"].as_str().unwrap()));
}

#[test]
fn every_card_has_a_name_a_description_and_a_price_unless_it_is_a_token() {
    for (id, card) in SETS.iter().flat_map(|set| shipped(set, "card")) {
        assert!(["name", "description"].iter().all(|key| card.get(key).is_some()), "{id}");
        assert_ne!(card.get("price").is_some(), card.get("collectible").is_some(), "{id}");
    }
}

fn numbers_in(text: &str) -> HashSet<&str> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect()
}

/// An entry's position, rules and script code: what it does, without the numbers that balancing changes.
fn behaviour(entry: &Value) -> String {
    let rules = entry.get("rules").and_then(Value::as_array).into_iter().flatten();
    let files = rules.chain([entry]).filter_map(|holder| text(holder, "script"));
    let sources: String = files.map(|file| read_to_string(format!("{REPOSITORY}/scripts/{file}")).unwrap()).collect();
    let code: Vec<_> = sources.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    format!("{:?} {code:?}", ["position", "rules", "options", "abilities"].map(|key| entry.get(key)))
}

#[test]
fn descriptions_follow_the_numbers() {
    for set in SETS {
        for (id, entry) in ["card", "race", "effect"].iter().flat_map(|table| shipped(set, table)) {
            let is_only_a_name = entry.as_table().unwrap().keys().eq(["name"]);
            let description = text(&entry, "description").or(is_only_a_name.then_some("")).unwrap();
            assert_eq!(description.contains("{amount}"), entry.get("amount").is_some(), "{id}");
            assert!(numbers_in(description).is_subset(&numbers_in(&behaviour(&entry))), "{id}: {description}");
        }
    }
}

#[test]
fn the_manual_lists_each_deck_as_it_is() {
    let page = read_to_string(format!("{REPOSITORY}/docs/sets.md")).unwrap();
    for set in SETS {
        for deck in items(&Sandbox::empty().json(&format!("--set {set} deck list"))["decks"]) {
            let names: Vec<_> = items(&deck["cards"]).iter().map(|card| card["name"].as_str().unwrap()).collect();
            let counted = |copies: &[&str]| match copies.len() {
                1 => copies[0].to_owned(),
                count => format!("{count} {}", copies[0]),
            };
            let names: Vec<_> = names.chunk_by(|one, next| one == next).map(counted).collect();
            let row = format!("| `{}` | {} |", deck["id"].as_str().unwrap(), names.join(", "));
            assert!(page.contains(&row), "docs/sets.md has no {row}");
        }
    }
}
