//! Starting, stopping and being killed.

use std::net::TcpListener;

use serde_json::json;

use super::server::{Caller, SETS, Server, eventually, seat};
use crate::sandbox::Sandbox;

#[test]
fn a_server_that_cannot_start_says_why() {
    let sandbox = Sandbox::with_set("ref-clash");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let serve = |flags: &str| sandbox.run(&format!("serve {flags}"));
    serve(&format!("--port {port} --battle-port 0"))
        .exits(1)
        .says(&format!("port {port} is in use"))
        .says("with --port");
    serve(&format!("--port 0 --battle-port {port}")).exits(1).says("with --battle-port");
    serve("--port 0 --battle-port 0 --patch card.smith.attack=1").exits(1).says("leave out --patch");
    serve("--bind 127.0.0.1:0").exits(2).says("the port with --port");
    serve("--turn-timeout 0").exits(2);
    assert!(!sandbox.path("test.db").exists());
    sandbox.write("test.db", "a shopping list");
    serve("--port 0 --battle-port 0").exits(1).says("not a duelsmith database");
}

#[test]
fn a_kill_loses_nothing_that_was_acknowledged_and_leaves_nobody_in_a_battle() {
    for set in SETS {
        let sandbox = Sandbox::with_set(set);
        let server = Server::start(&sandbox, "");
        let (players, finished) = server.battle();
        players[0].send("POST", "/pick", "concede").ok();
        let replay = players[0].get(&finished).ok();
        let ([a, b], cut_off) = seat(players);
        a.send("POST", "/pick?wait=0", "0").ok();
        let (pack, owned) = (a.post("/transactions/packages", json!({ "count": 2 })).ok(), b.get("/cards").ok());
        let is_new_to_b =
            |card: &&serde_json::Value| owned["cards"].as_array().unwrap().iter().all(|own| own["id"] != card["id"]);
        let spare =
            pack["cards"].as_array().unwrap().iter().find(is_new_to_b).expect("b has at most four of the eight");
        let offer = a.post("/tradings", json!({ "card": spare["id"], "wants": { "credits": 3 } })).is(201);
        b.send("POST", &format!("/tradings/{}", offer["id"]), "").ok();
        let holdings =
            |players: [&Caller; 2]| players.map(|player| [player.get("/stats").ok(), player.get("/cards").ok()]);
        let before = holdings([&a, &b]);
        drop(server);

        let server = Server::start(&sandbox, "");
        let [a, b] = [a, b].map(|player| Caller { url: server.url.clone(), ..player });
        assert_eq!(holdings([&a, &b]), before);
        assert_eq!(a.get(&finished).ok()["events"], replay["events"]);
        a.get(&cut_off).refuses(404, "changed nothing");
        b.send("POST", "/pick", "0").refuses(400, "in no battle");
        assert_eq!(seat([a, b]).1, "/battles/3");
        sandbox.run("db check").succeeds();
    }
}

#[cfg(unix)]
#[test]
fn a_stop_answers_those_who_wait_and_changes_nothing() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::with_set("ref-field");
    let mut server = Server::start(&sandbox, "");
    let ([a, b], battle) = server.battle();
    let before = server.accounts();
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| a.send("POST", "/pick", "0"));
        eventually(|| b.get(&battle).ok()["state"]["rounds"] == 1);
        kill_process(Pid::from_child(&server.process.0), Signal::TERM).unwrap();
        waiting.join().unwrap().refuses(503, "stopping");
    });
    assert!(server.process.0.wait().unwrap().success());
    assert!(sandbox.read("server.log").contains("cut off 1 battle"));
    assert!(!sandbox.path("test.db-wal").exists());
    assert_eq!(server.accounts(), before);
}
