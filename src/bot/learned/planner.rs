//! Plans a turn of several moves: looks for the line that leaves the best position when the turn is ended.
//!
//! A *dive* makes the move that gains the most, again and again. A *search* walks along the best line so far,
//! and at each step tries every other move, followed by a dive or by a search of a lower level. So a move that only
//! pays with the next is found, and so is a better use of the same mana.
//!
//! Most moves do the same whatever came before them, so a move's gain is only worked out again when its card or a
//! target has changed. Lines that lead to the same position are followed once.

use std::collections::{HashMap, HashSet};

use super::value::Valuer;
use crate::battle::{Battle, Fault, Move, MoveKind, Referee, Seat, Slot, Stat, Table};
use crate::mode::View;
use crate::order::Order;
use crate::rng::{Mixing, mix};

/// Less than this is no gain, so that a loop that leads nowhere is left.
const LEAST_GAIN: f32 = 1e-4;
/// A move takes about as long as so many operations of a script, and longer where cards listen or have auras.
const PLAIN_MOVE: u64 = 200;
const WATCHED_MOVE: u64 = 480;

/// How hard a turn is thought about.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How deeply searches are nested; 0 is one dive.
    pub level: usize,
    /// After so many moves have been tried, only the dive that a search begins with is finished.
    pub moves: u64,
    /// How many of the best lines are kept.
    pub lines: usize,
}

/// Moves from the start of a plan, without the last `end`.
#[derive(Clone, Default)]
pub struct Line {
    pub moves: Vec<Move>,
    /// For the mover, as [`Valuer::logit`].
    pub worth: f32,
}

impl Line {
    /// Worse than any other.
    const NONE: Line = Line { moves: Vec::new(), worth: -2.0 * Valuer::WON };
}

#[derive(Default)]
pub struct Planner {
    /// One for each level. Making one in place would give `plan` a huge stack frame.
    battles: Vec<Box<Battle>>,
    trial: Box<Battle>,
    /// What each [`move_key`] gained when it was tried, what each [`position_key`] is worth, and the positions that a
    /// search has gone on from.
    gains: HashMap<u64, f32, Mixing>,
    worths: HashMap<u64, f32, Mixing>,
    searched: HashSet<u64, Mixing>,
    /// The moves that led to the position at hand.
    path: Vec<Move>,
    legal: Vec<Move>,
    /// Best first, each to another position.
    lines: Vec<Line>,
    /// The moves of this plan so far.
    moves: u64,
    /// What all plans have taken, as [`make`] tells it.
    pub operations: u64,
}

impl Planner {
    /// The best lines for the mover of an imagined battle that is not over; at least one.
    pub fn plan(
        &mut self,
        start: &Battle,
        effort: Effort,
        valuer: &mut Valuer,
        referee: &mut Referee,
    ) -> Result<&[Line], Fault> {
        self.battles.resize_with(self.battles.len().max(effort.level + 1), Battle::boxed);
        (*self.battles[effort.level]).clone_from(start);
        self.gains.clear();
        self.worths.clear();
        self.searched.clear();
        self.path.clear();
        self.lines.clear();
        self.moves = 0;
        Thought { planner: self, valuer, referee, seat: start.mover, effort, trusts_sums: true }
            .search(effort.level, true)?;
        Ok(&self.lines)
    }
}

/// One plan being made.
struct Thought<'a> {
    planner: &'a mut Planner,
    valuer: &'a mut Valuer,
    referee: &'a mut Referee,
    seat: Seat,
    effort: Effort,
    /// Whether attacks that add up to the opponent's hp have yet to fail.
    trusts_sums: bool,
}

impl Thought<'_> {
    fn is_done(&self) -> bool {
        self.planner.moves >= self.effort.moves || self.planner.lines.first().is_some_and(|it| it.worth >= Valuer::WON)
    }

    /// The best line that it finds from the battle of this level, which is used up. Unless a line `is_needed`, it
    /// gives up where it meets an earlier search of the level.
    fn search(&mut self, level: usize, is_needed: bool) -> Result<Line, Fault> {
        if level == 0 { self.dive(is_needed) } else { self.improve(level, is_needed) }
    }

    /// Notes that a search of this level has come to its battle, and tells whether it is the first.
    fn is_first_to_come(&mut self, level: usize) -> bool {
        let key = position_key(self.planner.battles[level].view(self.seat));
        self.planner.searched.insert(key.wrapping_add(level as u64))
    }

    fn improve(&mut self, level: usize, is_needed: bool) -> Result<Line, Fault> {
        if !self.is_first_to_come(level) && !is_needed {
            return Ok(Line::NONE);
        }
        let mut best = self.branch(level, None)?;
        let mut others = Vec::<(u64, Move, f32)>::new();
        while !self.is_done() && self.planner.battles[level].ending.is_none() {
            let worth = self.worth(level, None)?;
            if worth > best.worth {
                best = Line { moves: self.planner.path.clone(), worth };
            }
            let Planner { battles, gains, path, legal, .. } = &mut *self.planner;
            let (battle, depth) = (&*battles[level], path.len());
            let next = best.moves.get(depth).map(|&made| move_key(battle, made));
            battle.legal(self.seat, legal);
            others.clear();
            for &made in legal.iter().filter(|&&made| made != Move::END) {
                let key = move_key(battle, made);
                if Some(key) != next && others.iter().all(|&(other, ..)| other != key) {
                    others.push((key, made, gains.get(&key).copied().unwrap_or(0.0)));
                }
            }
            others.order_by(|a, b| b.2.total_cmp(&a.2));
            for &(_, made, _) in &others {
                if self.is_done() {
                    return Ok(best);
                }
                let line = self.branch(level, Some(made))?;
                if line.worth > best.worth + LEAST_GAIN {
                    best = line;
                }
            }
            let Some(&made) = best.moves.get(depth) else { break };
            self.advance(level, made)?;
            if !self.is_first_to_come(level) {
                break;
            }
        }
        Ok(best)
    }

    /// Searches a level lower, after this move.
    fn branch(&mut self, level: usize, made: Option<Move>) -> Result<Line, Fault> {
        let (lower, upper) = self.planner.battles.split_at_mut(level);
        (*lower[level - 1]).clone_from(&upper[0]);
        let start = self.planner.path.len();
        made.map_or(Ok(()), |made| self.advance(level - 1, made))?;
        let line = self.search(level - 1, made.is_none());
        self.planner.path.truncate(start);
        line
    }

    fn dive(&mut self, is_needed: bool) -> Result<Line, Fault> {
        loop {
            if !self.is_first_to_come(0) && !is_needed {
                return Ok(Line::NONE);
            }
            let mut legal = std::mem::take(&mut self.planner.legal);
            self.planner.battles[0].legal(self.seat, &mut legal);
            if self.trusts_sums && self.try_to_win(&legal)? {
                self.planner.legal = legal;
                return Ok(self.planner.lines[0].clone());
            }
            let must_move = self.planner.battles[0].choosing.is_some();
            let (mut here, mut best) = (None, (if must_move { f32::MIN } else { LEAST_GAIN }, Move::END));
            for &made in legal.iter().filter(|&&made| made != Move::END) {
                let key = move_key(&self.planner.battles[0], made);
                let gain = match self.planner.gains.get(&key) {
                    Some(&gain) => gain,
                    None if !is_needed && self.is_done() => continue,
                    None => {
                        let before = here.map_or_else(|| self.worth(0, None), Ok)?;
                        let gain = self.worth(0, Some(made))? - *here.insert(before);
                        self.planner.gains.insert(key, gain);
                        gain
                    }
                };
                best = if gain > best.0 { (gain, made) } else { best };
            }
            self.planner.legal = legal;
            if best.1 == Move::END {
                break;
            }
            self.advance(0, best.1)?;
        }
        Ok(Line { worth: self.worth(0, None)?, moves: self.planner.path.clone() })
    }

    /// Makes all attacks on the opponent if they add up to its hp, since one by one each may gain less than a fight.
    fn try_to_win(&mut self, legal: &[Move]) -> Result<bool, Fault> {
        let Planner { battles, trial, path, lines, moves, operations, .. } = &mut *self.planner;
        let (battle, opponent) = (&battles[0], Slot::player(self.seat.other()));
        let is_at_opponent = |made: &&Move| made.kind == MoveKind::Attack && made.targets[0] == opponent;
        let damage = |made: &Move| i64::from(battle[made.card][Stat::Attack]) * i64::from(battle[made.card].attacks);
        if legal.iter().filter(is_at_opponent).map(damage).sum::<i64>() < battle[opponent][Stat::Hp].max(1).into() {
            return Ok(false);
        }
        (**trial).clone_from(battle);
        let (mut line, mut legal) = (Line { moves: path.clone(), worth: Valuer::WON }, legal.to_vec());
        while let Some(&made) = legal.iter().find(is_at_opponent) {
            *moves += 1;
            *operations += make(trial, self.referee, *line.moves.push_mut(made))?;
            trial.legal(self.seat, &mut legal);
        }
        self.trusts_sums = trial.ending.is_some_and(|ending| ending.winner == Some(self.seat));
        if self.trusts_sums {
            lines.truncate(self.effort.lines - 1);
            lines.insert(0, line);
        }
        Ok(self.trusts_sums)
    }

    fn advance(&mut self, level: usize, made: Move) -> Result<(), Fault> {
        let Planner { battles, path, moves, operations, .. } = &mut *self.planner;
        path.push(made);
        *moves += 1;
        *operations += make(&mut battles[level], self.referee, made)?;
        Ok(())
    }

    /// Of ending the turn in the battle of this level, after one more move or none.
    fn worth(&mut self, level: usize, made: Option<Move>) -> Result<f32, Fault> {
        let Planner { battles, trial, worths, path, lines, moves, operations, .. } = &mut *self.planner;
        if let Some(made) = made {
            (**trial).clone_from(&battles[level]);
            *moves += 1;
            *operations += make(trial, self.referee, made)?;
        } else if battles[level].choosing.is_some() {
            return Ok(Line::NONE.worth);
        }
        let key = position_key(if made.is_some() { trial.view(self.seat) } else { battles[level].view(self.seat) });
        if let Some(&worth) = worths.get(&key) {
            return Ok(worth);
        }
        if made.is_none() {
            (**trial).clone_from(&battles[level]);
        }
        if trial.ending.is_none() {
            trial.end_turn(self.referee)?;
        }
        let worth = self.valuer.logit(trial, self.seat, self.referee);
        worths.insert(key, worth);
        let rank = lines.partition_point(|line| line.worth + LEAST_GAIN >= worth);
        if rank < self.effort.lines {
            let mut line = if lines.len() == self.effort.lines { lines.pop() } else { None }.unwrap_or_default();
            line.moves.clone_from(path);
            line.moves.extend(made);
            lines.insert(rank, Line { worth, ..line });
        }
        Ok(worth)
    }
}

/// Makes a move that is not `end`, and tells how many operations it counts as. A target in the opponent's hand
/// is only imagined, so any will do: the real one is chosen by a new plan.
#[inline]
pub fn make(battle: &mut Battle, referee: &mut Referee, made: Move) -> Result<u64, Fault> {
    let before = battle.operations;
    battle.try_move(referee, made)?;
    if battle.choosing.is_some() {
        battle.try_move(referee, battle.view(battle.mover).listed_moves()[0])?;
    }
    Ok(u64::from(battle.operations - before) + if battle.is_plain() { PLAIN_MOVE } else { WATCHED_MOVE })
}

/// Stands for all that matters of a card or a player, but for its slot and its position.
#[inline(always)]
fn card_key(table: &Table, slot: Slot) -> u64 {
    let card = &table[slot];
    let pair = |first: Stat, second: Stat| (card[first] as u64) << 32 | u64::from(card[second] as u32);
    let state =
        [card.holder as u8, card.zone as u8, card.lane, card.attacks, card.is_new.into(), card.has_used.into(), 0, 0];
    let numbers = pair(Stat::Attack, Stat::Hp) ^ pair(Stat::Defense, Stat::Cost).rotate_left(16);
    mix(card.signature() ^ numbers, u64::from_le_bytes(state).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

/// The same for moves that do the same with cards that are alike.
#[inline]
fn move_key(battle: &Battle, made: Move) -> u64 {
    let mut manner = (made.kind as u64) << 16 | u64::from(made.choice) << 8 | u64::from(made.lane);
    if made.target().is_none() && made.kind != MoveKind::Summon {
        // It may well act on all monsters.
        manner = battle.lines.0.iter().fold(manner, |manner, line| manner << 8 | line.active.len() as u64);
    }
    let mut key = manner;
    for slot in [made.card].iter().chain(&made.targets).filter_map(|slot| slot.present()) {
        key = mix(card_key(battle, slot), key);
    }
    key
}

/// The same for positions of one turn that look the same to a player, but for the order of their cards.
#[inline]
pub fn position_key(view: View) -> u64 {
    let table = view.table();
    let cards = |key: u64, slot: Slot| key.wrapping_add(card_key(table, slot));
    let mut key = view.hand().iter().copied().fold(u64::from(table.choosing.is_some()), cards);
    for seat in Seat::BOTH {
        let (line, [hand, deck, traps]) = (&table.lines[seat], view.counts(seat).map(|count| count as u64));
        let turns = u64::from(table.extra_turns[seat]);
        let counts = (table.carry[seat] as u64) << 32 | hand << 24 | deck << 16 | traps << 8 | turns;
        let mana = (table.mana[seat] as u64) << 32 | table.max_mana[seat] as u64;
        key = mix(mix(line.among(line.active).fold(cards(key, Slot::player(seat)), cards), counts), mana);
    }
    mix(key, table.ending.map_or(0, |ending| 1 + ending.winner.map_or(2, |seat| seat as u64)))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::battle::{BySeat, Hands, Unlogged};
    use crate::bot::learned::Model;
    use crate::content::testing::from_toml;
    use crate::script;

    /// The best line of a player who has learnt nothing, and how many moves were tried for it.
    fn planned(cards: &str, hand: &[&str], effort: Effort, seed: u64) -> (Line, u64) {
        let rules = format!("hand = {}, draws = 0, life = 6, start_mana = 3", hand.len());
        let catalog = from_toml(&format!("set.mode = 'siege'\nrules = {{ {rules} }}\n[card]\n{cards}"));
        let deck: Vec<_> = hand.iter().map(|id| catalog.cards.require(id).unwrap()).collect();
        let (mut referee, mut battle, mut planner) = (script::referee(&catalog), Battle::default(), Planner::default());
        battle.start(&mut referee, BySeat([&deck[..]; 2]), BySeat([1, 2]), Hands::InOrder, &mut Unlogged).unwrap();
        let mut valuer = Valuer::new(&catalog, Arc::new(Model::untrained(&catalog, seed)));
        let line = planner.plan(&battle, effort, &mut valuer, &mut referee).unwrap()[0].clone();
        (line, planner.moves)
    }

    #[test]
    fn a_win_that_takes_three_moves_in_one_order_is_found() {
        let cards = "
            scout = { kind = 'monster', cost = 2, attack = 2, hp = 1, flags = ['ready'] }
            ogre = { kind = 'monster', cost = 4, attack = 5, hp = 6 }
            rage = { kind = 'magic', cost = 2, target = 'ally', rules = [{ to = 'target', add_attack = 4 }] }";
        for seed in 0..10 {
            let (line, _) = planned(cards, &["ogre", "rage", "scout"], Effort { level: 2, moves: 300, lines: 1 }, seed);
            let moves: Vec<_> = line.moves.iter().map(Move::to_string).collect();
            assert_eq!(moves, ["summon a3", "cast a2 a3", "attack a3 b"]);
        }
    }

    #[test]
    fn attacks_that_only_win_together_are_all_made() {
        let cards = "gnat = { kind = 'monster', cost = 0, attack = 1, hp = 1, flags = ['ready'] }
            horde = { kind = 'magic', cost = 1, code = 'for count in 0..6 { me.spawn(\"gnat\"); }' }";
        let lines = (0..10).map(|seed| planned(cards, &["horde"], Effort { level: 1, moves: 300, lines: 1 }, seed).0);
        assert!(lines.into_iter().all(|line| line.worth == Valuer::WON && line.moves.len() == 7));
    }

    #[test]
    fn free_cards_that_come_back_cost_no_more_than_the_effort() {
        let cards = "
            echo = { kind = 'magic', cost = 0, rules = [{ spawn_in_hand = 'echo' }, { to = 'player', add_max_hp = 1 }, { to = 'player', add_hp = 1 }] }
            swarm = { kind = 'magic', cost = 0, rules = [{ spawn_in_hand = 'swarm' }, { spawn = 'gnat' }] }
            gnat = { kind = 'monster', cost = 0, attack = 1, hp = 1 }";
        let tried =
            (0..10).map(|seed| planned(cards, &["echo", "swarm"], Effort { level: 2, moves: 300, lines: 1 }, seed).1);
        assert!((300..1_000).contains(&tried.max().unwrap()));
    }
}
