//! A game folder: `cards/<set>/**/*.toml` and `scripts/**/*.rhai`, on disk, built in or in memory.
//!
//! Paths are relative to the folder and use `/`. None leads out of it, and hidden files are left out.

mod disk;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::{ReadError, decode};
use crate::order::distinct;
use crate::text::fold;

static BUILT_IN: [(&str, Dir); 2] =
    [("cards", include_dir!("$CARGO_MANIFEST_DIR/cards")), ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts"))];

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Folder {
    base: Base,
    /// These hide the base's files of the same path.
    in_memory: Arc<BTreeMap<String, Arc<[u8]>>>,
}

#[derive(Clone, Debug)]
enum Base {
    /// A canonical path.
    Disk(PathBuf),
    BuiltIn,
    Nothing,
}

impl Folder {
    pub fn on_disk(path: &Path) -> Result<Folder, ReadError> {
        Ok(Folder { base: Base::Disk(path.canonicalize()?), in_memory: Arc::default() })
    }

    /// The sets that ship inside the binary.
    pub fn embedded() -> Folder {
        let mut files = BTreeMap::new();
        for (top, dir) in &BUILT_IN {
            let mut pending = vec![dir];
            while let Some(dir) = pending.pop() {
                pending.extend(dir.dirs());
                files.extend(dir.files().map(|file| {
                    (format!("{top}/{}", file.path().to_string_lossy().replace('\\', "/")), file.contents().into())
                }));
            }
        }
        Folder { base: Base::BuiltIn, in_memory: Arc::new(files) }
    }

    /// A folder of just these paths and texts. It never touches the disk, so they may come from anyone.
    pub fn in_memory(files: impl IntoIterator<Item = (String, String)>) -> Folder {
        Folder { base: Base::Nothing, in_memory: Arc::default() }.with_files(files)
    }

    /// This folder as it would be with these files written.
    pub fn with_files(&self, files: impl IntoIterator<Item = (String, String)>) -> Folder {
        let mut folder = self.clone();
        let files = files.into_iter().map(|(path, text)| (path, text.into_bytes().into()));
        Arc::make_mut(&mut folder.in_memory).extend(files);
        folder
    }

    /// Where it is on disk, if it is.
    pub fn root(&self) -> Option<&Path> {
        if let Base::Disk(root) = &self.base { Some(root) } else { None }
    }

    /// The ids of its sets, sorted: the folders in `cards/` that hold a TOML file.
    pub fn sets(&self) -> Vec<String> {
        let set_of = |path: &str| Some(path.strip_prefix("cards/")?.split_once('/')?.0.to_owned());
        let files = self.list("cards");
        let sets = files.iter().filter(|path| Folder::has_extension(path, "toml")).filter_map(|path| set_of(path));
        distinct(sets)
    }

    /// The set that a person means by `text`.
    pub fn find_set(&self, text: &str) -> Option<String> {
        self.sets().into_iter().filter(|id| fold(id) == fold(text)).min_by_key(|id| id != text)
    }

    /// The paths of a set's TOML files, sorted.
    pub fn set_files(&self, set_id: &str) -> Vec<String> {
        self.list(&format!("cards/{set_id}")).into_iter().filter(|path| Folder::has_extension(path, "toml")).collect()
    }

    /// The paths of all files at any depth under `directory`, sorted.
    pub fn list(&self, directory: &str) -> Vec<String> {
        let prefix = format!("{directory}/");
        let is_listed = |path: &&String| path.starts_with(&prefix) && !path.contains("/.");
        let mut paths: Vec<String> = self.in_memory.keys().filter(is_listed).cloned().collect();
        if let (Some(root), Ok(directory)) = (self.root(), Folder::normalize(directory)) {
            paths.extend(disk::list(root, &directory));
        }
        distinct(paths)
    }

    /// A file's text, decoded. Line ends stay as they are.
    pub fn read(&self, path: &str, limit: usize) -> Result<String, ReadError> {
        decode(&self.read_bytes(path, limit)?, limit)
    }

    pub fn read_bytes(&self, path: &str, limit: usize) -> Result<Vec<u8>, ReadError> {
        match self.in_memory.get(&Folder::normalize(path)?) {
            Some(bytes) if bytes.len() > limit => Err(ReadError::TooLarge { limit }),
            Some(bytes) => Ok(bytes.to_vec()),
            None => super::read_bytes(&self.resolve(path)?, limit),
        }
    }

    /// Whether `path` is a file inside the folder, and if not, why.
    pub fn probe(&self, path: &str) -> Result<(), ReadError> {
        if self.in_memory.contains_key(&Folder::normalize(path)?) { Ok(()) } else { self.resolve(path).map(drop) }
    }

    /// Where an existing file is on disk, with links followed.
    pub fn resolve(&self, path: &str) -> Result<PathBuf, ReadError> {
        disk::resolve(self.root().ok_or(ReadError::Missing)?, &Folder::normalize(path)?)
    }

    /// `path` with `/` between its parts, and without `.` and `..`. It must be relative, and never climb out.
    pub fn normalize(path: &str) -> Result<String, ReadError> {
        if path.starts_with(['/', '\\']) || path.contains(':') {
            return Err(ReadError::Outside);
        }
        let mut parts = Vec::new();
        for part in path.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop().ok_or(ReadError::Outside)?),
                part => parts.push(part),
            }
        }
        Ok(parts.join("/"))
    }

    pub fn has_extension(path: &str, extension: &str) -> bool {
        path.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
    }
}

/// How reports name it.
impl std::fmt::Display for Folder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.base {
            Base::Disk(root) => root.display().fmt(f),
            Base::BuiltIn => f.write_str("the built-in folder"),
            Base::Nothing => f.write_str("the files received"),
        }
    }
}
