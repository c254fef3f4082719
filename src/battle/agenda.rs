//! An entity's triggers for its own fights, summons, turns and deaths. These steps come so often that each entity
//! keeps theirs at hand, less those that its own traits rule out.

use super::Positions;
use crate::catalog::Step;

/// A trigger, by its index in the rulebook, and whose it is: the number of the entity's effect from 1, or 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry(u16);

impl Entry {
    const EFFECT_BITS: u32 = 3;

    /// `None` if either does not fit.
    #[inline(always)]
    fn new(trigger: usize, effect: usize) -> Option<Entry> {
        let packed = u16::try_from(trigger << Entry::EFFECT_BITS | effect).ok()?;
        (effect >> Entry::EFFECT_BITS == 0).then_some(Entry(packed))
    }

    #[inline(always)]
    pub fn trigger(self) -> usize {
        usize::from(self.0 >> Entry::EFFECT_BITS)
    }

    #[inline(always)]
    pub fn effect(self) -> usize {
        usize::from(self.0 % (1 << Entry::EFFECT_BITS))
    }
}

/// The entries stand in the order in which their rules run: those of the race and the effects, and then the card's own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Agenda {
    entries: [Entry; Agenda::GAINED + Agenda::OWN],
    /// For each step, a bit for each of its places.
    places: [u16; Agenda::STEPS],
    gained: u8,
    own: u8,
}

impl Agenda {
    /// It is for the steps up to this one.
    pub const STEPS: usize = Step::Death as usize + 1;
    /// The room for the triggers of the race and the effects, and for the card's own.
    const GAINED: usize = 7;
    const OWN: usize = 3;
    /// The only place of a step whose triggers do not all fit. It has no entry.
    const CROWDED: u16 = 1 << 15;

    pub const EMPTY: Agenda = Agenda { entries: [Entry(0); _], places: [0; _], gained: 0, own: 0 };

    #[inline(always)]
    pub fn places(&self, step: Step) -> impl Iterator<Item = usize> + use<> {
        Positions(self.places[step as usize].into()).places()
    }

    /// `None` means that the step's triggers have to be looked up.
    #[inline(always)]
    pub fn entry(&self, place: usize) -> Option<Entry> {
        self.entries.get(place).copied()
    }

    pub fn add_own(&mut self, step: Step, trigger: usize) {
        let place = Agenda::GAINED + usize::from(self.own);
        self.own += u8::from(self.put(step, place, Entry::new(trigger, 0).filter(|_| place < self.entries.len())));
    }

    /// For the race, whose `effect` is 0, and then for each effect in turn.
    #[inline(always)]
    pub fn add_gained(&mut self, step: Step, trigger: usize, effect: usize) {
        let place = usize::from(self.gained);
        self.gained += u8::from(self.put(step, place, Entry::new(trigger, effect).filter(|_| place < Agenda::GAINED)));
    }

    /// Tells whether it took the place.
    #[inline(always)]
    fn put(&mut self, step: Step, place: usize, entry: Option<Entry>) -> bool {
        let places = &mut self.places[step as usize];
        let Some(entry) = entry.filter(|_| *places != Agenda::CROWDED) else {
            std::hint::cold_path();
            *places = Agenda::CROWDED;
            return false;
        };
        (self.entries[place], *places) = (entry, *places | 1 << place);
        true
    }
}
