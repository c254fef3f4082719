//! `--game N`: one game of a batch, told in full.

use serde_json::json;

use crate::battle::{BySeat, Seat};
use crate::catalog::Catalog;
use crate::cli::{Context, Outcome};
use crate::game::Event;
use crate::lab::{Pairing, Subject, Told};
use crate::report::lab::heading;

/// Prints the game as far as it went, and fails if a fault ended it. `number` counts from 1.
pub fn print(
    context: &Context,
    catalog: &Catalog,
    (subject, source): (&Subject, &str),
    (pairing, number): (&Pairing, u64),
    told: Told,
) -> Outcome {
    let sides = BySeat::facing(told.seat, 0, 1);
    let (deck, player) = (|seat| &pairing.decks[sides[seat]].label, |seat| &subject.players[sides[seat]]);
    let mut result = serde_json::to_value(subject)?;
    result["game"] = json!(number);
    result["seats"] = json!(BySeat::new(|seat| json!({ "deck": deck(seat), "player": player(seat) })));
    result["events"] = json!(told.events);
    result["state"] = json!(told.state);
    result["fault"] = json!(told.fault.as_ref().map(ToString::to_string));
    context.output.result(&result, || {
        let seats = Seat::BOTH.map(|seat| {
            let cards: Vec<&str> = told.decks[seat].iter().map(|&card| catalog.cards.spelling(card)).collect();
            format!("{seat}: {} plays {} ({})", player(seat), deck(seat), cards.join(", "))
        });
        let account: Vec<String> = told.events.iter().map(Event::line).collect();
        format!("{}, game {number}\n{}\n\n{}", heading(subject, source, false), seats.join("\n"), account.join("\n"))
    })?;
    told.fault.map_or(Ok(()), |fault| Err(fault.into()))
}
