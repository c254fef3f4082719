//! `collection`.

use super::{account, show_cards};
use crate::cli::{Context, Outcome};
use crate::league::cards;
use crate::text::{counted, grouped};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The user's name
    user: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let (catalog, store, user) = account(context, &self.user)?;
        let collection = cards::collection(&store, &catalog, user.id)?;
        let (name, set) = (&user.name, &catalog.id);
        let remark = match collection.items.len() {
            0 => format!("{name} has no cards of set `{set}` yet. Next: duelsmith pack buy {name}"),
            owned => {
                let left = grouped(collection.about.left_in_packs as u64);
                format!("{name} has {} of set `{set}`, and packs hold {left} more.", counted(owned as u64, "card"))
            }
        };
        show_cards(context, &catalog, &collection, &remark)
    }
}
