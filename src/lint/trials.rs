//! A few seeded games with each card and player that has rules, to find what reading them cannot.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::written;
use crate::battle::{DropReason, Fault, Happening, Move, Origin, Referee, Seat, Slot, Source};
use crate::catalog::{Card, CardId, Catalog, DeckPart, Id, Owner, Step};
use crate::content::{Draft, Place, Problem, ScriptOrigin};
use crate::game::{Game, Hands};
use crate::rng::{Rng, derive, derive_named};

/// For each two of its options or abilities.
const GAMES_PER_CARD: u64 = 8;
/// Before a card's changes are said to be always dropped.
const GAMES_TO_BE_SURE: u64 = 64;
/// From when the card's cost is within reach, and in all.
const MOVES_PER_GAME: usize = 60;
const MOST_MOVES: usize = 300;
/// A runaway script takes long to stop, so the trials end once so many games have been spoiled.
const MOST_SPOILED_GAMES: usize = 100;

/// One game, as far as it was played.
struct Trial {
    seed: u64,
    hands: Hands,
    decks: [Vec<CardId>; 2],
    moves: Vec<Move>,
}

/// What became of the changes that one card's own rules made.
#[derive(Default)]
struct Changes {
    has_made_one: bool,
    dropped: Option<DropReason>,
}

/// `is_explained` tells the cards whose dropped changes have a warning already.
pub fn problems(
    draft: &Draft,
    referee: &mut Referee,
    origins: &[ScriptOrigin],
    is_explained: impl Fn(CardId) -> bool,
) -> Vec<Problem> {
    let catalog = &Arc::clone(referee.catalog());
    let fitting =
        |part: DeckPart| catalog.cards.iter().filter(move |(_, card)| part.admits(card.kind)).map(|(id, _)| id);
    let parts: Vec<(DeckPart, Vec<CardId>)> =
        catalog.rules.shape.parts().into_iter().map(|part| (part, fitting(part).collect())).collect();
    let minds_empty_decks = catalog.all_rules().any(|rule| rule.step == Step::EmptyDeck);
    let (mut problems, mut seen, mut spoiled) = (Vec::new(), HashSet::new(), 0);
    for (id, card) in catalog.definitions().filter(|(_, card)| has_rules(catalog, card)) {
        let owner = if id.index() < catalog.cards.len() { Owner::Card(id, card) } else { Owner::Player(card) };
        let Some(definition) = written::place(draft, catalog, owner) else { continue };
        match try_out(referee, &parts, id, minds_empty_decks) {
            Ok(Changes { has_made_one: false, dropped: Some(reason) }) if !is_explained(id) => {
                problems.push(always_dropped(definition, &written::title(catalog, owner), reason));
            }
            Ok(_) => {}
            Err((trial, fault)) => {
                if seen.insert(fault.place.clone().ok_or_else(|| fault.reason.clone())) {
                    let message = format!("{} failed in a trial game: {}", fault.culprit, fault.reason);
                    let help = format!("see that game with `{}`", replay_command(draft, catalog, &trial));
                    let place =
                        in_a_script(catalog, origins, &fault).or_else(|| of_the_culprit(draft, catalog, &fault));
                    problems.push(Problem::error(place.as_ref().unwrap_or(definition), message, help));
                }
                spoiled += 1;
            }
        }
        if spoiled == MOST_SPOILED_GAMES {
            break;
        }
    }
    problems
}

/// Of its own, its race's or an effect's.
fn has_rules(catalog: &Catalog, card: &Card) -> bool {
    card.script.is_some()
        || !card.rules.is_empty()
        || card.race.is_some_and(|race| !catalog.races[race].rules.is_empty())
        || card.effects.iter().any(|effect| !catalog.effects[effect.id].rules.is_empty())
}

fn in_a_script(catalog: &Catalog, origins: &[ScriptOrigin], fault: &Fault) -> Option<Place> {
    let (file, line) = fault.place.as_ref()?;
    let scripts = catalog.scripts.iter().zip(origins);
    let candidates = scripts.filter(|(script, _)| script.file == *file && script.first_line <= *line);
    Some(candidates.max_by_key(|(script, _)| script.first_line)?.1.line(*line as usize))
}

/// It need not be the card on trial.
fn of_the_culprit(draft: &Draft, catalog: &Catalog, fault: &Fault) -> Option<Place> {
    let owner = catalog.owners().find(|&owner| fault.culprit.starts_with(&written::title(catalog, owner)))?;
    written::place(draft, catalog, owner).cloned()
}

fn always_dropped(place: &Place, title: &str, reason: DropReason) -> Problem {
    let help = match reason {
        DropReason::Dead => {
            "it aims at a dead monster; aim at the living, or act in `death`, when it can still be saved"
        }
        DropReason::MagicImmune => "it aims at `magic-immune` cards, which enemy magic cannot change",
        DropReason::Unfit | DropReason::CannotFight => "its verb does not work on the sort of card that it aims at",
    };
    Problem::warning(place, format!("every change that {title} made in trial games was dropped"), help)
}

fn try_out(
    referee: &mut Referee,
    parts: &[(DeckPart, Vec<CardId>)],
    id: CardId,
    minds_empty_decks: bool,
) -> Result<Changes, (Trial, Fault)> {
    let catalog = &Arc::clone(referee.catalog());
    let card = catalog.definition(id);
    let games = GAMES_PER_CARD * card.options.len().max(card.abilities.len()).div_ceil(2).max(1) as u64;
    let mut changes = Changes::default();
    for number in 0..GAMES_TO_BE_SURE {
        if number >= games && (changes.has_made_one || changes.dropped.is_none()) {
            break;
        }
        let seed = derive_named(number, catalog.spelling(id)) % 1_000_000;
        let mut rng = Rng::new(derive(seed, u64::MAX));
        // Some chains of events take two of a card.
        let (own, is_mirrored) = (Some(id).filter(|id| id.index() < catalog.cards.len()), number % 8 >= 6);
        let mut decks = [own, own.filter(|_| is_mirrored)].map(|with| deck(catalog, parts, with, &mut rng));
        if minds_empty_decks && number % 8 == 3 {
            decks.iter_mut().for_each(|deck| deck.truncate(catalog.rules.resources.second_hand + 2));
        }
        decks.rotate_left(number as usize % 2);
        // With every card at hand it is sure to be played, and only with real hands is any drawn.
        let hands = if catalog.mode().has_reserve() && number % 8 >= 4 { Hands::InOrder } else { Hands::Open };
        let mut trial = Trial { seed, hands, decks, moves: Vec::new() };
        if trial.decks.iter().all(|deck| catalog.check_playable(deck).is_ok()) {
            match trial.play(referee, id, number as usize / 2, &mut rng) {
                Ok(game) => changes.add(&game, id),
                Err(fault) => return Err((trial, fault)),
            }
        }
    }
    Ok(changes)
}

/// A deck of the legal size, as a script may count on it. Cards repeat only where the set has too few.
fn deck(catalog: &Catalog, parts: &[(DeckPart, Vec<CardId>)], with: Option<CardId>, rng: &mut Rng) -> Vec<CardId> {
    let mut deck = Vec::new();
    for (part, cards) in parts {
        let mut drawn = Vec::new();
        rng.draw_distinct(cards, part.count.min(cards.len()), &mut drawn);
        if let Some(card) =
            with.filter(|card| part.admits(catalog.cards[*card].kind) && !drawn.is_empty() && !drawn.contains(card))
        {
            let position = rng.below(drawn.len());
            drawn[position] = card;
        }
        deck.extend(drawn.iter().cycle().take(part.count));
    }
    // Few of a long deck's cards are drawn, so it is among the first: in the opening hand, or just after it.
    if let Some(at) = deck.iter().position(|&card| Some(card) == with).filter(|_| catalog.mode().has_mana()) {
        let early = rng.below(deck.len().min(catalog.rules.resources.second_hand + 2));
        deck.swap(at, early);
    }
    deck
}

impl Trial {
    /// Half of the moves use `card` or aim at it, where they can. It takes its choices in turn, from the `first`.
    fn play(&mut self, referee: &mut Referee, card: CardId, first: usize, rng: &mut Rng) -> Result<Game, Fault> {
        let mut game = Game::start(referee, [&self.decks[0], &self.decks[1]], self.seed, self.hands)?;
        let (mut turn, mut moves_left) = (first, MOVES_PER_GAME);
        let printed = game.catalog().definition(card);
        let choices = printed.options.iter().chain(&printed.abilities);
        let cost = printed.cost + choices.map(|choice| choice.cost).max().unwrap_or(0);
        let cost = cost.min(game.catalog().rules.resources.max_mana);
        while let Some(seat) = game.turn().filter(|_| moves_left > 0 && self.moves.len() < MOST_MOVES) {
            let (table, mut moves) = (game.view(seat).table(), game.legal(seat));
            moves_left -= usize::from(table.max_mana[seat] >= cost);
            let is_the_card = |slot: Slot| table[slot].card() == card;
            let is_about_it = |made: &Move| made.card().into_iter().chain(made.targets()).any(is_the_card);
            if rng.below(2) == 0 && moves.iter().any(is_about_it) {
                moves.retain(is_about_it);
            }
            let mut made = moves[rng.below(moves.len())];
            if made.choice > 0 && is_the_card(made.card) {
                moves.retain(|other| (other.kind, other.card) == (made.kind, made.card));
                let choices = Vec::from_iter(moves.chunk_by(|one, next| one.choice == next.choice));
                let chosen = choices[turn % choices.len()];
                (made, turn) = (chosen[rng.below(chosen.len())], turn + 1);
            }
            self.moves.push(made);
            game.play(referee, seat, made)?;
        }
        Ok(game)
    }
}

impl Changes {
    fn add(&mut self, game: &Game, card: CardId) {
        let players = Seat::BOTH.map(|seat| (Slot::player(seat), game.catalog().player_id(seat as usize)));
        let mut cards = HashMap::from(players);
        for mut happening in game.happenings() {
            while let Happening::Private(_, inner) = happening {
                happening = inner;
            }
            let is_its = |origin: &Origin| origin.source == Source::Card && cards.get(&origin.maker) == Some(&card);
            match happening {
                Happening::Seated(seated) => cards.extend(seated.iter().copied()),
                Happening::Became { card: slot, id } => drop(cards.insert(*slot, *id)),
                Happening::Changed { origin, .. } => self.has_made_one |= is_its(origin),
                Happening::Dropped { origin, reason, .. } if is_its(origin) => self.dropped = Some(*reason),
                _ => {}
            }
        }
    }
}

/// It names the folder, the set and the patches, so that it works from anywhere that `check` did.
fn replay_command(draft: &Draft, catalog: &Catalog, trial: &Trial) -> String {
    let dir = draft.folder().root().map(|root| ("--dir", root.to_string_lossy().into_owned()));
    let flags = dir.into_iter().chain([("--set", catalog.id.clone())]).chain(draft.patch_flags());
    let mut words = vec!["duelsmith".to_owned(), "explain".to_owned()];
    for (flag, value) in flags.chain([("--seed", trial.seed.to_string())]) {
        words.extend(if value.starts_with('-') { vec![format!("{flag}={value}")] } else { vec![flag.into(), value] });
    }
    words.extend((trial.hands == Hands::InOrder).then(|| "--hands".to_owned()));
    let decks = trial.decks.each_ref().map(|deck| {
        // The comma keeps a deck of one card from being taken for the set's deck of that name.
        let end = if deck.len() == 1 { "," } else { "" };
        deck.iter().map(|&id| catalog.cards.spelling(id)).collect::<Vec<_>>().join(",") + end
    });
    words.extend(decks.iter().any(|deck| deck.starts_with('-')).then(|| "--".to_owned()));
    words.extend(decks.into_iter().chain(trial.moves.iter().map(ToString::to_string)));
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}
