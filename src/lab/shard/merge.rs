//! Adds up the shards of one run, or says why they are not that.

use std::collections::BTreeMap;

use super::{Counts, Piece};
use crate::lab::Timing;
use crate::lab::stats::Tally;

const MOST_LISTED: usize = 20;

/// Each piece comes with the name of its file; there is at least one. The error has a line for each problem.
pub fn merge(pieces: &[(&str, Piece)]) -> Result<(Counts, Timing), Vec<String>> {
    let problems = strangers(pieces);
    let problems = if problems.is_empty() { gaps_and_repeats(pieces) } else { problems };
    if !problems.is_empty() {
        return Err(problems);
    }
    let (mut whole, mut timing) = (pieces[0].1.counts.clone(), pieces[0].1.timing);
    for (_, piece) in &pieces[1..] {
        match (&mut whole, &piece.counts) {
            (Counts::Sim { tallies, .. }, Counts::Sim { tallies: more, .. }) => tallies.absorb(more),
            (Counts::Balance { census, .. }, Counts::Balance { census: more, .. }) => census.absorb(more),
            _ => unreachable!("the shards are of one command"),
        }
        timing.add(piece.timing.games, piece.timing.seconds);
        timing.training_seconds += piece.timing.training_seconds;
        timing.threads = timing.threads.max(piece.timing.threads);
    }
    Ok((whole, timing))
}

/// What all shards of a run have in common, in the words of a message.
fn settings(piece: &Piece) -> Vec<(&'static str, String)> {
    let (command, subject, games, own) = match &piece.counts {
        Counts::Sim { plan, .. } => {
            let labels: Vec<&str> = plan.decks.iter().map(|deck| deck.label.as_str()).collect();
            let keys: Vec<&str> = plan.decks.iter().map(|deck| deck.key.as_str()).collect();
            let own = vec![
                ("decks", labels.join(" ")),
                ("cards in its decks, fingerprinted", keys.join(" ")),
                ("--gauntlet", plan.gauntlet.to_string()),
            ];
            ("sim", &plan.subject, plan.games, own)
        }
        Counts::Balance { plan, .. } => {
            let named = if plan.named.is_empty() { "all".to_owned() } else { plan.named.join(" ") };
            let points = plan.tolerance.map_or("none".to_owned(), |it| ((it * 1e12).round() / 1e10).to_string());
            ("balance", &plan.subject, plan.games, vec![("--tolerance", points), ("cards", named)])
        }
    };
    let common = [
        ("command", command.to_owned()),
        ("set", subject.set.clone()),
        ("content (cards, scripts or --patch), with content_hash", subject.content_hash.clone()),
        ("--seed", subject.seed.clone()),
        ("--players", subject.players.join(",")),
        ("--train-seed", subject.train_seed.clone().unwrap_or_default()),
        ("--train-games", subject.train_games.map(|games| games.to_string()).unwrap_or_default()),
        ("--games", games.to_string()),
        ("number of shards", piece.shard.count.to_string()),
    ];
    common.into_iter().chain(own).collect()
}

/// The pieces that are of another run than most.
fn strangers(pieces: &[(&str, Piece)]) -> Vec<String> {
    let settings: Vec<_> = pieces.iter().map(|(_, piece)| settings(piece)).collect();
    let mut votes = BTreeMap::new();
    settings.iter().for_each(|run| *votes.entry(run).or_insert(0) += 1);
    let usual = (0..pieces.len()).rev().max_by_key(|&piece| votes[&settings[piece]]).unwrap_or(0);
    let complain = |((file, _), own): (&(&str, Piece), &Vec<(&str, String)>)| {
        let ((what, own), (_, other)) = own.iter().zip(&settings[usual]).find(|(own, other)| own != other)?;
        Some(format!("`{file}` is from another run: it has {what} `{own}`, where `{}` has `{other}`", pieces[usual].0))
    };
    pieces.iter().zip(&settings).filter_map(complain).collect()
}

fn gaps_and_repeats(pieces: &[(&str, Piece)]) -> Vec<String> {
    let (count, mut files, mut problems) = (pieces[0].1.shard.count, BTreeMap::new(), Vec::new());
    for (file, piece) in pieces {
        if let Some(earlier) = files.insert(piece.shard.index, file) {
            problems.push(format!("shard {} is repeated, in `{earlier}` and `{file}`; give it once", piece.shard));
        }
    }
    let missing = (1..=count).filter(|index| !files.contains_key(index));
    let listed: Vec<String> = missing.clone().take(MOST_LISTED).map(|index| format!("{index}/{count}")).collect();
    match missing.count() {
        0 => {}
        1 => problems.push(format!("shard {0} is missing; run it with --shard {0}", listed[0])),
        2..=MOST_LISTED => problems.push(format!("shards {} are missing", listed.join(", "))),
        all => problems.push(format!("shards {} and {} more are missing", listed.join(", "), all - MOST_LISTED)),
    }
    problems
}
