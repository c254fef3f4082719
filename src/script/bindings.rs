//! Cards and the battle as Rhai values, made from the tables of the language. Each function only converts; the run
//! decides what is allowed.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, ImmutableString, Map, NativeCallContext};

use super::library::{as_number, show};
use super::rounding::{self, floor};
use super::sandbox::{Evaluated, Meter};
use crate::battle::program::List;
use crate::battle::{self, Machine, Refused, Rulebook, Run, Slot};
use crate::catalog::{Argument, Change, Factor, Keyword, Need, Needs, Property, Selector, Topic, Type, Verb, limits};
use crate::text::{grouped, hint};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Card(Slot);

#[derive(Clone, Copy)]
struct Battle;

type Answer<T> = Result<T, Refused>;

/// Rhai's functions outlive any battle, so they are lent a copy of it, and the machine.
pub struct Loan {
    rulebook: Arc<Rulebook>,
    pub battle: battle::Battle,
    pub machine: Machine,
    /// The run was stopped for that, which is no fault.
    pub lacks_target: bool,
}

impl Loan {
    pub fn new(rulebook: &Arc<Rulebook>) -> Loan {
        let machine = Machine::new(rulebook.rules.mode);
        Loan { rulebook: Arc::clone(rulebook), battle: battle::Battle::default(), machine, lacks_target: false }
    }

    pub fn ask<T>(&mut self, meter: &Meter, question: impl FnOnce(&mut Run) -> Answer<T>) -> Evaluated<T> {
        question(&mut Run::new(&self.battle, &self.rulebook, &mut self.machine)).map_err(|refused| match refused {
            Refused::Because(reason) => meter.stop(reason),
            Refused::NoTarget => {
                self.lacks_target = true;
                meter.stop("")
            }
        })
    }
}

/// The value of one of the names in [`super::api::CONSTANTS`].
pub fn constant(run: &mut Run, name: &str) -> Answer<Option<Dynamic>> {
    Ok(Some(match name {
        "allies" | "foes" => {
            let list = run.roster(name == "allies");
            cards(run, list)
        }
        "amount" => run.require(Needs::of(&[Need::Amount]), name).map(|()| Dynamic::from_int(run.amount().into()))?,
        "battle" => Dynamic::from(Battle),
        "numbers" => {
            let numbers =
                run.numbers().0.iter().map(|(name, number)| (name.into(), Dynamic::from_int((*number).into())));
            numbers.collect::<Map>().into()
        }
        _ => {
            let Some(&selector) = Selector::ALL.iter().find(|it| it.word() == name && it.is_single()) else {
                return Ok(None);
            };
            run.require(selector.row().needs, name)?;
            Dynamic::from(Card(run.card(selector)?))
        }
    }))
}

fn cards(run: &Run, list: List) -> Dynamic {
    run.cards(list).map(|slot| Dynamic::from(Card(slot))).collect::<Array>().into()
}

#[derive(Clone)]
struct Link {
    loan: Rc<RefCell<Loan>>,
    meter: Rc<Meter>,
}

impl Link {
    fn ask<T>(&self, question: impl FnOnce(&mut Run) -> Answer<T>) -> Evaluated<T> {
        self.loan.borrow_mut().ask(&self.meter, question)
    }
}

pub fn register(engine: &mut Engine, loan: &Rc<RefCell<Loan>>, meter: &Rc<Meter>) {
    let link = Link { loan: Rc::clone(loan), meter: Rc::clone(meter) };
    engine.register_type_with_name::<Card>("Card").register_type_with_name::<Battle>("Battle");
    engine.register_fn("==", |x: Card, y: Card| x == y).register_fn("!=", |x: Card, y: Card| x != y);
    Property::ALL.iter().for_each(|&property| register_property(engine, property, link.clone()));
    Verb::ALL.iter().for_each(|&verb| register_verb(engine, verb, link.clone()));
    let moment =
        |run: &Run, name, number| run.require(Needs::of(&[Need::Moment]), name).and_then(|()| integer(name, &number));
    let to = link.clone();
    engine.register_fn("roll", move |_: Battle, sides: Dynamic| to.ask(|run| run.roll(moment(run, "roll", sides)?)));
    let to = link.clone();
    engine.register_fn("lasts", move |_: Battle, turns: Dynamic| {
        to.ask(|run| run.make_last(moment(run, "lasts", turns)?))
    });
    engine.register_fn("print", move |context: NativeCallContext, value: Dynamic| -> Evaluated<ImmutableString> {
        let line = show(&context, &value);
        link.ask(|run| run.print(line)).map(|()| ImmutableString::new())
    });
}

fn read(run: &mut Run, property: Property, argument: usize, card: Slot) -> Answer<Dynamic> {
    let name = if property.is_of_the_battle() { &format!("battle.{property}") } else { property.word() };
    run.require(property.row().needs, name)?;
    let value = run.read(property, argument, card)?;
    Ok(match property.row().gives {
        Type::Number => value.into(),
        Type::Truth => (value != 0).into(),
        Type::Text(topic) => topic.spelling(run.catalog(), value).into(),
        Type::Cards => cards(run, List(value)),
    })
}

fn register_property(engine: &mut Engine, property: Property, link: Link) {
    let (name, meter) = (property.word(), Rc::clone(&link.meter));
    if property.is_of_the_battle() {
        engine
            .register_get(name, move |_: &mut Battle| link.ask(|run| read(run, property, 0, run.card(Selector::Me)?)));
    } else if let Some(topic) = property.row().argument {
        engine.register_fn(name, move |card: Card, id: Dynamic| {
            link.ask(|run| read(run, property, named(run, topic, &id)?, card.0))
        });
    } else {
        engine.register_get(name, move |card: &mut Card| link.ask(|run| read(run, property, 0, card.0)));
        // Rhai would call it to write a list back after a method of one of its cards.
        if property.row().gives != Type::Cards {
            engine.register_set(name, move |_: &mut Card, _: Dynamic| -> Evaluated<()> {
                Err(meter
                    .stop(format!("`{name}` cannot be assigned; change a card with a verb, such as `add_attack(5)`")))
            });
        }
    }
}

fn register_verb(engine: &mut Engine, verb: Verb, link: Link) {
    let make = move |card: Card, arguments: &[Dynamic]| {
        link.ask(|run| {
            run.require(verb.needs(), verb.word())?;
            run.change(card.0, change(run, verb, arguments)?)
        })
    };
    match verb.argument() {
        Argument::Nothing => engine.register_fn(verb.word(), move |card: Card| make(card, &[])),
        Argument::EffectAndNumber => {
            engine.register_fn(verb.word(), move |card: Card, id: Dynamic, by: Dynamic| make(card, &[id, by]))
        }
        Argument::Number | Argument::Factor | Argument::Named(_) | Argument::Other => {
            engine.register_fn(verb.word(), move |card: Card, value: Dynamic| make(card, &[value]))
        }
    };
}

fn change(run: &Run, verb: Verb, arguments: &[Dynamic]) -> Answer<Change> {
    let bare = Change::bare(verb);
    Ok(match verb.argument() {
        Argument::Nothing => bare,
        Argument::Number => bare.with_number(integer(verb.word(), &arguments[0])?),
        Argument::Factor => bare.with_factor(factor(verb, &arguments[0])?),
        Argument::Named(topic) => bare.naming(named(run, topic, &arguments[0])?),
        Argument::EffectAndNumber => {
            bare.naming(named(run, Topic::Effect, &arguments[0])?).with_number(integer(verb.word(), &arguments[1])?)
        }
        Argument::Other => match arguments[0].read_lock::<Card>() {
            Some(other) => bare.naming(other.0.index()),
            None => return Err(Refused::because(format!("`{verb}` takes a card, not {}", describe(&arguments[0])))),
        },
    })
}

/// A float is rounded down.
fn integer(function: &str, value: &Dynamic) -> Answer<i64> {
    let rounded = || value.as_float().ok().filter(|float| float.is_finite()).map(|float| floor(float) as i64);
    let refusal = || Refused::because(format!("`{function}` takes a number, not {}", describe(value)));
    value.as_int().ok().or_else(rounded).ok_or_else(refusal)
}

fn factor(verb: Verb, value: &Dynamic) -> Answer<Factor> {
    as_number(value).and_then(rounding::factor).ok_or_else(|| {
        let limit = grouped(limits::FACTOR as u64);
        Refused::because(format!("`{verb}` takes a factor from 0 to the limit of {limit}, not {}", describe(value)))
    })
}

fn named(run: &Run, topic: Topic, value: &Dynamic) -> Answer<usize> {
    let (catalog, noun) = (run.catalog(), topic.noun());
    let reason = match value.as_immutable_string_ref() {
        Ok(id) if let Some(index) = topic.subject(catalog, &id) => return Ok(index),
        Ok(id) => format!("there is no {noun} `{}`; {}", id.as_str(), hint(&id, topic.spellings(catalog).into_iter())),
        Err(_) => format!("the {noun} is named by its id in quotes, not by {}", describe(value)),
    };
    Err(Refused::because(reason))
}

fn describe(value: &Dynamic) -> String {
    match () {
        () if value.is_string() => format!("the text \"{value}\""),
        () if value.is_unit() => "nothing".to_owned(),
        () if value.is::<Card>() => "a card".to_owned(),
        () if value.is_array() || value.is_map() || value.is_variant() => "a collection".to_owned(),
        () => value.to_string(),
    }
}
