//! What has no meaning is a fault, which names its place and which nothing hides.

use super::Trial;

#[test]
fn a_fault_names_the_card_the_file_and_the_line() {
    let trial = Trial::clash("before");
    let fault = trial.fault("// One.\r\nlet zero = amount - 7;\r\n\r\nme.add_attack(1 / zero);\r\n");
    assert_eq!((&*fault.culprit, fault.place.clone()), ("card `hero`", Some(("scripts/trial.rhai".to_owned(), 4))));
    let line = |script| trial.fault(script).place.clone().unwrap().1;
    assert_eq!(line("fn toss(sides) {\n\n  battle.roll(sides)\n}\ntoss(amount - 7);"), 3);
    assert_eq!(line("\nlet n = 0;\nloop { n += 1; }"), 3);
    assert_eq!(line("try {\n  throw 1;\n} catch {\n}"), 2);
}

#[test]
fn a_name_out_of_its_place_is_a_fault() {
    Trial::clash("before").assert_faults(&[
        ("target.add_attack(1);", "`target` only exists in field and siege mode"),
        ("print(me.damage);", "only known in the `damage` and `after` steps"),
        ("me.add_damage(1);", "only works in the `damage` step"),
        ("print(battle.result);", "only known in the `after` step"),
        ("print(battle.excess);", "only known in the `after` step"),
        ("print(battle.role);", "only exists in field and siege mode"),
        ("print(foe.hp);", "only exists in field and siege mode"),
        ("foe.withdraw();", "only exists in field mode"),
        ("foes[1].lose();", "only `me` and `foe`"),
    ]);
    Trial::clash("damage").assert_faults(&[
        ("print(allies[1].damage);", "only `me` and `foe`"),
        ("foes[1].scale_damage(2);", "only `me` and `foe`"),
    ]);
    Trial::clash("after").assert_faults(&[("foe.lose();", "too late"), ("me.add_damage(1);", "`damage` step")]);
    Trial::field("before").assert_faults(&[("foe.lose();", "only exists in clash mode")]);
    Trial::field("summon")
        .assert_faults(&[("print(foe);", "no `foe` in the `summon` step"), ("battle.role", "only known in")]);
    Trial::cast().assert_faults(&[
        ("print(foe);", "no `foe` in a cast"),
        ("print(me.attack);", "`me` is the magic card"),
        ("me.add_hp(1);", "`me` is the magic card"),
        ("print(target.damage);", "only known in"),
    ]);
}

#[test]
fn a_race_has_no_amount_and_an_untargeted_card_no_target() {
    let mut of_a_race = Trial::clash("before").with(["imp", "ogre"], "play a1, play b1");
    of_a_race.set = of_a_race.set.replace("elf = {}", "elf.rules = [{ on = 'after', script = 'trial.rhai' }]");
    let fault = of_a_race.fault("me.add_attack(amount);");
    assert_eq!(fault.culprit, "race `elf` of card `ogre`");
    assert!(fault.reason.contains("a race has no `amount`"), "{fault}");

    let mut untargeted = Trial::cast().with(["imp hero", "imp"], "summon a1, summon b1, cast a2");
    untargeted.set = untargeted.set.replace("target = 'foe'", "target = 'none'");
    untargeted.assert_faults(&[("target.add_hp(1);", "there is no `target`")]);
}

#[test]
fn a_bad_argument_is_a_fault() {
    Trial::clash("before").assert_faults(&[
        ("me.add_attack(me.name);", "takes a number, not the text \"hero\""),
        ("me.add_attack(amount / 0.0);", "takes a number"),
        ("me.scale_attack(-amount);", "a factor from 0 to the limit of 1,000"),
        ("me.scale_attack(993.01 + amount);", "a factor from 0 to the limit of 1,000"),
        (r#"me.grant("bu" + "f");"#, "did you mean `buff`?"),
        ("me.set_element(amount);", "named by its id in quotes"),
        ("battle.roll(amount - 7);", "a die has 1 to 1,000,000 sides"),
        ("print(9223372036854775807 + amount);", "overflow"),
        ("print(foes[amount]);", "out of bounds"),
        ("let stats = #{ x: 1 }; print(stats[me.id]);", "hero"),
        ("if amount { me.leave(); }", "bool"),
        ("throw `no ${foe}`;", "it threw `no Old Ogre`"),
    ]);
}

#[test]
fn names_and_cards_cannot_be_assigned() {
    for script in
        ["amount = 1;", "me = foe;", "foe.attack = 1;", "let it = foe; it.attack += 1;", "foes.pop();", "foes[0] = me;"]
    {
        Trial::clash("before").stop(script);
    }
}

#[test]
fn try_hides_nothing_wherever_it_stands() {
    let failures = ["1 / (amount - 7);", "throw 1;", "foes[9];", "battle.result;", "loop {}"];
    let places = [
        "TRY",
        "fn f() { TRY } f();",
        "me.add_attack({ TRY 1 });",
        "print(`é ${ TRY 1 }`);",
        "print(`one\ntwo ${1}\n${ TRY 1 }`);",
        "switch amount { 7 => { TRY } }",
        "switch amount { 1..9 if 1 == { TRY 1 } => 1 }",
        "switch amount { 1 => 1, _ => { TRY } }",
        "let x = [#{ y: { TRY 1 } }]; x[{ TRY 0 }].y = 2;",
        "/* é\r\n */\tfor n in 0..{ TRY 1 } {}",
        "do {} while 0 == { TRY 1 };",
        "return { TRY 1 };",
        "try { TRY } catch {}",
        "let text = `a``b \\${1}`; TRY",
    ];
    let trial = Trial::clash("before");
    for (place, failure) in
        places.iter().zip(failures.iter().cycle()).chain(places.iter().zip(std::iter::repeat(&failures[0])))
    {
        trial.fault(&place.replace("TRY", &format!("try {{ {failure} }} catch (error) /* {{ */ {{ return; }}")));
    }
    let harmless = "try { print(1); } catch { print(2); }\ntry {} catch (e) {\nprint(`${e}`);\n} print(`\n${ try { 3 } catch {} }`);";
    assert_eq!(trial.prints(harmless), "1|3");
}
