use crate::sandbox::Sandbox;

/// So many games that a refusal after the run would never come.
const ENDLESS: &str = "--games 1000000000000";

#[test]
fn a_flag_that_could_have_no_effect_is_wrong_usage() {
    let sandbox = Sandbox::with_set("ref-clash");
    for (command, reason) in [
        ("sim --shard 1/2 --seed 1 --precision 1", "--precision cannot go with --shard"),
        ("balance --shard 1/2 --seed 1 --precision 1", "--precision cannot go with --shard"),
        ("sim --shard 1/2", "needs --seed"),
        ("sim --shard 1/2 --seed 1 --html a.html", "give it to `duelsmith merge`"),
        ("sim --shard 1/2 --seed 1 --csv", "give it to `duelsmith merge`"),
        ("balance --shard 1/2 --seed 1 --check", "give it to `duelsmith merge`"),
        ("sim --shard 1/2 --seed 1 --watch", "--watch cannot"),
        ("sim --gauntlet", "name one"),
        ("sim --bot-timeout 1", "exec:"),
        ("sim horde tide --seed 1 --game 1 --html a.html", "--html"),
        ("merge a.json --patch card.smith.attack=1", "no effect"),
        ("merge a.json --seed 1", "--seed"),
        ("compare card.smith.attack=1 --shard 1/2", "--shard"),
        ("optimize --html a.html", "--html"),
        ("tune --precision 1", "--precision"),
        ("compare --patch card.smith.attack=1", "name the change"),
        ("compare horde tide", "the change comes first"),
        ("optimize --games 50", "at least 1,000"),
    ] {
        assert_eq!(sandbox.run(command).exits(2).says(reason).stdout, "", "{command}");
    }
}

#[test]
fn a_value_out_of_range_names_its_flag() {
    let sandbox = Sandbox::with_set("ref-clash");
    for (command, values) in [
        ("sim --games", "0 -1 1.5 1,00 99999999999999999999"),
        ("sim --threads", "0 99999"),
        ("sim --precision", "0 NaN 51"),
        ("sim --shard", "0/2 3/2 1/0 2 1/2/3"),
        ("balance --tolerance", "-1 inf"),
        ("tune --tolerance", "0"),
        ("compare x=1 --max-change", "-1 NaN"),
    ] {
        for value in values.split(' ') {
            sandbox.run(&format!("{command}={value}")).exits(2).says(command.rsplit(' ').next().unwrap());
        }
    }
}

#[test]
fn a_wrong_name_gets_the_nearest_right_one() {
    let sandbox = Sandbox::with_set("ref-clash");
    for (command, advice) in [
        ("sim hord tide", "did you mean `horde`?"),
        ("balance smiht", "did you mean `smith`?"),
        ("compare card.smiht.attack=1", "did you mean `smith`?"),
        ("compare nerfs.toml", "`nerfs.toml` does not exist"),
        ("compare --base cards", "is no game folder"),
        ("optimize --keep smiht", "did you mean `smith`?"),
        ("optimize --keep smith,diver,ranger,militia,leech", "room for 4 cards, and 5"),
        ("optimize --pool smith,diver", "needs 4 cards, and the pool has 2"),
        ("tune smiht", "did you mean `smith`?"),
    ] {
        sandbox.run(command).exits(1).says(advice);
    }
}

#[test]
fn a_bad_output_path_fails_before_the_run_and_harms_no_file() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("mine.txt", "smith");
    for command in ["sim --html", "balance --html", "compare card.smith.attack=1 --html", "tune --out"] {
        for path in ["absent/file.html", "cards", "mine.txt"] {
            sandbox.run(&format!("{command} {path} {ENDLESS}")).exits(1).says(&format!("cannot write `{path}`"));
        }
    }
    sandbox.run("sim hord --html new.html").exits(1);
    assert!(sandbox.read("mine.txt") == "smith" && !sandbox.path("new.html").exists());
}
