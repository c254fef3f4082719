//! Cards and the battle as Rhai values. Each function only converts; the run decides what is allowed.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, ImmutableString, NativeCallContext};

use super::library::{as_number, floor, show};
use super::sandbox::{Evaluated, Meter};
use super::traced::{as_int, to_dynamic};
use crate::battle::{Refused, ScriptRun, SharedRun, Slot, Stat, Traced, Whose};
use crate::catalog::{Argument, Change, EffectId, Factor, Id, Keyword, Names, Verb, limits};
use crate::text::grouped;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Card(Slot);

#[derive(Clone, Copy)]
struct Battle;

type Answer<T> = Result<T, Refused>;

/// The value of one of the names in [`super::api::CONSTANTS`].
pub fn constant(run: &mut ScriptRun, name: &str) -> Answer<Option<Dynamic>> {
    let card = |slot| Dynamic::from(Card(slot));
    Ok(Some(match name {
        "me" => card(run.me()),
        "foe" => card(run.foe()?),
        "target" => card(run.target()?),
        "allies" => run.roster(Whose::Allies).map(card).collect::<Array>().into(),
        "foes" => run.roster(Whose::Foes).map(card).collect::<Array>().into(),
        "amount" => int(run.amount()?),
        "battle" => Dynamic::from(Battle),
        _ => return Ok(None),
    }))
}

#[derive(Clone)]
struct Link {
    run: SharedRun,
    meter: Rc<Meter>,
}

impl Link {
    fn ask<T>(&self, question: impl FnOnce(&mut ScriptRun) -> Answer<T>) -> Evaluated<T> {
        question(&mut self.run.borrow_mut()).map_err(|Refused(reason)| self.meter.stop(reason))
    }
}

type CardProperty = fn(&mut ScriptRun, Slot) -> Answer<Dynamic>;

const CARD_PROPERTIES: [(&str, CardProperty); 13] = [
    ("id", |run, card| Ok(run.card(card)).map(|id| run.catalog().cards.spelling(id).into())),
    ("name", |run, card| Ok(run.card(card)).map(|id| run.catalog().cards[id].name.as_str().into())),
    ("kind", |run, card| Ok(run.kind(card).word().into())),
    ("race", |run, card| run.race(card).map(|race| race.map_or("", |id| run.catalog().races.spelling(id)).into())),
    ("element", |run, card| run.element(card).map(|id| run.catalog().elements.spelling(id).into())),
    ("attack", |run, card| run.attack(card).map(to_dynamic)),
    ("damage", |run, card| run.damage(card).map(to_dynamic)),
    ("hp", |run, card| run.field_stat(card, Stat::Hp, "hp").map(int)),
    ("max_hp", |run, card| run.field_stat(card, Stat::MaxHp, "max_hp").map(int)),
    ("defense", |run, card| run.field_stat(card, Stat::Defense, "defense").map(int)),
    ("position", |run, card| run.position(card).map(int)),
    ("is_active", |run, card| run.is_active(card).map(Dynamic::from)),
    ("is_dead", |run, card| run.is_dead(card).map(Dynamic::from)),
];

type BattleProperty = fn(&mut ScriptRun) -> Answer<Dynamic>;

const BATTLE_PROPERTIES: [(&str, BattleProperty); 4] = [
    ("round", |run| Ok(to_dynamic(run.round()))),
    ("result", |run| Ok(run.verdict()?.word().into())),
    ("excess", |run| run.excess().map(to_dynamic)),
    ("role", |run| Ok(run.role()?.word().into())),
];

pub fn register(engine: &mut Engine, run: &SharedRun, meter: &Rc<Meter>) {
    let link = Link { run: Rc::clone(run), meter: Rc::clone(meter) };
    engine.register_type_with_name::<Card>("Card").register_type_with_name::<Battle>("Battle");
    engine.register_fn("==", |x: Card, y: Card| x == y).register_fn("!=", |x: Card, y: Card| x != y);
    for (name, read) in CARD_PROPERTIES {
        let (getter, setter) = (link.clone(), Rc::clone(meter));
        engine.register_get(name, move |card: &mut Card| getter.ask(|run| read(run, card.0)));
        engine.register_set(name, move |_: &mut Card, _: Dynamic| -> Evaluated<()> {
            Err(setter.stop(format!("`{name}` cannot be assigned; change a card with a verb, such as `add_attack(5)`")))
        });
    }
    for (name, read) in BATTLE_PROPERTIES {
        let link = link.clone();
        engine.register_get(name, move |_: &mut Battle| link.ask(read));
    }
    let to = link.clone();
    engine.register_fn("has_effect", move |card: Card, id: Dynamic| {
        to.ask(|run| run.has_effect(card.0, effect(run, &id)?))
    });
    let to = link.clone();
    engine.register_fn("stacks", move |card: Card, id: Dynamic| {
        to.ask(|run| run.stacks(card.0, effect(run, &id)?).map(int))
    });
    let to = link.clone();
    engine.register_fn("roll", move |_: Battle, sides: Dynamic| {
        to.ask(|run| run.roll(integer("roll", &sides)?).map(to_dynamic))
    });
    let to = link.clone();
    engine.register_fn("print", move |context: NativeCallContext, value: Dynamic| -> Evaluated<ImmutableString> {
        let line = show(&context, &value);
        to.ask(|run| run.print(line)).map(|()| ImmutableString::new())
    });
    Verb::ALL.iter().for_each(|&verb| register_verb(engine, verb, link.clone()));
}

fn register_verb(engine: &mut Engine, verb: Verb, link: Link) {
    let bare = Change::bare(verb);
    match verb.argument() {
        Argument::Nothing => {
            engine.register_fn(verb.word(), move |card: Card| link.ask(|run| run.change(card.0, bare)))
        }
        Argument::EffectAndNumber => engine.register_fn(verb.word(), move |card: Card, id: Dynamic, by: Dynamic| {
            link.ask(|run| {
                run.change(card.0, bare.with_effect(effect(run, &id)?).with_script_number(integer(verb.word(), &by)?))
            })
        }),
        argument => engine.register_fn(verb.word(), move |card: Card, value: Dynamic| {
            link.ask(|run| {
                let change = match argument {
                    Argument::Factor => bare.with_factor(factor(verb, &value)?),
                    Argument::Element => bare.with_element(named(&run.catalog().elements, &value)?),
                    Argument::Effect => bare.with_effect(effect(run, &value)?),
                    _ if let Some(traced) = value.read_lock::<Traced>() => return run.change_by(card.0, bare, &traced),
                    _ => bare.with_script_number(integer(verb.word(), &value)?),
                };
                run.change(card.0, change)
            })
        }),
    };
}

fn int(number: i32) -> Dynamic {
    Dynamic::from_int(number.into())
}

/// A float is rounded down.
fn integer(function: &str, value: &Dynamic) -> Answer<i64> {
    let rounded = || value.as_float().ok().filter(|float| float.is_finite()).map(|float| floor(float) as i64);
    as_int(value)
        .or_else(rounded)
        .ok_or_else(|| Refused(format!("`{function}` takes a number, not {}", describe(value))))
}

fn factor(verb: Verb, value: &Dynamic) -> Answer<Factor> {
    as_number(value).and_then(Factor::from_f64).ok_or_else(|| {
        Refused(format!(
            "`{verb}` takes a factor from 0 to the limit of {}, not {}",
            grouped(limits::FACTOR as u64),
            describe(value)
        ))
    })
}

fn effect(run: &ScriptRun, value: &Dynamic) -> Answer<EffectId> {
    named(&run.catalog().effects, value)
}

fn named<I: Id>(names: &Names<I>, value: &Dynamic) -> Answer<I> {
    match value.as_immutable_string_ref() {
        Ok(id) => names.require(&id).map_err(|unknown| Refused(unknown.to_string())),
        Err(_) => Err(Refused(format!("an {} is named by its id in quotes, not by {}", I::NOUN, describe(value)))),
    }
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
