//! `rules`.

use crate::cli::{Context, Outcome};
use crate::report::cards::Rulebook;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Tell races and effects by their rules, not by their descriptions
    #[arg(long)]
    exact: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("rules")?;
        let rulebook = Rulebook::of(&context.catalog()?);
        context.output.result(&rulebook, || rulebook.for_people(self.exact))
    }
}
