//! What an `exec:` bot is told, and what it may answer.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{SETS, matchups};
use crate::sandbox::Sandbox;

/// Plays the first legal move, in the form that its argument gives, and keeps all that it reads.
const SCRIBE: &str = r#"
    while IFS= read -r line; do
        printf '%s\n' "$line" >> "heard-$$"
        case $line in '{"type":"move"'*) move=${line##*'"legal":["'}; printf "${1:-"{\"move\":\"%s\"}\n"}" "${move%%\"*}";; esac
    done
"#;

pub fn with_scribe(set: &str) -> Sandbox {
    let sandbox = Sandbox::with_set(set);
    sandbox.write("scribe.sh", SCRIBE);
    sandbox
}

/// The messages of each process.
pub fn heard(sandbox: &Sandbox) -> Vec<Vec<Value>> {
    let files =
        std::fs::read_dir(sandbox.path("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let messages = |file: String| sandbox.read(&file).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    files.filter(|file| file.starts_with("heard-")).map(messages).collect()
}

fn of_type<'a>(messages: &'a [Value], kind: &str) -> Vec<&'a Value> {
    messages.iter().filter(|message| message["type"] == kind).collect()
}

#[test]
fn each_thread_has_a_process_that_hears_hello_then_moves_and_ends() {
    for set in SETS {
        let sandbox = with_scribe(set);
        let result = matchups(&sandbox, "--players 'exec:sh scribe.sh,random' --games 6 --threads 2");
        let processes = heard(&sandbox);
        assert_eq!(processes.len(), 2);
        for messages in &processes {
            assert_eq!(of_type(messages, "hello"), [&messages[0]]);
            assert_eq!((&messages[0]["set"], &messages[0]["mode"]), (&json!(set), &json!(set["ref-".len()..])));
        }
        let messages = processes.concat();
        let (moves, ends) = (of_type(&messages, "move"), of_type(&messages, "end"));
        assert_eq!((ends.len(), moves.len() + ends.len() + 2), (6, messages.len()));
        assert!(ends.iter().all(|end| end["state"]["over"] == true && end["winner"] == end["state"]["winner"]));
        assert_eq!(ends.iter().filter(|end| end["seat"] == "a").count(), 3);
        assert_eq!(result[0]["wins_a"], ends.iter().filter(|end| end["winner"] == end["seat"]).count());

        let seeds =
            BTreeSet::from_iter(moves.iter().map(|asked| asked["seed"].as_str().unwrap().parse::<u64>().unwrap()));
        assert_eq!(seeds.len(), moves.len(), "a seed came twice");
        let holders_of_hands = |message: &Value| -> BTreeSet<String> {
            let cards = message["state"]["cards"].as_object().unwrap().values();
            cards.filter(|card| card["zone"] == "hand").map(|card| card["holder"].to_string()).collect()
        };
        assert!(moves.iter().any(|asked| !holders_of_hands(asked).is_empty()));
        for message in moves.iter().chain(&ends) {
            let seat = message["seat"].to_string();
            assert!(holders_of_hands(message).iter().all(|holder| *holder == seat), "{message}");
        }
    }
}

#[test]
fn a_process_hears_each_games_number_and_all_the_events_that_are_no_secret() {
    for set in ["ref-clash", "ref-field", "ref-siege"] {
        let sandbox = with_scribe(set);
        matchups(&sandbox, "--players 'exec:sh scribe.sh,random' --games 2 --threads 1 --log games.jsonl");
        let (messages, log) = (heard(&sandbox).concat(), sandbox.read("games.jsonl"));
        for (line, number) in log.lines().zip(1..) {
            let game: Value = serde_json::from_str(line).unwrap();
            let own = Vec::from_iter(messages.iter().filter(|message| message["game"] == number));
            let (seat, last) = (&own[0]["seat"], own[own.len() - 1]);
            assert_eq!(
                (&last["type"], &game["seats"][seat.as_str().unwrap()]["player"]),
                (&json!("end"), &json!("exec:sh scribe.sh"))
            );
            let told = Vec::from_iter(own.iter().flat_map(|message| message["events"].as_array().unwrap()));
            let all = Vec::from_iter(game["events"].as_array().unwrap());
            let pick = |events: &[&Value], is_wanted: &dyn Fn(&Value) -> bool| {
                Vec::from_iter(events.iter().filter(|event| is_wanted(event)).map(ToString::to_string))
            };
            let is_shared = |event: &Value| match event["type"].as_str().unwrap() {
                "draw" => event["seat"] == *seat,
                kind => ["reveal", "damage", "death", "turn", "end"].contains(&kind),
            };
            assert_eq!(pick(&told, &is_shared), pick(&all, &is_shared));
            let is_secret = |event: &Value| event["type"] == "draw" && event["seat"] != *seat;
            assert!(pick(&told, &is_secret).is_empty() && !pick(&all, &is_secret).is_empty());
        }
    }
}

#[test]
fn a_process_hears_the_events_outside_sim_too() {
    for command in
        ["play horde tide", "balance --games 2 --threads 1", "compare card.smith.attack=9 horde tide --games 2"]
    {
        let sandbox = with_scribe("ref-clash");
        sandbox.json(&format!("{command} --players 'exec:sh scribe.sh' --seed 1"));
        let messages = heard(&sandbox).concat();
        let ends = of_type(&messages, "end");
        assert!(
            !ends.is_empty()
                && ends.iter().all(|end| end["events"].as_array().unwrap().last().unwrap()["type"] == "end")
        );
    }
}

#[test]
fn a_process_and_a_script_get_the_same_moves() {
    for (set, decks) in SETS.into_iter().zip(["horde tide", "coast abyss"]) {
        let sandbox = with_scribe(set);
        sandbox.write("first.rhai", "legal[0]");
        let [spoken, scripted] = ["exec:sh scribe.sh", "script:first.rhai"].map(|player| {
            sandbox.json(&format!("sim {decks} --players '{player},random' --games 6 --seed 1"))["matchups"].take()
        });
        assert_eq!(spoken, scripted);
    }
}

#[test]
fn hello_describes_the_set() {
    let sandbox = with_scribe("ref-field");
    sandbox.json("play coast abyss --players 'exec:sh scribe.sh,random' --patch 'effect.thorns.flags=[\"guard\"]'");
    let hello = &heard(&sandbox)[0][0];
    assert_eq!(hello["protocol"], 1);
    assert_eq!(
        hello["rules"],
        json!({ "hand": 3, "max_rounds": 200, "strong": 1.5, "weak": 0.7, "monsters": 3, "magic": 5 })
    );
    assert_eq!(hello["elements"]["dark"], json!({ "strong": [], "weak": ["fire"] }));
    assert_eq!(
        (&hello["races"]["troll"]["flags"], &hello["effects"]["thorns"]["flags"]),
        (&json!([]), &json!(["guard"]))
    );
    for id in ["bog-troll", "sap"] {
        let (told, shown) = (&hello["cards"][id], sandbox.json(&format!("card show {id}")));
        assert!(["text", "attack", "hp", "defense"].iter().all(|key| told[key] == shown[key]), "{told}");
    }
    assert!(hello["cards"]["bog-troll"]["hp"].is_number() && hello["cards"]["sap"]["text"].is_string());
    assert_eq!(hello["effects"]["thorns"]["text"], "Hurts whoever attacks it.");
    let sap = json!({ "name": "sap", "kind": "magic", "race": null, "amount": -15, "target": "foe", "position": 2 });
    assert!(sap.as_object().unwrap().iter().all(|(key, value)| hello["cards"]["sap"].get(key) == Some(value)));
}

#[test]
fn an_answer_may_have_windows_line_ends_a_byte_order_mark_and_more_keys() {
    let sandbox = with_scribe("ref-clash");
    let play = |form: &str| {
        let player = shlex::try_quote(&format!("exec:sh scribe.sh '{form}'")).unwrap().into_owned();
        matchups(&sandbox, &format!("--player {player} --player random --games 4 --threads 1"))
    };
    assert_eq!(play(r#"\357\273\277{ "why": [1, 2], "move": " %s" }\r\n"#), play(""));
}
