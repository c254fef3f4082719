use serde_json::{Value, json};

use super::{club, each};

#[test]
fn a_battle_settles_both_accounts() {
    let sandbox = club();
    // Bob has the first player whichever seat he gets, so he is always the one to concede.
    let mut seats = Vec::new();
    for seed in 1..=4 {
        let command = format!("battle bob ann --players human,greedy --seed {seed} --json");
        let battle = sandbox.run_with_input(&command, "concede\n").succeeds().json();
        assert_eq!(battle["id"], seed);
        assert_eq!(battle["seats"][battle["state"]["winner"].as_str().unwrap()], "ann");
        seats.push(battle["seats"]["a"].clone());
    }
    assert!(seats.contains(&json!("ann")) && seats.contains(&json!("bob")));
    let ann = json!({ "rank": 1, "name": "ann", "credits": 14, "elo": 120, "wins": 4, "losses": 0, "draws": 0 });
    let bob = json!({ "rank": 2, "name": "bob", "credits": 10, "elo": 60, "wins": 0, "losses": 4, "draws": 0 });
    assert_eq!(sandbox.json("scoreboard")["users"], json!([ann, bob]));
}

#[test]
fn a_draw_only_counts_as_a_draw() {
    let sandbox = club();
    sandbox.extend_set("rules.max_rounds = 1");
    sandbox.run("battle ann bob").succeeds().prints("drew after 1 round");
    assert_eq!(["draws", "elo", "credits"].map(|key| sandbox.figure("ann", key)), [1, 100, 10]);
    assert_eq!(sandbox.json("history")["battles"][0]["winner"], "draw");
    sandbox.run("scoreboard --csv").succeeds().prints("1,ann,100,0,0,1,10\n1,bob,100,0,0,1,10");
}

#[test]
fn a_battle_that_does_not_end_changes_nothing() {
    let sandbox = club();
    sandbox.refuses("battle ann ANN", "two different users");
    sandbox.refuses("battle ann cy", "there is no user `cy`");
    sandbox.refuses_input("battle ann bob --players human --record game.json", "1\n1\n1\n", "the input ended");
    sandbox.refuses_input("battle ann bob --players human", "1\n1\nquit\n", "does not count");
    sandbox.refuses("battle ann bob --record test.db", "is no replay");
    sandbox.refuses("battle ann bob --record no/game.json", "its folder does not exist");
    assert!(!sandbox.path("game.json").exists());
    sandbox.extend_set("rules.hand = 4");
    sandbox.edit(
        "cards/ref-clash/cards.toml",
        "attack = 25 }",
        "attack = 25, rules = [{ on = 'after', code = 'throw 1' }] }",
    );
    sandbox
        .refuses_input("battle bob ann --players human,random", "smith\n", "card `smith` failed")
        .says("duelsmith play ");
}

#[test]
fn a_replay_outlives_its_cards() {
    let sandbox = club();
    let fought = sandbox.json("battle ann bob --record game.json");
    let told = sandbox.run("replay 1").succeeds().prints("Round 1: ").stdout;
    let is_unchanged = || {
        for battle in ["1", "game.json"] {
            assert_eq!(sandbox.json(&format!("replay {battle}")), fought);
            assert_eq!(sandbox.run(&format!("replay {battle}")).succeeds().stdout, told);
        }
    };
    sandbox.edit("cards/ref-clash/cards.toml", "attack = 30", "attack = 99, name = 'Army'");
    is_unchanged();
    sandbox.write("cards/ref-clash/cards.toml", "broken [");
    is_unchanged();
    std::fs::remove_dir_all(sandbox.path("cards")).unwrap();
    is_unchanged();
}

#[test]
fn a_bad_replay_is_refused_and_a_sly_one_is_harmless() {
    let sandbox = club();
    sandbox.run("play --players random --record game.json").succeeds();
    sandbox.refuses("replay 7", "there is no battle 7");
    sandbox.refuses("replay lost.json", "lost.json does not exist");
    sandbox.refuses("replay cards/ref-clash/set.toml", "it is no replay");
    sandbox.refuses("replay test.db", "is no replay, as it is not text");
    sandbox.edit("game.json", "Round 1", "\\u001b[2J");
    assert!(!sandbox.run("replay game.json").succeeds().stdout.contains('\x1b'));
    sandbox.edit("game.json", "\"format\":1", "\"format\":3");
    sandbox.refuses("replay game.json", "from a newer duelsmith");
}

#[test]
fn history_follows_a_rename_and_survives_a_removal() {
    let sandbox = club();
    for command in ["battle ann bob", "user rename bob rob", "user add bob", "user grant bob tide", "deck set bob tide"]
    {
        sandbox.run(command).succeeds();
    }
    sandbox.run("battle ann bob").succeeds();
    sandbox.run("user remove rob").succeeds();
    let ids = |user| -> Vec<Value> {
        sandbox.json(&format!("history {user}"))["battles"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["id"].clone())
            .collect()
    };
    assert_eq!([ids("ann"), ids("bob"), ids("--limit 1")], [vec![2, 1], vec![2], vec![2]]);
    sandbox.run("history").succeeds().prints("rob");
    assert!(ids("--set ref-field").is_empty());
    sandbox.run("db check").succeeds();
}

#[test]
fn only_a_table_for_people_is_cut_short() {
    let sandbox = club();
    (0..24).for_each(|number| drop(sandbox.run(&format!("user add u{number}")).succeeds()));
    assert!(!sandbox.run("scoreboard").succeeds().says("--all shows the rest").stdout.contains("u23"));
    sandbox.run("scoreboard --all").succeeds().prints("u23");
    assert_eq!(each(&sandbox.json("scoreboard")["users"], "name").len(), 26);
    assert_eq!(each(&sandbox.json("scoreboard --top 2")["users"], "name"), ["ann", "bob"]);
}
