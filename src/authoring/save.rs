//! Replaces several files so that all change or none does.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use tempfile::NamedTempFile;

use super::Refusal;

pub struct Replacement<'a> {
    /// From the game folder.
    pub path: &'a str,
    /// What it held when it was read. `None` for a new file.
    pub old: Option<&'a [u8]>,
    pub text: &'a str,
}

/// Everything that needs room or rights happens before the first file is touched. What is left is one rename each.
pub fn all_or_none(root: &Path, replacements: &[Replacement]) -> Result<(), Refusal> {
    let refusal =
        |path: &str, error: io::Error| Refusal::new(format!("cannot write {path}: {error}; no file was changed"));
    let mut staged = Vec::new();
    for replacement in replacements {
        staged.push(stage(root, replacement).map_err(|error| refusal(replacement.path, error))?);
    }
    let mut done: Vec<(PathBuf, Option<NamedTempFile>)> = Vec::new();
    for (Staged { target, new, old }, replacement) in staged.into_iter().zip(replacements) {
        if let Err(failed) = new.persist(&target) {
            let stuck: Vec<String> = done.into_iter().filter_map(|(target, old)| undo(&target, old).err()).collect();
            return Err(match stuck[..] {
                [] => refusal(replacement.path, failed.error),
                _ => Refusal::new(format!("cannot write {}: {}; {}", replacement.path, failed.error, stuck.join("; "))),
            });
        }
        done.push((target, old));
    }
    Ok(())
}

fn undo(target: &Path, old: Option<NamedTempFile>) -> Result<(), String> {
    let undone = old.map_or_else(|| fs::remove_file(target), |old| old.persist(target).map(drop).map_err(Into::into));
    undone.map_err(|error| format!("{} is changed and cannot be put back: {error}", target.display()))
}

struct Staged {
    target: PathBuf,
    new: NamedTempFile,
    old: Option<NamedTempFile>,
}

fn stage(root: &Path, replacement: &Replacement) -> io::Result<Staged> {
    let target = real_path(root, &root.join(replacement.path))?;
    let now = match fs::read(&target) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        now => Some(now?),
    };
    if now.as_deref() != replacement.old {
        return Err(io::Error::other("another program changed it meanwhile"));
    }
    let permissions = now.map(|_| fs::metadata(&target)).transpose()?.map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    let beside = |bytes: &[u8]| {
        let directory = target.parent().unwrap_or(root);
        fs::create_dir_all(directory)?;
        // Its name starts with a dot, so a set never loads one that a crash left behind.
        let mut file =
            tempfile::Builder::new().prefix(".saving").make_in(directory, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        permissions.iter().try_for_each(|permissions| file.as_file().set_permissions(permissions.clone()))?;
        file.as_file().sync_all().map(|()| file)
    };
    let new = beside(&encoded_like(replacement.old.unwrap_or_default(), replacement.text))?;
    Ok(Staged { new, old: replacement.old.map(beside).transpose()?, target })
}

/// With links followed, so that a link stays one and none leads out of `root`. The file need not exist.
fn real_path(root: &Path, path: &Path) -> io::Result<PathBuf> {
    let real = match (path.canonicalize(), path.parent(), path.file_name()) {
        (Err(error), Some(parent), Some(name)) if error.kind() == io::ErrorKind::NotFound => {
            real_path(root, parent)?.join(name)
        }
        (real, ..) => real?,
    };
    if real.starts_with(root) { Ok(real) } else { Err(io::Error::other("it leads out of the game folder")) }
}

/// `text` in the encoding of `old`, with a byte order mark if that had one.
fn encoded_like(old: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(old).unwrap_or(match old {
        [_, 0, ..] => (UTF_16LE, 0),
        [0, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let mut bytes = old[..mark].to_vec();
    if encoding == UTF_8 {
        bytes.extend(text.as_bytes());
    } else {
        bytes.extend(text.encode_utf16().flat_map(if encoding == UTF_16LE {
            u16::to_le_bytes
        } else {
            u16::to_be_bytes
        }));
    }
    bytes
}
