//! Two bots play a battle of which everything is kept.

use super::luck::Foresight;
use super::{Event, Luck, narrate};
use crate::battle::{Battle, BySeat, Fault, Happening, Move, Referee, Seat};
use crate::bot::Bot;
use crate::catalog::Catalog;
use crate::rng::Rng;

/// Sees each move that has been chosen, before it is made.
pub type Onlooker<'a> = dyn FnMut(&Battle, &mut Referee, Seat, Move) -> Result<(), Fault> + 'a;

#[derive(Default)]
pub struct Record {
    pub happenings: Vec<Happening>,
    pub moves: Vec<Move>,
}

impl Record {
    /// Plays the game that [`duel`](crate::bot::duel) would. The battle was started with `happenings` for its log.
    pub fn duel(
        &mut self,
        (battle, referee): (&mut Battle, &mut Referee),
        (mut bots, rngs): (BySeat<&mut dyn Bot>, &mut BySeat<Rng>),
        (number, luck): (u64, Option<&Luck>),
        onlooker: &mut Onlooker,
    ) -> Result<(), Fault> {
        let (mut herald, mut foresight) = (Herald::new(number), luck.and_then(|luck| Foresight::of(luck, battle)));
        while let Some(seat) = battle.turn() {
            herald.brief(&mut *bots[seat], seat, referee.catalog(), &self.happenings);
            let made = match &foresight {
                Some(foresight) => foresight.picks[seat],
                None => bots[seat].choose(battle.view(seat), referee, &mut rngs[seat])?,
            };
            onlooker(battle, referee, seat, made)?;
            self.moves.push(made);
            battle.play(referee, seat, made, &mut self.happenings)?;
            foresight.iter_mut().for_each(|foresight| foresight.follow(battle, &mut self.happenings));
        }
        for seat in Seat::BOTH {
            herald.brief(&mut *bots[seat], seat, referee.catalog(), &self.happenings);
            bots[seat].finish(battle.view(seat))?;
        }
        Ok(())
    }
}

/// Tells the bots that listen what has happened in one game, as far as each may know it.
pub struct Herald {
    /// The game's, from 1.
    number: u64,
    told: BySeat<usize>,
}

impl Herald {
    pub fn new(number: u64) -> Herald {
        Herald { number, told: BySeat::default() }
    }

    /// Before the bot moves, and before it is told of the end.
    pub fn brief(&mut self, bot: &mut dyn Bot, seat: Seat, catalog: &Catalog, happenings: &[Happening]) {
        if bot.listens() {
            let mark = std::mem::replace(&mut self.told[seat], happenings.len());
            self.pass_on(bot, &narrate(catalog, happenings, mark, Some(seat)));
        }
    }

    /// The same for events that are the bot's own already.
    pub fn pass_on(&self, bot: &mut dyn Bot, events: &[Event]) {
        bot.hear(self.number, serde_json::json!(events));
    }
}
