//! A position between two rounds of sealed picks: each card with the cards that it beats and loses to, and each player's carry.

use super::contests::Contests;
use super::inputs::describe;
use super::{CARD, Lens, PLAYER, Sink, centred, scaled, urgency};
use crate::battle::{Battle, BySeat, Referee, Seat, Stat};
use crate::catalog::Zone;

#[inline(always)]
pub fn read(lens: &Lens, contests: &mut Contests, battle: &Battle, referee: &mut Referee, sink: &mut impl Sink) {
    contests.take_in(battle, referee);
    let (table, rulebook) = (battle.table(), referee.rulebook());
    let held = BySeat::new(|seat| battle.stocks[seat].deck.len() as u8);
    for (slot, [against_foes, against_allies, next]) in contests.records(table) {
        let (entity, seat) = (&table[slot], table[slot].holder);
        if entity.zone == Zone::Gone {
            continue;
        }
        let (attack, allies, foes) = (entity[Stat::Attack], held[seat] - 1, held[seat.other()]);
        describe!(
            sink,
            (seat, CARD),
            (entity.signature(), attack, against_foes, against_allies, next, allies, foes),
            |to| {
                let [[won, lost], [beaten, beating], [won_next, lost_next]] =
                    [against_foes, against_allies, next].map(u16::to_le_bytes);
                let share = |part: u8, whole: u8| f32::from(part) / f32::from(whole.max(1));
                to.one_of(7, allies.into());
                to.one_of(7, u32::from(foes) - 1);
                to.number(centred(attack, lens.attack));
                to.flag(entity.is_magic);
                for (part, whole) in [(won, foes), (lost, foes), (beaten, allies), (beating, allies)] {
                    to.number(2.0 * share(part, whole) - 0.9);
                }
                to.one_of(5, lost.into());
                to.one_of(7, u32::from(lost) + u32::from(beating));
                to.number(share(won_next, foes) - share(won, foes));
                to.number(share(lost_next, foes) - share(lost, foes));
                lens.identify(table, slot, rulebook, to);
            },
        );
        sink.label(slot);
    }
    for seat in Seat::each() {
        let (carry, own, other, urgency) =
            (table.carry[seat], held[seat], held[seat.other()], urgency(table, rulebook));
        describe!(sink, (seat, PLAYER), (carry, own, other, table.rounds, urgency), |to| {
            to.one_of(8, u32::from(own) - 1);
            to.number(2.0 * (f32::from(own) - f32::from(other)) / (f32::from(own) + f32::from(other)));
            to.number(scaled(carry, lens.attack / 2.0));
            to.number(scaled(table.rounds as i32, 30.0));
            to.number(urgency as f32 / 8.0);
        });
    }
}
