//! A field turn, which is one move.

use super::Field;
use crate::battle::{Battle, Event, Fault, Log, Move, MoveKind, Referee};
use crate::catalog::Step;
use crate::mode::turns;

#[inline(always)]
pub fn play<L: Log>(battle: &mut Battle, referee: &mut Referee, made: Move, log: &mut L) -> Result<(), Fault> {
    let seat = battle.mover;
    let Some(made) = turns::announce(battle, made, log) else { return Ok(()) };
    if made.kind == MoveKind::Cast {
        let place = turns::cast(battle, referee, made, log)?;
        turns::settle::<Field, L>(battle, referee, log)?;
        if !battle.stocks[seat].deck.is_empty() && battle.draw(referee.rulebook(), seat, log) {
            // The new card takes the place of the old.
            let hand = &mut battle.stocks[seat].hand;
            let last = hand.len() - 1;
            hand.swap(place.min(last), last);
            turns::settle::<Field, L>(battle, referee, log)?;
        }
    } else {
        act(battle, referee, made, log)?;
    }
    turns::pass_on::<Field>(battle, referee, log)?;
    turns::before_move::<Field, L>(battle, referee, Step::TurnStart, &[battle.mover], log)
}

/// Makes a legal move and settles the deaths that it brings.
#[inline(always)]
pub fn act<L: Log>(battle: &mut Battle, referee: &mut Referee, made: Move, log: &mut L) -> Result<(), Fault> {
    match made.kind {
        MoveKind::Attack => turns::attack::<Field, L>(battle, referee, [made.card, made.targets[0]], log)?,
        MoveKind::Cast => _ = turns::cast(battle, referee, made, log)?,
        MoveKind::Summon => turns::summon(battle, referee, made, log)?,
        MoveKind::Use => referee.run(battle, &[Event::of_move(Step::Use, made)], log)?,
        MoveKind::Play | MoveKind::Choose | MoveKind::Pass | MoveKind::End | MoveKind::Concede => {}
    }
    turns::settle::<Field, L>(battle, referee, log)
}
