//! The script API as a Rhai definitions file, which editors read for completion and help.

use crate::script::api::{self, Item, Type};

const HEADING: &str = "// All that a card's script can use. `duelsmith schema --write` brings this file up to date.\n\
                       module static;";

pub fn definitions() -> String {
    let constants =
        api::CONSTANTS.iter().map(|item| documented(item, format!("const {}: {}", item.name, name(item.gives))));
    let properties = api::PROPERTIES.iter().map(|item| function("get ", item));
    let functions = api::FUNCTIONS.iter().map(|item| function("", item));
    let parts: Vec<String> =
        [HEADING.to_owned()].into_iter().chain(constants).chain(properties).chain(functions).collect();
    format!("{}\n", parts.join("\n\n"))
}

fn function(prefix: &str, item: &Item) -> String {
    let holder = item.holder.map(|holder| format!("{}: {}", name(holder).to_lowercase(), name(holder)));
    let parameters = item.parameters.iter().map(|&(parameter, sort)| format!("{parameter}: {}", name(sort)));
    let parameters: Vec<String> = holder.into_iter().chain(parameters).collect();
    documented(item, format!("fn {prefix}{}({}) -> {}", item.name, parameters.join(", "), name(item.gives)))
}

fn documented(item: &Item, declaration: String) -> String {
    let modes = item.needs.modes().map(|modes| format!(" Only in {modes}."));
    format!("/// {}{}\n{declaration};", item.summary, modes.unwrap_or_default())
}

fn name(sort: Type) -> &'static str {
    match sort {
        Type::Card => "Card",
        Type::Cards => "[Card]",
        Type::Battle => "Battle",
        Type::Numbers => "Map",
        Type::Int => "int",
        Type::Bool => "bool",
        Type::Text | Type::Named(_) => "String",
        Type::Number | Type::Factor => "int | float",
        Type::Array => "Array",
        Type::Any => "?",
        Type::Nothing => "()",
    }
}
