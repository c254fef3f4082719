//! Lets scripts do sums on [`Traced`] numbers. Whatever else they try with one must pin it or fail, and
//! never go another way than a plain integer would: a failure only costs speed.

use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::sandbox::{Evaluated, Meter};
use crate::battle::{Number, Operator, Traced};

/// These two would take a traced number for something else than an integer, with no error.
pub fn can_trace(source: &str) -> bool {
    !source.contains("switch") && !source.contains("type_of")
}

pub fn to_dynamic(number: Number) -> Dynamic {
    match number {
        Number::Plain(number) => Dynamic::from_int(number.into()),
        Number::Traced(traced) => Dynamic::from(traced),
    }
}

/// An integer, traced or not. A traced one is pinned.
pub fn as_int(value: &Dynamic) -> Option<i64> {
    value.as_int().ok().or_else(|| value.read_lock::<Traced>().map(|traced| traced.pin()))
}

type Function = fn(&Traced, &Traced) -> Option<Dynamic>;

const FUNCTIONS: [(&str, Function); 13] = [
    ("+", |x, y| x.apply(Operator::Add, y).map(Dynamic::from)),
    ("-", |x, y| x.apply(Operator::Subtract, y).map(Dynamic::from)),
    ("*", |x, y| x.apply(Operator::Multiply, y).map(Dynamic::from)),
    ("/", |x, y| x.apply(Operator::Divide, y).map(Dynamic::from)),
    ("%", |x, y| x.apply(Operator::Remainder, y).map(Dynamic::from)),
    ("min", |x, y| x.apply(Operator::Min, y).map(Dynamic::from)),
    ("max", |x, y| x.apply(Operator::Max, y).map(Dynamic::from)),
    (">", |x, y| Some((lead(x, y, 0)? == 1).into())),
    ("<", |x, y| Some((lead(y, x, 0)? == 1).into())),
    ("<=", |x, y| Some((lead(x, y, 0)? == 0).into())),
    (">=", |x, y| Some((lead(y, x, 0)? == 0).into())),
    ("==", |x, y| Some((lead(x, y, -1)? == 0).into())),
    ("!=", |x, y| Some((lead(x, y, -1)? != 0).into())),
];

/// `x - y`, held to `least..=1`. A comparison pins only this.
fn lead(x: &Traced, y: &Traced, least: i64) -> Option<i64> {
    let lead = x.apply(Operator::Subtract, y)?;
    Some(lead.apply(Operator::Max, &x.constant(least))?.apply(Operator::Min, &x.constant(1))?.pin())
}

fn negated(x: &Traced) -> Option<Traced> {
    x.constant(0).apply(Operator::Subtract, x)
}

pub fn register(engine: &mut Engine, meter: &Rc<Meter>) {
    let meter = Rc::clone(meter);
    let or_stop =
        move |value: Option<Dynamic>| -> Evaluated<_> { value.ok_or_else(|| meter.stop("it cannot be traced")) };
    let beside = |traced: &Traced, other: Dynamic| match other.as_int() {
        Ok(number) => Some(traced.constant(number)),
        Err(_) => other.try_cast::<Traced>(),
    };
    // Both take any value beside the number, since Rhai would compare unlike types as unequal.
    for (name, function) in FUNCTIONS {
        let (left, right) = (or_stop.clone(), or_stop.clone());
        engine.register_fn(name, move |x: Traced, y: Dynamic| left(beside(&x, y).and_then(|y| function(&x, &y))));
        engine.register_fn(name, move |x: Dynamic, y: Traced| right(beside(&y, x).and_then(|x| function(&x, &y))));
    }
    let negating = or_stop.clone();
    engine.register_fn("-", move |x: Traced| negating(negated(&x).map(Dynamic::from)));
    engine.register_fn("abs", move |x: Traced| {
        or_stop(negated(&x).and_then(|negated| x.apply(Operator::Max, &negated)).map(Dynamic::from))
    });
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::super::host::RhaiHost;
    use super::*;
    use crate::battle::{BySeat, Referee, ScriptError, ScriptHost, Stat, Unlogged};
    use crate::catalog::ScriptId;
    use crate::content::testing::from_toml;
    use crate::mode::{Battle, Hands};
    use crate::rng::Rng;

    struct Counted(RhaiHost, Rc<Cell<u32>>);

    impl ScriptHost for Counted {
        fn run(&mut self, script: ScriptId) -> Result<u32, ScriptError> {
            self.1.set(self.1.get() + 1);
            self.0.run(script)
        }

        fn can_trace(&self, script: ScriptId) -> bool {
            self.0.can_trace(script)
        }
    }

    /// Plays battles in which `code` sees many `x` and `y`, with and without the memo, which must agree.
    /// Returns the share of its runs that still reached Rhai.
    fn share_of_runs(code: &str) -> f64 {
        let catalog = from_toml(&format!(
            r#"set = {{ name = "Test", mode = "clash" }}
            rules = {{ deck = 2, hand = 1, max_rounds = 12 }}
            element.plain = {{}}
            card.foe = {{ kind = "magic", element = "plain", attack = 30 }}
            card.gift = {{ kind = "magic", element = "plain", attack = 10 }}
            card.probe = {{ kind = "magic", element = "plain", attack = 20, code = '''
                let x = foe.attack - me.attack; let y = battle.roll(9) - 5; {code}''' }}"#
        ));
        let [foe, gift, probe] = ["foe", "gift", "probe"].map(|id| catalog.cards.require(id).unwrap());
        let play = |has_memo: bool| {
            let runs = Rc::new(Cell::new(0));
            let referee = Referee::new(&catalog, |run| Box::new(Counted(RhaiHost::new(&catalog, run), runs.clone())));
            let mut referee = if has_memo { referee } else { referee.without_memo() };
            let (mut battle, mut rng, mut attacks) = (Battle::new(catalog.mode()), Rng::new(1), Vec::new());
            for _ in 0..400 {
                let decks = BySeat([&[probe, gift][..], &[foe, gift]]);
                battle.start(referee.rulebook(), decks, BySeat::new(|_| rng.word()), Hands::Drawn, &mut Unlogged);
                let mut rngs = BySeat::new(|_| rng.fork());
                let table = battle.table();
                let zones: Vec<_> = table.slots().map(|slot| (slot, battle.zone(slot))).collect();
                battle.resume(
                    |table| table.slots().for_each(|slot| table.touch(slot)[Stat::Attack] = rng.below(40) as i32),
                    &|slot| zones.iter().find(|zone| zone.0 == slot).unwrap().1,
                );
                battle.play_out(&mut referee, &mut rngs, &mut Unlogged).unwrap();
                attacks.extend(battle.table().slots().map(|slot| battle.table()[slot][Stat::Attack]));
            }
            (attacks, f64::from(runs.get()))
        };
        let (with, without) = (play(true), play(false));
        assert!(with.0 == without.0, "{code}");
        with.1 / without.1
    }

    #[test]
    fn sums_and_comparisons_soon_need_no_script() {
        for code in [
            "me.add_attack(x / 2 - y * 3 + battle.round)",
            "me.add_attack(min(x, y) + max(3, abs(-x)) % 4)",
            "if x > y { me.carry(7) } else if x == y { me.add_attack(1) }",
            "if 3 != y && x <= 0 || 4 >= x { foe.add_attack(-2) }",
            "let sum = 1; sum += x; sum -= y; me.add_attack(sum)",
        ] {
            assert!(share_of_runs(code) < 0.2, "{code}");
        }
    }

    #[test]
    fn no_other_use_of_a_number_goes_another_way() {
        for code in [
            "me.add_attack(x * y / (y * y + 1))",
            "me.add_attack(x * 0.5)",
            "if x == 2.0 || 3.0 == y || x < 0.5 { me.add_attack(3) }",
            "if x == \"2\" || x != () { me.add_attack(y) }",
            "if [1, 2].contains(y) || y in [3] || [y] == [4] { me.add_attack(3) }",
            "if y in 0..3 { me.add_attack(3) }",
            "if #{ y: y } == #{ y: 1 } { me.add_attack(3) }",
            "me.add_attack(switch y { 1 => 5, 2..4 => 2, _ => 0 })",
            "if type_of(y) == \"i64\" && y > 0 { me.add_attack(3) }",
            "me.add_attack(`${x}`.len + (\"\" + y).len + (y + \"\").len + [x].to_string().len)",
            "me.add_attack([5, 6, 7, 8, 9][abs(y)])",
            "for step in 0..y { me.add_attack(step) }",
            "while y > -4 { y -= 1; me.add_attack(1) }",
            "me.add_attack(y); me.add_attack(me.attack % 3)",
            "me.scale_attack(abs(y) % 3); me.add_attack(battle.roll(y + 5) + (y & 1) + y ** 2)",
        ] {
            share_of_runs(code);
        }
    }
}
