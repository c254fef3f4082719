//! Users, who are the same in every set.

use rusqlite::{Row, params};

use super::{Result, Tx};

/// Stays through a rename, and is never given to anyone else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UserId(pub(super) i64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct User {
    pub id: UserId,
    pub name: String,
}

impl User {
    /// From a row that starts with `id, name`.
    pub(super) fn from_row(row: &Row) -> rusqlite::Result<User> {
        Ok(User { id: UserId(row.get(0)?), name: row.get(1)? })
    }
}

impl Tx<'_> {
    pub fn user(&self, id: UserId) -> Result<Option<User>> {
        self.maybe("SELECT id, name FROM users WHERE id = ?", [id.0], User::from_row)
    }

    pub fn user_by_key(&self, name_key: &str) -> Result<Option<User>> {
        self.maybe("SELECT id, name FROM users WHERE name_key = ?", [name_key], User::from_row)
    }

    pub fn user_names(&self) -> Result<Vec<String>> {
        self.all("SELECT name FROM users ORDER BY name_key", [], |row| row.get(0))
    }

    pub fn insert_user(&self, name: &str, name_key: &str) -> Result<UserId> {
        self.insert("INSERT INTO users (name, name_key) VALUES (?, ?)", [name, name_key]).map(UserId)
    }

    pub fn rename_user(&self, id: UserId, name: &str, name_key: &str) -> Result<()> {
        self.execute("UPDATE users SET name = ?, name_key = ? WHERE id = ?", params![name, name_key, id.0])?;
        self.execute("UPDATE battles SET name_a = ? WHERE user_a = ?", params![name, id.0])?;
        self.execute("UPDATE battles SET name_b = ? WHERE user_b = ?", params![name, id.0]).map(drop)
    }

    /// Takes their password, accounts, cards, offers and sessions along.
    pub fn delete_user(&self, id: UserId) -> Result<()> {
        self.erase_password(id)?;
        self.execute("DELETE FROM users WHERE id = ?", [id.0]).map(drop)
    }

    pub fn password_hash(&self, id: UserId) -> Result<Option<String>> {
        self.maybe("SELECT hash FROM passwords WHERE user = ?", [id.0], |row| row.get(0))
    }

    /// Also ends their sessions.
    pub fn set_password_hash(&self, id: UserId, hash: Option<&str>) -> Result<()> {
        self.erase_password(id)?;
        hash.map_or(Ok(()), |hash| self.insert_password(id, hash))?;
        self.execute("DELETE FROM sessions WHERE user = ?", [id.0]).map(drop)
    }

    fn insert_password(&self, id: UserId, hash: &str) -> Result<()> {
        self.execute("INSERT INTO passwords (user, hash) VALUES (?, ?)", params![id.0, hash]).map(drop)
    }

    /// Writes the whole table anew. `secure_delete` overwrites a row, but not the copies that it left in a
    /// page's unused space whenever it was moved.
    fn erase_password(&self, id: UserId) -> Result<()> {
        if self.password_hash(id)?.is_none() {
            return Ok(());
        }
        let read = |row: &Row| Ok((UserId(row.get(0)?), row.get::<_, String>(1)?));
        let others = self.all("SELECT user, hash FROM passwords WHERE user <> ?", [id.0], read)?;
        self.execute("DELETE FROM passwords", [])?;
        others.iter().try_for_each(|(user, hash)| self.insert_password(*user, hash))
    }
}
