//! What a user may be called, and when two names are the same.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Refusal, Result};

const MOST_CHARACTERS: usize = 32;

/// The name as it is stored.
pub fn checked(text: &str) -> Result<String> {
    let refuse = |flaw: String| {
        let rule = format!("a name is 1 to {MOST_CHARACTERS} letters, digits, `-`, `_` and `.`");
        Err(Refusal::Invalid.because(format!("{flaw}; {rule}")))
    };
    let name: String = text.nfc().collect();
    let is_allowed = |at: usize, c: char| {
        let is_legible = if is_combining_mark(c) { at > 0 } else { c.is_alphanumeric() || "-_.".contains(c) };
        is_legible && !is_invisible(c)
    };
    match name.chars().count() {
        0 => refuse("the name is empty".to_owned()),
        length if length > MOST_CHARACTERS => refuse(format!("the name has {length} characters")),
        _ => match name.char_indices().find(|&(at, c)| !is_allowed(at, c)) {
            Some((_, c)) => refuse(format!("the name `{}` has {c:?} in it", name.escape_debug())),
            None => Ok(name),
        },
    }
}

/// The same for names that differ only in case or in how their letters are encoded.
pub fn key(name: &str) -> String {
    caseless::default_case_fold_str(&name.nfkd().collect::<String>()).nfkc().collect()
}

/// Letters and marks that draw nothing, with which one name could pass for another.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{3164}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{e0100}'..='\u{e01ef}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_script_is_welcome() {
        for name in ["ann", "J.R_2-b", "Zoë", "Дарья", "美咲", "प्रिया", "น้ำ", &"é".repeat(32)]
        {
            assert_eq!(checked(name).unwrap(), name);
        }
        assert_eq!(checked("Zoe\u{308}").unwrap(), "Zoë");
    }

    #[test]
    fn anything_else_is_refused() {
        for name in ["", "a b", "a\n", "\x1b[2J", "=1+1", "a/b", "@a", "a\u{202e}", "a\u{3164}", "\u{301}a", "🂡"] {
            assert!(checked(name).is_err(), "{name:?}");
        }
        assert!(checked(&"a".repeat(33)).is_err());
    }

    #[test]
    fn case_and_encoding_make_no_new_name() {
        for (one, other) in
            [("ann", "ANN"), ("Straße", "STRASSE"), ("ΟΔΟΣ", "οδος"), ("Zoë", "ZOE\u{308}"), ("ａ", "a")]
        {
            assert_eq!(key(one), key(other));
        }
        assert_ne!(key("a-b"), key("ab"));
    }
}
