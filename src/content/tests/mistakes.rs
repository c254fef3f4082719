//! Each mistake gives one problem, at the right text.

use super::{CLASH, FIELD, assert_each, draft};

#[test]
fn in_settings() {
    let cases = [
        ("[rule]\ndeck = 3", "rule", "did you mean `rules`?"),
        ("attack = 3", "attack", "not in any table"),
        ("[[card]]\nkind = 'monster'", "card", "single brackets"),
        ("rules.deck = 61", "61", "1 and 60"),
        ("rules.hand = 0", "0", "must draw a card"),
        ("rules.max_rounds = 10_001", "10_001", "10,000"),
        ("rules.strong = 1000.5", "1000.5", "0 and 1,000"),
        ("rules.weak = nan", "nan", "out of range"),
        ("rules.monsters = 2", "monsters", "only for field mode"),
        ("set.schema = 2", "2", "newer duelsmith"),
        ("economy.starter = 'none'", "'none'", "unknown deck"),
        ("economy.pack_size = 0", "0", "out of range"),
        ("element.ice.color = 'url(x)'", "'url(x)'", "not a colour"),
        ("element.ice.strong = 'fire'", "'fire'", "['fire']"),
        ("effect.taunt.flags = ['guard']", "'guard'", "field and siege mode"),
        ("effect.'a,b' = {}", "'a,b'", "lists of ids"),
        ("effect.'--' = {}", "'--'", "is empty"),
    ];
    assert_each(CLASH, str::to_owned, &cases);
    let cases = [("rules.magic = 58", "58", "limit is 60"), ("rules.monsters = 8", "8", "1 and 7")];
    assert_each(FIELD, str::to_owned, &cases);
}

#[test]
fn in_clash_cards() {
    let cases = [
        ("atack = 1", "atack", "did you mean `attack`?"),
        ("", "x", "has no `attack`"),
        ("attack = '3'", "'3'", "remove the quotes"),
        ("attack = 2.5", "2.5", "whole number"),
        ("attack = -1", "-1", "0 and 1,000,000"),
        ("attack = 1\ndamage = 2", "damage", "both"),
        ("attack = 1\nhp = 2", "hp", "field and siege mode"),
        ("attack = 1\nrace = 'elf'", "race", "only for monsters"),
        ("attack = 1\neffects = ['buf']", "'buf'", "did you mean `buff`?"),
        ("attack = 1\neffects = ['buff=2']", "'buff=2'", "{ buff=2 }"),
        ("attack = 1\neffects = ['buff', { Buff = 2 }]", "{ Buff = 2 }", "twice"),
        ("attack = 1\neffects = [{}]", "{}", "exactly one"),
        ("attack = 1\non = 'after'", "on", "has none"),
        ("attack = 1\ncode = '1'\non = 'death'", "'death'", "field and siege mode"),
        ("attack = 1\ncode = '1'\non = 'start'", "'start'", "move it into a rule"),
        ("attack = 1\nscript = '../x.rhai'", "'../x.rhai'", "leads out"),
        ("attack = 1\nscript = 'x.rhai'", "'x.rhai'", "does not exist"),
        ("attack = 1\nscript = 'me.leave();'", "'me.leave();'", "use `code`"),
        ("attack = 1\nimage = '/x.png'", "'/x.png'", "leads out"),
    ];
    assert_each(CLASH, |keys| format!("[card.x]\nkind = 'Spell'\nelement = 'FIRE'\n{keys}"), &cases);
}

#[test]
fn in_field_magic() {
    let cases = [
        ("target = 'foe'", "x", "has no `script`"),
        ("code = '1'", "x", "has no `target`"),
        ("code = '1'\ntarget = 'foe'\nposition = 0", "0", "count from 1"),
        ("code = '1'\ntarget = 'none'\nposition = 1", "position", "without a target"),
        ("code = '1'\ntarget = 'foe'\nattack = 1", "attack", "only for monsters"),
    ];
    assert_each(FIELD, |keys| format!("[card.x]\nkind = 'magic'\n{keys}"), &cases);
}

#[test]
fn in_targets() {
    let cases = [
        ("'enemy'", "'enemy'", "did you mean `foe`?"),
        ("['foe', 'none']", "'none'", "one of several"),
        ("['foe', 'foe', 'foe', 'any']", "'any'", "limit is 3"),
        ("{ zone = 'dead' }", "{ zone = 'dead' }", "has no `side`"),
        ("{ side = 'none' }", "'none'", "choose from `ally`, `foe`, `any`"),
        ("{ side = 'ally', zone = 'graveyard' }", "'graveyard'", "did you mean `dead`?"),
        ("{ side = 'ally', zone = 'deck' }", "'deck'", "cannot be `deck`"),
        ("{ side = 'any', zone = 'hand' }", "{ side = 'any', zone = 'hand' }", "one player's"),
        ("['ally', { side = 'foe', zone = 'hand' }]", "{ side = 'foe', zone = 'hand' }", "the only one"),
        ("{ side = 'ally', zone = 'used', position = 1 }", "position", "has no `position`"),
        ("{ side = 'ally', zone = 'used', race = 'elf' }", "race", "only a monster has `race`"),
        ("{ side = 'foe', hp = 'lowest' }", "'lowest'", "only works in `where`"),
        ("{ side = 'foe', hp = { count = 'foes' } }", "count", "cannot hold a count"),
        ("{ side = 'foe' }\nposition = 1", "position", "move it into the target"),
    ];
    assert_each(FIELD, |target| format!("[card.x]\nkind = 'magic'\ncode = '1'\ntarget = {target}"), &cases);
}

#[test]
fn in_options_and_traps() {
    let cases = [
        ("options.one = {}", "options", "at least 2"),
        ("options = ['one', 'two']", "['one', 'two']", "takes a table"),
        ("options = { one = {}, One = {} }", "One", "defined twice"),
        ("options = { one = {}, b2 = {} }", "b2", "a number or a slot"),
        ("options = { one = {}, two.rules = [{ on = 'cast', draw = 1 }] }", "on", "remove `on`"),
        (
            "options = { one.target = 'foe', two = {} }\nrules = [{ to = 'target', add_hp = 1 }]",
            "'target'",
            "no `target`",
        ),
        ("rule = [{ draw = 1 }]", "rule", "did you mean `rules`?"),
        ("rules = []\nabilities.x = {}", "abilities", "only for monsters"),
        ("trap = true", "trap", "no rule"),
        ("trap = true\ncode = '1'", "code", "has no `code`"),
        ("trap = true\nrules = [{ draw = 1 }]", "{ draw = 1 }", "has no `on`"),
        ("trap = true\nrules = [{ on = 'cast', draw = 1 }]", "'cast'", "laid and not cast"),
        ("trap = true\nrules = [{ on = 'before_attack', cancel = true }]", "'before_attack'", "`of = \"foe\"`"),
        ("trap = true\nrules = [{ on = 'aura', to = 'foes', add_attack = 1 }]", "'aura'", "no auras"),
    ];
    assert_each(FIELD, |keys| format!("[card.x]\nkind = 'magic'\n{keys}"), &cases);
}

#[test]
fn in_players_numbers_and_tags() {
    let cases = [
        ("[player.a]", "a", "did you mean `first`?"),
        ("[player]\nrules = []", "rules", "`[player.both]`"),
        ("player.both.flags = ['guard']", "'guard'", "the only one is `magic-immune`"),
        ("player.both.rules = [{ on = 'start', draw = 'amount' }]", "'amount'", "a player has no `amount`"),
        ("player.both.rules = [{ on = 'died', draw = 1 }]", "'died'", "a player has no `died` of its own"),
        ("player.both.rules = [{ on = 'start', draw = 'n' }]\nplayer.first.numbers.n = 1", "'n'", "cannot be `n`"),
        ("player.both.abilities.x = {}\nplayer.second.abilities.X = {}", "X", "defined twice"),
        ("effect.x = { hidden = true, flags = ['guard'] }", "flags", "remove `hidden`"),
        ("race.x.numbers.Amount = 1", "Amount", "already has a meaning"),
        ("race.x.numbers.round = 1", "round", "already has a meaning"),
        ("race.x.numbers.big-bite = 1", "big-bite", "could not write"),
        ("race.x.numbers.if = 1", "if", "could not write"),
        ("race.x.numbers.bite = '1'", "'1'", "remove the quotes"),
        ("card.x = { kind = 'magic', rules = [], tags = ['a,b'] }", "'a,b'", "lists of ids"),
        ("card.x = { kind = 'magic', rules = [], tags = ['old', 'Old'] }", "'Old'", "twice"),
    ];
    assert_each(FIELD, str::to_owned, &cases);
}

#[test]
fn in_decks() {
    let base = format!(
        "{CLASH}rules.deck = 2\ncard.x = {{ kind = 'monster', element = 'fire', attack = 1, name = 'Twin' }}
         card.y = {{ kind = 'monster', element = 'fire', attack = 1, name = 'Twin' }}"
    );
    let cases = [
        ("deck.d.cards = ['x']", "['x']", "exactly 2"),
        ("deck.d.cards = ['x', 'X']", "'X'", "twice"),
        ("deck.d.cards = ['x', 'twin']", "'twin'", "several cards"),
        ("deck.Random.cards = ['x', 'y']", "Random", "drawn by chance"),
    ];
    assert_each(&base, str::to_owned, &cases);
}

#[test]
fn past_the_limits() {
    let rules = format!("race.x.rules = [{}1]", "{ on = 'after', leave = true }, ".repeat(32));
    let races: String = (0..1000).map(|number| format!("race.r{number:03} = {{}}\n")).collect();
    let code = format!("'{}'", " ".repeat(65_537));
    let long_code = format!("race.x.rules = [{{ on = 'after', code = {code} }}]");
    let cases = [(&*rules, "1", "limit is 32"), (&races, "r999", "limit is 1,000"), (&long_code, &code, "64 KiB")];
    assert_each(CLASH, str::to_owned, &cases);
}

#[test]
fn a_syntax_error_hides_no_other_problem_and_causes_none() {
    let text = "[card.x]\nkind = monster\n[card.y]\nkind = 'monster'\nelement = 'fir'\nattack = 1\n\
                [deck.d]\ncards = ['x', 'y']\n[rules]\ndeck = 2";
    let problems = draft(&[("a.toml", CLASH), ("b.toml", text)]).inspect().problems;
    let lines: Vec<usize> = problems.iter().map(|problem| problem.place.line()).collect();
    assert_eq!(lines, [2, 5], "{problems}");
}

#[test]
fn a_problem_is_shown_with_its_line_and_no_control_codes() {
    let text = "[element.ice]\nstrong = [\"fir\\u001b\"] # \u{9b}\n";
    let shown = draft(&[("a.toml", CLASH), ("b.toml", text)]).inspect().problems.to_string();
    let wanted = r#"error: unknown element `fir\u{1b}`
 --> cards/s/b.toml:2:11
  |
2 | strong = ["fir\u001b"] # �
  |           ^^^^^^^^^^^
  |
 ::: cards/s/a.toml:2:9
  |
2 | element.fire = {}
  |         ---- a similar element is defined here
  |
  = help: did you mean `fire`?"#;
    assert_eq!(shown, wanted);
}

#[test]
fn a_very_long_line_is_cut_and_keeps_its_column() {
    let text = format!("element.ice = {{ name = '{}', nam = 1 }}", "é".repeat(5000));
    let shown = draft(&[("a.toml", CLASH), ("b.toml", &text)]).inspect().problems.to_string();
    assert!(shown.contains("b.toml:1:5028") && shown.len() < 1000 && !shown.contains(":::"), "{shown}");
}
