//! The best deck against some opponents. The winner of a search is partly the luckiest, so the score
//! that is reported comes from games that had no part in choosing it.

mod draft;
mod search;
mod space;

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

pub use search::{DeckSearch, Showing};
pub use space::{Deck, Space};

use super::crew::{Experiment, Measured};
use super::sim::{self, Matchup, Plan, PlannedDeck};
use super::{Basis, Crew, Entrant, Extent, Incident, Lineup, Pairing, Station, Subject, Timing, Venue, drawn_places};
use crate::catalog::Catalog;
use crate::rng::derive_named;

const RUNNERS_UP: usize = 4;
/// One game in this many is kept for the fresh score.
const FRESH_SHARE: u64 = 10;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub subject: Subject,
    /// The run was interrupted, so `deck` only led so far.
    pub partial: bool,
    pub deck: Vec<String>,
    /// The mean over `matchups`; `None` if the run was interrupted before them.
    pub score: Option<f64>,
    pub ci95: Option<[f64; 2]>,
    pub player_margin: Option<f64>,
    pub matchups: Vec<Matchup>,
    /// The `--seed` and `--games` with which `sim --gauntlet` gives `matchups`.
    pub fresh_seed: String,
    pub fresh_games: u64,
    /// `deck` and those that lasted longest against it, as they did in the search.
    pub finalists: Vec<Finalist>,
    pub decks_possible: f64,
    pub decks_tried: usize,
    /// In all.
    pub games: u64,
    pub timing: Timing,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finalist {
    pub deck: Vec<String>,
    pub search_score: f64,
    pub games: u64,
}

/// A draft learns from every card that is drawn, so it needs fewer of its longer games.
pub fn default_games(lineup: &Lineup, basis: Basis) -> u64 {
    let games = if basis == Basis::Drawn { 100_000 } else { 200_000 };
    if lineup.training.is_some() { games } else { 2 * games }
}

/// The fewest games with which the search can run, and the winner still meet each opponent in each seat.
pub fn fewest_games(opponents: usize) -> u64 {
    (2 * opponents as u64 * FRESH_SHARE).max(1_000)
}

/// Plays no more than `games`, which are at least [`fewest_games`].
pub fn optimize(
    crew: &mut Crew,
    catalog: &Arc<Catalog>,
    (space, opponents): (&Space, &[Entrant]),
    games: u64,
    seed: u64,
) -> Measured<Report> {
    let cycle = 2 * opponents.len() as u64;
    let fresh_games = games / FRESH_SHARE / cycle * 2;
    let mut search = DeckSearch::new(
        space,
        Basis::of(catalog.mode()),
        games - games / FRESH_SHARE,
        cycle,
        derive_named(seed, "breeding"),
    );
    let venue = crew.train(catalog)?;
    crew.announce("Racing decks", Some(games));
    let rivals: Vec<_> = opponents.iter().cloned().map(Arc::new).collect();
    let searched = search.run(|decks: &[&Deck], games| heat(crew, &venue, (decks, &rivals), games, seed));
    if let Err(Some(incident)) = searched {
        return Err(incident);
    }

    let best = &search.ranking().next().expect("a space has a deck").deck;
    let decks: Vec<Entrant> = [entrant(catalog, best)].into_iter().chain(opponents.iter().cloned()).collect();
    let fresh_seed = derive_named(seed, "fresh");
    let plan = Plan {
        subject: Subject::new(catalog, crew.lineup(), fresh_seed),
        max_rounds: catalog.rules.max_rounds,
        decks: decks.iter().map(PlannedDeck::from).collect(),
        gauntlet: true,
        games: fresh_games,
        precision: None,
    };
    let pairings = sim::pairings(crew, &decks, true, fresh_seed);
    let tallies = sim::play(crew, &venue, pairings, &Extent::Games(0..fresh_games))?;
    let fresh = sim::Report::new(&plan, &tallies, crew.is_stopped(), crew.timing());
    let score = fresh.standings.iter().find(|standing| standing.index == 0).map(|standing| standing.score);

    let finalists = search.ranking().filter(|one| one.games > 0).take(1 + RUNNERS_UP).map(|one| Finalist {
        deck: ids(catalog, &one.deck),
        search_score: one.points / one.games as f64,
        games: one.games,
    });
    Ok(Report {
        subject: Subject::new(catalog, crew.lineup(), seed),
        partial: fresh.partial,
        deck: ids(catalog, best),
        score: score.map(|score| score.score),
        ci95: score.map(|score| score.ci95),
        player_margin: score.and_then(|score| score.player_margin),
        matchups: fresh.matchups,
        fresh_seed: fresh_seed.to_string(),
        fresh_games,
        finalists: finalists.collect(),
        decks_possible: space.size(),
        decks_tried: search.decks_tried(),
        games: fresh.timing.games,
        timing: fresh.timing,
    })
}

fn ids(catalog: &Catalog, deck: &Deck) -> Vec<String> {
    deck.iter().map(|&card| catalog.cards.spelling(card).to_owned()).collect()
}

fn entrant(catalog: &Catalog, deck: &Deck) -> Entrant {
    Entrant::fixed(catalog, ids(catalog, deck).join(","), deck.clone())
}

/// Each deck's showing. The error is `None` after an interruption, when they have not all played the same games.
fn heat(
    crew: &mut Crew,
    venue: &Arc<Venue>,
    (decks, opponents): (&[&Deck], &[Arc<Entrant>]),
    games: Range<u64>,
    seed: u64,
) -> Result<Vec<Showing>, Option<Box<Incident>>> {
    let pairings_of = |deck: &&Deck| {
        let deck = Arc::new(entrant(&venue.catalog, deck));
        opponents
            .iter()
            .map(|other| Pairing::new([Arc::clone(&deck), Arc::clone(other)], crew.lineup(), seed))
            .collect()
    };
    let heat = Heat { venue: [Arc::clone(venue)], pairings: decks.iter().map(pairings_of).collect() };
    let showings = crew.run(heat, &vec![games; decks.len()])?;
    if crew.is_stopped() { Err(None) } else { Ok(showings) }
}

/// A series for each deck, which meets the opponents in turn, once in each seat.
struct Heat {
    venue: [Arc<Venue>; 1],
    pairings: Vec<Vec<Pairing>>,
}

impl Experiment for Heat {
    type Tally = Showing;

    fn venues(&self) -> &[Arc<Venue>] {
        &self.venue
    }

    fn blank(&self) -> Showing {
        Showing::default()
    }

    fn play(&self, stations: &mut [Station], deck: usize, game: u64, showing: &mut Showing) -> Measured<()> {
        let (opponents, meeting) = (self.pairings[deck].len() as u64, game / 2);
        let pairing = &self.pairings[deck][(meeting % opponents) as usize];
        let played = stations[0].play(pairing, meeting / opponents * 2 + game % 2)?;
        showing.count(played.half_points as u64, drawn_places(stations[0].battle(), played.seat));
        Ok(())
    }
}
