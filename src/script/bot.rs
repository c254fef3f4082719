//! A bot's script, in the same sandbox as a card's.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, Dynamic, ImmutableString, Map};
use serde_json::Value;

use super::sandbox::{Evaluated, Sandbox, Sizes};
use crate::battle::ScriptError;
use crate::catalog::{Catalog, limits};
use crate::rng::Rng;

/// The state of the largest battle has to fit.
const SIZES: Sizes = Sizes { string_bytes: 64 * limits::STRING_BYTES, items: 10 * limits::COLLECTION_ITEMS };
const CONSTANTS: [&str; 4] = ["seat", "state", "legal", "moves"];

struct Turn {
    constants: Map,
    dice: Rng,
}

pub struct BotScript {
    sandbox: Sandbox,
    ast: AST,
    turn: Rc<RefCell<Turn>>,
}

impl BotScript {
    pub fn new(catalog: &Arc<Catalog>, source: &str) -> Result<BotScript, ScriptError> {
        let turn = Rc::new(RefCell::new(Turn { constants: Map::new(), dice: Rng::new(0) }));
        let shared = Rc::clone(&turn);
        let mut sandbox =
            Sandbox::new(SIZES, CONSTANTS, move |name, _| Ok(shared.borrow().constants.get(name).cloned()));

        let (shared, meter) = (Rc::clone(&turn), Rc::clone(&sandbox.meter));
        sandbox.engine.register_fn("roll", move |sides: i64| -> Evaluated<i64> {
            match usize::try_from(sides) {
                Ok(sides @ 1..) => Ok(shared.borrow_mut().dice.below(sides) as i64 + 1),
                _ => Err(meter.stop(format!("a die has at least 1 side, not {sides}"))),
            }
        });
        let (catalog, meter) = (Arc::clone(catalog), Rc::clone(&sandbox.meter));
        sandbox.engine.register_fn("factor", move |from: &str, against: &str| -> Evaluated<f64> {
            let element = |id| catalog.elements.require(id).map_err(|unknown| meter.stop(unknown.to_string()));
            Ok(catalog.element_factor(element(from)?, element(against)?).to_f64())
        });
        // A bot runs for every move of a million games, and has no log to print to.
        sandbox.engine.register_fn("print", |_: Dynamic| ImmutableString::new());
        Ok(BotScript { ast: sandbox.compile(source)?, sandbox, turn })
    }

    /// The script's value, as text. `constants` is an object with `seat`, `state`, `legal` and `moves`.
    pub fn run(&mut self, constants: &Value, dice: Rng) -> Result<String, ScriptError> {
        *self.turn.borrow_mut() = Turn { constants: to_rhai(constants).try_cast().unwrap_or_default(), dice };
        let (value, _) = self.sandbox.run(&self.ast)?;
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
        Value::Object(entries) => entries.iter().map(|(key, item)| (key.into(), to_rhai(item))).collect::<Map>().into(),
    }
}
