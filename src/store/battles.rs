//! Finished rated battles. Each pair here is seat `a`, then seat `b`.

use rusqlite::{Row, params};

use super::{Result, Tx, User, UserId, sql_limit};

pub struct NewBattle<'a> {
    /// One that was reserved, or else the next.
    pub id: Option<i64>,
    pub users: [&'a User; 2],
    /// `a`, `b` or `draw`.
    pub winner: &'a str,
    pub rounds: u32,
    pub replay: &'a str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BattleRow {
    pub id: i64,
    /// `None` for one who was removed since.
    pub users: [Option<UserId>; 2],
    pub names: [String; 2],
    pub winner: String,
    pub rounds: u32,
    /// RFC 3339, in UTC.
    pub played_at: String,
}

impl BattleRow {
    fn from_row(row: &Row) -> rusqlite::Result<BattleRow> {
        let user = |column| row.get::<_, Option<i64>>(column).map(|id| id.map(UserId));
        Ok(BattleRow {
            id: row.get("id")?,
            users: [user("user_a")?, user("user_b")?],
            names: [row.get("name_a")?, row.get("name_b")?],
            winner: row.get("winner")?,
            rounds: row.get("rounds")?,
            played_at: row.get("played_at")?,
        })
    }
}

impl Tx<'_> {
    /// Moves the counter behind AUTOINCREMENT, which has no row until it is first used.
    pub fn reserve_battle_id(&self) -> Result<i64> {
        let next = "UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'battles' RETURNING seq";
        match self.maybe(next, [], |row| row.get(0))? {
            Some(id) => Ok(id),
            None => self.execute("INSERT INTO sqlite_sequence VALUES ('battles', 1)", []).map(|_| 1),
        }
    }

    pub fn insert_battle(&self, battle: &NewBattle) -> Result<BattleRow> {
        let [a, b] = battle.users;
        let row = self.one(
            "INSERT INTO battles (id, set_key, user_a, user_b, name_a, name_b, winner, rounds)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING *",
            params![battle.id, self.set_key(), a.id.0, b.id.0, a.name, b.name, battle.winner, battle.rounds],
            BattleRow::from_row,
        )?;
        self.execute("INSERT INTO replays (battle, document) VALUES (?, ?)", params![row.id, battle.replay])?;
        Ok(row)
    }

    /// A battle of any set, with its replay.
    pub fn battle(&self, id: i64) -> Result<Option<(BattleRow, String)>> {
        let sql = "SELECT * FROM battles JOIN replays ON battle = id WHERE id = ?";
        self.maybe(sql, [id], |row| Ok((BattleRow::from_row(row)?, row.get("document")?)))
    }

    /// Newest first.
    pub fn battles(&self, user: Option<UserId>, limit: Option<u32>) -> Result<Vec<BattleRow>> {
        let mut battles = self.battles_under(self.set_key(), user, limit)?;
        if let Some(key) = self.inherited_key(self.set_key())? {
            battles.extend(self.battles_under(&key, user, limit.map(|limit| limit - battles.len() as u32))?);
        }
        Ok(battles)
    }

    fn battles_under(&self, key: &str, user: Option<UserId>, limit: Option<u32>) -> Result<Vec<BattleRow>> {
        let Some(user) = user else {
            let sql = "SELECT * FROM battles WHERE set_key = ? ORDER BY id DESC LIMIT ?";
            return self.all(sql, params![key, sql_limit(limit)], BattleRow::from_row);
        };
        // As a union, this merges two indexes that are already in order and stops at the limit.
        let sql = "SELECT * FROM battles WHERE user_a = ?1 AND set_key = ?2 UNION ALL
                   SELECT * FROM battles WHERE user_b = ?1 AND set_key = ?2 ORDER BY id DESC LIMIT ?3";
        self.all(sql, params![user.0, key, sql_limit(limit)], BattleRow::from_row)
    }

    /// What `inspect` finds in the replays, each given with its battle's id. One is in memory at a time.
    pub fn inspect_replays<T>(&self, mut inspect: impl FnMut(i64, &str) -> Option<T>) -> Result<Vec<T>> {
        let read = |row: &Row| Ok(inspect(row.get(0)?, row.get_ref(1)?.as_str().unwrap_or_default()));
        Ok(self.all("SELECT battle, document FROM replays", [], read)?.into_iter().flatten().collect())
    }
}
