//! Why a siege move is not legal.

use super::turn::cost;
use crate::battle::{Battle, Move, MoveKind, Seat, Slot};
use crate::catalog::{Body, Flag, Zone, limits};
use crate::mode::turns::objection::{to_attack, to_choice, to_magic_or_ability, to_turn};
use crate::text::counted;

pub fn objection(battle: &Battle, seat: Seat, tried: Move) -> String {
    if let Some(reason) = to_turn(battle, seat, tried) {
        return reason;
    } else if battle.moves >= limits::MOVES_IN_A_TURN {
        return format!(
            "{seat} has reached the limit of {} moves in one turn, and must `end` it",
            limits::MOVES_IN_A_TURN
        );
    }
    let card = tried.card;
    let to_card = match tried.kind {
        MoveKind::Attack => return attack(battle, card, tried.targets[0]),
        MoveKind::Summon => summon(battle, seat, card),
        MoveKind::Use if battle[card].has_used => Some(format!("{card} has already used an ability in this turn")),
        _ => to_magic_or_ability(battle, seat, tried),
    };
    let (cost, mana) = (cost(battle, tried), battle.mana[seat]);
    let to_mana =
        || (cost > mana).then(|| format!("it costs {cost} mana, and {seat} has {mana}: {} too little", cost - mana));
    let to_lane = || (tried.kind == MoveKind::Summon).then(|| lane(battle, seat, tried)).flatten();
    to_card.or_else(to_mana).or_else(to_lane).unwrap_or_else(|| to_choice(battle, seat, tried))
}

fn summon(battle: &Battle, seat: Seat, card: Slot) -> Option<String> {
    Some(match (battle[card].body, battle.zone(card)) {
        (Body::Fighter, Zone::Hand) => return None,
        (Body::Spell, _) => format!("{card} is a magic card, so `cast` it"),
        (Body::Player, _) => format!("{card} is a player, not a monster"),
        (Body::Fighter, Zone::Field) => format!("{card} is already on the field"),
        (Body::Fighter, Zone::Dead) => format!("{card} is dead"),
        (Body::Fighter, _) => format!("{card} is not in {seat}'s hand"),
    })
}

fn lane(battle: &Battle, seat: Seat, Move { card, lane, .. }: Move) -> Option<String> {
    let rules = battle.rulebook().rules.resources;
    let (free, full) = (battle.places.without(battle.lines[seat].living), counted(rules.lane_size as u64, "monster"));
    if rules.lanes == 1 {
        free.is_empty().then(|| format!("{seat}'s lane is full, with {full}"))
    } else if free.is_empty() {
        Some(format!("each of {seat}'s lanes is full, with {full}"))
    } else if !(1..=rules.lanes).contains(&lane.into()) {
        Some(format!("name a lane from 1 to {}, as in `summon {card} 1`", rules.lanes))
    } else {
        (free & battle.lane(lane - 1)).is_empty().then(|| format!("{seat}'s lane {lane} is full, with {full}"))
    }
}

fn attack(battle: &Battle, card: Slot, target: Slot) -> String {
    let (attacker, defender) = (&battle[card], &battle[target]);
    to_attack(battle, card, target).unwrap_or_else(|| {
        if attacker.is_new && !attacker.has_flag(Flag::Ready) {
            format!("{card} came in this turn, and cannot attack until its next")
        } else if attacker.attacks == 0 {
            format!("{card} has already attacked in this turn")
        } else if !target.is_player() && attacker.lane != defender.lane {
            format!("{card} is in lane {}, and {target} in lane {}", attacker.lane + 1, defender.lane + 1)
        } else {
            let line = &battle.lines[defender.holder];
            let guards: Vec<_> =
                line.among(line.on_guard(battle.lane(attacker.lane))).map(|it| it.to_string()).collect();
            format!("the guard {} is in the way, and must be attacked first", guards.join(" or "))
        }
    })
}
