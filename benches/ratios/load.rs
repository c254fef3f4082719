//! 400 players on one server over loopback: 200 battles at once, with logins going on meanwhile, and then a
//! count of every credit and rating. Each phase is a thread for each player, and ends before the next begins.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use ureq::http::Request;

use crate::sim::peak_mib;
use crate::{FIXTURES, median, verdict};

const PLAYERS: usize = 400;
const MOST_MIB: f64 = 256.0;
/// No battle of the frozen sets has more moves for one player.
const MOST_MOVES: usize = 1000;
/// On a busy machine the last of 400 password checks waits for minutes.
const PATIENCE: Duration = Duration::from_secs(600);
const PROBES: usize = 200;
const PRICE: i64 = 3;

struct Server {
    process: Child,
    url: String,
    statuses: Mutex<BTreeMap<u16, u32>>,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

struct Player<'a> {
    server: &'a Server,
    agent: ureq::Agent,
    name: String,
    token: String,
}

pub fn run() {
    for set in ["ref-clash", "ref-field"] {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let duelsmith = |arguments: &str| {
            let mut command = crate::duelsmith();
            command.args(["--dir", FIXTURES, "--set", set, "--quiet", "--db"]);
            command.arg(folder.path().join("load.db")).args(arguments.split(' ')).stdout(Stdio::piped());
            command
        };
        let mut process = duelsmith(&format!("serve --port 0 --battle-port 0 --turn-timeout {}", PATIENCE.as_secs()))
            .spawn()
            .unwrap();
        let first_line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = first_line.split(' ').find(|word| word.starts_with("http://127.0.0.1:")).unwrap().to_owned();
        println!("{set}");
        load(&Server { process, url, statuses: Mutex::default() });
        assert!(duelsmith("db check").output().unwrap().status.success());
    }
}

fn load(server: &Server) {
    let players = each(&Vec::from_iter(0..PLAYERS), |number| Player::register(server, format!("player{number}")));
    let offers = each(&players, Player::shop);
    // Each takes the next one's offer, unless they have that card.
    let bought = each(&Vec::from_iter(0..PLAYERS), |&buyer| {
        players[buyer].send("POST", &format!("/tradings/{}", offers[(buyer + 1) % PLAYERS]), &Value::Null).0 == 200
    });

    let battles = each(&players, |player| player.ok("POST", "/battles", &Value::Null)["id"].clone());
    let running = each(&players, |player| player.ok("GET", "/battles", &Value::Null)["current"].as_i64());
    let running: BTreeSet<i64> = running.into_iter().flatten().collect();
    assert_eq!(running.len(), PLAYERS / 2);

    let quiet = players[0].median_read(&battles[0]);
    let (busy, ends) = std::thread::scope(|scope| {
        let logins = scope.spawn(|| each(&players, Player::log_in));
        std::thread::sleep(Duration::from_millis(250));
        let busy = players[0].median_read(&battles[0]);
        assert!(!logins.is_finished(), "the logins ended before the reads did");
        (busy, each(&Vec::from_iter(players.iter().zip(&battles)), |(player, id)| player.play(id)))
    });

    for (number, (player, end)) in players.iter().zip(&ends).enumerate() {
        let winner = &end["state"]["winner"];
        let (won, drew) = (i64::from(*winner == end["seat"]), i64::from(winner == "draw"));
        let (lost, sold) = (1 - won - drew, bought[(number + PLAYERS - 1) % PLAYERS]);
        let credits = 10 - 4 + won + PRICE * (i64::from(sold) - i64::from(bought[number]));
        let expected = json!({
            "name": player.name, "credits": credits, "elo": 100 + 5 * won - 10 * lost, "wins": won, "losses": lost, "draws": drew,
        });
        assert_eq!(player.ok("GET", "/stats", &Value::Null), expected);
    }
    let statuses = server.statuses.lock().unwrap();
    let trades = bought.iter().filter(|&&bought| bought).count();
    println!("  {} battles at once and {trades} trades: every rating and balance adds up", running.len());
    println!("  replies by status: {statuses:?}");
    assert!(statuses.keys().all(|&status| status < 500));
    println!("  median read: {quiet:.2} ms alone, {busy:.2} ms during {PLAYERS} logins, ratio {:.1}", busy / quiet);
    match peak_mib(server.process.id()) {
        Some(peak) => println!("  peak memory {peak:.0} MiB (under {MOST_MIB}: {})", verdict(peak < MOST_MIB)),
        None => println!("  peak memory is only measured on Linux"),
    }
}

fn each<In: Sync, Out: Send>(all: &[In], act: impl Fn(&In) -> Out + Sync) -> Vec<Out> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = all.iter().map(|one| scope.spawn(|| act(one))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

impl<'a> Player<'a> {
    fn register(server: &'a Server, name: String) -> Player<'a> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(PATIENCE)).max_idle_age(Duration::from_secs(5)).build().new_agent();
        let player = Player { server, agent, name, token: String::new() };
        player.ok("POST", "/users", &player.login());
        Player { token: player.log_in(), ..player }
    }

    fn login(&self) -> Value {
        json!({ "username": self.name, "password": "load" })
    }

    fn log_in(&self) -> String {
        self.ok("POST", "/sessions", &self.login())["token"].as_str().unwrap().to_owned()
    }

    /// Buys two packs, makes a deck of the first if there is no starter deck, and offers a card of the second.
    fn shop(&self) -> Value {
        let cards = self.ok("POST", "/transactions/packages", &json!({ "count": 2 }))["cards"].take();
        if self.ok("GET", "/deck", &Value::Null)["legal"] == false {
            self.ok("PUT", "/deck", &(0..4).map(|place| cards[place]["id"].clone()).collect());
        }
        self.ok("POST", "/tradings", &json!({ "card": cards[7]["id"], "wants": { "credits": PRICE } }))["id"].take()
    }

    /// Returns the last view.
    fn play(&self, battle: &Value) -> Value {
        let mut view = self.ok("GET", &format!("/battles/{battle}?wait=500"), &Value::Null);
        for turn in 0..MOST_MOVES {
            let Some(index) = (turn * 7).checked_rem(view["legal"].as_array().unwrap().len()) else { break };
            view = self.ok("POST", "/pick", &json!(index));
        }
        assert_eq!(view["state"]["over"], true);
        view
    }

    /// Milliseconds.
    fn median_read(&self, battle: &Value) -> f64 {
        let timed = |_| {
            let began = Instant::now();
            self.ok("GET", &format!("/battles/{battle}"), &Value::Null);
            began.elapsed().as_secs_f64() * 1000.0
        };
        median((0..PROBES).map(timed).collect())
    }

    fn ok(&self, method: &str, path: &str, body: &Value) -> Value {
        let (status, reply) = self.send(method, path, body);
        assert!(status < 300, "{method} {path}: {status} {reply}");
        reply
    }

    fn send(&self, method: &str, path: &str, body: &Value) -> (u16, Value) {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.server.url));
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let mut response = self.agent.run(request.header("Authorization", &self.token).body(body).unwrap()).unwrap();
        *self.server.statuses.lock().unwrap().entry(response.status().as_u16()).or_default() += 1;
        (response.status().as_u16(), response.body_mut().read_json().unwrap())
    }
}
