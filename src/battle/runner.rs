//! Runs one card's rules of one step, and gathers their changes.

use std::hint::select_unpredictable;

use super::machine::{Activation, Machine};
use super::pending::{Author, Pending};
use super::program::Exit;
use super::rulebook::{BookId, Relation, RuleBody, Scripted, Shortcut, Trigger};
use super::{Battle, Fault, Rulebook};
use crate::catalog::{Argument, ScriptId, Step, limits};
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

/// The machine comes first, so that the two have one address.
#[repr(C)]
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
    /// For the machine's activation: in the order of the card's race, its effects, and itself.
    #[inline(never)]
    pub fn gather(&mut self, battle: &mut Battle, rulebook: &Rulebook, occasion: Occasion) -> Result<(), Fault> {
        const OWN: u32 = 31;
        let (activation, bit) = (self.machine.activation, occasion.step.bit());
        let (maker, entity) = (activation.me(), &battle[activation.me()]);
        // Which sources have rules is hard to predict, so they are found without a branch for each.
        let has_rules = |book: BookId| u32::from((rulebook.book(book).steps | rulebook.book(book).hears) & bit != 0);
        let mut sources = has_rules(entity.race_book) | has_rules(entity.own_book) << OWN;
        for (source, held) in (1..).zip(battle.effects(maker)) {
            sources |= has_rules(BookId::of_effect(held.effect)) << source;
        }
        while sources != 0 {
            let source = match sources.trailing_zeros() {
                0 => (battle[maker].race_book, 0),
                OWN => (battle[maker].own_book, 0),
                effect => {
                    let held = battle.effects(maker)[effect as usize - 1];
                    (BookId::of_effect(held.effect), held.amount)
                }
            };
            self.gather_book(battle, rulebook, source, occasion, activation)?;
            sources &= sources - 1;
        }
        Ok(())
    }

    /// The same for a card's own event, in a step that its agenda is for.
    #[inline(always)]
    pub fn gather_listed(
        &mut self,
        battle: &mut Battle,
        rulebook: &Rulebook,
        step: Step,
        activation: Activation,
    ) -> Result<(), Fault> {
        let (maker, occasion) = (activation.me(), Occasion { step, relation: Relation::Me, is_cast: false });
        let scene = activation.scene(battle);
        for place in battle[maker].agenda.places(step) {
            let Some(entry) = battle[maker].agenda.entry(place) else {
                std::hint::cold_path();
                self.machine.activation = activation;
                return self.gather(battle, rulebook, occasion);
            };
            let trigger = rulebook.trigger(entry.trigger());
            if trigger.condition.holds(scene) {
                let amount = battle.amount_at(&battle[maker], entry.effect());
                self.gather_rule(battle, rulebook, (trigger, amount), occasion, activation)?;
            }
        }
        Ok(())
    }

    /// The same for one book. `amount` only counts for an effect's.
    #[inline(always)]
    pub fn gather_book(
        &mut self,
        battle: &mut Battle,
        rulebook: &Rulebook,
        (book, amount): (BookId, i32),
        occasion: Occasion,
        activation: Activation,
    ) -> Result<(), Fault> {
        let scene = activation.scene(battle);
        let fires = |trigger: &&Trigger| trigger.hears(occasion.relation) && trigger.condition.holds(scene);
        for trigger in rulebook.triggers(book, occasion.step).iter().filter(fires) {
            self.gather_rule(battle, rulebook, (trigger, amount), occasion, activation)?;
        }
        Ok(())
    }

    /// Of a rule whose condition holds.
    #[inline(always)]
    fn gather_rule(
        &mut self,
        battle: &mut Battle,
        rulebook: &Rulebook,
        (trigger, amount): (&Trigger, i32),
        occasion: Occasion,
        activation: Activation,
    ) -> Result<(), Fault> {
        let (maker, other) = (activation.me(), activation.other());
        let by = Author::new((!occasion.is_cast).then_some(occasion.step), maker, activation.it(), trigger.book);
        if let Some(Shortcut { change, per_amount, is_at_foe }) = trigger.shortcut {
            let target = select_unpredictable(is_at_foe, other, maker);
            // A call to make room would cost every change its registers.
            if battle.is_usual_target(maker, target) && self.machine.changes.len() < self.machine.changes.capacity() {
                let (side, own_side) = (battle[target].holder, battle[maker].holder);
                let pending = self.machine.changes.push_mut(Pending { change, target, lasts: 0, by, side, own_side });
                pending.change.number += i32::from(per_amount) * amount;
                self.machine.may_be_mixed |= is_at_foe;
                return Ok(());
            }
        }
        (self.machine.activation, self.machine.by, self.machine.may_be_mixed) = (activation, by, true);
        if !occasion.is_cast {
            self.machine.start_afresh();
        }
        self.fire(battle, rulebook, &trigger.body, amount, occasion.relation)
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
        (machine.own_side, machine.amount) =
            (maker.holder, select_unpredictable(rule.is_of_an_effect, amount, rule.amount));
        let mark = Mark::of(machine);
        if self.start(battle, rulebook, rule)
            && let Some(script) = &rule.script
        {
            let compiled = self.run_compiled(battle, rulebook, script);
            #[cfg(test)]
            compiled.inspect(|&operations| self.confirm(battle, rulebook, (rule, script), mark, operations));
            let outcome = compiled.map_or_else(|| self.interpret(battle, rulebook, (rule, script), mark), Ok);
            battle.operations += outcome.map_err(|error| self.fault(battle, rulebook, script, error))?.unwrap_or(0);
            if battle.operations > limits::BATTLE_OPERATIONS {
                return Err(self.exhausted(battle, rulebook, script));
            }
        }
        battle.dice[self.machine.own_side] = self.machine.dice.clone();
        Ok(())
    }

    /// Runs all of a rule but its script, and tells whether its tests held.
    #[inline(always)]
    fn start(&mut self, battle: &Battle, rulebook: &Rulebook, rule: &RuleBody) -> bool {
        let machine = &mut self.machine;
        (machine.lasts, machine.dice) = (0, battle.dice[machine.own_side].clone());
        machine.items.clear();
        let Some(program) = &rule.program else { return true };
        (self.has_looked_wide, machine.is_script) = (self.has_looked_wide | program.uses.is_wide, false);
        // A rule's own code can only stop for want of a target.
        program.run(battle, rulebook, machine) == Ok(1)
    }

    /// `None` if the script is not compiled, or has given up part of the way.
    #[inline(always)]
    fn run_compiled(&mut self, battle: &Battle, rulebook: &Rulebook, script: &Scripted) -> Option<Option<u32>> {
        let program = if self.uses_programs { rulebook.program(script)? } else { return None };
        (self.has_looked_wide, self.machine.is_script) = (self.has_looked_wide | program.uses.is_wide, true);
        match program.run(battle, rulebook, &mut self.machine) {
            Ok(_) => (self.machine.operations <= limits::RUN_OPERATIONS).then_some(Some(self.machine.operations)),
            Err(exit) => (exit == Exit::NoTarget).then_some(None),
        }
    }

    /// Runs the rule again from `mark`.
    #[cold]
    fn interpret(
        &mut self,
        battle: &mut Battle,
        rulebook: &Rulebook,
        (rule, script): (&RuleBody, &Scripted),
        mark: Mark,
    ) -> Result<Option<u32>, ScriptError> {
        mark.rewind(&mut self.machine);
        self.start(battle, rulebook, rule);
        let machine = &mut self.machine;
        (self.has_looked_wide, machine.is_script) = (true, true);
        (machine.site, machine.printed_bytes) = (script.site, battle.printed_bytes);
        let outcome = self.interpreter.run(script.id, battle, machine);
        battle.printed_bytes = machine.printed_bytes;
        outcome
    }

    /// In the unit tests, each compiled run is held against the interpreter's.
    #[cfg(test)]
    fn confirm(
        &mut self,
        battle: &mut Battle,
        rulebook: &Rulebook,
        (rule, script): (&RuleBody, &Scripted),
        mark: Mark,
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
        let source = &rulebook.catalog().script(script.id).source;
        assert_eq!(
            Ok(operations),
            self.interpret(battle, rulebook, (rule, script), mark),
            "compiled, and interpreted: {source}"
        );
        assert_eq!(compiled, outcome(&self.machine), "compiled, and interpreted: {source}");
        (self.has_looked_wide, self.confirmed) = (has_looked_wide, self.confirmed + 1);
    }

    #[cold]
    fn exhausted(&self, battle: &Battle, rulebook: &Rulebook, script: &Scripted) -> Fault {
        let limit = grouped(limits::BATTLE_OPERATIONS.into());
        let reason = format!("the scripts of one battle passed the limit of {limit} operations");
        self.fault(battle, rulebook, script, ScriptError { line: 1, reason })
    }

    #[cold]
    fn fault(&self, battle: &Battle, rulebook: &Rulebook, script: &Scripted, error: ScriptError) -> Fault {
        let script = rulebook.catalog().script(script.id);
        self.machine.by.fault(rulebook, battle, Some(script.place(error.line)), error.reason)
    }
}

/// How much a machine held before a rule ran.
#[derive(Clone, Copy)]
struct Mark {
    changes: usize,
    remarks: usize,
}

impl Mark {
    #[inline(always)]
    fn of(machine: &Machine) -> Mark {
        Mark { changes: machine.changes.len(), remarks: machine.remarks.as_ref().map_or(0, Vec::len) }
    }

    fn rewind(self, machine: &mut Machine) {
        let with_likeness =
            machine.changes.drain(self.changes..).filter(|it| it.change.verb.argument() == Argument::Other);
        machine.likenesses.truncate(machine.likenesses.len() - with_likeness.count());
        machine.remarks.iter_mut().for_each(|remarks| remarks.truncate(self.remarks));
        machine.previewed = None;
    }
}
