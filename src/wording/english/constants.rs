//! What can be said of a number before a battle.

use crate::catalog::{Numbers, Quantity};

/// The numbers of a card, an effect or a race.
#[derive(Clone, Copy)]
pub struct Constants<'a> {
    /// `None` is told as "N".
    pub amount: Option<i32>,
    pub numbers: &'a Numbers,
}

impl Constants<'_> {
    pub fn amount_text(self) -> String {
        self.amount.map_or("N".to_owned(), |amount| amount.to_string())
    }

    /// A figure without its sign, or "N".
    pub fn plain_size(self, number: &Quantity) -> Option<String> {
        match number {
            Quantity::Negated(inner) => self.plain_size(inner),
            Quantity::Amount if self.amount.is_none() => Some(self.amount_text()),
            _ => self.value(number).map(|number| number.unsigned_abs().to_string()),
        }
    }

    pub fn is_negative(self, number: &Quantity) -> bool {
        match (self.value(number), number) {
            (Some(number), _) => number < 0,
            (_, Quantity::Negated(inner)) => !self.is_negative(inner),
            (_, Quantity::Product(factors)) => self.is_negative(&factors[0]) != self.is_negative(&factors[1]),
            (_, Quantity::Quotient(inner, _)) => self.is_negative(inner),
            _ => false,
        }
    }

    /// Its value, if no battle is needed to know that.
    pub fn value(self, number: &Quantity) -> Option<i64> {
        Some(match number {
            Quantity::Fixed(number) => (*number).into(),
            Quantity::Amount => self.amount?.into(),
            Quantity::Named(name) => self.numbers.get(name)?.into(),
            Quantity::Negated(inner) => self.value(inner)?.saturating_neg(),
            Quantity::Product(factors) => self.value(&factors[0])?.saturating_mul(self.value(&factors[1])?),
            Quantity::Quotient(inner, divisor) => self.value(inner)? / i64::from(*divisor),
            Quantity::Battle(_) | Quantity::Of(..) | Quantity::Count(_) => return None,
        })
    }
}
