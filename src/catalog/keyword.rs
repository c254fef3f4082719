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

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "enum": <Self as $crate::catalog::Keyword>::WORDS })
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

/// [`keywords`] with a row of facts for each word, which `row` gives.
macro_rules! table {
    ($(#[$doc:meta])* $name:ident: $row:ty { $($variant:ident = $word:literal => $facts:expr),+ $(,)? }) => {
        $crate::catalog::keywords! { $(#[$doc])* $name { $($variant = $word),+ } }

        impl $name {
            const ROWS: &[$row] = &[$($facts),+];

            #[inline]
            pub fn row(self) -> &'static $row {
                &Self::ROWS[self as usize]
            }
        }
    };
}
pub(super) use table;

keywords! {
    Kind { Monster = "monster", Magic = "magic" | "spell" }
}

keywords! {
    /// When element factors count.
    ElementsRule { Always = "always", WithMagic = "with-magic" }
}

keywords! {
    /// The side that a target is chosen from. `none` is only a way to write that there is no target.
    TargetSide { Ally = "ally", Foe = "foe", Any = "any", None = "none" }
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
}

keywords! {
    Role { Attacker = "attacker", Defender = "defender" }
}

keywords! {
    /// Where a card is.
    Zone {
        Deck = "deck",
        Hand = "hand",
        Gone = "gone",
        Reserve = "reserve",
        Field = "field",
        Dead = "dead",
        Used = "used",
        Trap = "trap",
    }
}

impl Zone {
    /// What those see who do not hold the card.
    #[inline]
    pub fn in_public(self) -> Zone {
        if matches!(self, Zone::Hand | Zone::Trap) { Zone::Deck } else { self }
    }
}
