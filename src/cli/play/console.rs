//! Talking to the person at the keyboard: lines in from stdin, and everything out on stderr.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::Style;

use crate::cli::interrupt;
use crate::text::printable;

pub const WIDTH: usize = 80;
pub const HEIGHT: usize = 24;
/// No move is anywhere near this long.
const LINE_BYTES: u64 = 4096;
/// The alternate screen keeps no scrollback. Clearing it too covers a terminal that has none.
const ENTER_PRIVATE: &str = "\x1b[?1049h\x1b[2J\x1b[H";
const LEAVE_PRIVATE: &str = "\x1b[2J\x1b[H\x1b[?1049l";

static IS_PRIVATE: AtomicBool = AtomicBool::new(false);

/// Writes lines in which users' text has already been made [`printable`].
pub fn show(text: &str) {
    // There is nowhere left to report a broken stderr.
    let _ = writeln!(anstream::stderr(), "{}", text.trim_end_matches('\n'));
}

/// Users' text and all, made harmless, and wrapped if it goes to a terminal.
pub fn say(style: Style, text: &str) {
    let text = printable(text);
    show(&styled(style, &if io::stderr().is_terminal() { wrap(&text) } else { text.into_owned() }));
}

/// Breaks long lines at spaces. The rest of an indented line is indented further.
pub fn wrap(text: &str) -> String {
    let fill = |line: &str| {
        let indent = if line.starts_with(' ') { "    " } else { "" };
        let options = textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::fill(line, options.subsequent_indent(indent))
    };
    text.lines().map(fill).collect::<Vec<_>>().join("\n")
}

pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

/// What is typed after `prompt`, trimmed. `None` once the input has ended.
pub fn read(prompt: &str) -> Option<String> {
    let _ = write!(anstream::stderr(), "{}", styled(Style::new().bold(), prompt));
    let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
    let length = stdin.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes).unwrap_or(0);
    if length as u64 == LINE_BYTES && !bytes.ends_with(b"\n") {
        stdin.skip_until(b'\n').ok()?;
    }
    let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    // A terminal has echoed the line already, but not the end of the input.
    if length == 0 || !stdin.is_terminal() {
        show(&printable(&line));
    }
    (length > 0).then_some(line)
}

/// Whether someone types and reads here, rather than a script.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// While this lives, what is shown and typed is on a screen of its own, of which nothing stays.
pub struct PrivateScreen(());

impl PrivateScreen {
    pub fn enter() -> PrivateScreen {
        interrupt::before_exit(leave);
        IS_PRIVATE.store(true, Ordering::SeqCst);
        steer(ENTER_PRIVATE);
        PrivateScreen(())
    }
}

impl Drop for PrivateScreen {
    fn drop(&mut self) {
        leave();
    }
}

fn leave() {
    if IS_PRIVATE.swap(false, Ordering::SeqCst) {
        steer(LEAVE_PRIVATE);
    }
}

/// These are no colours, so they go out whatever `NO_COLOR` says.
fn steer(codes: &str) {
    let is_dumb = std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    let codes = if is_dumb { &"\n".repeat(100) } else { codes };
    let _ = anstream::AutoStream::always(io::stderr()).write_all(codes.as_bytes());
}
