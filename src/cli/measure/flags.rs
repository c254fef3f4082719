//! The values that the measuring commands' flags take.

use crate::lab::Shard;

/// Far more than anyone can wait for, and few enough that no count overflows.
pub const MOST_GAMES: u64 = 1_000_000_000_000;
const MOST_THREADS: usize = 1_024;
const MOST_SHARDS: u32 = 1_000_000;

/// Takes `1000000`, `1_000_000` and `1,000,000`.
pub fn games(text: &str) -> Result<u64, String> {
    let is_grouped = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    match text.replace([',', '_'], "").parse() {
        Ok(games @ 1..=MOST_GAMES) if is_grouped => Ok(games),
        _ => Err(format!("give a whole number from 1 to {}", crate::text::grouped(MOST_GAMES))),
    }
}

pub fn threads(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(threads @ 1..=MOST_THREADS) => Ok(threads),
        _ => Err(format!("give a whole number from 1 to {MOST_THREADS}")),
    }
}

pub fn shard(text: &str) -> Result<Shard, String> {
    match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
        Some((Ok(index @ 1..), Ok(count @ 1..=MOST_SHARDS))) if index <= count => Ok(Shard { index, count }),
        _ => Err(format!(
            "give I/N, such as 3/8, with I from 1 to N and N up to {}",
            crate::text::grouped(MOST_SHARDS.into())
        )),
    }
}

/// Percentage points, as a fraction.
fn points(text: &str, least: f64, most: f64) -> Result<f64, String> {
    match text.trim_end_matches('%').parse::<f64>() {
        Ok(points) if (least..=most).contains(&points) => Ok(points.abs() / 100.0),
        _ => Err(format!("give percentage points from {least} to {most}, such as 2.5")),
    }
}

pub fn precision(text: &str) -> Result<f64, String> {
    points(text, 0.001, 50.0)
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    points(text, 0.0, 50.0)
}

pub fn change(text: &str) -> Result<f64, String> {
    points(text, 0.0, 100.0)
}

/// No measurement could show that a score is inside a band of no width.
pub fn reachable_tolerance(text: &str) -> Result<f64, String> {
    points(text, 0.1, 50.0)
}

pub fn factor(text: &str) -> Result<f64, String> {
    match text.parse() {
        Ok(factor @ 1.01..=1e6) => Ok(factor),
        _ => Err("give a factor from 1.01 to 1000000, such as 1.5".to_owned()),
    }
}
