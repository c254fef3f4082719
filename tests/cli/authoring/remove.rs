use super::{assert_refused, card_files};
use crate::sandbox::Sandbox;

const FILE: &str = "cards/duel/set.toml";
const START: &str = r#"set.mode = "clash"
rules.deck = 2
[element.plain]
[card]
imp = { kind = "monster", element = "plain", attack = 1 }
elf = { kind = "monster", element = "plain", attack = 2 } # stays

"#;
const OX: &str = "[card.ox] # slow\nkind = \"monster\"\n# for now\nelement = \"plain\"\nattack = 3\n\n";
const DECK: &str = "# Decks\n[deck.herd]\ncards = [\"Ox\", \"imp\"] # two\n";
const TEST: &str =
    "\n[test.gores]\na = [\"ox\"]\nb = [\"imp\"]\nmoves = [\"play ox\", \"play b1\"]\nexpect.winner = \"a\"\n";

fn duel() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(FILE, [START, OX, DECK, TEST].concat());
    sandbox
}

#[test]
fn a_card_in_use_goes_only_once_its_uses_are_settled() {
    let sandbox = duel();
    assert_refused(
        &sandbox,
        "card remove ox",
        &["deck `herd`: cards/duel/set.toml:16", "--replace", "test `gores`", "--drop-tests"],
    );
    assert_refused(
        &sandbox,
        "card remove ox --drop-tests --replace imp",
        &["`imp` is listed twice", "was not removed"],
    );
    let before = card_files(&sandbox);
    sandbox.run("card remove ox --drop-tests --replace elf --dry-run").succeeds().prints("tests deleted: gores");
    assert!(card_files(&sandbox) == before);
    sandbox.run("card remove ox --drop-tests --replace elf").succeeds().prints("`elf` in its place: herd");
    assert_eq!(sandbox.read(FILE), [START, &DECK.replace("Ox", "elf")].concat());
}

#[test]
fn a_rule_that_names_the_card_is_never_changed() {
    let sandbox = duel();
    sandbox.write("cards/duel/more.toml", "race.hunter.rules = [{ on = 'before', if.foe.id = 'elf', add_attack = 1 }]");
    assert_refused(&sandbox, "card remove elf --drop-tests --replace imp", &["race `hunter`: cards/duel/more.toml:1"]);
}

#[test]
fn a_card_goes_in_whatever_style_it_is_written() {
    let keys = "kind = 'monster', element = 'plain', attack = 1";
    let styles = [
        (format!("[card]\nyak = {{ {keys} }}\n# end\n"), "[card]\n# end\n".to_owned()),
        (format!("card = {{ yak = {{ {keys} }}, gnu = {{ {keys} }} }}"), format!("card = {{ gnu = {{ {keys} }} }}")),
        (
            "card.yak.kind = 'monster'\nrace.x = {}\ncard.yak.element = 'plain'\ncard.yak.attack = 1".to_owned(),
            "race.x = {}\n".to_owned(),
        ),
    ];
    for (before, after) in styles {
        let sandbox = duel();
        sandbox.write("cards/duel/more.toml", before);
        sandbox.run("card remove yak").succeeds();
        assert_eq!(sandbox.read("cards/duel/more.toml"), after);
    }
}
