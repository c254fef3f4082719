//! Battles that end without a result.

use super::server::{Server, eventually, seat, together};
use crate::sandbox::Sandbox;

#[test]
fn nothing_changes_if_neither_picks_in_time() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "--turn-timeout 0.5");
    let players = [server.player("ann", "plain"), server.player("bob", "plain")];
    let before = server.accounts();
    let ([a, b], battle) = seat(players);
    eventually(|| a.get(&battle).status != 200);
    a.get(&battle).refuses(404, "neither player moved in time");
    b.send("POST", "/pick", "0").refuses(409, "void");
    assert_eq!(server.accounts(), before);
    seat([a, b]);
}

#[test]
fn a_script_fault_voids_its_battle_and_names_the_line() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("scripts/leech.rhai", "let n = 0;\nloop { n += 1; }");
    sandbox.edit("cards/ref-clash/set.toml", "[element]", "[rules]\nhand = 4\n[element]");
    let server = Server::start(&sandbox, "");
    let (ann, bob) = (server.player("ann", "tricks"), server.player("bob", "plain"));
    let before = server.accounts();
    let (players, battle) = seat([ann.clone(), bob.clone()]);
    let picks = [(&ann, "play leech"), (&bob, "0")];
    for answer in together(&picks, |(player, pick)| player.send("POST", "/pick", pick)) {
        answer.refuses(409, "nothing was changed: card `leech` failed at scripts/leech.rhai:2");
    }
    ann.get(&battle).refuses(404, "void");
    assert_eq!(server.accounts(), before);
    seat(players);
    assert_eq!(ann.send("POST", "/pick", "concede").ok()["state"]["over"], true);
}

#[test]
fn a_result_that_cannot_be_saved_is_not_announced() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let (ann, bob) = (server.user("ann"), server.user("bob"));
    seat([ann.clone(), bob]);
    sandbox.run("user remove bob").succeeds();
    let before = server.accounts();
    ann.send("POST", "/pick", "concede").refuses(409, "bob was removed");
    assert_eq!(server.accounts(), before);
}
