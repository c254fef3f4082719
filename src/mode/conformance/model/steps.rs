//! Steps: rules decide, changes apply, auras follow, and events wait their turn.

use super::reading::Reading;
use super::{Deed, Endless, Event, Flow, Model};
use crate::battle::{BySeat, Seat, Slot};
use crate::catalog::{
    Action, Body, Change, Flag, Kind, Layer, Numbers, Reach, Rule, Selection, Step, Verb, Whose, Zone, limits,
};
use crate::rng::Rng;

/// A rule, as a card has it.
#[derive(Clone, Copy)]
struct Written<'a> {
    rule: &'a Rule,
    source: (&'static str, u16),
    amount: i32,
    numbers: &'a Numbers,
}

impl<'a> Model<'a> {
    /// Those of its race, its effects and itself that hear the event.
    fn rules(&self, me: Slot, event: Event) -> Vec<Written<'a>> {
        let (catalog, card, is_ally) = (self.catalog, self.card(me), self[me].holder == self[event.it].holder);
        let is_of_a_player = event.it.is_player() && event.step != Step::Use;
        let hears = |whose: &Whose| match whose {
            _ if event.step.is_of_a_side() => *whose == Whose::Any || is_ally != (*whose == Whose::Foe),
            Whose::Me => me == event.it,
            _ if !self.is_in_play(me) => false,
            Whose::Player => is_of_a_player && is_ally,
            Whose::Opponent => is_of_a_player && !is_ally,
            _ if me == event.it || is_of_a_player => false,
            Whose::Ally => is_ally,
            Whose::Foe => !is_ally,
            Whose::Any => true,
        };
        let mut found = Vec::new();
        let mut add = |rules: &'a [Rule], source, amount, numbers| {
            let is_chosen = |rule: &Rule| rule.choice.is_none_or(|choice| choice == event.choice);
            let rules = rules.iter().filter(|it| it.step == event.step && is_chosen(it) && it.of.iter().any(hears));
            found.extend(rules.map(|rule| Written { rule, source, amount, numbers }));
        };
        if let Some(race) = card.race {
            add(&catalog.races[race].rules, ("race", race.0), 0, &catalog.races[race].numbers);
        }
        for &(effect, amount) in &self.looks(me).effects {
            add(&catalog.effects[effect].rules, ("effect", effect.0), amount, &catalog.effects[effect].numbers);
        }
        add(&card.rules, ("card", self[me].base.id.0), card.amount, &card.numbers);
        found
    }

    pub(super) fn has_rules_for(&self, me: Slot, event: Event) -> bool {
        !self.rules(me, event).is_empty()
    }

    fn decide(&self, me: Slot, event: Event, written: Written, dice: &mut BySeat<Rng>) -> Option<Vec<Deed>> {
        let Written { rule, source, amount, numbers } = written;
        let reading = Reading { model: self, me, event, amount, numbers };
        let &Action::Change { ref to, mut change, ref number, other } = &rule.action else { panic!("a script") };
        reading.fires(rule).filter(|&fires| fires)?;
        let turns = rule.lasts.as_ref().map_or(Some(0), |lasts| Some(reading.number(lasts)?.max(1)))?;
        let other = match other {
            Some(other) => Some(*reading.select(&Selection::of(other), dice)?.first()?),
            None => None,
        };
        if let Some(number) = number {
            change = change.with_number(reading.number(number)?);
        }
        let mut targets =
            if change.verb.row().reach == Reach::Event { vec![event.it] } else { reading.select(to, dice)? };
        targets.retain(|&target| {
            let meets =
                change.verb.row().reach != Reach::Meeting || [Some(event.it), event.others[0]].contains(&Some(target));
            meets
                && change.verb.works_on(self.catalog.mode(), self[target].body)
                && other.is_none_or(|it| self[it].body == Body::Fighter)
        });
        let other = other.map(|it| (it, self[it].base.clone(), self[it].hp.min(self[it].base.max_hp)));
        let deed = |target: Slot| {
            let (sides, other) = ([self[target].holder, self[me].holder], other.clone());
            Deed { change, target, maker: me, source, step: event.step, sides, turns, other }
        };
        Some(targets.into_iter().map(deed).collect())
    }

    fn is_warded_off(&self, deed: &Deed) -> bool {
        let is_magic = !deed.maker.is_player() && self.card(deed.maker).kind == Kind::Magic;
        let is_foe = self.pieces.get(&deed.target).is_some_and(|target| target.holder != self[deed.maker].holder);
        let is_aimed = deed.change.verb.row().reach != Reach::Event;
        is_magic && is_foe && is_aimed && !self.is_out(deed.target) && self.has_flag(deed.target, Flag::MagicImmune)
    }

    /// What each card makes of an event, in the three groups.
    fn gather(&mut self, parts: &[(Slot, Event)]) -> Vec<Deed> {
        let (mut dice, mut deeds) = (self.dice.clone(), Vec::new());
        for &(me, event) in parts {
            for written in self.rules(me, event) {
                deeds.extend(self.decide(me, event, written, &mut dice).unwrap_or_default());
            }
        }
        self.dice = dice;
        deeds.retain(|deed| !self.is_warded_off(deed));
        deeds.sort_by_key(|deed| (deed.maker != deed.target, deed.sides[0] != deed.sides[1]));
        deeds
    }

    fn carry_out(&mut self, deeds: Vec<Deed>) {
        for deed in deeds.iter().filter(|deed| deed.step != Step::Start) {
            let maker = self.at(deed.maker);
            maker.is_revealed |= maker.zone == Zone::Hand;
            if maker.zone == Zone::Trap {
                maker.zone = Zone::Used;
            }
        }
        for mut deed in deeds {
            if !self
                .pieces
                .get(&deed.target)
                .is_some_and(|target| deed.change.verb.works_on(self.catalog.mode(), target.body))
            {
                continue;
            }
            if deed.change.verb == Verb::AddHp && deed.change.number < 0 {
                deed.change.number = -self.harm(deed.target, -deed.change.number, deed.maker);
            }
            self.apply(&deed);
        }
    }

    /// Those that `fit`, the mover's first.
    pub(super) fn everyone(&self, fit: impl Fn(Slot) -> bool) -> Vec<Slot> {
        [self.mover, self.mover.other()].into_iter().flat_map(|seat| self.held(seat, seat, &fit)).collect()
    }

    /// One step for events that come together. A card hears those of its own side first. Tells if any rule acted.
    fn step(&mut self, events: &[Event]) -> bool {
        let mut parts = Vec::new();
        for me in self.everyone(|slot| self.is_in_play(slot) || events.iter().any(|event| event.it == slot)) {
            let (side, mut heard) = (self[me].holder, events.to_vec());
            heard.retain(|event| !(event.step == Step::Cast && event.it == me && self[me].body == Body::Spell));
            heard.sort_by_key(|event| (self[event.it].holder != side, event.it.relative_to(side)));
            parts.extend(heard.into_iter().map(|event| (me, event)));
        }
        let deeds = self.gather(&parts);
        let has_acted = !deeds.is_empty();
        self.carry_out(deeds);
        has_acted
    }

    pub(super) fn run(&mut self, events: &[Event]) -> Flow {
        self.work_out_auras()?;
        self.step(events);
        self.react()
    }

    /// The two cards run their own rules, and then all hear of them. If one side holds both, the one it played is first.
    pub(super) fn meet(&mut self, step: Step, sides: [Event; 2]) -> Flow {
        let mut sides = sides.map(|event| Event { step, ..event });
        if !self.has_lines && self[sides[0].it].holder == Seat::B {
            sides.reverse();
        }
        let mut parts = Vec::from(sides.map(|event| (event.it, event)));
        for me in self.everyone(|slot| self.is_in_play(slot)) {
            let first = usize::from(self[sides[0].it].holder != self[me].holder);
            parts
                .extend([sides[first], sides[1 - first]].into_iter().filter(|event| event.it != me).map(|it| (me, it)));
        }
        let deeds = self.gather(&parts);
        self.carry_out(deeds);
        self.react()
    }

    pub(super) fn run_for_sides(&mut self, step: Step, seats: &[Seat]) -> Flow {
        self.step_for_sides(step, seats);
        self.react()
    }

    fn step_for_sides(&mut self, step: Step, seats: &[Seat]) -> bool {
        let mut parts = Vec::new();
        for &seat in seats {
            let mut cards = self.held(seat, seat, |slot| step == Step::Start || self.is_in_play(slot));
            if step == Step::Start {
                cards.sort_by_key(|slot| (slot.is_player(), slot.relative_to(seat)));
            }
            cards.extend(self.held(seat.other(), seat.other(), |slot| self.is_in_play(slot)));
            parts.extend(cards.into_iter().map(|me| (me, Event::new(step, Slot::player(seat), None))));
        }
        let deeds = self.gather(&parts);
        let has_acted = !deeds.is_empty();
        self.carry_out(deeds);
        has_acted
    }

    /// Each rule sees the changes of those before it, though not what other cards will make of them.
    pub(super) fn cast(&mut self, event: Event) -> Flow {
        let (mut ahead, mut deeds) = (self.clone(), Vec::new());
        for written in self.rules(event.it, event) {
            for deed in ahead.decide(event.it, event, written, &mut self.dice).unwrap_or_default() {
                if !self.is_warded_off(&deed) {
                    ahead.apply(&deed);
                    deeds.push(deed);
                }
            }
        }
        self.carry_out(deeds);
        self.events.push_back(event);
        self.react()
    }

    pub(super) fn allows(&mut self, event: Event) -> Flow<bool> {
        self.run(&[event])?;
        Ok(!self.cancelled.remove(&(event.step, event.it)))
    }

    /// What is left of the hp that a monster is about to lose.
    pub(super) fn harm(&mut self, monster: Slot, points: i32, cause: Slot) -> i32 {
        if points == 0 || self.points.is_some() || self.is_out(monster) || self.is_put_away(monster) {
            return points;
        }
        let points = *self.points.insert(points.min(limits::NUMBER));
        self.step(&[Event { points, ..Event::new(Step::BeforeHurt, monster, Some(cause)) }]);
        let is_spared = self.cancelled.remove(&(Step::BeforeHurt, monster)) || self.is_put_away(monster);
        self.points.take().filter(|_| !is_spared).unwrap_or(0)
    }

    pub(super) fn react(&mut self) -> Flow {
        self.work_out_auras()?;
        while !self.events.is_empty() {
            let events: Vec<Event> = self.events.drain(..if self.has_lines { 1 } else { self.events.len() }).collect();
            let Event { step, it, .. } = events[0];
            let has_acted =
                if step.is_of_a_side() { self.step_for_sides(step, &[it.origin()]) } else { self.step(&events) };
            if has_acted {
                self.lengthen_chain(events.len())?;
                self.work_out_auras()?;
            }
        }
        Ok(())
    }

    pub(super) fn lengthen_chain(&mut self, links: usize) -> Flow {
        self.chain += links as u32;
        if self.chain > limits::EVENTS { Err(Endless) } else { Ok(()) }
    }

    fn work_out_auras(&mut self) -> Flow {
        let is_trait = |aura: &&Deed| aura.change.verb.row().layer == Some(Layer::Trait);
        let gist = |aura: &Deed| (aura.maker, aura.source, aura.target, aura.change);
        let old = std::mem::take(&mut self.auras);
        let makers = Seat::BOTH.into_iter().flat_map(|seat| self.held(seat, seat, |slot| self.is_in_play(slot)));
        let parts: Vec<_> = makers.map(|me| (me, Event::new(Step::Aura, me, None))).collect();
        for _ in 0..=limits::AURA_PASSES {
            let mut found = self.gather(&parts);
            found.retain(|aura| !self.is_out(aura.target));
            if found.iter().filter(is_trait).map(gist).eq(self.auras.iter().map(gist)) {
                self.auras = found;
                self.follow_max_hp(old);
                return Ok(());
            }
            self.auras = found.iter().filter(is_trait).cloned().collect();
        }
        Err(Endless)
    }

    /// An aura that raises max_hp raises hp with it. When it ends, hp falls only as far as the new maximum.
    fn follow_max_hp(&mut self, mut old: Vec<Deed>) {
        let gist = |aura: &Deed| (aura.maker, aura.source, aura.target, Change::bare(aura.change.verb));
        let touched: Vec<Slot> = old.iter().chain(&self.auras).map(|aura| aura.target).collect();
        for aura in
            self.auras.clone().iter().filter(|aura| [Verb::AddMaxHp, Verb::SetMaxHp].contains(&aura.change.verb))
        {
            let floor = if aura.change.verb == Verb::SetMaxHp { self[aura.target].base.max_hp } else { 0 };
            let was = old.iter().position(|was| gist(was) == gist(aura)).map_or(0, |at| old.remove(at).change.number);
            self.at(aura.target).hp += (aura.change.number - was.max(floor)).max(0);
        }
        touched.into_iter().for_each(|slot| self.hold_hp(slot));
    }

    fn hold_hp(&mut self, slot: Slot) {
        self.at(slot).hp = self[slot].hp.min(self.looks(slot).max_hp);
    }

    /// A turn of these seats ends.
    pub(super) fn expire(&mut self, seats: &[Seat]) -> Flow {
        let mut lasting = std::mem::take(&mut self.lasting);
        lasting.iter_mut().filter(|it| seats.contains(&self[it.target].holder)).for_each(|it| it.turns -= 1);
        let ended: Vec<Deed>;
        (ended, self.lasting) = lasting.into_iter().partition(|it| it.turns == 0);
        ended.iter().for_each(|it| self.hold_hp(it.target));
        self.react()
    }
}
