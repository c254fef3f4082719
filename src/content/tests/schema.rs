//! The schema takes what the loader takes, and refuses a wrong structure.

use serde_json::Value;

use super::language::SAMPLE;
use crate::catalog::{Keyword, Step, Verb};
use crate::content::testing::fixtures;
use crate::content::{Draft, json_schema};

/// As much of JSON Schema as ours uses, but for patterns.
fn conforms(value: &Value, schema: &Value, root: &Value) -> bool {
    if let Some(path) = schema["$ref"].as_str() {
        return conforms(value, root.pointer(&path[1..]).expect(path), root);
    }
    let listed = |key: &str| schema[key].as_array().into_iter().flatten();
    let lacks = |key| schema.get(key).is_none();
    let is_of_type = |name: &Value| match value {
        Value::Object(_) => name == "object",
        Value::Array(_) => name == "array",
        Value::String(_) => name == "string",
        Value::Number(number) => name == "number" || name == "integer" && !number.is_f64(),
        _ => name == "boolean",
    };
    let (items, entries) = (value.as_array().into_iter().flatten(), value.as_object().into_iter().flatten());
    let for_key = |key: &String| schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
    *schema != false
        && (lacks("type") || is_of_type(&schema["type"]) || listed("type").any(is_of_type))
        && (lacks("const") || schema["const"] == *value)
        && (lacks("enum") || listed("enum").any(|word| word == value))
        && (lacks("anyOf") || listed("anyOf").any(|one| conforms(value, one, root)))
        && schema["maxItems"].as_u64().is_none_or(|most| items.clone().count() as u64 <= most)
        && listed("required").all(|key| value.get(key.as_str().unwrap()).is_some())
        && items.into_iter().all(|item| conforms(item, &schema["items"], root))
        && entries.into_iter().all(|(key, value)| conforms(value, for_key(key), root))
}

fn is_valid(text: &str) -> bool {
    let schema = json_schema();
    conforms(&toml::from_str(text).unwrap(), &schema, &schema)
}

#[test]
fn sets_that_load_are_valid() {
    assert!(is_valid(SAMPLE));
    assert!(is_valid(include_str!("../../../templates/siege/cards/tests.toml")));
    let files = ["ref-clash", "ref-field", "ref-siege"]
        .into_iter()
        .flat_map(|set| Draft::read(&fixtures(), set).files().unwrap());
    for (path, text) in files.filter(|(path, _)| path.ends_with(".toml")) {
        assert!(is_valid(&text), "{path}");
    }
}

#[test]
fn a_wrong_structure_is_not() {
    let wrong = [
        "race.x.rules = [{ add_atack = 1 }]",
        "race.x.rules = [{ add_attack = { valu = 1 } }]",
        "race.x.rules = [{ if.allies.hp = 1 }]",
        "race.x.rules = [{ if.count.above = 1 }]",
        "race.x.rules = [{ where.hp.min = 1 }]",
        "race.x.rules = [{ cancel = false }]",
        "race.x.numbers.bite = 1.5",
        "player.both.attack = 1",
        "test.x.a.field = [{ hp = 1 }]",
        "card.x = { kind = 'magic', target.zone = 'dead' }",
        "card.x = { kind = 'magic', target = ['foe', 'foe', 'foe', 'foe'] }",
        "card.x = { kind = 'magic', options.one.hp = 1 }",
    ];
    for text in wrong {
        assert!(!is_valid(text), "{text}");
    }
}

#[test]
fn it_describes_every_verb_and_step() {
    let rule = &json_schema()["definitions"]["rule"]["properties"];
    for verb in Verb::ALL {
        assert!(rule[verb.word()]["description"].as_str().unwrap().starts_with(verb.row().summary));
    }
    assert!(rule["draw"]["description"].as_str().unwrap().ends_with("Only for field and siege mode."));
    assert_eq!(rule["on"]["anyOf"][0]["enum"], Value::from(Step::WORDS));
}
