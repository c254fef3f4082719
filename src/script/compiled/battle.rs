//! Cards and the battle, as `bindings` gives them to Rhai. Here too the run decides what is allowed.

use super::Machine;
use super::code::{Code, Exit, Flow, Type, Typed};
use super::compiler::Compiler;
use super::machine::{List, ME};
use super::numbers::{as_float, float, rounded};
use super::texts::Topic;
use crate::battle::{Number, ScriptRun, Slot, Stat, Whose};
use crate::catalog::{Argument, Change, EffectId, Factor, Id, Keyword, Verb};
use crate::script::library::floor;
use crate::script::sandbox::ITEMS_PER_OPERATION;

#[inline]
fn slot(card: i64) -> Slot {
    Slot::from_index(card as u8)
}

#[inline]
fn plain(number: Number) -> Flow {
    if let Number::Plain(number) = number { Ok(number.into()) } else { Err(Exit::GiveUp) }
}

#[inline]
fn effect(machine: &Machine, text: i64) -> Result<EffectId, Exit> {
    machine.texts.meaning(text).effect.ok_or(Exit::GiveUp)
}

impl Compiler<'_> {
    pub fn constant(&mut self, name: &str) -> Option<Typed> {
        Some(match name {
            "me" => Typed { code: Code::Local(ME), is: Type::Card, cost: 0 },
            "foe" => Typed::new(Type::Card, 0, |_, run| Ok(run.foe()?.index() as i64)),
            "target" => Typed::new(Type::Card, 0, |_, run| Ok(run.target()?.index() as i64)),
            "allies" => self.roster(Whose::Allies),
            "foes" => self.roster(Whose::Foes),
            "amount" => Typed::new(Type::Int, 0, |_, run| Ok(run.amount()?.into())),
            "battle" => Typed::constant(Type::Battle, 0),
            _ => return None,
        })
    }

    fn roster(&mut self, whose: Whose) -> Typed {
        Typed::new(self.list_type(Some(Type::Card)), 0, move |machine, run| {
            let list = machine.extended(List::EMPTY, run.roster(whose).map(|card| card.index() as i64))?;
            machine.operations += (List(list).len() / ITEMS_PER_OPERATION) as u32;
            Ok(list)
        })
    }
}

fn reading(card: Typed, is: Type, read: impl Fn(&mut Machine, &mut ScriptRun, Slot) -> Flow + 'static) -> Typed {
    card.map(is, move |machine, run, card| read(machine, run, slot(card)))
}

pub fn card_property(name: &str, card: Typed) -> Option<Typed> {
    let stat = |card, stat| reading(card, Type::Int, move |_, run, card| Ok(run.field_stat(card, stat, "")?.into()));
    Some(match name {
        "attack" => reading(card, Type::Int, |_, run, card| plain(run.attack(card)?)),
        "damage" => reading(card, Type::Int, |_, run, card| plain(run.damage(card)?)),
        "hp" => stat(card, Stat::Hp),
        "max_hp" => stat(card, Stat::MaxHp),
        "defense" => stat(card, Stat::Defense),
        "position" => reading(card, Type::Int, |_, run, card| Ok(run.position(card)?.into())),
        "is_active" => reading(card, Type::Bool, |_, run, card| Ok(run.is_active(card)?.into())),
        "is_dead" => reading(card, Type::Bool, |_, run, card| Ok(run.is_dead(card)?.into())),
        "id" => reading(card, Type::Text, |machine, run, card| {
            let (id, catalog) = (run.card(card), run.catalog());
            machine.texts.name(catalog, Topic::CardId, id.index(), || catalog.cards.spelling(id))
        }),
        "name" => reading(card, Type::Text, |machine, run, card| {
            let (id, catalog) = (run.card(card), run.catalog());
            machine.texts.name(catalog, Topic::CardName, id.index(), || &catalog.cards[id].name)
        }),
        "kind" => reading(card, Type::Text, |machine, run, card| {
            let kind = run.kind(card);
            machine.texts.name(run.catalog(), Topic::Kind, kind as usize, || kind.word())
        }),
        "race" => reading(card, Type::Text, |machine, run, card| {
            let (race, catalog) = (run.race(card)?, run.catalog());
            let spell = || race.map_or("", |race| catalog.races.spelling(race));
            machine.texts.name(catalog, Topic::Race, race.map_or(0, |race| race.index() + 1), spell)
        }),
        "element" => reading(card, Type::Text, |machine, run, card| {
            let (element, catalog) = (run.element(card)?, run.catalog());
            machine.texts.name(catalog, Topic::Element, element.index(), || catalog.elements.spelling(element))
        }),
        _ => return None,
    })
}

pub fn battle_property(name: &str, battle: Typed) -> Option<Typed> {
    Some(match name {
        "round" => battle.map(Type::Int, |_, run, _| plain(run.round())),
        "excess" => battle.map(Type::Int, |_, run, _| plain(run.excess()?)),
        "result" => battle.map(Type::Text, |machine, run, _| {
            let verdict = run.verdict()?;
            machine.texts.name(run.catalog(), Topic::Verdict, verdict as usize, || verdict.word())
        }),
        "role" => battle.map(Type::Text, |machine, run, _| {
            let role = run.role()?;
            machine.texts.name(run.catalog(), Topic::Role, role as usize, || role.word())
        }),
        _ => return None,
    })
}

pub fn battle_method(name: &str, battle: Typed, arguments: Vec<Typed>) -> Option<Typed> {
    let [sides] = <[Typed; 1]>::try_from(arguments).ok().filter(|_| name == "roll")?;
    Some(rounded(sides, floor)?.zip(battle, Type::Int, |_, run, sides, _| plain(run.roll(sides)?)))
}

pub fn card_method(name: &str, card: Typed, arguments: Vec<Typed>) -> Option<Typed> {
    if let Some(verb) = Verb::ALL.iter().find(|verb| verb.word() == name) {
        return change(*verb, card, arguments);
    }
    let [id] = <[Typed; 1]>::try_from(arguments).ok().filter(|[id]| id.is == Type::Text)?;
    match name {
        "has_effect" => Some(id.zip(card, Type::Bool, |machine, run, id, card| {
            Ok(run.has_effect(slot(card), effect(machine, id)?)?.into())
        })),
        "stacks" => {
            Some(id.zip(card, Type::Int, |machine, run, id, card| {
                Ok(run.stacks(slot(card), effect(machine, id)?)?.into())
            }))
        }
        _ => None,
    }
}

/// Aims at `card` the change that `make` makes of the argument's value.
fn making(argument: Typed, card: Typed, make: impl Fn(&Machine, i64) -> Option<Change> + 'static) -> Typed {
    argument.zip(card, Type::Unusable, move |machine, run, value, card| {
        run.change(slot(card), make(machine, value).ok_or(Exit::GiveUp)?)?;
        Ok(0)
    })
}

fn change(verb: Verb, card: Typed, arguments: Vec<Typed>) -> Option<Typed> {
    let (bare, mut arguments) = (Change::bare(verb), arguments.into_iter());
    let compiled = match verb.argument() {
        Argument::Nothing => making(Typed::constant(Type::Unusable, 0), card, move |_, _| Some(bare)),
        Argument::Number => {
            making(rounded(arguments.next()?, floor)?, card, move |_, number| Some(bare.with_script_number(number)))
        }
        Argument::Factor => making(as_float(arguments.next()?)?, card, move |_, factor| {
            Some(bare.with_factor(Factor::from_f64(float(factor))?))
        }),
        Argument::Element => making(arguments.next()?.of_type(Type::Text)?, card, move |machine, id| {
            Some(bare.with_element(machine.texts.meaning(id).element?))
        }),
        Argument::Effect => making(arguments.next()?.of_type(Type::Text)?, card, move |machine, id| {
            Some(bare.with_effect(machine.texts.meaning(id).effect?))
        }),
        Argument::EffectAndNumber => {
            let (id, number) = (arguments.next()?.of_type(Type::Text)?, rounded(arguments.next()?, floor)?);
            Typed::new(Type::Unusable, id.cost + number.cost + card.cost, move |machine, run| {
                let (id, number) = (id.code.run(machine, run)?, number.code.run(machine, run)?);
                let card = slot(card.code.run(machine, run)?);
                run.change(card, bare.with_effect(effect(machine, id)?).with_script_number(number))?;
                Ok(0)
            })
        }
    };
    arguments.next().is_none().then_some(compiled)
}
