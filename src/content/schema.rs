//! The card format as JSON Schema (draft 7, which TOML editors read).
//!
//! An editor sees one file at a time, so the schema admits the keys of all modes and any id.

use serde_json::{Map, Value, json};

use super::format::{Key, PLAYERS, Part, SIGNED, Scope, Section, Shape, numbers};
use crate::catalog::{Extreme, Keyword, Kind, Step, TargetSide, limits};

pub fn json_schema() -> Value {
    let section = |section: &Section| {
        let schema = match section.has_ids() {
            true if *section == Section::Player => json!({
                "type": "object",
                "propertyNames": word(&PLAYERS),
                "additionalProperties": table(section.keys(), true),
            }),
            true => json!({ "type": "object", "additionalProperties": table(section.keys(), true) }),
            // Its keys may be spread over several files.
            false => table(section.keys(), false),
        };
        (section.word().to_owned(), schema)
    };
    let parts = Part::ALL.iter().map(|part| (part.word().to_owned(), table(part.keys(), true)));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "duelsmith card file",
        "type": "object",
        "properties": Section::ALL.iter().map(section).collect::<Map<_, _>>(),
        "additionalProperties": false,
        "definitions": parts.chain([("quantity".to_owned(), quantity())]).collect::<Map<_, _>>(),
    })
}

fn table(keys: &[Key], is_whole: bool) -> Value {
    let property = |key: &Key| {
        let mut schema = value(key.shape);
        schema["description"] = match key.scope {
            Scope::ALL => key.about.into(),
            scope => format!("{} Only for {}.", key.about, scope.phrase()).into(),
        };
        if matches!(key.shape, Shape::Word(words) if words == Step::WORDS) {
            // Editors show these beside the words that they offer.
            schema["enumDescriptions"] = Step::ALL.iter().map(|step| step.row().summary).collect();
        }
        (key.name.to_owned(), schema)
    };
    let properties: Map<_, _> = keys.iter().map(property).collect();
    let mut schema = json!({ "type": "object", "properties": properties, "additionalProperties": false });
    let required: Vec<&str> = keys.iter().filter(|key| key.required == Scope::ALL).map(|key| key.name).collect();
    if is_whole && !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

fn value(shape: Shape) -> Value {
    match shape {
        Shape::Text | Shape::Id(_) | Shape::Tag => json!({ "type": "string" }),
        Shape::Scalar => json!({ "type": ["string", "number", "boolean"] }),
        Shape::Switch => json!({ "type": "boolean" }),
        Shape::True => json!({ "const": true }),
        Shape::Whole(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
        Shape::Factor => json!({ "type": "number", "minimum": 0, "maximum": limits::FACTOR }),
        Shape::Quantity => json!({ "$ref": "#/definitions/quantity" }),
        Shape::Comparison(has_extremes) => {
            let extremes = has_extremes.then(|| word(Extreme::WORDS));
            let forms = [Shape::Quantity, Shape::Part(Part::Comparison)].map(value);
            json!({ "anyOf": Vec::from_iter(forms.into_iter().chain(extremes)) })
        }
        Shape::Seed => json!({ "type": ["integer", "string"], "minimum": 0, "pattern": "^[0-9]+$" }),
        Shape::Word(words) => word(words),
        Shape::List(item, None) => json!({ "type": "array", "items": value(*item) }),
        Shape::List(item, Some(most)) => json!({ "type": "array", "items": value(*item), "maxItems": most }),
        Shape::OneOrMore(item) => {
            json!({ "anyOf": [value(*item), { "type": "array", "items": value(*item), "minItems": 1 }] })
        }
        Shape::Table(keys) => table(keys, true),
        Shape::OrTable(plain, keys) => json!({ "anyOf": [value(*plain), table(keys, true)] }),
        Shape::Map(item) => json!({ "type": "object", "additionalProperties": value(*item) }),
        Shape::CardEffect => json!({
            "type": ["string", "object"], "additionalProperties": value(SIGNED), "minProperties": 1, "maxProperties": 1,
        }),
        Shape::Targets => {
            let one = json!({ "anyOf": [word(TargetSide::WORDS), value(Shape::Part(Part::Target))] });
            json!({ "anyOf": [one, { "type": "array", "items": one, "maxItems": limits::TARGETS }] })
        }
        Shape::Part(part) => json!({ "$ref": format!("#/definitions/{part}") }),
        Shape::Patch => json!({ "type": "object" }),
    }
}

/// The list is for completion. The pattern admits any name, as in `me.stacks.poison`, and no arithmetic.
fn quantity() -> Value {
    let words = Vec::from_iter(["amount"].into_iter().chain(numbers(true).map(Keyword::word)));
    let name = json!({ "type": "string", "pattern": r"^[-_ ]*[A-Za-z][-\w ]*(\.[-\w ]+(\..+)?)?$" });
    json!({ "anyOf": [value(SIGNED), { "enum": words }, name, value(Shape::Part(Part::Formula))] })
}

/// The list is for completion, and the pattern admits the other spellings.
fn word(words: &[&str]) -> Value {
    const GAP: &str = "[-_ ]*";
    let any_spelling = |word: &str| -> String {
        let letters = word.chars().filter(char::is_ascii_alphanumeric);
        letters.map(|letter| format!("[{letter}{}]{GAP}", letter.to_ascii_uppercase())).collect()
    };
    let synonyms = Kind::SYNONYMS.iter().filter(|_| words == Kind::WORDS).map(|(synonym, _)| synonym);
    let spellings: Vec<String> = words.iter().chain(synonyms).map(|word| any_spelling(word)).collect();
    json!({ "anyOf": [{ "enum": words }, { "type": "string", "pattern": format!("^{GAP}({})$", spellings.join("|")) }] })
}
