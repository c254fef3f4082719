//! An attack, and the deaths that follow any move.

use super::Turns;
use crate::battle::{
    Battle, BySeat, DropReason, Event, Exchange, Fault, Happening, Log, Meeting, Positions, Referee, Seat, Situation,
    Slot, Stat, swapped_if,
};
use crate::catalog::{Flag, Role, Step, Verdict, Zone};

const ROLES: [Situation; 2] = [Situation::PLAIN.with_role(Role::Attacker), Situation::PLAIN.with_role(Role::Defender)];
/// By the attacker's verdict.
const OUTCOMES: [[Situation; 2]; 3] = Situation::outcomes(ROLES);

fn can_fight(battle: &Battle, cards: [Slot; 2]) -> bool {
    let stands = |card: Slot| battle.has(card) && battle[card].zone == Zone::Field && !battle[card].is_dying();
    cards.into_iter().all(stands) && battle[cards[0]].holder != battle[cards[1]].holder
}

/// The defender may be a player.
#[inline(always)]
pub fn attack<M: Turns, L: Log>(
    battle: &mut Battle,
    referee: &mut Referee,
    cards @ [attacker, defender]: [Slot; 2],
    log: &mut L,
) -> Result<(), Fault> {
    if L::HAS_EVENTS && battle.may_run(Step::BeforeAttack) {
        let event = Event::new(Step::BeforeAttack, attacker).caused_by(defender);
        if !referee.allows(battle, event, log)? || !can_fight(battle, cards) {
            return Ok(());
        }
    }
    let (seat, meeting) =
        (battle[attacker].holder, Meeting { cards, situations: ROLES, excess: [0; 2], are_picks: false });
    if battle.may_run(Step::Reveal) | battle.may_run(Step::Before) {
        referee.meet(battle, Step::Reveal, &meeting, log)?;
        referee.meet(battle, Step::Before, &meeting, log)?;
    }
    battle.strike(referee.rulebook(), seat, attacker, defender, log);
    if M::STRIKES_BACK && !defender.is_player() {
        battle.strike(referee.rulebook(), seat.other(), defender, attacker, log);
    } else {
        battle[defender][Stat::Damage] = 0;
    }
    referee.meet(battle, Step::Damage, &meeting, log)?;

    let mut dealt = cards.map(|card| battle[card][Stat::Damage]);
    for side in [0, 1] {
        dealt[side] = referee.harm(battle, cards[1 - side], dealt[side], cards[side], log)?;
    }
    for side in [0, 1] {
        // A monster that has gone back to its hand is out of reach.
        if M::STRIKES_BACK && battle[cards[1 - side]].is_put_away() {
            dealt[side] = 0;
        }
        battle[cards[side]][Stat::Damage] = dealt[side];
    }
    let had = cards.map(|card| battle[card][Stat::Hp]);
    for side in [1, 0] {
        if side == 0 && !M::STRIKES_BACK && dealt[1] == 0 {
            continue;
        }
        battle.set_hp::<L>(referee.rulebook(), cards[side], had[side] - dealt[1 - side], cards[1 - side]);
        if dealt[1 - side] > 0 {
            log.note(|| Happening::Hurt { card: cards[side], before: had[side], after: battle[cards[side]][Stat::Hp] });
        }
    }
    let spare = [dealt[0] - had[1], dealt[1] - had[0]];
    let (verdict, winner, excess) = match spare.map(|spare| spare >= 0) {
        [true, false] => (Verdict::Won, Some(seat), spare[0]),
        [false, true] => (Verdict::Lost, Some(seat.other()), spare[1]),
        _ => (Verdict::Tie, None, 0),
    };
    let damage = BySeat(swapped_if(seat == Seat::B, dealt));
    battle.last = Some(Exchange { winner, damage });
    if !defender.is_player() {
        log.note(|| Happening::Decided {
            cards: BySeat::facing(seat, attacker, defender),
            winner,
            damage,
            excess,
            is_marked: cards.iter().any(|&card| battle[card][Stat::Hp] == 0),
        });
    }
    referee.react(battle, log)?;
    let situations = OUTCOMES[verdict as usize];
    let excess = if M::STRIKES_BACK { spare.map(|spare| spare.max(0)) } else { [excess; 2] };
    referee.meet(battle, Step::After, &Meeting { situations, excess, ..meeting }, log)
}

/// Runs the events and the strikes that wait, and settles deaths, until nothing more comes of it.
#[inline(always)]
pub fn settle<M: Turns, L: Log>(battle: &mut Battle, referee: &mut Referee, log: &mut L) -> Result<(), Fault> {
    referee.react(battle, log)?;
    if battle.has_dying | !battle.strikes.is_empty() { settle_deaths::<M, L>(battle, referee, log) } else { Ok(()) }
}

#[inline(never)]
fn settle_deaths<M: Turns, L: Log>(battle: &mut Battle, referee: &mut Referee, log: &mut L) -> Result<(), Fault> {
    let seats = [battle.mover, battle.mover.other()];
    loop {
        while let Some(strike) = battle.strikes.pop_front() {
            let cards = strike.fighters();
            if can_fight(battle, cards) && !battle[cards[0]].has_flag(Flag::Stunned) {
                referee.count_strike(battle, cards[0])?;
                attack::<M, L>(battle, referee, cards, log)?;
            } else {
                log.note(|| strike.dropped(referee.rulebook(), DropReason::CannotFight));
            }
        }
        if !battle.has_dying {
            return Ok(());
        }
        let dying = BySeat::new(|seat| dying(battle, seat));
        let is_of_concern = |seat: Seat| {
            let line = &battle.lines[seat];
            line.among(dying[seat].without(line.mourned)).any(|it| battle.may_concern(it, Step::Death))
        };
        if battle.may_run(Step::Death)
            && (battle.has_mana || is_of_concern(Seat::A) || is_of_concern(Seat::B))
            && let Some(events) = mourn(battle, seats, dying)
        {
            referee.run(battle, &events, log)?;
            continue;
        }
        battle.has_dying = false;
        for seat in seats {
            for position in dying[seat].places() {
                let card = battle.lines[seat].at(position);
                referee.retire(battle, card, Zone::Dead);
                log.note(|| Happening::Died { card });
                if L::HAS_EVENTS {
                    let cause = battle[card].cause.present().unwrap_or(card);
                    battle.raise(referee.rulebook(), Event::new(Step::Died, card).caused_by(cause));
                }
            }
        }
        referee.react(battle, log)?;
    }
}

/// The `death` events of those who have not had theirs, if any rule may care.
#[inline(never)]
fn mourn(battle: &mut Battle, seats: [Seat; 2], dying: BySeat<Positions>) -> Option<Vec<Event>> {
    let fresh = BySeat::new(|seat| {
        let has_fallen = battle.has_mana && battle[Slot::player(seat)][Stat::Hp] == 0;
        let fresh = (dying[seat].without(battle.lines[seat].mourned), has_fallen & !battle.is_player_mourned[seat]);
        battle.lines[seat].mourned = battle.lines[seat].mourned | fresh.0;
        battle.is_player_mourned[seat] |= fresh.1;
        fresh
    });
    let of = |seat: Seat| battle.lines[seat].among(fresh[seat].0).chain(fresh[seat].1.then_some(Slot::player(seat)));
    let is_of_concern = |&seat: &Seat| of(seat).any(|slot| battle.may_concern(slot, Step::Death));
    seats.iter().any(is_of_concern).then(|| {
        let mut events = Vec::with_capacity(4);
        seats.into_iter().flat_map(of).for_each(|slot| events.push(Event::new(Step::Death, slot)));
        events
    })
}

#[inline(always)]
fn dying(battle: &Battle, seat: Seat) -> Positions {
    let line = &battle.lines[seat];
    let bit = |position: usize| u32::from(battle[line.at(position)].is_dying()) << position;
    // How many live is hard to predict, so the first four are tested in any case.
    let later = line.living.without(Positions::first(4)).places();
    Positions(later.fold(bit(0) | bit(1) | bit(2) | bit(3), |dying, position| dying | bit(position))) & line.living
}
