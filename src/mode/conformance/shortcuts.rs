//! Compiled scripts, kept verdicts, reused battles and the log change no state and no fault.

use std::ops::Range;

use super::{Deal, Set, Witness, assert_same_states, for_each_set, generate, set_count};
use crate::battle::{BySeat, Fault, Hands, Move, Rulebook, Seat, Slot, Stat, Unlogged};
use crate::catalog::{ModeKind, Zone};
use crate::content::testing::{from_toml, patched_fixture};
use crate::game::State;
use crate::mode::{Battle, Forecaster};
use crate::rng::Rng;

#[test]
fn every_state_is_the_same_in_rhai_and_with_a_log() {
    for_each_set(|set| {
        let (mut compiling, mut interpreting) = (set.referee(), set.referee().interpreting());
        for deal in set.deals(4) {
            let (expected, expected_end) = deal.history(&mut interpreting, &mut Unlogged);
            for (states, end) in
                [deal.history(&mut compiling, &mut Unlogged), deal.history(&mut compiling, &mut Vec::new())]
            {
                assert_same_states(&states, &expected, &deal);
                assert_eq!(end, expected_end, "{deal:?}");
            }
        }
    });
}

/// They come from the card's agenda while they fit, and are looked up once they do not.
#[test]
fn a_card_with_any_number_of_rules_runs_them_in_order() {
    // The verbs do not commute, so the attack tells the order.
    let verb = |at: i32| if at % 2 == 0 { "scale_attack = 2".to_owned() } else { format!("add_attack = {at}") };
    let rules = |ats: Range<i32>| Vec::from_iter(ats.map(|at| format!("{{ on = 'after', {} }}", verb(at)))).join(", ");
    for (own, effects, each) in [(3, 7, 1), (4, 1, 1), (1, 4, 2), (2, 9, 1)] {
        let (ids, count) = (Vec::from_iter((0..effects).map(|at| format!("e{at}"))), effects * each + own);
        let own = rules(count - own..count);
        let mut patch = format!("card.smith = {{ attack = 5, effects = {ids:?}, rules = [{own}] }}\n");
        (0..effects).for_each(|at| patch += &format!("effect.e{at}.rules = [{}]\n", rules(at * each..(at + 1) * each)));
        let set = Set { seed: None, catalog: patched_fixture("ref-clash", &patch) };
        let (mut battle, referee) = (Battle::default(), &mut set.referee());
        let decks = ["smith", "militia"].map(|id| [set.catalog.cards.find(id).unwrap()]);
        battle.start(referee, BySeat([&decks[0], &decks[1]]), BySeat([1, 2]), Hands::Drawn, &mut Unlogged).unwrap();
        battle.play_round(referee, BySeat::new(|seat| Move::play(Slot::new(seat, 0)))).unwrap();
        let expected = (0..count).fold(5, |attack, at| if at % 2 == 0 { 2 * attack } else { attack + at });
        assert_eq!(battle[Slot::new(Seat::A, 0)][Stat::Attack], expected, "{patch}");
    }
}

#[test]
fn a_copy_of_a_battle_plays_on_like_it_on_another_thread() {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<Rulebook>();
    for_each_set(|set| {
        let (mut referee, mut battles) = (set.referee(), Vec::new());
        let deal = set.deals(1).next().unwrap();
        let mut moves = Vec::new();
        let _ = deal.walk(&mut referee, &mut Unlogged, |battle, made| {
            battles.push(battle.clone());
            moves.extend(made);
        });
        let (rulebook, expected) =
            (referee.rulebook().clone(), Vec::from_iter(battles.iter().skip(1).map(|it| set.state(it))));
        let play_on = move || {
            let (mut referee, mut copy) = (crate::script::referee_of(&rulebook), Battle::default());
            let next = |(battle, made)| {
                copy.clone_from(battle);
                copy.play(&mut referee, copy.turn().unwrap(), made, &mut Unlogged).unwrap();
                State::whole(rulebook.catalog(), &copy)
            };
            battles.iter().zip(moves).map(next).collect::<Vec<_>>()
        };
        assert_same_states(&std::thread::spawn(play_on).join().unwrap(), &expected, &deal);
    });
}

/// Each pair is tried with two sets of dice, in one state after another.
fn compare_verdicts(set: &Set, deals: impl Iterator<Item = Deal>) {
    let (mut referee, mut judge, mut rng) = (set.referee(), set.referee(), Rng::new(9));
    let mut seasoned = Forecaster::default();
    for deal in deals {
        let _ = deal.walk(&mut referee, &mut Unlogged, |battle, _| {
            let held: Vec<_> = battle.slots().filter(|&slot| battle[slot].zone != Zone::Gone).collect();
            let (first, second) = (rng.below(held.len().max(1)), rng.below(held.len().max(1)));
            for seat in Seat::BOTH.into_iter().filter(|_| first != second) {
                let (pair, dice) = ((seat, [held[first], held[second]]), [rng.fork(), rng.fork()]);
                let [kept, fresh] = [&mut seasoned, &mut Forecaster::default()].map(|forecaster| {
                    let mut dice = dice.clone();
                    (forecaster.verdict(battle.table(), &mut judge, pair, &mut dice), dice)
                });
                assert_eq!(kept, fresh, "{pair:?} in {:?} of {deal:?}", set.state(battle));
            }
        });
    }
}

#[test]
fn a_kept_verdict_is_that_of_a_fresh_forecaster() {
    for_each_set(|set| {
        compare_verdicts(set, set.deals(6).filter(|deal| deal.mode == ModeKind::Clash && deal.is_small()))
    });
}

/// Plays `deals` in order with one referee, battle and pair of bots, in which nothing may linger, and holds every
/// `stride`th against Rhai with fresh ones.
fn compare_duels(set: &Set, players: [&str; 2], deals: impl Iterator<Item = Deal>, stride: usize) {
    let (mut compiling, mut interpreting) = (set.referee(), set.referee().interpreting());
    let bots = || players.map(|player| set.bot(player));
    let (mut used_battle, mut used_bots) = (Battle::default(), bots());
    for (deal, number) in deals.zip(1usize..) {
        let end = deal.duel(&mut used_battle, &mut compiling, &mut used_bots, &mut Unlogged);
        if !number.is_multiple_of(stride) {
            continue;
        }
        let expected = deal.duel(&mut Battle::default(), &mut interpreting, &mut bots(), &mut Unlogged);
        assert_same_end(&end, &expected, &deal);
        if number == stride {
            let logged = deal.duel(&mut used_battle, &mut compiling, &mut used_bots, &mut Vec::new());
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
fn a_batch_of_random_games_is_the_same_in_rhai() {
    for_each_set(|set| compare_duels(set, ["random"; 2], set.deals(9), 3));
}

/// Each script is the one rule of a set, so its branches are met again and again with other numbers.
#[test]
fn a_script_that_does_sums_is_the_same_in_rhai() {
    for seed in 0..2 * set_count() {
        let text = generate::one_script(seed);
        let _witness = Witness(|| text.clone());
        let set = Set { seed: Some(seed), catalog: from_toml(&text) };
        let players = if seed % 4 == 0 { ["greedy", "random"] } else { ["random"; 2] };
        compare_duels(&set, players, set.deals(12).filter(Deal::is_small), 1);
    }
}

#[test]
fn greedy_plays_the_same_in_rhai() {
    for_each_set(|set| compare_duels(set, ["greedy"; 2], set.deals(4).map(Deal::shortened), 2));
}

/// The same few cards meet again and again, in other rounds and with other dice.
#[test]
fn a_kept_verdict_heeds_all_that_went_into_it() {
    for code in [
        "if battle.round % 2 == 0 { me.add_damage(30); }",
        "me.add_damage(4 * battle.round)",
        "me.add_damage(battle.roll(3) * 9 + battle.roll(4))",
        "if battle.roll(2) == 1 { me.add_damage(battle.round * battle.roll(9)); }",
        "me.add_damage(battle.roll(1000) / 20)",
        "me.add_damage(20 * allies.len)",
        "me.add_damage(40 * opponent.stacks(\"rally\")); player.stack(\"rally\", 1)",
        "for card in foes { me.add_damage(battle.roll(200) * card.attack / 999); }",
    ] {
        let rules = format!("rules = [{{ on = 'damage', code = '{code}' }}]");
        let catalog =
            patched_fixture("ref-clash", &format!("card.smith.{rules}\ncard.diver.{rules}\neffect.rally = {{}}"));
        let cards = ["smith", "diver", "militia", "war-drum"].map(|id| catalog.cards.find(id).unwrap());
        let set = Set { seed: None, catalog };
        compare_verdicts(&set, set.deals(2).map(|deal| Deal { decks: BySeat::new(|_| cards.into()), ..deal }));
    }
}

#[test]
fn search_plays_the_same_in_rhai() {
    for_each_set(|set| {
        if set.seed.is_none_or(|seed| seed % 5 == 0) {
            compare_duels(set, ["search:4", "random"], set.deals(1).map(Deal::shortened).take(2), 1);
        }
    });
}

/// A compiled run costs what it would cost Rhai, so a battle passes its limits in the same round.
#[test]
fn a_battle_passes_its_limits_at_the_same_point() {
    let spin = ("for turn in 0..9000 + me.attack % 2 { turn; }".to_owned(), "5,000,000 operations");
    let chatter = (format!("print(`${{me.attack}} {}`);", "long ".repeat(50)), "64 KiB");
    let sums = "let x = me.attack; for turn in 0..900 { if x < foe.attack + 3 { x += 1; } x = max(x - 1, 0); }";
    let modes = [("ref-clash", "scale_damage = 0"), ("ref-field", "add_hp = 1000")];
    let sums = (sums.to_owned(), "5,000,000 operations");
    for ((code, limit), modes) in [(spin, &modes[1..]), (sums, &modes[..1]), (chatter, &modes[..])] {
        for &(id, stalemate) in modes {
            let rules = format!("[{{ on = 'damage', {stalemate} }}, {{ on = 'after', code = '{code}' }}]");
            let card = "kind = 'monster'\nelement = 'fire'\nattack = 5\neffects = ['costly']";
            let hp = if id == "ref-field" { "hp = 50" } else { "" };
            let patch = format!("rules.max_rounds = 999\neffect.costly.rules = {rules}\n[card.wall]\n{card}\n{hp}");
            let set = Set { seed: None, catalog: patched_fixture(id, &patch) };
            let mut deal = set.deals(1).next().unwrap();
            deal.decks.0.fill(vec![set.catalog.cards.find("wall").unwrap()]);

            let (expected, expected_end) = deal.history(&mut set.referee().interpreting(), &mut Unlogged);
            let (states, end) = deal.history(&mut set.referee(), &mut Unlogged);
            assert_same_states(&states, &expected, &deal);
            assert_eq!(end, expected_end);
            let mut referee = set.referee();
            let played_out = deal.battle(&mut referee).unwrap().play_out(&mut referee, &mut deal.rngs(), &mut Unlogged);
            assert_eq!(played_out, expected_end);
            assert!(end.is_err_and(|fault| fault.reason.contains(limit)), "{id}: {expected_end:?}");
        }
    }
}
