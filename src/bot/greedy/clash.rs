//! Greedy in clash: the hand card with the best round result, averaged over the opponent's cards.
//! Of two that do equally well, it plays the one that puts less attack at risk.

use super::Best;
use crate::battle::{Fault, Move, Referee, Stat, Table};
use crate::bot::Bot;
use crate::mode::{View, clash};
use crate::rng::Rng;

/// Wins are counted below these bits, and losses above them.
const WIN_BITS: u32 = 16;
/// By verdict.
const COUNTS: [i64; 3] = [1, 1 << WIN_BITS, 0];

#[derive(Default)]
pub struct ClashGreedy {
    scratch: Table,
}

impl Bot for ClashGreedy {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        let mut hand = view.hand();
        if hand.len() == 1 {
            return Ok(hand.next().map_or(Move::Pass, Move::Play));
        }
        let dice = [rng.fork(), rng.fork()];
        let mut forecaster =
            clash::Forecaster { table: view.table(), seat: view.seat(), dice, scratch: &mut self.scratch };
        let (foes, mut best) = (view.held_by_opponent(), Best::new());
        for card in hand {
            let counts = forecaster.against(referee, card, foes, |_, verdict| COUNTS[verdict as usize])?;
            let (wins, losses) = (counts % (1 << WIN_BITS), counts >> WIN_BITS);
            let at_risk = (foes.len() as i64 - wins) * i64::from(view.table()[card][Stat::Attack]);
            best.offer(Move::Play(card), ((wins - losses) << 32) - at_risk, rng);
        }
        Ok(best.made)
    }
}
