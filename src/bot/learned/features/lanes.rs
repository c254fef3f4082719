//! A position between two turns of several moves: each monster with its prospects in its lane, each card in a
//! hand, and each player's life with what threatens it.

use super::fights::{Fights, fighter_key};
use super::inputs::describe;
use super::{CARD, HELD, LIFE, Lens, Sink, centred, scaled, urgency};
use crate::battle::{Battle, BySeat, Positions, Referee, Rulebook, Seat, Slot, Stat};
use crate::catalog::{Flag, limits};

/// A monster's fights with the enemies in its lane. A monster's size is its attack and its hp together.
#[derive(Clone, Copy, Default, Hash)]
struct Prospects {
    /// The size of the largest that it would kill, and of the largest that it would also survive.
    victim: i32,
    free_victim: i32,
    /// The size of the smallest that would kill it, or 0; and whether any would also survive it.
    killer: i32,
    has_free_killer: bool,
    /// The hp that all of them together would take from it, up to what it has.
    loss: i32,
}

#[derive(Clone, Copy, Default)]
struct Monster {
    slot: Slot,
    key: u64,
    attack: i32,
    hp: i32,
    prospects: Prospects,
}

impl Monster {
    /// Notes a fight in which it loses `loss` and `foe` loses `dealt`.
    #[inline(always)]
    fn meet(&mut self, foe: &Monster, loss: i32, dealt: i32) {
        let (dies, kills, size, it) = (loss >= self.hp, dealt >= foe.hp, foe.attack + foe.hp, &mut self.prospects);
        it.victim = it.victim.max(size * i32::from(kills));
        it.free_victim = it.free_victim.max(size * i32::from(kills & !dies));
        it.killer = if dies & ((it.killer == 0) | (size < it.killer)) { size } else { it.killer };
        it.has_free_killer |= dies & !kills;
        it.loss = (it.loss + loss).min(self.hp);
    }
}

/// One side's monsters, summed up.
#[derive(Clone, Copy, Default, Hash)]
struct Army {
    attack: i32,
    /// The part of that which would get past the guards.
    threat: i32,
}

/// Room for the monsters of one lane, and for what each would take from each enemy.
#[derive(Default)]
pub struct Lane {
    monsters: BySeat<[Monster; limits::PLACES]>,
    dealt: BySeat<[[i32; limits::PLACES]; limits::PLACES]>,
}

impl Lane {
    /// The attack that `seat` has left once it has beaten down the guards, each by the least that will do.
    #[inline(always)]
    fn threat(&self, seat: Seat, mut attackers: Positions, guards: Positions) -> i32 {
        let (own, dealt) = (&self.monsters[seat], &self.dealt[seat]);
        for guard in guards.places() {
            let mut hp = self.monsters[seat.other()][guard].hp;
            while hp > 0 {
                let fitness = |&at: &usize| (dealt[at][guard].min(hp), -own[at].attack);
                let Some(attacker) = attackers.places().max_by_key(fitness) else { return 0 };
                attackers.set(attacker, false);
                hp -= dealt[attacker][guard];
            }
        }
        attackers.places().map(|at| own[at].attack).sum()
    }
}

#[inline(always)]
pub fn read(
    lens: &Lens,
    fights: &mut Fights,
    lane: &mut Lane,
    battle: &Battle,
    referee: &mut Referee,
    sink: &mut impl Sink,
) {
    let (table, mover, mut armies) = (battle.table(), battle.mover, BySeat([Army::default(); 2]));
    let resources = referee.rulebook().rules.resources;
    for index in 0..resources.lanes {
        let places = BySeat::new(|seat| table.lines[seat].active & table.lane(index as u8));
        for seat in Seat::each() {
            for at in places[seat].places() {
                let slot = table.lines[seat].at(at);
                let (key, attack, hp) = (fighter_key(&table[slot]), table[slot][Stat::Attack], table[slot][Stat::Hp]);
                lane.monsters[seat][at] = Monster { slot, key, attack, hp, prospects: Prospects::default() };
            }
        }
        for from in places[mover].places() {
            for to in places[mover.other()].places() {
                let (attacker, defender) = (lane.monsters[mover][from], lane.monsters[mover.other()][to]);
                let [taken, dealt] = fights.losses(table, referee, [attacker, defender].map(|it| (it.slot, it.key)));
                lane.monsters[mover][from].meet(&defender, taken, dealt);
                lane.monsters[mover.other()][to].meet(&attacker, dealt, taken);
                (lane.dealt[mover][from][to], lane.dealt[mover.other()][to][from]) = (dealt, taken);
            }
        }
        let guards = BySeat::new(|seat| table.lines[seat].on_guard(places[seat]));
        for seat in Seat::each() {
            let attackers = places[seat].without(table.lines[seat].stunned);
            armies[seat].attack += attackers.places().map(|at| lane.monsters[seat][at].attack).sum::<i32>();
            armies[seat].threat += lane.threat(seat, attackers, guards[seat.other()]);
            for at in places[seat].places() {
                let standing = Standing {
                    is_moving: seat == mover,
                    is_covered: !guards[seat].is_empty() && !guards[seat].contains(at),
                    is_blocked: !guards[seat.other()].is_empty(),
                    is_crowded: places[seat].len() == resources.lane_size,
                    foes: places[seat.other()].len().min(3) as u8,
                };
                read_monster(lens, battle, (&lane.monsters[seat][at], standing), referee.rulebook(), sink);
            }
        }
    }
    for seat in Seat::each() {
        read_player(lens, battle, seat, armies, referee.rulebook(), sink);
        read_hand(lens, battle, seat, referee.rulebook(), sink);
    }
}

/// How things are around a monster.
#[derive(Clone, Copy, Hash)]
struct Standing {
    is_moving: bool,
    /// By a guard of its own side, and by one of the enemy's.
    is_covered: bool,
    is_blocked: bool,
    is_crowded: bool,
    foes: u8,
}

#[inline(always)]
fn read_monster(
    lens: &Lens,
    battle: &Battle,
    (monster, standing): (&Monster, Standing),
    rulebook: &Rulebook,
    sink: &mut impl Sink,
) {
    let (&Monster { slot, key, attack, hp, prospects }, size) = (monster, lens.attack + lens.hp);
    let entity = &battle[slot];
    describe!(sink, (entity.holder, CARD), (key, prospects, standing), |to| {
        to.one_of(2, standing.is_moving.into());
        to.number(centred(attack, lens.attack));
        to.number(centred(hp, lens.hp));
        to.number(scaled(entity[Stat::Defense], lens.attack / 2.0));
        to.flag(attack == 0);
        to.flag(4.0 * hp as f32 <= lens.hp + 0.5);
        for flag in [Flag::Guard, Flag::Stunned, Flag::MagicImmune, Flag::Stealth] {
            to.flag(entity.has_flag(flag));
        }
        to.flag(standing.is_crowded);
        // The same fight means one thing to the side that can choose it, and another to the side that cannot.
        to.skip(if standing.is_moving { 12 } else { 0 });
        to.flag(standing.is_covered);
        to.flag(standing.is_blocked);
        to.flag(standing.foes == 0);
        to.number(scaled(prospects.victim, size));
        to.number(scaled(prospects.free_victim, size));
        to.flag(prospects.killer > 0);
        to.number(if prospects.killer > 0 { scaled(attack + hp - prospects.killer, size / 2.0) } else { 0.0 });
        to.flag(prospects.has_free_killer);
        to.number(prospects.loss as f32 / hp.max(1) as f32);
        lens.identify_on_field(battle, slot, rulebook, to);
    });
}

#[inline(always)]
fn read_player(
    lens: &Lens,
    battle: &Battle,
    seat: Seat,
    armies: BySeat<Army>,
    rulebook: &Rulebook,
    sink: &mut impl Sink,
) {
    let (stock, resources, urgency) = (&battle.stocks[seat], &rulebook.rules.resources, urgency(battle, rulebook));
    let (hp, foes, is_moving) = (battle[Slot::player(seat)][Stat::Hp], armies[seat.other()], battle.mover == seat);
    let [hand, deck] = [stock.hand.len(), stock.deck.len().min(10)].map(|count| count as i32);
    let (mana, carry, life) = (battle.max_mana[seat], battle.carry[seat], resources.life as f32);
    describe!(sink, (seat, LIFE), (hp, foes, is_moving), |to| {
        to.one_of(2, is_moving.into());
        to.number(centred(hp, 0.7 * life));
        to.number(2.0 * lens.attack / (lens.attack + hp as f32));
        to.skip(if is_moving { 8 } else { 0 });
        to.flag(foes.threat >= hp);
        to.number(2.0 * lens.attack / (lens.attack + (hp - foes.threat).max(0) as f32));
        to.number(scaled(foes.threat, 0.5 * hp as f32 + 1e-3));
        to.number(scaled(foes.attack, 0.5 * hp as f32 + 1e-3));
        to.number(scaled(foes.threat, 2.0 * lens.attack));
    });
    describe!(sink, (seat, LIFE + 24), (hand, deck, mana, carry, urgency, is_moving), |to| {
        to.one_of(2, is_moving.into());
        to.number(centred(hand, 4.0));
        to.number(1.0 / (1.0 + hand as f32));
        to.flag(hand as usize >= resources.max_hand);
        to.number(centred(mana, 0.5 * resources.max_mana as f32 + 1e-3));
        to.number((10 - deck) as f32 / 5.0);
        to.flag(deck == 0);
        to.number(scaled(carry, lens.attack / 2.0));
        to.number(urgency as f32 / 8.0);
    });
}

#[inline(always)]
fn read_hand(lens: &Lens, battle: &Battle, seat: Seat, rulebook: &Rulebook, sink: &mut impl Sink) {
    let resources = &rulebook.rules.resources;
    let mana = (battle.max_mana[seat] + resources.mana_growth).min(resources.max_mana);
    let usual_cost =
        0.35 * resources.max_mana.clamp(1, 12 * resources.mana_growth.max(1) + resources.start_mana) as f32;
    for &slot in battle.stocks[seat].hand.iter() {
        let card = &battle[slot];
        let [cost, attack, hp] = [Stat::Cost, Stat::Attack, Stat::Hp].map(|stat| card[stat]);
        describe!(sink, (seat, HELD), (card.signature(), cost, attack, hp, (cost - mana).max(0)), |to| {
            to.one_of(2, battle.is_spell(slot).into());
            to.number(centred(cost, usual_cost));
            to.flag(cost > mana);
            to.number(scaled((cost - mana).max(0), usual_cost));
            to.number(scaled(attack, 2.0 * lens.attack));
            to.number(scaled(hp, 2.0 * lens.hp));
            to.named(lens.vocabulary.held_card(card.card()), 1.0);
        });
    }
}
