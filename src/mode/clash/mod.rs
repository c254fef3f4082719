//! Clash: both players reveal a card at once, and the winner captures.

mod forecast;
mod hands;
mod round;

pub use forecast::{Blow, Forecaster};

use super::{CANNOT_GO_ON, Mode, misplaced};
use crate::battle::{
    Battle, BySeat, Eventless, Fault, Hands, Happening, Log, Move, MoveKind, Referee, Seat, Slot, Unlogged,
};
use crate::catalog::{CardId, Step, Zone};
use crate::rng::Rng;

pub struct Clash;

#[inline]
fn deal(battle: &mut Battle, referee: &Referee, log: &mut impl Log) {
    for seat in Seat::BOTH {
        hands::deal(battle, seat, referee.rulebook().rules.hand);
        if battle.hands != Hands::Open {
            log.note(|| Happening::Drew { seat, cards: battle.stocks[seat].hand.to_vec() });
        }
    }
}

/// Plays any two cards that their seats hold, in hand or not.
#[inline]
pub fn force(battle: &mut Battle, referee: &mut Referee, cards: BySeat<Slot>) -> Result<(), Fault> {
    let picks = BySeat::new(|seat| battle.stocks[seat].deck.index_of(cards[seat]));
    if referee.rulebook().is_eventless() {
        round::play(battle, referee, picks, &mut Eventless)
    } else {
        round::play(battle, referee, picks, &mut Unlogged)
    }
}

/// A random card of the deck takes the place of a random one of the hand, so every hand stays as likely as any other.
pub fn deal_random_pick(battle: &mut Battle, seat: Seat, rng: &mut Rng) -> Move {
    let (stock, draws) = (&mut battle.stocks[seat], &mut battle.draws[seat]);
    let card = stock.deck[rng.below(stock.deck.len())];
    if !stock.hand.contains(&card) {
        let place = draws.below(stock.hand.len());
        stock.hand[place] = card;
    }
    Move::play(card)
}

impl Mode for Clash {
    const MOVES: &[MoveKind] = &[MoveKind::Play];

    #[inline]
    fn seat(battle: &mut Battle, referee: &Referee, decks: BySeat<&[CardId]>) {
        super::stack_decks(battle, referee, decks);
    }

    #[inline]
    fn open(battle: &mut Battle, referee: &mut Referee, log: &mut impl Log) -> Result<(), Fault> {
        referee.react(battle, log)?;
        round::before_picks(battle, referee, Step::Start, log)?;
        round::before_picks(battle, referee, Step::TurnStart, log)?;
        if battle.ending.is_none() {
            deal(battle, referee, log);
        }
        Ok(())
    }

    #[inline]
    fn awaits(battle: &Battle, seat: Seat) -> bool {
        battle.stocks[seat].pick.is_none()
    }

    #[inline]
    fn legal(battle: &Battle, seat: Seat, moves: &mut Vec<Move>) {
        moves.extend(battle.stocks[seat].hand.iter().copied().map(Move::play));
    }

    fn objection(battle: &Battle, seat: Seat, Move { card, .. }: Move) -> String {
        match &battle[card] {
            _ if card.is_player() => format!("{card} is a player, not a card"),
            entity if entity.zone == Zone::Gone => format!("{card} has left the battle"),
            entity if entity.holder != seat => format!("{} holds {card}", seat.other()),
            _ => format!("{card} is not in {seat}'s hand"),
        }
    }

    #[inline]
    fn random_move(battle: &Battle, seat: Seat, rng: &mut Rng) -> Move {
        let hand = &battle.stocks[seat].hand;
        Move::play(hand[rng.below(hand.len())])
    }

    #[inline]
    fn play(
        battle: &mut Battle,
        referee: &mut Referee,
        seat: Seat,
        made: Move,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        debug_assert!(battle.stocks[seat].hand.contains(&made.card), "{made} is not legal");
        battle.stocks[seat].pick = Some(made.card);
        let [Some(a), Some(b)] = Seat::BOTH.map(|seat| battle.stocks[seat].pick) else { return Ok(()) };
        let picks = BySeat::new(|seat| battle.stocks[seat].deck.index_of(BySeat([a, b])[seat]));
        round::play(battle, referee, picks, log)?;
        if battle.ending.is_none() {
            deal(battle, referee, log);
        }
        Ok(())
    }

    #[inline(never)]
    fn play_out(
        battle: &mut Battle,
        referee: &mut Referee,
        rngs: &mut BySeat<Rng>,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        if battle.ending.is_some() {
            return Ok(());
        }
        let mut picks = BySeat::new(|seat| {
            let (stock, random) = (&battle.stocks[seat], Clash::random_move(battle, seat, &mut rngs[seat]));
            stock.deck.index_of(stock.pick.unwrap_or(random.card))
        });
        while battle.ending.is_none() {
            round::play(battle, referee, picks, log)?;
            // A random card of a random hand is a random card of the deck.
            picks = BySeat::new(|seat| rngs[seat].below(battle.stocks[seat].deck.len()));
        }
        Ok(())
    }

    #[inline]
    fn determinize(battle: &mut Battle, viewer: Seat) {
        // Even whether the opponent has picked yet is left out: it is a fact of timing, not of the game.
        hands::deal(battle, viewer.other(), battle.rulebook().rules.hand);
    }

    fn place(battle: &mut Battle, card: Slot, zone: Zone) -> Result<(), String> {
        let holder = battle[card].holder;
        match zone {
            Zone::Gone => battle[card].zone = zone,
            Zone::Deck => battle.stocks[holder].deck.push(card),
            Zone::Hand => {
                battle.stocks[holder].deck.push(card);
                battle.stocks[holder].hand.push(card);
            }
            Zone::Reserve | Zone::Field | Zone::Dead | Zone::Used | Zone::Trap => return misplaced(card),
        }
        Ok(())
    }

    fn check_resumed(battle: &Battle, viewer: Seat) -> Result<(), String> {
        let (hand, deck) = (battle.stocks[viewer].hand.len(), battle.stocks[viewer].deck.len());
        match battle.rulebook().rules.hand.min(deck) {
            _ if battle.stocks.0.iter().any(|stock| stock.deck.is_empty()) => Err(CANNOT_GO_ON.to_owned()),
            dealt if dealt != hand => {
                Err(format!("the state gives {viewer} a hand of {hand}, and the rules deal {dealt}"))
            }
            _ => Ok(()),
        }
    }

    fn tell_result(names: Option<[&str; 2]>, [first, second]: [i32; 2], _: i32, is_marked: bool) -> String {
        match names {
            None if is_marked => "A tie: both cards are marked to lose".to_owned(),
            None => format!("A tie, {first} to {second}"),
            Some([winner, loser]) if is_marked => format!("{winner} wins, as {loser} is marked to lose"),
            Some([winner, _]) => format!("{winner} wins, {first} to {second}"),
        }
    }
}
