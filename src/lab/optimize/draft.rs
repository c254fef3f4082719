//! Finding a large deck by what its cards do when they are drawn.
//!
//! Two decks of thirty that differ in one card take thousands of games to tell apart, and one game says something of
//! a dozen cards. So no deck is measured. Each card has odds of being picked, decks are dealt by those, and the odds
//! rise with how the card did when it was drawn. As the decks come to agree, a card is judged in the company that it
//! will keep, and so the curve and the cards that need each other settle too.
//!
//! Only the four basic operations are used, since they give the same bits on every machine.

use super::search::Showing;
use super::space::{Deck, Opening, Space};
use crate::catalog::CardId;
use crate::order::Order;
use crate::rng::Rng;

/// A card that scores a point more than the others in a round gets this many percent better odds.
const PACE: f64 = 10.0;
/// Each card counts as drawn so many times more, to an average result. That steadies the rare ones.
const IMAGINED_DRAWS: f64 = 60.0;
/// Odds stay within this factor of the usual ones and of even ones, so that any card can come back or drop out.
const LONGEST_ODDS: f64 = 60.0;

pub struct Draft<'a> {
    space: &'a Space,
    /// For each share of a deck.
    shares: Vec<Share>,
}

#[derive(Clone)]
struct Share {
    kept: Vec<CardId>,
    places: usize,
    /// Sorted by card.
    candidates: Vec<Candidate>,
}

#[derive(Clone)]
struct Candidate {
    card: CardId,
    copies: usize,
    odds: f64,
}

impl Candidate {
    /// How many copies a deck gets on average, if all odds are multiplied by `factor`.
    fn expected(&self, factor: f64) -> f64 {
        self.copies as f64 * (1.0 - 1.0 / (1.0 + self.odds * factor))
    }
}

impl Share {
    /// Scales the odds so that they fill the places exactly.
    fn settle(&mut self) {
        let (mut low, mut high) = (1e-9_f64, 1e9_f64);
        for _ in 0..50 {
            let middle = (low * high).sqrt();
            let filled: f64 = self.candidates.iter().map(|one| one.expected(middle)).sum();
            *(if filled < self.places as f64 { &mut low } else { &mut high }) = middle;
        }
        self.candidates.iter_mut().for_each(|one| one.odds *= high);
    }

    /// Each card gets its expected copies, rounded down or up by chance (systematic sampling).
    fn deal(&self, rng: &mut Rng, deck: &mut Deck) {
        let mut order: Vec<&Candidate> = self.candidates.iter().collect();
        rng.shuffle(&mut order);
        let (mut open, mut due) = (self.places, rng.fraction());
        let mut to_come: usize = order.iter().map(|one| one.copies).sum();
        for one in order {
            (due, to_come) = (due + one.expected(1.0), to_come - one.copies);
            // The bounds only mend rounding errors.
            let copies = (due as usize).clamp(open.saturating_sub(to_come), one.copies.min(open));
            deck.extend(std::iter::repeat_n(one.card, copies));
            (open, due) = (open - copies, due - copies as f64);
        }
    }

    /// The odds are cubed first. While they are still close, plain rounding would take one copy each of many cards
    /// and not all copies of the best; a card whose second copy is no help stays at even odds either way.
    fn likeliest(mut self) -> impl Iterator<Item = CardId> {
        self.candidates.iter_mut().for_each(|one| one.odds = one.odds * one.odds * one.odds);
        self.settle();
        let copies_of = |one: &Candidate| {
            let (card, expected) = (one.card, one.expected(1.0));
            (0..one.copies).map(move |earlier| (expected - earlier as f64, card))
        };
        let mut copies: Vec<(f64, CardId)> = self.candidates.iter().flat_map(copies_of).collect();
        copies.order_by(|one, other| other.0.total_cmp(&one.0));
        copies.into_iter().take(self.places).map(|(_, card)| card)
    }
}

impl<'a> Draft<'a> {
    pub fn new(space: &'a Space) -> Draft<'a> {
        let share = |Opening { kept, places, free }| {
            let candidates = free.into_iter().map(|(card, copies)| Candidate { card, copies, odds: 1.0 }).collect();
            let mut share = Share { kept, places, candidates };
            share.settle();
            share
        };
        Draft { space, shares: space.openings().map(share).collect() }
    }

    /// In a random order, since decks that are judged together may draw from the same places.
    pub fn deal(&self, rng: &mut Rng) -> Deck {
        let mut deck = Deck::new();
        for share in &self.shares {
            let start = deck.len();
            deck.extend(&share.kept);
            share.deal(rng, &mut deck);
            rng.shuffle(&mut deck[start..]);
        }
        deck
    }

    pub fn likeliest(&self) -> Deck {
        let cards = self.shares.iter().flat_map(|share| share.kept.iter().copied().chain(share.clone().likeliest()));
        self.space.tidied(cards.collect())
    }

    pub fn learn(&mut self, decks: &[Deck], showings: &[Showing]) {
        let draws = || decks.iter().zip(showings).flat_map(|(deck, showing)| deck.iter().zip(&showing.draws));
        let [count, half_points] = [0, 1].map(|at| draws().map(|(_, draws)| draws[at]).sum::<u64>() as f64);
        let usual = (half_points / 2.0 + 1.0) / (count + 2.0);
        // Near 0% or 100% the same card moves a score less.
        let pace = PACE / (4.0 * usual * (1.0 - usual)).max(0.4);
        for share in &mut self.shares {
            let mut sums = vec![(IMAGINED_DRAWS, 0.0); share.candidates.len()];
            for (card, &[count, half_points]) in draws() {
                if let Ok(at) = share.candidates.binary_search_by_key(card, |one| one.card) {
                    sums[at].0 += count as f64;
                    sums[at].1 += half_points as f64 / 2.0 - usual * count as f64;
                }
            }
            let copies: usize = share.candidates.iter().map(|one| one.copies).sum();
            let least = share.places.max(1) as f64 / copies.max(1) as f64 / LONGEST_ODDS;
            for (one, (count, surplus)) in share.candidates.iter_mut().zip(sums) {
                let step = pace * surplus / count;
                let factor = if step < 0.0 { 1.0 / (1.0 - step) } else { 1.0 + step };
                one.odds = (one.odds * factor).clamp(least.min(LONGEST_ODDS), LONGEST_ODDS);
            }
            share.settle();
        }
    }
}
