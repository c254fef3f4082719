//! A user's side of the server's routes. It rides out dropped connections, rate limits and expired tokens, and repeats
//! only requests that do no harm twice.

mod address;
mod proxy;
mod remote_battle;
mod retry;
mod tls;
mod transport;

use std::collections::HashSet;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use ureq::http::Method;

use super::wire::SetSource;
use crate::catalog::Catalog;
use crate::content::{self, Folder};
use crate::league::Profile;
use crate::league::sessions::Session;
pub use address::Address;
pub use remote_battle::{Matchmaking, RemoteBattle};
use retry::{Repeat, persist};
pub use tls::Trusted;
pub use transport::{Error, Transport};

pub type Result<T> = std::result::Result<T, Error>;

pub struct Client {
    transport: Transport,
    login: Value,
    token: String,
    /// Tells the user that the server is busy, or that the connection is lost or back.
    notify: Rc<dyn Fn(&str)>,
}

#[derive(Deserialize)]
pub struct DeckStatus {
    /// Why it cannot be taken into a battle.
    pub problem: Option<String>,
}

#[derive(Deserialize)]
pub struct OwnedCard {
    pub id: String,
    pub offer: Option<i64>,
}

#[derive(Deserialize)]
struct OwnedCards {
    cards: Vec<OwnedCard>,
}

impl Transport {
    /// Whether the name was free.
    pub fn register(&self, name: &str, password: &str, notify: impl Fn(&str)) -> Result<bool> {
        let login = json!({ "username": name, "password": password });
        match persist(Repeat::IfBusy, &notify, || self.send::<Profile>(&Method::POST, "/users", None, &login)) {
            Err(Error::Refused { status: 409, .. }) => Ok(false),
            registered => registered.map(|_| true),
        }
    }

    pub fn log_in(self, name: &str, password: &str, notify: impl Fn(&str) + 'static) -> Result<Client> {
        let login = json!({ "username": name, "password": password });
        // An address that has never answered is more likely wrong than down.
        let token = persist(Repeat::IfBusy, &notify, || self.token_for(&login))?;
        Ok(Client { token, transport: self, login, notify: Rc::new(notify) })
    }

    fn token_for(&self, login: &Value) -> Result<String> {
        self.send(&Method::POST, "/sessions", None, login).map(|session: Session| session.token)
    }
}

impl Client {
    /// The server's set, loaded from its sources with every check and limit that local files get.
    pub fn catalog(&mut self) -> Result<Catalog> {
        let SetSource { set, files, version, content_hash, .. } = self.get("/catalog")?;
        let catalog = content::load(&Folder::in_memory(files), &set, &[]).map_err(|problems| {
            let releases = format!("it runs duelsmith {version}, and this is {}", env!("CARGO_PKG_VERSION"));
            self.transport.unusable(format!("has cards that do not load here; {releases}\n{problems}"))
        })?;
        // Another release may hash the same cards differently, and battles are labelled with the server's hash.
        Ok(Catalog { content_hash, ..catalog })
    }

    pub fn profile(&mut self) -> Result<Profile> {
        self.get("/stats")
    }

    pub fn deck(&mut self) -> Result<DeckStatus> {
        self.get("/deck")
    }

    pub fn set_deck(&mut self, cards: &[&str]) -> Result<DeckStatus> {
        self.insist(&Method::PUT, "/deck", &json!(cards))
    }

    pub fn collection(&mut self) -> Result<Vec<OwnedCard>> {
        self.get("/cards").map(|owned: OwnedCards| owned.cards)
    }

    /// A purchase must not be made twice, so where its fate is in doubt the collection tells.
    pub fn buy_packs(&mut self, count: u32) -> Result<Vec<OwnedCard>> {
        let before: HashSet<String> = self.collection()?.into_iter().map(|card| card.id).collect();
        persist(Repeat::IfBusy, &*Rc::clone(&self.notify), || {
            match self.once(&Method::POST, "/transactions/packages", &json!({ "count": count })) {
                Err(doubt @ (Error::Unreachable { .. } | Error::Busy { status: 503, .. })) => {
                    let mut gained = self.collection()?;
                    gained.retain(|card| !before.contains(&card.id));
                    if gained.is_empty() { Err(doubt) } else { Ok(gained) }
                }
                bought => bought.map(|bought: OwnedCards| bought.cards),
            }
        })
    }

    /// The token expires anyway, so a failure is not worth a word.
    pub fn log_out(self) {
        let _ = self.transport.send::<IgnoredAny>(&Method::DELETE, "/sessions", Some(&self.token), &Value::Null);
    }

    fn get<T: DeserializeOwned>(&mut self, path: &str) -> Result<T> {
        self.insist(&Method::GET, path, &Value::Null)
    }

    /// Sends the request until the server answers.
    fn insist<T: DeserializeOwned>(&mut self, method: &Method, path: &str, body: &Value) -> Result<T> {
        persist(Repeat::IfBusyOrLost, &*Rc::clone(&self.notify), || self.once(method, path, body))
    }

    /// A request that is refused for its token has done nothing, so that alone is sent again.
    fn once<T: DeserializeOwned>(&mut self, method: &Method, path: &str, body: &Value) -> Result<T> {
        match self.transport.send(method, path, Some(&self.token), body) {
            Err(Error::Refused { status: 401, .. }) => {
                self.token = self.transport.token_for(&self.login)?;
                self.transport.send(method, path, Some(&self.token), body)
            }
            answer => answer,
        }
    }
}
