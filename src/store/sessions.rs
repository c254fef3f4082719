//! Logins, known by the hash of their token.

use rusqlite::params;

use super::{Result, Tx, User, UserId};

impl Tx<'_> {
    /// Also sweeps out the sessions that have expired.
    pub fn insert_session(&self, token_hash: &[u8], user: UserId, seconds: u32) -> Result<()> {
        self.execute("DELETE FROM sessions WHERE expires_at <= unixepoch()", [])?;
        let sql = "INSERT INTO sessions (token_hash, user, expires_at) VALUES (?, ?, unixepoch() + ?)";
        self.execute(sql, params![token_hash, user.0, seconds]).map(drop)
    }

    pub fn session_user(&self, token_hash: &[u8]) -> Result<Option<User>> {
        let sql = "SELECT users.id, name FROM sessions JOIN users ON users.id = user
                   WHERE token_hash = ? AND expires_at > unixepoch()";
        self.maybe(sql, [token_hash], User::from_row)
    }

    pub fn delete_session(&self, token_hash: &[u8]) -> Result<()> {
        self.execute("DELETE FROM sessions WHERE token_hash = ?", [token_hash]).map(drop)
    }
}
