//! Runs the steps for the modes, and follows up on what they set off.

mod audience;
mod auras;
mod changes;

use std::sync::Arc;

use super::agenda::Agenda;
use super::machine::{Activation, Machine};
use super::pending::{Author, Pending};
use super::rulebook::Relation;
use super::runner::{Occasion, Runner};
use super::{
    Battle, Event, Fault, Interpreter, Log, Move, Positions, Rulebook, Seat, Situation, Slot, Stat, modifiers,
};
use crate::catalog::{Catalog, Step, Zone, limits};
use crate::order::distinct;
use crate::text::grouped;

/// Two cards that meet, in the order in which their rules run.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub cards: [Slot; 2],
    pub situations: [Situation; 2],
    pub excess: [i32; 2],
    /// Whether the cards were sealed picks, `a`'s first.
    pub are_picks: bool,
}

impl Meeting {
    /// With sealed picks no seat comes first: of two cards that one side holds, the one that it played does.
    #[inline(always)]
    fn first_side(&self, battle: &Battle) -> usize {
        usize::from(self.are_picks && battle[self.cards[0]].holder == Seat::B)
    }

    /// Whether any rule of the card on this `side` may fire.
    #[inline(always)]
    fn wakes(&self, battle: &Battle, step: Step, side: usize) -> bool {
        let (me, foe) = (&battle[self.cards[side]], &battle[self.cards[side ^ 1]]);
        me.wakes[step as usize] & (foe.traits | self.situations[side].0) != 0
    }

    /// For the rules of `me` about the card on this `side`.
    #[inline(always)]
    fn activation(&self, me: Slot, side: usize) -> Activation {
        let activation = Activation::new(me, self.cards[side], [self.cards[side ^ 1], Slot::NONE, Slot::NONE]);
        Activation { situation: self.situations[side], points: self.excess[side], ..activation }
    }
}

/// The rules of one set, ready to run, on one thread. It keeps nothing of any battle, so one referee
/// serves any number of them.
pub struct Referee {
    rulebook: Arc<Rulebook>,
    runner: Runner,
    /// Harm that `before_hurt` rules do themselves does not start that step again.
    is_before_hurt: bool,
    /// Those whose rules ran last in a long chain.
    culprits: Vec<Author>,
    /// These three are only kept for their room.
    audience: Vec<Slot>,
    wave: Vec<Event>,
    old_auras: Vec<Pending>,
}

impl Referee {
    pub fn new(rulebook: &Arc<Rulebook>, interpreter: Box<dyn Interpreter>) -> Referee {
        Referee {
            rulebook: Arc::clone(rulebook),
            runner: Runner {
                machine: Machine::new(rulebook.rules.mode),
                interpreter,
                uses_programs: true,
                has_looked_wide: false,
                #[cfg(test)]
                confirmed: 0,
            },
            is_before_hurt: false,
            culprits: Vec::new(),
            audience: Vec::new(),
            wave: Vec::new(),
            old_auras: Vec::new(),
        }
    }

    /// Sends every run of a script to the interpreter. Results are the same, only slower.
    pub fn interpreting(mut self) -> Referee {
        self.runner.uses_programs = false;
        self
    }

    #[inline]
    pub fn rulebook(&self) -> &Arc<Rulebook> {
        &self.rulebook
    }

    #[inline]
    pub fn catalog(&self) -> &Arc<Catalog> {
        self.rulebook.catalog()
    }

    /// Whether any rule since the last call has looked beyond its own card and the one that it meets.
    #[inline]
    pub fn has_looked_wide(&mut self) -> bool {
        std::mem::take(&mut self.runner.has_looked_wide)
    }

    /// How many compiled runs the interpreter has repeated.
    #[cfg(test)]
    pub fn confirmed_runs(&self) -> u32 {
        self.runner.confirmed
    }

    /// Runs a step in which two cards meet, and then the events that it raises.
    #[inline(always)]
    pub fn meet<L: Log>(
        &mut self,
        battle: &mut Battle,
        step: Step,
        meeting: &Meeting,
        log: &mut L,
    ) -> Result<(), Fault> {
        let is_heard = L::HAS_EVENTS && battle.hears & step.bit() != 0;
        let are_awake = [meeting.wakes(battle, step, 0), meeting.wakes(battle, step, 1)];
        if !(are_awake[0] | are_awake[1] | is_heard) {
            return Ok(());
        }
        let start = self.begin::<L>();
        // Only where little else happens does a copy of this in each step repay its time to compile.
        if L::HAS_EVENTS || meeting.first_side(battle) == 1 {
            self.gather_meeting(battle, step, *meeting)?;
        } else {
            if are_awake[0] {
                self.runner.gather_listed(battle, &self.rulebook, step, meeting.activation(meeting.cards[0], 0))?;
            }
            if are_awake[1] {
                self.runner.gather_listed(battle, &self.rulebook, step, meeting.activation(meeting.cards[1], 1))?;
            }
        }
        self.conclude(battle, start, log)
    }

    /// The rules of both cards, and of those who listen.
    #[inline(never)]
    fn gather_meeting(&mut self, battle: &mut Battle, step: Step, meeting: Meeting) -> Result<(), Fault> {
        let first = meeting.first_side(battle);
        for side in [first, first ^ 1] {
            self.runner.gather_listed(battle, &self.rulebook, step, meeting.activation(meeting.cards[side], side))?;
        }
        if battle.hears & step.bit() == 0 { Ok(()) } else { self.overhear(battle, step, &meeting) }
    }

    /// [`Referee::run_for_sides`] at the end of a turn, where only these monsters of the mover have rules.
    #[inline(always)]
    pub fn end_turn_of<L: Log>(&mut self, battle: &mut Battle, monsters: Positions, log: &mut L) -> Result<(), Fault> {
        let (start, seat) = (self.begin::<L>(), battle.mover);
        for position in monsters.places() {
            let activation = Activation::new(battle.lines[seat].at(position), Slot::player(seat), [Slot::NONE; _]);
            self.runner.gather_listed(battle, &self.rulebook, Step::TurnEnd, activation)?;
        }
        self.conclude(battle, start, log)
    }

    /// Runs one step for these events together, and then the events that it raises.
    pub fn run<L: Log>(&mut self, battle: &mut Battle, events: &[Event], log: &mut L) -> Result<(), Fault> {
        if let ([event], false) = (events, L::HAS_EVENTS)
            && (event.step as usize) < Agenda::STEPS
        {
            let start = self.begin::<L>();
            self.runner.gather_listed(battle, &self.rulebook, event.step, activation(event.it, event))?;
            return self.conclude(battle, start, log);
        }
        self.refresh_auras(battle, log)?;
        self.step(battle, events, log)?;
        self.react(battle, log)
    }

    /// Runs a step that comes to the whole of these sides, and then the events that it raises.
    #[inline(never)]
    pub fn run_for_sides<L: Log>(
        &mut self,
        battle: &mut Battle,
        step: Step,
        seats: &[Seat],
        log: &mut L,
    ) -> Result<(), Fault> {
        self.step_for_sides(battle, step, seats, log)?;
        self.react(battle, log)
    }

    /// Runs the rules and the script of a magic card, and then the events that they raise, its own last.
    #[inline(always)]
    pub fn cast<L: Log>(&mut self, battle: &mut Battle, made: Move, log: &mut L) -> Result<(), Fault> {
        let (start, event) = (self.begin::<L>(), Event::of_move(Step::Cast, made));
        self.runner.machine.start_afresh();
        let occasion = Occasion { step: Step::Cast, relation: Relation::Me, is_cast: true };
        let own = (battle[made.card].own_book, 0);
        self.runner.gather_book(battle, &self.rulebook, own, occasion, activation(made.card, &event))?;
        self.apply(battle, start, false, log)?;
        if L::HAS_EVENTS {
            battle.raise(&self.rulebook, event);
        }
        self.react(battle, log)
    }

    /// Runs the step that comes before something, and tells whether that still happens.
    #[inline(always)]
    pub fn allows<L: Log>(&mut self, battle: &mut Battle, event: Event, log: &mut L) -> Result<bool, Fault> {
        if !L::HAS_EVENTS || !battle.may_run(event.step) {
            return Ok(true);
        }
        self.step(battle, &[event], log)?;
        // The events that follow may be about to hurt the same card, and must not take this answer for theirs.
        let is_cancelled = std::mem::take(&mut battle[event.it].is_cancelled);
        self.react(battle, log).map(|()| !is_cancelled)
    }

    /// What is left of the hp that a monster or a player is about to lose, once rules have had their say.
    #[inline(always)]
    pub fn harm<L: Log>(
        &mut self,
        battle: &mut Battle,
        monster: Slot,
        points: i32,
        cause: Slot,
        log: &mut L,
    ) -> Result<i32, Fault> {
        if !L::HAS_EVENTS
            || !battle.may_concern(monster, Step::BeforeHurt)
            || points <= 0
            || self.is_before_hurt
            || battle[monster].is_out()
            || battle[monster].is_put_away()
        {
            return Ok(points);
        }
        battle.points = points.min(limits::NUMBER);
        let event = Event { points: battle.points, ..Event::new(Step::BeforeHurt, monster).caused_by(cause) };
        let was_cancelled = std::mem::take(&mut battle[monster].is_cancelled);
        self.is_before_hurt = true;
        let outcome = self.step(battle, &[event], log);
        self.is_before_hurt = false;
        let is_cancelled = std::mem::replace(&mut battle[monster].is_cancelled, was_cancelled);
        outcome.map(|_| if is_cancelled || battle[monster].is_put_away() { 0 } else { battle.points })
    }

    /// Brings the auras up to date and runs the events that wait, until none do.
    #[inline(always)]
    pub fn react<L: Log>(&mut self, battle: &mut Battle, log: &mut L) -> Result<(), Fault> {
        if !L::HAS_EVENTS || battle.events.is_empty() & !battle.may_run(Step::Aura) {
            Ok(())
        } else {
            self.run_events(battle, log)
        }
    }

    #[inline(never)]
    fn run_events(&mut self, battle: &mut Battle, log: &mut impl Log) -> Result<(), Fault> {
        self.refresh_auras(battle, log)?;
        while let Some(&Event { step, it, .. }) = battle.events.front() {
            if battle.has_lines && !battle.may_concern(it, step) && !step.is_of_a_side() {
                battle.events.pop_front();
                continue;
            }
            // With sealed picks no seat comes first, so neither do its events.
            let count = if battle.has_lines { 1 } else { battle.events.len() };
            let mut wave = std::mem::take(&mut self.wave);
            wave.clear();
            wave.extend(battle.events.drain(..count));
            let author = match wave[..] {
                [_] if step.is_of_a_side() => self.step_for_sides(battle, step, &[it.origin()], log),
                _ => self.step(battle, &wave, log),
            }?;
            self.wave = wave;
            if let Some(author) = author {
                self.lengthen_chain(battle, author, count as u32)?;
                self.refresh_auras(battle, log)?;
            }
        }
        Ok(())
    }

    /// Counts a strike of `monster` against the limit on one move.
    pub fn count_strike(&mut self, battle: &mut Battle, monster: Slot) -> Result<(), Fault> {
        self.lengthen_chain(battle, Author::of_no_rule(monster), 1)
    }

    fn lengthen_chain(&mut self, battle: &mut Battle, by: Author, events: u32) -> Result<(), Fault> {
        if battle.chain < limits::EVENTS / 2 {
            self.culprits.clear();
        }
        battle.chain += events;
        self.culprits.push(by);
        // Most events that wait find no rule, so many more may wait than may run.
        if battle.chain <= limits::EVENTS && battle.events.len() + battle.strikes.len() <= 100 * limits::EVENTS as usize
        {
            return Ok(());
        }
        let (limit, cards) = (grouped(limits::EVENTS.into()), self.names(battle, &self.culprits));
        let reason = format!(
            "one move set off more than the limit of {limit} events, as the rules of {cards} keep triggering; give one of them an `if` that ends the chain"
        );
        Err(by.fault(&self.rulebook, battle, None, reason))
    }

    fn names(&self, battle: &Battle, authors: &[Author]) -> String {
        distinct(authors.iter().map(|by| by.name(&self.rulebook, battle))).join(" and ")
    }

    /// Counts a turn of `seats` against the changes that last.
    #[inline(always)]
    pub fn expire(&mut self, battle: &mut Battle, seats: &[Seat], log: &mut impl Log) -> Result<(), Fault> {
        if battle.lasting.is_empty() {
            return Ok(());
        }
        modifiers::expire(battle, &self.rulebook, seats, log)
            .map_err(|(ended, _)| self.too_many_effects(battle, &ended))?;
        self.react(battle, log)
    }

    /// Puts a card out of the battle, as it is without its modifiers.
    #[inline]
    pub fn retire(&self, battle: &mut Battle, card: Slot, zone: Zone) {
        if battle.is_modified(card) {
            modifiers::forget(battle, &self.rulebook, card);
        }
        let entity = &mut battle[card];
        (entity.zone, entity[Stat::Hp]) = (zone, 0);
        let (holder, position) = (entity.holder, Positions::only(entity.position.into()));
        let line = &mut battle.lines[holder];
        (line.living, line.active) = (line.living.without(position), line.active.without(position));
    }
}

#[inline]
fn activation(me: Slot, event: &Event) -> Activation {
    Activation { choice: event.choice, points: event.points, ..Activation::new(me, event.it, event.others) }
}
