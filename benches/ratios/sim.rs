//! One run of `duelsmith sim`, and what it took.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Sim<'a> {
    pub folder: &'a Path,
    pub set: &'a str,
    pub decks: [&'a str; 2],
    pub players: &'a str,
    pub games: u64,
    pub threads: u32,
    pub is_compiled: bool,
}

impl<'a> Sim<'a> {
    /// On the frozen sets, on one thread.
    pub fn of(set: &'a str, decks: [&'a str; 2], players: &'a str, games: u64) -> Sim<'a> {
        Sim { folder: Path::new(crate::FIXTURES), set, decks, players, games, threads: 1, is_compiled: true }
    }

    pub fn command(self) -> Command {
        let mut command = crate::duelsmith();
        command.arg("--dir").arg(self.folder).args(["--set", self.set, "--json", "sim"]).args(self.decks);
        command.args(["--players", self.players, "--seed", "1"]);
        command.args(["--games", &self.games.to_string(), "--threads", &self.threads.to_string()]);
        command.args((!self.is_compiled).then_some("--no-memo"));
        command
    }

    pub fn report(self) -> Value {
        json_of(&mut self.command())
    }

    /// By the command's own clock, which leaves out loading the set but not compiling or warming it up.
    pub fn games_per_second(self) -> f64 {
        self.report()["timing"]["games_per_second"].as_f64().unwrap()
    }

    pub fn cost(self) -> (f64, Option<f64>) {
        cost_of(&mut self.command())
    }
}

/// The whole process's seconds, and its peak resident memory in MiB where Linux tells it.
pub fn cost_of(command: &mut Command) -> (f64, Option<f64>) {
    let start = Instant::now();
    let mut process = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peak = None;
    loop {
        peak = peak_mib(process.id()).or(peak);
        if let Some(status) = process.try_wait().unwrap() {
            assert!(status.success());
            return (start.elapsed().as_secs_f64(), peak);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn json_of(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

pub fn peak_mib(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kib.parse::<f64>().ok()? / 1024.0)
}
