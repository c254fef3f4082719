use serde_json::json;

use super::{club, each};
use crate::sandbox::Sandbox;

#[test]
fn a_new_user_starts_with_what_the_economy_says() {
    let sandbox = Sandbox::with_set("ref-clash");
    let fresh = json!({ "name": "Zoë", "credits": 10, "elo": 100, "wins": 0, "losses": 0, "draws": 0 });
    assert_eq!(sandbox.json("user add Zoë"), fresh);
    assert_eq!(sandbox.json("user show ZOË"), fresh);
    sandbox.extend_set("economy = { start_credits = 3, start_elo = -5, starter = 'tide' }");
    sandbox.run("user add bob").succeeds().prints("3 credits and -5 Elo");
    assert_eq!(sandbox.card_ids("deck show bob"), sandbox.card_ids("deck show tide"));
    assert_eq!(sandbox.json("user list")["users"][1], fresh);
}

#[test]
fn a_newcomer_is_told_each_next_step() {
    let sandbox = Sandbox::with_set("ref-clash");
    for list in ["user list", "scoreboard"] {
        assert!(!sandbox.run(list).succeeds().prints("duelsmith user add NAME").stdout.contains("elo"));
    }
    assert_eq!(sandbox.run("user list --csv").succeeds().stdout, "name,elo,wins,losses,draws,credits\n");
    sandbox.run("user add ann").succeeds().prints("Next: duelsmith pack buy ann");
    sandbox.run("pack buy ann").succeeds().prints("Next: duelsmith deck auto ann");
    sandbox.run("deck auto ann --games 100").succeeds().prints("ready for battle");
    assert!(!sandbox.run("pack buy ann").succeeds().stdout.contains("Next"));
    sandbox.run("history ann").succeeds().prints("duelsmith battle USER USER");
}

#[test]
fn bad_and_taken_names_are_refused() {
    let sandbox = club();
    sandbox.refuses("user add ANN", "the name `ann` is taken; choose another");
    sandbox.refuses("user rename bob Ann", "is taken");
    sandbox.refuses("user add '=1+1'", "1 to 32 letters");
    assert!(!sandbox.refuses("user add 'a\x1b[2J'", "1 to 32 letters").stderr.contains('\x1b'));
    sandbox.refuses("user show anne", "did you mean `ann`?");
    sandbox.refuses("pack buy carol", "try: duelsmith user add carol");
    assert_eq!(sandbox.json("user add ANN --if-missing")["name"], "ann");
    assert_eq!(sandbox.json("user rename ann Ann")["name"], "Ann");
}

#[test]
fn each_set_has_its_own_account() {
    let sandbox = club();
    sandbox.run("user grant ann --credits 5").succeeds().prints("ann got 5 credits, and has 15 credits.");
    assert_eq!(sandbox.figure("ann --set ref-field", "credits"), 10);
    assert_eq!(sandbox.card_ids("collection ann --set ref-field").len(), 8);
    sandbox.run("pack buy ann --set ref-field").succeeds();
    assert_eq!(sandbox.card_ids("collection ann --set ref-field").len(), 12);
    assert_eq!(sandbox.figure("ann", "credits"), 15);
    assert_eq!(each(&sandbox.json("scoreboard --set ref-field")["users"], "name"), ["ann"]);
}

#[test]
fn a_password_comes_from_stdin_and_is_stored_hashed() {
    let sandbox = club();
    sandbox.refuses("user passwd ann", "--password-stdin");
    sandbox.refuses_input("user passwd ann --password-stdin", "\n", "a password is 1 to");
    sandbox.run_with_input("user passwd ann --password-stdin", "open sesame\r\n").succeeds();
    let file = String::from_utf8_lossy(&std::fs::read(sandbox.path("test.db")).unwrap()).into_owned();
    assert!(file.contains("$argon2id$") && !file.contains("sesame"));
}

#[test]
fn no_command_that_writes_takes_a_patch() {
    let sandbox = club();
    let commands = "user add x; user rename ann x; user remove ann; user passwd ann --clear; user grant ann leech; \
                    pack buy ann; shop buy ann leech; deck set ann horde; deck add ann leech; deck remove ann 1; \
                    deck auto ann; trade offer ann leech --credits 1; trade accept ann 1; trade cancel ann 1; battle ann bob";
    for command in commands.split("; ") {
        sandbox.refuses(&format!("{command} --patch economy.pack_price=0"), "leave out --patch");
    }
}

#[test]
fn text_from_users_stays_text() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.extend_set("card.sly = { kind = 'monster', element = 'fire', attack = 1, name = '=HYPERLINK(1)' }");
    sandbox.run("user add -- -2-2").succeeds();
    sandbox.run("user grant -- -2-2 sly").succeeds();
    sandbox.run("scoreboard --csv").succeeds().prints("\n1,'-2-2,100,");
    sandbox.run("collection --csv @-2-2").succeeds().prints(",sly,'=HYPERLINK(1),");
}
