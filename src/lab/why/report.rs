//! The result of `sim --why`.

use serde::Serialize;

use super::ratio::Ratio;
use super::{CHANCE_PARTS, CardTally, WhyTally};
use crate::battle::EndReason;
use crate::catalog::{CardId, Catalog};
use crate::lab::margin::player_margins;
use crate::lab::sim::{self, Plan};
use crate::lab::stats::{Estimate, Panel, Record, Tally, games_in};
use crate::lab::{Entrant, Score, Timing};
use crate::order::Order;

/// The keys of a card that say what goes with winning, and not what causes it.
const CORRELATIONS: [&str; 5] = ["when_drawn", "when_played", "stays_in_hand", "damage", "kills"];

/// The report of `sim`, with three more keys.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub sim: sim::Report,
    /// The first deck's and then the second's, each by the win chance that they add.
    pub cards: Vec<Card>,
    /// The commonest first.
    pub endings: Vec<Ending>,
    pub correlations: [&'static str; 5],
}

/// A figure is `None` where too few games gave any.
#[derive(Clone, Debug, Serialize)]
pub struct Card {
    pub deck: String,
    /// The deck's place in `decks`.
    pub side: usize,
    pub id: String,
    /// 0 for a card that is only made in play; `None` in a random deck.
    pub copies: Option<usize>,
    /// Those in which the deck had it.
    pub games: u64,
    pub games_drawn: u64,
    pub games_played: u64,
    pub when_drawn: Option<Score>,
    pub when_played: Option<Score>,
    pub stays_in_hand: Option<Figure>,
    pub damage: Option<Figure>,
    pub kills: Option<Figure>,
    pub win_chance_added: Option<Figure>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Ending {
    /// The deck's label and its place in `decks`; `None` in a draw.
    pub winner: Option<String>,
    pub side: Option<usize>,
    pub reason: EndReason,
    pub games: u64,
    pub share: Option<Figure>,
    pub rounds: Option<Figure>,
}

/// Like a [`Score`], for a mean of anything.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figure {
    pub mean: f64,
    pub ci95: [f64; 2],
    pub player_margin: f64,
}

impl Figure {
    fn of((estimate, player_margin): (Estimate, f64)) -> Figure {
        let (mean, reach) = (estimate.mean, estimate.reach());
        Figure { mean, ci95: [mean - reach, mean + reach], player_margin }
    }

    fn of_share((estimate, player_margin): (Estimate, f64)) -> Figure {
        Figure { mean: estimate.mean, ci95: estimate.score().ci95, player_margin }
    }

    fn over(self, unit: f64) -> Figure {
        Figure {
            mean: self.mean / unit,
            ci95: self.ci95.map(|end| end / unit),
            player_margin: self.player_margin / unit,
        }
    }

    /// The longer arm of the interval for both kinds of luck.
    pub fn margin(self) -> f64 {
        (self.mean - self.ci95[0]).max(self.ci95[1] - self.mean).hypot(self.player_margin)
    }
}

/// One figure of each row, with its player's margin, which is 0 unless the figure depends on a model.
fn column<T: Tally + Clone + Default + PartialEq>(
    rows: &[&Panel<T>],
    is_of_models: bool,
    estimate: impl Fn(&T) -> Option<Estimate>,
) -> Vec<Option<(Estimate, f64)>> {
    let by_model = |row: &&Panel<T>| row.0.iter().filter(|_| is_of_models).filter_map(&estimate).collect();
    let margins = player_margins(rows.iter().map(by_model));
    rows.iter().zip(margins).map(|(row, margin)| Some((estimate(&row.all())?, margin))).collect()
}

fn of_record(record: &Record) -> Option<Estimate> {
    (games_in(record) > 0).then(|| Estimate::of_record(record))
}

impl Report {
    /// `has_trained_players` tells whether the models also played.
    pub fn new(
        (catalog, plan, decks): (&Catalog, &Plan, &[Entrant]),
        tally: &WhyTally,
        has_trained_players: bool,
        partial: bool,
        timing: Timing,
    ) -> Report {
        let mut matchup = tally.matchup.clone();
        if !has_trained_players {
            matchup.records = Panel(vec![matchup.record()]);
        }
        Report {
            sim: sim::Report::new(plan, &[matchup], partial, timing),
            cards: cards(catalog, decks, tally, has_trained_players),
            endings: endings(decks, tally, has_trained_players),
            correlations: CORRELATIONS,
        }
    }
}

fn cards(catalog: &Catalog, decks: &[Entrant], tally: &WhyTally, is_trained: bool) -> Vec<Card> {
    let of_side = |side: usize| tally.cards[side].iter().map(move |(&card, panel)| ((side, card), panel));
    let (keys, rows): (Vec<(usize, CardId)>, Vec<&Panel<CardTally>>) = of_side(0).chain(of_side(1)).unzip();
    let drawn = column(&rows, is_trained, |card| of_record(&card.drawn));
    let played = column(&rows, is_trained, |card| of_record(&card.played));
    let unplayed = column(&rows, is_trained, |card| card.unplayed.share());
    let damage = column(&rows, is_trained, |card| card.damage.estimate());
    let kills = column(&rows, is_trained, |card| card.kills.estimate());
    let added = column(&rows, true, |card| card.added.estimate());
    let score = |(estimate, margin): (Estimate, f64)| estimate.score().with_player_margin(margin);
    let card = |(at, &(side, id)): (usize, &(usize, CardId))| {
        let all = rows[at].all();
        Card {
            deck: decks[side].label.clone(),
            side,
            id: catalog.cards.spelling(id).to_owned(),
            copies: decks[side].fixed_cards().map(|cards| cards.iter().filter(|&&card| card == id).count()),
            games: all.damage.games,
            games_drawn: games_in(&all.drawn),
            games_played: games_in(&all.played),
            when_drawn: drawn[at].map(score),
            when_played: played[at].map(score),
            stays_in_hand: unplayed[at].map(Figure::of_share),
            damage: damage[at].map(Figure::of),
            kills: kills[at].map(Figure::of),
            win_chance_added: added[at].map(|added| Figure::of(added).over(CHANCE_PARTS)),
        }
    };
    let mut cards: Vec<Card> = keys.iter().enumerate().map(card).collect();
    let worth = |card: &Card| card.win_chance_added.map_or(f64::MIN, |added| added.mean);
    cards.order_by(|a, b| a.side.cmp(&b.side).then(worth(b).total_cmp(&worth(a))).then(a.id.cmp(&b.id)));
    cards
}

fn endings(decks: &[Entrant], tally: &WhyTally, is_trained: bool) -> Vec<Ending> {
    let both_seats = |&[mut rounds, in_b]: &[Ratio; 2]| {
        rounds.absorb(&in_b);
        rounds
    };
    // As a record in which a game that ends this way is a win, and any other a loss.
    let as_record = |ending: &Panel<[Ratio; 2]>| {
        let of_model = |(model, all): (usize, &Record)| {
            let ended = |seat: usize| ending.0.get(model).map_or(0, |ending| ending[seat].games);
            [0, 1].map(|seat| [all[seat].iter().sum::<u64>() - ended(seat), 0, ended(seat)])
        };
        Panel(tally.matchup.records.0.iter().enumerate().map(of_model).collect())
    };
    let records: Vec<Panel<Record>> = tally.endings.values().map(as_record).collect();
    let shares = column(&Vec::from_iter(&records), is_trained, of_record);
    let rounds = column(&Vec::from_iter(tally.endings.values()), is_trained, |ending| both_seats(ending).estimate());
    let endings = tally.endings.iter().enumerate().map(|(at, (&(half_points, reason), panel))| {
        let side = [Some(1), None, Some(0)][half_points];
        Ending {
            winner: side.map(|side: usize| decks[side].label.clone()),
            side,
            reason,
            games: both_seats(&panel.all()).games,
            share: shares[at].map(Figure::of_share),
            rounds: rounds[at].map(Figure::of),
        }
    });
    let mut endings: Vec<Ending> = endings.collect();
    endings.order_by_key(|ending| std::cmp::Reverse(ending.games));
    endings
}
