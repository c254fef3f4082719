//! The result of `sim`, from its plan and tallies alone.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{HeadToHead, MatchTally, Plan};
use crate::lab::equilibrium::equilibrium;
use crate::lab::margin::player_margins;
use crate::lab::stats::{Estimate, Panel, Record, Tally, share};
use crate::lab::{Score, Subject, Timing};
use crate::order::Order;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub subject: Subject,
    /// The run was interrupted.
    pub partial: bool,
    pub decks: Vec<String>,
    pub gauntlet: bool,
    pub precision: Option<f64>,
    pub max_rounds: u32,
    /// Best first.
    pub standings: Vec<Standing>,
    pub matchups: Vec<Matchup>,
    /// When three or more decks have all met, with equal players.
    pub equilibrium: Option<Vec<Share>>,
    #[serde(flatten)]
    pub totals: Totals,
    pub timing: Timing,
}

#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub deck: String,
    /// Its place in `decks`.
    #[serde(skip)]
    pub index: usize,
    /// The mean over its matchups.
    #[serde(flatten)]
    pub score: Score,
    pub games: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Matchup {
    #[serde(flatten)]
    pub result: HeadToHead,
    pub mean_rounds: f64,
    pub first_seat_score: f64,
    pub at_round_limit: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Share {
    pub deck: String,
    pub share: f64,
}

/// Over all the games of a run.
#[derive(Clone, Debug, Serialize)]
pub struct Totals {
    pub games: u64,
    pub draw_rate: f64,
    pub mean_rounds: f64,
    pub first_seat: Score,
    pub at_round_limit: u64,
    /// How many games took 0, 1, 2… rounds.
    pub lengths: Vec<u64>,
}

impl Totals {
    pub fn new(tallies: &[MatchTally]) -> Totals {
        let mut all = MatchTally::default();
        tallies.iter().for_each(|tally| all.absorb(tally));
        let first_seat: Vec<_> = tallies
            .iter()
            .filter(|tally| tally.games() > 0)
            .map(|tally| (tally.games() as f64, tally.first_seat()))
            .collect();
        Totals {
            games: all.games(),
            draw_rate: share(all.results()[1], all.games()),
            mean_rounds: all.mean_rounds(),
            first_seat: match all.games() {
                0 => Estimate::of_record(&all.record()).score(),
                _ => mean_scores(&[first_seat])[0],
            },
            at_round_limit: all.at_round_limit,
            lengths: all.lengths,
        }
    }

    /// The fewest rounds within which this share of the games had ended.
    pub fn length_at(&self, share: f64) -> usize {
        let mut ended = 0;
        let is_reached = |games: &u64| {
            ended += games;
            ended as f64 >= share * self.games as f64
        };
        self.lengths.iter().position(is_reached).unwrap_or(0)
    }
}

impl Matchup {
    fn new(plan: &Plan, pair: [usize; 2], tally: &MatchTally, player_margin: f64) -> Matchup {
        let labels = pair.map(|deck| plan.decks[deck].label.clone());
        let score = Estimate::of_record(&tally.record()).score().with_player_margin(player_margin);
        Matchup {
            result: HeadToHead::new(labels, pair, tally.results(), score),
            mean_rounds: tally.mean_rounds(),
            first_seat_score: Estimate::of_record(&tally.first_seat().all()).mean,
            at_round_limit: tally.at_round_limit,
        }
    }
}

impl std::ops::Deref for Matchup {
    type Target = HeadToHead;

    fn deref(&self) -> &HeadToHead {
        &self.result
    }
}

impl Report {
    /// `tallies` are in the order of [`Plan::pairs`]. A matchup without games is left out.
    pub fn new(plan: &Plan, tallies: &[MatchTally], partial: bool, timing: Timing) -> Report {
        let played: Vec<_> = plan.pairs().into_iter().zip(tallies).filter(|(_, tally)| tally.games() > 0).collect();
        let margins = player_margins(played.iter().map(|(_, tally)| tally.records.each(Estimate::of_record)));
        let mut report = Report {
            subject: plan.subject.clone(),
            partial,
            decks: plan.decks.iter().map(|deck| deck.label.clone()).collect(),
            gauntlet: plan.gauntlet,
            precision: plan.precision,
            max_rounds: plan.max_rounds,
            standings: standings(plan, &played),
            matchups: played
                .iter()
                .zip(margins)
                .map(|(&(pair, tally), margin)| Matchup::new(plan, pair, tally, margin))
                .collect(),
            equilibrium: None,
            totals: Totals::new(tallies),
            timing,
        };
        let have_all_met = !plan.gauntlet && played.len() == tallies.len();
        if plan.decks.len() >= 3 && have_all_met && plan.subject.has_equal_players() {
            let row = |row: &Vec<Option<Score>>| row.iter().map(|cell| cell.map_or(0.5, |cell| cell.score)).collect();
            let shares = equilibrium(&report.matrix().iter().map(row).collect::<Vec<_>>());
            let shares = report.decks.iter().zip(shares).map(|(deck, share)| Share { deck: deck.clone(), share });
            report.equilibrium = Some(shares.collect());
        }
        report
    }

    /// Each deck's score against each other, where they met.
    pub fn matrix(&self) -> Vec<Vec<Option<Score>>> {
        HeadToHead::matrix(self.decks.len(), self.matchups.iter().map(|matchup| &matchup.result))
    }
}

/// For each figure, the mean of its weighted records.
pub fn mean_scores(figures: &[Vec<(f64, Panel<Record>)>]) -> Vec<Score> {
    let by_model = |parts: &Vec<(f64, Panel<Record>)>| {
        Panel::each_over(parts.iter().map(|(weight, records)| (*weight, records)), Estimate::of_record)
    };
    let score = |(parts, margin): (&Vec<(f64, Panel<Record>)>, f64)| {
        let parts = parts.iter().map(|(weight, records)| (*weight, Estimate::of_record(&records.all())));
        Estimate::over_matchups(parts).score().with_player_margin(margin)
    };
    figures.iter().zip(player_margins(figures.iter().map(by_model))).map(score).collect()
}

fn standings(plan: &Plan, played: &[([usize; 2], &MatchTally)]) -> Vec<Standing> {
    // Opponents with the same cards and player give the very same games: they weigh more, and are no
    // more evidence.
    let mut opponents = vec![BTreeMap::new(); plan.decks.len()];
    let mut games = vec![0; plan.decks.len()];
    for &(pair, tally) in played {
        for side in [0, 1] {
            let opponent = (&plan.decks[pair[side ^ 1]].key, &plan.subject.players[side ^ 1], tally.records_of(side));
            *opponents[pair[side]].entry(opponent).or_insert(0.0) += 1.0;
            games[pair[side]] += tally.games();
        }
    }
    let weighted = |met: BTreeMap<_, f64>| met.into_iter().map(|((_, _, records), weight)| (weight, records)).collect();
    let (decks, figures): (Vec<usize>, Vec<_>) = opponents
        .into_iter()
        .enumerate()
        .filter(|(_, met)| !met.is_empty())
        .map(|(deck, met)| (deck, weighted(met)))
        .unzip();
    let stand = |(index, score): (usize, Score)| Standing {
        deck: plan.decks[index].label.clone(),
        index,
        score,
        games: games[index],
    };
    let mut standings: Vec<_> = decks.into_iter().zip(mean_scores(&figures)).map(stand).collect();
    standings.order_by(|a, b| b.score.score.total_cmp(&a.score.score));
    standings
}
