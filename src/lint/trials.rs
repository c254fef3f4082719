//! A few seeded games with each card that runs a script, to find faults that reading it cannot.

use std::collections::HashSet;

use crate::battle::{Fault, Referee};
use crate::catalog::{Action, Card, CardId, Catalog, DeckPart, Rule, Verb};
use crate::content::{Draft, Problem, ScriptOrigin, Section};
use crate::game::{Game, Hands};
use crate::rng::{Rng, derive, derive_named};

const GAMES_PER_CARD: u64 = 8;
const MOVES_PER_GAME: usize = 60;
/// A runaway script takes long to stop, so the trials end once so many games have been spoiled.
const MOST_SPOILED_GAMES: usize = 100;

pub fn faults(draft: &Draft, referee: &mut Referee, origins: &[ScriptOrigin]) -> Vec<Problem> {
    let catalog = &std::sync::Arc::clone(referee.catalog());
    let fitting =
        |part: DeckPart| catalog.cards.iter().filter(move |(_, card)| part.admits(card.kind)).map(|(id, _)| id);
    let parts: Vec<(DeckPart, Vec<CardId>)> =
        catalog.rules.shape.parts().into_iter().map(|part| (part, fitting(part).collect())).collect();
    let scripted = scripted_cards(catalog);
    let spoiled = scripted.iter().filter_map(|&card| {
        (0..GAMES_PER_CARD).find_map(|number| {
            let seed = derive_named(number, catalog.cards.spelling(card)) % 1_000_000;
            let mut rng = Rng::new(derive(seed, u64::MAX));
            let mut decks = [deck(catalog, &parts, Some(card), &mut rng), deck(catalog, &parts, None, &mut rng)];
            decks.rotate_left(number as usize % 2);
            decks.iter().all(|deck| catalog.check_playable(deck).is_ok()).then_some(())?;
            let mut game = Game::start(referee, [&decks[0], &decks[1]], seed, Hands::Open);
            play(&mut game, referee, &mut rng).err().map(|fault| (card, fault, replay_command(&game, &decks)))
        })
    });
    let mut seen = HashSet::new();
    let distinct = spoiled.take(MOST_SPOILED_GAMES).filter(|(_, fault, _)| seen.insert(fault.place.clone()));
    let problem = |(card, fault, command): (CardId, Fault, String)| {
        let in_a_script = fault.place.as_ref().and_then(|(file, line)| {
            let candidates = catalog
                .scripts
                .iter()
                .zip(origins)
                .filter(|(script, _)| script.file == *file && script.first_line <= *line);
            Some(candidates.max_by_key(|(script, _)| script.first_line)?.1.line(*line as usize))
        });
        let place = in_a_script.or_else(|| draft.place_of(Section::Card, catalog.cards.spelling(card)).cloned())?;
        let message = format!("{} failed in a trial game: {}", fault.culprit, fault.reason);
        Some(Problem::error(&place, message, format!("see that game with `{command}`")))
    };
    distinct.filter_map(problem).collect()
}

/// Those with a script of their own, their race's or an effect's, or with a rule that hands out such an effect.
fn scripted_cards(catalog: &Catalog) -> Vec<CardId> {
    let is_script = |rule: &Rule| matches!(rule.action, Action::Script(_));
    let leads_to_a_script = |rule: &Rule| match rule.action {
        Action::Change { change, .. } if matches!(change.verb, Verb::Grant | Verb::Stack) => {
            catalog.effects[change.effect()].rules.iter().any(is_script)
        }
        _ => is_script(rule),
    };
    let is_scripted = |card: &Card| {
        let of_race = card.race.iter().flat_map(|&race| &catalog.races[race].rules);
        let of_effects = card.effects.iter().flat_map(|effect| &catalog.effects[effect.id].rules);
        card.action.is_some() || card.rules.iter().chain(of_race).chain(of_effects).any(leads_to_a_script)
    };
    catalog.cards.iter().filter(|(_, card)| is_scripted(card)).map(|(id, _)| id).collect()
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
    deck
}

fn play(game: &mut Game, referee: &mut Referee, rng: &mut Rng) -> Result<(), Fault> {
    while let Some(seat) = game.turn().filter(|_| game.moves().len() < MOVES_PER_GAME) {
        game.play(referee, seat, game.view(seat).random_move(rng))?;
    }
    Ok(())
}

fn replay_command(game: &Game, decks: &[Vec<CardId>; 2]) -> String {
    let catalog = game.catalog();
    let decks =
        decks.iter().map(|deck| deck.iter().map(|&id| catalog.cards.spelling(id)).collect::<Vec<_>>().join(","));
    let start = ["duelsmith", "explain", "--set", &catalog.id, "--seed", &game.seed().to_string()].map(String::from);
    let words: Vec<String> =
        start.into_iter().chain(decks).chain(game.moves().iter().map(ToString::to_string)).collect();
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}
