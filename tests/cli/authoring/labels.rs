//! `rarity` and `meta`.

use serde_json::json;

use super::{MINI_FILE, after, assert_refused, card_files, mini};

#[test]
fn a_rarity_is_imported_shown_filtered_and_printed() {
    let sandbox = mini("id,Rarity\nmoss-troll,<Rare>\n");
    assert_eq!(after(&sandbox, "", "moss-troll")["rarity"], "<Rare>");
    sandbox.run("card show moss-troll").succeeds().prints("rarity  <Rare>");
    sandbox.run("card list --rarity '<rare>'").succeeds().prints("<Rare>").prints("1 of 2 cards");
    sandbox.run("card list --rarity '<rar>'").exits(1).says("did you mean `<Rare>`?");
    sandbox.run("card sheet").succeeds().prints("&lt;Rare&gt; · mini");
}

#[test]
fn weights_fix_the_rarities() {
    let sandbox = mini("id,rarity\nmoss-troll,rere\n");
    sandbox.write("cards/mini/economy.toml", "economy.rarities = { common = 10, rare = 1 }");
    assert_refused(&sandbox, "card import table", &["row 2", "unknown rarity `rere`", "did you mean `rare`?"]);
    sandbox.write("table", "id,rarity\nmoss-troll,RARE\n");
    assert_eq!(after(&sandbox, "", "moss-troll")["rarity"], "rare");
    let check = sandbox.run("check").succeeds();
    assert!(
        (check.stdout + check.stderr.as_str()).contains("`ember-dart` has no `rarity`, so packs take it for `common`")
    );
    sandbox.run("rules --patch economy.rarities.rare=0").exits(1).says("out of range");
}

#[test]
fn own_columns_are_kept_on_request_and_then_by_themselves() {
    let sandbox = mini("id,attack,Notes,Mana cost\nmoss-troll,21,\"=too, strong\",3\nember-dart,,007,\n");
    sandbox.run("card import table --dry-run").succeeds().says("--meta keeps");
    assert_eq!(after(&sandbox, "--meta", "moss-troll")["meta"], json!({"Notes": "=too, strong", "Mana cost": "3"}));
    assert!(sandbox.read(MINI_FILE).contains("meta.Notes = \"007\""));

    let (export, before) =
        (sandbox.run("card list --csv").succeeds().prints("'=too, strong").stdout, card_files(&sandbox));
    sandbox.write("table", export);
    sandbox.run("card import table").succeeds().prints("No changes");
    assert!(card_files(&sandbox) == before);

    sandbox.write("table", "id,notes,Color\nmoss-troll,,green\n");
    assert_eq!(
        after(&sandbox, "--column Color=meta", "moss-troll")["meta"],
        json!({"Mana cost": "3", "Color": "green"})
    );
    sandbox.write("table", "id,Color,meta.attack\nmoss-troll,moss,high\n");
    let card = after(&sandbox, "", "moss-troll");
    assert_eq!([&card["meta"]["Color"], &card["meta"]["attack"], &card["element"]], ["moss", "high", "plain"]);
    sandbox.write("table", "id,notes,meta.Notes\nmoss-troll,a,b\n");
    assert_refused(&sandbox, "card import table", &["both `meta.Notes`"]);
}

#[test]
fn a_note_that_was_edited_since_the_export_is_not_lost() {
    let sandbox = mini("");
    let file = "cards/mini/imp.toml";
    sandbox.write(file, "[card.imp]\nkind = 'monster'\nelement = 'plain'\nhp = 1\nattack = 1\n[card.imp.meta]\nnotes = 'old' # mine\nby = 'ann'\n");
    let export = sandbox.run("card list --csv").succeeds().stdout;
    sandbox.edit(file, "'old'", "'newer'");
    sandbox.write("table", export.replace(",old,", ",other,"));
    assert_refused(&sandbox, "card import table", &["`meta.notes`", "--prefer"]);
    sandbox.write("table", export.replace(",ann,", ",bob,"));
    sandbox.run("card import table").succeeds().says("`meta.notes` of imp");
    assert!(sandbox.read(file).ends_with("notes = 'newer' # mine\nby = \"bob\"\n"));
}

#[test]
fn meta_is_no_part_of_the_content() {
    let sandbox = mini("");
    let hash =
        |patch: &str| sandbox.json(&format!("sim random random --games 2 --patch {patch}"))["content_hash"].clone();
    let plain = hash("rules.copies=1");
    assert_eq!(hash("card.moss-troll.meta.notes=hi"), plain);
    assert_ne!(hash("card.moss-troll.rarity=rare"), plain);
    assert_ne!(hash("rules.copies=2"), plain);
    sandbox.run("card list --patch 'card.moss-troll.meta.notes=[1]'").exits(1).says("takes text, a number");
}
