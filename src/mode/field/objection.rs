//! Why a field move is not legal.

use crate::battle::{Battle, Move, MoveKind, Seat};
use crate::catalog::Zone;
use crate::mode::turns::objection::{not_active, to_attack, to_choice, to_magic_or_ability, to_turn};

pub fn objection(battle: &Battle, seat: Seat, tried: Move) -> String {
    let card = tried.card;
    to_turn(battle, seat, tried).unwrap_or_else(|| match tried.kind {
        MoveKind::Pass => "a player may only pass with no other legal move".to_owned(),
        MoveKind::Summon if battle[card].zone == Zone::Reserve => to_choice(battle, seat, tried),
        MoveKind::Summon => not_active(battle, card).unwrap_or_else(|| format!("{card} is already on the field")),
        _ if battle.lines[seat].active.is_empty() => format!("{seat} has no monster on the field, and must summon one"),
        MoveKind::Attack => to_attack(battle, card, tried.targets[0])
            .unwrap_or_else(|| format!("{} has a guard on the field, which must be attacked first", seat.other())),
        _ => to_magic_or_ability(battle, seat, tried).unwrap_or_else(|| to_choice(battle, seat, tried)),
    })
}
