//! A set as the lab plays it.

use std::sync::Arc;

use crate::battle::Rulebook;
use crate::bot::learned::Model;
use crate::catalog::Catalog;
use crate::script;

/// A set, and the models with which trained players play it.
pub struct Venue {
    pub catalog: Arc<Catalog>,
    /// Empty if no player needs one, or if the training was interrupted.
    pub panel: Vec<Arc<Model>>,
    rulebook: Arc<Rulebook>,
}

impl Venue {
    pub fn new(catalog: Arc<Catalog>, panel: Vec<Arc<Model>>) -> Arc<Venue> {
        Arc::new(Venue { rulebook: script::rulebook(&catalog), catalog, panel })
    }

    pub(super) fn rulebook(&self) -> &Arc<Rulebook> {
        &self.rulebook
    }

    /// The same players, with no more training, on a set that has other numbers or more cards.
    pub fn with_catalog(&self, catalog: Catalog) -> Arc<Venue> {
        let panel = self.panel.iter().map(|model| Arc::new(model.carried_to(&catalog))).collect();
        Venue::new(Arc::new(catalog), panel)
    }

    /// Which model plays a game. Each gets two in a row, so that it sees both decks in both seats.
    #[inline]
    pub(super) fn model_of(&self, game: u64) -> usize {
        if self.panel.is_empty() { 0 } else { (game / 2 % self.panel.len() as u64) as usize }
    }
}
