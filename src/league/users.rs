//! Making, finding, changing and ranking users.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::account::{Account, OpenAccount, first_standing, removed_user};
use super::password::PasswordHash;
use super::{Profile, Refusal, Result, name};
use crate::catalog::Catalog;
use crate::store::{Store, Tx, User, UserId};
use crate::text::nearest;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "{Row}Users")]
pub struct Users<Row = Profile> {
    pub set: String,
    pub users: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Ranked {
    /// Equal Elo is equal rank.
    pub rank: usize,
    #[serde(flatten)]
    pub profile: Profile,
}

#[derive(Default)]
pub struct Changes<'a> {
    pub name: Option<&'a str>,
    /// `Some(None)` takes the password away. Either way the user's sessions end.
    pub password: Option<Option<&'a PasswordHash>>,
}

/// The user with this name in any case, with or without an `@` in front.
pub fn find(store: &Store, name: &str) -> Result<User> {
    let name = name.strip_prefix('@').unwrap_or(name);
    store.read(|tx| {
        if let Some(user) = tx.user_by_key(&name::key(name))? {
            return Ok(user);
        }
        let reason = format!("there is no user `{name}`");
        Err(match nearest(name, tx.user_names()?.iter().map(String::as_str)) {
            Some(near) => Refusal::NotFound.because(format!("{reason}; did you mean `{near}`?")),
            None if name::checked(name).is_ok() => Refusal::NotFound.with_help(reason, format!("user add {name}")),
            None => Refusal::NotFound.with_help(reason, "user list"),
        })
    })
}

/// Refused as a conflict if the name is taken.
pub fn add(store: &Store, catalog: &Catalog, name: &str, password: Option<&PasswordHash>) -> Result<Profile> {
    let name = name::checked(name)?;
    store.write(|tx| {
        refuse_taken(tx, &name, None)?;
        insert(tx, catalog, &name, password)
    })
}

/// Whether the user is new. One who is not keeps their password.
pub fn add_if_missing(
    store: &Store,
    catalog: &Catalog,
    name: &str,
    password: Option<&PasswordHash>,
) -> Result<(Profile, bool)> {
    let name = name::checked(name)?;
    store.write(|tx| match tx.user_by_key(&name::key(&name))? {
        Some(user) => Ok((OpenAccount::open(tx, catalog, user.id)?.profile(), false)),
        None => Ok((insert(tx, catalog, &name, password)?, true)),
    })
}

fn insert(tx: &Tx, catalog: &Catalog, name: &str, password: Option<&PasswordHash>) -> Result<Profile> {
    let user = tx.insert_user(name, &name::key(name))?;
    tx.set_password_hash(user, password.map(|hash| hash.0.as_str()))?;
    Ok(OpenAccount::open(tx, catalog, user)?.profile())
}

fn refuse_taken(tx: &Tx, name: &str, asker: Option<UserId>) -> Result<()> {
    match tx.user_by_key(&name::key(name))? {
        Some(holder) if Some(holder.id) != asker => {
            Err(Refusal::Conflict.because(format!("the name `{}` is taken; choose another", holder.name)))
        }
        _ => Ok(()),
    }
}

pub fn update(store: &Store, user: UserId, changes: &Changes) -> Result<User> {
    let name = changes.name.map(name::checked).transpose()?;
    let updated = store.write(|tx| {
        if let Some(name) = &name {
            refuse_taken(tx, name, Some(user))?;
            tx.rename_user(user, name, &name::key(name))?;
        }
        if let Some(password) = changes.password {
            tx.set_password_hash(user, password.map(|hash| hash.0.as_str()))?;
        }
        tx.user(user)?.ok_or_else(removed_user)
    })?;
    if changes.password.is_some() {
        store.empty_log()?;
    }
    Ok(updated)
}

/// Their accounts in every set go too. Their battles stay in their opponents' histories.
pub fn remove(store: &Store, user: UserId) -> Result<User> {
    let removed = store.write(|tx| {
        let removed = tx.user(user)?;
        tx.delete_user(user)?;
        removed.ok_or_else(removed_user)
    })?;
    store.empty_log()?;
    Ok(removed)
}

pub fn profile(store: &Store, catalog: &Catalog, user: UserId) -> Result<Profile> {
    store.read(|tx| Ok(Account::read(tx, catalog, user)?.profile()))
}

/// Everyone, by name.
pub fn list(store: &Store, catalog: &Catalog) -> Result<Users> {
    let roster = store.read(|tx| tx.roster())?.into_iter();
    let users =
        roster.map(|(user, stored)| Profile { name: user.name, standing: stored.unwrap_or(first_standing(catalog)) });
    Ok(Users { set: catalog.id.clone(), users: users.collect() })
}

/// Those with an account in the set, best first.
pub fn scoreboard(store: &Store, set: &str, limit: Option<u32>) -> Result<Users<Ranked>> {
    let mut users: Vec<Ranked> = Vec::new();
    for (user, standing) in store.read(|tx| tx.ranking(limit))? {
        let tied = users.last().filter(|above| above.profile.standing.elo == standing.elo);
        let rank = tied.map_or(users.len() + 1, |above| above.rank);
        users.push(Ranked { rank, profile: Profile { name: user.name, standing } });
    }
    Ok(Users { set: set.to_owned(), users })
}
