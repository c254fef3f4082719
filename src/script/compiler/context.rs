//! What the compiler knows as it walks a script. Each of its methods gives `None` for what it cannot compile.

use std::cell::OnceCell;
use std::collections::HashMap;

use rhai::Position;

use super::Obstacle;
use super::switch::Literals;
use super::typed::{Type, Typed};
use crate::battle::program::{Code, Paid, Unary};
use crate::catalog::Catalog;
use crate::script::syntax_tree::SyntaxTree;

/// Fewer than the sandbox's limit on variables, which a compiled script therefore never meets.
const MOST_LOCALS: u8 = 200;
/// Statements, expressions and the values of cases. Functions are compiled anew for each call, which could
/// otherwise go on for very long.
const MOST_PARTS: usize = 10_000;

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub local: u8,
    pub is: Type,
    /// Rhai may hold a parameter or a loop's variable to be constant, depending on where its value is from.
    pub can_change: bool,
}

/// Where control may go from the code being compiled. Never out of an operand, as the cost of the
/// whole expression has been paid by then.
#[derive(Clone, Copy, Default)]
pub struct Exits {
    pub of_loop: bool,
    pub of_function: bool,
}

pub struct Compiler<'a> {
    pub tree: &'a SyntaxTree,
    pub catalog: &'a Catalog,
    source: &'a str,
    literals: OnceCell<Literals>,
    /// The literals met so far, by their values.
    pub texts: HashMap<i64, String>,
    /// The innermost part that could not be compiled.
    obstacle: Option<Obstacle>,
    /// Those in scope, innermost last.
    pub variables: Vec<Variable>,
    pub exits: Exits,
    /// What the function being compiled returns by `return`.
    pub returns: Type,
    /// How many functions deep it is.
    pub depth: usize,
    /// By the number in a [`Type::List`]. That of `[]` is found out when it is used.
    pub item_types: Vec<Option<Type>>,
    locals: u8,
    parts: usize,
}

impl<'a> Compiler<'a> {
    pub fn new(tree: &'a SyntaxTree, source: &'a str, catalog: &'a Catalog) -> Compiler<'a> {
        Compiler {
            tree,
            catalog,
            source,
            literals: OnceCell::new(),
            texts: HashMap::new(),
            obstacle: None,
            variables: Vec::new(),
            exits: Exits { of_loop: false, of_function: true },
            returns: Type::Never,
            depth: 0,
            item_types: Vec::new(),
            locals: 0,
            parts: 0,
        }
    }

    pub fn literals(&self) -> &Literals {
        self.literals.get_or_init(|| Literals::of(self.source))
    }

    /// Notes why the part at `position` was not `compiled`, unless one inside it is to blame.
    pub fn blame(
        &mut self,
        compiled: Option<Typed>,
        position: Position,
        reason: impl FnOnce() -> String,
    ) -> Option<Typed> {
        if compiled.is_none() && self.obstacle.is_none() {
            let [line, column] = [position.line(), position.position()].map(|at| at.unwrap_or(1).max(1) as u32);
            let is_too_long = self.parts > MOST_PARTS || self.locals > MOST_LOCALS;
            let reason = if is_too_long { "it is too long, or has too many variables".to_owned() } else { reason() };
            self.obstacle = Some(Obstacle { line, column, reason });
        }
        compiled
    }

    pub fn into_obstacle(self) -> Obstacle {
        self.obstacle.expect("every statement takes the blame for its own failure")
    }

    pub fn count_parts(&mut self, parts: usize) -> Option<()> {
        self.parts += parts;
        (self.parts <= MOST_PARTS).then_some(())
    }

    pub fn new_local(&mut self) -> Option<u8> {
        self.locals = self.locals.saturating_add(1);
        (self.locals <= MOST_LOCALS).then_some(self.locals - 1)
    }

    pub fn declare(&mut self, name: &str, is: Type, can_change: bool) -> Option<u8> {
        let local = self.new_local().filter(|_| !matches!(is, Type::Unusable | Type::Never))?;
        self.variables.push(Variable { name: name.to_owned(), local, is, can_change });
        Some(local)
    }

    pub fn variable(&self, name: &str) -> Option<Variable> {
        self.variables.iter().rfind(|variable| variable.name == name).cloned()
    }

    /// Compiles with other exits, and forgets the variables that are declared meanwhile.
    pub fn within<T>(&mut self, exits: Exits, compile: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (exits, variables) = (std::mem::replace(&mut self.exits, exits), self.variables.len());
        let compiled = compile(self);
        self.exits = exits;
        self.variables.truncate(variables);
        compiled
    }

    /// The type of a value that is one or the other.
    pub fn either(&mut self, first: Type, second: Type) -> Type {
        match (first, second) {
            _ if first == second => first,
            (Type::Never, other) | (other, Type::Never) => other,
            (Type::List(one), Type::List(other)) => {
                let item = self.item_types[one].or(self.item_types[other]);
                let agree = item.is_some_and(|item| self.holds(first, item) && self.holds(second, item));
                if agree { first } else { Type::Unusable }
            }
            _ => Type::Unusable,
        }
    }

    /// Makes `value` a local that `first` will fill, so that it is worked out before what is compiled next.
    pub fn set_aside(&mut self, value: Typed, first: &mut Vec<Typed>) -> Option<Typed> {
        if let Code::Constant(_) = value.code {
            return Some(value);
        }
        let (local, is) = (self.new_local()?, value.is);
        first.push(value.map(Type::Unusable, |value| Code::Store(local, Box::new(value))));
        Some(Typed { code: Code::Local(local), is, cost: 0 })
    }
}

/// Code that puts `value` into a variable. Naming a long list costs operations, which only `allies` and `foes` are
/// charged here.
pub fn store(local: u8, value: Typed) -> Typed {
    let is_list = matches!(value.is, Type::List(_));
    value.map(Type::Unusable, |value| {
        Code::Store(local, Box::new(if is_list { value.unary(Unary::Short) } else { value }))
    })
}

/// `last`, after all that was set aside.
pub fn after(first: Vec<Typed>, last: Typed) -> Typed {
    if first.is_empty() {
        return last;
    }
    let cost = first.iter().map(|earlier| earlier.cost).sum();
    let (is, first) = (last.is, first.into_iter().map(|earlier| earlier.code));
    last.map(is, |last| Code::Block(first.chain([last]).map(Paid::free).collect())).costing(cost)
}
