//! Looks over a bot's shoulder, to see which cards it passes up.

use crate::battle::{Fault, Move, MoveKind, Referee, Seat, Slot};
use crate::bot::Bot;
use crate::catalog::CardId;
use crate::mode::View;
use crate::rng::Rng;

#[derive(Default)]
pub struct Watch {
    /// Each card on each turn when it could be played, and whether it was. A deck's copies of it count as one.
    pub options: Vec<(CardId, bool)>,
    legal: Vec<Move>,
    /// The cards of this turn, each with the seat whose deck it came from. They are the last of `options`.
    seen: Vec<(CardId, Seat)>,
    /// The rounds that were over at the last move.
    rounds: Option<u32>,
}

impl Watch {
    /// `bot`, watched for one game.
    pub fn over<'a>(&'a mut self, bot: &'a mut dyn Bot) -> impl Bot {
        self.options.clear();
        self.rounds = None;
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
        let (Watch { options, legal, seen, rounds }, table) = (&mut *self.watch, view.table());
        // Where cards are paid for, a turn has many moves, and to play a card is to pay for it.
        let has_mana = table.mode.has_mana();
        let card_of = |made: Move| {
            let plays = !has_mana || matches!(made.kind, MoveKind::Summon | MoveKind::Cast);
            made.card().filter(|slot| plays && !slot.is_player()).map(|slot: Slot| (table[slot].card(), slot.origin()))
        };
        if rounds.replace(table.rounds) != Some(table.rounds) || !has_mana {
            seen.clear();
        }
        for card in legal.iter().copied().filter_map(card_of) {
            if !seen.contains(&card) {
                seen.push(card);
                options.push((card.0, false));
            }
        }
        if let Some(at) = card_of(made).and_then(|card| seen.iter().position(|&other| other == card)) {
            let first = options.len() - seen.len();
            options[first + at].1 = true;
        }
        Ok(made)
    }

    fn finish(&mut self, view: View) -> Result<(), Fault> {
        self.bot.finish(view)
    }

    fn listens(&self) -> bool {
        self.bot.listens()
    }

    fn hear(&mut self, game: u64, events: serde_json::Value) {
        self.bot.hear(game, events);
    }
}
