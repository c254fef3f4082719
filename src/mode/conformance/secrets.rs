//! A player learns nothing of the opponent's hand, traps and hidden deck list, a sealed pick, a hidden effect, or the chance to come.

use std::collections::BTreeSet;

use super::moves::any_move;
use super::{Deal, Set, for_each_set};
use crate::battle::{BySeat, Happening, Move, Referee, Seat, Slot, Unlogged};
use crate::catalog::{CardId, Kind, ModeKind, Rule, Step, Zone};
use crate::content::testing::fixture;
use crate::game::{Fact, Game, Hands, State, narrate, parse_move};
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
        let mut deal = if set.seed.is_some() { deal.shortened() } else { deal };
        let (Ok(mut real), mut imagined) = (deal.battle(&mut referee), Battle::default()) else { continue };
        deal.luck[viewer.other()] = rng.word();
        let (mut twin, mut has_other_pick) = (deal.battle(&mut referee).ok(), false);
        for _ in 0..10 {
            // The opponent picks first, so that there is a sealed pick.
            let Some(seat) = [viewer.other(), viewer].into_iter().find(|&seat| real.awaits(seat)) else { break };
            twin = twin.filter(|twin| seen(set, twin, viewer) == seen(set, &real, viewer) && !set.has_secret_ways());
            twin = twin.filter(|twin| twin.view(viewer).held_by_opponent() == real.view(viewer).held_by_opponent());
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
    assert!(with_other_hands > 200, "only {with_other_hands} twins had another hand");
}

#[test]
fn what_a_player_imagines_owes_nothing_to_hidden_facts() {
    for_each_set(|set| {
        with_twins(set, 2, |deal, battles, viewer, referee| {
            let [of_real, of_twin] = battles.map(|battle| {
                let (mut imagined, mut rng) = (Battle::default(), Rng::new(5));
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
    let players =
        ["random", "greedy", "search:6", "learned", "expert:3", &format!("script:{}", script.path().display())];
    let mut seed = 0;
    for_each_set(|set| {
        let (mut bots, mut turns) = (players.map(|player| set.bot(player)), 0);
        with_twins(set, 1, |deal, battles, viewer, referee| {
            // Generated cards are slow to look ahead with, so there the bots take turns.
            turns += 1;
            let (first, count) =
                set.seed.map_or((0, players.len()), |seed| ((turns + seed as usize / 2) % players.len(), 1));
            for (player, bot) in players.iter().zip(&mut bots).skip(first).take(count) {
                if set.seed.is_some() && (turns > 8 || player.starts_with("expert") && deal.mode == ModeKind::Clash) {
                    continue;
                }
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
    for (id, player) in [("ref-clash", "search"), ("ref-field", "search:150"), ("ref-siege", "search:40")]
        .into_iter()
        .chain(["ref-clash", "ref-field", "ref-siege"].map(|id| (id, "expert")))
    {
        let set = Set { seed: None, catalog: fixture(id) };
        let (mut bot, mut choices) = (set.bot(player), 0);
        let most = if set.catalog.mode().has_mana() { 6 } else { 12 };
        with_twins(&set, 1, |deal, battles, viewer, referee| {
            let has_a_choice = battles[0].view(viewer).listed_moves().len() > 1;
            if choices < most && (deal.is_small() || deal.mode.has_mana()) && has_a_choice {
                choices += 1;
                let choose = |battle: &Battle| bot.choose(battle.view(viewer), referee, &mut Rng::new(choices));
                let [in_real, in_twin] = battles.map(choose).map(Result::unwrap);
                assert_eq!(in_real, in_twin, "{deal:?}");
            }
        });
        assert_eq!(choices, most);
    }
}

#[test]
fn any_hand_that_the_opponent_could_have_is_imagined() {
    for_each_set(|set| {
        let deal = Deal { hands: Hands::Drawn, ..set.deals(1).next().unwrap() };
        let (mut imagined, mut rng) = (Battle::default(), Rng::new(6));
        let Some(real) = deal.battle(&mut set.referee()).ok().filter(|real| real.turn().is_some()) else { return };
        let of_b = |battle: &Battle, zones: &[Zone]| -> BTreeSet<_> {
            battle
                .table()
                .slots()
                .filter(|&slot| {
                    battle[slot].holder == Seat::B && !battle[slot].is_revealed && zones.contains(&battle.zone(slot))
                })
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

/// The twin is the real battle with the same dice, and with other cards in the opponent's hand and face down.
#[test]
fn hidden_cards_show_in_no_event_until_they_act() {
    let (mut rng, mut with_other_traps) = (Rng::new(7), 0);
    for_each_set(|set| {
        let (mut referee, mut other_referee) = (set.referee(), set.referee());
        let rulebook = referee.rulebook().clone();
        for deal in set
            .deals(4)
            .filter(|deal| deal.mode.has_lines() && !set.has_secret_ways())
            .map(|deal| Deal { hands: Hands::Drawn, ..deal })
        {
            // With two of each magic card, a trap that is laid could be another.
            let is_magic = |card: &&CardId| set.catalog.cards[**card].kind == Kind::Magic;
            let doubled = |deck: &[CardId]| deck.iter().chain(deck.iter().filter(is_magic).take(6)).copied().collect();
            let deal = Deal { decks: BySeat::new(|seat| doubled(&deal.decks[seat])), ..deal.clone() };
            let _ = deal.walk(&mut referee, &mut Unlogged, |real, _| {
                let Some(viewer) = real.turn() else { return };
                let (made, mut twin, mut imagined) =
                    (real.view(viewer).random_move(&mut rng), real.clone(), Battle::default());
                real.view(viewer).imagine(&mut imagined, &mut rng);
                std::mem::swap(&mut twin.stocks[viewer.other()], &mut imagined.stocks[viewer.other()]);
                let hidden = |battle: &Battle| {
                    Vec::from_iter(battle.slots().filter(|&it| battle[it].is_hidden() && it.origin() != viewer))
                };
                for slot in hidden(real) {
                    twin.replace(&rulebook, slot, imagined[slot].card());
                }
                with_other_traps +=
                    usize::from(twin.stocks[viewer.other()].traps[..] != real.stocks[viewer.other()].traps[..]);
                let [in_real, in_twin] = [real.clone(), twin].map(|mut battle| {
                    let seated = Happening::Seated(battle.slots().map(|slot| (slot, battle[slot].card())).collect());
                    let mut log = vec![seated];
                    battle.play(&mut other_referee, viewer, made, &mut log).ok()?;
                    let events = narrate(&set.catalog, &log, 0, Some(viewer));
                    let shows = |event: &crate::game::Event| matches!(event.fact, Fact::Show { .. });
                    let keeps_secrets = !events.iter().any(shows) && hidden(&battle) == hidden(real);
                    // A hidden card that rolls without acting uses up dice that others would have had.
                    keeps_secrets.then(|| (battle.dice.clone(), (events, seen(set, &battle, viewer))))
                });
                if let Some((in_real, in_twin)) = in_real.zip(in_twin).filter(|(real, twin)| real.0 == twin.0) {
                    assert_eq!(in_real.1, in_twin.1, "`{made}` in {deal:?}");
                }
            });
        }
    });
    assert!(with_other_traps > 0);
}

/// The twin plays the same moves, with other cards in the slots of `b` that `a` never comes to know. It owes nothing to
/// `imagine`.
#[test]
fn a_hidden_deck_list_shows_in_no_view_event_or_refusal() {
    let (mut rng, mut compared) = (Rng::new(10), 0);
    for_each_set(|set| {
        let (catalog, mut referee) = (&set.catalog, set.referee());
        // These act while they are hidden.
        let is_of_a_hidden_card = |rule: &Rule| matches!(rule.step, Step::Start | Step::Drawn);
        let is_quiet = |&card: &CardId| {
            let card = &catalog.cards[card];
            let of_effects = card.effects.iter().flat_map(|effect| &catalog.effects[effect.id].rules);
            let of_race = card.race.iter().flat_map(|&race| &catalog.races[race].rules);
            !card.is_trap && !card.rules.iter().chain(of_effects).chain(of_race).any(is_of_a_hidden_card)
        };
        let quiet = Vec::from_iter(catalog.cards.ids().filter(is_quiet));
        for deal in set.deals(3).filter(|_| !catalog.rules.resources.open_decks && !set.has_secret_ways()) {
            let Some(ended) = deal.tour(&mut referee, |_, _| {}) else { continue };
            let (known, mut twin) = (ended.state(Some(Seat::A)).cards, deal.clone());
            let is_named = |slot| ended.moves().iter().any(|made| made.card == slot || made.targets.contains(&slot));
            for (place, card) in twin.decks[Seat::B].iter_mut().enumerate() {
                let slot = Slot::new(Seat::B, place);
                if is_quiet(card) && !known.contains_key(&slot) && !is_named(slot) {
                    *card = quiet[rng.below(quiet.len())];
                }
            }
            let mut games = [&deal, &twin].map(|deal| deal.game(&mut referee).unwrap());
            for &made in ended.moves().iter().take(60) {
                let tried = [(); 4].map(|()| any_move(&deal, &mut rng).to_string());
                let [real, twin] = games.each_ref().map(|game| {
                    let refusals = tried.each_ref().map(|text| game.parse_move(Seat::A, text));
                    (game.state(Some(Seat::A)), game.legal(Seat::A), refusals)
                });
                assert_eq!(real, twin, "{deal:?}");
                // A move that needs no target in one hand may need one in the other.
                let seat = games[0].turn().unwrap();
                if !games[1].legal(seat).contains(&made) {
                    break;
                }
                games.iter_mut().for_each(|game| game.play(&mut referee, seat, made).unwrap());
            }
            assert_eq!(games[0].events(Some(Seat::A)), games[1].events(Some(Seat::A)), "{deal:?}");
            compared += usize::from(twin.decks != deal.decks);
        }
    });
    assert!(compared > 20, "only {compared} twins had another deck list");
}

/// This is what a remote player gets.
#[test]
fn a_player_is_told_all_but_hidden_cards_and_effects() {
    for_each_set(|set| {
        let mut referee = set.referee();
        let hidden = set.catalog.effects.iter().find(|(_, effect)| effect.is_hidden);
        let word = hidden.map(|(id, _)| set.catalog.effects.spelling(id));
        let assert_untold = |told: String| {
            let mut words = told.split(|letter: char| !letter.is_alphanumeric());
            assert!(words.all(|told| Some(told) != word), "{word:?} is in {told}");
        };
        for deal in set.deals(2).map(|deal| Deal { hands: Hands::Drawn, ..deal }) {
            let ended = deal.tour(&mut referee, |game: &mut Game, _| {
                let Some(seat) = game.turn() else { return };
                let (view, mut expected) = (game.state(Some(seat)), game.state(None));
                expected.cards.retain(|slot, card| {
                    if card.holder == seat || card.revealed || card.zone.in_public() != Zone::Deck {
                        return true;
                    }
                    card.zone = Zone::Deck;
                    // With mana a hidden card can have changed, and shows as printed.
                    *card = view.cards.get(slot).filter(|_| deal.mode.has_mana()).unwrap_or(card).clone();
                    set.catalog.rules.resources.open_decks
                });
                assert!(hidden.is_some() || view == expected, "{view:?} is not {expected:?}");
                assert_untold(serde_json::to_string(&view).unwrap());
            });
            for event in ended.iter().flat_map(|game| game.events(Some(Seat::A))) {
                assert!(!matches!(event.fact, Fact::Draw { seat: Seat::B, .. }));
                assert!(!event.text.contains("b lays the trap"), "{event:?}");
                assert_untold(serde_json::to_string(&event).unwrap());
            }
        }
    });
}
