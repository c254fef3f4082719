//! Two bots play a battle to its end.

use super::Bot;
use crate::battle::{BySeat, Fault, Log, Referee, Seat};
use crate::mode::Battle;
use crate::rng::Rng;

/// Finishes a started battle. `rngs` are the bots' own streams.
#[inline]
pub fn duel(
    battle: &mut Battle,
    referee: &mut Referee,
    mut bots: BySeat<&mut dyn Bot>,
    rngs: &mut BySeat<Rng>,
    log: &mut impl Log,
) -> Result<(), Fault> {
    if bots.0.iter().all(|bot| bot.is_uniform()) {
        return battle.play_out(referee, rngs, log);
    }
    while let Some(seat) = battle.turn() {
        let made = bots[seat].choose(battle.view(seat), referee, &mut rngs[seat])?;
        battle.play(referee, seat, made, log)?;
    }
    Seat::BOTH.into_iter().try_for_each(|seat| bots[seat].finish(battle.view(seat)))
}
