use crate::sandbox::{FIXTURES, Run, Sandbox};

fn run_in(sandbox: &Sandbox, directory: &str, arguments: &str) -> Run {
    let mut command = sandbox.command(arguments);
    command.current_dir(sandbox.path(directory));
    Run::of(command, "")
}

#[test]
fn the_set_is_the_one_named_or_stood_in_or_alone() {
    let sandbox = Sandbox::with_fixtures();
    sandbox.run("card list").exits(1).says("--set: ref-clash, ref-field");
    sandbox.run("card list --set ref-feild").exits(1).says("did you mean `ref-field`?");
    run_in(&sandbox, "cards/ref-field", "card list").succeeds().prints("storm-hawk");
    run_in(&sandbox, "cards/ref-field", "card list --set RefClash").succeeds().prints("militia");
    run_in(&sandbox, "cards/ref-field", "check").succeeds().prints("ref-clash, ref-field");
    for other in ["cards/ref-clash", "cards/ref-siege"] {
        std::fs::remove_dir_all(sandbox.path(other)).unwrap();
    }
    run_in(&sandbox, "scripts", "card list").succeeds().prints("storm-hawk");
}

#[test]
fn a_patch_narrows_check_to_one_set() {
    let sandbox = Sandbox::with_fixtures();
    sandbox.run("check --patch card.smith.attack=26").exits(1).says("choose one with --set");
    run_in(&sandbox, "cards/ref-clash", "check --patch card.smith.attack=26").succeeds().prints("Checked ref-clash (");
}

#[test]
fn check_and_test_never_fall_back_to_the_built_in_folder() {
    let sandbox = Sandbox::empty();
    sandbox.run("card list").succeeds();
    sandbox.run("check").exits(1).says("duelsmith init");
    sandbox.run("test").exits(1).says("duelsmith init");
}

#[test]
fn a_named_folder_must_be_a_game_folder() {
    let sandbox = Sandbox::empty();
    sandbox.run("card list --dir nowhere").exits(1).says("--dir: `nowhere` does not exist");
    sandbox.run(&format!("card list --dir '{FIXTURES}/cards/ref-clash'")).exits(1).says("did you mean");
}

#[test]
fn patches_come_from_files_and_lines_in_order() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("nerf.toml", "[card.smith]\nattack = 7001\nname = 'Tinker'");
    sandbox.run("card show smith --patch nerf.toml --patch card.smith.damage=702").prints("Tinker").prints("702");
    sandbox.run("card list --patch nerv.toml").exits(1).says("`nerv.toml` does not exist");
    sandbox.run("card list --patch card.smith.attack=-1").exits(1).says("--patch:1:19");
    sandbox.run("card list --patch effect.bufff.amount=1").succeeds().says("did you mean `buff`?");
}
