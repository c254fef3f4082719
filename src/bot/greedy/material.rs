//! Greedy where a turn has several moves: the move that gains the most material, and `end` when none gains any.
//! `docs/bots.md` gives the count; change them together.

use super::Best;
use super::turns::EffectWorth;
use crate::battle::{Battle, Fault, Move, Referee, Seat, Slot, Stat};
use crate::bot::Bot;
use crate::catalog::{Catalog, Flag, Id};
use crate::mode::View;
use crate::order::Order;
use crate::rng::Rng;

/// For a point of each.
const ATTACK: i64 = 12;
const HP: i64 = 8;
const DEFENSE: i64 = 16;
const LIFE: i64 = 4;
/// A point of life counts twice in the last third.
const LAST_LIFE: i64 = 4;
/// For each, in hundredths of the set's usual monster.
const MONSTER: i64 = 25;
const EFFECT: i64 = 15;
const IN_HAND: i64 = 10;
const TRAP: i64 = 40;
const MAX_MANA: i64 = 25;
const MANA: i64 = 15;
const EXTRA_TURN: i64 = 200;

pub struct MaterialGreedy {
    /// 1 for an effect that seems to help whoever has it, -1 for one that seems to harm, and 0 for a script.
    effects: Vec<i64>,
    /// The worth of the numbers of the set's median monster.
    usual: i64,
    moves: Vec<Move>,
    imagined: Battle,
    trial: Battle,
}

fn numbers(attack: i32, hp: i32, defense: i32) -> i64 {
    ATTACK * i64::from(attack) + HP * i64::from(hp) + DEFENSE * i64::from(defense)
}

impl MaterialGreedy {
    pub fn new(catalog: &Catalog) -> MaterialGreedy {
        let monsters = catalog.cards.iter().filter(|(_, card)| card.hp > 0);
        let mut worths: Vec<i64> = monsters.map(|(_, card)| numbers(card.attack, card.hp, card.defense)).collect();
        worths.order();
        MaterialGreedy {
            effects: catalog.effects.iter().map(|(_, effect)| EffectWorth::of(effect).sign(effect.amount)).collect(),
            usual: worths.get(worths.len() / 2).copied().unwrap_or(ATTACK + HP),
            moves: Vec::new(),
            imagined: Battle::default(),
            trial: Battle::default(),
        }
    }

    /// In hundredths.
    #[inline]
    fn material(&self, battle: &Battle, seat: Seat) -> i64 {
        let (line, stock, player) = (&battle.lines[seat], &battle.stocks[seat], Slot::player(seat));
        let effects = |slot| battle.effects(slot).iter().map(|held| self.effects[held.effect.index()]).sum::<i64>();
        let (life, danger) = (battle[player][Stat::Hp], battle.rulebook().rules.resources.life / 3);
        let mut points = LIFE * i64::from(life) + LAST_LIFE * i64::from(life.min(danger));
        let mut shares = EFFECT * effects(player)
            + IN_HAND * stock.hand.len() as i64
            + TRAP * stock.traps.len() as i64
            + MAX_MANA * i64::from(battle.max_mana[seat])
            + EXTRA_TURN * i64::from(battle.extra_turns[seat]);
        for slot in line.among(line.active) {
            let monster = &battle[slot];
            let attack = monster[Stat::Attack] / if monster.has_flag(Flag::Stunned) { 2 } else { 1 };
            points += numbers(attack, monster[Stat::Hp], monster[Stat::Defense]);
            shares += MONSTER + EFFECT * effects(slot);
        }
        100 * points + self.usual * shares
    }

    #[inline]
    fn lead(&self, battle: &Battle, seat: Seat) -> i64 {
        match battle.ending {
            None => self.material(battle, seat) - self.material(battle, seat.other()),
            Some(ending) => ending.winner.map_or(0, |it| if it == seat { Best::DECISIVE } else { -Best::DECISIVE }),
        }
    }
}

impl Bot for MaterialGreedy {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        view.legal(&mut self.moves);
        if let [only] = self.moves[..] {
            return Ok(only);
        }
        let (seat, mut best) = (view.seat(), Best::new());
        view.imagine(&mut self.imagined, rng);
        let (before, mana) = (self.lead(&self.imagined, seat), self.imagined.mana[seat]);
        for &made in &self.moves {
            if made == Move::END {
                // It goes before a move that gains nothing, which might be made for ever.
                best.offer(made, 1, rng);
                continue;
            }
            self.trial.clone_from(&self.imagined);
            self.trial.try_move(referee, made)?;
            // The dice roll on from one try to the next.
            self.imagined.dice.clone_from(&self.trial.dice);
            // What a move costs is not counted against it, since mana that is not spent is lost.
            let spare = MANA * self.usual * i64::from(self.trial.mana[seat] - mana).max(0);
            // A move that awaits its target has yet to do what it is for.
            let promise = TRAP * self.usual * i64::from(self.trial.choosing.is_some());
            let gain = self.lead(&self.trial, seat) - before + spare + promise;
            best.offer(made, gain.clamp(-Best::DECISIVE, Best::DECISIVE), rng);
        }
        Ok(best.made)
    }
}
