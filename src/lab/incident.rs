//! A fault that stopped a measurement, and the game that shows it.

use std::sync::Arc;

use super::{Entrant, Lineup, Pairing, Station, Venue};
use crate::battle::{BySeat, Fault};
use crate::catalog::{CardId, Catalog};
use crate::outside::Player;
use crate::training::{Halt, Training};

/// How many rounds each quick player gets to meet a training's fault again.
const ROUNDS_TO_FIND: u64 = 300_000;

#[derive(Clone, Debug)]
pub struct Incident {
    pub fault: Fault,
    pub catalog: Arc<Catalog>,
    /// `None` when a bot could not even start.
    pub replay: Option<Replay>,
}

/// What names one game.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The DECK arguments of `sim`; `None` for a game of `balance`.
    pub decks: Option<[String; 2]>,
    pub seed: u64,
    /// Counts from 0.
    pub game: u64,
    pub lineup: Lineup,
}

impl Incident {
    /// `None` if the training was only interrupted.
    pub fn in_training(halt: Halt, catalog: &Arc<Catalog>, training: &Training) -> Option<Box<Incident>> {
        Some(Box::new(match halt {
            Halt::Stopped => return None,
            Halt::Fault(fault, catalog, decks) => Incident::with_replay(fault, catalog, decks, training),
            Halt::NoThreads(error) => {
                let fault = Fault::new("training".to_owned(), None, format!("cannot start its threads: {error}"));
                Incident { fault, catalog: Arc::clone(catalog), replay: None }
            }
        }))
    }

    /// A training game cannot be played again without all the training before it. So quick players play its
    /// decks until they meet a fault too. If they never do, the replay is one that has to train.
    fn with_replay(fault: Fault, catalog: Arc<Catalog>, decks: BySeat<Vec<CardId>>, training: &Training) -> Incident {
        let venue = Venue::new(Arc::clone(&catalog), Vec::new());
        let decks = decks.0.map(|cards| match catalog.check_deck(&cards) {
            Ok(()) => Some(Arc::new(Entrant::fixed(&catalog, String::new(), cards))),
            Err(_) => None,
        });
        let [Some(first), Some(second)] = decks else { return Incident { fault, catalog, replay: None } };
        let pairing = |lineup: &Lineup| Pairing::new([Arc::clone(&first), Arc::clone(&second)], lineup, 1);
        for player in [Player::Random, Player::Greedy] {
            let lineup = Lineup::of(player, None);
            let (pairing, Ok(mut station)) = (pairing(&lineup), Station::new(&venue, &lineup)) else { continue };
            let (mut game, mut rounds) = (0, 0);
            while rounds < ROUNDS_TO_FIND {
                match station.play(&pairing, game) {
                    Ok(played) => (game, rounds) = (game + 1, rounds + u64::from(played.rounds).max(10)),
                    Err(incident) => return *incident,
                }
            }
        }
        let lineup = Lineup::of(Player::Learned, Some(training.clone()));
        Incident { fault, replay: Some(pairing(&lineup).replay(&catalog, &lineup, 0)), catalog }
    }
}
