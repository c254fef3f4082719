//! The `--watch` flag.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::cli::{Context, Failure, Format, Outcome, interrupt};
use crate::content::Folder;

const POLL: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct WatchArg {
    /// Run again whenever a card file, script or patch file changes
    #[arg(long)]
    pub watch: bool,
}

impl WatchArg {
    /// Runs `command` once, or with `--watch` until the process is stopped. It must load its cards
    /// anew each time. `also` may name more files to watch; text that is no file does no harm.
    pub fn repeat(self, context: &Context, also: &[String], mut command: impl FnMut() -> Outcome) -> Outcome {
        if !self.watch {
            return command();
        }
        let folder = context.folder_on_disk()?;
        let look = || stamps(&folder, context.globals.patch.iter().chain(also));
        loop {
            // Taken first, so that a file saved during the run is noticed.
            let mut seen = look();
            if context.output.format == Format::People && std::io::stdout().is_terminal() {
                print!("\x1b[2J\x1b[H");
            }
            match command() {
                // Wrong usage and Ctrl-C are nothing that a saved file could mend.
                Err(failure) if matches!(failure.exit_code, 2 | 130) => return Err(failure),
                Err(failure) => failure.message.iter().for_each(|message| context.output.error(message)),
                Ok(()) => {}
            }
            if interrupt::release() {
                return Err(Failure::interrupted("interrupted"));
            }
            context.output.note(&format!("Watching {folder} for changes; Ctrl-C stops."));
            // Editors save in several steps, so the files must also have come to rest.
            let mut has_changed = false;
            loop {
                std::thread::sleep(POLL);
                let now = look();
                if has_changed && now == seen {
                    break;
                }
                has_changed |= now != seen;
                seen = now;
            }
        }
    }
}

/// Each watched file, with its size and the time of its last change if it exists.
fn stamps<'a>(folder: &Folder, others: impl Iterator<Item = &'a String>) -> Vec<(PathBuf, Option<(u64, SystemTime)>)> {
    let inside = ["cards", "scripts"].into_iter().flat_map(|directory| folder.list(directory));
    let content = inside.filter(|path| Folder::has_extension(path, "toml") || Folder::has_extension(path, "rhai"));
    let stamp = |path: PathBuf| {
        let stamp = path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
        (path, stamp)
    };
    content.filter_map(|path| Some(folder.root()?.join(path))).chain(others.map(PathBuf::from)).map(stamp).collect()
}
