//! `check` and `test` on siege sets.

use super::{check_set, failing_tests};
use crate::content::{Draft, Folder, Patch, Severity};

const SET: &str = r#"
    set.mode = "siege"
    rules = { deck = 8, copies = 4, lanes = 2, lane_size = 2, max_hand = 5 }
    card.imp = { kind = "monster", cost = 1, attack = 1, hp = 2 }
    card.ogre = { kind = "monster", cost = 4, attack = 4, hp = 5 }
    card.zap = { kind = "magic", cost = 1, target = { side = "foe", players = true }, rules = [{ to = "target", add_hp = -1 }] }
"#;

fn draft(patch: &str) -> Draft {
    let folder = Folder::in_memory([("cards/test/set.toml".to_owned(), SET.to_owned())]);
    Draft::read(&folder, "test").patched(&[Patch::parse("patch", patch).unwrap()])
}

/// Each patch, and a part of the one thing that `check` then says, or "" for nothing.
#[track_caller]
fn assert_each(cases: &[(String, &str)]) {
    for (patch, part) in cases {
        let problems = check_set(&draft(patch)).into_iter().filter(|it| it.severity != Severity::Note);
        let said = Vec::from_iter(problems.map(|it| format!("{}; {}", it.message, it.help)));
        let is_right = said.len() == usize::from(!part.is_empty()) && said.iter().all(|it| it.contains(part));
        assert!(is_right, "{patch}\ngave {said:#?}");
    }
}

fn rule(keys: &str) -> String {
    format!("card.imp.rules = [{{ {keys} }}]\n")
}

/// The messages of the test `t`, with their help.
fn misses(patch: &str, test: &str) -> Vec<String> {
    let draft = draft(&format!("{patch}\n[test.t]\n{test}"));
    let problems = failing_tests(&draft, &draft.catalog().unwrap()).into_values().flatten();
    problems.map(|it| format!("{}; {}", it.message, it.help)).collect()
}

#[track_caller]
fn assert_passes(patch: &str, test: &str) {
    assert_eq!(misses(patch, test), [""; 0]);
}

#[test]
fn what_is_idle_in_field_can_work_here() {
    let works = [
        rule("on = 'damage', add_damage = 1"),
        rule("on = 'discarded', draw = 1"),
        rule("on = 'drawn', add_cost = -1"),
        rule("on = 'hurt', of = 'opponent', if.it.hp.below = 9, to = 'it', add_hp = 1"),
        rule("on = 'after', if.foe.mana = 0, to = 'foe', add_hp = -1"),
        rule("on = 'summon', to = 'random-ally', where = { zone = 'deck', kind = 'monster' }, summon = true"),
        "card.zap.rules = [{ to = 'allies', add_attack = 1, lasts = 1 }]".to_owned(),
        "card.zap = { target.players = false, rules = [{ to = 'target', return_to_hand = true }, { to = 'target', add_cost = 2 }] }".to_owned(),
        "card.zap.target.deck_size = 0".to_owned(),
        "player.both.rules = [{ on = 'before_hurt', add_points = -1 }]".to_owned(),
    ];
    assert_each(&works.map(|patch| (patch, "")));
}

#[test]
fn what_is_idle_here() {
    assert_each(&[
        (rule("on = 'aura', add_cost = -1"), "`add_cost` is for cards in a hand"),
        (rule("on = 'summon', to = 'random-foe', discard = true"), "where.zone = \"hand\""),
        (rule("on = 'hurt', of = 'player', to = 'it', add_attack = 1"), "does not work on a player"),
        (rule("on = 'hurt', of = 'foe', if.it.mana = 0, draw = 1"), "never passes its test of `mana`"),
        (rule("on = 'empty_deck', add_hp = 1") + "rules.draws = 0", "nothing in the set brings `empty_deck` about"),
        ("rules.deck = 4".to_owned(), "runs out of cards in their first turn"),
    ]);
}

#[test]
fn a_cost_must_be_within_reach() {
    let coin = rule("on = 'summon', add_mana = 1");
    assert_each(&[
        ("card.ogre.cost = 10".to_owned(), ""),
        ("card.ogre.cost = 11".to_owned(), "card `ogre` costs 11, and a player's mana is never refilled beyond 10"),
        ("rules = { mana_growth = 0, start_mana = 3 }".to_owned(), "raise `mana_growth`"),
        (rule("on = 'summon', add_max_mana = 1") + "rules = { mana_growth = 0, start_mana = 3 }", ""),
        (format!("{coin}card.ogre.cost = 11"), ""),
        (format!("{coin}card.ogre.cost = 44"), "costs 44"),
        (rule("on = 'drawn', set_cost = 'player.hp'") + "card.imp.cost = 30", ""),
        ("card.ogre.options = { big.cost = 7, small = {} }".to_owned(), "the option `big` of card `ogre` costs 11"),
        ("player.both.abilities.pray.cost = 12".to_owned(), "the ability `pray` of a player costs 12"),
    ]);
}

#[test]
fn trials_reach_a_costly_card_and_an_empty_deck() {
    let long = "rules = { deck = 60, copies = 60, life = 1000 }\n";
    assert_each(&[
        (format!("{long}card.meteor = {{ kind = 'magic', cost = 10, code = 'throw 1;' }}"), "failed in a trial game"),
        (format!("{long}player.both.rules = [{{ on = 'empty_deck', code = 'throw 1;' }}]"), "failed in a trial game"),
    ]);
}

#[test]
fn a_position_is_as_it_is_described() {
    let captain = "effect.buff = {}\ncard.ogre.rules = [{ on = 'aura', to = 'other-allies', add_attack = 1 }]";
    let test = "turn = 'b'
        a = { hp = 40, max_mana = 3, effects = [{ buff = 2 }], dead = ['imp'], used = ['zap'], deck = ['ogre', 'imp'] }
        b.mana = 12
        b.hand = [{ id = 'zap', cost = 13 }]
        b.field = [
            { id = 'imp', lane = 2, attack = 5, hp = 9, effects = ['buff'] },
            { id = 'ogre', hp = 1, new = true, flags = ['guard'] },
            { id = 'imp', lane = 2, attacks = 0 },
        ]
        expect.rounds = 1
        expect.players.a = { hp = 40, max_hp = 40, mana = 3, hand = 0, deck = 2, amounts.buff = 2 }
        expect.players.b = { hp = 30, mana = 12, max_mana = 10, hand = 1, traps = 0 }
        expect.cards.b1 = { lane = 2, position = 1, attack = 6, hp = 9, max_hp = 9, effects = ['buff'], can_attack = true }
        expect.cards.b2 = { lane = 1, position = 1, hp = 1, max_hp = 5, flags = ['guard'], can_attack = false }
        expect.cards.b3 = { lane = 2, position = 2, can_attack = false }
        expect.cards.b4 = { zone = 'hand', cost = 13, can_attack = false }
        expect.cards.a1 = { id = 'ogre', zone = 'deck' }
        expect.cards.a3.zone = 'dead'
        expect.cards.a4.zone = 'used'
        expect.legal = ['attack b1 a', 'end']";
    assert_passes(captain, test);
    let hardy =
        "card.ogre.rules = [{ on = 'aura', to = ['other-allies', 'player'], add_max_hp = 2 }]\nrules.lane_size = 4";
    let test = "a.field = ['ogre', 'imp', { id = 'imp', hp = 3 }, { id = 'imp', hp = 9 }]
        expect.cards = { a2 = { hp = 4, max_hp = 4 }, a3 = { hp = 3, max_hp = 4 }, a4 = { hp = 9, max_hp = 9 } }
        expect.players.a = { hp = 32, max_hp = 32 }";
    assert_passes(hardy, test);
    let counter = "effect.count = { hidden = true, amount = 1 }\ncard.imp.effects = ['count']";
    assert_passes(
        counter,
        "a.field = [{ id = 'imp', effects = [{ count = 5 }] }]\nexpect.cards.a1.effects = ['count']",
    );
    assert_passes(
        "",
        "b.deck = ['ogre', 'imp']\nmoves = ['end']\nexpect.cards = { b1.zone = 'hand', b2.zone = 'deck' }",
    );
    assert_passes("", "a.hand = ['imp']\nmoves = ['summon imp 2']\nexpect.cards.a1.lane = 2");
}

#[test]
fn only_a_deck_that_is_given_can_run_out() {
    let fatigue = "player.both.rules = [{ on = 'empty_deck', add_hp = -1 }]";
    for patch in ["", fatigue] {
        assert_passes(patch, "moves = ['end', 'end']\nexpect = { over = false, turn = 'a', players.b.hp = 30 }");
    }
    assert_passes(fatigue, "b.deck = []\nmoves = ['end', 'end']\nexpect.players = { a.hp = 30, b.hp = 29 }");
    assert_passes("", "b.deck = []\nmoves = ['end']\nexpect.winner = 'a'");
    let said = misses("", "b.deck = []\nmoves = ['end']\nexpect.turn = 'b'");
    assert!(
        said[0].starts_with("b had to draw from an empty deck, and lost the battle; add cards to `b.deck`"),
        "{said:?}"
    );
    let said = misses("", "a = ['imp']\nb = ['imp']\nmoves = ['summon a1 1']");
    assert!(said[0].starts_with("a had to draw from an empty deck"), "{said:?}");
}

#[test]
fn check_finds_an_impossible_position() {
    let cases = [
        ("a.field = ['zap']", "only monsters are in `field`"),
        ("a.traps = ['zap']", "`zap` is no trap"),
        ("a.field = ['imp', 'imp', 'imp']", "lane 1 is full"),
        ("a.field = [{ id = 'imp', lane = 3 }]", "there is no lane 3"),
        ("a.field = [{ id = 'imp', hp = 3, max_hp = 2 }]", "`max_hp` only 2"),
        ("a.field = [{ attack = 1 }]", "has no `id`"),
        ("a.hand = [{ id = 'imp', new = true }]", "only a monster on the field has `new`"),
        ("a.hand = [{ id = 'zap', attack = 1 }]", "`attack` is only for monsters"),
        ("a.hand = ['imp', 'imp', 'imp', 'imp', 'imp', 'imp']", "a hand holds at most 5 cards"),
        ("a.max_mana = 11", "the set's `max_mana` is 10"),
        ("a.life = 5", "did you mean `hp`?"),
        ("expect.a.hp = 1", "write `players.a`"),
        ("rounds = 200", "a draw after 200 rounds"),
        ("a = ['imp'], b.hp = 1", "`a` must be a table"),
        ("a = ['imp']", "not those of the other player"),
        ("a = ['imp'], b = ['imp'], turn = 'b'", "only a test of a position has `turn`"),
        ("hands = false", "hands are always dealt"),
        ("a.field = ['imp'], moves = ['attack a2 b']", "its slots go from a1 to a1"),
        ("a.hand = ['imp', 'zap'], moves = ['summon a1 2', 'cast zap b', 'end', 'end', 'attack a1 b']", ""),
    ];
    assert_each(&cases.map(|(keys, said)| (format!("test.t = {{ expect.over = false, {keys} }}"), said)));
}
