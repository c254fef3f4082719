//! Getting a password from someone. It is never an argument, which other users of the machine could see.

use std::io::{BufRead, IsTerminal, Read};

use crate::cli::{Failure, Outcome};

/// Well past the longest password, so that a longer line is refused rather than cut.
const MOST_BYTES: u64 = 8192;

/// The next line of stdin, or else what is typed at a hidden prompt.
pub fn read_password(from_stdin: bool, prompt: &str) -> Outcome<String> {
    let unreadable = |error| Failure::refused(format!("cannot read the password: {error}"));
    if from_stdin {
        let mut line = String::new();
        std::io::stdin().lock().take(MOST_BYTES).read_line(&mut line).map_err(unreadable)?;
        return Ok(line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned());
    }
    if !std::io::stdin().is_terminal() {
        return Err(Failure::refused("there is no terminal to ask for a password; pipe it in with --password-stdin"));
    }
    rpassword::prompt_password(prompt).map_err(unreadable)
}

/// At a prompt it is asked twice, since a slip cannot be seen.
pub fn read_new_password(from_stdin: bool) -> Outcome<String> {
    let password = read_password(from_stdin, "New password: ")?;
    if !from_stdin && read_password(false, "Once more: ")? != password {
        return Err(Failure::refused("the two passwords differ, so nothing was changed; try again"));
    }
    Ok(password)
}
