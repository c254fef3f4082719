//! A child process that exchanges lines with us, and can neither block us nor outlive us.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub const LONGEST_LINE: usize = 64 << 10;
/// A process that lets this many lines go unread is not listening.
const BACKLOG: usize = 64;
/// How long a process gets to exit by itself once its input has ended.
const GRACE: Duration = Duration::from_millis(500);

/// The process groups of all running bots.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// For a program that is about to exit without unwinding, as on Ctrl-C.
pub fn stop_all_bots() {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner).drain(..).for_each(kill_group);
}

#[cfg(unix)]
fn kill_group(id: u32) {
    if let Some(group) = rustix::process::Pid::from_raw(id as i32) {
        // It fails only if the group is gone already.
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(_: u32) {}

pub struct Line {
    pub text: String,
    /// Whether it went on past [`LONGEST_LINE`].
    pub is_cut: bool,
    /// Whether more output came with it.
    pub is_followed: bool,
}

pub struct Process {
    child: Child,
    input: Option<SyncSender<String>>,
    output: Receiver<Line>,
    timeout: Duration,
    is_stopped: bool,
}

impl Process {
    /// `command` is split into words as a shell would, but no shell runs it.
    pub fn start(command: &str, timeout: Duration) -> Result<Process, String> {
        let words = shlex::split(command).unwrap_or_default();
        let (program, arguments) = words.split_first().ok_or("its command has an unclosed quote")?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In a group of its own, so that whatever it starts can be stopped with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(|error| format!("cannot start `{program}`: {error}"))?;
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner).push(child.id());

        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (input, to_write) = mpsc::sync_channel::<String>(BACKLOG);
        let (has_read, output) = mpsc::sync_channel(1);
        std::thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all((line + "\n").as_bytes())));
        std::thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            while let Some(line) = read_line(&mut stdout) {
                if has_read.send(line).is_err() {
                    break;
                }
            }
        });
        Ok(Process { child, input: Some(input), output, timeout, is_stopped: false })
    }

    /// A process that does not take the line will not answer either, and `receive` reports that.
    pub fn send(&self, line: String) {
        let _ = self.input.as_ref().map(|input| input.try_send(line));
    }

    pub fn unasked_line(&self) -> Option<String> {
        self.output.try_recv().ok().map(|line| line.text)
    }

    pub fn receive(&mut self) -> Result<Line, String> {
        match self.output.recv_timeout(self.timeout) {
            Ok(line) => Ok(line),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "it did not answer within {} s; does it flush its output? --bot-timeout gives it longer",
                self.timeout.as_secs_f64()
            )),
            Err(RecvTimeoutError::Disconnected) => match self.await_exit() {
                Some(status) => Err(format!("it exited without answering ({status})")),
                None => Err("it closed its output without answering".to_owned()),
            },
        }
    }

    fn await_exit(&mut self) -> Option<std::process::ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Ends the process and all that it started.
    pub fn stop(&mut self) {
        if std::mem::replace(&mut self.is_stopped, true) {
            return;
        }
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner).retain(|&id| id != self.child.id());
        kill_group(self.child.id());
        // These fail only if it is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        self.await_exit();
        self.stop();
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
