//! How an imagined battle is finished once it has left the tree.
//!
//! The opponent moves at random. If the viewer did too, it would misjudge whatever is only good when followed
//! up well. So in field it often plays greedily, and in clash it plays to capture good cards and keep its own.

use crate::battle::{BySeat, Fault, Move, Referee, Seat, Slot, Table, Unlogged, Zone};
use crate::bot::{Bot, greedy};
use crate::catalog::{Catalog, ModeKind};
use crate::mode::clash::Forecaster;
use crate::mode::{Battle, View};
use crate::rng::{Rng, derive};

/// Of the viewer's moves in field. With no random ones it would never find what greed overlooks.
const GREEDY_SHARE: f64 = 0.6;
/// What a card that beats nothing is worth, and how much more one that beats everything is.
const LEAST_WORTH: i64 = 200;
const WORTH_OF_WINNING: i64 = 1000;
/// How much more a lost card counts than a captured one.
const CAUTION: i64 = 3;

pub enum Playout {
    Field(Box<dyn Bot>),
    Clash(Box<Careful>),
}

impl Playout {
    pub fn new(catalog: &Catalog) -> Playout {
        match catalog.mode() {
            ModeKind::Field => Playout::Field(greedy(catalog)),
            ModeKind::Clash => Playout::Clash(Box::new(Careful {
                worths: [0; Slot::CAPACITY],
                scratch: Table::default(),
                calm: Table::default(),
            })),
        }
    }

    /// Called before each search.
    pub fn prepare(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<(), Fault> {
        match self {
            Playout::Field(_) => Ok(()),
            Playout::Clash(careful) => careful.weigh_cards(view, referee, rng),
        }
    }

    /// Similar battles that are given one `seed` go similar ways.
    pub fn finish(&mut self, battle: &mut Battle, referee: &mut Referee, viewer: Seat, seed: u64) -> Result<(), Fault> {
        while let Some(seat) = battle.turn() {
            let rng = &mut Rng::new(derive(seed, battle.table().rounds.into()));
            match self {
                Playout::Field(greedy) => {
                    let is_greedy = seat == viewer && rng.fraction() < GREEDY_SHARE;
                    let view = battle.view(seat);
                    let made = if is_greedy { greedy.choose(view, referee, rng)? } else { view.random_move(rng) };
                    battle.play(referee, seat, made, &mut Unlogged)?;
                }
                Playout::Clash(careful) => {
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
    scratch: Table,
    calm: Table,
}

fn forecaster<'a>(view: View<'a>, scratch: &'a mut Table, rng: &mut Rng) -> Forecaster<'a> {
    Forecaster { table: view.table(), seat: view.seat(), dice: [rng.fork(), rng.fork()], scratch }
}

impl Careful {
    /// A card's worth grows with the square of the share of the other cards that it beats, when nobody has carry.
    fn weigh_cards(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<(), Fault> {
        let (table, seat) = (view.table(), view.seat());
        let mut cards: Vec<_> = table.slots().filter(|&card| table[card].zone != Zone::Gone).collect();
        cards.sort_by_key(|card| card.relative_to(seat));
        self.calm.imagine(table, seat, rng);
        self.calm.carry = BySeat([0, 0]);
        let mut forecaster = Forecaster { table: &self.calm, ..forecaster(view, &mut self.scratch, rng) };
        for &card in &cards {
            let others: Vec<_> = cards.iter().copied().filter(|&other| other != card).collect();
            let half_points = forecaster.against(referee, card, &others, |_, verdict| [2, 0, 1][verdict as usize])?;
            self.worths[card.index()] =
                LEAST_WORTH + WORTH_OF_WINNING * half_points.pow(2) / (2 * others.len() as i64).pow(2);
        }
        Ok(())
    }

    #[inline]
    fn pick(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        let mut hand = view.hand();
        if hand.len() == 1 {
            return Ok(hand.next().map_or(Move::Pass, Move::Play));
        }
        let mut forecaster = forecaster(view, &mut self.scratch, rng);
        let mut best = (i64::MIN, Slot::default());
        for card in hand {
            let gain = forecaster.against(referee, card, view.held_by_opponent(), |foe, verdict| {
                [self.worths[foe.index()], -CAUTION * self.worths[card.index()], 0][verdict as usize]
            })?;
            best = std::hint::select_unpredictable(gain > best.0, (gain, card), best);
        }
        Ok(Move::Play(best.1))
    }
}
