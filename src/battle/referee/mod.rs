//! Runs the steps: finds the cards whose rules may fire, applies their changes, and follows up on what those set off.

mod auras;

use std::ops::Range;
use std::sync::Arc;

use super::agenda::Agenda;
use super::machine::{Activation, Machine};
use super::pending::{Author, Pending};
use super::rulebook::Relation;
use super::runner::{Occasion, Runner};
use super::{
    Battle, Event, Fault, Happening, Interpreter, Log, Move, Positions, Rulebook, Seat, Situation, Slot, Stat,
    modifiers,
};
use crate::catalog::{Body, Catalog, Step, Verb, Zone, limits};
use crate::order::{Order, distinct};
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

    /// Applies a step's changes, and runs the events that they raise.
    #[inline(never)]
    fn conclude<L: Log>(&mut self, battle: &mut Battle, start: usize, log: &mut L) -> Result<(), Fault> {
        self.apply(battle, if L::HAS_EVENTS { start } else { 0 }, true, log)?;
        self.react(battle, log)
    }

    fn overhear(&mut self, battle: &mut Battle, step: Step, meeting: &Meeting) -> Result<(), Fault> {
        self.seat_audience(battle, step.bit(), []);
        for at in 0..self.audience.len() {
            let me = self.audience[at];
            let first = meeting.first_side(battle);
            let own = first ^ usize::from(battle[meeting.cards[first]].holder != battle[me].holder);
            for side in [own, own ^ 1].into_iter().filter(|&side| meeting.cards[side] != me) {
                self.hear(battle, step, meeting.activation(me, side))?;
            }
        }
        Ok(())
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

    /// As [`Referee::step`].
    fn step_for_sides<L: Log>(
        &mut self,
        battle: &mut Battle,
        step: Step,
        seats: &[Seat],
        log: &mut L,
    ) -> Result<Option<Author>, Fault> {
        let start = self.begin::<L>();
        for &seat in seats {
            let it = Slot::player(seat);
            self.audience.clear();
            if step == Step::Start {
                self.audience.extend(battle.slots_from(seat).filter(|&slot| battle[slot].holder == seat).chain([it]));
            } else {
                in_play(battle, seat, &mut self.audience);
            }
            if battle.hears & step.bit() != 0 {
                in_play(battle, seat.other(), &mut self.audience);
            }
            for at in 0..self.audience.len() {
                let (me, entity) = (self.audience[at], &battle[self.audience[at]]);
                if (entity.steps | entity.hears) & step.bit() != 0 {
                    let relation = if entity.holder == seat { Relation::Me } else { Relation::Foe };
                    self.gather(
                        battle,
                        Occasion { step, relation, is_cast: false },
                        Activation::new(me, it, [Slot::NONE; _]),
                    )?;
                }
            }
        }
        let author = self.runner.machine.changes.get(start).map(|change| change.by);
        self.apply(battle, start, true, log).map(|()| author)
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

    /// Returns the author of its first change, if it made any.
    #[inline(never)]
    fn step<L: Log>(&mut self, battle: &mut Battle, events: &[Event], log: &mut L) -> Result<Option<Author>, Fault> {
        let steps = events.iter().fold(0, |steps, event| steps | event.step.bit());
        let has_rules = |battle: &Battle, event: &Event| {
            battle[event.it].has_rules_in(event.step) && !(event.step == Step::Cast && battle.is_spell(event.it))
        };
        self.seat_audience(battle, steps, events.iter().filter(|event| has_rules(battle, event)).map(|event| event.it));
        if self.audience.is_empty() {
            return Ok(None);
        }
        let (start, mut ordered) = (self.begin::<L>(), Vec::new());
        for at in 0..self.audience.len() {
            let (me, side) = (self.audience[at], battle[self.audience[at]].holder);
            if events.len() > 1 {
                ordered = as_heard_by(battle, side, events);
            }
            for event in if events.len() > 1 { &ordered } else { events } {
                if event.it != me {
                    self.hear(battle, event.step, activation(me, event))?;
                } else if me.is_player() && event.step.comes_to_players(battle.mode) {
                    let occasion = Occasion { step: event.step, relation: Relation::MeAsPlayer, is_cast: false };
                    self.gather(battle, occasion, activation(me, event))?;
                } else if has_rules(battle, event) {
                    self.gather(
                        battle,
                        Occasion { step: event.step, relation: Relation::Me, is_cast: false },
                        activation(me, event),
                    )?;
                }
            }
        }
        let author = self.runner.machine.changes.get(start).map(|change| change.by);
        self.apply(battle, start, true, log).map(|()| author)
    }

    /// The `subjects`, and whoever is in play and hears others in one of these `steps`, in the order of their rules.
    fn seat_audience(&mut self, battle: &Battle, steps: u32, subjects: impl IntoIterator<Item = Slot>) {
        self.audience.clear();
        if battle.hears & steps != 0 {
            Seat::BOTH.into_iter().for_each(|seat| in_play(battle, seat, &mut self.audience));
            self.audience.retain(|&slot| battle[slot].hears & steps != 0);
        }
        self.audience.extend(subjects);
        if self.audience.len() > 1 {
            put_in_turn(battle, &mut self.audience);
        }
    }

    fn hear(&mut self, battle: &mut Battle, step: Step, activation: Activation) -> Result<(), Fault> {
        let me = &battle[activation.me()];
        if me.hears & step.bit() == 0 || !is_in_play(battle, activation.me()) {
            return Ok(());
        }
        // A player's abilities count as its side's cards' do.
        let relation =
            match (activation.it().is_player() && step != Step::Use, me.holder == battle[activation.it()].holder) {
                (false, true) => Relation::Ally,
                (false, false) => Relation::Foe,
                (true, true) => Relation::Player,
                (true, false) => Relation::Opponent,
            };
        self.gather(battle, Occasion { step, relation, is_cast: false }, activation)
    }

    #[inline(always)]
    fn gather(&mut self, battle: &mut Battle, occasion: Occasion, activation: Activation) -> Result<(), Fault> {
        self.runner.machine.activation = activation;
        self.runner.gather(battle, &self.rulebook, occasion)
    }

    /// Returns where the step's changes will start: a `before_hurt` step comes in the middle of another's.
    #[inline(always)]
    fn begin<L: Log>(&mut self) -> usize {
        let machine = &mut self.runner.machine;
        if !(L::HAS_EVENTS && self.is_before_hurt) {
            machine.changes.clear();
            machine.likenesses.clear();
            machine.may_be_mixed = false;
        }
        if L::IS_KEPT || machine.remarks.is_some() {
            machine.remarks = L::IS_KEPT.then(Vec::new);
        }
        if L::HAS_EVENTS { machine.changes.len() } else { 0 }
    }

    /// Applies a step's changes group by group, or a cast's as they were made.
    #[inline(always)]
    fn apply<L: Log>(&mut self, battle: &mut Battle, start: usize, is_grouped: bool, log: &mut L) -> Result<(), Fault> {
        let machine = &mut self.runner.machine;
        let end = machine.changes.len();
        if is_grouped && machine.may_be_mixed && end > start + 1 {
            Pending::sort(&mut machine.changes[start..]);
        }
        let may_hurt = || machine.changes[start..].iter().any(|pending| pending.change.verb == Verb::AddHp);
        if L::IS_KEPT || L::HAS_EVENTS && (battle.may_surprise() || battle.may_run(Step::BeforeHurt) && may_hurt()) {
            return self.apply_with_care(battle, start..end, log);
        }
        let Machine { changes, likenesses, .. } = &self.runner.machine;
        let rulebook = &*self.rulebook;
        for pending in &changes[start..] {
            if modifiers::apply(battle, rulebook, pending, likenesses, log).is_err() {
                return Err(self.too_many_effects(battle, pending));
            }
        }
        if L::HAS_EVENTS {
            self.runner.machine.changes.truncate(start);
        }
        Ok(())
    }

    /// Also shows the hidden cards that have made changes, and lets rules have their say on harm.
    #[inline(never)]
    fn apply_with_care<L: Log>(
        &mut self,
        battle: &mut Battle,
        changes: Range<usize>,
        log: &mut L,
    ) -> Result<(), Fault> {
        let (machine, Range { start, end }) = (&mut self.runner.machine, changes);
        machine.changes[start..].iter().for_each(|change| show(battle, change.by, log));
        if L::IS_KEPT {
            for (maker, remark) in machine.remarks.take().into_iter().flatten() {
                let maker = &battle[maker];
                log.note(
                    || if maker.is_hidden() { Happening::Private(maker.holder, Box::new(remark)) } else { remark },
                );
            }
        }
        for at in start..end {
            let mut pending = self.runner.machine.changes[at];
            // A cast may aim at a card that it makes, whose slot or room a `before_hurt` rule has since taken.
            if !battle.has(pending.target) || !pending.change.verb.works_on(battle.mode, battle[pending.target].body) {
                continue;
            }
            if battle.may_run(Step::BeforeHurt) && pending.change.verb == Verb::AddHp && pending.change.number < 0 {
                pending.change.number =
                    -self.harm(battle, pending.target, -pending.change.number, pending.by.maker(), log)?;
            }
            if !modifiers::apply_all(battle, &self.rulebook, &[pending], &self.runner.machine.likenesses, log) {
                return Err(self.too_many_effects(battle, &pending));
            }
        }
        self.runner.machine.changes.truncate(start);
        Ok(())
    }

    #[cold]
    fn too_many_effects(&self, battle: &Battle, &Pending { by, target, .. }: &Pending) -> Fault {
        let (catalog, limit) = (self.catalog(), limits::EFFECTS_ON_A_CARD);
        let card = catalog.spelling(battle[target].card());
        let mut triggers = self.rulebook.triggers(by.book(), by.step().unwrap_or(Step::Cast)).iter();
        let script = triggers.find_map(|it| it.body.script.as_ref()).map(|script| catalog.script(script.id));
        let reason = if battle.lasting.len() > limits::LASTING_CHANGES {
            let limit = grouped(limits::LASTING_CHANGES as u64);
            format!("it passes the limit of {limit} changes with `lasts` at one time; make fewer, or shorter ones")
        } else {
            format!("it gives `{card}` another effect, past the limit of {limit} effects on one card")
        };
        by.fault(&self.rulebook, battle, script.map(|script| (script.file.clone(), script.first_line)), reason)
    }
}

#[inline]
fn activation(me: Slot, event: &Event) -> Activation {
    Activation { choice: event.choice, points: event.points, ..Activation::new(me, event.it, event.others) }
}

/// Those of a side's own cards come first.
fn as_heard_by(battle: &Battle, side: Seat, events: &[Event]) -> Vec<Event> {
    let mut ordered = events.to_vec();
    ordered.order_by_key(|event| (battle[event.it].holder != side, event.step, event.it.relative_to(side)));
    ordered
}

/// In the order of their rules, and each once.
fn put_in_turn(battle: &Battle, audience: &mut Vec<Slot>) {
    audience.sort_unstable_by_key(|&slot| {
        let entity = &battle[slot];
        (entity.holder != battle.mover, entity.position, slot.is_player(), slot.relative_to(entity.holder))
    });
    audience.dedup();
}

/// Appends a side's fighters in play, its traps, and its player.
#[inline]
fn in_play(battle: &Battle, seat: Seat, audience: &mut Vec<Slot>) {
    battle.fighters(seat, battle.lines[seat].active, seat, |card| audience.push(card));
    let first_trap = audience.len();
    battle.stocks[seat].traps.iter().for_each(|&trap| audience.push(trap));
    audience[first_trap..].sort_unstable();
    audience.push(Slot::player(seat));
}

fn is_in_play(battle: &Battle, slot: Slot) -> bool {
    match battle[slot].body {
        Body::Fighter => battle[slot].zone == if battle.has_lines { Zone::Field } else { Zone::Deck },
        Body::Spell => battle.zone(slot) == Zone::Trap,
        Body::Player => true,
    }
}

/// A hidden card cannot change anything in secret. That a card acts at the start tells nothing of where it is.
#[inline(always)]
fn show(battle: &mut Battle, by: Author, log: &mut impl Log) {
    if battle[by.maker()].is_hidden() && by.step() != Some(Step::Start) {
        let (card, holder) = (by.maker(), battle[by.maker()].holder);
        let is_trap = battle.stocks[holder].traps.remove(card);
        battle[card].is_revealed = battle.stocks[holder].hand.contains(&card);
        battle[card].zone = if is_trap { Zone::Used } else { Zone::Deck };
        log.note(|| Happening::Shown { card, is_trap });
    }
}
