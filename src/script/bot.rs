//! A bot's script, in the same sandbox as a card's.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, Dynamic, ImmutableString, Map, NativeCallContext, Scope};
use serde_json::Value;

use super::library::show;
use super::sandbox::{Evaluated, Sandbox, Sizes};
use crate::battle::ScriptError;
use crate::catalog::{CardId, Catalog, limits};
use crate::order::Inserted;
use crate::rng::Rng;
use crate::text::hint;

/// The state of the largest battle has to fit.
const SIZES: Sizes = Sizes { string_bytes: 64 * limits::STRING_BYTES, items: 10 * limits::COLLECTION_ITEMS };
const PRINTED_BYTES: usize = limits::BATTLE_PRINTED_BYTES as usize;
const CONSTANTS: [&str; 6] = ["seat", "state", "legal", "moves", "mode", "rules"];

struct Turn {
    constants: Value,
    dice: Rng,
    printed: Vec<String>,
    printed_bytes: usize,
}

impl Turn {
    fn new(constants: Value, dice: Rng) -> Turn {
        Turn { constants, dice, printed: Vec::new(), printed_bytes: 0 }
    }
}

pub struct BotScript {
    sandbox: Sandbox,
    ast: AST,
    turn: Rc<RefCell<Turn>>,
}

impl BotScript {
    /// `describe` gives what the script's `card(id)` returns.
    pub fn new(
        catalog: &Arc<Catalog>,
        source: &str,
        describe: fn(&Catalog, CardId) -> Value,
    ) -> Result<BotScript, ScriptError> {
        let turn = Rc::new(RefCell::new(Turn::new(Value::Null, Rng::new(0))));
        let shared = Rc::clone(&turn);
        let mut sandbox =
            Sandbox::new(SIZES, CONSTANTS, move |name, _| Ok(shared.borrow().constants.get(name).map(to_rhai)));

        let (shared, meter) = (Rc::clone(&turn), Rc::clone(&sandbox.meter));
        sandbox.engine.register_fn("roll", move |sides: i64| -> Evaluated<i64> {
            match usize::try_from(sides) {
                Ok(sides @ 1..) => Ok(shared.borrow_mut().dice.below(sides) as i64 + 1),
                _ => Err(meter.stop(format!("a die has at least 1 side, not {sides}"))),
            }
        });
        let (set, meter) = (Arc::clone(catalog), Rc::clone(&sandbox.meter));
        sandbox.engine.register_fn("card", move |id: &str| -> Evaluated<Dynamic> {
            let card = set.cards.require(id).map_err(|unknown| meter.stop(unknown.to_string()))?;
            Ok(to_rhai(&describe(&set, card)))
        });
        let (catalog, meter) = (Arc::clone(catalog), Rc::clone(&sandbox.meter));
        sandbox.engine.register_fn("factor", move |from: &str, against: &str| -> Evaluated<f64> {
            let element = |id| catalog.elements.require(id).map_err(|unknown| meter.stop(unknown.to_string()));
            Ok(catalog.element_factor(element(from)?, element(against)?).to_f64())
        });
        let (shared, meter) = (Rc::clone(&turn), Rc::clone(&sandbox.meter));
        sandbox.engine.register_fn("print", move |context: NativeCallContext, value: Dynamic| {
            let (line, mut turn) = (show(&context, &value), shared.borrow_mut());
            turn.printed_bytes += line.len().max(1);
            if turn.printed_bytes > PRINTED_BYTES {
                return Err(meter.stop(format!("one move printed more than the limit of {} KiB", PRINTED_BYTES >> 10)));
            }
            turn.printed.push(line);
            Ok(ImmutableString::new())
        });
        let tree = sandbox.compile(source).map_err(|mut error| {
            if let Some(name) = &error.unknown_variable {
                error.message = format!("there is no variable `{name}`; {}", hint(name, CONSTANTS));
            }
            error
        })?;
        Ok(BotScript { sandbox, ast: tree.ast, turn })
    }

    /// The lines that the last run printed, whether or not it failed.
    pub fn take_printed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.turn.borrow_mut().printed)
    }

    /// The script's value, as text. `constants` is an object with a key for each of [`CONSTANTS`].
    pub fn run(&mut self, constants: Value, dice: Rng) -> Result<String, ScriptError> {
        // In the scope the state is read in place. A function cannot see the scope, and gets a copy.
        let mut scope = Scope::new();
        for name in CONSTANTS {
            scope.push_constant_dynamic(name, to_rhai(&constants[name]));
        }
        *self.turn.borrow_mut() = Turn::new(constants, dice);
        let (value, _) = self.sandbox.run_in(scope, &self.ast)?;
        let chosen = value.as_map_ref().ok().and_then(|described| described.get("move").cloned());
        Ok(chosen.unwrap_or_else(|| value.clone()).to_string())
    }
}

fn to_rhai(value: &Value) -> Dynamic {
    match value {
        Value::Null => Dynamic::UNIT,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Dynamic::from)
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(to_rhai).collect(),
        Value::Object(entries) => {
            entries.iter().map(|(key, item)| (key.into(), to_rhai(item))).inserted::<Map>().into()
        }
    }
}
