//! `history`.

use super::limit::LimitArg;
use crate::cli::own::open_store;
use crate::cli::{Context, Outcome};
use crate::league::{battles, users};
use crate::report;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only this user's battles
    user: Option<String>,
    #[command(flatten)]
    limit: LimitArg,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let (set, store) = (context.set_id(&context.folder()?)?, open_store(context)?);
        let user = self.user.map(|name| users::find(&store, &name)).transpose()?;
        let mut history = battles::history(&store, &set, user.map(|user| user.id), self.limit.rows(context))?;
        let none = || format!("No battles in set `{set}` yet; `duelsmith battle USER USER` fights one.");
        let remark = self.limit.trim(context, &mut history.battles).or(history.battles.is_empty().then(none));
        context.output.tabular(&history, || report::league::history(&history.battles))?;
        remark.inspect(|remark| context.output.note(remark));
        Ok(())
    }
}
