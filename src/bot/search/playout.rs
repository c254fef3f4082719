//! How an imagined battle is finished once it has left the tree.
//!
//! The opponent moves at random. If the viewer did too, it would misjudge whatever is only good when followed
//! up well. So in field it often plays greedily, and in clash it plays to capture good cards and keep its own.

use crate::battle::{Fault, Move, Referee, Seat, Slot, Table, Unlogged, Zone};
use crate::bot::{Bot, greedy};
use crate::catalog::{Catalog, ModeKind};
use crate::mode::clash::Forecaster;
use crate::mode::{Battle, View};
use crate::rng::{Rng, derive};

/// Of the viewer's moves in field. With no random ones it would never find what greed overlooks.
const GREEDY_SHARE: f64 = 0.6;
/// What a card that beats nothing is worth, where one that beats everything is worth 1 more.
const LEAST_WORTH: f32 = 0.2;
/// How much more a lost card counts than a captured one.
const CAUTION: f32 = 3.0;

pub enum Playout {
    Field(Box<dyn Bot>),
    Clash(Box<Careful>),
}

impl Playout {
    pub fn new(catalog: &Catalog) -> Playout {
        match catalog.mode() {
            ModeKind::Field => Playout::Field(greedy(catalog)),
            ModeKind::Clash => Playout::Clash(Box::new(Careful {
                worths: [0.0; Slot::CAPACITY],
                hand: Vec::new(),
                scratch: Table::default(),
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
    worths: [f32; Slot::CAPACITY],
    hand: Vec<Move>,
    scratch: Table,
}

fn forecaster<'a>(view: View<'a>, scratch: &'a mut Table, rng: &mut Rng) -> Forecaster<'a> {
    Forecaster { table: view.table(), seat: view.seat(), dice: [rng.fork(), rng.fork()], scratch }
}

impl Careful {
    /// A card's worth is the share of the battle's other cards that it beats.
    fn weigh_cards(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<(), Fault> {
        let (table, seat) = (view.table(), view.seat());
        let mut cards: Vec<_> = table.slots().filter(|&card| table[card].zone != Zone::Gone).collect();
        cards.sort_by_key(|card| card.relative_to(seat));
        let mut forecaster = forecaster(view, &mut self.scratch, rng);
        for &card in &cards {
            let mut points = 0.0;
            for &foe in cards.iter().filter(|&&foe| foe != card) {
                points += [1.0, 0.0, 0.5][forecaster.verdict(referee, card, foe)? as usize];
            }
            self.worths[card.index()] = LEAST_WORTH + points / (cards.len() - 1) as f32;
        }
        Ok(())
    }

    #[inline]
    fn pick(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        view.legal(&mut self.hand);
        if let [only] = self.hand[..] {
            return Ok(only);
        }
        let mut forecaster = forecaster(view, &mut self.scratch, rng);
        let mut best = (f32::MIN, self.hand[0]);
        for &made in &self.hand {
            let Move::Play(card) = made else { continue };
            let mut gain = 0.0;
            for &foe in view.held_by_opponent() {
                let stakes = [self.worths[foe.index()], -CAUTION * self.worths[card.index()], 0.0];
                gain += stakes[forecaster.verdict(referee, card, foe)? as usize];
            }
            best = std::hint::select_unpredictable(gain > best.0, (gain, made), best);
        }
        Ok(best.1)
    }
}
