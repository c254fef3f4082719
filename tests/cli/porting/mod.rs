//! `examples/locm`, on a few cards in the format of that game's list.

use serde_json::{Value, json};

use crate::sandbox::{REPOSITORY, Run, Sandbox, copy_folder};

const CARDS: &str = include_str!("cardlist.txt");
const BRIDGE: &str = "exec:python3 examples/locm/bridge.py";

fn convert(sandbox: &Sandbox, cards: impl AsRef<[u8]>) -> Run {
    copy_folder(format!("{REPOSITORY}/examples/locm").as_ref(), &sandbox.path("examples/locm"));
    sandbox.write("cardlist.txt", cards);
    let mut command = sandbox.program("python3");
    command.args(["examples/locm/convert.py", "cardlist.txt", "."]);
    Run::of(command, "")
}

fn converted() -> Sandbox {
    let sandbox = Sandbox::empty();
    convert(&sandbox, CARDS).succeeds();
    sandbox
}

#[test]
fn the_converted_folder_passes_its_checks_and_tests() {
    let sandbox = converted();
    let checked = sandbox.json("check --deny-warnings");
    assert_eq!(checked["notes"], json!([]), "every script is compiled");
    assert!(sandbox.json("test")["passed"].as_u64() > Some(10));
    sandbox.run("card show c2").succeeds().prints("Gate \"Keeper\"").prints("You gain 2 hp.");
    // With these two, most abilities are on no card.
    convert(&sandbox, Vec::from_iter(CARDS.lines().filter(|line| line.starts_with(['2', '6']))).join("\n")).succeeds();
    sandbox.run("check --deny-warnings").succeeds();
    sandbox.run("test").succeeds();
}

#[test]
fn each_column_does_what_the_game_says() {
    let sandbox = converted();
    let after = |moves: &str| -> Value {
        let deck = "c1,c2,c4,c5,c6,c7,c3,c1,c1";
        sandbox.json(&format!("explain {deck} {deck} {moves}"))["state"].take()
    };
    let summoned = after("summon a2 1 end end");
    assert_eq!(["a", "b"].map(|seat| &summoned["players"][seat]["hp"]), [32, 29]);
    assert_eq!(summoned["players"]["a"]["hand"], 6);
    let monster =
        |moves, slot: &str| json!(["attack", "hp", "effects"].map(|key| after(moves)["cards"][slot][key].take()));
    assert_eq!(monster("summon a1 1 cast a3 a1 attack a1 b", "a1"), json!([3, 5, ["charge"]]));
    // A ward that an item removes stops nothing, and one that it leaves stops the damage.
    assert_eq!(monster("summon a2 1 end cast b4 a2", "a2"), json!([0, 3, ["guard"]]));
    assert_eq!(monster("summon a2 1 end cast b6 a2", "a2"), json!([1, 4, ["guard"]]));
    assert_eq!(monster("summon a2 1 end cast b5 a2", "a2"), json!([0, 1, []]));
    let players = after("cast a5 b")["players"].take();
    assert_eq!([&players["a"]["hp"], &players["b"]["hp"]], [31, 25]);
    assert_eq!(players["b"]["amounts"], json!({ "runes": 4, "extra-draws": 1, "bonus-mana": 0 }));
}

#[test]
fn a_bad_list_is_refused_with_its_line() {
    for (old, new, said) in [
        ("Mud Pup ; creature", "Mud Pup ; beast", "cardlist.txt:2: the type is 'beast'"),
        ("1 ; 2 ; 3 ;", "1 ; 2 ; 0 ;", "cardlist.txt:2: the defense is '0'; write a number from 1"),
        ("1 ; 2 ; 3 ;", "one ; 2 ; 3 ;", "cardlist.txt:2: the cost is 'one'"),
        ("---G-W", "GW", "cardlist.txt:3: the abilities are 'GW'"),
        ("3 ; Night", "2 ; Night", "cardlist.txt:4: the number is taken by the card in line 3"),
        ("Night Mare", "mud-pup", "cardlist.txt:4: the name is taken by the card in line 2"),
        ("Spurs ; itemGreen ; 0 ;", "Spurs", "cardlist.txt:6: this has 8 of the columns"),
        ("0 ; 0 ; -9", "0 ; 0 ; 0", "cardlist.txt:9: this item does nothing"),
        (CARDS, "", "cardlist.txt has no cards"),
    ] {
        let sandbox = Sandbox::empty();
        convert(&sandbox, CARDS.replace(old, new)).exits(1).says(said);
        assert!(!sandbox.path("cards").exists());
    }
    convert(&Sandbox::empty(), b"1 ; \xff").exits(1).says("is not UTF-8");
}

#[test]
fn the_converter_replaces_only_what_it_wrote() {
    let sandbox = converted();
    convert(&sandbox, CARDS.replace("Mud Pup", "Mud Dog")).succeeds();
    sandbox.edit("cards/locm/set.toml", "lanes = 2", "lanes = 3");
    convert(&sandbox, CARDS).exits(1).says("set.toml is not as convert.py wrote it");
    assert!(sandbox.read("cards/locm/set.toml").contains("lanes = 3"));
    assert!(sandbox.read("cards/locm/cards.toml").contains("Mud Dog"));
}

fn with_bot() -> Sandbox {
    let sandbox = converted();
    sandbox.write("bot.py", include_str!("bot.py"));
    sandbox
}

#[test]
fn a_bot_of_that_game_wins_in_both_seats_through_the_bridge() {
    let sandbox = with_bot();
    sandbox.write("idle.rhai", "\"end\"");
    let players = format!("--players '{BRIDGE} python3 bot.py heard,script:idle.rhai'");
    let run = sandbox.run(&format!("--json sim same-random same-random {players} --games 4 --threads 1 --seed 1"));
    let run = run.succeeds().says("bridge: games 4,");
    assert_eq!(run.json()["matchups"][0]["wins_a"], 4);
    assert!(!run.stderr.contains("made 0") && !run.stderr.contains("skipped 0"), "{}", run.stderr);
}

#[test]
fn the_bot_is_told_a_draft_and_its_turns_in_its_own_protocol() {
    let sandbox = with_bot();
    let deck = ["c2"; 30].join(",");
    let players = format!("--player '{BRIDGE} python3 bot.py first' --player '{BRIDGE} python3 bot.py second'");
    let patch = "--patch rules.max_rounds=4 --patch card.c2.numbers.opponent_loss=7";
    sandbox.run(&format!("sim {deck} {deck} {players} {patch} --seed 1 --game 1")).succeeds();
    let [first, second] = ["first", "second"].map(|file| sandbox.read(file).replace("\r\n", "\n"));
    let offer = "2 -1 0 0 1 1 4 ---G-W 2 -7 1 -1\n".repeat(3);
    assert!(
        first.contains(&format!("30 0 29 25 0\n30 0 29 25 0\n0 0\n3\n{offer}30 1 25 25 1\n30 1 25 25 1\n5 0\n5\n"))
    );
    // A broken rune is a second draw, and the other's summon has brought them one too.
    let turn = second.split_once(&format!("30 0 30 25 0\n0 0\n3\n{offer}")).unwrap().1;
    let (players, cards) = turn.split_once("2 SUMMON ").unwrap();
    assert_eq!(players, "23 2 23 20 2\n32 1 25 25 2\n4 1\n");
    let number = cards.split(' ').next().unwrap();
    assert!(cards.contains(&format!("\n2 {number} -1 0 1 1 4 ---G-W 2 -7 1 1\n")), "{cards}");
}

#[test]
fn a_bot_that_fails_is_never_scored() {
    let sandbox = converted();
    sandbox.write("picker.py", "while True:\n    if input().count(' ') == 0: print('PICK 0', flush=True)");
    sandbox.write("parrot.py", "print(input())");
    for (bot, said) in [
        ("no-such-bot", "bridge: cannot start no-such-bot"),
        ("python3 -c pass", "bridge: the bot ended without an answer"),
        ("python3 parrot.py", "in the draft"),
        ("python3 picker.py", "bridge: the bot answered 'PICK 0', which is no action"),
    ] {
        let players = format!("--players '{BRIDGE} --quiet {bot},random'");
        sandbox.run(&format!("sim random random {players} --games 2 --threads 1")).exits(1).says(said);
    }
}

#[test]
fn two_same_random_decks_are_one_list() {
    let sandbox = Sandbox::with_set("ref-siege");
    let lists = |decks: &str, game: u32| {
        let state = sandbox.json(&format!("sim {decks} --players random --seed 1 --game {game}"))["state"].take();
        ["a", "b"]
            .map(|seat| Vec::from_iter((1..=30).map(|at| state["cards"][format!("{seat}{at}")]["id"].to_string())))
    };
    let ([a, b], [other, _]) = (lists("same-random same-random", 1), lists("same-random same-random", 2));
    assert!(a == b && a != other);
    let [a, b] = lists("random random", 1);
    assert_ne!(a, b);
}

#[test]
fn the_manual_quotes_the_port_as_it_is() {
    let sandbox = converted();
    let files = ["set", "abilities", "players", "cards", "tests"].map(|file| format!("cards/locm/{file}.toml"));
    let port: String =
        files.iter().map(String::as_str).chain(["scripts/locm/draw.rhai"]).map(|it| sandbox.read(it)).collect();
    let page = include_str!("../../../docs/porting.md").replace("\r\n", "\n");
    for (language, text) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        let source = match language {
            "toml" | "rhai" => &port,
            "text" => CARDS,
            _ => continue,
        };
        for part in text.split("\n\n") {
            assert!(source.replace("\r\n", "\n").contains(part), "the port lacks:\n{part}");
        }
    }
}
