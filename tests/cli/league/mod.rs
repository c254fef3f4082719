mod cards;
mod concurrency;
mod copies;
mod database;
mod deck_exports;
mod decks;
mod docs;
mod identity;
mod owners;
mod play;
mod rated;
mod siege;
mod siege_prompt;
#[cfg(target_os = "linux")]
mod terminal;
mod trades;
#[cfg(unix)]
mod upkeep;
mod users;

use serde_json::Value;

use crate::sandbox::{Run, Sandbox};

/// A league of the frozen clash set, in which ann plays `horde` and bob plays `plain`.
fn club() -> Sandbox {
    let sandbox = Sandbox::with_set("ref-clash");
    for (user, deck) in [("ann", "horde"), ("bob", "plain")] {
        sandbox.run(&format!("user add {user}")).succeeds();
        sandbox.run(&format!("user grant {user} {deck}")).succeeds();
        sandbox.run(&format!("deck set {user} {deck}")).succeeds();
    }
    sandbox
}

/// One key of each object in a JSON array.
fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

impl Sandbox {
    /// The ids of the cards that a command lists.
    #[track_caller]
    fn card_ids(&self, arguments: &str) -> Vec<String> {
        each(&self.json(arguments)["cards"], "id").into_iter().map(str::to_owned).collect()
    }

    #[track_caller]
    fn figure(&self, user: &str, key: &str) -> i64 {
        self.json(&format!("user show {user}"))[key].as_i64().unwrap()
    }

    /// Asserts exit 1 with `reason`, and that not a byte of the database changed.
    #[track_caller]
    fn refuses(&self, arguments: &str, reason: &str) -> Run {
        self.refuses_input(arguments, "", reason)
    }

    #[track_caller]
    fn refuses_input(&self, arguments: &str, input: &str, reason: &str) -> Run {
        let database = || std::fs::read(self.path("test.db")).ok();
        let before = database();
        let run = self.run_with_input(arguments, input).exits(1).says(reason);
        assert!(before == database(), "`{arguments}` changed the database");
        assert_eq!(run.stdout, "");
        run
    }

    /// Adds TOML to the clash set.
    fn extend_set(&self, toml: &str) {
        self.write("cards/ref-clash/extra.toml", toml);
    }
}
