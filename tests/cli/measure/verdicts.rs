//! What the learned players make of cards that nobody has told them about.

use serde_json::{Value, json};

use super::{duel, find, items, number};
use crate::sandbox::Sandbox;

const LEARNED: &str = "--players learned --train-games 1500 --seed 1";

fn margin(row: &Value) -> f64 {
    (super::width(row) / 2.0).hypot(number(&row["player_margin"]))
}

#[test]
fn a_curse_that_kills_a_turn_later_is_found_out() {
    let sandbox = duel(
        40,
        r#"card.slow-curse = { kind = "magic", target = "foe", code = 'target.grant("doomed");' }
        effect.doomed.rules = [{ on = "turn_end", leave = true }]"#,
    );
    let curse = sandbox.json(&format!("balance slow-curse --games 1000 {LEARNED}"))["cards"][0].take();
    assert!(number(&curse["score"]) > 0.9 && curse["verdict"] == "strong", "{curse}");
}

#[test]
fn a_spell_that_does_nothing_is_weak_and_scores_as_a_blank() {
    let sandbox = duel(40, r#"card.fizzle = { kind = "magic", target = "foe", code = "target.add_hp(0);" }"#);
    let report = sandbox.json(&format!("balance --games 4000 {LEARNED}"));
    let weak: Vec<_> = items(&report["cards"]).iter().filter(|card| card["verdict"] == "weak").collect();
    assert!(matches!(weak[..], [card] if card["id"] == "fizzle" && card["reason"] != "score"), "{weak:?}");
    assert!(number(&find(&report["scales"], "kind", "magic card")["blank"]["score"]) < 0.45);
}

#[test]
fn one_effect_scores_the_same_as_a_rule_and_as_a_script() {
    let sandbox = duel(
        40,
        r#"card.by-rule = { kind = "magic", target = "foe", code = 'target.grant("ruled");' }
        card.by-script = { kind = "magic", target = "foe", code = 'target.grant("scripted");' }
        effect.ruled.rules = [{ on = "turn_end", add_hp = -20 }]
        effect.scripted.rules = [{ on = "turn_end", code = "me.add_hp(-20);" }]"#,
    );
    let report = sandbox.json(&format!("balance --games 4000 {LEARNED}"));
    let [rule, script] = ["by-rule", "by-script"].map(|id| find(&report["cards"], "id", id));
    let gap = number(&rule["score"]) - number(&script["score"]);
    assert!(gap.abs() <= margin(rule).hypot(margin(script)), "{rule}\n{script}");
    // Two poisons that nobody casts would agree too.
    assert!(number(&rule["score"]).min(number(&script["score"])) > 0.55, "{rule}\n{script}");
}

#[test]
fn standings_cards_and_changes_have_a_player_margin() {
    let sandbox = Sandbox::with_set("ref-field");
    for (command, list) in [
        ("sim --games 3000", "standings"),
        ("balance --games 2000", "cards"),
        ("compare card.sap.amount=-45 --games 400", "standings"),
    ] {
        let margins = |players: &str| -> Vec<f64> {
            let report = sandbox.json(&format!("{command} --seed 1 --players {players}"));
            items(&report[list]).iter().map(|row| number(&row["player_margin"])).collect()
        };
        // Players with so little training are far apart.
        let margins_of_novices = margins("learned --train-games 40");
        assert!(margins_of_novices.iter().any(|&margin| margin > 0.005), "{command}: {margins_of_novices:?}");
        assert!(margins("random").iter().all(|&margin| margin == 0.0), "{command}");
    }
}

#[test]
fn people_are_shown_one_interval_that_covers_luck_and_training() {
    let (sandbox, command) =
        (Sandbox::with_set("ref-field"), "sim --games 3000 --players learned --train-games 40 --seed 1");
    let (report, text) = (sandbox.json(command), sandbox.run(&format!("{command} --html page.html")).succeeds().stdout);
    let mut widened = 0;
    for standing in items(&report["standings"]) {
        let (score, players) = (number(&standing["score"]), number(&standing["player_margin"]));
        let shown = |players: f64| {
            let [below, above] = [0, 1].map(|end| (number(&standing["ci95"][end]) - score).hypot(players));
            format!("{:.1} to {:.1}", 100.0 * (score - below), 100.0 * (score + above))
        };
        for output in [&text, &sandbox.read("page.html")] {
            assert!(output.contains(&shown(players)), "{standing}\n{output}");
            widened += u32::from(!output.contains(&shown(0.0)));
        }
    }
    assert!(widened > 0);
}

#[test]
fn a_retrained_player_changes_nothing_in_matchups_that_a_patch_does_not_reach() {
    let command = "compare card.sap.amount=-45 --games 100 --players learned --train-games 40 --seed 1";
    for matchup in items(&Sandbox::with_set("ref-field").json(command)["matchups"]) {
        let figures = json!(["change", "ci95", "player_margin", "altered_games"].map(|key| &matchup[key]));
        let holds_the_card = matchup["a"] == "abyss" || matchup["b"] == "abyss";
        assert_eq!(figures == json!([0.0, [0.0, 0.0], 0.0, 0]), !holds_the_card, "{matchup}");
    }
}
