//! Greedy where picks are sealed: the hand card with the best round result, averaged over the opponent's cards.
//! Of two that do equally well, it plays the one that puts less attack at risk.

use super::Best;
use crate::battle::{Fault, Move, Referee, Stat};
use crate::bot::Bot;
use crate::catalog::Verdict;
use crate::mode::{Forecaster, View};
use crate::rng::Rng;

#[derive(Default)]
pub struct SealedGreedy(Forecaster);

impl Bot for SealedGreedy {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        if let [only] = *view.hand() {
            return Ok(Move::play(only));
        }
        let (foes, mut best, mut dice) = (view.held_by_opponent(), Best::new(), [rng.fork(), rng.fork()]);
        for &card in view.hand() {
            let (mut wins, mut losses) = (0, 0);
            for &foe in foes {
                let verdict = self.0.verdict(view.table(), referee, (view.seat(), [card, foe]), &mut dice)?;
                wins += i64::from(verdict == Verdict::Won);
                losses += i64::from(verdict == Verdict::Lost);
            }
            let at_risk = (foes.len() as i64 - wins) * i64::from(view.table()[card][Stat::Attack]);
            best.offer(Move::play(card), ((wins - losses) << 32) - at_risk, rng);
        }
        Ok(best.made)
    }
}
