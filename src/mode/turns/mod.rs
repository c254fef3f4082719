//! What the modes with lines share: players take turns to attack, cast, and use abilities.

mod fight;
mod hands;
pub mod objection;

pub use fight::{attack, settle};
pub use hands::{deal_again, deal_opening};

use crate::battle::{
    Battle, BySeat, EndReason, Event, Fault, Happening, Log, Move, MoveKind, Positions, Referee, Seat, Slot, Way,
};
use crate::catalog::{Step, Zone};

/// Where those modes differ.
pub trait Turns {
    /// Whether a monster that is attacked strikes too.
    const STRIKES_BACK: bool;

    /// Why a seat that no longer stands has lost.
    fn defeat(battle: &Battle) -> EndReason;

    fn stands(battle: &Battle, seat: Seat) -> bool;
}

/// Gives `take` the move `bare` with each option or ability that costs no more than `mana`, and each set of its targets.
#[inline(always)]
pub fn list_ways(battle: &Battle, bare: Move, mana: i32, take: &mut impl FnMut(Move)) {
    let printed = battle.rulebook().printed(battle[bare.card].card());
    let ways: &[Way] = if bare.kind == MoveKind::Use { &printed.abilities } else { &printed.ways };
    for (way, number) in ways.iter().zip(1..).filter(|(way, _)| way.cost <= mana) {
        let (bare, mut has_targets) = (Move { choice: if ways.len() > 1 { number } else { 0 }, ..bare }, false);
        if !way.is_hidden {
            way.aimed(battle, bare, &mut |aimed| {
                has_targets = true;
                take(aimed);
            });
        }
        // A monster can come even with nothing to aim at.
        if way.is_hidden || bare.kind == MoveKind::Summon && !has_targets {
            take(bare);
        }
    }
}

/// Gives `take` each `choose` for the move that is `waiting`.
#[inline(never)]
pub fn list_choices(battle: &Battle, waiting: Move, take: &mut dyn FnMut(Move)) {
    let choose = &mut |aimed: Move| take(Move::new(MoveKind::Choose, Slot::NONE).at(aimed.targets[0]));
    if let Some(way) = battle.rulebook().way(battle[waiting.card].card(), waiting) {
        way.aimed(battle, waiting, choose);
    }
}

/// Tells the log of a legal move, and returns it with all its targets. One that aims at the opponent's hand shows that
/// first, and then waits for `choose`.
#[inline(always)]
pub fn announce(battle: &mut Battle, made: Move, log: &mut impl Log) -> Option<Move> {
    log.note(|| {
        let is_face_down = made.kind == MoveKind::Cast && battle.rulebook().printed(battle[made.card].card()).is_trap;
        Happening::Moved { round: battle.rounds + 1, seat: battle.mover, made, is_face_down }
    });
    battle.chain = 0;
    let is_plain = !battle.may_have_choices() || battle.choosing.is_none() && !battle[made.card].has_choices();
    if is_plain { Some(made) } else { complete(battle, made, log) }
}

#[inline(never)]
fn complete(battle: &mut Battle, made: Move, log: &mut impl Log) -> Option<Move> {
    if let Some(waiting) = battle.choosing.take() {
        return Some(waiting.at(made.targets[0]));
    }
    if !battle.rulebook().way(battle[made.card].card(), made).is_some_and(|way| way.is_hidden) {
        return Some(made);
    }
    let seat = battle.mover.other();
    let cards = battle.stocks[seat].hand.to_vec();
    cards.iter().chain([&made.card]).for_each(|&card| battle[card].is_revealed = true);
    log.note(|| Happening::HandShown { seat, cards });
    let mut has_choice = false;
    list_choices(battle, made, &mut |_| has_choice = true);
    battle.choosing = has_choice.then_some(made);
    (!has_choice).then_some(made)
}

/// Brings in a monster that has a position.
#[inline(always)]
pub fn summon(battle: &mut Battle, referee: &mut Referee, made: Move, log: &mut impl Log) -> Result<(), Fault> {
    battle.enter(referee.rulebook(), made.card);
    if battle.may_concern(made.card, Step::Summon) {
        referee.run(battle, &[Event::of_move(Step::Summon, made)], log)?;
    }
    Ok(())
}

/// Returns the place that the card had in its hand.
#[inline(always)]
pub fn cast<L: Log>(battle: &mut Battle, referee: &mut Referee, made: Move, log: &mut L) -> Result<usize, Fault> {
    let (seat, is_trap) = (battle.mover, L::HAS_EVENTS && referee.rulebook().printed(battle[made.card].card()).is_trap);
    let stock = &mut battle.stocks[seat];
    let place = stock.hand.index_of(made.card);
    stock.hand.take(place);
    if is_trap {
        stock.traps.push(made.card);
        // Which of the cards that were shown it is, is its holder's secret again.
        for card in battle.slots() {
            let is_own_trap = battle[card].holder == seat && referee.rulebook().printed(battle[card].card()).is_trap;
            battle[card].is_revealed &= !is_own_trap;
        }
        return Ok(place);
    }
    battle[made.card].zone = Zone::Used;
    // An aura may count the hand.
    referee.react(battle, log)?;
    if referee.allows(battle, Event::of_move(Step::BeforeCast, made), log)? {
        referee.cast(battle, made, log)?;
    }
    Ok(place)
}

/// Ends the mover's turn, and makes the next one's player the mover.
#[inline(always)]
pub fn pass_on<M: Turns>(battle: &mut Battle, referee: &mut Referee, log: &mut impl Log) -> Result<(), Fault> {
    let (seat, line) = (battle.mover, &battle.lines[battle.mover]);
    let (ticking, has_onlookers) = (line.active & line.ticking, battle.may_have_onlookers(Step::TurnEnd));
    if (!ticking.is_empty() | has_onlookers)
        && Seat::BOTH.into_iter().all(|seat| M::stands(battle, seat))
        && battle.claims == BySeat([false; 2])
    {
        if has_onlookers {
            referee.run_for_sides(battle, Step::TurnEnd, &[seat], log)?;
        } else {
            referee.end_turn_of(battle, ticking, log)?;
        }
        settle::<M, _>(battle, referee, log)?;
    }
    referee.expire(battle, &[seat], log)?;
    battle.rounds += 1;
    match battle.extra_turns[seat].checked_sub(1) {
        Some(left) => battle.extra_turns[seat] = left,
        None => battle.mover = seat.other(),
    }
    end_mourning(battle);
    referee.react(battle, log)?;
    judge::<M>(battle, referee, log);
    Ok(())
}

/// Those who were saved in the `death` step can have it again.
#[inline(always)]
pub fn end_mourning(battle: &mut Battle) {
    battle.lines.0.iter_mut().for_each(|line| line.mourned = Positions::NONE);
    battle.is_player_mourned = BySeat([false; 2]);
}

/// Runs a step that comes to whole sides before a move.
#[inline(always)]
pub fn before_move<M: Turns, L: Log>(
    battle: &mut Battle,
    referee: &mut Referee,
    step: Step,
    seats: &[Seat],
    log: &mut L,
) -> Result<(), Fault> {
    if L::HAS_EVENTS && battle.may_run(step) && battle.ending.is_none() {
        referee.run_for_sides(battle, step, seats, log)?;
        settle::<M, L>(battle, referee, log)?;
        judge::<M>(battle, referee, log);
    }
    Ok(())
}

#[inline(always)]
pub fn judge<M: Turns>(battle: &mut Battle, referee: &Referee, log: &mut impl Log) {
    let (stands, reason) = (Seat::BOTH.map(|seat| M::stands(battle, seat)), M::defeat(battle));
    battle.judge(referee.rulebook(), stands, reason, log);
}
