//! From a file's bytes to text. Nothing is guessed: it is UTF-8, or what a byte order mark or the user says.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;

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
    #[error("is not text in the {name} encoding (see line {line}); {fix}")]
    Encoding { name: &'static str, line: usize, fix: &'static str },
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

/// What `--encoding` says of a file without a byte order mark.
#[derive(Clone, Copy, Debug, Default)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl std::str::FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Encoding, Self::Err> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let unknown = "give a name such as windows-1252, windows-1251, macintosh, shift_jis, gbk or utf-16le";
        known.map(|encoding| Encoding(Some(encoding))).ok_or(unknown)
    }
}

impl Encoding {
    /// The flag and its value, for a command that has to read the same files.
    pub fn flag(self) -> Option<(&'static str, String)> {
        self.0.map(|encoding| ("--encoding", encoding.name().to_owned()))
    }

    pub fn read(self, path: &Path, limit: usize) -> Result<String, ReadError> {
        self.decode(&read_bytes(path, limit)?)
    }

    pub fn decode(self, bytes: &[u8]) -> Result<String, ReadError> {
        let fix = "name its encoding, as in --encoding windows-1252 or --encoding utf-16le, or save it as UTF-8";
        text(bytes, self.0.unwrap_or(UTF_8), fix)
    }
}

/// For a file that `--encoding` has no say in, such as those of a game folder.
pub fn read_text(path: &Path, limit: usize) -> Result<String, ReadError> {
    decode(&read_bytes(path, limit)?, limit)
}

/// Like [`read_text`], for bytes at hand.
pub fn decode(bytes: &[u8], limit: usize) -> Result<String, ReadError> {
    if bytes.len() > limit { Err(ReadError::TooLarge { limit }) } else { text(bytes, UTF_8, SAVE_AS_UTF_8) }
}

const SAVE_AS_UTF_8: &str = "save it as UTF-8";

/// Line ends stay as they are.
fn text(bytes: &[u8], unmarked: &'static encoding_rs::Encoding, fix: &'static str) -> Result<String, ReadError> {
    let (text, encoding, is_malformed) = unmarked.decode(bytes);
    // UTF-16 without a mark and binary files can pass for UTF-8, but no text holds a NUL.
    let Some(at) = text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)) else {
        return Ok(text.trim_start_matches('\u{feff}').to_owned());
    };
    // A mark wins over the flag, so the flag would be no help.
    let fix = if encoding_rs::Encoding::for_bom(bytes).is_some() { SAVE_AS_UTF_8 } else { fix };
    Err(ReadError::Encoding { name: encoding.name(), line: text[..at].matches('\n').count() + 1, fix })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "a = 1\nb = \"é\"";

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn a_byte_order_mark_wins_over_the_flag() {
        let marked = format!("\u{feff}{TEXT}");
        for bytes in [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into_bytes()] {
            assert_eq!(decode(&bytes, 100).as_deref(), Ok(TEXT));
            assert_eq!("gbk".parse::<Encoding>().unwrap().decode(&bytes).as_deref(), Ok(TEXT));
        }
    }

    #[test]
    fn what_the_refusal_asks_for_reads_the_file() {
        let unmarked = [("latin1", b"a = 1\nb = \"\xe9\"".to_vec(), 2), ("UTF-16BE", utf16(TEXT, u16::to_be_bytes), 1)];
        for (label, bytes, line) in unmarked {
            let refusal = Encoding::default().decode(&bytes).unwrap_err().to_string();
            assert!(refusal.contains(&format!("(see line {line}); name its encoding, as in --encoding")), "{refusal}");
            assert_eq!(label.parse::<Encoding>().unwrap().decode(&bytes).as_deref(), Ok(TEXT));
        }
    }

    #[test]
    fn the_flag_is_not_named_where_it_would_not_help() {
        let utf32: Vec<u8> = "\u{feff}a".chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
        for refusal in [Encoding::default().decode(&utf32), decode(b"\xe9", 100)] {
            assert!(refusal.unwrap_err().to_string().ends_with("(see line 1); save it as UTF-8"));
        }
    }

    #[test]
    fn the_limit_is_named() {
        assert_eq!(decode(&[b'a'; 2049], 2048).unwrap_err().to_string(), "is larger than the limit of 2 KiB");
    }
}
