//! A test with a `patch` is played on an excerpt of the set, and must go as it would on all of it.

use std::fmt::Write;
use std::sync::Arc;

use super::{Miss, run_test};
use crate::content::testing::fixtures;
use crate::content::{Draft, Patch, Section};
use crate::rng::Rng;
use crate::script;

const MORE: &str = r#"
    economy.starter = "plain"
    card.smith.name = "Old Forge"
    card.hunter = { kind = "monster", element = "fire", attack = 9, rules = [
        { on = "before", if.foe.id = "Old Forge", lose = true }] }
    card.seer = { kind = "magic", element = "fire", attack = 9, code = 'if foe.id == "wardancer" { me.lose(); }' }
    card.riddler = { kind = "magic", element = "fire", attack = 9, code = 'foe.grant("un" + "dead");' }
    card.ranger.tags = ["scout"]
    card.spy = { kind = "monster", attack = 9, rules = [
        { on = "before", if.foe.tag = "scout", add_attack = "foe.stacks.buff" }] }
    effect.rage = {}
    player.first.rules = [{ on = "turn_start", stack.rage = 1 }]
"#;

const CHANGES: [&str; 27] = [
    "card.smith.attack = 40",
    "card.'Old Forge'.element = 'water'",
    "card.smith.name = 'New Forge'",
    "card.diver.name = 'Old Forge'",
    "card.old-forge = { kind = 'magic', element = 'fire', attack = 1 }",
    "card.twin = { kind = 'magic', element = 'fire', attack = 1, name = 'Old Forge' }",
    "card.novice = { kind = 'monster', element = 'grass', attack = 3, effects = ['buff'] }",
    "card.wardancer.remove = true",
    "card.grey-ork.kind = 'magic'",
    "card.ork-brute.effects.remove = true",
    "card.smiht.attack = 1",
    "card.leech.code = 'foe.set_element(\"gr\" + \"ass\"); me.grant(\"sil\" + \"ence\");'",
    "card.leech.script = 'mirror.rhai'",
    "effect.buff.amount = -30",
    "effect.undead.remove = true",
    "effect.overwhelm.rules = [{ on = 'after', to = 'foe', grant = 'on-fire' }]",
    "element.normal.strong = ['fire']",
    "element.grass.remove = true",
    "race.kraken.flags = ['magic-immune']",
    "deck.tide.cards = ['smith']",
    "deck.plain.remove = true",
    "card.ranger.tags = []",
    "card.smith.tags = ['scout']",
    "player.both.rules = [{ on = 'start', spawn = 'militia' }]",
    "rules.deck = 3",
    "rules.strong = 3",
    "set.mode = 'field'",
];

fn patch(text: &str) -> [Patch; 1] {
    [Patch::parse("patch", text).unwrap()]
}

/// The messages and the story of a test that is meant to miss.
fn outcome(draft: &Draft) -> (Vec<String>, Vec<String>) {
    let Miss { problems, story } = match draft.catalog() {
        Err(problems) => problems.into(),
        Ok(catalog) => {
            let (_, test) = draft.tests(|name| name == "probe").next().unwrap();
            let mut referee = script::referee(&Arc::new(catalog));
            test.map_err(Miss::from).and_then(|test| run_test(draft, &mut referee, &test)).unwrap_err()
        }
    };
    let mut messages: Vec<_> = problems.into_iter().map(|problem| problem.message).collect();
    messages.sort();
    (messages, story)
}

#[test]
fn a_tests_own_patch_does_what_a_patch_of_the_whole_set_does() {
    let (set, mut rng) = (Draft::read(&fixtures(), "ref-clash").patched(&patch(MORE)), Rng::new(1));
    let catalog = set.catalog().unwrap();
    let cards: Vec<&str> = catalog.cards.spellings().filter(|&id| id != "wardancer").collect();
    let (mut excerpts, mut played) = (0, 0);
    for round in 0..10 * CHANGES.len() {
        let change = CHANGES[round % CHANGES.len()];
        let [a, b] = [(); 2].map(|()| [(); 3].map(|()| cards[rng.below(cards.len())]));
        let test = format!(
            "[test.probe]\na = {a:?}\nb = {b:?}\nmoves = ['play a1', 'play b1', 'play a2', 'play b2']\n\
             expect.rounds = 99\n"
        );
        let own = set.patched(&patch(&format!("{test}patch.{change}")));
        let (said, story) = outcome(&own);
        let whole = outcome(&set.patched(&patch(&format!("{change}\n{test}"))));
        assert_eq!((&said, &story), (&whole.0, &whole.1), "{change}\n{test}");
        played += usize::from(!story.is_empty());
        excerpts +=
            own.tests(|name| name == "probe").filter(|(_, it)| it.as_ref().is_ok_and(|it| it.is_excerpt)).count();
    }
    assert!(excerpts > 100 && played > 100, "{excerpts} excerpts, {played} played");
}

#[test]
fn it_loads_no_more_of_a_large_set_than_of_a_small_one() {
    let sizes = [10, 300].map(|count| {
        let mut text = String::new();
        for n in 0..count {
            writeln!(text, "effect.e{n}.rules = [{{ on = 'after', code = 'me.carry({n});' }}]").unwrap();
            writeln!(text, "card.c{n} = {{ kind = 'monster', element = 'fire', attack = 1, effects = ['e{n}'] }}")
                .unwrap();
            writeln!(text, "test.t{n} = {{ a = ['c{n}'], b = ['smith'], patch.card.c{n}.attack = 2 }}").unwrap();
        }
        let draft = Draft::read(&fixtures(), "ref-clash").patched(&patch(&text));
        let loaded = draft.tests(|name| name == "t7").next().unwrap().1.unwrap().patched.unwrap();
        [Section::Card, Section::Effect, Section::Deck, Section::Test].map(|section| loaded.count(section))
    });
    assert_eq!(sizes, [[2, 1, 0, 0]; 2]);
}
