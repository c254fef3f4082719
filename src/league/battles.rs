//! Rated battles. [`pair`] copies two decks, the caller plays them with no lock held, and [`record`] adds the
//! result to the accounts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::account::{Account, OpenAccount};
use super::decks::legal_deck;
use super::replay::Replay;
use super::{Profile, Refusal, Result};
use crate::battle::{BySeat, Fault, Referee, Seat};
use crate::catalog::{CardId, Catalog, Economy, Keyword};
use crate::game::{Game, Hands, Winner};
use crate::rng::derive_named;
use crate::store::{self, BattleRow, NewBattle, Standing, Store, User, UserId};

#[derive(Clone, Debug)]
pub struct Pairing {
    pub users: BySeat<User>,
    pub decks: BySeat<Vec<CardId>>,
    /// The seat of the user who was named first.
    pub first: Seat,
    pub seed: u64,
    /// From [`reserve_id`]. Without one, the battle gets its id when it is recorded.
    pub id: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct Recorded {
    pub replay: Replay,
    pub before: BySeat<Standing>,
    pub after: BySeat<Profile>,
}

#[derive(Clone, Debug)]
pub struct Stored {
    pub replay: Replay,
    /// `None` for one who was removed since.
    pub users: BySeat<Option<UserId>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct History {
    pub set: String,
    pub battles: Vec<Summary>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    pub id: i64,
    pub seats: BySeat<String>,
    pub winner: Winner,
    pub rounds: u32,
    pub played_at: String,
}

impl Pairing {
    pub fn start(&self, referee: &mut Referee) -> std::result::Result<Game, Fault> {
        Game::start(referee, [&self.decks[Seat::A], &self.decks[Seat::B]], self.seed, Hands::Drawn)
    }
}

/// Two different users with legal decks, seated by the seed. It writes nothing.
pub fn pair(store: &Store, catalog: &Catalog, [first, second]: [UserId; 2], seed: u64) -> Result<Pairing> {
    store.read(|tx| {
        let (one, other) = (Account::read(tx, catalog, first)?, Account::read(tx, catalog, second)?);
        if first == second {
            let reason = format!("a rated battle takes two different users, and both are {}", one.name());
            return Err(Refusal::Invalid.with_help(reason, format!("play @{0} @{0}", one.name())));
        }
        let first = Seat::from_parity(derive_named(seed, "seats") as usize);
        let decks = BySeat::facing(first, legal_deck(&one, catalog)?, legal_deck(&other, catalog)?);
        Ok(Pairing { users: BySeat::facing(first, one.user, other.user), decks, first, seed, id: None })
    })
}

/// An id for a battle that needs one while it runs. If it is never recorded, the id stays unused.
pub fn reserve_id(store: &Store) -> Result<i64> {
    Ok(store.write(|tx| tx.reserve_battle_id())?)
}

/// Stores the pairing's finished game and settles both accounts. `players` says what chose each seat's moves.
pub fn record(store: &Store, pairing: &Pairing, game: &Game, players: BySeat<String>) -> Result<Recorded> {
    let (catalog, replay) = (game.catalog(), Replay::of(game, players));
    let winner = replay.state.winner.ok_or_else(|| Refusal::Invalid.because("the battle is not over"))?;
    let document = replay.to_json();
    store.write(|tx| {
        let open = |seat| {
            let User { id, name } = &pairing.users[seat];
            if tx.user(*id)?.is_none() {
                return Err(
                    Refusal::NotFound.because(format!("{name} was removed during the battle, so it does not count"))
                );
            }
            OpenAccount::open(tx, catalog, *id)
        };
        let mut accounts = BySeat([open(Seat::A)?, open(Seat::B)?]);
        let before = BySeat::new(|seat| accounts[seat].standing);
        for seat in Seat::BOTH {
            accounts[seat]
                .update(|standing| settle(&catalog.economy, standing, winner.seat().map(|won| won == seat)))?;
        }
        let row = tx.insert_battle(&NewBattle {
            id: pairing.id,
            users: Seat::BOTH.map(|seat| &accounts[seat].user),
            winner: winner.word(),
            rounds: replay.state.rounds,
            replay: &document,
        })?;
        Ok(Recorded { replay: rated(replay, row), before, after: BySeat::new(|seat| accounts[seat].profile()) })
    })
}

/// A battle of any set.
pub fn stored(store: &Store, id: i64) -> Result<Stored> {
    let missing = || Refusal::NotFound.with_help(format!("there is no battle {id}"), "history");
    let (row, document) = store.read(|tx| tx.battle(id))?.ok_or_else(missing)?;
    let damaged =
        |error| store::Error::Damaged { path: store.path().to_owned(), cause: format!("battle {id}: {error}") };
    let replay = Replay::from_json(&document).map_err(damaged)?;
    Ok(Stored { users: BySeat(row.users), replay: rated(replay, row) })
}

/// The set's battles or one user's, newest first.
pub fn history(store: &Store, set: &str, user: Option<UserId>, limit: Option<u32>) -> Result<History> {
    let summary = |BattleRow { id, names, winner, rounds, played_at, .. }| {
        let winner = Winner::of(Seat::parse(&winner));
        Summary { id, seats: BySeat(names), winner, rounds, played_at }
    };
    let battles = store.read(|tx| tx.battles(user, limit))?.into_iter().map(summary).collect();
    Ok(History { set: set.to_owned(), battles })
}

/// `has_won` is `None` for a draw.
fn settle(economy: &Economy, standing: &mut Standing, has_won: Option<bool>) {
    let (count, elo, credits) = match has_won {
        Some(true) => (&mut standing.wins, economy.win_elo, economy.win_credits),
        Some(false) => (&mut standing.losses, economy.loss_elo, 0),
        None => (&mut standing.draws, 0, 0),
    };
    *count = count.saturating_add(1);
    standing.elo = standing.elo.saturating_add(elo.into());
    standing.credits = standing.credits.saturating_add(credits.into());
}

/// Names are not in the stored document, so that they can follow a rename.
fn rated(replay: Replay, row: BattleRow) -> Replay {
    Replay { id: Some(row.id), seats: Some(BySeat(row.names)), played_at: Some(row.played_at), ..replay }
}
