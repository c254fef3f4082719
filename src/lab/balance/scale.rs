//! What a card's score is held against.
//!
//! An average card scores 50%, and a blank one less: the gap is what an average card is worth in this set. That
//! is a few points for one spell of five, and far more for one monster of three, so each share of a deck has a
//! scale of its own.

use serde::Serialize;

use crate::catalog::keywords;
use crate::lab::Score;
use crate::order::Order;

/// A fair card's worth is within this share of an average card's.
const SHARE_OF_WORTH: f64 = 1.0 / 3.0;
const LEAST_TOLERANCE: f64 = 0.01;
/// Where no blank was measured.
const PLAIN_TOLERANCE: f64 = 0.05;
/// A card is unplayed below this share of its peers' median play rate.
const SHARE_OF_PLAY_RATE: f64 = 0.2;

keywords! {
    Verdict { Strong = "strong", Fair = "fair", Weak = "weak" }
}

keywords! {
    Reason { Score = "score", Blank = "blank", Unplayed = "unplayed" }
}

#[derive(Clone, Debug, Serialize)]
pub struct Scale {
    /// `card`, `monster` or `magic card`.
    pub kind: String,
    /// What decks scored that held a blank in place of such a card.
    pub blank: Option<Score>,
    pub tolerance: f64,
    pub least_play_rate: f64,
    /// What was taken off each card's score; see [`Census::lead`](super::Census::lead).
    #[serde(skip)]
    pub lead: f64,
    /// The tolerance was given, and nothing else counts.
    #[serde(skip)]
    is_given: bool,
}

impl Scale {
    pub fn new(kind: &str, blank: Option<Score>, mut play_rates: Vec<f64>, tolerance: Option<f64>) -> Scale {
        play_rates.order_by(f64::total_cmp);
        // In tenths of a point, as it is shown.
        let of_blank = |blank: Score| ((-blank.edge() * SHARE_OF_WORTH * 1000.0).round() / 1000.0).max(LEAST_TOLERANCE);
        Scale {
            kind: kind.to_owned(),
            blank,
            tolerance: tolerance.unwrap_or(blank.map_or(PLAIN_TOLERANCE, of_blank)),
            least_play_rate: play_rates.get(play_rates.len() / 2).map_or(0.0, |median| median * SHARE_OF_PLAY_RATE),
            lead: 0.0,
            is_given: tolerance.is_some(),
        }
    }

    pub fn with_lead(self, lead: f64) -> Scale {
        Scale { lead, ..self }
    }

    /// For what has no blank: a deck, or all cards of one race.
    pub fn band(tolerance: Option<f64>) -> Scale {
        Scale { is_given: true, ..Scale::new("", None, Vec::new(), tolerance) }
    }

    /// Only a whole interval is evidence, so a short run calls little strong or weak.
    pub fn judge(&self, score: Score, play_rate: Option<f64>) -> (Verdict, Option<Reason>) {
        let [low, high] = score.interval();
        let is_below_average = !self.is_given && high < 0.5;
        let is_like = |blank: Score| score.score - blank.score <= (score.score - low).min(-blank.edge() / 2.0);
        let is_unplayed = !self.is_given && play_rate.is_some_and(|rate| rate < self.least_play_rate);
        let reason = match () {
            () if low > 0.5 + self.tolerance => return (Verdict::Strong, Some(Reason::Score)),
            () if is_unplayed && low < 0.5 => Reason::Unplayed,
            () if is_below_average && self.blank.is_some_and(is_like) => Reason::Blank,
            () if high < 0.5 - self.tolerance => Reason::Score,
            () => return (Verdict::Fair, None),
        };
        (Verdict::Weak, Some(reason))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spell_is_judged_by_what_a_spell_is_worth_unless_a_tolerance_is_given() {
        let score = |score: f64, arm: f64| Score { score, ci95: [score - arm, score + arm], player_margin: None };
        let scale = |tolerance| Scale::new("magic card", Some(score(0.455, 0.01)), vec![0.1, 0.2, 0.4], tolerance);
        for (figure, play_rate, reason, given) in [
            (score(0.53, 0.01), 0.2, (Verdict::Strong, Some(Reason::Score)), Verdict::Fair),
            (score(0.53, 0.01).with_player_margin(0.02), 0.2, (Verdict::Fair, None), Verdict::Fair),
            (score(0.57, 0.01), 0.01, (Verdict::Strong, Some(Reason::Score)), Verdict::Strong),
            (score(0.472, 0.01), 0.2, (Verdict::Weak, Some(Reason::Score)), Verdict::Fair),
            (score(0.465, 0.025), 0.2, (Verdict::Weak, Some(Reason::Blank)), Verdict::Fair),
            (score(0.465, 0.05), 0.2, (Verdict::Fair, None), Verdict::Fair),
            (score(0.495, 0.01), 0.03, (Verdict::Weak, Some(Reason::Unplayed)), Verdict::Fair),
        ] {
            assert_eq!(scale(None).judge(figure, Some(play_rate)), reason, "{figure:?}");
            assert_eq!(scale(Some(0.05)).judge(figure, Some(play_rate)).0, given, "{figure:?}");
        }
    }
}
