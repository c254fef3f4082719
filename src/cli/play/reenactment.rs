//! A saved battle played again with the set's rules, so that it can be looked into or taken up at any move.

use std::path::Path;
use std::sync::Arc;

use super::recording::read_replay;
use crate::battle::{Move, Referee, Seat};
use crate::catalog::{CardId, Catalog};
use crate::cli::league::open_database;
use crate::cli::{Context, Failure, Globals, Outcome};
use crate::game::{Game, Hands, State};
use crate::league::battles;
use crate::league::replay::Replay;
use crate::script;
use crate::text::counted;

/// The flags that name a position of a replay.
#[derive(Clone, Debug, clap::Args)]
pub struct PositionArg {
    /// Take the position from a battle's id or a saved replay, in place of decks
    #[arg(long, value_name = "ID|FILE")]
    pub replay: Option<String>,
    /// The position before this move of the replay, from 1, as `replay --review` numbers them [default: its end]
    #[arg(long, value_name = "N", requires = "replay")]
    pub at: Option<usize>,
}

/// A rated battle's id, or a file.
pub fn find_replay(context: &Context, name: &str) -> Outcome<Replay> {
    match name.parse() {
        Ok(id) => Ok(battles::stored(&open_database(context)?, id)?.replay),
        Err(_) => read_replay(Path::new(name)),
    }
}

pub struct Reenactment {
    name: String,
    pub replay: Replay,
    pub catalog: Arc<Catalog>,
    pub referee: Referee,
    /// Each move, with who made it.
    pub moves: Vec<(Seat, Move)>,
    start: Game,
}

impl Reenactment {
    /// With the replay's own set, unless another is named. It has been played through once, and came out as saved.
    pub fn open(context: &Context, name: &str) -> Outcome<Reenactment> {
        let replay = find_replay(context, name)?;
        let refuse = |why: String| Failure::refused(format!("{name}: {why}"));
        let folder = context.folder()?;
        if context.globals.set.is_none() && folder.find_set(&replay.set).is_none() {
            return Err(refuse(format!(
                "its set `{}` is not in {folder}; name its game folder with --dir",
                replay.set
            )));
        }
        let set = context.globals.set.clone().or_else(|| Some(replay.set.clone()));
        let catalog = Arc::new(Context::new(Globals { set, ..context.globals.clone() }).catalog()?);
        if catalog.content_hash != replay.content_hash {
            return Err(refuse(if catalog.id == replay.set {
                format!(
                    "the cards of set `{}` have changed since it was played; name a copy of the old ones with --dir, \
                     and give the --patch that it had, if any. A plain `replay` still shows it",
                    replay.set
                )
            } else {
                format!("it was played with set `{0}`, not `{1}`; give --set {0}", replay.set, catalog.id)
            }));
        }
        let mut referee = script::referee(&catalog);
        let damaged = |why: String| refuse(format!("it is damaged, or from a release with other rules: {why}"));
        let start = start(&replay, &catalog, &mut referee).map_err(damaged)?;
        let moves = play_through(&replay, start.clone(), &mut referee).map_err(damaged)?;
        Ok(Reenactment { name: name.to_owned(), replay, catalog, referee, moves, start })
    }

    /// The game before move `at`, from 1, or else at its end. It is not over.
    pub fn before(&mut self, at: Option<usize>) -> Outcome<Game> {
        let (name, count) = (&self.name, self.moves.len());
        let last = count + usize::from(!self.replay.state.over);
        let problem = match at.unwrap_or(count + 1) {
            at if (1..=last).contains(&at) => {
                let mut game = self.start.clone();
                (0..at - 1).try_for_each(|index| self.advance(&mut game, index))?;
                return Ok(game);
            }
            _ if last == 0 => "the battle was over before its first move".to_owned(),
            0 => format!("moves count from 1; give --at 1 to {last}"),
            _ if last == count => {
                format!("the battle is over after {}; give --at 1 to {last}", counted(count as u64, "move"))
            }
            _ => format!("it stops after {}; give --at 1 to {last}", counted(count as u64, "move")),
        };
        Err(Failure::refused(format!("{name}: {problem}")))
    }

    pub fn start(&self) -> Game {
        self.start.clone()
    }

    /// Makes the move with this index, which is `game`'s next.
    pub fn advance(&mut self, game: &mut Game, index: usize) -> Outcome {
        let (seat, made) = self.moves[index];
        reroll_where_it_was(&self.replay, game);
        Ok(game.play(&mut self.referee, seat, made)?)
    }
}

fn start(replay: &Replay, catalog: &Catalog, referee: &mut Referee) -> Result<Game, String> {
    let seed = replay.seed.parse().map_err(|_| format!("`{}` is not a seed", replay.seed))?;
    let deck = |seat: Seat| -> Result<Vec<CardId>, String> {
        let card = |id: &String| catalog.cards.find(id).ok_or_else(|| format!("the set has no card `{id}`"));
        let cards = replay.decks[seat].iter().map(card).collect::<Result<Vec<_>, _>>()?;
        catalog.check_playable(&cards).map_err(|error| format!("{seat}'s deck: {error}"))?;
        Ok(cards)
    };
    let started = Game::with_luck(referee, [&deck(Seat::A)?, &deck(Seat::B)?], (seed, replay.luck), Hands::Drawn);
    started.map_err(|fault| fault.to_string())
}

fn reroll_where_it_was(replay: &Replay, game: &mut Game) {
    let at = game.moves().len() + 1;
    replay.taken_up.iter().filter(|it| it.at == at).for_each(|it| game.take_up(it.seed.0));
}

fn play_through(replay: &Replay, mut game: Game, referee: &mut Referee) -> Result<Vec<(Seat, Move)>, String> {
    let loser = replay.state.winner.and_then(|winner| winner.seat()).map(Seat::other);
    let mut moves = Vec::new();
    for (text, at) in replay.moves.iter().zip(1..) {
        reroll_where_it_was(replay, &mut game);
        // On a server either player may concede at any time, and `b` may be the only one to have picked.
        let parse = |seat: Seat| game.parse_move(seat, text).map(|made| (seat, made));
        let mover = game.turn().ok_or_else(|| format!("the battle is over before move {at}"))?;
        let parsed = parse(mover).or_else(|illegal| parse(mover.other()).map_err(|_| illegal));
        let (seat, made) =
            parsed.map_err(|illegal| format!("move {at}, `{text}`, is not legal: {}", illegal.reason))?;
        let seat = loser.filter(|_| made == Move::CONCEDE).unwrap_or(seat);
        game.play(referee, seat, made).map_err(|fault| fault.to_string())?;
        moves.push((seat, made));
    }
    loser.into_iter().for_each(|loser| game.forfeit(loser));
    let outline = |state: &State| {
        let cards = Vec::from_iter(state.cards.iter().map(|(&slot, card)| (slot, card.holder, card.hp, card.attack)));
        (state.rounds, state.winner, cards)
    };
    if outline(&game.state(None)) == outline(&replay.state) {
        Ok(moves)
    } else {
        Err("its moves do not lead to its final state".to_owned())
    }
}
