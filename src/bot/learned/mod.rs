//! The players that teach themselves a set: `learned` looks one move or one turn ahead with a value that
//! self-play has taught it, and `expert` searches further with the same value.

mod advice;
mod chances;
mod expert;
mod features;
mod forced;
mod hunch;
mod lookahead;
mod model;
mod net;
mod optimizer;
mod outlook;
mod plan;
mod planner;
mod replies;
mod row;
mod selfplay;
mod tutor;
mod value;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

pub use advice::Advice;
pub use model::Model;
pub use selfplay::{Decks, Episode, Learner, SelfPlay};

use super::Bot;
use crate::battle::{Fault, Move, Referee};
use crate::catalog::Catalog;
use crate::mode::View;
use crate::rng::Rng;
use chances::Scratch;
use expert::Tree;
use lookahead::Lookahead;
use outlook::Style;
use plan::Plan;
use replies::Replies;

/// Where players take turns, little else varies from game to game. A player that always made its best move would
/// give a matchup the score of one line of play, and another training another line.
const IN_TURNS: Style = Style::at(0.07);
/// `expert`'s, and `learned`'s with sealed picks.
const DECISIVE: Style = Style { temperature: 0.004, naive_share: 0.5, wary_share: 0.5 };
/// By which the chances of sealed picks are told.
const ADVISING: Style = Style { naive_share: 0.5, ..Style::at(0.008) };

/// A model at work on one thread. The bots of both seats share one, and with it the matrix of a clash round.
#[derive(Clone)]
pub struct Mind(Rc<RefCell<Lookahead>>, Rc<RefCell<Scratch>>);

impl Mind {
    pub fn new(catalog: &Catalog, model: &Arc<Model>) -> Mind {
        Mind(Rc::new(RefCell::new(Lookahead::new(catalog, Arc::clone(model)))), Rc::default())
    }

    /// Goes on with another model that was trained on the same set.
    pub fn switch_to(&self, model: &Arc<Model>) {
        self.0.borrow_mut().switch_to(model);
    }
}

pub struct Learned {
    mind: Mind,
    method: Method,
    legal: Vec<Move>,
}

enum Method {
    /// `learned`'s and `expert`'s, where a turn or a round is one move.
    Glance,
    Search(Box<Tree>),
    /// The replies are `expert`'s.
    WholeTurn(Box<Plan>, Option<Replies>),
}

impl Learned {
    pub fn new(catalog: &Catalog, mind: Mind) -> Learned {
        let method = if catalog.mode().has_mana() { Method::WholeTurn(Box::default(), None) } else { Method::Glance };
        Learned { mind, method, legal: Vec::new() }
    }

    pub fn expert(catalog: &Catalog, mind: Mind, iterations: Option<u32>) -> Learned {
        let method = if catalog.mode().has_mana() {
            Method::WholeTurn(Box::default(), Some(Replies::new(iterations)))
        } else {
            Method::Search(Box::new(Tree::new(catalog.mode(), iterations)))
        };
        Learned { mind, method, legal: Vec::new() }
    }
}

impl Bot for Learned {
    fn take_work(&mut self) -> u64 {
        let mut lookahead = self.mind.0.borrow_mut();
        // Or a game's work would depend on the one that this thread played before it.
        lookahead.forget();
        lookahead.take_work() + if let Method::WholeTurn(plan, _) = &mut self.method { plan.take_work() } else { 0 }
    }

    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        let lookahead = &mut *self.mind.0.borrow_mut();
        // A glance lists the moves itself.
        if !matches!(self.method, Method::Glance) {
            view.legal(&mut self.legal);
            if let [only] = self.legal[..] {
                return Ok(only);
            }
        }
        match &mut self.method {
            Method::Glance if view.table().has_lines => lookahead.choose_move(view, referee, rng),
            Method::Glance => lookahead.choose_pick(view, referee, rng),
            Method::Search(tree) => tree.choose(lookahead, (view, &self.legal), referee, rng),
            Method::WholeTurn(plan, replies) => {
                plan.choose((&mut lookahead.valuer, replies.as_mut()), (view, &self.legal), referee, rng)
            }
        }
    }
}
