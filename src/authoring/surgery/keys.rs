//! Renaming a key, which headers and dotted keys may spell out many times.

use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, parse_document};

use super::{key_text, replace};

/// Renames each key whose path from the root `is_meant`. `text` is valid TOML.
pub fn rename_keys(text: &str, is_meant: impl Fn(&[String]) -> bool, new: &str) -> String {
    let (source, mut events) = (Source::new(text), Vec::<Event>::new());
    parse_document(&source.lex().into_vec(), &mut events, &mut ());
    // For the section and each open brace, how much of the path leads to it.
    let (mut path, mut tables, mut is_dotted, mut spans) = (Vec::new(), Vec::new(), false, Vec::new());
    for event in events {
        match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => tables.clear(),
            EventKind::StdTableClose | EventKind::ArrayTableClose | EventKind::InlineTableOpen => {
                tables.push(path.len())
            }
            EventKind::InlineTableClose => path.truncate(tables.pop().unwrap_or(0)),
            EventKind::KeySep => is_dotted = true,
            EventKind::SimpleKey => {
                if !std::mem::take(&mut is_dotted) {
                    path.truncate(tables.last().copied().unwrap_or(0));
                }
                let mut key = String::new();
                source.get(event).inspect(|written| written.decode_key(&mut key, &mut ()));
                path.push(key);
                spans.extend(is_meant(&path).then(|| event.span().start()..event.span().end()));
            }
            _ => {}
        }
    }
    replace(text, spans, &key_text(new))
}
