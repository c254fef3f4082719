//! `card list`.

use super::filter::Filter;
use crate::authoring::{Key, Value};
use crate::catalog::Keyword;
use crate::cli::{Context, Failure, Format, Outcome};
use crate::content;
use crate::report::cards::{CardList, card_spreadsheet, card_table};
use crate::text::{counted, grouped, hint};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The column to sort by, such as name, element, cost, attack, hp or price; numbers fall, text rises
    #[arg(long, value_name = "KEY", default_value = "id", value_parser = key)]
    sort: Key,
    /// Sort the other way round
    #[arg(long)]
    reverse: bool,
    /// Only the cards of one of the set's decks
    #[arg(long, value_name = "ID")]
    deck: Option<String>,
    #[command(flatten)]
    filter: Filter,
}

fn key(text: &str) -> Result<Key, String> {
    Key::parse(text).ok_or_else(|| hint(text, Key::WORDS.iter().copied()))
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let catalog = context.catalog()?;
        let deck = self.deck.map(|deck| catalog.decks.require(&deck)).transpose();
        let deck = deck.map_err(|error| Failure::refused(format!("--deck: {error}")))?;
        let held = catalog.cards.ids().filter(|card| deck.is_none_or(|deck| catalog.decks[deck].cards.contains(card)));
        let mut cards = self.filter.apply(&catalog, held)?;
        cards.sort_by_cached_key(|&card| match Value::of(&catalog, card, self.sort) {
            Some(Value::Number(number)) => (false, -number, String::new()),
            value => (value.is_none(), 0, value.map(|value| value.to_string().to_lowercase()).unwrap_or_default()),
        });
        if self.reverse {
            cards.reverse();
        }
        if context.output.format == Format::Csv {
            // What a patch changes counts as an edit of the sheet, so that an import applies it.
            let is_patched = !context.globals.patch.is_empty();
            let unpatched = if is_patched { content::load(&context.folder()?, &catalog.id, &[]).ok() } else { None };
            let saved = if is_patched { unpatched.as_ref() } else { Some(&catalog) };
            return context.output.csv(&card_spreadsheet(&catalog, &cards, saved));
        }
        let list = CardList::of(&catalog, cards);
        context.output.result(&serde_json::json!({ "set": catalog.id, "cards": list.cards }), || {
            let (shown, all) = (list.cards.len(), catalog.cards.len());
            let table = if shown == 0 { String::new() } else { card_table(&list.cards).for_people() + "\n" };
            let share = if shown == all { String::new() } else { format!("{} of ", grouped(shown as u64)) };
            format!("{table}{share}{} in set {}", counted(all as u64, "card"), catalog.id)
        })
    }
}
