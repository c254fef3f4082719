//! Runs a program.

use super::sieve::Sieve;
use super::{
    AMOUNT, Address, Binary, Exit, FIRST_CONSTANT, Flow, ITEMS_PER_OPERATION, Instruction, List, ME, MINUS_AMOUNT,
    OTHER, Op, Program, Rare, Rest, Selection, Unary,
};
use crate::battle::{Battle, Machine, Rulebook, Run, Slot, properties};
use crate::catalog::{Change, Extreme, Property, Selector, limits};

/// The items of all the lists that one script makes.
const MOST_ITEMS: usize = 1 << 12;

#[inline]
fn slot(card: i64) -> Slot {
    Slot::from_index(card as u8)
}

fn float(value: i64) -> f64 {
    f64::from_bits(value as u64)
}

fn bits(number: f64) -> i64 {
    number.to_bits() as i64
}

impl Program {
    /// Leaves the operations that it took in the machine.
    #[inline(always)]
    pub(in crate::battle) fn run(&self, battle: &Battle, rulebook: &Rulebook, machine: &mut Machine) -> Flow {
        let (me, other, amount) = (machine.activation.me(), machine.activation.other(), i64::from(machine.amount));
        if other.index() == self.idle_with {
            return Err(Exit::NoTarget);
        }
        let (me, other) = (me.index() as i64, other.index() as i64);
        for (register, value) in [(ME, me), (OTHER, other), (AMOUNT, amount), (MINUS_AMOUNT, -amount)] {
            machine.registers[usize::from(register)] = value;
        }
        machine.registers[FIRST_CONSTANT.into()..][..self.constants.len()].copy_from_slice(&self.constants);
        self.execute(&self.instructions, battle, rulebook, machine)
    }

    fn value_at(&self, start: Address, run: &mut Run) -> Flow {
        self.execute(&self.instructions[start as usize..], run.battle, run.rulebook, run.machine)
    }

    #[inline(never)]
    fn execute(&self, code: &[Instruction], battle: &Battle, rulebook: &Rulebook, machine: &mut Machine) -> Flow {
        let mut operations = 0;
        macro_rules! r {
            ($register:expr) => {
                machine.registers[usize::from($register)]
            };
        }
        macro_rules! run {
            () => {
                Run::new(battle, rulebook, machine)
            };
        }
        let from = |address: Address| self.instructions[address as usize..].iter();
        let mut next = code.iter();
        while let Some(instruction) = next.next() {
            operations += instruction.cost;
            match instruction.op {
                Op::Pass => {}
                Op::Load(to, value) => r!(to) = value,
                Op::Copy(to, source) => r!(to) = r!(source),
                Op::NeedTarget if slot(r!(OTHER)) == Slot::NONE => return Err(Exit::NoTarget),
                Op::NeedTarget => {}
                Op::Roster { to, is_own } => {
                    let list = List(roster(is_own, battle, rulebook, machine)?);
                    (r!(to), operations) = (list.0, operations + list.cost());
                }
                Op::Read { to, property, argument, card } => {
                    let (question, card) = ((property, r!(argument) as usize), slot(r!(card)));
                    r!(to) = match run!().is_untouched_fighter(card) {
                        true => usual_read(battle, rulebook, machine, question, card),
                        false => unusual_read(battle, rulebook, machine, question, card)?,
                    };
                }
                Op::ReadStat { to, property, stat, card } => {
                    let card = slot(r!(card));
                    r!(to) = match run!().is_untouched_fighter(card) {
                        true => battle[card][stat].into(),
                        false => unusual_read(battle, rulebook, machine, (property, 0), card)?,
                    };
                }
                Op::Change { number, card, needs_meeting, ref change } => {
                    let (number, card) = (r!(number), slot(r!(card)));
                    if !run!().change_if_usual(card, change, number, needs_meeting) {
                        unusual_change(battle, rulebook, machine, change, number, card)?;
                    }
                }
                Op::Spell(to, topic, index) => r!(to) = rulebook.text(topic, r!(index)).ok_or(Exit::GiveUp)?,
                Op::Add(to, x, y) => r!(to) = r!(x).checked_add(r!(y)).ok_or(Exit::GiveUp)?,
                Op::Subtract(to, x, y) => r!(to) = r!(x).checked_sub(r!(y)).ok_or(Exit::GiveUp)?,
                Op::Multiply(to, x, y) => r!(to) = r!(x).checked_mul(r!(y)).ok_or(Exit::GiveUp)?,
                Op::Divide(to, x, y) => r!(to) = r!(x).checked_div(r!(y)).ok_or(Exit::GiveUp)?,
                Op::Min(to, x, y) => r!(to) = r!(x).min(r!(y)),
                Op::Max(to, x, y) => r!(to) = r!(x).max(r!(y)),
                Op::Length(to, list) => r!(to) = List(r!(list)).places().len() as i64,
                Op::Short(to, list) if List(r!(list)).places().len() < ITEMS_PER_OPERATION => r!(to) = r!(list),
                Op::Short(..) => break,
                Op::Push(to, item, list) => r!(to) = pushed(r!(item), List(r!(list)), &mut machine.items)?,
                Op::Roll(to, sides) => r!(to) = roll(r!(sides), battle, rulebook, machine)?,
                Op::Unary(to, x, ref operator) => r!(to) = operator.apply(r!(x))?,
                Op::Binary(to, x, y, ref operator) => r!(to) = operator.apply(r!(x), r!(y), machine)?,
                Op::Rare(to, x, ref rare) => r!(to) = rare.apply(self, r!(x), battle, rulebook, machine)?,
                Op::Jump(to) => next = from(to),
                Op::JumpIfEqual(x, y, to) if r!(x) == r!(y) => next = from(to),
                Op::JumpUnlessEqual(x, y, to) if r!(x) != r!(y) => next = from(to),
                Op::JumpIfLess(x, y, to) if r!(x) < r!(y) => next = from(to),
                Op::JumpUnlessLess(x, y, to) if r!(x) >= r!(y) => next = from(to),
                Op::JumpIfEqual(..) | Op::JumpUnlessEqual(..) | Op::JumpIfLess(..) | Op::JumpUnlessLess(..) => {}
                Op::Switch(subject, ref cases) => {
                    if let Some(&(_, arm)) = cases.iter().find(|(values, _)| values.contains(&r!(subject))) {
                        next = from(arm);
                    }
                }
                Op::JumpIfActive { truth, card, to } => {
                    let card = slot(r!(card));
                    let is_active = match run!().is_untouched_fighter(card) {
                        true => battle[card].is_active(),
                        false => unusual_read(battle, rulebook, machine, (Property::IsActive, 0), card)? != 0,
                    };
                    if is_active == truth {
                        next = from(to);
                    }
                }
                Op::Open { rest, is_own, end, ref sieves } => {
                    let (Rest(all), cost) = open(is_own, sieves, battle, rulebook, machine).ok_or(Exit::GiveUp)?;
                    (r!(rest), next, operations) = (all, from(end), operations + cost);
                }
                Op::Next { .. } | Op::Count { .. } | Op::Repeat(_) if operations > limits::RUN_OPERATIONS => break,
                Op::Next { item, rest, body, sifted_body } => {
                    if let Some((first, Rest(others))) = Rest(r!(rest)).split(battle, &machine.items) {
                        (r!(item), r!(rest), next) = (first, others, from(if others < 0 { sifted_body } else { body }));
                    }
                }
                Op::Count { item, next: counter, end, body } => {
                    let number = r!(counter);
                    if number < r!(end) {
                        (r!(item), r!(counter), next) = (number, number + 1, from(body));
                    }
                }
                Op::Repeat(to) => next = from(to),
                Op::Halt(value) => {
                    machine.operations = operations;
                    return Ok(r!(value));
                }
                Op::GiveUp => break,
            }
        }
        Err(Exit::GiveUp)
    }
}

// These take a run apart, so that its parts can stay in registers until one is called.

#[cold]
fn unusual_read(
    battle: &Battle,
    rulebook: &Rulebook,
    machine: &mut Machine,
    (property, argument): (Property, usize),
    card: Slot,
) -> Flow {
    let mut run = Run::new(battle, rulebook, machine);
    match property {
        Property::Hp if let Some(hp) = run.hp_so_far(card) => Ok(hp.into()),
        Property::IsDead if let Some(hp) = run.hp_so_far(card) => Ok((hp == 0).into()),
        _ => Ok(run.read(property, argument, card)?),
    }
}

#[cold]
fn unusual_change(
    battle: &Battle,
    rulebook: &Rulebook,
    machine: &mut Machine,
    change: &Change,
    number: i64,
    card: Slot,
) -> Flow {
    Ok(Run::new(battle, rulebook, machine).change(card, change.with_number(number)).map(|()| 0)?)
}

#[inline(never)]
fn usual_read(
    battle: &Battle,
    rulebook: &Rulebook,
    machine: &mut Machine,
    question: (Property, usize),
    card: Slot,
) -> i64 {
    properties::read(battle, rulebook, &machine.activation, question, card, &mut machine.items)
}

#[inline(never)]
fn roster(is_own: bool, battle: &Battle, rulebook: &Rulebook, machine: &mut Machine) -> Flow {
    if machine.items.len() > MOST_ITEMS {
        return Err(Exit::GiveUp);
    }
    Ok(Run::new(battle, rulebook, machine).roster(is_own).0)
}

/// What a loop over a roster has to go through, and the operations that are paid before it starts.
#[inline(always)]
fn open(
    is_own: bool,
    sieves: &[Option<Sieve>; 2],
    battle: &Battle,
    rulebook: &Rulebook,
    machine: &mut Machine,
) -> Option<(Rest, u32)> {
    match Run::new(battle, rulebook, machine).lined_roster(is_own) {
        // Naming a longer one costs more.
        Some((seat, mut positions)) if positions.0 != u32::MAX => {
            let sift = |sieve: Sieve| sieve.sift(&mut positions, battle, &battle.lines[seat], machine.activation.me());
            let cost = sieves.iter().map_while(|&sieve| sieve).map(sift).sum();
            Some((Rest::of_line(seat, positions), cost))
        }
        _ => roster(is_own, battle, rulebook, machine).ok().map(|list| (Rest(list), List(list).cost())),
    }
}

#[inline(never)]
fn roll(sides: i64, battle: &Battle, rulebook: &Rulebook, machine: &mut Machine) -> Flow {
    Ok(Run::new(battle, rulebook, machine).roll(sides)?)
}

impl Rare {
    #[inline(never)]
    fn apply(
        &self,
        program: &Program,
        operand: i64,
        battle: &Battle,
        rulebook: &Rulebook,
        machine: &mut Machine,
    ) -> Flow {
        let run = &mut Run::new(battle, rulebook, machine);
        match self {
            &Rare::Card(selector) => Ok(run.card(selector)?.index() as i64),
            Rare::Number(name) => run.numbers().get(name).map(i64::from).ok_or(Exit::GiveUp),
            Rare::Has(property) => Ok(run.has(*property, slot(operand)).into()),
            &Rare::Read(property, argument) => {
                let argument = run.machine.registers[usize::from(argument)] as usize;
                Ok(run.read(property, argument, slot(operand))?)
            }
            &Rare::Change { verb, subject, number } => {
                let [subject, number] = [subject, number].map(|register| run.machine.registers[usize::from(register)]);
                let change = Change::bare(verb).naming(subject as usize).with_number(number);
                Ok(run.change(slot(operand), change).map(|()| 0)?)
            }
            Rare::Lasts => Ok(run.make_last(operand).map(|()| 0)?),
            Rare::Find(topic, written) => {
                let defined = || run.rulebook.texts(*topic)[1..].iter().position(|&known| known == Some(operand));
                let written = written.iter().find(|[known, _]| *known == operand).map(|[_, index]| *index);
                written.or_else(|| Some(defined()? as i64)).ok_or(Exit::GiveUp)
            }
            Rare::Select(selection) => selection.run(program, run),
        }
    }
}

#[inline(never)]
fn pushed(item: i64, list: List, items: &mut Vec<i64>) -> Flow {
    extended(items, list, |items| items.push(item))
}

/// Makes `list` the last of the items, and lets `more` add to it.
#[inline(always)]
fn extended(items: &mut Vec<i64>, list: List, more: impl FnOnce(&mut Vec<i64>)) -> Flow {
    let places = list.places();
    if items.len() > MOST_ITEMS {
        return Err(Exit::GiveUp);
    }
    if places.end != items.len() && !places.is_empty() {
        items.extend_from_within(places.clone());
    }
    let start = items.len() - places.len();
    more(items);
    Ok(List::new(start, items.len()).0)
}

impl Unary {
    #[inline(never)]
    fn apply(&self, value: i64) -> Flow {
        let outcome = match *self {
            Unary::Not => Some(1 - value),
            Unary::Abs => Some(value.saturating_abs()),
            Unary::ToFloat => Some(bits(value as f64)),
            Unary::Float(function) => Some(bits(function(float(value)))),
            Unary::Round(round) => {
                Some(round(float(value))).filter(|whole| whole.is_finite()).map(|whole| whole as i64)
            }
            Unary::Factor(factor) => factor(float(value)).map(|factor| factor.thousandths().into()),
            Unary::Hold => Some(value.clamp(-i64::from(i32::MAX), i32::MAX.into())),
            Unary::Negate | Unary::Length | Unary::Short => unreachable!("these have instructions of their own"),
        };
        outcome.ok_or(Exit::GiveUp)
    }
}

impl Binary {
    #[inline(never)]
    fn apply(&self, x: i64, y: i64, Machine { items, .. }: &mut Machine) -> Flow {
        let outcome = match *self {
            Binary::Equal => Some((x == y).into()),
            Binary::NotEqual => Some((x != y).into()),
            Binary::Less => Some((x < y).into()),
            Binary::LessOrEqual => Some((x <= y).into()),
            Binary::Greater => Some((x > y).into()),
            Binary::GreaterOrEqual => Some((x >= y).into()),
            Binary::Int(function) => function(x, y),
            Binary::Float(function) => Some(bits(function(float(x), float(y)))),
            Binary::IndexOf { are_numbers } => {
                let is_wanted = |&item: &i64| item == x || are_numbers && item as f64 == x as f64;
                Some(items[List(y).places()].iter().position(is_wanted).map_or(-1, |place| place as i64))
            }
            Binary::Item => {
                let items = &items[List(y).places()];
                // A negative index counts from the end.
                usize::try_from(if x < 0 { x + items.len() as i64 } else { x })
                    .ok()
                    .and_then(|at| items.get(at).copied())
            }
            Binary::Join(most) if List(x).places().len() + List(y).places().len() >= most => None,
            Binary::Join(_) => return extended(items, List(x), |items| items.extend_from_within(List(y).places())),
            Binary::Add
            | Binary::Subtract
            | Binary::Multiply
            | Binary::Divide
            | Binary::Min
            | Binary::Max
            | Binary::Push => {
                unreachable!("these have instructions of their own")
            }
        };
        outcome.ok_or(Exit::GiveUp)
    }
}

impl Selection {
    fn run(&self, program: &Program, run: &mut Run) -> Flow {
        let (start, mut extreme) = (run.machine.items.len(), None);
        if let Some((measure, end)) = &self.extreme {
            self.selectors.iter().try_for_each(|&selector| self.gather(program, selector, None, run))?;
            for at in start..run.machine.items.len() {
                run.machine.registers[usize::from(self.candidate)] = run.machine.items[at];
                let (value, better) =
                    (program.value_at(*measure, run)?, if *end == Extreme::Highest { i64::max } else { i64::min });
                extreme = Some(extreme.map_or(value, |extreme| better(extreme, value)));
            }
            run.machine.items.truncate(start);
        }
        for &selector in &self.selectors {
            let first = run.machine.items.len();
            self.gather(program, selector, extreme, run)?;
            let count = run.machine.items.len() - first;
            let machine = &mut *run.machine;
            if selector.row().group.is_some_and(|group| group.is_random) && count > 0 {
                machine.items[first] = machine.items[first + machine.dice.below(count)];
                machine.items.truncate(first + 1);
            }
            let (earlier, found) = machine.items[start..].split_at(first - start);
            if found.iter().any(|card| earlier.contains(card)) {
                let fresh: Vec<i64> = found.iter().copied().filter(|card| !earlier.contains(card)).collect();
                machine.items.splice(first.., fresh);
            }
        }
        Ok(List::new(start, run.machine.items.len()).0)
    }

    /// Appends the cards of one selector that pass, and are level with `extreme`.
    fn gather(&self, program: &Program, selector: Selector, extreme: Option<i64>, run: &mut Run) -> Result<(), Exit> {
        let first = run.machine.items.len();
        match selector.row().group {
            Some(group) => run.list_group(group, &self.zones),
            None => run.card(selector).into_iter().for_each(|card| run.machine.items.push(card.index() as i64)),
        }
        let mut kept = first;
        for at in first..run.machine.items.len() {
            let card = run.machine.items[at];
            run.machine.registers[usize::from(self.candidate)] = card;
            let mut passes = program.value_at(self.test, run)? != 0;
            if let Some(((measure, _), extreme)) = self.extreme.as_ref().zip(extreme).filter(|_| passes) {
                passes = program.value_at(*measure, run)? == extreme;
            }
            run.machine.items[kept] = card;
            kept += usize::from(passes);
        }
        run.machine.items.truncate(kept);
        Ok(())
    }
}
