//! Turns a tree of [`Code`] into instructions.

use std::collections::HashMap;

use super::sieve::fit_sieves;
use super::{
    AMOUNT, Address, Binary, CANDIDATE, Code, Exit, FIRST_CONSTANT, For, Instruction, ME, MINUS_AMOUNT, OTHER, Op,
    Paid, Program, Rare, Register, Select, Selection, Switch, Unary,
};
use crate::battle::Slot;
use crate::battle::properties::stat_of;
use crate::catalog::{Change, Property, Selector};

/// The first constant.
const ZERO: Register = FIRST_CONSTANT;

/// Stands for an address until all are known.
type Label = Address;

#[derive(Default)]
struct Assembler {
    instructions: Vec<Instruction>,
    constants: Vec<i64>,
    /// By label.
    addresses: Vec<Address>,
    locals: HashMap<u8, Register>,
    /// The next register for a value that is being worked out. Those of the locals are below.
    free: Register,
    has_run_out: bool,
    /// What the next instruction has to pay.
    owed: u32,
    /// Whether no label stands after the last instruction.
    is_in_straight_code: bool,
    /// Where `continue` and `break` go.
    loops: Vec<[Label; 2]>,
    /// Where `return` goes, and the register for its value.
    functions: Vec<(Label, Register)>,
    /// Whether every way to this point has made sure of the target.
    has_target: bool,
    /// Whether that is the first thing that it does.
    needs_target: bool,
}

impl Program {
    /// `None` if it needs more registers than there are, which no rule does.
    pub fn new(paid: &Paid) -> Option<Program> {
        let mut constants = [0; _];
        let mut assembler =
            Assembler { constants: vec![0], free: FIRST_CONSTANT + constants.len() as u8, ..Assembler::default() };
        paid.code.walk(&mut |code| match code {
            &Code::Constant(value) if !assembler.constants.contains(&value) => assembler.constants.push(value),
            &Code::Store(local, _) => assembler.declare(local),
            Code::For(each) => each.counter.into_iter().chain([each.item]).for_each(|local| assembler.declare(local)),
            Code::Select(_) => assembler.declare(CANDIDATE),
            _ => {}
        });
        assembler.constants.truncate(constants.len());
        constants[..assembler.constants.len()].copy_from_slice(&assembler.constants);
        assembler.conclusion(paid);
        (!assembler.has_run_out).then(|| Program {
            uses: paid.code.uses(),
            constants,
            idle_with: if assembler.needs_target { Slot::NONE.index() } else { Slot::CAPACITY },
            instructions: assembler.finish(),
        })
    }
}

impl Op {
    /// Where it may go on, besides the next instruction.
    pub(super) fn addresses(&mut self) -> Vec<&mut Address> {
        match self {
            Op::Jump(to)
            | Op::Repeat(to)
            | Op::Count { body: to, .. }
            | Op::Open { end: to, .. }
            | Op::JumpIfActive { to, .. }
            | Op::JumpIfEqual(.., to)
            | Op::JumpUnlessEqual(.., to)
            | Op::JumpIfLess(.., to)
            | Op::JumpUnlessLess(.., to) => vec![to],
            Op::Next { body, sifted_body, .. } => vec![body, sifted_body],
            Op::Switch(_, cases) => cases.iter_mut().map(|(_, arm)| arm).collect(),
            Op::Rare(.., rare) => match &mut **rare {
                Rare::Select(Selection { test, extreme, .. }) => {
                    extreme.iter_mut().map(|(measure, _)| measure).chain([test]).collect()
                }
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn goes_straight_on(&self) -> bool {
        matches!(
            self,
            Op::Change { .. }
                | Op::Read { .. }
                | Op::ReadStat { .. }
                | Op::Copy(..)
                | Op::Add(..)
                | Op::Push(..)
                | Op::Unary(..)
                | Op::Binary(..)
        )
    }
}

/// An instruction that only leads to a halt becomes that halt.
fn halt_early(instructions: &mut [Instruction]) {
    for at in (0..instructions.len()).rev() {
        let next = match instructions[at].op {
            Op::Pass => at + 1,
            Op::Jump(to) => to as usize,
            _ => continue,
        };
        if let Some(&Instruction { op: Op::Halt(value), cost }) = instructions.get(next) {
            instructions[at] = Instruction { op: Op::Halt(value), cost: instructions[at].cost + cost };
        }
    }
}

impl Assembler {
    fn declare(&mut self, local: u8) {
        if !self.locals.contains_key(&local) {
            let register = self.temporary();
            self.locals.insert(local, register);
        }
    }

    fn temporary(&mut self) -> Register {
        self.has_run_out |= self.free == Register::MAX;
        self.free = self.free.saturating_add(1);
        self.free - 1
    }

    fn emit(&mut self, op: Op) {
        self.instructions.push(Instruction { op, cost: std::mem::take(&mut self.owed) });
        self.is_in_straight_code = true;
    }

    fn label(&mut self) -> Label {
        self.addresses.push(0);
        self.addresses.len() as Label - 1
    }

    fn place(&mut self, label: Label) {
        // Those who jump here do not owe what the code before does.
        match self.instructions.last_mut().filter(|last| self.is_in_straight_code && last.op.goes_straight_on()) {
            Some(last) => last.cost += std::mem::take(&mut self.owed),
            None if self.owed > 0 => self.emit(Op::Pass),
            None => {}
        }
        self.is_in_straight_code = false;
        self.addresses[label as usize] = self.instructions.len() as Address;
    }

    fn finish(mut self) -> Vec<Instruction> {
        for Instruction { op, .. } in &mut self.instructions {
            op.addresses().into_iter().for_each(|label| *label = self.addresses[*label as usize]);
        }
        fit_sieves(&mut self.instructions);
        halt_early(&mut self.instructions);
        self.instructions
    }

    /// Code that may be skipped proves nothing of the target to the code after it.
    fn maybe(&mut self, assemble: impl FnOnce(&mut Assembler)) {
        let had_target = self.has_target;
        assemble(self);
        self.has_target = had_target;
    }

    fn paid(&mut self, paid: &Paid, to: Option<Register>) {
        self.owed += paid.cost;
        self.compute(&paid.code, to);
    }

    /// The code that the program ends with.
    fn conclusion(&mut self, paid: &Paid) {
        self.owed += paid.cost;
        match &paid.code {
            Code::Block(statements) if let [first @ .., last] = &**statements => {
                first.iter().for_each(|statement| self.paid(statement, None));
                self.conclusion(last);
            }
            Code::If(parts) => {
                let other = self.label();
                self.jump_if(&parts.0, false, other);
                self.maybe(|this| this.conclusion(&parts.1[0]));
                self.place(other);
                self.conclusion(&parts.1[1]);
            }
            code => {
                let value = self.value(code);
                self.emit(Op::Halt(value));
            }
        }
    }

    fn function(&mut self, body: &Paid, to: Register) {
        let end = self.label();
        self.functions.push((end, to));
        self.maybe(|this| this.paid(body, Some(to)));
        self.functions.pop();
        self.place(end);
    }

    /// The register that has the value with no more ado, if one does.
    fn at_hand(&mut self, code: &Code) -> Option<Register> {
        Some(match *code {
            Code::Constant(value) => FIRST_CONSTANT + self.constants.iter().position(|&known| known == value)? as u8,
            Code::Local(local) => self.locals[&local],
            Code::Amount { times } => {
                if times > 0 {
                    AMOUNT
                } else {
                    MINUS_AMOUNT
                }
            }
            Code::Card(Selector::Me) => ME,
            Code::Card(Selector::Foe) => OTHER,
            Code::Card(Selector::Target) => {
                match std::mem::replace(&mut self.has_target, true) {
                    true => {}
                    false if self.instructions.is_empty() => self.needs_target = true,
                    false => self.emit(Op::NeedTarget),
                }
                OTHER
            }
            _ => return None,
        })
    }

    fn value(&mut self, code: &Code) -> Register {
        self.at_hand(code).unwrap_or_else(|| self.copied(code))
    }

    fn copied(&mut self, code: &Code) -> Register {
        let to = self.temporary();
        self.compute(code, Some(to));
        to
    }

    /// A variable is copied where a later operand may change it.
    fn values<const N: usize>(&mut self, operands: &[Code; N]) -> [Register; N] {
        std::array::from_fn(|at| {
            let mut is_changed = false;
            if let Code::Local(local) = operands[at] {
                let mut look = |code: &Code| is_changed |= matches!(*code, Code::Store(stored, _) if stored == local);
                operands[at + 1..].iter().for_each(|later| later.walk(&mut look));
            }
            if is_changed { self.copied(&operands[at]) } else { self.value(&operands[at]) }
        })
    }

    /// `wanted` is only written once all that the code reads has been read, so it may be a variable.
    fn compute(&mut self, code: &Code, wanted: Option<Register>) {
        if let Some(from) = self.at_hand(code) {
            return wanted.into_iter().for_each(|to| self.emit(Op::Copy(to, from)));
        }
        let free = self.free;
        let to = wanted.unwrap_or_else(|| self.temporary());
        if let Some(op) = self.last_op(code, wanted, to) {
            self.emit(op);
        }
        self.free = free;
    }

    /// Emits all of the code but the instruction that it ends with, if it is that sort of code.
    fn last_op(&mut self, code: &Code, wanted: Option<Register>, to: Register) -> Option<Op> {
        let rare = |operand, rare| Op::Rare(to, operand, Box::new(rare));
        Some(match code {
            &Code::Constant(value) => Op::Load(to, value),
            &Code::Card(selector) => rare(ZERO, Rare::Card(selector)),
            Code::Local(_) | Code::Amount { .. } => unreachable!("these are at hand"),
            &Code::Roster { is_own } => Op::Roster { to, is_own },
            Code::Number(name) => rare(ZERO, Rare::Number(name.clone())),
            Code::Has(property, card) => rare(self.value(card), Rare::Has(*property)),
            Code::Roll(sides) => Op::Roll(to, self.value(sides)),
            Code::Lasts(turns) => rare(self.value(turns), Rare::Lasts),
            Code::Find(topic, parts) => rare(self.value(&parts.0), Rare::Find(*topic, parts.1.clone())),
            Code::Select(select) => rare(ZERO, Rare::Select(self.selection(select))),
            Code::Spell(topic, index) => Op::Spell(to, *topic, self.value(index)),
            Code::Unary(Unary::Negate, operand) => Op::Subtract(to, ZERO, self.value(operand)),
            Code::Unary(Unary::Length, list) => Op::Length(to, self.value(list)),
            Code::Unary(Unary::Short, list) => Op::Short(to, self.value(list)),
            Code::Unary(operator, operand) => Op::Unary(to, self.value(operand), Box::new(*operator)),
            Code::Binary(operator, operands) => match (*operator, self.values(operands)) {
                (Binary::Add, [x, y]) => Op::Add(to, x, y),
                (Binary::Subtract, [x, y]) => Op::Subtract(to, x, y),
                (Binary::Multiply, [x, y]) => Op::Multiply(to, x, y),
                (Binary::Divide, [x, y]) => Op::Divide(to, x, y),
                (Binary::Min, [x, y]) => Op::Min(to, x, y),
                (Binary::Max, [x, y]) => Op::Max(to, x, y),
                (Binary::Push, [x, y]) => Op::Push(to, x, y),
                (operator, [x, y]) => Op::Binary(to, x, y, Box::new(operator)),
            },
            &Code::Read(property, ref parts) => {
                let [argument, card] = self.values(parts);
                match stat_of(property) {
                    _ if !property.is_of_any_fighter() => rare(card, Rare::Read(property, argument)),
                    Some(stat) => Op::ReadStat { to, property, stat, card },
                    None => Op::Read { to, property, argument, card },
                }
            }
            &Code::Change(verb, ref parts) => match (&parts[0], self.values(parts)) {
                (&Code::Constant(subject), [_, number, card]) if verb.is_usual() && verb.is_local() => {
                    let change = Change::bare(verb).naming(subject as usize);
                    Op::Change { change, number, card, needs_meeting: !verb.is_for_any_fighter() }
                }
                (_, [subject, number, card]) => rare(card, Rare::Change { verb, subject, number }),
            },
            Code::List(items) => {
                let list = self.copied(&Code::Constant(0));
                for item in items {
                    let (free, item) = (self.free, self.value(item));
                    self.emit(Op::Push(list, item, list));
                    self.free = free;
                }
                Op::Copy(to, list)
            }
            Code::Return(value) if self.functions.is_empty() => Op::Halt(self.value(value)),
            Code::Return(value) => {
                let &(end, to) = self.functions.last()?;
                self.compute(value, Some(to));
                Op::Jump(end)
            }
            Code::Exit(Exit::Continue) => Op::Jump(self.loops.last()?[0]),
            Code::Exit(Exit::Break) => Op::Jump(self.loops.last()?[1]),
            Code::Exit(Exit::GiveUp | Exit::NoTarget) => Op::GiveUp,
            Code::Store(..)
            | Code::Block(_)
            | Code::Until(..)
            | Code::If(_)
            | Code::Switch(_)
            | Code::While(_)
            | Code::For(_)
            | Code::Call(_) => {
                self.statement(code, wanted, to);
                return None;
            }
        })
    }

    fn statement(&mut self, code: &Code, wanted: Option<Register>, to: Register) {
        match code {
            Code::Store(local, value) => self.compute(value, Some(self.locals[local])),
            Code::Block(statements) => {
                for (statement, left) in statements.iter().zip((0..statements.len()).rev()) {
                    self.paid(statement, wanted.filter(|_| left == 0));
                }
            }
            Code::If(parts) => self.branch(&parts.0, &parts.1, wanted),
            Code::Switch(switch) => self.switch(switch, wanted),
            Code::For(each) => self.for_loop(each),
            Code::Call(body) => self.function(body, to),
            Code::While(parts) => {
                let ([condition, body], [start, again, end]) = (&**parts, [(); 3].map(|()| self.label()));
                self.place(start);
                self.owed += condition.cost;
                self.jump_if(&condition.code, false, end);
                self.loop_body(body, [again, end]);
                self.emit(Op::Repeat(start));
                self.place(end);
            }
            truth => self.branch(truth, &[1, 0].map(|value| Paid::free(Code::Constant(value))), wanted),
        }
    }

    fn branch(&mut self, condition: &Code, [then, otherwise]: &[Paid; 2], wanted: Option<Register>) {
        let [other, end] = [(); 2].map(|()| self.label());
        self.jump_if(condition, false, other);
        self.maybe(|this| this.paid(then, wanted));
        if wanted.is_none() && otherwise.cost == 0 && matches!(otherwise.code, Code::Constant(_)) {
            return self.place(other);
        }
        self.emit(Op::Jump(end));
        self.place(other);
        self.maybe(|this| this.paid(otherwise, wanted));
        self.place(end);
    }

    fn jump_if(&mut self, condition: &Code, truth: bool, to: Label) {
        let free = self.free;
        let equal = |is_equal: bool, [x, y]: [Register; 2]| {
            if is_equal { Op::JumpIfEqual(x, y, to) } else { Op::JumpUnlessEqual(x, y, to) }
        };
        let less = |is_less: bool, [x, y]: [Register; 2]| {
            if is_less { Op::JumpIfLess(x, y, to) } else { Op::JumpUnlessLess(x, y, to) }
        };
        let swapped = |[x, y]: [Register; 2]| [y, x];
        let op = match condition {
            Code::Unary(Unary::Not, negated) => return self.jump_if(negated, !truth, to),
            Code::Until(decisive, truths) => return self.until(*decisive, truths, truth, to),
            Code::Binary(Binary::Equal, operands) => equal(truth, self.values(operands)),
            Code::Binary(Binary::NotEqual, operands) => equal(!truth, self.values(operands)),
            Code::Binary(Binary::Less, operands) => less(truth, self.values(operands)),
            Code::Binary(Binary::GreaterOrEqual, operands) => less(!truth, self.values(operands)),
            Code::Binary(Binary::Greater, operands) => less(truth, swapped(self.values(operands))),
            Code::Binary(Binary::LessOrEqual, operands) => less(!truth, swapped(self.values(operands))),
            Code::Read(Property::IsActive, parts) => Op::JumpIfActive { truth, card: self.value(&parts[1]), to },
            _ => equal(!truth, [self.value(condition), ZERO]),
        };
        self.emit(op);
        self.free = free;
    }

    /// Jumps if the first of `truths` that is `decisive`, or else the last, is `truth`.
    fn until(&mut self, decisive: bool, truths: &[Paid], truth: bool, to: Label) {
        let past = self.label();
        self.maybe(|this| {
            for (paid, left) in truths.iter().zip((0..truths.len()).rev()) {
                this.owed += paid.cost;
                if left == 0 || decisive == truth {
                    this.jump_if(&paid.code, truth, to)
                } else {
                    this.jump_if(&paid.code, decisive, past)
                }
            }
        });
        self.place(past);
    }

    fn switch(&mut self, Switch { subject, cases, arms }: &Switch, wanted: Option<Register>) {
        let (subject, end) = (self.value(subject), self.label());
        let labels: Vec<Label> = arms.iter().map(|_| self.label()).collect();
        self.emit(Op::Switch(
            subject,
            Box::new(cases.iter().map(|(values, arm)| (values.clone(), labels[*arm])).collect()),
        ));
        for (arm, &label) in arms.iter().zip(&labels).rev() {
            self.place(label);
            self.maybe(|this| this.paid(arm, wanted));
            self.emit(Op::Jump(end));
        }
        self.place(end);
    }

    fn for_loop(&mut self, For { over, end, item, counter, body }: &For) {
        let ([cursor, limit], [start, next, past]) =
            ([(); 2].map(|()| self.temporary()), [(); 3].map(|()| self.label()));
        let opening = match (over, end) {
            (&Code::Roster { is_own }, None) => Op::Open { rest: cursor, is_own, end: next, sieves: [None; 2] },
            _ => {
                self.compute(over, Some(cursor));
                end.iter().for_each(|end| self.compute(end, Some(limit)));
                Op::Jump(next)
            }
        };
        let counter = counter.map(|counter| (self.locals[&counter], self.copied(&Code::Constant(1))));
        counter.into_iter().for_each(|(counter, _)| self.emit(Op::Load(counter, -1)));
        let item = self.locals[item];
        self.emit(opening);
        self.place(start);
        counter.into_iter().for_each(|(counter, one)| self.emit(Op::Add(counter, counter, one)));
        self.loop_body(body, [next, past]);
        self.emit(match end {
            None => Op::Next { item, rest: cursor, body: start, sifted_body: start },
            Some(_) => Op::Count { item, next: cursor, end: limit, body: start },
        });
        self.place(past);
    }

    fn loop_body(&mut self, body: &Paid, exits: [Label; 2]) {
        self.loops.push(exits);
        self.maybe(|this| this.paid(body, None));
        self.loops.pop();
        self.place(exits[0]);
    }

    /// Its test and its measure stand in the middle of the code, which jumps over them.
    fn selection(&mut self, Select { selectors, zones, test, extreme }: &Select) -> Selection {
        let past = self.label();
        self.emit(Op::Jump(past));
        let mut routine = |code| {
            let start = self.label();
            self.place(start);
            self.maybe(|this| {
                let value = this.value(code);
                this.emit(Op::Halt(value));
            });
            start
        };
        let (test, extreme) = (routine(test), extreme.as_ref().map(|(measure, end)| (routine(measure), *end)));
        self.place(past);
        Selection {
            selectors: selectors.clone(),
            zones: zones.clone(),
            candidate: self.locals[&CANDIDATE],
            test,
            extreme,
        }
    }
}
