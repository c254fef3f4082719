//! What each choice in a position leads to, and how good players would choose.

use super::net::decay;
use crate::battle::{Move, Seat};
use crate::catalog::limits;
use crate::rng::Rng;

/// More rounds of fictitious play than this gave no stronger player.
const PASSES: u8 = 6;
/// A player who expects a random pick ranks two of their own the wrong way round 1/e as often if they are
/// worth this much apart.
const NAIVE_TEMPERATURE: f32 = 0.05;
/// A wary player takes its odds to be this many times what they are.
const WARY_ODDS: f32 = 8.0;

/// A number for each sealed pick of one side. A lookahead never has more than a whole hand.
type ByPick = [f32; limits::DECK_CARDS];

/// How a player turns an outlook into a move.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// A move that is worth this much less than another is made 1/e as often.
    pub temperature: f32,
    /// With sealed picks, the share of opponents who are taken to play what is best against a random pick, as
    /// people mostly do.
    pub naive_share: f32,
    /// And the share who do so as if they were well ahead, so that a loss weighs more with them than a gain. The rest are
    /// taken to play the equilibrium.
    pub wary_share: f32,
}

impl Style {
    /// Against opponents who all play the equilibrium.
    pub const fn at(temperature: f32) -> Style {
        Style { temperature, naive_share: 0.0, wary_share: 0.0 }
    }
}

/// A matrix of values for `seat`. Its rows are that seat's moves. Its columns are the opponent's sealed picks;
/// where players take turns there is one, which is no move.
#[derive(Clone, Debug)]
pub struct Outlook {
    pub seat: Seat,
    pub moves: [Vec<Move>; 2],
    /// Row by row.
    pub values: Vec<f32>,
    /// With sealed picks, each side only gets to choose among this many of its moves, drawn at random.
    pub hand: Option<usize>,
    /// What [`Outlook::solve`] found: how often each side makes each sealed pick, and the position's value.
    pub shares: [Vec<f32>; 2],
    pub value: f32,
}

impl Default for Outlook {
    fn default() -> Outlook {
        let (moves, shares) = Default::default();
        Outlook { seat: Seat::A, moves, values: Vec::new(), hand: None, shares, value: 0.0 }
    }
}

impl Outlook {
    /// What a side gets for one of its moves, if the other makes its own this often.
    #[inline]
    fn worth(&self, side: usize, own: usize, others: &[f32]) -> f32 {
        let columns = self.moves[1].len();
        let others = &others[..self.moves[side ^ 1].len()];
        let (first, stride, sign) = if side == 0 { (own * columns, 1, 1.0) } else { (own, columns, -1.0) };
        sign * self.values[first..].iter().step_by(stride).zip(others).map(|(value, share)| value * share).sum::<f32>()
    }

    /// [`Outlook::worth`] for each move of a side.
    #[inline]
    fn fill_worths(&self, side: usize, others: &[f32], worths: &mut [f32]) {
        let rows = self.values.chunks_exact(self.moves[1].len());
        if side == 0 {
            for (worth, row) in worths.iter_mut().zip(rows) {
                *worth = row.iter().zip(others).map(|(value, share)| value * share).sum();
            }
        } else {
            worths.fill(0.0);
            for (row, share) in rows.zip(others) {
                worths.iter_mut().zip(row).for_each(|(worth, value)| *worth -= value * share);
            }
        }
    }

    pub fn solve(&mut self) {
        for (shares, moves) in self.shares.iter_mut().zip(&self.moves) {
            shares.clear();
            shares.resize(moves.len(), 1.0 / moves.len() as f32);
        }
        let Some(hand) = self.hand else {
            self.value = self.values.iter().copied().fold(f32::MIN, f32::max);
            return;
        };
        // Each side in turn answers the other's play so far: it ranks its moves, and makes the best that it draws.
        let chances = self.moves.each_ref().map(|moves| chances_by_rank(moves.len(), hand));
        let is_choosing = self.moves.each_ref().map(|moves| moves.len() > 1 && hand > 1);
        let mut worths: ByPick = [0.0; _];
        for pass in 0..if is_choosing == [true; 2] { PASSES } else { 1 } {
            let step = 2.0 / f32::from(pass + 2);
            for side in (0..2).filter(|&side| is_choosing[side]) {
                let worths = &mut worths[..self.moves[side].len()];
                self.fill_worths(side, &self.shares[side ^ 1], worths);
                for (own, (share, &worth)) in self.shares[side].iter_mut().zip(&*worths).enumerate() {
                    let is_ahead = |(at, &other): (usize, &f32)| (other > worth) | (other == worth) & (at < own);
                    let rank: usize = worths.iter().enumerate().map(|other| usize::from(is_ahead(other))).sum();
                    *share += step * (chances[side][rank] - *share);
                }
            }
        }
        let rows = self.shares[0].iter().enumerate();
        self.value = rows.map(|(row, share)| share * self.worth(0, row, &self.shares[1])).sum();
    }

    /// How often a side is expected to make each of its moves, once this is solved.
    fn expected_shares(&self, side: usize, style: Style) -> ByPick {
        let (solved, mut shares) = (&self.shares[side], [1.0; _]);
        let Some(hand) = self.hand else { return shares };
        shares[..solved.len()].copy_from_slice(solved);
        let mut blend = |part: f32, theirs: ByPick| {
            for ((share, solved), theirs) in shares.iter_mut().zip(solved).zip(theirs) {
                *share += part * (theirs - solved);
            }
        };
        if style.naive_share > 0.0 {
            blend(style.naive_share, self.naive_shares(side, hand, |value| value));
        }
        if style.wary_share > 0.0 {
            blend(style.wary_share, self.naive_shares(side, hand, as_if_ahead));
        }
        shares
    }

    /// How often a side makes each sealed pick if it expects a random one, and takes each value to be `felt`.
    fn naive_shares(&self, side: usize, hand: usize, felt: impl Fn(f32) -> f32) -> ByPick {
        let (count, mut shares) = (self.moves[side].len(), [0.0; _]);
        let (worths, chances) = (&mut [0.0; limits::DECK_CARDS][..count], chances_by_rank(count, hand));
        let random = 1.0 / self.moves[side ^ 1].len() as f32;
        for (row, values) in self.values.chunks_exact(self.moves[1].len()).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let (own, value) = if side == 0 { (row, value) } else { (column, -value) };
                worths[own] += felt(value) * random;
            }
        }
        let worths = &*worths;
        for (share, worth) in shares.iter_mut().zip(worths) {
            let is_preferred = |other: &f32| {
                let odds = decay((other - worth).abs() / NAIVE_TEMPERATURE);
                (if other > worth { 1.0 } else { odds }) / (1.0 + odds)
            };
            // Less the half that it counts against itself.
            let rank = (worths.iter().map(is_preferred).sum::<f32>() - 0.5).max(0.0);
            let (above, below) = (rank as usize, (rank as usize + 1).min(count - 1));
            *share = chances[above] + (chances[below] - chances[above]) * (rank - above as f32);
        }
        let total: f32 = shares[..count].iter().sum();
        shares[..count].iter_mut().for_each(|share| *share /= total);
        shares
    }

    /// The `legal` moves of a seat that has a part in this, each with its worth, once it is solved.
    pub fn judged(&self, seat: Seat, legal: &[Move], style: Style) -> impl Iterator<Item = (Move, f32)> + Clone {
        let side = usize::from(seat != self.seat);
        let others = self.expected_shares(side ^ 1, style);
        let moves = self.moves[side].iter().enumerate().filter(|(_, made)| self.hand.is_none() || legal.contains(made));
        moves.map(move |(own, &made)| (made, self.worth(side, own, &others)))
    }

    /// How much more the best of them is worth than the next.
    pub fn lead(&self, seat: Seat, legal: &[Move], style: Style) -> f32 {
        let top = |[best, next]: [f32; 2], (_, worth): (Move, f32)| [best.max(worth), next.max(best.min(worth))];
        let [best, next] = self.judged(seat, legal, style).fold([-1.0; 2], top);
        best - next
    }

    pub fn choose(&self, seat: Seat, legal: &[Move], style: Style, rng: &mut Rng) -> Move {
        let mut odds = Vec::with_capacity(legal.len());
        odds.extend(self.judged(seat, legal, style));
        let best = odds.iter().map(|&(_, worth)| worth).fold(f32::MIN, f32::max);
        // Near a sure result all values are close, and it is the odds that tell moves apart.
        let temperature = style.temperature * (1.0 - best * best).max(0.02);
        odds.iter_mut().for_each(|(_, worth)| *worth = decay((best - *worth) / temperature));
        let (mut left, mut chosen) = (rng.fraction() as f32 * odds.iter().map(|(_, odds)| odds).sum::<f32>(), legal[0]);
        for (made, odds) in odds {
            chosen = if left >= 0.0 { made } else { chosen };
            left -= odds;
        }
        chosen
    }
}

/// A value as a wary player sees it.
fn as_if_ahead(value: f32) -> f32 {
    let (won, lost) = (WARY_ODDS * (1.0 + value), 1.0 - value);
    (won - lost) / (won + lost)
}

/// For each rank of `count` moves: the chance that it is the best in a random hand.
fn chances_by_rank(count: usize, hand: usize) -> ByPick {
    let (hand, mut chances, mut none_better) = (hand.min(count), [0.0; _], 1.0);
    for (rank, chance) in chances.iter_mut().enumerate().take(count + 1 - hand) {
        *chance = none_better * hand as f32 / (count - rank) as f32;
        none_better -= *chance;
    }
    chances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Slot;

    fn solved(values: &[&[f32]], hand: usize) -> Outlook {
        let picks = |seat, count| (0..count).map(|place| Move::play(Slot::new(seat, place))).collect();
        let moves = [picks(Seat::A, values.len()), picks(Seat::B, values[0].len())];
        let mut outlook = Outlook { moves, values: values.concat(), hand: Some(hand), ..Outlook::default() };
        outlook.solve();
        outlook
    }

    #[test]
    fn the_best_card_is_played_whenever_it_is_drawn() {
        let outlook = solved(&[&[0.1], &[0.9], &[-0.5], &[0.4]], 2);
        for (share, sixths) in outlook.shares[0].iter().zip([1.0, 3.0, 0.0, 2.0]) {
            assert!((share - sixths / 6.0).abs() < 1e-6, "{outlook:?}");
        }
        assert!((outlook.value - 0.6).abs() < 1e-6);
    }

    #[test]
    fn a_naive_opponent_is_expected_to_answer_a_random_pick() {
        // The first row is best on average, though the opponent's second pick beats it.
        let outlook = solved(&[&[1.0, -0.2], &[0.1, 0.0], &[-0.9, -0.9]], 3);
        assert!(outlook.expected_shares(0, Style { naive_share: 1.0, ..Style::at(0.0) })[0] > 0.99);
        assert!(outlook.expected_shares(0, Style::at(0.0))[1] > 0.5);
    }

    #[test]
    fn a_wary_opponent_is_expected_to_shun_a_gamble_in_either_seat() {
        // The first pick is better on average, and the second is safe.
        let sides = [solved(&[&[1.0, -0.8], &[-0.1, -0.1]], 2), solved(&[&[-1.0, 0.1], &[0.8, 0.1]], 2)];
        for (side, outlook) in sides.iter().enumerate() {
            let gambles = |naive_share, wary_share| {
                outlook.expected_shares(side, Style { naive_share, wary_share, ..Style::at(0.0) })[0]
            };
            assert!(gambles(1.0, 0.0) > 0.95 && gambles(0.0, 1.0) < 0.05, "{outlook:?}");
            assert!((gambles(0.5, 0.5) - 0.5).abs() < 0.05, "{outlook:?}");
        }
    }

    #[test]
    fn a_circle_is_even_and_has_no_sure_pick() {
        let outlook = solved(&[&[0.0, 0.5, -0.5], &[-0.5, 0.0, 0.5], &[0.5, -0.5, 0.0]], 3);
        assert!(outlook.value.abs() < 0.1 && outlook.shares.iter().flatten().all(|&share| share < 0.7), "{outlook:?}");
    }
}
