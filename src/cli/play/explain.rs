//! `explain`.

use std::sync::Arc;

use serde::Serialize;

use crate::authoring::{NewTest, patch_lines};
use crate::battle::{Fault, Move, MoveKind};
use crate::catalog::{CardId, Catalog, Keyword};
use crate::cli::league::{DeckRule, resolve_deck};
use crate::cli::{Context, Failure, Format, Outcome, SeedArg};
use crate::content::{self, Draft, Patch, Section};
use crate::game::{Event, Game, Hands, PlayError, State};
use crate::report::cards::board;
use crate::rng::{Rng, derive_named};
use crate::script;
use crate::text::fold;

const EXAMPLES: &str = "\
Without --hands, any card can be played. In clash the moves alternate: a's, then b's.
In siege hands are always real, and each deck is drawn from its first card on.

Examples:
  duelsmith explain smith ranger 'play a1' 'play b1'
  duelsmith explain hawk,elixir golem summon a1 summon b1 attack a1 b1
  duelsmith explain wolf,bolt,imp,imp,imp imp,imp,imp,imp,imp,imp summon a1 end summon b1 end attack a1 b
  duelsmith explain smith ranger 'play a1, play b1' --as-test fire-beats-grass";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Player a's cards: a deck, or any number of cards joined by commas
    #[arg(value_name = "DECK")]
    a: String,
    /// Player b's cards
    #[arg(value_name = "DECK")]
    b: String,
    /// The moves, such as "play a1" or "attack a1 b3"
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Fix the dice and any `random` deck [default: 0, as in a test; with a `random` deck, a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Deal real hands, each deck from its first card on
    #[arg(long)]
    hands: bool,
    /// Print the game as a test with this name, ready to append to one of the set's files
    #[arg(long, value_name = "NAME")]
    as_test: Option<String>,
}

#[derive(Serialize)]
struct Explanation {
    set: String,
    seed: String,
    moves: Vec<String>,
    events: Vec<Event>,
    state: State,
    legal: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("explain")?;
        let draft = context.draft()?;
        let catalog = Arc::new(context.checked(&draft)?);
        let (seed, [a, b]) = decks(context, &catalog, [&self.a, &self.b], self.seed)?;
        let mut referee = script::referee(&catalog);
        let hands = if self.hands { Hands::InOrder } else { Hands::Open };
        let started = Game::start(&mut referee, [&a, &b], seed, hands);
        let mut game = started.map_err(|fault| self.failure(context, &catalog, seed, &[], &fault))?;
        let start = game.state(None);
        match game.script(&mut referee, &moves(&self.moves, &catalog)) {
            Err(PlayError::Fault(fault)) => {
                if context.output.format == Format::People && self.as_test.is_none() && game.now() > 0 {
                    context.output.text(&story(&game.events(None)))?;
                }
                return Err(self.failure(context, &catalog, seed, game.moves(), &fault));
            }
            played => played?,
        }

        let mut explanation = Explanation::of(&game);
        let Some(name) = &self.as_test else {
            return context.output.result(&explanation, || explanation.for_people(&game));
        };
        let patch = patch_of_test(context, &draft, &catalog, name)?;
        // The blank line makes it safe to append to a file whose last line has no end.
        let test =
            format!("\n{}", NewTest { name, decks: [&a, &b], hands, patch: &patch, start: &start, game: &game }.toml());
        explanation.test = Some(test.clone());
        context.output.result(&explanation, || test)
    }

    fn failure(&self, context: &Context, catalog: &Catalog, seed: u64, moves: &[Move], fault: &Fault) -> Failure {
        let mut words = ["duelsmith", "explain", &self.a, &self.b].map(str::to_owned).to_vec();
        words.extend(moves.iter().map(ToString::to_string).chain(self.hands.then(|| "--hands".to_owned())));
        let dir = context.globals.dir.iter().map(|dir| ("--dir", dir.display().to_string()));
        let patches = context.reading_flags();
        let flags = [("--seed", seed.to_string()), ("--set", catalog.id.clone())];
        words.extend(flags.into_iter().chain(dir).chain(patches).flat_map(|(flag, value)| [flag.to_owned(), value]));
        let again = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "));
        Failure::refused(format!("{fault}\nto replay this game: {again}"))
    }
}

/// With the game's seed.
pub fn decks(
    context: &Context,
    catalog: &Catalog,
    [a, b]: [&str; 2],
    seed: Option<u64>,
) -> Outcome<(u64, [Vec<CardId>; 2])> {
    let resolve = |text| resolve_deck(context, catalog, text, DeckRule::Playable);
    let (a, b) = (resolve(a)?, resolve(b)?);
    let is_drawn = a.cards.is_none() || b.cards.is_none();
    let seed = if is_drawn { SeedArg { seed }.resolve()? } else { seed.unwrap_or(0) };
    let mut rng = Rng::new(derive_named(seed, "decks"));
    Ok((seed, [a.cards_or_draw(catalog, &mut rng)?, b.cards_or_draw(catalog, &mut rng)?]))
}

/// What the test `name` needs as its `patch` to play the same set, if it can be added at all.
fn patch_of_test(context: &Context, draft: &Draft, catalog: &Catalog, name: &str) -> Outcome<Vec<String>> {
    if !name.chars().any(char::is_alphanumeric) {
        return Err(Failure::usage("--as-test: give the test a name, such as fire-beats-grass"));
    }
    if let Some(place) = draft.place_of(Section::Test, name) {
        let (file, line) = (place.file(), place.line());
        return Err(Failure::refused(format!("--as-test: {file}:{line} has a test `{name}`; choose another name")));
    }
    let lines = patch_lines(&context.globals.patch, context.encoding())?;
    let joined = Patch::parse("--patch", &lines.join("\n"))
        .and_then(|patch| content::load(draft.folder(), &catalog.id, &[patch]));
    if joined.is_ok_and(|joined| joined.content_hash == catalog.content_hash) {
        return Ok(lines);
    }
    Err(Failure::refused("--as-test: a test has one patch, and these undo each other; give them as one --patch file"))
}

/// A move may be one argument, several words without quotes, or one of a list with commas or semicolons.
pub fn moves(arguments: &[String], catalog: &Catalog) -> Vec<String> {
    let (mut moves, mut is_open) = (Vec::<String>::new(), false);
    for argument in arguments {
        for (at, part) in argument.split([',', ';']).map(str::trim).enumerate().filter(|(_, part)| !part.is_empty()) {
            let word = part.split_whitespace().next().unwrap_or_default();
            let joint = if at > 0 { ", " } else { " " };
            let is_in_a_name =
                (at > 0 || is_open) && moves.last().is_some_and(|last| goes_on(last, joint, word, catalog));
            let starts_a_move = MoveKind::parse(&fold(word)).is_some() && !is_in_a_name;
            match moves.last_mut() {
                // The comma was one in a card's name.
                Some(last) if !starts_a_move && at > 0 => *last += &format!(", {part}"),
                Some(last) if !starts_a_move && is_open => *last += &format!(" {part}"),
                _ => {
                    is_open = !part.contains(' ');
                    moves.push(part.to_owned());
                }
            }
        }
    }
    moves
}

/// Whether `word` belongs to a card that the move `begun` has yet to name in full, as in "cast Pick and Choose".
fn goes_on(begun: &str, joint: &str, word: &str, catalog: &Catalog) -> bool {
    let names =
        || catalog.cards.iter().flat_map(|(id, card)| [catalog.cards.spelling(id), &card.name]).map(str::to_lowercase);
    let starts_a_name = |text: String| names().any(|name| format!("{name} ").starts_with(&format!("{text} ")));
    let (begun, word) = (begun.to_lowercase(), word.to_lowercase());
    let mut tails = begun.match_indices(' ').map(|(at, _)| &begun[at + 1..]).peekable();
    if tails.peek().is_none() {
        return !matches!(MoveKind::parse(&begun), Some(MoveKind::Pass | MoveKind::End | MoveKind::Concede))
            && starts_a_name(word);
    }
    tails.any(|tail| names().all(|name| name != tail) && starts_a_name(format!("{tail}{joint}{word}")))
}

fn story(events: &[Event]) -> String {
    events.iter().map(|event| event.line() + "\n").collect()
}

impl Explanation {
    fn of(game: &Game) -> Explanation {
        let legal = game.turn().map(|seat| game.legal(seat)).unwrap_or_default();
        Explanation {
            set: game.catalog().id.clone(),
            seed: game.seed().to_string(),
            moves: game.moves().iter().map(ToString::to_string).collect(),
            events: game.events(None),
            state: game.state(None),
            legal: legal.iter().map(ToString::to_string).collect(),
            test: None,
        }
    }

    fn for_people(&self, game: &Game) -> String {
        let next = game.turn().map(|seat| format!("Legal moves for {seat}: {}", self.legal.join(", ")));
        let parts = [
            format!("Set {}, seed {}\n", self.set, self.seed),
            story(&self.events),
            board(&self.state),
            next.unwrap_or_default(),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }
}
