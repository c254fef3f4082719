//! A small genetic search over decks. It knows nothing of battles but their points.

use crate::catalog::{CardId, Pool};
use crate::rng::Rng;

const POPULATION: usize = 48;
const SURVIVORS: usize = 16;
const GENERATIONS: u32 = 20;
/// Halving the survivors this often leaves one.
const FINAL_ROUNDS: u32 = SURVIVORS.ilog2();

struct Contender {
    deck: Vec<CardId>,
    points: f64,
    games: u32,
}

/// The best deck that about `games` calls of `play` find.
///
/// `play` gives a deck's points, from 0 to 1, in the game with that number. Decks that are compared play the
/// same numbers, so that they meet the same opponents and the same luck.
pub fn best<E>(
    pool: &Pool,
    games: u32,
    rng: &mut Rng,
    mut play: impl FnMut(&[CardId], u64) -> Result<f64, E>,
) -> Result<Vec<CardId>, E> {
    let mut field: Vec<Contender> = Vec::new();
    let mut played = 0;
    let mut contest = |field: &mut Vec<Contender>, budget: u32, kept: usize| {
        let each = (budget / field.len() as u32).max(1);
        for contender in field.iter_mut() {
            for game in played..played + u64::from(each) {
                contender.points += play(&contender.deck, game)?;
            }
            contender.games += each;
        }
        played += u64::from(each);
        rank(field, each);
        field.truncate(kept);
        Ok(())
    };
    for _ in 0..GENERATIONS {
        replenish(&mut field, pool, rng);
        contest(&mut field, games / 4 * 3 / GENERATIONS, SURVIVORS)?;
    }
    while field.len() > 1 {
        let half = field.len() / 2;
        contest(&mut field, games / 4 / FINAL_ROUNDS, half)?;
    }
    Ok(field.swap_remove(0).deck)
}

/// Best first. Each deck counts as having played `doubt` more games at the field's average, so that one
/// lucky streak does not put a newcomer above a proven deck.
fn rank(field: &mut [Contender], doubt: u32) {
    let average = field.iter().map(|one| one.points / f64::from(one.games)).sum::<f64>() / field.len() as f64;
    let merit = |one: &Contender| (one.points + average * f64::from(doubt)) / f64::from(one.games + doubt);
    field.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
}

/// Fills the field with new decks: random ones at first, then children of the survivors.
fn replenish(field: &mut Vec<Contender>, pool: &Pool, rng: &mut Rng) {
    let parents = field.len();
    // A small pool runs out of different decks.
    for _ in 0..4 * POPULATION {
        let mut deck = Vec::new();
        if parents == 0 {
            pool.draw(rng, &mut deck);
        } else {
            let [one, other] = [(); 2].map(|()| &field[rng.below(parents).min(rng.below(parents))].deck);
            deck = child(one, other, pool, rng);
        }
        if field.len() < POPULATION && !field.iter().any(|known| is_same(&known.deck, &deck, pool)) {
            field.push(Contender { deck, points: 0.0, games: 0 });
        }
    }
}

/// `one`, with about half the cards that `other` could lend it and often one from the pool.
fn child(one: &[CardId], other: &[CardId], pool: &Pool, rng: &mut Rng) -> Vec<CardId> {
    let mut deck = one.to_vec();
    for (place, card) in other.iter().enumerate() {
        if !deck.contains(card) && !other.contains(&deck[place]) && rng.below(2) == 0 {
            deck[place] = *card;
        }
    }
    if rng.below(4) > 0 {
        let place = rng.below(deck.len());
        let (_, candidates) =
            pool.parts().iter().find(|(_, cards)| cards.contains(&deck[place])).expect("drawn from it");
        let card = candidates[rng.below(candidates.len())];
        match deck.iter().position(|&held| held == card) {
            Some(held_at) => deck.swap(place, held_at),
            None => deck[place] = card,
        }
    }
    deck
}

/// Order matters only among field monsters, which come first and whose positions magic can aim at.
fn is_same(one: &[CardId], other: &[CardId], pool: &Pool) -> bool {
    let ordered = if let [(monsters, _), _] = pool.parts() { monsters.count } else { 0 };
    one[..ordered] == other[..ordered] && one.iter().all(|card| other.contains(card))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::fixture;
    use crate::rng::derive;

    /// A deck's chance to win grows with how many of `wanted` it holds.
    fn search(set: &str, owned: usize, wanted: &[u16]) -> Vec<u16> {
        let catalog = fixture(set);
        let pool = Pool::new(&catalog, catalog.collectible().take(owned)).unwrap();
        let play = |deck: &[CardId], game| {
            assert_eq!(catalog.check_deck(deck), Ok(()));
            let held = deck.iter().filter(|card| wanted.contains(&card.0)).count();
            let mut luck = Rng::new(deck.iter().fold(game, |seed, card| derive(seed, card.0.into())));
            Ok::<_, ()>(f64::from(luck.fraction() < 0.2 + 0.6 * held as f64 / wanted.len() as f64))
        };
        let mut found: Vec<u16> =
            best(&pool, 20_000, &mut Rng::new(1), play).unwrap().iter().map(|card| card.0).collect();
        found.sort_unstable();
        found
    }

    #[test]
    fn it_finds_a_planted_deck_through_the_noise() {
        assert_eq!(search("ref-clash", 24, &[2, 7, 11, 23]), [2, 7, 11, 23]);
        let catalog = fixture("ref-field");
        let mut coast: Vec<u16> =
            catalog.decks[catalog.decks.find("coast").unwrap()].cards.iter().map(|card| card.0).collect();
        coast.sort_unstable();
        assert_eq!(search("ref-field", 19, &coast), coast);
    }

    #[test]
    fn a_pool_of_one_deck_gives_that_deck() {
        assert_eq!(search("ref-clash", 4, &[9]), [0, 1, 2, 3]);
    }
}
