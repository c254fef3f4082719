//! The OpenAPI document, from the types that each handler takes and gives.

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, Method};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use super::answer::{Answer, Created};
use super::body::Body;
use super::error::Reply;
use super::extract::{Caller, Query, Segment};
use crate::net::wire::Complaint;

const ANYWHERE: &str = "On any route: 408 slow body, 413 body over 64 KiB, 429 busy, 500 failure, 503 stopping";

/// What a route's types do not tell.
pub struct Heading {
    pub method: Method,
    pub path: &'static str,
    pub id: &'static str,
    pub summary: &'static str,
    /// Each status of its own, with when it is given.
    pub refusals: &'static [(u16, &'static str)],
}

pub type Describe = fn(&mut Operation);

pub struct Operation<'a> {
    json: Value,
    path: &'static str,
    replies: &'a mut SchemaGenerator,
}

pub fn document<'a>(routes: impl Iterator<Item = (&'a Heading, Describe)>) -> Value {
    let settings = settings().for_serialize().with(|it| it.definitions_path = "/components/schemas".into());
    let (mut replies, mut paths) = (settings.into_generator(), json!({}));
    for (Heading { method, path, id, summary, refusals }, describe) in routes {
        let json = json!({ "operationId": id, "summary": summary, "security": [], "parameters": [] });
        let mut operation = Operation { json, path, replies: &mut replies };
        describe(&mut operation);
        refusals.iter().for_each(|(status, when)| operation.gives::<Complaint>(status, when));
        operation.gives::<Complaint>("default", ANYWHERE);
        paths[path][method.as_str().to_lowercase()] = operation.json;
    }
    let about = "One card set's league. Keys in a body are matched ignoring case. Later releases may add keys.";
    let token = json!({ "type": "http", "scheme": "bearer", "description": "From POST /sessions" });
    json!({
        "openapi": "3.1.0",
        "info": { "title": "duelsmith", "version": "1", "description": about },
        "servers": [{ "url": "." }],
        "paths": paths,
        "components": { "securitySchemes": { "token": token }, "schemas": replies.take_definitions(true) },
    })
}

fn settings() -> SchemaSettings {
    SchemaSettings::draft2020_12().with(|it| it.meta_schema = None)
}

/// It is written out in place, since a request may leave out keys that a reply of the same type always has.
fn request_schema<T: JsonSchema>() -> Value {
    settings().with(|it| it.inline_subschemas = true).into_generator().subschema_for::<T>().to_value()
}

impl Operation<'_> {
    fn gives<T: JsonSchema>(&mut self, status: impl ToString, description: &str) {
        let content = json!({ "application/json": { "schema": self.replies.subschema_for::<T>() } });
        self.json["responses"][status.to_string()] = json!({ "description": description, "content": content });
    }

    fn takes(&mut self, parameter: Value) {
        self.json["parameters"].as_array_mut().expect("it starts as a list").push(parameter);
    }

    fn may_be_invalid(&mut self) {
        self.gives::<Complaint>(400, "The body or the query is wrong");
    }
}

/// An argument or a result of a handler.
pub trait Part {
    fn describe(_: &mut Operation) {}
}

impl<T> Part for State<T> {}
impl<T> Part for Extension<T> {}
impl Part for HeaderMap {}

impl Part for Caller {
    fn describe(operation: &mut Operation) {
        operation.json["security"] = json!([{ "token": [] }]);
        operation.gives::<Complaint>(401, "The token is missing, wrong or expired");
    }
}

impl<T: JsonSchema> Part for Segment<T> {
    fn describe(operation: &mut Operation) {
        let name = operation.path.split(['{', '}']).nth(1);
        operation.takes(json!({ "name": name, "in": "path", "required": true, "schema": request_schema::<T>() }));
    }
}

impl<T: JsonSchema> Part for Query<T> {
    fn describe(operation: &mut Operation) {
        for (name, schema) in request_schema::<T>()["properties"].as_object().into_iter().flatten() {
            operation.takes(json!({ "name": name, "in": "query", "schema": schema }));
        }
        operation.may_be_invalid();
    }
}

impl<T: JsonSchema> Part for Body<T> {
    fn describe(operation: &mut Operation) {
        let schema = request_schema::<T>();
        // An empty body is `{}`. A route that takes anything but an object also takes it as plain text.
        let is_object = schema["type"] == "object";
        let mut body = json!({ "required": !is_object || schema.get("required").is_some() });
        body["content"]["application/json"]["schema"] = schema;
        if !is_object {
            body["content"]["text/plain"]["schema"]["type"] = "string".into();
        }
        operation.json["requestBody"] = body;
        operation.may_be_invalid();
    }
}

impl<T: JsonSchema> Part for Answer<T> {
    fn describe(operation: &mut Operation) {
        operation.gives::<T>(200, "Done");
    }
}

impl<T: JsonSchema> Part for Created<T> {
    fn describe(operation: &mut Operation) {
        operation.gives::<T>(201, "Made");
    }
}

/// A handler all of whose parts describe themselves.
pub trait Described<Arguments> {
    fn describe(operation: &mut Operation);
}

macro_rules! described {
    ($($argument:ident),+) => {
        impl<F, Later, Out: Part, $($argument: Part),+> Described<($($argument,)+)> for F
        where
            F: FnOnce($($argument),+) -> Later,
            Later: Future<Output = Reply<Out>>,
        {
            fn describe(operation: &mut Operation) {
                $($argument::describe(operation);)+
                Out::describe(operation);
            }
        }
    };
}
described!(A);
described!(A, B);
described!(A, B, C);
described!(A, B, C, D);
