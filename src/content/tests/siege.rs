//! What a siege set can say, and what it is told when it says something else.

use std::collections::HashSet;

use super::{FIELD, assert_each, draft, summary};
use crate::catalog::{Catalog, Resources};
use crate::content::{Patch, play_hash};

const SIEGE: &str = "set.mode = 'siege'\neffect.buff = {}\n";

fn patched(patch: &str) -> Catalog {
    const SET: &str = "card.imp = { kind = 'monster', cost = 1, attack = 1, hp = 1, abilities.rest = {} }
        card.zap = { kind = 'magic', cost = 1, target = 'foe', rules = [{ to = 'target', add_hp = -1 }] }
        card.fork = { kind = 'magic', cost = 1, options = { one = {}, two = {} } }";
    let patched = draft(&[("a.toml", SIEGE), ("b.toml", SET)]).patched(&[Patch::parse("patch", patch).unwrap()]);
    patched.catalog().unwrap_or_else(|problems| panic!("{patch}\n{problems}"))
}

fn monster(keys: &str) -> String {
    format!("card.x = {{ kind = 'monster', cost = 1, attack = 1, hp = 1, {keys} }}")
}

#[test]
fn some_defaults_follow_other_rules() {
    let expected = Resources { second_hand: 6, life: 20, max_life: 20, lanes: 2, ..Resources::default() };
    assert_eq!(patched("rules = { hand = 5, life = 20, lanes = 2 }").rules.resources, expected);
}

#[test]
fn every_key_is_in_both_hashes() {
    let rules = "second_hand draws max_hand start_mana mana_growth max_mana lanes lane_size deck copies".split(' ');
    let others = [
        "",
        "rules.hand = 5",
        "rules = { life = 9, max_life = 30 }",
        "rules.max_life = 31",
        "rules.open_decks = true",
        "card.imp.cost = 0",
        "card.imp.cost = 2",
        "card.zap.cost = 2",
        "card.imp.abilities.rest.cost = 1",
        "card.fork.options.one.cost = 1",
        "card.fork.options.two.cost = 1",
        "card.zap.target = { side = 'foe', players = true }",
        "card.imp.rules = [{ on = 'hurt', of = 'player', draw = 1 }]",
        "card.imp.rules = [{ on = 'hurt', of = 'opponent', draw = 1 }]",
    ];
    let patches = Vec::from_iter(rules.map(|key| format!("rules.{key} = 4")).chain(others.map(String::from)));
    // The second hand is 4 already.
    let sets =
        Vec::from_iter(patches.iter().map(|patch| patched(&patch.replace("second_hand = 4", "second_hand = 5"))));
    assert_eq!(HashSet::<_>::from_iter(sets.iter().map(play_hash)).len(), sets.len());
    assert_eq!(HashSet::<_>::from_iter(sets.iter().map(|set| &set.content_hash)).len(), sets.len());
}

#[test]
fn rules_must_fit_together() {
    let cases = [
        ("hand = 11", "11", "write `max_hand = 12`"),
        ("hand = 5, max_hand = 5", "5", "write `second_hand = 5`"),
        ("max_life = 20", "20", "players start with 30 hp"),
        ("start_mana = 11", "11", "write `max_mana = 11`"),
        ("lanes = 5", "5", "write `lane_size = 6`"),
        ("lanes = 0", "0", "out of range"),
        ("life = '20', max_life = 20", "'20'", "remove the quotes"),
        ("health = 20", "health", "did you mean `life`?"),
        (
            "monsters = 5",
            "monsters",
            "only for field mode; this is a siege set; remove `monsters`, or write `lane_size`",
        ),
    ];
    assert_each(SIEGE, |keys| format!("rules = {{ {keys} }}"), &cases);
}

#[test]
fn the_words_of_other_games_get_ours() {
    let cases = [
        ("card.x = { kind = 'monster', mana = 1, attack = 1, hp = 1 }", "mana", "did you mean `cost`?"),
        ("card.x = { kind = 'monster', attack = 1, hp = 1 }", "x", "add `cost = 2`"),
        ("card.x = { kind = 'minion', cost = 1 }", "'minion'", "did you mean `monster`?"),
    ];
    assert_each(SIEGE, str::to_owned, &cases);
    let cases = [
        ("flags = ['charge']", "'charge'", "did you mean `ready`?"),
        ("flags = ['lifesteal']", "'lifesteal'", "define `[effect.lifesteal]`"),
        ("flags = ['buff']", "'buff'", "write `effects = [\"buff\"]`"),
        ("effects = ['taunt']", "'taunt'", "`[effect.taunt]` with `flags = [\"guard\"]`"),
        ("taunt = true", "taunt", "write `flags = [\"guard\"]`"),
        ("target = { side = 'foe', heroes = true }", "heroes", "did you mean `players`?"),
        ("rules = [{ on = 'summon', if.mana = 0, draw = 1 }]", "mana", "`player.mana`"),
        ("target = 'hero'", "'hero'", "players = true"),
        ("rules = [{ on = 'battlecry', draw = 1 }]", "'battlecry'", "did you mean `summon`?"),
        ("rules = [{ on = 'aura', if.player.has_turn = true, add_attack = 1 }]", "has_turn", "only a script can read"),
    ];
    assert_each(SIEGE, monster, &cases);
}

#[test]
fn a_word_of_another_mode_is_an_error() {
    let in_siege = [
        ("rules = [{ on = 'hurt', withdraw = true }]", "withdraw", "only for field mode"),
        ("target = { side = 'foe', position = 1 }", "position", "only for field mode"),
        ("target = { side = 'ally', zone = 'reserve' }", "'reserve'", "monsters wait in the `hand`"),
        ("rules = [{ on = 'hurt', to = 'allies', where.zone = 'reserve', summon = true }]", "'reserve'", "field mode"),
        ("target = { side = 'ally', zone = 'dead', players = true }", "players", "no player is in `dead`"),
        ("rules = [{ on = 'turn_start', of = 'opponent', draw = 1 }]", "'opponent'", "write `of = \"foe\"`"),
        ("rules = [{ on = 'died', of = 'player', draw = 1 }]", "'player'", "death, hurt, healed, before_hurt"),
    ];
    assert_each(SIEGE, monster, &in_siege);
    let in_field = [
        ("cost = 1", "cost", "only for siege mode"),
        ("abilities.rest.cost = 1", "cost", "only for siege mode"),
        ("target = { side = 'foe', players = true }", "players", "only for siege mode"),
        ("flags = ['ready']", "'ready'", "only exists in siege mode"),
        ("rules = [{ on = 'empty_deck', draw = 1 }]", "'empty_deck'", "only exists in siege mode"),
        ("rules = [{ on = 'hurt', of = 'player', draw = 1 }]", "'player'", "in a field set"),
        ("rules = [{ on = 'hurt', to = 'player', add_hp = 1 }]", "'player'", "works on a monster,"),
        ("rules = [{ on = 'drawn', add_attack = 1 }]", "'drawn'", "has no `drawn` of its own"),
    ];
    assert_each(FIELD, |keys| monster(keys).replace("cost = 1, attack", "attack"), &in_field);
}

#[test]
fn players_and_monsters_have_more_events() {
    for step in ["reveal", "before", "damage", "after", "before_hurt", "hurt", "healed", "death", "empty_deck"] {
        patched(&format!("player.both.rules = [{{ on = '{step}', add_hp = 1 }}]"));
    }
    patched("card.imp.rules = [{ on = 'drawn', add_cost = -1 }, { on = 'discarded', summon = true }]");
    let cases = [("died", "'died'", "a player has no `died`"), ("drawn", "'drawn'", "a player has no `drawn`")];
    assert_each(SIEGE, |step| format!("player.both.rules = [{{ on = '{step}', add_hp = 1 }}]"), &cases);
}

#[test]
fn costs_tell_the_mode_that_was_left_out() {
    let problems = draft(&[("a.toml", &monster("defense = 0"))]).inspect().problems;
    assert!(problems.len() == 1 && summary(&problems).contains("mode = \"siege\""), "{problems}");
}
