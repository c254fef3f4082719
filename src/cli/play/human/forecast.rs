//! What an attack would do. It is tried on imagined battles, so it tells nothing that the attacker may not know.

use std::collections::HashMap;

use crate::battle::{Battle, Move, MoveKind, Referee, Slot, Stat};
use crate::mode::View;
use crate::rng::Rng;

/// An attack that rolls dice is tried this many times.
const SAMPLES: usize = 32;

/// "deals 3, takes 2" or "kills, dies", for each legal attack.
pub type Forecasts = HashMap<Move, String>;

pub fn of_attacks(view: View, legal: &[Move], referee: &mut Referee) -> Forecasts {
    let attacks = legal.iter().filter(|made| made.kind == MoveKind::Attack);
    attacks.filter_map(|&made| Some((made, forecast(view, made, referee)?))).collect()
}

/// `None` after a fault, which is only an error once the attack is really made.
fn forecast(view: View, made: Move, referee: &mut Referee) -> Option<String> {
    let (mut world, rng, mut left) = (Box::<Battle>::default(), &mut Rng::new(0), [Vec::new(), Vec::new()]);
    let fighters = [made.targets[0], made.card];
    for sample in 0..SAMPLES {
        view.imagine(&mut world, rng);
        // They would only be guesses.
        world.stocks[view.seat().other()].traps.clear();
        let dice = world.dice.clone();
        world.try_move(referee, made).ok()?;
        left.iter_mut().zip(fighters).for_each(|(left, slot)| left.push(world[slot][Stat::Hp]));
        if sample == 0 && world.dice == dice {
            break;
        }
    }
    let had = |slot: Slot| view.table()[slot][Stat::Hp];
    let dealt = harm(had(fighters[0]), &left[0], ["deals", "kills", "may kill"]).unwrap_or("deals 0".to_owned());
    let taken = harm(had(fighters[1]), &left[1], ["takes", "dies", "may die"]);
    Some(Vec::from_iter([dealt].into_iter().chain(taken)).join(", "))
}

/// `left` is the hp after each try. `None` if there was no harm.
fn harm(had: i32, left: &[i32], [hurts, is_fatal, may_be_fatal]: [&str; 3]) -> Option<String> {
    let (&least, &most) = left.iter().min().zip(left.iter().max())?;
    match (least, most) {
        (_, 0) => Some(is_fatal.to_owned()),
        (0, _) => Some(may_be_fatal.to_owned()),
        _ if least >= had => None,
        _ if least == most => Some(format!("{hurts} {}", had - least)),
        _ => Some(format!("{hurts} about {}-{}", (had - most).max(0), had - least)),
    }
}
