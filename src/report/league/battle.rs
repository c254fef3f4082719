//! A saved battle in words. It uses nothing but the replay, so no change to the cards can alter it.

use crate::battle::Seat;
use crate::league::battles::Recorded;
use crate::league::replay::Replay;
use crate::text::counted;

/// Who played with what, and every event.
pub fn account(replay: &Replay) -> String {
    let mut lines = vec![match (replay.id, &replay.played_at) {
        (Some(id), Some(time)) => format!("Battle {id} of set `{}`, played {time}", replay.set),
        _ => format!("A game of set `{}`", replay.set),
    }];
    for seat in Seat::BOTH {
        let player = &replay.players[seat];
        let who = replay.seats.as_ref().map_or(player.clone(), |names| format!("{} ({player})", names[seat]));
        lines.push(format!("{seat} is {who}, with {}", replay.decks[seat].join(", ")));
    }
    lines.push(String::new());
    lines.extend(replay.events.iter().map(|event| event.line()));
    lines.join("\n")
}

/// "Battle 7: ann beat bob in 12 rounds. Seed 1."
pub fn outcome(replay: &Replay) -> String {
    let name =
        |seat| replay.seats.as_ref().map_or(format!("{} ({seat})", replay.players[seat]), |names| names[seat].clone());
    let (a, b, rounds) = (name(Seat::A), name(Seat::B), counted(replay.state.rounds.into(), "round"));
    let result = match replay.state.winner.map(|winner| winner.seat()) {
        Some(Some(seat)) => format!("{} beat {} in {rounds}", name(seat), name(seat.other())),
        Some(None) => format!("{a} and {b} drew after {rounds}"),
        None => format!("{a} and {b} stopped after {rounds}"),
    };
    format!("{}{result}. Seed {}.", replay.id.map_or(String::new(), |id| format!("Battle {id}: ")), replay.seed)
}

/// What a rated battle did to the two accounts, a line each.
pub fn rewards(Recorded { before, after, .. }: &Recorded) -> String {
    let change = |old: i64, new: i64| if old == new { String::new() } else { format!(" ({:+})", new - old) };
    let line = |seat| {
        let (old, new) = (before[seat], after[seat].standing);
        let (elo, credits) = (change(old.elo, new.elo), change(old.credits, new.credits));
        let purse = counted(new.credits.unsigned_abs(), "credit");
        format!("  {}: {} Elo{elo}, {purse}{credits}", after[seat].name, new.elo)
    };
    Seat::BOTH.map(line).join("\n")
}
