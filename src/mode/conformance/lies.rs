//! `join` plays from a state that a server sends, which may be one that no battle reaches.

use super::{Deal, for_each_set};
use crate::battle::{MoveKind, Seat, Slot};
use crate::catalog::{Flag, Keyword, Verb, Zone, limits};
use crate::game::{Game, Hands, State};
use crate::rng::Rng;

/// Changes one fact of the battle, of a card, or of all the cards that are where it is.
fn falsify(state: &mut State, rng: &mut Rng) {
    let mut any_card =
        || state.cards.iter().nth(rng.below(state.cards.len())).map(|(slot, card)| (*slot, card.clone()));
    let ((slot, model), (_, donor)) = (any_card().unwrap(), any_card().unwrap());
    let (seat, small, is_wholesale) = (Seat::BOTH[rng.below(2)], [0, 1, 2, 7, 8, 255][rng.below(6)], rng.below(2) == 0);
    let (zone, verb) = (Zone::ALL[rng.below(Zone::ALL.len())], Verb::ALL[rng.below(Verb::ALL.len())]);
    let (names, number) =
        (["effect0", "element0", "guard", "card0"][rng.below(4)], [1, -1, i32::MAX, i32::MIN][rng.below(4)]);
    let lasting = serde_json::json!([{ "verb": verb, "number": number, "names": names, "turns": small }]);
    let (kind, chooser) = (MoveKind::ALL[rng.below(MoveKind::ALL.len())], [slot, Slot::player(seat)][rng.below(2)]);
    let choosing = serde_json::json!({ "kind": kind, "card": chooser, "lane": rng.below(3), "choice": small });
    let (fact, player) = (rng.below(34), &mut state.players[seat]);
    match fact {
        0 => player.hand = Some(small.into()),
        1 => player.traps = small.into(),
        2 => player.extra_turns = small,
        3 => player.traits = donor.traits.clone(),
        4 => player.modifiers.lasting = serde_json::from_value(lasting.clone()).unwrap(),
        5 => state.turn = Some(seat),
        6 => state.choosing = serde_json::from_value(choosing).unwrap(),
        7 if state.cards.len() > 1 => drop(state.cards.remove(&slot)),
        8 => player.deck = Some(small.into()),
        9 => player.mana = Some(number),
        10 => player.max_mana = Some(number),
        11 => player.traits.hp = Some(number),
        12 => state.moves = small,
        13 => drop(state.cards.insert(Slot::new(seat, usize::from(small) % limits::CARDS_OF_A_SIDE), donor.clone())),
        _ => {}
    }
    for (&other, card) in &mut state.cards {
        if other == slot || (is_wholesale && (card.holder, card.zone) == (model.holder, model.zone)) {
            match fact {
                0..=13 => {}
                14 => card.holder = card.holder.other(),
                15 => card.traits.hp = Some(0),
                16 => card.traits.max_hp = Some(0),
                17 => card.position = Some(small),
                18 => card.revealed = true,
                19 => card.id.clone_from(&donor.id),
                20 => card.traits.flags = Flag::ALL.into(),
                21 => card.modifiers.base = Some(Box::new(donor.traits.clone())),
                22 | 23 => card.modifiers.lasting = serde_json::from_value(lasting.clone()).unwrap(),
                24 => card.traits.effects = Some(vec!["effect0".to_owned(); small.into()]),
                25 => card.lane = Some(small),
                26 => (card.attacks, card.new) = (Some(small), false),
                27 => card.traits.cost = Some(number),
                28 => (card.zone, card.lane, card.position) = (Zone::Field, donor.lane, donor.position),
                _ => card.zone = zone,
            }
        }
    }
}

#[test]
fn a_false_state_is_refused_or_every_bot_can_move_in_it() {
    let (mut rng, mut refused, mut accepted) = (Rng::new(8), 0, 0);
    for_each_set(|set| {
        let mut referee = set.referee();
        let mut bots = ["random", "greedy", "search:2"].map(|player| set.bot(player));
        let deal = Deal { hands: Hands::Drawn, ..set.deals(1).next().unwrap().shortened() };
        deal.tour(&mut referee, |game, referee| {
            let Some(seat) = game.turn().filter(|_| game.moves().len() < 16) else { return };
            let mut state = game.state(Some(seat));
            (0..=rng.below(3)).for_each(|_| falsify(&mut state, &mut rng));
            let Some(told) = Game::from_view(referee, &state, seat).ok().filter(|told| told.awaits(seat)) else {
                return refused += 1;
            };
            accepted += 1;
            let _witness = super::Witness(|| serde_json::to_string(&state).unwrap());
            // A look ahead may run into a card's fault.
            let made = bots[accepted % bots.len()].choose(told.view(seat), referee, &mut rng).ok();
            assert!(made.is_none_or(|made| told.legal(seat).contains(&made)), "{state:?}");
        });
    });
    assert!(refused > 0 && accepted > 0);
}

/// This is what a remote player's bot plays from.
#[test]
fn a_true_state_is_taken_up_with_the_same_view_and_moves() {
    for_each_set(|set| {
        let mut referee = set.referee();
        for deal in set.deals(2).map(|deal| Deal { hands: Hands::Drawn, ..deal }) {
            deal.tour(&mut referee, |game, referee| {
                for seat in Seat::BOTH {
                    let view = game.state(Some(seat));
                    let sent = serde_json::from_value(serde_json::to_value(&view).unwrap()).unwrap();
                    let resumed = Game::from_view(referee, &sent, seat);
                    if set.has_secret_ways()
                        && !set.catalog.all_rules().all(|rule| rule.step != crate::catalog::Step::Aura)
                    {
                        continue;
                    }
                    let resumed = resumed.unwrap_or_else(|why| panic!("{why}: {view:?} of {deal:?}"));
                    if !set.has_secret_ways() {
                        super::assert_same_states(&[resumed.state(Some(seat))], &[view], &deal);
                        assert!(!game.awaits(seat) || resumed.legal(seat) == game.legal(seat), "{deal:?}");
                    }
                }
            });
        }
    });
}
