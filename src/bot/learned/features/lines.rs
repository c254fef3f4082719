//! A position with lines: each living monster, each player's part in the race, and each player's unused magic.

use super::inputs::{Key, describe};
use super::{CARD, Lens, MAGIC, PLAYER, Sink, centred, scaled, urgency};
use crate::battle::{Battle, BySeat, Positions, Rulebook, Seat, Slot, Stat, Table};
use crate::catalog::{Flag, limits};

/// It makes no difference how many more hits than this a monster can take.
const MOST_HITS: i32 = 12;
const KEPT: usize = 32;
const FLAGS: [Flag; 4] = [Flag::Guard, Flag::Stunned, Flag::MagicImmune, Flag::Stealth];
const PLACES: usize = limits::FIELD_MONSTERS.next_power_of_two();

/// Hits are by the plain formula. What rules add to them is left for the net to learn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
struct Hits {
    /// The hardest that any living enemy would deal it, and the hardest that one could deal now.
    worst: i32,
    next: i32,
    /// Its own on the living enemies, on average.
    mean: i32,
}

/// One side's monsters, summed up.
#[derive(Clone, Copy, Default, Hash)]
struct Strength {
    hp: i32,
    hits_to_kill: i32,
    /// The best mean hit, and the best of an active monster.
    hit: i32,
    active_hit: i32,
}

#[inline(always)]
fn hits_to_kill(hp: i32, hit: i32) -> i32 {
    ((hp - 1).max(0) as u32).checked_div(hit as u32).map_or(MOST_HITS, |hits| (hits as i32 + 1).min(MOST_HITS))
}

/// By position.
type AllHits = BySeat<[Hits; PLACES]>;

/// Most moves change nothing that hits follow from, so those of recent positions are kept.
#[derive(Default)]
pub struct Threats(Box<[(u64, AllHits); KEPT]>);

impl Threats {
    #[inline(always)]
    fn hits(&mut self, table: &Table, rulebook: &Rulebook) -> &AllHits {
        let mut key = Key::of(CARD);
        for line in &table.lines.0 {
            let sets = [line.all, line.living, line.active.without(line.stunned), line.exposed()];
            key = key.with(u32::from_le_bytes(sets.map(|set| set.0 as u8)));
            for monster in line.among(line.all).map(|slot| &table[slot]) {
                let numbers =
                    monster[Stat::Attack] as u64 * (limits::NUMBER as u64 + 1) + monster[Stat::Defense] as u64;
                let element = monster.element().map_or(0, |element| element.0 + 1);
                key = key.with(numbers << u16::BITS | u64::from(element));
            }
        }
        let key = key.finish();
        let kept = &mut self.0[key as usize % KEPT];
        if kept.0 != key {
            *kept = (key, hits(table, rulebook));
        }
        &kept.1
    }
}

/// How many monsters live is hard to predict, so the dead are gone through too, and masked.
#[inline(never)]
fn hits(table: &Table, rulebook: &Rulebook) -> AllHits {
    let mut hits = BySeat([[Hits::default(); _]; 2]);
    let mask = |positions: Positions, place: usize| -i32::from(positions.contains(place));
    for seat in Seat::each() {
        let (line, other) = (&table.lines[seat], &table.lines[seat.other()]);
        let (ready, exposed) = (line.active.without(line.stunned), other.exposed());
        let [attackers, victims] = [line, other].map(|line| (u32::BITS - line.all.0.leading_zeros()) as usize);
        let mut sums = [0; PLACES];
        for to in 0..victims.min(PLACES) {
            let victim = &table[other.at(to)];
            let (element, defense) = (victim.element().map_or(0, |element| element.0 + 1), victim[Stat::Defense]);
            let (mut worst, mut next) = (0, 0);
            for (from, sum) in sums.iter_mut().enumerate().take(attackers) {
                let attacker = &table[line.at(from)];
                let hit = rulebook.factors_on_monsters(attacker)[usize::from(element)].times(attacker[Stat::Attack]);
                let hit = (hit - defense).max(0) & mask(line.living, from);
                (worst, next) = (worst.max(hit), next.max(hit & mask(ready, from)));
                *sum += (hit & mask(other.living, to)) as u32;
            }
            (hits[seat.other()][to].worst, hits[seat.other()][to].next) = (worst, next & mask(exposed, to));
        }
        for (hits, sum) in hits[seat].iter_mut().zip(sums).take(attackers) {
            hits.mean = (sum / other.living.len() as u32) as i32;
        }
    }
    hits
}

#[inline(always)]
pub fn read(lens: &Lens, threats: &mut Threats, battle: &Battle, rulebook: &Rulebook, sink: &mut impl Sink) {
    let (table, mover) = (battle.table(), battle.mover);
    let (hits, mut strengths) = (threats.hits(table, rulebook), BySeat([Strength::default(); 2]));
    let usual_hit = lens.hp / 2.5;
    for seat in Seat::each() {
        let (is_moving, strength) = (mover == seat, &mut strengths[seat]);
        for position in table.lines[seat].living.places() {
            let slot = table.lines[seat].at(position);
            let (entity, hits, is_active) =
                (&table[slot], hits[seat][position], table.lines[seat].active.contains(position));
            let [hp, max_hp, attack, defense] =
                [Stat::Hp, Stat::MaxHp, Stat::Attack, Stat::Defense].map(|stat| entity[stat]);
            let hits_left = hits_to_kill(hp, hits.worst);
            (strength.hp, strength.hits_to_kill) = (strength.hp + hp, strength.hits_to_kill + hits_left);
            strength.hit = strength.hit.max(hits.mean);
            strength.active_hit = strength.active_hit.max(hits.mean * i32::from(is_active));

            let stance = 2 * u32::from(is_active) + u32::from(is_moving);
            describe!(sink, (seat, CARD), (entity.signature(), hp, max_hp, attack, defense, hits, stance), |to| {
                to.one_of(4, stance);
                to.number(centred(hp, 0.7 * lens.hp));
                to.number(scaled(max_hp - hp, lens.hp));
                to.number(centred(attack, lens.attack));
                to.number(2.0 * scaled(defense, lens.attack / 2.0) - 1.1);
                to.number(centred(hits.mean, usual_hit));
                to.number(centred(hp, 1.7 * hits.worst as f32 + 1e-3));
                to.number(1.0 / hits_left as f32);
                to.number(hits.next.min(hp) as f32 / hp.max(1) as f32);
                to.if_so(2, u32::from(!is_moving), hits.next >= hp);
                if FLAGS.into_iter().any(|flag| entity.has_flag(flag)) {
                    for flag in FLAGS {
                        to.flag(entity.has_flag(flag));
                    }
                }
                lens.identify(table, slot, rulebook, to);
            });
            sink.label(slot);
        }
    }

    for seat in Seat::each() {
        let (own, other, carry, urgency) =
            (strengths[seat], strengths[seat.other()], table.carry[seat], urgency(table, rulebook));
        let [living, enemies] = [seat, seat.other()].map(|seat| table.lines[seat].living.len() as u32);
        let stance = 2 * table.lines[seat].active.len().min(3) as u32 + u32::from(mover == seat);
        describe!(sink, (seat, PLAYER), (own, other, carry, stance, living, urgency), |to| {
            let lead = |own: f32, other: f32| (own - other) / (own + other + 1.0);
            to.one_of(8, stance);
            to.one_of(7, living - 1);
            to.number(centred(own.hits_to_kill, 6.0));
            to.number(centred(own.hp, 1.7 * lens.hp));
            to.number(centred(own.hit, usual_hit));
            to.number(centred(own.active_hit, usual_hit));
            to.number(3.0 * lead(own.hits_to_kill as f32, other.hits_to_kill as f32));
            to.number(2.0 * lead(own.hp as f32 * own.hit as f32, other.hp as f32 * other.hit as f32));
            to.number(scaled(carry, lens.attack / 2.0));
            to.number(urgency as f32 / 8.0);
        });

        let stock = &battle.stocks[seat];
        let signatures =
            |cards: &[Slot]| cards.iter().fold(0u64, |key, &card| key.wrapping_add(table[card].signature()));
        let cards = signatures(&stock.hand).wrapping_add(signatures(&stock.deck));
        describe!(sink, (seat, MAGIC), (cards, living, enemies), |to| {
            to.flag(true);
            to.number(scaled((stock.hand.len() + stock.deck.len()) as i32, 1.5));
            to.number(living as f32 / 3.0);
            to.number(enemies as f32 / 3.0);
            lens.name_all(table, [&stock.hand, &stock.deck], rulebook, to);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Unlogged;
    use crate::catalog::Pool;
    use crate::content::testing::patched_fixture;
    use crate::mode::Hands;
    use crate::rng::Rng;
    use crate::script;

    /// One for each thing that hits follow from.
    const SPELLS: &str = r#"
        [card]
        sharpen = { kind = "magic", target = "ally", code = "target.add_attack(3);" }
        harden = { kind = "magic", target = "ally", code = "target.add_defense(3);" }
        bleach = { kind = "magic", target = "foe", code = 'target.set_element("water");' }
        daze = { kind = "magic", target = "foe", code = 'target.add_flag("stunned");' }
        post = { kind = "magic", target = "ally", code = 'target.add_flag("guard");' }
    "#;

    #[test]
    fn the_hits_that_are_kept_are_those_of_the_position() {
        let catalog = patched_fixture("ref-field", SPELLS);
        let (referee, rng, mut threats) = (&mut script::referee(&catalog), &mut Rng::new(1), Threats::default());
        let (pool, mut decks) = (Pool::new(&catalog, catalog.collectible()).unwrap(), BySeat([Vec::new(), Vec::new()]));
        let mut battle = Battle::default();
        for _ in 0..200 {
            decks.0.iter_mut().for_each(|deck| pool.draw(rng, deck));
            let (decks, seeds) = (BySeat::new(|seat| &decks[seat][..]), BySeat::new(|_| rng.word()));
            battle.start(referee, decks, seeds, Hands::Drawn, &mut Unlogged).unwrap();
            while let Some(seat) = battle.turn() {
                assert_eq!(*threats.hits(&battle, referee.rulebook()), hits(&battle, referee.rulebook()));
                battle.play(referee, seat, battle.random_move(seat, rng), &mut Unlogged).unwrap();
            }
        }
    }
}
