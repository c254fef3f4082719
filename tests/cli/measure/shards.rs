use serde_json::Value;

use super::untimed;
use crate::sandbox::Sandbox;

const SIM: &str = "sim horde tricks random --games 101 --seed 1";

fn save(sandbox: &Sandbox, file: &str, command: &str) {
    sandbox.write(file, sandbox.run(command).succeeds().stdout);
}

fn with_shards(command: &str, count: u32) -> Sandbox {
    let sandbox = Sandbox::with_set("ref-clash");
    (1..=count)
        .for_each(|index| save(&sandbox, &format!("{index}.json"), &format!("{command} --shard {index}/{count}")));
    sandbox
}

#[test]
fn merged_shards_equal_the_whole_run() {
    for (command, count) in [
        (SIM, 3),
        ("sim --set ref-field --games 33 --players greedy,random --seed 2", 4),
        ("sim horde --games 2 --seed 3", 5),
        ("balance --games 501 --tolerance 2.3 --seed 4", 3),
        ("balance gust --set ref-field --games 300 --seed 5", 1),
    ] {
        let sandbox = with_shards(command, count);
        let files: Vec<String> = (1..=count).rev().map(|index| format!("{index}.json")).collect();
        let merge = format!("merge {}", files.join(" "));
        assert_eq!(untimed(sandbox.json(&merge)), untimed(sandbox.json(command)), "{command}");
        let csv = |command: &str| sandbox.run(&format!("{command} --csv")).succeeds().stdout;
        assert_eq!(csv(&merge), csv(command));
    }
}

#[test]
fn shards_may_be_piped_reformatted_or_saved_by_powershell() {
    let sandbox = with_shards(SIM, 2);
    let whole = untimed(sandbox.json(SIM));
    let both = sandbox.read("1.json") + &sandbox.read("2.json");
    assert_eq!(untimed(sandbox.run_with_input("merge - --json", &both).succeeds().json()), whole);

    let mut sorted: Value = serde_json::from_str(&sandbox.read("1.json")).unwrap();
    sorted.sort_all_objects();
    sandbox.write("1.json", sorted.to_string().replace(".0,", ","));
    let windows = format!("\u{feff}{}", sandbox.read("2.json").replace('\n', "\r\n"));
    sandbox.write("2.json", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(untimed(sandbox.json("merge 1.json 2.json")), whole);
}

#[test]
fn merge_names_what_is_missing_repeated_or_damaged() {
    let sandbox = with_shards(SIM, 3);
    let refusal = |files: &str| sandbox.run(&format!("merge {files}")).exits(1);
    refusal("1.json 3.json").says("shard 2/3 is missing");
    refusal("2.json").says("shards 1/3, 3/3 are missing");
    refusal("1.json 2.json 3.json 2.json").says("shard 2/3 is repeated");
    refusal("1.json 2.json 4.json").says("`4.json` does not exist");
    let good = sandbox.read("3.json");
    for (content, problem) in [
        (String::new(), "is empty"),
        (good[..good.len() / 2].to_owned(), "is cut short"),
        (format!("Welcome to host-a\n{good}"), "is not a shard's JSON"),
        ("[]".to_owned(), "is not a shard"),
        (sandbox.json(SIM).to_string(), "is not a shard"),
        (good.replace("\"index\": 3", "\"index\": 0"), "was changed"),
        (good.replacen("\"at_round_limit\": ", "\"at_round_limit\": 1", 1), "was changed"),
        (good.replace(env!("CARGO_PKG_VERSION"), "0.0.1"), "is from duelsmith 0.0.1"),
    ] {
        sandbox.write("3.json", content);
        assert_eq!(refusal("1.json 2.json 3.json").says(&format!("`3.json` {problem}")).stdout, "");
    }
}

#[test]
fn merge_names_the_shard_of_another_run_and_how_it_differs() {
    let sandbox = with_shards(SIM, 3);
    for (command, difference) in [
        ("sim horde tricks random --games 101 --seed 2 --shard 1/3", "--seed `2`"),
        ("sim horde tricks random --games 102 --seed 1 --shard 1/3", "--games `102`"),
        ("sim horde tide random --games 101 --seed 1 --shard 1/3", "decks `horde tide random`"),
        ("balance --games 101 --seed 1 --shard 1/3", "command `balance`"),
        (&format!("{SIM} --shard 1/3 --patch card.smith.attack=1"), "content"),
        (&format!("{SIM} --shard 1/3 --players random"), "--players `random,random`"),
        (&format!("{SIM} --shard 1/3 --gauntlet"), "--gauntlet"),
        (&format!("{SIM} --shard 1/4"), "number of shards `4`"),
    ] {
        save(&sandbox, "1.json", command);
        sandbox
            .run("merge 1.json 2.json 3.json")
            .exits(1)
            .says(&format!("`1.json` is from another run: it has {difference}"));
    }
}

#[test]
fn the_gate_belongs_to_the_merge() {
    with_shards("balance --games 1000 --seed 1 --tolerance 0 --players random", 2)
        .run("merge 1.json 2.json --check")
        .exits(3)
        .prints("from 2 shards");
    with_shards(SIM, 1).run("merge 1.json --check").exits(2).says("shards of `sim`");
}
