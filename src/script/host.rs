//! Runs cards' scripts for a referee.

use std::rc::Rc;
use std::sync::Arc;

use rhai::AST;

use super::compiled::{Machine, Program};
use super::sandbox::{Sandbox, Sizes, SyntaxError};
use super::{api, bindings, traced};
use crate::battle::{Refused, ScriptError, ScriptHost, ScriptRun, SharedRun};
use crate::catalog::{Catalog, Id, ScriptId, limits};

const SIZES: Sizes = Sizes { string_bytes: limits::STRING_BYTES, items: limits::COLLECTION_ITEMS };

fn constants() -> impl Iterator<Item = &'static str> {
    api::CONSTANTS.iter().map(|constant| constant.name)
}

/// The syntax tree of a card's script as it is written, not optimised, for checks.
pub fn compile(source: &str) -> Result<AST, SyntaxError> {
    thread_local! {
        static PARSER: Sandbox = Sandbox::new(SIZES, constants(), |_, _| Ok(None));
    }
    PARSER.with(|parser| parser.parse(source))
}

pub struct RhaiHost {
    catalog: Arc<Catalog>,
    sandbox: Sandbox,
    machine: Machine,
    /// Each on its first use, so that a large set costs only what is played.
    loaded: Vec<Option<Box<Loaded>>>,
}

struct Loaded {
    ast: AST,
    program: Option<Program>,
}

impl RhaiHost {
    pub fn new(catalog: &Arc<Catalog>, run: SharedRun) -> RhaiHost {
        let shared = Rc::clone(&run);
        let mut sandbox = Sandbox::new(SIZES, constants(), move |name, meter| {
            bindings::constant(&mut shared.borrow_mut(), name).map_err(|Refused(reason)| meter.stop(reason))
        });
        traced::register(&mut sandbox.engine, &sandbox.meter);
        bindings::register(&mut sandbox.engine, &run, &sandbox.meter);
        let loaded = catalog.scripts.iter().map(|_| None).collect();
        RhaiHost { catalog: Arc::clone(catalog), sandbox, machine: Machine::default(), loaded }
    }
}

impl ScriptHost for RhaiHost {
    fn run(&mut self, script: ScriptId) -> Result<u32, ScriptError> {
        let loaded = match &mut self.loaded[script.index()] {
            Some(loaded) => loaded,
            missing => {
                let ast = self.sandbox.compile(&self.catalog.script(script).source)?;
                let program = Program::compile(&ast, &self.catalog, &mut self.machine);
                missing.insert(Box::new(Loaded { ast, program }))
            }
        };
        self.sandbox.run(&loaded.ast).map(|(_, operations)| operations)
    }

    fn run_quickly(&mut self, script: ScriptId, run: &mut ScriptRun) -> Option<u32> {
        self.loaded[script.index()].as_ref()?.program.as_ref()?.run(&mut self.machine, run)
    }

    fn can_trace(&self, script: ScriptId) -> bool {
        traced::can_trace(&self.catalog.script(script).source)
    }
}

impl From<SyntaxError> for ScriptError {
    fn from(error: SyntaxError) -> ScriptError {
        ScriptError { line: error.line, reason: error.message }
    }
}
