//! `set.uid`: what tells a set from every other, whatever it is called. It is no part of the set's content.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Folder, ReadError};

const FILE_BYTES: usize = 4096;
const PREFACE: &str = "\
# Players' accounts belong to this set by its uid, so keep this file with the cards.
# Delete it in a copy that is to be another game.
";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Identity {
    pub uid: String,
    /// The set's id when the file was written. Under another, the set was renamed or copied since.
    pub id: String,
    /// The id under which a database of format 1 keeps the set's accounts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inherits: Option<String>,
}

impl Identity {
    /// From the game folder.
    pub fn path(set_id: &str) -> String {
        format!("cards/{set_id}/set.uid")
    }

    /// `None` if the set has no such file. An error names the file and says what is wrong with it.
    pub fn read(folder: &Folder, set_id: &str) -> Result<Option<Identity>, String> {
        let path = Identity::path(set_id);
        let text = match folder.read(&path, FILE_BYTES) {
            Err(ReadError::Missing) => return Ok(None),
            text => text.map_err(|error| format!("`{path}` {error}"))?,
        };
        let damaged = |flaw: &str| format!("`{path}` is damaged ({flaw})");
        let identity: Identity = toml::from_str(&text).map_err(|error| damaged(error.message()))?;
        let uid = Uuid::parse_str(&identity.uid).map_err(|_| damaged("`uid` is no UUID"))?;
        Ok(Some(Identity { uid: uid.to_string(), ..identity }))
    }

    pub fn to_toml(&self) -> String {
        format!("{PREFACE}{}", toml::to_string(self).expect("every value is a string"))
    }
}
