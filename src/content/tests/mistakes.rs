//! Each mistake gives one problem, at the right text.

use super::{CLASH, FIELD, draft, summary};

/// Each case is a file, the text that its only problem points at, and a part of what that says.
#[track_caller]
fn assert_each(base: &str, wrap: impl Fn(&str) -> String, cases: &[(&str, &str, &str)]) {
    for (text, marked, said) in cases {
        let problems = draft(&[("a.toml", base), ("b.toml", &wrap(text))]).inspect().problems;
        let summary = summary(&problems);
        let is_right = problems.len() == 1 && problems[0].place.text() == *marked && summary.contains(said);
        assert!(is_right, "{text}\ngave\n{summary}");
    }
}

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
        ("effect.taunt.flags = ['guard']", "'guard'", "field mode"),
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
        ("attack = 1\nhp = 2", "hp", "field mode"),
        ("attack = 1\nrace = 'elf'", "race", "only for monsters"),
        ("attack = 1\neffects = ['buf']", "'buf'", "did you mean `buff`?"),
        ("attack = 1\neffects = ['buff=2']", "'buff=2'", "{ buff=2 }"),
        ("attack = 1\neffects = ['buff', { Buff = 2 }]", "{ Buff = 2 }", "twice"),
        ("attack = 1\neffects = [{}]", "{}", "exactly one"),
        ("attack = 1\non = 'after'", "on", "has none"),
        ("attack = 1\ncode = '1'\non = 'death'", "'death'", "field mode"),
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
fn in_rules() {
    let as_race = |rule: &str| format!("race.x.rules = [{{ {rule} }}]");
    let cases = [
        ("on = 'aftr', leave = true", "'aftr'", "did you mean `after`?"),
        ("on = 'after', add_atack = 1", "add_atack", "did you mean `add_attack`?"),
        ("on = 'after'", "{ on = 'after' }", "no verb"),
        ("on = 'after', leave = true, carry = 1", "carry", "exactly one verb"),
        ("on = 'after', leave = false", "false", "does nothing"),
        ("on = 'after', lose = true", "lose", "too late"),
        ("on = 'after', add_damage = 1", "add_damage", "on = \"damage\""),
        ("on = 'after', add_hp = 1", "add_hp", "field mode"),
        ("on = 'after', carry = 'amount'", "'amount'", "race has no"),
        ("on = 'before', carry = '-excess'", "'-excess'", "`after` step"),
        ("on = 'before', if.result = 'won', carry = 1", "result", "`after` step"),
        ("on = 'before', if.role = 'attacker', carry = 1", "role", "field mode"),
        ("on = 'before', if.foe.race = [], carry = 1", "[]", "matches nothing"),
        ("on = 'before', unless = {}, carry = 1", "unless", "is empty"),
        ("on = 'before', to = 'foe', code = '1'", "to", "takes no `to`"),
        ("on = 'before', stack = { buf = 1 }", "buf", "did you mean `buff`?"),
    ];
    assert_each(CLASH, as_race, &cases);
    let cases = [
        ("on = 'death', to = 'foe', add_hp = 1", "'foe'", "no foe"),
        ("on = 'summon', if.foe.race = 'elf', add_hp = 1", "foe", "no foe"),
        ("on = 'turn_end', if.role = 'attacker', add_hp = 1", "role", "no `role`"),
        ("on = 'damage', lose = true", "lose", "clash mode"),
    ];
    assert_each(FIELD, as_race, &cases);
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
