//! Compiling a script, and finding one's way in its text.

use std::ops::Range;

use rhai::{AST, Position};

use super::{Finding, Weight};
use crate::script::{api, compile};
use crate::text::nearest;

/// Each unknown variable takes one more compilation.
const MOST_UNKNOWN_VARIABLES: usize = 20;

/// Rhai stops at the first unknown variable, so each is blanked out to find what else is wrong.
pub fn parse(source: &str) -> (Option<AST>, Vec<Finding>) {
    let mut mended = std::borrow::Cow::Borrowed(source);
    let mut findings = Vec::new();
    while findings.len() < MOST_UNKNOWN_VARIABLES {
        let error = match compile(&mended) {
            Ok(ast) => return (Some(ast), findings),
            Err(error) => error,
        };
        let text = Text::new(source);
        let span = text.token(text.offset(error.line as usize, error.column as usize));
        let Some(name) = error.unknown_variable else {
            if findings.is_empty() {
                let help = "scripts are Rhai; look for a missing `;`, bracket or quote here or just before";
                let message = format!("invalid script: {}", error.message);
                findings.push(Finding { weight: Weight::Refusal, span, message, help: help.to_owned() });
            }
            break;
        };
        let (message, help) = (format!("unknown variable `{name}`"), variable_help(&name, source));
        findings.push(Finding { weight: Weight::Refusal, span: span.clone(), message, help });
        if span.len() < 2 || source[span.clone()] != name {
            break;
        }
        mended.to_mut().replace_range(span.clone(), &format!("{:1$}", "[]", span.len()));
    }
    (None, findings)
}

fn variable_help(name: &str, source: &str) -> String {
    let words: Vec<&str> = source.split(|c| !is_in_a_word(c)).filter(|word| !word.is_empty()).collect();
    let declared = words.windows(2).filter(|pair| ["let", "const", "for"].contains(&pair[0])).map(|pair| pair[1]);
    let constants = api::CONSTANTS.iter().map(|constant| constant.name);
    match nearest(name, constants.clone().chain(declared)) {
        Some(same) if same == name => "a variable ends with its block, and a function only sees its own".to_owned(),
        Some(similar) => format!("did you mean `{similar}`?"),
        None => format!("declare it with `let`, or use one of {}", constants.collect::<Vec<_>>().join(", ")),
    }
}

fn is_in_a_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub struct Text<'a> {
    source: &'a str,
    /// For each line, where each of its characters starts.
    lines: Vec<Vec<usize>>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Text<'a> {
        let mut lines = vec![Vec::new()];
        for (at, c) in source.char_indices() {
            lines.last_mut().into_iter().for_each(|line| line.push(at));
            if c == '\n' {
                lines.push(Vec::new());
            }
        }
        Text { source, lines }
    }

    /// Past the end of the text is just after its last mark.
    fn offset(&self, line: usize, column: usize) -> usize {
        let line = self.lines.get(line.saturating_sub(1));
        let at = line.and_then(|line| line.get(column.saturating_sub(1)).or(line.last()));
        at.map_or(usize::MAX, |&at| at).min(self.source.trim_end().len())
    }

    /// The word, string or single character at `position`.
    pub fn span(&self, position: Position) -> Range<usize> {
        self.token(self.offset(position.line().unwrap_or(1), position.position().unwrap_or(1)))
    }

    fn token(&self, start: usize) -> Range<usize> {
        let rest = &self.source[start..];
        let length = match rest.chars().next() {
            None => 0,
            Some(quote @ ('"' | '`')) => {
                let mut is_escaped = false;
                let closes = |c| !std::mem::replace(&mut is_escaped, c == '\\') && c == quote;
                rest[1..].find(closes).map_or(1, |end| end + 2)
            }
            Some(c) if is_in_a_word(c) => rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len()),
            Some(c) => c.len_utf8(),
        };
        start..start + length
    }

    /// The strings that the `switch` at `position` has cases for. The syntax tree only keeps their hashes.
    pub fn switch_cases(&self, position: Position) -> Vec<(String, Range<usize>)> {
        let (mut at, mut depth, mut previous) = (self.span(position).start, 0, "");
        let mut cases = Vec::new();
        while at < self.source.len() {
            let rest = &self.source[at..];
            if let Some(end) =
                [("//", "\n"), ("/*", "*/")].iter().find_map(|(open, end)| rest.starts_with(open).then_some(end))
            {
                at += rest.find(end).map_or(rest.len(), |found| found + end.len());
                continue;
            }
            let span = self.token(at);
            let (token, after) = (&self.source[span.clone()], self.source[span.end..].trim_start());
            at = span.end;
            match token {
                "{" => depth += 1,
                "}" if depth == 1 => break,
                "}" => depth -= 1,
                _ if token.trim().is_empty() => continue,
                _ => {}
            }
            let is_case = depth == 1
                && ["{", "}", ",", "|"].contains(&previous)
                && ["=>", "|", "if"].iter().any(|next| after.starts_with(next));
            if let Some(text) = token.strip_prefix('"').and_then(|text| text.strip_suffix('"')).filter(|_| is_case) {
                cases.push((text.to_owned(), span));
            }
            previous = token;
        }
        cases
    }
}
