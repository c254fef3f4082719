//! A league with decks of 30 cards and copies.

use super::each;
use crate::sandbox::Sandbox;

fn club() -> Sandbox {
    let sandbox = Sandbox::with_set("ref-siege");
    for user in ["ann", "bob"] {
        sandbox.run(&format!("user add {user}")).succeeds();
    }
    sandbox
}

#[test]
fn a_starter_deck_is_changed_copy_by_copy() {
    let sandbox = club();
    assert_eq!((sandbox.card_ids("collection ann").len(), sandbox.card_ids("deck show ann").len()), (15, 30));
    sandbox.run("pack buy ann --count 3").succeeds();
    sandbox.run("deck remove ann ogre ogre boar").succeeds().prints("it has 27 cards");
    sandbox.refuses("battle ann bob", "not ready for battle");
    sandbox.refuses("deck add ann titan titan titan", "at most twice");
    sandbox.run("deck add ann titan titan sage").succeeds().prints("is ready for battle");
    sandbox.write("mine.txt", sandbox.run("deck show ann --list").succeeds().stdout);
    assert_eq!(sandbox.card_ids("deck show mine.txt"), sandbox.card_ids("deck show ann"));
}

#[test]
fn deck_auto_fills_a_deck_with_the_users_own_cards() {
    let sandbox = club();
    sandbox.run("pack buy ann --seed 1").succeeds();
    let deck = sandbox.json("deck auto ann --games 100 --player random --seed 1");
    let owned = sandbox.card_ids("collection ann");
    assert_eq!(deck["legal"], true);
    assert!(each(&deck["cards"], "id").iter().all(|id| owned.iter().any(|own| own == id)));
}

#[test]
fn a_rated_battle_is_kept_and_told_again() {
    let sandbox = club();
    let played = sandbox.json("battle ann bob --players random --seed 1");
    assert_eq!(sandbox.json("replay 1"), played);
    assert_eq!(sandbox.json("history")["battles"][0]["winner"], played["state"]["winner"]);
    let turns = each(&played["events"], "type").iter().filter(|&&kind| kind == "turn").count();
    sandbox.run("replay 1").succeeds().prints("with 2x squire, 2x scout,").prints(&format!(" in {turns} turns."));
    sandbox.run("db check").succeeds();
}
