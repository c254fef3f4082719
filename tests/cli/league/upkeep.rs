//! Who can read the database, what stays in it, and checking it without harm.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;

use rusqlite::Connection;

use super::club;
use crate::sandbox::{BINARY, REPOSITORY, Run, Sandbox};

impl Sandbox {
    fn bytes(&self, file: &str) -> Vec<u8> {
        std::fs::read(self.path(file)).unwrap_or_default()
    }

    /// In the database and its log, in use or not.
    fn hashes_on_disk(&self) -> usize {
        // Another process reads them, since closing a file gives up this one's locks on it.
        let bytes = self.program("cat").args(["test.db", "test.db-wal"]).output().unwrap().stdout;
        bytes.windows(9).filter(|bytes| bytes == b"$argon2id").count()
    }

    fn with_format_1() -> Sandbox {
        let sandbox = Sandbox::with_set("ref-clash");
        sandbox.write("test.db", std::fs::read(Path::new(REPOSITORY).join("tests/formats/1/league.db")).unwrap());
        sandbox
    }
}

#[test]
fn only_those_who_may_write_the_database_can_read_it() {
    let mode = |sandbox: &Sandbox, file| sandbox.path(file).metadata().unwrap().permissions().mode() & 0o777;
    let sandbox = club();
    sandbox.run("db backup copy.db").succeeds();
    assert_eq!([mode(&sandbox, "test.db"), mode(&sandbox, "copy.db")], [0o600; 2]);
    for (before, after) in [(0o644, 0o600), (0o664, 0o660), (0o666, 0o666)] {
        let sandbox = Sandbox::with_format_1();
        std::fs::set_permissions(sandbox.path("test.db"), PermissionsExt::from_mode(before)).unwrap();
        let other_program = Connection::open(sandbox.path("test.db")).unwrap();
        other_program.execute_batch("DELETE FROM offers").unwrap();
        sandbox.run("user list").succeeds();
        assert_eq!(["test.db", "test.db-wal"].map(|file| mode(&sandbox, file)), [after; 2]);
    }
}

#[test]
fn a_hash_that_is_no_longer_needed_leaves_the_disk_while_the_database_is_in_use() {
    let sandbox = club();
    let server = Connection::open(sandbox.path("test.db")).unwrap();
    server.execute_batch("SELECT count(*) FROM users").unwrap();
    for (command, hashes) in [
        ("user passwd ann --password-stdin", 1),
        ("user passwd bob --password-stdin", 2),
        ("user passwd ann --password-stdin", 2),
        ("user remove ann", 1),
        ("user passwd bob --clear", 0),
    ] {
        sandbox.run_with_input(command, "swordfish\n").succeeds();
        assert_eq!(sandbox.hashes_on_disk(), hashes, "after `{command}`");
    }
}

#[test]
fn the_upgrade_erases_the_hashes_that_format_1_left_behind() {
    let sandbox = Sandbox::with_format_1();
    let remove = "UPDATE users SET password_hash = NULL;
                  INSERT INTO users VALUES (9, 'gone', 'gone', '$argon2id$old'); DELETE FROM users WHERE id = 9";
    Connection::open(sandbox.path("test.db")).unwrap().execute_batch(remove).unwrap();
    assert!(sandbox.hashes_on_disk() > 0);
    sandbox.run("user list").succeeds();
    assert_eq!(sandbox.hashes_on_disk(), 0);
}

#[test]
fn an_emptied_file_is_neither_sound_nor_worth_a_backup() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("test.db", "");
    for _ in ["without a byte", "with only a header"] {
        sandbox.refuses("db check", "is empty");
        sandbox.refuses("db backup copy.db", "is empty");
        Connection::open(sandbox.path("test.db")).unwrap().execute_batch("VACUUM").unwrap();
    }
}

#[test]
fn checking_and_copying_change_nothing_and_need_no_right_to_write() {
    let sandbox = Sandbox::with_format_1();
    let (backup, before) = ("old backups?/#1 100%.db", sandbox.bytes("test.db"));
    std::fs::create_dir(sandbox.path("old backups?")).unwrap();
    sandbox.run(&format!("db backup '{backup}'")).succeeds();
    assert_eq!(sandbox.json("db check")["format"], 1);
    assert!(sandbox.bytes("test.db") == before && !sandbox.path("test.db-wal").exists());

    let (copied, mut check) = (sandbox.bytes(backup), sandbox.command(&format!("db check --db '{backup}'")));
    let set_mode = |path: &str, mode| {
        std::fs::set_permissions(sandbox.path(path), PermissionsExt::from_mode(mode)).unwrap();
    };
    if rustix::process::geteuid().is_root() {
        // Root may write anything, so `nobody` checks, with a binary that it can reach.
        set_mode("", 0o755);
        std::fs::copy(BINARY, sandbox.path("binary")).unwrap();
        check = sandbox.program("./binary");
        check.args(["db", "check", "--db", backup]).uid(65_534);
    }
    set_mode(backup, 0o444);
    set_mode("old backups?", 0o555);
    let run = Run::of(check, "");
    set_mode("old backups?", 0o755);
    run.succeeds().prints("is sound: 3 users");
    assert!(sandbox.bytes(backup) == copied && sandbox.path("old backups?").read_dir().unwrap().count() == 1);
}
