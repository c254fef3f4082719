//! The `human` player. It works from what one player may know, never from the game itself, so it serves a
//! battle on a server as well as one here.

mod answer;
mod board;
mod chronicle;
mod face;
mod forecast;
mod glossary;
mod lanes;
mod layout;
mod moves;
mod recap;

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::Instant;

use anstyle::{AnsiColor, Style};

use self::answer::{Answer, Question};
use self::board::Board;
use self::chronicle::Chronicle;
use self::recap::Recap;
use super::console::{self, PrivateScreen, say, show};
use super::hints::Hints;
use crate::battle::{BySeat, Move, Referee, Seat, Slot};
use crate::catalog::{Catalog, Form};
use crate::game::{Event, Fact, State, parse_move};
use crate::mode::View;
use crate::report::advice::AdvisedMove;

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RECAP: Style = AnsiColor::Cyan.on_default();
const COMPLAINT: Style = AnsiColor::Yellow.on_default();
const HINTED_MOVES: usize = 3;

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
    /// They want their last move back.
    Undo,
}

/// The help that a person gets. By default, as in a rated game, there is none.
#[derive(Clone, Copy, Default)]
pub struct Aids<'a> {
    pub hints: Option<&'a Hints<'a>>,
    pub has_undo: bool,
}

pub struct Prompt<'a> {
    catalog: &'a Catalog,
    names: BySeat<String>,
    audience: Audience,
    aids: Aids<'a>,
    /// For above the next question.
    notice: Option<String>,
    /// The terms of the glossary that each seat was shown already.
    explained: BySeat<HashSet<String>>,
    recap: Recap,
    chronicle: Chronicle,
    /// As of the last question, since a monster may have changed sides.
    holders: HashMap<Slot, Seat>,
    /// The rest of a line with several moves.
    typed_ahead: VecDeque<String>,
    /// Whether attacks on the opponent go on while there are any.
    is_assaulting: bool,
    private: Option<Private>,
}

/// One person's time at a terminal that two share.
struct Private {
    seat: Seat,
    screen: Option<PrivateScreen>,
    /// What both may know, for the main screen afterwards.
    told: Vec<(Style, String)>,
}

impl Drop for Private {
    fn drop(&mut self) {
        self.screen = None;
        self.told.iter().for_each(|(style, line)| say(*style, line));
    }
}

impl<'a> Prompt<'a> {
    /// Greets the players with how the game is won.
    pub fn open(catalog: &'a Catalog, names: BySeat<String>, audience: Audience, aids: Aids<'a>) -> Prompt<'a> {
        say(PLAIN, &answer::greeting(catalog.mode()));
        Prompt {
            catalog,
            names,
            audience,
            aids,
            notice: None,
            explained: BySeat::default(),
            recap: Recap::default(),
            chronicle: Chronicle::default(),
            holders: HashMap::new(),
            typed_ahead: VecDeque::new(),
            is_assaulting: false,
            private: None,
        }
    }

    /// Tells what happened. Draws are left out: they are secret, and the hand is shown with each question.
    pub fn tell(&mut self, events: &[Event]) {
        for event in events.iter().filter(|event| !changes_nothing(event)) {
            self.note(event);
            let style = match event.fact {
                Fact::Draw { .. } => continue,
                _ if event.is_headline() => BOLD,
                Fact::Capture { seat, .. } => self.news_for(seat),
                Fact::Death { card } => {
                    self.news_for(self.holders.get(&card).copied().unwrap_or(card.origin()).other())
                }
                _ => PLAIN,
            };
            say(style, &event.line());
            self.private.iter_mut().for_each(|private| private.told.push((style, event.line())));
        }
    }

    fn note(&mut self, event: &Event) {
        if self.catalog.mode().has_mana() { self.chronicle.note(event) } else { self.recap.note(event) }
    }

    /// After [`Halt::Undo`]: the move that was taken back, if there was one, and all the events that still stand.
    pub fn take_back(&mut self, made: Option<Move>, events: &[Event]) {
        (self.recap, self.chronicle) = Default::default();
        events.iter().filter(|event| !changes_nothing(event)).for_each(|event| self.note(event));
        self.notice =
            Some(made.map_or("You have no move to take back.".to_owned(), |made| format!("Took back `{made}`.")));
    }

    /// Shows the table as the viewer sees it in `state`, and asks until the answer is a legal move, or `concede`.
    pub fn ask(
        &mut self,
        view: View,
        state: &State,
        deadline: Option<Instant>,
        referee: &mut Referee,
    ) -> Result<Move, Halt> {
        self.holders = state.cards.iter().map(|(&slot, card)| (slot, card.holder)).collect();
        let (catalog, legal) = (self.catalog, &view.listed_moves());
        let (parse, forecasts) =
            (&|text: &str| parse_move(catalog, view, text), &forecast::of_attacks(view, legal, referee));
        let question = Question { catalog, seat: view.seat(), state, legal, forecasts, parse };
        let made = self.next_typed(&question).or_else(|complaint| {
            let complaint = complaint.or(self.notice.take());
            self.converse(&question, (view, referee), deadline, complaint)
        })?;
        if !self.catalog.mode().has_mana() || made == Move::END {
            self.private = None;
            self.typed_ahead.clear();
        }
        Ok(made)
    }

    /// The next move of a line that had several. Otherwise, what was wrong with it if anything was.
    fn next_typed(&mut self, question: &Question) -> Result<Move, Option<String>> {
        if std::mem::take(&mut self.is_assaulting)
            && let Answer::Assault(made) = question.read("all", false)
        {
            self.is_assaulting = true;
            return Ok(made);
        }
        while let Some(line) = self.typed_ahead.pop_front() {
            // The moves' numbers change with every move.
            let complaint = match question.read(&line, false) {
                Answer::Nothing => continue,
                Answer::Move(made) => return Ok(made),
                Answer::Assault(made) => {
                    self.is_assaulting = true;
                    return Ok(made);
                }
                Answer::Slip(complaint) => complaint,
                Answer::Card(_, moves) if !moves.is_empty() => format!("`{line}` could be {}.", moves.join(", ")),
                _ => format!("`{line}` is no move."),
            };
            let rest = Vec::from(std::mem::take(&mut self.typed_ahead)).join(", ");
            return Err(Some(if rest.is_empty() { complaint } else { format!("{complaint} Left out: {rest}.") }));
        }
        Err(None)
    }

    fn converse(
        &mut self,
        question: &Question,
        (view, referee): (View, &mut Referee),
        deadline: Option<Instant>,
        complaint: Option<String>,
    ) -> Result<Move, Halt> {
        let &Question { catalog, seat, state, legal, forecasts, .. } = question;
        let has_mana = catalog.mode().has_mana();
        // Where monsters are drawn, their keywords tell of a hand.
        if has_mana {
            self.hand_over(seat)?;
            self.explain(seat, state);
        } else {
            self.explain(Seat::A, state);
            self.hand_over(seat)?;
        }
        let names = self.names.clone();
        let board = Board::new(catalog, &names, seat, state, legal, forecasts);
        let recap = match board.lanes().map(|lanes| console::HEIGHT.saturating_sub(lanes.usual_height())) {
            Some(room) => self.chronicle.news(catalog, &names, seat, state, room),
            None => self.recap.text(seat),
        };
        let notes = [(RECAP, recap.filter(|_| console::is_interactive())), (COMPLAINT, complaint)];
        let notes = Vec::from_iter(notes.into_iter().filter_map(|(style, note)| Some((style, note?))));
        // The question takes a line, and a note may push the table's title out of sight.
        let below = notes.iter().map(|(_, note)| console::wrap(note).lines().count()).sum::<usize>().max(1);
        show(&board.fitted(console::HEIGHT.saturating_sub(below)));
        notes.iter().for_each(|(style, note)| say(*style, note));

        let whose = if self.audience == Audience::Both { format!("{}'s", names[seat]) } else { "Your".to_owned() };
        let scope = match (state.players[seat].mana, legal) {
            (Some(_), [Move::END]) => "only `end` is left".to_owned(),
            (Some(mana), _) => format!("{mana} mana"),
            (None, [_]) => "1".to_owned(),
            (None, _) => format!("1-{}", legal.len()),
        };
        let mut has_numbers = !has_mana || !console::is_interactive();
        loop {
            let left = deadline.map(|end| end.saturating_duration_since(Instant::now()).as_secs_f64());
            let clock = left.map_or(String::new(), |seconds| format!(", {seconds:.0} s left"));
            let line = console::read(&format!("{whose} move ({scope}{clock}): ")).ok_or(Halt::InputEnded)?;
            match question.read(&line, has_numbers) {
                Answer::Nothing => {}
                Answer::Move(made) => return Ok(made),
                Answer::Assault(made) => {
                    self.is_assaulting = true;
                    return Ok(made);
                }
                Answer::Several(lines) => {
                    self.typed_ahead = lines.into();
                    match self.next_typed(question) {
                        Ok(made) => return Ok(made),
                        Err(complaint) => complaint.iter().for_each(|complaint| say(COMPLAINT, complaint)),
                    }
                }
                Answer::Quit => return Err(Halt::Quit),
                Answer::Undo if self.aids.has_undo => return Err(Halt::Undo),
                Answer::Undo => say(COMPLAINT, "There is no `undo` in a rated game, or between two people."),
                Answer::Hint => self.hint(view, state, referee),
                Answer::Help => say(PLAIN, &answer::help(catalog.mode(), seat, legal, self.aids)),
                Answer::Table => show(&board.in_full()),
                Answer::Moves => {
                    has_numbers = true;
                    show(&board.moves());
                }
                Answer::Cards => show(&glossary::render(&glossary::complete(catalog, state))),
                Answer::Card(slot, moves) => {
                    show(&glossary::of_card(catalog, state, slot));
                    if !moves.is_empty() {
                        say(RECAP, &format!("Its moves: {}", moves.join(", ")));
                    }
                }
                Answer::Piles => show(&glossary::piles(catalog, state)),
                Answer::LastTurn => match self.chronicle.last_turn(seat) {
                    [] => say(PLAIN, "The opponent has had no turn yet."),
                    events => events.iter().for_each(|event| say(PLAIN, &event.line())),
                },
                Answer::Slip(complaint) => say(COMPLAINT, &complaint),
            }
        }
    }

    fn hint(&self, view: View, state: &State, referee: &mut Referee) {
        match self.aids.hints.map(|hints| hints.advise(view, referee)) {
            None => say(COMPLAINT, "There is no `hint` in a rated game."),
            Some(Err(failure)) => say(COMPLAINT, &format!("No hint: {}", failure.message.unwrap_or_default())),
            Some(Ok(advice)) => {
                for advised in AdvisedMove::all(self.catalog, state, &advice).iter().take(HINTED_MOVES) {
                    let prospect = advised.prospect() + if advised.wins_in.is_none() { " to win" } else { "" };
                    say(RECAP, &format!("  {prospect:>10}  {}", advised.in_full()));
                }
            }
        }
    }

    /// Shows the terms that are new to `reader`.
    fn explain(&mut self, reader: Seat, state: &State) {
        let mut news = glossary::of_fighters(self.catalog, state);
        news.retain(|entry| !glossary::is_told_in_a_hand(self.catalog, state, entry));
        news.retain(|entry| self.explained[reader].insert(entry.key.clone()));
        if !news.is_empty() {
            show(&format!("\n{}", glossary::render(&news)));
        }
    }

    /// Between two people, waits until only the right one is looking.
    fn hand_over(&mut self, seat: Seat) -> Result<(), Halt> {
        self.private.take_if(|private| private.seat != seat);
        if self.audience != Audience::Both || !console::is_interactive() || self.private.is_some() {
            return Ok(());
        }
        let (mover, other) = (&self.names[seat], &self.names[seat.other()]);
        let secret = if self.catalog.mode().has_sealed_picks() { "pick" } else { "move" };
        let line = console::read(&format!("\n{other}, look away. {mover}, press Enter to {secret}. "));
        if answer::is_quit(&line.ok_or(Halt::InputEnded)?) {
            return Err(Halt::Quit);
        }
        self.private = Some(Private { seat, screen: Some(PrivateScreen::enter()), told: Vec::new() });
        Ok(())
    }

    fn news_for(&self, gainer: Seat) -> Style {
        match self.audience {
            Audience::One(seat) if seat == gainer => AnsiColor::Green.on_default(),
            Audience::One(_) => AnsiColor::Red.on_default(),
            Audience::Both => PLAIN,
        }
    }
}

/// As healing does at full hp.
fn changes_nothing(event: &Event) -> bool {
    let Fact::Change { verb, before, after, lasts: None, .. } = &event.fact else { return false };
    matches!(verb.row().form, Form::Add(_) | Form::Scale(_) | Form::Set(_)) && before.is_number() && before == after
}
