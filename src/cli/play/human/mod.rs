//! The `human` player. It works from what one player may know, never from the game itself, so it serves a
//! battle on a server as well as one here.

mod answer;
mod board;
mod face;
mod glossary;
mod layout;
mod recap;

use std::collections::HashSet;
use std::time::Instant;

use anstyle::{AnsiColor, Style};

use self::answer::Answer;
use self::board::Board;
use self::recap::Recap;
use super::console::{self, PrivateScreen, say, show};
use crate::battle::{BySeat, Move, Seat};
use crate::catalog::{Catalog, ModeKind};
use crate::game::{Event, Fact, IllegalMove, State};

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();

/// Which seats are people at this terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    One(Seat),
    Both,
}

/// Why a person gave no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Quit,
    InputEnded,
}

pub struct Prompt<'a> {
    catalog: &'a Catalog,
    names: BySeat<String>,
    audience: Audience,
    /// The terms of the glossary that were shown already.
    explained: HashSet<String>,
    recap: Recap,
}

impl<'a> Prompt<'a> {
    /// Greets the players with how the game is won.
    pub fn open(catalog: &'a Catalog, names: BySeat<String>, audience: Audience) -> Prompt<'a> {
        say(PLAIN, &format!("{}\nType a move's number to make it, or `help`.", answer::goal(catalog.mode())));
        Prompt { catalog, names, audience, explained: HashSet::new(), recap: Recap::default() }
    }

    /// Tells what happened. Draws are left out: they are secret, and the hand is shown with each question.
    pub fn tell(&mut self, events: &[Event]) {
        for event in events {
            self.recap.note(event);
            let style = match event.fact {
                Fact::Draw { .. } => continue,
                Fact::Reveal { .. } | Fact::Move { .. } | Fact::End { .. } => BOLD,
                Fact::Capture { seat, .. } => self.news_for(seat),
                Fact::Death { card } => self.news_for(card.origin().other()),
                _ => PLAIN,
            };
            say(style, &event.line());
        }
    }

    /// Shows the table as `seat` sees it in `state`, and asks until the answer is one of `legal`, or `concede`.
    /// `parse` reads a move that was written out.
    pub fn ask(
        &mut self,
        seat: Seat,
        state: &State,
        legal: &[Move],
        deadline: Option<Instant>,
        parse: impl Fn(&str) -> Result<Move, IllegalMove>,
    ) -> Result<Move, Halt> {
        let mut news = glossary::of_fighters(self.catalog, state);
        news.retain(|entry| self.explained.insert(entry.key.clone()));
        if !news.is_empty() {
            show(&format!("\n{}", glossary::render(&news)));
        }
        let _screen = self.hand_over(seat)?;
        let board = Board::new(self.catalog, &self.names, seat, state, legal).render();
        show(&board);
        if let Some(recap) = self.recap.text().filter(|_| console::is_interactive()) {
            say(AnsiColor::Cyan.on_default(), &recap);
        }
        let whose = if self.audience == Audience::Both { format!("{}'s", self.names[seat]) } else { "Your".to_owned() };
        let numbers = if legal.len() == 1 { "1".to_owned() } else { format!("1-{}", legal.len()) };
        loop {
            let left = deadline.map(|end| end.saturating_duration_since(Instant::now()).as_secs_f64());
            let clock = left.map_or(String::new(), |seconds| format!(", {seconds:.0} s left"));
            let line = console::read(&format!("{whose} move ({numbers}{clock}): ")).ok_or(Halt::InputEnded)?;
            match answer::read(&line, self.catalog, state, legal, &parse) {
                Answer::Nothing => {}
                Answer::Move(made) => return Ok(made),
                Answer::Quit => return Err(Halt::Quit),
                Answer::Help => say(PLAIN, &answer::help(self.catalog.mode(), legal)),
                Answer::Table => show(&board),
                Answer::Cards => show(&glossary::render(&glossary::complete(self.catalog, state))),
                Answer::Slip(complaint) => say(AnsiColor::Yellow.on_default(), &complaint),
            }
        }
    }

    /// Between two people, waits until only the right one is looking.
    fn hand_over(&self, seat: Seat) -> Result<Option<PrivateScreen>, Halt> {
        if self.audience != Audience::Both || !console::is_interactive() {
            return Ok(None);
        }
        let (mover, other) = (&self.names[seat], &self.names[seat.other()]);
        let secret = if self.catalog.mode() == ModeKind::Clash { "pick" } else { "move" };
        let line = console::read(&format!("\n{other}, look away. {mover}, press Enter to {secret}. "));
        if answer::is_quit(&line.ok_or(Halt::InputEnded)?) { Err(Halt::Quit) } else { Ok(Some(PrivateScreen::enter())) }
    }

    fn news_for(&self, gainer: Seat) -> Style {
        match self.audience {
            Audience::One(seat) if seat == gainer => AnsiColor::Green.on_default(),
            Audience::One(_) => AnsiColor::Red.on_default(),
            Audience::Both => PLAIN,
        }
    }
}
