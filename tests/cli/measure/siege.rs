//! The lab where decks are large, and cards are judged by the games in which they were drawn.

use serde_json::Value;

use super::{find, items, number, untimed};
use crate::sandbox::Sandbox;

/// Short games among twelve cards that are all the same, and so all fair.
fn barracks(more: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    let soldier = |n| format!("soldier{n} = {{ kind = 'monster', race = 'soldier', cost = 3, attack = 3, hp = 3 }}\n");
    let soldiers: String = (1..=12).map(soldier).collect();
    let set = "set.mode = 'siege'\nrules = { deck = 16, life = 10, hand = 2, second_hand = 3 }\nrace.soldier = {}";
    sandbox.write("cards/barracks/set.toml", format!("{set}\n[card]\n{soldiers}"));
    sandbox.write("cards/barracks/more.toml", more);
    sandbox
}

const CHEAP: &str = "card.cheap = { kind = 'monster', cost = 1, attack = 3, hp = 3 }\n";

/// `ref-siege` with a blank, an ogre that costs 2 too little, and ten copies of the leech.
fn planted() -> Sandbox {
    let sandbox = Sandbox::with_set("ref-siege");
    let copy = |n| format!("copy{n} = {{ kind = 'monster', cost = 3, attack = 3, hp = 3, effects = ['lifesteal'] }}\n");
    let cards = "[card]
        cheap = { kind = 'monster', cost = 3, attack = 5, hp = 6 }
        fizzle = { kind = 'magic', cost = 2, code = 'player.add_hp(0);' }";
    sandbox.write("cards/ref-siege/planted.toml", format!("{cards}\n{}", String::from_iter((1..=10).map(copy))));
    sandbox
}

fn outliers(report: &Value) -> Vec<(&str, &str)> {
    let verdicts = items(&report["cards"]).iter().map(|card| [&card["id"], &card["verdict"]].map(Value::as_str));
    verdicts.map(|[id, verdict]| (id.unwrap(), verdict.unwrap())).filter(|(_, verdict)| *verdict != "fair").collect()
}

#[test]
fn a_cheap_card_and_a_blank_are_flagged_and_no_copy_of_a_fair_one() {
    let report = planted().json("balance --games 3000 --seed 1");
    let is_planted = |id: &str| ["cheap", "fizzle"].contains(&id) || id.starts_with("copy");
    let flagged = outliers(&report).into_iter().filter(|(id, _)| is_planted(id));
    assert_eq!(Vec::from_iter(flagged), [("cheap", "strong"), ("fizzle", "weak")]);
    let (fizzle, blank) = (find(&report["cards"], "id", "fizzle"), &report["scales"][0]["blank"]);
    assert!((number(&fizzle["score"]) - number(&blank["score"])).abs() < 0.06, "{fizzle} {blank}");
    // A monster's attacks, and the other moves of its turn, are no chances to play it.
    assert!(number(&find(&report["cards"], "id", "cheap")["play_rate"]) > 0.8);
}

#[test]
fn drawing_more_cards_is_no_merit_of_the_cards_that_are_drawn() {
    // Whoever is lucky draws half a deck more, and so both wins and draws the cards that the other does not.
    let lucky = "[[player.both.rules]]
        on = 'start'
        code = 'if battle.roll(2) == 1 { me.draw(6); me.add_max_mana(6); }'";
    let report = barracks(lucky).json("balance --games 3000 --players random --tolerance 2 --seed 1");
    assert_eq!(outliers(&report), []);
    assert!((number(&report["races"][0]["score"]) - 0.5).abs() < 1e-9, "{}", report["races"]);
}

#[test]
fn a_card_that_another_fetches_from_the_deck_was_not_drawn() {
    let fetch =
        "player.both.rules = [{ on = 'start', to = 'allies', where = { zone = 'deck', id = 'cheap' }, summon = true }]";
    let games = |more: &str| {
        let report = barracks(&format!("{CHEAP}{more}")).json("balance cheap --games 600 --players random --seed 1");
        number(&report["cards"][0]["games"])
    };
    assert!(games(fetch) < 0.75 * games(""), "{} and {}", games(fetch), games(""));
}

#[test]
fn tune_puts_the_cost_of_a_cheap_card_right_and_can_write_it() {
    let sandbox = barracks(CHEAP);
    let report = sandbox.json("tune cheap --games 1000 --tolerance 4 --seed 1 --write");
    assert_eq!(report["patch"], "card.cheap.cost = 3\n");
    assert!(sandbox.read("cards/barracks/more.toml").contains("cost = 3"));

    let (seed, games) = (report["fresh_seed"].as_str().unwrap(), &report["fresh_games"]);
    let again = sandbox.json(&format!("balance cheap --tolerance 4 --seed {seed} --games {games}"));
    assert_eq!(again["cards"][0]["score"], report["results"][0]["after"]["score"]);
    assert_eq!(again["cards"][0]["verdict"], "fair");
}

#[test]
fn optimize_takes_every_copy_of_the_best_card_and_none_of_the_worst() {
    let report = planted().json("optimize random --keep frenzy --games 6000 --players random --seed 1");
    let copies = |id: &str| items(&report["deck"]).iter().filter(|card| *card == id).count();
    assert!(copies("cheap") == 2 && copies("fizzle") == 0 && copies("frenzy") > 0, "{}", report["deck"]);
    assert!(items(&report["deck"]).len() == 30 && number(&report["games"]) <= 6000.0);
    assert!(number(&report["score"]) > 0.6, "{}", report["score"]);
}

#[test]
fn shards_and_threads_change_no_figure() {
    let sandbox = Sandbox::with_set("ref-siege");
    for command in ["balance --games 301 --players random --seed 1", "sim --games 21 --seed 1"] {
        for shard in 1..=3 {
            sandbox.write(
                &format!("{shard}.json"),
                sandbox.run(&format!("{command} --shard {shard}/3")).succeeds().stdout,
            );
        }
        assert_eq!(untimed(sandbox.json("merge 3.json 1.json 2.json")), untimed(sandbox.json(command)), "{command}");
    }
    let search =
        |threads| sandbox.json(&format!("optimize --games 1000 --players random --seed 1 --threads {threads}"));
    assert_eq!(untimed(search(1)), untimed(search(3)));
}

#[test]
fn the_report_and_the_page_say_that_draws_count() {
    let sandbox = Sandbox::with_set("ref-siege");
    let method = "players who drew the card";
    sandbox.run("balance --games 200 --players random --seed 1 --html page.html").succeeds().prints("who drew");
    assert!(sandbox.read("page.html").contains(method));
}

#[test]
fn a_cost_changes_only_the_matchups_that_hold_the_card_or_make_it() {
    let sandbox = Sandbox::with_set("ref-siege");
    for (patch, deck) in [("card.titan.cost=2", "bastion"), ("card.brood-mother.cost=1", "swarm")] {
        for matchup in
            items(&sandbox.json(&format!("compare {patch} --games 200 --players random --seed 1"))["matchups"])
        {
            let is_reached = matchup["a"] == deck || matchup["b"] == deck;
            assert_eq!(matchup["altered_games"] != 0, is_reached, "{patch}: {matchup}");
            assert_eq!(matchup["ci95"][0] != matchup["ci95"][1], is_reached, "{patch}: {matchup}");
        }
    }
}
