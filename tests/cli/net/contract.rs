//! The OpenAPI document, held against what the server really answers.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::server::{Answer, Caller, Server};
use crate::sandbox::Sandbox;

static DOCUMENT: LazyLock<Value> = LazyLock::new(|| {
    let sandbox = Sandbox::with_set("ref-clash");
    Server::start(&sandbox, "").stranger().send_unchecked("GET", "/openapi.json", "").body
});

/// Statuses that are no part of any one route.
const ANYWHERE: [u16; 5] = [404, 405, 413, 429, 503];

/// Asserts that the route documents this status, and that the body has the documented shape.
pub fn check(method: &str, target: &str, answer: &Answer) {
    let parts: Vec<&str> = target.split('?').next().unwrap().split('/').collect();
    let fits = |pattern: &str| {
        let wanted: Vec<&str> = pattern.split('/').collect();
        wanted.len() == parts.len()
            && wanted.iter().zip(&parts).all(|(wanted, part)| wanted == part || wanted.starts_with('{'))
    };
    let path = DOCUMENT["paths"].as_object().unwrap().iter().find(|(pattern, _)| fits(pattern));
    let response = path.and_then(|(_, item)| item[method.to_lowercase()]["responses"].get(answer.status.to_string()));
    let anywhere = &DOCUMENT["paths"]["/users"]["post"]["responses"]["default"];
    let response = response.or(ANYWHERE.contains(&answer.status).then_some(anywhere));
    let response = response.unwrap_or_else(|| panic!("{method} {target} is not documented to give {answer:?}"));
    if let Err(flaw) = conform(&answer.body, &response["content"]["application/json"]["schema"]) {
        panic!("{method} {target}: {flaw}");
    }
}

fn resolved(node: &Value) -> &Value {
    node["$ref"].as_str().map_or(node, |reference| DOCUMENT.pointer(&reference[1..]).unwrap())
}

/// As much of JSON Schema as the document's replies use.
fn conform(value: &Value, schema: &Value) -> Result<(), String> {
    let schema = resolved(schema);
    let listed = |key: &str| schema[key].as_array().into_iter().flatten();
    let passing = |key| listed(key).filter(|option| conform(value, option).is_ok()).count();
    let is_of_type = |name: &Value| match name.as_str().unwrap_or_default() {
        "null" => value.is_null(),
        "boolean" => value.is_boolean(),
        "integer" => value.is_i64(),
        "number" => value.is_number(),
        "string" => value.is_string(),
        "array" => value.is_array(),
        "object" => value.is_object(),
        _ => false,
    };
    let lacks = |key| schema.get(key).is_none();
    let holds = *schema != false
        && (lacks("type") || is_of_type(&schema["type"]) || listed("type").any(is_of_type))
        && (lacks("enum") || listed("enum").any(|option| option == value))
        && (lacks("const") || schema["const"] == *value)
        && (lacks("anyOf") || passing("anyOf") > 0)
        && (lacks("oneOf") || passing("oneOf") == 1)
        && (!value.is_object() || listed("required").all(|key| value.get(key.as_str().unwrap()).is_some()));
    if !holds {
        return Err(format!("{value} is not {schema}"));
    }
    listed("allOf").try_for_each(|part| conform(value, part))?;
    value.as_array().into_iter().flatten().try_for_each(|item| conform(item, &schema["items"]))?;
    value.as_object().into_iter().flatten().try_for_each(|(key, entry)| {
        let wanted = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
        conform(entry, wanted).map_err(|flaw| format!("{key}: {flaw}"))
    })
}

/// Each route's method, a path for it, and whether it needs a token.
fn operations() -> Vec<(String, String, bool)> {
    let paths = DOCUMENT["paths"].as_object().unwrap().iter();
    let all = paths.flat_map(|(path, item)| {
        item.as_object().unwrap().iter().map(move |(method, operation)| (path, method, operation))
    });
    all.map(|(path, method, operation)| {
        (method.to_uppercase(), path.replace("{name}", "ann").replace("{id}", "1"), operation["security"] != json!([]))
    })
    .collect()
}

#[test]
fn the_check_notices_a_wrong_shape() {
    let offer = |wants| json!({ "id": 1, "user": "ann", "card": "x", "available": true, "wants": wants });
    let schema = &DOCUMENT["components"]["schemas"]["Offer"];
    assert_eq!(conform(&offer(json!({ "credits": 1 })), schema), Ok(()));
    for wrong in [json!({}), json!([]), offer(json!({ "credits": "1" })), offer(json!({ "credits": 1, "tip": 1 }))] {
        assert!(conform(&wrong, schema).is_err(), "{wrong}");
    }
}

#[test]
fn the_document_tells_what_routes_take_and_every_reference_leads_somewhere() {
    let accept = &DOCUMENT["paths"]["/tradings/{id}"]["post"];
    assert_eq!([&accept["parameters"][0]["name"], &accept["requestBody"]["required"]], [&json!("id"), &json!(false)]);
    let pick = &DOCUMENT["paths"]["/pick"]["post"];
    let body = &pick["requestBody"]["content"]["application/json"]["schema"];
    assert!(conform(&json!({ "move": 0 }), body).is_ok() && conform(&json!({ "mover": 0 }), body).is_err());
    assert_eq!(pick["parameters"][0]["name"], "wait");
    for reference in DOCUMENT.to_string().split("\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(DOCUMENT.pointer(reference).is_some(), "{reference}");
    }
}

#[test]
fn both_ports_serve_the_document_and_guard_every_other_route() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    assert_ne!(server.url, server.battle_url);
    let public: Vec<String> = operations().into_iter().filter(|route| !route.2).map(|route| route.1).collect();
    assert_eq!(public, ["/users", "/sessions", "/openapi.json"]);
    for url in [&server.url, &server.battle_url] {
        for authorization in [None, Some(""), Some("Bearer"), Some("Bearer ann-token"), Some("ann")] {
            let caller = Caller { url: url.clone(), authorization: authorization.map(str::to_owned) };
            assert_eq!(caller.get("/openapi.json").ok(), *DOCUMENT);
            for (method, path, _) in operations().into_iter().filter(|route| route.2) {
                let answer = caller.send(&method, &path, "");
                assert_eq!(answer.headers["www-authenticate"], "Bearer");
                answer.refuses(401, "token");
            }
        }
    }
}

#[test]
fn wrong_paths_methods_and_queries_get_json_errors() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    let ann = server.user("ann");
    ann.get("/").refuses(404, "/openapi.json");
    for path in ["/battles/one", "/battles/99999999999999999999", "/users/%ff"] {
        ann.get(path).refuses(404, "there is nothing at");
    }
    let wrong_method = ann.send("POST", "/deck", "");
    assert!(wrong_method.headers["allow"].to_str().unwrap().contains("PUT"));
    wrong_method.refuses(405, "/deck takes GET or PUT, not POST");
    for path in ["/score?limit=-1", "/score?top=1", "/battles/1?wait=-1", "/battles/1?wait=NaN", "/battles/1?wait=inf"]
    {
        ann.get(path).is(400);
    }
}

#[test]
fn no_route_takes_a_malformed_or_oversized_body() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    let ann = server.user("ann");
    let before = (server.accounts(), ann.get("/cards").ok());
    let deep = "[".repeat(60_000);
    let malformed: [&[u8]; 7] =
        [b"{", b"[1,", b"null", b"{\"x\":1}", b"\xff\xfe\xfd", b"{\"count\":1e999}", deep.as_bytes()];
    for (method, path, _) in operations() {
        ann.send(&method, &path, vec![b' '; (64 << 10) + 1]).refuses(413, "64 KiB");
        if method == "POST" || method == "PUT" {
            malformed.iter().for_each(|body| drop(ann.send(&method, &path, body).is(400)));
        }
    }
    ann.send("PUT", "/deck", vec![b'x'; 4 << 20]).is(413);
    ann.send("GET", "/stats", vec![b' '; 64 << 10]).ok();
    assert_eq!((server.accounts(), ann.get("/cards").ok()), before);
}
