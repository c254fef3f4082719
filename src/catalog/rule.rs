//! A rule as its author wrote it, with every name resolved.

use super::{
    CardId, Change, EffectId, ElementId, Flag, Kind, Property, RaceId, Role, ScriptId, Selector, Step, TagId,
    TargetSide, Verdict, Whose, Zone, keywords,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub step: Step,
    /// Whose events it hears; at least one.
    pub of: Vec<Whose>,
    /// The index of the card's option, or in `use` of its ability, that the rule belongs to.
    pub choice: Option<u8>,
    /// `if`: the rule runs when all of these hold.
    pub when: Vec<Test>,
    /// `unless`: it does not run when there are some and all of them hold.
    pub unless: Vec<Test>,
    /// For how many turns its changes hold; `None` is for good.
    pub lasts: Option<Quantity>,
    pub action: Action,
}

impl Rule {
    pub fn new(step: Step, action: Action) -> Rule {
        Rule { step, of: vec![Whose::Me], choice: None, when: Vec::new(), unless: Vec::new(), lasts: None, action }
    }

    /// Whether it hears the events of other cards.
    pub fn is_listener(&self) -> bool {
        self.of.iter().any(|&whose| whose != Whose::Me)
    }

    /// Whether `number` is part of it. Its script is not looked into.
    pub fn reads(&self, number: &Quantity) -> bool {
        let in_test = |test: &Test| match test {
            Test::Card(_, test) => test.reads(number),
            Test::Number(left, _, right) => left.reads(number) || right.reads(number),
            Test::Result(_) | Test::Role(_) => false,
        };
        let in_action = match &self.action {
            Action::Change { to, number: own, .. } => to.reads(number) || own.iter().any(|own| own.reads(number)),
            Action::Script(_) => false,
        };
        in_action || self.when.iter().chain(&self.unless).any(in_test) || self.lasts.iter().any(|it| it.reads(number))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Change {
        to: Selection,
        /// With the verb's factor, or the element, effect, card or flag that it names.
        change: Change,
        /// For a verb that takes a number.
        number: Option<Quantity>,
        /// For a verb that takes another card of the battle: one card, or a random one.
        other: Option<Selector>,
    },
    Script(ScriptId),
}

/// Some cards or players.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Selection {
    /// At least one.
    pub selectors: Vec<Selector>,
    /// `where`. With a test of the zone, a group is of the cards in those zones, and not of those in play.
    pub filter: Vec<CardTest>,
    /// `except`: a card is left out when there are some and it passes all of them.
    pub except: Vec<CardTest>,
}

impl Selection {
    pub fn of(selector: Selector) -> Selection {
        Selection { selectors: vec![selector], filter: Vec::new(), except: Vec::new() }
    }

    /// Those that its groups are taken from. With none, they are of the cards in play.
    pub fn zones(&self) -> &[Zone] {
        self.filter
            .iter()
            .find_map(|test| if let CardTest::Zone(zones) = test { Some(&zones[..]) } else { None })
            .unwrap_or(&[])
    }

    /// Its selector, if it is just one.
    pub fn plain(&self) -> Option<Selector> {
        (self.selectors.len() == 1 && self.filter.is_empty() && self.except.is_empty()).then(|| self.selectors[0])
    }

    fn reads(&self, number: &Quantity) -> bool {
        self.filter.iter().chain(&self.except).any(|test| test.reads(number))
    }
}

/// Each list means any of its items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    /// The selector is of one card.
    Card(Selector, CardTest),
    Result(Vec<Verdict>),
    Role(Vec<Role>),
    /// A count, or a number of the battle, against another number.
    Number(Quantity, Comparison, Quantity),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CardTest {
    Id(Vec<CardId>),
    Kind(Vec<Kind>),
    Race(Vec<RaceId>),
    Element(Vec<ElementId>),
    Effect(Vec<EffectId>),
    Tag(Vec<TagId>),
    Flag(Vec<Flag>),
    Zone(Vec<Zone>),
    /// `ally` or `foe`, as seen from the rule's card.
    Side(TargetSide),
    /// The quantity holds no count where the test is part of a selection or a target.
    Number(Measure, Comparison, Quantity),
    /// Only in `where`, once: of the cards that pass the other tests, all that are level at that end.
    Extreme(Measure, Extreme),
}

impl CardTest {
    pub fn reads(&self, number: &Quantity) -> bool {
        matches!(self, CardTest::Number(.., bound) if bound.reads(number))
    }
}

keywords! {
    Comparison { Exactly = "exactly", AtLeast = "at_least", AtMost = "at_most", Above = "above", Below = "below" }
}

keywords! {
    Extreme { Highest = "highest", Lowest = "lowest" }
}

/// A number that a card has. The effect is that of `stacks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Measure {
    pub property: Property,
    pub effect: Option<EffectId>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Fixed(i32),
    Amount,
    /// One of the owner's `numbers`.
    Named(String),
    /// A number of the battle, such as `excess`.
    Battle(Property),
    /// The selector is of one card.
    Of(Selector, Measure),
    Count(Box<Selection>),
    Negated(Box<Quantity>),
    Product(Box<[Quantity; 2]>),
    /// Rounded toward zero. The divisor is at least 1.
    Quotient(Box<Quantity>, i32),
}

impl Quantity {
    fn reads(&self, number: &Quantity) -> bool {
        match self {
            Quantity::Count(counted) => counted.reads(number),
            Quantity::Negated(inner) | Quantity::Quotient(inner, _) => inner.reads(number),
            Quantity::Product(factors) => factors.iter().any(|factor| factor.reads(number)),
            _ => self == number,
        }
    }
}
