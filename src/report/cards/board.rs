//! A battle's state in a few lines.

use unicode_width::UnicodeWidthStr;

use crate::battle::{Seat, Slot};
use crate::game::{CardState, State};
use crate::text::{counted, printable};

/// Each player's cards, one a line, in columns.
pub fn board(state: &State) -> String {
    let rows: Vec<(Seat, [String; 7])> =
        state.cards.iter().map(|(&slot, card)| (card.holder, row(slot, card))).collect();
    let widths: [usize; 7] = std::array::from_fn(|at| rows.iter().map(|(_, row)| row[at].width()).max().unwrap_or(0));
    let mut text = format!("After {}:\n", counted(state.rounds.into(), "round"));
    for seat in Seat::BOTH {
        let mut held = rows.iter().filter(|(holder, _)| *holder == seat).peekable();
        let nothing = if held.peek().is_none() { " nothing" } else { "" };
        let carry = Some(state.carry[seat]).filter(|&carry| carry != 0).map(|carry| format!(" (carry {carry:+})"));
        text += &format!("  {seat}{} holds{nothing}\n", carry.unwrap_or_default());
        for (_, row) in held {
            let used = row.iter().zip(widths).filter(|&(_, width)| width > 0);
            let line: String =
                used.map(|(cell, width)| format!("{cell}{}  ", " ".repeat(width - cell.width()))).collect();
            text += &format!("    {}\n", line.trim_end());
        }
    }
    text
}

fn row(slot: Slot, card: &CardState) -> [String; 7] {
    let labelled = |noun, number: Option<i32>| number.map(|number| format!("{noun} {number}"));
    let hp = card.hp.zip(card.max_hp).map(|(hp, most)| format!("hp {hp}/{most}"));
    let numbers = [labelled("attack", card.attack), labelled("defense", card.defense)];
    let effects =
        card.effect_amounts().map(|(id, amount)| if amount == 0 { id.to_owned() } else { format!("{id} {amount}") });
    let cells = [
        slot.to_string(),
        card.id.clone(),
        card.zone.to_string(),
        card.element.clone().unwrap_or_default(),
        hp.unwrap_or_default(),
        numbers.into_iter().flatten().collect::<Vec<_>>().join("  "),
        effects.collect::<Vec<_>>().join(", "),
    ];
    cells.map(|cell| printable(&cell).into_owned())
}
