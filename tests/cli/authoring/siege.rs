//! Costs, players as targets and tests' positions, through the commands that write cards.

use super::{MINI_FILE, after, assert_refused, card_files, mini};
use crate::sandbox::Sandbox;

const SET: &str = r#"
set.mode = "siege"
rules = { deck = 6, copies = 6 }
[card]
imp = { kind = "monster", cost = 1, attack = 1, hp = 2 }
ogre = { kind = "monster", cost = 4, attack = 4, hp = 5, abilities.roar = { cost = 2, rules = [{ add_attack = 1 }] } }
zap = { kind = "magic", cost = 0, target = { side = "foe", players = true }, code = "target.add_hp(-1);" }
study = { kind = "magic", cost = 2, code = "player.draw(2);" }
[test.zap]
a.hand = ["zap"]
b.field = ["imp", { id = "imp", hp = 1 }]
moves = ["cast zap b2"]
expect.cards.b2.zone = "dead"
"#;

fn siege(table: &str) -> Sandbox {
    let sandbox = mini(table);
    sandbox.write(MINI_FILE, SET);
    sandbox
}

#[test]
fn an_export_holds_all_that_it_takes_to_make_the_cards_again() {
    let sandbox = siege("");
    let (export, before) = (sandbox.run("card list --csv").succeeds().stdout, card_files(&sandbox));
    sandbox.write("table", &export);
    sandbox.run("card import table").succeeds();
    assert!(card_files(&sandbox) == before);

    let bare = siege(&export);
    bare.write(MINI_FILE, SET.split("[card]").next().unwrap());
    bare.run("card import table --overwrite").succeeds();
    assert_eq!(bare.run("card list --csv").succeeds().stdout, export);
    assert!(export.contains("players = true") && export.contains("cost = 2"), "{export}");
}

#[test]
fn a_cost_goes_by_many_titles() {
    for title in ["cost", "Mana", "Mana Cost", "CMC", "Energy", "Cost (mana)"] {
        assert_eq!(after(&siege(&format!("Name,{title}\nimp,3\n")), "", "imp")["cost"], 3, "{title}");
    }
    let sandbox = siege("Name,Mana Cost,CMC,Power,Toughness\nDrake,{2}{U},3,2,2\nGolem,4,4,3,3\n");
    sandbox.run("card import table --dry-run").succeeds().says("mana symbols");
    assert_eq!(after(&sandbox, "", "drake")["cost"], 3);
    assert_refused(&siege("name,attack,hp\nDrake,2,2\n"), "card import table", &["`cost`"]);
    assert_refused(&siege("id,cost\nimp,-1\n"), "card import table", &["`cost` is out of range"]);
    mini("id,cost,hp\nmoss-troll,3,9\n")
        .run("card import table")
        .succeeds()
        .says("cards have no `cost` in a field set");
}

#[test]
fn no_target_needs_no_key_and_a_keyword_may_be_a_flag() {
    siege("id,target\nstudy,none\n").run("card import table").succeeds().prints("No changes");
    assert_refused(&siege("id,effects\nimp,Taunt\n"), "card import table", &["write `guard` in a column `flags`"]);
}

#[test]
fn a_new_card_gets_a_cost() {
    let sandbox = siege("");
    sandbox.run("card new wolf --cost 2 --attack 3 --hp 2").succeeds().prints("cost = 2");
    sandbox.run("card new spark --kind magic").succeeds().prints("placeholder: cost");
    sandbox.run("card new jolt --like zap --mana 5").succeeds().prints("cost = 5").prints("players = true");
}

#[test]
fn a_position_follows_a_renamed_card_and_keeps_one_from_being_removed() {
    let sandbox = siege("");
    sandbox.run("card rename imp goblin").succeeds();
    assert!(sandbox.read(MINI_FILE).contains(r#"b.field = ["goblin", { id = "goblin", hp = 1 }]"#));
    assert_refused(&sandbox, "card remove goblin", &["test `zap`"]);
}

#[test]
fn explain_writes_a_test_that_passes() {
    let sandbox = siege("");
    let game = "imp,zap,imp,imp,ogre,imp imp,imp,imp,imp,study,imp summon a1 cast a2 b end summon b1 end attack a1 b1";
    let test = sandbox.run(&format!("explain {game} --hands --as-test skirmish")).succeeds().prints("hp = 29").stdout;
    sandbox.write("cards/mini/more.toml", test);
    assert_eq!(sandbox.json("test")["passed"], 2);
    sandbox.run("check --deny-warnings").succeeds();
}
