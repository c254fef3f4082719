//! A scratch folder in which the binary runs, cut off from the user's own settings and database.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_duelsmith");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
/// A game folder with the frozen sets `ref-clash` and `ref-field`.
pub const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

pub struct Sandbox {
    folder: tempfile::TempDir,
    set: Option<String>,
}

impl Sandbox {
    /// An empty folder, so commands use the built-in sets.
    pub fn empty() -> Sandbox {
        Sandbox { folder: tempfile::tempdir().unwrap(), set: None }
    }

    /// A copy of the fixtures, which the test may edit, with one set selected.
    pub fn with_set(set: &str) -> Sandbox {
        Sandbox { set: Some(set.to_owned()), ..Sandbox::with_fixtures() }
    }

    /// A copy of the frozen sets `full-field` and `full-clash`, which use the whole card language, with one selected.
    pub fn with_language(set: &str) -> Sandbox {
        let sandbox = Sandbox { set: Some(set.to_owned()), ..Sandbox::empty() };
        copy_folder(&Path::new(REPOSITORY).join("tests/language"), sandbox.folder.path());
        sandbox
    }

    /// A copy of the fixtures, with no set selected.
    pub fn with_fixtures() -> Sandbox {
        let sandbox = Sandbox::empty();
        copy_folder(Path::new(FIXTURES), sandbox.folder.path());
        sandbox
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), content).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let content = self.read(file);
        assert!(content.contains(old), "{file} has no {old:?}");
        self.write(file, content.replacen(old, new, 1));
    }

    /// Any program, run here with `duelsmith` on its path `test.db` as the database, and a quick bot
    /// wherever none is named.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let mut path = vec![Path::new(BINARY).parent().unwrap().to_owned()];
        path.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()));
        command.current_dir(self.folder.path()).env("PATH", std::env::join_paths(path).unwrap());
        command.env("DUELSMITH_DB", self.path("test.db")).env_remove("DUELSMITH_DIR").env_remove("CLICOLOR_FORCE");
        command.env("DUELSMITH_BOT", "greedy").env("DUELSMITH_CACHE", self.path("cache"));
        match &self.set {
            Some(set) => command.env("DUELSMITH_SET", set),
            None => command.env_remove("DUELSMITH_SET"),
        };
        command
    }

    /// The binary with `arguments`, which are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(arguments).expect("balanced quotes"));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Run {
        Run::of(self.command(arguments), input)
    }

    /// The result of a command that must succeed, run with `--json`.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        self.run(&format!("--json {arguments}")).succeeds().json()
    }
}

pub fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::write(to.join(entry.file_name()), std::fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(mut command: Command, input: &str) -> Run {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may rightly exit without reading it all.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn succeeds(self) -> Run {
        self.exits(0)
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout holds `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Run {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    /// Asserts that stderr holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Run {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{}", self.stdout))
    }
}

/// Whether the prompt tells an event: it leaves out draws, and changes that leave a number as it was.
pub fn is_told(event: &serde_json::Value) -> bool {
    let changes_nothing = event["type"] == "change" && event["before"].is_number() && event["before"] == event["after"];
    let verb = event["verb"].as_str().unwrap_or_default();
    event["type"] != "draw" && !(changes_nothing && ["add_", "scale_", "set_"].iter().any(|it| verb.starts_with(it)))
}
