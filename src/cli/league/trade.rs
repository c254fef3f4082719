//! `trade`.

use super::{account, open_store, refuse_patch_and_csv, show_list};
use crate::cli::{Context, Outcome};
use crate::league::trades::{self, Payment, wish};
use crate::league::users;
use crate::report;
use crate::store::{Requirement, Wants};
use crate::text::counted;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Offer a card, for credits or for a card that meets a requirement
    #[command(override_usage = "duelsmith trade offer <USER> <CARD> --credits <N>\n       \
        duelsmith trade offer <USER> <CARD> [--kind <KIND>] [--element <ID>] [--race <ID>] [--min-attack <N>]\n       \
        duelsmith trade offer <USER> <CARD> --any-card")]
    Offer {
        /// The user's name
        user: String,
        /// A card of theirs that is not in their deck
        card: String,
        #[command(flatten)]
        wants: WantsArgs,
    },
    /// List the open offers
    List {
        /// Only this user's
        user: Option<String>,
    },
    /// Take an offer, paying its price or giving a card
    Accept {
        /// The user's name
        user: String,
        /// The offer's id, from `trade list`
        id: i64,
        /// The card to give, if the offer wants one
        card: Option<String>,
    },
    /// Take one's own offer back
    Cancel {
        /// The user's name
        user: String,
        /// The offer's id, from `trade list`
        id: i64,
    },
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = true)]
pub struct WantsArgs {
    /// Want this many credits
    #[arg(long, value_name = "N", conflicts_with_all = ["kind", "element", "race", "min_attack", "any_card"])]
    credits: Option<u32>,
    /// Want a card of this kind: monster or magic
    #[arg(long)]
    kind: Option<String>,
    /// Want a card of this element
    #[arg(long, value_name = "ID")]
    element: Option<String>,
    /// Want a card of this race
    #[arg(long, value_name = "ID")]
    race: Option<String>,
    /// Want a card with at least this attack
    #[arg(long, value_name = "N")]
    min_attack: Option<u32>,
    /// Want any card at all
    #[arg(long, conflicts_with_all = ["kind", "element", "race", "min_attack"])]
    any_card: bool,
}

impl From<WantsArgs> for Wants {
    fn from(WantsArgs { credits, kind, element, race, min_attack, .. }: WantsArgs) -> Wants {
        credits.map_or(Wants::Card(Requirement { kind, element, race, min_attack }), Wants::Credits)
    }
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Offer { user, card, wants } => offer(context, &user, &card, &wants.into()),
            Command::List { user } => list(context, user.as_deref()),
            Command::Accept { user, id, card } => accept(context, &user, id, card.as_deref()),
            Command::Cancel { user, id } => cancel(context, &user, id),
        }
    }
}

fn offer(context: &Context, user: &str, card: &str, wants: &Wants) -> Outcome {
    refuse_patch_and_csv(context, "trade offer")?;
    let (catalog, store, user) = account(context, user)?;
    let offer = trades::offer(&store, &catalog, user.id, catalog.find_card(card)?, wants)?;
    let text = || format!("Offer {}: {} gives `{}` for {}.", offer.id, offer.user, offer.card, wish(&offer.wants));
    context.output.confirm(&offer, text)
}

fn list(context: &Context, user: Option<&str>) -> Outcome {
    let (catalog, store) = (context.catalog()?, open_store(context)?);
    let seller = user.map(|name| users::find(&store, name)).transpose()?;
    let list = trades::list(&store, &catalog, seller.map(|user| user.id))?;
    let none = "There are no open offers; make one with `duelsmith trade offer`.";
    show_list(context, &list, report::league::offers(&catalog, &list.offers), none)
}

fn accept(context: &Context, user: &str, id: i64, card: Option<&str>) -> Outcome {
    refuse_patch_and_csv(context, "trade accept")?;
    let (catalog, store, user) = account(context, user)?;
    let exchange = card.map(|card| catalog.find_card(card)).transpose()?;
    let trade = trades::accept(&store, &catalog, user.id, id, exchange)?;
    let paid = match &trade.paid {
        Payment::Credits(credits) => counted((*credits).into(), "credit"),
        Payment::Card(card) => format!("`{card}`"),
    };
    context.output.confirm(&trade, || format!("{} got `{}` from {} for {paid}.", trade.buyer, trade.card, trade.seller))
}

fn cancel(context: &Context, user: &str, id: i64) -> Outcome {
    refuse_patch_and_csv(context, "trade cancel")?;
    let (catalog, store, user) = account(context, user)?;
    let offer = trades::cancel(&store, &catalog, user.id, id)?;
    context.output.confirm(&offer, || format!("Offer {id} is cancelled, and {} keeps `{}`.", offer.user, offer.card))
}
