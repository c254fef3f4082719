//! What the loader makes of the language, and that each part of it counts in the fingerprints.

use std::collections::HashSet;

use super::{FIELD, draft};
use crate::catalog::{
    Action, Card, CardTest, Catalog, Comparison, Extreme, Measure, Property, Quantity, Selection, Selector, Step,
    TargetSide, Test, Whose, Zone,
};
use crate::content::{Patch, play_hash};

/// A set with something of everything.
pub const SAMPLE: &str = r#"
[effect.fuse]
hidden = true
numbers.turns = 3
rules = [{ on = "turn_end", of = "any", if.me.stacks.fuse = { at_least = "turns" }, win = true }]

[player.both]
numbers.bonus = 0
effects = ["buff"]
rules = [{ on = "start", draw = "bonus" }]
abilities.ping = { target = "any", rules = [{ to = "target", add_hp = -1 }] }

[player.second]
numbers.bonus = 1
flags = ["magic-immune"]
effects = [{ buff = 2 }, "fuse"]
abilities.rest.code = "player.draw(1);"

[card.chief]
kind = "monster"
attack = 1
hp = 9
tags = ["Undead"]
flags = ["stealth"]
target = "foe"
rules = [
    { on = "aura", to = "other-allies", where.tag = "undead", except.flag = "guard", add_attack = 10 },
    { on = "summon", strike = "target" },
    { on = "died", of = ["foe", "me"], if.count = { of = "allies", below = 3 }, spawn = "chief" },
    { on = "hurt", to = "foes", where.hp = "lowest", lasts = 1, add_attack = { count = "foes", times = "-it.hp", divided_by = 2 } },
]

[card.fork]
kind = "magic"
target = "foe"
rules = [{ draw = 1 }]
options.zap = { rules = [{ to = "target", add_hp = -3 }], code = "target.add_hp(-1);" }
options.raise = { target = [{ side = "ally", zone = "dead", race = "elf" }, "any"], rules = [{ to = "target", revive = true }] }

[card.pit]
kind = "magic"
trap = true
rules = [{ on = "before_attack", of = "foe", to = "it", set_hp = 0 }]
"#;

fn sample(patch: &str) -> Catalog {
    let patch = Patch::parse("patch", patch).unwrap();
    draft(&[("a.toml", FIELD), ("b.toml", SAMPLE)]).patched(&[patch]).catalog().unwrap_or_else(|it| panic!("{it}"))
}

fn card<'a>(catalog: &'a Catalog, id: &str) -> &'a Card {
    &catalog.cards[catalog.cards.find(id).unwrap()]
}

#[test]
fn rules_keep_their_filters_and_quantities() {
    let catalog = sample("");
    let [_, _, died, hurt] = &card(&catalog, "chief").rules[..] else { panic!() };
    let count = |selector| Quantity::Count(Box::new(Selection::of(selector)));
    assert_eq!(died.of, [Whose::Me, Whose::Foe]);
    assert_eq!(died.when, [Test::Number(count(Selector::Allies), Comparison::Below, Quantity::Fixed(3))]);

    let Action::Change { to, number, .. } = &hurt.action else { panic!() };
    let hp = Measure { property: Property::Hp, effect: None };
    let product = [count(Selector::Foes), Quantity::Negated(Box::new(Quantity::Of(Selector::It, hp)))];
    assert_eq!(*number, Some(Quantity::Quotient(Box::new(Quantity::Product(Box::new(product))), 2)));
    assert_eq!(to.filter, [CardTest::Extreme(hp, Extreme::Lowest)]);
    assert_eq!(hurt.lasts, Some(Quantity::Fixed(1)));
}

#[test]
fn options_follow_the_cards_own_rules_and_may_share_its_target() {
    let catalog = sample("");
    let fork = card(&catalog, "fork");
    let rules = fork.rules.iter().map(|rule| (rule.step, rule.choice, matches!(rule.action, Action::Script(_))));
    let wanted = [(None, false), (Some(0), false), (Some(0), true), (Some(1), false)];
    assert_eq!(Vec::from_iter(rules), wanted.map(|(choice, is_script)| (Step::Cast, choice, is_script)));
    let targets = |option: usize| Vec::from_iter(fork.options[option].targets.iter().map(|it| (it.side, it.zone)));
    assert_eq!(targets(0), [(TargetSide::Foe, Zone::Field)]);
    assert_eq!(targets(1), [(TargetSide::Ally, Zone::Dead), (TargetSide::Any, Zone::Field)]);
}

#[test]
fn each_player_has_what_both_have_under_their_own() {
    let [first, second] = sample("").players;
    assert_eq!([&first, &second].map(|it| it.numbers.get("bonus")), [Some(0), Some(1)]);
    assert_eq!([&first, &second].map(|it| (it.effects.len(), it.effects[0].amount)), [(1, None), (2, Some(2))]);
    assert_eq!(Vec::from_iter(second.rules.iter().map(|rule| rule.choice)), [None, Some(0), Some(1)]);
    assert_eq!((first.abilities.len(), first.flags.len(), second.flags.len()), (1, 0, 1));
}

#[test]
fn all_that_affects_play_is_in_both_hashes() {
    let keys = [
        "",
        "effect.fuse.hidden = false",
        "effect.fuse.numbers.turns = 4",
        "race.elf.numbers.turns = 4",
        "player.first.numbers.bonus = 1",
        "player.first.effects = ['fuse']",
        "player.second.flags = []",
        "player.both.abilities.ping.target = 'foe'",
        "player.second.abilities.rest.code = 'player.draw(2);'",
        "card.chief.element = 'fire'",
        "card.chief.flags = []",
        "card.chief.numbers.bite = 1",
        "card.chief.target = 'any'",
        "card.chief.target = ['foe', 'foe']",
        "card.chief.target = { side = 'foe', position = 1 }",
        "card.chief.target = { side = 'foe', zone = 'dead' }",
        "card.chief.target = { side = 'foe', hp = 1 }",
        "card.chief.abilities.wait = {}",
        "card.fork.options.wait = {}",
        "card.fork.target = 'any'",
        "card.pit.tags = ['undead']",
        "card.pit.rules = []",
        "card.pit = { rules = [], trap = false }",
        "card.pit = { rules = [], trap = false, target = 'foe' }",
        "card.pit = { rules = [], trap = false, target = { side = 'foe', zone = 'hand' } }",
    ];
    let rules = [
        "add_attack = 1",
        "add_attack = 1, of = 'ally'",
        "add_attack = 1, lasts = 1",
        "add_attack = 1, lasts = 2",
        "add_attack = 1, to = ['me', 'foes']",
        "add_attack = 1, where.hp = 1",
        "add_attack = 1, except.hp = 1",
        "add_attack = 1, where.hp = 'lowest'",
        "add_attack = 1, where.hp = 'highest'",
        "add_attack = 1, where.zone = 'dead'",
        "add_attack = 1, where.flag = 'guard'",
        "add_attack = 1, where.tag = 'undead'",
        "add_attack = 1, if.me.hp = 1",
        "add_attack = 1, if.me.hp = 2",
        "add_attack = 1, if.it.hp = 1",
        "add_attack = 1, if.me.hp.above = 1",
        "add_attack = 1, if.round = 1",
        "add_attack = 1, if.points = 1",
        "add_attack = 'points'",
        "add_attack = '-points'",
        "add_attack = 'me.hp'",
        "add_attack = '-me.hp'",
        "add_attack = 'me.stacks.buff'",
        "add_attack = 'me.stacks.fuse'",
        "add_attack = { count = 'foes' }",
        "add_attack = { count = 'foes', where.hp = 1 }",
        "add_attack = { value = 1, times = 2 }",
        "add_attack = { value = 1, divided_by = 2 }",
        "copy = 'cause'",
        "copy = 'random-foe'",
        "spawn = 'pit'",
        "spawn = 'fork'",
    ];
    let rules = rules.map(|rule| format!("race.elf.rules = [{{ on = 'hurt', {rule} }}]"));
    let mut seen = HashSet::new();
    for patch in keys.into_iter().chain(rules.iter().map(String::as_str)) {
        let catalog = sample(patch);
        assert!(seen.insert(play_hash(&catalog)) && seen.insert(catalog.content_hash), "{patch}");
    }
}

#[test]
fn an_options_text_is_content_and_not_play() {
    let [plain, named] = ["", "card.fork.options.zap.name = 'Zap!'"].map(sample);
    assert_ne!(plain.content_hash, named.content_hash);
    assert_eq!(play_hash(&plain), play_hash(&named));
}
