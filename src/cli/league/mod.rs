//! Commands about users and what they own.

mod collection;
mod database;
mod db;
mod deck;
mod deck_argument;
mod deck_show;
mod pack;
mod password;
mod shop;
mod trade;
mod user;

pub use database::{existing_store, open_database, open_store, store_path};
pub use deck_argument::{ChosenDeck, DeckRule, card_arguments, cards_or_deck, resolve_deck};
pub use password::{read_new_password, read_password};

use serde::Serialize;

use super::{Context, Format, Outcome};
use crate::catalog::Catalog;
use crate::league::{Cards, users};
use crate::report::Table;
use crate::report::league::{WithCards, card_csv, card_rows};
use crate::store::{Store, User};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Add, list and change users
    #[command(subcommand)]
    User(user::Command),
    /// Buy packs of cards
    #[command(subcommand)]
    Pack(pack::Command),
    /// List the cards that a user owns
    Collection(collection::Args),
    /// Look at decks, and build a user's
    #[command(subcommand)]
    Deck(deck::Command),
    /// Buy single cards
    #[command(subcommand)]
    Shop(shop::Command),
    /// Trade cards between users
    #[command(subcommand)]
    Trade(trade::Command),
    /// Check the database, or back it up
    #[command(subcommand)]
    Db(db::Command),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::User(command) => command.run(context),
            Command::Pack(command) => command.run(context),
            Command::Collection(args) => args.run(context),
            Command::Deck(command) => command.run(context),
            Command::Shop(command) => command.run(context),
            Command::Trade(command) => command.run(context),
            Command::Db(command) => command.run(context),
        }
    }
}

/// What a command about one user's account starts from.
fn account(context: &Context, name: &str) -> Outcome<(Catalog, Store, User)> {
    let catalog = context.catalog()?;
    let store = open_store(context)?;
    let user = users::find(&store, name)?;
    Ok((catalog, store, user))
}

/// For a command that writes the database and whose result is no table.
fn refuse_patch_and_csv(context: &Context, command: &str) -> Outcome {
    context.output.refuse_csv(command)?;
    context.refuse_patch(command)
}

/// Prints a list. People get `if_empty` in place of a table without rows.
pub fn show_list(context: &Context, list: &impl Serialize, table: Table, if_empty: &str) -> Outcome {
    if table.is_empty() && context.output.format == Format::People {
        return context.output.text(if_empty);
    }
    context.output.tabular(list, || table)
}

/// Prints a table of cards with `remark` under it.
fn show_cards(context: &Context, catalog: &Catalog, result: &Cards<impl Clone + Serialize>, remark: &str) -> Outcome {
    match context.output.format {
        Format::Json => context.output.json(&WithCards::of(catalog, result)),
        Format::Csv => context.output.csv(&card_csv(catalog, &result.items)),
        Format::People => context.output.text(&format!("{}{remark}", card_rows(catalog, &result.items))),
    }
}

/// Like [`show_cards`] after a change, so `--quiet` drops it.
fn confirm_cards(
    context: &Context,
    catalog: &Catalog,
    result: &Cards<impl Clone + Serialize>,
    remark: &str,
) -> Outcome {
    if context.output.quiet && context.output.format == Format::People {
        return Ok(());
    }
    show_cards(context, catalog, result, remark)
}
