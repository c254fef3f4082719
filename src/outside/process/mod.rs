//! A child process that exchanges lines with us, and can neither block us nor outlive us.

mod running;
mod words;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

pub use running::{Dismissed, await_all_bots, dismiss_all_bots, stop_all_bots};
use running::{MOMENT, Running};

pub const LONGEST_LINE: usize = 64 << 10;
/// A process that lets this many lines go unread is not listening.
const BACKLOG: usize = 64;

pub struct Line {
    pub text: String,
    /// Whether it went on past [`LONGEST_LINE`].
    pub is_cut: bool,
    /// Whether more output came with it.
    pub is_followed: bool,
}

pub struct Process {
    running: Arc<Running>,
    output: Receiver<Line>,
    timeout: Duration,
}

impl Process {
    /// `command_line` is split into [`words`], but no shell runs it.
    pub fn start(command_line: &str, timeout: Duration) -> Result<Process, String> {
        let words = words::split(command_line).unwrap_or_default();
        let (program, arguments) = words.split_first().ok_or("its command has an unclosed quote")?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In a group of its own, so that whatever it starts can be stopped with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(|error| format!("cannot start `{program}`: {error}"))?;

        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (input, to_write) = mpsc::sync_channel::<String>(BACKLOG);
        let (has_read, output) = mpsc::sync_channel(1);
        std::thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all((line + "\n").as_bytes())));
        std::thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            while let Some(line) = read_line(&mut stdout) {
                // After Ctrl-C only a last answer matters, and nobody may come for it.
                if has_read.send(line).is_err() || running::is_dismissed() {
                    break;
                }
            }
            // What it writes on its way out must neither block it nor break its pipe.
            std::io::copy(&mut stdout, &mut std::io::sink())
        });
        Ok(Process { running: Running::register(command_line, child, input, timeout), output, timeout })
    }

    pub fn send(&self, line: String) -> Result<(), Dismissed> {
        self.running.send(line)
    }

    pub fn unasked_line(&self) -> Option<String> {
        self.output.try_recv().ok().map(|line| line.text)
    }

    pub fn receive(&mut self) -> Result<Line, String> {
        let deadline = Instant::now() + self.timeout;
        loop {
            return match self.output.recv_timeout(MOMENT.min(deadline.saturating_duration_since(Instant::now()))) {
                Ok(line) => Ok(line),
                Err(RecvTimeoutError::Timeout) if running::is_past_last_answers() => {
                    self.running.kill();
                    Err("it was interrupted".to_owned())
                }
                Err(RecvTimeoutError::Timeout) if Instant::now() < deadline => continue,
                Err(RecvTimeoutError::Timeout) => Err(format!(
                    "it did not answer within {} s; does it flush its output? --bot-timeout gives it longer",
                    self.timeout.as_secs_f64()
                )),
                Err(RecvTimeoutError::Disconnected) => match self.running.await_exit(MOMENT) {
                    Ok(Some(status)) => Err(format!("it exited without answering ({status})")),
                    _ => Err("it closed its output without answering".to_owned()),
                },
            };
        }
    }

    /// Ends a process that has failed, and all that it started. After Ctrl-C it is just leaving, and may go on.
    pub fn abandon(&mut self) {
        if !running::is_dismissed() {
            self.running.kill();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Nobody listens any more, which the reader learns from this.
        self.output = mpsc::sync_channel(0).1;
        self.running.see_out();
    }
}

/// `None` at the end of the output.
fn read_line(output: &mut BufReader<impl Read>) -> Option<Line> {
    let mut bytes = Vec::new();
    let length = output.take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes).ok()?;
    (length > 0).then(|| Line {
        text: String::from_utf8_lossy(&bytes).trim_end().to_owned(),
        is_cut: length == LONGEST_LINE && !bytes.ends_with(b"\n"),
        is_followed: !output.buffer().is_empty(),
    })
}
