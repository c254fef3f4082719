//! Runs cards' scripts for a referee.

use std::rc::Rc;
use std::sync::Arc;

use rhai::AST;

use super::sandbox::{Sandbox, Sizes, SyntaxError};
use super::{api, bindings, traced};
use crate::battle::{Refused, ScriptError, ScriptHost, SharedRun};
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
    /// Compiled on first use, so that a large set costs only what is played.
    compiled: Vec<Option<Box<AST>>>,
}

impl RhaiHost {
    pub fn new(catalog: &Arc<Catalog>, run: SharedRun) -> RhaiHost {
        let shared = Rc::clone(&run);
        let mut sandbox = Sandbox::new(SIZES, constants(), move |name, meter| {
            bindings::constant(&mut shared.borrow_mut(), name).map_err(|Refused(reason)| meter.stop(reason))
        });
        traced::register(&mut sandbox.engine, &sandbox.meter);
        bindings::register(&mut sandbox.engine, &run, &sandbox.meter);
        RhaiHost { catalog: Arc::clone(catalog), sandbox, compiled: vec![None; catalog.scripts.len()] }
    }
}

impl ScriptHost for RhaiHost {
    fn run(&mut self, script: ScriptId) -> Result<u32, ScriptError> {
        let ast = match &mut self.compiled[script.index()] {
            Some(ast) => ast,
            missing => missing.insert(Box::new(self.sandbox.compile(&self.catalog.script(script).source)?)),
        };
        self.sandbox.run(ast).map(|(_, operations)| operations)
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
