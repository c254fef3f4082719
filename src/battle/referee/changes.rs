//! Applies the changes that a step's rules have gathered.

use std::ops::Range;

use super::Referee;
use crate::battle::machine::Machine;
use crate::battle::pending::{Author, Pending};
use crate::battle::{Battle, Fault, Happening, Log, modifiers};
use crate::catalog::{Step, Verb, Zone, limits};
use crate::text::grouped;

impl Referee {
    /// Applies a step's changes, and runs the events that they raise.
    #[inline(never)]
    pub(super) fn conclude<L: Log>(&mut self, battle: &mut Battle, start: usize, log: &mut L) -> Result<(), Fault> {
        self.apply(battle, if L::HAS_EVENTS { start } else { 0 }, true, log)?;
        self.react(battle, log)
    }

    /// Returns where the step's changes will start: a `before_hurt` step comes in the middle of another's.
    #[inline(always)]
    pub(super) fn begin<L: Log>(&mut self) -> usize {
        let machine = &mut self.runner.machine;
        if !(L::HAS_EVENTS && self.is_before_hurt) {
            machine.changes.clear();
            machine.likenesses.clear();
            machine.may_be_mixed = false;
        }
        if L::IS_KEPT || machine.remarks.is_some() {
            machine.remarks = L::IS_KEPT.then(Vec::new);
        }
        if L::HAS_EVENTS { machine.changes.len() } else { 0 }
    }

    /// Applies a step's changes group by group, or a cast's as they were made.
    #[inline(always)]
    pub(super) fn apply<L: Log>(
        &mut self,
        battle: &mut Battle,
        start: usize,
        is_grouped: bool,
        log: &mut L,
    ) -> Result<(), Fault> {
        let machine = &mut self.runner.machine;
        let end = machine.changes.len();
        if is_grouped && machine.may_be_mixed && end > start + 1 {
            Pending::sort(&mut machine.changes[start..]);
        }
        let may_hurt = || machine.changes[start..].iter().any(|pending| pending.change.verb == Verb::AddHp);
        if L::IS_KEPT || L::HAS_EVENTS && (battle.may_surprise() || battle.may_run(Step::BeforeHurt) && may_hurt()) {
            return self.apply_with_care(battle, start..end, log);
        }
        let Machine { changes, likenesses, .. } = &self.runner.machine;
        let rulebook = &*self.rulebook;
        for pending in &changes[start..] {
            if modifiers::apply(battle, rulebook, pending, likenesses, log).is_err() {
                return Err(self.too_many_effects(battle, pending));
            }
        }
        if L::HAS_EVENTS {
            self.runner.machine.changes.truncate(start);
        }
        Ok(())
    }

    /// Also shows the hidden cards that have made changes, and lets rules have their say on harm.
    #[inline(never)]
    fn apply_with_care<L: Log>(
        &mut self,
        battle: &mut Battle,
        changes: Range<usize>,
        log: &mut L,
    ) -> Result<(), Fault> {
        let (machine, Range { start, end }) = (&mut self.runner.machine, changes);
        machine.changes[start..].iter().for_each(|change| show(battle, change.by, log));
        if L::IS_KEPT {
            for (maker, remark) in machine.remarks.take().into_iter().flatten() {
                let maker = &battle[maker];
                log.note(
                    || if maker.is_hidden() { Happening::Private(maker.holder, Box::new(remark)) } else { remark },
                );
            }
        }
        for at in start..end {
            let mut pending = self.runner.machine.changes[at];
            // A cast may aim at a card that it makes, whose slot or room a `before_hurt` rule has since taken.
            if !battle.has(pending.target) || !pending.change.verb.works_on(battle.mode, battle[pending.target].body) {
                continue;
            }
            if battle.may_run(Step::BeforeHurt) && pending.change.verb == Verb::AddHp && pending.change.number < 0 {
                pending.change.number =
                    -self.harm(battle, pending.target, -pending.change.number, pending.by.maker(), log)?;
            }
            if !modifiers::apply_all(battle, &self.rulebook, &[pending], &self.runner.machine.likenesses, log) {
                return Err(self.too_many_effects(battle, &pending));
            }
        }
        self.runner.machine.changes.truncate(start);
        Ok(())
    }

    #[cold]
    pub(super) fn too_many_effects(&self, battle: &Battle, &Pending { by, target, .. }: &Pending) -> Fault {
        let (catalog, limit) = (self.catalog(), limits::EFFECTS_ON_A_CARD);
        let card = catalog.spelling(battle[target].card());
        let mut triggers = self.rulebook.triggers(by.book(), by.step().unwrap_or(Step::Cast)).iter();
        let script = triggers.find_map(|it| it.body.script.as_ref()).map(|script| catalog.script(script.id));
        let reason = if battle.lasting.len() > limits::LASTING_CHANGES {
            let limit = grouped(limits::LASTING_CHANGES as u64);
            format!("it passes the limit of {limit} changes with `lasts` at one time; make fewer, or shorter ones")
        } else {
            format!("it gives `{card}` another effect, past the limit of {limit} effects on one card")
        };
        by.fault(&self.rulebook, battle, script.map(|script| (script.file.clone(), script.first_line)), reason)
    }
}

/// A hidden card cannot change anything in secret. That a card acts at the start tells nothing of where it is.
#[inline(always)]
fn show(battle: &mut Battle, by: Author, log: &mut impl Log) {
    if battle[by.maker()].is_hidden() && by.step() != Some(Step::Start) {
        let (card, holder) = (by.maker(), battle[by.maker()].holder);
        let is_trap = battle.stocks[holder].traps.remove(card);
        battle[card].is_revealed = battle.stocks[holder].hand.contains(&card);
        battle[card].zone = if is_trap { Zone::Used } else { Zone::Deck };
        log.note(|| Happening::Shown { card, is_trap });
    }
}
