//! Clients that stall, hang up or speak no HTTP, and a database that someone else holds.

use std::io::{Read, Write};
use std::net::TcpStream;

use super::server::{Caller, PATIENCE, Server, eventually, seat};
use crate::sandbox::Sandbox;

fn open(server: &Server, request: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    stream
}

fn post(caller: &Caller, path: &str, body: &str) -> String {
    let (token, length) = (caller.authorization.as_ref().unwrap(), body.len());
    format!(
        "POST {path} HTTP/1.1\r\nAuthorization: {token}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
    )
}

fn until_closed(mut stream: TcpStream) -> String {
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

const STALLED: [&str; 3] = ["", "GET /stats HT", "POST /users HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"];

#[test]
fn stalled_connections_hold_up_nobody() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "--idle-timeout 600");
    let _stalled: Vec<TcpStream> = STALLED.iter().cycle().take(90).map(|request| open(&server, request)).collect();
    server.user("ann").get("/stats").ok();
}

#[test]
fn stalled_connections_are_closed_and_a_waiting_player_is_not() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "--idle-timeout 1");
    let waiting = open(&server, &post(&server.user("ann"), "/battles?wait=1.5", ""));
    let kept_alive = open(&server, "GET /stats HTTP/1.1\r\n\r\n");
    let [silent, half_a_head, half_a_body] = STALLED.map(|request| open(&server, request)).map(until_closed);
    assert_eq!([silent, half_a_head], ["", ""]);
    assert!(half_a_body.starts_with("HTTP/1.1 408") && half_a_body.contains("{\"error\""), "{half_a_body}");
    assert!(until_closed(kept_alive).starts_with("HTTP/1.1 401"));
    assert!(until_closed(waiting).contains("no opponent came"));
}

#[test]
fn what_is_too_long_or_no_http_is_refused() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let (head, chunk) = ("POST /users HTTP/1.1\r\n", format!("8000\r\n{}\r\n", " ".repeat(0x8000)));
    for (request, status) in [
        (format!("{head}Transfer-Encoding: chunked\r\n\r\n{}0\r\n\r\n", chunk.repeat(3)), "413"),
        (format!("{head}Content-Length: 99999999999\r\nExpect: 100-continue\r\n\r\n"), "413"),
        (format!("{head}Transfer-Encoding: chunked\r\n\r\nxyz\r\n"), "400"),
        ("hello\r\n\r\n".to_owned(), "400"),
    ] {
        assert_eq!(until_closed(open(&server, &request)).split(' ').nth(1), Some(status));
    }
    server.stranger().get("/openapi.json").ok();
}

#[test]
fn hanging_up_leaves_the_queue_but_takes_back_no_move() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let (ann, bob) = (server.user("ann"), server.user("bob"));
    // The look at the queue may itself take ann's place for a moment.
    let mut attempts = std::iter::repeat_with(|| open(&server, &post(&ann, "/battles", "{}")));
    let mut waiting = Vec::new();
    eventually(|| {
        waiting.extend(attempts.next());
        ann.is_queued()
    });
    drop(waiting);
    eventually(|| !ann.is_queued());
    bob.send("POST", "/battles?wait=0.1", "").is(408);

    let ([a, b], battle) = seat([ann, bob]);
    let moving = open(&server, &post(&a, "/pick", "0"));
    assert_eq!(b.get(&format!("{battle}?wait=60")).ok()["state"]["rounds"], 1);
    drop(moving);
    b.send("POST", "/pick?wait=0", "0").ok();
    assert_eq!(a.get(&battle).ok()["state"]["rounds"], 2);
}

#[test]
fn reads_and_moves_go_on_while_another_program_writes_and_a_result_waits_for_its_commit() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let ([a, b], _) = server.battle();
    let other_program = rusqlite::Connection::open(sandbox.path("test.db")).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let purchase = open(&server, &post(&a, "/transactions/packages", ""));
    a.send("POST", "/pick?wait=0", "0").ok();
    let concession = open(&server, &post(&b, "/pick", "concede"));
    concession.set_read_timeout(Some(std::time::Duration::from_millis(300))).unwrap();
    assert!(concession.peek(&mut [0]).is_err(), "the result came before its commit");
    assert_eq!(a.get("/stats").ok()["credits"], 10);

    other_program.execute_batch("ROLLBACK").unwrap();
    concession.set_read_timeout(Some(PATIENCE)).unwrap();
    assert!([purchase, concession].map(until_closed).iter().all(|reply| reply.starts_with("HTTP/1.1 200")));
    assert_eq!(a.get("/stats").ok()["credits"], 10 - 2 + 1);
}
