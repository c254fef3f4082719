//! Clash: both players reveal a card at once, and the winner captures.

use std::hint::select_unpredictable;

use super::{Hands, Mode};
use crate::battle::{
    BySeat, EndReason, Exchange, Fault, Happening, Log, Meeting, Move, Referee, Rulebook, Seat, Situation, Slot, Stat,
    Table, Zone,
};
use crate::catalog::{CardId, Catalog, Step, Verdict};
use crate::rng::Rng;

#[derive(Clone, Default)]
pub struct Clash {
    piles: BySeat<Pile>,
    /// `None` with open hands.
    hand_size: Option<usize>,
}

/// The cards that one player holds. Drawing never reorders them, so their order gives nothing away.
#[derive(Clone)]
struct Pile {
    cards: [Slot; Slot::CAPACITY],
    count: usize,
    /// The hand, as indices into `cards`.
    hand: [u8; Slot::CAPACITY],
    hand_count: usize,
    /// An index into `cards`.
    pick: Option<u8>,
}

impl Default for Pile {
    fn default() -> Pile {
        Pile {
            cards: [Slot::default(); Slot::CAPACITY],
            count: 0,
            hand: [0; Slot::CAPACITY],
            hand_count: 0,
            pick: None,
        }
    }
}

impl Pile {
    #[inline]
    fn card(&self, index: usize) -> Slot {
        self.cards[index % Slot::CAPACITY]
    }

    #[inline]
    fn hand(&self) -> impl Iterator<Item = Slot> {
        self.hand[..self.hand_count].iter().map(|&index| self.card(index.into()))
    }

    #[inline]
    fn push(&mut self, card: Slot) {
        self.cards[self.count % Slot::CAPACITY] = card;
        self.count += 1;
    }

    #[inline]
    fn take(&mut self, index: usize) -> Slot {
        let card = self.card(index);
        self.count -= 1;
        self.cards[index % Slot::CAPACITY] = self.card(self.count);
        card
    }

    /// Floyd's way to draw distinct indices: one roll for each, and no retries.
    #[inline]
    fn draw(&mut self, size: Option<usize>, rng: &mut Rng) {
        self.hand_count = size.map_or(self.count, |size| size.min(self.count));
        for drawn in 0..self.hand_count {
            let highest = self.count - self.hand_count + drawn;
            let index = rng.below(highest + 1) as u8;
            let is_taken = self.hand[..drawn].iter().fold(false, |is_taken, &earlier| is_taken | (earlier == index));
            self.hand[drawn] = select_unpredictable(is_taken, highest as u8, index);
        }
        self.pick = None;
    }
}

/// Runs a round up to the point where its winner is known. The `after` step is not part of it.
#[inline(always)]
pub fn contest(
    table: &mut Table,
    referee: &mut Referee,
    cards: BySeat<Slot>,
    log: &mut impl Log,
) -> Result<Verdict, Fault> {
    let meeting = Meeting { cards: cards.0, situations: [Situation::PLAIN; 2], excess: 0 };
    let [a, b] = cards.0;
    referee.meet(table, Step::Reveal, &meeting, log)?;
    referee.meet(table, Step::Before, &meeting, log)?;
    table.strike(referee.rulebook(), Seat::A, a, b, log);
    table.strike(referee.rulebook(), Seat::B, b, a, log);
    referee.meet(table, Step::Damage, &meeting, log)?;
    let [a, b] = cards.0.map(|card| select_unpredictable(table[card].loses, -1, table[card][Stat::Damage]));
    Ok(select_unpredictable(a > b, Verdict::Won, select_unpredictable(a < b, Verdict::Lost, Verdict::Tie)))
}

impl Clash {
    #[inline]
    pub(super) fn held(&self, seat: Seat) -> &[Slot] {
        &self.piles[seat].cards[..self.piles[seat].count]
    }

    #[inline]
    fn deal(&mut self, table: &mut Table, log: &mut impl Log) {
        for seat in Seat::BOTH {
            self.piles[seat].draw(self.hand_size, table.draws(seat));
            if self.hand_size.is_some() {
                log.note(|| Happening::Drew { seat, cards: self.piles[seat].hand().collect() });
            }
        }
    }

    /// Plays the cards at these indices of the piles.
    #[inline(always)]
    fn round(
        &mut self,
        table: &mut Table,
        referee: &mut Referee,
        picks: BySeat<usize>,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        let cards = BySeat::new(|seat| self.piles[seat].take(picks[seat]));
        log.note(|| Happening::Revealed { round: table.rounds + 1, cards });
        let verdict = contest(table, referee, cards, log)?;

        let damage = BySeat::new(|seat| table[cards[seat]][Stat::Damage]);
        let (is_tie, ahead) = (verdict == Verdict::Tie, Seat::from_parity(verdict as usize));
        let winner = select_unpredictable(is_tie, None, Some(ahead));
        let excess = select_unpredictable(is_tie, 0, (damage[ahead] - damage[ahead.other()]).max(0));
        table.last = Some(Exchange { winner, damage });
        log.note(|| {
            let forced = cards.0.iter().any(|&card| table[card].loses);
            Happening::Decided { cards, winner, damage, excess, forced }
        });
        let situations = [verdict, verdict.opposite()].map(|verdict| Situation::PLAIN.with_verdict(verdict));
        referee.meet(table, Step::After, &Meeting { cards: cards.0, situations, excess }, log)?;

        // The winner's own card goes in first, so that a pile's order does not depend on its seat.
        for seat in [ahead, ahead.other()] {
            let (card, holder) = (cards[seat], select_unpredictable(is_tie, seat, ahead));
            let piece = table.touch(card);
            piece.loses = false;
            if !piece.leaves {
                piece.holder = holder;
                self.piles[holder].push(card);
                if holder != seat {
                    log.note(|| Happening::Captured { card, by: holder });
                }
            }
        }
        if table.fading != BySeat([0, 0]) {
            self.remove_leavers(table, cards, log);
        }
        let stands = BySeat::new(|seat| self.piles[seat].count > 0);
        table.finish_round(referee.rulebook(), stands, EndReason::NoCards, log);
        Ok(())
    }

    fn remove_leavers(&mut self, table: &mut Table, played: BySeat<Slot>, log: &mut impl Log) {
        let mut is_any_in_a_pile = false;
        for origin in Seat::BOTH {
            while table.fading[origin] != 0 {
                let card = Slot::new(origin, table.fading[origin].trailing_zeros() as usize);
                table.fading[origin] &= table.fading[origin] - 1;
                table.touch(card).zone = Zone::Gone;
                is_any_in_a_pile |= !played.0.contains(&card);
                log.note(|| Happening::Left { card });
            }
        }
        if is_any_in_a_pile {
            for pile in &mut self.piles.0 {
                for index in (0..pile.count).rev() {
                    if table[pile.card(index)].leaves {
                        pile.take(index);
                    }
                }
            }
        }
    }
}

impl Mode for Clash {
    #[inline]
    fn start(
        &mut self,
        table: &mut Table,
        rulebook: &Rulebook,
        decks: BySeat<&[CardId]>,
        hands: Hands,
        log: &mut impl Log,
    ) {
        self.hand_size = (hands == Hands::Drawn).then_some(rulebook.rules.hand);
        for seat in Seat::BOTH {
            self.piles[seat].count = 0;
            for &card in decks[seat] {
                self.piles[seat].push(table.add(rulebook, seat, card));
            }
        }
        self.deal(table, log);
    }

    #[inline]
    fn awaits(&self, _: &Table, seat: Seat) -> bool {
        self.piles[seat].pick.is_none()
    }

    #[inline]
    fn legal(&self, _: &Table, seat: Seat, moves: &mut Vec<Move>) {
        moves.extend(self.piles[seat].hand().map(Move::Play));
    }

    fn objection(&self, table: &Table, _: &Catalog, seat: Seat, tried: Move) -> String {
        match tried {
            Move::Play(card) if table[card].zone == Zone::Gone => format!("{card} has left the battle"),
            Move::Play(card) if table[card].holder != seat => format!("{} holds {card}", seat.other()),
            Move::Play(card) => format!("{card} is not in {seat}'s hand"),
            _ => format!("`{}` is a move of field mode; in clash you `play` a card", tried.verb()),
        }
    }

    #[inline]
    fn random_move(&self, _: &Table, seat: Seat, rng: &mut Rng) -> Move {
        let pile = &self.piles[seat];
        Move::Play(pile.card(pile.hand[rng.below(pile.hand_count)].into()))
    }

    #[inline]
    fn play(
        &mut self,
        table: &mut Table,
        referee: &mut Referee,
        seat: Seat,
        made: Move,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        let pile = &mut self.piles[seat];
        let is_made = |index: u8| Move::Play(pile.card(index.into())) == made;
        let hand = pile.hand[..pile.hand_count].iter();
        pile.pick = hand.fold(None, |pick, &index| select_unpredictable(is_made(index), Some(index), pick));
        debug_assert!(pile.pick.is_some(), "{made} is not legal");
        let [Some(a), Some(b)] = Seat::BOTH.map(|seat| self.piles[seat].pick) else { return Ok(()) };
        self.round(table, referee, BySeat([a.into(), b.into()]), log)?;
        if table.ending.is_none() {
            self.deal(table, log);
        }
        Ok(())
    }

    fn play_out(
        &mut self,
        table: &mut Table,
        referee: &mut Referee,
        rngs: &mut BySeat<Rng>,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        let mut picks = BySeat::new(|seat| {
            let pile = &self.piles[seat];
            usize::from(pile.pick.unwrap_or(pile.hand[rngs[seat].below(pile.hand_count)]))
        });
        while table.ending.is_none() {
            self.round(table, referee, picks, log)?;
            // A random card of a random hand is a random card of the pile.
            picks = BySeat::new(|seat| rngs[seat].below(self.piles[seat].count));
        }
        Ok(())
    }

    #[inline]
    fn redraw(&mut self, table: &mut Table, viewer: Seat) {
        // Even whether the opponent has picked yet is left out: it is a fact of timing, not of the game.
        self.piles[viewer.other()].draw(self.hand_size, table.draws(viewer.other()));
    }

    fn zone(&self, table: &Table, slot: Slot) -> Zone {
        let has_hands = self.hand_size.is_some() && table.ending.is_none();
        if has_hands && self.piles[table[slot].holder].hand().any(|card| card == slot) {
            Zone::Hand
        } else {
            table[slot].zone
        }
    }

    fn resume(&mut self, table: &Table, zone_of: &dyn Fn(Slot) -> Zone) {
        self.piles = BySeat::default();
        for slot in table.slots().filter(|&slot| zone_of(slot) != Zone::Gone) {
            let pile = &mut self.piles[table[slot].holder];
            if zone_of(slot) == Zone::Hand {
                pile.hand[pile.hand_count] = pile.count as u8;
                pile.hand_count += 1;
            }
            pile.push(slot);
        }
    }
}
