//! What a user has in one set. Cards are keyed by their folded ids, so respelling one loses nothing.

use rusqlite::{Row, params};

use super::{Result, Tx, User, UserId, sql_limit};
use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccountId(pub(super) i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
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
    /// From 1, and of its first copy.
    pub deck_position: Option<u32>,
    pub offer: Option<i64>,
}

impl Tx<'_> {
    pub fn account(&self, user: UserId) -> Result<Option<(AccountId, Standing)>> {
        let read = |row: &Row| Ok((AccountId(row.get("id")?), Standing::from_row(row)?));
        self.maybe("SELECT * FROM accounts WHERE user = ? AND set_key = ?", params![user.0, self.set_key()], read)
    }

    pub fn insert_account(&self, user: UserId, standing: Standing) -> Result<AccountId> {
        self.insert_own_set()?;
        let Standing { credits, elo, wins, losses, draws } = standing;
        let sql =
            "INSERT INTO accounts (user, set_key, credits, elo, wins, losses, draws) VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.insert(sql, params![user.0, self.set_key(), credits, elo, wins, losses, draws]).map(AccountId)
    }

    pub fn update_standing(&self, account: AccountId, standing: Standing) -> Result<()> {
        let Standing { credits, elo, wins, losses, draws } = standing;
        let sql = "UPDATE accounts SET credits = ?, elo = ?, wins = ?, losses = ?, draws = ? WHERE id = ?";
        self.execute(sql, params![credits, elo, wins, losses, draws, account.0]).map(drop)
    }

    /// Every user by name, with their standing if they have an account in the set.
    pub fn roster(&self) -> Result<Vec<(User, Option<Standing>)>> {
        let sql = "SELECT users.id, name, credits, elo, wins, losses, draws
                   FROM users LEFT JOIN accounts ON user = users.id AND set_key = ? ORDER BY name_key";
        self.all(sql, [self.set_key()], |row| {
            let has_account = row.get::<_, Option<i64>>("elo")?.is_some();
            Ok((User::from_row(row)?, has_account.then(|| Standing::from_row(row)).transpose()?))
        })
    }

    /// The set's accounts by Elo, then wins, then seniority.
    pub fn ranking(&self, limit: Option<u32>) -> Result<Vec<(User, Standing)>> {
        let sql = "SELECT users.id, name, credits, elo, wins, losses, draws FROM accounts JOIN users ON users.id = user
                   WHERE set_key = ? ORDER BY elo DESC, wins DESC, user LIMIT ?";
        self.all(sql, params![self.set_key(), sql_limit(limit)], |row| {
            Ok((User::from_row(row)?, Standing::from_row(row)?))
        })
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

    /// The folded id of the card in each position.
    pub fn deck(&self, account: AccountId) -> Result<Vec<String>> {
        let sql = "SELECT card_key, deck_position FROM holdings WHERE account = ?1 AND deck_position IS NOT NULL
                   UNION ALL SELECT card_key, deck_position FROM deck_copies WHERE account = ?1 ORDER BY deck_position";
        self.all(sql, [account.0], |row| row.get(0))
    }

    /// The set's accounts that hold a card, by their users' names.
    pub fn holders(&self, card: &str) -> Result<Vec<(User, AccountId, Holding)>> {
        let sql =
            "SELECT users.id, name, account, card, deck_position, offer FROM accounts JOIN users ON users.id = user
                   JOIN holdings ON account = accounts.id WHERE set_key = ? AND card_key = ? ORDER BY name_key";
        self.all(sql, params![self.set_key(), fold(card)], |row| {
            let holding = Holding { card: row.get(3)?, deck_position: row.get(4)?, offer: row.get(5)? };
            Ok((User::from_row(row)?, AccountId(row.get(2)?), holding))
        })
    }

    /// The card keeps its places and its offer. Returns false, and does nothing, if the account holds `new` as well.
    pub fn rename_holding(&self, account: AccountId, old: &str, new: &str) -> Result<bool> {
        let sql = "UPDATE OR IGNORE holdings SET card_key = ?, card = ? WHERE account = ? AND card_key = ?";
        Ok(self.execute(sql, params![fold(new), new, account.0, fold(old)])? > 0)
    }

    pub fn replace_deck<'a>(&self, account: AccountId, cards: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let clear = "UPDATE holdings SET deck_position = NULL WHERE account = ? AND deck_position IS NOT NULL";
        self.execute(clear, [account.0])?;
        self.execute("DELETE FROM deck_copies WHERE account = ?", [account.0])?;
        for (position, card) in (1u32..).zip(cards) {
            let first =
                "UPDATE holdings SET deck_position = ? WHERE account = ? AND card_key = ? AND deck_position IS NULL";
            let further = "INSERT INTO deck_copies (deck_position, account, card_key) VALUES (?, ?, ?)";
            if self.execute(first, params![position, account.0, fold(card)])? == 0 {
                self.execute(further, params![position, account.0, fold(card)])?;
            }
        }
        Ok(())
    }
}
