//! Compiling a script, and finding one's way in its text.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

use rhai::{Position, Token};

use super::{Finding, Weight};
use crate::script::api;
use crate::script::host::compile;
use crate::script::syntax_tree::{SyntaxTree, tokens};
use crate::text::nearest;

/// Each unknown variable takes one more compilation.
const MOST_UNKNOWN_VARIABLES: usize = 20;

/// Rhai stops at the first unknown variable, so each is blanked out to find what else is wrong.
pub fn parse(source: &str) -> (Option<SyntaxTree>, Vec<Finding>) {
    let mut mended = std::borrow::Cow::Borrowed(source);
    let mut findings = Vec::new();
    while findings.len() < MOST_UNKNOWN_VARIABLES {
        let error = match compile(&mended) {
            Ok(tree) => return (Some(tree), findings),
            Err(error) => error,
        };
        let span = Text::new(source).span_at(error.line, error.column);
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
    /// Just after the last mark.
    end: usize,
    /// By the position of each `switch`.
    cases: OnceCell<HashMap<Position, Vec<(String, Position)>>>,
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
        Text { source, lines, end: source.trim_end().len(), cases: OnceCell::new() }
    }

    /// Past the end of the text is just after its last mark.
    fn offset(&self, line: usize, column: usize) -> usize {
        let line = self.lines.get(line.saturating_sub(1));
        let at = line.and_then(|line| line.get(column.saturating_sub(1)).or(line.last()));
        at.map_or(usize::MAX, |&at| at).min(self.end)
    }

    /// The word, string or single character at `position`.
    pub fn span(&self, position: Position) -> Range<usize> {
        self.token(self.offset(position.line().unwrap_or(1), position.position().unwrap_or(1)))
    }

    pub fn span_at(&self, line: u32, column: u32) -> Range<usize> {
        self.token(self.offset(line as usize, column as usize))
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
    pub fn switch_cases(&self, position: Position) -> Vec<(String, Position)> {
        self.cases.get_or_init(|| cases_of(&tokens(self.source))).get(&position).cloned().unwrap_or_default()
    }
}

fn cases_of(tokens: &[(Token, Position)]) -> HashMap<Position, Vec<(String, Position)>> {
    let mut cases: HashMap<_, Vec<_>> = HashMap::new();
    // For each open bracket: the `switch` whose cases it holds, and one in it that awaits its cases.
    let mut brackets = vec![(None, None)];
    for (index, (token, at)) in tokens.iter().enumerate() {
        let Some((within, awaiting)) = brackets.last_mut() else { break };
        match token {
            Token::Switch => *awaiting = Some(*at),
            Token::LeftBrace => {
                let switch = awaiting.take();
                brackets.push((switch, None));
            }
            Token::MapStart | Token::LeftBracket | Token::LeftParen => brackets.push((None, None)),
            Token::RightBrace | Token::RightBracket | Token::RightParen => drop(brackets.pop()),
            Token::StringConstant(text)
                if let Some(switch) = within
                    && let Some([(before, _), _, (after, _)]) = tokens.get(index - 1..=index + 1)
                    && matches!(before, Token::LeftBrace | Token::RightBrace | Token::Comma | Token::Pipe)
                    && matches!(after, Token::DoubleArrow | Token::Pipe | Token::If) =>
            {
                cases.entry(*switch).or_default().push((text.to_string(), *at));
            }
            _ => {}
        }
    }
    cases
}
