//! What each choice in a position leads to, and how good players would choose.

use std::array::from_fn;

use super::net::decay;
use crate::battle::{Move, Seat, Slot};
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
type ByPick = [f32; limits::DECK_CARDS.next_multiple_of(LANES)];
/// So many picks are worked out at once.
const LANES: usize = 4;
/// Most sides have no more picks than this.
const FEW: usize = 8;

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

    /// How often a move is made, for each time that the `best` is.
    #[inline]
    pub fn odds(self, worth: f32, best: f32) -> f32 {
        // Near a sure result all values are close, and it is the odds that tell moves apart.
        decay((best - worth) / (self.temperature * (1.0 - best * best).max(0.02)))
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
    /// Room for [`Outlook::choose`].
    odds: Vec<(Move, f32)>,
}

impl Default for Outlook {
    fn default() -> Outlook {
        let (moves, shares, odds) = Default::default();
        Outlook { seat: Seat::A, moves, values: Vec::new(), hand: None, shares, value: 0.0, odds }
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

    /// Where solving starts.
    pub fn share_evenly(&mut self) {
        for (shares, moves) in self.shares.iter_mut().zip(&self.moves) {
            shares.clear();
            shares.resize(moves.len(), 1.0 / moves.len() as f32);
        }
    }

    pub fn solve(&mut self) {
        self.share_evenly();
        let Some(hand) = self.hand else {
            self.value = self.values.iter().copied().fold(f32::MIN, f32::max);
            return;
        };
        if self.moves.iter().all(|moves| moves.len() <= FEW) {
            self.play_fictitiously::<FEW>(hand);
        } else {
            self.play_fictitiously::<{ limits::DECK_CARDS }>(hand);
        }
        let rows = self.shares[0].iter().enumerate();
        self.value = rows.map(|(row, share)| share * self.worth(0, row, &self.shares[1])).sum();
    }

    /// Each side in turn answers the other's play so far: it ranks its picks, and makes the best that it draws. Neither
    /// has more than `N`, and all of those are worked out at once.
    #[inline(never)]
    fn play_fictitiously<const N: usize>(&mut self, hand: usize) {
        let counts = [self.moves[0].len(), self.moves[1].len()];
        // For each side and each pick of the other: what its own are worth.
        let mut payoffs = [[[0.0; N]; N]; 2];
        for (row, values) in self.values.chunks_exact(counts[1]).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                (payoffs[0][column][row], payoffs[1][row][column]) = (value, -value);
            }
        }
        let chances = [chances_by_rank::<N>(counts[0], hand), chances_by_rank(counts[1], hand)];
        let mut shares = [[1.0 / counts[0] as f32; N], [1.0 / counts[1] as f32; N]];
        let is_choosing = [counts[0] > 1 && hand > 1, counts[1] > 1 && hand > 1];
        for pass in 0..if is_choosing == [true; 2] { PASSES } else { 1 } {
            let step = 2.0 / f32::from(pass + 2);
            for side in (0..2).filter(|&side| is_choosing[side]) {
                let mut worths = [0.0; N];
                for (payoffs, share) in payoffs[side].iter().zip(&shares[side ^ 1]).take(counts[side ^ 1]) {
                    worths = from_fn(|own| worths[own] + payoffs[own] * share);
                }
                // As whole numbers, so that adding 1 lets the earlier of two equal picks come first.
                let (keys, mut ranks) = (worths.map(ordinal), [0; N]);
                for (key, at) in keys.into_iter().zip(0..counts[side] as i32) {
                    ranks = from_fn(|own| ranks[own] + u32::from(key + i32::from(at < own as i32) > keys[own]));
                }
                let best: [f32; N] = from_fn(|own| chances[side][ranks[own] as usize % N]);
                shares[side] = from_fn(|own| shares[side][own] + step * (best[own] - shares[side][own]));
            }
        }
        for side in 0..2 {
            self.shares[side].copy_from_slice(&shares[side][..counts[side]]);
        }
    }

    /// How often a side is expected to make each of its moves, once this is solved.
    #[inline(never)]
    fn expected_shares(&self, side: usize, style: Style) -> ByPick {
        let (solved, mut shares) = (&self.shares[side], [1.0; _]);
        let Some(hand) = self.hand.filter(|_| solved.len() > 1) else { return shares };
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
        let (mut worths, chances): (ByPick, ByPick) = ([0.0; _], chances_by_rank(count, hand));
        let random = 1.0 / self.moves[side ^ 1].len() as f32;
        for (row, values) in self.values.chunks_exact(self.moves[1].len()).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let (own, value) = if side == 0 { (row, value) } else { (column, -value) };
                worths[own] += felt(value) * random;
            }
        }
        for (shares, own) in shares[..count].chunks_mut(LANES).zip(worths.as_chunks::<LANES>().0) {
            let mut preferred = [0.0; LANES];
            for &other in &worths[..count] {
                for (preferred, &worth) in preferred.iter_mut().zip(own) {
                    let odds = decay((other - worth).abs() / NAIVE_TEMPERATURE);
                    *preferred += (if other > worth { 1.0 } else { odds }) / (1.0 + odds);
                }
            }
            for (share, preferred) in shares.iter_mut().zip(preferred) {
                // Less the half that it counts against itself.
                let rank = (preferred - 0.5).max(0.0);
                let (above, below) = (rank as u8 as usize, (rank as u8 as usize + 1).min(count - 1));
                *share = chances[above] + (chances[below] - chances[above]) * (rank - above as f32);
            }
        }
        let total: f32 = shares[..count].iter().sum();
        shares[..count].iter_mut().for_each(|share| *share /= total);
        shares
    }

    /// The moves of a seat that has a part in this, each with its worth, once it is solved. Of sealed picks only those in its
    /// `hand` are given.
    #[inline]
    pub fn judged(&self, seat: Seat, hand: &[Slot], style: Style) -> impl Iterator<Item = (Move, f32)> + Clone {
        let side = usize::from(seat != self.seat);
        let others = self.expected_shares(side ^ 1, style);
        let moves =
            self.moves[side].iter().enumerate().filter(|(_, made)| self.hand.is_none() || hand.contains(&made.card));
        moves.map(move |(own, &made)| (made, self.worth(side, own, &others)))
    }

    /// How much more the best of them is worth than the next.
    pub fn lead(&self, seat: Seat, hand: &[Slot], style: Style) -> f32 {
        let top = |[best, next]: [f32; 2], (_, worth): (Move, f32)| [best.max(worth), next.max(best.min(worth))];
        let [best, next] = self.judged(seat, hand, style).fold([-1.0; 2], top);
        best - next
    }

    pub fn choose(&mut self, seat: Seat, hand: &[Slot], style: Style, rng: &mut Rng) -> Move {
        let mut odds = std::mem::take(&mut self.odds);
        odds.clear();
        odds.extend(self.judged(seat, hand, style));
        let best = odds.iter().map(|&(_, worth)| worth).fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|(_, worth)| *worth = style.odds(*worth, best));
        let (mut left, mut chosen) =
            (rng.fraction() as f32 * odds.iter().map(|(_, odds)| odds).sum::<f32>(), odds[0].0);
        for &(made, odds) in &odds {
            chosen = if left >= 0.0 { made } else { chosen };
            left -= odds;
        }
        self.odds = odds;
        chosen
    }
}

/// A value as a wary player sees it.
fn as_if_ahead(value: f32) -> f32 {
    let (won, lost) = (WARY_ODDS * (1.0 + value), 1.0 - value);
    (won - lost) / (won + lost)
}

/// A number that is in the same order among its like as the finite `value` is.
#[inline]
fn ordinal(value: f32) -> i32 {
    let size = value.abs().to_bits() as i32;
    if value < 0.0 { -size } else { size }
}

/// For each rank of `count` moves: the chance that it is the best in a random hand.
#[inline]
fn chances_by_rank<const N: usize>(count: usize, hand: usize) -> [f32; N] {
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
