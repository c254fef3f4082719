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
    let or_stop = move |value: Option<Dynamic>| -> Evaluated<_> { value.ok_or_else(|| meter.stop("it cannot be traced")) };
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
