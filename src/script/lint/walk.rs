//! A walk over the syntax tree that works out, where it can, what sort of value each expression has.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use rhai::{ASTFlags, ASTNode, Expr, ImmutableString, Position, Stmt};

use super::ids::Vocabulary;
use super::sites::Use;
use super::syntax::Text;
use super::{Finding, MOST_FINDINGS, Weight};
use crate::catalog::{Keyword, Needs, Selector, Topic};
use crate::script::api::{self, Type};
use crate::script::syntax_tree::{SyntaxTree, variable_name};

#[derive(Clone, Debug, PartialEq)]
pub enum Sort {
    Of(Type),
    /// The card or player that a constant stands for.
    Selected(Selector),
    /// A string written out, or one item of an array of them.
    Written(Strings),
    WrittenArray(Strings),
}

/// Shared, since a script may mention a long array many times.
#[derive(Clone, Debug, PartialEq)]
pub struct Strings {
    /// Where the string or the array starts.
    at: Position,
    pub each: Rc<[(ImmutableString, Position)]>,
}

pub const UNKNOWN: Sort = Sort::Of(Type::Any);

impl Sort {
    pub fn plain(&self) -> Type {
        match self {
            Sort::Of(Type::Named(_)) | Sort::Written(_) => Type::Text,
            Sort::Of(plain) => *plain,
            Sort::Selected(_) => Type::Card,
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

/// The functions that all scripts share.
pub struct Library<'a> {
    pub source: &'a str,
    /// `None` if it does not parse.
    pub tree: Option<SyntaxTree>,
    /// Its functions may take or give a map.
    pub has_maps: bool,
}

pub struct Walker<'a, 'c> {
    text: Text<'a>,
    pub vocabulary: &'a mut Vocabulary<'c>,
    pub tree: &'a SyntaxTree,
    pub library: &'a Library<'a>,
    /// A map may have any property.
    pub has_maps: bool,
    variables: HashMap<String, Sort>,
    /// Variables that may hold different things at different times.
    unsteady: HashSet<String>,
    findings: Vec<Finding>,
    refusals: usize,
    uses: Vec<(Range<usize>, Use)>,
    /// The strings and arrays checked so far, each for a topic, since one variable may bring them up many times.
    checked: HashSet<(Position, u8)>,
}

pub fn walk(
    tree: &SyntaxTree,
    source: &str,
    library: &Library,
    vocabulary: &mut Vocabulary,
) -> (Vec<Finding>, Vec<(Range<usize>, Use)>) {
    let mut walker = Walker {
        text: Text::new(source),
        vocabulary,
        tree,
        library,
        has_maps: source.contains("#{") || library.has_maps,
        variables: HashMap::new(),
        unsteady: unsteady_variables(tree),
        findings: Vec::new(),
        refusals: 0,
        uses: Vec::new(),
        checked: HashSet::new(),
    };
    tree.walk(|path| {
        if let Some(ASTNode::Stmt(statement)) = path.last() {
            walker.statement(statement);
        }
    });
    (walker.findings, walker.uses)
}

/// Parameters, and names that are assigned to, or declared twice other than by one loop after another.
fn unsteady_variables(tree: &SyntaxTree) -> HashSet<String> {
    let mut unsteady: HashSet<String> =
        tree.ast.iter_functions().flat_map(|function| function.params).map(String::from).collect();
    let mut declared = HashMap::new();
    tree.walk(|path| {
        let Some(ASTNode::Stmt(statement)) = path.last() else { return };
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
    });
    // A script may give one of the game's names to a variable of its own.
    unsteady.extend(declared.into_keys().filter(|name| api::CONSTANTS.iter().any(|constant| constant.name == name)));
    unsteady
}

impl Walker<'_, '_> {
    pub fn report(&mut self, weight: Weight, at: Position, message: impl Into<String>, help: impl Into<String>) {
        self.refusals += usize::from(weight == Weight::Refusal);
        self.findings.push(Finding { weight, span: self.text.span(at), message: message.into(), help: help.into() });
    }

    pub fn uses(&mut self, at: Position, used: Use) {
        self.uses.push((self.text.span(at), used));
    }

    pub fn needs(&mut self, at: Position, word: &'static str, needs: Needs) {
        if needs != Needs::NONE {
            self.uses(at, Use::Word(word, needs));
        }
    }

    pub fn check_strings(&mut self, strings: &Strings, topic: Topic, is_compared: bool) {
        if strings.each.len() > 1 && !self.checked.insert((strings.at, topic as u8)) {
            return;
        }
        for (text, at) in strings.each.iter() {
            if self.checked.insert((*at, topic as u8)) {
                self.check_string(text, *at, topic, is_compared);
            }
        }
    }

    fn check_string(&mut self, text: &str, at: Position, topic: Topic, is_compared: bool) {
        if let Some((message, help)) = self.vocabulary.objection(topic, text, is_compared) {
            self.report(Weight::Refusal, at, message, help);
        }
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
                if let Sort::Of(Type::Named(topic)) = self.expression(&parts.0) {
                    for (text, at) in self.text.switch_cases(*at) {
                        self.check_string(&text, at, topic, true);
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
        let is_the_games = matches!(holder.plain(), Type::Card | Type::Battle | Type::Numbers);
        if self.property(&holder, &parts.2, *at) != UNKNOWN && is_the_games {
            let message = format!("`{}` cannot be assigned", parts.2);
            self.report(Weight::Fault, *at, message, "change a card with a verb, such as `me.add_attack(5)`");
        }
    }

    pub fn expression(&mut self, expression: &Expr) -> Sort {
        match expression {
            _ if self.refusals >= MOST_FINDINGS => UNKNOWN,
            Expr::IntegerConstant(..) => Sort::Of(Type::Int),
            Expr::FloatConstant(..) => Sort::Of(Type::Number),
            Expr::BoolConstant(..) => Sort::Of(Type::Bool),
            Expr::StringConstant(text, at) => Sort::Written(Strings { at: *at, each: [(text.clone(), *at)].into() }),
            Expr::Variable(parts, _, at) => self.variable(&parts.1, *at),
            Expr::FnCall(call, at) => self.call(call, None, *at),
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) => {
                let start = self.expression(&pair.lhs);
                self.chain(start, expression)
            }
            Expr::Array(items, at) => {
                let written = |sort| if let Sort::Written(strings) = sort { Some(strings) } else { None };
                match self.expressions(items).into_iter().map(written).collect::<Option<Vec<_>>>() {
                    Some(strings) if !strings.is_empty() && strings.iter().all(|one| one.each.len() == 1) => {
                        let each = strings.iter().map(|one| one.each[0].clone()).collect();
                        Sort::WrittenArray(Strings { at: *at, each })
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
                self.needs(at, constant.name, constant.needs);
                Selector::parse(name)
                    .filter(|selector| selector.is_single())
                    .map_or(Sort::Of(constant.gives), Sort::Selected)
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
