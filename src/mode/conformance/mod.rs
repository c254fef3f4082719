//! What must hold of every set in any mode, tried on the frozen sets and on generated ones.
//!
//! It uses only the engine's outer interface, so it holds whatever short cuts that takes. A failure prints
//! the set. For a longer hunt: `CONFORMANCE_SETS=2000 cargo test --lib conformance`.

mod coverage;
mod endless;
mod generate;
mod invariants;
mod lies;
mod model;
mod moves;
mod reference;
mod secrets;
mod shortcuts;
mod symmetry;

use std::sync::{Arc, LazyLock};

use super::{Battle, Hands};
use crate::battle::{BySeat, Fault, Log, Move, Referee, Seat, Unlogged};
use crate::bot::learned::{Mind, Model};
use crate::bot::{Bot, duel};
use crate::catalog::{CardId, Catalog, Kind, ModeKind, Pool, limits};
use crate::content::testing::{fixture, from_toml};
use crate::game::{Game, State};
use crate::outside::Player;
use crate::rng::{Rng, derive};
use crate::script;
use generate::Spelling;

const GENERATED_SETS: u64 = 96;

struct Set {
    /// `None` for a frozen set.
    seed: Option<u64>,
    catalog: Arc<Catalog>,
}

fn set_count() -> u64 {
    std::env::var("CONFORMANCE_SETS").map_or(GENERATED_SETS, |count| count.parse().unwrap())
}

fn sets() -> &'static [Set] {
    static SETS: LazyLock<Vec<Set>> = LazyLock::new(|| {
        let frozen = ["ref-clash", "ref-field", "ref-siege"].map(|id| Set { seed: None, catalog: fixture(id) });
        let generated = (0..set_count())
            .map(|seed| Set { seed: Some(seed), catalog: from_toml(&generate::set(seed, Spelling::Rules)) });
        frozen.into_iter().chain(generated).collect()
    });
    &SETS
}

/// Prints the set in which a test fails.
struct Witness<F: Fn() -> String>(F);

impl<F: Fn() -> String> Drop for Witness<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the set\n{}", self.0());
        }
    }
}

fn for_each_set(mut check: impl FnMut(&Set)) {
    for set in sets() {
        let _witness = Witness(|| set.seed.map_or(set.catalog.id.clone(), |seed| generate::set(seed, Spelling::Rules)));
        check(set);
    }
}

impl Set {
    fn referee(&self) -> Referee {
        script::referee(&self.catalog)
    }

    fn bot(&self, player: &str) -> Box<dyn Bot> {
        // Random weights make every input count.
        let mind = Mind::new(&self.catalog, &Arc::new(Model::untrained(&self.catalog, 1)));
        player.parse::<Player>().unwrap().start(&self.catalog, Some(&mind), std::time::Duration::ZERO).unwrap()
    }

    /// Whether a game can turn on more than a view holds.
    fn has_secret_ways(&self) -> bool {
        self.seed.is_some_and(generate::has_secret_ways)
    }

    fn state(&self, battle: &Battle) -> State {
        State::whole(&self.catalog, battle)
    }

    /// `count` deals of a generated set. A frozen set, with all its decks to try, gets more.
    fn deals(&self, count: u64) -> impl Iterator<Item = Deal> {
        let pool = Pool::new(&self.catalog, self.catalog.collectible()).unwrap();
        (0..if self.seed.is_some() { count } else { 8 * count }).map(move |number| {
            let mut rng = Rng::new(derive(self.seed.unwrap_or(u64::MAX), number));
            let is_loose = rng.below(5) == 0;
            let decks = BySeat::new(|_| {
                let mut deck = Vec::new();
                pool.draw(&mut rng, &mut deck);
                if is_loose { self.loose_deck(&mut rng) } else { deck }
            });
            let hands = *[Hands::Open, Hands::InOrder].get(rng.below(8)).unwrap_or(&Hands::Drawn);
            let [luck, choices] = [(); 2].map(|()| BySeat::new(|_| rng.word()));
            Deal {
                mode: self.catalog.mode(),
                has_lanes: self.catalog.rules.resources.lanes > 1,
                decks,
                hands,
                luck,
                choices,
            }
        })
    }

    /// A deck such as a test may name: any size, with repeats.
    fn loose_deck(&self, rng: &mut Rng) -> Vec<CardId> {
        let cards: Vec<CardId> = self.catalog.cards.ids().collect();
        let size = [1, 2, 3, 5, 9, 14, limits::DECK_CARDS][rng.below(if self.seed.is_some() { 6 } else { 7 })];
        let (mut deck, mut monsters) = (Vec::new(), 0);
        while deck.len() < size {
            let card = cards[rng.below(cards.len())];
            let is_monster = self.catalog.cards[card].kind == Kind::Monster;
            let fits = if is_monster { monsters < limits::FIELD_MONSTERS } else { monsters > 0 };
            if fits || !self.catalog.mode().has_reserve() {
                deck.push(card);
                monsters += usize::from(is_monster);
            }
        }
        deck
    }
}

/// All that decides a game, but the players.
#[derive(Clone, Debug)]
struct Deal {
    mode: ModeKind,
    has_lanes: bool,
    decks: BySeat<Vec<CardId>>,
    hands: Hands,
    luck: BySeat<u64>,
    choices: BySeat<u64>,
}

impl Deal {
    fn restart(&self, battle: &mut Battle, referee: &mut Referee, log: &mut impl Log) -> Result<(), Fault> {
        battle.start(referee, BySeat::new(|seat| &self.decks[seat][..]), self.luck, self.hands, log)
    }

    fn battle(&self, referee: &mut Referee) -> Result<Battle, Fault> {
        let mut battle = Battle::default();
        self.restart(&mut battle, referee, &mut Unlogged).map(|()| battle)
    }

    fn game(&self, referee: &mut Referee) -> Result<Game, Fault> {
        Game::start(referee, Seat::BOTH.map(|seat| &self.decks[seat][..]), self.luck[Seat::A], self.hands)
    }

    /// Plays at random, clash picks in either order, and stops for `visit` at the start and after each move.
    fn tour(&self, referee: &mut Referee, mut visit: impl FnMut(&mut Game, &mut Referee)) -> Option<Game> {
        let (mut game, mut rng) = (self.game(referee).ok()?, Rng::new(self.choices[Seat::A]));
        loop {
            visit(&mut game, referee);
            let awaited: Vec<Seat> = Seat::BOTH.into_iter().filter(|&seat| game.awaits(seat)).collect();
            let Some(&seat) = awaited.get(rng.below(awaited.len())) else { return Some(game) };
            let legal = game.legal(seat);
            if let Err(fault) = game.play(referee, seat, legal[rng.below(legal.len())]) {
                assert!(!fault.reason.contains("legal"), "{fault}");
                return None;
            }
        }
    }

    /// With so few cards that any bot gets through it quickly.
    fn shortened(mut self) -> Deal {
        let most = if self.mode.has_lines() { 7 } else { 3 };
        self.decks.0.iter_mut().for_each(|deck| deck.truncate(most));
        self
    }

    /// Whether a bot that looks ahead gets through it quickly.
    fn is_small(&self) -> bool {
        self.decks.0.iter().all(|deck| deck.len() < 12)
    }

    fn rngs(&self) -> BySeat<Rng> {
        BySeat::new(|seat| Rng::new(self.choices[seat]))
    }

    /// Plays random moves one by one, and shows `watch` the battle at the start and after each.
    fn walk(
        &self,
        referee: &mut Referee,
        log: &mut impl Log,
        mut watch: impl FnMut(&Battle, Option<Move>),
    ) -> Result<(), Fault> {
        let (mut battle, mut rngs) = (Battle::default(), self.rngs());
        self.restart(&mut battle, referee, log)?;
        watch(&battle, None);
        while let Some(seat) = battle.turn() {
            let made = battle.view(seat).random_move(&mut rngs[seat]);
            battle.play(referee, seat, made, log)?;
            watch(&battle, Some(made));
        }
        Ok(())
    }

    /// Every state of [`Deal::walk`], and how it ended.
    fn history(&self, referee: &mut Referee, log: &mut impl Log) -> (Vec<State>, Result<(), Fault>) {
        let (catalog, mut states) = (Arc::clone(referee.catalog()), Vec::new());
        let end = self.walk(referee, log, |battle, _| states.push(State::whole(&catalog, battle)));
        (states, end)
    }

    /// Plays as a batch does, in a battle that has been used before.
    fn duel(
        &self,
        battle: &mut Battle,
        referee: &mut Referee,
        [a, b]: &mut [Box<dyn Bot>; 2],
        log: &mut impl Log,
    ) -> Result<State, Fault> {
        self.restart(battle, referee, log)?;
        duel(battle, referee, BySeat([&mut **a, &mut **b]), &mut self.rngs(), log)?;
        Ok(State::whole(referee.catalog(), battle))
    }
}

/// Names the first state that differs, which comparing the lists whole would bury.
#[track_caller]
fn assert_same_states(states: &[State], expected: &[State], deal: &Deal) {
    for (moves, (state, expected)) in states.iter().zip(expected).enumerate() {
        for (slot, card) in &state.cards {
            assert_eq!(Some(card), expected.cards.get(slot), "{slot} after {moves} moves of {deal:?}");
        }
        assert_eq!(state, expected, "after {moves} moves of {deal:?}");
    }
    assert_eq!(states.len(), expected.len(), "the number of states of {deal:?}");
}
