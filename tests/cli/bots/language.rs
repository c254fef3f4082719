//! Outside bots on sets that use the whole card language.

use serde_json::{Value, json};

use crate::sandbox::{REPOSITORY, Sandbox, copy_folder};

#[test]
fn the_examples_play_them() {
    for set in ["full-field", "full-clash"] {
        let sandbox = Sandbox::with_language(set);
        copy_folder(format!("{REPOSITORY}/examples").as_ref(), &sandbox.path("examples"));
        for player in ["script:examples/bots/brawler.rhai", "exec:python3 examples/bots/brawler.py"] {
            let result =
                sandbox.json(&format!("sim tricks brawl --players '{player},random' --games 8 --threads 1 --seed 1"));
            assert_eq!(result["matchups"][0]["games"], 8);
        }
    }
}

#[test]
fn a_script_gets_the_choice_and_the_targets_of_each_move() {
    let sandbox = Sandbox::with_language("full-field");
    let script = r#"
        for option in moves {
            let words = option.verb;
            if option.card != () { words += " " + option.card; }
            if option.choice != () { words += ` ${option.choice}`; }
            for target in option.targets { words += " " + target; }
            if words != option.move { throw words; }
            if option.targets.len == 2 { print("two targets"); }
            if option.choice == 2 { print("a second choice"); }
        }
        print(`${card("hex").options[1].id} ${card("snare").trap} ${card("lord").numbers.bonus}`);
        moves[roll(moves.len) - 1]
    "#;
    sandbox.write("bot.rhai", script);
    let run = sandbox.run("sim tricks brawl --players script:bot.rhai --games 4 --threads 1 --seed 1").succeeds();
    run.says("two targets").says("a second choice").says("steal true 4");
}

#[cfg(unix)]
#[test]
fn hello_has_every_part_of_a_card_and_no_hidden_effect() {
    let sandbox = Sandbox::with_language("full-field");
    sandbox.write(
        "bot.sh",
        r#"tee heard | while read -r line; do case $line in '{"type":"move"'*) echo '{"move":"concede"}';; esac; done"#,
    );
    sandbox.run("play tricks brawl --players 'exec:sh bot.sh,random'").succeeds();
    let heard = sandbox.read("heard");
    assert!(!heard.contains("tally"));
    let hello: Value = serde_json::from_str(heard.lines().next().unwrap()).unwrap();
    let (cards, foe) = (&hello["cards"], json!({ "side": "foe", "zone": "field", "position": null }));
    assert_eq!([&cards["lord"]["tags"], &cards["mimic"]["flags"]], [&json!(["wolf"]), &json!(["guard"])]);
    assert_eq!(cards["duel"]["targets"][1], foe);
    assert_eq!(cards["mimic"]["abilities"][0], json!({ "id": "mirror", "name": "Mirror", "targets": [foe] }));
    assert_eq!(hello["players"]["b"]["abilities"][1]["id"], "pray");
}
