//! `schema`: what an editor needs to complete and check card files and scripts.

use std::path::Path;

use serde_json::json;

use crate::cli::output_file::guard_saving;
use crate::cli::{Context, Outcome};
use crate::content::json_schema;
use crate::save::{Batch, Kind, Replaces};
use crate::script::lint::definitions;

pub const SCHEMA_FILE: &str = "duelsmith.schema.json";
const DEFINITIONS_FILE: &str = "scripts/duelsmith.d.rhai";
/// Known by its name, which a link may lead away from.
const EDITOR_FILE: Kind = Kind {
    noun: "file for editors",
    includes: |path| [SCHEMA_FILE, DEFINITIONS_FILE].iter().any(|ours| path.file_name() == Path::new(ours).file_name()),
};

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
    [(SCHEMA_FILE, format!("{:#}\n", json_schema())), (DEFINITIONS_FILE, definitions())]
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
        guard_saving();
        let mut batch = Batch::within(folder.root().expect("it is on disk"));
        for (path, text) in &files {
            batch.add(path, Replaces::Kind(EDITOR_FILE), text.as_bytes())?;
        }
        batch.commit()?;
        let paths = files.map(|(path, _)| path);
        let report = json!({ "folder": folder.to_string(), "files": paths });
        context.output.confirm(&report, || format!("Wrote {} in {folder}.", paths.join(" and ")))
    }
}
