//! Siege: players spend mana to play cards from a hand, and attack each other's life.

mod choices;
mod guess;
mod objection;
mod turn;

pub use turn::end as end_turn;

use super::turns::{self, Turns};
use super::{CANNOT_GO_ON, Mode, misplaced};
use crate::battle::{Battle, BySeat, EndReason, Fault, Hands, Log, Move, MoveKind, Referee, Seat, Slot, Stat};
use crate::catalog::{CardId, Step, Zone};
use crate::rng::Rng;

pub struct Siege;

impl Turns for Siege {
    const STRIKES_BACK: bool = true;

    #[inline(always)]
    fn defeat(battle: &Battle) -> EndReason {
        let has_life = |seat| battle[Slot::player(seat)][Stat::Hp] > 0;
        if Seat::BOTH.into_iter().all(has_life) { EndReason::NoCards } else { EndReason::NoLife }
    }

    #[inline(always)]
    fn stands(battle: &Battle, seat: Seat) -> bool {
        let player = &battle[Slot::player(seat)];
        (player[Stat::Hp] > 0) & !player.loses
    }
}

impl Mode for Siege {
    const MOVES: &[MoveKind] =
        &[MoveKind::Summon, MoveKind::Attack, MoveKind::Cast, MoveKind::Use, MoveKind::Choose, MoveKind::End];

    #[inline]
    fn seat(battle: &mut Battle, referee: &Referee, decks: BySeat<&[CardId]>) {
        if battle.hands == Hands::Open {
            battle.hands = Hands::InOrder;
        }
        battle.max_mana = BySeat([referee.rulebook().rules.resources.start_mana; 2]);
        super::stack_decks(battle, referee, decks);
    }

    fn open(battle: &mut Battle, referee: &mut Referee, log: &mut impl Log) -> Result<(), Fault> {
        let rules = &referee.rulebook().rules;
        turns::deal_opening(battle, Seat::A, rules.hand, log);
        turns::deal_opening(battle, Seat::B, rules.resources.second_hand, log);
        referee.react(battle, log)?;
        turns::before_move::<Siege, _>(battle, referee, Step::Start, &Seat::BOTH, log)?;
        turn::begin(battle, referee, log)
    }

    #[inline]
    fn awaits(battle: &Battle, seat: Seat) -> bool {
        battle.mover == seat
    }

    #[inline]
    fn legal(battle: &Battle, _: Seat, moves: &mut Vec<Move>) {
        choices::list(battle, moves);
    }

    fn objection(battle: &Battle, seat: Seat, tried: Move) -> String {
        objection::objection(battle, seat, tried)
    }

    fn random_move(battle: &Battle, _: Seat, rng: &mut Rng) -> Move {
        let mut moves = Vec::with_capacity(64);
        choices::list(battle, &mut moves);
        moves[rng.below(moves.len())]
    }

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
        let mut moves = Vec::with_capacity(64);
        while battle.ending.is_none() {
            moves.clear();
            choices::list(battle, &mut moves);
            turn::play(battle, referee, moves[rngs[battle.mover].below(moves.len())], log)?;
        }
        Ok(())
    }

    fn determinize(battle: &mut Battle, viewer: Seat) {
        battle.hands = Hands::Drawn;
        guess::hidden_cards(battle, viewer.other());
        turns::deal_again(battle, viewer);
    }

    fn place(battle: &mut Battle, card: Slot, zone: Zone) -> Result<(), String> {
        let (holder, is_trap) = (battle[card].holder, battle.rulebook().printed(battle[card].card()).is_trap);
        // A card only changes sides in sight of both.
        let may_hide = holder == card.origin();
        match (battle.is_spell(card), zone) {
            (_, Zone::Deck) if may_hide => battle.stocks[holder].deck.push(card),
            (_, Zone::Hand) if may_hide || battle[card].is_revealed => battle.stocks[holder].hand.push(card),
            (true, Zone::Trap) if may_hide && is_trap => battle.stocks[holder].traps.push(card),
            (_, Zone::Used) | (false, Zone::Field | Zone::Dead) => battle[card].zone = zone,
            _ => return misplaced(card),
        }
        Ok(())
    }

    fn check_resumed(battle: &Battle, _: Seat) -> Result<(), String> {
        let mut moves = Vec::new();
        choices::list(battle, &mut moves);
        let can_go_on = Seat::BOTH.into_iter().all(|seat| Siege::stands(battle, seat)) && !moves.is_empty();
        if can_go_on { Ok(()) } else { Err(CANNOT_GO_ON.to_owned()) }
    }

    fn tell_result(names: Option<[&str; 2]>, _: [i32; 2], _: i32, is_marked: bool) -> String {
        match names {
            None if is_marked => "Both monsters fall".to_owned(),
            None => "Both monsters have hp left".to_owned(),
            Some([winner, _]) => format!("{winner} wins the fight"),
        }
    }
}
