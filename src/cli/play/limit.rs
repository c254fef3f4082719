//! How much of a long list to show.

use crate::cli::{Context, Format};

const ROWS_FOR_PEOPLE: u32 = 25;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct LimitArg {
    /// Show only the first N [default: 25 for people, and all in JSON and CSV]
    #[arg(long, visible_alias = "top", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// Show every row
    #[arg(long, conflicts_with = "limit")]
    all: bool,
}

impl LimitArg {
    /// How many rows to ask for. Under the default that is one too many, which tells whether there are more.
    pub fn rows(self, context: &Context) -> Option<u32> {
        self.limit.or(self.is_default(context).then_some(ROWS_FOR_PEOPLE + 1))
    }

    /// Drops that extra row, and returns a line that says so.
    pub fn trim<T>(self, context: &Context, rows: &mut Vec<T>) -> Option<String> {
        let has_more = self.is_default(context) && rows.len() > ROWS_FOR_PEOPLE as usize;
        has_more.then(|| {
            rows.pop();
            format!("These are the first {ROWS_FOR_PEOPLE}; --all shows the rest.")
        })
    }

    fn is_default(self, context: &Context) -> bool {
        self.limit.is_none() && !self.all && context.output.format == Format::People
    }
}
