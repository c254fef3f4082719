//! The games of a survey that say something about one card. The others are dealt, but not played.

use std::sync::Arc;

use crate::catalog::{CardId, Catalog};
use crate::lab::crew::{Experiment, Measured};
use crate::lab::stats::Record;
use crate::lab::{Pairing, Station};

pub struct Spotlight {
    pub catalog: [Arc<Catalog>; 1],
    pub pairing: Pairing,
    pub card: CardId,
}

impl Experiment for Spotlight {
    /// The holder's.
    type Tally = Record;

    fn catalogs(&self) -> &[Arc<Catalog>] {
        &self.catalog
    }

    fn blank(&self) -> Record {
        Record::default()
    }

    fn play(&self, stations: &mut [Station], _: usize, game: u64, record: &mut Record) -> Measured<()> {
        let [first_holds, second_holds] = stations[0].holders(&self.pairing, game, self.card);
        if first_holds != second_holds {
            let played = stations[0].play_watched(&self.pairing, game)?;
            let (seat, half_points) = played.by_side()[usize::from(second_holds)];
            record[seat as usize][half_points] += 1;
        }
        Ok(())
    }
}
