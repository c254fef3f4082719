//! The strings of a script, and what each is used for, as far as the words around it tell.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use<'a> {
    /// With this property.
    Compared(&'a str),
    /// To this function, as the first argument.
    Passed(&'a str),
    Other,
}

/// Each string, without its quotes.
pub fn texts(source: &str) -> Vec<(Range<usize>, Use<'_>)> {
    let spans = tokens(source);
    let words: Vec<&str> = spans.iter().map(|span| &source[span.clone()]).collect();
    let strings = spans.iter().enumerate().filter(|&(at, _)| is_string(words[at]));
    strings.map(|(at, span)| (span.start + 1..span.end - 1, use_at(&words, at))).collect()
}

/// A string that is put in a variable is used as that is, if it is always used alike.
fn use_at<'a>(words: &[&'a str], at: usize) -> Use<'a> {
    let of_token = |at: usize| use_of(&words[..at], &words[at + 1..]);
    let ([.., "let" | "const", variable, "="], [_, ";", ..]) = words.split_at(at) else { return of_token(at) };
    let mut uses = (at..words.len()).filter(|&at| words[at] == *variable && words[at - 1] != ".").map(of_token);
    uses.next().filter(|&first| uses.all(|other| other == first)).unwrap_or(Use::Other)
}

fn is_string(token: &str) -> bool {
    token.len() >= 2 && ['"', '`'].iter().any(|&quote| token.starts_with(quote) && token.ends_with(quote))
}

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphanumeric() || c == '_')
}

fn use_of<'a>(before: &[&'a str], after: &[&'a str]) -> Use<'a> {
    // Past the other strings of a list, or of a `switch` arm.
    let is_listed = |token: &&&str| is_string(token) || [",", "|"].contains(token);
    let list_start = &before[..before.len() - before.iter().rev().take_while(is_listed).count()];
    let list_end = &after[after.iter().take_while(is_listed).count()..];
    let property = match (before, after, list_start, list_end) {
        ([.., "+"], ..) | (_, ["+", ..], ..) => None,
        ([.., ".", property, "=" | "!", "="], ..) => Some(*property),
        (_, ["=" | "!", "=", other @ ..], ..) => last_property(other),
        (_, _, [.., ".", property, "in", "["] | [.., ".", property, "!", "in", "["], _) => Some(*property),
        (.., ["]", ".", "contains", "(", other @ ..]) => last_property(other),
        (.., ["=", ">", ..] | ["if", ..]) => switched_on(before),
        ([.., function, "("], [")" | ",", ..], ..) if is_word(function) => return Use::Passed(function),
        _ => None,
    };
    property.map_or(Use::Other, Use::Compared)
}

/// The `id` of `foes[0].id`, if that is how the tokens start.
fn last_property<'a>(tokens: &[&'a str]) -> Option<&'a str> {
    let mut depth = 0;
    let is_part = |&(at, token): &(usize, &&str)| {
        depth += i32::from(["(", "["].contains(token)) - i32::from([")", "]"].contains(token));
        depth > 0
            || (depth == 0
                && ([".", ")", "]"].contains(token) || (is_word(token) && (at == 0 || tokens[at - 1] == "."))))
    };
    match tokens[..tokens.iter().enumerate().take_while(is_part).count()] {
        [.., ".", property] => Some(property),
        _ => None,
    }
}

/// The property before the brace that is still open.
fn switched_on<'a>(before: &[&'a str]) -> Option<&'a str> {
    let mut depth = 0;
    let brace = before.iter().rposition(|&token| {
        depth += i32::from(token == "}") - i32::from(token == "{");
        depth < 0
    })?;
    if let [.., ".", property] = before[..brace] { Some(property) } else { None }
}

/// Words, strings and single marks, without spaces and comments.
fn tokens(source: &str) -> Vec<Range<usize>> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let comment = match rest.as_bytes() {
            [b'/', b'/', ..] => Some(rest.find('\n')),
            [b'/', b'*', ..] => Some(rest[2..].find("*/").map(|end| end + 4)),
            _ => None,
        };
        let length = comment.unwrap_or_else(|| match first {
            '"' | '`' | '\'' => {
                let mut is_escaped = false;
                let ends = |c: char| {
                    !std::mem::replace(&mut is_escaped, false) && {
                        is_escaped = c == '\\' && first != '`';
                        c == first
                    }
                };
                rest[1..].find(ends).map(|end| end + 2)
            }
            _ if is_word(rest) => rest.find(|c: char| !c.is_alphanumeric() && c != '_'),
            _ => Some(first.len_utf8()),
        });
        let end = at + length.unwrap_or(rest.len());
        tokens.extend((comment.is_none() && !first.is_whitespace()).then_some(at..end));
        at = end;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_is_known_by_the_words_around_it() {
        let cases = [
            (r#"if foe.id != "x" {}"#, Use::Compared("id")),
            (r#"if "x" == foes[0].id && me.attack > 1 {}"#, Use::Compared("id")),
            (r#"foe.id in ["a", "x"]"#, Use::Compared("id")),
            (r#"["x", "a"].contains(foe.id)"#, Use::Compared("id")),
            (r#"switch foe.id { "a" => { 1 } "x" | "b" => 2 }"#, Use::Compared("id")),
            (r#"/* "x" */ print("\"", '"'); me.spawn("x") // "x""#, Use::Passed("spawn")),
            (r#"foe.race == "x""#, Use::Compared("race")),
            (r#"foe.id == "x" + n"#, Use::Other),
            (r#"let prey = "x"; if foe.id == prey {}"#, Use::Compared("id")),
            (r#"let prey = "x"; foe.id == prey || foe.race == prey"#, Use::Other),
        ];
        for (source, used) in cases {
            let found = texts(source).into_iter().filter(|(span, _)| &source[span.clone()] == "x");
            assert_eq!(Vec::from_iter(found.map(|(_, used)| used)), [used], "{source}");
        }
    }
}
