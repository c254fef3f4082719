//! A second opinion: `expert` plays some of the same games as `learned`, and the figures are held side by side.

use serde::Serialize;

use super::budget::Allowance;
use super::{EXPERT, Figure, Study};
use crate::catalog::keywords;
use crate::lab::balance::{self, Census};
use crate::lab::crew::Measured;
use crate::lab::sim::{self, MatchTally, Totals};
use crate::lab::stats::{Estimate, games_in};
use crate::lab::{Crew, Extent, Score};

const DECKS: Allowance = Allowance { percent: 15, fewest: 2, most: 1_000 };
const CARDS: Allowance = Allowance { percent: 9, fewest: 8, most: 10_000 };
/// Each deck meets so many of those before it and of those after it.
const NEIGHBOURS: usize = 4;
/// Scores that differ by less give a designer the same picture,
const LEAST_GAP: f64 = 0.05;
/// and so do play rates within this factor.
const LEAST_FACTOR: f64 = 2.0;

keywords! {
    Topic { FirstSeat = "first-seat", Deck = "deck", Card = "card", PlayRate = "play-rate" }
}

#[derive(Clone, Debug, Serialize)]
pub struct Opinion {
    pub topic: Topic,
    /// The deck or the card.
    pub id: Option<String>,
    pub learned: Figure,
    pub expert: Figure,
    pub disagree: bool,
}

impl Opinion {
    /// Many figures are compared, so their intervals must not even touch.
    fn new(topic: Topic, id: Option<&str>, [learned, expert]: [Figure; 2]) -> Option<Opinion> {
        let (one, other) = (learned.score, expert.score);
        let [low, high] = if one.score < other.score { [one, other] } else { [other, one] };
        let is_large = match topic {
            Topic::PlayRate => high.score >= LEAST_FACTOR * low.score,
            _ => high.score - low.score >= LEAST_GAP,
        };
        let (id, disagree) = (id.map(str::to_owned), is_large && low.interval()[1] < high.interval()[0]);
        (learned.games > 0 && expert.games > 0).then_some(Opinion { topic, id, learned, expert, disagree })
    }
}

/// `learned` has the tallies of every pair of the set's decks.
pub fn on_decks(crew: &mut Crew, study: &Study, learned: &[MatchTally]) -> Measured<Vec<Opinion>> {
    let (count, decks) = (study.decks.len(), &study.decks);
    let pairs = sim::pairs(count, false);
    let is_near = |&at: &usize| (pairs[at][1] - pairs[at][0]).min(count + pairs[at][0] - pairs[at][1]) <= NEIGHBOURS;
    let chosen: Vec<usize> = (0..pairs.len()).filter(is_near).collect();
    study.seat(crew, [EXPERT, EXPERT]);
    let pairings = sim::pairings(crew, decks, false, study.seed);
    let expert = study.budget.spend(crew, DECKS, |crew, games| {
        sim::play(crew, &study.venue, chosen.iter().map(|&at| pairings[at].clone()).collect(), &Extent::Games(games))
    })?;
    let standings = |tallies: Vec<&MatchTally>| {
        let (mut records, mut games) = (vec![Vec::new(); count], vec![0; count]);
        for (&at, tally) in chosen.iter().zip(tallies) {
            for (side, deck) in pairs[at].into_iter().enumerate() {
                records[deck].push((1.0, tally.records_of(side)));
                games[deck] += tally.games();
            }
        }
        sim::mean_scores(&records).into_iter().zip(games).map(|(score, games)| Figure { score, games })
    };
    let figures = standings(chosen.iter().map(|&at| &learned[at]).collect()).zip(standings(expert.iter().collect()));
    let opinions =
        decks.iter().zip(figures).map(|(deck, both)| Opinion::new(Topic::Deck, Some(&deck.label), both.into()));
    Ok(opinions.flatten().collect())
}

/// On the first seat, and on each card's score and play rate.
pub fn on_cards(crew: &mut Crew, study: &Study, plan: &balance::Plan, learned: &Census) -> Measured<Vec<Opinion>> {
    study.seat(crew, [EXPERT, EXPERT]);
    let censuses = [learned, &study.survey(crew, CARDS)?];
    let first_seat = censuses.map(|census| {
        let totals = Totals::new(std::slice::from_ref(&census.games));
        Figure { score: totals.first_seat, games: totals.games }
    });
    let mut opinions = Vec::from_iter(Opinion::new(Topic::FirstSeat, None, first_seat));
    let scores = censuses.map(|census| census.scores(0..plan.cards.len()));
    for (at, card) in plan.cards.iter().enumerate() {
        let games = censuses.map(|census| games_in(&census.entries[at].records.all()));
        let worth = [0, 1].map(|by| Figure { score: scores[by][at], games: games[by] });
        opinions.extend(Opinion::new(Topic::Card, Some(&card.id), worth));
        let rates = [0, 1].map(|by| {
            let entry = &censuses[by].entries[at];
            play_rate(entry.play_rate().unwrap_or(0.0), entry.offered.min(games[by] + entry.shared))
        });
        opinions.extend(Opinion::new(Topic::PlayRate, Some(&card.id), rates));
    }
    Ok(opinions)
}

/// A card that is passed up on one turn tends to be on the next, so a game counts as one trial.
fn play_rate(rate: f64, games: u64) -> Figure {
    let played = (rate * games as f64).round() as u64;
    let [low, high] = Estimate::of_record(&[[games - played, 0, played], [0; 3]]).score().ci95;
    Figure { score: Score { score: rate, ci95: [low.min(rate), high.max(rate)], player_margin: None }, games }
}
