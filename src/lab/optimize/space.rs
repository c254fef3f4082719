//! The decks that a search may choose from, each in one spelling.

use crate::catalog::{CardId, Catalog, DeckPart, Kind, Pool};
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
    kept: Vec<CardId>,
    free: Vec<CardId>,
    /// Order matters only among field monsters, whose positions magic can aim at.
    is_ordered: bool,
}

impl Part {
    fn fillings(&self) -> Vec<Deck> {
        // Each with the first of the free cards that may still follow.
        let mut picks = vec![(self.kept.clone(), 0)];
        for to_follow in (0..self.places.len() - self.kept.len()).rev() {
            let longer = |(cards, from): (Deck, usize)| {
                (from..self.free.len() - to_follow).map(move |at| ([&cards[..], &self.free[at..=at]].concat(), at + 1))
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
            Part { places: end - share.count..end, kept: Vec::new(), free: cards.clone(), is_ordered }
        };
        Space { parts: pool.parts().iter().map(part).collect() }
    }

    /// Those that hold all of `kept`, which are cards of `pool`.
    pub fn keeping(catalog: &Catalog, pool: &Pool, kept: &[CardId]) -> Result<Space, TooManyKept> {
        let mut space = Space::of(pool);
        for (part, share) in space.parts.iter_mut().zip(catalog.rules.shape.parts()) {
            (part.kept, part.free) = part.free.iter().partition(|card| kept.contains(card));
            if part.kept.len() > share.count {
                return Err(TooManyKept { noun: share.noun, room: share.count, kept: part.kept.len() });
            }
        }
        Ok(space)
    }

    /// How many decks there are; approximate beyond 2^53.
    pub fn size(&self) -> f64 {
        let of_part = |part: &Part| {
            let open = part.places.len() - part.kept.len();
            let choices =
                (0..open).fold(1.0, |ways, taken| ways * (part.free.len() - taken) as f64 / (taken + 1) as f64);
            let orders =
                if part.is_ordered { (1..=part.places.len()).map(|count| count as f64).product() } else { 1.0 };
            choices * orders
        };
        self.parts.iter().map(of_part).product()
    }

    /// Every deck, which only makes sense in a small space.
    pub fn all(&self) -> Vec<Deck> {
        let mut decks = vec![Deck::new()];
        for fillings in self.parts.iter().map(Part::fillings) {
            decks =
                decks.iter().flat_map(|start| fillings.iter().map(move |rest| [&start[..], rest].concat())).collect();
        }
        let mut decks: Vec<Deck> = decks.into_iter().map(|deck| self.tidied(deck)).collect();
        decks.sort();
        decks
    }

    pub fn draw(&self, rng: &mut Rng) -> Deck {
        let mut deck = Vec::new();
        for part in &self.parts {
            deck.extend(&part.kept);
            rng.draw_distinct(&part.free, part.places.len() - part.kept.len(), &mut deck);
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
        near.sort();
        near.dedup();
        near.retain(|other| other != deck);
        near
    }

    /// `one`, with about half the cards that `other` could lend it and often one from the pool.
    pub fn child(&self, one: &Deck, other: &Deck, rng: &mut Rng) -> Deck {
        let mut deck = one.clone();
        for part in &self.parts {
            let mut spare: Vec<CardId> =
                other[part.places.clone()].iter().copied().filter(|card| !one.contains(card)).collect();
            rng.shuffle(&mut spare);
            for (place, card) in part.places.clone().filter(|&place| !other.contains(&one[place])).zip(spare) {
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

    /// With `card` at `place`, unless that would drop a card that is kept.
    fn with(&self, mut deck: Deck, place: usize, card: CardId) -> Deck {
        match deck.iter().position(|&held| held == card) {
            Some(held_at) => deck.swap(place, held_at),
            None if self.part_at(place).kept.contains(&deck[place]) => {}
            None => deck[place] = card,
        }
        deck
    }

    fn part_at(&self, place: usize) -> &Part {
        &self.parts[self.parts.partition_point(|part| part.places.end <= place)]
    }

    fn tidied(&self, mut deck: Deck) -> Deck {
        self.parts.iter().filter(|part| !part.is_ordered).for_each(|part| deck[part.places.clone()].sort_unstable());
        deck
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::fixture;

    #[test]
    fn every_deck_is_listed_once_and_children_are_among_them() {
        let cases = [
            ("ref-clash", 12, "", 495),
            ("ref-clash", 24, "smith leech", 231),
            ("ref-clash", 4, "", 1),
            ("ref-field", 19, "ash-hound bog-troll gust sap venom meteor", 6 * 6 * 7),
        ];
        for (set, cards, kept, size) in cases {
            let (catalog, mut rng) = (fixture(set), Rng::new(1));
            let kept: Vec<CardId> = kept.split_whitespace().map(|card| catalog.find_card(card).unwrap()).collect();
            let pool = Pool::new(&catalog, catalog.collectible().take(cards)).unwrap();
            let space = Space::keeping(&catalog, &pool, &kept).unwrap();
            let all = space.all();
            assert!(all.is_sorted_by(|one, next| one < next));
            assert_eq!((all.len(), space.size()), (size, size as f64));
            for deck in &all {
                assert_eq!(catalog.check_deck(deck), Ok(()));
                assert!(kept.iter().all(|card| deck.contains(card)));
                assert!(all.contains(&space.child(deck, &space.draw(&mut rng), &mut rng)));
            }
        }
    }
}
