//! A game written down as a `[test.ID]`.

use std::path::Path;

use serde_json::Value as Json;
use toml_edit::{DocumentMut, InlineTable};

use super::Refusal;
use super::surgery::{Written, key_text};
use super::value::quoted;
use crate::catalog::{CardId, limits};
use crate::content::read_text;
use crate::game::{Game, State};
use crate::text::fold;

pub struct NewTest<'a> {
    pub name: &'a str,
    pub decks: [&'a [CardId]; 2],
    /// From [`patch_lines`].
    pub patch: &'a [String],
    /// Before the first move.
    pub start: &'a State,
    pub game: &'a Game,
}

impl NewTest<'_> {
    /// It expects the outcome, and of the cards only what the moves changed, so that it says what it is about.
    pub fn toml(&self) -> String {
        let (game, state) = (self.game, self.game.state(None));
        let list = |items: Vec<String>| Written::List(items.iter().map(|item| quoted(item)).collect());
        let mut lines = vec![format!("[test.{}]", key_text(self.name))];
        lines.extend(self.patch.iter().map(|line| format!("patch.{line}")));
        for (seat, deck) in ["a", "b"].into_iter().zip(self.decks) {
            let ids = deck.iter().map(|&card| game.catalog().cards.spelling(card).to_owned());
            lines.push(format!("{seat} = {}", list(ids.collect())));
        }
        match game.seed() {
            0 => {}
            seed if i64::try_from(seed).is_ok() => lines.push(format!("seed = {seed}")),
            seed => lines.push(format!("seed = \"{seed}\"")),
        }
        lines.push(format!("moves = {}", list(game.moves().iter().map(ToString::to_string).collect())));

        let [before, after] = [self.start, &state].map(|state| serde_json::json!(state));
        for key in ["rounds", "winner", "carry", "last"].into_iter().filter(|&key| before[key] != after[key]) {
            lines.push(format!("expect.{key} = {}", inline(&after[key])));
        }
        for (slot, card) in after["cards"].as_object().into_iter().flatten() {
            let mut changed = card.as_object().cloned().unwrap_or_default();
            changed.retain(|key, value| before["cards"][slot][key] != *value);
            if let Some(Json::Object(amounts)) = changed.get_mut("amounts") {
                amounts.retain(|id, amount| before["cards"][slot]["amounts"][id].as_i64().unwrap_or(0) != *amount);
            }
            changed.retain(|_, value| value.as_object().is_none_or(|table| !table.is_empty()));
            if !changed.is_empty() {
                lines.push(format!("expect.cards.{slot} = {}", inline(&changed.into())));
            }
        }
        if let Some(seat) = game.turn().filter(|_| state.rounds == 0) {
            lines.push(format!("expect.legal = {}", list(game.legal(seat).iter().map(ToString::to_string).collect())));
        }
        lines.join("\n") + "\n"
    }
}

fn inline(value: &Json) -> String {
    match value {
        Json::String(text) => quoted(text),
        Json::Array(items) => Written::List(items.iter().map(inline).collect()).to_string(),
        Json::Object(table) => {
            let pairs: Vec<String> =
                table.iter().map(|(key, value)| format!("{} = {}", key_text(key), inline(value))).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
        plain => plain.to_string(),
    }
}

/// Valid `--patch` arguments as one patch, in lines such as `card.smith.attack = 30`.
pub fn patch_lines(arguments: &[String]) -> Result<Vec<String>, Refusal> {
    let mut leaves: Vec<(Vec<String>, String)> = Vec::new();
    for argument in arguments {
        let text = read_text(Path::new(argument), limits::FILE_BYTES).unwrap_or_else(|_| argument.clone());
        let with_quotes = |error| match text.split_once('=') {
            Some((path, word)) => format!("{path}={}", quoted(word.trim())).parse(),
            None => Err(error),
        };
        let document = text.parse::<DocumentMut>().or_else(with_quotes).map_err(Refusal::new)?;
        add_leaves(&[], &document.into_table().into_inline_table(), &mut leaves);
    }
    let line = |(path, value): (Vec<String>, String)| {
        format!("{} = {value}", path.iter().map(|key| key_text(key)).collect::<Vec<_>>().join("."))
    };
    Ok(leaves.into_iter().map(line).collect())
}

fn add_leaves(above: &[String], table: &InlineTable, leaves: &mut Vec<(Vec<String>, String)>) {
    for (key, value) in table {
        // An id keeps the spelling that it first had, so that TOML sees one table.
        let siblings = leaves.iter().filter_map(|(path, _)| path.strip_prefix(above)?.first());
        let key = siblings.into_iter().find(|known| fold(known) == fold(key)).map_or(key, String::as_str);
        let path = [above, &[key.to_owned()]].concat();
        match value.as_inline_table().filter(|inner| !inner.is_empty()) {
            Some(inner) => add_leaves(&path, inner, leaves),
            None => {
                leaves.retain(|(known, _)| !known.starts_with(&path) && !path.starts_with(known));
                leaves.push((path, value.clone().decorated("", "").to_string()));
            }
        }
    }
}
