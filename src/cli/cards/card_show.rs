//! `card show`.

use crate::cli::{Context, Format, Outcome};
use crate::report::cards::{CardDetails, draw_card};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The card's id or name
    #[arg(required = true, value_name = "CARD")]
    words: Vec<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("card show")?;
        let catalog = context.catalog()?;
        let card = catalog.find_card(&self.words.join(" "))?;
        match context.output.format {
            Format::Json => context.output.json(&CardDetails::of(&catalog, card)),
            _ => context.output.styled(&draw_card(&catalog, card)),
        }
    }
}
