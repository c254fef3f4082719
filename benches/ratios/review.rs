//! What `review` costs on the shipped sets, once the models are cached.

use crate::coverage::cases::{items, number};
use crate::sim::json_of;
use crate::speed::yardstick_rate;
use crate::verdict;

const MOST_Y_GAMES: f64 = 20e6;

/// One thread's time stands for the processor time.
pub fn run() {
    let cache = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for set in ["clash", "field", "siege"] {
        let run = |arguments: &str| {
            let mut command = crate::duelsmith();
            command.env("DUELSMITH_CACHE", cache.path());
            command.args(["--dir", env!("CARGO_MANIFEST_DIR"), "--set", set, "--json"]);
            json_of(command.args(arguments.split(' ')))
        };
        run("sim random random --games 2");
        let (before, start) = (yardstick_rate(), std::time::Instant::now());
        let review = run("review --seed 1 --threads 1");
        let seconds = start.elapsed().as_secs_f64();
        let cost = seconds * before.midpoint(yardstick_rate());
        println!(
            "{set}: {} games in {seconds:.0} s on one thread, or {:.1} M Y-games; 20 {}",
            number(&review["timing"]["games"]),
            cost / 1e6,
            verdict(cost <= MOST_Y_GAMES)
        );
        items(&review["findings"]).iter().for_each(|finding| println!("    {}", finding["message"]));
    }
}
