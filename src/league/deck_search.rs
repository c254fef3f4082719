//! Finding a strong deck in a pool of cards, by playing quick games.

use std::ops::Range;
use std::sync::Arc;

use crate::battle::{BySeat, Fault, Referee, Seat, Unlogged};
use crate::bot::{Bot, duel, greedy};
use crate::catalog::{CardId, Catalog, Pool};
use crate::game::Hands;
use crate::lab::optimize::{Deck, Search, Space};
use crate::mode::Battle;
use crate::rng::{Rng, derive, derive_named};
use crate::script;

/// How a deck did in games that had no part in choosing it. A win scores 1 and a draw 0.5.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Strength {
    pub score: f64,
    pub games: u32,
}

/// A fault, and the game between two `greedy` players in which it came.
#[derive(Clone, Debug)]
pub struct Mishap {
    pub fault: Fault,
    pub decks: BySeat<Vec<CardId>>,
    pub seed: u64,
}

/// The best deck that about `games` games find.
pub fn strongest(
    catalog: &Arc<Catalog>,
    pool: &Pool,
    games: u32,
    seed: u64,
) -> Result<(Vec<CardId>, Strength), Box<Mishap>> {
    let mut arena = Arena::new(catalog, pool);
    let (trials, proof) = (derive_named(seed, "trials"), derive_named(seed, "proof"));
    let proof_games = (games / 20).max(1);
    let (space, cycle) = (Space::of(pool), 4 * arena.rivals.len().max(1) as u64);
    let mut search = Search::new(&space, (games - proof_games).into(), cycle, seed);
    search.run(|decks: &[&Deck], games: Range<u64>| {
        decks
            .iter()
            .map(|deck| games.clone().map(|game| arena.play(deck, trials, game)).sum())
            .collect::<Result<_, Box<Mishap>>>()
    })?;
    let deck = search.ranking().next().expect("a pool has a deck").deck.clone();
    let points: f64 = (0..proof_games).map(|game| arena.play(&deck, proof, game.into())).sum::<Result<_, _>>()?;
    Ok((deck, Strength { score: points / f64::from(proof_games), games: proof_games }))
}

struct Arena<'a> {
    referee: Referee,
    battle: Battle,
    bots: [Box<dyn Bot>; 2],
    /// What random opponents are drawn from.
    strangers: Pool,
    rivals: Vec<&'a [CardId]>,
}

impl<'a> Arena<'a> {
    fn new(catalog: &'a Arc<Catalog>, own: &Pool) -> Arena<'a> {
        Arena {
            referee: script::referee(catalog),
            battle: Battle::new(catalog.mode()),
            bots: [(); 2].map(|()| greedy(catalog)),
            strangers: Pool::new(catalog, catalog.collectible()).unwrap_or_else(|_| own.clone()),
            rivals: catalog.decks.iter().map(|(_, deck)| &deck.cards[..]).collect(),
        }
    }

    /// The deck's points. Its seat, its opponent and the luck depend only on `seed` and `game`.
    fn play(&mut self, deck: &[CardId], seed: u64, game: u64) -> Result<f64, Box<Mishap>> {
        let (mut rng, seat, mut drawn) = (Rng::new(derive(seed, game)), Seat::from_parity(game as usize), Vec::new());
        let opponent = if game % 4 < 2 || self.rivals.is_empty() {
            self.strangers.draw(&mut rng, &mut drawn);
            &drawn[..]
        } else {
            self.rivals[(game / 4 % self.rivals.len() as u64) as usize]
        };
        // The streams that a `Game` derives from its seed, so that a fault can be replayed as one.
        let (decks, seed) = (BySeat::facing(seat, deck, opponent), rng.word());
        let seeds = BySeat::new(|seat| derive(seed, seat as u64));
        let mut rngs = BySeat::new(|seat| Rng::new(derive(seed, 2 + seat as u64)));
        self.battle.start(self.referee.rulebook(), decks, seeds, Hands::Drawn, &mut Unlogged);
        let [a, b] = &mut self.bots;
        let bots: BySeat<&mut dyn Bot> = BySeat([a.as_mut(), b.as_mut()]);
        duel(&mut self.battle, &mut self.referee, bots, &mut rngs, &mut Unlogged)
            .map_err(|fault| Box::new(Mishap { fault, decks: BySeat::new(|seat| decks[seat].to_vec()), seed }))?;
        let winner = self.battle.table().ending.and_then(|ending| ending.winner);
        Ok(winner.map_or(0.5, |winner| f64::from(winner == seat)))
    }
}
