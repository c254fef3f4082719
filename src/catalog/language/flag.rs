//! What a card can be, as far as the engine itself has to know.

use super::{Need, Needs};
use crate::catalog::ModeKind;
use crate::catalog::keyword::table;

pub struct FlagRow {
    pub needs: Needs,
    /// A sentence of card text.
    pub text: &'static str,
    /// What card text says of a card that has it, and of one that gets it.
    pub phrases: [&'static str; 2],
}

const fn flag(needs: &[Need], text: &'static str, phrases: [&'static str; 2]) -> FlagRow {
    FlagRow { needs: Needs::of(needs), text, phrases }
}

table! {
    Flag: FlagRow {
        MagicImmune = "magic-immune" => flag(&[], "Enemy magic cannot change it.", ["[be] immune to enemy magic", "[become] immune to enemy magic"]),
        Guard = "guard" => flag(&[Need::Lines], "While it is on the field, the enemy must attack a guard.", ["[have] guard", "[gain] guard"]),
        Stunned = "stunned" => flag(&[Need::Lines], "It cannot attack.", ["[be] stunned", "[become] stunned"]),
        Stealth = "stealth" => flag(&[Need::Lines], "It cannot be attacked.", ["[have] stealth", "[gain] stealth"]),
        Ready = "ready" => flag(&[Need::Mana], "It can attack in the turn in which it came.", ["[be] ready to attack at once", "[become] ready to attack at once"]),
    }
}

impl Flag {
    pub fn exists_in(self, mode: ModeKind) -> bool {
        mode.offers().covers(self.row().needs)
    }

    #[inline]
    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}
