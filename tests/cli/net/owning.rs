//! Packs, the shop, decks and trades.

use serde_json::{Value, json};

use super::server::{SETS, Server, together};
use crate::sandbox::Sandbox;

fn ids(list: &Value) -> Vec<&str> {
    list["cards"].as_array().unwrap().iter().map(|card| card["id"].as_str().unwrap()).collect()
}

#[test]
fn the_catalog_has_the_cards_and_files_that_make_the_same_set() {
    for set in SETS {
        let (sandbox, copy) = (Sandbox::with_set(set), Sandbox::empty());
        sandbox.write("scripts/private.rhai", "// No card uses this.");
        let catalog = Server::start(&sandbox, "").user("ann").get("/catalog").ok();
        assert_eq!(catalog["cards"], sandbox.json("card list")["cards"]);
        for (path, text) in catalog["files"].as_object().unwrap() {
            copy.write(path, text.as_str().unwrap());
        }
        assert!(!copy.path("scripts/private.rhai").exists());
        assert_eq!(copy.json("play --players random")["content_hash"], catalog["content_hash"]);
    }
}

#[test]
fn packs_are_sold_while_credits_and_cards_last() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    let ann = server.user("ann");
    let buy = |body: &str| ann.send("POST", "/transactions/packages", body);
    buy(r#"{"count": 6}"#).refuses(403, "credits");
    buy(r#"{"count": 0}"#).is(400);
    buy(r#"{"seed": 1}"#).is(400);
    assert_eq!(buy(r#"{"Count": 2}"#).ok()["credits"], 6);
    let (sold, refused): (Vec<_>, Vec<_>) =
        together(&[""; 8], |body| buy(body)).into_iter().partition(|one| one.status == 200);
    assert_eq!((sold.len(), refused[0].status), (3, 403));
    assert_ne!(sold[0].body["seed"], sold[1].body["seed"]);
    assert_eq!(ids(&ann.get("/cards").ok()).len(), 20);

    sandbox.run("user grant ann --credits 100").succeeds();
    while buy("").status == 200 {}
    buy("").refuses(409, "every card");
    assert_eq!(ann.get("/cards").ok(), sandbox.json("collection ann"));
}

#[test]
fn the_shop_sells_what_has_a_price() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.edit("cards/ref-clash/cards.toml", "militia = {", "militia = { price = 7,");
    sandbox.edit("cards/ref-clash/cards.toml", "smith = {", "smith = { price = 7,");
    let server = Server::start(&sandbox, "");
    let ann = server.user("ann");
    let buy = |card: &str| ann.post("/transactions/cards", json!({ "card": card }));
    assert_eq!(ids(&buy("Militia").ok()), ["militia"]);
    buy("militia").is(409);
    buy("smith").is(403);
    buy("diver").refuses(400, "no price");
    assert_eq!(ann.get("/stats").ok()["credits"], 3);
}

#[test]
fn a_deck_is_json_or_text_and_a_refused_one_leaves_the_old() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    let ann = server.user("ann");
    ann.send("POST", "/battles", "").refuses(403, "not ready");
    sandbox.run("user grant ann militia smith diver ranger grey-ork").succeeds();
    let put = |body: &str| ann.send("PUT", "/deck", body);
    assert_eq!(ids(&put("plain").ok()), ["militia", "smith", "diver", "ranger"]);
    for body in [
        r#"["smith", "Grey Ork", "diver", "ranger"]"#,
        "smith, Grey Ork,diver,ranger\r\n",
        "\u{feff}smith\ngrey-ork\ndiver\nranger",
    ] {
        assert_eq!(ids(&put(body).ok()), ["smith", "grey-ork", "diver", "ranger"]);
    }
    let kept = ann.get("/deck").ok();
    put("").refuses(400, "0 cards");
    put("smith,diver,ranger").refuses(400, "exactly 4");
    put("smith,smith,diver,ranger").refuses(400, "twice");
    put("smyth,militia,diver,ranger").refuses(400, "did you mean `smith`");
    put(r#"["smith", "militia", "diver", "ranger""#).refuses(400, "no JSON array");
    put(&"id\n".repeat(20_000)).refuses(400, "far longer");
    put("leech,militia,diver,ranger").refuses(403, "does not own `leech`");
    assert_eq!(sandbox.json("deck show ann"), kept);
}

#[test]
fn cards_are_traded_for_credits_or_cards() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    let (ann, bob, cy) = (server.player("ann", "horde"), server.user("bob"), server.user("cy"));
    sandbox.run("user grant ann leech militia diver").succeeds();
    sandbox.run("user grant bob smith ranger").succeeds();
    let offer = |card: &str, wants: Value| ann.post("/tradings", json!({ "card": card, "wants": wants }));
    offer("grey-ork", json!({ "credits": 1 })).refuses(403, "deck");
    offer("smith", json!({ "credits": 1 })).refuses(403, "does not own");
    offer("leech", json!({ "credits": -1 })).is(400);
    offer("leech", json!({ "card": { "element": "fyre" } })).refuses(400, "did you mean `fire`");
    let wishes = [
        ("leech", json!({ "credits": 3 })),
        ("militia", json!({ "Card": { "Element": "fire" } })),
        ("diver", json!({ "credits": 11 })),
    ];
    let [sale, swap, dear] = wishes.map(|(card, wants)| format!("/tradings/{}", offer(card, wants).is(201)["id"]));
    assert_eq!(bob.get("/tradings").ok(), sandbox.json("trade list"));

    ann.send("POST", &sale, "").refuses(403, "own");
    bob.send("DELETE", &sale, "").refuses(403, "only they");
    bob.send("POST", &dear, "").refuses(403, "credits");
    bob.send("POST", &swap, "").refuses(400, "name the card");
    bob.post(&swap, json!({ "card": "ranger" })).is(403);
    assert_eq!(bob.post(&swap, json!({ "card": "smith" })).ok()["paid"], json!({ "card": "smith" }));
    let mut statuses = together(&[&bob, &cy], |buyer| buyer.send("POST", &sale, "").status);
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 404]);
    assert_eq!(ann.send("DELETE", &dear, "").ok()["card"], "diver");
    ann.send("DELETE", &dear, "").is(404);
    assert_eq!(ann.get("/stats").ok()["credits"], 13);
    assert_eq!(ann.get("/tradings").ok(), json!({ "offers": [] }));
}
