use super::{club, each};
use crate::sandbox::Sandbox;

const HORDE: [&str; 4] = ["goblin-raider", "ork-brute", "grey-ork", "fire-arrows"];

#[test]
fn every_form_of_deck_resolves() {
    let sandbox = club();
    let list = "\u{feff}# mine\r\n1x Goblin Raider\r\n\r\n1 ORK-BRUTE, grey_ork\r\nfire-arrows # last\r\n";
    sandbox.write("mine.txt", list);
    sandbox.write("wide.txt", list.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    sandbox.write("printed.txt", sandbox.run("deck show ann --list").succeeds().stdout);
    sandbox.write("printed.csv", sandbox.run("deck show ann --csv").succeeds().stdout);
    for deck in ["HORDE", "@Ann", "ann", "mine.txt", "wide.txt", "printed.txt", "printed.csv", &HORDE.join(",")] {
        assert_eq!(sandbox.card_ids(&format!("deck show {deck}")), HORDE, "{deck}");
    }
    assert_eq!(sandbox.card_ids("deck show random --seed 1"), sandbox.card_ids("deck show random --seed 1"));
    assert_ne!(sandbox.card_ids("deck show random --seed 1"), sandbox.card_ids("deck show random --seed 2"));
}

#[test]
fn looking_at_the_sets_decks_makes_no_database() {
    let sandbox = Sandbox::with_set("ref-field");
    assert_eq!(each(&sandbox.json("deck list")["decks"], "id"), ["abyss", "coast", "peaks"]);
    sandbox.run("deck show coast").succeeds().prints("river-serpent");
    sandbox.refuses("deck show caost", "did you mean `coast`?");
    assert!(!sandbox.path("test.db").exists());
}

#[test]
fn a_bad_list_is_refused_with_its_place() {
    let sandbox = club();
    sandbox.write("slip.txt", "smith\n\n1x divr\n");
    sandbox.write("twice.txt", "2x smith\ndiver\nranger\n");
    sandbox.write("empty.txt", "# soon\n");
    sandbox.refuses("deck set bob slip.txt", "slip.txt:3: there is no card `divr`; did you mean `diver`?");
    sandbox.refuses("deck set bob twice.txt", "`smith` is listed twice");
    sandbox.refuses("deck set bob empty.txt", "lists no cards");
    sandbox.refuses("deck set bob Ann", "their deck is `@ann`");
    sandbox.refuses("deck set bob gone.txt", "there is no deck-list file gone.txt");
}

#[test]
fn a_refused_change_leaves_the_deck() {
    let sandbox = club();
    sandbox.run("user grant bob leech").succeeds();
    sandbox.refuses("deck set bob smith diver ranger", "it has 3 cards, and a deck needs exactly 4");
    sandbox.refuses("deck set bob smith diver ranger smith", "listed twice");
    sandbox.refuses("deck set bob @ann", "bob does not own `goblin-raider`");
    sandbox.refuses("deck add bob leech", "no room for `leech`");
    sandbox.refuses("deck add bob smith", "twice");
    sandbox.refuses("deck remove bob 1 5", "no position 5");
    sandbox.refuses("deck remove bob leech", "has no `leech`");
    sandbox.refuses("deck remove bob 2 smith", "named twice");
}

#[test]
fn only_a_battle_minds_a_short_deck() {
    let sandbox = club();
    assert_eq!(sandbox.card_ids("deck remove bob 1 Diver"), ["smith", "ranger"]);
    assert_eq!(sandbox.json("deck show bob")["legal"], false);
    sandbox.refuses("battle ann bob", "bob's deck is not ready for battle: it has 2 cards").says("deck auto bob");
    assert_eq!(sandbox.card_ids("deck add bob diver,militia"), ["smith", "ranger", "diver", "militia"]);
    sandbox.run("battle ann bob").succeeds();
}

#[test]
fn a_field_deck_has_room_for_each_kind() {
    let sandbox = Sandbox::with_set("ref-field");
    for command in ["user add ann", "user grant ann ash-hound venom", "deck remove ann gust"] {
        sandbox.run(command).succeeds();
    }
    sandbox.refuses("deck add ann ash-hound", "a deck holds 3 monsters");
    assert_eq!(sandbox.json("deck add ann venom")["legal"], true);
    assert_eq!(sandbox.json("deck auto ann --games 100")["legal"], true);
}

#[test]
fn auto_picks_the_strong_cards_that_are_free() {
    let sandbox = club();
    let card =
        |id: &str, attack| format!("card.{id} = {{ kind = 'monster', element = 'normal', attack = {attack} }}\n");
    let runts = ["r1", "r2", "r3", "r4", "r5", "r6"];
    sandbox.extend_set(&[card("giant", 500), runts.map(|id| card(id, 1)).concat()].concat());
    sandbox.run(&format!("user grant bob giant {}", runts.join(" "))).succeeds();
    sandbox.run("deck set bob r1 r2 r3 r4").succeeds();
    sandbox.run("trade offer bob giant --credits 9").succeeds();
    let mut deck = sandbox.card_ids("deck auto bob --games 4000 --seed 1");
    assert_eq!(deck, sandbox.card_ids("deck show bob"));
    deck.sort();
    assert_eq!(deck, ["diver", "militia", "ranger", "smith"]);
    sandbox.run("user add cy").succeeds();
    sandbox.refuses("deck auto cy", "a deck needs 4 cards, and cy has 0").says("pack buy cy");
}
