//! A walk over the syntax tree that works out, where it can, what sort of value each expression has.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use rhai::{AST, ASTFlags, ASTNode, Expr, Position, Stmt};

use super::ids::{Topic, Vocabulary};
use super::sites::Need;
use super::syntax::Text;
use super::{Finding, Weight};
use crate::script::api::{self, Item, Type};

#[derive(Clone, Debug, PartialEq)]
pub enum Sort {
    Of(Type),
    /// The card `me` itself.
    Me,
    /// A string that the game gave, such as a card's element.
    Naming(Topic),
    /// A string written out, or one item of an array of them.
    Written(Vec<(String, Position)>),
    WrittenArray(Vec<(String, Position)>),
}

pub const UNKNOWN: Sort = Sort::Of(Type::Any);

impl Sort {
    pub fn plain(&self) -> Type {
        match self {
            Sort::Of(plain) => *plain,
            Sort::Me => Type::Card,
            Sort::Naming(_) | Sort::Written(_) => Type::Text,
            Sort::WrittenArray(_) => Type::Array,
        }
    }

    fn item(&self) -> Sort {
        match self {
            Sort::Of(Type::Cards) => Sort::Of(Type::Card),
            Sort::WrittenArray(strings) => Sort::Written(strings.clone()),
            _ => UNKNOWN,
        }
    }
}

pub struct Walker<'a, 'c> {
    text: Text<'a>,
    vocabulary: &'a mut Vocabulary<'c>,
    /// The script's own, each with its number of parameters.
    pub functions: Vec<(&'a str, usize)>,
    /// A map may have any property.
    pub has_maps: bool,
    variables: HashMap<String, Sort>,
    /// Variables that may hold different things at different times.
    unsteady: HashSet<String>,
    findings: Vec<Finding>,
    needs: Vec<(Range<usize>, Need)>,
    /// The strings checked so far, each for a topic, since one variable may bring them up many times.
    checked: HashSet<(Position, u8)>,
}

pub fn walk(ast: &AST, source: &str, vocabulary: &mut Vocabulary) -> (Vec<Finding>, Vec<(Range<usize>, Need)>) {
    let mut walker = Walker {
        text: Text::new(source),
        vocabulary,
        functions: ast.iter_functions().map(|function| (function.name, function.params.len())).collect(),
        has_maps: source.contains("#{"),
        variables: HashMap::new(),
        unsteady: unsteady_variables(ast),
        findings: Vec::new(),
        needs: Vec::new(),
        checked: HashSet::new(),
    };
    ast.walk(&mut |path| {
        if let Some(ASTNode::Stmt(statement)) = path.last() {
            walker.statement(statement);
        }
        true
    });
    if ast.statements().is_empty() {
        walker.report(Weight::Doubt, Position::START, "this script does nothing", "write its statements, or remove it");
    }
    (walker.findings, walker.needs)
}

/// Parameters, and names that are assigned to, or declared twice other than by one loop after another.
fn unsteady_variables(ast: &AST) -> HashSet<String> {
    let mut unsteady: HashSet<String> =
        ast.iter_functions().flat_map(|function| function.params).map(String::from).collect();
    let mut declared = HashMap::new();
    ast.walk(&mut |path| {
        let Some(ASTNode::Stmt(statement)) = path.last() else { return true };
        let mut declare = |name: &str, is_apart: bool| {
            if declared.insert(name.to_owned(), is_apart).is_some_and(|was_apart| !(was_apart && is_apart)) {
                unsteady.insert(name.to_owned());
            }
        };
        match statement {
            Stmt::Var(parts, ..) => declare(&parts.0.name, false),
            Stmt::For(parts, _) => {
                let is_namesake =
                    |node: &&ASTNode| matches!(node, ASTNode::Stmt(Stmt::For(outer, _)) if outer.0.name == parts.0.name);
                declare(&parts.0.name, path.iter().filter(is_namesake).count() == 1);
                parts.1.iter().for_each(|counter| declare(&counter.name, false));
            }
            Stmt::Assignment(parts) => unsteady.extend(variable_name(&parts.1.lhs).map(String::from)),
            Stmt::TryCatch(parts, _) => unsteady.extend(variable_name(&parts.expr).map(String::from)),
            _ => {}
        }
        true
    });
    // A script may give one of the game's names to a variable of its own.
    unsteady.extend(declared.into_keys().filter(|name| api::CONSTANTS.iter().any(|constant| constant.name == name)));
    unsteady
}

fn variable_name(expression: &Expr) -> Option<&str> {
    if let Expr::Variable(parts, ..) = expression { Some(&parts.1) } else { None }
}

impl Walker<'_, '_> {
    pub fn report(&mut self, weight: Weight, at: Position, message: impl Into<String>, help: impl Into<String>) {
        self.findings.push(Finding { weight, span: self.text.span(at), message: message.into(), help: help.into() });
    }

    pub fn need(&mut self, at: Position, need: Need) {
        self.needs.push((self.text.span(at), need));
    }

    pub fn used(&mut self, at: Position, item: &Item) {
        self.need(at, Need::Name(item.name));
        if item.is_field_only {
            self.need(at, Need::FieldMode(item.name));
        }
    }

    pub fn check_strings(&mut self, strings: &[(String, Position)], topic: Topic, is_compared: bool) {
        for (text, at) in strings {
            if self.checked.insert((*at, topic as u8)) {
                self.check_string(text, self.text.span(*at), topic, is_compared);
            }
        }
    }

    fn check_string(&mut self, text: &str, span: Range<usize>, topic: Topic, is_compared: bool) {
        let objection = self.vocabulary.objection(topic, text, is_compared);
        self.findings.extend(objection.map(|(message, help)| Finding { weight: Weight::Refusal, span, message, help }));
    }

    /// Looks at the statement's own expressions. The statements inside it get their own visits.
    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Var(parts, ..) => {
                let sort = self.expression(&parts.1);
                self.variables.insert(parts.0.name.to_string(), sort);
            }
            Stmt::For(parts, _) => {
                let sort = self.expression(&parts.2.expr).item();
                self.variables.insert(parts.0.name.to_string(), sort);
            }
            Stmt::If(parts, _) | Stmt::While(parts, _) | Stmt::Do(parts, ..) => drop(self.expression(&parts.expr)),
            Stmt::Switch(parts, at) => {
                if let Sort::Naming(topic) = self.expression(&parts.0) {
                    for (text, span) in self.text.switch_cases(*at) {
                        self.check_string(&text, span, topic, true);
                    }
                }
                for case in &parts.1.expressions {
                    self.expression(&case.lhs);
                    self.expression(&case.rhs);
                }
            }
            Stmt::Assignment(parts) => {
                self.assigned(&parts.1.lhs);
                self.expression(&parts.1.rhs);
            }
            Stmt::FnCall(call, at) => drop(self.call(call, None, *at)),
            Stmt::Expr(value) | Stmt::Return(Some(value), ..) | Stmt::BreakLoop(Some(value), ..) => {
                drop(self.expression(value))
            }
            Stmt::TryCatch(_, at) => {
                self.report(
                    Weight::Doubt,
                    *at,
                    "`try` catches nothing here",
                    "every failure stops the game; test with `if` first",
                );
            }
            _ => {}
        }
    }

    fn assigned(&mut self, place: &Expr) {
        let Expr::Dot(pair, ..) = place else { return drop(self.expression(place)) };
        let Expr::Property(parts, at) = &pair.rhs else { return drop(self.expression(place)) };
        let holder = self.expression(&pair.lhs);
        if self.property(&holder, &parts.2, *at) != UNKNOWN && matches!(holder.plain(), Type::Card | Type::Battle) {
            let message = format!("`{}` cannot be assigned", parts.2);
            self.report(Weight::Fault, *at, message, "change a card with a verb, such as `me.add_attack(5)`");
        }
    }

    pub fn expression(&mut self, expression: &Expr) -> Sort {
        match expression {
            Expr::IntegerConstant(..) => Sort::Of(Type::Int),
            Expr::FloatConstant(..) => Sort::Of(Type::Number),
            Expr::BoolConstant(..) => Sort::Of(Type::Bool),
            Expr::StringConstant(text, at) => Sort::Written(vec![(text.to_string(), *at)]),
            Expr::Variable(parts, _, at) => self.variable(&parts.1, *at),
            Expr::FnCall(call, at) => self.call(call, None, *at),
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) => {
                let start = self.expression(&pair.lhs);
                self.chain(start, expression)
            }
            Expr::Array(items, _) => {
                let written = |sort| if let Sort::Written(strings) = sort { Some(strings) } else { None };
                match self.expressions(items).into_iter().map(written).collect::<Option<Vec<_>>>() {
                    Some(strings) if !strings.is_empty() && strings.iter().all(|one| one.len() == 1) => {
                        Sort::WrittenArray(strings.concat())
                    }
                    _ => UNKNOWN,
                }
            }
            Expr::InterpolatedString(parts, _) => self.only_check(parts.iter()),
            Expr::Map(parts, _) => self.only_check(parts.0.iter().map(|(_, value)| value)),
            Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _) => self.only_check(parts.iter()),
            _ => UNKNOWN,
        }
    }

    pub fn expressions(&mut self, expressions: &[Expr]) -> Vec<Sort> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    fn only_check<'e>(&mut self, parts: impl Iterator<Item = &'e Expr>) -> Sort {
        parts.for_each(|part| drop(self.expression(part)));
        UNKNOWN
    }

    fn variable(&mut self, name: &str, at: Position) -> Sort {
        match api::CONSTANTS.iter().find(|constant| constant.name == name) {
            _ if self.unsteady.contains(name) => UNKNOWN,
            Some(constant) => {
                self.used(at, constant);
                if name == "me" { Sort::Me } else { Sort::Of(constant.gives) }
            }
            None => match self.variables.get(name) {
                // Its items may be replaced through an index.
                Some(Sort::Of(Type::Cards)) | None => UNKNOWN,
                Some(sort) => sort.clone(),
            },
        }
    }

    /// Rhai nests `a.b[c].d` to the right: each link holds the next step, and then the rest of the chain.
    fn chain(&mut self, holder: Sort, link: &Expr) -> Sort {
        let (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _)) = link else { return holder };
        let is_index = matches!(link, Expr::Index(..));
        let (step, rest) = match &pair.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !(is_index && flags.contains(ASTFlags::BREAK)) => {
                (&next.lhs, Some(&pair.rhs))
            }
            last => (last, None),
        };
        let sort = match step {
            Expr::Property(parts, at) if !is_index => self.property(&holder, &parts.2, *at),
            Expr::MethodCall(call, at) if !is_index => self.call(call, Some(holder), *at),
            index => {
                self.expression(index);
                holder.item()
            }
        };
        match rest {
            Some(rest) => self.chain(sort, rest),
            None => sort,
        }
    }
}
