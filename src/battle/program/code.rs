//! What rules and scripts are first compiled to: a tree. Types are known by then, so every value is an `i64`.

use super::Exit;
use crate::catalog::{Extreme, Factor, Need, Needs, Property, Selector, Topic, Verb, Zone};

/// The local that holds the card which a [`Select`] is looking at.
pub const CANDIDATE: u8 = 255;

/// What some code asks of the place where it runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    pub needs: Needs,
    /// Whether it looks beyond its own card and the one that it meets: at other cards, the round or the dice.
    pub is_wide: bool,
}

/// Code with the operations that Rhai would count for it whatever happens. The code itself counts the rest.
pub struct Paid {
    pub code: Code,
    pub cost: u32,
}

/// Parts are worked out in the order in which they are given.
pub enum Code {
    Constant(i64),
    Local(u8),
    Store(u8, Box<Code>),
    /// One card or player.
    Card(Selector),
    Amount {
        times: i64,
    },
    /// One of the owner's `numbers`.
    Number(Box<str>),
    /// A script's `allies` or `foes`.
    Roster {
        is_own: bool,
    },
    Select(Box<Select>),
    /// The method's argument, and the card.
    Read(Property, Box<[Code; 2]>),
    /// Whether the card has the property.
    Has(Property, Box<Code>),
    /// The subject, the number, and the card.
    Change(Verb, Box<[Code; 3]>),
    Roll(Box<Code>),
    Lasts(Box<Code>),
    /// From an index to its [`text`](super::text),
    Spell(Topic, Box<Code>),
    /// and back, with the other spellings that the script has for some.
    Find(Topic, Box<(Code, Vec<[i64; 2]>)>),
    Unary(Unary, Box<Code>),
    Binary(Binary, Box<[Code; 2]>),
    List(Box<[Code]>),
    /// Its value is that of the last.
    Block(Box<[Paid]>),
    /// Works through truths until one is the given one.
    Until(bool, Box<[Paid]>),
    If(Box<(Code, [Paid; 2])>),
    Switch(Box<Switch>),
    /// The condition and the body.
    While(Box<[Paid; 2]>),
    For(Box<For>),
    /// The body of a function.
    Call(Box<Paid>),
    Return(Box<Code>),
    Exit(Exit),
}

#[derive(Clone, Copy)]
pub enum Unary {
    Not,
    Negate,
    Abs,
    ToFloat,
    Float(fn(f64) -> f64),
    /// To an integer, and to a factor's thousandths.
    Round(fn(f64) -> f64),
    Factor(fn(f64) -> Option<Factor>),
    Length,
    /// The list, if naming it would cost nothing.
    Short,
    /// A rule's number, which no arithmetic takes out of range.
    Hold,
}

#[derive(Clone, Copy)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Min,
    Max,
    /// Any other on integers; `None` is an error.
    Int(fn(i64, i64) -> Option<i64>),
    Float(fn(f64, f64) -> f64),
    /// These three take an item or an index, and then a list. Rhai compares numbers as floats.
    IndexOf {
        are_numbers: bool,
    },
    Item,
    Push,
    /// Two lists, which together must be shorter than this.
    Join(usize),
}

pub struct Switch {
    pub subject: Code,
    /// Each with its arm. The last arm is for every other value.
    pub cases: Vec<(std::ops::RangeInclusive<i64>, usize)>,
    pub arms: Vec<Paid>,
}

pub struct For {
    /// A list, or a range from this to `end`, without that.
    pub over: Code,
    pub end: Option<Code>,
    /// The locals for each turn's item and number.
    pub item: u8,
    pub counter: Option<u8>,
    pub body: Paid,
}

/// The list of the cards that a rule's `to`, a count or a target stands for.
pub struct Select {
    pub selectors: Vec<Selector>,
    /// Where groups are taken from; with none, from play.
    pub zones: Vec<Zone>,
    /// These two are about the [`CANDIDATE`].
    pub test: Code,
    pub extreme: Option<(Code, Extreme)>,
}

impl Paid {
    pub fn free(code: Code) -> Paid {
        Paid { code, cost: 0 }
    }
}

impl Code {
    pub fn unary(self, operator: Unary) -> Code {
        match (operator, self) {
            (Unary::Negate, Code::Amount { times }) => Code::Amount { times: -times },
            (Unary::Negate, Code::Constant(number)) if number != i64::MIN => Code::Constant(-number),
            (_, operand) => Code::Unary(operator, Box::new(operand)),
        }
    }

    pub fn binary(self, operator: Binary, right: Code) -> Code {
        match (operator, self, right) {
            // No two of these are spelt alike.
            (Binary::Equal | Binary::NotEqual, Code::Spell(topic, left), Code::Spell(same, right))
                if topic == same && matches!(topic, Topic::Race | Topic::Element) =>
            {
                left.binary(operator, *right)
            }
            (_, left, right) => Code::Binary(operator, Box::new([left, right])),
        }
    }

    /// This and all the code inside it.
    pub(super) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Code)) {
        visit(self);
        let paid = |parts: &'a [Paid]| parts.iter().map(|paid| &paid.code);
        let parts: Vec<&Code> = match self {
            Code::Constant(_)
            | Code::Local(_)
            | Code::Card(_)
            | Code::Amount { .. }
            | Code::Number(_)
            | Code::Roster { .. }
            | Code::Exit(_) => return,
            Code::Store(_, part)
            | Code::Has(_, part)
            | Code::Spell(_, part)
            | Code::Unary(_, part)
            | Code::Return(part)
            | Code::Roll(part)
            | Code::Lasts(part) => vec![part],
            Code::Select(select) => select.extreme.iter().map(|(measure, _)| measure).chain([&select.test]).collect(),
            Code::Read(_, parts) | Code::Binary(_, parts) => parts.iter().collect(),
            Code::Change(_, parts) => parts.iter().collect(),
            Code::Find(_, parts) => vec![&parts.0],
            Code::List(items) => items.iter().collect(),
            Code::Block(parts) | Code::Until(_, parts) => paid(parts).collect(),
            Code::If(parts) => paid(&parts.1).chain([&parts.0]).collect(),
            Code::Switch(switch) => paid(&switch.arms).chain([&switch.subject]).collect(),
            Code::While(parts) => paid(&**parts).collect(),
            Code::For(each) => each.end.iter().chain([&each.over, &each.body.code]).collect(),
            Code::Call(body) => vec![&body.code],
        };
        parts.into_iter().for_each(|part| part.walk(visit));
    }

    pub(super) fn uses(&self) -> Uses {
        let mut uses = Uses::default();
        let mut add =
            |needs, is_wide: bool| uses = Uses { needs: uses.needs.and(needs), is_wide: uses.is_wide | is_wide };
        self.walk(&mut |code| match code {
            Code::Card(selector) => add(selector.row().needs, ![Selector::Me, Selector::Foe].contains(selector)),
            Code::Select(select) => select.selectors.iter().for_each(|selector| add(selector.row().needs, true)),
            Code::Amount { .. } => add(Needs::of(&[Need::Amount]), false),
            Code::Roster { .. } => add(Needs::NONE, true),
            Code::Read(property, _) => add(property.row().needs, property.row().is_wide),
            Code::Change(verb, _) => add(verb.needs(), false),
            Code::Roll(_) => add(Needs::of(&[Need::Moment]), true),
            Code::Lasts(_) => add(Needs::of(&[Need::Moment]), false),
            Code::Constant(_)
            | Code::Local(_)
            | Code::Store(..)
            | Code::Number(_)
            | Code::Has(..)
            | Code::Spell(..)
            | Code::Find(..)
            | Code::Unary(..)
            | Code::Binary(..)
            | Code::List(_)
            | Code::Block(_)
            | Code::Until(..)
            | Code::If(_)
            | Code::Switch(_)
            | Code::While(_)
            | Code::For(_)
            | Code::Call(_)
            | Code::Return(_)
            | Code::Exit(_) => {}
        });
        uses
    }
}
