//! Players against players: each pair of them meets on the same decks, held both ways round.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use super::{HeadToHead, MatchTally, mean_scores, pairs};
use crate::catalog::ModeKind;
use crate::lab::{Entrant, Score, Subject, Timing};
use crate::order::Order;

/// What each pair of players gets by default, shared among its matchups.
const USUAL_GAMES: u64 = 2_000;
/// Each of four models plays both seats in this many.
const ROTATION: u64 = 8;

/// The decks of the first player and of the second. Equal decks would give the same games again, and come once.
pub fn seatings(decks: &[Entrant], gauntlet: bool) -> Vec<[Arc<Entrant>; 2]> {
    let (decks, mut seen): (Vec<_>, _) = (decks.iter().cloned().map(Arc::new).collect(), BTreeSet::new());
    let both_ways = pairs(decks.len(), gauntlet).into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
    let seatings = both_ways.filter(|pair| seen.insert(pair.map(|deck| decks[deck].key)));
    seatings.map(|pair| pair.map(|deck| Arc::clone(&decks[deck]))).collect()
}

/// For each seating.
pub fn default_games(seatings: usize) -> u64 {
    USUAL_GAMES.div_ceil(seatings as u64).next_multiple_of(ROTATION)
}

/// The games of two players.
pub struct Meeting {
    /// Their places among the players.
    pub pair: [usize; 2],
    pub subject: Subject,
    /// One for each seating.
    pub tallies: Vec<MatchTally>,
    pub timing: Timing,
}

impl Meeting {
    fn head_to_head(&self, score: Score) -> HeadToHead {
        let total = |result: usize| self.tallies.iter().map(|tally| tally.results()[result]).sum::<u64>();
        HeadToHead::new(self.subject.players.clone(), self.pair, [0, 1, 2].map(total), score)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub set: String,
    pub mode: ModeKind,
    pub content_hash: String,
    pub seed: String,
    pub players: Vec<String>,
    pub train_seed: Option<String>,
    pub train_games: Option<u64>,
    pub partial: bool,
    pub decks: Vec<String>,
    /// Best first.
    pub standings: Vec<Standing>,
    pub matchups: Vec<HeadToHead>,
    pub games: u64,
    pub timing: Timing,
}

#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub player: String,
    #[serde(skip)]
    pub index: usize,
    /// The mean over its opponents.
    #[serde(flatten)]
    pub score: Score,
    pub games: u64,
}

impl Report {
    /// There is at least one meeting. One that lacks a seating, as after Ctrl-C, would measure decks, and is left out.
    pub fn new(players: Vec<String>, decks: &[Entrant], meetings: &[Meeting], partial: bool) -> Report {
        let whole: Vec<_> = meetings.iter().filter(|met| met.tallies.iter().all(|tally| tally.games() > 0)).collect();
        let records = |met: &&Meeting| met.tallies.iter().map(|tally| (1.0, tally.records.clone())).collect();
        let scores = mean_scores(&whole.iter().map(records).collect::<Vec<_>>());
        let matchups: Vec<_> = whole.iter().zip(scores).map(|(met, score)| met.head_to_head(score)).collect();
        let stand = |(index, player): (usize, &String)| standing(index, player, &matchups);
        let mut standings: Vec<_> = players.iter().enumerate().filter_map(stand).collect();
        standings.order_by(|a, b| b.score.score.total_cmp(&a.score.score));

        let mut timing = Timing { threads: meetings[0].timing.threads, ..Timing::default() };
        for met in meetings {
            timing.add(met.timing.games, met.timing.seconds);
            timing.training_seconds += met.timing.training_seconds;
        }
        let trained = meetings.iter().find(|met| met.subject.train_games.is_some()).unwrap_or(&meetings[0]);
        let Subject { set, mode, content_hash, seed, train_seed, train_games, .. } = trained.subject.clone();
        Report {
            set,
            mode,
            content_hash,
            seed,
            players,
            train_seed,
            train_games,
            partial,
            decks: decks.iter().map(|deck| deck.label.clone()).collect(),
            standings,
            games: matchups.iter().map(|matchup| matchup.games).sum(),
            matchups,
            timing,
        }
    }

    /// Each player's score against each other, where they met.
    pub fn matrix(&self) -> Vec<Vec<Option<Score>>> {
        HeadToHead::matrix(self.players.len(), &self.matchups)
    }
}

/// A player meets every opponent with the same luck and the same models. So the errors need not cancel, and the
/// mean's margins are the mean of the margins.
fn standing(index: usize, player: &str, matchups: &[HeadToHead]) -> Option<Standing> {
    let scores: Vec<Score> = matchups.iter().filter_map(|matchup| matchup.score_of(index)).collect();
    let mean = |part: fn(&Score) -> f64| scores.iter().map(part).sum::<f64>() / scores.len() as f64;
    (!scores.is_empty()).then(|| Standing {
        player: player.to_owned(),
        index,
        score: Score {
            score: mean(|it| it.score),
            ci95: [mean(|it| it.ci95[0]), mean(|it| it.ci95[1])],
            player_margin: Some(mean(|it| it.player_margin.unwrap_or(0.0))),
        },
        games: matchups.iter().filter(|matchup| matchup.pair.contains(&index)).map(|matchup| matchup.games).sum(),
    })
}
