//! Who chooses a side's moves.

use crate::cli::{Failure, Outcome, PlayersArg};
use crate::outside::Player;
use crate::text::nearest;

const HUMAN: &str = "human";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Chooser {
    Human,
    Bot(Player),
}

impl Chooser {
    pub fn named(name: &str) -> Outcome<Chooser> {
        match nearest(name, [HUMAN]) {
            None => PlayersArg::bot(name).map(Chooser::Bot),
            Some(_) if name.eq_ignore_ascii_case(HUMAN) => Ok(Chooser::Human),
            Some(_) => Err(Failure::usage(format!("--players: there is no player `{name}`; did you mean `{HUMAN}`?"))),
        }
    }

    pub fn bot(&self) -> Option<&Player> {
        match self {
            Chooser::Human => None,
            Chooser::Bot(player) => Some(player),
        }
    }

    /// Those of the first side and of the second.
    pub fn both(flags: &PlayersArg, default: [&str; 2]) -> Outcome<[Chooser; 2]> {
        let [first, second] = flags.names(default)?;
        Ok([Chooser::named(&first)?, Chooser::named(&second)?])
    }
}

impl std::fmt::Display for Chooser {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Chooser::Human => f.write_str(HUMAN),
            Chooser::Bot(player) => player.fmt(f),
        }
    }
}
