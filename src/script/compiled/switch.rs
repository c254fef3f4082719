//! `switch`. Rhai keeps only hashes of the cases, so it is asked which arm a value takes, and the answers are kept.

use std::cell::Cell;

use rhai::{AST, BinaryExpr, Dynamic, Engine, Expr, Module, Position, Stmt, SwitchCasesCollection};

use super::code::{Exit, Type, Typed};
use super::compiler::Compiler;

const ANSWERS: usize = 128;

struct Chooser {
    /// With each arm's number in place of its code.
    cases: SwitchCasesCollection,
    /// Values with their arms, at the value's remainder.
    answers: [Cell<Option<(i64, usize)>>; ANSWERS],
}

impl Chooser {
    fn new(cases: &SwitchCasesCollection) -> Chooser {
        let mut cases = cases.clone();
        for (number, arm) in (0..).zip(&mut cases.expressions) {
            arm.rhs = Expr::IntegerConstant(number, Position::NONE);
        }
        Chooser { cases, answers: [const { Cell::new(None) }; ANSWERS] }
    }

    /// The arm's number, or one past the last if no case fits.
    #[inline]
    fn arm(&self, value: i64, for_rhai: impl FnOnce() -> Dynamic) -> Option<usize> {
        let answer = &self.answers[value as usize % ANSWERS];
        if answer.get().is_none_or(|(known, _)| known != value) {
            answer.set(Some((value, self.ask(for_rhai())?)));
        }
        answer.get().map(|(_, arm)| arm)
    }

    #[cold]
    fn ask(&self, value: Dynamic) -> Option<usize> {
        let parts = (Expr::from_dynamic(value, Position::NONE), self.cases.clone());
        let question = AST::new([Stmt::Switch(Box::new(parts), Position::NONE)], Module::new());
        let answer: Dynamic = Engine::new_raw().eval_ast(&question).ok()?;
        Some(answer.as_int().map_or(self.cases.expressions.len(), |arm| arm as usize))
    }
}

impl Compiler<'_> {
    pub fn switch(&mut self, subject: &Expr, cases: &SwitchCasesCollection) -> Option<Typed> {
        let subject = self.operand(subject).filter(|subject| matches!(subject.is, Type::Int | Type::Text))?;
        let unconditional = |BinaryExpr { lhs, rhs }: &BinaryExpr| {
            matches!(lhs, Expr::BoolConstant(true, _)).then(|| self.outcome(rhs)).flatten()
        };
        let mut arms: Vec<Typed> = cases.expressions.iter().map(unconditional).collect::<Option<_>>()?;
        if cases.def_case.is_none() {
            arms.push(Typed::constant(Type::Unusable, 0));
        }
        let is = arms.iter().fold(Type::Never, |is, arm| self.either(is, arm.is));
        let (chooser, is_text) = (Chooser::new(cases), subject.is == Type::Text);
        Some(subject.map(is, move |machine, run, value| {
            let for_rhai = || if is_text { machine.texts.spelling(value).into() } else { Dynamic::from_int(value) };
            let arm = chooser.arm(value, for_rhai).ok_or(Exit::GiveUp)?;
            arms[arm].pay_and_run(machine, run)
        }))
    }
}
