//! One card or player as it stands in a battle.

use super::agenda::Agenda;
use super::rulebook::BookId;
use super::{Aim, Positions, Rulebook, Seat, Slot};
use crate::catalog::{Body, CardId, EffectId, ElementId, Flag, Step, Zone, limits};
use crate::rng::{derive, mix};

/// A card's numbers sit in one array, so that a verb reaches any by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Attack,
    Damage,
    Hp,
    MaxHp,
    Defense,
    Cost,
}

/// An effect on a card or a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Held {
    pub effect: EffectId,
    pub amount: i32,
}

impl Held {
    #[inline]
    pub(super) fn sign(self, signature: u64) -> u64 {
        mix(signature, u64::from(self.effect.0) << 32 | u64::from(self.amount as u32))
    }
}

/// Its numbers and traits are the present ones. While modifiers hold, the table keeps its base apart.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Entity {
    pub(super) stats: [i32; 6],
    /// The tests that it passes, a bit each.
    pub(super) traits: u32,
    /// For each step of a fight, a filter: no rule can fire unless the foe or the situation has one of these bits.
    pub(super) wakes: [u32; Step::IN_A_FIGHT],
    /// The steps in which it has rules for its own events, and for those of others; a bit each.
    pub(super) steps: u32,
    /// Stands for its id, element, flags, effects and amounts.
    pub(super) signature: u64,
    pub(super) hears: u32,
    pub(super) agenda: Agenda,
    pub(super) card: CardId,
    pub(super) race_book: BookId,
    pub(super) own_book: BookId,
    /// The element's index plus 1, or 0.
    pub(super) element: u16,
    /// Its stretch of the table's effects.
    pub(super) first_effect: u16,
    pub(super) effect_count: u8,
    pub(super) effect_room: u8,
    /// Of a magic card, unless it [has choices](Entity::has_choices).
    pub aim: Aim,
    pub holder: Seat,
    /// As both players see it, so a card in a hand is in zone `Deck` here.
    pub zone: Zone,
    pub body: Body,
    pub is_magic: bool,
    /// All that it has, and those of them that a verb gave it.
    pub(super) flags: u8,
    pub(super) added_flags: u8,
    /// In its holder's line, from 0.
    pub position: u8,
    /// From 0. Once it is out of the line, the last that it was in.
    pub lane: u8,
    /// Where there is mana: the attacks that it has left in this turn, whether it came in this turn, and whether it
    /// has used an ability in it.
    pub attacks: u8,
    pub is_new: bool,
    pub has_used: bool,
    /// It is of a sort that is drawn into a hand which lasts.
    pub(super) can_hide: bool,
    /// What last hurt it or marked it to leave.
    pub cause: Slot,
    pub leaves: bool,
    pub loses: bool,
    /// What it was about to do or to suffer does not happen.
    pub is_cancelled: bool,
    /// Both players know that it is in a hand.
    pub is_revealed: bool,
}

// A look ahead copies them all, and each takes two lines of the cache.
const _: () = assert!(size_of::<Entity>() == 128);

impl Entity {
    pub(super) const BLANK: Entity = Entity {
        stats: [0; 6],
        traits: 0,
        signature: 0,
        wakes: [0; Step::IN_A_FIGHT],
        agenda: Agenda::EMPTY,
        race_book: BookId::EMPTY,
        own_book: BookId::EMPTY,
        steps: 0,
        hears: 0,
        card: CardId(0),
        element: 0,
        first_effect: 0,
        effect_count: 0,
        effect_room: 0,
        aim: Aim { allies: 0, foes: 0 },
        holder: Seat::A,
        zone: Zone::Gone,
        body: Body::Spell,
        is_magic: false,
        flags: 0,
        added_flags: 0,
        position: Positions::NOWHERE,
        lane: 0,
        attacks: 0,
        is_new: false,
        has_used: false,
        can_hide: false,
        cause: Slot::NONE,
        leaves: false,
        loses: false,
        is_cancelled: false,
        is_revealed: false,
    };

    #[inline]
    pub fn card(&self) -> CardId {
        self.card
    }

    #[inline]
    pub fn element(&self) -> Option<ElementId> {
        self.element.checked_sub(1).map(ElementId)
    }

    #[inline]
    pub(super) fn set_element(&mut self, element: Option<ElementId>) {
        self.element = element.map_or(0, |element| element.0 + 1);
    }

    #[inline]
    pub fn has_flag(&self, flag: Flag) -> bool {
        self.flags & flag.bit() != 0
    }

    #[inline]
    pub fn has_rules_in(&self, step: Step) -> bool {
        self.steps & step.bit() != 0
    }

    /// Whether it has options or abilities, or needs more for its targets than an [`Aim`].
    #[inline]
    pub fn has_choices(&self) -> bool {
        self.steps & Rulebook::HAS_CHOICES != 0
    }

    /// Two entities of one set with the same signature have the same id, element, flags, effects and amounts,
    /// short of a collision in 64 bits.
    #[inline]
    pub fn signature(&self) -> u64 {
        self.signature
    }

    #[inline]
    pub(super) fn signature_with(&self, effects: &[Held]) -> u64 {
        let looks = u64::from(self.element.wrapping_sub(1)) | u64::from(self.added_flags) << 32;
        effects.iter().fold(derive(self.card.0.into(), looks), |signature, held| held.sign(signature))
    }

    /// Whether it has the same numbers, signature, zone and holder.
    #[inline]
    pub fn is_like(&self, other: &Entity) -> bool {
        (self.stats == other.stats)
            & (self.signature == other.signature)
            & (self.zone == other.zone)
            & (self.holder == other.holder)
    }

    /// Whether only its holder knows where it is.
    #[inline]
    pub fn is_hidden(&self) -> bool {
        self.can_hide && self.zone == Zone::Deck && !self.is_revealed
    }

    /// Whether it is in a hand, a deck or among the used cards, where nothing can hurt or kill it.
    #[inline]
    pub fn is_put_away(&self) -> bool {
        self.can_hide && matches!(self.zone, Zone::Deck | Zone::Used)
    }

    /// Of a monster on the field in its holder's turn, where there is mana.
    #[inline]
    pub fn is_rested(&self) -> bool {
        (self.attacks > 0) & (!self.is_new | self.has_flag(Flag::Ready)) & !self.has_flag(Flag::Stunned)
    }

    #[inline]
    pub fn is_active(&self) -> bool {
        self.zone == Zone::Field
    }

    /// Nothing changes it any more.
    #[inline]
    pub fn is_out(&self) -> bool {
        matches!(self.zone, Zone::Dead | Zone::Gone)
    }

    #[inline]
    pub(super) fn hp_in_range(&self, hp: i32) -> i32 {
        hp.min(self[Stat::MaxHp]).max(0)
    }

    /// Of a monster in a line.
    #[inline]
    pub fn is_dying(&self) -> bool {
        self.leaves | (self[Stat::Hp] == 0)
    }
}

impl std::ops::Index<Stat> for Entity {
    type Output = i32;

    #[inline]
    fn index(&self, stat: Stat) -> &i32 {
        &self.stats[stat as usize]
    }
}

impl std::ops::IndexMut<Stat> for Entity {
    #[inline]
    fn index_mut(&mut self, stat: Stat) -> &mut i32 {
        &mut self.stats[stat as usize]
    }
}

/// What a card is, apart from where it is: what a copy takes over, and what modifiers return to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Likeness {
    pub card: CardId,
    pub attack: i32,
    pub hp: i32,
    pub max_hp: i32,
    pub defense: i32,
    pub cost: i32,
    pub element: Option<ElementId>,
    /// Those that a verb gave it, a bit each.
    pub flags: u8,
    effects: [Held; limits::EFFECTS_ON_A_CARD],
    effect_count: u8,
}

impl Likeness {
    pub(super) fn of(entity: &Entity, effects: &[Held]) -> Likeness {
        let [attack, _, hp, max_hp, defense, cost] = entity.stats;
        let (card, element, flags) = (entity.card, entity.element(), entity.added_flags);
        let mut likeness = Likeness {
            card,
            attack,
            hp,
            max_hp,
            defense,
            cost,
            element,
            flags,
            effects: Default::default(),
            effect_count: 0,
        };
        likeness.set_effects(effects);
        likeness
    }

    pub(super) fn with_hp(self, hp: i32) -> Likeness {
        Likeness { hp, ..self }
    }

    pub fn effects(&self) -> &[Held] {
        &self.effects[..self.effect_count.into()]
    }

    /// Those past the limit are left out.
    pub fn set_effects(&mut self, effects: &[Held]) {
        let count = effects.len().min(self.effects.len());
        self.effects[..count].copy_from_slice(&effects[..count]);
        self.effect_count = count as u8;
    }
}
