//! Costs that a set's mana cannot pay, and decks that its first draws use up.

use super::possible::{Possible, changes};
use super::written;
use crate::catalog::{Action, Card, Catalog, Id, Kind, Owner, Property, Rule, Step};
use crate::content::{Draft, Node, Problem, Section};

pub fn warnings(draft: &Draft, possible: &Possible) -> Vec<Problem> {
    if !possible.mode().has_mana() {
        return Vec::new();
    }
    let purse = Purse::of(possible);
    let costs = possible.catalog.owners().flat_map(|owner| too_costly(draft, possible, owner, &purse));
    costs.chain(lost_at_once(draft, possible.catalog)).collect()
}

struct Purse {
    /// The most that a player's mana is ever refilled to.
    refill: i64,
    /// The highest cost that may be meant.
    reach: i64,
}

impl Purse {
    fn of(possible: &Possible) -> Purse {
        let rules = possible.catalog.rules;
        let (resources, turns) = (rules.resources, i64::from(rules.max_rounds.div_ceil(2)));
        let grown = i64::from(resources.start_mana) + i64::from(resources.mana_growth) * turns;
        let most = i64::from(resources.max_mana);
        let refill = if possible.can_raise(Property::MaxMana) { most } else { grown.min(most) };
        // Cards that give mana or lower costs have no sure bound. They stand for as much again, or are all there is.
        let has_help = possible.can_raise(Property::Mana) || possible.can_change(Property::Cost);
        let reach = match refill {
            0 if has_help => i64::MAX,
            _ if has_help => 2 * refill,
            _ => refill,
        };
        Purse { refill, reach }
    }
}

fn too_costly(draft: &Draft, possible: &Possible, owner: Owner, purse: &Purse) -> Vec<Problem> {
    let (catalog, Some(card)) = (possible.catalog, owner.card()) else { return Vec::new() };
    let title = written::title(catalog, owner);
    let warning = |node: Option<&Node>, what: String, cost: i64| {
        let message = format!("{what} costs {cost}, and a player's mana is never refilled beyond {}", purse.refill);
        let key = if purse.refill < catalog.rules.resources.max_mana.into() { "mana_growth" } else { "max_mana" };
        let help = format!("lower the cost, or raise `{key}` in `[rules]`");
        Some(Problem::warning(&node.filter(|_| cost > purse.reach)?.place, message, help))
    };
    // A token comes onto the field for free.
    let is_paid_for = (card.collectible || card.kind == Kind::Magic) && !changes_costs(possible, card);
    let own = written::values(draft, catalog, owner, "cost").pop().filter(|_| is_paid_for);
    let mut problems = Vec::from_iter(warning(own, title.clone(), card.cost.into()));
    let options = (is_paid_for && problems.is_empty()).then_some((Step::Cast, "option", card.cost));
    for (step, noun, base) in options.into_iter().chain([(Step::Use, "ability", 0)]) {
        for (choice, index) in card.choices(step).iter().zip(0..) {
            let node = written::choice(draft, catalog, owner, step, index).and_then(|node| node.get("cost"));
            let what = format!("the {noun} `{}` of {title}", choice.id);
            problems.extend(warning(node, what, i64::from(base) + i64::from(choice.cost)));
        }
    }
    problems
}

/// Such a card may well bring its own down.
fn changes_costs(possible: &Possible, card: &Card) -> bool {
    all_rules(possible.catalog, card).any(|rule| match rule.action {
        Action::Change { change, .. } => changes(change.verb, Property::Cost),
        Action::Script(script) => {
            possible.scripts[script.index()].verbs.iter().any(|&(verb, _)| changes(verb, Property::Cost))
        }
    })
}

/// Its own, its race's and those of its printed effects.
fn all_rules<'a>(catalog: &'a Catalog, card: &'a Card) -> impl Iterator<Item = &'a Rule> {
    let of_race = card.race.into_iter().flat_map(|race| &catalog.races[race].rules);
    card.rules.iter().chain(of_race).chain(card.effects.iter().flat_map(|effect| &catalog.effects[effect.id].rules))
}

fn lost_at_once(draft: &Draft, catalog: &Catalog) -> Option<Problem> {
    let (rules, resources) = (catalog.rules, catalog.rules.resources);
    let can_go_on = catalog.all_rules().any(|rule| rule.step == Step::EmptyDeck);
    let (size, needed) = (rules.shape.size(), rules.hand.max(resources.second_hand) + resources.draws);
    if can_go_on || resources.draws == 0 || size >= needed {
        return None;
    }
    let node =
        ["deck", "draws", "second_hand", "hand"].into_iter().find_map(|key| draft.node_of(Section::Rules, key))?;
    let message =
        format!("a player runs out of cards in their first turn, and loses: it takes {needed}, and a deck has {size}");
    Some(Problem::warning(
        &node.place,
        message,
        "raise `deck`, lower the hands, or give the players an `empty_deck` rule",
    ))
}
