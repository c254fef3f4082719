//! The sets that use the database, and how each comes by the accounts that format 1 kept under its id.

use rusqlite::params;

use super::{Result, Tx};
use crate::text::fold;

/// Where a set was last seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetHome {
    pub id: String,
    /// `None` for a built-in set.
    pub folder: Option<String>,
}

/// Each takes the heir's key and the folded id. Open offers move, since a card can be sold only once.
const INHERITANCE: [&str; 6] = [
    "INSERT INTO accounts (user, set_key, credits, elo, wins, losses, draws)
     SELECT user, ?1, credits, elo, wins, losses, draws FROM accounts WHERE set_key = ?2",
    "INSERT INTO holdings SELECT new.id, card_key, card, deck_position, NULL
     FROM accounts old JOIN accounts new USING (user) JOIN holdings ON account = old.id
     WHERE new.set_key = ?1 AND old.set_key = ?2",
    "UPDATE offers SET account = new.id FROM accounts old JOIN accounts new USING (user)
     WHERE offers.account = old.id AND new.set_key = ?1 AND old.set_key = ?2",
    // An offer has one card, so that row moves over its copy, and is then copied back without the offer.
    "UPDATE OR REPLACE holdings SET account = new.id FROM accounts old JOIN accounts new USING (user)
     WHERE holdings.account = old.id AND offer IS NOT NULL AND new.set_key = ?1 AND old.set_key = ?2",
    "INSERT INTO holdings SELECT old.id, card_key, card, NULL, NULL
     FROM accounts old JOIN accounts new USING (user) JOIN holdings ON account = new.id
     WHERE offer IS NOT NULL AND new.set_key = ?1 AND old.set_key = ?2",
    "UPDATE sets SET inherits = ?2 WHERE set_key = ?1",
];

impl Tx<'_> {
    pub fn set_home(&self, uid: &str) -> Result<Option<SetHome>> {
        let sql = "SELECT id, folder FROM sets WHERE set_key = ?";
        self.maybe(sql, [uid], |row| Ok(SetHome { id: row.get(0)?, folder: row.get(1)? }))
    }

    pub fn put_set(&self, uid: &str, home: &SetHome) -> Result<()> {
        let sql =
            "INSERT INTO sets (set_key, id, folder) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET id = ?2, folder = ?3";
        self.execute(sql, params![uid, home.id, home.folder]).map(drop)
    }

    /// A set gets its row with its first account, so that looking at one changes nothing.
    pub(super) fn insert_own_set(&self) -> Result<()> {
        let (uid, home) = self.set();
        if self.set_home(uid)?.is_none() { self.put_set(uid, home) } else { Ok(()) }
    }

    /// `new` is not in use.
    pub fn change_uid(&self, old: &str, new: &str) -> Result<()> {
        let change = |table| self.execute(&format!("UPDATE {table} SET set_key = ? WHERE set_key = ?"), [new, old]);
        ["sets", "accounts", "battles"].into_iter().try_for_each(|table| change(table).map(drop))
    }

    /// Whether format 1 kept something under `id`, and the set has nothing of its own yet.
    pub fn can_inherit(&self, uid: &str, id: &str) -> Result<bool> {
        let has_rows = |key: &str| {
            let sql = "SELECT EXISTS (SELECT 1 FROM accounts WHERE set_key = ?1)
                       OR EXISTS (SELECT 1 FROM battles WHERE set_key = ?1)";
            self.one(sql, [key], |row| row.get::<_, bool>(0))
        };
        Ok(has_rows(&fold(id))? && !has_rows(uid)? && self.inherited_key(uid)?.is_none())
    }

    /// Gives the set a copy of the accounts that format 1 kept under `id`. Those do not say which of the sets
    /// of that id they are from, so they stay for the others.
    pub fn inherit(&self, uid: &str, id: &str) -> Result<()> {
        INHERITANCE.into_iter().try_for_each(|sql| self.execute(sql, [uid, &fold(id)]).map(drop))
    }

    pub(super) fn inherited_key(&self, uid: &str) -> Result<Option<String>> {
        self.maybe("SELECT inherits FROM sets WHERE set_key = ?", [uid], |row| row.get(0)).map(Option::flatten)
    }
}
