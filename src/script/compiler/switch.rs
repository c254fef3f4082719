//! `switch`. Rhai keeps only hashes of the cases, so it is asked about each value that the script has in a case.

use std::collections::HashSet;

use rhai::{
    AST, BinaryExpr, Dynamic, Engine, Expr, Module, Position, RangeCase, Scope, Stmt, SwitchCasesCollection, Token,
};

use super::context::Compiler;
use super::typed::{Type, Typed};
use crate::battle::program::{self, Code, Switch};
use crate::order::Order;
use crate::script::syntax_tree::tokens;

const SUBJECT: &str = "subject";

/// What a script has written out.
pub struct Literals {
    pub texts: Vec<String>,
    /// At least every number that is a case.
    cases: Vec<i64>,
}

impl Literals {
    pub fn of(source: &str) -> Literals {
        let (tokens, mut texts, mut cases) = (tokens(source), Vec::new(), Vec::new());
        for ((token, _), (next, _)) in tokens.iter().zip(tokens.iter().skip(1)) {
            match (token, next) {
                (Token::StringConstant(text), _) => texts.push(text.to_string()),
                (&Token::IntegerConstant(case), Token::DoubleArrow | Token::Pipe) => {
                    cases.extend([case, case.wrapping_neg()])
                }
                _ => {}
            }
        }
        texts.order();
        texts.dedup();
        cases.order();
        cases.dedup();
        Literals { texts, cases }
    }
}

/// A `switch` on [`SUBJECT`], with each arm's number in place of its code, and neither ranges nor a default.
fn question(cases: &SwitchCasesCollection) -> AST {
    let numbered = |(number, arm): (i64, &BinaryExpr)| BinaryExpr {
        lhs: arm.lhs.clone(),
        rhs: Expr::IntegerConstant(number, Position::NONE),
    };
    let expressions = (0..).zip(&cases.expressions).map(numbered).collect();
    let numbers =
        SwitchCasesCollection { expressions, cases: cases.cases.clone(), ranges: Default::default(), def_case: None };
    let subject = Expr::Variable(Box::new((None, SUBJECT.into())), None, Position::NONE);
    AST::new([Stmt::Switch(Box::new((subject, numbers)), Position::NONE)], Module::new())
}

impl Compiler<'_> {
    pub fn switch(&mut self, subject: &Expr, cases: &SwitchCasesCollection) -> Option<Typed> {
        let subject = self.operand(subject).filter(|subject| matches!(subject.is, Type::Int | Type::Text))?;
        let unconditional = |BinaryExpr { lhs, rhs }: &BinaryExpr| {
            matches!(lhs, Expr::BoolConstant(true, _)).then(|| self.outcome(rhs)).flatten()
        };
        let mut arms: Vec<Typed> = cases.expressions.iter().map(unconditional).collect::<Option<_>>()?;
        match cases.def_case {
            Some(default) if default + 1 != arms.len() => return None,
            Some(_) => {}
            None => arms.push(Typed::constant(Type::Unusable, 0)),
        }
        let (literals, is_text) = (self.literals(), subject.is == Type::Text);
        let values: Vec<(i64, Dynamic)> = match is_text {
            true => literals.texts.iter().filter_map(|text| Some((program::text(text)?, text.into()))).collect(),
            false => literals.cases.iter().map(|&case| (case, case.into())).collect(),
        };
        self.count_parts(values.len() + cases.cases.len())?;
        let (engine, question) = (Engine::new_raw(), question(cases));
        let ask = |(value, for_rhai): (i64, Dynamic)| {
            let answer: Dynamic =
                engine.eval_ast_with_scope(Scope::new().push_dynamic(SUBJECT, for_rhai), &question).ok()?;
            Some((value..=value, answer.as_int().ok()? as usize))
        };
        let mut found: Vec<_> = values.into_iter().filter_map(ask).collect();
        let mut ranges = Vec::new();
        for range in &cases.ranges {
            ranges.push(match range {
                RangeCase::ExclusiveInt(range, arm) => (range.start..=range.end.checked_sub(1)?, *arm),
                RangeCase::InclusiveInt(range, arm) => (range.clone(), *arm),
            });
        }
        // Each range is a case too. Any other is of another type, or written in a way that was not foreseen.
        let distinct: HashSet<_> = ranges.iter().map(|(range, _)| range).collect();
        if found.len() + distinct.len() != cases.cases.len() {
            return None;
        }
        found.extend(ranges.into_iter().filter(|_| !is_text));
        let is = arms.iter().fold(Type::Never, |is, arm| self.either(is, arm.is));
        let arms = arms.into_iter().map(Typed::paid).collect();
        Some(subject.map(is, |subject| Code::Switch(Box::new(Switch { subject, cases: found, arms }))))
    }
}
