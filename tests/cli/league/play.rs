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
        for (event, text) in game["events"].as_array().unwrap().iter().zip(each(&game["events"], "text")) {
            assert_eq!(run.stderr.contains(text), crate::sandbox::is_told(event), "{text}");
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

/// The lines from the last round's rule to its question.
fn last_table(screen: &str) -> Vec<&str> {
    screen[screen.rfind("── Round").unwrap()..].lines().take_while(|line| !line.contains(" move (")).collect()
}

fn with_full_hands() -> Sandbox {
    let sandbox = Sandbox::with_language("full-field");
    sandbox.edit("cards/full-field/set.toml", "[rules]", "[rules]\nhand = 5");
    sandbox
}

#[test]
fn two_full_lines_fit_the_screen_and_the_ranges_have_the_numbers_of_the_list() {
    for (hand, ranges) in [(1, "8-13 attack a1|a2|a9|a10|a11|a12 b3"), (5, "1-7 summon   8-13 attack   14-33 cast")] {
        let sandbox = Sandbox::with_language("full-field");
        let typed = "lord\nlord\nuse a1\nuse b2\nuse a1\nuse b2\nghoul\nghoul\nmoves\nquit\n";
        let game = format!("play tricks brawl --players human --seed 2 --patch rules.hand={hand}");
        let run = sandbox.run_with_input(&game, typed).succeeds();
        let table = last_table(&run.stderr);
        let fits = table.len() < 24 && table.iter().all(|line| line.chars().count() <= 80);
        assert!(fits && table.concat().contains(ranges), "{}", table.join("\n"));
        assert_eq!(table.iter().filter(|line| line.contains("Wolf ") && line.contains("15/15")).count(), 8);
        run.says(" 8 attack a1 b3").says("13 attack a12 b3");
    }
}

#[test]
fn the_table_shows_traps_shown_cards_and_what_lasts_and_keeps_the_secrets() {
    let sandbox = with_full_hands();
    let script = r#"["summon b3", "cast b8", "use b 2", "use b 1 a3", "cast b5 b3", "use b 2"][state.rounds / 2]"#;
    sandbox.write("bot.rhai", script);
    let typed = "summon druid cat\nsnare\na b3\nduress\nveto\nuse a b3\nquit\n";
    let run = sandbox.run_with_input("play tricks brawl --players human,script:bot.rhai", typed).succeeds();
    assert!(!run.stderr.contains("Tally") && !run.stderr.contains("b8"), "{}", run.stderr);
    let table = last_table(&run.stderr).join("\n");
    for shown in
        ["2 in hand · 1 trap · Omen 1", "+5 attack and fire", "Your traps", "Seen in b's hand", "b6", "Polymorph"]
    {
        assert!(table.contains(shown), "no {shown:?} in\n{table}");
    }
    run.says("b lays a trap").says("stealth for 1 turn").says("Choose a card for Duress (a5)");
}

#[test]
fn two_people_are_told_only_what_both_may_know() {
    let run =
        with_full_hands().run_with_input("play tricks brawl --players human", "lord\nghoul\nsnare\nquit\n").succeeds();
    assert!(!run.says("Round 3: a lays a trap").stderr.contains("lays the trap"));
}

#[test]
fn a_battle_with_the_whole_language_is_saved_and_told_again() {
    for set in ["full-field", "full-clash"] {
        let sandbox = Sandbox::with_language(set);
        let game = "play tricks brawl --players random --seed 3";
        let (told, saved) = (sandbox.run(game).succeeds().stdout, sandbox.json(&format!("{game} --record saved.json")));
        assert_eq!(sandbox.json("replay saved.json"), saved);
        assert_eq!(sandbox.run("replay saved.json").succeeds().stdout, told);
        for kind in ["become", "undo"] {
            assert!(saved["events"].as_array().unwrap().iter().any(|event| event["type"] == kind), "{set}: {kind}");
        }
    }
}
