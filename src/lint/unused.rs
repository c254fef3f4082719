//! Definitions and files that nothing uses.

use std::collections::HashSet;

use super::possible::Possible;
use crate::catalog::{Action, CardId, Catalog, Id, Owner, Topic};
use crate::content::format::PILES;
use crate::content::{Draft, Folder, Node, Place, Problem, Section};

/// Elements, races and effects that no card can ever have, and tokens that nothing makes.
pub fn definitions(draft: &Draft, possible: &Possible) -> Vec<Problem> {
    let catalog = possible.catalog;
    let mut used = mentioned(possible);
    for (_, card) in catalog.definitions() {
        used[Topic::Race as usize].extend(card.race.map(Id::index));
        used[Topic::Element as usize].extend(card.element.map(Id::index));
        used[Topic::Effect as usize].extend(card.effects.iter().map(|effect| effect.id.index()));
    }
    let mut problems = Vec::new();
    for (section, topic) in
        [(Section::Element, Topic::Element), (Section::Race, Topic::Race), (Section::Effect, Topic::Effect)]
    {
        let unused =
            topic.spellings(catalog).into_iter().enumerate().filter(|(index, _)| !used[topic as usize].contains(index));
        problems.extend(unused.filter_map(|(_, id)| {
            let message = format!("{section} `{id}` is unused");
            Some(Problem::warning(draft.place_of(section, id)?, message, "give it to a card, or remove it"))
        }));
    }
    problems.extend(tokens(draft, possible));
    problems
}

/// By topic, what the verbs of rules in use name, and any string of a script, which it may hand to a verb.
fn mentioned(possible: &Possible) -> [HashSet<usize>; Topic::COUNT] {
    let catalog = possible.catalog;
    let mut used: [HashSet<usize>; Topic::COUNT] = Default::default();
    for text in possible.scripts.iter().flat_map(|script| &script.strings) {
        for topic in [Topic::Element, Topic::Effect] {
            used[topic as usize].extend(topic.find(catalog, text));
        }
    }
    let is_in_use = |owner: &Owner| match *owner {
        Owner::Effect(id, _) => possible.is_in_use(*owner) || used[Topic::Effect as usize].contains(&id.index()),
        _ => true,
    };
    for rule in catalog.owners().filter(is_in_use).flat_map(Owner::rules).collect::<Vec<_>>() {
        if let Action::Change { change, .. } = rule.action
            && let Some(topic) = change.verb.argument().topic()
        {
            used[topic as usize].insert(change.subject.into());
        }
    }
    used
}

/// In a set that makes no cards, one that is not collectible is no token, but is kept for some other purpose.
fn tokens(draft: &Draft, possible: &Possible) -> Vec<Problem> {
    let catalog = possible.catalog;
    let is_made = |index| possible.is_given(Topic::Card, index);
    if !(0..catalog.cards.len()).any(is_made) {
        return Vec::new();
    }
    let listed: HashSet<_> =
        catalog.decks.iter().flat_map(|(_, deck)| deck.cards.iter().copied()).chain(tested(draft, catalog)).collect();
    let is_for_players =
        |id| catalog.cards[id].collectible || catalog.cards[id].unfinished || catalog.cards[id].price.is_some();
    let warning = |id| {
        let message = format!("card `{id}` is unused: it is not collectible, no deck lists it, and nothing makes it");
        let help = format!("make it with `spawn = \"{id}\"`, put it in a deck, or remove it");
        Some(Problem::warning(draft.place_of(Section::Card, id)?, message, help))
    };
    let unused = catalog.cards.ids().filter(|&id| !(is_for_players(id) || is_made(id.index()) || listed.contains(&id)));
    unused.filter_map(|id| warning(catalog.cards.spelling(id))).collect()
}

/// The cards that tests play with.
fn tested(draft: &Draft, catalog: &Catalog) -> Vec<CardId> {
    let decks = draft.nodes(Section::Test).flat_map(|test| ["a", "b"].map(|side| test.get(side))).flatten();
    let lists = decks.flat_map(|side| PILES.iter().filter_map(|(pile, _)| side.get(pile)).chain([side]));
    lists.flat_map(Node::items).filter_map(|card| catalog.cards.find(card.get("id").unwrap_or(card).text()?)).collect()
}

/// Scripts that are not among the `named` ones, and card files that belong to no set.
pub fn files(folder: &Folder, named: &HashSet<String>) -> Vec<Problem> {
    let is_unused =
        |path: &String| Folder::has_extension(path, "rhai") && !path.ends_with(".d.rhai") && !named.contains(path);
    let scripts = folder.list("scripts").into_iter().filter(is_unused).map(|path| {
        let help = format!("name it in a card or rule, as `script = \"{}\"`, or remove it", &path["scripts/".len()..]);
        Problem::warning(&Place::of_file(&path), format!("`{path}` is unused"), help)
    });
    let strays = folder.list("cards").into_iter().filter_map(|path| {
        let help = if path.to_lowercase().ends_with(".toml.txt") {
            "its editor added `.txt`; rename it so that it ends in `.toml`"
        } else if Folder::has_extension(&path, "toml") && path.matches('/').count() == 1 {
            "move it into a set's folder, cards/SET/"
        } else {
            return None;
        };
        Some(Problem::warning(&Place::of_file(&path), format!("`{path}` is not read"), help))
    });
    scripts.chain(strays).collect()
}
