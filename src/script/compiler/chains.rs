//! Properties, methods and indices, such as `allies[0].add_hp(5)`.
//!
//! Rhai first works out the arguments and indices of all links, then the start, and then follows the links.

use rhai::{ASTFlags, Expr};

use super::context::{Compiler, after};
use super::typed::{Type, Typed};
use crate::battle::program::Code;

enum Link<'a> {
    Property(&'a str),
    Method(&'a str, &'a [Expr]),
    Index(&'a Expr),
}

impl Link<'_> {
    fn arguments(&self) -> &[Expr] {
        match self {
            Link::Property(_) => &[],
            Link::Method(_, arguments) => arguments,
            Link::Index(index) => std::slice::from_ref(index),
        }
    }
}

/// A chain's start and its links.
fn flatten(mut chain: &Expr) -> Option<(&Expr, Vec<Link<'_>>)> {
    let (Expr::Dot(parts, ..) | Expr::Index(parts, ..)) = chain else { return None };
    let (start, mut links) = (&parts.lhs, Vec::new());
    loop {
        let (Expr::Dot(parts, flags, _) | Expr::Index(parts, flags, _)) = chain else { return None };
        let (link, is_last) = match &parts.rhs {
            _ if flags.contains(ASTFlags::NEGATED) => return None,
            Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => (&rest.lhs, false),
            last => (last, true),
        };
        links.push(match (chain, link) {
            (Expr::Index(..), index) => Link::Index(index),
            (_, Expr::Property(names, _)) => Link::Property(&names.2),
            (_, Expr::MethodCall(call, _)) => Link::Method(&call.name, &call.args),
            _ => return None,
        });
        if is_last {
            return Some((start, links));
        }
        chain = &parts.rhs;
    }
}

impl Compiler<'_> {
    pub fn chain(&mut self, chain: &Expr) -> Option<Typed> {
        let (start, links) = flatten(chain)?;
        let (mut first, mut all_arguments) = (Vec::new(), Vec::new());
        for (place, link) in links.iter().enumerate() {
            // The last link with arguments works them out before all that it is linked to.
            let must_wait = links[place + 1..].iter().any(|later| !later.arguments().is_empty());
            let compile = |argument| {
                let value = self.argument(argument)?;
                if must_wait { self.set_aside(value, &mut first) } else { Some(value) }
            };
            all_arguments.push(link.arguments().iter().map(compile).collect::<Option<Vec<_>>>()?);
        }
        // Rhai counts an operation for each link that it searches for arguments, but looks at a simple one directly.
        let searched = match (&links[..], &mut all_arguments[..]) {
            ([Link::Index(index)], [arguments]) if index.get_literal_value(None).is_some() => {
                arguments[0].cost = 0;
                0
            }
            ([only], _) if only.arguments().is_empty() => 0,
            _ => links.len() as u32,
        };
        let (mut value, mut source) = (self.operand(start)?, start);
        let (mut lists_read, mut ends_on_a_list) = (0, false);
        for (place, (link, mut arguments)) in links.iter().zip(all_arguments).enumerate() {
            ends_on_a_list = matches!((link, value.is), (Link::Method(..), Type::List(_)));
            value = match *link {
                Link::Property(name) => self.property(name, value)?.costing(1),
                Link::Method(name, _) => self.method(name, (value, source), arguments)?,
                Link::Index(_) => self.item(value, arguments.pop()?)?.costing(1),
            };
            // Rhai may try to write a property back after the links that follow it, and only a list lets that pass.
            if matches!(link, Link::Property(_)) && place + 1 < links.len() {
                lists_read += matches!(value.is, Type::List(_)).then_some(1)?;
            }
            source = chain;
        }
        // It does so after a method of an array, by looking for a setter and then for an indexer.
        let written_back = if ends_on_a_list { 2 * lists_read } else { 0 };
        Some(after(first, value).costing(searched + written_back))
    }

    fn property(&mut self, name: &str, subject: Typed) -> Option<Typed> {
        match subject.is {
            Type::Card | Type::Battle => self.read(name, subject, None),
            Type::Numbers if matches!(subject.code, Code::Constant(_)) => {
                Some(subject.map(Type::Int, |_| Code::Number(name.into())))
            }
            Type::List(_) => super::lists::property(name, subject),
            _ => None,
        }
    }
}
