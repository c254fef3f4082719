//! What is allowed, but is unlikely to be what its author meant.

use crate::catalog::{Action, Catalog, DeckShape, Factor, MagicAction, ModeKind, Pool, Verb};
use crate::content::{Draft, Place, Problem, Section};

/// Each rests on one definition, so `catalog` may be the sketch of a set with errors.
pub fn warnings(draft: &Draft, catalog: &Catalog) -> Vec<Problem> {
    [chart(draft, catalog), cards(draft, catalog), strikes_back(draft, catalog)].concat()
}

fn place_of_key<'a>(draft: &'a Draft, section: Section, id: &str, key: &str) -> Option<&'a Place> {
    Some(&draft.node_of(section, id)?.get(key)?.place)
}

fn chart(draft: &Draft, catalog: &Catalog) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (id, element) in catalog.elements.iter() {
        let id = catalog.elements.spelling(id);
        let strong: std::collections::HashSet<_> = element.strong.iter().collect();
        let written = draft.node_of(Section::Element, id).and_then(|node| node.get("weak"));
        for (other, item) in element.weak.iter().zip(written.map_or(&[][..], |list| list.items())) {
            if strong.contains(other) {
                let other = catalog.elements.spelling(*other);
                let message = format!("the chart contradicts itself: `{id}` is both strong and weak against `{other}`");
                problems.push(Problem::warning(
                    &item.place,
                    message,
                    "take it out of one list; as it is, `strong` counts",
                ));
            }
        }
    }
    let rules = catalog.rules;
    for (key, is_reversed, does) in
        [("strong", rules.strong < Factor::ONE, "lowers"), ("weak", rules.weak > Factor::ONE, "raises")]
    {
        if let Some(node) = draft.node_of(Section::Rules, key).filter(|_| is_reversed) {
            let message = format!("the chart contradicts itself: being {key} {does} damage");
            problems.push(Problem::warning(
                &node.place,
                message,
                "keep `strong` at 1 or more, and `weak` at 1 or less",
            ));
        }
    }
    problems
}

fn cards(draft: &Draft, catalog: &Catalog) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (id, card) in catalog.cards.iter() {
        let id = catalog.cards.spelling(id);
        if let Some(place) = draft.place_of(Section::Card, id).filter(|_| is_one_slip_apart(id, &card.name)) {
            let message = format!("the id `{id}` is one letter off the card's name, `{}`", card.name);
            problems.push(Problem::warning(place, message, "mend whichever is misspelled; collections keep the id"));
        }
        let mut warn = |key, message: String, help: &str| {
            problems.extend(
                place_of_key(draft, Section::Card, id, key).map(|place| Problem::warning(place, message, help)),
            );
        };
        if card.name.trim().is_empty() {
            warn("name", format!("card `{id}` has an empty name"), "fill it in, or remove `name` to show the id");
        }
        if let Some((image, Err(error))) = card.image.as_ref().map(|image| (image, draft.folder().probe(image))) {
            warn("image", format!("the image `{image}` {error}"), "give its path from the top of the game folder");
        }
        if let (Some(MagicAction::Field { position: Some(position), .. }), DeckShape::Field { monsters, .. }) =
            (card.action, catalog.rules.shape)
            && usize::from(position) > monsters
        {
            warn(
                "position",
                format!("card `{id}` can never be cast"),
                &format!("a deck's last position is {monsters}"),
            );
        }
    }
    problems
}

pub fn too_few_cards(draft: &Draft, catalog: &Catalog) -> Option<Problem> {
    let (error, place) = (Pool::new(catalog, catalog.collectible()).err()?, draft.place_of(Section::Set, "mode")?);
    Some(Problem::warning(place, error.to_string(), "add cards, or make decks smaller in `[rules]`"))
}

/// Decks also find a card by its name, which would hide a slip in its id. Plurals and numbering are no slips.
fn is_one_slip_apart(id: &str, name: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        let plain = text.to_lowercase().replace(['\'', ',', '.', '!', '?'], "");
        plain.split([' ', '-', '_']).map(|word| word.trim_end_matches('s').to_owned()).collect()
    };
    let (id, name) = (words(id), words(name));
    let is_spelled = |word: &String| word.len() >= 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let differing: Vec<_> = id.iter().zip(&name).filter(|(one, other)| one != other).collect();
    id.len() == name.len()
        && matches!(differing[..], [(one, other)] if is_spelled(one) && is_spelled(other) && strsim::osa_distance(one, other) == 1)
}

/// In a field attack the defender's rules run too, and damage added to its own 0 hits the attacker.
fn strikes_back(draft: &Draft, catalog: &Catalog) -> Vec<Problem> {
    let adds_damage = |action: Action| match action {
        Action::Change { change, variable, .. } => {
            change.verb == Verb::AddDamage && change.number >= 0 && !variable.is_some_and(|it| it.negated)
        }
        Action::Script(script) => {
            let source = &catalog.script(script).source;
            source.contains("me.add_damage(") && !source.contains(".role") && !source.contains(".damage")
        }
    };
    let races = catalog.races.iter().map(|(id, race)| (Section::Race, catalog.races.spelling(id), &race.rules));
    let effects = catalog.effects.iter().map(|(id, it)| (Section::Effect, catalog.effects.spelling(id), &it.rules));
    let cards = catalog.cards.iter().map(|(id, card)| (Section::Card, catalog.cards.spelling(id), &card.rules));
    let mut problems = Vec::new();
    for (section, id, rules) in races.chain(effects).chain(cards).filter(|_| catalog.mode() == ModeKind::Field) {
        let written = draft.node_of(section, id).and_then(|node| node.get("rules")).map_or(&[][..], |it| it.items());
        // A sketch lacks the rules that are wrong, and then the rest do not line up.
        for (rule, node) in rules.iter().zip(written).filter(|_| rules.len() == written.len()) {
            let has_role = ["if", "unless"].iter().any(|key| node.get(key).is_some_and(|it| it.get("role").is_some()));
            if has_role || !adds_damage(rule.action) {
                continue;
            }
            let message = "`add_damage` without a `role` also makes the defender strike back";
            let help = "add `if.role = \"attacker\"`, or `if.role = [\"attacker\", \"defender\"]` if you mean both";
            problems.push(Problem::warning(&node.place, message, help));
        }
    }
    problems
}
