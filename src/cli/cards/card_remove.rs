//! `card remove`.

use serde::Serialize;

use crate::authoring::{Fixes, Removal, Revision, some_of};
use crate::cli::league::existing_store;
use crate::cli::{Context, Failure, Outcome};
use crate::league::owners::{self, Owner};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The card's id or name
    card: String,
    /// The card that takes its place in the set's decks
    #[arg(long, value_name = "CARD")]
    replace: Option<String>,
    /// Delete the tests that use it
    #[arg(long)]
    drop_tests: bool,
    /// Check and list the changes, but make none
    #[arg(long)]
    dry_run: bool,
}

#[derive(Serialize)]
struct Removed {
    set: String,
    dry_run: bool,
    card: String,
    #[serde(flatten)]
    removal: Removal,
    owners: Vec<Owner>,
    /// Those that were written, or would be.
    files: Vec<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("card remove")?;
        context.refuse_patch("card remove")?;
        let folder = context.folder_on_disk()?;
        // The store comes first, since both lock the folder and a revision keeps it locked.
        let (set, store) = (context.set_id(&folder)?, existing_store(context)?);
        let mut revision = Revision::open(&folder, &set)?;
        let card = revision.catalog.find_card(&self.card)?;
        let replacement = self.replace.map(|card| revision.catalog.find_card(&card)).transpose();
        let replacement = replacement.map_err(|error| Failure::refused(format!("--replace: {error}")))?;
        let removal = Removal::of(&mut revision, card, Fixes { replacement, drop_tests: self.drop_tests })?;
        let (card, files) = (revision.catalog.cards.spelling(card).to_owned(), revision.changed_files());
        for place in &removal.unsure {
            context.output.warn(&format!("{place}: the text \"{card}\" stays; change it if it means the card"));
        }
        let owners = match (&store, self.dry_run) {
            (Some(store), true) => owners::of_card(store, &card)?,
            (Some(store), false) => owners::retire(store, &card, || revision.save().map_err(Failure::from))?,
            (None, true) => Vec::new(),
            (None, false) => revision.save().map(|()| Vec::new())?,
        };
        let removed = Removed { set, dry_run: self.dry_run, card, removal, owners, files };
        match self.dry_run {
            true => context.output.result(&removed, || removed.for_people()),
            false => context.output.confirm(&removed, || removed.for_people()),
        }
    }
}

impl Removed {
    fn for_people(&self) -> String {
        let [removed, wrote] = if self.dry_run { ["Would remove", "Would write"] } else { ["Removed", "Wrote"] };
        let Removal { replacement, decks, dropped_tests, .. } = &self.removal;
        let users = |is_meant: fn(&&Owner) -> bool| {
            some_of(self.owners.iter().filter(is_meant).map(|owner| owner.user.clone()).collect())
        };
        let replaced = format!("decks with `{}` in its place", replacement.as_deref().unwrap_or_default());
        let facts = [
            (replaced.as_str(), decks.join(", ")),
            ("tests deleted", dropped_tests.join(", ")),
            ("users who keep it as unavailable", users(|_| true)),
            ("users whose decks lose it, and are short", users(|owner| owner.in_deck)),
            ("users whose offers of it end", users(|owner| owner.offer.is_some())),
        ];
        let facts: String = facts
            .iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(what, list)| format!("\n  {what}: {list}"))
            .collect();
        format!("{removed} `{}`{facts}\n{wrote} {}.", self.card, self.files.join(", "))
    }
}
