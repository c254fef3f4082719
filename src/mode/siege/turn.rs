//! A siege turn: its beginning, its moves, and its end.

use super::Siege;
use crate::battle::{Battle, Event, Fault, Happening, Log, Move, MoveKind, Referee, Seat, Slot, Stat};
use crate::catalog::Step;
use crate::mode::turns;

/// Does nothing in a battle that is over.
pub fn begin<L: Log>(battle: &mut Battle, referee: &mut Referee, log: &mut L) -> Result<(), Fault> {
    if battle.ending.is_some() {
        return Ok(());
    }
    let (seat, rules) = (battle.mover, referee.rulebook().rules.resources);
    let mana = (battle.max_mana[seat] + rules.mana_growth).min(rules.max_mana);
    (battle.max_mana[seat], battle.mana[seat]) = (mana, mana);
    for position in battle.lines[seat].active.places() {
        let monster = battle.lines[seat].at(position);
        let monster = &mut battle[monster];
        (monster.attacks, monster.is_new, monster.has_used) = (1, false, false);
    }
    battle[Slot::player(seat)].has_used = false;
    log.note(|| Happening::TurnBegan { round: battle.rounds + 1, seat, mana });
    // An aura may read the mana.
    referee.react(battle, log)?;
    turns::before_move::<Siege, L>(battle, referee, Step::TurnStart, &[seat], log)?;
    if battle.ending.is_none() && rules.draws > 0 {
        (0..rules.draws).for_each(|_| _ = battle.draw(referee.rulebook(), seat, log));
        turns::settle::<Siege, L>(battle, referee, log)?;
        turns::judge::<Siege>(battle, referee, log);
    }
    clear_the_dead(battle);
    Ok(())
}

pub fn play<L: Log>(battle: &mut Battle, referee: &mut Referee, made: Move, log: &mut L) -> Result<(), Fault> {
    let Some(made) = turns::announce(battle, made, log) else { return Ok(()) };
    match made.kind {
        MoveKind::Attack => {
            battle[made.card].attacks -= 1;
            turns::attack::<Siege, L>(battle, referee, [made.card, made.targets[0]], log)?;
        }
        MoveKind::Summon => {
            pay(battle, made);
            let seat = battle.mover;
            let hand = &mut battle.stocks[seat].hand;
            hand.take(hand.index_of(made.card));
            let position = battle.vacancy(seat, made.lane.saturating_sub(1)).expect("a legal summon has room");
            battle.line_up(made.card, position);
            turns::summon(battle, referee, made, log)?;
        }
        MoveKind::Cast => {
            pay(battle, made);
            turns::cast(battle, referee, made, log)?;
        }
        MoveKind::Use => {
            pay(battle, made);
            battle[made.card].has_used = true;
            referee.run(battle, &[Event::of_move(Step::Use, made)], log)?;
        }
        MoveKind::End => return end(battle, referee, log).and_then(|()| begin(battle, referee, log)),
        MoveKind::Play | MoveKind::Choose | MoveKind::Pass | MoveKind::Concede => {}
    }
    battle.moves += 1;
    turns::settle::<Siege, L>(battle, referee, log)?;
    turns::judge::<Siege>(battle, referee, log);
    clear_the_dead(battle);
    Ok(())
}

/// Ends the mover's turn, and does not begin the next.
pub fn end(battle: &mut Battle, referee: &mut Referee, log: &mut impl Log) -> Result<(), Fault> {
    battle.moves = 0;
    turns::pass_on::<Siege>(battle, referee, log)?;
    clear_the_dead(battle);
    Ok(())
}

/// Of a summon, a cast or an ability that the card has.
#[inline]
pub fn cost(battle: &Battle, made: Move) -> i32 {
    let card = &battle[made.card];
    let of_the_way = battle.rulebook().way(card.card(), made).map_or(0, |way| way.cost);
    of_the_way + if made.kind == MoveKind::Use { 0 } else { card[Stat::Cost] }
}

#[inline]
fn pay(battle: &mut Battle, made: Move) {
    let (seat, cost) = (battle.mover, cost(battle, made));
    battle.mana[seat] -= cost;
}

/// The dead keep their places for the rules that react to their death, and no longer.
#[inline]
fn clear_the_dead(battle: &mut Battle) {
    turns::end_mourning(battle);
    for seat in Seat::BOTH {
        for position in battle.lines[seat].all.without(battle.lines[seat].living).places() {
            let monster = battle.lines[seat].at(position);
            battle.leave_line(monster);
            battle[monster].lane = 0;
        }
    }
}
