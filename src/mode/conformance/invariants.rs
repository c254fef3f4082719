//! Games end, cards are conserved, and numbers stay in range.

use std::collections::BTreeSet;

use super::{Deal, Set, Witness, assert_same_states, for_each_set, generate, set_count};
use crate::battle::{BySeat, Happening, Seat, Slot, Unlogged};
use crate::catalog::{Catalog, ModeKind, Verb, Zone, limits};
use crate::content::testing::from_toml;
use crate::game::{CardState, Hands, State, Winner};

#[test]
fn every_state_is_sound_and_follows_from_the_last() {
    for_each_set(|set| {
        let mut referee = set.referee();
        for deal in set.deals(5) {
            let (states, end) = deal.history(&mut referee, &mut Unlogged);
            assert_eq!(states.last().is_some_and(|last| last.over), end.is_ok(), "{deal:?}");
            let in_a_round = if deal.mode.has_mana() { usize::from(limits::MOVES_IN_A_TURN) + 1 } else { 1 };
            assert!(states.len() <= 2 * in_a_round * set.catalog.rules.max_rounds as usize + 1);
            states.iter().for_each(|state| assert_sound(set, &deal, state));
            states.windows(2).for_each(|pair| assert_follows(&set.catalog, &pair[0], &pair[1]));
        }
    });
}

#[test]
fn a_played_out_battle_ends_sound() {
    for_each_set(|set| {
        let mut referee = set.referee();
        for deal in set.deals(5) {
            let Ok(mut battle) = deal.battle(&mut referee) else { continue };
            if battle.play_out(&mut referee, &mut deal.rngs(), &mut Unlogged).is_ok() {
                assert!(set.state(&battle).over);
                assert_sound(set, &deal, &set.state(&battle));
            }
        }
    });
}

fn assert_sound(set: &Set, deal: &Deal, state: &State) {
    let (catalog, signed) = (&set.catalog, -limits::NUMBER..=limits::NUMBER);
    for seat in Seat::BOTH {
        let brought = Vec::from_iter(state.cards.keys().filter(|slot| slot.origin() == seat).copied());
        assert!(brought.iter().copied().eq((0..brought.len()).map(|place| Slot::new(seat, place))), "{state:?}");
        let most = if uses(catalog, &[Verb::Spawn, Verb::SpawnCopy, Verb::SpawnInHand]) {
            limits::CARDS_OF_A_SIDE
        } else {
            deal.decks[seat].len()
        };
        assert!((deal.decks[seat].len()..=most).contains(&brought.len()), "{state:?}");

        let held = || state.cards.iter().filter(|(_, card)| card.holder == seat);
        let count = |zone| held().filter(|(_, card)| card.zone == zone).count();
        let changes_hands = [Verb::Draw, Verb::Discard, Verb::ReturnToHand, Verb::Spawn];
        if deal.mode.has_mana() {
            assert_sound_side(catalog, state, seat);
        } else if deal.mode == ModeKind::Clash || !uses(catalog, &changes_hands) {
            let has_hand = deal.hands != Hands::Open && !(state.over && deal.mode == ModeKind::Clash);
            let hand = if has_hand { catalog.rules.hand.min(count(Zone::Hand) + count(Zone::Deck)) } else { 0 };
            assert_eq!(count(Zone::Hand), hand, "{seat}'s hand in {state:?}");
        }
        let mut taken = BTreeSet::new();
        for (slot, card) in held().filter(|(_, card)| card.hp.is_some() && deal.mode.has_reserve()) {
            let position = card.position.map_or(slot.place() + 1, usize::from);
            let is_displaced = position == 0 && card.zone == Zone::Dead;
            assert!(
                is_displaced || ((1..=limits::FIELD_MONSTERS).contains(&position) && taken.insert(position)),
                "{state:?}"
            );
        }

        assert!(signed.contains(&state.carry[seat]), "{state:?}");
        assert!(state.last.is_none_or(|last| (0..=limits::NUMBER).contains(&last.damage[seat])), "{state:?}");
    }
    for (slot, card) in &state.cards {
        let zones: &[Zone] = match (deal.mode, card.hp) {
            (ModeKind::Clash, _) => &[Zone::Deck, Zone::Hand, Zone::Gone],
            (ModeKind::Field | ModeKind::Siege, None) => &[Zone::Deck, Zone::Hand, Zone::Used, Zone::Trap],
            (ModeKind::Field, Some(0)) => &[Zone::Dead],
            (ModeKind::Field, Some(_)) => &[Zone::Reserve, Zone::Field],
            (ModeKind::Siege, Some(0)) => &[Zone::Dead, Zone::Deck, Zone::Hand, Zone::Used],
            (ModeKind::Siege, Some(_)) => &[Zone::Field, Zone::Deck, Zone::Hand, Zone::Used],
        };
        assert!(zones.contains(&card.zone), "{card:?}");
        assert!(card.attack.is_some() || card.holder == slot.origin(), "{card:?}");
        let numbers = [card.cost, card.attack, card.defense, card.hp, card.max_hp];
        assert!(numbers.iter().flatten().all(|number| (0..=limits::NUMBER).contains(number)), "{card:?}");
        assert!(!is_out(card) || card.zone == Zone::Used || card.modifiers == Default::default(), "{card:?}");
        assert!(card.hp <= card.max_hp && card.max_hp != Some(0), "{card:?}");
        let effects: BTreeSet<&str> = card.effect_amounts().map(|(id, _)| id).collect();
        assert!(effects.len() == card.effect_amounts().count() && effects.len() <= limits::EFFECTS_ON_A_CARD);
        assert!(card.effect_amounts().all(|(_, amount)| signed.contains(&amount)), "{card:?}");
    }
    let fights = |card: &&CardState| card.attack.is_some() && !is_out(card);
    let stands = |seat| match state.players[seat].traits.hp {
        Some(hp) => hp > 0,
        None => state.cards.values().filter(fights).any(|card| card.holder == seat),
    };
    let winner = match BySeat::new(stands).0 {
        [true, true] => (state.rounds >= catalog.rules.max_rounds).then_some(Winner::Draw),
        [true, false] => Some(Winner::A),
        [false, true] => Some(Winner::B),
        [false, false] => Some(Winner::Draw),
    };
    let may_have_run_out = deal.mode.has_mana() && Seat::BOTH.iter().any(|&seat| state.players[seat].deck == Some(0));
    assert!(state.winner == winner || (state.over && (may_have_run_out || uses(catalog, &[Verb::Win]))), "{state:?}");
    assert_eq!(state.over, state.winner.is_some());
}

/// What a side has only where there is mana.
fn assert_sound_side(catalog: &Catalog, state: &State, seat: Seat) {
    let (rules, player) = (catalog.rules.resources, &state.players[seat]);
    let held = || state.cards.values().filter(|card| card.holder == seat);
    let [hand, deck, traps] =
        [Zone::Hand, Zone::Deck, Zone::Trap].map(|zone| held().filter(|it| it.zone == zone).count());
    assert_eq!((player.hand, player.deck, player.traps), (Some(hand), Some(deck), traps), "{seat} in {state:?}");
    assert!(hand <= rules.max_hand && state.moves <= limits::MOVES_IN_A_TURN, "{state:?}");
    assert!((0..=limits::NUMBER).contains(&player.mana.unwrap()), "{player:?}");
    assert!((0..=rules.max_mana).contains(&player.max_mana.unwrap()), "{player:?}");
    assert!((0..=player.traits.max_hp.unwrap()).contains(&player.traits.hp.unwrap()), "{player:?}");
    let mut taken = BTreeSet::new();
    for card in held() {
        let place = card.lane.zip(card.position).map(|(lane, position)| (usize::from(lane), usize::from(position)));
        assert_eq!(place.is_some(), card.zone == Zone::Field, "{card:?}");
        let exists = |(lane, position)| (1..=rules.lanes).contains(&lane) && (1..=rules.lane_size).contains(&position);
        assert!(place.is_none_or(|place| exists(place) && taken.insert(place)), "{state:?}");
        assert!(card.can_attack != Some(true) || (state.mover() == seat && card.attacks > Some(0)), "{state:?}");
    }
}

fn is_out(card: &CardState) -> bool {
    matches!(card.zone, Zone::Gone | Zone::Dead | Zone::Used)
}

/// Whether a rule or a script may use one of the verbs.
fn uses(catalog: &Catalog, verbs: &[Verb]) -> bool {
    let in_a_rule = |rule: &crate::catalog::Rule| matches!(rule.action, crate::catalog::Action::Change { change, .. } if verbs.contains(&change.verb));
    let in_a_script = |verb: &Verb| catalog.scripts.iter().any(|script| script.source.contains(&format!(".{verb}(")));
    catalog.all_rules().any(in_a_rule) || verbs.iter().any(in_a_script)
}

fn assert_follows(catalog: &Catalog, before: &State, after: &State) {
    let has_mana = catalog.mode().has_mana();
    if after.rounds != before.rounds {
        assert_eq!((after.rounds, after.moves), (before.rounds + 1, 0));
    } else if has_mana {
        assert_eq!((after.turn, after.moves), (before.turn, before.moves + u8::from(after.choosing.is_none())));
    } else {
        return assert!(after == before || after.choosing.is_some(), "a sealed pick changes nothing");
    }
    if !uses(catalog, &[Verb::Revive, Verb::ReturnToHand]) {
        for (slot, was) in before.cards.iter().filter(|(_, was)| is_out(was) && !(has_mana && was.zone == Zone::Used)) {
            assert_eq!(was, &CardState { position: was.position, ..after.cards[slot].clone() }, "it is out for good");
        }
    }
}

#[test]
fn an_aura_that_ends_leaves_no_trace() {
    let mut ended = 0;
    for seed in 0..set_count() {
        let texts = generate::passing_auras(seed);
        let _witness = Witness(|| texts[0].clone());
        let [lit, dark] = [0, 1].map(|at| Set { seed: Some(seed), catalog: from_toml(&texts[at]) });
        let (deal, mut log) = (lit.deals(1).next().unwrap(), Vec::new());
        // Random auras may not settle.
        if let (states, Ok(())) = deal.history(&mut lit.referee(), &mut log) {
            assert_same_states(&states, &deal.history(&mut dark.referee(), &mut Unlogged).0, &deal);
            ended += u64::from(
                log.iter().any(|it| matches!(it, Happening::Undone { before, after, .. } if before != after)),
            );
        }
    }
    assert!(ended > set_count() / 3, "auras changed something in only {ended} sets");
}
