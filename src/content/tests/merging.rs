//! A set is the same however its files are split, and no other set has its hash.

use std::collections::HashSet;
use std::path::Path;

use super::{CLASH, draft};
use crate::content::testing::{fixture, fixtures, patched_fixture};
use crate::content::{Draft, Folder, Section, load};

#[test]
fn an_id_defined_twice_shows_both_places() {
    let cases: [(&[(&str, &str)], &str); 5] = [
        (&[("b.toml", "[race.Wood-Elf]"), ("c.toml", "\nrace.wood_elf = {}")], "c.toml:2:6 cards/s/b.toml:1:7"),
        (&[("b.toml", "[race.x]\nname = 'a'\n[race.x]\nname = 'b'")], "b.toml:3:7 cards/s/b.toml:1:1"),
        (&[("b.toml", "[race]\nx = {}\ny = {}\nx = {}")], "b.toml:4:1 cards/s/b.toml:2:1"),
        (&[("b.toml", "[race.x]\nname = 'a'\nname = 'b'")], "b.toml:3:1 cards/s/b.toml:2:1"),
        (&[("b.toml", "set.mode = 'field'")], "b.toml:1:5 cards/s/a.toml:1:5"),
    ];
    for (files, places) in cases {
        let problems = draft(&[&[("a.toml", CLASH)], files].concat()).inspect().problems;
        let [problem] = &problems[..] else { panic!("{problems}") };
        let first = &problem.related.as_ref().unwrap().0;
        assert_eq!(format!("{:?} {first:?}", problem.place), format!("cards/s/{places}"));
    }
}

#[test]
fn layout_synonyms_and_tests_leave_the_hash_alone() {
    let one = "[card.x]\nkind = 'magic'\nelement = 'fire'\nattack = 3\nscript = 'x.rhai'\n\
               rules = [{ on = 'after', if.result = 'won', if.me.kind = 'magic', carry = 1 }]";
    let other = "# Hello\r\ncard.x = { code = \"me.leave();\\nme.carry(1);\", damage = 3, element = 'Fire', kind = 'spell', \
                 rules = [{ carry = 1, if = { me.kind = ['magic'], result = 'won' }, on = 'after' }] }\r\n[test.t]";
    let one = draft(&[("a.toml", CLASH), ("b.toml", one), ("scripts/x.rhai", "me.leave();\r\nme.carry(1);\r\n")]);
    let other = draft(&[("deep/z.TOML", CLASH), ("a.toml", other), ("._a.toml", "\0")]);
    assert_eq!(one.catalog().unwrap().content_hash, other.catalog().unwrap().content_hash);
}

#[test]
fn every_change_of_content_changes_the_hash() {
    let patches = [
        "",
        "rules.hand = 1",
        "rules.weak = 0.501",
        "economy.loss_elo = 0",
        "element.fire.weak = []",
        "race.elf.flags = ['magic-immune']",
        "effect.buff.amount = 16",
        "effect.buff.rules = [{ on = 'after', carry = '-amount' }]",
        "effect.buff.rules = [{ on = 'after', carry = 'amount', to = 'foe' }]",
        "effect.buff.rules = [{ on = 'after', carry = 'amount', if.result = 'won' }]",
        "effect.buff.rules = [{ on = 'after', carry = 'amount', unless.result = 'won' }]",
        "card.smith.attack = 26",
        "card.smith.collectible = false",
        "card.war-drum.effects = [{ buff = 1 }]",
        "card.leech.on = 'reveal'",
        "card.leech.script = 'mirror.rhai'",
        "deck.plain.cards = ['smith', 'militia', 'diver', 'ranger']",
    ];
    let hashes: HashSet<_> =
        patches.iter().map(|patch| patched_fixture("ref-clash", patch).content_hash.clone()).collect();
    assert_eq!(hashes.len(), patches.len());
}

/// Replays and databases hold these.
#[test]
fn the_frozen_sets_keep_their_hashes() {
    let released = Folder::on_disk(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released"))).unwrap();
    let sets = [
        (&released, "clash", "67e08ea8b6ce87f7"),
        (&released, "field", "7386ca5ca88d4678"),
        (&fixtures(), "ref-clash", "5f3e2b5ab38871e0"),
        (&fixtures(), "ref-field", "9738f1af0272b8a7"),
    ];
    for (folder, set, hash) in sets {
        assert_eq!(load(folder, set, &[]).unwrap().content_hash, hash, "{set}");
    }
}

#[test]
fn a_sets_files_make_the_same_set_in_memory() {
    let draft = Draft::read(&fixtures(), "ref-field");
    let files = draft.files().unwrap();
    assert!(files.contains_key("scripts/heal.rhai") && !files.contains_key("scripts/leech.rhai"));
    let copy = load(&Folder::in_memory(files), "ref-field", &[]).unwrap();
    assert_eq!(copy.content_hash, fixture("ref-field").content_hash);
    assert_eq!(draft.place_of(Section::Card, "StormHawk").unwrap().file(), "cards/ref-field/cards.toml");
}
