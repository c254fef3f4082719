//! What a field move does to the table.

use crate::battle::{
    BySeat, Exchange, Fault, Happening, Log, Meeting, Move, Positions, Referee, Seat, Situation, Slot, Stat, Table,
    Zone, swapped_if,
};
use crate::catalog::{Role, Step, Verdict};

/// The monsters that have run the `death` step in this turn.
pub type Mourned = BySeat<Positions>;

/// Makes a legal move and settles the deaths that it brings. The hand and the turn's end are left to the caller.
#[inline(always)]
pub fn act(
    table: &mut Table,
    referee: &mut Referee,
    seat: Seat,
    made: Move,
    log: &mut impl Log,
) -> Result<Mourned, Fault> {
    match made {
        Move::Attack(attacker, defender) => attack(table, referee, attacker, defender, log)?,
        Move::Cast(magic, target) => referee.cast(table, magic, target, log)?,
        Move::Summon(monster) => {
            table.touch(monster).zone = Zone::Field;
            table.lines[seat].active.set(monster.place(), true);
            if table[monster].has_rules_in(Step::Summon) {
                referee.step_alone(table, Step::Summon, std::iter::once(monster), log)?;
            }
        }
        _ => {}
    }
    if table.fading == BySeat([0, 0]) {
        Ok(Mourned::default())
    } else {
        settle(table, referee, seat, Mourned::default(), log)
    }
}

#[inline(always)]
pub fn end_turn(
    table: &mut Table,
    referee: &mut Referee,
    seat: Seat,
    mourned: Mourned,
    log: &mut impl Log,
) -> Result<(), Fault> {
    let ticking = table.lines[seat].active & table.lines[seat].ticking;
    if ticking.is_empty() || table.lines[seat.other()].living.is_empty() {
        return Ok(());
    }
    referee.step_alone(table, Step::TurnEnd, ticking.places().map(|place| Slot::new(seat, place)), log)?;
    if table.fading != BySeat([0, 0]) {
        settle(table, referee, seat, mourned, log)?;
    }
    Ok(())
}

#[inline(always)]
fn attack(
    table: &mut Table,
    referee: &mut Referee,
    attacker: Slot,
    defender: Slot,
    log: &mut impl Log,
) -> Result<(), Fault> {
    const ROLES: [Situation; 2] =
        [Situation::PLAIN.with_role(Role::Attacker), Situation::PLAIN.with_role(Role::Defender)];
    let (seat, cards) = (attacker.origin(), [attacker, defender]);
    let meeting = Meeting { cards, situations: ROLES, excess: 0 };
    referee.meet(table, Step::Reveal, &meeting, log)?;
    referee.meet(table, Step::Before, &meeting, log)?;
    table.strike(referee.rulebook(), seat, attacker, defender, log);
    table.touch(defender)[Stat::Damage] = 0;
    referee.meet(table, Step::Damage, &meeting, log)?;

    let dealt = cards.map(|card| table[card][Stat::Damage]);
    let had = cards.map(|card| table[card][Stat::Hp]);
    for side in [1, 0] {
        table.add_hp(cards[side], -dealt[1 - side]);
        if dealt[1 - side] > 0 {
            log.note(|| Happening::Hurt { card: cards[side], before: had[side], after: table[cards[side]][Stat::Hp] });
        }
    }
    let (verdict, winner, excess) = match [dealt[1] >= had[0], dealt[0] >= had[1]] {
        [false, true] => (Verdict::Won, Some(seat), dealt[0] - had[1]),
        [true, false] => (Verdict::Lost, Some(seat.other()), dealt[1] - had[0]),
        _ => (Verdict::Tie, None, 0),
    };
    let damage = BySeat(swapped_if(seat == Seat::B, dealt));
    table.last = Some(Exchange { winner, damage });
    log.note(|| Happening::Decided {
        cards: BySeat::facing(seat, attacker, defender),
        winner,
        damage,
        excess,
        is_marked: cards.iter().any(|&card| table[card][Stat::Hp] == 0),
    });
    let situations = [ROLES[0].with_verdict(verdict), ROLES[1].with_verdict(verdict.opposite())];
    referee.meet(table, Step::After, &Meeting { cards, situations, excess }, log)
}

fn settle(
    table: &mut Table,
    referee: &mut Referee,
    mover: Seat,
    mut mourned: Mourned,
    log: &mut impl Log,
) -> Result<Mourned, Fault> {
    loop {
        let dying = BySeat::new(|seat| dying(table, seat));
        let fresh = BySeat::new(|seat| dying[seat].without(mourned[seat]));
        mourned = BySeat::new(|seat| mourned[seat] | fresh[seat]);
        let has_last_words = Seat::BOTH.map(|seat| fresh[seat] & table.lines[seat].parting) != [Positions::NONE; 2];
        if has_last_words {
            let of = |seat: Seat| fresh[seat].places().map(move |place| Slot::new(seat, place));
            referee.step_alone(table, Step::Death, of(mover).chain(of(mover.other())), log)?;
            continue;
        }
        for seat in [mover, mover.other()] {
            for card in dying[seat].places().map(|place| Slot::new(seat, place)) {
                let piece = table.touch(card);
                (piece.zone, piece[Stat::Hp]) = (Zone::Dead, 0);
                log.note(|| Happening::Died { card });
            }
            let line = &mut table.lines[seat];
            (line.living, line.active) = (line.living.without(dying[seat]), line.active.without(dying[seat]));
        }
        table.fading = BySeat([0, 0]);
        return Ok(mourned);
    }
}

#[inline]
fn dying(table: &Table, seat: Seat) -> Positions {
    let mut dying = Positions::NONE;
    for place in (Positions(table.fading[seat] as u8) & table.lines[seat].living).places() {
        let piece = &table[Slot::new(seat, place)];
        dying.set(place, piece[Stat::Hp] == 0 || piece.leaves);
    }
    dying
}
