use super::super::op::Slate;
use super::super::recipe::Recipe;
use super::*;
use crate::rng::Rng;

const OPERATORS: [Operator; 7] = {
    use Operator::*;
    [Add, Subtract, Multiply, Divide, Remainder, Min, Max]
};

#[derive(Clone, Copy, Debug)]
enum Step {
    Constant(i64),
    Apply(Operator, usize, usize),
    /// Holds a number to a battle's range, and scales it.
    Scale(usize, u32),
    Pin(usize),
}

const INPUTS: [u8; 4] = [ATTACK, ATTACK + 1, CARRY, ROUNDS];

fn any_inputs(rng: &mut Rng) -> Registers {
    let mut inputs = Registers::default();
    for register in INPUTS {
        let number =
            [0, 1, 2, 3, 7, 90, 999_999, NUMBER, rng.below(40) as i32, rng.below(1_000_000) as i32][rng.below(10)];
        inputs[register] = match register {
            CARRY if rng.below(2) == 0 => -number,
            ROUNDS => number % 10_000,
            _ => number,
        };
    }
    inputs
}

fn any_step(rng: &mut Rng, known: usize) -> Step {
    let mut earlier = || if rng.below(2) == 0 { known - 1 - rng.below(2) } else { rng.below(known) };
    let (left, right) = (earlier(), earlier());
    match rng.below(12) {
        0..=3 => Step::Constant([0, 1, -1, 2, 3, -7, 10, 1000, 5000, -1_000_000, 1 << 31, 1 << 50][rng.below(12)]),
        4 => Step::Scale(left, [0, 1, 333, 500, 700, 1000, 1500, 999_999, 1_000_000][rng.below(9)]),
        5 if rng.below(3) == 0 => Step::Pin(left),
        _ => Step::Apply(OPERATORS[rng.below(7)], left, right),
    }
}

/// `None` where a script would fail.
fn plainly(steps: &[Step], inputs: &Registers) -> Option<Vec<i64>> {
    let mut numbers: Vec<i64> = INPUTS.iter().map(|&register| inputs[register].into()).collect();
    for &step in steps {
        numbers.push(match step {
            Step::Constant(number) => number,
            Step::Apply(operator, left, right) => operator.apply(numbers[left], numbers[right])?,
            Step::Scale(at, thousandths) => numbers[at].clamp(0, NUMBER.into()) * i64::from(thousandths) / 1000,
            Step::Pin(at) => numbers[at],
        });
    }
    Some(numbers)
}

fn worked_out(steps: &[Step], inputs: &Registers) -> (Workings, Vec<Sum>) {
    let mut workings = Workings::new(inputs);
    let mut sums: Vec<_> = INPUTS.iter().map(|&register| workings.register(register)).collect();
    for &step in steps {
        let sum = match step {
            Step::Constant(number) => Sum::constant(number),
            Step::Apply(operator, left, right) => workings.apply(operator, sums[left], sums[right]),
            Step::Scale(at, thousandths) => workings.scale(sums[at].held(0, NUMBER.into()), thousandths),
            Step::Pin(at) => workings.pin(sums[at]),
        };
        sums.push(sum);
    }
    (workings, sums)
}

#[test]
fn sums_give_the_plain_numbers_wherever_their_pins_hold() {
    let mut rng = Rng::new(1);
    let mut compared = 0;
    for _ in 0..20_000 {
        let steps: Vec<_> = (0..1 + rng.below(9)).map(|done| any_step(&mut rng, INPUTS.len() + done)).collect();
        let first = any_inputs(&mut rng);
        if plainly(&steps, &first).is_none() {
            continue;
        }
        let (workings, sums) = worked_out(&steps, &first);
        assert!(!workings.is_spoiled, "{steps:?}");
        for inputs in [first].into_iter().chain((0..6).map(|_| any_inputs(&mut rng))) {
            let wanted = plainly(&steps, &inputs);
            let mut slate = Slate { registers: inputs, ..Slate::default() };
            let mut run = |op| Recipe::new(&workings, 0, [op]).unwrap().run(&mut slate)[0];
            if workings.pins.iter().all(|pin| {
                run(pin.op) == pin.op.at(pin.op.registers.map(|at| workings.registers[usize::from(at)].value))
            }) {
                let got = sums.iter().map(|sum| sum.fixed().unwrap_or_else(|| run(sum.op()).into())).collect();
                assert_eq!(Some(got), wanted, "{steps:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 50_000, "{compared}");
}

#[test]
fn a_strike_and_a_shield_are_one_op() {
    let mut workings = Workings::new(&Registers::default());
    let carried = workings.apply(Operator::Add, workings.register(ATTACK), workings.register(CARRY));
    let struck = workings.scale(carried.held(0, NUMBER.into()), 2000);
    workings.scale(struck.held(0, NUMBER.into()), 500);
    assert!(workings.worked.is_empty() && workings.pins.is_empty());
}
