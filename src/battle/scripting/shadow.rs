//! How a script sees its own changes while the table stays as the step found it.
//!
//! A shadow is a private copy of one card that follows one aspect of it. Keeping aspects apart means
//! that a trace depends only on what went into the answer.

use super::read::{CardRef, Read};
use crate::battle::{Piece, Rulebook, Stat};
use crate::catalog::{Change, EffectId, Verb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Stat(Stat),
    /// hp and max_hp.
    Health,
    Zone,
    Effect(EffectId),
}

impl Aspect {
    /// What a read is about, if a change can alter its answer.
    #[inline(always)]
    pub fn of(read: Read) -> Option<(CardRef, Aspect)> {
        Some(match read {
            Read::Stat(card, Stat::Hp | Stat::MaxHp) | Read::HasNoHp(card) => (card, Aspect::Health),
            Read::Stat(card, stat) => (card, Aspect::Stat(stat)),
            Read::IsActive(card) => (card, Aspect::Zone),
            Read::HasEffect(card, effect) | Read::Stacks(card, effect) => (card, Aspect::Effect(effect)),
            _ => return None,
        })
    }

    pub fn is_altered_by(self, change: Change) -> bool {
        match change.verb {
            Verb::AddAttack | Verb::ScaleAttack => self == Aspect::Stat(Stat::Attack),
            Verb::AddDamage | Verb::ScaleDamage => self == Aspect::Stat(Stat::Damage),
            Verb::AddDefense => self == Aspect::Stat(Stat::Defense),
            Verb::SetElement => self == Aspect::Stat(Stat::Element),
            Verb::AddHp | Verb::AddMaxHp => self == Aspect::Health,
            Verb::Summon | Verb::Withdraw => self == Aspect::Zone,
            Verb::Grant | Verb::Stack | Verb::RemoveEffect => self == Aspect::Effect(change.effect()),
            Verb::ClearEffects => matches!(self, Aspect::Effect(_)),
            Verb::Carry | Verb::Leave | Verb::Lose => false,
        }
    }

    /// The reads that fix this aspect of a card.
    pub fn reads(self, card: CardRef) -> [Read; 2] {
        match self {
            Aspect::Stat(stat) => [Read::Stat(card, stat); 2],
            Aspect::Health => [Read::Stat(card, Stat::MaxHp), Read::Stat(card, Stat::Hp)],
            Aspect::Zone => [Read::IsActive(card); 2],
            Aspect::Effect(effect) => [Read::Stacks(card, effect); 2],
        }
    }
}

pub struct Shadow {
    pub card: CardRef,
    pub aspect: Aspect,
    pub piece: Piece,
    /// How many of the run's changes it has looked at.
    seen: usize,
}

impl Shadow {
    pub fn new(card: CardRef, aspect: Aspect, original: &Piece) -> Shadow {
        // With no effect but the one followed, the limit on effects cannot show in an answer.
        let mut piece = Piece { effect_count: 0, ..*original };
        if let Aspect::Effect(effect) = aspect
            && let Some(amount) = original.amount_of(effect)
        {
            let _ = piece.gain(effect, amount);
        }
        Shadow { card, aspect, piece, seen: 0 }
    }

    pub fn catch_up(&mut self, rulebook: &Rulebook, changes: &[(Change, CardRef)]) {
        for &(change, card) in &changes[self.seen..] {
            if card != self.card || !self.aspect.is_altered_by(change) {
                continue;
            }
            match (self.aspect, change.verb) {
                (Aspect::Stat(Stat::Attack | Stat::Damage | Stat::Defense), _) => self.piece.adjust(change),
                (_, Verb::AddHp) => self.piece.add_hp(change.number),
                _ => drop(self.piece.transform(rulebook, change)),
            }
        }
        self.seen = changes.len();
    }
}
