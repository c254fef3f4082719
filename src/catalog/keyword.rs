//! The fixed words of the card format.

use crate::text::fold;

/// An enum whose variants are words in card files, scripts and JSON.
pub trait Keyword: Copy + 'static {
    const ALL: &'static [Self];
    const WORDS: &'static [&'static str];
    /// Other spellings, folded.
    const SYNONYMS: &'static [(&'static str, Self)];

    fn word(self) -> &'static str;

    /// Ignores letter case, `-`, `_` and spaces.
    fn parse(text: &str) -> Option<Self> {
        let folded = fold(text);
        let synonym = || Self::SYNONYMS.iter().find(|(word, _)| *word == folded).map(|&(_, keyword)| keyword);
        Self::ALL.iter().copied().find(|keyword| fold(keyword.word()) == folded).or_else(synonym)
    }
}

macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $word:literal $(| $synonym:literal)?),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[repr(u8)]
        pub enum $name {
            $($(#[$about])* #[serde(rename = $word)] $variant),+
        }

        impl $crate::catalog::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const WORDS: &'static [&'static str] = &[$($word),+];
            const SYNONYMS: &'static [(&'static str, Self)] = &[$($(($synonym, Self::$variant),)?)+];

            fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::catalog::Keyword::word(*self))
            }
        }
    };
}
pub(crate) use keywords;

keywords! {
    /// The game that a set is played in.
    ModeKind { Clash = "clash", Field = "field" }
}

keywords! {
    Kind { Monster = "monster", Magic = "magic" | "spell" }
}

keywords! {
    /// When element factors count.
    ElementsRule { Always = "always", WithMagic = "with-magic" }
}

keywords! {
    /// The side that a field magic card is cast on.
    TargetSide { Ally = "ally", Foe = "foe", None = "none" }
}

keywords! {
    /// One of the two cards that meet, as seen by the card whose rule runs.
    Who { Me = "me", Foe = "foe" }
}

keywords! {
    /// How a round or an attack went for one card.
    Verdict { Won = "won", Lost = "lost", Tie = "tie" }
}

impl Verdict {
    /// For the card with the `own` strength.
    #[inline]
    pub fn of(own: i32, other: i32) -> Verdict {
        use std::hint::select_unpredictable;
        select_unpredictable(own == other, Verdict::Tie, select_unpredictable(own > other, Verdict::Won, Verdict::Lost))
    }

    /// How it went for the other card.
    #[inline]
    pub fn opposite(self) -> Verdict {
        self.opposite_if(true)
    }

    #[inline]
    pub fn opposite_if(self, is_opposite: bool) -> Verdict {
        Verdict::from_number(self as u8 ^ u8::from(is_opposite))
    }

    /// Undoes `as u8`. Any higher number is a tie too, so flipping the lowest bit gives the opposite.
    #[inline]
    pub fn from_number(number: u8) -> Verdict {
        match number {
            0 => Verdict::Won,
            1 => Verdict::Lost,
            _ => Verdict::Tie,
        }
    }
}

keywords! {
    Role { Attacker = "attacker", Defender = "defender" }
}

keywords! {
    Flag { MagicImmune = "magic-immune", Guard = "guard", Stunned = "stunned" }
}

impl Flag {
    pub fn exists_in(self, mode: ModeKind) -> bool {
        self == Flag::MagicImmune || mode == ModeKind::Field
    }
}

keywords! {
    /// A moment at which rules run.
    Step {
        Reveal = "reveal",
        Before = "before",
        Damage = "damage",
        After = "after",
        Summon = "summon",
        TurnEnd = "turn_end",
        Death = "death",
    }
}

impl Step {
    pub const COUNT: usize = Step::ALL.len();

    /// Whether two cards meet in this step.
    pub fn has_foe(self) -> bool {
        self <= Step::After
    }

    pub fn exists_in(self, mode: ModeKind) -> bool {
        self.has_foe() || mode == ModeKind::Field
    }
}
