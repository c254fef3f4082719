//! One stage of some models' training, shared among threads.
//!
//! Each model goes through its generations at its own pace. Any thread plays any game of a generation, and the
//! one that hands in the last game lets the model learn from them, in the order of their numbers.

use std::ops::Range;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Halt, News, Trainer};
use crate::battle::{BySeat, Fault, Rulebook};
use crate::bot::learned::{Decks, Episode, Learner, Model, SelfPlay};
use crate::catalog::{CardId, Catalog};
use crate::order::Order;
use crate::rng::derive;
use crate::script::{self, STACK_BYTES};

const GENERATION: u64 = 128;
/// The first generation shows how long the set's games are.
const SMALLEST_GENERATION: u64 = 4;
/// A game that is more work than this counts as several, which bounds a training's time in any set.
const WORK_PER_GAME: u64 = 1_600;
/// How many games a thread takes at once.
const CHUNK: usize = 4;
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

pub struct Stage<'a> {
    pub catalog: &'a Arc<Catalog>,
    /// Of the whole training,
    pub games: u64,
    /// and the part of it that this stage is.
    pub span: Range<f32>,
}

type Outcome = Result<Episode, (Fault, BySeat<Vec<CardId>>)>;

/// One model's way through the stage.
struct Course {
    /// `None` while a thread lets it learn.
    learner: Option<Learner>,
    seed: u64,
    /// The games of earlier generations, and what they count as.
    played: u64,
    counted: u64,
    /// The present generation's games: how many there are, how many were handed out, and those that are in.
    size: usize,
    taken: usize,
    outcomes: Vec<(usize, Outcome)>,
}

struct Board {
    courses: Vec<Course>,
    /// With the games played before its generation and its course, by which faults are ranked.
    earliest_fault: Option<((u64, usize), Halt)>,
    working: usize,
}

struct Run<'a> {
    stage: &'a Stage<'a>,
    /// What the games of one course count as in all.
    length: u64,
    decks: Arc<Decks>,
    rulebook: Arc<Rulebook>,
    board: Mutex<Board>,
    /// A new generation can be played, or a thread has left.
    changed: Condvar,
}

impl Stage<'_> {
    /// Each model comes with the seed of its games. The progress that is told runs through `shown`.
    pub fn run(&self, models: Vec<(Model, u64)>, trainer: &Trainer, shown: Range<f32>) -> Result<Vec<Model>, Halt> {
        let length = (self.games as f64 * f64::from(self.span.end - self.span.start)).round() as u64;
        let Some(decks) = Decks::of(self.catalog).filter(|_| length > 0 && !models.is_empty()) else {
            return Ok(models.into_iter().map(|(model, _)| model).collect());
        };
        let size = SMALLEST_GENERATION.min(length) as usize;
        let course = |(model, seed)| Course {
            learner: Some(Learner::new(self.catalog, model)),
            seed,
            played: 0,
            counted: 0,
            size,
            taken: 0,
            outcomes: Vec::new(),
        };
        let threads = trainer.threads.min(models.len() * GENERATION as usize / CHUNK);
        let board = Board { courses: models.into_iter().map(course).collect(), earliest_fault: None, working: 0 };
        let run = Run {
            stage: self,
            length,
            decks: Arc::new(decks),
            rulebook: script::rulebook(self.catalog),
            board: Mutex::new(board),
            changed: Condvar::new(),
        };
        let (run_ref, stop) = (&run, trainer.stop);
        std::thread::scope(|scope| {
            for thread in 0..threads {
                run.lock().working += 1;
                let work = move || {
                    let _leaving = Leaving(run_ref);
                    run_ref.work(thread, || stop.load(Ordering::Relaxed));
                };
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            }
            run.watch(|done| (trainer.tell)(News::Progress(shown.start + done * (shown.end - shown.start))));
            Ok(())
        })
        .map_err(Halt::NoThreads)?;

        let board = run.board.into_inner().unwrap_or_else(PoisonError::into_inner);
        match board.earliest_fault {
            _ if stop.load(Ordering::SeqCst) => Err(Halt::Stopped),
            Some((_, fault)) => Err(fault),
            None => Ok(board.courses.into_iter().filter_map(|course| course.learner).map(Learner::finish).collect()),
        }
    }
}

/// Tells the others that a thread has left, even by a panic.
struct Leaving<'a>(&'a Run<'a>);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        let mut board = self.0.lock();
        board.working -= 1;
        if std::thread::panicking() {
            board.earliest_fault = Some(((0, 0), Halt::Stopped));
        }
        self.0.changed.notify_all();
    }
}

impl Run<'_> {
    fn lock(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Until every thread has left.
    fn watch(&self, tell: impl Fn(f32)) {
        loop {
            let waited = self.changed.wait_timeout_while(self.lock(), PROGRESS_PERIOD, |board| board.working > 0);
            let (board, _) = waited.unwrap_or_else(PoisonError::into_inner);
            let counted: u64 = board.courses.iter().map(|course| course.counted.min(self.length)).sum();
            let (done, is_over) =
                (counted as f32 / self.length as f32 / board.courses.len() as f32, board.working == 0);
            drop(board);
            if is_over {
                return;
            }
            tell(done);
        }
    }

    /// After a fault only the generations before it go on, since one of them may fail too, and which fault is
    /// reported must not depend on the threads.
    fn is_open(&self, board: &Board, at: usize) -> bool {
        let course = &board.courses[at];
        course.counted < self.length
            && board.earliest_fault.as_ref().is_none_or(|(rank, _)| (course.played, at) < *rank)
    }

    fn work(&self, mut at: usize, is_stopped: impl Fn() -> bool) {
        let (mut referee, mut player) = (script::referee_of(&self.rulebook), None);
        let mut board = self.lock();
        while !is_stopped() {
            // A thread stays with one model where it can, so that its weights stay in the processor's cache.
            let count = board.courses.len();
            let mut open = (at..at + count).map(|at| at % count).filter(|&at| self.is_open(&board, at)).peekable();
            if open.peek().is_none() {
                return;
            }
            let Some(next) = open.find(|&at| board.courses[at].taken < board.courses[at].size) else {
                board = self.changed.wait(board).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            at = next;
            let course = &mut board.courses[at];
            let (games, seed, played) =
                (course.taken..course.size.min(course.taken + CHUNK), course.seed, course.played);
            let model = Arc::clone(course.learner.as_ref().expect("a course with games left has its learner").model());
            course.taken = games.end;
            drop(board);

            let player =
                player.get_or_insert_with(|| SelfPlay::new(self.stage.catalog, Arc::clone(&self.decks), &model));
            let play = |game: usize| {
                let outcome = player.play(&model, &mut referee, derive(seed, played + game as u64));
                (game, outcome.map_err(|fault| (fault, player.drawn.clone())))
            };
            let outcomes: Vec<_> = games.map(play).collect();
            board = self.lock();
            board.courses[at].outcomes.extend(outcomes);
            if board.courses[at].outcomes.len() == board.courses[at].size {
                board = self.end_generation(board, at);
                self.changed.notify_all();
            }
        }
    }

    fn end_generation<'a>(&'a self, mut board: MutexGuard<'a, Board>, at: usize) -> MutexGuard<'a, Board> {
        let course = &mut board.courses[at];
        let Course { seed, played, counted, .. } = *course;
        let mut outcomes = std::mem::take(&mut course.outcomes);
        outcomes.order_by_key(|(game, _)| *game);
        let episodes = match outcomes.into_iter().map(|(_, outcome)| outcome).collect::<Result<Vec<_>, _>>() {
            Ok(episodes) => episodes,
            Err((fault, decks)) => {
                if self.is_open(&board, at) {
                    board.earliest_fault =
                        Some(((played, at), Halt::Fault(fault, Arc::clone(self.stage.catalog), decks)));
                }
                return board;
            }
        };
        let mut learner = course.learner.take().expect("one thread ends a generation");
        drop(board);

        let Range { start, end } = self.stage.span;
        learner.learn(&episodes, start + (end - start) * counted as f32 / self.length as f32, derive(!seed, played));
        let games = episodes.len() as u64;
        let count = games.max(episodes.into_iter().map(|episode| episode.work).sum::<u64>() / WORK_PER_GAME);
        let left = self.length.saturating_sub(counted + count);
        let size = (GENERATION * games / count).max(SMALLEST_GENERATION).min(left) as usize;

        let mut board = self.lock();
        let (learner, played, counted) = (Some(learner), played + games, counted + count);
        board.courses[at] = Course { learner, seed, played, counted, size, taken: 0, outcomes: Vec::new() };
        board
    }
}
