use super::each;
use crate::sandbox::{Run, Sandbox};

/// Enough answers for any game.
fn always_first() -> String {
    "1\n".repeat(400)
}

#[test]
fn a_newcomer_is_in_a_game_with_no_set_up() {
    let sandbox = Sandbox::empty();
    for command in ["play", "play --set field"] {
        let run = sandbox.run_with_input(command, &always_first()).succeeds().says("Your move (1").prints("Seed ");
        assert!(run.stderr.contains("wins the battle") || run.stderr.contains("is a draw"));
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn the_prompt_shows_what_the_cards_do_and_tells_every_public_event() {
    for (set, decks, shown) in [
        ("ref-clash", "drakes horde", ["Goblins are too afraid to hurt it.", "When it wins, the excess damage"]),
        ("ref-field", "peaks abyss", ["Hurts whoever attacks it.", "100/100"]),
    ] {
        let run = Sandbox::with_set(set).run_with_input(&format!("play {decks} --seed 1 --json"), &always_first());
        let run = run.succeeds().says(shown[0]).says(shown[1]);
        let game = run.json();
        for (kind, text) in each(&game["events"], "type").into_iter().zip(each(&game["events"], "text")) {
            assert_eq!(run.stderr.contains(text), kind != "draw", "{text}");
        }
    }
}

#[test]
fn a_move_can_be_typed_in_many_ways_and_a_slip_costs_nothing() {
    let sandbox = Sandbox::with_set("ref-clash");
    let play = |answer: &str| {
        let input = format!("\u{feff}help\r\n\n0\n99\nplya a1\nb1\nhlep\n\x1b[2J\ncards\ntable\n{answer}\r\nCONCEDE");
        sandbox.run_with_input("play horde plain --patch rules.hand=4 --seed 1 --json", &input).succeeds()
    };
    for answer in ["2", "play a2", " PLAY Ork Brute ", "a2", "ork-brute"] {
        assert_eq!(play(answer).json()["moves"][0], "play a2", "{answer}");
    }
    let run = play("1").says("they go from 1 to 4").says("did you mean `play`?").says("did you mean `help`?");
    assert!(run.stderr.contains("`play b1` is not a legal move") && !run.stderr.contains('\x1b'));
    assert_eq!(run.json()["state"]["winner"], "b");
}

#[test]
fn a_field_move_needs_no_verb() {
    let sandbox = Sandbox::with_set("ref-field");
    let input = "storm hawk\nb1\na2 b1\nb1\nquit\n";
    let game = sandbox.run_with_input("play coast abyss --players human --json", input).succeeds().json();
    assert_eq!(game["moves"], serde_json::json!(["summon a2", "summon b1", "attack a2 b1", "attack b1 a2"]));
    assert_eq!(game["state"]["over"], false);
}

#[test]
fn a_seed_fixes_the_decks_and_the_game() {
    for set in ["ref-clash", "ref-field"] {
        let sandbox = Sandbox::with_set(set);
        let game = sandbox.json("play random --players greedy,random");
        assert_eq!(sandbox.json(&format!("play random --player greedy --player random --seed {}", game["seed"])), game);
        assert_eq!(game["state"]["over"], true);
    }
}

#[test]
fn wrong_players_are_wrong_usage() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.run("play --players humna").exits(2).says("did you mean `human`?");
    sandbox.run("play --players greedy,greedy,random").exits(2).says("--player X --player Y");
    sandbox.run("play horde tide plain").exits(2);
}

#[cfg(unix)]
#[test]
fn a_fault_names_a_command_that_meets_it_again() {
    let sandbox = super::club();
    sandbox.write(
        "scripts/leech.rhai",
        "if battle.round > 2 && battle.roll(3) == 1 { throw `in round ${battle.round}`; }",
    );
    sandbox.run("user grant ann tricks").succeeds();
    sandbox.run("deck set ann tricks").succeeds();
    for command in
        ["play tricks tricks --players human,random --seed 2", "battle bob ann --seed 2", "deck auto ann --seed 2"]
    {
        let first = sandbox.refuses_input(command, &always_first(), "card `leech` failed at scripts/leech.rhai:1");
        let mut shell = sandbox.program("sh");
        shell.args(["-c", first.stderr.lines().last().unwrap()]);
        let fault = |run: &Run| run.stderr[run.stderr.find("error: ").unwrap()..].to_owned();
        assert_eq!(fault(&Run::of(shell, "").exits(1)), fault(&first));
    }
}
