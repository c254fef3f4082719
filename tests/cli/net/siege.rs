//! Turns of many moves, and secret deck lists, over a network.

use serde_json::{Value, json};

use super::join::{assert_told_once, join};
use super::server::{Caller, Server, seat, together};
use crate::sandbox::Sandbox;

/// Both decks have a monster that attacks at once and a trap, and no card in common.
const SET: &str = r#"
    set.mode = "siege"
    rules = { deck = 8, copies = 4, hand = 5, start_mana = 2 }
    deck.reds.cards = ["ruby", "ruby", "ruby", "ruby", "garnet", "garnet", "jasper", "jasper"]
    deck.blues.cards = ["azure", "azure", "azure", "azure", "cobalt", "cobalt", "indigo", "indigo"]
    [card]
    ruby = { kind = "monster", cost = 0, attack = 1, hp = 1, flags = ["ready"] }
    azure = { kind = "monster", cost = 0, attack = 1, hp = 1, flags = ["ready"] }
    garnet = { kind = "monster", cost = 9, attack = 9, hp = 9, abilities.roar.rules = [{ add_attack = 1 }] }
    cobalt = { kind = "monster", cost = 9, attack = 9, hp = 9, abilities.roar.rules = [{ add_attack = 1 }] }
    jasper = { kind = "magic", cost = 1, trap = true, rules = [{ on = "died", of = "foe", draw = 1 }] }
    indigo = { kind = "magic", cost = 1, trap = true, rules = [{ on = "died", of = "foe", draw = 1 }] }
"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_set("gems");
    sandbox.write("cards/gems/set.toml", SET);
    sandbox
}

fn battle(server: &Server) -> ([Caller; 2], String) {
    seat([server.player("ann", "reds"), server.player("bob", "blues")])
}

fn first_of(view: &Value, verb: &str) -> Option<String> {
    let legal = view["legal"].as_array().unwrap().iter().map(|made| made.as_str().unwrap());
    legal.into_iter().find(|made| made.starts_with(verb)).map(str::to_owned)
}

#[test]
fn no_reply_names_a_hidden_card_or_tells_two_apart() {
    let sandbox = sandbox();
    let server = Server::start(&sandbox, "");
    let ([a, b], battle) = battle(&server);
    let mut replies = vec![a.post("/pick?wait=0", json!("end")).ok()];
    // A hand of 7 of the 8 cards has a trap in it.
    for verb in ["cast", "summon", "end"] {
        let made = first_of(&b.get(&battle).ok(), verb).unwrap();
        b.post("/pick?wait=0", json!(made)).ok();
        replies.push(a.get(&battle).ok());
    }
    let theirs = b.get(&battle).ok();
    let mut hidden = theirs["state"]["cards"].as_object().unwrap().clone();
    hidden.retain(|_, card| card["holder"] == "b" && card["zone"] != "field");
    assert_eq!(hidden.len(), 7);
    let own = first_of(replies.last().unwrap(), "summon").unwrap();
    let attacker = own.trim_start_matches("summon ");
    replies.push(a.post("/pick", json!(own)).ok());
    for form in ["summon _", "cast _", "use _", "use _ roar", "attack _ b", &format!("attack {attacker} _"), "choose _"]
    {
        let refusal =
            |slot: &String| a.send("POST", "/pick", form.replace('_', slot)).is(400).to_string().replace(slot, "_");
        let refusals = Vec::from_iter(hidden.keys().map(refusal));
        assert!(refusals.iter().all(|refusal| *refusal == refusals[0]), "{refusals:#?}");
    }
    for (_, card) in &hidden {
        let misspelt = format!("{}x", card["id"].as_str().unwrap());
        replies.push(
            a.send("POST", "/pick", format!("cast {misspelt}")).is(400).to_string().replace(&misspelt, "").into(),
        );
    }
    replies.extend(["/battles", "/scoreboard", "/cards", "/deck", "/tradings"].map(|path| a.get(path).ok()));
    replies.push(server.user("cy").get(&battle).is(403));

    let told = Value::from(replies).to_string();
    let words = Vec::from_iter(told.split(|letter: char| !letter.is_alphanumeric()));
    for (slot, card) in &hidden {
        assert!(!words.contains(&slot.as_str()), "{slot} in {told}");
        assert!(card["attack"] == 1 || !told.contains(card["id"].as_str().unwrap()), "{card} in {told}");
    }
    assert!(told.contains("b lays a trap"));
}

#[test]
fn a_move_that_is_sent_twice_in_a_turn_is_made_once() {
    let sandbox = sandbox();
    let server = Server::start(&sandbox, "");
    let ([a, _], battle) = battle(&server);
    let pick = |moves: Value| a.post("/pick", json!({ "move": 0, "rounds": 0, "moves": moves }));
    assert_eq!(pick(json!(0)).ok()["state"]["moves"], 1);
    pick(json!(0)).refuses(400, "`moves` was 0, and it is 1");
    pick(Value::Null).refuses(400, "send the state's `moves` with it");
    pick(json!(1)).ok();
    assert_eq!(a.get(&battle).ok()["state"]["moves"], 2);
}

#[test]
fn a_person_and_a_bot_join_and_finish_a_battle() {
    let sandbox = Sandbox::with_set("ref-siege");
    sandbox.edit("cards/ref-siege/set.toml", "[economy]", "[rules]\nlife = 8\nlanes = 2\nlane_size = 3\n[economy]");
    let server = Server::start(&sandbox, "");
    let flags = ["-u ann --register", "-u bob --register --packs 2 --deck random --player greedy"];
    let [person, _] = together(&flags, |flags| join(&server.url, flags, &"1\n".repeat(500)).succeeds());
    let mut replay = sandbox.json("replay 1");
    assert_eq!(replay["state"]["over"], true);
    // The replay also tells what the person was not told.
    replay["events"].as_array_mut().unwrap().retain(|event| event["type"] == "turn" || event["type"] == "damage");
    assert_told_once(&person, &replay);
    person.says("── lane 2 ──").prints("Battle 1: ");
}
