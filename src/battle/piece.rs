//! One card as it stands in a battle.

use super::Seat;
use super::rulebook::BookId;
use crate::catalog::{CardId, EffectId, ElementId, Flag, Kind, RaceId, Step, keywords, limits};

keywords! {
    Zone {
        Deck = "deck",
        Hand = "hand",
        Gone = "gone",
        Reserve = "reserve",
        Field = "field",
        Dead = "dead",
        Used = "used",
    }
}

/// A card's numbers sit in one array, so that a verb or a remembered script reaches any by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Stat {
    Attack,
    Damage,
    Hp,
    MaxHp,
    Defense,
    Element,
    Card,
}

/// Where a card's rules come from, in the order in which they run: its race, its effects, itself.
pub(super) const SOURCES: usize = limits::EFFECTS_ON_A_CARD + 2;
pub(super) const RACE: usize = 0;
pub(super) const FIRST_EFFECT: usize = 1;
pub(super) const OWN: usize = SOURCES - 1;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Piece {
    pub(super) stats: [i32; 8],
    /// For each step with a foe, a filter: no rule can fire unless the foe or the situation has one of these bits.
    pub(super) wakes: [u32; 4],
    /// The tests that this card passes, a bit each.
    pub(super) traits: u32,
    pub holder: Seat,
    /// Hands are the mode's secret, so a card in a hand is in zone `Deck` here.
    pub zone: Zone,
    pub kind: Kind,
    pub leaves: bool,
    /// Stands for the card's id, element, effects and amounts.
    pub(super) signature: u64,
    /// For each step, the sources that have a rule in it, a bit each.
    pub(super) sources: [u32; Step::COUNT],
    pub loses: bool,
    pub(super) flags: u8,
    pub(super) effect_count: u8,
    pub race: Option<RaceId>,
    pub(super) books: [BookId; SOURCES],
    pub(super) amounts: [i32; SOURCES],
}

impl Piece {
    pub(super) const BLANK: Piece = Piece {
        stats: [0; 8],
        wakes: [0; 4],
        traits: 0,
        holder: Seat::A,
        zone: Zone::Gone,
        kind: Kind::Magic,
        flags: 0,
        signature: 0,
        sources: [0; Step::COUNT],
        leaves: false,
        loses: false,
        effect_count: 0,
        race: None,
        books: [BookId::EMPTY; SOURCES],
        amounts: [0; SOURCES],
    };

    /// Copies a piece of the same set. Most of one follows from its signature, and is seldom different.
    #[inline(always)]
    pub(super) fn copy(&mut self, original: &Piece) {
        if self.signature != original.signature {
            *self = *original;
        }
        let Piece { stats, holder, zone, kind, leaves, loses, .. } = *original;
        (self.stats, self.holder, self.zone, self.kind, self.leaves, self.loses) =
            (stats, holder, zone, kind, leaves, loses);
    }

    /// Of field magic, nothing but the id, kind, holder and zone is ever read.
    #[inline(always)]
    pub(super) fn become_spell(&mut self, card: CardId, holder: Seat) {
        (self[Stat::Card], self.kind, self.holder, self.zone) = (card.0.into(), Kind::Magic, holder, Zone::Deck);
    }

    #[inline]
    pub fn card(&self) -> CardId {
        CardId(self[Stat::Card] as u16)
    }

    #[inline]
    pub fn element(&self) -> ElementId {
        ElementId(self[Stat::Element] as u16)
    }

    #[inline]
    pub fn has_flag(&self, flag: Flag) -> bool {
        self.flags & 1 << flag as u8 != 0
    }

    #[inline]
    pub fn has_rules_in(&self, step: Step) -> bool {
        self.sources[step as usize] != 0
    }

    /// Two pieces of one set with the same signature have the same id, element, effects and amounts,
    /// short of a collision in 64 bits.
    #[inline]
    pub fn signature(&self) -> u64 {
        self.signature
    }

    /// Each effect with its amount, oldest first.
    #[inline]
    pub fn effects(&self) -> impl Iterator<Item = (EffectId, i32)> {
        self.effect_sources().map(|source| (self.books[source].effect(), self.amounts[source]))
    }

    /// The effect's amount, if the card has it.
    #[inline]
    pub fn amount_of(&self, effect: EffectId) -> Option<i32> {
        self.source_of(effect).map(|source| self.amounts[source])
    }

    #[inline]
    pub(super) fn effect_sources(&self) -> std::ops::Range<usize> {
        FIRST_EFFECT..(FIRST_EFFECT + usize::from(self.effect_count)).min(OWN)
    }

    #[inline]
    pub(super) fn source_of(&self, effect: EffectId) -> Option<usize> {
        self.effect_sources().find(|&source| self.books[source] == BookId::of_effect(effect))
    }
}

impl std::ops::Index<Stat> for Piece {
    type Output = i32;

    #[inline]
    fn index(&self, stat: Stat) -> &i32 {
        &self.stats[stat as usize]
    }
}

impl std::ops::IndexMut<Stat> for Piece {
    #[inline]
    fn index_mut(&mut self, stat: Stat) -> &mut i32 {
        &mut self.stats[stat as usize]
    }
}
