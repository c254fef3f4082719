//! `--game N`: one game of a batch, told in full.

use crate::battle::Seat;
use crate::catalog::Catalog;
use crate::cli::{Context, Outcome};
use crate::game::Event;
use crate::lab::{Pairing, Subject, Told};
use crate::report::lab::heading;

/// Prints the game as far as it went, and fails if a fault ended it.
pub fn print(
    context: &Context,
    catalog: &Catalog,
    (subject, source): (&Subject, &str),
    pairing: &Pairing,
    told: Told,
) -> Outcome {
    let account = told.account(catalog, subject, pairing);
    context.output.result(&account, || {
        let seats = Seat::BOTH.map(|seat| {
            let (seated, cards) = (&account.seats[seat], account.decks[seat].join(", "));
            format!("{seat}: {} plays {} ({cards})", seated.player, seated.deck)
        });
        let events: Vec<String> = told.events.iter().map(Event::line).collect();
        format!(
            "{}, game {}\n{}\n\n{}",
            heading(subject, source, false),
            told.number,
            seats.join("\n"),
            events.join("\n")
        )
    })?;
    told.fault.map_or(Ok(()), |fault| Err(fault.into()))
}
