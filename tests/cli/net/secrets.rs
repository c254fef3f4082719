//! What must never be told: hands, picks and seeds to players, and passwords and tokens to logs.

use serde_json::{Value, json};

use super::server::{Caller, PASSWORD, SETS, Server, eventually};
use crate::sandbox::Sandbox;

const SEATS: [&str; 2] = ["a", "b"];

fn without_clock(mut view: Value) -> Value {
    view["seconds_left"].take();
    view
}

fn assert_shows_only_own_hand(view: &Value, seat: &str) {
    let harmless = ["id", "seat", "seats", "content_hash", "state", "legal", "events", "seconds_left"];
    assert!(view.as_object().unwrap().keys().eq(harmless), "{view}");
    for card in view["state"]["cards"].as_object().unwrap().values() {
        assert!(card["zone"] != "hand" || card["holder"] == seat, "{view}");
    }
    for event in view["events"].as_array().unwrap() {
        assert!(event["type"] != "draw" || event["seat"] == seat, "{view}");
    }
}

#[test]
fn no_reply_holds_the_opponents_hand_or_pick_or_the_seed() {
    for set in SETS {
        let sandbox = Sandbox::with_set(set);
        sandbox.edit(&format!("cards/{set}/set.toml"), "[element]", "[rules]\nmax_rounds = 24\nhand = 2\n[element]");
        let server = Server::start(&sandbox, "");
        let (players, battle) = server.battle();
        let mut replies = Vec::new();
        for mover in (0..2).cycle() {
            let (player, opponent) = (&players[mover], &players[1 - mover]);
            let (own, theirs) = (player.get(&battle).ok(), opponent.get(&battle).ok());
            let Some(last) = own["legal"].as_array().unwrap().last() else { continue };
            assert_shows_only_own_hand(&own, SEATS[mover]);
            assert_shows_only_own_hand(&theirs, SEATS[1 - mover]);
            replies.extend(probe_the_opponents_cards(player, &own));

            let played = player.post("/pick?wait=0", json!({ "move": last })).ok();
            assert_shows_only_own_hand(&played, SEATS[mover]);
            if played["state"]["rounds"] == own["state"]["rounds"] {
                assert_eq!(
                    without_clock(opponent.get(&battle).ok()),
                    without_clock(theirs.clone()),
                    "a sealed pick shows"
                );
            }
            let is_over = played["state"]["over"] == true;
            replies.extend([own, theirs, played, player.get("/battles").ok()]);
            if is_over {
                break;
            }
        }
        let replay = players[0].get(&battle).ok();
        assert!(replay["events"].as_array().unwrap().iter().any(|event| event["type"] == "draw"));
        assert!(!Value::from(replies).to_string().contains(replay["seed"].as_str().unwrap()));
    }
}

/// Tries to use each card that may be in the opponent's hand. The errors must not tell them apart.
fn probe_the_opponents_cards(player: &Caller, view: &Value) -> Vec<Value> {
    let cards = view["state"]["cards"].as_object().unwrap().iter();
    let hidden = cards.filter(|(_, card)| card["holder"] != view["seat"] && card["zone"] == "deck");
    let probe = |(slot, card): (&String, &Value)| {
        let verb = if card.get("attack").is_some() { "play" } else { "cast" };
        let refusal = player.send("POST", "/pick", format!("{verb} {slot}")).is(400);
        Value::from(refusal["error"].as_str().unwrap().replace(slot, "SLOT"))
    };
    let refusals: Vec<Value> = hidden.map(probe).collect();
    assert!(refusals.iter().all(|refusal| *refusal == refusals[0]), "{refusals:?}");
    refusals
}

#[test]
fn passwords_and_tokens_are_in_no_log_and_no_file() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let ([a, _], _) = server.battle();
    let token = a.authorization.as_ref().unwrap().replace("Bearer ", "");
    server.try_login(PASSWORD, PASSWORD).is(401);
    server.stranger().send("POST", "/sessions", format!("{{\"password\": \"{PASSWORD}\"")).is(400);
    a.get(&format!("/{token}?token={token}")).is(404);
    a.send("POST", "/pick", "concede").ok();
    eventually(|| sandbox.read("server.log").contains(" beat "));
    for file in ["server.log", "test.db", "test.db-wal"] {
        let content = String::from_utf8_lossy(&std::fs::read(sandbox.path(file)).unwrap()).into_owned();
        assert!(!content.contains(PASSWORD) && !content.contains(&token), "{file}");
    }
}
