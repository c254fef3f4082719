//! The prompt where a turn has many moves.

use serde_json::json;

use crate::sandbox::Sandbox;

/// Whole decks are in hand from the start, so no shuffle matters.
const SET: &str = r#"
    set.mode = "siege"
    rules = { deck = 17, copies = 17, hand = 17, second_hand = 17, max_hand = 17, draws = 0, start_mana = 9 }
    [effect]
    taunt = { name = "Taunt", description = "Must be attacked first.", flags = ["guard"] }
    charge = { name = "Charge", description = "Attacks at once.", flags = ["ready"] }
    [card]
    imp = { kind = "monster", name = "Imp, the Lesser", cost = 1, attack = 1, hp = 1, effects = ["charge"] }
    wall = { kind = "monster", name = "Wall of the Endless Western Night", cost = 1, attack = 0, hp = 9, effects = ["taunt"] }
    giant = { kind = "monster", name = "巨人", cost = 11, attack = 10, hp = 10 }
    [card.bolt]
    kind = "magic"
    name = "Bolt"
    cost = 2
    target = { side = "foe", players = true }
    rules = [{ to = "target", add_hp = -3 }]
"#;
const MIXED: &str = "'8x imp, 4x bolt, 5x giant'";
const WALLS: &str = "'8x wall, 9x giant'";
/// Summons and attacks the player while it can.
const EAGER: &str =
    r#"for option in moves { if option.verb == "summon" || option.target == "a" { return option; } } "end""#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_set("small");
    sandbox.write("cards/small/set.toml", SET);
    sandbox.write("eager.rhai", EAGER);
    sandbox.write("idle.rhai", r#""end""#);
    sandbox
}

#[test]
fn moves_are_typed_in_short_and_several_to_a_line() {
    let typed = "a1\nsummon Imp, the Lesser\na3; a1 b, bolt b\nall, e, a4\nquit\n";
    let command = format!("play {MIXED} {WALLS} --players human,script:idle.rhai --json");
    let moves = sandbox().run_with_input(&command, typed);
    let made =
        ["summon a1", "summon a2", "summon a3", "attack a1 b", "cast a9 b", "attack a2 b", "attack a3 b", "end", "end"];
    assert_eq!(moves.succeeds().json()["moves"], json!(made));
}

#[test]
fn a_slip_says_why_and_stops_the_rest_of_its_line() {
    let typed = "a13\nall\na1, e\nall\na1 b1, a1 b2, e\n? b1\nlast\nquit\n";
    let command = format!("play {MIXED} {WALLS} --players human,script:eager.rhai --json");
    let run = sandbox().run_with_input(&command, typed).succeeds();
    assert_eq!(run.json()["moves"].as_array().unwrap().last().unwrap(), "attack a1 b1");
    run.says("it costs 11 mana, and a has 10")
        .says("None of your monsters can attack now.")
        .says("is in the way")
        .says("Left out: e.")
        .says("Wall of the Endless Western Night (b1): field, 1 mana, 0/8, Taunt, max hp 9");
}

#[test]
fn a_card_with_several_moves_lists_them() {
    let command = format!("play {MIXED} {WALLS} --players human,script:eager.rhai --patch rules.lane_size=2");
    sandbox().run_with_input(&command, "e\nbolt\nquit\n").succeeds().says("Its moves: a9 b1, a9 b2, a9 b\n");
}

#[test]
fn the_help_is_for_the_readers_seat() {
    let run = sandbox().run_with_input(&format!("play {WALLS} {MIXED} --players random,human"), "help\nquit\n");
    run.succeeds().says("b1 a2, b1 a   attack a monster, or player a");
}

#[test]
fn a_shown_hand_is_listed_to_choose_from() {
    let sandbox = sandbox();
    sandbox.edit("cards/small/set.toml", "players = true", r#"zone = "hand""#);
    sandbox.edit("cards/small/set.toml", "add_hp = -3", "discard = true");
    let run = sandbox.run_with_input(&format!("play {MIXED} {WALLS} --players human,random --json"), "a9\nb9\nquit\n");
    assert_eq!(run.json()["moves"], json!(["cast a9", "choose b9"]));
    run.says("── Choose a card for Bolt (a9)").says("*b9 ").says("Seen in b's hand: b1 Wall");
}

#[test]
fn what_a_person_sees_does_not_depend_on_the_opponents_hidden_cards() {
    let sandbox = Sandbox::with_set("ref-siege");
    sandbox.write("idle.rhai", r#""end""#);
    let names = ["titan", "titn", "sentry", "brood-mother", "pitfall"].map(str::to_owned);
    let probes = (1..=31).map(|number| format!("b{number}")).chain(names).map(|card| {
        format!(
            "{card}\n? {card}\nsummon {card}\ncast {card} b\nuse {card} ponder\nattack {card} a\ncast spark {card}\n"
        )
    });
    let typed = format!("end\nend\n{}cards\ndeck\ntable\nmoves\nlast\nquit\n", probes.collect::<String>());
    let [one, other] = ["bastion", "swarm"].map(|deck| {
        let run =
            sandbox.run_with_input(&format!("play raid {deck} --players human,script:idle.rhai --seed 1"), &typed);
        let run = run.succeeds().says("6 in hand · 24 in deck");
        run.stderr + run.stdout.as_str()
    });
    assert_eq!(one, other);
    let open = "play raid swarm --players human,random --patch rules.open_decks=true";
    sandbox.run_with_input(open, "deck\nquit\n").says("with `swarm`").says("b, deck: 2x windfall");
}

#[cfg(target_os = "linux")]
mod at_a_terminal {
    use unicode_width::UnicodeWidthStr;

    use super::*;
    use crate::league::terminal::Terminal;

    /// The 24 lines that are in sight at the last question.
    fn screen(decks: &str, flags: &str, lines: &[&str]) -> String {
        let sandbox = sandbox();
        let mut terminal =
            Terminal::start(&sandbox, &format!("play {decks} --players human,script:eager.rhai {flags}"));
        for line in lines.iter().chain(&["quit"]) {
            terminal.answer("Your move (", "");
            terminal.answer("): ", &format!("{line}\n"));
        }
        let shown = terminal.screens(0).0;
        let lines = Vec::from_iter(shown.rsplit_once("quit").unwrap().0.lines());
        assert!(lines.iter().all(|line| line.width() <= 80), "{shown}");
        lines[lines.len() - 24..].join("\n")
    }

    #[track_caller]
    fn assert_shows(screen: &str, parts: impl IntoIterator<Item = String>) {
        let words = screen.split_whitespace().collect::<Vec<_>>().join(" ");
        parts.into_iter().for_each(|part| assert!(words.contains(&part), "no {part:?} in:\n{screen}"));
    }

    #[test]
    fn two_full_sides_a_full_hand_and_the_opponents_turn_fit_the_screen() {
        let screen = screen(&format!("{MIXED} {MIXED}"), "", &["a1, a2, a3, a4, a5, a6, a7, e"]);
        let monsters = (1..=7).flat_map(|number| [format!("*a{number} Imp, the"), format!("│ b{number} Imp, the")]);
        let hand = (9..=12).map(|number| format!("*a{number} (2) Bolt The target loses 3 hp."));
        let rest = ["You (a) · 20 hp · 10/10 mana", "10 in hand · 0 in deck", " a8 (1) Imp", " a17 (11) 巨人 10/10"];
        let recap = ["summoned b1, b2,", "attacked you with b1 b2 b3 b4 b5 b6 b7; cast Bolt on you. You: 30 → 20 hp."];
        assert_shows(&screen, monsters.chain(hand).chain(rest.into_iter().chain(recap).map(str::to_owned)));
    }

    #[test]
    fn many_lanes_are_shown_in_brief() {
        let summons = (1..=8).map(|number| format!("a{number} {number}, ")).collect::<String>() + "e";
        let screen =
            screen(&format!("{MIXED} {WALLS}"), "--patch rules.lanes=16 --patch rules.lane_size=1", &[&summons]);
        let lanes = (1..=8)
            .flat_map(|lane| [format!("lane {lane}: *a{lane} 1/1 Cha"), format!("lane {lane}: b{lane} 0/9 Tau")]);
        assert_shows(&screen, lanes.chain(["*a9 (2) Bolt".to_owned()]));
    }

    #[test]
    fn a_number_is_a_move_only_once_the_moves_are_listed() {
        let screen = screen(&format!("{MIXED} {WALLS}"), "", &["2", "moves", "3"]);
        assert_shows(&screen, ["You summoned Imp, the Lesser (a3).".to_owned(), "*a2 (1) Imp".to_owned()]);
    }

    #[test]
    fn two_people_change_places_once_a_turn_and_leave_no_trace_of_their_hands() {
        let sandbox = sandbox();
        let mut terminal = Terminal::start(&sandbox, &format!("play {MIXED} {WALLS} --players human"));
        for (player, lines) in [(1, &["a1", "a1 b", "e"][..]), (2, &["quit"])] {
            terminal.answer(&format!("Player {player}, press Enter to move. "), "\n");
            for line in lines {
                terminal.answer(&format!("Player {player}'s move ("), "");
                terminal.answer("): ", &format!("{line}\n"));
            }
        }
        let (main, private) = terminal.screens(0);
        assert!(main.contains("a attacks player b with Imp, the Lesser (a1)"), "{main}");
        assert!(["Bolt", "Taunt", "wall", "巨人"].iter().all(|secret| !main.contains(secret)), "{main}");
        assert_eq!(private.len(), 2);
        assert!(!private[0].contains("Taunt") && !private[1].contains("Bolt"), "{private:?}");
        // That a keyword goes unexplained would tell that the other player has seen it.
        assert!(private[1].contains("Attacks at once.") && private[1].contains("attacked you with a1"), "{private:?}");
    }
}
