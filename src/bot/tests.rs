//! The built-in players where a turn has several moves.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use super::learned::{Learned, Mind, Model};
use super::{Bot, Random, Search, duel, greedy};
use crate::battle::{BySeat, Move, Referee, Seat, Unlogged};
use crate::catalog::{CardId, Catalog};
use crate::content::testing::{fixture, from_toml};
use crate::mode::{Battle, Hands};
use crate::rng::Rng;
use crate::script;
use crate::training::{Trainer, Training};

pub fn trained(catalog: &Arc<Catalog>, games: u64) -> Arc<Model> {
    let training = &Training { seed: 1, games, cache: None };
    Trainer { training, threads: 1, stop: &AtomicBool::new(false), tell: &|_| () }.train(catalog, 1).unwrap().remove(0)
}

static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| fixture("ref-siege"));
static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| trained(&CATALOG, 3_000));

fn learned() -> Box<dyn Bot> {
    Box::new(Learned::new(&CATALOG, Mind::new(&CATALOG, &MODEL)))
}

fn expert() -> Box<dyn Bot> {
    Box::new(Learned::expert(&CATALOG, Mind::new(&CATALOG, &MODEL), Some(9)))
}

fn deck(id: &str) -> &'static [CardId] {
    &CATALOG.decks[CATALOG.decks.require(id).unwrap()].cards
}

fn started(referee: &mut Referee, decks: [&[CardId]; 2], seeds: [u64; 2]) -> Battle {
    let mut battle = Battle::default();
    battle.start(referee, BySeat(decks), BySeat(seeds), Hands::Drawn, &mut Unlogged).unwrap();
    battle
}

/// The moves of `a`'s first turns, while `b` only ends its own.
fn opening(bot: &mut dyn Bot, referee: &mut Referee, mut battle: Battle, turns: u32) -> Vec<Move> {
    let (mut moves, mut rng) = (Vec::new(), Rng::new(1));
    while let Some(seat) = battle.turn().filter(|_| battle.rounds < 2 * turns) {
        let made = match seat {
            Seat::A => *moves.push_mut(bot.choose(battle.view(seat), referee, &mut rng).unwrap()),
            Seat::B => Move::END,
        };
        assert!(battle.view(seat).listed_moves().contains(&made), "{made}");
        battle.play(referee, seat, made, &mut Unlogged).unwrap();
    }
    moves
}

#[test]
fn each_player_beats_a_simpler_one_with_the_same_deck() {
    let mut referee = script::referee(&CATALOG);
    let search: Box<dyn Bot> = Box::new(Search::new(&CATALOG, 8));
    let random = || -> Box<dyn Bot> { Box::new(Random) };
    for (name, mut bot, mut simpler, games, least) in [
        ("greedy", greedy(&CATALOG), random(), 100, 88),
        ("search", search, random(), 10, 8),
        ("learned", learned(), greedy(&CATALOG), 100, 60),
        ("expert", expert(), greedy(&CATALOG), 30, 20),
    ] {
        let wins = (0..games).filter(|&game| {
            let (seat, mut rng) = (Seat::from_parity(game as usize), Rng::new(game));
            let mut battle = started(&mut referee, [deck("bastion"); 2], [rng.word(), rng.word()]);
            let bots = BySeat::<&mut dyn Bot>::facing(seat, &mut *bot, &mut *simpler);
            duel(&mut battle, &mut referee, bots, &mut BySeat::new(|_| rng.fork()), &mut Unlogged).unwrap();
            battle.ending.unwrap().winner == Some(seat)
        });
        let wins = wins.count();
        assert!(wins >= least, "{name} won {wins} of {games}");
    }
}

/// Each bot plays all the games, so a plan that reached into the next would show too.
#[test]
fn no_turn_depends_on_the_opponents_deck_or_hand() {
    let mut referee = script::referee(&CATALOG);
    for mut bot in [greedy(&CATALOG), Box::new(Search::new(&CATALOG, 8)), learned(), expert()] {
        for seed in 0..3 {
            let [one, other] = [("raid", 10), ("bastion", 11)].map(|(theirs, luck)| {
                let battle = started(&mut referee, [deck("swarm"), deck(theirs)], [seed, luck]);
                opening(&mut *bot, &mut referee, battle, 6)
            });
            assert!(one == other && one.len() > 9, "{one:?} and {other:?}");
        }
    }
}

#[test]
fn a_plan_is_dropped_when_the_players_stream_is_another() {
    let (mut referee, mut used, mut differing) = (script::referee(&CATALOG), learned(), 0);
    for seed in 0..10 {
        let (mut battle, mut rng) = (started(&mut referee, [deck("swarm"); 2], [seed, !seed]), Rng::new(seed));
        while let Some(seat) = battle.turn() {
            let (view, luck) = (battle.view(seat), rng.word());
            let mut choose = |bot: &mut dyn Bot, luck| bot.choose(view, &mut referee, &mut Rng::new(luck)).unwrap();
            let made = choose(&mut *used, luck);
            assert_eq!(made, choose(&mut *learned(), luck));
            differing += usize::from(made != choose(&mut *learned(), !luck));
            battle.play(&mut referee, seat, made, &mut Unlogged).unwrap();
        }
    }
    assert!(differing > 0);
}

#[test]
fn a_free_card_that_only_comes_back_is_left_alone() {
    let catalog = from_toml(
        "set.mode = 'siege'
        rules = { deck = 2, hand = 1, second_hand = 1, draws = 0, max_rounds = 6 }
        card.echo = { kind = 'magic', cost = 0, rules = [{ spawn_in_hand = 'echo' }] }",
    );
    let (mut referee, model) = (script::referee(&catalog), trained(&catalog, 20));
    let (cards, mind) = ([catalog.cards.require("echo").unwrap(); 2], Mind::new(&catalog, &model));
    let expert = Box::new(Learned::expert(&catalog, mind.clone(), None));
    for mut bot in [greedy(&catalog), Box::new(Learned::new(&catalog, mind)), expert] {
        let battle = started(&mut referee, [&cards; 2], [1, 2]);
        assert_eq!(opening(&mut *bot, &mut referee, battle, 3), [Move::END; 3]);
    }
}

#[test]
fn a_card_is_chosen_from_the_hand_that_was_shown() {
    let catalog = from_toml(
        "set.mode = 'siege'
        rules = { deck = 8, copies = 8, draws = 0, max_rounds = 10 }
        card.ogre = { kind = 'monster', cost = 3, attack = 10, hp = 9 }
        [card.thief]
        kind = 'magic'
        cost = 1
        target = { side = 'foe', zone = 'hand' }
        rules = [{ to = 'target', take_control = true }]",
    );
    let (mut referee, model) = (script::referee(&catalog), trained(&catalog, 300));
    let [thieves, ogres] = ["thief", "ogre"].map(|id| [catalog.cards.require(id).unwrap(); 8]);
    let mind = Mind::new(&catalog, &model);
    let expert = Box::new(Learned::expert(&catalog, mind.clone(), Some(9)));
    for mut bot in [greedy(&catalog), Box::new(Learned::new(&catalog, mind)), expert] {
        let battle = started(&mut referee, [&thieves, &ogres], [1, 2]);
        let moves = opening(&mut *bot, &mut referee, battle, 3);
        assert!(moves.iter().any(|made| made.to_string().starts_with("choose b")), "{moves:?}");
    }
}
