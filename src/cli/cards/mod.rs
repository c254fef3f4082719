//! Commands that show a set, and those that write its cards.

mod card_import;
mod card_list;
mod card_new;
mod card_remove;
mod card_rename;
mod card_sheet;
mod card_show;
mod filter;
mod rules;
mod sets;

pub use card_sheet::pictures;

use super::output_file::guard_saving;
use super::{Context, Outcome};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// List the card sets of the game folder
    Sets,
    /// Show the set's numbers, element chart, races and effects
    Rules(rules::Args),
    /// List, show, add, rename, remove, import and print cards
    #[command(subcommand)]
    Card(Box<CardCommand>),
}

#[derive(Debug, clap::Subcommand)]
pub enum CardCommand {
    /// List cards; with --csv, as a spreadsheet that `card import` reads back
    List(card_list::Args),
    /// Draw a card, and tell what its race, effects, rules and script do
    Show(card_show::Args),
    /// Add a card to the set's files
    New(Box<card_new::Args>),
    /// Give a card another id, in decks, tests, rules, scripts and collections too
    Rename(card_rename::Args),
    /// Take a card out of the set's files, and out of users' decks
    Remove(card_remove::Args),
    /// Bring a spreadsheet's changes and new cards into the set's files
    Import(card_import::Args),
    /// Make pages of cards to print and cut out, as one HTML file
    Sheet(card_sheet::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Sets => sets::run(context),
            Command::Rules(args) => args.run(context),
            Command::Card(command) => match *command {
                CardCommand::List(args) => args.run(context),
                CardCommand::Show(args) => args.run(context),
                CardCommand::New(args) => {
                    guard_saving();
                    args.run(context)
                }
                CardCommand::Rename(args) => {
                    guard_saving();
                    args.run(context)
                }
                CardCommand::Remove(args) => {
                    guard_saving();
                    args.run(context)
                }
                CardCommand::Import(args) => {
                    guard_saving();
                    args.run(context)
                }
                CardCommand::Sheet(args) => args.run(context),
            },
        }
    }
}
