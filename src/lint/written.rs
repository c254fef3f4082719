//! From a checked definition back to where it was written.

use crate::catalog::{Catalog, Owner, Rule, Step};
use crate::content::{Draft, Node, Place, Section};

/// A player is made of `[player.both]` and a table of its own.
fn keys<'a>(catalog: &'a Catalog, owner: Owner<'a>) -> Vec<(Section, &'a str)> {
    let section = match owner {
        Owner::Race(..) => Section::Race,
        Owner::Effect(..) => Section::Effect,
        Owner::Card(..) => Section::Card,
        Owner::Player(player) => {
            let own = if std::ptr::eq(player, &catalog.players[0]) { "first" } else { "second" };
            return vec![(Section::Player, "both"), (Section::Player, own)];
        }
    };
    vec![(section, owner.id(catalog))]
}

pub fn place<'a>(draft: &'a Draft, catalog: &Catalog, owner: Owner) -> Option<&'a Place> {
    keys(catalog, owner).into_iter().find_map(|(section, id)| draft.place_of(section, id))
}

/// What was written under one of the owner's keys.
pub fn values<'a>(draft: &'a Draft, catalog: &Catalog, owner: Owner, key: &str) -> Vec<&'a Node> {
    keys(catalog, owner).into_iter().filter_map(|(section, id)| draft.node_of(section, id)?.get(key)).collect()
}

/// The table of an option, or in `use` of an ability.
pub fn choice<'a>(draft: &'a Draft, catalog: &Catalog, owner: Owner, step: Step, index: u8) -> Option<&'a Node> {
    let id = &owner.card()?.choices(step).get(usize::from(index))?.id;
    let key = if step == Step::Use { "abilities" } else { "options" };
    values(draft, catalog, owner, key).into_iter().find_map(|choices| choices.get(id))
}

/// The owner's rules, each with its table, or with the `script` or `code` of an option or an ability.
pub fn rules<'a>(draft: &'a Draft, catalog: &Catalog, owner: Owner<'a>) -> Vec<(&'a Rule, &'a Node)> {
    let list_of = |rule: &Rule| rule.choice.map(|index| (rule.step, index));
    let mut found = Vec::new();
    for rules in owner.rules().chunk_by(|one, next| list_of(one) == list_of(next)) {
        let nodes: Vec<&Node> = match list_of(&rules[0]) {
            None => values(draft, catalog, owner, "rules").into_iter().flat_map(Node::items).collect(),
            Some((step, index)) => {
                let get = |key| choice(draft, catalog, owner, step, index)?.get(key);
                get("rules").into_iter().flat_map(Node::items).chain(get("script")).chain(get("code")).collect()
            }
        };
        // A sketch lacks the rules that are wrong, and then the rest do not line up.
        if rules.len() == nodes.len() {
            found.extend(rules.iter().zip(nodes));
        }
    }
    found
}

/// As in "card `ogre`". Both players go by one name, so that what they share is reported once.
pub fn title(catalog: &Catalog, owner: Owner) -> String {
    if let Owner::Player(_) = owner {
        "a player".to_owned()
    } else {
        format!("{} `{}`", owner.noun(), owner.id(catalog))
    }
}
