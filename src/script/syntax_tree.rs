//! A parsed script, and a walk that meets each part of it once.
//!
//! Rhai's own walk visits a `switch` arm once for each of its values, which nesting makes exponential, and
//! skips the value of a `break`. It is also Rhai's only way into a function's body. So a script with functions
//! is parsed a second time with `if` for `fn`, which turns each definition into a statement.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use rhai::{AST, ASTNode, Engine, Expr, FlowControl, ImmutableString, ParseError, Position, Stmt, Token};

use crate::catalog::{Keyword, Verb};
use crate::order::Order;

pub struct SyntaxTree {
    /// What Rhai runs.
    pub ast: AST,
    /// With `if name(parameters) { body }` for each function, if there are any.
    unfolded: Option<AST>,
    /// By name, each definition's number of parameters.
    arities: HashMap<String, Vec<usize>>,
    /// By name and number of parameters, the statements of `unfolded` that are definitions.
    definitions: HashMap<(ImmutableString, usize), Vec<usize>>,
}

impl SyntaxTree {
    /// `ast` is what Rhai made of `source`.
    pub fn new(ast: AST, source: &str) -> Result<SyntaxTree, ParseError> {
        let mut tree = SyntaxTree { ast, unfolded: None, arities: HashMap::new(), definitions: HashMap::new() };
        if !tree.ast.has_functions() {
            return Ok(tree);
        }
        for function in tree.ast.iter_functions() {
            tree.arities.entry(function.name.to_owned()).or_default().push(function.params.len());
        }
        tree.arities.values_mut().for_each(|arities| arities.order());
        let (unfolded, tokens) = unfold(source);
        let keywords: HashSet<_> = tokens.iter().filter(|(token, _)| *token == Token::Fn).map(|&(_, at)| at).collect();
        for (index, statement) in tree.unfolded.insert(unfolded?).statements().iter().enumerate() {
            if let Stmt::If(parts, at) = statement
                && let Expr::FnCall(heading, _) = &parts.expr
                && keywords.contains(at)
            {
                tree.definitions.entry((heading.name.clone(), heading.args.len())).or_default().push(index);
            }
        }
        Ok(tree)
    }

    /// The numbers of parameters with which the script defines `name`, from the lowest.
    pub fn arities(&self, name: &str) -> &[usize] {
        self.arities.get(name).map_or(&[], Vec::as_slice)
    }

    /// The parameters and the body of the function that a call by name runs.
    pub fn function(&self, name: &ImmutableString, arity: usize) -> Option<(Vec<&str>, &[Stmt])> {
        let [index] = self.definitions.get(&(name.clone(), arity))?[..] else { return None };
        let Stmt::If(parts, _) = &self.unfolded.as_ref()?.statements()[index] else { return None };
        let Expr::FnCall(heading, _) = &parts.expr else { return None };
        Some((heading.args.iter().map(variable_name).collect::<Option<_>>()?, parts.body.statements()))
    }

    /// Calls `visit` with the path to each statement and expression, in the order of the source.
    pub fn walk<'a>(&'a self, mut visit: impl FnMut(&[ASTNode<'a>])) {
        let mut path = Vec::new();
        let mut pending = Vec::from_iter(
            self.unfolded.as_ref().unwrap_or(&self.ast).statements().iter().rev().map(|top| (0, top.into())),
        );
        while let Some((depth, node)) = pending.pop() {
            path.truncate(depth);
            path.push(node);
            visit(&path);
            pending.extend(parts_of(node).into_iter().rev().map(|part| (depth + 1, part)));
        }
    }
}

/// Rhai keeps some words for later use, such as `spawn`, which is a verb here.
pub fn free_reserved(token: Token) -> Token {
    match token {
        Token::Reserved(word) if Verb::WORDS.contains(&word.as_str()) => Token::Identifier(word),
        other => other,
    }
}

pub fn variable_name(expression: &Expr) -> Option<&str> {
    if let Expr::Variable(parts, ..) = expression { Some(&parts.1) } else { None }
}

/// The tokens of a script that parses. Only Rhai's parser can tell where a string with `${…}` goes on.
pub fn tokens(source: &str) -> Vec<(Token, Position)> {
    unfold(source).1
}

/// The sandbox has parsed `source` already, so no limit is needed here.
fn unfold(source: &str) -> (Result<AST, ParseError>, Vec<(Token, Position)>) {
    let seen = Rc::new(RefCell::new((Vec::new(), 0usize)));
    let (mut engine, shared) = (Engine::new_raw(), Rc::clone(&seen));
    engine.set_max_expr_depths(0, 0);
    #[expect(deprecated, reason = "Rhai marks its volatile API this way, and its version is pinned")]
    engine.on_parse_token(move |token, at, _| {
        let ((tokens, braces), token) = (&mut *shared.borrow_mut(), free_reserved(token));
        tokens.push((token.clone(), at));
        match token {
            Token::Fn => return Token::If,
            Token::Private => return Token::SemiColon,
            // A function may assign to a parameter that has the name of a constant outside it.
            Token::Const if *braces == 0 => return Token::Let,
            Token::LeftBrace | Token::MapStart => *braces += 1,
            Token::RightBrace => *braces = braces.saturating_sub(1),
            _ => {}
        }
        token
    });
    (engine.compile(source), seen.take().0)
}

fn parts_of(node: ASTNode<'_>) -> Vec<ASTNode<'_>> {
    fn all<'a, T: 'a>(parts: impl IntoIterator<Item = &'a T>) -> Vec<ASTNode<'a>>
    where
        &'a T: Into<ASTNode<'a>>,
    {
        parts.into_iter().map(Into::into).collect()
    }
    fn flow(parts: &FlowControl) -> Vec<ASTNode<'_>> {
        [all([&parts.expr]), all(parts.body.statements()), all(parts.branch.statements())].concat()
    }
    match node {
        ASTNode::Stmt(statement) => match statement {
            Stmt::If(parts, _) | Stmt::While(parts, _) | Stmt::Do(parts, ..) | Stmt::TryCatch(parts, _) => flow(parts),
            Stmt::For(parts, _) => flow(&parts.2),
            Stmt::Switch(parts, _) => {
                all([&parts.0].into_iter().chain(parts.1.expressions.iter().flat_map(|arm| [&arm.lhs, &arm.rhs])))
            }
            Stmt::Var(parts, ..) => all([&parts.1]),
            Stmt::Assignment(parts) => all([&parts.1.lhs, &parts.1.rhs]),
            Stmt::FnCall(call, _) => all(call.args.iter()),
            Stmt::Block(block) => all(block.statements()),
            Stmt::Expr(value) | Stmt::Return(Some(value), ..) | Stmt::BreakLoop(Some(value), ..) => all([&**value]),
            _ => Vec::new(),
        },
        ASTNode::Expr(expression) => match expression {
            Expr::Stmt(block) => all(block.statements()),
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => all(items.iter()),
            Expr::Map(parts, _) => all(parts.0.iter().map(|(_, value)| value)),
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) => all([&pair.lhs, &pair.rhs]),
            Expr::And(operands, _) | Expr::Or(operands, _) | Expr::Coalesce(operands, _) => all(operands.iter()),
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => all(call.args.iter()),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}
