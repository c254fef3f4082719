//! Which of a deck's cards a game's result is evidence for.
//!
//! A small deck is all in play, so every card of it has a part in the result. Of a large one most cards stay
//! unseen, and counting those would halve each card's mark on the score and keep all of the noise. Which card comes
//! next is chance, however the game stands, so the draws are as fair a trial as the decks are.

use crate::battle::Seat;
use crate::catalog::ModeKind;
use crate::mode::Battle;

/// About as many cards as a player draws in a game. It only sizes runs.
const USUAL_DRAWS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Held,
    Drawn,
}

impl Basis {
    pub fn of(mode: ModeKind) -> Basis {
        if mode.has_mana() { Basis::Drawn } else { Basis::Held }
    }

    /// About how many of so many cards in a deck count in one game.
    pub(super) fn counting(self, cards: usize) -> usize {
        match self {
            Basis::Held => cards,
            Basis::Drawn => cards.min(USUAL_DRAWS),
        }
    }

    /// Whether a card can count for just one side, given which decks hold it.
    pub(super) fn may_decide(self, [first, second]: [bool; 2]) -> bool {
        match self {
            Basis::Held => first != second,
            Basis::Drawn => first || second,
        }
    }
}

/// The places in a seat's deck list of the cards that it has drawn.
pub fn drawn_places(battle: &Battle, seat: Seat) -> impl Iterator<Item = usize> + use<> {
    let drawn = battle.drawn[seat];
    (0..(u64::BITS - drawn.leading_zeros()) as usize).filter(move |place| drawn >> place & 1 == 1)
}
