//! In clash neither seat has any edge: with the decks and their luck swapped, the same game is played.

use super::{Deal, assert_same_states, for_each_set};
use crate::battle::{BySeat, Seat, Slot, Unlogged};
use crate::catalog::ModeKind;
use crate::game::{CardState, LastExchange, RoundResult, State, Winner};
use crate::mode::Battle;

fn swapped<T: Clone>(pair: &BySeat<T>) -> BySeat<T> {
    BySeat::new(|seat| pair[seat.other()].clone())
}

impl Deal {
    fn mirrored(&self) -> Deal {
        Deal { decks: swapped(&self.decks), luck: swapped(&self.luck), choices: swapped(&self.choices), ..*self }
    }
}

fn mirror(state: &State) -> State {
    let card = |(slot, card): (&Slot, &CardState)| {
        (Slot::new(slot.origin().other(), slot.place()), CardState { holder: card.holder.other(), ..card.clone() })
    };
    let exchange = |last: LastExchange| LastExchange {
        result: RoundResult::of(last.result.seat().map(Seat::other)),
        damage: swapped(&last.damage),
    };
    State {
        winner: state.winner.map(|winner| Winner::of(winner.seat().map(Seat::other))),
        carry: swapped(&state.carry),
        last: state.last.map(exchange),
        cards: state.cards.iter().map(card).collect(),
        players: swapped(&state.players),
        ..*state
    }
}

#[test]
fn swapping_seats_mirrors_every_state() {
    for_each_set(|set| {
        let mut referee = set.referee();
        for deal in set.deals(5).filter(|deal| deal.mode == ModeKind::Clash) {
            let (states, end) = deal.history(&mut referee, &mut Unlogged);
            let (mirrored, mirrored_end) = deal.mirrored().history(&mut referee, &mut Unlogged);
            assert_same_states(&mirrored.iter().map(mirror).collect::<Vec<_>>(), &states, &deal);
            // Of two scripts that fail in one step, `a`'s is named.
            assert_eq!(mirrored_end.is_ok(), end.is_ok(), "{deal:?}");
        }
    });
}

#[test]
fn swapping_seats_mirrors_a_duel_of_bots() {
    for_each_set(|set| {
        let (mut referee, mut battle) = (set.referee(), Battle::default());
        for players in [
            ["random", "random"],
            ["greedy", "random"],
            ["greedy", "greedy"],
            ["search:4", "random"],
            ["learned", "learned"],
        ] {
            let (mut bots, is_quick) =
                (players.map(|player| set.bot(player)), matches!(players[0], "random" | "greedy"));
            let deals = set.deals(3).filter(|deal| deal.mode == ModeKind::Clash).map(Deal::shortened);
            let is_sampled = set.seed.is_none_or(|seed| seed % 6 == 0);
            for deal in deals.take(if is_quick { usize::MAX } else { is_sampled.into() }) {
                let end = deal.duel(&mut battle, &mut referee, &mut bots, &mut Unlogged).ok();
                bots.reverse();
                let mirrored = deal.mirrored().duel(&mut battle, &mut referee, &mut bots, &mut Unlogged).ok();
                assert_eq!(mirrored.as_ref().map(mirror), end, "{players:?} in {deal:?}");
            }
        }
    });
}
