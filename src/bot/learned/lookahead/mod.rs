//! Tries every choice of a position on an imagined battle, and values what comes of it.

mod glance;

use std::mem::take;
use std::sync::Arc;

use super::Model;
use super::features::Care;
use super::outlook::Outlook;
use super::value::{Valuer, sign};
use crate::battle::{BySeat, Fault, Move, Referee, Seat, Slot, Stat, Unlogged};
use crate::catalog::Catalog;
use crate::mode::{Battle, View};
use crate::rng::{Rng, derive, mix};

/// A choice that rolls dice is tried this many times.
const SAMPLES: u64 = 4;
/// With more pairs of sealed picks than this, each side's cards are sampled.
const MOST_PAIRS: usize = 36;
const SAMPLED_PICKS: usize = 6;
/// The unit of work is reading one entity. These take about as long as one, and a contest as long as five.
pub const OPERATIONS_PER_WORK: u64 = 16;
const WORK_PER_CONTEST: u64 = 5;

pub struct Lookahead {
    pub valuer: Valuer,
    pub outlook: Outlook,
    /// The hand's size, where picks are sealed.
    hand: Option<usize>,
    /// The position that `outlook` is for, where the other seat can use it too.
    position: Option<(u64, Seat, Care)>,
    operations: u64,
    /// Besides what the valuer counts, and those.
    work: u64,
    root: Battle,
    trial: Battle,
}

impl Lookahead {
    pub fn new(catalog: &Catalog, model: Arc<Model>) -> Lookahead {
        let mode = catalog.mode();
        Lookahead {
            valuer: Valuer::new(catalog, model),
            outlook: Outlook::default(),
            hand: mode.has_sealed_picks().then_some(catalog.rules.hand),
            position: None,
            operations: 0,
            work: 0,
            root: Battle::default(),
            trial: Battle::default(),
        }
    }

    pub fn switch_to(&mut self, model: &Arc<Model>) {
        if self.valuer.switch_to(model) {
            self.position = None;
        }
    }

    /// Since the last call: a measure of time that is the same on every machine.
    pub fn take_work(&mut self) -> u64 {
        let counted = take(&mut self.valuer.entities) + WORK_PER_CONTEST * self.valuer.reader.take_contests();
        counted + take(&mut self.work) + take(&mut self.operations) / OPERATIONS_PER_WORK
    }

    /// Makes the next survey start afresh, also for a position that the last one was of.
    pub fn forget(&mut self) {
        self.position = None;
    }

    /// Makes `outlook` that of this position, solved.
    pub fn survey(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<(), Fault> {
        self.survey_with(view, view.hand(), Care::Full, referee, rng)
    }

    /// The same for a position that [`play`] led to, in which no hands are dealt.
    pub fn survey_undealt(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<(), Fault> {
        self.survey_with(view, &[], Care::Full, referee, rng)
    }

    fn survey_with(
        &mut self,
        view: View,
        hand: &[Slot],
        care: Care,
        referee: &mut Referee,
        rng: &mut Rng,
    ) -> Result<(), Fault> {
        self.lay_out(view, hand, care, rng).map_or(Ok(()), |seed| self.try_all(care, referee, seed))
    }

    /// Imagines the position, gives `outlook` its moves, and returns the seed of its luck; or `None` if `outlook` is
    /// that of this position already. Where picks are sampled, the viewer's `hand` is among them.
    #[inline(never)]
    fn lay_out(&mut self, view: View, hand: &[Slot], care: Care, rng: &mut Rng) -> Option<u64> {
        let (viewer, outlook) = (view.seat(), &mut self.outlook);
        let (seat, seed) = if self.hand.is_none() {
            view.legal(&mut outlook.moves[0]);
            outlook.moves[1].resize(1, Move::PASS);
            (viewer, rng.word())
        } else if view.held_by(viewer).len() * view.held_by_opponent().len() <= MOST_PAIRS {
            // All of it is public, so with luck that follows from the position one matrix serves both seats.
            let keys = BySeat::new(|seat| fingerprint(view, seat));
            let seat = if keys[viewer] >= keys[viewer.other()] { viewer } else { viewer.other() };
            let seed = derive(keys[seat], keys[seat.other()]);
            if self.position == Some((seed, seat, care)) {
                return None;
            }
            for (moves, seat) in outlook.moves.iter_mut().zip([seat, seat.other()]) {
                moves.clear();
                moves.extend(view.held_by(seat).iter().copied().map(Move::play));
            }
            (seat, seed)
        } else {
            outlook.moves =
                [sample(hand.to_vec(), view.held_by(viewer), rng), sample(Vec::new(), view.held_by_opponent(), rng)];
            (viewer, rng.word())
        };
        self.position = None;
        (outlook.seat, outlook.hand) = (seat, self.hand);
        view.imagine(&mut self.root, &mut Rng::new(seed));
        Some(seed)
    }

    /// Values and solves the outlook that was laid out.
    #[inline(never)]
    fn try_all(&mut self, care: Care, referee: &mut Referee, seed: u64) -> Result<(), Fault> {
        let seat = self.outlook.seat;
        self.valuer.reader.prepare(self.root.view(seat), care, referee, seed);
        self.outlook.values.clear();
        for row in 0..self.outlook.moves[0].len() {
            for column in 0..self.outlook.moves[1].len() {
                let value = self.expect([row, column], referee, seed)?;
                self.outlook.values.push(sign(seat) * value);
            }
        }
        self.outlook.solve();
        self.position = Some((seed, seat, care));
        Ok(())
    }

    /// The mean value for `a` after one cell's moves. Every cell gets the same dice.
    #[inline]
    fn expect(&mut self, cell: [usize; 2], referee: &mut Referee, seed: u64) -> Result<f32, Fault> {
        let (seat, mut sum) = (self.outlook.seat, 0.0);
        for sample in 0..SAMPLES {
            let rng = &mut Rng::new(seed.wrapping_add(sample));
            // One move can run into a trap, but not into the rest of what the opponent hides.
            if self.root.stocks[seat.other()].traps.is_empty() {
                self.trial.reseed(&self.root, seat, rng);
            } else {
                self.root.view(seat).imagine(&mut self.trial, rng);
            }
            let dice = self.trial.dice.clone();
            play(&mut self.trial, referee, &self.outlook, cell)?;
            self.operations += u64::from(self.trial.operations);
            sum += if self.trial.choosing.is_some() {
                self.best_choice(referee)?
            } else {
                self.valuer.value(&self.trial, referee)
            };
            if sample == 0 && self.trial.dice == dice && self.root.stocks[seat.other()].traps.is_empty() {
                return Ok(sum);
            }
        }
        Ok(sum / SAMPLES as f32)
    }

    /// A move that awaits its target is worth what the best one makes of it.
    #[cold]
    fn best_choice(&mut self, referee: &mut Referee) -> Result<f32, Fault> {
        let (seat, mut best) = (self.trial.mover, f32::MIN);
        for made in self.trial.view(seat).listed_moves() {
            let mut chosen = self.trial.clone();
            chosen.play(referee, seat, made, &mut Unlogged)?;
            best = best.max(sign(seat) * self.valuer.value(&chosen, referee));
        }
        Ok(sign(seat) * best)
    }
}

/// Makes the moves of one cell of the battle's outlook.
#[inline]
pub fn play(
    battle: &mut Battle,
    referee: &mut Referee,
    outlook: &Outlook,
    [row, column]: [usize; 2],
) -> Result<(), Fault> {
    let (own, other) = (outlook.moves[0][row], outlook.moves[1][column]);
    match outlook.hand {
        None => battle.play(referee, outlook.seat, own, &mut Unlogged),
        Some(_) => battle.play_round(referee, BySeat::facing(outlook.seat, own, other)),
    }
}

/// All of one seat's part in a position between two rounds.
fn fingerprint(view: View, seat: Seat) -> u64 {
    let table = view.table();
    let last = table.last.map_or(0, |last| derive(last.damage[seat] as u64, 1 + u64::from(last.winner == Some(seat))));
    let mut start = derive(last, u64::from(table.rounds) << 32 | u64::from(table.carry[seat] as u32));
    let effects = table
        .effects(Slot::player(seat))
        .iter()
        .map(|held| u64::from(held.effect.0) << 32 | u64::from(held.amount as u32));
    let lasting = table.lasting.iter().filter(|it| table[it.target].holder == seat).map(|it| it.lasts.into());
    effects.chain(lasting).for_each(|word| start = derive(start, word));
    view.held_by(seat).iter().fold(start, |key, &slot| {
        let place = slot.relative_to(seat).index() as u64;
        mix(mix(key, table[slot].signature()), place << 32 | table[slot][Stat::Attack] as u64)
    })
}

/// The `sure` cards, and others that are `held` by chance.
fn sample(mut sure: Vec<Slot>, held: &[Slot], rng: &mut Rng) -> Vec<Move> {
    let more = SAMPLED_PICKS.min(held.len()).saturating_sub(sure.len());
    rng.draw_distinct(held, more, &mut sure);
    sure.into_iter().map(Move::play).collect()
}
