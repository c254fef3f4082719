//! The command that plays a game again, for whoever has to mend its fault.

use crate::battle::{BySeat, Fault, Move};
use crate::catalog::{CardId, Catalog};
use crate::cli::{Context, Failure};

pub struct Rerun<'a> {
    pub decks: &'a BySeat<Vec<CardId>>,
    pub players: &'a BySeat<String>,
    pub seed: u64,
    /// The moves that people made, in the order in which they were asked.
    pub typed: &'a [Move],
}

impl Rerun<'_> {
    pub fn after(&self, context: &Context, catalog: &Catalog, fault: &Fault) -> Failure {
        Failure::refused(format!(
            "{fault}\nNothing was saved. To play this game again:\n  {}",
            self.command(context, catalog)
        ))
    }

    fn command(&self, context: &Context, catalog: &Catalog) -> String {
        let ids = |deck: &Vec<CardId>| {
            // The comma keeps a deck of one card from being taken for the set's deck of that name.
            let end = if deck.len() == 1 { "," } else { "" };
            deck.iter().map(|&card| catalog.cards.spelling(card)).collect::<Vec<_>>().join(",") + end
        };
        let mut words = vec!["duelsmith".to_owned(), "play".to_owned()];
        words.extend(self.decks.0.iter().map(ids));
        let mut flag = |name: &str, value: String| words.extend([name.to_owned(), value]);
        self.players.0.iter().for_each(|player| flag("--player", player.clone()));
        flag("--seed", self.seed.to_string());
        context.globals.dir.iter().for_each(|dir| flag("--dir", dir.display().to_string()));
        flag("--set", catalog.id.clone());
        context.globals.patch.iter().for_each(|patch| flag("--patch", patch.clone()));
        let command = words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ");
        let moves: Vec<String> = self.typed.iter().map(|made| quoted(&made.to_string())).collect();
        if moves.is_empty() { command } else { format!("printf '%s\\n' {} | {command}", moves.join(" ")) }
    }
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_,.:/=".contains(c));
    shlex::try_quote(word).ok().filter(|_| !is_plain).map_or(word.to_owned(), Into::into)
}
