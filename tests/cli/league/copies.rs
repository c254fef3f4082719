//! `rules.copies`, and packs by rarity.

use super::{club, each};
use crate::sandbox::Sandbox;

/// Three cards for decks of four.
fn small(more: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    let card = |(id, attack)| format!("card.{id} = {{ kind = 'monster', element = 'plain', attack = {attack} }}\n");
    let cards = [("ace", 9), ("bee", 2), ("cub", 1)].map(card).concat();
    sandbox.write(
        "cards/small/set.toml",
        format!("set.mode = 'clash'\nrules.copies = 2\nelement.plain = {{}}\n{cards}{more}"),
    );
    sandbox
}

#[test]
fn a_deck_holds_as_many_copies_as_the_rules_allow() {
    let sandbox = small("deck.twins.cards = ['ace', 'bee', 'ace', 'bee']");
    sandbox.write("list", "2x ace\n2 cub\n");
    assert_eq!(sandbox.card_ids("deck show list"), ["ace", "ace", "cub", "cub"]);
    sandbox.write("list", sandbox.run("deck show twins --list").succeeds().stdout);
    assert_eq!(sandbox.card_ids("deck show list"), ["ace", "bee", "ace", "bee"]);
    sandbox
        .run("deck show '3 ace,cub'")
        .exits(1)
        .says("`ace` is listed 3 times, and a deck holds each card at most twice");
    sandbox.run("rules").succeeds().prints("copies");
    sandbox.run("rules --patch rules.copies=1").exits(1).says("listed twice").says("raise `copies`");
    small("").run("deck show random --patch rules.deck=7").exits(1).says("needs 4 different cards");
}

#[test]
fn measurements_take_copies() {
    let sandbox = small("");
    let report = sandbox.json("balance --games 2000 --seed 1");
    assert_eq!(each(&report["cards"], "id").len(), 3);
    let best =
        sandbox.run("optimize random --games 4000 --seed 1 --players random").succeeds().prints("All 6 possible");
    assert!(!best.stdout.contains("in the order"), "decks that differ in copies are told apart:\n{}", best.stdout);
    let kept = sandbox.json("optimize random --games 1000 --keep cub --keep cub");
    assert_eq!([&kept["deck"][2], &kept["deck"][3]], ["cub", "cub"]);
    sandbox.run("optimize random --keep cub,cub,cub").exits(1).says("--keep: `cub` is listed 3 times");
}

#[test]
fn owning_a_card_allows_all_its_copies() {
    let sandbox = small("deck.twins.cards = ['bee', 'cub', 'bee', 'cub']\neconomy.starter = 'twins'");
    for user in ["ann", "bob"] {
        sandbox.run(&format!("user add {user}")).succeeds();
    }
    assert_eq!(sandbox.card_ids("collection ann"), ["bee", "cub"]);
    sandbox.run("battle ann bob").succeeds();
    assert_eq!(sandbox.card_ids("deck remove ann bee"), ["bee", "cub", "cub"]);
    sandbox.refuses("deck add ann cub", "3 times, and a deck holds each card at most twice");
    sandbox.refuses("deck remove ann cub cub cub", "named 3 times");
    sandbox.refuses("trade offer ann bee --credits 1", "deck");
    assert_eq!(sandbox.card_ids("deck auto ann --games 100"), ["bee", "bee", "cub", "cub"]);
    assert_eq!(sandbox.card_ids("user grant ann ace,ace"), ["ace"]);
    sandbox.run("db check").succeeds();
}

#[test]
fn packs_go_by_the_weights_of_rarities() {
    let sandbox = club();
    let rare = |id| format!("card.rare-{id} = {{ kind = 'monster', element = 'fire', attack = 1, rarity = 'rare' }}\n");
    let economy = "economy = { pack_price = 0, rarities = { common = 1000000, rare = 1 } }\n";
    sandbox.extend_set(&(0..20).map(rare).chain([economy.to_owned()]).collect::<String>());
    let rares =
        || sandbox.card_ids("pack buy ann --count 5 --seed 1").iter().filter(|id| id.starts_with("rare")).count();
    assert_eq!([rares(), rares()], [0, 20]);
}
