//! Gives each script a copy of the library's functions that it calls. Whatever reads or runs a script then
//! needs to know nothing of the library.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use rhai::{ASTNode, Expr, ImmutableString, Stmt, Token};

use super::host::compile;
use super::lint::Text;
use super::syntax_tree::{SyntaxTree, tokens};
use crate::catalog::{Borrowed, Catalog, Id, Script, limits};
use crate::order::Order;

/// A name and a number of parameters.
type Signature = (ImmutableString, usize);

struct Function {
    span: Range<usize>,
    line: u32,
    calls: Vec<Signature>,
}

/// The copies would pass [`limits::BORROWED_BYTES`].
pub struct TooLarge;

/// A library or a script that does not parse is left alone, for the lints to report.
pub fn link(catalog: &mut Catalog) -> Result<(), TooLarge> {
    let Some(library) = catalog.library.map(|id| catalog.scripts[id.index()].clone()) else { return Ok(()) };
    let functions = functions(&library.source);
    let mut room = limits::BORROWED_BYTES;
    for script in &mut catalog.scripts {
        let Ok(tree) = compile(&script.source) else { continue };
        for function in called_by(&tree, &functions) {
            room = room.checked_sub(function.span.len()).ok_or(TooLarge)?;
            script.source += if script.borrowed.is_empty() { Script::JOINT } else { "\n" };
            let (span, place) = (function.span.clone(), (library.file.clone(), function.line));
            script.borrowed.push(Borrowed { start: script.source.len(), span, place });
            script.source += &library.source[function.span.clone()];
        }
    }
    Ok(())
}

fn call(node: &ASTNode) -> Option<Signature> {
    match node {
        ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)) => {
            Some((call.name.clone(), call.args.len()))
        }
        _ => None,
    }
}

fn functions(source: &str) -> HashMap<Signature, Function> {
    let Ok(tree) = compile(source) else { return HashMap::new() };
    let mut calls: HashMap<_, Vec<Signature>> = HashMap::new();
    // The walk meets a definition as a statement whose first call is its heading.
    tree.walk(|path| calls.entry(path[0].position()).or_default().extend(path.last().and_then(call)));
    let (text, tokens) = (Text::new(source), tokens(source));
    let definitions = tokens.chunk_by(|_, (next, _)| *next != Token::Fn).filter(|tokens| tokens[0].0 == Token::Fn);
    let function = |tokens: &[(Token, rhai::Position)]| {
        let (start, (_, end)) = (tokens[0].1, tokens.iter().rfind(|(token, _)| *token == Token::RightBrace)?);
        let calls = calls.remove(&start)?;
        let span = text.span(start).start..text.span(*end).end;
        Some((calls.first()?.clone(), Function { span, line: start.line()? as u32, calls }))
    };
    definitions.filter_map(function).collect()
}

/// Directly or through each other, in the order of the library, and without those that the script defines itself.
fn called_by<'a>(tree: &SyntaxTree, functions: &'a HashMap<Signature, Function>) -> Vec<&'a Function> {
    let (mut pending, mut seen, mut called) = (Vec::new(), BTreeSet::new(), Vec::new());
    tree.walk(|path| pending.extend(path.last().and_then(call)));
    while let Some(signature) = pending.pop() {
        if let Some(function) = functions.get(&signature)
            && !tree.arities(&signature.0).contains(&signature.1)
            && seen.insert(signature)
        {
            pending.extend(function.calls.iter().cloned());
            called.push(function);
        }
    }
    called.order_by_key(|function| function.span.start);
    called
}
