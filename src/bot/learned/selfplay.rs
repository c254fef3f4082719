//! Learning by self-play, in generations: some games are played with one model, and then it learns from them.
//! The games of a generation do not depend on each other, so any number of threads gives the same model.

use std::sync::Arc;

use super::Model;
use super::lookahead::Lookahead;
use super::net::{Entities, Example};
use super::optimizer::Optimizer;
use super::outlook::Style;
use super::plan::Plan;
use super::tutor::{Lessons, Teaching, Tutor};
use super::value::{DISCOUNT, sign};
use crate::battle::{BySeat, Fault, Move, Referee, Seat, Unlogged};
use crate::catalog::{CardId, Catalog, Kind, Pool};
use crate::mode::{Battle, Hands};
use crate::rng::Rng;

/// A game that goes on longer is broken off.
const MOST_ROUNDS: u32 = 120;
const STYLE: Style = Style::at(0.04);
/// So that no card stays untried.
const RANDOM_MOVES: f64 = 0.03;
const LAMBDA: f32 = 0.5;
/// Where a turn is several moves: the turns that begin with a random one, and what a turn leaves of a value.
const RANDOM_TURNS: f64 = 0.05;
const TURN_DISCOUNT: f32 = 0.995;
const TURN_LAMBDA: f32 = 0.3;
/// Such games are much more work than others, and a training is allowed this many times as much.
const TURN_WORK: u64 = 6;
/// It falls to 0 over a training.
const RATE: f32 = 0.003;
const BATCH: usize = 32;
/// The chance that a side plays one of the set's decks: enough to find out what they are built for. With much
/// more the player learns those few matchups by heart, and is weaker with every other deck.
const LISTED_DECKS: f64 = 0.02;

/// The positions of one game, each with what it turned out to be worth.
#[derive(Default)]
pub struct Episode {
    entities: Entities,
    examples: Vec<Example>,
    lessons: Lessons,
    /// See [`Lookahead::take_work`].
    pub work: u64,
}

/// Plays training games on one thread.
pub struct SelfPlay {
    lookahead: Lookahead,
    plan: Plan,
    battle: Battle,
    /// A copy of it between two turns.
    ended: Battle,
    decks: Arc<Decks>,
    lesson_period: u64,
    /// The last game's.
    pub drawn: BySeat<Vec<CardId>>,
}

impl SelfPlay {
    pub fn new(catalog: &Catalog, decks: Arc<Decks>, model: &Arc<Model>) -> SelfPlay {
        let (lookahead, battle) = (Lookahead::new(catalog, Arc::clone(model)), Battle::default());
        let lesson_period = Teaching::of(catalog.mode()).period;
        SelfPlay {
            lookahead,
            plan: Plan::default(),
            battle,
            ended: Battle::default(),
            decks,
            lesson_period,
            drawn: BySeat::default(),
        }
    }

    pub fn play(&mut self, model: &Arc<Model>, referee: &mut Referee, seed: u64) -> Result<Episode, Fault> {
        let (SelfPlay { lookahead, battle, decks, drawn, .. }, rng) = (&mut *self, &mut Rng::new(seed));
        lookahead.switch_to(model);
        lookahead.forget();
        decks.draw(&mut rng.fork(), drawn);
        let seeds = BySeat::new(|_| rng.word());
        battle.start(referee, BySeat::new(|seat| &drawn[seat][..]), seeds, Hands::Drawn, &mut Unlogged)?;
        let is_lesson = seed.is_multiple_of(self.lesson_period);
        if self.battle.has_mana { self.play_turns(referee, rng) } else { self.play_moves(referee, rng, is_lesson) }
    }

    /// Where a turn is several moves, the positions are those between two turns.
    fn play_turns(&mut self, referee: &mut Referee, rng: &mut Rng) -> Result<Episode, Fault> {
        let SelfPlay { lookahead, battle, plan, ended, .. } = self;
        let valuer = &mut lookahead.valuer;
        // Each with whether the turn that led to it had a random move.
        let (mut examples, mut legal) = (Vec::<(Example, bool)>::new(), Vec::new());
        let (mut entities, mut is_astray) = (room_for_a_game(), false);
        while let Some(seat) = battle.turn().filter(|_| battle.rounds < MOST_ROUNDS) {
            let view = battle.view(seat);
            view.legal(&mut legal);
            let made = match legal[..] {
                [only] => only,
                _ if battle.moves == 0 && rng.fraction() < RANDOM_TURNS => {
                    is_astray = true;
                    view.random_move(rng)
                }
                _ => plan.choose((valuer, None), (view, &legal), referee, rng)?,
            };
            if made == Move::END {
                ended.clone_from(battle);
                ended.end_turn(referee)?;
                let example = ended.turn().map(|_| valuer.example(ended, referee, &mut entities));
                examples.extend(example.map(|example| (example, std::mem::take(&mut is_astray))));
            }
            battle.play(referee, seat, made, &mut Unlogged)?;
        }

        // TD(λ). What follows a random move says nothing of the position before it.
        let mut next = battle.ending.map(|ending| ending.winner.map_or(0.0, sign));
        let mut learnt = Vec::with_capacity(examples.len());
        for (mut example, is_astray) in examples.into_iter().rev() {
            let (value, target) = (example.target, next.map(|next| TURN_DISCOUNT * next));
            next = (!is_astray).then(|| value + TURN_LAMBDA * (target.unwrap_or(value) - value));
            example.target = target.unwrap_or(value);
            learnt.extend(target.map(|_| example));
        }
        let work = (plan.take_work() + lookahead.take_work()) / TURN_WORK;
        Ok(Episode { entities, examples: learnt, lessons: Lessons::default(), work })
    }

    fn play_moves(&mut self, referee: &mut Referee, rng: &mut Rng, is_lesson: bool) -> Result<Episode, Fault> {
        let SelfPlay { lookahead, battle, .. } = self;
        // Each position after the first, and its value for `a` by looking ahead.
        let (mut examples, mut foreseen) = (Vec::<Example>::new(), Vec::new());
        let (mut entities, mut lessons) = (room_for_a_game(), Lessons::default());
        while battle.turn().is_some() && battle.table().rounds < MOST_ROUNDS {
            let (mut value, mut moves) = (0.0, BySeat([None; 2]));
            for seat in Seat::BOTH.into_iter().filter(|&seat| battle.awaits(seat)) {
                let view = battle.view(seat);
                lookahead.survey(view, referee, rng)?;
                value += sign(lookahead.outlook.seat) * lookahead.outlook.value;
                let made = lookahead.outlook.choose(seat, view.hand(), STYLE, rng);
                moves[seat] = Some(if rng.fraction() < RANDOM_MOVES { view.random_move(rng) } else { made });
            }
            foreseen.extend(examples.last().map(|_| value / moves.0.iter().flatten().count() as f32));
            for seat in Seat::BOTH {
                moves[seat].map_or(Ok(()), |made| battle.play(referee, seat, made, &mut Unlogged))?;
            }
            examples.extend(battle.turn().map(|_| lookahead.valuer.example(battle, referee, &mut entities)));
            if is_lesson {
                lookahead.teach(referee, &mut lessons);
            }
        }

        // TD(λ), summing only what each look ahead added to the net's value. So the luck of a draw, of a pick
        // or of a random move drops out of the targets, and a game that was broken off needs no result.
        let mut surprise = 0.0;
        examples.truncate(foreseen.len());
        for (example, foreseen) in examples.iter_mut().zip(foreseen).rev() {
            let target = (DISCOUNT * (foreseen + LAMBDA * surprise)).clamp(-1.0, 1.0);
            surprise = target - std::mem::replace(&mut example.target, target);
        }
        Ok(Episode { entities, examples, lessons, work: lookahead.take_work() })
    }
}

fn room_for_a_game() -> Entities {
    Entities { inputs: Vec::with_capacity(4_096), spans: Vec::with_capacity(256), cards: Vec::with_capacity(256) }
}

/// A model that is being trained.
pub struct Learner {
    model: Arc<Model>,
    optimizer: Optimizer,
    tutor: Tutor,
}

impl Learner {
    pub fn new(catalog: &Catalog, model: Model) -> Learner {
        let tutor = Tutor::new(&model.hunch, Teaching::of(catalog.mode()));
        Learner { optimizer: model.net.optimizer(), tutor, model: Arc::new(model) }
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    pub fn finish(self) -> Model {
        Arc::unwrap_or_clone(self.model)
    }

    /// `progress` runs from 0 to 1 over a whole training.
    pub fn learn(&mut self, episodes: &[Episode], progress: f32, seed: u64) {
        let examples = episodes.iter().flat_map(|it| it.examples.iter().map(|example| (&it.entities, example)));
        let mut examples: Vec<(&Entities, &Example)> = examples.collect();
        let lessons = episodes.iter().flat_map(|it| it.lessons.all.iter().map(|lesson| (&it.lessons, lesson)));
        let mut lessons: Vec<_> = lessons.collect();
        let (Model { net, hunch, .. }, rng) = (Arc::make_mut(&mut self.model), &mut Rng::new(seed));
        rng.shuffle(&mut examples);
        rng.shuffle(&mut lessons);
        let left = 1.0 - progress;
        examples.chunks(BATCH).for_each(|batch| net.step(&mut self.optimizer, batch, RATE * left));
        self.tutor.teach(hunch, &lessons, left);
    }
}

/// What training games are played with.
pub struct Decks {
    listed: Vec<Vec<CardId>>,
    /// `None` in a set with too few cards for a random deck.
    pool: Option<Pool>,
    /// For such a set: each share of a deck, with any cards that fit it.
    scraps: Vec<(usize, Vec<CardId>)>,
}

impl Decks {
    /// `None` for a set in which no game can be played.
    pub fn of(catalog: &Catalog) -> Option<Decks> {
        let fitting = |admits: &dyn Fn(Kind) -> bool| -> Vec<CardId> {
            catalog.cards.iter().filter(|(_, card)| admits(card.kind)).map(|(id, _)| id).collect()
        };
        let parts = catalog.rules.shape.parts().into_iter();
        let scraps: Vec<_> = parts.map(|part| (part.count, fitting(&|kind| part.admits(kind)))).collect();
        (!scraps[0].1.is_empty()).then(|| Decks {
            listed: catalog.decks.iter().map(|(_, deck)| deck.cards.clone()).collect(),
            pool: Pool::new(catalog, catalog.collectible()).ok(),
            scraps,
        })
    }

    fn draw(&self, rng: &mut Rng, decks: &mut BySeat<Vec<CardId>>) {
        for deck in &mut decks.0 {
            let rng = &mut rng.fork();
            let are_listed = rng.fraction() < LISTED_DECKS && !self.listed.is_empty();
            match &self.pool {
                _ if are_listed => deck.clone_from(&self.listed[rng.below(self.listed.len())]),
                Some(pool) => pool.draw(rng, deck),
                None => {
                    deck.clear();
                    for (count, cards) in &self.scraps {
                        rng.draw_distinct(cards, cards.len().min(*count), deck);
                    }
                }
            }
        }
    }
}
