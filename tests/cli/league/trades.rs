use serde_json::json;

use super::club;
use crate::sandbox::Sandbox;

/// Besides their decks, ann has `leech`, and bob has `moss-dragon` and `ember-whelp`.
fn market() -> Sandbox {
    let sandbox = club();
    sandbox.run("user grant ann leech").succeeds();
    sandbox.run("user grant bob moss-dragon ember-whelp").succeeds();
    sandbox
}

#[test]
fn a_card_sells_for_credits() {
    let sandbox = market();
    let offer = json!({ "id": 1, "user": "ann", "card": "leech", "available": true, "wants": { "credits": 11 } });
    assert_eq!(sandbox.json("trade offer ann leech --credits 11"), offer);
    assert_eq!(sandbox.json("trade list")["offers"], json!([offer]));
    assert_eq!(sandbox.json("trade list bob")["offers"], json!([]));
    sandbox.refuses("trade accept bob 1", "bob has 10 credits and needs 11");
    sandbox.refuses("trade accept ann 1", "ann's own");
    sandbox.refuses("trade accept bob 1 moss-dragon", "wants 11 credits; name no card");
    sandbox.refuses("trade accept bob 1 --set ref-field", "no open offer 1");
    sandbox.run("user grant bob --credits 1").succeeds();
    sandbox.run("trade accept bob 1").succeeds().prints("bob got `leech` from ann for 11 credits.");
    assert_eq!(["ann", "bob"].map(|user| sandbox.figure(user, "credits")), [21, 0]);
    assert_eq!(["ann", "bob"].map(|user| sandbox.card_ids(&format!("collection {user}")).len()), [4, 7]);
    sandbox.refuses("trade accept bob 1", "no open offer 1");
}

#[test]
fn a_card_in_exchange_must_meet_every_part_of_the_requirement() {
    let sandbox = market();
    sandbox.refuses("trade offer ann leech --race dragn", "did you mean `dragon`?");
    sandbox.run("trade offer ann leech").exits(2);
    for (id, wants) in (1..).zip(["--kind spell", "--element fire", "--race elf", "--min-attack 35"]) {
        sandbox.run(&format!("trade offer ann leech {wants}")).succeeds();
        sandbox.refuses(&format!("trade accept bob {id} moss-dragon"), "`moss-dragon` is not one");
        sandbox.run(&format!("trade cancel ann {id}")).succeeds();
    }
    let offer = sandbox.run("trade offer ann leech --kind Monster --element GRASS --race dragon --min-attack 34");
    offer.succeeds().prints("any grass dragon monster with attack 34 or more");
    sandbox.refuses("trade accept bob 5", "name the card to give");
    assert_eq!(sandbox.json("trade accept bob 5 moss-dragon")["paid"], json!({ "card": "moss-dragon" }));
    assert!(sandbox.card_ids("collection ann").contains(&"moss-dragon".to_owned()));
}

#[test]
fn a_card_is_never_in_a_deck_and_on_offer() {
    let sandbox = market();
    sandbox.refuses("trade offer ann grey-ork --credits 1", "is in ann's deck");
    sandbox.run("trade offer ann leech --any-card").succeeds();
    sandbox.run("trade offer bob moss-dragon --credits 1").succeeds();
    sandbox.run("deck remove ann grey-ork").succeeds();
    sandbox.refuses("deck add ann leech", "try: duelsmith trade cancel ann 1");
    sandbox.refuses("deck set ann leech goblin-raider ork-brute fire-arrows", "is on offer");
    sandbox.refuses("trade offer ann leech --credits 1", "already on offer");
    sandbox.refuses("trade accept bob 1 smith", "is in bob's deck");
    sandbox.refuses("trade accept bob 1 moss-dragon", "already on offer");
    sandbox.refuses("trade cancel bob 1", "only they can cancel it");
    sandbox.run("trade cancel ann 1").succeeds();
    sandbox.run("deck add ann leech").succeeds();
}

#[test]
fn no_trade_gives_either_side_a_duplicate() {
    let sandbox = market();
    sandbox.run("user grant ann ember-whelp").succeeds();
    sandbox.run("trade offer ann leech --any-card").succeeds();
    sandbox.refuses("trade accept bob 1 ember-whelp", "ann already owns `ember-whelp`");
    sandbox.run("user grant bob leech").succeeds();
    sandbox.refuses("trade accept bob 1 moss-dragon", "bob already owns `leech`");
    sandbox.run("user remove ann").succeeds();
    assert_eq!(sandbox.json("trade list")["offers"], json!([]));
}
