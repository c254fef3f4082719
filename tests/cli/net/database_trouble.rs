//! A server whose database is locked or broken.

use std::time::Duration;

use rusqlite::Connection;

use super::join::join;
use super::server::{Server, eventually};
use crate::sandbox::Sandbox;

fn another_program(sandbox: &Sandbox, sql: &str) -> Connection {
    let connection = Connection::open(sandbox.path("test.db")).unwrap();
    connection.execute_batch(sql).unwrap();
    connection
}

#[test]
fn join_waits_as_long_as_the_server_does() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let lock = another_program(&sandbox, "BEGIN IMMEDIATE");
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(28));
        drop(lock);
    });
    join(&server.url, "--user ann --register --wait 0.1", "").says("Registered ann").says("no opponent came");
}

#[test]
fn a_change_waits_no_longer_for_being_second_in_line() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let (ann, bob) = (server.user("ann"), server.user("bob"));
    let lock = another_program(&sandbox, "BEGIN IMMEDIATE");
    let requests = [ann, bob].map(|user| std::thread::spawn(move || user.send("POST", "/transactions/packages", "")));
    eventually(|| requests.iter().any(|request| request.is_finished()));
    std::thread::sleep(Duration::from_secs(3));
    drop(lock);
    for answer in requests.map(|request| request.join().unwrap()) {
        assert!(answer.headers.contains_key("retry-after"));
        answer.refuses(503, "nothing was changed");
    }
}

#[test]
fn a_quiet_server_still_logs_its_failures() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "--quiet");
    let ([a, _], _) = server.battle();
    another_program(&sandbox, "DROP TABLE replays; ALTER TABLE users RENAME name_key TO broken");
    join(&server.url, "--user cy --register", "").exits(1).says("its log says why");
    a.send("POST", "/pick", "concede").refuses(409, "void");
    eventually(|| sandbox.read("server.log").matches('\n').count() >= 2);
    let log = sandbox.read("server.log");
    assert!(log.contains("name_key") && log.contains("Battle 1 is void") && !log.contains("against"), "{log}");
}
