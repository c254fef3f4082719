//! What each verb does.

use super::{Deed, Event, Looks, Model, Piece};
use crate::battle::{Seat, Slot};
use crate::catalog::limits::{self, NUMBER};
use crate::catalog::{Catalog, Change, Factor, Reach, Step, Verb, Zone};

pub fn held(number: i32) -> i32 {
    number.clamp(0, NUMBER)
}

pub fn scaled(number: i32, factor: Factor) -> i32 {
    (i64::from(number) * i64::from(factor.thousandths()) / 1000).min(NUMBER.into()) as i32
}

impl Looks {
    /// For the verbs that can be undone.
    pub fn alter(&mut self, catalog: &Catalog, change: Change) {
        let (number, effect) = (change.number, change.effect());
        match (change.verb, self.effects.iter().position(|&(known, _)| known == effect)) {
            (Verb::AddAttack, _) => self.attack = held(self.attack + number),
            (Verb::ScaleAttack, _) => self.attack = scaled(self.attack, change.factor()),
            (Verb::SetAttack, _) => self.attack = held(number),
            (Verb::AddDefense, _) => self.defense = held(self.defense + number),
            (Verb::ScaleDefense, _) => self.defense = scaled(self.defense, change.factor()),
            (Verb::SetDefense, _) => self.defense = held(number),
            (Verb::AddMaxHp, _) => self.max_hp = held(self.max_hp + number).max(1),
            (Verb::SetMaxHp, _) => self.max_hp = held(number).max(1),
            (Verb::AddCost, _) => self.cost = held(self.cost + number),
            (Verb::SetCost, _) => self.cost = held(number),
            (Verb::SetElement, _) => self.element = change.element(),
            (Verb::AddFlag, _) => self.added_flags.extend([change.flag()]),
            (Verb::Grant, None) => self.effects.push((effect, catalog.effects[effect].amount)),
            (Verb::Stack, None) if number > 0 => self.effects.push((effect, held(number))),
            (Verb::Stack, Some(at)) if self.effects[at].1 + number > 0 => {
                self.effects[at].1 = held(self.effects[at].1 + number)
            }
            (Verb::Stack | Verb::RemoveEffect, _) => self.effects.retain(|&(known, _)| known != effect),
            (Verb::ClearEffects, _) => self.effects.clear(),
            (Verb::Grant, Some(_)) => {}
            (verb, _) => panic!("the model does not know `{verb}`"),
        }
    }
}

impl Model<'_> {
    pub(super) fn apply(&mut self, deed: &Deed) {
        let &Deed { change, target, maker, sides: [side, own_side], .. } = deed;
        let (catalog, row, number) = (self.catalog, change.verb.row(), change.number);
        if self.is_out(target) && !row.works_on_the_dead && !(row.reach == Reach::Side && deed.step == Step::Died) {
            return;
        }
        let other = || deed.other.clone().unwrap();
        let (damage, lane) = (self.damage.get(&target).copied(), Some(self[target].lane));
        match change.verb {
            Verb::AddDamage => self.damage.extend([(target, held(damage.unwrap() + number))]),
            Verb::ScaleDamage => self.damage.extend([(target, scaled(damage.unwrap(), change.factor()))]),
            Verb::AddPoints => self.points = self.points.map(|points| held(points + number)),
            Verb::ScalePoints => self.points = self.points.map(|points| scaled(points, change.factor())),
            Verb::Carry => self.carry[side] = (self.carry[side] + number).clamp(-NUMBER, NUMBER),
            Verb::AddHp => self.set_hp(target, self[target].hp + number, maker),
            Verb::SetHp => self.set_hp(target, number, maker),
            Verb::AddMana => self.mana[side] = held(self.mana[side] + number),
            Verb::AddMaxMana => {
                self.max_mana[side] = held(self.max_mana[side] + number).min(catalog.rules.resources.max_mana)
            }
            Verb::ExtraAttack => self.at(target).attacks = self[target].attacks.saturating_add(1),
            Verb::Leave if self.is_put_away(target) => {}
            Verb::Leave => *self.at(target) = Piece { leaves: true, cause: Some(maker), ..self[target].clone() },
            Verb::Lose => self.losing.extend([target]),
            Verb::Cancel => self.cancelled.extend([(deed.step, target)]),
            Verb::Summon if self.is_put_away(target) => {
                if self.line_up(target, self[target].holder, 0) {
                    self.move_to(target, Zone::Field);
                }
            }
            Verb::Summon => self.move_to(target, Zone::Field),
            Verb::Withdraw => self.move_to(target, Zone::Reserve),
            Verb::Spawn => self.spawn(side, lane, self.printed(change.card()), 0),
            Verb::SpawnInHand => self.spawn(side, None, self.printed(change.card()), 0),
            Verb::SpawnCopy => self.spawn(side, lane, other().1, other().2),
            Verb::Transform => self.turn_into(target, self.printed(change.card()), 0),
            Verb::Copy => self.turn_into(target, other().1, other().2),
            Verb::CopyEffects => {
                let (own, mut lacking) = (&mut self.at(target).base.effects, other().1.effects);
                lacking.retain(|(effect, _)| own.iter().all(|(known, _)| known != effect));
                own.extend(lacking);
            }
            Verb::Revive if self[target].zone == Zone::Dead => self.renew(target, Zone::Field),
            Verb::ReturnToHand if !self.has_mana && !self.is_spell(target) => self.renew(target, Zone::Reserve),
            Verb::ReturnToHand if matches!(self[target].zone, Zone::Field | Zone::Dead | Zone::Used) => {
                *self.at(target) = Piece { position: None, leaves: false, is_revealed: true, ..self[target].clone() };
                self.mourned.remove(&target);
                self.turn_into(target, self.printed(self[target].base.id), 0);
                self.put_in_hand(target);
            }
            Verb::Discard if self[target].zone == Zone::Hand => {
                self.at(target).zone = Zone::Used;
                self.events.push_back(Event::new(Step::Discarded, target, Some(maker)));
            }
            Verb::Reveal if self[target].zone == Zone::Hand => self.at(target).is_revealed = true,
            Verb::Revive | Verb::ReturnToHand | Verb::Discard | Verb::Reveal => {}
            Verb::TakeControl => self.take_control(target, own_side, maker),
            Verb::Strike => self.strikes.push_back([target, other().0]),
            Verb::Draw => (0..number.min(limits::CARDS_OF_A_SIDE as i32)).for_each(|_| self.draw(side)),
            Verb::ExtraTurn => self.extra_turns[side] = self.extra_turns[side].saturating_add(1),
            Verb::Win => self.claims[side] = true,
            _ if deed.turns > 0 => self.lasting.push(deed.clone()),
            _ => self.at(target).base.alter(catalog, change),
        }
        self.set_hp(target, self[target].hp, maker);
    }

    pub(super) fn set_hp(&mut self, slot: Slot, hp: i32, cause: Slot) {
        let (had, hp) = (self[slot].hp, hp.clamp(0, self.looks(slot).max_hp));
        self.at(slot).hp = hp;
        if self.is_put_away(slot) {
            return;
        }
        if hp < had {
            self.at(slot).cause = Some(cause);
        }
        if hp != had {
            let event = Event::new(if hp < had { Step::Hurt } else { Step::Healed }, slot, Some(cause));
            self.events.push_back(Event { points: (hp - had).abs(), ..event });
        }
    }

    pub(super) fn draw(&mut self, seat: Seat) {
        match self.cards_in(seat, Zone::Deck).first() {
            Some(&card) if self.put_in_hand(card) => self.events.push_back(Event::new(Step::Drawn, card, None)),
            None if self.has_mana => self.run_out(seat),
            _ => {}
        }
    }

    pub(super) fn move_to(&mut self, monster: Slot, zone: Zone) {
        if zone == Zone::Field && self[monster].zone != zone {
            self.events.push_back(Event::new(Step::Enter, monster, None));
            self.make_new(monster);
        }
        self.at(monster).zone = zone;
    }

    fn make_new(&mut self, monster: Slot) {
        *self.at(monster) = Piece { attacks: 1, is_new: true, has_used: false, ..self[monster].clone() };
    }

    pub(super) fn drop_modifiers(&mut self, slot: Slot) {
        self.lasting.retain(|it| it.target != slot);
        self.auras.retain(|it| it.target != slot);
    }

    /// With 0 for `hp` it has them all.
    fn turn_into(&mut self, slot: Slot, base: Looks, hp: i32) {
        self.drop_modifiers(slot);
        self.at(slot).hp = if hp == 0 { base.max_hp } else { hp };
        self.at(slot).base = base;
        self.at(slot).is_revealed |= self[slot].zone == Zone::Hand;
    }

    /// Gives a monster a position on `seat`'s side, if there is room. In field that is the first free one, or else that of
    /// the last dead monster, which loses it.
    fn find_room(&mut self, monster: Slot, seat: Seat, lane: usize) -> bool {
        if self.has_mana {
            return self.line_up(monster, seat, lane);
        }
        let line = self.held(seat, seat, |slot| self[slot].position.is_some());
        let is_free = |position: &usize| line.iter().all(|&slot| self[slot].position != Some(*position));
        let (free, dead) = ((1..=limits::FIELD_MONSTERS).find(is_free), line.iter().rfind(|&&slot| self.is_out(slot)));
        let Some(position) = free.or_else(|| self.at(*dead?).position.take()) else { return false };
        self.at(monster).position = Some(position);
        true
    }

    /// Without a `lane` even a monster comes to the hand.
    fn spawn(&mut self, seat: Seat, lane: Option<usize>, looks: Looks, hp: i32) {
        let place = self.pieces.keys().filter(|slot| slot.origin() == seat && !slot.is_player()).count();
        if place == limits::CARDS_OF_A_SIDE {
            return;
        }
        let slot = Slot::new(seat, place);
        self.pieces.insert(slot, self.piece(seat, looks.id));
        match lane.filter(|_| !self.is_spell(slot)) {
            _ if !self.has_lines => {}
            Some(lane) if self.find_room(slot, seat, lane) => self.move_to(slot, Zone::Field),
            None if !self.is_hand_full(seat) => self.at(slot).zone = Zone::Hand,
            _ => return drop(self.pieces.remove(&slot)),
        }
        self.turn_into(slot, looks, hp);
    }

    /// Puts a monster in `zone`, as printed.
    fn renew(&mut self, monster: Slot, zone: Zone) {
        if self[monster].position.is_none() && !self.find_room(monster, self[monster].holder, self[monster].lane) {
            return;
        } else if self.is_out(monster) {
            self.mourned.remove(&monster);
            self.at(monster).leaves = false;
        }
        self.turn_into(monster, self.printed(self[monster].base.id), 0);
        self.move_to(monster, zone);
    }

    fn take_control(&mut self, card: Slot, seat: Seat, cause: Slot) {
        let needs_room = self.has_lines && !self.is_put_away(card);
        if self[card].holder == seat || (needs_room && !self.find_room(card, seat, self[card].lane)) {
            return;
        }
        self.at(card).holder = seat;
        self.make_new(card);
        if self.is_put_away(card) {
            self.at(card).is_revealed = true;
            self.put_in_hand(card);
        }
        self.events.push_back(Event::new(Step::Captured, card, Some(cause)));
    }
}
