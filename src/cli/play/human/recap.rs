//! The last round in a line or two. On a small terminal the table pushes its full account out of sight.

use crate::game::{Event, Fact};

#[derive(Default)]
pub struct Recap(Vec<String>);

impl Recap {
    pub fn note(&mut self, event: &Event) {
        match event.fact {
            // A clash round's result names its cards.
            Fact::Reveal { .. } => self.0.clear(),
            Fact::Move { .. } => self.0 = vec![event.text.split_once(": ").map_or(&*event.text, |all| all.1).into()],
            Fact::Result { .. } if self.0.is_empty() => self.0.push(event.text.clone()),
            Fact::Hurt { .. } | Fact::Death { .. } | Fact::Capture { .. } | Fact::Leave { .. } => {
                self.0.push(event.text.clone());
            }
            _ => {}
        }
    }

    pub fn text(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| format!("Last round: {}.", self.0.join("; ")))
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
        let mut game = Game::start(&referee, decks, 1, Hands::Open);
        game.script(&mut referee, moves).unwrap();
        let mut recap = Recap::default();
        game.events(None).iter().for_each(|event| recap.note(event));
        recap.text()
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
    }
}
