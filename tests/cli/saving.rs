//! Every command that writes a file: it replaces only its own kind, and whole or not at all.

use crate::sandbox::{Run, Sandbox};

const CARDS: &str = "cards/ref-clash/cards.toml";
const WRITERS: [&str; 4] = [
    "card sheet -o",
    "sim --players random --games 10 --html",
    "tune smith --players random --games 50 --seed 1 --out",
    "play --players random --record",
];

impl Sandbox {
    /// The files under a folder that are not yet in their places.
    fn temporary_files(&self, folder: &str) -> usize {
        let names = self.path(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        names.filter(|name| name.as_encoded_bytes().starts_with(b".")).count()
    }

    #[cfg(unix)]
    fn run_limited(&self, limit: &str, arguments: &str) -> Run {
        let mut shell = self.program("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit {limit}; exec duelsmith {arguments}")]);
        Run::of(shell, "")
    }
}

#[test]
fn no_file_of_another_kind_is_replaced() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.run("user add ann").succeeds();
    let mut precious = vec!["test.db", CARDS];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("test.db", sandbox.path("link.html")).unwrap();
        precious.push("link.html");
    }
    for file in precious {
        let before = std::fs::read(sandbox.path(file)).unwrap();
        for writer in WRITERS {
            sandbox
                .run(&format!("{writer} {file}"))
                .exits(1)
                .says(&format!("cannot write `{file}`: it exists and is no"));
            assert!(std::fs::read(sandbox.path(file)).unwrap() == before, "`{writer}` changed {file}");
        }
    }
}

#[cfg(unix)]
#[test]
fn an_earlier_result_outlasts_a_failed_write_and_gives_way_to_a_good_one() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for writer in WRITERS {
        let sandbox = Sandbox::with_set("ref-clash");
        sandbox.run(&format!("{writer} result")).succeeds();
        let earlier = sandbox.read("result") + "\n\n\n";
        sandbox.write("result", &earlier);
        std::fs::set_permissions(sandbox.path("result"), PermissionsExt::from_mode(0o640)).unwrap();
        symlink("result", sandbox.path("link")).unwrap();

        sandbox.run_limited("-f 0", &format!("{writer} link")).exits(1).says("cannot write");
        assert_eq!(sandbox.read("result"), earlier, "{writer}");
        sandbox.run(&format!("{writer} link")).succeeds();
        assert!(sandbox.read("result") != earlier && sandbox.path("link").is_symlink(), "{writer}");
        assert_eq!(sandbox.path("result").metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(sandbox.temporary_files(""), 0);
    }
}

#[test]
fn the_name_of_a_folder_makes_no_file() {
    Sandbox::with_set("ref-clash").run("card sheet -o sheets/").exits(1).says("it names a folder");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_into() {
    Sandbox::with_set("ref-clash").run("card sheet smith -o /dev/stdout").succeeds().prints("</html>");
}

#[cfg(unix)]
#[test]
fn the_schema_follows_no_link_to_another_file() {
    let sandbox = Sandbox::with_set("ref-clash");
    let cards = sandbox.read(CARDS);
    std::os::unix::fs::symlink(format!("../{CARDS}"), sandbox.path("scripts/duelsmith.d.rhai")).unwrap();
    sandbox.run("schema --write").exits(1).says("cannot write `scripts/duelsmith.d.rhai`");
    assert!(sandbox.read(CARDS) == cards && !sandbox.path("duelsmith.schema.json").exists());
}

#[cfg(unix)]
mod many_files {
    use super::*;

    const FILES: usize = 600;
    const FOLDER: &str = "cards/ref-clash/imps";

    /// A set with a card in each file, and `edits.csv`, which changes them all.
    fn imps() -> Sandbox {
        let sandbox = Sandbox::with_set("ref-clash");
        let mut edits = "id,attack\n".to_owned();
        for imp in 0..FILES {
            let card = format!("[card.imp{imp}]\nkind = 'monster'\nelement = 'fire'\nattack = 5\n");
            sandbox.write(&format!("{FOLDER}/{imp}.toml"), card);
            edits += &format!("imp{imp},6\n");
        }
        sandbox.write("edits.csv", edits);
        sandbox
    }

    fn changed(sandbox: &Sandbox) -> usize {
        (0..FILES).filter(|imp| sandbox.read(&format!("{FOLDER}/{imp}.toml")).contains("attack = 6")).count()
    }

    #[test]
    fn more_can_be_saved_than_opened() {
        let sandbox = imps();
        sandbox.run_limited("-n 64", "card import edits.csv").succeeds();
        assert_eq!((changed(&sandbox), sandbox.temporary_files(FOLDER)), (FILES, 0));
    }

    #[test]
    fn ctrl_c_changes_all_or_none_and_leaves_nothing_behind() {
        use rustix::process::{Pid, Signal, kill_process};
        let while_writing: fn(&Sandbox) -> bool = |sandbox| sandbox.temporary_files(FOLDER) > 0;
        let while_renaming: fn(&Sandbox) -> bool = |sandbox| sandbox.read(&format!("{FOLDER}/0.toml")).contains("= 6");
        for is_time in [while_writing, while_renaming] {
            let sandbox = imps();
            let mut child = sandbox.command("card import edits.csv --quiet").spawn().unwrap();
            while child.try_wait().unwrap().is_none() {
                if is_time(&sandbox) {
                    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
                    break;
                }
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            let code = child.wait().unwrap().code();
            assert_eq!(sandbox.temporary_files(FOLDER), 0);
            assert!(matches!((code, changed(&sandbox)), (Some(130), 0) | (Some(0 | 130), FILES)), "{code:?}");
        }
    }
}
