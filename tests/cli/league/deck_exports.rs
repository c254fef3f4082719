//! Deck lists as sites export them.

use crate::sandbox::{Run, Sandbox};

const SET: &str = r#"
set.mode = "clash"
rules.deck = 2
element.plain = {}
[card]
moss-troll = { name = "Moss Troll", kind = "monster", element = "plain", attack = 20 }
reed-archer = { name = "Reed Archer", kind = "monster", element = "plain", attack = 25 }
orla = { name = "Orla, Tide Warden", kind = "monster", element = "plain", attack = 30 }
fools-lamp = { name = "Fool's Lamp", kind = "monster", element = "plain", attack = 15 }
ebb = { name = "Ebb", kind = "magic", element = "plain", attack = 5 }
ebb-flow = { name = "Ebb // Flow", kind = "magic", element = "plain", attack = 35 }
"#;

fn show(list: impl AsRef<[u8]>, flags: &str) -> Run {
    let sandbox = Sandbox::empty();
    sandbox.write("cards/mini/set.toml", SET);
    sandbox.write("list", list);
    sandbox.run(&format!("deck show list --json {flags}"))
}

fn ids(run: Run) -> String {
    let deck = run.succeeds().json();
    Vec::from_iter(deck["cards"].as_array().unwrap().iter().map(|card| card["id"].as_str().unwrap())).join(" ")
}

#[test]
fn sections_counts_and_set_codes_are_understood() {
    for (list, deck) in [
        ("1 Ebb // Flow (ABC) 3\n1 Moss Troll\n", "ebb-flow moss-troll"),
        ("Deck\n1 Orla, Tide Warden (ABC) 12\n1 Moss Troll (ABC) 7\n", "orla moss-troll"),
        ("Beasts: 2\n1 Moss Troll ABC 7\n1 Orla, Tide Warden ABC 12\n", "moss-troll orla"),
        ("Deck\n1 Orla, Tide Warden\n1 Moss Troll\n\nSideboard\n1 Ebb\n", "orla moss-troll"),
        ("Creatures (2)\n1 Moss Troll\n1 Orla, Tide Warden\n", "moss-troll orla"),
        ("#main\norla\nmoss-troll\n#extra\n!side\n", "orla moss-troll"),
        ("Qty,Card Name\n1,\"Orla, Tide Warden\"\n1,Moss Troll\n", "orla moss-troll"),
        ("Monsters (2)\n1.0 Moss Troll\n1.0 Reed Archer\n", "moss-troll reed-archer"),
        ("Fool’s Lamp\nMoss Troll\n", "fools-lamp moss-troll"),
        ("### My deck\n# 1x (2) Moss Troll\n# 1x (5) Orla, Tide Warden\n#\nAAAAAAAA\n", "moss-troll orla"),
    ] {
        assert_eq!(ids(show(list, "")), deck, "{list}");
    }
}

#[test]
fn side_cards_do_not_fill_a_short_deck() {
    for list in
        ["//Mainboard\n1 Moss Troll\n\n//Sideboard\n1 Reed Archer\n", "#main\nmoss-troll\n#extra\nreed-archer\n"]
    {
        show(list, "").exits(1).says("it has 1 card, and a deck needs exactly 2; its side cards do not count");
    }
}

#[test]
fn an_empty_line_starts_the_side_cards_only_after_a_whole_deck() {
    assert_eq!(ids(show("1 Ebb\n1 Moss Troll\n\n1 Reed Archer\n", "").says("taken for 1 side card")), "ebb moss-troll");
    assert_eq!(ids(show("1 Ebb\n\n1 Moss Troll\n", "")), "ebb moss-troll");
}

#[test]
fn the_encoding_flag_reads_a_list() {
    let list = b"Fool\x92s Lamp\r\nMoss Troll\r\n";
    show(list, "").exits(1).says("--encoding");
    assert_eq!(ids(show(list, "--encoding windows-1252")), "fools-lamp moss-troll");
}
