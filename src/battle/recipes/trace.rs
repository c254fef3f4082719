//! A log of one round that follows what the rules do to the two cards' numbers.

use super::op::{ATTACK, CARRY, DAMAGE, EXCESS, Op, ROUNDS, Slate};
use super::sum::Sum;
use super::workings::Workings;
use crate::battle::log::Tag;
use crate::battle::scripting::{Input, Term, TermId};
use crate::battle::table::Spent;
use crate::battle::{BySeat, Exchange, Happening, Log, Operator, Slot, Stat, Table};
use crate::catalog::{Change, Factor, Verb, Verdict, limits::NUMBER};
use crate::rng::Rng;

/// Its arrays are by side.
pub struct Trace {
    pub(super) pair: u64,
    /// As the round began.
    pub(super) slate: Slate,
    pub(super) cards: [Slot; 2],
    pub(super) signatures: [u64; 2],
    pub(super) spent: Spent,

    pub(super) workings: Workings,
    pub(super) decision: Option<Decision>,
    pub(super) attack: [Sum; 2],
    pub(super) carry: [Sum; 2],
    damage: [Sum; 2],
    loses: [bool; 2],
    dice: [Rng; 2],
    /// Each term of the latest script's formula.
    terms: Vec<Sum>,
    /// The numbers of queued changes, by tag.
    tagged: Vec<Sum>,
}

/// The round as it stood when it was decided.
pub(super) struct Decision {
    pub damage: [Op; 2],
    pub loses: [bool; 2],
    /// The first side's.
    pub verdict: Verdict,
    pub pins: usize,
    pub rolls: usize,
    pub spent: Spent,
    pub is_sound: bool,
}

impl Trace {
    pub(super) fn begin(table: &Table, cards: BySeat<Slot>, pair: u64, slate: Slate) -> Trace {
        let (workings, cards) = (Workings::new(&slate.registers), slate.sides().map(|entrant| cards.0[entrant]));
        let both = |register| [workings.register(register), workings.register(register + 1)];
        Trace {
            pair,
            cards,
            signatures: cards.map(|card| table[card].signature),
            spent: table.spent,
            decision: None,
            attack: both(ATTACK),
            carry: both(CARRY),
            damage: [Sum::constant(0); 2],
            loses: [false; 2],
            dice: slate.sides().map(|entrant| slate.dice[entrant].clone()),
            terms: Vec::new(),
            tagged: Vec::new(),
            slate,
            workings,
        }
    }

    /// Ends the contest with `a`'s verdict. From here on, damage and excess are inputs.
    pub fn decide(&mut self, table: &Table, verdict: Verdict) {
        let damage = self.cards.map(|card| table[card][Stat::Damage]);
        let verdict = verdict.opposite_if(self.slate.is_swapped);
        let excess = Exchange::excess(damage, verdict);
        self.decision = Some(Decision {
            loses: self.loses,
            damage: self.damage.map(|sum| sum.op()),
            verdict,
            pins: self.workings.pins.len(),
            rolls: self.workings.rolls.len(),
            spent: table.spent - self.spent,
            is_sound: self.agrees(self.damage, damage),
        });
        self.workings.decide(damage, excess);
        for (register, value) in [(DAMAGE, damage[0]), (DAMAGE + 1, damage[1]), (EXCESS, excess)] {
            self.slate.registers[register] = value;
        }
        self.damage = [self.workings.register(DAMAGE), self.workings.register(DAMAGE + 1)];
    }

    /// Whether the sums came out as the rules did.
    pub(super) fn agrees(&self, sums: [Sum; 2], numbers: [i32; 2]) -> bool {
        let agrees = sums.map(|sum| self.workings.value(sum)) == numbers.map(i64::from);
        debug_assert!(agrees || self.workings.is_spoiled, "{sums:?} are not {numbers:?}");
        agrees && !self.workings.is_spoiled
    }

    fn side(&self, card: Slot) -> usize {
        usize::from(card != self.cards[0])
    }

    fn tag(&mut self, number: Sum) -> Tag {
        self.tagged.push(number);
        Tag(u8::try_from(self.tagged.len()).unwrap_or_else(|_| self.workings.spoil().low as u8))
    }

    fn add(&mut self, to: Sum, number: Sum, least: i32) -> Sum {
        self.workings.apply(Operator::Add, to, number).held(least.into(), NUMBER.into())
    }

    fn scale(&mut self, sum: Sum, factor: Factor) -> Sum {
        self.workings.scale(sum, factor.thousandths()).held(0, NUMBER.into())
    }

    fn input(&mut self, own: usize, input: Input) -> Sum {
        match input {
            Input::Attack { of_foe } => self.attack[own ^ usize::from(of_foe)],
            Input::Damage { of_foe } => self.damage[own ^ usize::from(of_foe)],
            Input::Round => self.workings.apply(Operator::Add, self.workings.register(ROUNDS), Sum::constant(1)),
            Input::Excess => self.workings.register(EXCESS),
            Input::Roll { sides } => {
                self.workings.roll(own as u8, sides, self.dice[own].below(sides as usize) as i32 + 1)
            }
            Input::Elsewhere => self.workings.spoil(),
        }
    }
}

impl Log for Trace {
    const IS_KEPT: bool = false;
    const WANTS_FORMULAS: bool = true;

    fn note(&mut self, _: impl FnOnce() -> Happening) {}

    fn struck(&mut self, card: Slot, factor: Factor) {
        let side = self.side(card);
        let carried = self.add(self.attack[side], self.carry[side], 0);
        (self.damage[side], self.carry[side]) = (self.scale(carried, factor), Sum::constant(0));
    }

    fn ran_script(&mut self, me: Slot, formula: &[Term]) {
        self.terms.clear();
        for &term in formula {
            let known = |TermId(term)| self.terms[usize::from(term)];
            let sum = match term {
                _ if self.workings.is_spoiled => Sum::constant(0),
                Term::Constant(number) => Sum::constant(number),
                Term::Input(input) => self.input(self.side(me), input),
                Term::Apply(operator, left, right) => self.workings.apply(operator, known(left), known(right)),
                Term::Pin(term) => {
                    let pinned = self.workings.pin(known(term));
                    self.terms[usize::from(term.0)] = pinned;
                    pinned
                }
            };
            self.terms.push(sum);
        }
    }

    fn tag_term(&mut self, TermId(term): TermId) -> Tag {
        self.tag(self.terms[usize::from(term)].held((-2 * NUMBER).into(), (2 * NUMBER).into()))
    }

    fn tag_excess(&mut self, is_negated: bool) -> Tag {
        let excess = self.workings.register(EXCESS);
        self.tag(if is_negated { excess.negated() } else { excess })
    }

    fn applied(&mut self, target: Slot, change: Change, Tag(tag): Tag) {
        let side = self.side(target);
        let number =
            tag.checked_sub(1).map_or(Sum::constant(change.number.into()), |tag| self.tagged[usize::from(tag)]);
        match change.verb {
            Verb::AddAttack => self.attack[side] = self.add(self.attack[side], number, 0),
            Verb::AddDamage => self.damage[side] = self.add(self.damage[side], number, 0),
            Verb::Carry => self.carry[side] = self.add(self.carry[side], number, -NUMBER),
            Verb::ScaleAttack => self.attack[side] = self.scale(self.attack[side], change.factor()),
            Verb::ScaleDamage => self.damage[side] = self.scale(self.damage[side], change.factor()),
            Verb::Lose => self.loses[side] = true,
            _ => drop(self.workings.pin(number)),
        }
    }
}
