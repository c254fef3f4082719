//! Field: players take turns with a line of monsters and a hand of magic.

mod choices;
mod objection;
mod turn;

use choices::Choices;

use super::turns::{self, Turns};
use super::{CANNOT_GO_ON, Mode, misplaced};
use crate::battle::{Battle, BySeat, EndReason, Eventless, Fault, Log, Move, MoveKind, Referee, Seat, Slot, Unlogged};
use crate::catalog::{CardId, Step, Zone};
use crate::rng::Rng;

pub struct Field;

/// A move that aims at the opponent's hand is tried with no target, and `choose` as the move that awaits it.
#[inline]
pub fn try_move(battle: &mut Battle, referee: &mut Referee, made: Move) -> Result<(), Fault> {
    let made = battle.choosing.take().map_or(made, |waiting| waiting.at(made.targets[0]));
    if referee.rulebook().is_eventless() {
        turn::act(battle, referee, made, &mut Eventless)
    } else {
        turn::act(battle, referee, made, &mut Unlogged)
    }
}

impl Turns for Field {
    const STRIKES_BACK: bool = false;

    #[inline(always)]
    fn defeat(_: &Battle) -> EndReason {
        EndReason::NoMonsters
    }

    #[inline(always)]
    fn stands(battle: &Battle, seat: Seat) -> bool {
        !battle.lines[seat].living.is_empty()
    }
}

impl Mode for Field {
    const MOVES: &[MoveKind] =
        &[MoveKind::Summon, MoveKind::Attack, MoveKind::Cast, MoveKind::Use, MoveKind::Choose, MoveKind::Pass];

    #[inline]
    fn seat(battle: &mut Battle, referee: &Referee, decks: BySeat<&[CardId]>) {
        let rulebook = &**referee.rulebook();
        for seat in Seat::BOTH {
            for &card in decks[seat].iter().filter(|&&card| !rulebook.is_spell(card)) {
                battle.add_to_reserve(rulebook, seat, card);
            }
            for &card in decks[seat].iter().filter(|&&card| rulebook.is_spell(card)) {
                let slot = battle.add(rulebook, seat, card);
                battle.stocks[seat].deck.push(slot);
            }
        }
    }

    #[inline]
    fn open(battle: &mut Battle, referee: &mut Referee, log: &mut impl Log) -> Result<(), Fault> {
        for seat in Seat::BOTH {
            turns::deal_opening(battle, seat, referee.rulebook().rules.hand, log);
        }
        referee.react(battle, log)?;
        turns::before_move::<Field, _>(battle, referee, Step::Start, &Seat::BOTH, log)?;
        turns::before_move::<Field, _>(battle, referee, Step::TurnStart, &[Seat::A], log)
    }

    #[inline]
    fn awaits(battle: &Battle, seat: Seat) -> bool {
        battle.mover == seat
    }

    #[inline]
    fn legal(battle: &Battle, seat: Seat, moves: &mut Vec<Move>) {
        Choices::new(battle, seat).list(moves);
    }

    fn objection(battle: &Battle, seat: Seat, tried: Move) -> String {
        objection::objection(battle, seat, tried)
    }

    #[inline(always)]
    fn random_move(battle: &Battle, seat: Seat, rng: &mut Rng) -> Move {
        choices::random_move(battle, seat, rng)
    }

    #[inline(never)]
    fn play(battle: &mut Battle, referee: &mut Referee, _: Seat, made: Move, log: &mut impl Log) -> Result<(), Fault> {
        turn::play(battle, referee, made, log)
    }

    #[inline(never)]
    fn play_out(
        battle: &mut Battle,
        referee: &mut Referee,
        rngs: &mut BySeat<Rng>,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        while battle.ending.is_none() {
            let seat = battle.mover;
            // Apart, so that the kind of a plain move is known to the code that makes it.
            if battle.may_have_choices() {
                Field::play(battle, referee, seat, choices::pick_from_list(battle, seat, &mut rngs[seat]), log)?;
            } else {
                turn::play(battle, referee, Choices::new(battle, seat).pick(&mut rngs[seat]), log)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn determinize(battle: &mut Battle, viewer: Seat) {
        turns::deal_again(battle, viewer);
    }

    fn place(battle: &mut Battle, card: Slot, zone: Zone) -> Result<(), String> {
        let (holder, is_trap) = (battle[card].holder, battle.rulebook().printed(battle[card].card()).is_trap);
        match (battle.is_spell(card), zone) {
            (true, _) if holder != card.origin() => return misplaced(card),
            (true, Zone::Deck) => battle.stocks[holder].deck.push(card),
            (true, Zone::Hand) => battle.stocks[holder].hand.push(card),
            (true, Zone::Trap) if is_trap => battle.stocks[holder].traps.push(card),
            (true, Zone::Used) | (false, Zone::Reserve | Zone::Field | Zone::Dead) => battle[card].zone = zone,
            _ => return misplaced(card),
        }
        Ok(())
    }

    fn check_resumed(battle: &Battle, _: Seat) -> Result<(), String> {
        let mut moves = Vec::new();
        Field::legal(battle, battle.mover, &mut moves);
        let can_go_on = battle.lines.0.iter().all(|line| !line.living.is_empty()) && !moves.is_empty();
        if can_go_on { Ok(()) } else { Err(CANNOT_GO_ON.to_owned()) }
    }

    fn tell_result(names: Option<[&str; 2]>, _: [i32; 2], excess: i32, is_marked: bool) -> String {
        match names {
            None if is_marked => "Both monsters fall".to_owned(),
            None => "Both monsters still stand".to_owned(),
            Some([winner, _]) => format!("{winner} wins, with {excess} damage to spare"),
        }
    }
}
