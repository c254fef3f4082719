//! `scoreboard`.

use super::limit::LimitArg;
use crate::cli::league::{open_store, show_list};
use crate::cli::{Context, Outcome};
use crate::league::users;
use crate::report;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    limit: LimitArg,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let set = context.set_id(&context.folder()?)?;
        let mut board = users::scoreboard(&open_store(context)?, &set, self.limit.rows(context))?;
        let none = format!("Nobody plays set `{set}` yet; start with `duelsmith user add NAME`.");
        let remark = self.limit.trim(context, &mut board.users);
        show_list(context, &board, report::league::scoreboard(&board.users), &none)?;
        remark.inspect(|remark| context.output.note(remark));
        Ok(())
    }
}
