//! The commonest tests of `if` and `unless` as bit masks, so that most rules are passed over without running.
//!
//! Each distinct test of what a card is gets a bit, which an entity has among its traits while it passes. A rule
//! is judged against one word: the foe's traits and the situation in the low half, and its own card's traits in
//! the high half. Tests that have no bit are left to the rule's program.

use std::collections::BTreeMap;

use super::Entity;
use crate::catalog::{Card, CardTest, Catalog, Id, Keyword, Role, Rule, Selector, Test, Verdict};

const TRAIT_BITS: usize = 23;
const VERDICT_BITS: u32 = TRAIT_BITS as u32;
const NOT_VERDICT_BITS: u32 = VERDICT_BITS + 3;
const ROLE_BITS: u32 = NOT_VERDICT_BITS + 3;
const ALWAYS: u32 = 1 << 31;
const NEVER: u64 = 1 << 63;

/// What a card's rules can know of a meeting beyond the two cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Situation(pub(super) u32);

impl Situation {
    pub const PLAIN: Situation = Situation(ALWAYS);

    #[inline]
    pub const fn with_role(self, role: Role) -> Situation {
        Situation(self.0 | 1 << (ROLE_BITS + role as u32))
    }

    /// Those of two cards after their fight, by the first one's verdict.
    pub const fn outcomes([first, second]: [Situation; 2]) -> [[Situation; 2]; 3] {
        [
            [first.with_verdict(Verdict::Won), second.with_verdict(Verdict::Lost)],
            [first.with_verdict(Verdict::Lost), second.with_verdict(Verdict::Won)],
            [first.with_verdict(Verdict::Tie), second.with_verdict(Verdict::Tie)],
        ]
    }

    pub const fn with_verdict(self, verdict: Verdict) -> Situation {
        let bit = 1 << verdict as u32;
        Situation(self.0 | bit << VERDICT_BITS | (0b111 ^ bit) << NOT_VERDICT_BITS)
    }

    pub fn verdict(self) -> Option<Verdict> {
        Verdict::ALL.iter().copied().find(|&verdict| self.0 >> (VERDICT_BITS + verdict as u32) & 1 == 1)
    }

    pub fn role(self) -> Option<Role> {
        Role::ALL.iter().copied().find(|&role| self.0 >> (ROLE_BITS + role as u32) & 1 == 1)
    }

    #[inline]
    pub(super) fn scene(self, me: &Entity, foe: &Entity) -> Scene {
        Scene { lacks: !(u64::from(me.traits) << 32 | u64::from(foe.traits | self.0)) }
    }
}

/// The word that a [`Condition`] is judged against.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    lacks: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Condition {
    all_of: u64,
    not_all_of: u64,
}

impl Condition {
    #[inline]
    pub fn holds(self, scene: Scene) -> bool {
        (self.all_of & scene.lacks == 0) & (self.not_all_of & scene.lacks != 0)
    }

    /// False if the card's own `traits` rule it out, whatever the foe and the situation.
    #[inline(always)]
    pub fn may_hold_for(self, traits: u32) -> bool {
        let lacks = u64::from(!traits) << 32;
        (self.all_of & lacks == 0) & (self.not_all_of & (lacks | u64::from(u32::MAX)) != 0)
    }

    /// One bit that the foe or the situation must have for this to hold.
    pub fn wake_bit(self) -> u32 {
        match self.all_of as u32 {
            0 => ALWAYS,
            needed => needed & needed.wrapping_neg(),
        }
    }
}

/// The bits of one set's tests, and the traits that each card, kind, race, element and effect brings.
pub(super) struct Traits {
    tests: Vec<CardTest>,
    pub of_card: Vec<u32>,
    pub of_element: Vec<u32>,
    pub of_effect: Vec<u32>,
}

impl Traits {
    pub fn new(catalog: &Catalog) -> Traits {
        let mut first_use = BTreeMap::new();
        for test in catalog.all_rules().flat_map(|rule| rule.when.iter().chain(&rule.unless)) {
            if let Test::Card(Selector::Me | Selector::Foe, test) = test
                && let CardTest::Id(_)
                | CardTest::Kind(_)
                | CardTest::Race(_)
                | CardTest::Element(_)
                | CardTest::Effect(_) = test
            {
                let rank = first_use.len();
                first_use.entry(test).or_insert(rank);
            }
        }
        // Races and effects come first, since many cards share their rules.
        let mut tests: Vec<&CardTest> = first_use.keys().copied().filter(|test| first_use[test] < TRAIT_BITS).collect();
        // The lowest needed bit is the one that wakes a rule, and a kind rules out the fewest foes.
        tests.sort_by_key(|test| matches!(test, CardTest::Kind(_)));

        let mut traits = Traits {
            tests: tests.into_iter().cloned().collect(),
            of_card: vec![0; catalog.cards.len() + catalog.players.len()],
            of_element: vec![0; catalog.elements.len()],
            of_effect: vec![0; catalog.effects.len()],
        };
        for (bit, test) in traits.tests.iter().enumerate() {
            let cards_where = |passes: &dyn Fn(&Card) -> bool| -> Vec<usize> {
                catalog.cards.iter().filter(|(_, card)| passes(card)).map(|(id, _)| id.index()).collect()
            };
            let (table, passing) = match test {
                CardTest::Id(cards) => (&mut traits.of_card, indices(cards)),
                CardTest::Kind(kinds) => (&mut traits.of_card, cards_where(&|card| kinds.contains(&card.kind))),
                CardTest::Race(races) => {
                    (&mut traits.of_card, cards_where(&|card| card.race.is_some_and(|race| races.contains(&race))))
                }
                CardTest::Element(elements) => (&mut traits.of_element, indices(elements)),
                CardTest::Effect(effects) => (&mut traits.of_effect, indices(effects)),
                _ => unreachable!("only the tests above get a bit"),
            };
            passing.into_iter().for_each(|index| table[index] |= 1 << bit);
        }
        traits
    }

    /// Also the tests of `if` and of `unless` that it leaves out.
    pub fn condition<'a>(&self, rule: &'a Rule) -> (Condition, [Vec<&'a Test>; 2]) {
        let unless = rule.unless.iter().try_fold(0, |bits, test| Some(bits | self.bits(test)?));
        let condition = Condition {
            all_of: rule.when.iter().filter_map(|test| self.bits(test)).fold(0, |all, bits| all | bits),
            not_all_of: unless.filter(|_| !rule.unless.is_empty()).unwrap_or(NEVER),
        };
        let when = rule.when.iter().filter(|test| self.bits(test).is_none());
        (condition, [when.collect(), rule.unless.iter().filter(|_| unless.is_none()).collect()])
    }

    /// Bits that are all in the scene exactly when `test` holds.
    fn bits(&self, test: &Test) -> Option<u64> {
        match test {
            Test::Card(who @ (Selector::Me | Selector::Foe), test) => {
                let bit = self.tests.iter().position(|known| known == test)?;
                Some(1 << (bit + if *who == Selector::Me { 32 } else { 0 }))
            }
            Test::Card(..) | Test::Number(..) => None,
            Test::Result(verdicts) => Some(match verdicts[..] {
                [only] => 1 << (VERDICT_BITS + only as u32),
                _ => left_out(verdicts).map(|verdict| 1 << (NOT_VERDICT_BITS + verdict as u32)).sum(),
            }),
            // With two roles, not being one is being the other.
            Test::Role(roles) => Some(left_out(roles).map(|role| 1 << (ROLE_BITS + (role as u32 ^ 1))).sum()),
        }
    }
}

fn indices(ids: &[impl Id]) -> Vec<usize> {
    ids.iter().map(|id| id.index()).collect()
}

fn left_out<K: Keyword + PartialEq>(listed: &[K]) -> impl Iterator<Item = K> {
    K::ALL.iter().copied().filter(|keyword| !listed.contains(keyword))
}
