//! A clash hand is dealt anew for each round. Its cards stay in the deck, which dealing never reorders, so that
//! its order gives nothing away.

use std::hint::select_unpredictable;

use crate::battle::{Battle, Hands, Seat, Slot, Stock};
use crate::order::Order;
use crate::rng::{Rng, mix};

#[inline(always)]
pub fn deal(battle: &mut Battle, seat: Seat, size: usize) {
    let (stock, rng) = (&mut battle.stocks[seat], &mut battle.draws[seat]);
    let size = size.min(stock.deck.len());
    stock.pick = None;
    stock.hand.clear();
    match battle.hands {
        Hands::Drawn if battle.is_imagined => by_lot(stock, size, seat, rng.word()),
        Hands::Drawn => by_chance(stock, size, rng),
        Hands::Open => stock.deck.iter().for_each(|&card| stock.hand.push(card)),
        Hands::InOrder => {
            let mut cards = stock.deck.to_vec();
            cards.order_by_key(|card| card.relative_to(seat));
            cards[..size].iter().for_each(|&card| stock.hand.push(card));
        }
    }
}

/// Draws the cards with the highest lots. A card's lot owes nothing to the rest of the deck.
#[inline]
fn by_lot(Stock { deck, hand, .. }: &mut Stock, size: usize, holder: Seat, lottery: u64) {
    const INDEX: u64 = Slot::CAPACITY as u64 - 1;
    let ticket = |card: Slot| (card.relative_to(holder).index() as u64).wrapping_mul(0xD1B5_4A32_D192_ED03);
    let lots = (0..).zip(deck.iter()).map(|(index, &card)| mix(lottery, ticket(card)) & !INDEX | index);
    let mut last = u64::MAX;
    for _ in 0..size {
        last = lots.clone().map(|lot| select_unpredictable(lot < last, lot, 0)).fold(0, u64::max);
        hand.push(deck[(last & INDEX) as usize]);
    }
}

/// Floyd's way to draw distinct cards: one roll for each, and no retries.
#[inline]
fn by_chance(Stock { deck, hand, .. }: &mut Stock, size: usize, rng: &mut Rng) {
    for highest in deck.len() - size..deck.len() {
        let card = deck[rng.below(highest + 1)];
        let is_taken = hand.iter().fold(false, |is_taken, &earlier| is_taken | (earlier == card));
        hand.push(select_unpredictable(is_taken, deck[highest], card));
    }
}
