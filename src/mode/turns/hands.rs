//! Dealing a hand that lasts: at the start, and again in an imagined battle.

use crate::battle::{Battle, Hands, Happening, Log, Seat, Slot, Stock};
use crate::order::Order;

/// Moves cards from the deck to the hand until that has `size`.
#[inline]
fn deal(battle: &mut Battle, seat: Seat, size: usize) {
    let (Stock { deck, hand, .. }, rng) = (&mut battle.stocks[seat], &mut battle.draws[seat]);
    let count = if battle.hands == Hands::Open { deck.len() } else { deck.len().min(size - hand.len()) };
    if count < deck.len() && battle.hands == Hands::Drawn {
        for place in 0..count {
            let drawn = place + rng.below(deck.len() - place);
            deck.swap(place, drawn);
        }
    }
    deck[..count].iter().for_each(|&card| hand.push(card));
    deck.remove_first(count);
}

#[inline]
pub fn deal_opening(battle: &mut Battle, seat: Seat, size: usize, log: &mut impl Log) {
    deal(battle, seat, size);
    battle.drawn[seat] = battle.stocks[seat].hand.iter().fold(0, |drawn, card| drawn | 1 << (card.place() % 64));
    if battle.hands != Hands::Open && !battle.stocks[seat].hand.is_empty() {
        log.note(|| Happening::Drew { seat, cards: battle.stocks[seat].hand.to_vec() });
    }
}

/// Shares the opponent's hidden cards out anew among their hand, traps and deck, and forgets the order of both decks.
#[inline]
pub fn deal_again(battle: &mut Battle, viewer: Seat) {
    let seat = viewer.other();
    battle.stocks[viewer].deck.order_few_by_key(|card| card.index());
    let (table, Stock { deck, hand, traps, .. }) = battle.table_and_stock(seat);
    let (size, trap_count) = (hand.len(), traps.len());
    hand.iter().chain(traps.iter()).for_each(|&card| deck.push(card));
    deck.order_few_by_key(|card| card.index());
    hand.clear();
    traps.clear();
    deck.iter().filter(|&&card| table[card].is_revealed).for_each(|&card| hand.push(card));
    hand.iter().for_each(|&card| _ = deck.remove(card));
    for _ in 0..trap_count {
        let is_trap = |card: &Slot| battle.rulebook().printed(battle[*card].card()).is_trap;
        let candidates: Vec<Slot> = battle.stocks[seat].deck.iter().copied().filter(is_trap).collect();
        let card = candidates[battle.draws[seat].below(candidates.len())];
        battle.stocks[seat].deck.remove(card);
        battle.stocks[seat].traps.push(card);
    }
    deal(battle, seat, size);
}
