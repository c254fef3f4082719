//! A set's `[rules]` and `[economy]`.

use super::{DeckId, ElementsRule, Factor, ModeKind, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub mode: ModeKind,
    pub shape: DeckShape,
    /// How often a deck may hold one card.
    pub copies: usize,
    /// At least 1 in clash.
    pub hand: usize,
    pub max_rounds: u32,
    pub strong: Factor,
    pub weak: Factor,
    pub elements: ElementsRule,
    pub resources: Resources,
}

/// The rules that only a mode with mana lets a set change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Resources {
    /// The second player's opening hand. The first one's is [`Rules::hand`].
    pub second_hand: usize,
    /// Cards drawn as each turn begins.
    pub draws: usize,
    pub max_hand: usize,
    pub life: i32,
    pub max_life: i32,
    /// A player's most mana before the first turn, what each turn adds to that, and where it stops.
    pub start_mana: i32,
    pub mana_growth: i32,
    pub max_mana: i32,
    pub lanes: usize,
    pub lane_size: usize,
    /// Whether both players know both deck lists.
    pub open_decks: bool,
}

impl Default for Resources {
    fn default() -> Resources {
        Resources {
            second_hand: 4,
            draws: 1,
            max_hand: 10,
            life: 30,
            max_life: 30,
            start_mana: 0,
            mana_growth: 1,
            max_mana: 10,
            lanes: 1,
            lane_size: limits::FIELD_MONSTERS,
            open_decks: false,
        }
    }
}

/// What a legal deck holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckShape {
    /// Cards of any kind.
    Mixed {
        cards: usize,
    },
    Split {
        monsters: usize,
        magic: usize,
    },
}

impl DeckShape {
    pub fn size(self) -> usize {
        match self {
            DeckShape::Mixed { cards } => cards,
            DeckShape::Split { monsters, magic } => monsters + magic,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Each rarity with the weight of its cards in packs, the commonest first. Empty if all cards are as likely.
    pub rarities: Vec<(String, u32)>,
}

impl Economy {
    /// A card without a rarity counts as one of the commonest.
    pub fn weight(&self, rarity: Option<&str>) -> u32 {
        let own = self.rarities.iter().find(|(name, _)| Some(name.as_str()) == rarity);
        own.or(self.rarities.first()).map_or(1, |&(_, weight)| weight)
    }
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
            rarities: Vec::new(),
        }
    }
}
