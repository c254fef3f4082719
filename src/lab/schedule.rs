//! Hands out games in chunks, and keeps the earliest fault.

use std::collections::VecDeque;
use std::ops::Range;

use super::Incident;

/// The series take turns, so an interrupted run has some games of each.
pub struct Schedule {
    waiting: VecDeque<(usize, Range<u64>)>,
    /// With its game and series, in the order in which faults are ranked.
    earliest_fault: Option<((u64, usize), Box<Incident>)>,
    pub played: u64,
    pub work: u64,
}

impl Schedule {
    pub fn new(series: &[Range<u64>]) -> Schedule {
        Schedule { waiting: series.iter().cloned().enumerate().collect(), earliest_fault: None, played: 0, work: 0 }
    }

    /// Up to `most` games of one series. After a fault only games before it are left, since one of
    /// them may fail too, and which fault is reported must not depend on the threads.
    pub fn take(&mut self, most: u64) -> Option<(usize, Range<u64>)> {
        loop {
            let (series, mut games) = self.waiting.pop_front()?;
            if let Some(((game, faulty), _)) = self.earliest_fault {
                games.end = games.end.min(game + u64::from(series < faulty));
            }
            if !games.is_empty() {
                let cut = games.end.min(games.start + most);
                self.waiting.push_back((series, cut..games.end));
                return Some((series, games.start..cut));
            }
        }
    }

    pub fn count(&mut self, games: u64, work: u64) {
        self.played += games;
        self.work += work;
    }

    pub fn fail(&mut self, series: usize, game: u64, incident: Box<Incident>) {
        if self.earliest_fault.as_ref().is_none_or(|(place, _)| (game, series) < *place) {
            self.earliest_fault = Some(((game, series), incident));
        }
    }

    pub fn take_fault(&mut self) -> Option<Box<Incident>> {
        self.earliest_fault.take().map(|(_, incident)| incident)
    }
}
