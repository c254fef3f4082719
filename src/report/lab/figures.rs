//! How the lab's reports write their numbers, and the lines that they share.

use crate::lab::sim::Totals;
use crate::lab::{Score, Subject, Timing};
use crate::report::Cell;
use crate::text::{counted, grouped};
use crate::training::{DEFAULT_GAMES, DEFAULT_SEED};

pub const WIDTH: usize = 80;
pub const PARTIAL: &str = "PARTIAL: interrupted before all games were played";

pub fn percent(fraction: f64) -> String {
    format!("{:.1}%", 100.0 * fraction)
}

/// A difference in points: "+1.5". What is not 0 never shows as 0.
pub fn signed(fraction: f64) -> String {
    match 100.0 * fraction {
        0.0 => "0.0".to_owned(),
        points if points.abs() < 0.005 => format!("{points:+.0e}"),
        points if points.abs() < 0.05 => format!("{points:+.2}"),
        points => format!("{points:+.1}"),
    }
}

pub fn interval([low, high]: [f64; 2]) -> String {
    format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high)
}

/// "54.2% (53.2 to 55.2)".
pub fn with_interval(score: Score) -> String {
    format!("{} ({})", percent(score.score), interval(score.interval()))
}

/// The interval's longer arm in points, rounded up, so that `score ± margin` holds all of it.
pub fn margin(score: Score) -> f64 {
    let [low, high] = score.interval();
    (1000.0 * (score.score - low).max(high - score.score)).ceil() / 10.0
}

/// A score and its interval as two cells for people.
pub fn score_cells(score: Score) -> [Cell; 2] {
    [Cell::Number(percent(score.score)), Cell::Number(interval(score.interval()))]
}

pub fn paragraph(text: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(WIDTH).break_words(false))
}

pub fn players(subject: &Subject) -> String {
    let [first, second] = &subject.players;
    let players = if first == second { format!("{first} players") } else { format!("{first} against {second}") };
    format!("{players}{}", training(subject.train_seed.as_ref().zip(subject.train_games)))
}

/// Goes on a sentence, with a training's seed and games unless they are the usual ones.
pub fn training(seed_and_games: Option<(&String, u64)>) -> String {
    match seed_and_games {
        Some((seed, games)) if (seed, games) != (&DEFAULT_SEED.to_string(), DEFAULT_GAMES) => {
            format!(", trained on {} from seed {seed}", counted(games, "game"))
        }
        _ => String::new(),
    }
}

/// The decks' labels, told apart by their players or by numbers where that is needed.
pub fn deck_names(subject: &Subject, labels: &[String], gauntlet: bool) -> Vec<String> {
    let has_own_player = !subject.has_equal_players() && (gauntlet || labels.len() == 2);
    let name = |(index, label): (usize, &String)| match labels[..index].iter().filter(|&l| l == label).count() {
        _ if has_own_player => format!("{label} ({})", subject.players[index.min(1)]),
        0 => label.clone(),
        earlier => format!("{label} #{}", earlier + 1),
    };
    labels.iter().enumerate().map(name).collect()
}

/// `source` is where the set came from.
pub fn heading(subject: &Subject, source: &str, partial: bool) -> String {
    let warning = if partial { format!("{PARTIAL}\n") } else { String::new() };
    format!("{warning}Set {} from {source}\nSeed {}, {}", subject.set, subject.seed, players(subject))
}

pub fn totals(subject: &Subject, totals: &Totals) -> String {
    let (median, long) = (totals.length_at(0.5), totals.length_at(0.95));
    let mut lines = vec![
        format!("Draws        {}", percent(totals.draw_rate)),
        format!(
            "Game length  {:.1} rounds on average; half end within {median}, 95% within {long}",
            totals.mean_rounds
        ),
    ];
    if !subject.mode.has_sealed_picks() {
        let edge = 100.0 * (totals.first_seat.score - 0.5);
        lines.push(format!("First mover  scores {}, an edge of {edge:+.1} points", with_interval(totals.first_seat)));
    }
    lines.join("\n")
}

pub fn speed(timing: &Timing) -> String {
    let rate = match timing.games_per_second {
        rate @ ..100.0 => format!("{rate:.1}"),
        rate => grouped(rate as u64),
    };
    let threads = counted(timing.threads as u64, "thread");
    let (games, seconds) = (counted(timing.games, "game"), timing.seconds);
    let training = match timing.training_seconds {
        ..0.5 => String::new(),
        seconds => format!(", after {seconds:.0} s of training"),
    };
    paragraph(&format!("{games} in {seconds:.2} s on {threads}: {rate} games per second{training}"))
}

/// "45% to 55%".
pub fn band(tolerance: f64) -> String {
    let [low, high] = [0.5 - tolerance, 0.5 + tolerance].map(|end| (end * 1e5).round() / 1e3);
    if low == high { "50%".to_owned() } else { format!("{low}% to {high}%") }
}
