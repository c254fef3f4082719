//! `join` against a bad connection, and against what is no honest server.

use std::net::TcpListener;

use serde_json::{Value, json};

use super::join::{assert_told_once, join};
use super::server::{SETS, Server, seat, together};
use super::stand_in::{reply, stand_in};
use crate::sandbox::Sandbox;

#[test]
fn lost_requests_lost_replies_and_lost_tokens_repeat_no_move() {
    together(&SETS, |set| {
        let sandbox = Sandbox::with_set(set);
        sandbox.edit(&format!("cards/{set}/set.toml"), "[element]", "[rules]\nmax_rounds = 10\n[element]");
        let server = Server::start(&sandbox, "");
        let (_, bob) = (server.player("ann", "plain"), server.player("bob", "plain"));
        let (url, mut picks, mut has_entered) = (server.url.clone(), 0, false);
        let flaky = stand_in(move |request| {
            let is_pick = request.path.starts_with("/pick");
            picks += usize::from(is_pick);
            match (is_pick, picks) {
                (true, 1) => return reply(502, "<h1>Bad Gateway</h1>"),
                (true, 2) => return reply(401, json!({ "error": "expired" })),
                _ => {}
            }
            let (status, body) = request.forward(&url);
            let is_entry = request.method == "POST" && request.path.starts_with("/battles");
            let is_lost = (is_pick && picks % 3 != 2) || (is_entry && !std::mem::replace(&mut has_entered, true));
            let whole = reply(status, body);
            if is_lost { whole[..whole.find("\r\n\r\n").unwrap() + 5].repeat(picks % 2) } else { whole }
        });
        let ann = std::thread::scope(|scope| {
            scope.spawn(|| bob.play_out(&format!("/battles/{}", bob.send("POST", "/battles", "").ok()["id"])));
            join(&flaky, "--user ann", &"1\n".repeat(10)).succeeds()
        });
        let replay = sandbox.json("replay 1");
        assert_eq!(ann.stderr.matches("Your move (").count(), moves_of(&replay, "ann"), "{}", ann.stderr);
        assert_told_once(&ann, &replay);
    });
}

/// Both modes list the moves by turns, `a`'s first.
fn moves_of(replay: &Value, name: &str) -> usize {
    replay["moves"].as_array().unwrap().iter().skip(usize::from(replay["seats"]["b"] == name)).step_by(2).count()
}

#[test]
fn what_is_no_duelsmith_server_gets_a_clear_error() {
    let elsewhere = TcpListener::bind("127.0.0.1:0").unwrap();
    elsewhere.set_nonblocking(true).unwrap();
    let redirect =
        format!("HTTP/1.1 307 X\r\nLocation: http://{}/\r\nContent-Length: 0\r\n\r\n", elsewhere.local_addr().unwrap());
    for (answer, words) in [
        (reply(200, "<html>"), "does not answer as a duelsmith server does"),
        (reply(404, "<html>"), "answers 404"),
        ("SSH-2.0-x\r\n\r\n".to_owned(), "does not answer as a duelsmith server does"),
        (String::new(), "cannot reach"),
        (redirect, "redirects to"),
        (reply(200, json!({ "token": "a\r\nb", "expires_in": 1 })), "a token that cannot be sent back"),
        (reply(400, json!({ "error": "\u{1b}[2Jgone" })), "\\u{1b}[2Jgone"),
    ] {
        join(&stand_in(move |_| answer.clone()), "--user ann", "").exits(1).says(words);
    }
    assert!(elsewhere.accept().is_err());
    assert!(!join("http://ann:secret@127.0.0.1:0", "", "").exits(2).says("--user").stderr.contains("secret"));
}

#[test]
fn https_is_never_quietly_downgraded() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let https = format!("https://{}", server.address());
    join(&https, "--user ann --register", "").exits(1).says("offers no secure connection");
    let not_pem = format!("--user ann --ca-cert '{}'", sandbox.path("server.log").display());
    join(&https, &not_pem, "").exits(1).says("no `BEGIN CERTIFICATE`");
    join(&server.url, &not_pem, "").exits(2).says("--ca-cert is for https");
}

#[test]
fn a_server_that_lies_crashes_nothing_and_steers_no_terminal() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let ([a, _], _) = seat([server.user("ann"), server.user("bob")]);
    let user = format!("--user {}", a.get("/stats").ok()["name"]);
    for (pointer, lie, words) in [
        ("/files", json!({ "cards/ref-field/a.toml": "\u{1b}[2J = " }), "cards that do not load here"),
        ("/state/cards/a1/id", json!("\u{1b}[2J"), "there is no card"),
        ("/state/cards", json!({}), "does not answer as a duelsmith server does"),
        ("/legal", json!(["cast b9"]), "other moves than the rules here allow"),
        ("/seats/b", json!("\u{1b}[2J"), "the input ended"),
        ("/events/0", json!({ "type": "death", "card": "b60", "text": "\u{1b}[2J" }), "the input ended"),
    ] {
        let url = server.url.clone();
        let liar = stand_in(move |request| {
            let (status, mut body) = request.forward(&url);
            body.pointer_mut(pointer).into_iter().for_each(|truth| truth.clone_from(&lie));
            reply(status, body)
        });
        assert!(!join(&liar, &user, "cards\n").exits(1).says(words).stderr.contains('\u{1b}'), "{pointer}");
    }
}

#[test]
fn a_state_that_no_battle_reaches_is_refused_before_a_bot_sees_it() {
    type Lie = fn(&mut Value);
    let lies: [(&str, Lie); 2] = [
        ("ref-clash", |view| {
            view["state"]["cards"].as_object_mut().unwrap().values_mut().for_each(|card| card["zone"] = json!("deck"));
            view["legal"] = json!([]);
        }),
        ("ref-field", |view| view["state"]["cards"]["b1"]["holder"] = json!("a")),
    ];
    for (set, lie) in lies {
        let sandbox = Sandbox::with_set(set);
        let server = Server::start(&sandbox, "--turn-timeout 20");
        let (([a, _], _), url) = (server.battle(), server.url.clone());
        let liar = stand_in(move |request| {
            let (status, mut body) = request.forward(&url);
            if body.get("legal").is_some() && body.get("state").is_some() {
                lie(&mut body);
            }
            reply(status, body)
        });
        let flags = format!("--user {} --player search:20", a.get("/stats").ok()["name"]);
        join(&liar, &flags, "").exits(1).says("does not answer as a duelsmith server does");
    }
}
