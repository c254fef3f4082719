//! `user`.

use serde_json::json;

use super::deck_argument::cards_or_deck;
use super::password::read_new_password;
use super::{account, confirm_cards, open_database, open_store, refuse_patch_and_csv, show_list};
use crate::cli::{Context, Outcome};
use crate::league::cards::{self, Gift};
use crate::league::users::{self, Changes};
use crate::league::{Profile, password};
use crate::report;
use crate::text::counted;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Add a user, with the set's starting credits and Elo
    Add {
        /// 1 to 32 letters, digits, `-`, `_` and `.`
        name: String,
        /// Do nothing if the user exists, rather than fail
        #[arg(long)]
        if_missing: bool,
        /// Read a password for the server from the first line of stdin
        #[arg(long)]
        password_stdin: bool,
    },
    /// List every user
    List,
    /// Show a user's credits, Elo and record
    Show {
        /// The user's name
        user: String,
    },
    /// Give a user another name; they keep all that they have
    Rename {
        /// The user's name
        user: String,
        /// 1 to 32 letters, digits, `-`, `_` and `.`
        new_name: String,
    },
    /// Remove a user, with their cards and credits in every set; their battles stay
    Remove {
        /// The user's name
        user: String,
    },
    /// Set the password with which a user logs in to a server
    Passwd {
        /// The user's name
        user: String,
        /// Read it from the first line of stdin instead of asking
        #[arg(long)]
        password_stdin: bool,
        /// Take the password away, so that they cannot log in
        #[arg(long, conflicts_with = "password_stdin")]
        clear: bool,
    },
    /// Give a user credits or cards
    Grant(Grant),
}

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("gift").required(true).multiple(true))]
#[command(override_usage = "duelsmith user grant [OPTIONS] <USER> [CARD]... [--credits <N>]")]
pub struct Grant {
    /// The user's name
    user: String,
    /// Cards by id or name, or one of the set's decks, or a deck-list file
    #[arg(value_name = "CARD", group = "gift")]
    cards: Vec<String>,
    /// Credits to add
    #[arg(long, value_name = "N", group = "gift")]
    credits: Option<u32>,
    /// Pass over cards that the user has, rather than fail
    #[arg(long)]
    if_missing: bool,
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Add { name, if_missing, password_stdin } => add(context, &name, if_missing, password_stdin),
            Command::List => list(context),
            Command::Show { user } => {
                let (catalog, store, user) = account(context, &user)?;
                let profile = users::profile(&store, &catalog, user.id)?;
                context.output.tabular(&profile, || report::league::users(std::slice::from_ref(&profile)))
            }
            Command::Rename { user, new_name } => rename(context, &user, &new_name),
            Command::Remove { user } => remove(context, &user),
            Command::Passwd { user, password_stdin, clear } => passwd(context, &user, password_stdin, clear),
            Command::Grant(grant) => grant.run(context),
        }
    }
}

fn add(context: &Context, name: &str, if_missing: bool, password_stdin: bool) -> Outcome {
    refuse_patch_and_csv(context, "user add")?;
    let catalog = context.catalog()?;
    let hash = if password_stdin { Some(password::hash(&read_new_password(true)?)?) } else { None };
    let store = open_store(context)?;
    let (profile, is_new) = if if_missing {
        users::add_if_missing(&store, &catalog, name, hash.as_ref())?
    } else {
        (users::add(&store, &catalog, name, hash.as_ref())?, true)
    };
    let Profile { name, standing } = &profile;
    context.output.confirm(&profile, || {
        if !is_new {
            return format!("{name} is already a user.");
        }
        let next = match catalog.economy.starter {
            Some(deck) => format!("Their deck is `{}`.", catalog.decks.spelling(deck)),
            None => format!("Next: duelsmith pack buy {name}"),
        };
        format!("Added {name} to set `{}`, with {} and {} Elo.\n{next}", catalog.id, credits(&profile), standing.elo)
    })
}

fn list(context: &Context) -> Outcome {
    let catalog = context.catalog()?;
    let list = users::list(&open_store(context)?, &catalog)?;
    let none = "There are no users yet; add one with `duelsmith user add NAME`.";
    show_list(context, &list, report::league::users(&list.users), none)
}

fn rename(context: &Context, name: &str, new_name: &str) -> Outcome {
    refuse_patch_and_csv(context, "user rename")?;
    let store = open_database(context)?;
    let before = users::find(&store, name)?;
    let after = users::update(&store, before.id, &Changes { name: Some(new_name), password: None })?;
    let result = json!({ "name": after.name, "old_name": before.name });
    context.output.confirm(&result, || format!("{} is now {}.", before.name, after.name))
}

fn remove(context: &Context, name: &str) -> Outcome {
    refuse_patch_and_csv(context, "user remove")?;
    let store = open_database(context)?;
    let user = users::remove(&store, users::find(&store, name)?.id)?;
    context.output.confirm(&json!({ "name": user.name }), || format!("Removed {}.", user.name))
}

fn passwd(context: &Context, name: &str, from_stdin: bool, clear: bool) -> Outcome {
    refuse_patch_and_csv(context, "user passwd")?;
    let store = open_database(context)?;
    let user = users::find(&store, name)?;
    let hash = if clear { None } else { Some(password::hash(&read_new_password(from_stdin)?)?) };
    let name = users::update(&store, user.id, &Changes { name: None, password: Some(hash.as_ref()) })?.name;
    context.output.confirm(&json!({ "name": name, "has_password": !clear }), || {
        format!("{name} has {} password, and is logged out everywhere.", if clear { "no" } else { "a new" })
    })
}

impl Grant {
    fn run(self, context: &Context) -> Outcome {
        context.refuse_patch("user grant")?;
        let (catalog, store, user) = account(context, &self.user)?;
        let cards = if self.cards.is_empty() { Vec::new() } else { cards_or_deck(context, &catalog, &self.cards)? };
        let gift = Gift { credits: self.credits.unwrap_or(0), cards: &cards, skip_owned: self.if_missing };
        let granted = cards::grant(&store, &catalog, user.id, gift)?;
        let gifts = [
            self.credits.map(|credits| counted(credits.into(), "credit")),
            (!cards.is_empty()).then(|| counted(granted.items.len() as u64, "card")),
        ];
        let gifts = gifts.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        let remark = format!("{} got {gifts}, and has {}.", user.name, credits(&granted.about));
        confirm_cards(context, &catalog, &granted, &remark)
    }
}

fn credits(profile: &Profile) -> String {
    counted(profile.standing.credits.unsigned_abs(), "credit")
}
