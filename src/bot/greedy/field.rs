//! Greedy in field: the move after which its side is worth the most against the other.

use super::Best;
use crate::battle::{Fault, Move, Piece, Referee, Seat, Slot, Stat, Table, Unlogged, Zone};
use crate::bot::Bot;
use crate::mode::{View, field};
use crate::rng::Rng;

#[derive(Default)]
pub struct FieldGreedy {
    moves: Vec<Move>,
    scratch: Table,
}

fn worth(monster: &Piece) -> i64 {
    let [hp, attack, defense] = [Stat::Hp, Stat::Attack, Stat::Defense].map(|stat| i64::from(monster[stat]));
    match monster.zone {
        Zone::Dead => 0,
        _ => hp + 2 * attack + 2 * defense,
    }
}

fn side(table: &Table, seat: Seat) -> i64 {
    table.lines[seat].living.places().map(|place| worth(&table[Slot::new(seat, place)])).sum()
}

impl Bot for FieldGreedy {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        view.legal(&mut self.moves);
        if let [only] = self.moves[..] {
            return Ok(only);
        }
        let (table, seat) = (view.table(), view.seat());
        self.scratch.imagine(table, rng);
        let mut best = Best::new();
        for &made in &self.moves {
            field::act(&mut self.scratch, referee, seat, made, &mut Unlogged)?;
            best.offer(made, side(&self.scratch, seat) - side(&self.scratch, seat.other()), rng);
            self.scratch.restore(table);
        }
        Ok(best.made)
    }
}
