//! What comes of one monster's attack on another, by the set's own rules.
//!
//! The two fight alone at an empty table, with dice that follow from what they are. So a result depends on nothing
//! else, and can be kept for any later position.

use crate::battle::{Battle, BySeat, Entity, Hands, Move, MoveKind, Referee, Seat, Slot, Stat, Table};
use crate::catalog::Zone;
use crate::rng::mix;

const KEPT: usize = 1 << 13;

/// For the attacker and the defender: the hp that it loses, which is all if it leaves the field.
pub type Losses = [i32; 2];

#[derive(Default)]
pub struct Fights {
    kept: Vec<(u64, Losses)>,
    arena: Box<Battle>,
}

/// Stands for all of a monster that it takes into such a fight.
#[inline(always)]
pub fn fighter_key(monster: &Entity) -> u64 {
    let pair = |first: Stat, second: Stat| (monster[first] as u64) << 32 | monster[second] as u64;
    let key = mix(monster.signature(), pair(Stat::Attack, Stat::Hp));
    mix(key, pair(Stat::MaxHp, Stat::Defense) ^ (monster[Stat::Cost] as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

impl Fights {
    /// Each monster comes with its [`fighter_key`].
    #[inline(always)]
    pub fn losses(&mut self, table: &Table, referee: &mut Referee, [attacker, defender]: [(Slot, u64); 2]) -> Losses {
        let key = attacker.1 ^ defender.1.rotate_left(23);
        match self.kept.get(key as usize % KEPT) {
            Some(&(kept, losses)) if kept == key => losses,
            _ => self.fight(table, referee, [attacker.0, defender.0], key),
        }
    }

    /// A script that fails makes it harmless, since the two may never meet so.
    #[inline(never)]
    fn fight(&mut self, table: &Table, referee: &mut Referee, monsters: [Slot; 2], key: u64) -> Losses {
        let (arena, rulebook) = (&mut *self.arena, referee.rulebook());
        arena.clear(rulebook, BySeat([key, !key]), Hands::Drawn);
        let slots = [0, 1].map(|side| {
            let slot = arena.add(rulebook, Seat::from_parity(side), table[monsters[side]].card());
            arena.assume(rulebook, slot, &table.likeness(monsters[side]));
            (arena[slot].zone, arena[slot].attacks) = (Zone::Field, 1);
            arena.line_up(slot, 0);
            slot
        });
        let has_fought = arena.try_move(referee, Move::new(MoveKind::Attack, slots[0]).at(slots[1])).is_ok();
        let losses = [0, 1].map(|side| {
            let (hp, after) = (table[monsters[side]][Stat::Hp], &arena[slots[side]]);
            let left = if after.zone == Zone::Field { after[Stat::Hp].min(hp) } else { 0 };
            if has_fought { hp - left } else { 0 }
        });
        self.kept.resize(KEPT, (0, [0; 2]));
        self.kept[key as usize % KEPT] = (key, losses);
        losses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::fixture;
    use crate::script;

    #[test]
    fn a_fight_follows_the_rules_of_the_effects() {
        let catalog = fixture("ref-siege");
        let (mut referee, mut battle, mut fights) = (script::referee(&catalog), Battle::default(), Fights::default());
        battle.clear(referee.rulebook(), BySeat([1, 2]), Hands::Drawn);
        // The viper has venom, and the paladin a shield.
        for (cards, losses) in [
            (["leech", "ogre"], [3, 3]),
            (["ogre", "leech"], [3, 3]),
            (["viper", "ogre"], [1, 6]),
            (["ogre", "viper"], [6, 1]),
            (["viper", "paladin"], [1, 0]),
        ] {
            let monsters = cards.map(|id| {
                let slot = battle.add(referee.rulebook(), Seat::A, catalog.cards.require(id).unwrap());
                (slot, fighter_key(&battle[slot]))
            });
            assert_eq!(fights.losses(&battle, &mut referee, monsters), losses, "{cards:?}");
        }
    }
}
