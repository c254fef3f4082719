//! A clash round, a field turn with its legal moves, and what a siege turn shares with that.

use super::reading::Reading;
use super::verbs::{held, scaled};
use super::{Event, Flow, Model};
use crate::battle::{BySeat, Move, MoveKind, Seat, Slot};
use crate::catalog::{Body, ElementsRule, Factor, Flag, Kind, Role, Step, Target, Verdict, Zone};
use crate::game::{LastExchange, RoundResult, Winner};

impl Model<'_> {
    pub fn start(&mut self) -> Flow {
        self.react()?;
        self.between_moves(Step::Start)?;
        if self.has_mana { self.begin_turn() } else { self.between_moves(Step::TurnStart) }
    }

    pub(super) fn between_moves(&mut self, step: Step) -> Flow {
        if self.winner.is_none() {
            let mover = [self.mover];
            self.run_for_sides(step, if self.has_lines && step != Step::Start { &mover } else { &Seat::BOTH })?;
            if self.has_lines {
                self.settle()?
            } else {
                self.remove_leavers()?
            }
            self.judge();
        }
        Ok(())
    }

    fn stands(&self, seat: Seat) -> bool {
        if self.has_mana {
            return self[Slot::player(seat)].hp > 0 && !self.has_run_out[seat];
        }
        !self.held(seat, seat, |slot| self[slot].body == Body::Fighter && !self.is_out(slot)).is_empty()
    }

    pub(super) fn judge(&mut self) {
        self.winner = match (self.claims.0, Seat::BOTH.map(|seat| self.stands(seat))) {
            ([false, false], [true, true]) => (self.rounds >= self.catalog.rules.max_rounds).then_some(Winner::Draw),
            ([true, false], _) | ([false, false], [true, false]) => Some(Winner::A),
            ([false, true], _) | ([false, false], [false, true]) => Some(Winner::B),
            ([true, true], _) | ([false, false], [false, false]) => Some(Winner::Draw),
        };
    }

    fn end_round(&mut self) -> Flow {
        self.rounds += 1;
        self.mourned.clear();
        self.react()?;
        self.judge();
        Ok(())
    }

    fn work_out_damage(&mut self, seat: Seat, [card, foe]: [Slot; 2]) {
        let (rules, own, other) = (self.catalog.rules, self.looks(card).into_owned(), self.looks(foe).into_owned());
        let are_monsters = [card, foe].iter().all(|&slot| self.card(slot).kind == Kind::Monster);
        let factor = match own.element.map(|element| &self.catalog.elements[element]).zip(other.element) {
            _ if are_monsters && rules.elements == ElementsRule::WithMagic => Factor::ONE,
            Some((element, against)) if element.strong.contains(&against) => rules.strong,
            Some((element, against)) if element.weak.contains(&against) => rules.weak,
            _ => Factor::ONE,
        };
        let carried = held(own.attack + std::mem::take(&mut self.carry[seat]));
        self.damage.insert(card, held(scaled(carried, factor) - other.defense));
    }

    /// `seats` and `winner` go by the order of `sides`.
    fn conclude(&mut self, sides: [Event; 2], seats: [Seat; 2], winner: Option<usize>, excess: [i32; 2]) -> Flow {
        let damage = BySeat::facing(seats[0], self.damage[&sides[0].it], self.damage[&sides[1].it]);
        let verdict =
            |side| winner.map_or(Verdict::Tie, |winner| if winner == side { Verdict::Won } else { Verdict::Lost });
        self.last = Some(LastExchange { result: RoundResult::of(winner.map(|side| seats[side])), damage });
        let told = |side: usize| Event { verdict: Some(verdict(side)), points: excess[side].max(0), ..sides[side] };
        self.meet(Step::After, [told(0), told(1)])?;
        self.damage.clear();
        Ok(())
    }

    fn retire(&mut self, card: Slot, zone: Zone) {
        self.drop_modifiers(card);
        self.at(card).zone = zone;
        self.at(card).hp = 0;
    }

    /// A clash round.
    pub fn round(&mut self, cards: [Slot; 2]) -> Flow {
        self.chain = 0;
        let casts = |model: &Model, step| -> Vec<Event> {
            let is_cast = |&card: &Slot| {
                model.card(card).kind == Kind::Magic && !model.cancelled.contains(&(Step::BeforeCast, card))
            };
            cards.into_iter().filter(is_cast).map(|card| Event::new(step, card, None)).collect()
        };
        let sides = [0, 1].map(|side| Event::new(Step::Reveal, cards[side], Some(cards[1 - side])));
        self.run(&casts(self, Step::BeforeCast))?;
        self.meet(Step::Reveal, sides)?;
        self.meet(Step::Before, sides)?;
        self.run(&casts(self, Step::Cast))?;
        (0..2).for_each(|side| self.work_out_damage(Seat::BOTH[side], [cards[side], cards[1 - side]]));
        self.meet(Step::Damage, sides)?;
        let damage = cards.map(|card| self.damage[&card]);
        let winner = match cards.map(|card| self.losing.remove(&card)) {
            [true, true] => None,
            [false, true] => Some(0),
            [true, false] => Some(1),
            [false, false] => (0..2).find(|&side| damage[side] > damage[1 - side]),
        };
        self.conclude(sides, Seat::BOTH, winner, [winner.map_or(0, |side| damage[side] - damage[1 - side]); 2])?;
        for side in 0..2 {
            let card = self.at(cards[side]);
            if let Some(seat) = winner.map(|side| Seat::BOTH[side]).filter(|&seat| seat != card.holder && !card.leaves)
            {
                card.holder = seat;
                self.events.push_back(Event::new(Step::Captured, cards[side], Some(cards[1 - side])));
            }
        }
        self.cancelled.clear();
        self.remove_leavers()?;
        self.expire(&Seat::BOTH)?;
        self.end_round()?;
        self.between_moves(Step::TurnStart)
    }

    fn remove_leavers(&mut self) -> Flow {
        loop {
            self.everyone(|slot| self.is_dying(slot)).into_iter().for_each(|card| self.retire(card, Zone::Gone));
            self.react()?;
            if self.everyone(|slot| self.is_dying(slot)).is_empty() {
                return Ok(());
            }
        }
    }

    /// Those of the mover, in their listed order.
    pub fn legal(&self) -> Vec<Move> {
        let (seat, mut moves) = (self.mover, Vec::new());
        if let Some(waiting) = self.choosing {
            return self
                .aimed(waiting)
                .iter()
                .map(|it| Move::new(MoveKind::Choose, Slot::NONE).at(it.targets[0]))
                .collect();
        } else if self.has_mana {
            return self.legal_with_mana();
        }
        let active = self.cards_in(seat, Zone::Field);
        let mut ways = vec![(MoveKind::Summon, self.cards_in(seat, Zone::Reserve))];
        if !active.is_empty() {
            ways.push((MoveKind::Cast, self.cards_in(seat, Zone::Hand)));
            ways.push((MoveKind::Use, [&active[..], &[Slot::player(seat)]].concat()));
        }
        for (kind, cards) in ways {
            moves.extend(cards.into_iter().flat_map(|card| self.ways(Move::new(kind, card))));
        }
        let defenders = self.defenders(0);
        for attacker in active.into_iter().filter(|&monster| !self.has_flag(monster, Flag::Stunned)) {
            moves.extend(defenders.iter().map(|&defender| Move::new(MoveKind::Attack, attacker).at(defender)));
        }
        moves.sort();
        if moves.is_empty() { vec![Move::PASS] } else { moves }
    }

    /// The move with each option or ability, and each set of targets.
    pub(super) fn ways(&self, bare: Move) -> Vec<Move> {
        let choices = match self.card(bare.card).choices(bare.step().unwrap()).len() as u8 {
            0 if bare.kind == MoveKind::Use => return Vec::new(),
            0 | 1 => 0..=0,
            several => 1..=several,
        };
        let mut moves = Vec::new();
        for choice in choices {
            let made = Move { choice, ..bare };
            let aimed = self.aimed(made);
            let comes_bare = self.aims_at_a_hand(made) || (made.kind == MoveKind::Summon && aimed.is_empty());
            moves.extend(if comes_bare { vec![made] } else { aimed });
        }
        moves
    }

    /// The monsters that the mover may attack in a lane.
    pub(super) fn defenders(&self, lane: usize) -> Vec<Slot> {
        let mut defenders = self.cards_in(self.mover.other(), Zone::Field);
        defenders.retain(|&monster| self[monster].lane == lane && !self.has_flag(monster, Flag::Stealth));
        if defenders.iter().any(|&monster| self.has_flag(monster, Flag::Guard)) {
            defenders.retain(|&monster| self.has_flag(monster, Flag::Guard));
        }
        defenders
    }

    fn targets(&self, made: Move) -> &[Target] {
        made.step().map_or(&[], |step| self.card(made.card).targets_of(step, Some(made.choice_index())))
    }

    fn aims_at_a_hand(&self, made: Move) -> bool {
        self.targets(made).iter().any(Target::is_hidden)
    }

    /// The move with each full set of targets.
    fn aimed(&self, bare: Move) -> Vec<Move> {
        let (card, event) = (self.card(bare.card), Event::of_move(bare.step().unwrap(), bare));
        let reading = Reading { model: self, me: bare.card, event, amount: card.amount, numbers: &card.numbers };
        let mut moves = vec![bare];
        for (at, target) in self.targets(bare).iter().enumerate() {
            for mut made in std::mem::take(&mut moves) {
                for &slot in self.pieces.keys().filter(|&&slot| reading.fits(slot, target)) {
                    made.targets[at] = slot;
                    moves.extend((!made.targets[..at].contains(&slot)).then_some(made));
                }
            }
        }
        moves
    }

    /// A field or siege move.
    pub fn turn(&mut self, mut made: Move) -> Flow {
        let seat = self.mover;
        self.chain = 0;
        if let Some(waiting) = self.choosing.take() {
            made = waiting.at(made.targets[0]);
        } else if self.aims_at_a_hand(made) {
            for card in self.cards_in(seat.other(), Zone::Hand).into_iter().chain([made.card]) {
                self.at(card).is_revealed = true;
            }
            if !self.aimed(made).is_empty() {
                self.choosing = Some(made);
                return Ok(());
            }
        }
        if self.has_mana {
            return self.move_with_mana(made);
        }
        self.act(made)?;
        self.settle()?;
        if made.kind == MoveKind::Cast {
            self.draw(seat);
            self.settle()?;
        }
        self.pass_the_turn()?;
        self.between_moves(Step::TurnStart)
    }

    pub(super) fn pass_the_turn(&mut self) -> Flow {
        let seat = self.mover;
        if self.stands(Seat::A) && self.stands(Seat::B) && self.claims == BySeat([false; 2]) {
            self.run_for_sides(Step::TurnEnd, &[seat])?;
            self.settle()?;
        }
        self.expire(&[seat])?;
        match self.extra_turns[seat].checked_sub(1) {
            Some(left) => self.extra_turns[seat] = left,
            None => self.mover = seat.other(),
        }
        self.end_round()
    }

    pub(super) fn act(&mut self, made: Move) -> Flow {
        match made.kind {
            MoveKind::Attack => return self.attack([made.card, made.targets[0]]),
            MoveKind::Summon => {
                self.move_to(made.card, Zone::Field);
                self.run(&[Event::of_move(Step::Summon, made)])?;
            }
            MoveKind::Use => self.run(&[Event::of_move(Step::Use, made)])?,
            MoveKind::Cast if self.card(made.card).is_trap => {
                // Otherwise the other player could tell which one it is.
                for trap in self.held(self.mover, self.mover, |slot| self.card(slot).is_trap) {
                    self.at(trap).is_revealed = false;
                }
                self.at(made.card).zone = Zone::Trap;
            }
            MoveKind::Cast => {
                self.at(made.card).zone = Zone::Used;
                if self.allows(Event::of_move(Step::BeforeCast, made))? {
                    self.cast(Event::of_move(Step::Cast, made))?;
                }
            }
            MoveKind::Pass | MoveKind::Play | MoveKind::Choose | MoveKind::End | MoveKind::Concede => {}
        }
        Ok(())
    }

    fn can_fight(&self, cards: [Slot; 2]) -> bool {
        cards.iter().all(|&card| self[card].zone == Zone::Field && self[card].hp > 0 && !self.is_dying(card))
            && self[cards[0]].holder != self[cards[1]].holder
    }

    fn attack(&mut self, cards @ [attacker, defender]: [Slot; 2]) -> Flow {
        if !self.allows(Event::new(Step::BeforeAttack, attacker, Some(defender)))? || !self.can_fight(cards) {
            return Ok(());
        }
        let (seats, roles) = (cards.map(|card| self[card].holder), [Role::Attacker, Role::Defender]);
        let side =
            |at: usize| Event { role: Some(roles[at]), ..Event::new(Step::Reveal, cards[at], Some(cards[1 - at])) };
        let sides = [side(0), side(1)];
        self.meet(Step::Reveal, sides)?;
        self.meet(Step::Before, sides)?;
        self.work_out_damage(seats[0], cards);
        if self.has_mana && !defender.is_player() {
            self.work_out_damage(seats[1], [defender, attacker]);
        } else {
            self.damage.insert(defender, 0);
        }
        self.meet(Step::Damage, sides)?;
        let dealt = [0, 1].map(|side| self.harm(cards[1 - side], self.damage[&cards[side]], cards[side]));
        let dealt = [0, 1].map(|side| if self.is_put_away(cards[1 - side]) { 0 } else { dealt[side] });
        self.damage.extend(cards.into_iter().zip(dealt));
        let had = cards.map(|card| self[card].hp);
        self.set_hp(defender, had[1] - dealt[0], attacker);
        self.set_hp(attacker, had[0] - dealt[1], defender);
        let winner = (0..2).find(|&side| self[cards[side]].hp > 0 && self[cards[1 - side]].hp == 0);
        self.react()?;
        let spare = [0, 1].map(|side| dealt[side] - had[1 - side]);
        self.conclude(sides, seats, winner, if self.has_mana { spare } else { [winner.map_or(0, |it| spare[it]); 2] })
    }

    /// Events, then strikes, then deaths, until nothing more comes of it.
    pub(super) fn settle(&mut self) -> Flow {
        self.react()?;
        loop {
            while let Some(cards) = self.strikes.pop_front() {
                if self.can_fight(cards) && !self.has_flag(cards[0], Flag::Stunned) {
                    self.lengthen_chain(1)?;
                    self.attack(cards)?;
                }
            }
            let dying = self.everyone(|slot| self.is_dying(slot));
            let fallen = self.everyone(|slot| self.has_mana && slot.is_player() && self[slot].hp == 0);
            let fresh = dying.iter().chain(&fallen).filter(|&&slot| self.mourned.insert(slot));
            let fresh: Vec<Event> = fresh.map(|&slot| Event::new(Step::Death, slot, None)).collect();
            if !fresh.is_empty() {
                self.run(&fresh)?;
                continue;
            } else if dying.is_empty() {
                return Ok(());
            }
            for monster in dying {
                self.retire(monster, Zone::Dead);
                self.events.push_back(Event::new(Step::Died, monster, self[monster].cause));
            }
            self.react()?;
        }
    }
}
