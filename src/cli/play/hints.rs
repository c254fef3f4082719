//! `hint` at the prompt.

use std::cell::RefCell;

use crate::battle::Referee;
use crate::bot::learned::{Advice, Mind};
use crate::cli::{Context, Outcome, training};
use crate::mode::View;
use crate::training::Training;

pub struct Hints<'a> {
    context: &'a Context,
    training: &'a Training,
    /// Where no trained bot plays, it is only trained once a hint is asked for.
    mind: RefCell<Option<Mind>>,
}

impl<'a> Hints<'a> {
    pub fn new(context: &'a Context, training: &'a Training, mind: Option<Mind>) -> Hints<'a> {
        Hints { context, training, mind: RefCell::new(mind) }
    }

    pub fn advise(&self, view: View, referee: &mut Referee) -> Outcome<Vec<Advice>> {
        let mind =
            self.mind.take().map_or_else(|| training::adviser(self.context, referee.catalog(), self.training), Ok)?;
        Ok(self.mind.borrow_mut().insert(mind).advise(view, referee)?)
    }
}
