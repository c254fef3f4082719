//! A battle's state in a few lines.

use unicode_width::UnicodeWidthStr;

use crate::battle::{Seat, Slot};
use crate::catalog::Zone;
use crate::game::{CardState, State, Traits};
use crate::order::Order;
use crate::text::{counted, printable};

/// Where cards have costs, the zones whose cards get a line each, and those whose cards are only named.
const SHOWN: [Zone; 3] = [Zone::Field, Zone::Trap, Zone::Hand];
const PILES: [Zone; 4] = [Zone::Deck, Zone::Dead, Zone::Used, Zone::Gone];
const NAMED_IN_A_DECK: usize = 5;
const COLUMNS: usize = 9;

/// Each player's cards, one a line, in columns.
pub fn board(state: &State) -> String {
    let has_mana = state.players[Seat::A].mana.is_some();
    let mut cards: Vec<(&Slot, &CardState)> = state.cards.iter().collect();
    if has_mana {
        cards.retain(|(_, card)| SHOWN.contains(&card.zone));
        cards.order_by_key(|(_, card)| (SHOWN.iter().position(|&zone| zone == card.zone), card.lane, card.position));
    }
    let has_lanes = cards.iter().any(|(_, card)| card.lane > Some(1));
    let rows: Vec<_> = cards.into_iter().map(|(&slot, card)| (card.holder, row(slot, card, has_lanes))).collect();
    let widths: [usize; COLUMNS] =
        std::array::from_fn(|at| rows.iter().map(|(_, row)| row[at].width()).max().unwrap_or(0));
    let turn = if has_mana && !state.over { format!(", with {} to move", state.mover()) } else { String::new() };
    let mut text = format!("After {}{turn}:\n", counted(state.rounds.into(), if has_mana { "turn" } else { "round" }));
    for seat in Seat::BOTH {
        text += &format!("  {}\n", printable(&heading(state, seat)));
        for (_, row) in rows.iter().filter(|(holder, _)| *holder == seat) {
            let used = row.iter().zip(widths).filter(|&(_, width)| width > 0);
            let line: String =
                used.map(|(cell, width)| format!("{cell}{}  ", " ".repeat(width - cell.width()))).collect();
            text += &format!("    {}\n", line.trim_end());
        }
        text.extend(PILES.into_iter().filter(|_| has_mana).filter_map(|zone| pile(state, seat, zone)));
    }
    text
}

fn heading(state: &State, seat: Seat) -> String {
    let player = &state.players[seat];
    let carry = Some(state.carry[seat]).filter(|&carry| carry != 0).map(|carry| format!("carry {carry:+}"));
    let own: Vec<String> = carry.into_iter().chain(labels(&player.traits)).collect();
    let own = if own.is_empty() { String::new() } else { format!(" ({})", own.join(", ")) };
    let count = |zone| state.cards.values().filter(|card| (card.holder, card.zone) == (seat, zone)).count();
    match (player.traits.hp.zip(player.traits.max_hp), player.mana.zip(player.max_mana)) {
        (Some((hp, max_hp)), Some((mana, max_mana))) => {
            let (hand, deck) = (count(Zone::Hand), count(Zone::Deck));
            format!("{seat}{own}: hp {hp}/{max_hp}, mana {mana}/{max_mana}, {hand} in hand, {deck} in deck")
        }
        _ if state.cards.values().any(|card| card.holder == seat) => format!("{seat}{own} holds"),
        _ => format!("{seat}{own} holds nothing"),
    }
}

/// "dead: a1 wolf, a4 imp".
fn pile(state: &State, seat: Seat, zone: Zone) -> Option<String> {
    let cards = state.cards.iter().filter(|(_, card)| (card.holder, card.zone) == (seat, zone));
    let mut names: Vec<String> = cards.map(|(slot, card)| format!("{slot} {}", printable(&card.id))).collect();
    if zone == Zone::Deck && names.len() > NAMED_IN_A_DECK {
        names.splice(NAMED_IN_A_DECK.., ["…".to_owned()]);
    }
    (!names.is_empty()).then(|| format!("    {zone}: {}\n", names.join(", ")))
}

fn row(slot: Slot, card: &CardState, has_lanes: bool) -> [String; COLUMNS] {
    let labelled = |noun, number: Option<i32>| number.map(|number| format!("{noun} {number}"));
    let hp = card.hp.zip(card.max_hp).map(|(hp, most)| format!("hp {hp}/{most}"));
    let defense = card.defense.filter(|&defense| defense != 0 || card.cost.is_none());
    let numbers = [labelled("attack", card.attack), labelled("defense", defense)];
    let cells = [
        slot.to_string(),
        card.id.clone(),
        card.lane.filter(|_| has_lanes).map_or(card.zone.to_string(), |lane| format!("lane {lane}")),
        labelled("cost", card.cost).unwrap_or_default(),
        card.element.clone().unwrap_or_default(),
        hp.unwrap_or_default(),
        numbers.into_iter().flatten().collect::<Vec<_>>().join("  "),
        labels(card).collect::<Vec<_>>().join(", "),
        if card.can_attack == Some(true) { "can attack" } else { "" }.to_owned(),
    ];
    cells.map(|cell| printable(&cell).into_owned())
}

/// Its effects and flags.
fn labels(traits: &Traits) -> impl Iterator<Item = String> {
    let effect = |(id, amount): (&str, i32)| if amount == 0 { id.to_owned() } else { format!("{id} {amount}") };
    traits.effect_amounts().map(effect).chain(traits.flags.iter().map(ToString::to_string))
}
