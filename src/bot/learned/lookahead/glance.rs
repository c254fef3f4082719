//! The hunch at work: `learned` goes by it where that will do and looks ahead where it will not, and self-play's trials
//! become its lessons.

use fearless_simd::Simd;

use super::{Lookahead, WORK_PER_CONTEST};
use crate::battle::{Fault, Move, Referee, Rulebook, Slot};
use crate::bot::learned::features::{Care, Cues};
use crate::bot::learned::hunch::bar;
use crate::bot::learned::net::squashed;
use crate::bot::learned::row::vectorised;
use crate::bot::learned::tutor::{Cell, Lesson, Lessons};
use crate::bot::learned::{DECISIVE, IN_TURNS};
use crate::mode::View;
use crate::rng::Rng;

impl Lookahead {
    /// `learned`'s move where players take turns. Only the moves that the hunch finds likely are tried.
    pub fn choose_move(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        let seed = self.lay_out(view, &[], Care::Quick, rng).expect("a position in turns is never shared");
        if self.outlook.moves[0].len() > 1 {
            self.guess(referee, seed);
            let (bar, mut scores) = (bar(&self.outlook.values), self.outlook.values.iter());
            self.outlook.moves[0].retain(|_| scores.next().is_some_and(|&score| score.is_nan() | (score >= bar)));
        }
        if let [only] = self.outlook.moves[0][..] {
            return Ok(only);
        }
        self.try_all(Care::Quick, referee, seed)?;
        Ok(self.outlook.choose(view.seat(), &[], IN_TURNS, rng))
    }

    /// `learned`'s sealed pick. The hunch gives the matrix, unless it is often wrong about one of the cards.
    ///
    /// The first round is tried all the same: every game of a matchup has it, so an error there would not average out.
    pub fn choose_pick(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        let (table, hand, hunch) = (view.table(), view.hand(), &self.valuer.model().hunch);
        if let &[only] = hand {
            return Ok(Move::play(only));
        }
        let knows = |held: &[Slot]| held.iter().all(|&card| hunch.knows(table[card].card()));
        if table.rounds == 0 || !knows(view.held_by(view.seat())) || !knows(view.held_by_opponent()) {
            self.survey_with(view, hand, Care::Quick, referee, rng)?;
        } else if let Some(seed) = self.lay_out(view, hand, Care::Sketch, rng) {
            self.guess(referee, seed);
            self.outlook.values.iter_mut().for_each(|score| *score = squashed(*score));
            // This style expects nobody to play the equilibrium.
            self.outlook.share_evenly();
            self.position = Some((seed, self.outlook.seat, Care::Sketch));
        }
        Ok(self.outlook.choose(view.seat(), hand, DECISIVE, rng))
    }

    /// Adds the position that was last surveyed to those that the hunch is to learn from.
    pub fn teach(&mut self, referee: &mut Referee, lessons: &mut Lessons) {
        let (entities, cells) = (lessons.entities.spans.len(), lessons.cells.len());
        let (seed, seat, _) = self.position.take().expect("a position was surveyed");
        // A lesson is no part of a game's work.
        self.work += WORK_PER_CONTEST * self.valuer.reader.take_contests();
        self.valuer.reader.prepare(self.root.view(seat), Care::Sketch, referee, seed);
        self.valuer.reader.take_contests();
        self.valuer.list(&self.root, referee, &mut lessons.entities);
        let [rows, columns] = &self.outlook.moves;
        for (cell, &value) in self.outlook.values.iter().enumerate() {
            let moves = [rows[cell / columns.len()], columns[cell % columns.len()]];
            lessons.cells.extend(self.cues(referee.rulebook(), moves).map(|cues| {
                let cards = moves.map(|made| self.root[made.card().unwrap_or(moves[0].card)].card());
                Cell { cues, cards, value }
            }));
        }
        if lessons.cells.len() > cells + 1 {
            let entities = entities..lessons.entities.spans.len();
            lessons.all.push(Lesson { entities, cells: cells..lessons.cells.len() });
        }
    }

    /// Makes the outlook's values the hunch's scores, with NaN for a move that it cannot judge.
    fn guess(&mut self, referee: &mut Referee, seed: u64) {
        self.valuer.reader.prepare(self.root.view(self.outlook.seat), Care::Sketch, referee, seed);
        self.valuer.sense(&self.root, referee);
        let mut scores = std::mem::take(&mut self.outlook.values);
        scores.clear();
        vectorised!(|simd| self.score(simd, referee.rulebook(), &mut scores));
        self.work += scores.len() as u64;
        self.outlook.values = scores;
    }

    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, rulebook: &Rulebook, scores: &mut Vec<f32>) {
        let hunch = &self.valuer.model().hunch;
        for &own in &self.outlook.moves[0] {
            for &other in &self.outlook.moves[1] {
                scores.push(match self.cues(rulebook, [own, other]) {
                    Some(cues) if hunch.knows(self.root[own.card].card()) => {
                        hunch.score(simd, &self.valuer.subjects, &cues)
                    }
                    _ => f32::NAN,
                });
            }
        }
    }

    #[inline(always)]
    fn cues(&self, rulebook: &Rulebook, [own, other]: [Move; 2]) -> Option<Cues> {
        match self.hand {
            Some(_) => Some(self.valuer.reader.cues_of_picks(&self.root, [own.card, other.card])),
            None => self.valuer.reader.cues_of_move(&self.root, rulebook, own),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, LazyLock};

    use super::*;
    use crate::battle::{BySeat, Unlogged};
    use crate::bot::learned::Model;
    use crate::bot::tests::trained;
    use crate::catalog::{Catalog, Pool};
    use crate::content::testing::{fixture, patched_fixture};
    use crate::mode::{Battle, Hands};
    use crate::script;

    type Trained = (Arc<Catalog>, Arc<Model>);

    static CLASH: LazyLock<Trained> = LazyLock::new(|| train("ref-clash"));
    static FIELD: LazyLock<Trained> = LazyLock::new(|| train("ref-field"));

    fn train(set: &str) -> Trained {
        let catalog = fixture(set);
        let model = trained(&catalog, 4_000);
        (catalog, model)
    }

    fn choose(lookahead: &mut Lookahead, view: View, referee: &mut Referee, seed: u64) -> Move {
        let choose = if view.table().has_lines { Lookahead::choose_move } else { Lookahead::choose_pick };
        choose(lookahead, view, referee, &mut Rng::new(seed)).unwrap()
    }

    /// Those of some games of `learned` with random decks.
    fn positions((catalog, model): &Trained, mut visit: impl FnMut(View, &mut Referee, u64)) {
        let (referee, rng) = (&mut script::referee(catalog), &mut Rng::new(1));
        let (pool, mut decks) = (Pool::new(catalog, catalog.collectible()).unwrap(), BySeat([Vec::new(), Vec::new()]));
        let (mut lookahead, mut battle) = (Lookahead::new(catalog, Arc::clone(model)), Battle::default());
        for _ in 0..40 {
            decks.0.iter_mut().for_each(|deck| pool.draw(rng, deck));
            let (decks, seeds) = (BySeat::new(|seat| &decks[seat][..]), BySeat::new(|_| rng.word()));
            battle.start(referee, decks, seeds, Hands::Drawn, &mut Unlogged).unwrap();
            while let Some(seat) = battle.turn() {
                visit(battle.view(seat), referee, rng.word());
                let made = choose(&mut lookahead, battle.view(seat), referee, rng.word());
                battle.play(referee, seat, made, &mut Unlogged).unwrap();
            }
        }
    }

    #[test]
    fn a_choice_is_legal_and_owes_nothing_to_earlier_positions() {
        for set @ (catalog, model) in [&*CLASH, &*FIELD] {
            let fresh = || Lookahead::new(catalog, Arc::clone(model));
            let mut used = fresh();
            positions(set, |view, referee, seed| {
                // As `expert` would, in the other seat.
                if seed.is_multiple_of(3) {
                    used.survey(view, referee, &mut Rng::new(seed)).unwrap();
                }
                let made = choose(&mut used, view, referee, seed);
                assert!(view.listed_moves().contains(&made), "{made}");
                assert_eq!(made, choose(&mut fresh(), view, referee, seed));
            });
        }
    }

    #[test]
    fn a_hunch_saves_work_and_loses_far_less_than_a_random_move() {
        for set @ (catalog, model) in [&*CLASH, &*FIELD] {
            let [mut quick, mut thorough] = [(); 2].map(|()| Lookahead::new(catalog, Arc::clone(model)));
            let mut losses = [0.0; 2];
            positions(set, |view, referee, seed| {
                let made = choose(&mut quick, view, referee, seed);
                thorough.survey(view, referee, &mut Rng::new(seed)).unwrap();
                let worths: Vec<_> = thorough.outlook.judged(view.seat(), view.hand(), DECISIVE).collect();
                let best = worths.iter().map(|&(_, worth)| worth).fold(f32::MIN, f32::max);
                for &(other, worth) in &worths {
                    losses[0] += if other == made { best - worth } else { 0.0 };
                    losses[1] += (best - worth) / worths.len() as f32;
                }
            });
            let work = [quick.take_work(), thorough.take_work()];
            assert!(losses[0] < 0.3 * losses[1] && 4 * work[0] < 3 * work[1], "{losses:?} {work:?}");
        }
    }

    #[test]
    fn every_move_of_a_card_with_new_numbers_is_tried() {
        let (catalog, model) = &*FIELD;
        let changed = patched_fixture("ref-field", "card.lightning.amount = 900");
        let (lightning, carried) = (catalog.cards.require("lightning").unwrap(), Arc::new(model.carried_to(&changed)));
        assert!(model.hunch.knows(lightning));
        for card in catalog.cards.ids() {
            assert_eq!(carried.hunch.knows(card), card != lightning && model.hunch.knows(card));
        }
        let (mut lookahead, mut casts) = (Lookahead::new(&changed, Arc::clone(&carried)), 0);
        positions(&(changed, carried), |view, referee, seed| {
            choose(&mut lookahead, view, referee, seed);
            for made in view.listed_moves() {
                if made.card().is_some_and(|card| view.table()[card].card() == lightning) {
                    assert!(lookahead.outlook.moves[0].contains(&made), "{made}");
                    casts += 1;
                }
            }
        });
        assert!(casts > 20, "{casts}");
    }
}
