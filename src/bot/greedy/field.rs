//! Greedy in field: the move that adds the most to its monsters' worth, or takes the most from the enemy's.
//! `docs/bots.md` gives the evaluation; change them together.

use super::Best;
use crate::battle::{Fault, Move, Piece, Referee, Seat, Slot, Stat, Table, Unlogged, Zone};
use crate::bot::Bot;
use crate::catalog::{Action, Catalog, Effect, Flag, Id, Step, VariableSource, Verb, Who};
use crate::mode::{View, field};
use crate::rng::Rng;

/// Worth is counted in tenths of an hp.
const HP: i64 = 10;
const ALIVE: i64 = 300;
const ATTACK_IN_RESERVE: i64 = 24;
const ATTACK: i64 = 26;
const DEFENSE: i64 = 24;
const CARRY: i64 = 10;
/// How often a `turn_end` rule is taken to run, and any other.
const TICKS: i64 = 5;
const USES: i64 = 2;
const TYPICAL_DAMAGE: f64 = 40.0;
const STUNNED: i64 = -450;
const PROTECTIVE_FLAG: i64 = 100;
/// An effect that is a script cannot be judged, so whoever casts it is trusted to gain this by it.
const SCRIPTED_EFFECT: i64 = 350;

/// What an effect is worth to the monster that has it.
#[derive(Clone, Copy, Default)]
struct EffectWorth {
    fixed: i64,
    per_amount: i64,
    is_scripted: bool,
}

impl EffectWorth {
    fn of(effect: &Effect) -> EffectWorth {
        let flags = effect.flags.iter().map(|&flag| if flag == Flag::Stunned { STUNNED } else { PROTECTIVE_FLAG });
        let mut worth = EffectWorth { fixed: flags.sum(), ..EffectWorth::default() };
        for rule in &effect.rules {
            let Action::Change { to, change, variable } = rule.action else {
                worth.is_scripted = true;
                continue;
            };
            let times = if rule.step == Step::TurnEnd { TICKS } else { USES } * if to == Who::Me { 1 } else { -1 };
            let per_point = match change.verb {
                Verb::AddHp | Verb::AddDamage | Verb::AddAttack | Verb::AddDefense | Verb::Carry => HP * times,
                Verb::ScaleDamage | Verb::ScaleAttack => {
                    worth.fixed += ((change.factor().to_f64().min(3.0) - 1.0) * TYPICAL_DAMAGE) as i64 * HP * times;
                    continue;
                }
                _ => continue,
            };
            worth.fixed += per_point * i64::from(change.number);
            if let Some(variable) = variable.filter(|variable| variable.source == VariableSource::Amount) {
                worth.per_amount += if variable.negated { -per_point } else { per_point };
            }
        }
        worth
    }
}

pub struct FieldGreedy {
    effects: Vec<EffectWorth>,
    moves: Vec<Move>,
    scratch: Table,
}

impl FieldGreedy {
    pub fn new(catalog: &Catalog) -> FieldGreedy {
        let effects = catalog.effects.iter().map(|(_, effect)| EffectWorth::of(effect)).collect();
        FieldGreedy { effects, moves: Vec::new(), scratch: Table::default() }
    }

    /// The worth of a monster's effects, and how many of them are scripts.
    #[inline(never)]
    fn effects_of(&self, monster: &Piece) -> (i64, i64) {
        monster.effects().fold((0, 0), |(sum, scripted), (effect, amount)| {
            let worth = self.effects[effect.index()];
            (sum + worth.fixed + worth.per_amount * i64::from(amount), scripted + i64::from(worth.is_scripted))
        })
    }

    /// What `seat` has gained by the changes to one monster.
    #[inline(always)]
    fn gain(&self, table: &Table, seat: Seat, monster: Slot, is_cast: bool) -> i64 {
        let (before, after) = (&table[monster], &self.scratch[monster]);
        let sign = if monster.origin() == seat { 1 } else { -1 };
        let mut gain = sign * (worth(after) - worth(before));
        if after.signature() != before.signature() && after.zone != Zone::Dead {
            let (had, has) = (self.effects_of(before), self.effects_of(after));
            gain += sign * (has.0 - had.0) + SCRIPTED_EFFECT * i64::from(is_cast) * (has.1 - had.1).max(0);
        }
        gain
    }
}

#[inline]
fn worth(monster: &Piece) -> i64 {
    let [hp, attack, defense] = [Stat::Hp, Stat::Attack, Stat::Defense].map(|stat| i64::from(monster[stat]));
    let per_attack = if monster.zone == Zone::Field { ATTACK } else { ATTACK_IN_RESERVE };
    (ALIVE + HP * hp + per_attack * attack + DEFENSE * defense) * i64::from(monster.zone != Zone::Dead)
}

impl Bot for FieldGreedy {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        view.legal(&mut self.moves);
        if let [only] = self.moves[..] {
            return Ok(only);
        }
        let (table, seat) = (view.table(), view.seat());
        self.scratch.imagine(table, seat, rng);
        let mut best = Best::new();
        for &made in &self.moves {
            field::act(&mut self.scratch, referee, seat, made, &mut Unlogged)?;
            let is_cast = matches!(made, Move::Cast(..));
            let mut gains = 0;
            for monster in self.scratch.touched() {
                gains += self.gain(table, seat, monster, is_cast);
            }
            let carried = |seat| i64::from(self.scratch.carry[seat] - table.carry[seat]);
            // A spent carry shows as damage, so only a cast answers for one.
            let value = gains + CARRY * i64::from(is_cast) * (carried(seat) - carried(seat.other()));
            let is_wiped_out = |seat| i64::from(self.scratch.lines[seat].living.is_empty());
            best.offer(made, value + Best::DECISIVE * (is_wiped_out(seat.other()) - is_wiped_out(seat)), rng);
            self.scratch.restore(table);
        }
        Ok(best.made)
    }
}
