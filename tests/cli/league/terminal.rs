//! Two people at a real terminal, which util-linux's `script` provides.

use std::io::{Read, Write};
use std::process::{Child, Stdio};

use crate::sandbox::Sandbox;

const ENTER_PRIVATE: &str = "\x1b[?1049h";
const LEAVE_PRIVATE: &str = "\x1b[2J\x1b[H\x1b[?1049l";

pub struct Terminal {
    process: Child,
    shown: Vec<u8>,
}

impl Terminal {
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Terminal {
        let mut command = sandbox.program("script");
        command.args(["-qec", &format!("exec duelsmith {arguments}"), "/dev/null"]);
        command.envs([("SHELL", "/bin/sh"), ("TERM", "xterm"), ("NO_COLOR", "1")]);
        Terminal { process: command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap(), shown: Vec::new() }
    }

    /// Types once the program waits at its next prompt, which must end in `prompt`.
    pub fn answer(&mut self, prompt: &str, keys: &str) {
        let (from, mut byte) = (self.shown.len(), [0]);
        while !self.shown[from..].ends_with(prompt.as_bytes()) {
            let read = self.process.stdout.as_mut().unwrap().read_exact(&mut byte);
            assert!(read.is_ok(), "no {prompt:?} in:\n{}", String::from_utf8_lossy(&self.shown));
            self.shown.extend(byte);
        }
        self.process.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    /// What stays on the main screen, and what each private one showed.
    pub fn screens(mut self, exit_code: i32) -> (String, Vec<String>) {
        self.process.stdout.take().unwrap().read_to_end(&mut self.shown).unwrap();
        assert_eq!(self.process.wait().unwrap().code(), Some(exit_code));
        let shown = String::from_utf8(self.shown).unwrap();
        let mut parts = shown.split(ENTER_PRIVATE);
        let (mut main, mut private) = (parts.next().unwrap().to_owned(), Vec::new());
        for part in parts {
            let (hidden, after) = part.split_once(LEAVE_PRIVATE).expect("every private screen is wiped");
            main += after;
            private.push(hidden.to_owned());
        }
        (main, private)
    }
}

#[test]
fn no_hand_or_answer_stays_on_the_screen_even_after_ctrl_c() {
    for set in ["ref-clash", "ref-field"] {
        let sandbox = Sandbox::with_set(set);
        let mut terminal = Terminal::start(&sandbox, "play --players human --seed 1");
        for (player, keys) in [(1, "0001\n"), (2, "0001\n"), (1, "\x03")] {
            terminal.answer(&format!("Player {player}, press Enter to "), "");
            terminal.answer(". ", "\n");
            terminal.answer(&format!("Player {player}'s move ("), "");
            terminal.answer("): ", keys);
        }
        let (main, private) = terminal.screens(130);
        assert!(main.contains("Round 1: ") && !main.contains("Your hand") && !main.contains("0001"), "{main}");
        assert!(private.iter().all(|screen| screen.matches("Your hand").count() == 1), "{private:?}");
        assert!(private[0].contains("0001") && private[2].contains("Last round: "), "{private:?}");
    }
}
