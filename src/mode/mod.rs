//! The games: whose turn it is, which moves are legal, what a move does, and when it is over. Each has a folder,
//! and everything above this file is written once for all of them.

mod clash;
#[cfg(test)]
mod conformance;
mod field;
mod siege;
mod turns;
mod view;

pub use clash::{Blow, Forecaster};
pub use view::View;

pub use crate::battle::{Battle, Hands};
use crate::battle::{
    BySeat, EndReason, Ending, Eventless, Fault, Happening, Log, Move, MoveKind, Referee, Seat, Slot, Unlogged,
};
use crate::catalog::{CardId, ModeKind, Zone};
use crate::rng::Rng;

/// A mode keeps nothing of its own: all is in the [`Battle`]. A simultaneous round is two sealed turns.
trait Mode {
    const MOVES: &[MoveKind];

    /// Seats two playable decks at an empty table.
    fn seat(battle: &mut Battle, referee: &Referee, decks: BySeat<&[CardId]>);

    /// Goes from there to the first move.
    fn open(battle: &mut Battle, referee: &mut Referee, log: &mut impl Log) -> Result<(), Fault>;

    /// Whether `seat` has a move to make in a battle that is not over.
    fn awaits(battle: &Battle, seat: Seat) -> bool;

    /// Appends the moves of an awaited seat, in an order that depends only on what it has seen.
    fn legal(battle: &Battle, seat: Seat, moves: &mut Vec<Move>);

    /// Why a move of one of the mode's kinds is not legal. It tells nothing that `seat` may not know.
    fn objection(battle: &Battle, seat: Seat, tried: Move) -> String;

    /// One of the legal moves, uniformly.
    fn random_move(battle: &Battle, seat: Seat, rng: &mut Rng) -> Move;

    /// Makes a legal move.
    fn play(
        battle: &mut Battle,
        referee: &mut Referee,
        seat: Seat,
        made: Move,
        log: &mut impl Log,
    ) -> Result<(), Fault>;

    /// Finishes the battle with the odds that [`Mode::random_move`] would give, by the quickest way.
    fn play_out(
        battle: &mut Battle,
        referee: &mut Referee,
        rngs: &mut BySeat<Rng>,
        log: &mut impl Log,
    ) -> Result<(), Fault>;

    /// Replaces all that `viewer` cannot know with a fresh guess that owes nothing to the truth.
    fn determinize(battle: &mut Battle, viewer: Seat);

    /// Puts a card of a battle that is being taken up where its holder sees it, if the mode can have it there.
    fn place(battle: &mut Battle, card: Slot, zone: Zone) -> Result<(), String>;

    /// Why `viewer` could not go on from a battle that was taken up.
    fn check_resumed(battle: &Battle, viewer: Seat) -> Result<(), String>;

    /// How a fight went, for a log. `is_marked` is as in [`Happening::Decided`].
    fn tell_result(names: Option<[&str; 2]>, damage: [i32; 2], excess: i32, is_marked: bool) -> String;
}

/// Calls a function of the mode that takes a log last, in the copy of the engine that fits the set.
macro_rules! dispatch_logged {
    ($battle:ident, $referee:ident, $function:ident($($argument:expr),*), $log:ident: $L:ident) => {
        match ($battle.mode, !$L::IS_KEPT && $referee.rulebook().is_eventless()) {
            (ModeKind::Clash, true) => clash::Clash::$function($battle, $referee, $($argument,)* &mut Eventless),
            (ModeKind::Field, true) => field::Field::$function($battle, $referee, $($argument,)* &mut Eventless),
            (mode, _) => dispatch!(mode, $function($battle, $referee, $($argument,)* $log)),
        }
    };
}

macro_rules! dispatch {
    ($mode:expr, $($item:tt)+) => {
        match $mode {
            ModeKind::Clash => clash::Clash::$($item)+,
            ModeKind::Field => field::Field::$($item)+,
            ModeKind::Siege => siege::Siege::$($item)+,
        }
    };
}

/// The moves that a mode has, besides `concede`.
pub fn move_kinds(mode: ModeKind) -> &'static [MoveKind] {
    dispatch!(mode, MOVES)
}

/// `names` are the winner's and the loser's, and `damage` is in the same order; in a tie `a`'s comes first.
pub fn tell_result(mode: ModeKind, names: Option<[&str; 2]>, damage: [i32; 2], excess: i32, is_marked: bool) -> String {
    dispatch!(mode, tell_result(names, damage, excess, is_marked))
}

/// The moves of a battle. What its rules do in between is the [`Referee`]'s part.
impl Battle {
    /// The decks must be playable (`Catalog::check_playable`). Each seat's luck comes from its own seed.
    #[inline]
    pub fn start(
        &mut self,
        referee: &mut Referee,
        decks: BySeat<&[CardId]>,
        seeds: BySeat<u64>,
        hands: Hands,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        self.clear(referee.rulebook(), seeds, hands);
        dispatch!(self.mode, seat(self, referee, decks));
        log.note(|| Happening::Seated(self.slots().map(|slot| (slot, self[slot].card())).collect()));
        dispatch!(self.mode, open(self, referee, log))
    }

    #[inline]
    pub fn view(&self, seat: Seat) -> View<'_> {
        View::new(self, seat)
    }

    #[inline]
    pub fn awaits(&self, seat: Seat) -> bool {
        self.ending.is_none() && dispatch!(self.mode, awaits(self, seat))
    }

    /// The seat to move, `a` if both are; `None` once it is over.
    #[inline]
    pub fn turn(&self) -> Option<Seat> {
        self.ending.is_none().then(|| if self.awaits(Seat::A) { Seat::A } else { Seat::B })
    }

    /// Replaces `moves` with those that `seat` can make now.
    #[inline]
    pub fn legal(&self, seat: Seat, moves: &mut Vec<Move>) {
        moves.clear();
        if self.awaits(seat) {
            dispatch!(self.mode, legal(self, seat, moves));
        }
    }

    fn objection(&self, seat: Seat, tried: Move) -> String {
        let kinds = move_kinds(self.mode);
        match tried.card().into_iter().chain(tried.targets()).find(|&slot| !self.has(slot)) {
            Some(slot) => format!("there is no card {slot}"),
            None if kinds.contains(&tried.kind) => dispatch!(self.mode, objection(self, seat, tried)),
            None => {
                let kinds: Vec<String> = kinds.iter().map(|kind| format!("`{kind}`")).collect();
                format!("`{}` is not a move of {} mode, which has {}", tried.kind, self.mode, kinds.join(", "))
            }
        }
    }

    /// For an awaited seat.
    #[inline]
    pub fn random_move(&self, seat: Seat, rng: &mut Rng) -> Move {
        dispatch!(self.mode, random_move(self, seat, rng))
    }

    /// Makes a legal move, or concedes. After a fault the battle is good for nothing but a new start.
    #[inline]
    pub fn play<L: Log>(&mut self, referee: &mut Referee, seat: Seat, made: Move, log: &mut L) -> Result<(), Fault> {
        if made.kind == MoveKind::Concede {
            log.note(|| Happening::Moved { round: self.rounds + 1, seat, made, is_face_down: false });
            self.give_up(seat, EndReason::Conceded, log);
            return Ok(());
        }
        dispatch_logged!(self, referee, play(seat, made), log: L)
    }

    /// For a look ahead where picks are sealed: plays a whole round, whatever is in hand, and deals no new hands.
    #[inline]
    pub fn play_round(&mut self, referee: &mut Referee, picks: BySeat<Move>) -> Result<(), Fault> {
        clash::force(self, referee, BySeat::new(|seat| picks[seat].card))
    }

    /// Where picks are sealed: the pick that [`Battle::play_out`] makes after its first round, which is put in hand.
    pub fn deal_random_pick(&mut self, seat: Seat, rng: &mut Rng) -> Move {
        clash::deal_random_pick(self, seat, rng)
    }

    /// For a look ahead where players take turns: makes a move and settles its deaths, and leaves the turn open.
    #[inline]
    pub fn try_move(&mut self, referee: &mut Referee, made: Move) -> Result<(), Fault> {
        match made {
            _ if !self.has_mana => field::try_move(self, referee, made),
            Move::END => Ok(()),
            _ => siege::Siege::play(self, referee, self.mover, made, &mut Unlogged),
        }
    }

    /// For a look ahead where a turn has several moves: ends it, and does not begin the next.
    pub fn end_turn(&mut self, referee: &mut Referee) -> Result<(), Fault> {
        self.chain = 0;
        siege::end_turn(self, referee, &mut Unlogged)
    }

    pub fn give_up(&mut self, seat: Seat, reason: EndReason, log: &mut impl Log) {
        self.end(Some(seat.other()), reason, log);
    }

    /// Finishes the battle with uniformly random moves.
    #[inline]
    pub fn play_out<L: Log>(
        &mut self,
        referee: &mut Referee,
        rngs: &mut BySeat<Rng>,
        log: &mut L,
    ) -> Result<(), Fault> {
        dispatch_logged!(self, referee, play_out(rngs), log: L)
    }

    #[inline]
    fn imagine(&mut self, real: &Battle, viewer: Seat, rng: &mut Rng) {
        self.reseed(real, viewer, rng);
        dispatch!(self.mode, determinize(self, viewer));
    }

    /// To take up a battle from a view: puts a card that is on the table where the view has it.
    pub fn place(&mut self, card: Slot, zone: Zone) -> Result<(), String> {
        dispatch!(self.mode, place(self, card, zone))
    }

    /// Refuses what the mode never comes to, and so never looks out for.
    pub fn check_resumed(&self, viewer: Seat) -> Result<(), String> {
        match self.ending {
            Some(Ending { .. }) => Ok(()),
            None if self.rounds >= self.rulebook().rules.max_rounds => Err(CANNOT_GO_ON.to_owned()),
            None => dispatch!(self.mode, check_resumed(self, viewer)),
        }
    }
}

/// Gives each card the next slot, and puts it in the deck.
#[inline]
fn stack_decks(battle: &mut Battle, referee: &Referee, decks: BySeat<&[CardId]>) {
    for seat in Seat::BOTH {
        for &card in decks[seat] {
            let slot = battle.add(referee.rulebook(), seat, card);
            battle.stocks[seat].deck.push(slot);
        }
    }
}

const CANNOT_GO_ON: &str = "the state says that the battle goes on, and it cannot";

fn misplaced(card: Slot) -> Result<(), String> {
    Err(format!("the state has {card} where it cannot be"))
}
