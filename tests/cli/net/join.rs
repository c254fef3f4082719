use serde_json::Value;

use super::server::{PASSWORD, SETS, Server, seat, together};
use crate::sandbox::{Run, Sandbox};

/// From a folder that has neither the set nor the database. `typed` follows the password.
pub fn join(url: &str, flags: &str, typed: &str) -> Run {
    let home = Sandbox::empty();
    let run = home.run_with_input(&format!("join {url} --password-stdin {flags}"), &format!("{PASSWORD}\r\n{typed}"));
    assert!(!home.path("test.db").exists() && !run.stderr.contains(PASSWORD));
    run
}

/// Asserts that a person's screen told each of the replay's events once, in order.
pub fn assert_told_once(run: &Run, replay: &Value) {
    let events = replay["events"].as_array().unwrap().iter().filter(|event| crate::sandbox::is_told(event));
    let texts: Vec<&str> = events.map(|event| event["text"].as_str().unwrap()).collect();
    assert_eq!(run.stderr.lines().map(str::trim).filter(|line| texts.contains(line)).collect::<Vec<_>>(), texts);
}

#[test]
fn a_person_and_a_bot_register_get_decks_and_finish_a_battle() {
    for set in SETS {
        let sandbox = Sandbox::with_set(set);
        let server = Server::start(&sandbox, "");
        let (record, typed) = (sandbox.path("battle.json"), format!("nonsense\n{}", "1\n".repeat(300)));
        let deck = if set == "ref-clash" { "--deck auto" } else { "" };
        let flags = [
            format!("--user ann --register {deck}"),
            format!(
                "--user bob --register --packs 2 --deck random --player greedy --json --record '{}'",
                record.display()
            ),
        ];
        let [person, bot] = together(&flags, |flags| join(&server.url, flags, &typed).succeeds());
        let replay = sandbox.json("replay 1");
        assert!(replay.as_object().unwrap().iter().all(|(key, value)| bot.json()[key] == *value));
        assert_eq!(sandbox.json("replay battle.json"), replay);
        assert_told_once(&person, &replay);
        let elo = &sandbox.json("user show ann")["elo"];
        person.says("against bob").prints("Battle 1: ").prints(&format!("ann: {elo} Elo"));
        sandbox.run("db check").succeeds();
    }
}

#[cfg(unix)]
#[test]
fn an_outside_bot_hears_of_the_set_its_moves_and_the_end() {
    let sandbox = Sandbox::with_set("ref-field");
    sandbox.edit("cards/ref-field/set.toml", "[element]", "[rules]\nmax_rounds = 8\n[element]");
    let bot = r#"while read -r line; do
        printf '%s\n' "$line" >>"$0.heard"
        case $line in *'"legal":["'*) rest=${line#*'"legal":["'}; echo "{\"move\":\"${rest%%\"*}\"}";; esac
    done"#;
    sandbox.write("bot.sh", bot);
    let server = Server::start(&sandbox, "");
    let flags = [
        format!("-u ann --player 'exec:sh {}'", sandbox.path("bot.sh").display()),
        "-u bob --players search:20".into(),
    ];
    together(&flags, |flags| {
        join(server.address(), &format!("--register {flags}"), "").succeeds().prints("drew after 8")
    });
    let heard = sandbox.read("bot.sh.heard");
    let heard: Vec<Value> =
        heard.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["type"].take()).collect();
    assert_eq!(heard, ["hello", "move", "move", "move", "move", "end"]);
}

#[test]
fn a_newcomer_is_told_each_next_step() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    let join = |flags: &str| join(&server.url, flags, "");
    join("").exits(2).says("--user NAME");
    join("--user ann --player gredy").exits(2).says("did you mean `greedy`");
    join("--user ann").exits(1).says("add --register");
    join("--user ann --register").exits(1).says("Registered ann").says("--deck auto");
    join("--user ann --packs 1 --deck smyth").exits(1).says("did you mean `smith`");
    join("--user ann --deck random").exits(1).says("--packs N");
    join("--user ann --deck plain").exits(1).says("does not own");
    join("--user ann --deck auto --player exec:./no-such-bot").exits(1).says("no-such-bot");
    assert_eq!(sandbox.json("user show ann")["credits"], 10);
    join("--user ann --register --deck auto --wait 0.1").exits(1).says("Bought 1 pack").says("no opponent came");
    assert_eq!(sandbox.json("user show ann")["credits"], 8);
    let impostor =
        sandbox.run_with_input(&format!("join {} --user ann --register --password-stdin", server.url), "guess");
    impostor.exits(1).says("the name `ann` is taken");
    sandbox.run(&format!("join {} --user ann", server.url)).exits(1).says("--password-stdin");
}

#[test]
fn running_it_again_resumes_the_battle() {
    for set in SETS {
        let sandbox = Sandbox::with_set(set);
        sandbox.edit(&format!("cards/{set}/set.toml"), "[element]", "[rules]\nmax_rounds = 12\n[element]");
        let server = Server::start(&sandbox, "");
        let (ann, bob) = (server.player("ann", "plain"), server.player("bob", "plain"));
        let (_, battle) = seat([ann, bob.clone()]);
        let resumed = std::thread::scope(|scope| {
            scope.spawn(|| bob.play_out(&battle));
            join(&server.url, "--user ann", "1\nquit\n").exits(1).says("join again to resume");
            join(&server.url, "--user ann --packs 1", &"1\n".repeat(12)).succeeds().says("Resuming battle 1")
        });
        assert_told_once(&resumed, &sandbox.json("replay 1"));
        assert!(sandbox.json("user show ann")["credits"].as_i64().unwrap() >= 10);
    }
}
