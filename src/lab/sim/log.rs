//! Matchups whose games are also written down, in an order that owes nothing to the threads.

use std::sync::Arc;

use super::MatchTally;
use crate::lab::crew::{Experiment, Measured};
use crate::lab::stats::Tally;
use crate::lab::{Crew, Extent, Pairing, Station, Subject, Venue};
use crate::order::Order;

/// The games that are played at once, and so are in memory at once.
const GAMES_FOR_A_THREAD: u64 = 32;
const MOST_GAMES_AT_ONCE: u64 = 1_000;

/// Takes a line with its end, and tells whether it could. The run ends at the first that it cannot take.
pub type Sink<'a> = dyn FnMut(&str) -> bool + 'a;

#[derive(Clone)]
struct Logged {
    venue: [Arc<Venue>; 1],
    pairing: Pairing,
    subject: Subject,
}

#[derive(Default)]
struct Lines {
    tally: MatchTally,
    /// Each with its game.
    lines: Vec<(u64, Arc<str>)>,
}

impl Tally for Lines {
    fn absorb(&mut self, other: &Lines) {
        self.tally.absorb(&other.tally);
        self.lines.extend_from_slice(&other.lines);
    }
}

impl Experiment for Logged {
    type Tally = Lines;

    fn venues(&self) -> &[Arc<Venue>] {
        &self.venue
    }

    fn blank(&self) -> Lines {
        Lines::default()
    }

    fn play(&self, stations: &mut [Station], _: usize, game: u64, lines: &mut Lines) -> Measured<()> {
        let (played, told) = stations[0].play_told(&self.pairing, game)?;
        let account = told.account(&self.venue[0].catalog, &self.subject, &self.pairing);
        let line = serde_json::to_string(&account).expect("every key is a string") + "\n";
        lines.tally.count(played);
        lines.lines.push((game, line.into()));
        Ok(())
    }
}

/// Gives the tallies of [`play`](super::play), one matchup after another, and each game to `sink`.
pub fn play_logged(
    crew: &mut Crew,
    (venue, subject): (&Arc<Venue>, &Subject),
    pairings: Vec<Pairing>,
    extent: &Extent,
    sink: &mut Sink,
) -> Measured<Vec<MatchTally>> {
    let at_once = (GAMES_FOR_A_THREAD * crew.timing().threads as u64).min(MOST_GAMES_AT_ONCE);
    let mut tallies = vec![MatchTally::default(); pairings.len()];
    for (pairing, tally) in pairings.into_iter().zip(&mut tallies) {
        let logged = Logged { venue: [Arc::clone(venue)], pairing, subject: subject.clone() };
        while let Some(games) = extent.next(tally.games(), at_once, || tally.half_width())
            && !crew.is_stopped()
        {
            let mut batch = crew.run(logged.clone(), &[games])?.remove(0);
            batch.lines.order_by_key(|&(game, _)| game);
            if !batch.lines.iter().all(|(_, line)| sink(line)) {
                return Ok(Vec::new());
            }
            tally.absorb(&batch.tally);
        }
    }
    Ok(tallies)
}
