//! A player learns nothing of the opponent's hand, a sealed pick, or the chance to come.

use std::collections::BTreeSet;

use super::moves::any_move;
use super::{Deal, Set, for_each_set};
use crate::battle::{BySeat, Move, Referee, Seat, Unlogged, Zone};
use crate::catalog::ModeKind;
use crate::content::testing::fixture;
use crate::game::{Fact, Game, Hands, State, parse_move};
use crate::mode::Battle;
use crate::rng::Rng;

/// Its choice depends on its dice and on where it sees each card.
const NOSY_SCRIPT: &str = r#"
    let sum = roll(1000) + state.rounds + state.carry.a;
    for slot in state.cards.keys() {
        sum = (3 * sum + ["deck", "hand"].index_of(state.cards[slot].zone)) % 9973;
    }
    legal[abs(sum) % legal.len]
"#;

fn seen(set: &Set, battle: &Battle, viewer: Seat) -> (State, Vec<Move>) {
    (State::seen(&set.catalog, battle.view(viewer)), battle.view(viewer).listed_moves())
}

/// Calls `compare` at the viewer's turns, with the battle and one that differs only in hidden facts.
///
/// One kind of twin is played alongside with other luck for the opponent, for as long as the viewer
/// cannot tell: it owes nothing to `imagine`. The other is imagined, so the viewer's own dice differ too.
fn with_twins(set: &Set, deals: u64, mut compare: impl FnMut(&Deal, [&Battle; 2], Seat, &mut Referee)) {
    let (mut referee, mut rng) = (set.referee(), Rng::new(3));
    for (mut deal, viewer) in set.deals(deals).zip(Seat::BOTH.into_iter().cycle()) {
        deal.hands = Hands::Drawn;
        let (mut real, mut imagined) = (deal.battle(&referee), Battle::new(deal.mode));
        deal.luck[viewer.other()] = rng.word();
        let (mut twin, mut has_other_pick) = (Some(deal.battle(&referee)), false);
        for _ in 0..10 {
            // The opponent picks first, so that there is a sealed pick.
            let Some(seat) = [viewer.other(), viewer].into_iter().find(|&seat| real.awaits(seat)) else { break };
            twin = twin.filter(|twin| seen(set, twin, viewer) == seen(set, &real, viewer));
            if seat == viewer {
                real.view(viewer).imagine(&mut imagined, &mut rng);
                compare(&deal, [&real, &imagined], viewer, &mut referee);
                twin.iter().for_each(|twin| compare(&deal, [&real, twin], viewer, &mut referee));
            }
            let made = real.view(seat).random_move(&mut rng);
            if let Some(battle) = &mut twin {
                let is_shared = battle.view(seat).listed_moves().contains(&made);
                let own = if is_shared { made } else { battle.view(seat).random_move(&mut rng) };
                // Another pick is a hidden fact until the viewer has picked too; any other move is public.
                let can_follow =
                    if seat == viewer { !has_other_pick } else { is_shared || deal.mode == ModeKind::Clash };
                has_other_pick = !is_shared;
                if !can_follow || battle.play(&mut referee, seat, own, &mut Unlogged).is_err() {
                    twin = None;
                }
            }
            if real.play(&mut referee, seat, made, &mut Unlogged).is_err() {
                break;
            }
        }
    }
}

#[test]
fn hidden_facts_show_in_no_view_and_no_refusal() {
    let (mut rng, mut with_other_hands) = (Rng::new(4), 0);
    for_each_set(|set| {
        with_twins(set, 2, |deal, [real, twin], viewer, _| {
            assert_eq!(seen(set, real, viewer), seen(set, twin, viewer), "{deal:?}");
            for text in [(); 6].map(|()| any_move(deal, &mut rng).to_string()) {
                let read = |battle: &Battle| parse_move(&set.catalog, battle.view(viewer), &text);
                assert_eq!(read(real), read(twin), "{deal:?}");
            }
            with_other_hands += usize::from(set.state(real) != set.state(twin));
        });
    });
    assert!(with_other_hands > 300, "only {with_other_hands} twins had another hand");
}

#[test]
fn what_a_player_imagines_owes_nothing_to_hidden_facts() {
    for_each_set(|set| {
        with_twins(set, 2, |deal, battles, viewer, referee| {
            let [of_real, of_twin] = battles.map(|battle| {
                let (mut imagined, mut rng) = (Battle::new(deal.mode), Rng::new(5));
                battle.view(viewer).imagine(&mut imagined, &mut rng);
                let guess = set.state(&imagined);
                let end = imagined.play_out(referee, &mut BySeat::new(|_| rng.fork()), &mut Unlogged);
                (guess, end.map(|()| set.state(&imagined)))
            });
            assert_eq!(of_real, of_twin, "{deal:?}");
        });
    });
}

#[test]
fn hidden_facts_change_no_choice_of_any_bot() {
    let script = tempfile::Builder::new().suffix(".rhai").tempfile().unwrap();
    std::fs::write(&script, NOSY_SCRIPT).unwrap();
    let players = ["random", "greedy", "search:6", &format!("script:{}", script.path().display())];
    let mut seed = 0;
    for_each_set(|set| {
        let mut bots = players.map(|player| set.bot(player));
        with_twins(set, 1, |deal, battles, viewer, referee| {
            for (player, bot) in players.iter().zip(&mut bots) {
                seed += 1;
                let [in_real, in_twin] =
                    battles.map(|battle| bot.choose(battle.view(viewer), referee, &mut Rng::new(seed)));
                assert_eq!(in_real, in_twin, "{player} in {deal:?}");
                // A look ahead may run into a card's fault.
                let legal = battles[0].view(viewer).listed_moves();
                assert!(in_real.map_or_else(|fault| !fault.culprit.starts_with("bot"), |made| legal.contains(&made)));
            }
        });
    });
}

/// A short search never grows a tree, which is one more place for a secret to get into.
#[test]
fn hidden_facts_change_no_choice_of_a_full_search() {
    for (id, player) in [("ref-clash", "search"), ("ref-field", "search:150")] {
        let set = Set { seed: None, catalog: fixture(id) };
        let (mut bot, mut choices) = (set.bot(player), 0);
        with_twins(&set, 1, |deal, battles, viewer, referee| {
            if choices < 12 && deal.is_small() {
                choices += 1;
                let choose = |battle: &Battle| bot.choose(battle.view(viewer), referee, &mut Rng::new(choices));
                let [in_real, in_twin] = battles.map(choose).map(Result::unwrap);
                assert_eq!(in_real, in_twin, "{deal:?}");
            }
        });
        assert_eq!(choices, 12);
    }
}

#[test]
fn any_hand_that_the_opponent_could_have_is_imagined() {
    for_each_set(|set| {
        let deal = Deal { hands: Hands::Drawn, ..set.deals(1).next().unwrap() };
        let (real, mut imagined, mut rng) = (deal.battle(&set.referee()), Battle::new(deal.mode), Rng::new(6));
        let of_b = |battle: &Battle, zones: &[Zone]| -> BTreeSet<_> {
            battle
                .table()
                .slots()
                .filter(|&slot| slot.origin() == Seat::B && zones.contains(&battle.zone(slot)))
                .collect()
        };
        let (hand, unseen) = (of_b(&real, &[Zone::Hand]), of_b(&real, &[Zone::Hand, Zone::Deck]));
        let mut guessed = BTreeSet::new();
        for _ in 0..20 * unseen.len() {
            real.view(Seat::A).imagine(&mut imagined, &mut rng);
            assert_eq!(of_b(&imagined, &[Zone::Hand]).len(), hand.len());
            guessed.extend(of_b(&imagined, &[Zone::Hand]));
        }
        assert!(hand.is_empty() || guessed == unseen, "only {guessed:?} of {unseen:?}");
    });
}

/// This is what a remote player gets, and what their bot plays from.
#[test]
fn a_player_is_told_all_but_the_opponents_hand_and_can_play_on_from_it() {
    for_each_set(|set| {
        let mut referee = set.referee();
        for deal in set.deals(1).map(|deal| Deal { hands: Hands::Drawn, ..deal }) {
            let (mut game, mut rngs) = (deal.game(&referee), deal.rngs());
            while let Some(seat) = game.turn() {
                let (view, mut expected) = (game.state(Some(seat)), game.state(None));
                for card in expected.cards.values_mut().filter(|card| card.holder != seat && card.zone == Zone::Hand) {
                    card.zone = Zone::Deck;
                }
                assert_eq!(view, expected);
                let resumed = Game::from_view(&referee, &view).unwrap();
                assert_eq!((resumed.state(Some(seat)), resumed.legal(seat)), (view, game.legal(seat)), "{deal:?}");
                let made = game.view(seat).random_move(&mut rngs[seat]);
                if game.play(&mut referee, seat, made).is_err() {
                    break;
                }
            }
            let mut expected = game.events(None);
            expected.retain(|event| !matches!(event.fact, Fact::Draw { seat: Seat::B, .. }));
            assert_eq!(game.events(Some(Seat::A)), expected);
        }
    });
}
