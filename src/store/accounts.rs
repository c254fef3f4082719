//! What a user has in one set. Sets and cards are keyed by their folded ids, so respelling one loses nothing.

use rusqlite::{Row, params};

use super::{Result, Tx, User, UserId, sql_limit};
use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccountId(pub(super) i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Standing {
    pub credits: i64,
    pub elo: i64,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Standing {
    fn from_row(row: &Row) -> rusqlite::Result<Standing> {
        Ok(Standing {
            credits: row.get("credits")?,
            elo: row.get("elo")?,
            wins: row.get("wins")?,
            losses: row.get("losses")?,
            draws: row.get("draws")?,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holding {
    pub card: String,
    /// From 1.
    pub deck_position: Option<u32>,
    pub offer: Option<i64>,
}

impl Tx<'_> {
    pub fn account(&self, user: UserId, set: &str) -> Result<Option<(AccountId, Standing)>> {
        let read = |row: &Row| Ok((AccountId(row.get("id")?), Standing::from_row(row)?));
        self.maybe("SELECT * FROM accounts WHERE user = ? AND set_key = ?", params![user.0, fold(set)], read)
    }

    pub fn insert_account(&self, user: UserId, set: &str, standing: Standing) -> Result<AccountId> {
        let Standing { credits, elo, wins, losses, draws } = standing;
        let sql =
            "INSERT INTO accounts (user, set_key, credits, elo, wins, losses, draws) VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.insert(sql, params![user.0, fold(set), credits, elo, wins, losses, draws]).map(AccountId)
    }

    pub fn update_standing(&self, account: AccountId, standing: Standing) -> Result<()> {
        let Standing { credits, elo, wins, losses, draws } = standing;
        let sql = "UPDATE accounts SET credits = ?, elo = ?, wins = ?, losses = ?, draws = ? WHERE id = ?";
        self.execute(sql, params![credits, elo, wins, losses, draws, account.0]).map(drop)
    }

    /// Every user by name, with their standing if they have an account in the set.
    pub fn roster(&self, set: &str) -> Result<Vec<(User, Option<Standing>)>> {
        let sql = "SELECT users.id, name, credits, elo, wins, losses, draws
                   FROM users LEFT JOIN accounts ON user = users.id AND set_key = ? ORDER BY name_key";
        self.all(sql, [fold(set)], |row| {
            let has_account = row.get::<_, Option<i64>>("elo")?.is_some();
            Ok((User::from_row(row)?, has_account.then(|| Standing::from_row(row)).transpose()?))
        })
    }

    /// The set's accounts by Elo, then wins, then seniority.
    pub fn ranking(&self, set: &str, limit: Option<u32>) -> Result<Vec<(User, Standing)>> {
        let sql = "SELECT users.id, name, credits, elo, wins, losses, draws FROM accounts JOIN users ON users.id = user
                   WHERE set_key = ? ORDER BY elo DESC, wins DESC, user LIMIT ?";
        self.all(sql, params![fold(set), sql_limit(limit)], |row| Ok((User::from_row(row)?, Standing::from_row(row)?)))
    }

    pub fn holdings(&self, account: AccountId) -> Result<Vec<Holding>> {
        let sql = "SELECT card, deck_position, offer FROM holdings WHERE account = ? ORDER BY card_key";
        self.all(sql, [account.0], |row| {
            Ok(Holding { card: row.get(0)?, deck_position: row.get(1)?, offer: row.get(2)? })
        })
    }

    pub fn insert_holding(&self, account: AccountId, card: &str) -> Result<()> {
        let sql = "INSERT INTO holdings (account, card_key, card) VALUES (?, ?, ?)";
        self.execute(sql, params![account.0, fold(card), card]).map(drop)
    }

    pub fn delete_holding(&self, account: AccountId, card: &str) -> Result<()> {
        self.execute("DELETE FROM holdings WHERE account = ? AND card_key = ?", params![account.0, fold(card)])
            .map(drop)
    }

    pub fn replace_deck<'a>(&self, account: AccountId, cards: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let clear = "UPDATE holdings SET deck_position = NULL WHERE account = ? AND deck_position IS NOT NULL";
        self.execute(clear, [account.0])?;
        for (position, card) in (1u32..).zip(cards) {
            let place = "UPDATE holdings SET deck_position = ? WHERE account = ? AND card_key = ?";
            self.execute(place, params![position, account.0, fold(card)])?;
        }
        Ok(())
    }
}
