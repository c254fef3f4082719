//! The only writer of files. A [`Batch`] writes each one beside its place and then renames it, so a file is
//! whole or as it was, and several change together or not at all. Every file says what it may replace.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The temporary files and new folders of unfinished batches, oldest first, each with its batch's number.
/// Whatever makes or renames one holds the lock.
static UNFINISHED: Mutex<Vec<(u64, PathBuf)>> = Mutex::new(Vec::new());

/// What may be in a file's place already.
#[derive(Clone, Copy)]
pub enum Replaces<'a> {
    Nothing,
    /// What the file held when it was read.
    Exactly(&'a [u8]),
    /// An empty file, or one of this kind.
    Kind(Kind),
}

#[derive(Clone, Copy)]
pub struct Kind {
    /// As in "it is no replay".
    pub noun: &'static str,
    /// Gets the file's path with links followed.
    pub includes: fn(&Path) -> bool,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write `{}`: {cause}", path.display())]
pub struct Error {
    path: PathBuf,
    cause: io::Error,
}

/// Dropping one that was not committed leaves no trace of it.
pub struct Batch {
    number: u64,
    root: Option<PathBuf>,
    staged: Vec<Staged>,
}

/// Holds no open file, so a batch may have more than a process can open.
struct Staged {
    path: PathBuf,
    target: PathBuf,
    new: PathBuf,
    /// A second name for the file that is replaced, to put it back by.
    old: Option<PathBuf>,
}

impl Batch {
    /// For paths as people give them, in folders that exist.
    pub fn new() -> Batch {
        static BATCHES: AtomicU64 = AtomicU64::new(0);
        Batch { number: BATCHES.fetch_add(1, Ordering::Relaxed), root: None, staged: Vec::new() }
    }

    /// For paths from `root`, which no link may lead out of. Missing folders are made.
    pub fn within(root: &Path) -> Batch {
        let mut batch = Batch::new();
        batch.root = Some(root.to_owned());
        batch
    }

    /// Does all that needs room or rights, and touches nothing at `path`.
    pub fn add(&mut self, path: impl AsRef<Path>, replaces: Replaces, content: &[u8]) -> Result<(), Error> {
        self.add_with(path.as_ref(), replaces, |mut file, _| file.write_all(content))
    }

    /// Like [`Batch::add`], with `fill` to write the content into an empty file, which it also gets the path of.
    pub fn add_with(
        &mut self,
        path: &Path,
        replaces: Replaces,
        fill: impl FnOnce(&File, &Path) -> io::Result<()>,
    ) -> Result<(), Error> {
        let stage = || {
            let target = self.target(path)?;
            let present = replaceable(&target, replaces)?;
            let (file, new) = self.beside(&target, |name| File::create_new(name))?;
            present.iter().try_for_each(|present| take_after(&file, present))?;
            fill(&file, &new)?;
            file.sync_all()?;
            let keep = |name: &Path| match fs::hard_link(&target, name) {
                // Not every file system has links.
                Err(error) if error.kind() != ErrorKind::AlreadyExists => fs::copy(&target, name).map(drop),
                linked => linked,
            };
            let old = present.map(|_| self.beside(&target, keep)).transpose()?.map(|((), name)| name);
            Ok(Staged { path: path.to_owned(), target, new, old })
        };
        let staged = stage().map_err(|cause| Error { path: path.to_owned(), cause })?;
        self.staged.push(staged);
        Ok(())
    }

    /// Puts every file in its place, or none.
    pub fn commit(self) -> Result<(), Error> {
        let mut unfinished = unfinished();
        for (done, staged) in self.staged.iter().enumerate() {
            if let Err(mut cause) = staged.put() {
                for Staged { path, target, old, .. } in &self.staged[..done] {
                    let undone = old.as_ref().map_or_else(|| fs::remove_file(target), |old| fs::rename(old, target));
                    if let Err(error) = undone {
                        cause = io::Error::other(format!("{cause}; `{}` stays changed: {error}", path.display()));
                    }
                }
                return Err(Error { path: staged.path.clone(), cause });
            }
        }
        // The new folders have files in them now, and stay.
        sweep(&mut unfinished, |batch| batch == self.number);
        Ok(())
    }

    /// With links followed, so that a link stays one.
    fn target(&self, path: &Path) -> io::Result<PathBuf> {
        let Some(root) = &self.root else {
            if path.to_string_lossy().ends_with(std::path::is_separator) {
                return Err(io::Error::other("it names a folder"));
            }
            let target = real_path(path)?;
            return match target.parent().is_some_and(Path::is_dir) {
                true => Ok(target),
                false => Err(io::Error::other("its folder does not exist")),
            };
        };
        let target = real_path(&root.join(path))?;
        if !target.starts_with(real_path(root)?) {
            return Err(io::Error::other("it leads out of the game folder"));
        }
        let missing: Vec<&Path> = target.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
        for folder in missing.into_iter().rev() {
            let mut unfinished = unfinished();
            fs::create_dir_all(folder)?;
            unfinished.push((self.number, folder.to_owned()));
        }
        Ok(target)
    }

    /// Makes a temporary file. Its name starts with a dot, so a set never loads one that a crash left behind.
    fn beside<T>(&self, target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, PathBuf)> {
        let mut unfinished = unfinished();
        let made = tempfile::Builder::new().prefix(".saving").make_in(target.with_file_name(""), make)?;
        let (made, name) = made.keep()?;
        unfinished.push((self.number, name.clone()));
        Ok((made, name))
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        sweep(&mut unfinished(), |batch| batch == self.number);
    }
}

impl Staged {
    fn put(&self) -> io::Result<()> {
        match self.old {
            Some(_) => fs::rename(&self.new, &self.target),
            // Another program may have made the file since it was found missing.
            None => Ok(tempfile::TempPath::try_from_path(&self.new)?.persist_noclobber(&self.target)?),
        }
    }
}

/// Writes one file that a person has named. A pipe or a device is written into, since it cannot be replaced.
pub fn file(path: &Path, replaces: Replaces, content: &[u8]) -> Result<(), Error> {
    file_with(path, replaces, |mut file| file.write_all(content))
}

/// Like [`file`], with `fill` to write the content bit by bit.
pub fn file_with(path: &Path, replaces: Replaces, fill: impl FnOnce(&File) -> io::Result<()>) -> Result<(), Error> {
    if is_stream(path) {
        return File::create(path).and_then(|file| fill(&file)).map_err(|cause| Error { path: path.to_owned(), cause });
    }
    let mut batch = Batch::new();
    batch.add_with(path, replaces, |file, _| fill(file))?;
    batch.commit()
}

/// Fails now if [`file`] would, and changes nothing.
pub fn probe(path: &Path, replaces: Replaces) -> Result<(), Error> {
    // To open a pipe and close it would end its reader.
    if is_stream(path) { Ok(()) } else { Batch::new().add(path, replaces, &[]) }
}

/// For a process that is about to end: lets a commit finish, takes back every other batch, and blocks all saving.
pub fn abandon() {
    let mut unfinished = unfinished();
    sweep(&mut unfinished, |_| true);
    std::mem::forget(unfinished);
}

fn unfinished() -> MutexGuard<'static, Vec<(u64, PathBuf)>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn sweep(unfinished: &mut Vec<(u64, PathBuf)>, is_over: impl Fn(u64) -> bool) {
    let paths: Vec<_> = unfinished.extract_if(.., |(batch, _)| is_over(*batch)).collect();
    for (_, path) in paths.iter().rev() {
        // It fails for a file that was renamed, and for a folder that is in use.
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
    }
}

/// `/dev/stdout` may also stand for a file that has no name any more.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_dir() && (!found.is_file() || path.canonicalize().is_err()))
}

/// The canonical path of something that need not exist.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Err(_), ..) if path.is_symlink() => Err(io::Error::other(format!("{} is a broken link", path.display()))),
        (Err(error), Some(parent), Some(name)) if error.kind() == ErrorKind::NotFound => {
            Ok(real_path(parent)?.join(name))
        }
        (real, ..) => real,
    }
}

/// What is at `target`, unless that has to stay.
fn replaceable(target: &Path, replaces: Replaces) -> io::Result<Option<fs::Metadata>> {
    let present = match target.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        present => Some(present?),
    };
    let objection = match (&present, replaces) {
        (Some(present), _) if present.is_dir() => "it is a folder".to_owned(),
        (Some(_), Replaces::Nothing) => "it exists already".to_owned(),
        (Some(present), _) if !present.is_file() => "it is not a file".to_owned(),
        (_, Replaces::Exactly(read)) if present.is_none() || fs::read(target)? != read => {
            "another program changed it meanwhile".to_owned()
        }
        (Some(present), Replaces::Kind(kind)) if present.len() > 0 && !(kind.includes)(target) => {
            format!("it exists and is no {}; name another file", kind.noun)
        }
        (Some(present), _) if present.permissions().readonly() => "it is read-only".to_owned(),
        _ => return Ok(present),
    };
    Err(io::Error::other(objection))
}

/// Gives `file` the rights of the one that it replaces.
fn take_after(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root can give a file away, and only a member to a group.
        let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    }
    file.set_permissions(old.permissions())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let mut names: Vec<_> =
            fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn a_file_that_appears_before_the_commit_stays_and_the_rest_is_put_back() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("a"), "old").unwrap();
        let mut batch = Batch::within(root.path());
        batch.add("a", Replaces::Exactly(b"old"), b"new").unwrap();
        batch.add("deep/er/b", Replaces::Nothing, b"new").unwrap();
        batch.add("c", Replaces::Nothing, b"new").unwrap();
        fs::write(root.path().join("c"), "theirs").unwrap();
        assert!(batch.commit().unwrap_err().to_string().starts_with("cannot write `c`"));
        assert_eq!(names(root.path()), ["a", "c"]);
        assert_eq!(["a", "c"].map(|name| fs::read_to_string(root.path().join(name)).unwrap()), ["old", "theirs"]);
    }

    #[test]
    fn a_file_that_changed_or_went_since_it_was_read_is_refused() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("edited"), "theirs").unwrap();
        for name in ["edited", "removed"] {
            let error = Batch::within(root.path()).add(name, Replaces::Exactly(b"old"), b"new").unwrap_err();
            assert!(error.to_string().ends_with("changed it meanwhile"), "{error}");
        }
        assert_eq!(names(root.path()), ["edited"]);
    }
}
