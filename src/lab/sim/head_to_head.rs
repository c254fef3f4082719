//! How the games of two decks, or of two players, went.

use serde::Serialize;

use crate::lab::Score;

#[derive(Clone, Debug, Serialize)]
pub struct HeadToHead {
    pub a: String,
    pub b: String,
    /// The places of `a` and `b` among those of the report.
    #[serde(skip)]
    pub pair: [usize; 2],
    pub games: u64,
    pub wins_a: u64,
    pub wins_b: u64,
    pub draws: u64,
    pub score_a: f64,
    pub ci95: [f64; 2],
    pub player_margin: f64,
}

impl HeadToHead {
    /// The results and the score are `a`'s.
    pub fn new([a, b]: [String; 2], pair: [usize; 2], [losses, draws, wins]: [u64; 3], score: Score) -> HeadToHead {
        HeadToHead {
            a,
            b,
            pair,
            games: losses + draws + wins,
            wins_a: wins,
            wins_b: losses,
            draws,
            score_a: score.score,
            ci95: score.ci95,
            player_margin: score.player_margin.unwrap_or(0.0),
        }
    }

    pub fn score(&self) -> Score {
        Score { score: self.score_a, ci95: self.ci95, player_margin: Some(self.player_margin) }
    }

    /// That of the one with this place, if it is one of the two.
    pub fn score_of(&self, place: usize) -> Option<Score> {
        self.pair.contains(&place).then(|| if self.pair[0] == place { self.score() } else { self.score().reversed() })
    }

    /// The score of each of `count` against each other, where they met.
    pub fn matrix<'a>(count: usize, all: impl IntoIterator<Item = &'a HeadToHead>) -> Vec<Vec<Option<Score>>> {
        let mut cells = vec![vec![None; count]; count];
        for met in all {
            let [a, b] = met.pair;
            (cells[a][b], cells[b][a]) = (met.score_of(a), met.score_of(b));
        }
        cells
    }
}
