//! The binary embeds the shipped sets, so a new or changed card file must rebuild it. It also gets a hash of
//! the code that decides what a training gives, so that it never takes a cached model of another build's rules.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

const ENGINE: [&str; 7] =
    ["src/rng.rs", "src/catalog", "src/battle", "src/mode", "src/bot/learned", "src/script", "src/training"];

fn main() -> std::io::Result<()> {
    for path in ["cards", "scripts"].iter().chain(&ENGINE) {
        println!("cargo::rerun-if-changed={path}");
    }
    let mut hash = DefaultHasher::new();
    ENGINE.iter().try_for_each(|path| feed(Path::new(path), &mut hash))?;
    println!("cargo::rustc-env=DUELSMITH_ENGINE={:016x}", hash.finish());
    Ok(())
}

fn feed(path: &Path, hash: &mut DefaultHasher) -> std::io::Result<()> {
    if path.is_file() {
        return std::fs::read(path).map(|bytes| bytes.hash(hash));
    }
    let mut paths = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| feed(path, hash))
}
