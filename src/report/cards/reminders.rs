//! The rules of the game that only some sets have a use for.

use super::english::capitalised;
use crate::catalog::{
    Action, Argument, Card, CardTest, Catalog, Flag, Keyword, Kind, Need, Rule, Step, Target, Test, Topic, Verb,
};
use crate::order::distinct;
use crate::script::lint::Mentions;

/// A sentence or two for each that the set uses.
pub fn reminders(catalog: &Catalog) -> Vec<String> {
    let any_card = |is_one: fn(&Card) -> bool| catalog.definitions().any(|(_, card)| is_one(card));
    let any_rule = |is_one: fn(&Rule) -> bool| catalog.all_rules().any(is_one);
    let (has_lines, has_mana) = (catalog.mode().has_lines(), catalog.mode().has_mana());
    let cancels = used_verbs(catalog).any(|verb| verb.needs().has(Need::Cancellable));
    let parts = [
        (
            cancels && any_rule(|rule| rule.step == Step::BeforeCast),
            "A magic card whose cast is cancelled is still used up.",
        ),
        (
            any_rule(Rule::is_listener),
            "A card hears of other cards only while it is in play. What a move sets off happens once the move's own \
             changes are made, in the order in which it was set off.",
        ),
        (
            any_rule(|rule| rule.step == Step::Aura),
            "What a card gives without naming a moment holds while that card is in play, also for cards that come later.",
        ),
        (
            has_lines && any_rule(|rule| rule.lasts.is_some()),
            "A change that lasts some turns counts those of the changed card's side, the present one included.",
        ),
        (
            !has_lines && any_rule(|rule| rule.lasts.is_some()),
            "A change that lasts some rounds counts the present one.",
        ),
        (
            any_card(|card| card.kind == Kind::Monster && !card.targets.is_empty()),
            "A monster's target is named when it is summoned, as in `summon a1 b2`. With nothing to aim at, it comes without.",
        ),
        (
            any_card(|card| !card.options.is_empty()),
            "To choose one, name its number in the move, as in `cast a4 2 b1`.",
        ),
        (
            any_card(|card| !card.abilities.is_empty()),
            "Using an ability is a move too: `use a1` for a monster on the field, or `use a` for your own. Its number \
             follows if there are several, and then any target.",
        ),
        (
            has_mana && any_card(|card| !card.abilities.is_empty()),
            "Each monster and player can use one ability a turn.",
        ),
        (
            any_card(|card| targets(card).any(|target| target.has_players)),
            "To aim at a player, name their seat, as in `cast a4 b`.",
        ),
        (
            any_card(|card| card.is_trap),
            "A trap is laid face down when it is cast. The first time that it changes something, it is shown and used up.",
        ),
        (
            any_card(|card| targets(card).any(Target::is_hidden)),
            "To aim at the opponent's hand, name no target. You see the hand, and then pick with `choose b4`.",
        ),
    ];
    let mut reminders: Vec<String> =
        parts.iter().filter(|(is_used, _)| *is_used).map(|(_, text)| text.to_string()).collect();
    for verb in used_verbs(catalog).filter(|verb| !verb.row().reminder.is_empty()) {
        if !reminders.iter().any(|known| known == verb.row().reminder) {
            reminders.push(verb.row().reminder.to_owned());
        }
    }
    let flags = Flag::ALL.iter().filter(|&&flag| catalog.all_rules().any(|rule| names_flag(rule, flag)));
    reminders.extend(flags.map(|flag| format!("{}: {}", capitalised(flag.word()), flag.row().text)));
    reminders
}

fn targets(card: &Card) -> impl Iterator<Item = &Target> {
    card.options.iter().chain(&card.abilities).flat_map(|choice| &choice.targets).chain(&card.targets)
}

fn used_verbs(catalog: &Catalog) -> impl Iterator<Item = Verb> {
    let of_scripts = catalog.scripts.iter().flat_map(|script| Mentions::of(&script.source).verbs).map(|(verb, _)| verb);
    let of_rules = catalog.all_rules().filter_map(|rule| match rule.action {
        Action::Change { change, .. } => Some(change.verb),
        Action::Script(_) => None,
    });
    distinct(of_scripts.chain(of_rules)).into_iter()
}

/// Whether its text has the flag's word, which does not say what that means.
fn names_flag(rule: &Rule, flag: Flag) -> bool {
    let tests_it = |test: &CardTest| matches!(test, CardTest::Flag(flags) if flags.contains(&flag));
    let in_action = matches!(&rule.action, Action::Change { to, change, .. }
        if to.filter.iter().chain(&to.except).any(tests_it)
            || (change.verb.argument() == Argument::Named(Topic::Flag) && change.flag() == flag));
    in_action || rule.when.iter().chain(&rule.unless).any(|test| matches!(test, Test::Card(_, test) if tests_it(test)))
}
