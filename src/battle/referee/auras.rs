//! Works out which auras hold, until they settle.

use super::Referee;
use super::audience::in_play;
use crate::battle::machine::Activation;
use crate::battle::pending::Author;
use crate::battle::rulebook::Relation;
use crate::battle::runner::Occasion;
use crate::battle::{Battle, Fault, Log, Pending, Seat, Slot, Stat, Unlogged, modifiers};
use crate::catalog::{Layer, Step, limits};

impl Referee {
    /// For a battle that is taken up with its bases and the changes that last: applies those, and the auras.
    pub fn resume(&mut self, battle: &mut Battle) -> Result<(), Fault> {
        let hps: Vec<_> =
            battle.slots().chain(Seat::BOTH.map(Slot::player)).map(|slot| (slot, battle[slot][Stat::Hp])).collect();
        modifiers::lay(battle, &self.rulebook, &[]).map_err(|_| self.too_many_effects(battle, &battle.lasting[0]))?;
        self.work_out_auras(battle, &mut Unlogged)?;
        hps.into_iter().for_each(|(slot, hp)| battle[slot][Stat::Hp] = hp.min(battle[slot][Stat::MaxHp]));
        Ok(())
    }

    /// An aura that changes max_hp moves hp, which it or another may depend on.
    pub(super) fn refresh_auras<L: Log>(&mut self, battle: &mut Battle, log: &mut L) -> Result<(), Fault> {
        let mut passes = 0;
        while let Some(by) = self.work_out_auras(battle, log)? {
            passes += 1;
            if passes > limits::AURA_PASSES {
                return Err(self.unsettled(battle, &[by]));
            }
        }
        Ok(())
    }

    /// Returns the author of one that has moved a card's hp, if any has.
    fn work_out_auras<L: Log>(&mut self, battle: &mut Battle, log: &mut L) -> Result<Option<Author>, Fault> {
        // Most of the time the cards that have auras are in a deck.
        if !battle.may_run(Step::Aura) || battle.auras.is_empty() && !has_aura_in_play(battle) {
            return Ok(None);
        }
        let earlier = L::IS_KEPT.then(|| battle.clone());
        std::mem::swap(&mut self.old_auras, &mut battle.auras);
        battle.auras.clear();
        // Starting from none, two auras cannot keep each other alive.
        let mut is_settled = false;
        for pass in 0.. {
            let layers: &[Layer] = if is_settled { &[Layer::Trait, Layer::Number] } else { &[Layer::Trait] };
            modifiers::lift(battle, &self.rulebook);
            if modifiers::lay(battle, &self.rulebook, layers).is_err() {
                return Err(self.too_many_effects(battle, battle.auras.last().unwrap_or_else(|| &battle.lasting[0])));
            } else if is_settled {
                break;
            }
            let start = self.gather_auras(battle)?;
            let is_trait = |aura: &&Pending| aura.change.verb.row().layer == Some(Layer::Trait);
            let found = &self.runner.machine.changes[start..];
            is_settled = found.iter().filter(is_trait).eq(battle.auras.iter().filter(is_trait));
            if !is_settled && pass == limits::AURA_PASSES {
                let unsteady =
                    found.iter().chain(&battle.auras).filter(|it| found.contains(it) != battle.auras.contains(it));
                let authors: Vec<_> =
                    unsteady.chain(found.first()).chain(battle.auras.first()).map(|aura| aura.by).collect();
                return Err(self.unsettled(battle, &authors));
            }
            battle.auras.clear();
            battle.auras.extend(self.runner.machine.changes.drain(start..));
        }
        Ok(modifiers::settle_auras(battle, &self.rulebook, &mut self.old_auras, earlier.as_ref(), log))
    }

    #[cold]
    fn unsettled(&self, battle: &Battle, authors: &[Author]) -> Fault {
        let reason = format!(
            "the auras of {} do not settle within the limit of {} passes; an aura must not undo or feed what it depends on",
            self.names(battle, authors),
            limits::AURA_PASSES
        );
        authors[0].fault(&self.rulebook, battle, None, reason)
    }

    /// Returns where their changes start. The order does not depend on whose turn it is.
    fn gather_auras(&mut self, battle: &mut Battle) -> Result<usize, Fault> {
        let start = self.begin::<Unlogged>();
        self.audience.clear();
        Seat::BOTH.into_iter().for_each(|seat| in_play(battle, seat, &mut self.audience));
        for at in 0..self.audience.len() {
            let me = self.audience[at];
            if battle[me].has_rules_in(Step::Aura) {
                let occasion = Occasion { step: Step::Aura, relation: Relation::Me, is_cast: false };
                self.gather(battle, occasion, Activation::new(me, me, [Slot::NONE; _]))?;
            }
        }
        let changes = &mut self.runner.machine.changes;
        changes.extract_if(start.., |aura| battle[aura.target].is_out()).for_each(drop);
        Pending::sort(&mut changes[start..]);
        Ok(start)
    }
}

#[inline]
fn has_aura_in_play(battle: &Battle) -> bool {
    let mut has_aura = false;
    let mut look = |card: Slot| has_aura |= battle[card].has_rules_in(Step::Aura);
    for seat in Seat::BOTH {
        battle.fighters(seat, battle.lines[seat].active, seat, &mut look);
        battle.stocks[seat].traps.iter().copied().chain([Slot::player(seat)]).for_each(&mut look);
    }
    has_aura
}
