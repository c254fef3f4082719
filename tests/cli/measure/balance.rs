use super::{find, items, number, width};
use crate::sandbox::Sandbox;

#[test]
fn planted_outliers_come_first_and_last() {
    let clash = "--patch card.militia.attack=900 --patch 'card.diver={ attack=0, effects=[{ buff=-200 }] }'";
    let field = "--patch 'card.bog-troll={ attack=200, hp=400 }' --patch 'card.ash-hound={ attack=1, hp=1 }'";
    for (set, patches, strong, weak) in
        [("ref-clash", clash, "militia", "diver"), ("ref-field", field, "bog-troll", "ash-hound")]
    {
        let run = Sandbox::with_set(set).run(&format!("balance {patches} --games 1500 --seed 1 --check --json"));
        let report = run.exits(3).says(&format!("`{strong}` is strong")).json();
        let cards = items(&report["cards"]);
        for (card, id, verdict) in [(&cards[0], strong, "strong"), (&cards[cards.len() - 1], weak, "weak")] {
            assert_eq!((&card["id"], &card["verdict"]), (&id.into(), &verdict.into()));
        }
        let meeting = items(&report["card_matchups"]).iter().find(|it| it["a"] == strong && it["b"] == weak).unwrap();
        assert!(number(&meeting["score_a"]) > number(&cards[0]["score"]) - 0.02, "{meeting}");
        assert!(number(&cards[0]["play_rate"]) > number(&cards[cards.len() - 1]["play_rate"]));
    }
}

#[test]
fn a_card_counts_only_where_one_deck_holds_it() {
    let report = Sandbox::with_set("ref-clash").json("balance --games 9000 --players random --seed 1");
    // A deck holds 4 of 24 cards, so exactly one of two does in 2 × 1/6 × 5/6 of the games.
    assert!(items(&report["cards"]).iter().all(|card| (2_330.0..2_670.0).contains(&number(&card["games"]))));
    assert_eq!(["races", "elements", "effects"].map(|list| items(&report[list]).len()), [8, 4, 9]);
    let alone = Sandbox::with_set("ref-clash").json("balance Smith --games 9000 --players random --seed 1");
    assert_eq!(items(&alone["cards"]), [find(&report["cards"], "id", "smith").clone()]);
}

#[test]
fn a_planted_combination_is_the_first_pair() {
    let sandbox = Sandbox::with_set("ref-field");
    let code = r#"for ally in allies { if ally.id == "bog-troll" { for enemy in foes { enemy.add_hp(-500); } } }"#;
    sandbox.write("combo.toml", format!("card.earthquake.code = '{code}'"));
    let report = sandbox.json("balance --patch combo.toml --games 4000 --players random --seed 1");
    assert_eq!(report["pairs"][0]["cards"], serde_json::json!(["bog-troll", "earthquake"]));
}

#[test]
fn a_precision_holds_for_every_card() {
    let report = Sandbox::with_set("ref-clash").json("balance --precision 3 --players random --seed 1");
    assert!(items(&report["cards"]).iter().all(|card| width(card) <= 0.06));
    assert!(number(&report["games"]) <= 5_000.0);
}
