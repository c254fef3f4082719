//! All that both players can see, and the streams of chance, which they cannot.

use std::hint::select_unpredictable;

use super::{BySeat, Happening, Log, Piece, Positions, Rulebook, Seat, Slot, Stat, Strike, Zone};
use crate::catalog::{CardId, EffectId, ElementId, Flag, Step, Verdict, keywords, limits};
use crate::rng::{Rng, derive};

/// It is not `Clone`, and only a mutable table gives out chance, so a `&Table` tells nothing of what is to come.
pub struct Table {
    pieces: Box<[Piece; Slot::CAPACITY]>,
    facts: Facts,
    draws: BySeat<Rng>,
    dice: BySeat<Rng>,
    /// The pieces changed since the last copy or restore, by index. Only field monsters are sure to fit.
    touched: u32,
}

/// What a table holds besides its pieces.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    /// How many cards each seat brought.
    pub sizes: BySeat<u8>,
    pub carry: BySeat<i32>,
    /// Those completed.
    pub rounds: u32,
    pub last: Option<Exchange>,
    pub ending: Option<Ending>,
    pub lines: BySeat<Line>,
    /// By origin and place, the cards that were marked to leave or fell to 0 hp. They may have healed since.
    pub fading: BySeat<u64>,
    pub(super) spent: Spent,
}

/// What scripts have used of a battle's limits: operations in the low half, printed bytes in the high one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Spent(u64);

impl Spent {
    pub fn new(operations: u32, printed_bytes: u32) -> Spent {
        Spent(u64::from(printed_bytes) << 32 | u64::from(operations))
    }

    #[inline]
    pub fn passes(self, operations: u32, printed_bytes: u32) -> bool {
        self.0 as u32 > operations || (self.0 >> 32) as u32 > printed_bytes
    }
}

impl std::ops::AddAssign for Spent {
    #[inline]
    fn add_assign(&mut self, more: Spent) {
        self.0 += more.0;
    }
}

impl std::ops::Sub for Spent {
    type Output = Spent;

    fn sub(self, earlier: Spent) -> Spent {
        Spent(self.0 - earlier.0)
    }
}

/// One side's field monsters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub all: Positions,
    pub living: Positions,
    pub active: Positions,
    pub guards: Positions,
    pub stunned: Positions,
    /// Those with a `turn_end` rule.
    pub ticking: Positions,
    /// Those with a `death` rule.
    pub parting: Positions,
}

/// How a round or an attack went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exchange {
    pub winner: Option<Seat>,
    pub damage: BySeat<i32>,
}

impl Exchange {
    /// Of a clash round, given the verdict of the first of its two cards.
    #[inline(always)]
    pub fn excess(damage: [i32; 2], verdict: Verdict) -> i32 {
        let lead = damage[0] - damage[1];
        let margin = select_unpredictable(verdict == Verdict::Won, lead, -lead).max(0);
        select_unpredictable(verdict == Verdict::Tie, 0, margin)
    }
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
        RoundLimit = "round-limit",
        Conceded = "conceded",
        Forfeit = "forfeit",
    }
}

impl Default for Table {
    fn default() -> Table {
        let idle = || BySeat::new(|_| Rng::new(0));
        let pieces = Box::new([Piece::BLANK; Slot::CAPACITY]);
        Table { pieces, facts: Facts::default(), draws: idle(), dice: idle(), touched: 0 }
    }
}

impl Table {
    /// Empties the table. Each seat's draws and dice come from its own seed, so that one deck's luck
    /// does not depend on the other deck or on the seat.
    #[inline]
    pub fn clear(&mut self, seeds: BySeat<u64>) {
        self.facts = Facts::default();
        self.draws = BySeat::new(|seat| Rng::new(derive(seeds[seat], 1)));
        self.dice = BySeat::new(|seat| Rng::new(derive(seeds[seat], 2)));
    }

    /// Puts a card in `seat`'s next slot.
    #[inline]
    pub fn add(&mut self, rulebook: &Rulebook, seat: Seat, card: CardId) -> Slot {
        let slot = self.next_slot(seat);
        self.pieces[slot.index()] = *rulebook.piece(card);
        self.pieces[slot.index()].holder = seat;
        slot
    }

    /// Like [`Table::add`] for field magic.
    #[inline]
    pub fn add_spell(&mut self, seat: Seat, card: CardId) -> Slot {
        let slot = self.next_slot(seat);
        self.pieces[slot.index()].become_spell(card, seat);
        slot
    }

    #[inline]
    fn next_slot(&mut self, seat: Seat) -> Slot {
        self.sizes[seat] += 1;
        Slot::new(seat, usize::from(self.sizes[seat]) - 1)
    }

    /// Becomes a copy of `other` with a future of its own. It must never have held cards of another set.
    #[inline]
    pub fn imagine(&mut self, other: &Table, viewer: Seat, rng: &mut Rng) {
        self.imagine_with(other, BySeat::facing(viewer, rng.fork(), rng.fork()));
        self.draws = BySeat::facing(viewer, rng.fork(), rng.fork());
    }

    /// Becomes a copy of `other` with these dice, for a look ahead that draws no cards.
    #[inline]
    pub fn imagine_with(&mut self, other: &Table, dice: BySeat<Rng>) {
        let used = 2 * usize::from(other.sizes[Seat::A].max(other.sizes[Seat::B]));
        let monsters = 2 * (other.lines[Seat::A].all | other.lines[Seat::B].all).len();
        let fighters = if monsters == 0 { used } else { monsters.min(used) };
        self.pieces.iter_mut().zip(&other.pieces[..fighters]).for_each(|(piece, original)| piece.copy(original));
        for (spell, original) in self.pieces[fighters..used].iter_mut().zip(&other.pieces[fighters..used]) {
            spell.become_spell(original.card(), original.holder);
        }
        self.touched = 0;
        self.restore(other);
        self.dice = dice;
    }

    #[inline]
    pub fn both_dice(&mut self) -> &mut BySeat<Rng> {
        &mut self.dice
    }

    #[inline]
    pub(super) fn peek_dice(&self) -> &BySeat<Rng> {
        &self.dice
    }

    /// In field, undoes all that happened here since this was made a copy of `original`. The dice roll on.
    #[inline]
    pub fn restore(&mut self, original: &Table) {
        for slot in self.touched() {
            self.pieces[slot.index()].copy(&original[slot]);
        }
        self.touched = 0;
        // A look ahead has the limits of a whole battle, so that skipping one can never change a result.
        self.facts = Facts { spent: Spent::default(), ..original.facts };
    }

    /// In field, the monsters that may have changed since the last copy or restore.
    #[inline]
    pub fn touched(&self) -> impl Iterator<Item = Slot> + use<> {
        let mut rest = self.touched;
        std::iter::from_fn(move || {
            let slot = (rest != 0).then(|| Slot::from_index(rest.trailing_zeros() as u8))?;
            rest &= rest - 1;
            Some(slot)
        })
    }

    /// The only way to change a piece.
    #[inline]
    pub fn touch(&mut self, slot: Slot) -> &mut Piece {
        self.touched |= 1 << (slot.index() % 32);
        &mut self.pieces[slot.index()]
    }

    #[inline]
    pub fn draws(&mut self, seat: Seat) -> &mut Rng {
        &mut self.draws[seat]
    }

    /// `a`'s, then `b`'s.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let sizes = self.sizes;
        Seat::BOTH.into_iter().flat_map(move |seat| (0..sizes[seat].into()).map(move |place| Slot::new(seat, place)))
    }

    pub fn has(&self, slot: Slot) -> bool {
        slot.place() < self.sizes[slot.origin()].into()
    }

    /// Whether the card is field magic, which has no numbers and never fights.
    pub fn is_spell(&self, slot: Slot) -> bool {
        let monsters = self.lines[slot.origin()].all;
        !monsters.is_empty() && !monsters.contains(slot.place())
    }

    /// Brings a field monster's [`Line`] up to date with its piece.
    #[inline]
    pub fn update_line(&mut self, slot: Slot) {
        let (piece, line) = (&self.pieces[slot.index()], &mut self.facts.lines[slot.origin()]);
        if !line.all.contains(slot.place()) {
            return;
        }
        line.living.set(slot.place(), piece.zone != Zone::Dead);
        line.active.set(slot.place(), piece.zone == Zone::Field);
        line.guards.set(slot.place(), piece.has_flag(Flag::Guard));
        line.stunned.set(slot.place(), piece.has_flag(Flag::Stunned));
        line.ticking.set(slot.place(), piece.has_rules_in(Step::TurnEnd));
        line.parting.set(slot.place(), piece.has_rules_in(Step::Death));
    }

    #[inline]
    pub fn add_hp(&mut self, slot: Slot, number: i32) {
        let piece = self.touch(slot);
        piece.add_hp(number);
        let has_fallen = piece[Stat::Hp] == 0;
        self.fading[slot.origin()] |= u64::from(has_fallen) << slot.place();
    }

    /// Turns the attack of `seat`'s `card` into its damage against `foe`, and spends the seat's carry.
    #[inline]
    pub fn strike(&mut self, rulebook: &Rulebook, seat: Seat, card: Slot, foe: Slot, log: &mut impl Log) {
        let carry = std::mem::take(&mut self.carry[seat]);
        let (piece, other) = (&self[card], &self[foe]);
        let (attack, defense, factor) = (piece[Stat::Attack], other[Stat::Defense], rulebook.factor(piece, other));
        let carried = (attack + carry).clamp(0, limits::NUMBER);
        let scaled = factor.times(carried);
        let damage = (scaled - defense).max(0);
        log.struck(card, factor);
        let (element, against) = (piece.element(), other.element());
        log.note(|| {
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
        self.touch(card)[Stat::Damage] = damage;
    }

    pub fn end(&mut self, winner: Option<Seat>, reason: EndReason, log: &mut impl Log) {
        self.ending = Some(Ending { winner, reason });
        log.note(|| Happening::Ended(Ending { winner, reason }));
    }

    /// Counts a round, and ends the battle if a seat has nothing left, for `reason`, or at the round limit.
    #[inline]
    pub fn finish_round(&mut self, rulebook: &Rulebook, stands: BySeat<bool>, reason: EndReason, log: &mut impl Log) {
        self.rounds += 1;
        if !(stands[Seat::A] & stands[Seat::B]) {
            self.end(Seat::BOTH.into_iter().find(|&seat| stands[seat]), reason, log);
        } else if self.rounds >= rulebook.rules.max_rounds {
            self.end(None, EndReason::RoundLimit, log);
        }
    }

    /// Sets a card's element and effects outright, to take up a battle from a saved state.
    /// Effects past the limit are left out.
    pub fn overwrite(&mut self, rulebook: &Rulebook, slot: Slot, element: ElementId, effects: &[(EffectId, i32)]) {
        let piece = self.touch(slot);
        (piece[Stat::Element], piece.effect_count) = (element.0.into(), 0);
        let _ = effects.iter().try_for_each(|&(effect, amount)| piece.gain(effect, amount));
        rulebook.reindex(piece);
        self.update_line(slot);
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
    type Output = Piece;

    #[inline]
    fn index(&self, slot: Slot) -> &Piece {
        &self.pieces[slot.index()]
    }
}
