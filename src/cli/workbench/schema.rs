//! `schema`: what an editor needs to complete and check card files and scripts.

use serde_json::json;

use crate::cli::{Context, Failure, Outcome};
use crate::content::json_schema;
use crate::script::lint::definitions;

pub const SCHEMA_FILE: &str = "duelsmith.schema.json";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print the Rhai definitions of the script API, not the JSON Schema of card files
    #[arg(long, conflicts_with = "write")]
    rhai: bool,
    /// Save both in the game folder, as duelsmith.schema.json and scripts/duelsmith.d.rhai
    #[arg(long)]
    write: bool,
}

/// Each file's path in a game folder, and its text.
pub fn editor_files() -> [(&'static str, String); 2] {
    [(SCHEMA_FILE, format!("{:#}\n", json_schema())), ("scripts/duelsmith.d.rhai", definitions())]
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("schema")?;
        if self.rhai {
            return context.output.result(&json!({ "definitions": definitions() }), definitions);
        }
        if !self.write {
            return context.output.json(&json_schema());
        }
        let folder = context.folder_on_disk()?;
        let files = editor_files();
        for (path, text) in &files {
            folder
                .write(path, text.as_bytes())
                .map_err(|error| Failure::refused(format!("cannot write `{path}`: {error}")))?;
        }
        let paths = files.map(|(path, _)| path);
        let report = json!({ "folder": folder.to_string(), "files": paths });
        context.output.confirm(&report, || format!("Wrote {} in {folder}.", paths.join(" and ")))
    }
}
