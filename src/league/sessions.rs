//! Logging in to the server, in three steps so that the slow one holds no connection:
//! [`credentials`], [`Credentials::verify`], [`log_in`].

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use schemars::JsonSchema;
use sha2::{Digest, Sha256};

use super::{Error, Refusal, Result, chance, name, password};
use crate::store::{Store, User, UserId};

/// What a password is checked against. There are credentials for any name, and some match nothing.
pub struct Credentials(Option<Verified>);

/// A user, and the password hash that they matched.
pub struct Verified {
    user: UserId,
    hash: String,
}

#[derive(serde::Serialize, serde::Deserialize, JsonSchema)]
pub struct Session {
    /// Only its hash is stored, so this is the one time that it can be seen.
    pub token: String,
    /// Seconds.
    pub expires_in: u32,
}

pub fn credentials(store: &Store, name: &str) -> Result<Credentials> {
    store.read(|tx| {
        let Some(user) = tx.user_by_key(&name::key(name))? else { return Ok(Credentials(None)) };
        Ok(Credentials(tx.password_hash(user.id)?.map(|hash| Verified { user: user.id, hash })))
    })
}

impl Credentials {
    /// As slow as [`password::hash`], whether or not the user exists.
    pub fn verify(self, password: &str) -> Result<Verified> {
        let matches = password::matches(password, self.0.as_ref().map(|stored| stored.hash.as_str()));
        self.0.filter(|_| matches).ok_or_else(wrong_login)
    }
}

pub fn log_in(store: &Store, verified: &Verified, seconds: u32) -> Result<Session> {
    let token = URL_SAFE_NO_PAD.encode(chance::fresh_bytes::<32>()?);
    store.write(|tx| {
        // The password may have changed while it was being verified.
        if tx.password_hash(verified.user)?.as_ref() != Some(&verified.hash) {
            return Err(wrong_login());
        }
        Ok(tx.insert_session(&Sha256::digest(&token), verified.user, seconds)?)
    })?;
    Ok(Session { token, expires_in: seconds })
}

/// Whose token this is.
pub fn authenticate(store: &Store, token: &str) -> Result<User> {
    let user = store.read(|tx| tx.session_user(&Sha256::digest(token)))?;
    user.ok_or_else(|| Refusal::Unauthenticated.because("the token is wrong or has expired; log in again"))
}

pub fn log_out(store: &Store, token: &str) -> Result<()> {
    Ok(store.write(|tx| tx.delete_session(&Sha256::digest(token)))?)
}

fn wrong_login() -> Error {
    Refusal::Unauthenticated.because("wrong name or password")
}
