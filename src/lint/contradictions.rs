//! Tests that rule each other out, whatever the cards.

use crate::catalog::{CardTest, Comparison, Keyword, Measure, Quantity, Role, Selector, Test, Verdict};
use crate::order::distinct;

/// The whole numbers from the first to the second.
type Span = (i64, i64);

/// Those that pass a comparison with a fixed number.
fn span(comparison: Comparison, against: &Quantity) -> Option<Span> {
    let &Quantity::Fixed(number) = against else { return None };
    let number = i64::from(number);
    Some(match comparison {
        Comparison::Exactly => (number, number),
        Comparison::AtLeast => (number, i64::MAX),
        Comparison::AtMost => (i64::MIN, number),
        Comparison::Above => (number + 1, i64::MAX),
        Comparison::Below => (i64::MIN, number - 1),
    })
}

/// The number that a test compares, and the values that pass.
fn compared(test: &Test) -> Option<(Quantity, Span)> {
    match test {
        Test::Number(number, comparison, against) => Some((number.clone(), span(*comparison, against)?)),
        Test::Card(selector, CardTest::Number(measure, comparison, against)) => {
            Some((Quantity::Of(*selector, *measure), span(*comparison, against)?))
        }
        Test::Card(..) | Test::Result(_) | Test::Role(_) => None,
    }
}

/// The values that `number` can have while all the tests hold.
fn left_of(number: &Quantity, tests: &[Test]) -> Span {
    let is_signed = |measure: &Measure| measure.effect.is_some() || measure.property.row().is_wide;
    let least = if matches!(number, Quantity::Of(_, measure) if is_signed(measure)) { i64::MIN } else { 0 };
    let spans = tests.iter().filter_map(compared).filter(|(other, _)| other == number);
    spans.fold((least, i64::MAX), |(least, most), (_, span)| (least.max(span.0), most.min(span.1)))
}

/// A filter as tests, so that it can be judged like an `if`.
pub fn as_tests(filter: &[CardTest]) -> Vec<Test> {
    filter.iter().map(|test| Test::Card(Selector::It, test.clone())).collect()
}

pub fn ask_for_no_number(tests: &[Test]) -> bool {
    tests.iter().filter_map(compared).map(|(number, _)| left_of(&number, tests)).any(|(least, most)| least > most)
}

/// Whether `test` holds whenever all of `known` do.
pub fn follows_from(known: &[Test], test: &Test) -> bool {
    if let Some((number, (from, to))) = compared(test) {
        let (least, most) = left_of(&number, known);
        return from <= least && most <= to;
    }
    let always = [Test::Result(Verdict::ALL.into()), Test::Role(Role::ALL.into())];
    known.iter().chain(&always).any(|known| match (known, test) {
        (Test::Result(some), Test::Result(all)) => is_within(some, all),
        (Test::Role(some), Test::Role(all)) => is_within(some, all),
        (Test::Card(one, known), Test::Card(other, test)) => one == other && is_narrower(known, test),
        _ => known == test,
    })
}

fn is_narrower(one: &CardTest, other: &CardTest) -> bool {
    match (one, other) {
        (CardTest::Id(some), CardTest::Id(all)) => is_within(some, all),
        (CardTest::Kind(some), CardTest::Kind(all)) => is_within(some, all),
        (CardTest::Race(some), CardTest::Race(all)) => is_within(some, all),
        (CardTest::Element(some), CardTest::Element(all)) => is_within(some, all),
        (CardTest::Effect(some), CardTest::Effect(all)) => is_within(some, all),
        (CardTest::Tag(some), CardTest::Tag(all)) => is_within(some, all),
        (CardTest::Flag(some), CardTest::Flag(all)) => is_within(some, all),
        (CardTest::Zone(some), CardTest::Zone(all)) => is_within(some, all),
        _ => one == other,
    }
}

fn is_within<T: Ord>(some: &[T], all: &[T]) -> bool {
    let all = distinct(all);
    some.iter().all(|item| all.binary_search(&item).is_ok())
}
