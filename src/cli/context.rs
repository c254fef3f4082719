//! The flags that every command takes, and what they select.

use std::path::{Path, PathBuf};

use super::{Failure, Format, Outcome, Output};
use crate::catalog::Catalog;
use crate::content::{Draft, Encoding, Folder, Patch, Problems};
use crate::text::hint;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Globals {
    /// The game folder [default: the nearest one from here up, else the built-in one]
    #[arg(long, global = true, env = "DUELSMITH_DIR", value_name = "DIR")]
    pub dir: Option<PathBuf>,
    /// The card set [default: the one you stand in, else the only one, else `clash`]
    #[arg(long, global = true, env = "DUELSMITH_SET", value_name = "ID")]
    pub set: Option<String>,
    /// Change the set for this command only: a TOML file, or a line such as card.smith.attack=30
    #[arg(long, global = true, value_name = "PATCH")]
    pub patch: Vec<String>,
    /// The encoding of a spreadsheet, deck list or patch file, such as windows-1252 [default: UTF-8]
    #[arg(long, global = true, value_name = "NAME")]
    pub encoding: Option<Encoding>,
    /// The database of users and battles [default: in the platform's data folder]
    #[arg(long, global = true, env = "DUELSMITH_DB", value_name = "FILE")]
    pub db: Option<PathBuf>,
    /// Print the result as one JSON document
    #[arg(long, global = true, conflicts_with = "csv")]
    pub json: bool,
    /// Print the result as CSV, where it is a table
    #[arg(long, global = true)]
    pub csv: bool,
    /// Print no progress, notes or confirmations
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

pub struct Context {
    pub globals: Globals,
    pub output: Output,
}

impl Context {
    pub fn new(globals: Globals) -> Context {
        let format = match (globals.json, globals.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::People,
        };
        Context { output: Output { format, quiet: globals.quiet }, globals }
    }

    /// The selected set, with every `--patch` laid over it.
    pub fn catalog(&self) -> Outcome<Catalog> {
        self.checked(&self.draft()?)
    }

    /// The selected set with every `--patch`, still unchecked, for commands that patch it further.
    pub fn draft(&self) -> Outcome<Draft> {
        let folder = self.folder()?;
        Ok(Draft::read(&folder, &self.set_id(&folder)?).patched(&self.patches()?))
    }

    /// The catalog of `draft`. Doubts about a patch go to stderr.
    pub fn checked(&self, draft: &Draft) -> Outcome<Catalog> {
        let inspection = draft.inspect();
        if inspection.catalog.is_some() {
            inspection
                .problems
                .iter()
                .for_each(|doubt| self.output.warn(&format!("{}; {}", doubt.message, doubt.help)));
        }
        Ok(inspection.catalog.ok_or(inspection.problems)?)
    }

    /// `--dir`, else the nearest game folder from here up, else the built-in one.
    pub fn folder(&self) -> Outcome<Folder> {
        Ok(self.find_folder()?.unwrap_or_else(Folder::embedded))
    }

    /// Like [`Context::folder`] for commands that check or write files, to which the built-in one is no use.
    pub fn folder_on_disk(&self) -> Outcome<Folder> {
        self.find_folder()?.ok_or_else(|| {
            Failure::refused(
                "there is no game folder (one with cards/SET/*.toml) here or above; \
                 name one with --dir, or start one with `duelsmith init my-game`",
            )
        })
    }

    fn find_folder(&self) -> Outcome<Option<Folder>> {
        match &self.globals.dir {
            Some(dir) => open_folder(dir, "--dir").map(Some),
            None => Ok(std::env::current_dir().ok().and_then(|here| nearest_folder(&here))),
        }
    }

    /// `--set`, else the set that one stands in, else the only one, else `clash`.
    pub fn set_id(&self, folder: &Folder) -> Outcome<String> {
        let sets = folder.sets();
        if let Some(named) = &self.globals.set {
            return folder.find_set(named).ok_or_else(|| {
                let hint = hint(named, sets.iter().map(String::as_str));
                Failure::refused(format!("--set: there is no set `{named}` in {folder}; {hint}"))
            });
        }
        let stood_in = || {
            let here = std::env::current_dir().ok()?.canonicalize().ok()?;
            let name = here.strip_prefix(folder.root()?.join("cards")).ok()?.iter().next()?;
            sets.iter().find(|id| name == id.as_str()).cloned()
        };
        let only = || sets.first().filter(|_| sets.len() == 1).cloned();
        stood_in().or_else(only).or_else(|| folder.find_set("clash")).ok_or_else(|| {
            Failure::refused(format!("{folder} has several sets; choose one with --set: {}", sets.join(", ")))
        })
    }

    /// Every set of `folder`, unless `--set` names one. A patch is meant for one set too.
    pub fn set_ids(&self, folder: &Folder) -> Outcome<Vec<String>> {
        let is_one = self.globals.set.is_some() || !self.globals.patch.is_empty();
        if is_one { Ok(vec![self.set_id(folder)?]) } else { Ok(folder.sets()) }
    }

    pub fn encoding(&self) -> Encoding {
        self.globals.encoding.unwrap_or_default()
    }

    /// The flags with which another command reads the same patches and deck lists.
    pub fn reading_flags(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.globals.patch.iter().map(|patch| ("--patch", patch.clone())).chain(self.encoding().flag())
    }

    pub fn patches(&self) -> Result<Vec<Patch>, Problems> {
        let (mut patches, mut problems) = (Vec::new(), Vec::new());
        for argument in &self.globals.patch {
            match Patch::from_argument(argument, self.encoding()) {
                Ok(patch) if patch.is_empty() => {
                    self.output.warn(&format!("the patch `{argument}` changes nothing, as it is empty"));
                }
                Ok(patch) => patches.push(patch),
                Err(found) => problems.extend(found),
            }
        }
        if problems.is_empty() { Ok(patches) } else { Err(problems.into_iter().collect()) }
    }

    /// A command that writes the database or card files calls this before it does anything.
    pub fn refuse_patch(&self, command: &str) -> Outcome {
        if self.globals.patch.is_empty() {
            return Ok(());
        }
        Err(Failure::refused(format!(
            "`{command}` saves its result, so it only uses the real cards; leave out --patch"
        )))
    }
}

/// The game folder that `flag` names.
pub fn open_folder(dir: &Path, flag: &str) -> Outcome<Folder> {
    let refuse = |why: String| Failure::refused(format!("{flag}: `{}` {why}", dir.display()));
    let folder = Folder::on_disk(dir).map_err(|error| refuse(error.to_string()))?;
    if folder.sets().is_empty() {
        let help = match folder.root().and_then(nearest_folder) {
            Some(above) => format!("did you mean `{above}`?"),
            None => "`duelsmith init DIR` starts one".to_owned(),
        };
        return Err(refuse(format!("is no game folder, since it has no cards/SET/*.toml; {help}")));
    }
    Ok(folder)
}

fn nearest_folder(start: &Path) -> Option<Folder> {
    start.ancestors().filter_map(|dir| Folder::on_disk(dir).ok()).find(|folder| !folder.sets().is_empty())
}
