//! Open trade offers.

use rusqlite::{Row, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AccountId, Result, Tx, User, UserId};
use crate::text::fold;

/// In JSON, `{"credits": 3}` or `{"card": {"element": "fire"}}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Wants {
    Credits(u32),
    Card(Requirement),
}

/// A card must meet each part that is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub kind: Option<String>,
    pub element: Option<String>,
    pub race: Option<String>,
    pub min_attack: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OfferRow {
    pub id: i64,
    pub seller: User,
    pub card: String,
    pub wants: Wants,
}

const OFFERS_OF_A_SET: &str = "
    SELECT users.id, name, offers.id AS offer, card, offers.credits, kind, element, race, min_attack FROM offers
    CROSS JOIN accounts ON accounts.id = offers.account JOIN users ON users.id = user
    JOIN holdings ON holdings.offer = offers.id WHERE set_key = ?1";

impl OfferRow {
    fn from_row(row: &Row) -> rusqlite::Result<OfferRow> {
        let wants = match row.get("credits")? {
            Some(credits) => Wants::Credits(credits),
            None => Wants::Card(Requirement {
                kind: row.get("kind")?,
                element: row.get("element")?,
                race: row.get("race")?,
                min_attack: row.get("min_attack")?,
            }),
        };
        Ok(OfferRow { id: row.get("offer")?, seller: User::from_row(row)?, card: row.get("card")?, wants })
    }
}

impl Tx<'_> {
    pub fn insert_offer(&self, account: AccountId, card: &str, wants: &Wants) -> Result<i64> {
        let (credits, wanted) = match wants {
            Wants::Credits(credits) => (Some(credits), &Requirement::default()),
            Wants::Card(requirement) => (None, requirement),
        };
        let id = self.insert(
            "INSERT INTO offers (account, credits, kind, element, race, min_attack) VALUES (?, ?, ?, ?, ?, ?)",
            params![account.0, credits, wanted.kind, wanted.element, wanted.race, wanted.min_attack],
        )?;
        let sql = "UPDATE holdings SET offer = ? WHERE account = ? AND card_key = ?";
        self.execute(sql, params![id, account.0, fold(card)])?;
        Ok(id)
    }

    pub fn offer(&self, id: i64) -> Result<Option<OfferRow>> {
        self.maybe(&format!("{OFFERS_OF_A_SET} AND offers.id = ?2"), params![self.set_key(), id], OfferRow::from_row)
    }

    /// Oldest first.
    pub fn offers(&self, seller: Option<UserId>) -> Result<Vec<OfferRow>> {
        let sql = format!("{OFFERS_OF_A_SET} AND (?2 IS NULL OR user = ?2) ORDER BY offers.id");
        self.all(&sql, params![self.set_key(), seller.map(|user| user.0)], OfferRow::from_row)
    }

    /// Its card is free again.
    pub fn delete_offer(&self, id: i64) -> Result<()> {
        self.execute("DELETE FROM offers WHERE id = ?", [id]).map(drop)
    }
}
