//! `pack`.

use super::{account, confirm_cards};
use crate::cli::{Context, Format, Outcome, SeedArg};
use crate::league::cards::{self, Packs};
use crate::league::decks;
use crate::text::counted;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Buy a pack of cards that the user does not have yet
    Buy {
        /// The user's name
        user: String,
        /// How many packs: all of them, or none
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
        count: u32,
        #[command(flatten)]
        seed: SeedArg,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        let Command::Buy { user, count, seed } = self;
        context.refuse_patch("pack buy")?;
        let (catalog, store, user) = account(context, &user)?;
        let bought = cards::buy_packs(&store, &catalog, user.id, count, seed.resolve()?)?;
        let Packs { purchase, short, seed, .. } = &bought.about;
        let mut remark = format!(
            "{} paid {} for {}, and has {} left. Seed {seed}.",
            purchase.user,
            counted(purchase.cost, "credit"),
            counted(count.into(), "pack"),
            purchase.credits,
        );
        if *short {
            let cards = counted(bought.items.len() as u64, "card");
            remark.push_str(&format!("\nThat is only {cards}, because no more were left: the collection is complete."));
        }
        if decks::ready(&store, &catalog, user.id).is_err() && decks::pool(&store, &catalog, user.id).is_ok() {
            remark.push_str(&format!("\nNext: duelsmith deck auto {}", user.name));
        }
        if context.output.format == Format::Csv {
            context.output.note(&remark);
        }
        confirm_cards(context, &catalog, &bought, &remark)
    }
}
