//! The file of `sim --log`, which has a game on each line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use super::output_file::{guard_saving, starts_with};
use super::{Failure, Outcome};
use crate::lab::sim::Sink;
use crate::save::{self, Kind, Replaces};
use crate::text::counted;

const LOG: Kind = Kind { noun: "log of games", includes: is_log };
const LONGEST_LINE: u64 = 1 << 30;

pub fn is_log(path: &Path) -> bool {
    path.is_file() && starts_with(path, r#"{"format":2,"#)
}

/// Has `run` write its lines to `path`, if there is one. A file is only put in place if all goes well.
pub fn writing<T>(path: Option<&Path>, run: impl FnOnce(Option<&mut Sink>) -> Outcome<T>) -> Outcome<T> {
    let Some(path) = path else { return run(None) };
    guard_saving();
    let mut outcome = None;
    let saved = save::file_with(path, Replaces::Kind(LOG), |mut file| {
        let mut written = Ok(());
        let result = run(Some(&mut |line: &str| {
            if written.is_ok() {
                written = file.write_all(line.as_bytes());
            }
            written.is_ok()
        }));
        written?;
        match outcome.insert(result) {
            Ok(_) => Ok(()),
            Err(_) => Err(io::ErrorKind::Interrupted.into()),
        }
    });
    match (outcome, saved) {
        (Some(Err(failure)), _) => Err(failure),
        (_, Err(error)) => Err(Failure::refused(format!("--log: {error}"))),
        (outcome, Ok(())) => outcome.expect("what was saved has been run"),
    }
}

/// The line that `FILE:N` names, cut off past `limit` bytes. `None` for a plain path, unless that is a log of several games.
pub fn line_named(named: &Path, limit: usize) -> Outcome<Option<Vec<u8>>> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let parts = named.to_str().and_then(|text| text.rsplit_once(':'));
    let Some((file, number)) = parts.filter(|(_, number)| is_number(number) && !named.exists()) else {
        let name = named.display();
        return match is_log(named).then(|| line(named, 2, 1)) {
            Some(Ok(Ok(_))) => Err(Failure::refused(format!(
                "{name} is a log with a game on each line; name one by its line, as in `{name}:1`"
            ))),
            _ => Ok(None),
        };
    };
    let problem = match number.parse().unwrap_or(u64::MAX) {
        0 => format!("{file} has no line 0; its first game is `{file}:1`"),
        wanted => match line(file.as_ref(), wanted, limit) {
            Ok(Ok(line)) => return Ok(Some(line)),
            Ok(Err(lines)) => format!("{file} has {}, so there is no line {number}", counted(lines, "line")),
            Err(error) => format!("{file} cannot be read: {error}"),
        },
    };
    Err(Failure::refused(problem))
}

/// Line `number`, from 1, or else how many there are.
fn line(path: &Path, number: u64, limit: usize) -> io::Result<Result<Vec<u8>, u64>> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut line = Vec::new();
    for read in 0..number {
        let length = match read + 1 == number {
            true => reader.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut line)?,
            // A device may never end its line.
            false => match reader.by_ref().take(LONGEST_LINE).skip_until(b'\n')? {
                length if length as u64 == LONGEST_LINE => {
                    return Err(io::Error::other("it has a line that is too long"));
                }
                length => length,
            },
        };
        if length == 0 {
            return Ok(Err(read));
        }
    }
    Ok(Ok(line))
}
