//! Runs one card's rules of one step, and gathers their changes.

use std::hint::select_unpredictable;

use super::machine::Machine;
use super::pending::{Author, Pending};
use super::program::{Exit, Program};
use super::rulebook::{BookId, Relation, RuleBody, Shortcut};
use super::{Battle, Entity, Fault, Rulebook};
use crate::catalog::{Change, Needs, ScriptId, Site, Step, limits};
use crate::rng::Rng;
use crate::text::grouped;

/// Whatever knows the script language.
pub trait Interpreter {
    /// Runs a script through a [`Run`] of this battle and machine, and returns the operations that it took, or
    /// `None` if it ended for want of a target.
    fn run(&mut self, script: ScriptId, battle: &Battle, machine: &mut Machine) -> Result<Option<u32>, ScriptError>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    /// In the script's own source, from 1.
    pub line: u32,
    pub reason: String,
}

pub(super) struct Runner {
    pub machine: Machine,
    pub interpreter: Box<dyn Interpreter>,
    pub uses_programs: bool,
    /// Whether any code has looked beyond its own card and the one that it meets.
    pub has_looked_wide: bool,
    #[cfg(test)]
    pub confirmed: u32,
}

/// Which of a card's rules are to run.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub step: Step,
    pub relation: Relation,
    /// In a cast, each rule sees the changes of those before it.
    pub is_cast: bool,
}

impl Runner {
    /// In the order of the card's race, its effects, and itself.
    #[inline(never)]
    pub fn gather(&mut self, battle: &mut Battle, rulebook: &Rulebook, occasion: Occasion) -> Result<(), Fault> {
        let (maker, bit) = (self.machine.activation.me(), occasion.step.bit());
        // Which sources have rules is hard to predict, so they are found without a branch for each.
        let has_rules = |book: BookId| u32::from((rulebook.book(book).steps | rulebook.book(book).hears) & bit != 0);
        let mut sources =
            has_rules(battle[maker].race_book()) << Entity::RACE | has_rules(battle[maker].own_book()) << Entity::OWN;
        for (source, held) in (Entity::RACE + 1..).zip(battle.effects(maker)) {
            sources |= has_rules(BookId::of_effect(held.effect)) << source;
        }
        if sources == 0 { Ok(()) } else { self.gather_from(battle, rulebook, occasion, sources) }
    }

    /// The same, for the machine's activation, where it is known which `sources` have rules. There is at least one.
    #[inline(always)]
    pub fn gather_from(
        &mut self,
        battle: &mut Battle,
        rulebook: &Rulebook,
        occasion: Occasion,
        mut sources: u32,
    ) -> Result<(), Fault> {
        let activation = &self.machine.activation;
        let (maker, step) = (activation.me(), (!occasion.is_cast).then_some(occasion.step));
        let scene = activation.situation.scene(&battle[maker], &battle[activation.other()], occasion.relation);
        loop {
            let place = Entity::place_of(sources.trailing_zeros() as usize);
            let held = battle.effect_at(&battle[maker], place);
            let book = battle[maker].books.get(place).copied().unwrap_or_else(|| {
                std::hint::cold_path();
                BookId::of_effect(held.effect)
            });
            for trigger in rulebook.triggers(book, occasion.step).iter().filter(|it| it.condition.holds(scene)) {
                let by = Author::new(step, maker, self.machine.activation.it(), book);
                if let Some(Shortcut { change, per_amount, is_at_foe }) = trigger.shortcut {
                    let target = select_unpredictable(is_at_foe, self.machine.activation.other(), maker);
                    if battle.is_usual_target(maker, target) {
                        let change = Change { number: change.number + i32::from(per_amount) * held.amount, ..change };
                        let (side, own_side) = (battle[target].holder, battle[maker].holder);
                        self.machine.changes.push(Pending { change, target, lasts: 0, by, side, own_side });
                        continue;
                    }
                }
                self.machine.by = by;
                self.fire(battle, rulebook, &trigger.body, held.amount, occasion.relation)?;
            }
            sources &= sources - 1;
            if sources == 0 {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    fn fire(
        &mut self,
        battle: &mut Battle,
        rulebook: &Rulebook,
        rule: &RuleBody,
        amount: i32,
        relation: Relation,
    ) -> Result<(), Fault> {
        let machine = &mut self.machine;
        let (maker, choice) = (&battle[machine.activation.me()], machine.activation.choice);
        if rule.choice.is_some_and(|own| own != choice && relation == Relation::Me)
            || maker.is_cancelled && rule.is_action
        {
            return Ok(());
        }
        if machine.by.is_in_a_step() {
            machine.start_afresh();
        }
        (machine.own_side, machine.amount, machine.lasts) = (maker.holder, rule.amount.unwrap_or(amount), 0);
        machine.dice = battle.dice[maker.holder].clone();
        machine.items.clear();
        // A rule's own code can only stop for want of a target.
        let holds = rule.program.as_ref().is_none_or(|program| {
            self.has_looked_wide |= program.uses.is_wide;
            machine.is_script = false;
            program.run(battle, rulebook, machine) == Ok(1)
        });
        if let Some((script, site, offers)) = rule.script.as_ref().filter(|_| holds) {
            self.script(battle, rulebook, *script, (site, *offers))?;
        }
        battle.dice[self.machine.own_side] = self.machine.dice.clone();
        Ok(())
    }

    #[inline(always)]
    fn script(
        &mut self,
        battle: &mut Battle,
        rulebook: &Rulebook,
        script: ScriptId,
        (site, offers): (&Site, Needs),
    ) -> Result<(), Fault> {
        self.machine.is_script = true;
        let mark = Mark::of(&self.machine);
        let program =
            rulebook.program(script).filter(|program| self.uses_programs && offers.covers(program.uses.needs));
        let compiled = program.and_then(|program| self.run_compiled(battle, rulebook, program));
        #[cfg(test)]
        compiled.inspect(|&operations| self.confirm(battle, rulebook, (script, site), &mark, operations));
        let outcome = compiled.map_or_else(|| self.interpret(battle, (script, site), &mark), Ok);
        battle.operations += outcome.map_err(|error| self.fault(battle, rulebook, script, error))?.unwrap_or(0);
        if battle.operations > limits::BATTLE_OPERATIONS {
            let limit = grouped(limits::BATTLE_OPERATIONS.into());
            let reason = format!("the scripts of one battle passed the limit of {limit} operations");
            return Err(self.fault(battle, rulebook, script, ScriptError { line: 1, reason }));
        }
        Ok(())
    }

    /// `None` if it gave up part of the way.
    #[inline(always)]
    fn run_compiled(&mut self, battle: &Battle, rulebook: &Rulebook, program: &Program) -> Option<Option<u32>> {
        self.has_looked_wide |= program.uses.is_wide;
        match program.run(battle, rulebook, &mut self.machine) {
            Ok(_) => (self.machine.operations <= limits::RUN_OPERATIONS).then_some(Some(self.machine.operations)),
            Err(exit) => (exit == Exit::NoTarget).then_some(None),
        }
    }

    #[cold]
    fn interpret(
        &mut self,
        battle: &mut Battle,
        (script, site): (ScriptId, &Site),
        mark: &Mark,
    ) -> Result<Option<u32>, ScriptError> {
        mark.rewind(&mut self.machine);
        (self.has_looked_wide, self.machine.site, self.machine.printed_bytes) = (true, *site, battle.printed_bytes);
        let outcome = self.interpreter.run(script, battle, &mut self.machine);
        battle.printed_bytes = self.machine.printed_bytes;
        outcome
    }

    /// In the unit tests, each compiled run is held against the interpreter's.
    #[cfg(test)]
    fn confirm(
        &mut self,
        battle: &mut Battle,
        rulebook: &Rulebook,
        (script, site): (ScriptId, &Site),
        mark: &Mark,
        operations: Option<u32>,
    ) {
        let outcome = |machine: &Machine| {
            (
                machine.changes[mark.changes..].to_vec(),
                machine.likenesses.clone(),
                machine.dice.clone(),
                machine.remarks.clone(),
            )
        };
        let (compiled, has_looked_wide) = (outcome(&self.machine), self.has_looked_wide);
        let source = &rulebook.catalog().script(script).source;
        assert_eq!(Ok(operations), self.interpret(battle, (script, site), mark), "compiled, and interpreted: {source}");
        assert_eq!(compiled, outcome(&self.machine), "compiled, and interpreted: {source}");
        (self.has_looked_wide, self.confirmed) = (has_looked_wide, self.confirmed + 1);
    }

    #[cold]
    fn fault(&self, battle: &Battle, rulebook: &Rulebook, script: ScriptId, error: ScriptError) -> Fault {
        let script = rulebook.catalog().script(script);
        self.machine.by.fault(rulebook, battle, Some(script.place(error.line)), error.reason)
    }
}

/// What a machine held before a script ran.
struct Mark {
    changes: usize,
    likenesses: usize,
    remarks: usize,
    lasts: u16,
    dice: Rng,
}

impl Mark {
    #[inline]
    fn of(machine: &Machine) -> Mark {
        let (remarks, dice) = (machine.remarks.as_ref().map_or(0, Vec::len), machine.dice.clone());
        Mark {
            changes: machine.changes.len(),
            likenesses: machine.likenesses.len(),
            remarks,
            lasts: machine.lasts,
            dice,
        }
    }

    fn rewind(&self, machine: &mut Machine) {
        machine.changes.truncate(self.changes);
        machine.likenesses.truncate(self.likenesses);
        machine.remarks.iter_mut().for_each(|remarks| remarks.truncate(self.remarks));
        (machine.lasts, machine.dice, machine.previewed) = (self.lasts, self.dice.clone(), None);
    }
}
