//! Compiles cards' scripts, and interprets those that a referee cannot run compiled.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::AST;

use super::api;
use super::bindings::{self, Loan};
use super::compiler::{self, Obstacle};
use super::sandbox::{Sandbox, Sizes, SyntaxError};
use super::syntax_tree::SyntaxTree;
use crate::battle::program::Program;
use crate::battle::{Battle, Interpreter, Machine, Rulebook, ScriptError};
use crate::catalog::{Catalog, Id, ScriptId, limits};

const SIZES: Sizes = Sizes { string_bytes: limits::STRING_BYTES, items: limits::COLLECTION_ITEMS };

fn constants() -> impl Iterator<Item = &'static str> {
    api::CONSTANTS.iter().map(|constant| constant.name)
}

thread_local! {
    static PARSER: Sandbox = Sandbox::new(SIZES, constants(), |_, _| Ok(None));
}

/// The syntax tree of a card's script as it is written, not optimised, for checks.
pub fn compile(source: &str) -> Result<SyntaxTree, SyntaxError> {
    PARSER.with(|parser| parser.parse(source))
}

pub fn program(catalog: &Catalog, script: ScriptId) -> Result<Program, Obstacle> {
    let source = &catalog.script(script).source;
    let tree = PARSER.with(|parser| parser.compile(source));
    let tree = tree.map_err(|SyntaxError { line, column, message, .. }| Obstacle { line, column, reason: message })?;
    compiler::compile(&tree, source, catalog)
}

/// Why Rhai has to run the script, if it has to.
pub fn obstacle(catalog: &Catalog, script: ScriptId) -> Option<Obstacle> {
    program(catalog, script).err()
}

/// It sets nothing up until a script needs it, which in most sets none does.
pub struct Host {
    rulebook: Arc<Rulebook>,
    session: Option<Session>,
}

struct Session {
    loan: Rc<RefCell<Loan>>,
    sandbox: Sandbox,
    /// By script.
    parsed: Vec<Option<Box<AST>>>,
}

impl Host {
    pub fn new(rulebook: &Arc<Rulebook>) -> Host {
        Host { rulebook: Arc::clone(rulebook), session: None }
    }
}

impl Session {
    fn new(rulebook: &Arc<Rulebook>) -> Session {
        let loan = Rc::new(RefCell::new(Loan::new(rulebook)));
        let shared = Rc::clone(&loan);
        let mut sandbox = Sandbox::new(SIZES, constants(), move |name, meter| {
            shared.borrow_mut().ask(meter, |run| bindings::constant(run, name))
        });
        bindings::register(&mut sandbox.engine, &loan, &sandbox.meter);
        Session { loan, sandbox, parsed: rulebook.catalog().scripts.iter().map(|_| None).collect() }
    }
}

impl Interpreter for Host {
    fn run(&mut self, script: ScriptId, battle: &Battle, machine: &mut Machine) -> Result<Option<u32>, ScriptError> {
        let Session { loan, sandbox, parsed } = self.session.get_or_insert_with(|| Session::new(&self.rulebook));
        let ast = match &mut parsed[script.index()] {
            Some(ast) => ast,
            missing => missing.insert(Box::new(sandbox.compile(&self.rulebook.catalog().script(script).source)?.ast)),
        };
        loan.borrow_mut().battle.clone_from(battle);
        std::mem::swap(&mut loan.borrow_mut().machine, machine);
        let outcome = sandbox.run(ast);
        let loan = &mut *loan.borrow_mut();
        std::mem::swap(&mut loan.machine, machine);
        if std::mem::take(&mut loan.lacks_target) { Ok(None) } else { outcome.map(|(_, operations)| Some(operations)) }
    }
}

impl From<SyntaxError> for ScriptError {
    fn from(error: SyntaxError) -> ScriptError {
        ScriptError { line: error.line, reason: error.message }
    }
}
