//! `if` and `unless` as bit masks.
//!
//! Each distinct test on a card gets a bit, which a piece has among its traits while it passes. A rule
//! is judged against one word: the foe's traits and the situation in the low half, its own card's traits
//! in the high half. A set with more distinct tests than bits judges the rarer ones the long way.

use std::collections::BTreeMap;

use super::Piece;
use crate::catalog::{CardTest, Catalog, Id, Keyword, Kind, RaceId, Role, Rule, Test, Verdict, Who};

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

    #[inline]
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

    /// The word that a [`Condition`] is judged against.
    #[inline]
    pub(super) fn scene(self, me: &Piece, foe: &Piece) -> u64 {
        u64::from(me.traits) << 32 | u64::from(foe.traits | self.0)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Condition {
    all_of: u64,
    not_all_of: u64,
    /// The rule, if one of its tests has no bit.
    unabridged: Option<Box<Rule>>,
}

impl Condition {
    #[inline]
    pub fn holds(&self, scene: u64, me: &Piece, foe: &Piece) -> bool {
        let by_bits = (scene & self.all_of == self.all_of) & (scene & self.not_all_of != self.not_all_of);
        by_bits && self.unabridged.as_ref().is_none_or(|rule| holds_unabridged(rule, Situation(scene as u32), me, foe))
    }

    /// One bit that the foe or the situation must have for this to hold.
    pub fn wake_bit(&self) -> u32 {
        match self.all_of as u32 {
            0 => ALWAYS,
            needed => needed & needed.wrapping_neg(),
        }
    }
}

#[cold]
fn holds_unabridged(rule: &Rule, situation: Situation, me: &Piece, foe: &Piece) -> bool {
    let passes = |test: &Test| match test {
        Test::Result(verdicts) => situation.verdict().is_some_and(|verdict| verdicts.contains(&verdict)),
        Test::Role(roles) => situation.role().is_some_and(|role| roles.contains(&role)),
        Test::Card(who, test) => {
            let piece = if *who == Who::Me { me } else { foe };
            match test {
                CardTest::Id(cards) => cards.contains(&piece.card()),
                CardTest::Kind(kinds) => kinds.contains(&piece.kind),
                CardTest::Race(races) => piece.race.is_some_and(|race| races.contains(&race)),
                CardTest::Element(elements) => elements.contains(&piece.element()),
                CardTest::Effect(effects) => piece.effects().any(|(effect, _)| effects.contains(&effect)),
            }
        }
    };
    rule.when.iter().all(passes) && (rule.unless.is_empty() || !rule.unless.iter().all(passes))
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
            if let Test::Card(_, test) = test {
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
            of_card: vec![0; catalog.cards.len()],
            of_element: vec![0; catalog.elements.len().max(1)],
            of_effect: vec![0; catalog.effects.len()],
        };
        for (bit, test) in traits.tests.iter().enumerate() {
            let cards_where = |passes: &dyn Fn(Kind, Option<RaceId>) -> bool| -> Vec<usize> {
                catalog
                    .cards
                    .iter()
                    .filter(|(_, card)| passes(card.kind, card.race))
                    .map(|(id, _)| id.index())
                    .collect()
            };
            let (table, passing) = match test {
                CardTest::Id(cards) => (&mut traits.of_card, indices(cards)),
                CardTest::Kind(kinds) => (&mut traits.of_card, cards_where(&|kind, _| kinds.contains(&kind))),
                CardTest::Race(races) => {
                    (&mut traits.of_card, cards_where(&|_, race| race.is_some_and(|race| races.contains(&race))))
                }
                CardTest::Element(elements) => (&mut traits.of_element, indices(elements)),
                CardTest::Effect(effects) => (&mut traits.of_effect, indices(effects)),
            };
            passing.into_iter().for_each(|index| table[index] |= 1 << bit);
        }
        traits
    }

    pub fn condition(&self, rule: &Rule) -> Condition {
        let all_bits = |tests: &[Test]| tests.iter().try_fold(0, |bits, test| Some(bits | self.bits(test)?));
        let unless = if rule.unless.is_empty() { Some(NEVER) } else { all_bits(&rule.unless) };
        let is_abridged = all_bits(&rule.when).is_some() && unless.is_some();
        Condition {
            all_of: rule.when.iter().filter_map(|test| self.bits(test)).fold(0, |all, bits| all | bits),
            not_all_of: unless.unwrap_or(NEVER),
            unabridged: (!is_abridged).then(|| Box::new(rule.clone())),
        }
    }

    /// Bits that are all in the scene exactly when `test` holds.
    fn bits(&self, test: &Test) -> Option<u64> {
        match test {
            Test::Card(who, test) => {
                let bit = self.tests.iter().position(|known| known == test)?;
                Some(1 << (bit + if *who == Who::Me { 32 } else { 0 }))
            }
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
