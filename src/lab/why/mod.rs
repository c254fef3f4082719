//! Why a deck wins or loses: what each card did in the games of one matchup, and how they ended.

mod choices;
mod deeds;
mod ratio;
mod report;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use report::{Card, Figure, Report};

use super::crew::{Experiment, Measured};
use super::sim::MatchTally;
use super::station::Played;
use super::stats::{Panel, Record, Tally};
use super::{Crew, Extent, Pairing, Station, Venue};
use crate::battle::{EndReason, Seat};
use crate::catalog::CardId;
use crate::rng::{Rng, derive};
use choices::Choices;
use ratio::Ratio;

pub const DEFAULT_GAMES: u64 = 2_000;
/// Win chances are tallied in whole parts of this many.
const CHANCE_PARTS: f64 = 100_000.0;

/// A card, with the seat that brought it. All its copies count as one.
type Owned = (Seat, CardId);

/// What a card did in one game.
#[derive(Default)]
struct Part {
    is_drawn: bool,
    /// How often it came to hand, and how often it was played from there.
    arrivals: i64,
    plays: i64,
    damage: i64,
    kills: i64,
    /// The plays that had an alternative, and what they added in all.
    appraised: i64,
    added: i64,
}

type Parts = BTreeMap<Owned, Part>;

#[derive(Clone, Default, PartialEq)]
struct CardTally {
    /// Its deck's results in the games in which it was drawn, and in which it was played.
    drawn: Record,
    played: Record,
    unplayed: Ratio,
    /// These two count every game in which the deck had it.
    damage: Ratio,
    kills: Ratio,
    added: Ratio,
}

impl CardTally {
    fn count(&mut self, part: &Part, seat: Seat, half_points: usize) {
        self.drawn[seat as usize][half_points] += u64::from(part.is_drawn);
        self.played[seat as usize][half_points] += u64::from(part.plays > 0);
        self.unplayed.count(part.arrivals - part.plays, part.arrivals);
        self.damage.count(part.damage, 1);
        self.kills.count(part.kills, 1);
        self.added.count(part.added, part.appraised);
    }
}

impl Tally for CardTally {
    fn absorb(&mut self, other: &CardTally) {
        self.drawn.absorb(&other.drawn);
        self.played.absorb(&other.played);
        self.unplayed.absorb(&other.unplayed);
        self.damage.absorb(&other.damage);
        self.kills.absorb(&other.kills);
        self.added.absorb(&other.added);
    }
}

impl<K: Ord + Copy + Send + 'static, T: Tally + Default> Tally for BTreeMap<K, T> {
    fn absorb(&mut self, other: &Self) {
        other.iter().for_each(|(&key, tally)| self.entry(key).or_default().absorb(tally));
    }
}

#[derive(Default)]
pub struct WhyTally {
    matchup: MatchTally,
    /// By deck.
    cards: [BTreeMap<CardId, Panel<CardTally>>; 2],
    /// The rounds of the games with each result of the first deck and each reason, apart by that deck's seat.
    endings: BTreeMap<(usize, EndReason), Panel<[Ratio; 2]>>,
}

impl WhyTally {
    fn count(&mut self, played: Played, reason: EndReason, parts: &Parts) {
        self.matchup.count(played);
        let ending = self.endings.entry((played.half_points, reason)).or_default();
        ending.of(played.model)[played.seat as usize].count(played.rounds.into(), 1);
        for (&(seat, card), part) in parts {
            let side = usize::from(seat != played.seat);
            self.cards[side].entry(card).or_default().of(played.model).count(part, seat, played.by_side()[side].1);
        }
    }
}

impl Tally for WhyTally {
    fn absorb(&mut self, other: &WhyTally) {
        self.matchup.absorb(&other.matchup);
        self.cards.absorb(&other.cards);
        self.endings.absorb(&other.endings);
    }
}

struct Inquiry {
    venue: [Arc<Venue>; 1],
    pairing: Pairing,
}

impl Experiment for Inquiry {
    type Tally = WhyTally;

    const MOST_TALLIES_AHEAD: u64 = 16;

    fn venues(&self) -> &[Arc<Venue>] {
        &self.venue
    }

    fn blank(&self) -> WhyTally {
        WhyTally::default()
    }

    fn play(&self, stations: &mut [Station], _: usize, game: u64, tally: &mut WhyTally) -> Measured<()> {
        let station = &mut stations[0];
        let mind = station.mind().expect("the venue has models");
        // The appraisals have a stream of their own, so the game is the one that `sim` plays.
        let [first, second] = [0, 1].map(|side| self.pairing.seeds(side, game)[2]);
        let mut choices = Choices::new(mind, Rng::new(derive(first ^ second, 1)));
        let (played, kept) = station.play_kept(&self.pairing, game, &mut |battle, referee, seat, made| {
            choices.see(battle, referee, seat, made)
        })?;
        let mut parts = choices.parts;
        deeds::credit(&kept.record.happenings, station.battle().mode, &mut parts);
        let ending = station.battle().ending.expect("a duel without a fault ends its battle");
        tally.count(played, ending.reason, &parts);
        Ok(())
    }
}

/// The venue needs models, whoever plays.
pub fn play(crew: &mut Crew, venue: &Arc<Venue>, pairing: Pairing, extent: &Extent) -> Measured<WhyTally> {
    let inquiry = Inquiry { venue: [Arc::clone(venue)], pairing };
    Ok(extent.play(crew, (inquiry, 1), |tally| tally.matchup.half_width())?.remove(0))
}
