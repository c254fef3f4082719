use std::collections::BTreeSet;

use super::club;
use crate::sandbox::Sandbox;

#[test]
fn packs_hold_new_cards_until_none_are_left() {
    let sandbox = club();
    sandbox.extend_set("card.token = { kind = 'monster', element = 'fire', attack = 1, collectible = false }");
    sandbox.run("user grant ann leech smith").succeeds();
    sandbox.refuses("pack buy ann --count 6", "ann has 10 credits and needs 12 for 6 packs");
    assert_eq!(sandbox.card_ids("pack buy ann --count 4").len(), 16);
    sandbox.run("user grant ann --credits 10").succeeds();
    sandbox.refuses("pack buy ann --count 2", "lacks only 2 cards, enough for 1 pack");
    sandbox.run("pack buy ann").succeeds().prints("only 2 cards");
    sandbox.refuses("pack buy ann", "already has every card");
    let owned: BTreeSet<String> = sandbox.card_ids("collection ann").into_iter().collect();
    assert_eq!((owned.len(), owned.contains("token"), sandbox.figure("ann", "credits")), (24, false, 10));
}

#[test]
fn a_packs_seed_gives_the_same_pack_again() {
    let sandbox = Sandbox::with_set("ref-clash");
    let [first, again, other] = ["ann", "bob", "cy"].map(|user| {
        sandbox.run(&format!("user add {user}")).succeeds();
        move |seed: &str| format!("pack buy {user} {seed}")
    });
    let first = sandbox.json(&first(""));
    assert_eq!(sandbox.json(&again(&format!("--seed {}", first["seed"])))["cards"], first["cards"]);
    assert_eq!(sandbox.json(&other("--seed 18446744073709551615"))["seed"], "18446744073709551615");
}

#[test]
fn the_shop_sells_priced_cards_once() {
    let sandbox = club();
    sandbox.edit("cards/ref-clash/cards.toml", "leech = { ", "leech = { price = 7, name = 'Blood Leech', ");
    sandbox.edit("cards/ref-clash/cards.toml", "war-drum = { ", "war-drum = { price = 4, ");
    assert_eq!(sandbox.card_ids("shop list"), ["war-drum", "leech"]);
    assert_eq!(sandbox.json("shop buy ann 'blood leech'")["credits"], 3);
    assert_eq!(sandbox.card_ids("shop list ann"), ["war-drum"]);
    sandbox.refuses("shop buy ann leech", "already owns `leech`");
    sandbox.refuses("shop buy ann war-drum", "has 3 credits and needs 4");
    sandbox.refuses("shop buy ann smith", "has no price");
}

#[test]
fn a_grant_is_whole_or_nothing() {
    let sandbox = club();
    sandbox.refuses("user grant ann leech ork-brute --credits 3", "already owns `ork-brute`");
    sandbox.refuses("user grant ann leech leech", "listed twice");
    assert_eq!(sandbox.card_ids("user grant ann leech,ork-brute --if-missing"), ["leech"]);
}

#[test]
fn a_card_that_the_set_drops_waits_for_its_return() {
    let sandbox = club();
    let cards = sandbox.read("cards/ref-clash/cards.toml");
    sandbox.extend_set("card.Imp = { kind = 'monster', element = 'fire', attack = 9 }");
    for command in ["user grant ann imp", "deck remove ann 4", "deck add ann imp"] {
        sandbox.run(command).succeeds();
    }
    sandbox.extend_set("");
    sandbox.run("collection ann").succeeds().prints("unavailable");
    let deck = sandbox.json("deck show ann");
    assert_eq!((&deck["cards"][3]["id"], &deck["cards"][3]["available"]), (&"Imp".into(), &false.into()));
    sandbox.refuses("battle ann bob", "`Imp` is unavailable");
    sandbox.write("cards/ref-clash/cards.toml", cards + "i-m-p = { kind = 'magic', element = 'fire', attack = 9 }");
    assert_eq!(sandbox.card_ids("deck show ann")[3], "i-m-p");
    sandbox.run("battle ann bob").succeeds();
}
