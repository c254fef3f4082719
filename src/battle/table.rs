//! All that both players can see, and which card each slot is: a secret, where deck lists are.

use super::entity::{Held, Likeness};
use super::pending::Pending;
use super::rulebook::Printed;
use super::{BySeat, Entity, Happening, Line, Log, Move, Positions, Rulebook, Seat, Slot, Stat, Strike};
use crate::catalog::{
    Body, CardId, EffectId, Factor, Flag, Keyword, ModeKind, Resources, Step, Zone, keywords, limits,
};

/// The entities come first, here and in a battle, so that the hot loops need one address for all three.
#[repr(C)]
pub struct Table {
    entities: [Entity; Slot::CAPACITY],
    /// Each entity has a stretch of these, and moves to the end when it needs more room. The first is nobody's.
    effects: Vec<Held>,
    /// The changes that last for a time, oldest first, each with the turns that it has left;
    pub lasting: Vec<Pending>,
    /// and those of the auras that hold.
    pub(super) auras: Vec<Pending>,
    /// What each card that has such modifiers is without them.
    pub(super) bases: Vec<(Slot, Likeness)>,
    facts: Facts,
}

/// What a table holds besides its entities.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub mode: ModeKind,
    /// Those of the mode and the rules.
    pub has_lines: bool,
    pub has_mana: bool,
    lane_size: u8,
    /// The positions of all the lanes.
    pub places: Positions,
    pub mana: BySeat<i32>,
    pub max_mana: BySeat<i32>,
    /// Those made in this turn, where it can have several.
    pub moves: u8,
    /// How many slots each seat has filled.
    pub sizes: BySeat<u8>,
    pub carry: BySeat<i32>,
    /// Those completed.
    pub rounds: u32,
    /// Whose turn it is, where players take turns.
    pub mover: Seat,
    pub extra_turns: BySeat<u8>,
    /// A move that awaits its target.
    pub choosing: Option<Move>,
    /// Whether a card has made the seat win.
    pub claims: BySeat<bool>,
    pub last: Option<Exchange>,
    pub ending: Option<Ending>,
    pub lines: BySeat<Line>,
    /// Whether a card was marked to leave or fell to 0 hp. It may have healed since.
    pub has_dying: bool,
    /// Whether the player has run the `death` step in this move.
    pub is_player_mourned: BySeat<bool>,
    /// The steps in which any entity has had rules, and rules for the events of others. A battle looks for no other.
    pub(super) steps: u32,
    pub(super) hears: u32,
    /// Those of the magic cards alone.
    spell_steps: u32,
    /// What scripts have used of a battle's limits.
    pub operations: u32,
    pub(super) printed_bytes: u32,
}

impl Facts {
    const EMPTY: Facts = Facts {
        mode: ModeKind::ALL[0],
        has_lines: false,
        has_mana: false,
        lane_size: 0,
        places: Positions::NONE,
        mana: BySeat([0; 2]),
        max_mana: BySeat([0; 2]),
        moves: 0,
        sizes: BySeat([0; 2]),
        carry: BySeat([0; 2]),
        rounds: 0,
        mover: Seat::A,
        extra_turns: BySeat([0; 2]),
        choosing: None,
        claims: BySeat([false; 2]),
        last: None,
        ending: None,
        lines: BySeat([Line::EMPTY; 2]),
        has_dying: false,
        is_player_mourned: BySeat([false; 2]),
        steps: 0,
        hears: 0,
        spell_steps: 0,
        operations: 0,
        printed_bytes: 0,
    };

    /// False if no rule can run in this step.
    #[inline]
    pub fn may_run(&self, step: Step) -> bool {
        (self.steps | self.hears) & step.bit() != 0
    }

    /// False if no card can act while it is hidden.
    #[inline]
    pub(super) fn may_surprise(&self) -> bool {
        let of_spells = self.spell_steps & !(Step::Cast.bit() | Rulebook::HAS_CHOICES);
        of_spells | self.hears & Step::Cast.bit() | self.steps & Step::Drawn.bit() != 0
    }

    /// The positions of one lane, counted from 0.
    #[inline]
    pub fn lane(&self, lane: u8) -> Positions {
        Positions(Positions::first(self.lane_size.into()).0 << (lane * self.lane_size))
    }

    /// Counts from 0.
    #[inline]
    pub fn place_in_lane(&self, entity: &Entity) -> u8 {
        entity.position - entity.lane * self.lane_size
    }

    /// The positions next to a monster's, in its lane.
    pub fn beside(&self, entity: &Entity) -> Positions {
        Positions::beside(entity.position.into()) & self.lane(entity.lane)
    }

    /// The positions of a script's `allies`.
    #[inline(always)]
    pub(super) fn roster(&self, seat: Seat) -> Positions {
        if self.has_mana { self.lines[seat].living } else { self.lines[seat].all }
    }

    /// False if every move is a card with at most one target, which may be any monster of one side.
    #[inline]
    pub fn may_have_choices(&self) -> bool {
        self.steps & Rulebook::HAS_CHOICES != 0
    }
}

/// How a round or an attack went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exchange {
    pub winner: Option<Seat>,
    pub damage: BySeat<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` is a draw.
    pub winner: Option<Seat>,
    pub reason: EndReason,
}

keywords! {
    EndReason {
        NoCards = "no-cards",
        NoMonsters = "no-monsters",
        NoLife = "no-life",
        RoundLimit = "round-limit",
        Conceded = "conceded",
        Forfeit = "forfeit",
        /// The verb `win`.
        Card = "card",
    }
}

/// A card would get more effects, or the battle more changes that last, than the limit allows.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooManyEffects;

impl Default for Table {
    fn default() -> Table {
        let entities = [Entity::BLANK; Slot::CAPACITY];
        Table {
            entities,
            effects: Vec::new(),
            lasting: Vec::new(),
            auras: Vec::new(),
            bases: Vec::new(),
            facts: Facts::EMPTY,
        }
    }
}

impl Clone for Table {
    fn clone(&self) -> Table {
        let mut table = Table::default();
        table.clone_from(self);
        table
    }

    /// Copies only what is in use, since a look ahead does this for every move that it tries.
    #[inline]
    fn clone_from(&mut self, other: &Table) {
        let (cards, players) = (2 * usize::from(other.sizes[Seat::A].max(other.sizes[Seat::B])), Slot::CAPACITY - 2);
        self.entities[..cards].copy_from_slice(&other.entities[..cards]);
        self.entities[players..].copy_from_slice(&other.entities[players..]);
        self.effects.clear();
        self.effects.extend_from_slice(&other.effects);
        if !(self.bases.is_empty() && other.bases.is_empty()) {
            self.lasting.clone_from(&other.lasting);
            self.auras.clone_from(&other.auras);
            self.bases.clone_from(&other.bases);
        }
        self.facts = other.facts;
    }
}

impl Table {
    /// Leaves only the two players.
    #[inline]
    pub(super) fn clear(&mut self, rulebook: &Rulebook) {
        let (mode, Resources { lanes, lane_size, .. }) = (rulebook.rules.mode, rulebook.rules.resources);
        let (has_lines, has_mana, places) = (mode.has_lines(), mode.has_mana(), Positions::first(lanes * lane_size));
        self.facts = Facts { mode, has_lines, has_mana, lane_size: lane_size as u8, places, ..Facts::EMPTY };
        self.effects.clear();
        self.effects.push(Held::default());
        self.lasting.clear();
        self.auras.clear();
        self.bases.clear();
        for seat in Seat::BOTH {
            self.put(rulebook, Slot::player(seat), rulebook.catalog().player_id(seat as usize));
        }
    }

    /// Puts a card in `seat`'s next slot, and as yet in no line or stock.
    #[inline]
    pub fn add(&mut self, rulebook: &Rulebook, seat: Seat, card: CardId) -> Slot {
        let slot = Slot::new(seat, self.sizes[seat].into());
        self.sizes[seat] += 1;
        self.put(rulebook, slot, card);
        slot
    }

    /// Before a battle, where monsters have the first slots and start in a line: [`Table::add`] and [`Table::line_up`].
    #[inline]
    pub fn add_to_reserve(&mut self, rulebook: &Rulebook, seat: Seat, card: CardId) {
        let slot = self.add(rulebook, seat, card);
        let (entity, line) = (&mut self.entities[slot.index()], &mut self.facts.lines[seat]);
        (entity.position, line.slots[slot.place() % limits::PLACES]) = (slot.place() as u8, slot);
        [line.all, line.living] = [Positions::first(slot.place() + 1); 2];
        if entity.flags != 0 || entity.has_rules_in(Step::TurnEnd) {
            line.mark(entity);
        }
    }

    /// Makes a hidden card any other, as printed. It stays in its stock.
    #[inline]
    pub fn replace(&mut self, rulebook: &Rulebook, slot: Slot, card: CardId) {
        if self.is_modified(slot) {
            self.bases.retain(|&(modified, _)| modified != slot);
            self.lasting.retain(|modifier| modifier.target != slot);
            self.auras.retain(|modifier| modifier.target != slot);
        }
        self.put(rulebook, slot, card);
    }

    #[inline(always)]
    fn put(&mut self, rulebook: &Rulebook, slot: Slot, card: CardId) {
        let (printed, entity) = (rulebook.printed(card), &mut self.entities[slot.index()]);
        // An assignment would go by way of the stack.
        std::slice::from_mut(entity).copy_from_slice(std::slice::from_ref(&printed.entity));
        (entity.holder, entity.first_effect) = (slot.origin(), self.effects.len() as u16);
        let &Entity { steps, hears, body, .. } = &printed.entity;
        (self.facts.steps, self.facts.hears) = (self.facts.steps | steps, self.facts.hears | hears);
        self.facts.spell_steps |= if body == Body::Spell { steps | hears } else { 0 };
        match printed.effects.as_array::<{ Printed::ROOM }>() {
            Some(effects) => self.effects.extend_from_slice(effects),
            None => printed.effects.iter().for_each(|&held| self.effects.push(held)),
        }
    }

    /// `a`'s cards, then `b`'s.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        self.slots_from(Seat::A)
    }

    /// The cards that began on `first`'s side, then the others. Swapping the seats does not change this order.
    #[inline]
    pub fn slots_from(&self, first: Seat) -> impl Iterator<Item = Slot> + use<> {
        let of = |seat: Seat| (0..self.sizes[seat].into()).map(move |place| Slot::new(seat, place));
        of(first).chain(of(first.other()))
    }

    #[inline]
    pub fn has(&self, slot: Slot) -> bool {
        slot.is_player() || slot.place() < self.sizes[slot.origin()].into()
    }

    /// Gives `take` the fighters of `seat`: its line's at `positions`, or without lines all that it holds, in the
    /// order of [`Table::slots_from`].
    #[inline]
    pub fn fighters(&self, seat: Seat, positions: Positions, first: Seat, mut take: impl FnMut(Slot)) {
        if self.has_lines {
            self.lines[seat].among(positions).for_each(take);
        } else {
            self.slots_from(first).for_each(|slot| {
                if (self[slot].holder == seat) & (self[slot].zone != Zone::Gone) {
                    take(slot);
                }
            });
        }
    }

    /// Appends the indices of those. Who holds which is hard to predict, so nothing branches on it.
    #[inline]
    pub(super) fn list_fighters(&self, seat: Seat, positions: Positions, first: Seat, items: &mut Vec<i64>) {
        if self.has_lines {
            return items.extend(self.lines[seat].among(positions).map(|card| card.index() as i64));
        }
        for origin in [first, first.other()] {
            for slot in (0..self.sizes[origin].into()).map(|place| Slot::new(origin, place)) {
                let count = items.len() + usize::from((self[slot].holder == seat) & (self[slot].zone != Zone::Gone));
                items.push(slot.index() as i64);
                items.truncate(count);
            }
        }
    }

    /// Oldest first.
    #[inline]
    pub fn effects(&self, slot: Slot) -> &[Held] {
        &self.effects[self[slot].first_effect.into()..][..self[slot].effect_count.into()]
    }

    /// Counts from 1. For 0 it is any number, so that no branch has to tell.
    #[inline(always)]
    pub(super) fn amount_at(&self, entity: &Entity, effect: usize) -> i32 {
        self.effects[(usize::from(entity.first_effect) + effect).wrapping_sub(1)].amount
    }

    /// Whether it is a fighter that takes every change of `maker`'s.
    #[inline(always)]
    pub(super) fn is_usual_target(&self, maker: Slot, target: Slot) -> bool {
        self[target].body == Body::Fighter && !self.is_immune(maker, target)
    }

    #[inline(always)]
    pub(super) fn is_immune(&self, maker: Slot, target: Slot) -> bool {
        let (maker, target) = (&self[maker], &self[target]);
        // As one test, since each alone is hard to predict.
        target.flags & (Flag::MagicImmune.bit() * u8::from(maker.is_magic)) != 0 && maker.holder != target.holder
    }

    #[inline]
    pub(super) fn effects_mut(&mut self, slot: Slot) -> &mut [Held] {
        let entity = &self.entities[slot.index()];
        &mut self.effects[entity.first_effect.into()..][..entity.effect_count.into()]
    }

    /// The effect's amount, if the card has it.
    #[inline]
    pub fn amount_of(&self, slot: Slot, effect: EffectId) -> Option<i32> {
        self.effects(slot).iter().find(|held| held.effect == effect).map(|held| held.amount)
    }

    /// [`Table::reindex`] must follow.
    #[inline]
    pub(super) fn gain(&mut self, slot: Slot, held: Held) -> Result<(), TooManyEffects> {
        let entity = &mut self.entities[slot.index()];
        let (first, count) = (usize::from(entity.first_effect), usize::from(entity.effect_count));
        if count == limits::EFFECTS_ON_A_CARD {
            return Err(TooManyEffects);
        }
        if entity.effect_count == entity.effect_room {
            std::hint::cold_path();
            (entity.first_effect, entity.effect_room) = (self.effects.len() as u16, 2 * entity.effect_room + 1);
            self.effects.extend_from_within(first..first + count);
            self.effects.resize(usize::from(entity.first_effect) + usize::from(entity.effect_room), held);
        }
        self.effects[usize::from(entity.first_effect) + count] = held;
        entity.effect_count += 1;
        Ok(())
    }

    /// Works out again all that follows from a card's id, element, flags and effects.
    pub(super) fn reindex(&mut self, rulebook: &Rulebook, slot: Slot) {
        let entity = &mut self.entities[slot.index()];
        rulebook.index(entity, &self.effects[entity.first_effect.into()..][..entity.effect_count.into()]);
        (self.facts.steps, self.facts.hears) = (self.facts.steps | entity.steps, self.facts.hears | entity.hears);
        self.update_line(slot);
    }

    /// [`Table::reindex`] where an effect has only been added, and no rule [tests for](Rulebook::is_tested_for) it.
    #[inline]
    pub(super) fn index_last_effect(&mut self, rulebook: &Rulebook, slot: Slot) {
        let (count, entity) = (self[slot].effect_count.into(), &mut self.entities[slot.index()]);
        rulebook.index_effect(entity, count, self.effects[usize::from(entity.first_effect) + count - 1]);
        (self.facts.steps, self.facts.hears) = (self.facts.steps | entity.steps, self.facts.hears | entity.hears);
        self.facts.lines[entity.holder].mark(entity);
    }

    /// [`Table::reindex`] where only an amount has changed.
    #[inline]
    pub(super) fn sign(&mut self, slot: Slot) {
        self[slot].signature = self[slot].signature_with(self.effects(slot));
    }

    #[inline]
    pub(super) fn is_modified(&self, slot: Slot) -> bool {
        !self.bases.is_empty() && self.bases.iter().any(|(modified, _)| *modified == slot)
    }

    pub fn likeness(&self, slot: Slot) -> Likeness {
        Likeness::of(&self[slot], self.effects(slot))
    }

    /// The card as it would be without its modifiers.
    pub fn base(&self, slot: Slot) -> Likeness {
        let base = self.bases.iter().find(|(modified, _)| *modified == slot).map(|&(_, base)| base);
        let base = base.unwrap_or_else(|| self.likeness(slot));
        base.with_hp(self[slot][Stat::Hp].min(base.max_hp))
    }

    /// False if no rule can run in a step that comes to a whole side, but those of its own monsters.
    #[inline]
    pub fn may_have_onlookers(&self, step: Step) -> bool {
        (self.hears | self.spell_steps | self[Slot::player(self.mover)].steps) & step.bit() != 0
    }

    /// False if no rule can run in this step of this card's.
    #[inline]
    pub fn may_concern(&self, slot: Slot, step: Step) -> bool {
        (self.hears | self[slot].steps) & step.bit() != 0
    }

    /// Whether cards only ever mind their own events, and each is just what its numbers and its signature say.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.hears == 0 && !self.may_run(Step::Aura) && self.bases.is_empty()
    }

    /// Makes a card that has no modifiers just like `likeness`, where it stands.
    pub fn assume(&mut self, rulebook: &Rulebook, slot: Slot, likeness: &Likeness) {
        let entity = &mut self[slot];
        entity.stats =
            [likeness.attack, entity[Stat::Damage], likeness.hp, likeness.max_hp, likeness.defense, likeness.cost];
        (entity.card, entity.added_flags, entity.effect_count) = (likeness.card, likeness.flags, 0);
        let printed = &rulebook.printed(likeness.card).entity;
        (entity.is_magic, entity.race_book, entity.own_book) = (printed.is_magic, printed.race_book, printed.own_book);
        entity.set_element(likeness.element);
        for &held in likeness.effects() {
            self.gain(slot, held).expect("a likeness keeps to the limit");
        }
        self.reindex(rulebook, slot);
    }

    /// The position that a newcomer to `seat`'s line gets: the first free one, in this `lane` if it can be. A dead
    /// monster's is free at once where there is mana, and elsewhere only when no other is.
    #[inline]
    pub fn vacancy(&self, seat: Seat, lane: u8) -> Option<usize> {
        let line = &self.lines[seat];
        let free = self.places.without(if self.has_mana { line.living } else { line.all });
        let first = (free & self.lane(lane)).places().chain(free.places()).next();
        first.or_else(|| line.all.without(line.living).places().last())
    }

    /// Where there is mana.
    #[inline]
    pub fn can_attack(&self, slot: Slot) -> bool {
        let entity = &self[slot];
        entity.zone == Zone::Field && entity.holder == self.mover && entity.is_rested()
    }

    /// Puts a monster that is in no line at a [`Table::vacancy`] of its holder's.
    #[inline]
    pub fn line_up(&mut self, slot: Slot, position: usize) {
        let line = &mut self.facts.lines[self.entities[slot.index()].holder];
        if line.all.contains(position) {
            self.entities[line.at(position).index()].position = Positions::NOWHERE;
        }
        line.slots[position] = slot;
        line.all.set(position, true);
        line.mourned.set(position, false);
        self[slot].position = position as u8;
        self[slot].lane = if self.has_mana { position as u8 / self.lane_size } else { 0 };
        self.update_line(slot);
    }

    pub fn leave_line(&mut self, slot: Slot) {
        let (position, holder) = (std::mem::replace(&mut self[slot].position, Positions::NOWHERE), self[slot].holder);
        let line = &mut self.lines[holder];
        [&mut line.all, &mut line.living, &mut line.active].into_iter().for_each(|set| set.set(position.into(), false));
    }

    /// Brings a monster's [`Line`] up to date with its entity.
    #[inline]
    pub fn update_line(&mut self, slot: Slot) {
        let entity = &self.entities[slot.index()];
        let (line, position) = (&mut self.facts.lines[entity.holder], usize::from(entity.position));
        if entity.position == Positions::NOWHERE {
            return;
        }
        line.living.set(position, entity.zone != Zone::Dead);
        line.active.set(position, entity.zone == Zone::Field);
        for marked in [&mut line.guards, &mut line.stunned, &mut line.stealthy, &mut line.ticking] {
            marked.set(position, false);
        }
        line.mark(entity);
    }

    pub fn is_spell(&self, slot: Slot) -> bool {
        self[slot].body == Body::Spell
    }

    /// Turns the attack of `seat`'s `card` into its damage against `foe`, and spends the seat's carry.
    #[inline(always)]
    pub fn strike(&mut self, rulebook: &Rulebook, seat: Seat, card: Slot, foe: Slot, log: &mut impl Log) {
        self.strike_with(rulebook.factor(&self[card], &self[foe]), seat, card, foe, log);
    }

    /// The same where the `factor` of their elements is known.
    #[inline(always)]
    pub fn strike_with(&mut self, factor: Factor, seat: Seat, card: Slot, foe: Slot, log: &mut impl Log) {
        let carry = std::mem::take(&mut self.carry[seat]);
        let (entity, other) = (&self[card], &self[foe]);
        let (attack, defense) = (entity[Stat::Attack], other[Stat::Defense]);
        let carried = (attack + carry).clamp(0, limits::NUMBER);
        let scaled = factor.times(carried);
        let damage = (scaled - defense).max(0);
        log.note(|| {
            let (element, against) = (entity.element(), other.element());
            Happening::Struck(Strike {
                card,
                attack,
                carry,
                carried,
                element,
                against,
                factor,
                scaled,
                defense,
                damage,
            })
        });
        self[card][Stat::Damage] = damage;
    }

    pub fn end(&mut self, winner: Option<Seat>, reason: EndReason, log: &mut impl Log) {
        self.ending = Some(Ending { winner, reason });
        log.note(|| Happening::Ended(Ending { winner, reason }));
    }

    /// Ends the battle if a card says so, if a seat has nothing left, for `reason`, or at the round limit.
    #[inline]
    pub fn judge(
        &mut self,
        rulebook: &Rulebook,
        [a_stands, b_stands]: [bool; 2],
        reason: EndReason,
        log: &mut impl Log,
    ) {
        if self.claims != BySeat([false; 2]) {
            std::hint::cold_path();
            self.end(Seat::BOTH.into_iter().find(|seat| !self.claims[seat.other()]), EndReason::Card, log);
        } else if !a_stands || !b_stands {
            std::hint::cold_path();
            self.end((a_stands || b_stands).then_some(if a_stands { Seat::A } else { Seat::B }), reason, log);
        } else if self.rounds >= rulebook.rules.max_rounds {
            self.end(None, EndReason::RoundLimit, log);
        }
    }
}

impl std::ops::Deref for Table {
    type Target = Facts;

    #[inline]
    fn deref(&self) -> &Facts {
        &self.facts
    }
}

impl std::ops::DerefMut for Table {
    #[inline]
    fn deref_mut(&mut self) -> &mut Facts {
        &mut self.facts
    }
}

impl std::ops::Index<Slot> for Table {
    type Output = Entity;

    #[inline]
    fn index(&self, slot: Slot) -> &Entity {
        &self.entities[slot.index()]
    }
}

impl std::ops::IndexMut<Slot> for Table {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Entity {
        &mut self.entities[slot.index()]
    }
}
