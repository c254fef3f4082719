//! The memo, cold or warm, and the log change no state and no fault.

use super::{Deal, Set, Witness, assert_same_states, for_each_set, generate, set_count};
use crate::battle::{BySeat, Fault, Unlogged};
use crate::content::testing::{from_toml, patched_fixture};
use crate::game::State;
use crate::mode::Battle;

#[test]
fn every_state_is_the_same_with_the_memo_and_with_a_log() {
    for_each_set(|set| {
        let (mut remembering, mut forgetting) = (set.referee(), set.referee().without_memo());
        for deal in set.deals(4) {
            let (expected, expected_end) = deal.history(&mut forgetting, &mut Unlogged);
            let [cold, warm] = [(); 2].map(|()| deal.history(&mut remembering, &mut Unlogged));
            for (states, end) in [cold, warm, deal.history(&mut remembering, &mut Vec::new())] {
                assert_eq!(end, expected_end, "{deal:?}");
                assert_same_states(&states, &expected, &deal);
            }
        }
    });
}

/// Plays `deals` in order with one memo, which is warmer for each, and checks every `stride`th. The
/// bots and the battle are reused on that side only, so nothing may linger in them either.
fn compare_duels(set: &Set, players: [&str; 2], deals: impl Iterator<Item = Deal>, stride: usize) {
    let (mut remembering, mut forgetting) = (set.referee(), set.referee().without_memo());
    let bots = || players.map(|player| set.bot(player));
    let (mut used_battle, mut used_bots) = (Battle::new(set.catalog.mode()), bots());
    for (deal, number) in deals.zip(1usize..) {
        let end = deal.duel(&mut used_battle, &mut remembering, &mut used_bots, &mut Unlogged);
        if !number.is_multiple_of(stride) {
            continue;
        }
        let expected = deal.duel(&mut Battle::new(deal.mode), &mut forgetting, &mut bots(), &mut Unlogged);
        assert_same_end(&end, &expected, &deal);
        if number == stride {
            let logged = deal.duel(&mut used_battle, &mut remembering, &mut used_bots, &mut Vec::new());
            assert_same_end(&logged, &expected, &deal);
        }
    }
}

#[track_caller]
fn assert_same_end(end: &Result<State, Fault>, expected: &Result<State, Fault>, deal: &Deal) {
    assert_eq!(end.as_ref().err(), expected.as_ref().err(), "{deal:?}");
    let [end, expected] = [end, expected].map(|end| Vec::from_iter(end.clone()));
    assert_same_states(&end, &expected, deal);
}

#[test]
fn a_batch_of_random_games_is_the_same_without_the_memo() {
    for_each_set(|set| compare_duels(set, ["random"; 2], set.deals(60), 2));
}

/// Each script is the one rule of a set, so its branches are met again and again with other numbers.
#[test]
fn a_script_that_does_sums_is_the_same_without_the_memo() {
    for seed in 0..3 * set_count() {
        let text = generate::one_script(seed);
        let _witness = Witness(|| text.clone());
        let set = Set { seed: Some(seed), catalog: from_toml(&text) };
        let players = if seed % 4 == 0 { ["greedy", "random"] } else { ["random"; 2] };
        compare_duels(&set, players, set.deals(24).filter(Deal::is_small), 1);
    }
}

#[test]
fn greedy_plays_the_same_without_the_memo() {
    for_each_set(|set| compare_duels(set, ["greedy"; 2], set.deals(6).filter(Deal::is_small), 2));
}

/// The same few cards meet again and again, in other rounds and with other dice.
#[test]
fn a_remembered_verdict_or_run_heeds_all_that_went_into_it() {
    for code in [
        "if battle.round % 2 == 0 { me.add_damage(30); }",
        "me.add_damage(4 * battle.round)",
        "me.add_damage(battle.roll(3) * 9 + battle.roll(4))",
        "if battle.roll(2) == 1 { me.add_damage(battle.round * battle.roll(9)); }",
        "me.add_damage(battle.roll(1000) / 20)",
        // So varied that the memo gives it up.
        "for card in foes { me.add_damage(battle.roll(200) * card.attack / 999); }",
    ] {
        let rules = format!("rules = [{{ on = 'damage', code = '{code}' }}]");
        let catalog = patched_fixture("ref-clash", &format!("card.smith.{rules}\ncard.diver.{rules}"));
        let cards = ["smith", "diver", "militia", "war-drum"].map(|id| catalog.cards.find(id).unwrap());
        let set = Set { seed: None, catalog };
        let deals = set.deals(8).map(|deal| Deal { decks: BySeat::new(|_| cards.into()), ..deal });
        compare_duels(&set, ["greedy"; 2], deals, 2);
    }
}

#[test]
fn search_plays_the_same_without_the_memo() {
    for_each_set(|set| {
        if set.seed.is_none_or(|seed| seed % 5 == 0) {
            compare_duels(set, ["search:4", "random"], set.deals(1).filter(Deal::is_small).take(2), 1);
        }
    });
}

/// A remembered run costs what it would cost Rhai, so a battle passes its limits in the same round.
#[test]
fn a_battle_passes_its_limits_at_the_same_point() {
    let spin = ("for turn in 0..9000 + me.attack % 2 { turn; }".to_owned(), "5,000,000 operations");
    let chatter = (format!("print(`${{me.attack}} {}`);", "long ".repeat(50)), "64 KiB");
    let sums = "let x = me.attack; for turn in 0..900 { if x < foe.attack + 3 { x += 1; } x = max(x - 1, 0); }";
    for (code, limit) in [spin, (sums.to_owned(), "5,000,000 operations"), chatter] {
        for (id, stalemate) in [("ref-clash", "scale_damage = 0"), ("ref-field", "add_hp = 1000")] {
            let rules = format!("[{{ on = 'damage', {stalemate} }}, {{ on = 'after', code = '{code}' }}]");
            let card = "kind = 'monster'\nelement = 'fire'\nattack = 5\neffects = ['costly']";
            let hp = if id == "ref-field" { "hp = 50" } else { "" };
            let patch = format!("rules.max_rounds = 999\neffect.costly.rules = {rules}\n[card.wall]\n{card}\n{hp}");
            let set = Set { seed: None, catalog: patched_fixture(id, &patch) };
            let mut deal = set.deals(1).next().unwrap();
            deal.decks.0.fill(vec![set.catalog.cards.find("wall").unwrap()]);

            let (expected, expected_end) = deal.history(&mut set.referee().without_memo(), &mut Unlogged);
            let (states, end) = deal.history(&mut set.referee(), &mut Unlogged);
            assert_same_states(&states, &expected, &deal);
            assert_eq!(end, expected_end);
            let played_out = deal.battle(&set.referee()).play_out(&mut set.referee(), &mut deal.rngs(), &mut Unlogged);
            assert_eq!(played_out, expected_end);
            assert!(end.is_err_and(|fault| fault.reason.contains(limit)), "{id}: {expected_end:?}");
        }
    }
}
