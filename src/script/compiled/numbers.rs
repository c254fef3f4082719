//! Arithmetic, as Rhai and the sandbox's library do it.

use super::code::{Exit, Type, Typed};
use crate::script::library::ROUNDINGS;

pub fn float(value: i64) -> f64 {
    f64::from_bits(value as u64)
}

fn bits(number: f64) -> i64 {
    number.to_bits() as i64
}

pub fn as_float(number: Typed) -> Option<Typed> {
    match number.is {
        Type::Int => Some(number.map(Type::Float, |_, _, number| Ok(bits(number as f64)))),
        _ => number.of_type(Type::Float),
    }
}

fn on_ints(left: Typed, right: Typed, function: impl Fn(i64, i64) -> Option<i64> + 'static) -> Typed {
    left.zip(right, Type::Int, move |_, _, left, right| function(left, right).ok_or(Exit::GiveUp))
}

fn on_floats(left: Typed, right: Typed, function: fn(f64, f64) -> f64) -> Option<Typed> {
    let (left, right) = (as_float(left)?, as_float(right)?);
    Some(left.zip(right, Type::Float, move |_, _, left, right| Ok(bits(function(float(left), float(right))))))
}

fn comparing(left: Typed, right: Typed, test: impl Fn(&i64, &i64) -> bool + 'static) -> Typed {
    left.zip(right, Type::Bool, move |_, _, left, right| Ok(test(&left, &right).into()))
}

pub fn prefixed(operator: &str, operand: Typed) -> Option<Typed> {
    Some(match (operator, operand.is) {
        ("!", Type::Bool) => operand.map(Type::Bool, |_, _, truth| Ok(1 - truth)),
        ("-", Type::Int) => operand.map(Type::Int, |_, _, number| number.checked_neg().ok_or(Exit::GiveUp)),
        ("-", Type::Float) => operand.map(Type::Float, |_, _, number| Ok(bits(-float(number)))),
        _ => return None,
    })
}

/// Floats are not compared here, since Rhai allows them some slack.
pub fn operation(operator: &str, left: Typed, right: Typed) -> Option<Typed> {
    if (left.is, right.is) != (Type::Int, Type::Int) {
        return match operator {
            "+" => on_floats(left, right, |x, y| x + y),
            "-" => on_floats(left, right, |x, y| x - y),
            "*" => on_floats(left, right, |x, y| x * y),
            "/" => on_floats(left, right, |x, y| x / y),
            _ => None,
        };
    }
    Some(match operator {
        "+" => on_ints(left, right, i64::checked_add),
        "-" => on_ints(left, right, i64::checked_sub),
        "*" => on_ints(left, right, i64::checked_mul),
        "/" => on_ints(left, right, i64::checked_div),
        "%" => on_ints(left, right, i64::checked_rem),
        "**" => on_ints(left, right, |x, y| x.checked_pow(y.try_into().ok()?)),
        "&" => on_ints(left, right, |x, y| Some(x & y)),
        "|" => on_ints(left, right, |x, y| Some(x | y)),
        "^" => on_ints(left, right, |x, y| Some(x ^ y)),
        "==" => comparing(left, right, i64::eq),
        "!=" => comparing(left, right, i64::ne),
        "<" => comparing(left, right, i64::lt),
        "<=" => comparing(left, right, i64::le),
        ">" => comparing(left, right, i64::gt),
        ">=" => comparing(left, right, i64::ge),
        _ => return None,
    })
}

pub fn function(name: &str, number: Typed, mut arguments: Vec<Typed>) -> Option<Typed> {
    let rounding = ROUNDINGS.iter().find(|(known, _)| *known == name).map(|&(_, round)| round);
    let (other, is_int) = (arguments.pop(), number.is == Type::Int);
    match (name, other, rounding) {
        _ if !arguments.is_empty() => None,
        ("min", Some(other), _) if is_int && other.is == Type::Int => {
            Some(on_ints(other, number, |x, y| Some(x.min(y))))
        }
        ("max", Some(other), _) if is_int && other.is == Type::Int => {
            Some(on_ints(other, number, |x, y| Some(x.max(y))))
        }
        ("min", Some(other), _) => on_floats(other, number, |other, number| number.min(other)),
        ("max", Some(other), _) => on_floats(other, number, |other, number| number.max(other)),
        ("abs", None, _) if is_int => Some(number.map(Type::Int, |_, _, number| Ok(number.saturating_abs()))),
        ("abs", None, _) => Some(as_float(number)?.map(Type::Float, |_, _, number| Ok(bits(float(number).abs())))),
        ("to_float", None, _) => as_float(number),
        (_, None, Some(round)) => rounded(number, round),
        _ => None,
    }
}

/// An integer as it is, or a float as `round` makes it.
pub fn rounded(number: Typed, round: fn(f64) -> f64) -> Option<Typed> {
    if number.is == Type::Int {
        return Some(number);
    }
    Some(number.of_type(Type::Float)?.map(Type::Int, move |_, _, number| {
        Some(round(float(number))).filter(|whole| whole.is_finite()).map(|whole| whole as i64).ok_or(Exit::GiveUp)
    }))
}
