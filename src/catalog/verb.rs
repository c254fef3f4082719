//! What a rule or a script can do to a card.

use super::keyword::keywords;
use super::{EffectId, ElementId, Factor, ModeKind, Step};

keywords! {
    Verb {
        AddAttack = "add_attack",
        ScaleAttack = "scale_attack",
        AddDamage = "add_damage",
        ScaleDamage = "scale_damage",
        SetElement = "set_element",
        Grant = "grant",
        Stack = "stack",
        RemoveEffect = "remove_effect",
        ClearEffects = "clear_effects",
        Carry = "carry",
        Leave = "leave",
        Lose = "lose",
        AddHp = "add_hp",
        AddDefense = "add_defense",
        AddMaxHp = "add_max_hp",
        Summon = "summon",
        Withdraw = "withdraw",
    }
}

/// What a verb takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// Written `= true` in TOML.
    Nothing,
    Number,
    Factor,
    Element,
    Effect,
    EffectAndNumber,
}

impl Verb {
    pub fn argument(self) -> Argument {
        use Verb::*;
        match self {
            AddAttack | AddDamage | Carry | AddHp | AddDefense | AddMaxHp => Argument::Number,
            ScaleAttack | ScaleDamage => Argument::Factor,
            SetElement => Argument::Element,
            Grant | RemoveEffect => Argument::Effect,
            Stack => Argument::EffectAndNumber,
            ClearEffects | Leave | Lose | Summon | Withdraw => Argument::Nothing,
        }
    }

    /// Whether it only makes sense on one of the two cards that meet.
    pub fn needs_a_fighter(self) -> bool {
        matches!(self, Verb::AddDamage | Verb::ScaleDamage | Verb::Lose)
    }

    /// Why the verb has no meaning in this mode and step, if so. A field cast has no step.
    #[inline]
    pub fn misplaced(self, mode: ModeKind, step: Option<Step>) -> Option<String> {
        use Verb::*;
        let reason = match self {
            AddDamage | ScaleDamage if step != Some(Step::Damage) => "only works in the `damage` step",
            Lose if mode == ModeKind::Field => "only exists in clash mode",
            Lose if step == Some(Step::After) => "comes too late in the `after` step, when the round is decided",
            AddHp | AddDefense | AddMaxHp | Summon | Withdraw if mode == ModeKind::Clash => "only exists in field mode",
            _ => return None,
        };
        Some(format!("`{self}` {reason}"))
    }

    /// One line for editors and help.
    pub fn summary(self) -> &'static str {
        match self {
            Verb::AddAttack => "Adds to the card's attack.",
            Verb::ScaleAttack => "Multiplies the card's attack, rounding down.",
            Verb::AddDamage => "Adds to the damage that the card deals.",
            Verb::ScaleDamage => "Multiplies the damage that the card deals, rounding down.",
            Verb::SetElement => "Changes the card's element.",
            Verb::Grant => "Adds an effect with its default amount, unless the card has it.",
            Verb::Stack => "Adds to an effect's amount on the card, and removes the effect at 0 or less.",
            Verb::RemoveEffect => "Removes one effect.",
            Verb::ClearEffects => "Removes every effect.",
            Verb::Carry => "Adds to the carry of the card's holder.",
            Verb::Leave => "Marks the card to leave the battle.",
            Verb::Lose => "Marks the card to lose the round.",
            Verb::AddHp => "Heals the monster, or hurts it.",
            Verb::AddDefense => "Adds to the monster's defense.",
            Verb::AddMaxHp => "Adds to the monster's max_hp, without healing it.",
            Verb::Summon => "Moves the monster to the field.",
            Verb::Withdraw => "Moves the monster back to reserve.",
        }
    }
}

/// A verb with its arguments. It is one flat word, not an enum, so that the hot loop can fill in the
/// number without asking which verb it holds; [`Verb::argument`] says which parts count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Change {
    pub number: i32,
    subject: u16,
    pub verb: Verb,
}

impl Change {
    pub fn bare(verb: Verb) -> Change {
        Change { verb, subject: 0, number: 0 }
    }

    #[inline]
    pub fn with_number(self, number: i32) -> Change {
        Change { number, ..self }
    }

    /// Twice the range of a battle number reaches either end of it from anywhere.
    pub fn with_script_number(self, number: i64) -> Change {
        let reach = 2 * i64::from(super::limits::NUMBER);
        self.with_number(number.clamp(-reach, reach) as i32)
    }

    pub fn with_factor(self, factor: Factor) -> Change {
        self.with_number(factor.thousandths() as i32)
    }

    pub fn with_element(self, element: ElementId) -> Change {
        Change { subject: element.0, ..self }
    }

    pub fn with_effect(self, effect: EffectId) -> Change {
        Change { subject: effect.0, ..self }
    }

    #[inline]
    pub fn factor(self) -> Factor {
        Factor::from_thousandths(self.number as u32)
    }

    #[inline]
    pub fn element(self) -> ElementId {
        ElementId(self.subject)
    }

    #[inline]
    pub fn effect(self) -> EffectId {
        EffectId(self.subject)
    }
}
