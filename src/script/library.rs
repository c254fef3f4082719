//! The general functions that scripts get. None takes a callback or loops by more than a collection's size.

use std::rc::Rc;

use rhai::packages::{BasicIteratorPackage, Package};
use rhai::{Array, Dynamic, Engine, ImmutableString, Map, NativeCallContext};

use super::bindings::Card;
use super::rounding::ROUNDINGS;
use super::sandbox::{Evaluated, Meter};

pub fn register(engine: &mut Engine, meter: &Rc<Meter>) {
    BasicIteratorPackage::new().register_into_engine(engine);
    register_numbers(engine, meter);
    register_collections(engine, meter);
    engine.register_fn("to_string", |context: NativeCallContext, value: Dynamic| show(&context, &value));
    engine.register_fn("+", |context: NativeCallContext, text: ImmutableString, value: Dynamic| {
        text + show(&context, &value)
    });
    engine.register_fn("+", |number: i64, text: &str| format!("{number}{text}"));
    engine.register_fn("+=", |context: NativeCallContext, text: &mut ImmutableString, value: Dynamic| {
        *text += show(&context, &value);
    });
}

/// The integer that a float with no fraction stands for.
fn whole(number: f64, meter: &Meter) -> Evaluated<i64> {
    if number.is_finite() {
        Ok(number as i64)
    } else {
        Err(meter.stop(format!("{number} is not a number that a card can use")))
    }
}

fn register_numbers(engine: &mut Engine, meter: &Rc<Meter>) {
    engine.register_fn("!", |truth: bool| !truth);
    engine.register_fn("-", i64::saturating_neg).register_fn("-", |x: f64| -x);
    engine.register_fn("+", |x: i64| x).register_fn("+", |x: f64| x);
    engine.register_fn("abs", i64::saturating_abs).register_fn("abs", f64::abs);
    engine.register_fn("to_float", |x: i64| x as f64).register_fn("to_float", |x: f64| x);
    engine.register_fn("min", <i64 as Ord>::min).register_fn("max", <i64 as Ord>::max);
    for (name, choose) in [("min", f64::min as fn(f64, f64) -> f64), ("max", f64::max)] {
        engine.register_fn(name, choose);
        engine.register_fn(name, move |x: i64, y: f64| choose(x as f64, y));
        engine.register_fn(name, move |x: f64, y: i64| choose(x, y as f64));
    }
    for (name, round) in ROUNDINGS {
        let meter = Rc::clone(meter);
        engine.register_fn(name, |x: i64| x).register_fn(name, move |x: f64| whole(round(x), &meter));
    }
}

fn register_collections(engine: &mut Engine, meter: &Rc<Meter>) {
    // `allies` and `foes` are constants, on which Rhai only calls functions that are declared pure.
    let pure = |name| rhai::FuncRegistration::new(name).with_purity(true);
    for name in ["len", "get$len"] {
        pure(name).register_into_engine(engine, |items: &mut Array| items.len() as i64);
        pure(name).register_into_engine(engine, |text: &str| text.chars().count() as i64);
    }
    for name in ["is_empty", "get$is_empty"] {
        pure(name).register_into_engine(engine, |items: &mut Array| items.is_empty());
        pure(name).register_into_engine(engine, |text: &str| text.is_empty());
    }
    let index_of = |items: &Array, wanted: &Dynamic| items.iter().position(|item| equal(item, wanted));
    pure("contains")
        .register_into_engine(engine, move |items: &mut Array, item: Dynamic| index_of(items, &item).is_some());
    pure("index_of").register_into_engine(engine, move |items: &mut Array, item: Dynamic| {
        index_of(items, &item).map_or(-1, |index| index as i64)
    });
    pure("contains").register_into_engine(engine, |text: &str, part: &str| text.contains(part));
    pure("len").register_into_engine(engine, |map: &mut Map| map.len() as i64);
    pure("is_empty").register_into_engine(engine, |map: &mut Map| map.is_empty());
    pure("contains").register_into_engine(engine, |map: &mut Map, key: &str| map.contains_key(key));
    pure("keys")
        .register_into_engine(engine, |map: &mut Map| map.keys().map(|key| key.as_str().into()).collect::<Array>());
    engine.register_fn("==", |x: Array, y: Array| equal(&x.into(), &y.into()));
    engine.register_fn("!=", |x: Array, y: Array| !equal(&x.into(), &y.into()));
    engine.register_fn("==", |x: Map, y: Map| equal(&x.into(), &y.into()));
    engine.register_fn("!=", |x: Map, y: Map| !equal(&x.into(), &y.into()));
    engine.register_fn("+", |x: Array, y: Array| [x, y].concat());

    let changing = |name| rhai::FuncRegistration::new(name).with_purity(false);
    changing("+=").register_into_engine(engine, |items: &mut Array, more: Array| items.extend(more));
    changing("push").register_into_engine(engine, |items: &mut Array, item: Dynamic| items.push(item));
    changing("pop").register_into_engine(engine, |items: &mut Array| items.pop().unwrap_or(Dynamic::UNIT));
    changing("reverse").register_into_engine(engine, |items: &mut Array| items.reverse());
    let meter = Rc::clone(meter);
    changing("remove").register_into_engine(engine, move |items: &mut Array, index: i64| -> Evaluated<Dynamic> {
        match usize::try_from(index) {
            Ok(index) if index < items.len() => Ok(items.remove(index)),
            _ => Err(meter.stop(format!("an array of {} has no index {index}", items.len()))),
        }
    });
}

pub fn as_number(value: &Dynamic) -> Option<f64> {
    value.as_float().ok().or_else(|| value.as_int().ok().map(|int| int as f64))
}

fn equal(x: &Dynamic, y: &Dynamic) -> bool {
    if let (Ok(x), Ok(y)) = (x.as_array_ref(), y.as_array_ref()) {
        return x.len() == y.len() && x.iter().zip(y.iter()).all(|(x, y)| equal(x, y));
    }
    if let (Ok(x), Ok(y)) = (x.as_map_ref(), y.as_map_ref()) {
        return x.len() == y.len() && x.iter().zip(y.iter()).all(|(x, y)| x.0 == y.0 && equal(x.1, y.1));
    }
    if let (Ok(x), Ok(y)) = (x.as_immutable_string_ref(), y.as_immutable_string_ref()) {
        return *x == *y;
    }
    if let (Some(x), Some(y)) = (x.read_lock::<Card>(), y.read_lock::<Card>()) {
        return *x == *y;
    }
    match (as_number(x), as_number(y)) {
        (Some(x), Some(y)) => x == y,
        _ => x.type_id() == y.type_id() && x.as_bool() == y.as_bool() && x.as_char() == y.as_char(),
    }
}

/// A value as people read it. A card is its name.
pub fn show(context: &NativeCallContext, value: &Dynamic) -> String {
    if let Ok(items) = value.as_array_ref() {
        return format!("[{}]", items.iter().map(|item| show(context, item)).collect::<Vec<_>>().join(", "));
    }
    if let Ok(map) = value.as_map_ref() {
        let entries: Vec<_> = map.iter().map(|(key, item)| format!("{key}: {}", show(context, item))).collect();
        return format!("#{{{}}}", entries.join(", "));
    }
    if let Ok(number) = value.as_int() {
        return number.to_string();
    }
    if value.is::<Card>() {
        let name = context.call_native_fn::<ImmutableString>("get$name", (value.clone(),));
        return name.map_or_else(|_| "a card".to_owned(), String::from);
    }
    if value.is_variant() { context.engine().map_type_name(value.type_name()).to_owned() } else { value.to_string() }
}
