//! A game written down as a `[test.ID]`.

use std::path::Path;

use serde_json::Value as Json;
use toml_edit::{DocumentMut, InlineTable};

use super::Refusal;
use super::surgery::{Written, key_text};
use super::value::quoted;
use crate::catalog::{CardId, ModeKind, limits};
use crate::content::format::{Scope, Shape};
use crate::content::{Encoding, Section};
use crate::game::{Game, Hands, State};
use crate::text::fold;

pub struct NewTest<'a> {
    pub name: &'a str,
    pub decks: [&'a [CardId]; 2],
    pub hands: Hands,
    /// From [`patch_lines`].
    pub patch: &'a [String],
    /// Before the first move.
    pub start: &'a State,
    pub game: &'a Game,
}

impl NewTest<'_> {
    /// It expects the outcome, and of the cards only what the moves changed, so that it says what it is about.
    pub fn toml(&self) -> String {
        let (game, state, mode) = (self.game, self.game.state(None), self.game.catalog().mode());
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
        lines.extend((self.hands == Hands::InOrder && !mode.has_mana()).then(|| "hands = true".to_owned()));
        lines.push(format!("moves = {}", list(game.moves().iter().map(ToString::to_string).collect())));

        let [before, after] = [self.start, &state].map(|state| serde_json::json!(state));
        for key in ["rounds", "winner", "carry", "last"].into_iter().filter(|&key| before[key] != after[key]) {
            lines.push(format!("expect.{key} = {}", inline(&after[key])));
        }
        if let Some(seat) = game.turn().filter(|_| state.turn.is_some() || state.choosing.is_some()) {
            lines.push(format!("expect.turn = {}", quoted(&seat.to_string())));
        }
        let entities = |table| after[table].as_object().into_iter().flatten().map(move |entity| (table, entity));
        for (table, (slot, card)) in ["players", "cards"].into_iter().flat_map(entities) {
            let mut changed = card.as_object().cloned().unwrap_or_default();
            changed.retain(|key, value| before[table][slot][key] != *value && is_expectable(mode, &[table, slot, key]));
            if let Some(Json::Object(amounts)) = changed.get_mut("amounts") {
                amounts.retain(|id, amount| before[table][slot]["amounts"][id].as_i64().unwrap_or(0) != *amount);
            }
            changed.retain(|_, value| value.as_object().is_none_or(|table| !table.is_empty()));
            // The size of the hand tells of a turn's draws.
            let is_only_drawn = mode.has_mana() && before[table][slot]["zone"] == "deck" && card["zone"] == "hand";
            if changed.len() > usize::from(is_only_drawn) {
                lines.push(format!("expect.{table}.{slot} = {}", inline(&changed.into())));
            }
        }
        let is_at_the_start = if mode.has_mana() { game.moves().is_empty() } else { state.rounds == 0 };
        if let Some(seat) = game.turn().filter(|_| is_at_the_start || state.choosing.is_some()) {
            lines.push(format!("expect.legal = {}", list(game.legal(seat).iter().map(ToString::to_string).collect())));
        }
        lines.join("\n") + "\n"
    }
}

/// A state tells more than a test can ask for.
fn is_expectable(mode: ModeKind, path: &[&str]) -> bool {
    let within = |shape: Shape, name: &&str| match shape {
        Shape::Table(keys) => {
            keys.iter().find(|key| key.name == *name && key.scope.overlaps(Scope::of(mode, None))).map(|key| key.shape)
        }
        Shape::Map(value) => Some(*value),
        _ => None,
    };
    ["expect"].iter().chain(path).try_fold(Shape::Table(Section::Test.keys()), within).is_some()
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
pub fn patch_lines(arguments: &[String], encoding: Encoding) -> Result<Vec<String>, Refusal> {
    let mut leaves: Vec<(Vec<String>, String)> = Vec::new();
    for argument in arguments {
        let text = encoding.read(Path::new(argument), limits::FILE_BYTES).unwrap_or_else(|_| argument.clone());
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
