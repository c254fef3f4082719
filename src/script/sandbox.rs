//! A Rhai engine that cannot reach the machine, hang or fill memory.
//!
//! Rhai's own limits leave gaps, so the engine starts with no functions at all, the host counts the
//! operations, and every collection is measured whenever a script names it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::{AST, Dynamic, Engine, EvalAltResult, LexError, Position, Scope, Token};

use super::catches::without_catches;
use super::syntax_tree::{SyntaxTree, free_reserved};
use crate::battle::ScriptError;
use crate::battle::program::ITEMS_PER_OPERATION;
use crate::catalog::limits;
use crate::order::Inserted;
use crate::text::grouped;

pub type Evaluated<T> = Result<T, Box<EvalAltResult>>;

const MOST_VARIABLES: usize = 256;
/// Nesting of expressions and blocks, at the top level and inside a function.
const MOST_NESTING: (usize, usize) = (128, 64);
const KEY_BYTES_PER_ITEM: usize = 16;

#[derive(Clone, Copy)]
pub struct Sizes {
    pub string_bytes: usize,
    pub items: usize,
}

/// A script that does not compile. Line and column are in its own source, from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub line: u32,
    pub column: u32,
    pub message: String,
    /// The name, if the error is a variable that is not defined.
    pub unknown_variable: Option<String>,
}

/// Counts a run's operations, and remembers why the host stopped it, as Rhai drops some errors.
#[derive(Default)]
pub struct Meter {
    operations: Cell<u32>,
    stopped: RefCell<Option<String>>,
}

impl Meter {
    /// An error that ends the run whatever the script does. It is an ordinary one, as Rhai moves the
    /// position of any other to the outermost call.
    pub fn stop(&self, reason: impl Into<String>) -> Box<EvalAltResult> {
        self.stopped.borrow_mut().get_or_insert_with(|| reason.into());
        EvalAltResult::ErrorRuntime(Dynamic::UNIT, Position::NONE).into()
    }

    fn spend(&self, operations: usize) -> Evaluated<()> {
        self.operations.set(self.operations.get().saturating_add(operations as u32));
        if self.operations.get() > limits::RUN_OPERATIONS {
            let limit = grouped(limits::RUN_OPERATIONS.into());
            return Err(
                self.stop(format!("it passed the limit of {limit} operations in one run; does a loop never end?"))
            );
        }
        Ok(())
    }
}

pub struct Sandbox {
    pub engine: Engine,
    pub meter: Rc<Meter>,
    constants: Scope<'static>,
    sizes: Sizes,
    /// How many the parser has met, while it is in the heading of a function.
    parameters: Rc<Cell<Option<usize>>>,
}

impl Sandbox {
    /// Scripts get the `constants`, everywhere, from `resolve`, which gives `None` for other names.
    pub fn new<'a>(
        sizes: Sizes,
        constants: impl IntoIterator<Item = &'a str>,
        resolve: impl Fn(&str, &Meter) -> Evaluated<Option<Dynamic>> + 'static,
    ) -> Sandbox {
        let meter = Rc::new(Meter::default());
        let mut engine = Engine::new_raw();
        engine
            .set_strict_variables(true)
            .set_allow_anonymous_fn(false)
            .set_fail_on_invalid_map_property(true)
            .set_max_call_levels(limits::CALL_DEPTH)
            .set_max_expr_depths(MOST_NESTING.0, MOST_NESTING.1)
            .set_max_variables(MOST_VARIABLES)
            .set_max_string_size(sizes.string_bytes)
            .set_max_array_size(sizes.items)
            .set_max_map_size(sizes.items);
        let counter = Rc::clone(&meter);
        engine.on_progress(move |_| counter.spend(1).err().map(|_| Dynamic::UNIT));
        let parameters = Rc::new(Cell::new(None));
        let (watcher, met) = (Rc::clone(&meter), Rc::clone(&parameters));
        let screen = move |token| forbid(limit_parameters(free_reserved(token), &met));
        #[expect(deprecated, reason = "Rhai marks its volatile API this way, and its version is pinned")]
        engine.on_parse_token(move |token, _, _| screen(token)).on_var(move |name, _, context| {
            if let Some(variable) = context.scope().get(name) {
                return weigh(variable, sizes, &watcher).map(|()| None);
            }
            let constant = resolve(name, &watcher)?;
            constant.iter().try_for_each(|value| weigh(value, sizes, &watcher)).map(|()| constant)
        });
        super::library::register(&mut engine, &meter);
        let constants = constants.into_iter().map(|name| (name.to_owned(), Dynamic::UNIT)).inserted();
        Sandbox { engine, meter, constants, sizes, parameters }
    }

    /// The syntax tree of the script as it is written.
    pub fn parse(&self, source: &str) -> Result<SyntaxTree, SyntaxError> {
        self.parameters.set(None);
        let ast = self.engine.compile_with_scope(&self.constants, source);
        ast.and_then(|ast| SyntaxTree::new(ast, source)).map_err(|error| {
            use rhai::ParseErrorType::*;
            let message = match error.err_type() {
                ExprTooDeep => "this is nested too deeply; split it up with `let` or a function".to_owned(),
                LiteralTooLarge(..) | BadInput(LexError::StringTooLong(_)) => self.past_size(&error.to_string()),
                BadInput(LexError::UnexpectedInput(token)) if matches!(&token[..], "|" | "||") => {
                    format!("`{token}` cannot start a value; there are no closures, so use a `for` loop or an `fn`")
                }
                other => other.to_string(),
            };
            let unknown_variable =
                if let VariableUndefined(name) = error.err_type() { Some(name.clone()) } else { None };
            let [line, column] = [error.1.line(), error.1.position()].map(|at| at.unwrap_or(1).max(1) as u32);
            SyntaxError { line, column, message, unknown_variable }
        })
    }

    /// Like [`Sandbox::parse`], with each `try` cut down to its block, since nothing may hide a failure.
    pub fn compile(&self, source: &str) -> Result<SyntaxTree, SyntaxError> {
        let tree = self.parse(source)?;
        without_catches(source, &tree)?.map_or(Ok(tree), |cut| self.parse(&cut))
    }

    /// The script's value, and the operations that it took.
    pub fn run(&self, ast: &AST) -> Result<(Dynamic, u32), ScriptError> {
        self.run_in(Scope::new(), ast)
    }

    /// Like [`Sandbox::run`], with some of the constants at hand in `scope`.
    pub fn run_in(&self, mut scope: Scope, ast: &AST) -> Result<(Dynamic, u32), ScriptError> {
        self.meter.operations.set(0);
        let outcome = self.engine.eval_ast_with_scope::<Dynamic>(&mut scope, ast).and_then(|value| {
            scope.iter_raw().try_for_each(|(_, _, variable)| weigh(variable, self.sizes, &self.meter)).map(|()| value)
        });
        match (outcome, self.meter.stopped.take()) {
            (Ok(value), None) => Ok((value, self.meter.operations.get())),
            (Ok(_), Some(reason)) => Err(ScriptError { line: 1, reason }),
            (Err(mut error), stopped) => {
                let mut line = error.position().line();
                while let EvalAltResult::ErrorInFunctionCall(.., inner, _) = *error {
                    error = inner;
                    line = error.position().line().or(line);
                }
                error.clear_position();
                Err(ScriptError {
                    line: line.unwrap_or(1) as u32,
                    reason: stopped.unwrap_or_else(|| self.explain(&error)),
                })
            }
        }
    }

    fn explain(&self, error: &EvalAltResult) -> String {
        match error {
            EvalAltResult::ErrorStackOverflow(_) => format!("it passed the limit of {} calls deep", limits::CALL_DEPTH),
            EvalAltResult::ErrorTooManyVariables(_) => format!("it passed the limit of {MOST_VARIABLES} variables"),
            EvalAltResult::ErrorDataTooLarge(what, _) => self.past_size(what),
            EvalAltResult::ErrorRuntime(value, _) => format!("it threw `{value}`"),
            EvalAltResult::ErrorFunctionNotFound(signature, _) => format!("there is no function `{signature}`"),
            other => other.to_string(),
        }
    }

    fn past_size(&self, what: &str) -> String {
        if what.contains("string") {
            format!(
                "a string, or those of one array together, passed the limit of {} KiB",
                self.sizes.string_bytes >> 10
            )
        } else {
            too_many_items(self.sizes)
        }
    }
}

fn too_many_items(sizes: Sizes) -> String {
    format!("an array or a map passed the limit of {} items", grouped(sizes.items as u64))
}

/// Rhai has no limit on them, and compares each with all the others.
fn limit_parameters(token: Token, met: &Cell<Option<usize>>) -> Token {
    match (&token, met.get()) {
        (Token::Fn, _) => met.set(Some(0)),
        (Token::LeftBrace, _) => met.set(None),
        // The first is the function's name.
        (Token::Identifier(name), Some(count)) if count > MOST_VARIABLES => {
            let message = format!("a function can have up to {MOST_VARIABLES} parameters");
            return Token::LexError(LexError::ImproperSymbol(name.to_string(), message).into());
        }
        (Token::Identifier(_), Some(count)) => met.set(Some(count + 1)),
        _ => {}
    }
    token
}

/// Each of these would let a script hold data or run code out of the host's sight.
fn forbid(token: Token) -> Token {
    let word = match &token {
        Token::Reserved(word) | Token::Identifier(word) => word.as_str(),
        _ => return token,
    };
    let instead = match word {
        "eval" | "import" | "export" => "a script stands alone",
        "Fn" | "call" | "curry" => "call a function by its name",
        "this" => "pass the value as an argument",
        "debug" => "use `print`",
        _ => return token,
    };
    Token::LexError(LexError::ImproperSymbol(word.into(), format!("`{word}` is not available; {instead}")).into())
}

/// Rhai does not measure a collection that grows by assignment to an index or a property.
fn weigh(value: &Dynamic, sizes: Sizes, meter: &Meter) -> Evaluated<()> {
    if !value.is_array() && !value.is_map() {
        return Ok(());
    }
    let (mut items, mut key_bytes) = (0, 0);
    count(value, &mut items, &mut key_bytes);
    if items > sizes.items {
        return Err(meter.stop(too_many_items(sizes)));
    }
    if key_bytes > sizes.items * KEY_BYTES_PER_ITEM {
        let limit = grouped((sizes.items * KEY_BYTES_PER_ITEM) as u64);
        return Err(meter.stop(format!("the keys of a map passed the limit of {limit} bytes together")));
    }
    meter.spend(items / ITEMS_PER_OPERATION)
}

fn count(value: &Dynamic, items: &mut usize, key_bytes: &mut usize) {
    if let Ok(array) = value.as_array_ref() {
        *items += array.len();
        array.iter().for_each(|item| count(item, items, key_bytes));
    } else if let Ok(map) = value.as_map_ref() {
        *items += map.len();
        *key_bytes += map.keys().map(|key| key.len()).sum::<usize>();
        map.values().for_each(|item| count(item, items, key_bytes));
    }
}
