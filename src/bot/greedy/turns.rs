//! Greedy where a turn is one move: the move that adds the most to its monsters' worth, or takes the most from the enemy's.
//! `docs/bots.md` gives the evaluation; change them together.

use super::Best;
use crate::battle::{Battle, Entity, Fault, Move, MoveKind, Referee, Seat, Slot, Stat, Table};
use crate::bot::Bot;
use crate::catalog::{Action, Catalog, Effect, Flag, Form, Id, Property, Quantity, Selector, Step, Zone};
use crate::mode::View;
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

const WEIGHED: [Property; 5] = [Property::Hp, Property::Damage, Property::Attack, Property::Defense, Property::Carry];

/// What an effect is worth to the monster that has it.
#[derive(Clone, Copy, Default)]
pub struct EffectWorth {
    fixed: i64,
    per_amount: i64,
    is_scripted: bool,
}

impl EffectWorth {
    /// 1 if it seems to help with this amount, -1 if it seems to harm, and 0 if only its script could tell. Most
    /// effects that say nothing either way are abilities.
    pub fn sign(self, amount: i32) -> i64 {
        let worth = self.fixed + self.per_amount * i64::from(amount);
        if worth == 0 { i64::from(!self.is_scripted) } else { worth.signum() }
    }

    pub fn of(effect: &Effect) -> EffectWorth {
        let flags = effect.flags.iter().map(|&flag| if flag == Flag::Stunned { STUNNED } else { PROTECTIVE_FLAG });
        let mut worth = EffectWorth { fixed: flags.sum(), ..EffectWorth::default() };
        for rule in &effect.rules {
            let Action::Change { to, change, number, .. } = &rule.action else {
                worth.is_scripted = true;
                continue;
            };
            let is_own = |to: &Selector| {
                [Selector::Me, Selector::Player].contains(to) || to.row().group.is_some_and(|it| it.is_own)
            };
            let times = if rule.step == Step::TurnEnd { TICKS } else { USES }
                * if to.selectors.iter().all(is_own) { 1 } else { -1 };
            match change.verb.row().form {
                Form::Add(property) if WEIGHED.contains(&property) => {
                    let [fixed, per_amount] = number.as_ref().map_or([0, 0], |number| parts(number, effect));
                    worth.fixed += HP * times * fixed;
                    worth.per_amount += HP * times * per_amount;
                }
                Form::Scale(property) if WEIGHED.contains(&property) => {
                    worth.fixed += ((change.factor().to_f64().min(3.0) - 1.0) * TYPICAL_DAMAGE) as i64 * HP * times;
                }
                Form::Add(_) | Form::Scale(_) | Form::Set(_) | Form::Effect | Form::Other => {}
            }
        }
        worth
    }
}

/// Its fixed part, and how often it has the amount. What only a battle knows counts as 0.
fn parts(quantity: &Quantity, effect: &Effect) -> [i64; 2] {
    match quantity {
        &Quantity::Fixed(number) => [number.into(), 0],
        Quantity::Named(name) => [effect.numbers.get(name).unwrap_or(0).into(), 0],
        Quantity::Amount => [0, 1],
        Quantity::Negated(quantity) => parts(quantity, effect).map(|part| -part),
        Quantity::Battle(_) | Quantity::Of(..) | Quantity::Count(_) | Quantity::Product(_) | Quantity::Quotient(..) => {
            [0, 0]
        }
    }
}

pub struct TurnGreedy {
    effects: Vec<EffectWorth>,
    moves: Vec<Move>,
    imagined: Battle,
    trial: Battle,
}

impl TurnGreedy {
    pub fn new(catalog: &Catalog) -> TurnGreedy {
        let effects = catalog.effects.iter().map(|(_, effect)| EffectWorth::of(effect)).collect();
        TurnGreedy { effects, moves: Vec::new(), imagined: Battle::default(), trial: Battle::default() }
    }

    /// The worth of a monster's effects, and how many of them are scripts.
    #[inline(never)]
    fn effects_of(&self, table: &Table, monster: Slot) -> (i64, i64) {
        table.effects(monster).iter().fold((0, 0), |(sum, scripted), held| {
            let worth = self.effects[held.effect.index()];
            (sum + worth.fixed + worth.per_amount * i64::from(held.amount), scripted + i64::from(worth.is_scripted))
        })
    }

    /// What `seat` has gained by the changes to one monster.
    #[inline(always)]
    fn gain(&self, table: &Table, seat: Seat, monster: Slot, is_cast: bool) -> i64 {
        let (before, after) = (&table[monster], &self.trial[monster]);
        let sign = |monster: &Entity| if monster.holder == seat { 1 } else { -1 };
        if !table.has(monster) {
            return sign(after) * worth(after);
        }
        let mut gain = sign(after) * worth(after) - sign(before) * worth(before);
        if after.signature() != before.signature() && after.zone != Zone::Dead {
            let (had, has) = (self.effects_of(table, monster), self.effects_of(&self.trial, monster));
            gain += sign(after) * (has.0 - had.0) + SCRIPTED_EFFECT * i64::from(is_cast) * (has.1 - had.1).max(0);
        }
        gain
    }
}

#[inline]
fn worth(monster: &Entity) -> i64 {
    let [hp, attack, defense] = [Stat::Hp, Stat::Attack, Stat::Defense].map(|stat| i64::from(monster[stat]));
    let per_attack = if monster.zone == Zone::Field { ATTACK } else { ATTACK_IN_RESERVE };
    (ALIVE + HP * hp + per_attack * attack + DEFENSE * defense) * i64::from(monster.zone != Zone::Dead)
}

impl Bot for TurnGreedy {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        view.legal(&mut self.moves);
        if let [only] = self.moves[..] {
            return Ok(only);
        }
        let (table, seat) = (view.table(), view.seat());
        view.imagine(&mut self.imagined, rng);
        let mut best = Best::new();
        for &made in &self.moves {
            self.trial.clone_from(&self.imagined);
            self.trial.try_move(referee, made)?;
            // The dice roll on from one try to the next.
            self.imagined.dice.clone_from(&self.trial.dice);
            let (is_cast, trial) = (made.kind == MoveKind::Cast, &self.trial);
            let mut gains = 0;
            for line in &trial.lines.0 {
                for monster in line.among(line.all) {
                    if !trial[monster].is_like(&table[monster]) || !table.has(monster) {
                        gains += self.gain(table, seat, monster, is_cast);
                    }
                }
            }
            let carried = |seat| i64::from(trial.carry[seat] - table.carry[seat]);
            // A spent carry shows as damage, so only a cast answers for one.
            let value = gains + CARRY * i64::from(is_cast) * (carried(seat) - carried(seat.other()));
            let loses = |seat: Seat| i64::from(trial.lines[seat].living.is_empty() || trial.claims[seat.other()]);
            best.offer(made, value + Best::DECISIVE * (loses(seat.other()) - loses(seat)), rng);
        }
        Ok(best.made)
    }
}
