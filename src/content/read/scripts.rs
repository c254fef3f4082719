//! `script` and `code`.

use std::collections::HashMap;

use super::Reader;
use super::fields::Field;
use crate::catalog::{Catalog, Id, Script, ScriptId, limits};
use crate::content::draft::script_path;
use crate::content::{Folder, Place, Problem, ReadError, ScriptOrigin, Section};
use crate::script::linker;
use crate::script::lint::{self, Weight};
use crate::text::nearest;

#[derive(Default)]
pub struct Scripts {
    pub all: Vec<Script>,
    pub origins: Vec<ScriptOrigin>,
    by_path: HashMap<String, ScriptId>,
    /// The files under `scripts/`, listed when a suggestion first needs them.
    files: Option<Vec<String>>,
}

impl Scripts {
    fn add(&mut self, source: &str, origin: ScriptOrigin) -> ScriptId {
        let (start, inline) = (origin.place(0..0), matches!(origin, ScriptOrigin::Inline(_)));
        let (source, file) = (source.to_owned(), start.file().to_owned());
        self.all.push(Script { source, borrowed: Vec::new(), file, first_line: start.line() as u32, inline });
        self.origins.push(origin);
        ScriptId::from_index(self.all.len() - 1)
    }
}

impl Reader<'_> {
    pub fn script(&mut self, field: Field) -> Option<ScriptId> {
        let (text, place) = (self.text(field)?, &field.node.place);
        if field.name == "script" {
            return self.script_file(text, place);
        }
        if text.len() > limits::SCRIPT_BYTES {
            let error = ReadError::TooLarge { limit: limits::SCRIPT_BYTES };
            return self.refuse(place, format!("this code {error}"), "shorten it");
        }
        Some(self.scripts.add(text, ScriptOrigin::Inline(place.clone())))
    }

    /// The file that `[set]` names as its `library`.
    pub fn library(&mut self) -> Option<ScriptId> {
        let node = self.draft.node_of(Section::Set, "library")?;
        self.script_file(node.text()?, &node.place)
    }

    /// Gives each script the functions of the library that it calls.
    pub fn link_scripts(&mut self, catalog: &mut Catalog) {
        if let (Err(linker::TooLarge), Some(node)) =
            (linker::link(catalog), self.draft.node_of(Section::Set, "library"))
        {
            let most = limits::BORROWED_BYTES >> 20;
            let message =
                format!("the library's functions, counted once for each script that calls them, pass {most} MiB");
            self.error(&node.place, message, "let cards share script files, or make the functions smaller");
        }
    }

    /// Reports wrong syntax and unknown names, and returns the other findings.
    pub fn check_scripts(&mut self, catalog: &Catalog) -> Vec<Problem> {
        let mut script_faults = Vec::new();
        let lacks_library = catalog.library.is_none() && self.draft.node_of(Section::Set, "library").is_some();
        for (script, owner, finding) in lint::check(catalog) {
            let place = self.scripts.origins[script.index()].place(finding.span);
            let mut problem = match finding.weight {
                Weight::Doubt => Problem::warning(&place, finding.message, finding.help),
                _ => Problem::error(&place, finding.message, finding.help),
            };
            if let Some((noun, id)) = owner.map(|owner| (owner.noun(), owner.id(catalog)))
                && let Some(definition) = Section::named(noun).and_then(|section| self.draft.place_of(section, id))
                && (definition.file(), definition.line()) != (place.file(), place.line())
            {
                problem = problem.see(definition, format!("{noun} `{id}` runs this script"));
            }
            let is_an_echo = place
                .text()
                .strip_prefix('"')
                .is_some_and(|id| self.draft.doubts.covers_name(id.trim_end_matches('"')));
            match finding.weight {
                Weight::Refusal if is_an_echo => {}
                Weight::Refusal if lacks_library && problem.message.starts_with("unknown function") => {}
                Weight::Refusal => self.report(problem),
                Weight::Fault | Weight::Doubt => script_faults.push(problem),
            }
        }
        script_faults
    }

    fn script_file(&mut self, written: &str, place: &Place) -> Option<ScriptId> {
        let Some(path) = script_path(written) else {
            return if Folder::normalize(written).is_err() {
                let help = "move the file into scripts/, and give its path from there";
                self.refuse(place, format!("the script `{written}` leads out of the scripts folder"), help)
            } else if written.contains(['(', ';']) {
                self.refuse(place, "`script` takes the path of a file", "for Rhai written in place, use `code`")
            } else {
                let help = self.similar_script(written);
                self.refuse(place, format!("`{written}` is not the path of a .rhai file"), help)
            };
        };
        if let Some(&id) = self.scripts.by_path.get(&path) {
            return Some(id);
        }
        match self.draft.script_file(&path) {
            Ok(source) => {
                let id = self.scripts.add(source.text(), ScriptOrigin::File(source.place(0..0)));
                self.scripts.by_path.insert(path, id);
                Some(id)
            }
            Err(error) => {
                let help = match error {
                    ReadError::Missing => self.similar_script(written),
                    _ => "a script is a UTF-8 file inside the game folder, of up to 64 KiB".to_owned(),
                };
                self.refuse(place, format!("`{path}` {error}"), help)
            }
        }
    }

    fn similar_script(&mut self, written: &str) -> String {
        let files = self.scripts.files.take().unwrap_or_else(|| self.draft.folder().list("scripts"));
        // Every name ends alike, which would make any two of them look close.
        let stems = files.iter().filter_map(|path| path.strip_prefix("scripts/")?.strip_suffix(".rhai"));
        let stem = written.strip_prefix("scripts/").unwrap_or(written);
        let stem = stem.rsplit_once('.').map_or(stem, |(stem, _)| stem);
        let help = match self.may_compare(files.len()).then(|| nearest(stem, stems)).flatten() {
            Some(similar) => format!("did you mean `{similar}.rhai`?"),
            None => "paths start inside scripts/, so scripts/heal.rhai is \"heal.rhai\"".to_owned(),
        };
        self.scripts.files = Some(files);
        help
    }
}
