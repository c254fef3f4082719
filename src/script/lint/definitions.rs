//! The script API as a Rhai definitions file, which editors read for completion and help.

use super::calls::callables;
use crate::script::api::{self, Item, Type};

const HEADING: &str = "// All that a card's script can use. `duelsmith schema --write` brings this file up to date.\n\
                       module static;";

pub fn definitions() -> String {
    let constants =
        api::CONSTANTS.iter().map(|item| documented(item, format!("const {}: {}", item.name, name(item.gives))));
    let holders = [
        (Type::Card, api::CARD_PROPERTIES),
        (Type::Battle, api::BATTLE_PROPERTIES),
        (Type::Array, api::COLLECTION_PROPERTIES),
    ];
    let properties = holders
        .into_iter()
        .flat_map(|(holder, items)| items.iter().map(move |item| function("get ", Some(holder), item)));
    let functions = callables().map(|(holder, item)| function("", holder, &item));
    let parts: Vec<String> =
        [HEADING.to_owned()].into_iter().chain(constants).chain(properties).chain(functions).collect();
    format!("{}\n", parts.join("\n\n"))
}

fn function(prefix: &str, holder: Option<Type>, item: &Item) -> String {
    let holder = holder.map(|holder| format!("{}: {}", name(holder).to_lowercase(), name(holder)));
    let parameters = item.parameters.iter().map(|&(parameter, sort)| format!("{parameter}: {}", name(sort)));
    let parameters: Vec<String> = holder.into_iter().chain(parameters).collect();
    documented(item, format!("fn {prefix}{}({}) -> {}", item.name, parameters.join(", "), name(item.gives)))
}

fn documented(item: &Item, declaration: String) -> String {
    format!("/// {}{}\n{declaration};", item.summary, if item.is_field_only { " Only in field mode." } else { "" })
}

fn name(sort: Type) -> &'static str {
    match sort {
        Type::Card => "Card",
        Type::Cards => "[Card]",
        Type::Battle => "Battle",
        Type::Int => "int",
        Type::Bool => "bool",
        Type::Text => "String",
        Type::Number => "int | float",
        Type::Array => "Array",
        Type::Any => "?",
        Type::Nothing => "()",
    }
}
