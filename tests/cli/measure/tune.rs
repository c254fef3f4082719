use super::{find, items, number};
use crate::sandbox::Sandbox;

#[test]
fn a_planted_outlier_is_brought_back_and_written_in_place() {
    for (set, card, old, planted) in [
        ("ref-clash", "militia", "\"normal\", attack = 30 }", "\"normal\", attack = 300 }  # too good?"),
        (
            "ref-field",
            "thorn-ram",
            "hp = 100, attack = 52, defense = 28, effects = [{ thorns = 8 }] }",
            "hp = 10, attack = 52, defense = 28, effects = [{ thorns = 8 }] }  # too good?",
        ),
    ] {
        let (sandbox, file) = (Sandbox::with_set(set), format!("cards/{set}/cards.toml"));
        sandbox.edit(&file, old, planted);
        let (before, check) = (sandbox.read(&file), format!("balance {card} --players random --games 12000 --seed 77"));
        sandbox.run(&format!("{check} --check")).exits(3);

        let report = sandbox.json(&format!("tune {card} --players random --games 2500 --seed 1 --write"));
        assert_eq!(report["results"][0]["inside"], true, "{report}");
        assert!((0.45..=0.55).contains(&number(&sandbox.json(&check)["cards"][0]["score"])));
        let after = sandbox.read(&file);
        let edited: Vec<_> = before.lines().zip(after.lines()).filter(|(old, new)| old != new).collect();
        assert!(
            matches!(edited[..], [(_, line)] if line.starts_with(card) && line.ends_with("# too good?")),
            "{after}"
        );
    }
}

#[test]
fn the_saved_patch_gives_the_reported_scores_of_decks() {
    let sandbox = Sandbox::with_set("ref-field");
    let report = sandbox.json("tune --decks --players random --games 1500 --seed 1 --out fix.toml");
    assert!(!items(&report["changes"]).is_empty());
    let fresh = format!("--seed {} --games {}", report["fresh_seed"], report["fresh_games"]);
    let sim = sandbox.json(&format!("sim --patch fix.toml --players random {fresh}"));
    for deck in items(&report["results"]) {
        let score = number(&find(&sim["standings"], "deck", deck["id"].as_str().unwrap())["score"]);
        assert!((score - number(&deck["after"]["score"])).abs() < 1e-12 && (0.45..=0.55).contains(&score), "{deck}");
    }
}

#[test]
fn it_says_so_where_no_number_can_do_it() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("doom.toml", "card.militia.rules = [{ on = 'before', to = 'foe', lose = true }]");
    let run = sandbox.run("tune militia --patch doom.toml --players random --games 800 --seed 1");
    run.succeeds().prints("No number can fix militia");
}
