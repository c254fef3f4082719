//! One game of a batch in full, and the replay that it makes.

use serde::Serialize;

use super::{Pairing, Subject};
use crate::battle::{Battle, BySeat, Fault, Happening, Move, Seat};
use crate::catalog::{CardId, Catalog};
use crate::game::{Event, Luck, Record, State, narrate};
use crate::order::Order;

/// `league::replay` reads it.
const FORMAT: u64 = 2;

/// As far as it went.
pub struct Told {
    /// From 1.
    pub number: u64,
    /// Where the first deck sat.
    pub seat: Seat,
    pub luck: Luck,
    /// In the order of their slots.
    pub decks: BySeat<Vec<CardId>>,
    pub moves: Vec<Move>,
    pub events: Vec<Event>,
    pub state: State,
    pub fault: Option<Fault>,
}

/// A game as it was played, before it is put into words.
pub(super) struct Kept {
    pub record: Record,
    pub luck: Luck,
    pub fault: Option<Fault>,
}

/// The JSON of `--game N`, and a line of `--log`.
#[derive(Serialize)]
pub struct Account<'a> {
    /// It comes first, since a log is known by it.
    format: u64,
    #[serde(flatten)]
    subject: &'a Subject,
    game: u64,
    pub seats: BySeat<Seated<'a>>,
    luck: Luck,
    pub decks: BySeat<Vec<&'a str>>,
    moves: &'a [Move],
    events: &'a [Event],
    state: &'a State,
    fault: Option<String>,
}

#[derive(Serialize)]
pub struct Seated<'a> {
    pub deck: &'a str,
    pub player: &'a str,
}

impl Told {
    /// `game` counts from 0.
    pub(super) fn new(catalog: &Catalog, battle: &Battle, (pairing, game): (&Pairing, u64), kept: Kept) -> Told {
        let Kept { record: Record { happenings, moves }, luck, fault } = kept;
        let mut seated = match happenings.first() {
            Some(Happening::Seated(cards)) => cards.clone(),
            _ => Vec::new(),
        };
        seated.retain(|(slot, _)| !slot.is_player());
        seated.order_by_key(|&(slot, _)| slot);
        let deck = |seat| seated.iter().filter(|(slot, _)| slot.origin() == seat).map(|&(_, card)| card).collect();
        Told {
            number: game + 1,
            seat: pairing.seat(game),
            luck,
            decks: BySeat::new(deck),
            moves,
            events: narrate(catalog, &happenings, 0, None),
            state: State::whole(catalog, battle),
            fault,
        }
    }

    pub fn account<'a>(&'a self, catalog: &'a Catalog, subject: &'a Subject, pairing: &'a Pairing) -> Account<'a> {
        let seated = |side: usize| Seated { deck: &pairing.decks[side].label, player: &subject.players[side] };
        Account {
            format: FORMAT,
            subject,
            game: self.number,
            seats: BySeat::facing(self.seat, seated(0), seated(1)),
            luck: self.luck,
            decks: BySeat::new(|seat| self.decks[seat].iter().map(|&card| catalog.cards.spelling(card)).collect()),
            moves: &self.moves,
            events: &self.events,
            state: &self.state,
            fault: self.fault.as_ref().map(ToString::to_string),
        }
    }
}
