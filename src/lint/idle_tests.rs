//! What can never happen, and what only seems so.

use super::check_set;
use crate::content::{Draft, Folder, Severity};

const SET: &str = r#"
    set.mode = "field"
    rules = { monsters = 2, magic = 2, hand = 1 }
    race.goblin = {}
    race.elf = {}
    card.imp = { kind = "monster", race = "goblin", hp = 30, attack = 10, tags = ["small"] }
    card.scout = { kind = "monster", race = "elf", hp = 40, attack = 10 }
    card.bolt = { kind = "magic", target = "foe", rules = [{ to = "target", add_hp = -5 }] }
    card.zap = { kind = "magic", target = "foe", rules = [{ to = "target", add_hp = -9 }] }
"#;

fn said(more: &str) -> Vec<String> {
    let folder = Folder::in_memory([("cards/test/set.toml".to_owned(), format!("{SET}{more}"))]);
    let problems = check_set(&Draft::read(&folder, "test")).into_iter();
    problems.filter(|it| it.severity != Severity::Note).map(|it| format!("{:?}: {}", it.severity, it.message)).collect()
}

fn monster(keys: &str) -> String {
    format!("card.hero = {{ kind = 'monster', hp = 50, attack = 10, {keys} }}\n")
}

fn rule(keys: &str) -> String {
    monster(&format!("rules = [{{ {keys} }}]"))
}

fn magic(keys: &str) -> String {
    format!("card.spell = {{ kind = 'magic', {keys} }}\n")
}

/// Each addition to the set, and a part of each thing that `check` then says.
#[track_caller]
fn assert_each(cases: &[(String, &[&str])]) {
    let is_wrong = |(more, parts): &&(String, &[&str])| {
        let said = said(more);
        said.len() != parts.len() || !parts.iter().all(|part| said.iter().any(|said| said.contains(part)))
    };
    let wrong =
        Vec::from_iter(cases.iter().filter(is_wrong).map(|(more, _)| format!("{more}\ngave {:#?}", said(more))));
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn tests_that_rule_each_other_out() {
    let hurt = |tests: &str| rule(&format!("on = 'hurt', add_attack = 1, {tests}"));
    let meets = |tests: &str| rule(&format!("on = 'before', add_attack = 1, {tests}"));
    assert_each(&[
        (hurt("if.me.hp = { at_least = 5, below = 5 }"), &["never fire: no number passes its `if`"]),
        (hurt("if.me.hp = { at_least = 5, below = 6 }"), &[]),
        (hurt("if.count = { of = 'allies', below = 0 }"), &["no number passes"]),
        (hurt("if.player.carry = { below = 0 }"), &[]),
        (hurt("if.me.hp = { above = 9 }, unless.me.hp = { at_least = 5 }"), &["its `unless` holds"]),
        (hurt("if.me.hp = { above = 3 }, unless.me.hp = { at_least = 5 }"), &[]),
        (hurt("unless.me.kind = 'monster'"), &["its `unless` holds"]),
        (hurt("if.me.race = 'elf'"), &["`me` never passes its test of `race`"]),
        (meets("if.foe.race = 'elf', unless.foe.race = ['elf', 'goblin']"), &["its `unless` holds"]),
        (meets("if.foe.race = 'elf', unless = { foe.race = 'elf', role = 'attacker' }"), &[]),
        (meets("if.foe = { race = 'elf', tag = 'small' }"), &["together"]),
        (meets("if.foe = { race = 'goblin', tag = 'small' }"), &[]),
        (hurt("to = 'foes', where.race = 'elf', except.race = 'elf'"), &["its `except` leaves out every card"]),
        (hurt("to = 'foes', where.id = 'bolt'"), &["what it aims at never passes its test of `id`"]),
    ]);
}

#[test]
fn a_test_of_what_no_card_can_have() {
    let tests = |test: &str| rule(&format!("on = 'before', add_attack = 1, if.foe.{test}"));
    let casts = |verb: &str| magic(&format!("target = 'any', rules = [{{ to = 'target', {verb} }}]"));
    let wet = tests("effect = 'wet'") + "effect.wet = {}\n";
    assert_each(&[
        (tests("race = 'orc'") + "race.orc = {}", &["race `orc` is unused", "`foe` never passes its test of `race`"]),
        (wet.clone() + &*casts("remove_effect = 'wet'"), &["test of `effect`"]),
        (wet.clone() + "player.first.effects = ['wet']", &["test of `effect`"]),
        (wet.clone() + &*casts("grant = 'wet'"), &[]),
        (wet + &*magic("target = 'any', code = 'let id = \"wet\"; target.grant(id);'"), &[]),
        (tests("flag = 'guard'"), &["test of `flag`"]),
        (tests("flag = 'guard'") + &*casts("grant = 'wall'") + "effect.wall.flags = ['guard']", &[]),
        (
            tests("tag = 'quick'")
                + &*casts("add_hp = 1").replace("target = 'any'", "target = 'any', tags = ['quick']"),
            &["`tag`"],
        ),
        (
            magic("target = { side = 'foe', race = 'elf', tag = 'small' }, code = 'target.leave();'"),
            &["can never be cast"],
        ),
    ]);
}

#[test]
fn an_event_that_nothing_raises() {
    let hears = |event: &str| rule(&format!("on = '{event}', of = 'any', add_attack = 1"));
    let wise = "effect.wise.rules = [{ on = 'use', add_attack = 1 }]\n";
    let ability = "abilities.rest.rules = [{ add_defense = 1 }]";
    assert_each(&[
        (hears("discarded"), &["nothing in the set brings `discarded` about, as `discard` can"]),
        (hears("discarded") + &*magic("rules = [{ to = 'foes', where.zone = 'hand', discard = true }]"), &[]),
        (hears("healed"), &["brings `healed` about"]),
        (hears("healed") + &*magic("target = 'ally', code = 'target.add_hp(5);'"), &[]),
        (hears("captured"), &["`take_control`"]),
        (hears("use"), &["nothing in the set has an ability"]),
        (hears("drawn"), &[]),
        (monster("effects = ['wise']") + wise, &["nothing with this rule has an ability"]),
        (monster(&format!("effects = ['wise'], {ability}")) + wise, &[]),
        (
            "player.both.effects = ['sore']\neffect.sore.rules = [{ on = 'hurt', carry = 1 }]".to_owned(),
            &["nothing with this rule can have a `hurt` event"],
        ),
    ]);
}

#[test]
fn a_trap_that_never_springs() {
    let trap = |rule: &str| magic(&format!("trap = true, rules = [{{ {rule} }}]"));
    assert_each(&[
        (trap("on = 'before_attack', of = 'foe', cancel = true"), &[]),
        (trap("on = 'turn_start', draw = 1"), &[]),
        (trap("on = 'drawn', draw = 1"), &["the trap `spell` can never spring"]),
        (trap("on = 'discarded', of = 'foe', draw = 1"), &["can never spring", "can never fire"]),
    ]);
}

#[test]
fn changes_that_are_always_dropped() {
    let of_the_dead = "target = { side = 'ally', zone = 'dead' }";
    assert_each(&[
        (rule("on = 'died', add_hp = 5"), &["always dropped: `add_hp` does nothing to a dead monster"]),
        (rule("on = 'died', of = 'ally', to = 'it', add_attack = 5"), &["dead monster"]),
        (rule("on = 'died', of = 'ally', add_attack = 5"), &[]),
        (rule("on = 'died', spawn = 'imp'"), &[]),
        (monster("rules = [{ on = 'died', revive = true }, { on = 'died', add_attack = 5 }]"), &[]),
        (magic(&format!("{of_the_dead}, rules = [{{ to = 'target', add_hp = 5 }}]")), &["dead monster"]),
        (
            "player.both.effects = ['big']\neffect.big.rules = [{ on = 'turn_end', add_attack = 1 }]".to_owned(),
            &["`add_attack` does not work on a player"],
        ),
        (
            rule("on = 'died', code = 'me.add_attack(5);'"),
            &["every change that card `hero` made in trial games was dropped"],
        ),
        (rule("on = 'died', code = 'me.add_attack(5); me.draw(1);'"), &[]),
    ]);
}

#[test]
fn what_only_the_larger_language_uses_is_used() {
    let token = |id: &str| format!("card.{id} = {{ kind = 'monster', hp = 5, attack = 1, collectible = false }}\n");
    let tokens = token("husk") + &*token("sheep");
    let maker = rule("on = 'died', spawn = 'husk'");
    assert_each(&[
        (tokens.clone(), &[]),
        (tokens.clone() + &*maker, &["card `sheep` is unused"]),
        (tokens + &*maker + &*magic("target = 'foe', code = 'target.transform(\"sheep\");'"), &[]),
        ("effect.rain = {}\nplayer.second.rules = [{ on = 'start', grant = 'rain' }]".to_owned(), &[]),
        (
            monster("numbers = { bite = 1, bark = 2 }, rules = [{ on = 'hurt', add_attack = 'bite' }]"),
            &["number `bark`"],
        ),
        (
            monster("numbers = { bite = 1, bark = 2 }, rules = [{ on = 'hurt', code = 'me.carry(numbers.bark);' }]"),
            &["`bite`"],
        ),
        (monster("amount = 2, rules = [{ on = 'hurt', add_attack = 1, lasts = 'amount' }]"), &[]),
        (
            monster("effects = [{ fuel = 2 }], rules = [{ on = 'hurt', carry = 'me.stacks.fuel' }]")
                + "effect.fuel = {}",
            &[],
        ),
        ("player.both.numbers.gift = 1\nplayer.second.rules = [{ on = 'start', draw = 'gift' }]".to_owned(), &[]),
    ]);
}

#[test]
fn trial_games_reach_every_way_to_play_a_card() {
    let fails = "code = 'me.carry(1 / (battle.round - battle.round));'";
    let fine = "rules = [{ carry = 1 }]";
    let choices = |key: &str| {
        let sound = Vec::from_iter((1..8).map(|number| format!("{key}.c{number}.{fine}")));
        format!("{}, {key}.last.{fails}", sound.join(", "))
    };
    let token = format!(
        "card.husk = {{ kind = 'monster', hp = 5, attack = 1, collectible = false, rules = [{{ on = 'enter', {fails} }}] }}"
    );
    assert_each(&[
        (magic(&choices("options")), &["card `spell` failed in a trial game"]),
        (monster(&choices("options")), &["card `hero` failed"]),
        (monster(&choices("abilities")), &["card `hero` failed"]),
        (format!("player.second = {{ {} }}", choices("abilities")), &["failed in a trial game"]),
        (format!("player.first.rules = [{{ on = 'start', {fails} }}]"), &["failed in a trial game"]),
        (
            magic(&format!("trap = true, rules = [{{ on = 'before_cast', of = 'foe', {fails} }}]")),
            &["card `spell` failed"],
        ),
        (rule("on = 'died', spawn = 'husk'") + &*token, &["card `husk` failed"]),
        (monster("rules = [{ on = 'hurt', add_hp = 1 }, { on = 'healed', add_hp = -1 }]"), &["Error: card `hero`"]),
    ]);
}

#[test]
fn sides_that_are_certain() {
    let boost = |side: &str, more: &str| {
        magic(&format!("target = '{side}', rules = [{{ to = 'target', add_attack = 5, {more} }}]"))
    };
    assert_each(&[
        (boost("ally", "lasts = 1"), &["ends with the very move"]),
        (monster("abilities.rage.rules = [{ add_attack = 5, lasts = 1 }]"), &["ends with the very move"]),
        (boost("ally", "lasts = 2"), &[]),
        (boost("any", "lasts = 1"), &[]),
        (boost("ally", "lasts = 1 }, { to = 'target', strike = 'random-foe'"), &[]),
        (rule("on = 'hurt', add_attack = 5, lasts = 1"), &[]),
        (boost("ally", "if.target.side = 'foe'"), &["`target` is never on that `side`"]),
        (boost("any", "if.target.side = 'foe'"), &[]),
        (rule("on = 'enter', to = 'foes', where.side = 'ally', add_hp = 1"), &["never on that `side`"]),
    ]);
}
