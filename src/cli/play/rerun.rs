//! The command that plays a game again, for whoever has to mend its fault.

use crate::battle::{BySeat, Fault, Move};
use crate::catalog::{CardId, Catalog};
use crate::cli::{Context, Failure, training};
use crate::training::Training;

pub struct Rerun<'a> {
    pub decks: &'a BySeat<Vec<CardId>>,
    pub players: &'a BySeat<String>,
    pub training: Option<&'a Training>,
    pub seed: u64,
    /// The moves that people made, in the order in which they were asked.
    pub typed: &'a [Move],
}

impl Rerun<'_> {
    pub fn after(&self, context: &Context, catalog: &Catalog, fault: &Fault) -> Failure {
        let ids = |deck: &Vec<CardId>| {
            // The comma keeps a deck of one card from being taken for the set's deck of that name.
            let end = if deck.len() == 1 { "," } else { "" };
            deck.iter().map(|&card| catalog.cards.spelling(card)).collect::<Vec<_>>().join(",") + end
        };
        self.starting_from(self.decks.0.iter().map(ids).collect(), context, catalog, fault)
    }

    /// `start` is the arguments that say where the game begins.
    pub fn starting_from(&self, start: Vec<String>, context: &Context, catalog: &Catalog, fault: &Fault) -> Failure {
        let command = self.command(start, context, catalog);
        Failure::refused(format!("{fault}\nNothing was saved. To play this game again:\n  {command}"))
    }

    fn command(&self, start: Vec<String>, context: &Context, catalog: &Catalog) -> String {
        let mut words = [vec!["duelsmith".to_owned(), "play".to_owned()], start].concat();
        let mut flag = |name: &str, value: String| words.extend([name.to_owned(), value]);
        self.players.0.iter().for_each(|player| flag("--player", player.clone()));
        flag("--seed", self.seed.to_string());
        context.globals.dir.iter().for_each(|dir| flag("--dir", dir.display().to_string()));
        flag("--set", catalog.id.clone());
        context.reading_flags().for_each(|(name, value)| flag(name, value));
        words.extend(training::flags_of(self.training));
        let command = words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ");
        let moves: Vec<String> = self.typed.iter().map(|made| quoted(&made.to_string())).collect();
        if moves.is_empty() { command } else { format!("printf '%s\\n' {} | {command}", moves.join(" ")) }
    }
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_,.:/=".contains(c));
    shlex::try_quote(word).ok().filter(|_| !is_plain).map_or(word.to_owned(), Into::into)
}
