//! A checked rule, written back as TOML.

use super::surgery::key_text;
use super::value::{quoted, script_path};
use crate::catalog::{Action, Argument, CardTest, Catalog, Change, Id, Keyword, Names, Rule, Test, Variable, Who};

pub fn rule_toml(catalog: &Catalog, rule: &Rule) -> String {
    let mut pairs = vec![format!("on = \"{}\"", rule.step)];
    pairs.extend(rule.when.iter().map(|test| format!("if.{}", test_toml(catalog, test))));
    pairs.extend(rule.unless.iter().map(|test| format!("unless.{}", test_toml(catalog, test))));
    match rule.action {
        Action::Script(id) => pairs.push(match catalog.script(id) {
            script if script.inline => format!("code = {}", quoted(&script.source)),
            script => format!("script = {}", quoted(script_path(&script.file))),
        }),
        Action::Change { to, change, variable } => {
            pairs.extend((to == Who::Foe).then(|| format!("to = \"{to}\"")));
            pairs.push(format!("{} = {}", change.verb, argument(catalog, change, variable)));
        }
    }
    format!("{{ {} }}", pairs.join(", "))
}

fn argument(catalog: &Catalog, change: Change, variable: Option<Variable>) -> String {
    let number = variable.map_or_else(|| change.number.to_string(), |variable| format!("\"{variable}\""));
    match change.verb.argument() {
        Argument::Nothing => "true".to_owned(),
        Argument::Number => number,
        Argument::Factor => change.factor().to_string(),
        Argument::Element => quoted(catalog.elements.spelling(change.element())),
        Argument::Effect => quoted(catalog.effects.spelling(change.effect())),
        Argument::EffectAndNumber => {
            format!("{{ {} = {number} }}", key_text(catalog.effects.spelling(change.effect())))
        }
    }
}

fn test_toml(catalog: &Catalog, test: &Test) -> String {
    match test {
        Test::Result(verdicts) => format!("result = {}", words(verdicts)),
        Test::Role(roles) => format!("role = {}", words(roles)),
        Test::Card(who, CardTest::Kind(kinds)) => format!("{who}.kind = {}", words(kinds)),
        Test::Card(who, CardTest::Id(cards)) => format!("{who}.id = {}", ids(&catalog.cards, cards)),
        Test::Card(who, CardTest::Race(races)) => format!("{who}.race = {}", ids(&catalog.races, races)),
        Test::Card(who, CardTest::Element(elements)) => format!("{who}.element = {}", ids(&catalog.elements, elements)),
        Test::Card(who, CardTest::Effect(effects)) => format!("{who}.effect = {}", ids(&catalog.effects, effects)),
    }
}

fn words(keywords: &[impl Keyword]) -> String {
    any_of(keywords.iter().map(|keyword| quoted(keyword.word())).collect())
}

fn ids<I: Id>(names: &Names<I>, ids: &[I]) -> String {
    any_of(ids.iter().map(|&id| quoted(names.spelling(id))).collect())
}

fn any_of(choices: Vec<String>) -> String {
    match &choices[..] {
        [only] => only.clone(),
        _ => format!("[{}]", choices.join(", ")),
    }
}
