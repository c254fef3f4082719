//! The part of a room that changes: how far its battle has come, and which moves it still takes.

use axum::http::StatusCode;
use tokio::time::Instant;

use crate::battle::{BySeat, EndReason, Move, Seat};
use crate::game::{Game, State};
use crate::net::server::error::{ApiError, Reply};
use crate::net::wire::{Choice, Pick};

pub struct Progress {
    /// A finished game is here only once its result is on disk. The error says why the battle does not count.
    pub game: Result<Box<Game>, String>,
    pub deadline: Instant,
    /// [`Game::now`] as it was when the deadline was set.
    pub turn_began: usize,
    pub has_seen_the_end: BySeat<bool>,
}

impl Progress {
    pub fn game(&self, id: i64) -> Reply<&Game> {
        let void = |reason| {
            ApiError::new(StatusCode::CONFLICT, format!("battle {id} is void, and nothing was changed: {reason}"))
                .in_battle(id)
        };
        self.game.as_deref().map_err(void)
    }

    /// The move that `pick` means. `None` if the opponent has ended the battle unknown to this player, who
    /// then did nothing wrong.
    pub fn accept(&self, id: i64, seat: Seat, pick: &Pick) -> Reply<Option<Move>> {
        let refuse = |reason: String| Err(ApiError::bad_request(reason).in_battle(id));
        if let Some(other) = pick.battle.filter(|&meant| meant != id) {
            return refuse(format!("the move is for battle {other}, and your latest is battle {id}"));
        }
        let game = self.game(id)?;
        let State { rounds, moves, choosing, .. } = game.state(Some(seat));
        if let Some(seen) = pick.rounds.filter(|&seen| seen != rounds) {
            return refuse(format!("the move is for when `rounds` was {seen}, and it is {rounds}; GET /battles/{id}"));
        }
        if let Some(seen) = pick.moves.filter(|&seen| seen != moves) {
            return refuse(format!("the move is for when `moves` was {seen}, and it is {moves}; GET /battles/{id}"));
        }
        match (game.ending(), &pick.choice) {
            (Some(ending), _) if ending.reason == EndReason::Forfeit && ending.winner != Some(seat) => {
                refuse(format!("battle {id} is over, as you did not move in time"))
            }
            (Some(_), _) if self.has_seen_the_end[seat] => {
                refuse(format!("battle {id} is over; POST /battles starts another"))
            }
            (Some(_), _) => Ok(None),
            (None, Choice::Written(text)) => {
                game.parse_move(seat, text).map(Some).or_else(|illegal| refuse(illegal.to_string()))
            }
            // `rounds` is the same before and after the move that shows a hand, so this may be that move again.
            (None, Choice::Index(_)) if pick.rounds.is_some() && choosing.is_some() => {
                refuse("with `rounds`, write a `choose` move out as it stands in `legal`".to_owned())
            }
            (None, Choice::Index(_)) if pick.rounds.is_some() && pick.moves.is_none() && moves > 0 => {
                refuse("`rounds` is the same all through a turn; send the state's `moves` with it".to_owned())
            }
            (None, &Choice::Index(index)) => match game.legal(seat).as_slice() {
                [] => refuse(format!("it is not your move; GET /battles/{id}?wait=60 waits until it is")),
                legal if index < legal.len() => Ok(Some(legal[index])),
                legal => refuse(format!("there is no move {index}; `legal` runs from 0 to {}", legal.len() - 1)),
            },
        }
    }
}
