//! What is allowed, but is unlikely to be what its author meant.

use super::possible::is_never_positive;
use super::written;
use crate::catalog::{Action, Catalog, Factor, Form, Keyword, Need, Owner, Pool, Reach, Rule, Selector, Test, Verb};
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
        if card.unfinished {
            let help = "no pack, random deck or measurement draws it; remove `unfinished` once it does what it says";
            warn("unfinished", format!("card `{id}` is unfinished"), help);
        }
        if card.name.trim().is_empty() {
            warn("name", format!("card `{id}` has an empty name"), "fill it in, or remove `name` to show the id");
        }
        if let Some((image, Err(error))) = card.image.as_ref().map(|image| (image, draft.folder().probe(image))) {
            warn("image", format!("the image `{image}` {error}"), "give its path from the top of the game folder");
        }
    }
    problems
}

/// One warning for them all, as a set that has just been given weights has many.
pub fn without_rarity(draft: &Draft, catalog: &Catalog) -> Option<Problem> {
    let (commonest, _) = catalog.economy.rarities.first()?;
    let mut lacking = catalog.collectible().filter(|&card| catalog.cards[card].rarity.is_none());
    let id = catalog.cards.spelling(lacking.next()?);
    let message = match lacking.count() {
        0 => format!("card `{id}` has no `rarity`, so packs take it for `{commonest}`"),
        more => format!("card `{id}` and {more} more have no `rarity`, so packs take them for `{commonest}`"),
    };
    Some(Problem::warning(
        draft.place_of(Section::Card, id)?,
        message,
        format!("add `rarity = \"{commonest}\"`, or another"),
    ))
}

pub fn too_few_cards(draft: &Draft, catalog: &Catalog) -> Option<Problem> {
    let (error, place) = (Pool::new(catalog, catalog.collectible()).err()?, draft.place_of(Section::Set, "mode")?);
    Some(Problem::warning(place, error.to_string(), "add cards, or make decks smaller in `[rules]`"))
}

/// Decks also find a card by its name, which would hide a slip in its id. Plurals and numbering are no slips.
fn is_one_slip_apart(id: &str, name: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        let plain = text.to_lowercase().replace(['\'', ',', '.', '!', '?'], "");
        plain.split([' ', '-', '_']).map(str::to_owned).collect()
    };
    let (id, name) = (words(id), words(name));
    let is_spelled = |word: &str| word.len() >= 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let pairs = id.iter().zip(&name).map(|(one, other)| [one.as_str(), other]);
    fn singular(pair: [&str; 2]) -> [&str; 2] {
        pair.map(|word| word.trim_end_matches('s'))
    }
    let differing: Vec<_> = pairs.filter(|&pair| singular(pair)[0] != singular(pair)[1]).collect();
    let is_slip =
        |[one, other]: [&str; 2]| is_spelled(one) && is_spelled(other) && strsim::osa_distance(one, other) == 1;
    id.len() == name.len() && matches!(differing[..], [pair] if is_slip(pair) || is_slip(singular(pair)))
}

/// Where only the attacker strikes, the defender's rules run too, and damage added to its own 0 hits the attacker.
fn strikes_back(draft: &Draft, catalog: &Catalog) -> Vec<Problem> {
    if !catalog.mode().has_reserve() {
        return Vec::new();
    }
    let adds_damage = |verb: &Verb| verb.row().reach == Reach::Meeting && matches!(verb.row().form, Form::Add(_));
    let verb_of = |owner: Owner, rule: &Rule| match &rule.action {
        Action::Change { change, number, .. } => Some(change.verb)
            .filter(adds_damage)
            .filter(|_| !number.as_ref().is_some_and(|it| is_never_positive(owner, it))),
        Action::Script(script) => {
            let source = &catalog.script(*script).source;
            let is_called = |verb: &Verb| source.contains(&format!("{}.{verb}(", Selector::Me));
            let verb = Verb::ALL.iter().copied().filter(adds_damage).find(is_called);
            verb.filter(|_| !source.contains(".role") && !source.contains(".damage"))
        }
    };
    let mut problems = Vec::new();
    for owner in catalog.owners() {
        for (rule, node) in written::rules(draft, catalog, owner) {
            let has_role = rule.when.iter().chain(&rule.unless).any(|test| matches!(test, Test::Role(_)));
            if owner.site(catalog.mode(), rule).offers().has(Need::Attack)
                && !has_role
                && let Some(verb) = verb_of(owner, rule)
            {
                let message = format!("`{verb}` without a `role` also makes the defender strike back");
                let help = "add `if.role = \"attacker\"`, or `if.role = [\"attacker\", \"defender\"]` if you mean both";
                problems.push(Problem::warning(&node.place, message, help));
            }
        }
    }
    problems
}
