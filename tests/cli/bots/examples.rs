//! The bots in `examples/` and in the manual play.

use super::{SETS, matchups};
use crate::sandbox::{REPOSITORY, Sandbox, copy_folder};

fn assert_beats_random_on_any_threads(player: &str) {
    for set in SETS {
        let sandbox = Sandbox::with_set(set);
        copy_folder(format!("{REPOSITORY}/examples").as_ref(), &sandbox.path("examples"));
        let play = |games, threads| {
            matchups(&sandbox, &format!("--players '{player},random' --games {games} --threads {threads}"))
        };
        let result = play(if set == "ref-clash" { 300 } else { 80 }, 2);
        assert!(result[0]["ci95"][0].as_f64().unwrap() > 0.5, "{set}: {result}");
        assert_eq!(play(10, 1), play(10, 3));
    }
}

#[test]
fn the_rhai_example_beats_random() {
    assert_beats_random_on_any_threads("script:examples/bots/brawler.rhai");
}

#[test]
fn the_python_example_beats_random() {
    assert_beats_random_on_any_threads("exec:python3 examples/bots/brawler.py");
}

#[test]
fn the_manuals_bots_play() {
    let page = include_str!("../../../docs/bots.md").replace("\r\n", "\n");
    for (language, player) in [("rhai\n", "script:bot"), ("python\n", "exec:python3 bot")] {
        let source = page.split("```").find_map(|block| block.strip_prefix(language)).expect("the example");
        for set in SETS {
            let sandbox = Sandbox::with_set(set);
            sandbox.write("bot", source);
            assert_eq!(
                matchups(&sandbox, &format!("--players '{player},random' --games 4 --threads 1"))[0]["games"],
                4
            );
        }
    }
}

#[test]
fn a_wrong_player_is_wrong_usage() {
    let sandbox = Sandbox::with_set("ref-clash");
    for (flags, said) in [
        ("--players gredy", "did you mean `greedy`?"),
        ("--players search:0", "takes 1 to 1,000,000 iterations"),
        ("--players random:3", "takes nothing after it"),
        ("--players script:", "name the script"),
        ("--players exec", "name the command"),
        ("--players human", "only bots can play here"),
        ("--players 'exec:bot 1,2,random'", "--player X --player Y"),
        ("--player random --player greedy --player random", "names `random` twice"),
        ("--players exec:bot --bot-timeout 0", "from 0.001"),
        ("--bot-timeout 5", "only has an effect with an exec: player"),
    ] {
        sandbox.run(&format!("sim horde tide {flags}")).exits(2).says(said);
    }
}
