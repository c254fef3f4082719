//! A siege turn, with its legal moves, its lanes and its hands.

use super::{Event, Flow, Model, Piece, differ};
use crate::battle::{Move, MoveKind, Seat, Slot};
use crate::catalog::{Flag, Step, Zone, limits};
use crate::game::{CardState, State};

impl Model<'_> {
    pub(super) fn seat_with_mana(&mut self, seat: Seat, cards: Vec<Piece>) {
        let (rules, player) = (self.catalog.rules, self.at(Slot::player(seat)));
        (player.hp, player.base.max_hp) = (rules.resources.life, rules.resources.max_life);
        let hand = if seat == Seat::A { rules.hand } else { rules.resources.second_hand };
        for (place, card) in cards.into_iter().enumerate() {
            let zone = if place < hand { Zone::Hand } else { Zone::Deck };
            self.pieces.insert(Slot::new(seat, place), Piece { zone, ..card });
        }
    }

    pub(super) fn begin_turn(&mut self) -> Flow {
        if self.winner.is_some() {
            return Ok(());
        }
        let (seat, rules) = (self.mover, self.catalog.rules.resources);
        self.max_mana[seat] = (self.max_mana[seat] + rules.mana_growth).min(rules.max_mana);
        self.mana[seat] = self.max_mana[seat];
        for slot in self.held(seat, seat, |slot| self[slot].zone == Zone::Field) {
            *self.at(slot) = Piece { attacks: 1, is_new: false, has_used: false, ..self[slot].clone() };
        }
        self.react()?;
        self.between_moves(Step::TurnStart)?;
        if self.winner.is_none() {
            (0..rules.draws).for_each(|_| self.draw(seat));
            self.settle()?;
            self.judge();
        }
        self.clear_the_dead();
        Ok(())
    }

    /// A move that has all its targets.
    pub(super) fn move_with_mana(&mut self, made: Move) -> Flow {
        if made.kind == MoveKind::End {
            self.moves = 0;
            self.pass_the_turn()?;
            self.clear_the_dead();
            return self.begin_turn();
        }
        let cost = self.cost(made);
        self.mana[self.mover] -= cost;
        self.at(made.card).attacks -= u8::from(made.kind == MoveKind::Attack);
        self.at(made.card).has_used |= made.kind == MoveKind::Use;
        if made.kind == MoveKind::Summon {
            assert!(self.line_up(made.card, self.mover, usize::from(made.lane.max(1)) - 1));
        }
        self.act(made)?;
        self.moves += 1;
        self.settle()?;
        self.judge();
        self.clear_the_dead();
        Ok(())
    }

    fn cost(&self, made: Move) -> i32 {
        let Some(step) = made.step() else { return 0 };
        let choice = self.card(made.card).choices(step).get(usize::from(made.choice_index()));
        choice.map_or(0, |choice| choice.cost) + if step == Step::Use { 0 } else { self.looks(made.card).cost }
    }

    fn clear_the_dead(&mut self) {
        self.mourned.clear();
        for piece in self.pieces.values_mut().filter(|piece| piece.zone != Zone::Field) {
            (piece.position, piece.lane) = (None, 0);
        }
    }

    pub(super) fn legal_with_mana(&self) -> Vec<Move> {
        let (seat, lanes) = (self.mover, self.catalog.rules.resources.lanes);
        if self.moves == limits::MOVES_IN_A_TURN {
            return vec![Move::END];
        }
        let (active, mut bare) = (self.cards_in(seat, Zone::Field), Vec::new());
        for card in self.cards_in(seat, Zone::Hand) {
            if self.is_spell(card) {
                bare.push(Move::new(MoveKind::Cast, card));
                continue;
            }
            for lane in (0..lanes).filter(|&lane| self.free_position(seat, lane).is_some()) {
                bare.push(Move {
                    lane: if lanes > 1 { lane as u8 + 1 } else { 0 },
                    ..Move::new(MoveKind::Summon, card)
                });
            }
        }
        let users = active.iter().copied().chain([Slot::player(seat)]).filter(|&user| !self[user].has_used);
        bare.extend(users.map(|user| Move::new(MoveKind::Use, user)));
        let mut moves = Vec::from_iter(bare.into_iter().flat_map(|bare| self.ways(bare)));
        moves.retain(|&made| self.cost(made) <= self.mana[seat]);
        for attacker in active.into_iter().filter(|&monster| self.can_attack(monster)) {
            let mut targets = self.defenders(self[attacker].lane);
            if !targets.iter().any(|&monster| self.has_flag(monster, Flag::Guard)) {
                targets.push(Slot::player(seat.other()));
            }
            moves.extend(targets.into_iter().map(|target| Move::new(MoveKind::Attack, attacker).at(target)));
        }
        moves.push(Move::END);
        moves.sort();
        moves
    }

    pub(super) fn can_attack(&self, slot: Slot) -> bool {
        let monster = &self[slot];
        (monster.zone, monster.holder) == (Zone::Field, self.mover)
            && monster.attacks > 0
            && (!monster.is_new || self.has_flag(slot, Flag::Ready))
            && !self.has_flag(slot, Flag::Stunned)
    }

    /// From 1.
    pub(super) fn place_in_lane(&self, slot: Slot) -> Option<usize> {
        let before = if self.has_mana { self[slot].lane * self.catalog.rules.resources.lane_size } else { 0 };
        self[slot].position.map(|position| position - before)
    }

    /// The dead are in nobody's way.
    fn free_position(&self, seat: Seat, lane: usize) -> Option<usize> {
        let (size, living) = (self.catalog.rules.resources.lane_size, self.cards_in(seat, Zone::Field));
        (lane * size + 1..=(lane + 1) * size).find(|&at| living.iter().all(|&it| self[it].position != Some(at)))
    }

    /// Gives a newcomer to `seat`'s side the first free place in `lane`, or else in the first lane with room.
    pub(super) fn line_up(&mut self, monster: Slot, seat: Seat, lane: usize) -> bool {
        let mut lanes = [lane].into_iter().chain(0..self.catalog.rules.resources.lanes);
        let Some((lane, position)) = lanes.find_map(|lane| Some((lane, self.free_position(seat, lane)?))) else {
            return false;
        };
        for dead in self.held(seat, seat, |slot| self[slot].position == Some(position)) {
            self.at(dead).position = None;
        }
        let piece = self.at(monster);
        (piece.position, piece.lane) = (Some(position), lane);
        true
    }

    pub(super) fn is_hand_full(&self, seat: Seat) -> bool {
        self.has_mana && self.cards_in(seat, Zone::Hand).len() >= self.catalog.rules.resources.max_hand
    }

    /// Tells whether there was room. If not, the card is discarded.
    pub(super) fn put_in_hand(&mut self, card: Slot) -> bool {
        let seat = self[card].holder;
        self.at(card).zone = Zone::Used;
        if self.is_hand_full(seat) {
            self.events.push_back(Event::new(Step::Discarded, card, Some(Slot::player(seat))));
            return false;
        }
        self.at(card).zone = Zone::Hand;
        true
    }

    pub(super) fn run_out(&mut self, seat: Seat) {
        let event = Event::new(Step::EmptyDeck, Slot::player(seat), None);
        self.has_run_out[seat] |= !self.has_rules_for(event.it, event);
        self.events.push_back(event);
    }

    pub(super) fn difference_with_mana(&self, state: &State) -> Option<String> {
        let monster = |(&slot, card): (&Slot, &CardState)| {
            let (piece, engine) = (&self[slot], (card.lane?, card.can_attack?, card.attacks?, card.new, card.has_used));
            differ(
                slot,
                engine,
                (piece.lane as u8 + 1, self.can_attack(slot), piece.attacks, piece.is_new, piece.has_used),
            )
        };
        let player = |seat: Seat| {
            let (told, count) = (&state.players[seat], |zone| Some(self.cards_in(seat, zone).len()));
            let (mana, has_used) =
                ([self.mana[seat], self.max_mana[seat]].map(Some), self[Slot::player(seat)].has_used);
            let engine = ([told.mana, told.max_mana], told.hand, told.deck, told.has_used);
            differ(seat, engine, (mana, count(Zone::Hand), count(Zone::Deck), has_used))
        };
        differ("the count of moves", state.moves, self.moves)
            .or_else(|| state.cards.iter().find_map(monster))
            .or_else(|| Seat::BOTH.into_iter().find_map(player))
    }
}
