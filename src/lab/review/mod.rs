//! A design's faults, from a little of each of the lab's measurements.

mod budget;
pub mod drama;
mod findings;
mod mean;
mod opinions;
mod skill;

use std::sync::Arc;

use serde::Serialize;

pub use findings::{Finding, Kind, SEAT_EDGE};
pub use opinions::{Opinion, Topic};
pub use skill::Rung;

use super::balance::{self, Census, Scale};
use super::crew::Measured;
use super::optimize::{self, Space};
use super::sim::{self, MatchTally, Matchup, PlannedDeck, Standing, Totals};
use super::{Basis, Crew, Entrant, Extent, Lineup, Score, Subject, Timing, Venue};
use crate::catalog::{Catalog, Pool};
use crate::outside::Player;
use budget::{Allowance, Budget};
use drama::Drama;

/// At its usual iterations it would get too few games to tell anything.
pub const EXPERT: Player = Player::Expert { iterations: Some(32) };
const LEARNED: [Player; 2] = [Player::Learned, Player::Learned];

const CARDS: Allowance = Allowance { percent: 30, fewest: 64, most: 60_000 };
const DECKS: Allowance = Allowance { percent: 7, fewest: 8, most: 4_000 };
const BEST_DECK: Allowance = Allowance { percent: 16, fewest: 0, most: 40_000 };

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub subject: Subject,
    /// The run was interrupted, and what it had not come to is missing.
    pub partial: bool,
    pub effort: f64,
    pub ladder: Vec<Rung>,
    /// What the better of two random decks typically scores.
    pub better_deck: Option<Figure>,
    /// The games of `cards`.
    pub random_decks: Option<Totals>,
    pub drama: Option<Drama>,
    pub scales: Vec<Scale>,
    /// Best first, as are `decks`.
    pub cards: Vec<CardRow>,
    pub decks: Vec<Standing>,
    pub matchups: Vec<Matchup>,
    pub best_deck: Option<BestDeck>,
    pub second_opinions: Vec<Opinion>,
    pub timing: Timing,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figure {
    #[serde(flatten)]
    pub score: Score,
    pub games: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct CardRow {
    #[serde(flatten)]
    pub row: balance::Row,
    /// What a blank scores in its place.
    #[serde(skip)]
    pub blank: Option<Score>,
}

impl CardRow {
    pub fn figure(&self) -> Figure {
        Figure { score: self.row.score, games: self.row.games }
    }
}

/// Against the set's decks, or random ones if it has none.
#[derive(Clone, Debug, Serialize)]
pub struct BestDeck {
    pub deck: Vec<String>,
    pub against: Vec<String>,
    #[serde(flatten)]
    pub figure: Figure,
}

impl Report {
    pub fn findings(&self) -> Vec<Finding> {
        findings::of(self)
    }

    pub fn disagreements(&self) -> impl Iterator<Item = &Opinion> {
        self.second_opinions.iter().filter(|opinion| opinion.disagree)
    }
}

/// The crew's players are `learned`. `effort` is a multiple of the usual work.
pub fn review(crew: &mut Crew, catalog: &Arc<Catalog>, pool: &Pool, effort: f64, seed: u64) -> Measured<Report> {
    let (lineup, decks, subject) =
        (crew.lineup().clone(), Entrant::all_of(catalog), Subject::new(catalog, crew.lineup(), seed));
    let study = Study { venue: crew.train(catalog)?, pool, decks, lineup, budget: Budget(effort), seed };
    let mut steps = 1..;
    let mut begin = |crew: &mut Crew, task: &str| {
        study.seat(crew, LEARNED);
        crew.announce(format!("Step {} of 7, {task}", steps.next().unwrap_or(0)), None);
    };

    begin(crew, "the cards");
    let (census, plan) = (study.survey(crew, CARDS)?, balance::Plan::new(subject.clone(), catalog, pool, &[], 0, None));
    let balance::Report { cards, scales, totals, .. } = balance::Report::new(&plan, &census, false, crew.timing());
    begin(crew, "the decks");
    let tallies = study.round_robin(crew)?;
    let sim::Report { standings, matchups, .. } =
        sim::Report::new(&study.plan(&subject), &tallies, false, crew.timing());
    let cost = (crew.timing().games, crew.work());
    begin(crew, "the ladder of players");
    let ladder = skill::ladder(crew, &study)?;
    begin(crew, "how much decks decide");
    let better_deck = skill::better_deck(crew, &study)?;
    begin(crew, "how games unfold");
    let drama = drama::drama(crew, &study)?;
    begin(crew, "a second opinion");
    let mut second_opinions = opinions::on_cards(crew, &study, &plan, &census)?;
    if !tallies.is_empty() {
        second_opinions.extend(opinions::on_decks(crew, &study, &tallies)?);
    }
    begin(crew, "the best deck");
    let best_deck = study.best_deck(crew, cost)?;

    let blanks: std::collections::HashMap<&str, Option<Score>> =
        plan.cards.iter().map(|card| (card.id.as_str(), scales[card.part].blank)).collect();
    let cards = cards.into_iter().filter(|row| row.games > 0);
    Ok(Report {
        subject,
        partial: crew.is_stopped(),
        effort,
        ladder,
        better_deck,
        random_decks: (totals.games > 0).then_some(totals),
        drama,
        cards: cards.map(|row| CardRow { blank: blanks[row.id.as_str()], row }).collect(),
        scales,
        decks: standings,
        matchups,
        best_deck,
        second_opinions,
        timing: crew.timing(),
    })
}

/// What the parts of a review share.
struct Study<'a> {
    venue: Arc<Venue>,
    pool: &'a Pool,
    decks: Vec<Entrant>,
    /// Of `learned` players.
    lineup: Lineup,
    budget: Budget,
    seed: u64,
}

impl Study<'_> {
    fn seat(&self, crew: &mut Crew, players: [Player; 2]) {
        let training = self.lineup.training.clone().filter(|_| players.iter().any(Player::is_trained));
        crew.change_lineup(Lineup { players, training, ..self.lineup.clone() });
    }

    fn survey(&self, crew: &mut Crew, allowance: Allowance) -> Measured<Census> {
        let needed = balance::default_games(crew.lineup(), self.pool, Basis::of(self.venue.catalog.mode()));
        let allowance = Allowance { most: allowance.most * needed / CARDS.most, ..allowance };
        self.budget.spend(crew, allowance, |crew, games| {
            balance::play(crew, &self.venue, (self.pool, &[]), self.seed, &Extent::Games(games))
        })
    }

    fn round_robin(&self, crew: &mut Crew) -> Measured<Vec<MatchTally>> {
        let pairings = sim::pairings(crew, &self.decks, false, self.seed);
        self.budget
            .spend(crew, DECKS, |crew, games| sim::play(crew, &self.venue, pairings.clone(), &Extent::Games(games)))
    }

    fn plan(&self, subject: &Subject) -> sim::Plan {
        sim::Plan {
            subject: subject.clone(),
            max_rounds: self.venue.catalog.rules.max_rounds,
            decks: self.decks.iter().map(PlannedDeck::from).collect(),
            gauntlet: false,
            games: DECKS.most,
            precision: None,
        }
    }

    /// `cost` is some games and their work. `None` if that leaves too few for a search.
    fn best_deck(&self, crew: &mut Crew, cost: (u64, u64)) -> Measured<Option<BestDeck>> {
        let opponents = if self.decks.is_empty() { &[Entrant::drawn(self.pool.clone())][..] } else { &self.decks };
        let games = self.budget.games(BEST_DECK, cost);
        if crew.is_stopped() || games < optimize::fewest_games(opponents.len()) {
            return Ok(None);
        }
        let found =
            optimize::optimize(crew, &self.venue.catalog, (&Space::of(self.pool), opponents), games, self.seed)?;
        let score = found.score.zip(found.ci95).filter(|_| !found.partial);
        Ok(score.map(|(score, ci95)| BestDeck {
            deck: found.deck,
            against: opponents.iter().map(|deck| deck.label.clone()).collect(),
            figure: Figure {
                score: Score { score, ci95, player_margin: found.player_margin },
                games: found.matchups.iter().map(|matchup| matchup.games).sum(),
            },
        }))
    }
}
