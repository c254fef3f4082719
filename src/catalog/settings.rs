//! A set's `[rules]` and `[economy]`.

use super::{DeckId, ElementsRule, Factor, ModeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub shape: DeckShape,
    /// At least 1 in clash.
    pub hand: usize,
    pub max_rounds: u32,
    pub strong: Factor,
    pub weak: Factor,
    pub elements: ElementsRule,
}

/// What a legal deck holds, which also tells the mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckShape {
    Clash { cards: usize },
    Field { monsters: usize, magic: usize },
}

impl DeckShape {
    pub fn size(self) -> usize {
        match self {
            DeckShape::Clash { cards } => cards,
            DeckShape::Field { monsters, magic } => monsters + magic,
        }
    }
}

impl Rules {
    pub fn defaults(mode: ModeKind) -> Rules {
        let (shape, hand, max_rounds, strong, weak) = match mode {
            ModeKind::Clash => (DeckShape::Clash { cards: 4 }, 2, 100, 2_000, 500),
            ModeKind::Field => (DeckShape::Field { monsters: 3, magic: 5 }, 3, 200, 1_500, 700),
        };
        let [strong, weak] = [strong, weak].map(Factor::from_thousandths);
        Rules { shape, hand, max_rounds, strong, weak, elements: ElementsRule::Always }
    }

    pub fn mode(&self) -> ModeKind {
        match self.shape {
            DeckShape::Clash { .. } => ModeKind::Clash,
            DeckShape::Field { .. } => ModeKind::Field,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Economy {
    pub start_credits: u32,
    pub start_elo: i32,
    pub pack_price: u32,
    pub pack_size: u32,
    pub win_credits: u32,
    pub win_elo: i32,
    pub loss_elo: i32,
    /// A deck that new players get.
    pub starter: Option<DeckId>,
}

impl Default for Economy {
    fn default() -> Economy {
        Economy {
            start_credits: 10,
            start_elo: 100,
            pack_price: 2,
            pack_size: 4,
            win_credits: 1,
            win_elo: 5,
            loss_elo: -10,
            starter: None,
        }
    }
}
