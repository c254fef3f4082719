//! Finding a script's mistakes without running it. Rhai itself only checks syntax and variables.

mod calls;
mod definitions;
mod ids;
mod sites;
mod syntax;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::Range;

pub use definitions::definitions;

use crate::catalog::{Catalog, Id, ScriptId};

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

/// The card, race or effect that runs a script.
#[derive(Clone, Copy, Debug)]
pub struct Owner<'a> {
    pub noun: &'static str,
    pub id: &'a str,
}

/// The findings of every script, each with an owner that it concerns.
pub fn check(catalog: &Catalog) -> Vec<(ScriptId, Option<Owner<'_>>, Finding)> {
    let mut vocabulary = ids::Vocabulary::new(catalog);
    let mut all = Vec::new();
    for (index, (script, sites)) in catalog.scripts.iter().zip(sites::of_scripts(catalog)).enumerate() {
        let (ast, mut findings) = syntax::parse(&script.source);
        let (found, needs) = ast.map(|ast| walk::walk(&ast, &script.source, &mut vocabulary)).unwrap_or_default();
        findings.extend(found);
        let (id, first_owner) = (ScriptId::from_index(index), sites.first().map(|site| site.owner));
        all.extend(findings.into_iter().map(|finding| (id, first_owner, finding)));
        let unmet = needs.into_iter().filter_map(|(span, need)| sites::unmet(need, span, &sites, catalog.mode()));
        all.extend(unmet.map(|(owner, finding)| (id, Some(owner), finding)));
    }
    all
}
