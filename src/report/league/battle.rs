//! A saved battle in words. It uses nothing but the replay, so no change to the cards can alter it.

use crate::battle::Seat;
use crate::game::Fact;
use crate::league::battles::Recorded;
use crate::league::deck_list;
use crate::league::replay::{Replay, TakeUp};
use crate::text::counted;

/// Who played with what, and every event.
pub fn account(replay: &Replay) -> String {
    let mut lines = vec![match (replay.id, &replay.played_at) {
        (Some(id), Some(time)) => format!("Battle {id} of set `{}`, played {time}", replay.set),
        _ => format!("{} of set `{}`", replay.game.map_or("A game".to_owned(), |n| format!("Game {n}")), replay.set),
    }];
    for seat in Seat::BOTH {
        let player = &replay.players[seat];
        let who = replay.seats.as_ref().map_or(player.clone(), |names| format!("{} ({player})", names[seat]));
        lines.push(format!("{seat} is {who}, with {}", deck_list::in_a_line(&replay.decks[seat])));
    }
    lines.push(String::new());
    lines.extend(replay.events.iter().map(|event| event.line()));
    lines.join("\n")
}

/// "Battle 7: ann beat bob in 12 rounds. Seed 1."
pub fn outcome(replay: &Replay) -> String {
    let name =
        |seat| replay.seats.as_ref().map_or(format!("{} ({seat})", replay.players[seat]), |names| names[seat].clone());
    // A battle that is won in the middle of a turn has not completed it.
    let rounds = match replay.events.iter().filter(|event| matches!(event.fact, Fact::Turn { .. })).count() {
        0 => counted(replay.state.rounds.into(), "round"),
        turns => counted(turns as u64, "turn"),
    };
    let (a, b) = (name(Seat::A), name(Seat::B));
    let result = match replay.state.winner.map(|winner| winner.seat()) {
        Some(Some(seat)) => format!("{} beat {} in {rounds}", name(seat), name(seat.other())),
        Some(None) => format!("{a} and {b} drew after {rounds}"),
        None => format!("{a} and {b} stopped after {rounds}"),
    };
    let id = replay.id.map_or(String::new(), |id| format!("Battle {id}: "));
    let taken_up = replay.taken_up.iter().map(|TakeUp { at, seed, players }| {
        format!(" Taken up at move {at} from {} against {}, with seed {}.", players[Seat::A], players[Seat::B], seed.0)
    });
    let undos = replay.undos.map(|count| format!(" With {} taken back.", counted(count.into(), "move")));
    format!("{id}{result}. Seed {}.{}", replay.seed, String::from_iter(taken_up.chain(undos)))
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
