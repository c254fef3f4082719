//! `history`.

use super::limit::LimitArg;
use crate::cli::league::{open_store, show_list};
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
        let whose = user.as_ref().map_or(String::new(), |user| format!(" of {}'s", user.name));
        let mut history = battles::history(&store, &set, user.map(|user| user.id), self.limit.rows(context))?;
        let none = format!("No battles{whose} in set `{set}` yet; `duelsmith battle USER USER` fights one.");
        let remark = self.limit.trim(context, &mut history.battles);
        show_list(context, &history, report::league::history(&history.battles), &none)?;
        remark.inspect(|remark| context.output.note(remark));
        Ok(())
    }
}
