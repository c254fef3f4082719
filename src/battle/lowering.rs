//! Turns the parts of a TOML rule into code. None of it can fail, since there is no script to fall back on.

use super::program::{Binary, CANDIDATE, Code, For, Paid, Program, Select, Unary};
use crate::catalog::{
    CardTest, Change, Comparison, Id, Measure, Numbers, Property, Quantity, Selection, Selector, Target, TargetSide,
    Test, Zone,
};

/// The locals of a change that is made to several cards.
const SUBJECT: u8 = 0;
const NUMBER: u8 = 1;
const EACH: u8 = 2;

/// For the rules of one owner.
#[derive(Clone, Copy)]
pub(super) struct Lowering<'a>(pub &'a Numbers);

fn constant(number: impl Into<i64>) -> Code {
    Code::Constant(number.into())
}

fn read(property: Property, argument: usize, card: Code) -> Code {
    Code::Read(property, Box::new([constant(argument as i64), card]))
}

fn measure(Measure { property, effect }: Measure, card: Code) -> Code {
    read(property, effect.map_or(0, Id::index), card)
}

fn until(decisive: bool, truths: impl IntoIterator<Item = Code>) -> Code {
    let mut truths: Vec<Code> = truths.into_iter().collect();
    match truths.len() {
        0 => constant(!decisive),
        1 => truths.remove(0),
        _ => Code::Until(decisive, truths.into_iter().map(Paid::free).collect()),
    }
}

fn all(truths: impl IntoIterator<Item = Code>) -> Code {
    until(false, truths)
}

fn compared(left: Code, comparison: Comparison, right: Code) -> Code {
    let operator = match comparison {
        Comparison::Exactly => Binary::Equal,
        Comparison::AtLeast => Binary::GreaterOrEqual,
        Comparison::AtMost => Binary::LessOrEqual,
        Comparison::Above => Binary::Greater,
        Comparison::Below => Binary::Less,
    };
    left.binary(operator, right)
}

/// Whether a text is one of some, or a method holds for one of them.
fn any_of(property: Property, card: &impl Fn() -> Code, indices: impl Iterator<Item = usize>) -> Code {
    let test = |index| match property.row().argument {
        Some(_) => read(property, index, card()),
        None => read(property, 0, card()).binary(Binary::Equal, constant(index as i64)),
    };
    until(true, indices.map(test))
}

fn for_each(cards: Code, item: u8, body: Code) -> Code {
    Code::For(Box::new(For { over: cards, end: None, item, counter: None, body: Paid::free(body) }))
}

fn sequence(statements: impl IntoIterator<Item = Code>) -> Code {
    Code::Block(statements.into_iter().map(Paid::free).collect())
}

/// Runs `deed` if there is no `guard` or it holds, and then its value is 1.
pub(super) fn program(guard: Option<Code>, deed: impl IntoIterator<Item = Code>) -> Program {
    let [deed, nothing] = [sequence(deed.into_iter().chain([constant(true)])), constant(false)].map(Paid::free);
    let code = match guard {
        Some(guard) => Paid::free(Code::If(Box::new((guard, [deed, nothing])))),
        None => deed,
    };
    Program::new(&code).expect("a rule is not nested deeply")
}

impl Lowering<'_> {
    /// `None` if it always holds.
    pub fn condition(self, [when, unless]: [Vec<&Test>; 2]) -> Option<Code> {
        let exception = (!unless.is_empty()).then(|| all(unless.iter().map(|test| self.test(test))).unary(Unary::Not));
        let truths: Vec<Code> = when.iter().map(|test| self.test(test)).chain(exception).collect();
        (!truths.is_empty()).then(|| all(truths))
    }

    pub fn turns(self, lasts: &Quantity) -> Code {
        Code::Lasts(Box::new(self.quantity(lasts).binary(Binary::Max, constant(1))))
    }

    pub fn change(self, to: &Selection, change: Change, number: Option<&Quantity>, other: Option<Selector>) -> Code {
        let number = number.map_or(constant(change.number), |number| self.quantity(number));
        let make = |subject, number, card| Code::Change(change.verb, Box::new([subject, number, card]));
        if let Some(card) = to.plain().filter(|card| card.is_single() && other.is_none()) {
            return make(constant(change.subject), number, Code::Card(card));
        }
        // The number and the cards are all settled before the first change, which they must not see.
        let subject = if other.is_some() { Code::Local(SUBJECT) } else { constant(change.subject) };
        let each = for_each(self.selection(to), EACH, make(subject, Code::Local(NUMBER), Code::Local(EACH)));
        let changes = sequence([Code::Store(NUMBER, Box::new(number)), each]);
        match other {
            Some(other) => for_each(self.selection(&Selection::of(other)), SUBJECT, changes),
            None => changes,
        }
    }

    /// The list of the cards that a move may name for it.
    pub fn target(self, target: &Target) -> Program {
        let mut selectors = match target.side {
            TargetSide::Ally => vec![Selector::Allies],
            TargetSide::Foe => vec![Selector::Foes],
            TargetSide::Any | TargetSide::None => vec![Selector::Allies, Selector::Foes],
        };
        let players = [(TargetSide::Foe, Selector::Player), (TargetSide::Ally, Selector::Opponent)];
        selectors.extend(players.iter().filter(|it| target.has_players && it.0 != target.side).map(|it| it.1));
        let place = Measure { property: Property::Position, effect: None };
        let position =
            target.position.map(|at| CardTest::Number(place, Comparison::Exactly, Quantity::Fixed(at.into())));
        let zone = (target.zone != Zone::Field).then(|| CardTest::Zone(vec![target.zone]));
        let filter = target.filter.iter().cloned().chain(position).chain(zone).collect();
        let code = self.selection(&Selection { selectors, filter, except: Vec::new() });
        Program::new(&Paid::free(code)).expect("a rule is not nested deeply")
    }

    fn selection(self, Selection { selectors, filter, except }: &Selection) -> Code {
        let candidate = || Code::Local(CANDIDATE);
        let passes = |tests: &[CardTest]| all(tests.iter().map(|test| self.card_test(test, &candidate)));
        let mut select =
            Select { selectors: selectors.clone(), zones: Vec::new(), test: passes(filter), extreme: None };
        if !except.is_empty() {
            select.test = all([select.test, passes(except).unary(Unary::Not)]);
        }
        for test in filter {
            if let CardTest::Zone(zones) = test {
                select.zones.clone_from(zones);
            } else if let CardTest::Extreme(number, end) = test {
                select.extreme = Some((measure(*number, candidate()), *end));
            }
        }
        Code::Select(Box::new(select))
    }

    fn test(self, test: &Test) -> Code {
        let me = || Code::Card(Selector::Me);
        match test {
            Test::Card(who, test) => self.card_test(test, &|| Code::Card(*who)),
            Test::Result(verdicts) => any_of(Property::Result, &me, verdicts.iter().map(|&it| it as usize)),
            Test::Role(roles) => any_of(Property::Role, &me, roles.iter().map(|&it| it as usize)),
            Test::Number(left, comparison, right) => compared(self.quantity(left), *comparison, self.quantity(right)),
        }
    }

    fn card_test(self, test: &CardTest, card: &impl Fn() -> Code) -> Code {
        let has = |property| Code::Has(property, Box::new(card()));
        match test {
            CardTest::Id(ids) => any_of(Property::Id, card, ids.iter().map(|id| id.index())),
            CardTest::Kind(kinds) => any_of(Property::Kind, card, kinds.iter().map(|&it| it as usize)),
            CardTest::Race(ids) => any_of(Property::Race, card, ids.iter().map(|id| id.index())),
            CardTest::Element(ids) => any_of(Property::Element, card, ids.iter().map(|id| id.index())),
            CardTest::Effect(ids) => any_of(Property::HasEffect, card, ids.iter().map(|id| id.index())),
            CardTest::Tag(ids) => any_of(Property::HasTag, card, ids.iter().map(|id| id.index())),
            CardTest::Flag(flags) => any_of(Property::HasFlag, card, flags.iter().map(|&it| it as usize)),
            CardTest::Zone(zones) => {
                all([has(Property::Zone), any_of(Property::Zone, card, zones.iter().map(|&it| it as usize))])
            }
            CardTest::Side(side) => {
                any_of(Property::IsAlly, card, [usize::from(*side == TargetSide::Ally)].into_iter())
            }
            CardTest::Number(number, comparison, bound) => {
                all([has(number.property), compared(measure(*number, card()), *comparison, self.quantity(bound))])
            }
            CardTest::Extreme(number, _) => has(number.property),
        }
    }

    fn quantity(self, quantity: &Quantity) -> Code {
        match quantity {
            Quantity::Fixed(number) => constant(*number),
            Quantity::Amount => Code::Amount { times: 1 },
            Quantity::Named(name) => constant(self.0.get(name).unwrap_or(0)),
            Quantity::Battle(property) => read(*property, 0, Code::Card(Selector::Me)),
            Quantity::Of(who, number) => measure(*number, Code::Card(*who)),
            Quantity::Count(selection) => self.selection(selection).unary(Unary::Length),
            Quantity::Negated(quantity) => self.quantity(quantity).unary(Unary::Negate),
            Quantity::Product(factors) => {
                self.quantity(&factors[0]).binary(Binary::Multiply, self.quantity(&factors[1])).unary(Unary::Hold)
            }
            Quantity::Quotient(quantity, divisor) => self.quantity(quantity).binary(Binary::Divide, constant(*divisor)),
        }
    }
}
