use serde_json::{Value, json};

use super::server::{SETS, Server, eventually, seat, together};
use crate::sandbox::Sandbox;

#[test]
fn a_battle_is_played_to_its_end_rated_and_kept() {
    for set in SETS {
        let sandbox = Sandbox::with_set(set);
        let server = Server::start(&sandbox, "");
        let (mut players, battle) = server.battle();
        players[1].url.clone_from(&server.battle_url);
        let cy = server.user("cy");
        cy.get(&battle).refuses(403, "only the players");
        assert_eq!(players[0].get("/battles").ok()["current"], 1);
        assert_eq!(players[0].send("POST", "/battles", "").refuses(409, "resumes it")["battle"], 1);

        let views = together(&players, |player| player.play_out(&battle));
        let replay = sandbox.json("replay 1");
        for ((player, views), seat) in players.iter().zip(views).zip(["a", "b"]) {
            let told: Vec<&Value> = views.iter().flat_map(|view| view["events"].as_array().unwrap()).collect();
            let events = replay["events"].as_array().unwrap().iter();
            assert_eq!(
                told,
                events.filter(|event| event["type"] != "draw" || event["seat"] == seat).collect::<Vec<_>>()
            );
            let served = player.get(&battle).ok();
            assert!(replay.as_object().unwrap().iter().all(|(key, value)| served[key] == *value));
            let winner = &replay["state"]["winner"];
            let elo = if winner == "draw" {
                100
            } else if winner == seat {
                105
            } else {
                90
            };
            assert_eq!(player.get("/stats").ok()["elo"], elo);
            player.send("POST", "/pick", "0").refuses(400, "is over");
        }
        assert_eq!(players[0].get("/battles").ok()["battles"], sandbox.json("history")["battles"]);
        cy.get(&battle).is(403);
        cy.get("/battles/2").is(404);
        cy.send("POST", "/pick", "0").refuses(400, "in no battle");
        assert_eq!(seat(players).1, "/battles/2");
    }
}

#[test]
fn clash_picks_come_in_either_order_and_only_once() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    let ([a, b], battle) = server.battle();
    let legal = b.get(&battle).ok()["legal"].clone();
    for wrong in ["99", "-1", "0.5", "\"play a1\"", "summon b1", r#"{"move": true}"#, r#"{"move": 0, "battle": 7}"#] {
        b.send("POST", "/pick", wrong).is(400);
    }
    assert_eq!(b.post("/pick?wait=0", json!({ "Move": legal[1] })).ok()["legal"], json!([]));
    b.send("POST", "/pick", "0").refuses(400, "not your move");
    b.post("/pick", json!({ "move": legal[0] })).is(400);

    let guarded = json!({ "move": 0, "battle": 1, "rounds": 0 });
    let view = a.post("/pick", guarded.clone()).ok();
    assert_eq!(format!("play {}", view["events"][0]["cards"]["b"].as_str().unwrap()), legal[1]);
    a.post("/pick", guarded).refuses(400, "`rounds` was 0, and it is 1");
    assert_eq!(a.get(&battle).ok()["legal"], view["legal"]);
}

#[test]
fn field_moves_take_turns_and_conceding_needs_none() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let ([a, b], battle) = server.battle();
    b.send("POST", "/pick", "summon b1").refuses(400, "not b's move");
    a.send("POST", "/pick", "attack a1 b1").refuses(400, "legal moves: summon a1");
    a.send("POST", "/pick?wait=0", "summon storm-hawk").ok();
    assert_eq!(b.get(&battle).ok()["state"]["cards"]["a2"]["zone"], "field");
    assert_eq!(a.send("POST", "/pick", "concede").ok()["state"]["winner"], "b");

    // b was thinking meanwhile, and learns of it from their move.
    let view = b.send("POST", "/pick", "0").ok();
    assert_eq!(view["events"].as_array().unwrap().last().unwrap()["reason"], "conceded");
    assert_eq!(sandbox.json("replay 1")["moves"], json!(["summon a2", "concede"]));
}

#[test]
fn whoever_does_not_move_in_time_forfeits() {
    together(&SETS, |set| {
        let sandbox = Sandbox::with_set(set);
        let server = Server::start(&sandbox, "--turn-timeout 3");
        let ([a, b], _) = server.battle();
        let view = a.send("POST", "/pick", "0").ok();
        assert_eq!(view["state"]["winner"], "a");
        assert_eq!(view["events"].as_array().unwrap().last().unwrap()["reason"], "forfeit");
        b.send("POST", "/pick", "0").refuses(400, "did not move in time");
        assert_eq!([&a, &b].map(|player| player.get("/stats").ok()["elo"].clone()), [105, 90]);
        sandbox.run("db check").succeeds();
    });
}

#[test]
fn waiting_alone_ends_and_nobody_is_paired_with_themselves() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "--match-timeout 1");
    let ann = server.user("ann");
    let mut statuses = together(&[(); 2], |()| ann.send("POST", "/battles", "").status);
    statuses.sort_unstable();
    assert!(statuses == [408, 409] || statuses == [408, 408], "{statuses:?}");
    ann.send("POST", "/battles?wait=1e18", "").refuses(408, "no opponent came");
}

#[test]
fn a_deck_that_was_spoiled_in_the_queue_does_not_cost_the_opponent_their_place() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let (ann, bob) = (server.user("ann"), server.user("bob"));
    std::thread::scope(|scope| {
        let waiting =
            scope.spawn(|| std::iter::repeat_with(|| ann.send("POST", "/battles", "")).find(|one| one.status != 409));
        eventually(|| ann.is_queued());
        sandbox.run("deck remove ann 1").succeeds();
        bob.send("POST", "/battles?wait=0.2", "").is(408);
        waiting.join().unwrap().unwrap().refuses(403, "ann's deck is not ready");
    });
}
