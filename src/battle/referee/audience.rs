//! Whose rules run in a step that other cards may hear, and in which order.

use super::{Meeting, Referee, activation};
use crate::battle::machine::Activation;
use crate::battle::pending::Author;
use crate::battle::rulebook::Relation;
use crate::battle::runner::Occasion;
use crate::battle::{Battle, Event, Fault, Log, Seat, Slot};
use crate::catalog::{Body, Step, Zone};
use crate::order::Order;

impl Referee {
    /// Returns the author of its first change, if it made any.
    #[inline(never)]
    pub(super) fn step<L: Log>(
        &mut self,
        battle: &mut Battle,
        events: &[Event],
        log: &mut L,
    ) -> Result<Option<Author>, Fault> {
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
    pub(super) fn gather(
        &mut self,
        battle: &mut Battle,
        occasion: Occasion,
        activation: Activation,
    ) -> Result<(), Fault> {
        self.runner.machine.activation = activation;
        self.runner.gather(battle, &self.rulebook, occasion)
    }

    /// As [`Referee::step`].
    pub(super) fn step_for_sides<L: Log>(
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

    pub(super) fn overhear(&mut self, battle: &mut Battle, step: Step, meeting: &Meeting) -> Result<(), Fault> {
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
}

/// Those of a side's own cards come first.
fn as_heard_by(battle: &Battle, side: Seat, events: &[Event]) -> Vec<Event> {
    let mut ordered = events.to_vec();
    ordered.order_by_key(|event| (battle[event.it].holder != side, event.step, event.it.relative_to(side)));
    ordered
}

/// In the order of their rules, and each once.
fn put_in_turn(battle: &Battle, audience: &mut Vec<Slot>) {
    audience.order_few_by_key(|&slot| {
        let entity = &battle[slot];
        (entity.holder != battle.mover, entity.position, slot.is_player(), slot.relative_to(entity.holder))
    });
    audience.dedup();
}

/// Appends a side's fighters in play, its traps, and its player.
#[inline]
pub(super) fn in_play(battle: &Battle, seat: Seat, audience: &mut Vec<Slot>) {
    battle.fighters(seat, battle.lines[seat].active, seat, |card| audience.push(card));
    let first_trap = audience.len();
    battle.stocks[seat].traps.iter().for_each(|&trap| audience.push(trap));
    audience[first_trap..].order_few_by_key(|&trap| trap);
    audience.push(Slot::player(seat));
}

fn is_in_play(battle: &Battle, slot: Slot) -> bool {
    match battle[slot].body {
        Body::Fighter => battle[slot].zone == if battle.has_lines { Zone::Field } else { Zone::Deck },
        Body::Spell => battle.zone(slot) == Zone::Trap,
        Body::Player => true,
    }
}
