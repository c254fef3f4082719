//! Rhai cannot be told not to catch an error, so `try` and `catch` are cut out of the source.

use rhai::{ASTNode, Position, Stmt};

use super::sandbox::SyntaxError;
use super::syntax_tree::SyntaxTree;

/// `source` with blanks for all of each `try` statement but its first block; `None` if it has none.
pub fn without_catches(source: &str, tree: &SyntaxTree) -> Result<Option<String>, SyntaxError> {
    let mut statements = Vec::new();
    tree.walk(|path| {
        if let Some(ASTNode::Stmt(Stmt::TryCatch(parts, keyword))) = path.last() {
            statements.push([*keyword, parts.body.position(), parts.body.end_position(), parts.branch.end_position()]);
        }
    });
    if statements.is_empty() {
        return Ok(None);
    }
    let original: Vec<char> = source.chars().collect();
    let breaks = original.iter().zip(1..).filter(|&(&c, _)| c == '\n').map(|(_, next)| next);
    let line_starts: Vec<usize> = [0].into_iter().chain(breaks).collect();
    let index = |at: Position| Some(line_starts.get(at.line()? - 1)? + at.position()? - 1);
    let mut kept = original.clone();
    for marks in statements {
        // Rhai miscounts the columns after some escapes in a string.
        let found = |mark: usize, wanted| index(marks[mark]).filter(|&at| original.get(at) == Some(&wanted));
        let (Some(keyword), Some(open), Some(close), Some(end)) =
            (found(0, 't'), found(1, '{'), found(2, '}'), found(3, '}'))
        else {
            return Err(SyntaxError {
                line: marks[0].line().unwrap_or(1) as u32,
                column: 1,
                message: "`try` cannot hide a fault, and cannot be read on this line; leave it out".to_owned(),
                unknown_variable: None,
            });
        };
        (keyword..open).chain(close + 1..=end).filter(|&at| original[at] != '\n').for_each(|at| kept[at] = ' ');
    }
    Ok(Some(kept.into_iter().collect()))
}
