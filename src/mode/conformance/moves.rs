//! Legal moves are accepted, and all others are refused with a reason. The model says which are legal.

use std::collections::BTreeMap;

use super::{Deal, Set, for_each_set};
use crate::battle::{Move, MoveKind, Seat, Slot, Unlogged};
use crate::catalog::Keyword;
use crate::game::Winner;
use crate::mode::Battle;
use crate::rng::Rng;

/// Any move that can be written, on the battle's slots or just past them.
pub(super) fn any_move(deal: &Deal, rng: &mut Rng) -> Move {
    let [card, target, second] = [(); 3].map(|()| {
        let seat = Seat::BOTH[rng.below(2)];
        let card = Slot::new(seat, rng.below(deal.decks[seat].len().min(12) + 1));
        if rng.below(12) == 0 { Slot::player(seat) } else { card }
    });
    let targets = [[Slot::NONE; 3], [target, Slot::NONE, Slot::NONE], [target, second, Slot::NONE]][rng.below(3)];
    match MoveKind::ALL[rng.below(MoveKind::ALL.len())] {
        MoveKind::Pass => Move::PASS,
        MoveKind::End => Move::END,
        MoveKind::Play => Move::play(card),
        MoveKind::Choose => Move::new(MoveKind::Choose, Slot::NONE).at(target),
        MoveKind::Attack | MoveKind::Concede => Move::new(MoveKind::Attack, card).at(target),
        kind => {
            let has_lane = kind == MoveKind::Summon && deal.has_lanes;
            let lane = if has_lane { [1, 1, 2, 3, 9][rng.below(5)] } else { 0 };
            Move { kind, card, lane, choice: [0, 0, 0, 1, 2, 9][rng.below(6)], targets }
        }
    }
}

#[test]
fn legal_moves_are_read_back_and_all_others_are_refused_with_a_reason() {
    for_each_set(|set| {
        let (mut referee, mut rng) = (set.referee(), Rng::new(1));
        for deal in set.deals(2) {
            deal.tour(&mut referee, |game, referee| {
                let before = (game.state(None), game.moves().to_vec(), game.now());
                for seat in Seat::BOTH {
                    let legal = game.legal(seat);
                    let others: Vec<Move> = (0..6).map(|_| any_move(&deal, &mut rng)).collect();
                    for tried in legal.iter().take(8).copied().chain(others) {
                        match game.parse_move(seat, &tried.to_string()) {
                            Ok(read) if legal.contains(&tried) => assert_eq!(read, tried),
                            // The target of a card with a position may be left out.
                            Ok(read) => {
                                assert!(legal.contains(&read) && Move { targets: [Slot::NONE; _], ..read } == tried)
                            }
                            Err(illegal) => {
                                assert!(!legal.contains(&tried) && !illegal.reason.is_empty(), "{illegal}");
                                assert_eq!(illegal.legal, legal);
                            }
                        }
                        assert!(legal.contains(&tried) || game.play(referee, seat, tried).is_err(), "{tried}");
                    }
                }
                assert_eq!((game.state(None), game.moves().to_vec(), game.now()), before, "a refusal changes nothing");
            });
        }
    });
}

#[test]
fn either_player_can_concede_at_any_time() {
    for_each_set(|set| {
        let mut referee = set.referee();
        for (deal, moves) in set.deals(4).zip(0..) {
            let seat = Seat::BOTH[moves / 2 % 2];
            deal.tour(&mut referee, |game, referee| {
                if game.moves().len() == moves && game.turn().is_some() {
                    game.play(referee, seat, game.parse_move(seat, "concede").unwrap()).unwrap();
                    assert_eq!((game.state(None).winner, game.turn()), (Some(Winner::of(Some(seat.other()))), None));
                }
            });
        }
    });
}

#[test]
fn a_random_move_is_uniform_over_the_legal_ones() {
    const DRAWS_PER_MOVE: usize = 60;
    let (mut chi_square, mut freedom) = (0.0, 0.0);
    for_each_set(|set| {
        let (mut referee, mut rng) = (set.referee(), Rng::new(set.seed.unwrap_or(0)));
        for deal in set.deals(1) {
            deal.tour(&mut referee, |game, _| {
                let Some(seat) = game.turn() else { return };
                let (legal, mut counts) = (game.legal(seat), BTreeMap::new());
                if legal.len() > 40 || game.moves().len() % 2 == 1 {
                    return;
                }
                for _ in 0..DRAWS_PER_MOVE * legal.len() {
                    *counts.entry(game.view(seat).random_move(&mut rng)).or_insert(-(DRAWS_PER_MOVE as f64)) += 1.0;
                }
                assert!(counts.keys().eq(&legal), "{counts:?} are not {legal:?}");
                let squares = counts.values().map(|surplus| surplus * surplus / DRAWS_PER_MOVE as f64);
                assert!(squares.clone().all(|square| square < 36.0), "six deviations out: {counts:?}");
                (chi_square, freedom) = (chi_square + squares.sum::<f64>(), freedom + legal.len() as f64 - 1.0);
            });
        }
    });
    assert!(chi_square < freedom + 5.0 * f64::sqrt(2.0 * freedom), "χ² is {chi_square} on {freedom} degrees");
}

/// `play_out` may take short cuts, so only its odds can be compared.
#[test]
fn playing_out_has_the_odds_of_random_moves() {
    for_each_set(|set| {
        let of_a_frozen_set = if set.catalog.mode().has_mana() { 400 } else { 4_000 };
        let games = if set.seed.is_none() { of_a_frozen_set } else { 12 };
        let (mut referee, mut deal) = (set.referee(), set.deals(1).next().unwrap());
        let (mut sums, mut squares, mut rng) = ([0.0; 2], [0.0; 2], Rng::new(2));
        for _ in 0..games {
            (deal.luck.0, deal.choices.0) = ([rng.word(), rng.word()], [rng.word(), rng.word()]);
            let Ok(mut battle) = deal.battle(&mut referee) else { continue };
            let end = battle.play_out(&mut referee, &mut deal.rngs(), &mut Unlogged);
            let (played_out, mut walked) = (end.map_or([0.0; 2], |()| figures(set, &battle)), [0.0; 2]);
            let _ = deal.walk(&mut referee, &mut Unlogged, |battle, _| walked = figures(set, battle));
            for figure in 0..2 {
                let gap = played_out[figure] - walked[figure];
                (sums[figure], squares[figure]) = (sums[figure] + gap, squares[figure] + gap * gap);
            }
        }
        for (figure, name) in ["score", "length"].into_iter().enumerate() {
            assert!(sums[figure].abs() <= 4.5 * squares[figure].sqrt(), "the {name} differs: {sums:?} {squares:?}");
        }
    });
}

/// `a`'s score and the game's length, each from 1 to 2; zeros unless it has ended.
fn figures(set: &Set, battle: &Battle) -> [f64; 2] {
    let length = f64::from(battle.table().rounds) / f64::from(set.catalog.rules.max_rounds);
    let score = |winner: Option<Seat>| winner.map_or(0.5, |seat| f64::from(seat == Seat::A));
    battle.table().ending.map_or([0.0; 2], |ending| [1.0 + score(ending.winner), 1.0 + length])
}
