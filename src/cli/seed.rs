//! The `--seed` flag.

use rand::TryRng;

use super::{Failure, Outcome};

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct SeedArg {
    /// Fix chance, to get the same result again [default: a new one, which is reported]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl SeedArg {
    /// The seed given, or a fresh one from the operating system.
    pub fn resolve(self) -> Outcome<u64> {
        let fresh = || rand::rngs::SysRng.try_next_u64();
        self.seed.map_or_else(fresh, Ok).map_err(|error| Failure::refused(format!("no seed: {error}; give --seed N")))
    }
}
