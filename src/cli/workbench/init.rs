//! `init`: a new game folder, from a template or from an existing set.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::json;

use super::schema::{SCHEMA_FILE, editor_files};
use crate::catalog::{Keyword, ModeKind, limits};
use crate::cli::output_file::guard_saving;
use crate::cli::{Context, Failure, Outcome};
use crate::content::{Draft, Folder, Identity, Section};
use crate::league::sets::fresh_uid;
use crate::order::{Inserted, distinct};
use crate::save::{Batch, Replaces};
use crate::text::{fold, hint};

macro_rules! template {
    ($mode:literal, $script:literal) => {
        template!($mode: "cards/set.toml", "cards/cards.toml", "cards/tests.toml", $script)
    };
    ($mode:literal: $($path:literal),+) => {
        [$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $mode, "/", $path)))),+]
    };
}

const CLASH: [(&str, &str); 4] = template!("clash", "scripts/undertow.rhai");
const FIELD: [(&str, &str); 4] = template!("field", "scripts/hailstorm.rhai");
const SIEGE: [(&str, &str); 4] = template!("siege", "scripts/wildfire.rhai");
const EDITOR_SETTINGS: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/taplo.toml"));

/// Contents by path in the new folder.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to create or add to; no file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start from a copy of this set, such as `clash`, `field` or `siege`
    #[arg(long, value_name = "SET", conflicts_with = "mode")]
    from: Option<String>,
    /// The game that the small starter set is played in: clash, field or siege
    #[arg(long, default_value = "clash", value_parser = parse_mode)]
    mode: ModeKind,
    /// The new set's id [default: the folder's name]
    #[arg(long, value_name = "ID")]
    id: Option<String>,
}

fn parse_mode(text: &str) -> Result<ModeKind, String> {
    ModeKind::parse(text).ok_or_else(|| hint(text, ModeKind::WORDS.iter().copied()))
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("init")?;
        context.refuse_patch("init")?;
        let id = self.set_id()?;
        let mut files = match &self.from {
            Some(set) => copy_of(&original(context, set)?, &id)?,
            None => starter(self.mode, &id),
        };
        for (path, content) in files.iter_mut().filter(|(path, _)| Folder::has_extension(path, "toml")) {
            if !content.starts_with(b"#:schema") {
                content.splice(
                    0..0,
                    format!("#:schema {}{SCHEMA_FILE}\n", "../".repeat(path.matches('/').count())).bytes(),
                );
            }
        }
        let identity = Identity { uid: fresh_uid()?, id: id.clone(), inherits: None };
        files.insert(Identity::path(&id), identity.to_toml().into_bytes());
        self.refuse_overwriting(&id, &files)?;
        let for_editors = editor_files().into_iter().chain([(".taplo.toml", EDITOR_SETTINGS.to_owned())]);
        files.extend(for_editors.map(|(path, text)| (path.to_owned(), text.into_bytes())));
        files.retain(|path, _| self.folder.join(path).symlink_metadata().is_err());
        guard_saving();
        let mut batch = Batch::within(&self.folder);
        files.iter().try_for_each(|(path, content)| batch.add(path, Replaces::Nothing, content))?;
        batch.commit()?;

        let folder = self.folder.display().to_string();
        context.output.confirm(&json!({ "folder": folder, "set": id, "files": Vec::from_iter(files.keys()) }), || {
            let set_folder = self.folder.join("cards").join(&id);
            let quoted = shlex::try_quote(&folder).unwrap_or_default();
            format!(
                "Created the set `{id}` in {}. Next:\n  cd {quoted}\n  duelsmith check    find mistakes\n  \
                 duelsmith test     run the set's tests\n  duelsmith review   find what is unfair or dull",
                set_folder.display()
            )
        })
    }

    /// The default differs from the original's and from the built-in ones, so that reports tell them apart.
    fn set_id(&self) -> Outcome<String> {
        let mut taken = Folder::embedded().sets().into_iter().chain(self.from.clone());
        let mut is_taken = |id: &str| taken.any(|other| fold(&other) == fold(id));
        match &self.id {
            Some(id) if slug(id) != id.to_lowercase() || id.is_empty() => {
                Err(Failure::usage(format!("--id: `{id}` is not made of letters, digits, `-` and `_`")))
            }
            Some(id) => Ok(id.clone()),
            None => {
                let path = self.folder.canonicalize().unwrap_or_else(|_| self.folder.clone());
                Ok(match slug(&path.file_name().unwrap_or_default().to_string_lossy()) {
                    id if fold(&id).is_empty() => "my-game".to_owned(),
                    id if is_taken(&id) => format!("my-{id}"),
                    id => id,
                })
            }
        }
    }

    /// A script that is there already, with the same content, is shared.
    fn refuse_overwriting(&self, id: &str, files: &Files) -> Outcome {
        let Ok(folder) = Folder::on_disk(&self.folder) else { return Ok(()) };
        let is_in_the_way = |(path, content): &(&String, &Vec<u8>)| {
            self.folder.join(path).symlink_metadata().is_ok()
                && folder.read_bytes(path, limits::FILE_BYTES).ok().as_ref() != Some(content)
        };
        let obstacle = match folder.find_set(id) {
            Some(set) => format!("the set `{set}`; choose another folder, or another --id"),
            None => match files.iter().find(is_in_the_way) {
                Some((path, _)) => format!("a different `{path}`; move it away, or choose another folder"),
                None => return Ok(()),
            },
        };
        Err(Failure::refused(format!("`init` overwrites nothing, and {folder} already has {obstacle}")))
    }
}

fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

fn starter(mode: ModeKind, id: &str) -> Files {
    let template = match mode {
        ModeKind::Clash => CLASH,
        ModeKind::Field => FIELD,
        ModeKind::Siege => SIEGE,
    };
    let file = |(path, text): (&str, &str)| {
        (path.replace("cards/", &format!("cards/{id}/")), text.replace("{name}", id).into())
    };
    template.into_iter().map(file).inserted()
}

/// A set of the selected folder, or else a built-in one.
fn original(context: &Context, set: &str) -> Outcome<Draft> {
    let folders = [context.folder()?, Folder::embedded()];
    folders.iter().find_map(|folder| Some(Draft::read(folder, &folder.find_set(set)?))).ok_or_else(|| {
        let sets = distinct(folders.iter().flat_map(Folder::sets));
        Failure::refused(format!("--from: there is no set `{set}`; {}", hint(set, sets.iter().map(String::as_str))))
    })
}

fn copy_of(draft: &Draft, id: &str) -> Outcome<Files> {
    let mut texts = draft.files()?;
    if let Some(name) = draft.node_of(Section::Set, "name").map(|node| &node.place) {
        texts.insert(name.file().to_owned(), name.file_with(&format!("\"{id}\"")));
    }
    let (old, new) = (format!("cards/{}/", draft.set_id()), format!("cards/{id}/"));
    let moved = |path: String| path.strip_prefix(&old).map_or(path.clone(), |rest| format!("{new}{rest}"));
    let mut files: Files = texts.into_iter().map(|(path, text)| (moved(path), text.into_bytes())).inserted();
    for image in draft.catalog()?.cards.iter().filter_map(|(_, card)| card.image.as_ref()) {
        // One that is missing here is missing in the copy, where `check` warns of it.
        if let Ok(bytes) = draft.folder().read_bytes(image, limits::FILE_BYTES) {
            files.insert(image.clone(), bytes);
        }
    }
    Ok(files)
}
