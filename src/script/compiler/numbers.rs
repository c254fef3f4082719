//! Arithmetic, as Rhai and the sandbox's library do it.

use super::typed::{Type, Typed};
use crate::battle::program::{Binary, Unary};
use crate::script::rounding::ROUNDINGS;

pub fn as_float(number: Typed) -> Option<Typed> {
    if number.is == Type::Int { Some(number.unary(Type::Float, Unary::ToFloat)) } else { number.of_type(Type::Float) }
}

fn on_floats(left: Typed, right: Typed, function: fn(f64, f64) -> f64) -> Option<Typed> {
    Some(as_float(left)?.binary(as_float(right)?, Type::Float, Binary::Float(function)))
}

pub fn prefixed(operator: &str, operand: Typed) -> Option<Typed> {
    let (is, operator) = match (operator, operand.is) {
        ("!", Type::Bool) => (Type::Bool, Unary::Not),
        ("-", Type::Int) => (Type::Int, Unary::Negate),
        ("-", Type::Float) => (Type::Float, Unary::Float(|x| -x)),
        _ => return None,
    };
    Some(operand.unary(is, operator))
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
    let (is, operator) = match operator {
        "+" => (Type::Int, Binary::Add),
        "-" => (Type::Int, Binary::Subtract),
        "*" => (Type::Int, Binary::Multiply),
        "/" => (Type::Int, Binary::Divide),
        "%" => (Type::Int, Binary::Int(i64::checked_rem)),
        "**" => (Type::Int, Binary::Int(|x, y| x.checked_pow(y.try_into().ok()?))),
        "&" => (Type::Int, Binary::Int(|x, y| Some(x & y))),
        "|" => (Type::Int, Binary::Int(|x, y| Some(x | y))),
        "^" => (Type::Int, Binary::Int(|x, y| Some(x ^ y))),
        "==" => (Type::Bool, Binary::Equal),
        "!=" => (Type::Bool, Binary::NotEqual),
        "<" => (Type::Bool, Binary::Less),
        "<=" => (Type::Bool, Binary::LessOrEqual),
        ">" => (Type::Bool, Binary::Greater),
        ">=" => (Type::Bool, Binary::GreaterOrEqual),
        _ => return None,
    };
    Some(left.binary(right, is, operator))
}

pub fn function(name: &str, number: Typed, mut arguments: Vec<Typed>) -> Option<Typed> {
    let rounding = ROUNDINGS.iter().find(|(known, _)| *known == name).map(|&(_, round)| round);
    let (other, is_int) = (arguments.pop(), number.is == Type::Int);
    match (name, other, rounding) {
        _ if !arguments.is_empty() => None,
        ("min", Some(other), _) if is_int && other.is == Type::Int => {
            Some(other.binary(number, Type::Int, Binary::Min))
        }
        ("max", Some(other), _) if is_int && other.is == Type::Int => {
            Some(other.binary(number, Type::Int, Binary::Max))
        }
        ("min", Some(other), _) => on_floats(other, number, |other, number| number.min(other)),
        ("max", Some(other), _) => on_floats(other, number, |other, number| number.max(other)),
        ("abs", None, _) if is_int => Some(number.unary(Type::Int, Unary::Abs)),
        ("abs", None, _) => Some(as_float(number)?.unary(Type::Float, Unary::Float(f64::abs))),
        ("to_float", None, _) => as_float(number),
        (_, None, Some(round)) => rounded(number, round),
        _ => None,
    }
}

/// An integer as it is, or a float as `round` makes it.
pub fn rounded(number: Typed, round: fn(f64) -> f64) -> Option<Typed> {
    if number.is == Type::Int {
        Some(number)
    } else {
        Some(number.of_type(Type::Float)?.unary(Type::Int, Unary::Round(round)))
    }
}
