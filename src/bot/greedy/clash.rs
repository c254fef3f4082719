//! Greedy in clash: the hand card with the best round result, averaged over the opponent's cards.
//! Of two that do equally well, it plays the one that puts less attack at risk.

use super::Best;
use crate::battle::{Fault, Move, Referee, Stat, Table};
use crate::bot::Bot;
use crate::catalog::Verdict;
use crate::mode::{View, clash};
use crate::rng::Rng;

#[derive(Default)]
pub struct ClashGreedy {
    hand: Vec<Move>,
    scratch: Table,
}

impl Bot for ClashGreedy {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        view.legal(&mut self.hand);
        if let [only] = self.hand[..] {
            return Ok(only);
        }
        let dice = [rng.fork(), rng.fork()];
        let mut forecaster =
            clash::Forecaster { table: view.table(), seat: view.seat(), dice, scratch: &mut self.scratch };
        let mut best = Best::new();
        for &made in &self.hand {
            let Move::Play(card) = made else { continue };
            let (mut wins, mut losses) = (0, 0);
            for &foe in view.held_by_opponent() {
                let verdict = forecaster.verdict(referee, card, foe)?;
                wins += i64::from(verdict == Verdict::Won);
                losses += i64::from(verdict == Verdict::Lost);
            }
            let at_risk = (view.held_by_opponent().len() as i64 - wins) * i64::from(view.table()[card][Stat::Attack]);
            best.offer(made, ((wins - losses) << 32) - at_risk, rng);
        }
        Ok(best.made)
    }
}
