//! Finding a strong deck in a pool of cards, by playing quick games.

use std::ops::Range;
use std::sync::Arc;

use crate::battle::{BySeat, Fault, Referee, Seat, Unlogged};
use crate::bot::{Bot, duel};
use crate::catalog::{CardId, Catalog, Pool};
use crate::game::{Hands, Record};
use crate::lab::optimize::{Deck, DeckSearch, Showing, Space};
use crate::lab::{Basis, drawn_places};
use crate::mode::Battle;
use crate::rng::{Rng, derive, derive_named};
use crate::script;

/// How a deck did in games that had no part in choosing it. A win scores 1 and a draw 0.5.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Strength {
    pub score: f64,
    pub games: u32,
}

/// A fault, and the game in which it came.
#[derive(Clone, Debug)]
pub struct FailedGame {
    pub fault: Fault,
    pub decks: BySeat<Vec<CardId>>,
    pub seed: u64,
}

/// The best deck that about `games` games find. The two bots are of one kind.
pub fn strongest(
    catalog: &Arc<Catalog>,
    pool: &Pool,
    bots: [Box<dyn Bot>; 2],
    games: u32,
    seed: u64,
) -> Result<(Vec<CardId>, Strength), Box<FailedGame>> {
    let mut arena = Arena::new(catalog, pool, bots);
    let (trials, proof) = (derive_named(seed, "trials"), derive_named(seed, "proof"));
    let proof_games = (games / 20).max(1);
    let (space, cycle) = (Space::of(pool), 4 * arena.rivals.len().max(1) as u64);
    let mut search = DeckSearch::new(&space, Basis::of(catalog.mode()), (games - proof_games).into(), cycle, seed);
    search.run(|decks: &[&Deck], games: Range<u64>| {
        decks.iter().map(|deck| arena.showing(deck, trials, games.clone())).collect::<Result<_, Box<FailedGame>>>()
    })?;
    let deck = search.ranking().next().expect("a pool has a deck").deck.clone();
    let points = arena.showing(&deck, proof, 0..proof_games.into())?.half_points as f64 / 2.0;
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
    fn new(catalog: &'a Arc<Catalog>, own: &Pool, bots: [Box<dyn Bot>; 2]) -> Arena<'a> {
        Arena {
            referee: script::referee(catalog),
            battle: Battle::default(),
            bots,
            strangers: Pool::new(catalog, catalog.collectible()).unwrap_or_else(|_| own.clone()),
            rivals: catalog.decks.iter().map(|(_, deck)| &deck.cards[..]).collect(),
        }
    }

    fn showing(&mut self, deck: &[CardId], seed: u64, games: Range<u64>) -> Result<Showing, Box<FailedGame>> {
        let mut showing = Showing::default();
        games.into_iter().try_for_each(|game| self.play(deck, seed, game, &mut showing))?;
        Ok(showing)
    }

    /// The deck's seat, its opponent and the luck depend only on `seed` and `game`.
    fn play(&mut self, deck: &[CardId], seed: u64, game: u64, showing: &mut Showing) -> Result<(), Box<FailedGame>> {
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
        let [a, b] = &mut self.bots;
        let bots: BySeat<&mut dyn Bot> = BySeat([a.as_mut(), b.as_mut()]);
        let (battle, referee, mut record) = (&mut self.battle, &mut self.referee, Record::default());
        let outcome = if bots.0.iter().any(|bot| bot.listens()) {
            (battle.start(referee, decks, seeds, Hands::Drawn, &mut record.happenings)).and_then(|()| {
                record.duel((battle, referee), (bots, &mut rngs), (game + 1, None), &mut |_, _, _, _| Ok(()))
            })
        } else {
            (battle.start(referee, decks, seeds, Hands::Drawn, &mut Unlogged))
                .and_then(|()| duel(battle, referee, bots, &mut rngs, &mut Unlogged))
        };
        outcome
            .map_err(|fault| Box::new(FailedGame { fault, decks: BySeat::new(|seat| decks[seat].to_vec()), seed }))?;
        let winner = self.battle.table().ending.and_then(|ending| ending.winner);
        showing.count(winner.map_or(1, |winner| 2 * u64::from(winner == seat)), drawn_places(&self.battle, seat));
        Ok(())
    }
}
