//! What each verb does.

use super::piece::OWN;
use super::rulebook::BookId;
use super::{Piece, Rulebook, Slot, Stat, Table, Zone};
use crate::catalog::{Change, EffectId, Verb, limits::NUMBER};

/// A card would get more effects than the limit allows.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooManyEffects;

impl Table {
    #[inline]
    pub(super) fn apply(&mut self, rulebook: &Rulebook, target: Slot, change: Change) -> Result<(), TooManyEffects> {
        if change.verb == Verb::Carry {
            let holder = self[target].holder;
            self.carry[holder] = (self.carry[holder] + change.number).clamp(-NUMBER, NUMBER);
            return Ok(());
        }
        let piece = self.touch(target);
        match change.verb {
            Verb::AddAttack | Verb::ScaleAttack | Verb::AddDamage | Verb::ScaleDamage | Verb::AddDefense => {
                piece.adjust(change);
            }
            Verb::AddHp => self.add_hp(target, change.number),
            Verb::Lose => piece.loses = true,
            Verb::Leave => {
                piece.leaves = true;
                self.fading[target.origin()] |= 1 << target.place();
            }
            _ => {
                if piece.transform(rulebook, change)? {
                    self.update_line(target);
                }
            }
        }
        Ok(())
    }

    /// What a change to `target` is about, as it stands, for the log.
    pub(super) fn gauge(&self, target: Slot, change: Change) -> Option<i32> {
        let piece = &self[target];
        Some(match change.verb {
            Verb::AddAttack | Verb::ScaleAttack => piece[Stat::Attack],
            Verb::AddDamage | Verb::ScaleDamage => piece[Stat::Damage],
            Verb::AddHp => piece[Stat::Hp],
            Verb::AddMaxHp => piece[Stat::MaxHp],
            Verb::AddDefense => piece[Stat::Defense],
            Verb::SetElement => piece[Stat::Element],
            Verb::Grant | Verb::Stack | Verb::RemoveEffect => return piece.amount_of(change.effect()),
            Verb::ClearEffects => piece.effect_count.into(),
            Verb::Carry => self.carry[piece.holder],
            Verb::Leave => piece.leaves.into(),
            Verb::Lose => piece.loses.into(),
            Verb::Summon | Verb::Withdraw => (piece.zone == Zone::Field).into(),
        })
    }
}

impl Piece {
    /// Applies a change to attack, damage or defense. Which one is hard to predict, so nothing branches on it.
    #[inline]
    pub(super) fn adjust(&mut self, change: Change) {
        let stat = match change.verb {
            Verb::AddAttack | Verb::ScaleAttack => Stat::Attack,
            Verb::AddDamage | Verb::ScaleDamage => Stat::Damage,
            _ => Stat::Defense,
        };
        let (scaled, added) = (change.factor().times(self[stat]), (self[stat] + change.number).clamp(0, NUMBER));
        let is_scaled = matches!(change.verb, Verb::ScaleAttack | Verb::ScaleDamage);
        self[stat] = std::hint::select_unpredictable(is_scaled, scaled, added);
    }

    #[inline]
    pub(super) fn add_hp(&mut self, number: i32) {
        self[Stat::Hp] = (self[Stat::Hp] + number).min(self[Stat::MaxHp]).max(0);
    }

    /// Applies a change to the card's max_hp, zone, element or effects, and says whether it may have done anything.
    pub(super) fn transform(&mut self, rulebook: &Rulebook, change: Change) -> Result<bool, TooManyEffects> {
        let effect = change.effect();
        match change.verb {
            Verb::AddMaxHp => {
                self[Stat::MaxHp] = (self[Stat::MaxHp] + change.number).clamp(1, NUMBER);
                self.add_hp(0);
                return Ok(true);
            }
            Verb::Summon | Verb::Withdraw => {
                self.zone = if change.verb == Verb::Summon { Zone::Field } else { Zone::Reserve };
                return Ok(true);
            }
            Verb::SetElement if self.element() != change.element() => self[Stat::Element] = change.element().0.into(),
            Verb::ClearEffects if self.effect_count > 0 => self.effect_count = 0,
            Verb::Grant | Verb::Stack | Verb::RemoveEffect => match (change.verb, self.source_of(effect)) {
                (Verb::Grant, None) => self.gain(effect, rulebook.catalog().effects[effect].amount)?,
                (Verb::Stack, None) if change.number > 0 => self.gain(effect, change.number.min(NUMBER))?,
                (Verb::Stack, Some(source)) if self.amounts[source] + change.number > 0 => {
                    self.amounts[source] = (self.amounts[source] + change.number).min(NUMBER);
                }
                (Verb::Stack | Verb::RemoveEffect, Some(source)) => self.shed(source),
                _ => return Ok(false),
            },
            _ => return Ok(false),
        }
        rulebook.reindex(self);
        Ok(true)
    }

    pub(super) fn gain(&mut self, effect: EffectId, amount: i32) -> Result<(), TooManyEffects> {
        let source = self.effect_sources().end;
        if source == OWN {
            return Err(TooManyEffects);
        }
        (self.books[source], self.amounts[source]) = (BookId::of_effect(effect), amount);
        self.effect_count += 1;
        Ok(())
    }

    fn shed(&mut self, source: usize) {
        for later in source + 1..self.effect_sources().end {
            (self.books[later - 1], self.amounts[later - 1]) = (self.books[later], self.amounts[later]);
        }
        self.effect_count -= 1;
    }
}
