//! The moves that the mover can make next.

use crate::battle::{Battle, Move, MoveKind, Slot, Stat};
use crate::catalog::{Step, limits};
use crate::mode::turns::{list_choices, list_ways};

pub fn list(battle: &Battle, moves: &mut Vec<Move>) {
    let take = &mut |made| moves.push(made);
    if let Some(waiting) = battle.choosing {
        return list_choices(battle, waiting, take);
    }
    if battle.moves < limits::MOVES_IN_A_TURN {
        list_cards(battle, take);
        list_attacks(battle, take);
        if battle.may_run(Step::Use) {
            list_abilities(battle, take);
        }
    }
    take(Move::END);
}

#[inline(always)]
fn list_cards(battle: &Battle, take: &mut impl FnMut(Move)) {
    let (seat, lanes) = (battle.mover, battle.rulebook().rules.resources.lanes as u8);
    let free = battle.places.without(battle.lines[seat].living);
    // A bit for each lane with room, under its number in a move.
    let has_room = |lane: u8| u64::from(!(free & battle.lane(lane)).is_empty()) << (lane + u8::from(lanes > 1));
    let open = (0..lanes).fold(0, |open, lane| open | has_room(lane));
    for &card in battle.stocks[seat].hand.iter() {
        let (entity, spare) = (&battle[card], battle.mana[seat] - battle[card][Stat::Cost]);
        if spare < 0 {
            continue;
        }
        if battle.is_spell(card) {
            list_ways(battle, Move::new(MoveKind::Cast, card), spare, take);
            continue;
        }
        let mut lanes = open;
        while lanes != 0 {
            let summon = Move { lane: lanes.trailing_zeros() as u8, ..Move::new(MoveKind::Summon, card) };
            lanes &= lanes - 1;
            if entity.has_choices() { list_ways(battle, summon, spare, take) } else { take(summon) }
        }
    }
}

#[inline(always)]
fn list_attacks(battle: &Battle, take: &mut impl FnMut(Move)) {
    let opponent = battle.mover.other();
    let (own, other) = (&battle.lines[battle.mover], &battle.lines[opponent]);
    for monster in own.among(own.active).filter(|&monster| battle[monster].is_rested()) {
        let (attack, lane) = (Move::new(MoveKind::Attack, monster), battle.lane(battle[monster].lane));
        other.among(other.exposed_in(lane)).for_each(|target| take(attack.at(target)));
        if other.on_guard(lane).is_empty() {
            take(attack.at(Slot::player(opponent)));
        }
    }
}

#[inline(never)]
fn list_abilities(battle: &Battle, take: &mut impl FnMut(Move)) {
    let (seat, line) = (battle.mover, &battle.lines[battle.mover]);
    let is_able = |&user: &Slot| battle[user].has_choices() && !battle[user].has_used;
    for user in line.among(line.active).chain([Slot::player(seat)]).filter(is_able) {
        list_ways(battle, Move::new(MoveKind::Use, user), battle.mana[seat], take);
    }
}
