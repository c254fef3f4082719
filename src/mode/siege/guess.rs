//! What a player takes the opponent's hidden cards to be.

use crate::battle::{Battle, Seat, Slot};

/// Makes each of `seat`'s hidden cards as printed, and where deck lists are secret, a card that a random deck might
/// hold beside those that have been seen. Nothing that is hidden has any part in it.
pub fn hidden_cards(battle: &mut Battle, seat: Seat) {
    let (table, rulebook, stock, rng) = battle.for_guessing(seat);
    let (rules, size) = (&rulebook.rules, usize::from(table.sizes[seat]));
    let slots = || (0..size).map(|place| Slot::new(seat, place));
    let hidden: Vec<Slot> = slots().filter(|&slot| table[slot].is_hidden()).collect();
    if rules.resources.open_decks {
        return hidden.into_iter().for_each(|slot| table.replace(rulebook, slot, table[slot].card()));
    }
    let mut deck = Vec::with_capacity(size);
    deck.extend(
        slots().take(rules.shape.size()).filter(|&slot| !table[slot].is_hidden()).map(|slot| table[slot].card()),
    );
    let seen = deck.len();
    // A test's decks may have more copies than the rules allow.
    let copies = rules.copies.max((seen + hidden.len()).div_ceil(rulebook.guesses.len()));
    rng.draw_copies(&rulebook.guesses, copies, hidden.len(), &mut deck);
    let guesses = &mut deck[seen..];
    if !stock.traps.is_empty() {
        let traps = &rulebook.trap_guesses;
        guesses[..stock.traps.len()].fill_with(|| traps[rng.below(traps.len())]);
        rng.shuffle(guesses);
    }
    hidden.into_iter().zip(guesses).for_each(|(slot, &mut card)| table.replace(rulebook, slot, card));
}
