//! A whole battle: the table, what each player hides, and the luck to come.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{BySeat, Happening, Log, Move, Pending, Rulebook, Seat, Slot, Stat, Stock, Table};
use crate::catalog::{Step, Zone, limits};
use crate::rng::{Rng, derive};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hands {
    #[default]
    Drawn,
    /// For tests and `explain`: every card that could be drawn shows in zone `deck`, and can be played, unless the
    /// mode has mana;
    Open,
    /// or each deck is drawn from its first card on.
    InOrder,
}

/// Something that rules may react to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub step: Step,
    pub it: Slot,
    /// Its targets, or its cause.
    pub others: [Slot; limits::TARGETS],
    /// The index of the move's option or ability.
    pub choice: u8,
    pub points: i32,
}

impl Event {
    #[inline]
    pub fn new(step: Step, it: Slot) -> Event {
        Event { step, it, others: [Slot::NONE; limits::TARGETS], choice: 0, points: 0 }
    }

    #[inline]
    pub fn of_move(step: Step, made: Move) -> Event {
        Event { others: made.targets, choice: made.choice_index(), ..Event::new(step, made.card) }
    }

    #[inline]
    pub fn caused_by(mut self, cause: Slot) -> Event {
        self.others[0] = cause;
        self
    }
}

/// It allocates little after its first game, so a batch reuses one, and a look ahead copies into one.
#[derive(Default)]
#[repr(C)]
pub struct Battle {
    table: Table,
    pub stocks: BySeat<Stock>,
    pub hands: Hands,
    /// An imagined battle may draw by lot, so that with the same luck two lines of play see much the same hands.
    pub is_imagined: bool,
    /// A test's position may leave a deck out. Drawing from that one does nothing.
    pub lacks_deck: BySeat<bool>,
    /// A bit for each card of a deck list that has been drawn. It is for measurements, and no copy has it.
    pub drawn: BySeat<u64>,
    pub draws: BySeat<Rng>,
    pub dice: BySeat<Rng>,
    /// `None` until it is started.
    rulebook: Option<Arc<Rulebook>>,
    /// These four are only in use during a move: the events that wait, the strikes that do, how many of both
    /// have had an effect, and the hp that a monster is about to lose.
    pub(super) events: VecDeque<Event>,
    pub strikes: VecDeque<Pending>,
    pub chain: u32,
    pub(super) points: i32,
}

impl Clone for Battle {
    fn clone(&self) -> Battle {
        let mut battle = Battle::default();
        battle.clone_from(self);
        battle
    }

    /// Nothing waits between two moves, so that is not copied.
    #[inline]
    fn clone_from(&mut self, other: &Battle) {
        self.set_table(&other.table);
        Seat::BOTH.into_iter().for_each(|seat| self.stocks[seat].copy(&other.stocks[seat]));
        (self.hands, self.is_imagined, self.points) = (other.hands, other.is_imagined, other.points);
        (self.draws, self.dice, self.lacks_deck) = (other.draws.clone(), other.dice.clone(), other.lacks_deck);
        other.rulebook.iter().for_each(|rulebook| self.bind(rulebook));
    }
}

impl Battle {
    /// Apart, so that the caller's stack frame does not have to hold one.
    #[cold]
    #[inline(never)]
    pub fn boxed() -> Box<Battle> {
        Box::default()
    }

    /// Leaves only the two players. Each seat's draws and dice come from its own seed, so that one deck's luck
    /// does not depend on the other deck or on the seat.
    #[inline]
    pub fn clear(&mut self, rulebook: &Arc<Rulebook>, seeds: BySeat<u64>, hands: Hands) {
        self.bind(rulebook);
        self.table.clear(rulebook);
        self.stocks.0.iter_mut().for_each(Stock::clear);
        self.forget_what_waits();
        (self.hands, self.is_imagined, self.lacks_deck) = (hands, false, BySeat([false; 2]));
        self.drawn = BySeat([0; 2]);
        self.draws = BySeat::new(|seat| Rng::new(derive(seeds[seat], 1)));
        self.dice = BySeat::new(|seat| Rng::new(derive(seeds[seat], 2)));
    }

    /// Threads share the rulebook, so its count is left alone where it can be.
    #[inline]
    fn bind(&mut self, rulebook: &Arc<Rulebook>) {
        if self.rulebook.as_ref().is_none_or(|own| !Arc::ptr_eq(own, rulebook)) {
            self.rulebook = Some(Arc::clone(rulebook));
        }
    }

    #[inline]
    fn forget_what_waits(&mut self) {
        self.events.clear();
        self.strikes.clear();
        self.chain = 0;
    }

    #[inline]
    fn set_table(&mut self, table: &Table) {
        self.table.clone_from(table);
        self.forget_what_waits();
    }

    /// Becomes `table` with these dice and no stocks, for a look ahead at one fight. It has the limits of a whole
    /// battle, so that skipping one can never change a result.
    #[inline]
    pub fn rehearse(&mut self, table: &Table, dice: BySeat<Rng>) {
        self.set_table(table);
        self.stocks.0.iter_mut().for_each(Stock::clear);
        (self.dice, self.table.operations, self.table.printed_bytes) = (dice, 0, 0);
    }

    /// Becomes a copy of `real` with luck of its own and fresh limits. The mode still has to deal what `viewer`
    /// cannot see.
    #[inline]
    pub fn reseed(&mut self, real: &Battle, viewer: Seat, rng: &mut Rng) {
        self.clone_from(real);
        self.dice = BySeat::facing(viewer, rng.fork(), rng.fork());
        self.draws = BySeat::facing(viewer, rng.fork(), rng.fork());
        (self.is_imagined, self.table.operations, self.table.printed_bytes) = (true, 0, 0);
    }

    #[inline]
    pub fn rulebook(&self) -> &Rulebook {
        self.rulebook.as_deref().expect("the battle has been started")
    }

    #[inline]
    pub fn table(&self) -> &Table {
        &self.table
    }

    #[inline]
    pub fn table_and_stock(&mut self, seat: Seat) -> (&Table, &mut Stock) {
        (&self.table, &mut self.stocks[seat])
    }

    /// With the rulebook, and `seat`'s stock and the stream of its draws.
    #[inline]
    pub fn for_guessing(&mut self, seat: Seat) -> (&mut Table, &Rulebook, &Stock, &mut Rng) {
        let rulebook = self.rulebook.as_deref().expect("the battle has been started");
        (&mut self.table, rulebook, &self.stocks[seat], &mut self.draws[seat])
    }

    /// Whether `viewer` knows which card a slot is.
    #[inline]
    pub fn is_known_to(&self, viewer: Seat, slot: Slot) -> bool {
        let entity = &self.table[slot];
        entity.holder == viewer || !entity.is_hidden() || self.rulebook().rules.resources.open_decks
    }

    /// Where a card truly is.
    pub fn zone(&self, slot: Slot) -> Zone {
        let (entity, stock) = (&self.table[slot], &self.stocks[self.table[slot].holder]);
        match entity.zone {
            Zone::Deck if stock.hand.contains(&slot) => Zone::Hand,
            Zone::Deck if stock.traps.contains(&slot) => Zone::Trap,
            zone => zone,
        }
    }

    /// Where `viewer` sees it, or with `None` someone who sees everything.
    pub fn zone_seen_by(&self, viewer: Option<Seat>, slot: Slot) -> Zone {
        let entity = &self.table[slot];
        match self.zone(slot) {
            Zone::Hand if self.hands == Hands::Open => Zone::Deck,
            zone if entity.is_revealed || viewer.is_none_or(|seat| seat == entity.holder) => zone,
            zone => zone.in_public(),
        }
    }

    /// Lets an event wait for its turn, in a set that has any rule for it.
    #[inline]
    pub fn raise(&mut self, rulebook: &Rulebook, event: Event) {
        if rulebook.has_rules_in(event.step) {
            self.events.push_back(event);
        }
    }

    /// Holds `hp` to the range of the monster or player.
    #[inline]
    pub fn set_hp<L: Log>(&mut self, rulebook: &Rulebook, slot: Slot, hp: i32, cause: Slot) {
        let entity = &mut self.table[slot];
        let (had, hp) = (entity[Stat::Hp], entity.hp_in_range(hp));
        entity[Stat::Hp] = hp;
        self.table.has_dying |= hp == 0;
        if L::HAS_EVENTS && hp != had && !self.table[slot].is_put_away() {
            self.table[slot].cause = if hp < had { cause } else { self.table[slot].cause };
            let event = Event::new(if hp < had { Step::Hurt } else { Step::Healed }, slot).caused_by(cause);
            self.raise(rulebook, Event { points: (hp - had).abs(), ..event });
        }
    }

    /// Moves a card from `seat`'s deck to the end of its hand. Tells whether there was one.
    #[inline(always)]
    pub fn draw(&mut self, rulebook: &Rulebook, seat: Seat, log: &mut impl Log) -> bool {
        let deck = &mut self.stocks[seat].deck;
        let Some(last) = deck.len().checked_sub(1) else {
            if self.has_mana && !self.lacks_deck[seat] {
                self.run_out(rulebook, seat, log);
            }
            return false;
        };
        let index = match self.hands {
            Hands::InOrder => (0..=last).min_by_key(|&index| deck[index]).unwrap_or(0),
            Hands::Drawn | Hands::Open => last - self.draws[seat].below(deck.len()),
        };
        let card = deck.take(index);
        self.drawn[seat] |= 1 << (card.place() % 64);
        if self.put_in_hand(rulebook, seat, card, log) {
            log.note(|| Happening::Drew { seat, cards: vec![card] });
            self.raise(rulebook, Event::new(Step::Drawn, card));
        }
        true
    }

    #[cold]
    fn run_out(&mut self, rulebook: &Rulebook, seat: Seat, log: &mut impl Log) {
        let player = &mut self.table[Slot::player(seat)];
        player.loses |= !player.has_rules_in(Step::EmptyDeck);
        log.note(|| Happening::RanOut { seat });
        self.raise(rulebook, Event::new(Step::EmptyDeck, Slot::player(seat)));
    }

    /// For a card in zone `Deck` that is in no stock. Tells whether it had room; if not, it is discarded.
    #[inline]
    pub(super) fn put_in_hand(&mut self, rulebook: &Rulebook, seat: Seat, card: Slot, log: &mut impl Log) -> bool {
        let has_room = !self.has_mana || self.stocks[seat].hand.len() < rulebook.rules.resources.max_hand;
        if has_room {
            self.stocks[seat].hand.push(card);
        } else {
            self.table[card].zone = Zone::Used;
            log.note(|| Happening::Overflowed { seat, card });
            self.raise(rulebook, Event::new(Step::Discarded, card).caused_by(Slot::player(seat)));
        }
        has_room
    }

    /// Moves a monster that has a position onto the field.
    #[inline]
    pub fn enter(&mut self, rulebook: &Rulebook, monster: Slot) {
        let entity = &mut self.table[monster];
        (entity.zone, entity.attacks, entity.is_new, entity.has_used) = (Zone::Field, 1, true, false);
        let (holder, position, is_dying) = (entity.holder, entity.position.into(), entity.is_dying());
        self.has_dying |= is_dying;
        self.lines[holder].living.set(position, true);
        self.lines[holder].active.set(position, true);
        self.raise(rulebook, Event::new(Step::Enter, monster));
    }
}

impl std::ops::Deref for Battle {
    type Target = Table;

    #[inline]
    fn deref(&self) -> &Table {
        &self.table
    }
}

impl std::ops::DerefMut for Battle {
    #[inline]
    fn deref_mut(&mut self) -> &mut Table {
        &mut self.table
    }
}
