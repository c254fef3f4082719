//! `docs/rules.md` written down sentence by sentence, with no thought of speed. It runs no scripts.

use std::collections::{BTreeMap, BTreeSet};

use crate::battle::{BySeat, Move, Seat, Slot, Zone};
use crate::catalog::limits::NUMBER;
use crate::catalog::{
    Action, CardId, CardTest, Catalog, Change, EffectId, ElementId, ElementsRule, Factor, Flag, Kind, Role, Rule, Step,
    Test, VariableSource, Verb, Verdict, Who,
};
use crate::game::{LastExchange, RoundResult, State};

#[derive(Clone, Debug, PartialEq)]
struct Fighter {
    id: CardId,
    holder: Seat,
    zone: Zone,
    element: ElementId,
    attack: i32,
    hp: i32,
    max_hp: i32,
    defense: i32,
    effects: Vec<(EffectId, i32)>,
}

pub struct Model<'a> {
    catalog: &'a Catalog,
    cards: BTreeMap<Slot, Fighter>,
    carry: BySeat<i32>,
    last: Option<LastExchange>,
    damage: BySeat<i32>,
    leaving: BTreeSet<Slot>,
    losing: BTreeSet<Slot>,
}

/// One card's part in a step.
#[derive(Clone, Copy, Default)]
struct Part {
    me: Slot,
    foe: Option<Slot>,
    role: Option<Role>,
    verdict: Option<Verdict>,
    excess: i32,
}

fn held(number: i32) -> i32 {
    number.clamp(0, NUMBER)
}

fn scaled(number: i32, factor: Factor) -> i32 {
    (i64::from(number) * i64::from(factor.thousandths()) / 1000).min(NUMBER.into()) as i32
}

impl<'a> Model<'a> {
    pub fn of(catalog: &'a Catalog, state: &State) -> Model<'a> {
        let fighters = state.cards.iter().filter_map(|(&slot, card)| {
            let [attack, hp, max_hp, defense] =
                [card.attack, card.hp, card.max_hp, card.defense].map(Option::unwrap_or_default);
            let (id, element) = (catalog.cards.find(&card.id)?, catalog.elements.find(card.element.as_ref()?)?);
            let effects =
                card.effect_amounts().map(|(id, amount)| (catalog.effects.find(id).unwrap(), amount)).collect();
            let zone = if card.zone == Zone::Hand { Zone::Deck } else { card.zone };
            Some((slot, Fighter { id, holder: card.holder, zone, element, attack, hp, max_hp, defense, effects }))
        });
        let (damage, leaving, losing) = Default::default();
        Model { catalog, cards: fighters.collect(), carry: state.carry, last: state.last, damage, leaving, losing }
    }

    #[track_caller]
    pub fn assert_is(&self, state: &State, when: &dyn std::fmt::Display) {
        let engine = Model::of(self.catalog, state);
        self.cards.iter().for_each(|(slot, card)| assert_eq!(&engine.cards[slot], card, "{slot} {when}"));
        assert_eq!((engine.carry, engine.last), (self.carry, self.last), "{when}");
    }

    /// A clash round.
    pub fn round(&mut self, cards: [Slot; 2]) {
        let parts = self.contest(cards, [None; 2], 2);
        let winner = match cards.map(|card| self.losing.contains(&card)) {
            [true, true] => None,
            [false, true] => Some(0),
            [true, false] => Some(1),
            [false, false] => (0..2).find(|&side| self.damage.0[side] > self.damage.0[1 - side]),
        };
        let excess = winner.map_or(0, |side| self.damage.0[side] - self.damage.0[1 - side]);
        self.conclude(parts, winner, excess);
        for (slot, card) in &mut self.cards {
            match winner {
                _ if self.leaving.contains(slot) => card.zone = Zone::Gone,
                Some(side) if cards.contains(slot) => card.holder = Seat::BOTH[side],
                _ => {}
            }
        }
        self.losing.clear();
    }

    /// A field turn. `cast` has the changes that a magic card's script made.
    pub fn turn(&mut self, mover: Seat, made: Move, cast: impl Iterator<Item = (Slot, Change)>) {
        match made {
            Move::Summon(me) => {
                self.cards.get_mut(&me).unwrap().zone = Zone::Field;
                self.step(Step::Summon, &[Part { me, ..Part::default() }]);
            }
            Move::Attack(attacker, defender) => self.attack([attacker, defender]),
            _ => {
                let kept: Vec<_> = cast.filter(|&(target, _)| self.accepts(target, Kind::Magic, mover)).collect();
                kept.into_iter().for_each(|(target, change)| self.apply(target, change));
            }
        }
        let mut mourned = BTreeSet::new();
        self.settle(mover, &mut mourned);
        let stands = |seat| self.cards.values().any(|card| card.holder == seat && card.zone != Zone::Dead);
        if Seat::BOTH.into_iter().all(stands) {
            let active = self.parts(mover, |_, card| card.holder == mover && card.zone == Zone::Field);
            self.step(Step::TurnEnd, &active);
            self.settle(mover, &mut mourned);
        }
    }

    fn attack(&mut self, cards: [Slot; 2]) {
        let parts = self.contest(cards, [Some(Role::Attacker), Some(Role::Defender)], 1);
        let (had, dealt) = (cards.map(|card| self.cards[&card].hp), cards.map(|card| self.damage[card.origin()]));
        let has = [held(had[0] - dealt[1]), held(had[1] - dealt[0])];
        (0..2).for_each(|side| self.cards.get_mut(&cards[side]).unwrap().hp = has[side]);
        let winner = (0..2).find(|&side| has[side] > 0 && has[1 - side] == 0);
        self.conclude(parts, winner, winner.map_or(0, |side| dealt[side] - had[1 - side]));
    }

    /// Up to the end of the `damage` step. The first `strikers` of the cards deal damage.
    fn contest(&mut self, cards: [Slot; 2], roles: [Option<Role>; 2], strikers: usize) -> [Part; 2] {
        let parts = [0, 1].map(|side| Part {
            me: cards[side],
            foe: Some(cards[1 - side]),
            role: roles[side],
            ..Part::default()
        });
        self.step(Step::Reveal, &parts);
        self.step(Step::Before, &parts);
        self.damage = BySeat::default();
        for side in 0..strikers {
            let (me, foe) = (&self.cards[&cards[side]], &self.cards[&cards[1 - side]]);
            let (rules, element) = (self.catalog.rules, &self.catalog.elements[me.element]);
            let are_monsters = [me, foe].iter().all(|card| self.catalog.cards[card.id].kind == Kind::Monster);
            let factor = match () {
                () if are_monsters && rules.elements == ElementsRule::WithMagic => Factor::ONE,
                () if element.strong.contains(&foe.element) => rules.strong,
                () if element.weak.contains(&foe.element) => rules.weak,
                () => Factor::ONE,
            };
            let carried = held(me.attack + std::mem::take(&mut self.carry[me.holder]));
            self.damage[me.holder] = held(scaled(carried, factor) - foe.defense);
        }
        self.step(Step::Damage, &parts);
        parts
    }

    fn conclude(&mut self, parts: [Part; 2], winner: Option<usize>, excess: i32) {
        let result = RoundResult::of(winner.map(|side| self.cards[&parts[side].me].holder));
        self.last = Some(LastExchange { result, damage: self.damage });
        let verdict =
            |side| winner.map_or(Verdict::Tie, |winner| if winner == side { Verdict::Won } else { Verdict::Lost });
        self.step(
            Step::After,
            &[0, 1].map(|side| Part { verdict: Some(verdict(side)), excess: excess.max(0), ..parts[side] }),
        );
    }

    fn settle(&mut self, mover: Seat, mourned: &mut BTreeSet<Slot>) {
        loop {
            let dying = self
                .parts(mover, |slot, card| card.zone != Zone::Dead && (card.hp == 0 || self.leaving.contains(slot)));
            let fresh: Vec<Part> = dying.iter().copied().filter(|part| mourned.insert(part.me)).collect();
            if fresh.is_empty() {
                for part in dying {
                    let card = self.cards.get_mut(&part.me).unwrap();
                    (card.zone, card.hp) = (Zone::Dead, 0);
                }
                return;
            }
            self.step(Step::Death, &fresh);
        }
    }

    /// The mover's first, then by position.
    fn parts(&self, mover: Seat, takes_part: impl Fn(&Slot, &Fighter) -> bool) -> Vec<Part> {
        let slots = self.cards.iter().filter(|(slot, card)| takes_part(slot, card));
        let mut parts: Vec<Part> = slots.map(|(&me, _)| Part { me, ..Part::default() }).collect();
        parts.sort_by_key(|part| part.me.origin() != mover);
        parts
    }

    fn step(&mut self, step: Step, parts: &[Part]) {
        let mut changes = Vec::new();
        for part in parts {
            let me = &self.cards[&part.me];
            let card = &self.catalog.cards[me.id];
            let of_race = card.race.map(|race| (&self.catalog.races[race].rules, 0));
            let of_effects = me.effects.iter().map(|&(effect, amount)| (&self.catalog.effects[effect].rules, amount));
            for (rules, amount) in of_race.into_iter().chain(of_effects).chain([(&card.rules, card.amount)]) {
                for rule in rules.iter().filter(|rule| rule.step == step && self.fires(rule, part)) {
                    let Action::Change { to, mut change, variable } = rule.action else { panic!("a script") };
                    if let Some(variable) = variable {
                        let number = if variable.source == VariableSource::Amount { amount } else { part.excess };
                        change.number = if variable.negated { -number } else { number };
                    }
                    let target = if to == Who::Me { part.me } else { part.foe.unwrap() };
                    if self.accepts(target, card.kind, me.holder) {
                        changes.push((to, target, change));
                    }
                }
            }
        }
        changes.sort_by_key(|&(to, ..)| to == Who::Foe);
        changes.into_iter().for_each(|(_, target, change)| self.apply(target, change));
    }

    fn fires(&self, rule: &Rule, part: &Part) -> bool {
        let holds = |test: &Test| match test {
            Test::Result(verdicts) => verdicts.contains(&part.verdict.unwrap()),
            Test::Role(roles) => roles.contains(&part.role.unwrap()),
            Test::Card(who, test) => {
                let card = &self.cards[&if *who == Who::Me { part.me } else { part.foe.unwrap() }];
                match test {
                    CardTest::Id(ids) => ids.contains(&card.id),
                    CardTest::Kind(kinds) => kinds.contains(&self.catalog.cards[card.id].kind),
                    CardTest::Race(races) => races.iter().any(|&race| self.catalog.cards[card.id].race == Some(race)),
                    CardTest::Element(elements) => elements.contains(&card.element),
                    CardTest::Effect(effects) => card.effects.iter().any(|(effect, _)| effects.contains(effect)),
                }
            }
        };
        rule.when.iter().all(holds) && (rule.unless.is_empty() || !rule.unless.iter().all(holds))
    }

    /// Field magic is not among the cards, and takes only its own `carry`.
    fn accepts(&self, target: Slot, maker: Kind, side: Seat) -> bool {
        self.cards.get(&target).is_none_or(|card| {
            let of_race = self.catalog.cards[card.id].race.map(|race| &self.catalog.races[race].flags);
            let mut flags = card.effects.iter().map(|&(effect, _)| &self.catalog.effects[effect].flags).chain(of_race);
            let is_immune = flags.any(|flags| flags.contains(&Flag::MagicImmune));
            card.zone != Zone::Dead && !(is_immune && maker == Kind::Magic && side != card.holder)
        })
    }

    fn apply(&mut self, target: Slot, change: Change) {
        let (number, effect) = (change.number, change.effect());
        let holder = self.cards.get(&target).map_or(target.origin(), |card| card.holder);
        if change.verb == Verb::Carry {
            self.carry[holder] = (self.carry[holder] + number).clamp(-NUMBER, NUMBER);
            return;
        }
        let (card, damage) = (self.cards.get_mut(&target).unwrap(), &mut self.damage[holder]);
        match (change.verb, card.effects.iter().position(|&(known, _)| known == effect)) {
            (Verb::AddAttack, _) => card.attack = held(card.attack + number),
            (Verb::ScaleAttack, _) => card.attack = scaled(card.attack, change.factor()),
            (Verb::AddDamage, _) => *damage = held(*damage + number),
            (Verb::ScaleDamage, _) => *damage = scaled(*damage, change.factor()),
            (Verb::AddHp, _) => card.hp = held(card.hp + number),
            (Verb::AddMaxHp, _) => card.max_hp = held(card.max_hp + number).max(1),
            (Verb::AddDefense, _) => card.defense = held(card.defense + number),
            (Verb::SetElement, _) => card.element = change.element(),
            (Verb::Grant, None) => card.effects.push((effect, self.catalog.effects[effect].amount)),
            (Verb::Stack, None) if number > 0 => card.effects.push((effect, held(number))),
            (Verb::Stack, Some(at)) if card.effects[at].1 + number > 0 => {
                card.effects[at].1 = held(card.effects[at].1 + number)
            }
            (Verb::Stack | Verb::RemoveEffect, Some(_)) => card.effects.retain(|&(known, _)| known != effect),
            (Verb::ClearEffects, _) => card.effects.clear(),
            (Verb::Leave, _) => self.leaving.extend([target]),
            (Verb::Lose, _) => self.losing.extend([target]),
            (Verb::Summon, _) => card.zone = Zone::Field,
            (Verb::Withdraw, _) => card.zone = Zone::Reserve,
            (Verb::Grant | Verb::Stack | Verb::RemoveEffect | Verb::Carry, _) => {}
        }
        card.hp = card.hp.min(card.max_hp);
    }
}
