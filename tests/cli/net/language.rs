//! Traps, `choose`, extra turns and rules that run at the start, over the network.

use serde_json::{Value, json};

use super::join::join;
use super::server::{Caller, Server, seat, together};
use super::stand_in::{reply, stand_in};
use crate::sandbox::Sandbox;

const FIELD: &str = "cards/full-field/set.toml";

/// Both have the whole of `tricks` in hand, and a Ghoul on the field.
fn open_battle(server: &Server) -> ([Caller; 2], String) {
    let ([a, b], battle) = seat([server.user("ann"), server.user("bob")]);
    a.send("POST", "/pick?wait=0", "summon a2").ok();
    b.send("POST", "/pick?wait=0", "summon b2").ok();
    ([a, b], battle)
}

fn with_full_hands() -> Sandbox {
    let sandbox = Sandbox::with_language("full-field");
    sandbox.edit(FIELD, "[rules]", "[rules]\nhand = 5");
    sandbox
}

fn texts(events: &Value) -> Vec<&str> {
    events.as_array().unwrap().iter().map(|event| event["text"].as_str().unwrap()).collect()
}

#[test]
fn a_view_has_no_trap_no_target_in_hand_and_no_hidden_effect() {
    let sandbox = with_full_hands();
    let server = Server::start(&sandbox, "");
    let ([a, b], battle) = open_battle(&server);
    for (player, made) in [(&a, "cast snare"), (&b, "use b ping a2"), (&a, "cast oath haste")] {
        player.send("POST", "/pick?wait=0", made).ok();
    }
    let view = b.get(&battle).ok();
    let events = view["events"].to_string();
    assert!(events.contains("a lays a trap") && events.contains("on a card in hand"), "{events}");
    assert!(!events.contains("a4") && !events.contains("a6") && !view.to_string().to_lowercase().contains("tally"));
    assert_eq!(
        [&view["state"]["cards"]["a4"]["zone"], &view["state"]["players"]["a"]["traps"]],
        [&json!("deck"), &json!(1)]
    );
    let own = a.get(&battle).ok()["events"].to_string();
    assert!(own.contains("lays the trap Snare (a4)") && own.contains("on Haste (a6)"), "{own}");

    let sprung = b.send("POST", "/pick?wait=0", "attack b2 a2").ok();
    assert_eq!(texts(&sprung["events"])[1], "the trap Snare (a4) is sprung");
    a.send("POST", "/pick", "concede").ok();
    let replay = b.get(&battle).ok();
    assert!(replay["events"].to_string().contains("Tally") && !replay["view"].to_string().contains("Tally"));
    assert!(texts(&replay["view"]["events"]).starts_with(&texts(&view["events"])));
}

#[test]
fn a_second_move_in_a_row_has_its_own_events_and_time_and_is_no_repeat() {
    let sandbox = with_full_hands();
    let server = Server::start(&sandbox, "--turn-timeout 100");
    let ([a, b], battle) = open_battle(&server);
    std::thread::sleep(std::time::Duration::from_secs(2));
    let duress = a.get(&battle).ok()["legal"].as_array().unwrap().iter().position(|made| made == "cast a5").unwrap();
    let guarded = json!({ "move": duress, "rounds": 2 });
    let view = a.post("/pick", guarded.clone()).ok();
    assert!(view["seconds_left"].as_f64().unwrap() > 98.0, "{view}");
    assert_eq!(view["legal"][0], "choose b4");
    a.post("/pick", guarded).refuses(400, "write a `choose` move out");
    b.send("POST", "/pick", "0").refuses(400, "not your move");
    let view = a.post("/pick?wait=0", json!({ "move": "choose b4", "rounds": 2 })).ok();
    assert_eq!(view["events"][0]["move"], "choose b4");

    assert_eq!(b.send("POST", "/pick", "cast haste").ok()["state"]["turn"], "b");
    assert_eq!(b.send("POST", "/pick", "concede").ok()["state"]["winner"], "a");
    assert_eq!(
        sandbox.json("replay 1")["moves"],
        json!(["summon a2", "summon b2", "cast a5", "choose b4", "cast b6", "concede"])
    );
}

#[test]
fn a_person_at_join_hears_each_of_their_events_once_whatever_replies_are_lost() {
    for keeps_the_view in [true, false] {
        let sandbox = with_full_hands();
        let server = Server::start(&sandbox, "");
        let ([a, b], battle) = open_battle(&server);
        let (url, user) = (server.url.clone(), format!("--user {}", a.get("/stats").ok()["name"]));
        // Every move arrives and is refused, as a second try would be.
        let flaky = stand_in(move |request| {
            let (status, mut body) = request.forward(&url);
            if !keeps_the_view {
                body.as_object_mut().unwrap().remove("view");
            }
            if request.path.starts_with("/pick") { reply(400, json!({ "error": "lost" })) } else { reply(status, body) }
        });
        let run = std::thread::scope(|scope| {
            scope.spawn(|| {
                for made in ["cast snare", "use b ping a2", "concede"] {
                    b.get(&format!("{battle}?wait=60")).ok();
                    b.send("POST", "/pick?wait=0", made).ok();
                }
            });
            join(&flaky, &user, "duress\noath\nuse a b2\nuse a b2\n").succeeds()
        });
        let view = a.get(&battle).ok()["view"].take();
        let expected: Vec<&str> =
            texts(&view["events"]).into_iter().filter(|text| !text.starts_with("a draws")).collect();
        let mut told: Vec<&str> = run.stderr.lines().map(str::trim).collect();
        told.retain(|line| expected.contains(line));
        if keeps_the_view {
            assert_eq!(told, expected);
        }
        let headlines = |lines: &[&str]| lines.iter().filter(|line| line.starts_with("Round")).count();
        assert_eq!((headlines(&told), told.last()), (headlines(&expected), expected.last()));
        assert!(!run.stderr.contains("Tally") && !run.stderr.contains("lays the trap"), "{}", run.stderr);
    }
}

#[test]
fn bots_join_and_finish_battles_with_the_whole_language() {
    for (set, bots) in [
        ("full-field", ["random", "greedy"]),
        ("full-field", ["search:4", "random"]),
        ("full-clash", ["greedy", "random"]),
    ] {
        let sandbox = Sandbox::with_language(set);
        let server = Server::start(&sandbox, "");
        let flags =
            [("ann", bots[0]), ("cy", bots[1])].map(|(user, bot)| format!("-u {user} --register --player {bot}"));
        together(&flags, |flags| join(&server.url, flags, "").succeeds().prints("Battle 1: "));
    }
}

#[test]
fn a_battle_that_fails_as_it_starts_is_void_for_both() {
    let sandbox = Sandbox::with_language("full-field");
    sandbox.edit(
        FIELD,
        "[player.both]",
        "[player.both]\nrules = [{ on = 'start', code = 'player.draw(1 / (battle.roll(1) - 1));' }]",
    );
    let server = Server::start(&sandbox, "");
    let (ann, _) = (server.user("ann"), server.user("bob"));
    let before = server.accounts();
    std::thread::scope(|scope| {
        scope.spawn(|| ann.send("POST", "/battles", "").refuses(409, "battle 1 is void"));
        join(&server.url, "-u bob", "").exits(1).says("battle 1 is void").says("set.toml:");
    });
    assert_eq!(server.accounts(), before);
    ann.send("POST", "/battles?wait=0", "").refuses(408, "no opponent came");
}

#[test]
fn a_battle_that_is_won_as_it_starts_is_recorded() {
    let sandbox = Sandbox::with_language("full-field");
    sandbox.edit(FIELD, "[player.second]", "[player.second]\nrules = [{ on = 'start', win = true }]");
    let server = Server::start(&sandbox, "");
    together(&["ann", "bob"], |user| {
        join(&server.url, &format!("-u {user} --register"), "").succeeds().says("b wins the battle")
    });
    assert_eq!(sandbox.json("replay 1")["state"]["winner"], "b");
}
