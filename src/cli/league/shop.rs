//! `shop`.

use super::{account, confirm_cards, show_list};
use crate::cli::{Context, Outcome};
use crate::league::cards;
use crate::report::cards::{CardList, card_table};
use crate::text::counted;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// List the cards that have a price, cheapest first
    List {
        /// Leave out the cards that this user has
        user: Option<String>,
    },
    /// Buy one card at its price
    Buy {
        /// The user's name
        user: String,
        /// A card from `shop list`, by id or name
        card: String,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::List { user } => list(context, user.as_deref()),
            Command::Buy { user, card } => buy(context, &user, &card),
        }
    }
}

fn list(context: &Context, user: Option<&str>) -> Outcome {
    let stock = match user {
        Some(name) => {
            let (catalog, store, user) = account(context, name)?;
            CardList::of(&catalog, cards::for_sale_to(&store, &catalog, user.id)?)
        }
        None => {
            let catalog = context.catalog()?;
            CardList::of(&catalog, cards::for_sale(&catalog))
        }
    };
    let none = "The shop has nothing to sell: it sells the cards that have a `price`, once to each user.";
    show_list(context, &stock, card_table(&stock.cards), none)
}

fn buy(context: &Context, user: &str, card: &str) -> Outcome {
    context.refuse_patch("shop buy")?;
    let (catalog, store, user) = account(context, user)?;
    let bought = cards::buy_card(&store, &catalog, user.id, catalog.find_card(card)?)?;
    let (cost, left) = (counted(bought.about.cost, "credit"), bought.about.credits);
    confirm_cards(context, &catalog, &bought, &format!("{} paid {cost}, and has {left} left.", user.name))
}
