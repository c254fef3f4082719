//! Definitions and files that nothing uses.

use std::collections::HashSet;

use crate::catalog::{Action, Argument, Catalog, Id, Names};
use crate::content::{Draft, Folder, Place, Problem, Section};
use crate::text::fold;

/// Elements, races and effects that no card can ever have.
pub fn definitions(draft: &Draft, catalog: &Catalog) -> Vec<Problem> {
    let cards = || catalog.cards.iter().map(|(_, card)| card);
    let races: HashSet<_> = cards().filter_map(|card| card.race).collect();
    let mut elements: HashSet<_> = cards().filter_map(|card| card.element).collect();
    let mut effects: HashSet<_> = cards().flat_map(|card| &card.effects).map(|effect| effect.id).collect();
    // A script may hand any of its strings to a verb.
    let strings = catalog.scripts.iter().flat_map(|script| script.source.split(['"', '`']));
    for text in strings.map(fold).collect::<HashSet<_>>() {
        elements.extend(catalog.elements.find(&text));
        effects.extend(catalog.effects.find(&text));
    }
    let of_others = catalog.races.iter().flat_map(|(_, race)| &race.rules).chain(cards().flat_map(|card| &card.rules));
    let mut pending: Vec<_> = of_others.chain(effects.iter().flat_map(|&id| &catalog.effects[id].rules)).collect();
    while let Some(rule) = pending.pop() {
        let Action::Change { change, .. } = rule.action else { continue };
        match change.verb.argument() {
            Argument::Element => drop(elements.insert(change.element())),
            Argument::Effect | Argument::EffectAndNumber if effects.insert(change.effect()) => {
                pending.extend(&catalog.effects[change.effect()].rules);
            }
            _ => {}
        }
    }
    [
        unused(draft, Section::Element, &catalog.elements, &elements),
        unused(draft, Section::Race, &catalog.races, &races),
        unused(draft, Section::Effect, &catalog.effects, &effects),
    ]
    .concat()
}

fn unused<I: Id + Eq + std::hash::Hash>(
    draft: &Draft,
    section: Section,
    names: &Names<I>,
    used: &HashSet<I>,
) -> Vec<Problem> {
    let warn = |id: &str| {
        let message = format!("{section} `{id}` is unused");
        Some(Problem::warning(draft.place_of(section, id)?, message, "give it to a card, or remove it"))
    };
    names.ids().filter(|id| !used.contains(id)).filter_map(|id| warn(names.spelling(id))).collect()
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
