//! League commands on a database of 10,000 users and 100,000 battles, against one with two users and none.

use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use crate::{FIXTURES, median, verdict};

const PAIRS: usize = 41;
const REAL_BATTLES: u32 = 50;
const TARGET: f64 = 2.0;

/// Copies the real battles' replays over new pairings, with `ann` in one battle of every 50.
const GROW: &str = "
    BEGIN;
    CREATE TEMP TABLE numbers AS
        WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 100000) SELECT n FROM counted;
    CREATE TEMP TABLE played AS SELECT * FROM battles JOIN replays ON battle = id;
    INSERT INTO users (id, name, name_key) SELECT n, 'user' || n, 'user' || n FROM numbers WHERE n BETWEEN 3 AND 10000;
    INSERT INTO accounts SELECT id, id, (SELECT set_key FROM accounts), 10, 100, 0, 0, 0 FROM users WHERE id > 2;
    INSERT INTO holdings SELECT accounts.id, card_key, card, deck_position, NULL
        FROM accounts, holdings WHERE accounts.id > 2 AND holdings.account = 1;
    INSERT INTO battles SELECT n, set_key, a.id, b.id, a.name, b.name, winner, rounds, played_at
        FROM numbers JOIN played ON played.id = 1 + n % 50
        JOIN users a ON a.id = iif(n % 50 = n / 50 % 50, 1, 2 + n % 4999) JOIN users b ON b.id = 5001 + n * 7 % 5000
        WHERE n > 50;
    INSERT INTO replays SELECT n, document FROM numbers JOIN played ON played.id = 1 + n % 50 WHERE n > 50;
    UPDATE accounts SET (wins, losses, draws) = (
        SELECT total(winner = iif(user_a = user, 'a', 'b')), total(winner = iif(user_a = user, 'b', 'a')),
               total(winner = 'draw')
        FROM battles WHERE user_a = user OR user_b = user);
    UPDATE accounts SET elo = 100 + 5 * wins - 10 * losses, credits = 10 + wins;
    COMMIT;";

pub fn run() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [empty, full] = ["empty.db", "full.db"].map(|file| folder.path().join(file));
    for database in [&empty, &full] {
        for (user, deck) in [("ann", "horde"), ("bob", "drakes")] {
            time(database, &format!("user add {user}"));
            time(database, &format!("user grant {user} {deck}"));
            time(database, &format!("deck set {user} {deck}"));
        }
    }
    for seed in 0..REAL_BATTLES {
        time(&full, &format!("battle ann bob --players greedy --seed {seed}"));
    }
    rusqlite::Connection::open(&full).unwrap().execute_batch(GROW).unwrap();
    time(&full, "db check");
    println!("The full database has {} MiB", full.metadata().unwrap().len() >> 20);

    // The reads come first, while the empty database is still empty.
    for command in ["history ann", "scoreboard", "battle ann bob --players greedy --seed RUN", "pack buy buyerRUN"] {
        let timed = |database: &Path, run: usize| {
            if command.contains("buyer") {
                time(database, &format!("user add buyer{run}"));
            }
            time(database, &command.replace("RUN", &run.to_string()))
        };
        let pairs: Vec<[f64; 2]> = (0..PAIRS).map(|run| [timed(&empty, run), timed(&full, run)]).collect();
        let middle = |of: fn(&[f64; 2]) -> f64| median(pairs.iter().map(of).collect());
        let (before, after, ratio) = (middle(|pair| pair[0]), middle(|pair| pair[1]), middle(|pair| pair[1] / pair[0]));
        let verdict = verdict(ratio <= TARGET);
        println!(
            "{command:44} empty {before:5.1} ms, full {after:5.1} ms, ratio {ratio:.2} (at most {TARGET}: {verdict})"
        );
    }
}

/// Milliseconds from start to exit.
fn time(database: &Path, arguments: &str) -> f64 {
    let mut command = crate::duelsmith();
    command.args(["--dir", FIXTURES, "--set", "ref-clash", "--db"]);
    command.arg(database).args(arguments.split(' ')).stdout(Stdio::null());
    let started = Instant::now();
    let end = command.output().unwrap();
    assert!(end.status.success(), "`{arguments}` failed: {}", String::from_utf8_lossy(&end.stderr));
    started.elapsed().as_secs_f64() * 1000.0
}
