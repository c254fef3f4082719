//! A server process, and users who call it. Every reply is checked against the OpenAPI document.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use ureq::http::Request;

use super::contract;
use crate::sandbox::Sandbox;

pub const PASSWORD: &str = "correct hörse";
pub const SETS: [&str; 2] = ["ref-clash", "ref-field"];
/// Only a failing test ever waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// It is killed when dropped, so that a failing test leaves none behind.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Server<'a> {
    pub process: Process,
    pub sandbox: &'a Sandbox,
    pub url: String,
    pub battle_url: String,
}

#[derive(Clone)]
pub struct Caller {
    pub url: String,
    pub authorization: Option<String>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: Value,
}

impl<'a> Server<'a> {
    /// Its stderr goes to `server.log`.
    pub fn start(sandbox: &'a Sandbox, flags: &str) -> Server<'a> {
        let mut command = sandbox.command(&format!("serve --port 0 --battle-port 0 {flags}"));
        command.stdout(Stdio::piped()).stderr(std::fs::File::create(sandbox.path("server.log")).unwrap());
        let mut process = Process(command.spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let addresses = line.trim().strip_prefix("Listening on ").and_then(|both| both.split_once(" and "));
        let (url, battle_url) = addresses.unwrap_or_else(|| panic!("{line}{}", sandbox.read("server.log")));
        Server { process, sandbox, url: url.to_owned(), battle_url: battle_url.to_owned() }
    }

    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub fn stranger(&self) -> Caller {
        Caller { url: self.url.clone(), authorization: None }
    }

    pub fn try_login(&self, name: &str, password: &str) -> Answer {
        self.stranger().post("/sessions", json!({ "username": name, "password": password }))
    }

    pub fn log_in(&self, name: &str) -> Caller {
        let token = self.try_login(name, PASSWORD).ok()["token"].as_str().unwrap().to_owned();
        Caller { authorization: Some(format!("Bearer {token}")), ..self.stranger() }
    }

    pub fn user(&self, name: &str) -> Caller {
        self.stranger().post("/users", json!({ "username": name, "password": PASSWORD })).is(201);
        self.log_in(name)
    }

    /// A user with a legal deck: the starter deck, or else `clash_deck`.
    pub fn player(&self, name: &str, clash_deck: &str) -> Caller {
        let player = self.user(name);
        if player.get("/deck").ok()["legal"] == false {
            self.sandbox.run(&format!("user grant {name} {clash_deck}")).succeeds();
            player.send("PUT", "/deck", clash_deck).ok();
        }
        player
    }

    /// `ann` and `bob` in a new battle, by seat, and the battle's path.
    pub fn battle(&self) -> ([Caller; 2], String) {
        seat([self.player("ann", "tricks"), self.player("bob", "horde")])
    }

    /// Everything that the accounts hold, as the command line sees it.
    pub fn accounts(&self) -> [Value; 2] {
        ["user list", "history"].map(|command| self.sandbox.json(command))
    }
}

pub fn seat(mut players: [Caller; 2]) -> ([Caller; 2], String) {
    let [first, second] = together(&players, |player| player.send("POST", "/battles", "").ok());
    assert_eq!(first["id"], second["id"]);
    assert_ne!(first["seat"], second["seat"]);
    players.rotate_left(usize::from(first["seat"] == "b"));
    (players, format!("/battles/{}", first["id"]))
}

pub fn together<In: Sync, Out: Send, const N: usize>(all: &[In; N], act: impl Fn(&In) -> Out + Sync) -> [Out; N] {
    std::thread::scope(|scope| all.each_ref().map(|one| scope.spawn(|| act(one))).map(|thread| thread.join().unwrap()))
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Caller {
    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Answer {
        let answer = self.send_unchecked(method, path, body);
        contract::check(method, path, &answer);
        answer
    }

    /// Without a content type.
    pub fn send_unchecked(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Answer {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        if let Some(authorization) = &self.authorization {
            request = request.header("Authorization", authorization);
        }
        let agent = config.allow_non_standard_methods(true).timeout_global(Some(PATIENCE)).build().new_agent();
        let (head, mut body) = agent.run(request.body(body.as_ref()).unwrap()).unwrap().into_parts();
        assert_eq!(head.headers["content-type"], "application/json");
        Answer { status: head.status.as_u16(), headers: head.headers, body: body.read_json().unwrap() }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, body.to_string())
    }

    /// Whether another request of theirs is in the queue for an opponent.
    pub fn is_queued(&self) -> bool {
        self.send("POST", "/battles?wait=0", "").status == 409
    }

    /// Makes the first legal move until the battle is over, and returns every reply.
    pub fn play_out(&self, battle: &str) -> Vec<Value> {
        let mut views = vec![self.get(&format!("{battle}?wait=60")).ok()];
        while views.last().unwrap()["state"]["over"] == false {
            views.push(self.send("POST", "/pick", "0").ok());
        }
        views
    }
}

impl Answer {
    #[track_caller]
    pub fn is(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.body);
        self.body
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        self.is(200)
    }

    #[track_caller]
    pub fn refuses(self, status: u16, words: &str) -> Value {
        let body = self.is(status);
        assert!(body["error"].as_str().unwrap().contains(words), "no {words:?} in {body}");
        body
    }
}
