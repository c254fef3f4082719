//! The threads that play. They last for a whole command, and so do their bots and script memos.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::schedule::Schedule;
use super::stats::Tally;
use super::{Incident, Lineup, Station, Venue};
use crate::catalog::Catalog;
use crate::script::STACK_BYTES;
use crate::training::{News, PANEL, Trainer};

/// A chunk is sized to take about this long: rare enough to lock for, short enough to end together.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

/// Numbered series of numbered games, and what to count of each.
pub trait Experiment: Send + Sync + 'static {
    type Tally: Tally;

    /// Bounds the tallies of one series that a run for a given precision holds at once.
    const MOST_TALLIES_AHEAD: u64 = 256;

    /// `play` gets a station for each, in this order.
    fn venues(&self) -> &[Arc<Venue>];

    fn blank(&self) -> Self::Tally;

    fn play(&self, stations: &mut [Station], series: usize, game: u64, tally: &mut Self::Tally) -> Measured<()>;
}

pub type Measured<T> = Result<T, Box<Incident>>;

/// What a crew is doing.
pub enum Status<'a> {
    Training(News),
    /// What for, how many games have been played, and of how many if that is known.
    Playing(&'a str, u64, Option<u64>),
}

/// Told now and then.
pub type Progress = Box<dyn Fn(Status)>;

/// The time spent playing, without loading the set or starting bots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub games: u64,
    pub seconds: f64,
    pub games_per_second: f64,
    pub threads: usize,
    /// Apart from `seconds`; near 0 where the models were in the cache.
    pub training_seconds: f64,
}

impl Timing {
    pub fn add(&mut self, games: u64, seconds: f64) {
        self.games = self.games.saturating_add(games);
        self.seconds += seconds;
        self.games_per_second = self.games as f64 / self.seconds.max(1e-9);
    }
}

type Job = Box<dyn FnOnce(&mut Worker) + Send>;

pub struct Crew {
    lineup: Lineup,
    threads: Vec<(Sender<Job>, JoinHandle<()>)>,
    stop: &'static AtomicBool,
    progress: Progress,
    task: String,
    planned: Option<u64>,
    timing: Timing,
    work: u64,
    /// The last set that was trained on, since the cache may not keep its models.
    trained: Option<Arc<Venue>>,
}

impl Crew {
    /// Once `stop` is set, every run returns what it has.
    pub fn new(lineup: Lineup, threads: usize, stop: &'static AtomicBool, progress: Progress) -> std::io::Result<Crew> {
        let spawn = |_| {
            let (jobs, inbox) = mpsc::channel::<Job>();
            let lineup = lineup.clone();
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                let mut worker = Worker { lineup, stop, stations: Vec::new() };
                inbox.into_iter().for_each(|job| job(&mut worker));
            })?;
            Ok((jobs, thread))
        };
        let timing = Timing { threads, ..Timing::default() };
        let threads = (0..threads).map(spawn).collect::<std::io::Result<_>>()?;
        Ok(Crew { threads, lineup, stop, progress, task: String::new(), planned: None, timing, work: 0, trained: None })
    }

    /// Says what the next runs are for, and how many games they will take if that is known.
    pub fn announce(&mut self, task: impl Into<String>, games: Option<u64>) {
        (self.task, self.planned) = (task.into(), games.map(|games| games.saturating_add(self.timing.games)));
    }

    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// Has other players play the next runs.
    pub fn change_lineup(&mut self, lineup: Lineup) {
        (self.lineup, self.trained) = (lineup.clone(), self.trained.take().filter(|venue| !venue.panel.is_empty()));
        self.on_every_thread(move |worker| (worker.lineup, worker.stations) = (lineup.clone(), Vec::new()), || ());
    }

    /// Of all runs so far; see [`Bot::take_work`](crate::bot::Bot::take_work).
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::SeqCst)
    }

    pub fn timing(&self) -> Timing {
        self.timing
    }

    /// Readies the players for a set.
    pub fn train(&mut self, catalog: &Arc<Catalog>) -> Measured<Arc<Venue>> {
        let venue = match self.trained.take().filter(|venue| Arc::ptr_eq(&venue.catalog, catalog)) {
            Some(venue) => venue,
            None => self.adapt(catalog, catalog)?,
        };
        Ok(Arc::clone(self.trained.insert(venue)))
    }

    /// The same for a changed set, with players that differ from those of `base` by little but the change.
    pub fn adapt(&mut self, base: &Arc<Catalog>, catalog: &Arc<Catalog>) -> Measured<Arc<Venue>> {
        let venue = |panel| Ok(Venue::new(Arc::clone(catalog), panel));
        let Some(training) = &self.lineup.training else { return venue(Vec::new()) };
        let (tell, started) = (|news| (self.progress)(Status::Training(news)), Instant::now());
        let trainer = Trainer { training, threads: self.threads.len(), stop: self.stop, tell: &tell };
        let trained = trainer.adapt(base, catalog, PANEL);
        self.timing.training_seconds += started.elapsed().as_secs_f64();
        trained
            .or_else(|halt| Incident::in_training(halt, catalog, training).map_or(Ok(Vec::new()), Err))
            .and_then(venue)
    }

    /// Plays these games of each series, and returns each series' tally.
    pub(super) fn run<E: Experiment>(&mut self, experiment: E, series: &[Range<u64>]) -> Measured<Vec<E::Tally>> {
        let mut tallies: Vec<_> = series.iter().map(|_| experiment.blank()).collect();
        let (venues, is_stopped) = (experiment.venues().to_vec(), self.is_stopped());
        let readied =
            self.on_every_thread(move |worker| if is_stopped { Ok(()) } else { worker.equip(&venues) }, || ());
        if self.is_stopped() {
            return Ok(tallies);
        }
        readied.into_iter().collect::<Measured<()>>()?;

        let schedule = Arc::new(Mutex::new(Schedule::new(series)));
        let (shared, count, started) = (Arc::clone(&schedule), series.len(), Instant::now());
        let shares = self.on_every_thread(
            move |worker| worker.work(&experiment, &shared, count),
            || {
                let played = lock(&schedule).played;
                (self.progress)(Status::Playing(&self.task, self.timing.games + played, self.planned));
            },
        );
        let mut schedule = lock(&schedule);
        self.work += schedule.work;
        self.timing.add(schedule.played, started.elapsed().as_secs_f64());
        (self.progress)(Status::Playing(&self.task, self.timing.games, self.planned));
        if let Some(incident) = schedule.take_fault() {
            return Err(incident);
        }
        for (series, part) in shares.iter().flat_map(|share| share.iter().enumerate()) {
            part.iter().for_each(|part| tallies[series].absorb(part));
        }
        Ok(tallies)
    }

    fn on_every_thread<T: Send + 'static>(
        &self,
        task: impl Fn(&mut Worker) -> T + Send + Sync + 'static,
        meanwhile: impl Fn(),
    ) -> Vec<T> {
        let (task, (answer, answers)) = (Arc::new(task), mpsc::channel());
        for (jobs, _) in &self.threads {
            let (task, answer) = (Arc::clone(&task), answer.clone());
            // A thread that is gone shows below, as a missing answer.
            let _ = jobs.send(Box::new(move |worker| drop(answer.send(task(worker)))));
        }
        drop(answer);
        let mut results = Vec::new();
        while results.len() < self.threads.len() {
            match answers.recv_timeout(PROGRESS_PERIOD) {
                Ok(result) => results.push(result),
                Err(RecvTimeoutError::Timeout) => meanwhile(),
                Err(RecvTimeoutError::Disconnected) => panic!("a thread of the lab has panicked"),
            }
        }
        results
    }
}

/// Waits for the threads, so that no outside bot outlives the crew.
impl Drop for Crew {
    fn drop(&mut self) {
        let threads: Vec<_> = self.threads.drain(..).map(|(_, thread)| thread).collect();
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

struct Worker {
    lineup: Lineup,
    stop: &'static AtomicBool,
    stations: Vec<Station>,
}

impl Worker {
    fn equip(&mut self, venues: &[Arc<Venue>]) -> Measured<()> {
        let kept = self.stations.iter().zip(venues).take_while(|(has, wants)| Arc::ptr_eq(has.venue(), wants));
        self.stations.truncate(kept.count());
        for venue in &venues[self.stations.len()..] {
            let unstarted = |fault| Incident { fault, catalog: Arc::clone(&venue.catalog), replay: None };
            self.stations.push(Station::new(venue, &self.lineup).map_err(unstarted)?);
        }
        Ok(())
    }

    fn work<E: Experiment>(
        &mut self,
        experiment: &E,
        schedule: &Mutex<Schedule>,
        count: usize,
    ) -> Vec<Option<E::Tally>> {
        let mut tallies: Vec<Option<E::Tally>> = (0..count).map(|_| None).collect();
        let mut chunk = 1;
        while !self.stop.load(Ordering::Relaxed) {
            let Some((series, games)) = lock(schedule).take(chunk) else { break };
            let (started, tally) = (Instant::now(), tallies[series].get_or_insert_with(|| experiment.blank()));
            let (mut game, mut work) = (games.start, 0);
            let outcome = self.equip(experiment.venues()).and_then(|()| {
                while game < games.end && !self.stop.load(Ordering::Relaxed) {
                    experiment.play(&mut self.stations, series, game, tally)?;
                    work += self.stations.iter_mut().map(Station::take_work).sum::<u64>();
                    game += 1;
                }
                Ok(())
            });
            lock(schedule).count(self.stations.iter_mut().map(Station::take_count).sum(), work);
            // An interruption kills outside bots, and that is no fault of theirs.
            if let Err(incident) = outcome
                && !self.stop.load(Ordering::SeqCst)
            {
                lock(schedule).fail(series, game, incident);
                self.stations.clear();
            }
            let played = (game - games.start).max(1);
            chunk = if started.elapsed() < CHUNK_TIME { chunk.max(played * 2) } else { played.div_ceil(2) };
        }
        tallies
    }
}

fn lock(schedule: &Mutex<Schedule>) -> MutexGuard<'_, Schedule> {
    schedule.lock().unwrap_or_else(PoisonError::into_inner)
}
