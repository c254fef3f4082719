//! What follows where the side of a rule's cards is certain.

use super::possible::own_targets;
use crate::catalog::{
    Action, Argument, CardTest, Catalog, Form, Owner, Quantity, Rule, Selector, Step, TargetSide, Test,
};

/// Whether all that `selector` names is on `side`.
fn is_on(side: TargetSide, owner: Owner, rule: &Rule, selector: Selector) -> bool {
    let is_own = match (selector, own_targets(owner, rule, selector)) {
        (_, Some(targets)) => return !targets.is_empty() && targets.iter().all(|target| target.side == side),
        (Selector::Me | Selector::Player, _) => Some(true),
        (Selector::Opponent, _) => Some(false),
        _ => selector.row().group.map(|group| group.is_own),
    };
    is_own == Some(side == TargetSide::Ally)
}

/// A test of `side` that asks for the one which its cards are never on.
pub fn contradiction(owner: Owner, rule: &Rule) -> Option<String> {
    let fails = |selector, test: &CardTest| {
        let CardTest::Side(side) = test else { return false };
        is_on(if *side == TargetSide::Ally { TargetSide::Foe } else { TargetSide::Ally }, owner, rule, selector)
    };
    let in_a_condition = rule.when.iter().find_map(|test| match test {
        Test::Card(selector, test) if fails(*selector, test) => Some(format!("`{selector}` is never on that `side`")),
        _ => None,
    });
    let Action::Change { to, .. } = &rule.action else { return in_a_condition };
    let selects_nothing = to.filter.iter().any(|test| to.selectors.iter().all(|&selector| fails(selector, test)));
    in_a_condition.or_else(|| selects_nothing.then(|| "what it aims at is never on that `side`".to_owned()))
}

/// Where a turn is one move: whether a spell or an ability changes its own side for one turn, and
/// nothing in that move makes use of it.
pub fn ends_with_its_move(catalog: &Catalog, owner: Owner, rule: &Rule) -> bool {
    let (Action::Change { to, change, .. }, site) = (&rule.action, owner.site(catalog.mode(), rule)) else {
        return false;
    };
    let turns = match &rule.lasts {
        Some(Quantity::Fixed(turns)) => Some(*turns),
        Some(Quantity::Named(name)) => owner.numbers().get(name),
        Some(Quantity::Amount) => owner.card().map(|card| card.amount),
        _ => None,
    };
    let is_the_move = site.step == Step::Use && !site.is_listener || site.is_cast();
    // Such as a `strike`.
    let may_use_it = |other: &Rule| {
        let is_of_the_move = other.choice.zip(rule.choice).is_none_or(|(one, other)| one == other);
        let is_plain =
            matches!(other.action, Action::Change { change, .. } if change.verb.argument() != Argument::Other);
        other.step == rule.step && is_of_the_move && !is_plain
    };
    let acts_at_the_end = || {
        change.verb.row().form == Form::Effect
            && catalog.effects[change.effect()].rules.iter().any(|rule| rule.step == Step::TurnEnd)
    };
    catalog.mode().has_reserve()
        && is_the_move
        && turns.is_some_and(|turns| turns <= 1)
        && to.selectors.iter().all(|&selector| is_on(TargetSide::Ally, owner, rule, selector))
        && !owner.rules().iter().any(may_use_it)
        && !acts_at_the_end()
}
