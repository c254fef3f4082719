//! Games end, cards are conserved, and numbers stay in range.

use std::collections::BTreeSet;

use super::generate::{self, Spelling};
use super::{Deal, Set, for_each_set, set_count};
use crate::battle::{BySeat, Seat, Unlogged, Zone};
use crate::catalog::{Flag, Keyword, Kind, ModeKind, Step, Verb, limits};
use crate::game::{CardState, Fact, Hands, State, Winner};
use crate::script::api;

#[test]
fn every_state_is_sound_and_follows_from_the_last() {
    for_each_set(|set| {
        let mut referee = set.referee();
        for deal in set.deals(5) {
            let (states, end) = deal.history(&mut referee, &mut Unlogged);
            assert_eq!(states.last().unwrap().over, end.is_ok(), "{deal:?}");
            assert!(states.len() <= 2 * set.catalog.rules.max_rounds as usize + 1);
            states.iter().for_each(|state| assert_sound(set, &deal, state));
            states.windows(2).for_each(|pair| assert_follows(&pair[0], &pair[1]));
        }
    });
}

#[test]
fn a_played_out_battle_ends_sound() {
    for_each_set(|set| {
        let mut referee = set.referee();
        for deal in set.deals(10) {
            let mut battle = deal.battle(&referee);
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
        let mut dealt = deal.decks[seat].clone();
        dealt.sort_by_key(|&card| deal.mode == ModeKind::Field && catalog.cards[card].kind == Kind::Magic);
        let brought = state.cards.iter().filter(|(slot, _)| slot.origin() == seat);
        assert!(brought.map(|(_, card)| &card.id).eq(dealt.iter().map(|&card| catalog.cards.spelling(card))));

        let count = |zone| state.cards.values().filter(|card| card.holder == seat && card.zone == zone).count();
        let has_hand = deal.hands == Hands::Drawn && !(state.over && deal.mode == ModeKind::Clash);
        let hand = if has_hand { catalog.rules.hand.min(count(Zone::Hand) + count(Zone::Deck)) } else { 0 };
        assert_eq!(count(Zone::Hand), hand, "{seat}'s hand in {state:?}");

        assert!(signed.contains(&state.carry[seat]), "{state:?}");
        assert!(state.last.is_none_or(|last| (0..=limits::NUMBER).contains(&last.damage[seat])), "{state:?}");
    }
    for (slot, card) in &state.cards {
        let zones: &[Zone] = match (deal.mode, card.hp) {
            (ModeKind::Clash, _) => &[Zone::Deck, Zone::Hand, Zone::Gone],
            (ModeKind::Field, None) => &[Zone::Deck, Zone::Hand, Zone::Used],
            (ModeKind::Field, Some(0)) => &[Zone::Dead],
            (ModeKind::Field, Some(_)) => &[Zone::Reserve, Zone::Field],
        };
        assert!(zones.contains(&card.zone), "{card:?}");
        assert!(deal.mode == ModeKind::Clash || card.holder == slot.origin(), "{card:?}");
        let numbers = [card.attack, card.defense, card.hp, card.max_hp];
        assert!(numbers.iter().flatten().all(|number| (0..=limits::NUMBER).contains(number)), "{card:?}");
        assert!(card.hp <= card.max_hp && card.max_hp != Some(0), "{card:?}");
        let effects: BTreeSet<&str> = card.effect_amounts().map(|(id, _)| id).collect();
        assert!(effects.len() == card.effect_amounts().count() && effects.len() <= limits::EFFECTS_ON_A_CARD);
        assert!(card.effect_amounts().all(|(_, amount)| signed.contains(&amount)), "{card:?}");
    }
    let fights = |card: &&CardState| card.attack.is_some() && !is_out(card);
    let winner = match BySeat::new(|seat| state.cards.values().filter(fights).any(|card| card.holder == seat)).0 {
        [true, true] => (state.rounds >= catalog.rules.max_rounds).then_some(Winner::Draw),
        [true, false] => Some(Winner::A),
        [false, true] => Some(Winner::B),
        [false, false] => Some(Winner::Draw),
    };
    assert_eq!((state.winner, state.over), (winner, winner.is_some()), "{state:?}");
}

fn is_out(card: &CardState) -> bool {
    matches!(card.zone, Zone::Gone | Zone::Dead | Zone::Used)
}

fn assert_follows(before: &State, after: &State) {
    if after.rounds == before.rounds {
        return assert_eq!(after, before, "a sealed pick changes nothing");
    }
    assert_eq!(after.rounds, before.rounds + 1);
    let pairs = || before.cards.values().zip(after.cards.values());
    pairs().filter(|(was, _)| is_out(was)).for_each(|(was, is)| assert_eq!(was, is, "it is out for good"));
    assert!(pairs().filter(|(was, is)| was.holder != is.holder).count() <= 1, "a round captures at most one card");
}

/// The other tests are only worth as much as the games that the generator brings about.
#[test]
fn the_games_use_the_whole_language() {
    let (mut seen, mut games, mut faults) = (BTreeSet::new(), 0, 0);
    for_each_set(|set| {
        let mut referee = set.referee();
        for deal in set.deals(3).filter(|_| set.seed.is_some()) {
            let (mut game, mut rngs) = (deal.game(&referee), deal.rngs());
            games += 1;
            while let Some(seat) = game.turn() {
                let made = game.view(seat).random_move(&mut rngs[seat]);
                seen.insert(made.verb().to_owned());
                if game.play(&mut referee, seat, made).is_err() {
                    faults += 1;
                    break;
                }
            }
            for event in game.events(None) {
                seen.insert(serde_json::to_value(&event).unwrap()["type"].as_str().unwrap().to_owned());
                match event.fact {
                    Fact::Change { by, verb, .. } => seen.extend([format!("{verb:?}"), format!("{:?}", by.step)]),
                    Fact::End { reason, .. } => seen.extend([reason.to_string()]),
                    _ => {}
                }
            }
        }
    });
    let words = "play summon attack cast pass dropped roll print capture leave death no-cards no-monsters round-limit";
    let verbs = Verb::ALL.iter().map(|verb| format!("{verb:?}"));
    let steps = Step::ALL.iter().map(|step| format!("{:?}", Some(step)));
    let missing: Vec<String> =
        words.split(' ').map(str::to_owned).chain(verbs).chain(steps).filter(|word| !seen.contains(word)).collect();
    assert!(missing.is_empty(), "no game had {missing:?}");
    assert!((games / 100..games / 5).contains(&faults), "{faults} of {games} games ended in a fault");
}

#[test]
fn the_sets_use_every_test_flag_and_name() {
    let text: String = (0..set_count()).map(|seed| generate::set(seed, Spelling::Rules)).collect();
    let of_card = |who| ["id", "kind", "race", "element", "effect"].map(|what| format!("{who}.{what}"));
    let tests = ["me", "foe"].into_iter().flat_map(of_card).chain(["result", "role"].map(str::to_owned));
    let conditions = tests.flat_map(|test| [format!("if.{test} = "), format!("unless.{test} = ")]);
    let flags = Flag::ALL.iter().map(|flag| format!("\"{flag}\""));
    let members = [api::CARD_PROPERTIES, api::CARD_QUERIES, api::BATTLE_PROPERTIES, api::BATTLE_METHODS].concat();
    let names = members.iter().map(|member| format!(".{}", member.name));
    let missing: Vec<String> = conditions.chain(flags).chain(names).filter(|word| !text.contains(word)).collect();
    assert!(missing.is_empty(), "no set had {missing:?}");
}
