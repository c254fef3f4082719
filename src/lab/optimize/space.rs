//! The decks that a search may choose from, each in one spelling.

use crate::catalog::{CardId, Catalog, DeckPart, Kind, Pool};
use crate::order::Order;
use crate::rng::Rng;

pub type Deck = Vec<CardId>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a deck has room for {}, and {kept} are to be kept", crate::text::counted(*room as u64, noun))]
pub struct TooManyKept {
    noun: &'static str,
    room: usize,
    kept: usize,
}

#[derive(Clone, Debug)]
pub struct Space {
    parts: Vec<Part>,
}

/// One share of a deck.
#[derive(Clone, Debug)]
struct Part {
    places: std::ops::Range<usize>,
    /// Sorted, with a card once for each copy.
    kept: Vec<CardId>,
    /// Sorted: the cards of which not every copy is kept.
    free: Vec<CardId>,
    copies: usize,
    /// Order matters only among field monsters, whose positions magic can aim at.
    is_ordered: bool,
}

/// What is left to choose in one share of a deck.
pub(super) struct Opening {
    pub kept: Vec<CardId>,
    pub places: usize,
    /// Sorted, each with the copies that are not kept.
    pub free: Vec<(CardId, usize)>,
}

fn held(cards: &[CardId], card: CardId) -> usize {
    cards.iter().filter(|&&other| other == card).count()
}

/// Whether the card at `place` is a copy more than `other` has.
fn is_surplus(deck: &[CardId], place: usize, other: &[CardId]) -> bool {
    held(&deck[..place], deck[place]) >= held(other, deck[place])
}

impl Part {
    fn size(&self) -> f64 {
        let mut cards = [&self.kept[..], &self.free].concat();
        cards.order();
        cards.dedup();
        // For each number of places, the ways to fill them with the cards so far.
        let mut ways = vec![0.0; self.places.len() + 1];
        ways[0] = 1.0;
        for card in cards {
            let least = held(&self.kept, card);
            for filled in (0..ways.len()).rev() {
                let orders =
                    |copies| (0..copies).fold(1.0, |ways, taken| ways * (filled - taken) as f64 / (taken + 1) as f64);
                let with = |copies| ways[filled - copies] * if self.is_ordered { orders(copies) } else { 1.0 };
                ways[filled] = (least..=self.copies.min(filled)).map(with).sum();
            }
        }
        ways[self.places.len()]
    }

    fn fillings(&self) -> Vec<Deck> {
        let copies_left = |&card: &CardId| std::iter::repeat_n(card, self.copies - held(&self.kept, card));
        let free = &Vec::from_iter(self.free.iter().flat_map(copies_left));
        // Each with the first of the free cards that may still follow.
        let mut picks = vec![(self.kept.clone(), 0)];
        for to_follow in (0..self.places.len() - self.kept.len()).rev() {
            let longer = |(cards, from): (Deck, usize)| {
                let firsts = (from..free.len() - to_follow).filter(move |&at| at == from || free[at] != free[at - 1]);
                firsts.map(move |at| ([&cards[..], &free[at..=at]].concat(), at + 1))
            };
            picks = picks.into_iter().flat_map(longer).collect();
        }
        let mut fillings: Vec<Deck> = picks.into_iter().map(|(cards, _)| cards).collect();
        for place in (1..self.places.len()).filter(|_| self.is_ordered) {
            let orders = |cards: Deck| {
                (0..=place).map(move |other| {
                    let mut cards = cards.clone();
                    cards.swap(place, other);
                    cards
                })
            };
            fillings = fillings.into_iter().flat_map(orders).collect();
            fillings.order();
            fillings.dedup();
        }
        fillings
    }
}

impl Space {
    /// Every legal deck of `pool`.
    pub fn of(pool: &Pool) -> Space {
        let mut end = 0;
        let part = |(share, cards): &(DeckPart, Vec<CardId>)| {
            end += share.count;
            let is_ordered = share.kind == Some(Kind::Monster);
            Part {
                places: end - share.count..end,
                kept: Vec::new(),
                free: cards.clone(),
                copies: pool.copies(),
                is_ordered,
            }
        };
        Space { parts: pool.parts().iter().map(part).collect() }
    }

    /// Those that hold all of `kept`, which are cards of `pool`, none more often than a deck may hold it.
    pub fn keeping(catalog: &Catalog, pool: &Pool, kept: &[CardId]) -> Result<Space, TooManyKept> {
        let mut space = Space::of(pool);
        for (part, share) in space.parts.iter_mut().zip(catalog.rules.shape.parts()) {
            part.kept = kept.iter().copied().filter(|card| part.free.contains(card)).collect();
            part.kept.order();
            part.free.retain(|&card| held(kept, card) < pool.copies());
            if part.kept.len() > share.count {
                return Err(TooManyKept { noun: share.noun, room: share.count, kept: part.kept.len() });
            }
        }
        Ok(space)
    }

    pub(super) fn openings(&self) -> impl Iterator<Item = Opening> {
        self.parts.iter().map(|part| Opening {
            kept: part.kept.clone(),
            places: part.places.len() - part.kept.len(),
            free: part.free.iter().map(|&card| (card, part.copies - held(&part.kept, card))).collect(),
        })
    }

    /// How many decks there are; approximate beyond 2^53.
    pub fn size(&self) -> f64 {
        self.parts.iter().map(Part::size).product()
    }

    /// Every deck, which only makes sense in a small space.
    pub fn all(&self) -> Vec<Deck> {
        let mut decks = vec![Deck::new()];
        for fillings in self.parts.iter().map(Part::fillings) {
            decks =
                decks.iter().flat_map(|start| fillings.iter().map(move |rest| [&start[..], rest].concat())).collect();
        }
        let mut decks: Vec<Deck> = decks.into_iter().map(|deck| self.tidied(deck)).collect();
        decks.order();
        decks
    }

    pub fn draw(&self, rng: &mut Rng) -> Deck {
        let mut deck = Vec::new();
        for part in &self.parts {
            deck.extend(&part.kept);
            rng.draw_copies(&part.free, part.copies, part.places.len() - part.kept.len(), &mut deck);
            rng.shuffle(&mut deck[part.places.clone()]);
        }
        self.tidied(deck)
    }

    /// The decks that differ in one card, or in the positions of two.
    pub fn neighbours(&self, deck: &Deck) -> Vec<Deck> {
        let places = self.parts.iter().flat_map(|part| part.places.clone().map(move |place| (part, place)));
        let changes =
            places.flat_map(|(part, place)| part.kept.iter().chain(&part.free).map(move |&card| (place, card)));
        let mut near: Vec<Deck> =
            changes.map(|(place, card)| self.tidied(self.with(deck.clone(), place, card))).collect();
        for Part { places, .. } in self.parts.iter().filter(|part| part.is_ordered) {
            for (one, other) in places.clone().flat_map(|one| (places.start..one).map(move |other| (one, other))) {
                let mut swapped = deck.clone();
                swapped.swap(one, other);
                near.push(swapped);
            }
        }
        near.order();
        near.dedup();
        near.retain(|other| other != deck);
        near
    }

    /// `one`, with about half the cards that `other` could lend it and often one from the pool.
    pub fn child(&self, one: &Deck, other: &Deck, rng: &mut Rng) -> Deck {
        let mut deck = one.clone();
        for part in &self.parts {
            let mut spare: Vec<CardId> =
                part.places.clone().filter(|&place| is_surplus(other, place, one)).map(|place| other[place]).collect();
            rng.shuffle(&mut spare);
            for (place, card) in part.places.clone().filter(|&place| is_surplus(one, place, other)).zip(spare) {
                if rng.below(2) == 0 {
                    deck[place] = card;
                }
            }
        }
        if rng.below(4) > 0 {
            let place = rng.below(deck.len());
            let Part { kept, free, .. } = self.part_at(place);
            let pick = rng.below(kept.len() + free.len());
            deck = self.with(deck, place, kept.get(pick).copied().unwrap_or_else(|| free[pick - kept.len()]));
        }
        self.tidied(deck)
    }

    /// With `card` at `place`, which it moves to if there is no copy to spare or a kept card would be dropped.
    fn with(&self, mut deck: Deck, place: usize, card: CardId) -> Deck {
        let part = self.part_at(place);
        if held(&deck, card) < part.copies && held(&deck, deck[place]) > held(&part.kept, deck[place]) {
            deck[place] = card;
        } else if let Some(held_at) = deck.iter().position(|&held| held == card) {
            deck.swap(place, held_at);
        }
        deck
    }

    fn part_at(&self, place: usize) -> &Part {
        &self.parts[self.parts.partition_point(|part| part.places.end <= place)]
    }

    pub(super) fn tidied(&self, mut deck: Deck) -> Deck {
        self.parts.iter().filter(|part| !part.is_ordered).for_each(|part| deck[part.places.clone()].order());
        deck
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::patched_fixture;

    #[test]
    fn every_deck_is_listed_once_and_children_are_among_them() {
        let cases = [
            ("ref-clash", 1, 12, "", 495),
            ("ref-clash", 1, 24, "smith leech", 231),
            ("ref-clash", 1, 4, "", 1),
            ("ref-field", 1, 19, "ash-hound bog-troll gust sap venom meteor", 6 * 6 * 7),
            ("ref-clash", 2, 4, "", 19),
            ("ref-clash", 3, 24, "smith smith", 299),
            ("ref-field", 2, 19, "ash-hound ash-hound gust gust sap venom", 3 * 7 * 10),
        ];
        for (set, copies, cards, kept, size) in cases {
            let (catalog, mut rng) = (patched_fixture(set, &format!("rules.copies = {copies}")), Rng::new(1));
            let kept: Vec<CardId> = kept.split_whitespace().map(|card| catalog.find_card(card).unwrap()).collect();
            let pool = Pool::new(&catalog, catalog.collectible().take(cards)).unwrap();
            let space = Space::keeping(&catalog, &pool, &kept).unwrap();
            let all = space.all();
            assert!(all.is_sorted_by(|one, next| one < next));
            assert_eq!((all.len(), space.size()), (size, size as f64));
            for deck in &all {
                assert_eq!(catalog.check_deck(deck), Ok(()));
                assert!(kept.iter().all(|&card| held(deck, card) >= held(&kept, card)));
                assert!(all.contains(&space.child(deck, &space.draw(&mut rng), &mut rng)));
            }
        }
    }
}
