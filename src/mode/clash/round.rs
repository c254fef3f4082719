//! A clash round, from its picks to those of the next. Verdicts are `a`'s.

use std::hint::select_unpredictable;

use crate::battle::{
    Battle, BySeat, EndReason, Event, Exchange, Fault, Happening, Log, Meeting, Referee, Seat, Situation, Slot, Stat,
    swapped_if,
};
use crate::catalog::{Step, Verdict, Zone};

/// Plays the cards at these indices of the decks.
#[inline(always)]
pub fn play<L: Log>(
    battle: &mut Battle,
    referee: &mut Referee,
    picks: BySeat<usize>,
    log: &mut L,
) -> Result<(), Fault> {
    battle.chain = 0;
    let cards = BySeat::new(|seat| {
        battle.stocks[seat].hand.clear();
        battle.stocks[seat].deck.take(picks[seat])
    });
    log.note(|| Happening::Revealed { round: battle.rounds + 1, cards });
    let [a, b] = contest(battle, referee, cards, log)?;
    let verdict = Verdict::of(a, b);
    let exchange = exchange(battle, cards, verdict);
    let situations = const { Situation::outcomes([Situation::PLAIN; 2]) }[verdict as usize];
    let meeting =
        Meeting { cards: cards.0, situations, excess: [excess(exchange.damage, verdict); 2], are_picks: true };
    meet(battle, referee, Step::After, &meeting, log)?;
    battle.last = Some(exchange);

    capture(battle, referee, cards, verdict, log);
    settle(battle, referee, log)?;
    referee.expire(battle, &Seat::BOTH, log)?;
    battle.rounds += 1;
    referee.react(battle, log)?;
    judge(battle, referee, log);
    before_picks(battle, referee, Step::TurnStart, log)
}

/// Runs a step that comes to both sides between two rounds.
#[inline(always)]
pub fn before_picks<L: Log>(battle: &mut Battle, referee: &mut Referee, step: Step, log: &mut L) -> Result<(), Fault> {
    if L::HAS_EVENTS && battle.may_run(step) && battle.ending.is_none() {
        referee.run_for_sides(battle, step, &Seat::BOTH, log)?;
        settle(battle, referee, log)?;
        judge(battle, referee, log);
    }
    Ok(())
}

/// Runs a round up to the point where its winner is known. Returns each card's damage, or -1 if it is marked to lose.
#[inline(always)]
pub fn contest<L: Log>(
    battle: &mut Battle,
    referee: &mut Referee,
    cards: BySeat<Slot>,
    log: &mut L,
) -> Result<[i32; 2], Fault> {
    if L::HAS_EVENTS && battle.may_run(Step::BeforeCast) {
        let casts: Vec<_> = magic(battle, cards).map(|card| Event::new(Step::BeforeCast, card)).collect();
        referee.run(battle, &casts, log)?;
    }
    let meeting = Meeting { cards: cards.0, situations: [Situation::PLAIN; 2], excess: [0; 2], are_picks: true };
    if L::HAS_EVENTS || battle.may_run(Step::Reveal) {
        meet(battle, referee, Step::Reveal, &meeting, log)?;
    }
    meet(battle, referee, Step::Before, &meeting, log)?;
    let factors = BySeat::new(|seat| referee.rulebook().factor(&battle[cards[seat]], &battle[cards[seat.other()]]));
    for seat in Seat::BOTH {
        battle.strike_with(factors[seat], seat, cards[seat], cards[seat.other()], log);
    }
    meet(battle, referee, Step::Damage, &meeting, log)?;

    let [mut a, mut b] = cards.0.map(|card| battle[card][Stat::Damage]);
    let is_marked = battle[cards[Seat::A]].loses | battle[cards[Seat::B]].loses;
    if is_marked {
        std::hint::cold_path();
        for (damage, card) in [&mut a, &mut b].into_iter().zip(cards.0) {
            *damage = if std::mem::take(&mut battle[card].loses) { -1 } else { *damage };
        }
    }
    log.note(|| {
        let verdict = Verdict::of(a, b);
        let Exchange { winner, damage } = exchange(battle, cards, verdict);
        Happening::Decided { cards, winner, damage, excess: excess(damage, verdict), is_marked }
    });
    Ok([a, b])
}

fn magic(battle: &Battle, cards: BySeat<Slot>) -> impl Iterator<Item = Slot> {
    cards.0.into_iter().filter(|&card| battle[card].is_magic)
}

#[inline(always)]
fn meet<L: Log>(
    battle: &mut Battle,
    referee: &mut Referee,
    step: Step,
    meeting: &Meeting,
    log: &mut L,
) -> Result<(), Fault> {
    referee.meet(battle, step, meeting, log)?;
    if L::HAS_EVENTS && battle.may_run(Step::Cast) {
        announce_casts(battle, referee, step, BySeat(meeting.cards), log)
    } else {
        Ok(())
    }
}

/// A magic card has been cast once the step of its script is over, or without one the `before` step.
#[inline(never)]
fn announce_casts(
    battle: &mut Battle,
    referee: &mut Referee,
    step: Step,
    cards: BySeat<Slot>,
    log: &mut impl Log,
) -> Result<(), Fault> {
    let step_of =
        |card: Slot| referee.catalog().cards[battle[card].card()].script.map_or(Step::Before, |(_, step)| step);
    let cast = magic(battle, cards).filter(|&card| step_of(card) == step && !battle[card].is_cancelled);
    let casts: Vec<_> = cast.map(|card| Event::new(Step::Cast, card)).collect();
    referee.run(battle, &casts, log)
}

#[inline(always)]
fn exchange(battle: &Battle, cards: BySeat<Slot>, verdict: Verdict) -> Exchange {
    let winner = (verdict != Verdict::Tie).then_some(Seat::from_parity(verdict as usize));
    Exchange { winner, damage: BySeat::new(|seat| battle[cards[seat]][Stat::Damage]) }
}

#[inline(always)]
fn excess(BySeat([a, b]): BySeat<i32>, verdict: Verdict) -> i32 {
    select_unpredictable(verdict == Verdict::Tie, 0, select_unpredictable(verdict == Verdict::Won, a - b, b - a).max(0))
}

/// The winner's own card goes in first, so that a deck's order does not depend on its seat.
#[inline(always)]
fn capture<L: Log>(battle: &mut Battle, referee: &Referee, cards: BySeat<Slot>, verdict: Verdict, log: &mut L) {
    let ahead = Seat::from_parity(verdict as usize);
    if verdict == Verdict::Tie {
        // A card that has changed sides joins its new deck second.
        let first = battle[cards[Seat::A]].holder;
        for card in [cards[first], cards[first.other()]] {
            put_back(battle, referee, [card, Slot::NONE], battle[card].holder, log);
        }
    } else {
        let [winner, loser] = swapped_if(ahead == Seat::B, cards.0);
        put_back(battle, referee, [winner, loser], ahead, log);
        put_back(battle, referee, [loser, winner], ahead, log);
    }
}

/// Puts a card that has met `foe` into the deck of `holder`, unless it leaves.
#[inline(always)]
fn put_back<L: Log>(battle: &mut Battle, referee: &Referee, [card, foe]: [Slot; 2], holder: Seat, log: &mut L) {
    let entity = &mut battle[card];
    entity.is_cancelled = false;
    if entity.leaves {
        return;
    }
    let is_captured = std::mem::replace(&mut entity.holder, holder) != holder;
    battle.stocks[holder].deck.push(card);
    if L::HAS_EVENTS && is_captured {
        battle.raise(referee.rulebook(), Event::new(Step::Captured, card).caused_by(foe));
    }
    if is_captured {
        log.note(|| Happening::Captured { card, by: holder });
    }
}

/// Removes the cards that are marked to leave, and lets rules react, until none is left.
#[inline(always)]
fn settle(battle: &mut Battle, referee: &mut Referee, log: &mut impl Log) -> Result<(), Fault> {
    loop {
        if std::mem::take(&mut battle.has_dying) {
            remove_leavers(battle, referee, log);
        }
        referee.react(battle, log)?;
        if !battle.has_dying {
            return Ok(());
        }
    }
}

#[inline(never)]
fn remove_leavers(battle: &mut Battle, referee: &Referee, log: &mut impl Log) {
    for card in battle.slots() {
        if battle[card].leaves && battle[card].zone != Zone::Gone {
            referee.retire(battle, card, Zone::Gone);
            log.note(|| Happening::Left { card });
        }
    }
    for seat in Seat::BOTH {
        for index in (0..battle.stocks[seat].deck.len()).rev() {
            if battle[battle.stocks[seat].deck[index]].leaves {
                battle.stocks[seat].deck.take(index);
            }
        }
    }
}

#[inline(always)]
fn judge(battle: &mut Battle, referee: &Referee, log: &mut impl Log) {
    let stands = Seat::BOTH.map(|seat| !battle.stocks[seat].deck.is_empty());
    battle.judge(referee.rulebook(), stands, EndReason::NoCards, log);
}
