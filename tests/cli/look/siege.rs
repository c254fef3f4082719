//! Looking at a set in which cards cost mana.

use serde_json::json;

use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    Sandbox::with_set("ref-siege")
}

#[test]
fn cards_are_sorted_and_filtered_by_cost() {
    let sandbox = sandbox();
    let listed = |flags: &str| {
        let list = sandbox.json(&format!("card list {flags}"));
        let cards = list["cards"].as_array().unwrap().iter();
        Vec::from_iter(cards.map(|card| format!("{} {}", card["id"].as_str().unwrap(), card["cost"])))
    };
    assert_eq!(listed("--min-cost 4 --kind monster --sort cost"), ["titan 8", "ogre 5", "boar 4"]);
    assert_eq!(listed("--cost 0,8"), ["recruit 0", "titan 8", "windfall 0"]);
    assert_eq!(listed("--max-cost 0"), ["recruit 0", "windfall 0"]);
    assert!(!sandbox.run("card list").succeeds().prints("cost").stdout.contains("defense"));
    sandbox.run("card list --max-cost 2 --set ref-field").exits(1).says("--max-cost: cards cost no mana in field mode");
}

#[test]
fn a_card_shows_its_costs_in_a_terminal_and_on_paper() {
    let sandbox = sandbox();
    sandbox.run("card show sage").succeeds().prints("cost 3   attack 1   hp 4").prints("Use ponder for 2 mana");
    assert_eq!(sandbox.json("card show druid")["options"][1]["cost"], 1);
    assert_eq!(sandbox.json("card show fireball")["targets"][0]["players"], true);
    let page = sandbox.run("card sheet titan windfall").succeeds().stdout;
    let costs = page.split(r#"<span class="cost""#).skip(1).map(|rest| rest.split(['>', '<']).nth(1).unwrap());
    assert_eq!(Vec::from_iter(costs), ["8", "0"]);
    assert!(!sandbox.run("card sheet --set ref-field").succeeds().stdout.contains(r#"class="cost""#));
}

#[test]
fn the_rules_have_the_sets_own_numbers() {
    let sandbox = sandbox();
    let numbers = "life = 20\nmax_life = 25\nlanes = 2\nlane_size = 3\nstart_mana = 1\nmana_growth = 2\ndraws = 2";
    sandbox.write("other.toml", format!("[rules]\n{numbers}\nopen_decks = true"));
    let page = sandbox.run("rules --patch other.toml").succeeds().stdout.replace('\n', " ");
    for part in [
        "Deck lists are open. Each player has 20 hp, and can be healed up to 25.",
        "refilled to 3 in your first turn, and to 2 more in each next one, up to 10. You then draw 2 cards",
        "There are 2 lanes, each with room for 3 monsters",
        "A player at 0 hp has lost. After 200 turns",
    ] {
        assert!(page.contains(part), "no {part:?} in {page}");
    }
    let rules = sandbox.json("rules")["rules"].take();
    assert_eq!([&rules["deck"], &rules["copies"], &rules["second_hand"], &rules["lane_size"]], [30, 2, 4, 7]);
}

#[test]
fn explain_ends_with_both_players_and_their_zones() {
    let (sandbox, command) = (sandbox(), "explain raid bastion summon a1 end summon b1 end summon a3 attack a3 b");
    let board = "After 2 turns, with a to move:
  a: hp 30/30, mana 1/2, 3 in hand, 25 in deck
    a1  squire  field  cost 1  hp 2/2  attack 1          can attack
    a3  scout   field  cost 1  hp 1/1  attack 2  charge
    a2  squire  hand   cost 1  hp 2/2  attack 1
";
    sandbox.run(command).succeeds().prints(board).prints("  b: hp 28/30").prints("    deck: b6 sentry, b7 leech,");
    let told = sandbox.json(command);
    assert_eq!((&told["state"]["turn"], &told["state"]["players"]["b"]["hp"]), (&json!("a"), &json!(28)));
    assert_eq!(told["legal"], json!(["summon a2", "summon a4", "attack a1 b1", "attack a1 b", "end"]));
}

#[test]
fn a_deck_has_a_row_for_each_card_and_a_mana_curve() {
    let sandbox = sandbox();
    let curve = "2.9 on average:
  1 mana   6 ██░░░░
  2 mana   8 ████░░░░
  3 mana   8 ████████
  4 mana   4 ░░░░
  5 mana   2 ██
  6 mana   0
  7 mana   0
  8 mana   2 ██
";
    let shown = sandbox.run("deck show bastion").succeeds().prints(curve).prints("17, 18");
    assert_eq!(shown.stdout.matches("titan").count(), 1);
    let sheet = sandbox.run("deck show bastion --csv").succeeds().prints("type,cost,attack");
    assert_eq!(sheet.stdout.lines().filter(|row| row.contains("titan")).count(), 2);
    assert!(!sandbox.run("deck show coast --set ref-field").succeeds().stdout.contains("curve"));
}
