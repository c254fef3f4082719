//! Finding a script's mistakes without running it. Rhai itself only checks syntax and variables.

mod calls;
mod definitions;
mod ids;
mod mentions;
mod sites;
mod syntax;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::Range;

use rhai::Position;

pub use definitions::definitions;
pub use mentions::Mentions;
pub(super) use syntax::Text;

use super::syntax_tree::SyntaxTree;
use crate::catalog::{Catalog, Id, Owner, ScriptId};

/// Of each weight, in one script. Placing and wording one takes time in line with the size of the source.
const MOST_FINDINGS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Wrong syntax or an unknown name. The set does not load.
    Refusal,
    /// A fault as soon as a game gets there.
    Fault,
    Doubt,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub weight: Weight,
    /// In bytes of the source.
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

/// The word, string or single character at a line and column of `source`.
pub fn span_at(source: &str, line: u32, column: u32) -> Range<usize> {
    Text::new(source).span_at(line, column)
}

/// The findings of every script, each with an owner that it concerns.
pub fn check(catalog: &Catalog) -> Vec<(ScriptId, Option<Owner<'_>>, Finding)> {
    let mut vocabulary = ids::Vocabulary::new(catalog);
    let mut all = Vec::new();
    let users = sites::of_scripts(catalog);
    let library_source = catalog.library.map_or("", |id| &catalog.script(id).source);
    let has_maps = catalog.library.is_some() && catalog.scripts.iter().any(|script| script.source.contains("#{"));
    let library = walk::Library { source: library_source, tree: syntax::parse(library_source).0, has_maps };
    for (index, script) in catalog.scripts.iter().enumerate() {
        let (id, source) = (ScriptId::from_index(index), script.as_written());
        let (tree, mut findings) = syntax::parse(source);
        let is_library = catalog.library == Some(id);
        findings.extend(tree.as_ref().and_then(|tree| misplaced_statement(tree, source, is_library)));
        let (found, uses) = tree.map(|tree| walk::walk(&tree, source, &library, &mut vocabulary)).unwrap_or_default();
        findings.extend(found);
        let unmet = if is_library { sites::in_library(catalog, &users, uses) } else { users[index].objections(uses) };
        let (owned, unmet) = (findings.into_iter().map(|finding| (users[index].first(), finding)), unmet.into_iter());
        let mut counts = [0; 3];
        for (owner, finding) in owned.chain(unmet.map(|(owner, finding)| (Some(owner), finding))) {
            counts[finding.weight as usize] += 1;
            if counts[finding.weight as usize] <= MOST_FINDINGS {
                all.push((id, owner, finding));
            }
        }
    }
    all
}

/// A script needs statements, and the library can have none.
fn misplaced_statement(tree: &SyntaxTree, source: &str, is_library: bool) -> Option<Finding> {
    let (weight, at, message, help) = match (tree.ast.statements().first(), is_library) {
        (None, false) => {
            (Weight::Doubt, Position::START, "this script does nothing", "write its statements, or remove it")
        }
        (Some(statement), true) => (
            Weight::Refusal,
            statement.position(),
            "the library holds only `fn` definitions",
            "move this into a function; for a constant, write one that gives it, as in `fn limit() { 3 }`",
        ),
        _ => return None,
    };
    Some(Finding { weight, span: Text::new(source).span(at), message: message.to_owned(), help: help.to_owned() })
}
