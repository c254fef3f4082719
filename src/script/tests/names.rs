//! What a script sees of a battle, and what its verbs do.

use std::collections::BTreeSet;

use serde_json::json;

use super::Trial;
use crate::catalog::{Body, ModeKind, Topic};
use crate::script::api::{self, Item, Type};
use crate::script::sandbox::{Sandbox, Sizes};

#[test]
fn cards_tell_what_they_are() {
    Trial::clash("before").assert_values(&[
        ("[me.id, me.name, me.kind, me.race, me.element, me.attack]", "[hero, hero, magic, , fire, 20]"),
        ("[foe.id, foe.name, foe.kind, foe.race, foe.element]", "[ogre, Old Ogre, monster, elf, grass]"),
        (
            r#"[foe.has_effect("buff"), foe.stacks("buff"), me.has_effect("buff"), me.stacks("buff")]"#,
            "[true, 15, false, 0]",
        ),
        ("[me == me, me == foe, me != foe, me == allies[0], foe in foes]", "[true, false, true, true, true]"),
        ("[amount, battle.round]", "[7, 1]"),
    ]);
    Trial::cast().assert_values(&[
        ("[me.id, me.name, me.kind]", "[hero, hero, magic]"),
        ("[target.hp, target.max_hp, target.defense, target.position]", "[90, 90, 4, 1]"),
        ("[target.is_active, target.is_dead, foes[1].is_active, foes[1].position]", "[true, false, false, 2]"),
        ("battle.round", "3"),
    ]);
}

#[test]
fn the_later_steps_know_the_damage_and_the_result() {
    Trial::clash("damage").assert_values(&[("[me.damage, foe.damage]", "[40, 30]")]);
    let after = "[me.damage, foe.damage, battle.result, battle.excess]";
    Trial::clash("after").assert_values(&[(after, "[40, 30, won, 10]")]);
    Trial::field("after").assert_values(&[(after, "[26, 0, tie, 0]"), ("battle.role", "attacker")]);
    let defending = Trial::field("after").with(["ogre", "hero imp"], "summon a1, summon b1, attack a1 b1");
    defending.assert_values(&[("[battle.role, me.damage, foe.damage, me.hp]", "[defender, 0, 30, 10]")]);
}

#[test]
fn in_clash_each_side_lists_what_it_holds_with_the_scripts_own_cards_first() {
    // `b` captures a1, `a` captures b3, and b4 leaves.
    let moves = "play a1, play b1, play a2, play b3, play a2, play b4, play a3, play b2";
    let trial = Trial::clash("before").with(["imp ogre idol", "ogre hero idol ghost"], moves);
    trial.assert_values(&[("[allies, foes]", "[[Old Ogre, hero, imp], [idol, Old Ogre, idol]]")]);
    trial.assert_values(&[("[foes[0] == foe, foes[2] == foe]", "[false, true]")]);
}

#[test]
fn in_field_each_side_lists_its_monsters_the_dead_and_the_reserve_too() {
    let moves = "summon a1, summon b2, cast a3 b2, summon b1, cast a4 b1";
    Trial::cast().with(["imp idol doom hero", "ogre imp idol"], moves).assert_values(&[
        ("[allies, foes]", "[[imp, idol], [ogre, imp, idol]]"),
        ("[foes[1].is_dead, foes[1].hp, foes[1].is_active]", "[true, 0, false]"),
        ("foes[1].add_hp(5); foes[1].summon(); [foes[1].hp, foes[1].is_active]", "[0, false]"),
    ]);
}

#[test]
fn a_run_sees_its_own_changes_held_to_their_ranges() {
    Trial::clash("damage").assert_values(&[
        ("foe.add_attack(-50); foe.add_attack(4); foe.scale_attack(1.5); foe.attack", "6"),
        ("me.add_damage(50); me.scale_damage(0.7); me.damage", "63"),
        (r#"foe.set_element("FIRE"); foe.element"#, "fire"),
        (r#"me.grant("buff"); me.stack("buff", 2); me.grant("buff"); me.stacks("buff")"#, "17"),
        (
            r#"foe.stack("buff", -15); me.stack("SlowBurn", 0); [foe.has_effect("buff"), me.has_effect("slow burn")]"#,
            "[false, false]",
        ),
        (r#"foe.clear_effects(); foe.has_effect("buff")"#, "false"),
        ("allies[0].add_attack(1); me.attack", "21"),
        ("me.add_attack(9223372036854775807); me.attack", "1000000"),
    ]);
    Trial::cast().assert_values(&[
        ("target.add_max_hp(10); [target.hp, target.max_hp]", "[90, 100]"),
        ("target.add_max_hp(-500); target.add_hp(5); [target.hp, target.max_hp]", "[1, 1]"),
        ("target.add_hp(-500); let was = target.is_dead; target.add_hp(5); [was, target.hp]", "[true, 5]"),
        ("target.withdraw(); foes[1].summon(); [target.is_active, foes[1].is_active]", "[false, true]"),
    ]);
}

#[test]
fn immunity_is_judged_as_the_run_begins_and_only_against_enemy_magic() {
    Trial::cast().with(["idol hero", "idol ogre"], "summon a1, summon b1, cast a2 b1").assert_values(&[
        ("target.add_hp(-5); allies[0].add_hp(-5); [target.hp, allies[0].hp]", "[50, 45]"),
        (r#"foes[1].grant("ward"); foes[1].add_hp(-5); foes[1].hp"#, "85"),
    ]);
    let of_a_monster = Trial::field("before").with(["hero", "idol"], "summon a1, summon b1, attack a1 b1");
    of_a_monster.assert_values(&[("foe.add_hp(-5); foe.hp", "45")]);
}

#[test]
fn changes_reach_the_battle() {
    let script =
        r#"target.add_hp(-amount); target.stack("slow_burn", 2); target.carry(-3); me.carry(4); foes[1].leave();"#;
    let state = json!(Trial::cast().game(script).state(None));
    assert_eq!(state["carry"], json!({ "a": 4, "b": -3 }));
    assert_eq!(state["cards"]["b1"]["amounts"], json!({ "buff": 15, "Slow-Burn": 2 }));
    assert_eq!((&state["cards"]["b1"]["hp"], &state["cards"]["b2"]["zone"]), (&json!(83), &json!("dead")));
}

#[test]
fn a_die_gives_each_of_its_sides_and_no_other() {
    let rolls = Trial::clash("before").prints("for turn in 0..200 { print(battle.roll(6)); }");
    assert_eq!(BTreeSet::from_iter(rolls.split('|')), BTreeSet::from(["1", "2", "3", "4", "5", "6"]));
}

#[test]
fn every_listed_name_gives_its_type_and_works_just_where_check_says() {
    let example = |&(name, kind): &(&str, Type)| match (name, kind) {
        ("map", _) => "#{ x: 1 }",
        ("items", _) => "items",
        (_, Type::Named(Topic::Card)) => "\"imp\"",
        (_, Type::Named(Topic::Element)) => "\"fire\"",
        (_, Type::Named(Topic::Flag)) => "\"magic-immune\"",
        (_, Type::Named(Topic::Tag)) => "\"big\"",
        (_, Type::Named(_)) => "\"buff\"",
        (_, Type::Card) => "foes[0]",
        _ => "1",
    };
    let call =
        |item: &Item| format!("{}({})", item.name, Vec::from_iter(item.parameters.iter().map(example)).join(", "));
    let read = api::CONSTANTS.iter().chain(&*api::PROPERTIES).map(|item| (item, item.name.to_owned()));
    let trials = ["after", "damage", "before_hurt"].map(Trial::field).into_iter();
    let trials = Vec::from_iter(trials.chain([Trial::cast_on_three(), Trial::clash("before"), Trial::siege()]));
    for (item, used) in read.chain(api::FUNCTIONS.iter().map(|item| (item, call(item)))) {
        let holder = match (item.holder, item.bodies(ModeKind::Field).iter().next()) {
            (Some(Type::Battle), _) => "battle.",
            (Some(Type::Array), _) => "items.",
            (_, Some(Body::Player)) => "player.",
            (_, Some(_)) => "me.",
            _ => "",
        };
        let script = format!("let items = [1, 2]; let value = {holder}{used}; print(type_of(value));");
        let types: &[&str] = match item.gives {
            Type::Card => &["Card"],
            Type::Battle => &["Battle"],
            Type::Cards | Type::Array => &["array"],
            Type::Int => &["i64"],
            Type::Number | Type::Factor => &["i64", "f64"],
            Type::Bool => &["bool"],
            Type::Text | Type::Named(_) => &["string"],
            Type::Nothing => &["()"],
            Type::Numbers | Type::Any => &[""],
        };
        let working = trials.iter().find(|trial| trial.play(&script).is_ok());
        let printed = working.unwrap_or_else(|| panic!("{used} works nowhere")).prints(&script);
        assert!(!printed.is_empty() && types.iter().any(|name| printed.ends_with(name)), "{used} gave {printed}");
        for trial in &trials {
            assert_eq!(trial.is_objected_to(&script), trial.play(&script).is_err(), "{used} in\n{}", trial.set);
        }
    }
}

/// A new version of Rhai must not bring a function in unnoticed.
#[test]
fn the_sandbox_has_no_function_that_is_not_listed() {
    let of_ranges = ["bits", "chars", "start", "end", "is_inclusive", "is_exclusive"];
    let listed = api::FUNCTIONS.iter().filter(|function| function.holder.is_none()).map(|function| function.name);
    let listed = Vec::from_iter(listed.chain(of_ranges));
    let sandbox = Sandbox::new(Sizes { string_bytes: 1, items: 1 }, [], |_, _| Ok(None));
    let names = sandbox.engine.collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true);
    let words =
        names.iter().map(|name| name.trim_start_matches("get$")).filter(|name| name.contains(char::is_alphabetic));
    assert!(names.len() > listed.len());
    assert_eq!(words.filter(|word| !listed.contains(word)).collect::<Vec<_>>(), [""; 0]);
}
