//! The games that say something about one card or deck. They are picked once, and played for each trial.

use std::sync::Arc;

use crate::battle::Seat;
use crate::catalog::CardId;
use crate::lab::crew::{Experiment, Measured};
use crate::lab::margin::player_margins;
use crate::lab::stats::{Estimate, Panel, Record, Tally, share};
use crate::lab::{Basis, Crew, Pairing, Score, Station, Venue, sim};
use crate::outside::Player;

/// Picking takes memory and cannot be interrupted, so any games after this many are sorted out as they come.
const MOST_PICKED: usize = 50_000;

#[derive(Clone, Debug)]
pub struct Reading {
    pub score: Score,
    /// Of each card that may change, as `balance` counts them.
    pub play_rates: Vec<Option<f64>>,
}

#[derive(Clone)]
pub struct Probe(Arc<Games>);

struct Games {
    /// A series each.
    pairings: Vec<Pairing>,
    /// For a card: the first games of `balance` in which it may count,
    picked: Option<(Basis, Vec<u64>)>,
    /// and what comes off its score.
    lead: f64,
    count: u64,
    watched: Vec<CardId>,
    /// The score is that of whichever deck sits first.
    is_of_the_seat: bool,
}

impl Games {
    /// The game of a pairing that has this number here. `None` if it cannot count.
    fn game(&self, number: u64) -> Option<u64> {
        let Some((basis, picked)) = &self.picked else { return Some(number) };
        let Some(beyond) = number.checked_sub(picked.len() as u64) else { return Some(picked[number as usize]) };
        let game = picked.last()? + 1 + beyond;
        basis.may_decide(self.pairings[0].holders(self.watched[0], game, &mut Vec::new())).then_some(game)
    }
}

#[derive(Clone, Default)]
struct Counts {
    records: Panel<Record>,
    /// For each watched card: the turns on which it could be played, and on which it was.
    options: Vec<[u64; 2]>,
}

impl Tally for Counts {
    fn absorb(&mut self, other: &Counts) {
        self.records.absorb(&other.records);
        self.options.absorb(&other.options);
    }
}

impl Probe {
    pub fn of_card(pairing: Pairing, card: CardId, (basis, lead): (Basis, f64), games: u64) -> Probe {
        let (mut rest, mut drawn) = (0..games, Vec::new());
        let may_count = |&game: &u64| basis.may_decide(pairing.holders(card, game, &mut drawn));
        let picked: Vec<_> = rest.by_ref().filter(may_count).take(MOST_PICKED).collect();
        let count = picked.len() as u64 + (rest.end - rest.start);
        Probe(Arc::new(Games {
            pairings: vec![pairing],
            picked: Some((basis, picked)),
            lead,
            count,
            watched: vec![card],
            is_of_the_seat: false,
        }))
    }

    /// The deck is the first of each pairing.
    pub fn of_deck(pairings: Vec<Pairing>, watched: Vec<CardId>, games: u64) -> Probe {
        Probe(Arc::new(Games { pairings, picked: None, lead: 0.0, count: games, watched, is_of_the_seat: false }))
    }

    pub fn of_first_seat(pairing: Pairing, games: u64) -> Probe {
        let (pairings, watched) = (vec![pairing], Vec::new());
        Probe(Arc::new(Games { pairings, picked: None, lead: 0.0, count: games, watched, is_of_the_seat: true }))
    }

    /// With an `aim`, from only as many games as it takes to tell whether the score is that near 50%.
    pub fn read(&self, crew: &mut Crew, venue: &Arc<Venue>, aim: Option<f64>) -> Measured<Reading> {
        /// In half-widths: about three standard errors, since it is looked at several times.
        const CLEAR: f64 = 1.5;
        let (games, mut counts, mut played) = (&self.0, Vec::new(), 0);
        // Two random players leave nothing unplayed, and watching them would give other games than `sim` replays.
        let is_watching = games.picked.is_some() || crew.lineup().players != [Player::Random, Player::Random];
        for end in [8, 4, 2, 1].map(|part| games.count / part) {
            let trial = Trial { venue: [Arc::clone(venue)], games: Arc::clone(games), is_watching };
            counts.absorb(&crew.run(trial, &vec![played..end; games.pairings.len()])?);
            played = end;
            let score = self.score(&counts);
            if aim.is_some_and(|aim| (score.edge().abs() - aim).abs() > CLEAR * score.half_width()) {
                break;
            }
        }
        let mut options = vec![[0; 2]; games.watched.len()];
        counts.iter().for_each(|counts| options.absorb(&counts.options));
        let rate = |[offered, chosen]: [u64; 2]| (offered > 0).then(|| share(chosen, offered));
        Ok(Reading { score: self.score(&counts), play_rates: options.into_iter().map(rate).collect() })
    }

    fn score(&self, counts: &[Counts]) -> Score {
        if self.0.picked.is_none() {
            return sim::mean_scores(&[counts.iter().map(|counts| (1.0, counts.records.clone())).collect()])[0];
        }
        let records = &counts[0].records;
        let margin = player_margins([records.each(Estimate::seats_alike)])[0];
        Estimate::seats_alike(&records.all()).score().less(self.0.lead).with_player_margin(margin)
    }
}

struct Trial {
    venue: [Arc<Venue>; 1],
    games: Arc<Games>,
    is_watching: bool,
}

impl Experiment for Trial {
    type Tally = Counts;

    fn venues(&self) -> &[Arc<Venue>] {
        &self.venue
    }

    fn blank(&self) -> Counts {
        Counts { records: Panel::default(), options: vec![[0; 2]; self.games.watched.len()] }
    }

    fn play(&self, stations: &mut [Station], series: usize, number: u64, counts: &mut Counts) -> Measured<()> {
        let (Games { pairings, picked, watched, .. }, station) = (&*self.games, &mut stations[0]);
        let Some(game) = self.games.game(number) else { return Ok(()) };
        let play = if self.is_watching { Station::play_watched } else { Station::play };
        let played = play(station, &pairings[series], game)?;
        let [first, second] = match picked {
            Some(_) => station.counted(played).each_ref().map(|cards| cards.contains(&watched[0])),
            None if self.games.is_of_the_seat => Seat::BOTH.map(|seat| seat == played.seat),
            None => [true, false],
        };
        let (seat, half_points) = played.by_side()[usize::from(second)];
        counts.records.of(played.model)[seat as usize][half_points] += u64::from(first != second);
        for (card, was_chosen) in station.options() {
            if let Some(at) = watched.iter().position(|&watched| watched == card) {
                counts.options[at].absorb(&[1, was_chosen.into()]);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Pool;
    use crate::content::testing::fixture;
    use crate::lab::{Lineup, balance};

    #[test]
    fn a_card_has_the_same_games_whether_they_were_picked_or_not() {
        const GAMES: u64 = 4 * MOST_PICKED as u64;
        let catalog = fixture("ref-clash");
        let (pool, card) = (Pool::new(&catalog, catalog.collectible()).unwrap(), catalog.find_card("smith").unwrap());
        let pairing = balance::pairing(&pool, &Lineup::of(Player::Random, None), 1);
        let Probe(games) = Probe::of_card(pairing, card, (Basis::Held, 0.0), GAMES);
        assert_eq!(games.picked.as_ref().unwrap().1.len(), MOST_PICKED);
        let has_one_holder =
            |&game: &u64| Basis::Held.may_decide(games.pairings[0].holders(card, game, &mut Vec::new()));
        assert!((0..games.count).filter_map(|number| games.game(number)).eq((0..GAMES).filter(has_one_holder)));
    }
}
