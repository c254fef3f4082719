//! From a file's bytes to text, however an editor saved it.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Why a file gave no text. Each message reads on from the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("does not exist")]
    Missing,
    #[error("is not a regular file")]
    NotAFile,
    #[error("leads out of the game folder")]
    Outside,
    #[error("cannot be read: {0}")]
    Io(String),
    #[error("is larger than the limit of {}", in_units(*limit))]
    TooLarge { limit: usize },
    #[error("is not in the UTF-8 or UTF-16 encoding (see line {line}); save it as UTF-8")]
    Encoding { line: usize },
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => ReadError::Missing,
            io::ErrorKind::IsADirectory => ReadError::NotAFile,
            _ => ReadError::Io(error.to_string()),
        }
    }
}

fn in_units(bytes: usize) -> String {
    if bytes >= 1 << 20 { format!("{} MiB", bytes >> 20) } else { format!("{} KiB", bytes >> 10) }
}

/// A file's bytes. It never reads far past `limit`, so an endless file is an error too.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(ReadError::TooLarge { limit }) } else { Ok(bytes) }
}

pub fn read_text(path: &Path, limit: usize) -> Result<String, ReadError> {
    decode(&read_bytes(path, limit)?, limit)
}

/// UTF-8 or UTF-16, with or without a byte order mark. Line ends stay as they are.
pub fn decode(bytes: &[u8], limit: usize) -> Result<String, ReadError> {
    if bytes.len() > limit {
        return Err(ReadError::TooLarge { limit });
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let (text, is_malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
    // UTF-32 and binary files can pass for UTF-16, but no text holds a NUL.
    match text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)) {
        Some(at) => Err(ReadError::Encoding { line: text[..at].matches('\n').count() + 1 }),
        None => Ok(text.trim_start_matches('\u{feff}').to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "a = 1\nb = \"é\"";

    #[test]
    fn every_unicode_form_gives_the_same_text() {
        for text in [TEXT.to_owned(), format!("\u{feff}{TEXT}")] {
            let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [little, big, text.into_bytes()] {
                assert_eq!(decode(&bytes, 100).as_deref(), Ok(TEXT));
            }
        }
    }

    #[test]
    fn other_encodings_are_refused_with_a_line() {
        assert_eq!(decode(b"a = 1\nb = \"\xe9\"", 100), Err(ReadError::Encoding { line: 2 }));
        let utf32: Vec<u8> = "\u{feff}a".chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
        assert_eq!(decode(&utf32, 100), Err(ReadError::Encoding { line: 1 }));
    }

    #[test]
    fn the_limit_is_named() {
        assert_eq!(decode(&[b'a'; 2049], 2048).unwrap_err().to_string(), "is larger than the limit of 2 KiB");
    }
}
