//! What a player had at hand at each move, and what the card that it played was worth.

use super::{CHANCE_PARTS, Parts};
use crate::battle::{Battle, BySeat, Fault, Move, MoveKind, Referee, Seat, Slot, Unlogged};
use crate::bot::learned::Mind;
use crate::catalog::{CardId, Zone};
use crate::rng::Rng;

/// Of one game.
pub struct Choices {
    pub parts: Parts,
    mind: Mind,
    rng: Rng,
    /// What each seat still had at hand after its last move.
    at_hand: BySeat<Vec<(Slot, CardId)>>,
}

impl Choices {
    pub fn new(mind: Mind, rng: Rng) -> Choices {
        Choices { parts: Parts::new(), mind, rng, at_hand: BySeat::default() }
    }

    /// A card that was taken from the opponent counts for neither deck.
    pub fn see(&mut self, battle: &Battle, referee: &mut Referee, seat: Seat, made: Move) -> Result<(), Fault> {
        let in_reserve =
            battle.slots().filter(|&slot| battle[slot].zone == Zone::Reserve && battle[slot].holder == seat);
        let slots = battle.stocks[seat].hand.iter().copied().chain(in_reserve).filter(|slot| slot.origin() == seat);
        let mut at_hand: Vec<_> = slots.map(|slot| (slot, battle[slot].card())).collect();
        // Where picks are sealed, every hand is a new one.
        let is_new = |held: &&(Slot, CardId)| battle.mode.has_sealed_picks() || !self.at_hand[seat].contains(held);
        for &(_, card) in at_hand.iter().filter(is_new) {
            let part = self.parts.entry((seat, card)).or_default();
            (part.is_drawn, part.arrivals) = (true, part.arrivals + 1);
        }
        let plays = matches!(made.kind, MoveKind::Play | MoveKind::Summon | MoveKind::Cast);
        if let Some(place) = at_hand.iter().position(|&(slot, _)| plays && slot == made.card) {
            let (card, added) = (at_hand.remove(place).1, self.added(battle, referee, seat, made)?);
            let part = self.parts.entry((seat, card)).or_default();
            part.plays += 1;
            part.appraised += i64::from(added.is_some());
            part.added += (f64::from(added.unwrap_or(0.0)) * CHANCE_PARTS).round() as i64;
        }
        self.at_hand[seat] = at_hand;
        Ok(())
    }

    /// The mover's win chance with this card at hand, less that without. `None` if it could not go on without.
    fn added(&mut self, battle: &Battle, referee: &mut Referee, seat: Seat, made: Move) -> Result<Option<f32>, Fault> {
        if battle.mode.has_sealed_picks() {
            let chances = self.mind.appraise(battle.view(seat), referee, &mut self.rng)?;
            let best = |is_it: bool| {
                let is_wanted = |pick: Move| (battle[pick.card].card() == battle[made.card].card()) == is_it;
                chances.iter().find(|&&(pick, _)| is_wanted(pick)).map(|&(_, chance)| chance)
            };
            return Ok(best(true).zip(best(false)).map(|(with, without)| with - without));
        }
        // Where a hand lasts, another move would only put the card off. So it is taken away.
        let (Some(without), luck) = (without(battle, referee, seat, made.card), self.rng.fork()) else {
            return Ok(None);
        };
        let mut chance = |battle: &Battle| self.mind.win_chance(battle.view(seat), referee, &mut luck.clone());
        Ok(Some(chance(battle)? - chance(&without)?))
    }
}

fn without(battle: &Battle, referee: &Referee, seat: Seat, card: Slot) -> Option<Box<Battle>> {
    let mut battle = Box::new(battle.clone());
    if !battle.stocks[seat].hand.remove(card) {
        referee.retire(&mut battle, card, Zone::Dead);
        return (!battle.lines[seat].living.is_empty()).then_some(battle);
    }
    battle[card].zone = Zone::Used;
    // Without mana a hand is always filled up again.
    if !battle.mode.has_mana() {
        battle.draw(referee.rulebook(), seat, &mut Unlogged);
    }
    Some(battle)
}
