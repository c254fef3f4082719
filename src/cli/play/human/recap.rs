//! The last round, and the reader's own last move, in a few lines. On a small terminal the table pushes their full
//! account out of sight.

use super::layout::cut;
use crate::battle::{BySeat, Seat};
use crate::catalog::Step;
use crate::cli::play::console::WIDTH;
use crate::game::{Event, Fact};

/// They wrap into two lines and three.
const LONGEST_OWN_MOVE: usize = 2 * WIDTH - 20;
const LONGEST_ROUND: usize = 3 * WIDTH - 30;

#[derive(Default)]
pub struct Recap {
    last: Vec<String>,
    /// Of `last`, where players take turns.
    mover: Option<Seat>,
    /// Each seat's latest move before that.
    earlier: BySeat<Vec<String>>,
}

impl Recap {
    pub fn note(&mut self, event: &Event) {
        match &event.fact {
            // A clash round's result names its cards.
            Fact::Reveal { .. } => self.last.clear(),
            Fact::Move { seat, .. } => {
                let headline = event.text.split_once(": ").map_or(&*event.text, |all| all.1);
                let ended = std::mem::replace(&mut self.last, vec![headline.to_owned()]);
                if let Some(mover) = self.mover.replace(*seat) {
                    self.earlier[mover] = ended;
                }
            }
            Fact::Result { .. } if self.last.is_empty() => self.last.push(event.text.clone()),
            // All that a cast or an ability does is changes. Their rule goes without saying.
            Fact::Change { by, .. } | Fact::Dropped { by, .. }
                if by.it.is_none() && matches!(by.step, None | Some(Step::Cast | Step::Use | Step::Summon)) =>
            {
                let rule = format!("({}): ", by.card);
                self.last.extend(event.text.split_once(&rule).map(|(_, change)| change.to_owned()));
            }
            Fact::Hurt { .. } | Fact::Show { .. } | Fact::Death { .. } | Fact::Capture { .. } | Fact::Leave { .. } => {
                self.last.push(event.text.clone());
            }
            _ => {}
        }
    }

    pub fn text(&self, reader: Seat) -> Option<String> {
        let own = Some(&self.earlier[reader]).filter(|own| !own.is_empty() && self.mover != Some(reader));
        // The reader knows which move they made.
        let own = own.map(|own| own[usize::from(own.len() > 1)..].join("; "));
        let own = own.map(|own| cut(&format!("Your last move: {own}."), LONGEST_OWN_MOVE) + "\n").unwrap_or_default();
        (!self.last.is_empty())
            .then(|| own + cut(&format!("Last round: {}.", self.last.join("; ")), LONGEST_ROUND).as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::fixture;
    use crate::game::{Game, Hands};

    fn after(set: &str, decks: [&str; 2], moves: &[&str]) -> Option<String> {
        let catalog = fixture(set);
        let mut referee = crate::script::referee(&catalog);
        let decks = decks.map(|id| &catalog.decks[catalog.decks.find(id).unwrap()].cards[..]);
        let mut game = Game::start(&mut referee, decks, 1, Hands::Open).unwrap();
        game.script(&mut referee, moves).unwrap();
        let mut recap = Recap::default();
        game.events(None).iter().for_each(|event| recap.note(event));
        recap.text(Seat::A)
    }

    #[test]
    fn it_has_the_outcome_of_the_last_round_alone() {
        assert_eq!(after("ref-clash", ["horde", "plain"], &[]), None);
        let clash = after("ref-clash", ["horde", "plain"], &["play a1", "play b1", "play a2", "play b2"]);
        assert_eq!(clash.unwrap(), "Last round: ork-brute (a2) wins, 55 to 25; a captures smith (b2).");
        let field = after("ref-field", ["coast", "abyss"], &["summon a2", "summon b1", "attack a2 b1"]);
        assert_eq!(
            field.unwrap(),
            "Last round: a attacks ash-hound (b1) with storm-hawk (a2); ash-hound (b1): hp 90 → 46."
        );
        let answered = after("ref-field", ["coast", "abyss"], &["summon a2", "summon b1", "attack a2 b1", "summon b2"]);
        assert!(answered.unwrap().starts_with("Your last move: ash-hound (b1): hp 90 → 46.\nLast round: b summons"));
    }
}
