use rusqlite::Connection;

use super::*;

const START: Standing = Standing { credits: 10, elo: 100, wins: 0, losses: 0, draws: 0 };

fn scratch() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.db");
    (folder, path)
}

/// With ann, who has `elf` in her deck and `ork` on offer.
fn small_league(path: &Path) -> (Store, AccountId) {
    let store = Store::open(path).unwrap().for_set("a-uid", SetHome { id: "set".to_owned(), folder: None });
    let fill = |tx: &Tx| {
        let account = tx.insert_account(tx.insert_user("ann", "ann")?, START)?;
        tx.insert_holding(account, "elf")?;
        tx.insert_holding(account, "ork")?;
        tx.replace_deck(account, ["elf"])?;
        tx.insert_offer(account, "ork", &Wants::Credits(1)).map(|_| account)
    };
    let account = store.write(fill).unwrap();
    (store, account)
}

#[test]
fn constraints_hold_the_invariants_by_themselves() {
    let (_folder, path) = scratch();
    let (store, account) = small_league(&path);
    let refused = |work: &dyn Fn(&Tx) -> Result<()>| store.write(work).unwrap_err().to_string();
    assert!(refused(&|tx| tx.insert_holding(account, "ELF")).contains("UNIQUE"));
    assert!(refused(&|tx| tx.insert_user("Ann", "ann").map(drop)).contains("UNIQUE"));
    assert!(refused(&|tx| tx.update_standing(account, Standing { credits: -1, ..START })).contains("credits >= 0"));
    assert!(refused(&|tx| tx.replace_deck(account, ["ork"])).contains("never_in_a_deck_and_on_offer"));
    assert!(refused(&|tx| tx.insert_offer(account, "elf", &Wants::Credits(1)).map(drop)).contains("never_in_a_deck"));
    assert!(refused(&|tx| tx.insert_holding(AccountId(99), "elf")).contains("FOREIGN KEY"));
    assert_eq!(store.read(|tx| tx.breaches()).unwrap(), [""; 0]);
    assert_eq!(store.read(|tx| tx.holdings(account)).unwrap()[0].deck_position, Some(1));
}

#[test]
fn the_check_finds_what_constraints_cannot() {
    let (_folder, path) = scratch();
    let (store, _) = small_league(&path);
    store.connection.execute_batch("UPDATE accounts SET wins = 2; DELETE FROM holdings WHERE card = 'ork'").unwrap();
    let expected = [
        "offer 1 has no card of its seller",
        "in set `set`, ann has a record of 2-0-0, and their battles add up to 0-0-0",
    ];
    assert_eq!(store.read(|tx| tx.breaches()).unwrap(), expected);
}

#[test]
fn opening_and_reading_go_on_while_another_writes() {
    let (_folder, path) = scratch();
    let (store, _) = small_league(&path);
    let seen = store.write(|tx| {
        tx.insert_user("bob", "bob")?;
        Store::open(&path)?.read(|tx| tx.user_names())
    });
    assert_eq!(seen.unwrap(), ["ann"]);
}

#[test]
fn commits_are_synced_to_disk() {
    let (_folder, path) = scratch();
    let store = Store::open(&path).unwrap();
    let level: i64 = store.connection.query_row("PRAGMA synchronous", [], |row| row.get(0)).unwrap();
    assert_eq!(level, 2, "FULL");
}

#[test]
fn a_full_disk_undoes_the_whole_transaction() {
    let (_folder, path) = scratch();
    let (store, account) = small_league(&path);
    store.connection.execute_batch("PRAGMA max_page_count = 1").unwrap();
    let error = store.write(|tx| (0..10_000).try_for_each(|card| tx.insert_holding(account, &format!("card{card}"))));
    assert!(error.unwrap_err().to_string().contains("the disk is full"));
    assert_eq!(store.read(|tx| tx.holdings(account)).unwrap().len(), 2);
}

#[test]
fn a_removed_users_id_is_not_given_out_again() {
    let (_folder, path) = scratch();
    let ids = Store::open(&path).unwrap().write(|tx| {
        let first = tx.insert_user("ann", "ann")?;
        tx.delete_user(first)?;
        tx.insert_user("ann", "ann").map(|second| (first, second))
    });
    let (first, second) = ids.unwrap();
    assert_ne!(first, second);
}

/// Opens the file, which must fail, and must leave the folder as it was.
fn refusal(path: &Path) -> Error {
    let files = || {
        let paths = std::fs::read_dir(path.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
        // The shared-memory index is scratch space, which any reader rebuilds.
        let kept = paths.filter(|file| !file.to_string_lossy().ends_with("-shm"));
        kept.map(|file| (file.clone(), std::fs::read(file).unwrap())).collect::<std::collections::BTreeMap<_, _>>()
    };
    let before = files();
    let error = Store::open(path).unwrap_err();
    assert!(before == files(), "{error}");
    error
}

#[test]
fn other_files_are_left_as_they_are() {
    for content in ["\n".to_owned(), "my notes\n".to_owned(), "my notes\n".repeat(1000)] {
        let (_folder, path) = scratch();
        std::fs::write(&path, content).unwrap();
        assert!(matches!(refusal(&path), Error::Foreign(_)));
    }
    for script in
        ["CREATE TABLE users (name)", "PRAGMA user_version = 1", "PRAGMA journal_mode = WAL; CREATE TABLE t (x)"]
    {
        let (_folder, path) = scratch();
        Connection::open(&path).unwrap().execute_batch(script).unwrap();
        assert!(matches!(refusal(&path), Error::Foreign(_)));
    }
}

#[test]
fn a_newer_format_is_left_as_it_is_even_in_a_log_that_was_never_merged() {
    for keeps_log in [false, true] {
        let (_folder, path) = scratch();
        let (store, _) = small_league(&path);
        store.connection.execute_batch("PRAGMA user_version = 99").unwrap();
        store
            .connection
            .set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keeps_log)
            .unwrap();
        drop(store);
        assert!(matches!(refusal(&path), Error::Newer { found: 99, .. }));
    }
}

/// Rows move between pages as the table fills and empties, and leave copies on the way.
#[test]
fn no_copy_of_an_erased_hash_stays_among_many_users() {
    let (_folder, path) = scratch();
    let (store, mut rng) = (Store::open(&path).unwrap(), crate::rng::Rng::new(1));
    let hash = |user: UserId| format!("$argon2id{:06}{}", user.0, "x".repeat(82));
    let register = |tx: &Tx| (0..400).map(|name| tx.insert_user(&name.to_string(), &name.to_string())).collect();
    let mut users: Vec<UserId> = store.write::<_, Error>(register).unwrap();
    rng.shuffle(&mut users);
    store.write(|tx| users.iter().try_for_each(|&user| tx.set_password_hash(user, Some(&hash(user))))).unwrap();
    rng.shuffle(&mut users);
    while !users.is_empty() {
        let leavers = users.split_off(users.len() - 40);
        store.write(|tx| leavers.iter().try_for_each(|&user| tx.delete_user(user))).unwrap();
        store.empty_log().unwrap();
        let file = std::fs::read(&path).unwrap();
        let found = file.windows(15).filter_map(|bytes| str::from_utf8(bytes.strip_prefix(b"$argon2id")?).ok());
        let mut found: Vec<UserId> = found.map(|id| UserId(id.parse().unwrap())).collect();
        found.sort();
        users.sort();
        assert_eq!(found, users);
        rng.shuffle(&mut users);
    }
}

#[test]
fn the_upgrade_keeps_passwords() {
    let (_folder, path) = scratch();
    std::fs::write(&path, include_bytes!("../../tests/formats/1/league.db")).unwrap();
    Connection::open(&path)
        .unwrap()
        .execute_batch("UPDATE users SET password_hash = iif(id = 2, 'hash', NULL)")
        .unwrap();
    let store = Store::open(&path).unwrap();
    let hashes = [1, 2].map(|id| store.read(|tx| tx.password_hash(UserId(id))).unwrap());
    assert_eq!(hashes, [None, Some("hash".to_owned())]);
}
