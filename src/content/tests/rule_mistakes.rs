//! Each mistake in a rule gives one problem, with its fix.

use super::{CLASH, FIELD, assert_each};

#[track_caller]
fn assert_of_a_monster(cases: &[(&str, &str, &str)]) {
    let base = format!("{FIELD}card.bolt = {{ kind = 'magic', rules = [], tags = ['undead'] }}");
    let card = "[card.x]\nkind = 'monster'\nattack = 1\nhp = 1\nnumbers.bite = 1";
    assert_each(&base, |rule| format!("{card}\nrules = [{{ {rule} }}]"), cases);
}

#[test]
fn in_the_rules_of_a_fight() {
    let as_race = |rule: &str| format!("race.x.rules = [{{ {rule} }}]");
    let cases = [
        ("on = 'aftr', leave = true", "'aftr'", "did you mean `after`?"),
        ("on = 'after', add_atack = 1", "add_atack", "did you mean `add_attack`?"),
        ("on = 'after'", "{ on = 'after' }", "no verb"),
        ("on = 'after', leave = true, carry = 1", "carry", "exactly one verb"),
        ("on = 'after', leave = false", "false", "does nothing"),
        ("on = 'after', lose = true", "lose", "too late"),
        ("on = 'after', add_damage = 1", "add_damage", "on = \"damage\""),
        ("on = 'after', add_hp = 1", "add_hp", "field and siege mode"),
        ("on = 'after', carry = 'amount'", "'amount'", "race has no"),
        ("on = 'before', carry = '-excess'", "'-excess'", "`after` step"),
        ("on = 'before', if.result = 'won', carry = 1", "result", "`after` step"),
        ("on = 'before', if.role = 'attacker', carry = 1", "role", "field and siege mode"),
        ("on = 'before', if.foe.race = [], carry = 1", "[]", "matches nothing"),
        ("on = 'before', unless = {}, carry = 1", "unless", "is empty"),
        ("on = 'before', to = 'foe', code = '1'", "to", "takes no `to`"),
        ("on = 'before', stack = { buf = 1 }", "buf", "did you mean `buff`?"),
    ];
    assert_each(CLASH, as_race, &cases);
    let cases = [
        ("on = 'death', to = 'foe', add_hp = 1", "'foe'", "no `foe`"),
        ("on = 'summon', if.foe.race = 'elf', add_hp = 1", "foe", "no `foe`"),
        ("on = 'turn_end', if.role = 'attacker', add_hp = 1", "role", "only known in"),
        ("on = 'damage', lose = true", "lose", "clash mode"),
    ];
    assert_each(FIELD, as_race, &cases);
}

#[test]
fn in_events() {
    assert_of_a_monster(&[
        ("add_attack = 1", "{ add_attack = 1 }", "has no `on`"),
        ("when = 'hurt', add_attack = 1", "when", "did you mean `on`?"),
        ("on = 'died', of = 'enemy', draw = 1", "'enemy'", "did you mean `foe`?"),
        ("on = 'aura', of = 'ally', add_attack = 1", "of", "choose the cards with `to`"),
        ("on = 'cast', add_attack = 1", "'cast'", "a monster has no `cast` of its own"),
        ("on = 'use', add_attack = 1", "'use'", "no ability"),
        ("on = 'aura', add_hp = 1", "add_hp", "an aura cannot use it"),
        ("on = 'aura', to = 'random-foe', add_attack = 1", "'random-foe'", "an aura cannot use it"),
        ("on = 'aura', add_attack = 1, lasts = 1", "lasts", "remove `lasts`"),
        ("on = 'hurt', add_hp = 1, lasts = 1", "lasts", "cannot be undone"),
        ("on = 'hurt', cancel = true", "cancel", "only works in"),
        ("on = 'after', of = 'ally', to = 'foe', add_hp = 1", "'foe'", "use `it`"),
    ]);
    let cases = [
        ("on = 'turn_end', carry = 1", "'turn_end'", "on = \"turn_start\""),
        ("on = 'turn_start', of = 'foe', carry = 1", "of", "both sides at once"),
        ("on = 'start', add_flag = 'stealth'", "'stealth'", "field and siege mode"),
        ("on = 'start', to = 'neighbours', leave = true", "'neighbours'", "field and siege mode"),
        ("on = 'before', carry = 'foe.hp'", "'foe.hp'", "field and siege mode"),
    ];
    assert_each(CLASH, |rule| format!("race.x.rules = [{{ {rule} }}]"), &cases);
}

#[test]
fn in_aims() {
    assert_of_a_monster(&[
        ("on = 'enter', to = 'enemies', add_hp = 1", "'enemies'", "did you mean `foes`?"),
        ("on = 'enter', target = 'foes', add_hp = 1", "target", "did you mean `to`?"),
        ("on = 'enter', to = 'player', add_attack = 1", "'player'", "`player` is a player; write `to = \"it\"`"),
        ("on = 'turn_end', to = 'it', add_attack = 1", "'it'", "write `to = \"me\"`"),
        ("on = 'enter', to = 'foes', discard = true", "'foes'", "where.zone = \"hand\""),
        ("on = 'enter', to = 'foes', where.zone = 'hand', add_hp = 1", "'foes'", "is a magic card"),
        ("on = 'enter', to = 'foes', where.zone = 'trap', reveal = true", "'trap'", "cannot be `trap`"),
        ("on = 'cast', of = 'foe', to = 'it', add_hp = 1", "'it'", "`it` is a magic card"),
        ("on = 'summon', to = 'target', add_hp = 1", "'target'", "give the card one"),
        ("on = 'damage', to = 'allies', add_damage = 1", "'allies'", "`to = \"foe\"`"),
        ("on = 'damage', of = 'ally', add_damage = 1", "add_damage", "`to = \"it\"`"),
        ("on = 'before_hurt', to = 'me', cancel = true", "to", "takes no `to`"),
        ("on = 'enter', transform = 'bolt'", "'bolt'", "`bolt` is a magic card"),
        ("on = 'enter', spawn = 'blt'", "'blt'", "did you mean `bolt`?"),
        ("on = 'enter', strike = 'foes'", "'foes'", "is a group"),
        ("on = 'enter', copy = 'opponent'", "'opponent'", "is a player"),
        ("on = 'enter', copy = 'me'", "'me'", "another card"),
        ("on = 'enter', to = 'player', add_flag = 'guard'", "'guard'", "a player cannot"),
    ]);
    let cases = [
        ("target = 'foe'\nrules = [{ add_hp = 1 }]", "add_hp", "`me` is a magic card; write `to = \"target\"`"),
        ("rules = [{ add_hp = 1 }]", "add_hp", "give the card a `target`"),
        ("target = 'foe'\nrules = [{ to = 'target2', add_hp = 1 }]", "'target2'", "list more targets"),
        ("target = 'foe'\nrules = [{ to = 'target', discard = true }]", "'target'", "`target` is a monster"),
        ("rules = [{ on = 'died', of = 'any', draw = 1 }]", "'any'", "`trap = true`"),
        ("rules = [{ on = 'turn_end', draw = 1 }]", "'turn_end'", "never in play"),
    ];
    assert_each(FIELD, |keys| format!("[card.x]\nkind = 'magic'\n{keys}"), &cases);
}

#[test]
fn in_tests() {
    let cases = [
        ("if.me.attack = '>5'", "'>5'", "`{ above = 5 }`"),
        ("if.me.hp = '<= bite'", "'<= bite'", "`{ at_most = \"bite\" }`"),
        ("if.me.hp.min = 5", "min", "did you mean `at_least`?"),
        ("if.me.tag = 'undaed'", "'undaed'", "no card has the tag `undaed`; did you mean `undead`?"),
        ("if.me.tag = 'beast'", "'beast'", "tags = [\"beast\"]"),
        ("if.race = 'elf'", "race", "`me.race`"),
        ("if.allies.race = 'elf'", "allies", "by counting"),
        ("if.player.hp = 1", "hp", "only a monster has `hp`"),
        ("if.cause.kind = 'magic'", "cause", "only known in"),
        ("if.points = 1", "points", "only known in"),
        ("if.me.stacks = 2", "2", "name the effect"),
        ("if.me.attack = 'highest'", "'highest'", "only works in `where`"),
        ("if.count.of = 'allies'", "count", "compared with nothing"),
        ("if.count = { of = 'random-foe', above = 0 }", "'random-foe'", "cannot be counted"),
        ("to = 'foes', where = { attack = 'highest', hp = 'lowest' }", "'lowest'", "only one"),
        ("to = 'foes', where.hp.below = { count = 'foes' }", "count", "cannot hold a count"),
    ];
    let rules = cases.map(|(keys, ..)| format!("on = 'enter', add_hp = 1, {keys}"));
    assert_of_a_monster(&Vec::from_iter(rules.iter().zip(cases).map(|(rule, case)| (&**rule, case.1, case.2))));
}

#[test]
fn in_quantities() {
    let cases = [
        ("'2 * amount'", "`{ value = \"amount\", times = 2 }`"),
        ("'me.hp / 2'", "`{ value = \"me.hp\", divided_by = 2 }`"),
        ("'amount * 1.5'", "whole numbers"),
        ("'bite + 1'", "one rule for each term"),
        ("'bit'", "did you mean `bite`?"),
        ("'numbers.bite'", "write \"bite\""),
        ("'hp'", "say whose"),
        ("'allies'", "`{ count = \"allies\" }`"),
        ("'allies.attack'", "not one certain card"),
        ("'self.attack'", "did you mean `me`?"),
        ("'me.health'", "did you mean `hp`?"),
        ("'me.carry'", "write `player.carry`"),
        ("'me.stacks'", "add its id"),
        ("'me.stacks.buf'", "did you mean `buff`?"),
        ("'me.damage'", "only known in"),
        ("{ times = 2 }", "no number to start from"),
    ];
    let rules = cases.map(|(number, _)| format!("on = 'enter', add_attack = {number}"));
    assert_of_a_monster(&Vec::from_iter(rules.iter().zip(cases).map(|(rule, case)| (&**rule, case.0, case.1))));
    assert_of_a_monster(&[("on = 'enter', add_attack = { value = 1, divided_by = 0 }", "0", "out of range")]);
}
