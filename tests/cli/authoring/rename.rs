use super::{assert_refused, card_files};
use crate::sandbox::Sandbox;

const FILE: &str = "cards/duel/set.toml";
/// `@` is the id that changes. The other `troll`s are an effect, a comment and parts of other words.
const SET: &str = r#"set.mode = "clash"
rules.deck = 2
[element.plain]
[effect.troll]
rules = [{ on = "before", if.foe.id = ['@', "moss-troll"], add_attack = 1 }]

[card]
moss-troll = { name = "Moss Troll", kind = "monster", element = "plain", attack = 5, effects = ["troll"] }
hex.kind = "magic"
hex.element = "plain"
hex.attack = 1
hex.code = "if foe.id == \"@\" && !foe.has_effect(\"troll\") { me.add_attack(2); }"
ward = { kind = "magic", element = "plain", attack = 1, script = "ward.rhai" }

# the troll
[card.@] # big
name = "Old Grump"
kind = "monster"
element = "plain"
attack = 9
[[card.@.rules]]
on = "after"
unless.me.id = "@"
add_attack = 1
[card.@.meta]
notes = "troll"

[deck.cave]
cards = [
  "@", # first
  "hex",
]
[deck.named]
cards = ["Old Grump", "ward"]

[test.wins]
patch.card.@.attack = 30
patch.card.@.amount = 1
a = ["@", "hex"]
b = ["moss-troll", "hex"]
moves = ["play @", "play moss troll"]
expect.cards.a1 = { id = "@", attack = 30 }
"#;
const WARD: &str = "// troll\nif foe.id in [\"hex\", \"@\"] { me.add_attack(1); }\n";

fn duel(line_end: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(FILE, SET.replace('@', "troll").replace('\n', line_end));
    sandbox.write("scripts/ward.rhai", WARD.replace('@', "troll").replace('\n', line_end));
    sandbox
}

#[test]
fn every_mention_changes_and_no_other_byte() {
    for line_end in ["\n", "\r\n"] {
        let sandbox = duel(line_end);
        let before = card_files(&sandbox);
        sandbox.run("card rename troll ogre --dry-run").succeeds().prints("in deck `cave`").prints("scripts/ward.rhai");
        assert!(card_files(&sandbox) == before);
        sandbox.run("card rename 'Old Grump' ogre").succeeds().prints("in test `wins`");
        assert_eq!(sandbox.read(FILE), SET.replace('@', "ogre").replace('\n', line_end));
        assert_eq!(sandbox.read("scripts/ward.rhai"), WARD.replace('@', "ogre").replace('\n', line_end));
        sandbox.run("test").succeeds();
        assert!(!sandbox.path("test.db").exists());
    }
}

#[test]
fn an_id_that_would_mean_something_else_is_refused() {
    let sandbox = duel("\n");
    assert_refused(&sandbox, "card rename troll Moss_Troll", &["already means the card `moss-troll`"]);
    assert_refused(&sandbox, "card rename hex old-grump", &["already means the card `troll`"]);
    assert_refused(&sandbox, "card rename troll 'Big \"Ogre\"'", &["is no id", "`big-ogre`"]);
    assert_refused(&sandbox, "card rename trol ogre", &["did you mean `troll`?"]);
    // In a move it would be a slot, which only playing the test shows.
    assert_refused(&sandbox, "card rename troll b2", &["`troll` was not renamed"]);
}

#[test]
fn a_script_is_only_changed_where_that_is_sure_to_be_right() {
    let sandbox = duel("\n");
    sandbox.write("cards/twin/set.toml", sandbox.read(FILE));
    assert_refused(&sandbox, "--set duel card rename troll ogre", &["scripts/ward.rhai:2", "set `twin`"]);
    sandbox
        .write("scripts/ward.rhai", "let prey = #{ big: \"troll\" };\nif foe.id == prey.big { me.add_attack(1); }\n");
    sandbox.run("--set duel card rename troll ogre").succeeds().says("scripts/ward.rhai:1: the text \"troll\" stays");
}

/// Each `@` is the token, and each line names it in another way.
const TOKENS: &str = r#"set = { mode = "field", library = "lib.rhai" }
rules = { monsters = 1, magic = 1, hand = 1 }
card.@ = { kind = "monster", hp = 1, attack = 1, collectible = false }
card.egg = { kind = "monster", hp = 1, attack = 1, rules = [{ on = "after", transform = "@" }] }
card.hen = { kind = "monster", hp = 1, attack = 1, abilities.lay.rules = [{ spawn = "@" }] }
card.fork = { kind = "magic", options = { one.code = 'me.spawn("@");', two.code = "hatch(me);" } }
card.cull = { kind = "magic", target = { side = "foe", id = "@" }, rules = [{ to = "target", leave = true }] }
card.pair = { kind = "magic", target = ["foe", { side = "ally", id = ["@"] }], rules = [{ draw = 1 }] }
card.swarm = { kind = "magic", rules = [{ draw = { count = "allies", where.id = "@" } }] }
card.dare = { kind = "magic", rules = [{ if.round.above = { count = "foes", except.id = "@" }, draw = 1 }] }
card.even = { kind = "magic", rules = [{ if.round = { count = "foes", where.id = "@" }, draw = 1 }] }
player.second.rules = [{ on = "start", spawn = "@" }]
"#;

#[test]
fn a_token_is_found_wherever_it_is_made_or_asked_for() {
    let (sandbox, library) = (Sandbox::empty(), r#"fn hatch(card) { card.spawn("@"); }"#);
    sandbox.write(FILE, TOKENS.replace('@', "chick"));
    sandbox.write("scripts/lib.rhai", library.replace('@', "chick"));
    let users =
        ["`egg`", "`hen`", "`fork`", "`cull`", "`pair`", "`swarm`", "`dare`", "`even`", "`second`", "lib.rhai:1"];
    assert_refused(&sandbox, "card remove chick", &users);
    sandbox.run("card rename chick poult").succeeds();
    assert_eq!(sandbox.read(FILE), TOKENS.replace('@', "poult"));
    assert_eq!(sandbox.read("scripts/lib.rhai"), library.replace('@', "poult"));
}
