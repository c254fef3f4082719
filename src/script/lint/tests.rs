use super::{Weight, check};
use crate::content::testing::fixture;

/// The findings for `source` as the script of a fixture's card: the weight, the text marked, and what is said.
fn findings(set: &str, card: &str, source: &str) -> Vec<(Weight, String, String)> {
    let mut catalog = (*fixture(set)).clone();
    let script = catalog.cards[catalog.cards.find(card).unwrap()].script.unwrap().0;
    catalog.scripts[script.0 as usize].source = source.to_owned();
    let found = check(&catalog).into_iter().map(|(_, _, finding)| finding);
    found.map(|it| (it.weight, source[it.span].to_owned(), format!("{}; {}", it.message, it.help))).collect()
}

#[track_caller]
fn assert_each(set: &str, card: &str, weight: Weight, cases: &[(&str, &str, &str)]) {
    for (source, marked, said) in cases {
        let found = findings(set, card, source);
        let is_right = matches!(&found[..], [one] if one.0 == weight && one.1 == *marked && one.2.contains(said));
        assert!(is_right, "{source}\ngave {found:#?}");
    }
}

#[test]
fn unknown_names_are_found_wherever_they_stand() {
    let cases = [
        ("foe.add_atack(5);", "add_atack", "did you mean `add_attack`?"),
        ("/* é */ me.carry(foe.atack);", "atack", "did you mean `attack`?"),
        ("me.carry(amont);", "amont", "did you mean `amount`?"),
        ("let taken = 1; fn f() { taken }", "taken", "only sees its own"),
        ("me.carry(mni(1, 2));", "mni", "did you mean `min`?"),
        ("me.carry(battle.rol(6));", "rol", "did you mean `roll`?"),
        ("me.carry(foes[0].atack + 1);", "atack", "a card has no property"),
        ("me.carry(foes[allies[0].atack].attack);", "atack", "a card has no property"),
        ("for c in foes { c.leav(); }\nfor c in allies { c.leave(); }", "leav", "a card has no method"),
        ("fn hurt(card) { card.add_atack(1); } hurt(foe);", "add_atack", "`add_attack`"),
        ("print(`${me.nam}`);", "nam", "`name`"),
        ("let x = loop { break { me.leav(); }; };", "leav", "a card has no method"),
        ("fn f(x) { switch x { 1 | 2 | 3..9 => me.leav() } } f(1);", "leav", "a card has no method"),
        ("switch foe.element { \"fire\" => '{', /* } */ \"watr\" => `${1}` }", "\"watr\"", "`water`"),
        ("me.leave;", "leave", "is a method"),
        ("me.attack();", "attack", "is a property"),
        ("me.stack(\"buff\");", "stack", "`me.stack(effect, n)`"),
        ("me.carry(1", "1", "invalid script"),
    ];
    assert_each("ref-clash", "leech", Weight::Refusal, &cases);
}

#[test]
fn written_ids_are_held_against_the_set() {
    let cases = [
        (r#"if foe.element == "watr" {}"#, r#""watr""#, "did you mean `water`?"),
        (r#"if "Water" != foe.element {}"#, r#""Water""#, "write `water`"),
        (r#"if foe.race !in ["elf", "orc", ""] {}"#, r#""orc""#, "did you mean `ork`?"),
        (r#"let kind = foe.kind; if kind == "spell" {}"#, r#""spell""#, "write `magic`"),
        (r#"for id in ["Buff", "bufff"] { me.grant(id); me.stacks(id); }"#, r#""bufff""#, "unknown effect"),
        (
            r#"switch foe.element { "fire" => "x", /* "y" => */ "gras" | "water" => { "z" } _ => 1 }"#,
            r#""gras""#,
            "`grass`",
        ),
        (r#"for id in ["bufff"] { me.grant(id); } for id in 0..2 { me.carry(id); }"#, r#""bufff""#, "unknown effect"),
        (r#"if foe.id == "smth" {}"#, r#""smth""#, "`smith`"),
        (r#"me.spawn("smth");"#, r#""smth""#, "`smith`"),
        (r#"foe.transform("player");"#, r#""player""#, "unknown card"),
        (r#"if foe.has_tag("big") {}"#, r#""big""#, "unknown tag"),
        (r#"if foe.has_flag("gaurd") {}"#, r#""gaurd""#, "`guard`"),
        (r#"me.add_flag("imune");"#, r#""imune""#, "unknown flag"),
        ("me.carry(numbers.bite);", "bite", "`numbers = { bite = 1 }`"),
    ];
    assert_each("ref-clash", "leech", Weight::Refusal, &cases);
    let in_field = [
        (r#"foes[0].transform("sap");"#, r#""sap""#, "takes a monster"),
        (r#"if foes[0].zone == "feild" {}"#, r#""feild""#, "`field`"),
    ];
    assert_each("ref-field", "earthquake", Weight::Refusal, &in_field);
}

#[test]
fn what_would_fault_is_foreseen() {
    let in_clash = [
        ("me.add_damage(1);", "add_damage", "runs in the `before` step"),
        ("me.carry(me.hp);", "hp", "field and siege mode"),
        ("me.carry(battle.excess);", "excess", "`after` step"),
        ("me.attack += 5;", "attack", "cannot be assigned"),
        ("foes.leave();", "leave", "loop over it"),
        ("me.carry(\"5\");", "carry", "needs a number, not text"),
        ("me.add_flag(\"guard\");", "\"guard\"", "field and siege mode"),
        ("me.draw(1);", "draw", "field and siege mode"),
        ("me.scale_attack(1001);", "1001", "0 and 1,000"),
    ];
    assert_each("ref-clash", "leech", Weight::Fault, &in_clash);
    let in_a_cast = [
        ("foe.leave();", "foe", "no `foe` in a cast"),
        ("target.leave();", "target", "no `target`"),
        ("me.add_hp(1);", "add_hp", "the magic card"),
        ("player.add_hp(1);", "add_hp", "`player` is a player here"),
        ("print(me.hand);", "hand", "`player` or `opponent`"),
        ("print(cause);", "cause", "only known in"),
        ("me.cancel();", "cancel", "`before_attack`"),
        ("foes[0].copy(\"ogre\");", "copy", "needs a card, not text"),
    ];
    assert_each("ref-field", "earthquake", Weight::Fault, &in_a_cast);
    let doubts = [
        ("fn heal() { me.leave(); }", "fn", "does nothing"),
        ("try { me.leave(); } catch {}", "try", "catches nothing"),
        ("me.scale_attack(1 / 2);", "/", "is 0"),
    ];
    assert_each("ref-clash", "leech", Weight::Doubt, &doubts);
}

#[test]
fn one_unknown_variable_hides_nothing_after_it() {
    let found = findings("ref-clash", "leech", "fo.carry(amont);\nme.leav();");
    assert_eq!(found.iter().map(|(_, marked, _)| marked).collect::<Vec<_>>(), ["fo", "amont", "leav"]);
}

#[test]
fn sound_scripts_have_no_findings() {
    let sources = [
        "let best = foes[0]; for c in foes { if c.attack > best.attack { best = c; } } best.leave();",
        r#"for x in foes { for x in ["a"] { print(x); } x.leave(); }"#,
        "let x = 1; x = me; x.leave();",
        "let tally = #{}; tally[me.element] = 1; me.carry(tally.fire + tally.len());",
        "let target = foes[foes.len - 1]; add_attack(target, (me.attack / 2).max(1));",
        "fn twice(n) { n * 2 } for i in 0..twice(2) { me.carry(-i); }",
        r#"let ids = ["fire"]; ids.push("water"); me.set_element(ids[battle.roll(2) - 1]); me.grant("On Fire");"#,
        r#"if "dragon" in foe.id || foe.name.len > 3 || me == foe { print("watr"); }"#,
        r#"if foe.element == "" || player.id == "player" || opponent.kind == "" { it.spawn("Smith"); }"#,
        "let it = 1; let numbers = [it]; for player in numbers { me.carry(player + numbers.len); }",
        "fn draw(cause) { cause + 1 } fn win() { 2 } me.carry(draw(win()));",
    ];
    for source in sources {
        assert_eq!(findings("ref-clash", "leech", source), [], "{source}");
    }
}
