//! How an imagined battle is finished once it has left the tree.
//!
//! The opponent moves at random. If the viewer did too, it would misjudge whatever is only good when followed
//! up well. So in turns it often plays greedily, and with sealed picks it plays to capture good cards and keep its own.

use crate::battle::{BySeat, Fault, Move, Referee, Seat, Slot, Table, Unlogged};
use crate::bot::{Bot, greedy};
use crate::catalog::{Catalog, Zone};
use crate::mode::{Battle, Forecaster, View};
use crate::order::Order;
use crate::rng::{Rng, derive};

/// Of the viewer's moves where players take turns. With no random ones it would never find what greed overlooks.
const GREEDY_SHARE: f64 = 0.6;
/// Where a turn has several moves, a random player wastes most of them, so both sides are mostly greedy.
const GREEDY_SHARE_OF_BOTH: f64 = 0.9;
/// What a card that beats nothing is worth, and how much more one that beats everything is.
const LEAST_WORTH: i64 = 200;
const WORTH_OF_WINNING: i64 = 1000;
/// How much more a lost card counts than a captured one.
const CAUTION: i64 = 3;

pub enum Rollout {
    InTurns(Box<dyn Bot>),
    InLongTurns(Box<dyn Bot>),
    Sealed(Box<Careful>),
}

impl Rollout {
    pub fn new(catalog: &Catalog) -> Rollout {
        if catalog.mode().has_mana() {
            return Rollout::InLongTurns(greedy(catalog));
        }
        if !catalog.mode().has_sealed_picks() {
            return Rollout::InTurns(greedy(catalog));
        }
        Rollout::Sealed(Box::new(Careful { worths: [0; _], forecaster: Forecaster::default(), calm: Table::default() }))
    }

    /// Called before each search.
    pub fn prepare(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<(), Fault> {
        match self {
            Rollout::InTurns(_) | Rollout::InLongTurns(_) => Ok(()),
            Rollout::Sealed(careful) => careful.weigh_cards(view, referee, rng),
        }
    }

    /// Similar battles that are given one `seed` go similar ways.
    pub fn finish(&mut self, battle: &mut Battle, referee: &mut Referee, viewer: Seat, seed: u64) -> Result<(), Fault> {
        while let Some(seat) = battle.turn() {
            let rng = &mut Rng::new(derive(seed, u64::from(battle.moves) << 32 | u64::from(battle.rounds)));
            match self {
                Rollout::InTurns(greedy) => {
                    let is_greedy = seat == viewer && rng.fraction() < GREEDY_SHARE;
                    let view = battle.view(seat);
                    let made = if is_greedy { greedy.choose(view, referee, rng)? } else { view.random_move(rng) };
                    battle.play(referee, seat, made, &mut Unlogged)?;
                }
                Rollout::InLongTurns(greedy) => {
                    let view = battle.view(seat);
                    let is_greedy = rng.fraction() < GREEDY_SHARE_OF_BOTH;
                    let made = if is_greedy { greedy.choose(view, referee, rng)? } else { view.random_move(rng) };
                    battle.play(referee, seat, made, &mut Unlogged)?;
                }
                Rollout::Sealed(careful) => {
                    let theirs = battle.random_move(viewer.other(), rng);
                    let own = careful.pick(battle.view(viewer), referee, rng)?;
                    battle.play(referee, viewer, own, &mut Unlogged)?;
                    battle.play(referee, viewer.other(), theirs, &mut Unlogged)?;
                }
            }
        }
        Ok(())
    }
}

pub struct Careful {
    /// By slot.
    worths: [i64; Slot::CAPACITY],
    forecaster: Forecaster,
    calm: Table,
}

impl Careful {
    /// A card's worth grows with the square of the share of the other cards that it beats, when nobody has carry.
    fn weigh_cards(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<(), Fault> {
        let (table, seat) = (view.table(), view.seat());
        // That is also what a card is worth that is made later.
        self.worths.fill(LEAST_WORTH);
        let mut cards: Vec<_> = table.slots().filter(|&card| table[card].zone != Zone::Gone).collect();
        cards.order_few_by_key(|card| card.relative_to(seat));
        self.calm.clone_from(table);
        self.calm.carry = BySeat([0, 0]);
        let mut dice = [rng.fork(), rng.fork()];
        for &card in &cards {
            let mut half_points = 0i64;
            for &other in cards.iter().filter(|&&other| other != card) {
                half_points +=
                    [2, 0, 1][self.forecaster.verdict(&self.calm, referee, (seat, [card, other]), &mut dice)? as usize];
            }
            self.worths[card.index()] =
                LEAST_WORTH + WORTH_OF_WINNING * half_points.pow(2) / (2 * cards.len() as i64 - 2).pow(2);
        }
        Ok(())
    }

    #[inline]
    fn pick(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        if let [only] = *view.hand() {
            return Ok(Move::play(only));
        }
        let (mut dice, mut best) = ([rng.fork(), rng.fork()], (i64::MIN, Slot::default()));
        for &card in view.hand() {
            let mut gain = 0;
            for &foe in view.held_by_opponent() {
                let verdict = self.forecaster.verdict(view.table(), referee, (view.seat(), [card, foe]), &mut dice)?;
                gain += [self.worths[foe.index()], -CAUTION * self.worths[card.index()], 0][verdict as usize];
            }
            best = std::hint::select_unpredictable(gain > best.0, (gain, card), best);
        }
        Ok(Move::play(best.1))
    }
}
