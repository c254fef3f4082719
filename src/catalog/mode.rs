//! The modes, and what each of them has. Other code asks for that, and not for a mode by name.

use super::{Body, DeckShape, ElementsRule, Factor, Kind, Need, Needs, Resources, Rules, keywords};

keywords! {
    /// The game that a set is played in.
    ModeKind { Clash = "clash", Field = "field", Siege = "siege" }
}

impl ModeKind {
    #[inline]
    pub const fn offers(self) -> Needs {
        match self {
            ModeKind::Clash => const { Needs::of(&[Need::SealedPicks]) },
            ModeKind::Field => const { Needs::of(&[Need::Lines, Need::Reserve]) },
            ModeKind::Siege => const { Needs::of(&[Need::Lines, Need::Mana]) },
        }
    }

    /// Players take turns. Monsters have hp and stand in a line, and magic is cast from a hand.
    #[inline]
    pub fn has_lines(self) -> bool {
        self.offers().has(Need::Lines)
    }

    /// A side's monsters are all there from the start, and wait in reserve. A turn is one move.
    #[inline]
    pub fn has_reserve(self) -> bool {
        self.offers().has(Need::Reserve)
    }

    /// Monsters are drawn too, and every card has a cost. Lines have lanes, players have hp, and a turn is any
    /// number of moves.
    #[inline]
    pub fn has_mana(self) -> bool {
        self.offers().has(Need::Mana)
    }

    /// Both players pick a card at once, and do not take turns.
    #[inline]
    pub fn has_sealed_picks(self) -> bool {
        self.offers().has(Need::SealedPicks)
    }

    pub fn body_of(self, kind: Kind) -> Body {
        if self.has_lines() && kind == Kind::Magic { Body::Spell } else { Body::Fighter }
    }

    pub fn default_rules(self) -> Rules {
        let (shape, copies, hand, max_rounds, strong, weak) = match self {
            ModeKind::Clash => (DeckShape::Mixed { cards: 4 }, 1, 2, 100, 2_000, 500),
            ModeKind::Field => (DeckShape::Split { monsters: 3, magic: 5 }, 1, 3, 200, 1_500, 700),
            ModeKind::Siege => (DeckShape::Mixed { cards: 30 }, 2, 3, 200, 1_500, 700),
        };
        let [strong, weak] = [strong, weak].map(Factor::from_thousandths);
        let resources = Resources { open_decks: !self.has_mana(), ..Resources::default() };
        Rules { mode: self, shape, copies, hand, max_rounds, strong, weak, elements: ElementsRule::Always, resources }
    }
}
