use serde_json::json;

use super::server::{Caller, PASSWORD, Server, eventually, together};
use crate::sandbox::Sandbox;

#[test]
fn registering_takes_keys_in_any_case_and_each_name_once() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    let register = |name: &str, password: &str| {
        server.stranger().post("/users", json!({ "Username": name, "PASSWORD": password }))
    };
    assert_eq!(register("Zoë", PASSWORD).is(201), sandbox.json("user show zoë"));
    register("ZOË", "other").refuses(409, "taken");
    register("a b", "other").refuses(400, "a name is");
    register("bob", "").refuses(400, "a password is");
    server.stranger().post("/users", json!({ "username": "bob" })).refuses(400, "missing field `password`");

    let zoe = server.log_in("zoë");
    let bare =
        Caller { authorization: zoe.authorization.as_ref().map(|token| token.replace("Bearer ", "")), ..zoe.clone() };
    assert_eq!(bare.get("/users/ZO%C3%8B").ok(), sandbox.json("user show zoë"));
    assert_eq!(zoe.get("/stats").ok(), sandbox.json("user show zoë"));
    for path in ["/scoreboard", "/score", "/score?limit=1"] {
        assert_eq!(zoe.get(path).ok(), sandbox.json("scoreboard"));
    }
}

#[test]
fn a_closed_server_admits_only_users_who_were_given_a_password() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "--closed");
    server.stranger().post("/users", json!({ "username": "ann", "password": PASSWORD })).refuses(403, "closed");
    sandbox.run("user add ann").succeeds();
    assert_eq!(server.try_login("ann", "").is(401), server.try_login("nobody", "").is(401));
    sandbox.run_with_input("user passwd ann --password-stdin", PASSWORD).succeeds();
    let ann = server.log_in("ann");
    ann.get("/stats").ok();
    sandbox.run("user remove ann").succeeds();
    ann.get("/stats").is(401);
}

#[test]
fn a_password_that_was_saved_in_format_1_still_logs_in() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("test.db", include_bytes!("../../formats/1/league.db"));
    Server::start(&sandbox, "").try_login("ann", "sesame").ok();
}

#[test]
fn a_profile_is_its_owners_alone() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    let ann = server.user("ann");
    sandbox.run("user add bob").succeeds();
    let before = server.accounts();
    ann.get("/users/bob").refuses(403, "only bob");
    ann.get("/users/cy").refuses(404, "no user");
    ann.send("PUT", "/users/bob", r#"{"password": "mine"}"#).is(403);
    ann.send("PUT", "/users/cy", r#"{"name": "di"}"#).is(404);
    ann.send("PUT", "/users/ann", r#"{"name": "Bob", "password": "new"}"#).is(409);
    ann.send("PUT", "/users/ann", r#"{"credits": 99}"#).refuses(400, "unknown field `credits`");
    ann.send("PUT", "/users/ann", "{}").refuses(400, "nothing to change");
    assert_eq!(server.accounts(), before);
    assert_eq!(ann.send("PUT", "/users/ann", r#"{"Name": "anna"}"#).ok()["name"], "anna");
    assert_eq!(ann.get("/stats").ok()["name"], "anna");
}

#[test]
fn a_token_ends_with_a_logout_or_a_new_password() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    let (first, second, third) = (server.user("ann"), server.log_in("ann"), server.log_in("ann"));
    first.send("DELETE", "/sessions", "").ok();
    first.get("/stats").is(401);
    second.send("PUT", "/users/ann", r#"{"password": "new"}"#).ok();
    second.get("/stats").is(401);
    third.get("/stats").is(401);
    server.try_login("ann", PASSWORD).refuses(401, "wrong name or password");
    server.try_login("ann", "new").ok();
}

#[test]
fn a_token_expires() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "--token-lifetime 1");
    let ann = server.user("ann");
    eventually(|| ann.get("/stats").status == 401);
}

#[test]
fn guessing_is_stopped_even_when_the_guesses_come_at_once() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    let ann = server.user("ann");
    let statuses = together(&["guess"; 16], |guess| server.try_login("ann", guess).status);
    let checked = statuses.iter().filter(|&&status| status == 401).count();
    // Five, and those that the other three hashers had begun.
    assert!((5..=8).contains(&checked), "{statuses:?}");
    let locked_out = server.try_login("ANN", PASSWORD);
    assert!(locked_out.headers.contains_key("retry-after"));
    locked_out.refuses(429, "too many failed logins");
    ann.get("/stats").ok();
    server.user("bob");
}
