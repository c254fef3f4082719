//! Legal moves are those of the rules, they are accepted, and all others are refused with a reason.

use std::collections::BTreeMap;

use super::{Deal, Set, for_each_set};
use crate::battle::{Move, Referee, Seat, Slot, Unlogged, Zone};
use crate::catalog::{Catalog, Flag, MagicAction, ModeKind, TargetSide};
use crate::game::{CardState, Game, Hands, State, Winner};
use crate::mode::Battle;
use crate::rng::Rng;

/// Plays at random, clash picks in either order, and stops for `visit` at the start and after each move.
fn tour(deal: &Deal, referee: &mut Referee, mut visit: impl FnMut(&mut Game, &mut Referee)) {
    let (mut game, mut rng) = (deal.game(referee), Rng::new(deal.choices[Seat::A]));
    loop {
        visit(&mut game, referee);
        let awaited: Vec<Seat> = Seat::BOTH.into_iter().filter(|&seat| game.awaits(seat)).collect();
        let Some(&seat) = awaited.get(rng.below(awaited.len())) else { return };
        let legal = game.legal(seat);
        if let Err(fault) = game.play(referee, seat, legal[rng.below(legal.len())]) {
            return assert!(!fault.culprit.starts_with("player"), "{fault}");
        }
    }
}

/// The rules' table of moves, read off a state.
fn legal_by_the_rules(catalog: &Catalog, state: &State, seat: Seat, hands: Hands) -> Vec<Move> {
    let cards = |holder: Seat, zone: Zone| {
        state.cards.iter().filter(move |(_, card)| card.holder == holder && card.zone == zone).map(|(&slot, _)| slot)
    };
    let hand = cards(seat, if hands == Hands::Open { Zone::Deck } else { Zone::Hand });
    if catalog.mode() == ModeKind::Clash {
        return hand.map(Move::Play).collect();
    }
    let mut moves: Vec<Move> = cards(seat, Zone::Reserve).map(Move::Summon).collect();
    if cards(seat, Zone::Field).next().is_none() {
        return moves;
    }
    let has = |slot: &Slot, flag| has_flag(catalog, &state.cards[slot], flag);
    let is_guarded = cards(seat.other(), Zone::Field).any(|slot| has(&slot, Flag::Guard));
    for attacker in cards(seat, Zone::Field).filter(|slot| !has(slot, Flag::Stunned)) {
        let targets = cards(seat.other(), Zone::Field).filter(|slot| !is_guarded || has(slot, Flag::Guard));
        moves.extend(targets.map(|target| Move::Attack(attacker, target)));
    }
    for magic in hand {
        let action = catalog.cards[catalog.cards.find(&state.cards[&magic].id).unwrap()].action;
        let Some(MagicAction::Field { target, position, .. }) = action else { panic!("{magic} is no magic") };
        let side = match target {
            TargetSide::Ally => seat,
            TargetSide::Foe => seat.other(),
            TargetSide::None => {
                moves.push(Move::Cast(magic, None));
                continue;
            }
        };
        let targets =
            cards(side, Zone::Field).filter(|at| position.is_none_or(|only| at.place() + 1 == usize::from(only)));
        moves.extend(targets.map(|target| Move::Cast(magic, Some(target))));
    }
    if moves.is_empty() { vec![Move::Pass] } else { moves }
}

fn has_flag(catalog: &Catalog, card: &CardState, flag: Flag) -> bool {
    let race = catalog.cards[catalog.cards.find(&card.id).unwrap()].race;
    race.is_some_and(|race| catalog.races[race].flags.contains(&flag))
        || card.effect_amounts().any(|(id, _)| catalog.effects[catalog.effects.find(id).unwrap()].flags.contains(&flag))
}

#[test]
fn the_legal_moves_are_those_of_the_rules() {
    for_each_set(|set| {
        let mut referee = set.referee();
        for deal in set.deals(3) {
            tour(&deal, &mut referee, |game, _| {
                let state = game.state(None);
                for seat in Seat::BOTH {
                    let is_turn = deal.mode == ModeKind::Clash || state.rounds % 2 == seat as u32;
                    assert!(!game.awaits(seat) || (is_turn && !state.over));
                    let expected =
                        game.awaits(seat).then(|| legal_by_the_rules(&set.catalog, &state, seat, deal.hands));
                    assert_eq!(game.legal(seat), expected.unwrap_or_default(), "{seat} in {state:?}");
                }
            });
        }
    });
}

/// Any move that can be written, on the battle's slots or just past them.
pub(super) fn any_move(deal: &Deal, rng: &mut Rng) -> Move {
    let [card, target] = [(); 2].map(|()| {
        let seat = Seat::BOTH[rng.below(2)];
        Slot::new(seat, rng.below(deal.decks[seat].len().min(12) + 1))
    });
    let [attack, cast] = [Move::Attack(card, target), Move::Cast(card, Some(target))];
    [Move::Play(card), Move::Summon(card), attack, attack, cast, cast, Move::Cast(card, None), Move::Pass][rng.below(8)]
}

#[test]
fn legal_moves_are_read_back_and_all_others_are_refused_with_a_reason() {
    for_each_set(|set| {
        let (mut referee, mut rng) = (set.referee(), Rng::new(1));
        for deal in set.deals(2) {
            tour(&deal, &mut referee, |game, referee| {
                let before = (game.state(None), game.moves().to_vec(), game.now());
                for seat in Seat::BOTH {
                    let legal = game.legal(seat);
                    let others: Vec<Move> = (0..6).map(|_| any_move(&deal, &mut rng)).collect();
                    for tried in legal.iter().take(8).copied().chain(others) {
                        match game.parse_move(seat, &tried.to_string()) {
                            Ok(read) if legal.contains(&tried) => assert_eq!(read, tried),
                            // The target of a card with a position may be left out.
                            Ok(read) => {
                                assert!(legal.contains(&read) && Move::Cast(read.card().unwrap(), None) == tried)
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
            tour(&deal, &mut referee, |game, referee| {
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
    const DRAWS_PER_MOVE: usize = 200;
    let (mut chi_square, mut freedom) = (0.0, 0.0);
    for_each_set(|set| {
        let (mut referee, mut rng) = (set.referee(), Rng::new(set.seed.unwrap_or(0)));
        for deal in set.deals(1) {
            tour(&deal, &mut referee, |game, _| {
                let Some(seat) = game.turn() else { return };
                let (legal, mut counts) = (game.legal(seat), BTreeMap::new());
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
        let games = if set.seed.is_none() { 4_000 } else { 40 };
        let (mut referee, mut deal) = (set.referee(), set.deals(1).next().unwrap());
        let (mut sums, mut squares, mut rng) = ([0.0; 2], [0.0; 2], Rng::new(2));
        for _ in 0..games {
            (deal.luck.0, deal.choices.0) = ([rng.word(), rng.word()], [rng.word(), rng.word()]);
            let mut battle = deal.battle(&referee);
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
