use crate::sandbox::Sandbox;

#[test]
fn each_start_passes_check_and_test() {
    let sandbox = Sandbox::empty();
    let starts = [
        ("'My Game'", "", "my-game"),
        ("b", "--mode field", "b"),
        ("c", "--mode siege", "c"),
        ("field", "--from field", "my-field"),
    ];
    for (folder, flags, set) in starts {
        assert_eq!(sandbox.json(&format!("init {folder} {flags}"))["set"], set);
        sandbox.run(&format!("--dir {folder} check --deny-warnings")).succeeds();
        assert!(sandbox.json(&format!("--dir {folder} test"))["passed"].as_u64().unwrap() >= 2);
    }
    assert_eq!(sandbox.json("--dir field card list")["cards"], sandbox.json("--set field card list")["cards"]);
}

/// Siege takes too long to train.
#[test]
fn the_clash_and_field_starts_pass_review() {
    let sandbox = Sandbox::empty();
    for mode in ["clash", "field"] {
        sandbox.run(&format!("init {mode}-game --mode {mode}")).succeeds();
        let review = "review --check --train-games 4000 --effort 0.2 --seed 1";
        sandbox.run(&format!("--dir {mode}-game {review}")).succeeds();
    }
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = Sandbox::empty();
    sandbox.write("game/scripts/undertow.rhai", "mine");
    sandbox.run("init game").exits(1).says("a different `scripts/undertow.rhai`");
    assert!(!sandbox.path("game/cards").exists());

    sandbox.write("game/.taplo.toml", "mine");
    sandbox.run("init game --mode field").succeeds();
    sandbox.run("init game --mode field").exits(1).says("the set `game`");
    sandbox.run("init game --mode field --id second").succeeds();
    assert_eq!([sandbox.read("game/.taplo.toml"), sandbox.read("game/scripts/undertow.rhai")], ["mine"; 2]);
}

#[test]
fn a_failure_halfway_leaves_nothing() {
    let sandbox = Sandbox::empty();
    sandbox.write("game/scripts", "a file in the folder's place");
    sandbox.run("init game").exits(1).says("cannot write");
    assert_eq!(std::fs::read_dir(sandbox.path("game")).unwrap().count(), 1);
}

#[test]
fn editors_get_the_schema_and_the_definitions() {
    let sandbox = Sandbox::empty();
    sandbox.run("init . --id game").succeeds();
    assert!(sandbox.read("cards/game/set.toml").starts_with("#:schema ../../duelsmith.schema.json\n"));
    sandbox.write("duelsmith.schema.json", "stale");
    sandbox.run("schema --write").succeeds();
    let schema = sandbox.run("schema").succeeds();
    assert_eq!(sandbox.read("duelsmith.schema.json"), schema.stdout);
    assert_eq!(schema.json()["definitions"]["rule"]["properties"]["scale_attack"]["maximum"], 1000);
    let definitions =
        sandbox.run("schema --rhai").prints("fn stack(card: Card, effect: String, n: int | float) -> ();");
    assert_eq!(sandbox.read("scripts/duelsmith.d.rhai"), definitions.stdout);
}
