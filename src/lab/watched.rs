//! Looks over a bot's shoulder, to see which cards it passes up.

use crate::battle::{Fault, Move, Referee};
use crate::bot::Bot;
use crate::catalog::CardId;
use crate::mode::View;
use crate::rng::Rng;

#[derive(Default)]
pub struct Watch {
    /// Each card on each turn when it could be played, and whether it was.
    pub options: Vec<(CardId, bool)>,
    legal: Vec<Move>,
}

impl Watch {
    /// `bot`, watched for one game.
    pub fn over<'a>(&'a mut self, bot: &'a mut dyn Bot) -> impl Bot {
        self.options.clear();
        Watched { bot, watch: self }
    }
}

struct Watched<'a> {
    bot: &'a mut dyn Bot,
    watch: &'a mut Watch,
}

impl Bot for Watched<'_> {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        let made = self.bot.choose(view, referee, rng)?;
        view.legal(&mut self.watch.legal);
        let mut seen = 0u128;
        for slot in self.watch.legal.iter().filter_map(|legal| legal.card()) {
            if seen & 1 << slot.index() == 0 {
                seen |= 1 << slot.index();
                self.watch.options.push((view.table()[slot].card(), made.card() == Some(slot)));
            }
        }
        Ok(made)
    }

    fn finish(&mut self, view: View) -> Result<(), Fault> {
        self.bot.finish(view)
    }
}
