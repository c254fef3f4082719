//! Scripts that do not compile, so that Rhai runs them.

use crate::catalog::{Catalog, Id, ScriptId};
use crate::content::{Problem, ScriptOrigin, Severity};
use crate::script::{self, lint::span_at};

pub fn notes(catalog: &Catalog, origins: &[ScriptOrigin]) -> Vec<Problem> {
    let note = |id: ScriptId| {
        let obstacle = script::obstacle(catalog, id)?;
        let span = span_at(&catalog.script(id).source, obstacle.line, obstacle.column);
        let in_library = catalog.library.zip(catalog.script(id).span_in_library(&span));
        let (holder, span) = in_library.unwrap_or((id, span));
        let place = origins[holder.index()].place(span);
        let message = format!("this script falls back to Rhai: {}", obstacle.reason);
        let help = "it plays the same, only more slowly; docs/scripting.md lists what is not compiled";
        Some(Problem { severity: Severity::Note, ..Problem::warning(&place, message, help) })
    };
    (0..catalog.scripts.len())
        .map(ScriptId::from_index)
        .filter(|&id| Some(id) != catalog.library)
        .filter_map(note)
        .collect()
}
