//! Greedy in clash: the hand card with the best round result, averaged over the opponent's cards.

use super::Best;
use crate::battle::{BySeat, Fault, Move, Peeks, Referee, Seat, Slot, Stat, Table, Unlogged};
use crate::bot::Bot;
use crate::catalog::Verdict;
use crate::mode::{View, clash};
use crate::rng::Rng;

const FORECASTS: usize = 1 << 16;

pub struct ClashGreedy {
    hand: Vec<Move>,
    scratch: Table,
    /// The same two cards in the same shape meet again and again. Each entry is a key with a
    /// [`Forecast`] in its low bits; a newer one takes an older one's place.
    forecasts: Box<[u64]>,
}

/// The first three are the half points that the round is worth.
#[derive(Clone, Copy)]
enum Forecast {
    Lost,
    Tie,
    Won,
    /// Look again, with the round in the key.
    DependsOnRound,
}

impl Default for ClashGreedy {
    fn default() -> ClashGreedy {
        ClashGreedy { hand: Vec::new(), scratch: Table::default(), forecasts: vec![0; FORECASTS].into() }
    }
}

/// Stands for all that a round can know of a card and its player, short of a script's peeks.
#[inline]
fn shape(table: &Table, card: Slot, carry: i32) -> u64 {
    let numbers = (table[card][Stat::Attack] as u64) << 32 | u64::from(carry as u32);
    scramble(table[card].signature() ^ numbers)
}

#[inline]
fn scramble(word: u64) -> u64 {
    let product = u128::from(word) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}

impl ClashGreedy {
    /// The entry for `key` without the key: a [`Forecast`], or something larger if there is none.
    #[inline]
    fn recall(&self, key: u64) -> u64 {
        self.forecasts[(key >> 48) as usize % FORECASTS] ^ key << 2
    }

    fn remember(&mut self, key: u64, forecast: Forecast) {
        self.forecasts[(key >> 48) as usize % FORECASTS] = key << 2 | forecast as u64;
    }

    #[inline(never)]
    fn forecast(
        &mut self,
        table: &Table,
        referee: &mut Referee,
        seat: Seat,
        cards: [Slot; 2],
        key: u64,
    ) -> Result<u64, Fault> {
        let round_key = scramble(key ^ u64::from(table.rounds));
        if self.recall(key) == Forecast::DependsOnRound as u64 && self.recall(round_key) <= Forecast::Won as u64 {
            return Ok(self.recall(round_key));
        }
        referee.take_peeks();
        let for_a =
            clash::contest(&mut self.scratch, referee, BySeat::facing(seat, cards[0], cards[1]), &mut Unlogged)?;
        self.scratch.restore(table);
        let forecast = match if seat == Seat::A { for_a } else { for_a.opposite() } {
            Verdict::Won => Forecast::Won,
            Verdict::Lost => Forecast::Lost,
            Verdict::Tie => Forecast::Tie,
        };
        match referee.take_peeks() {
            _ if !referee.has_memo() => {}
            Peeks::NONE => self.remember(key, forecast),
            Peeks::ROUND => {
                self.remember(key, Forecast::DependsOnRound);
                self.remember(round_key, forecast);
            }
            _ => {}
        }
        Ok(forecast as u64)
    }
}

impl Bot for ClashGreedy {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        view.legal(&mut self.hand);
        if let [only] = self.hand[..] {
            return Ok(only);
        }
        let (table, seat) = (view.table(), view.seat());
        let mut dice = Some(rng.fork());
        let mut best = Best::new();
        for index in 0..self.hand.len() {
            let made @ Move::Play(card) = self.hand[index] else { continue };
            let own_shape = shape(table, card, table.carry[seat]).rotate_left(17);
            let mut half_points = 0;
            for &foe in view.held_by_opponent() {
                let key = own_shape ^ shape(table, foe, table.carry[seat.other()]);
                let mut worth = self.recall(key);
                if worth > Forecast::Won as u64 {
                    if let Some(mut dice) = dice.take() {
                        self.scratch.imagine(table, &mut dice);
                    }
                    worth = self.forecast(table, referee, seat, [card, foe], key)?;
                }
                half_points += worth;
            }
            best.offer(made, half_points as i64, rng);
        }
        Ok(best.made)
    }
}
