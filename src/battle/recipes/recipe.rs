//! What half a round does to its two cards.

use super::curve::{Curve, Shift};
use super::{Entrant, Trace};
use crate::battle::Table;
use crate::battle::table::Spent;
use crate::catalog::{Step, Verb, limits::NUMBER};

/// A half whose scripts take more than this has no recipe.
pub const MOST_OPERATIONS: u32 = 100_000;
pub const MOST_PRINTED_BYTES: u32 = 1 << 10;

/// Its arrays are by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipe<P> {
    parts: [P; 2],
    pub spent: Spent,
    pub marks: [Marks; 2],
    pub has_marks: bool,
}

/// The rare changes to a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks {
    /// Its new element and effects.
    pub shape: Option<u16>,
    pub leaves: bool,
}

impl<P> Recipe<P> {
    pub fn new(
        trace: &Trace,
        table: &Table,
        shapes: [Option<u16>; 2],
        part: impl Fn(&Trace, usize) -> Option<P>,
    ) -> Option<Self> {
        let spent = table.spent - trace.spent;
        if trace.reaches_elsewhere || spent.passes(MOST_OPERATIONS, MOST_PRINTED_BYTES) {
            return None;
        }
        let leaves = |side| trace.changes_to(side).any(|applied| applied.change.verb == Verb::Leave);
        let marks = [0, 1].map(|side| Marks { shape: shapes[side], leaves: leaves(side) });
        Some(Recipe {
            parts: [part(trace, 0)?, part(trace, 1)?],
            spent,
            marks,
            has_marks: marks != [Marks::default(); 2],
        })
    }

    /// In the entrants' order.
    #[inline(always)]
    pub fn parts(&self, is_swapped: bool) -> [&P; 2] {
        [&self.parts[usize::from(is_swapped)], &self.parts[usize::from(!is_swapped)]]
    }
}

/// One card's part in a contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contest {
    attack: Curve,
    /// From attack plus carry to damage. The element factor starts the first curve.
    damage: [Curve; 2],
    /// -1 if it is marked to lose, else 0.
    losing: i32,
    /// What the `damage` step leaves its player.
    pub carry: i32,
}

pub struct Played {
    pub attack: i32,
    pub damage: i32,
    /// The stronger card wins.
    pub strength: i32,
}

impl Contest {
    pub fn new(trace: &Trace, side: usize) -> Option<Contest> {
        let (mut attack, mut losing, mut carry) = (Curve::UNCHANGED, 0, 0);
        let (mut first, mut second) = (Curve::UNCHANGED.then_scale(trace.factors[side])?, None::<Curve>);
        for applied in trace.changes_to(side) {
            let (change, has_struck) = (applied.change, applied.step == Step::Damage);
            match (change.verb, second) {
                (Verb::AddAttack | Verb::ScaleAttack, _) if has_struck => return None,
                (Verb::AddAttack, _) => attack = attack.then_add(change.number),
                (Verb::ScaleAttack, _) => attack = attack.then_scale(change.factor())?,
                (Verb::AddDamage, None) => first = first.then_add(change.number),
                (Verb::AddDamage, Some(curve)) => second = Some(curve.then_add(change.number)),
                (Verb::ScaleDamage, None) if let Some(scaled) = first.then_scale(change.factor()) => first = scaled,
                (Verb::ScaleDamage, _) => {
                    second = Some(second.unwrap_or(Curve::UNCHANGED).then_scale(change.factor())?)
                }
                (Verb::Carry, _) if has_struck => carry = (carry + change.number).clamp(-NUMBER, NUMBER),
                (Verb::Carry, _) => return None,
                (Verb::Lose, _) => losing = -1,
                _ => {}
            }
        }
        Some(Contest { attack, damage: [first, second.unwrap_or(Curve::UNCHANGED)], losing, carry })
    }

    #[inline(always)]
    pub fn play(&self, entrant: Entrant) -> Played {
        let attack = self.attack.at(entrant.attack);
        let damage = self.damage[1].at(self.damage[0].at((attack + entrant.extra).clamp(0, NUMBER)));
        Played { attack, damage, strength: damage | self.losing }
    }
}

/// One card's part in an `after` step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Aftermath {
    pub attack: Curve,
    carry: Shift,
    /// Last of all, the carry gets the excess this many times.
    per_excess: i32,
}

impl Aftermath {
    pub fn new(trace: &Trace, side: usize) -> Option<Aftermath> {
        let mut part = Aftermath { attack: Curve::UNCHANGED, carry: Shift::CARRY_UNCHANGED, per_excess: 0 };
        for applied in trace.changes_to(side) {
            match applied.change.verb {
                Verb::AddAttack => part.attack = part.attack.then_add(applied.change.number),
                Verb::ScaleAttack => part.attack = part.attack.then_scale(applied.change.factor())?,
                Verb::Carry if applied.per_excess != 0 && !trace.depends_on_excess() => {
                    part.per_excess = applied.per_excess.into()
                }
                Verb::Carry => part.carry = part.carry.then_add(applied.change.number, -NUMBER),
                _ => {}
            }
        }
        Some(part)
    }

    #[inline(always)]
    pub fn carry(&self, carry: i32, excess: i32) -> i32 {
        (self.carry.at(carry) + self.per_excess * excess).clamp(-NUMBER, NUMBER)
    }
}
