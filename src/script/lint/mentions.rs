//! What a script may read and do, as far as its text tells.

use std::collections::BTreeSet;

use rhai::{ASTNode, Expr, Stmt};

use crate::catalog::{Keyword, Property, Topic, Type, Verb};
use crate::script::host::compile;
use crate::script::syntax_tree::variable_name;

#[derive(Debug, Default)]
pub struct Mentions {
    /// Whether it reads the amount of the card or effect that runs it.
    pub amount: bool,
    /// What follows `numbers.`. `None` where it hands all of them on.
    numbers: BTreeSet<Option<String>>,
    /// The verbs that it calls, each with its first argument if that is a string written out.
    pub verbs: BTreeSet<(Verb, Option<String>)>,
    /// The ids of the effects whose amounts it asks for, likewise.
    pub amounts: BTreeSet<Option<String>>,
    /// Every string written out, which it may hand to a verb through a variable.
    pub strings: BTreeSet<String>,
}

impl Mentions {
    /// A script that does not parse mentions nothing.
    pub fn of(source: &str) -> Mentions {
        let mut mentions = Mentions::default();
        let Ok(tree) = compile(source) else { return mentions };
        tree.walk(|path| match path {
            [.., ASTNode::Expr(Expr::MethodCall(call, _))] => mentions.call(&call.name, call.args.first()),
            [.., ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))] => {
                mentions.call(&call.name, call.args.get(1));
            }
            [.., ASTNode::Expr(Expr::StringConstant(text, _))] => drop(mentions.strings.insert(text.to_string())),
            [.., around, ASTNode::Expr(expression)] => match variable_name(expression) {
                Some("amount") => mentions.amount = true,
                Some("numbers") => drop(mentions.numbers.insert(first_property(around))),
                _ => {}
            },
            _ => {}
        });
        mentions
    }

    pub fn reads_number(&self, name: &str) -> bool {
        self.numbers.iter().any(|read| read.as_ref().is_none_or(|read| read == name))
    }

    fn call(&mut self, name: &str, argument: Option<&Expr>) {
        let written = if let Some(Expr::StringConstant(id, _)) = argument { Some(id.to_string()) } else { None };
        let is_an_amount = |property: &Property| {
            property.word() == name
                && (property.row().argument, property.row().gives) == (Some(Topic::Effect), Type::Number)
        };
        if let Some(&verb) = Verb::ALL.iter().find(|verb| verb.word() == name) {
            self.verbs.insert((verb, written));
        } else if Property::ALL.iter().any(is_an_amount) {
            self.amounts.insert(written);
        }
    }
}

/// The `b` of `a.b` or `a.b.c()`.
fn first_property(chain: &ASTNode) -> Option<String> {
    let ASTNode::Expr(Expr::Dot(pair, ..)) = chain else { return None };
    let step = if let Expr::Dot(next, ..) | Expr::Index(next, ..) = &pair.rhs { &next.lhs } else { &pair.rhs };
    if let Expr::Property(parts, _) = step { Some(parts.2.to_string()) } else { None }
}
