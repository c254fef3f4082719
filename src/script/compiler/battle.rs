//! Cards and the battle, as `bindings` gives them to Rhai, from the same tables.

use super::context::Compiler;
use super::numbers::{as_float, rounded};
use super::typed::{Type, Typed};
use crate::battle::program::{self, Code, Unary};
use crate::catalog::{self, Argument, Keyword, Property, Selector, Topic, Verb};
use crate::script::rounding::{self, floor};

fn word<K: Keyword>(name: &str) -> Option<K> {
    K::ALL.iter().copied().find(|known| known.word() == name)
}

impl Compiler<'_> {
    pub fn constant(&mut self, name: &str) -> Option<Typed> {
        Some(match name {
            "allies" | "foes" => {
                Typed::new(self.list_type(Some(Type::Card)), Code::Roster { is_own: name == "allies" })
            }
            "amount" => Typed::new(Type::Int, Code::Amount { times: 1 }),
            "battle" => Typed::constant(Type::Battle, 0),
            "numbers" => Typed::constant(Type::Numbers, 0),
            _ => Typed::new(Type::Card, Code::Card(word::<Selector>(name).filter(|selector| selector.is_single())?)),
        })
    }

    /// A property of a card or of the battle, or a method that reads.
    pub fn read(&mut self, name: &str, subject: Typed, argument: Option<Typed>) -> Option<Typed> {
        let property = word::<Property>(name).filter(|it| it.is_of_the_battle() == (subject.is == Type::Battle))?;
        let argument = match (property.row().argument, argument) {
            (None, None) => Typed::constant(Type::Int, 0),
            (Some(topic), Some(text)) => self.index_of(topic, text)?,
            _ => return None,
        };
        let card = match subject.code {
            Code::Constant(_) => subject.map(Type::Card, |_| Code::Card(Selector::Me)),
            _ => subject.of_type(Type::Card)?,
        };
        let read = |is| argument.zip(card, is, |argument, card| Code::Read(property, Box::new([argument, card])));
        Some(match property.row().gives {
            catalog::Type::Number => read(Type::Int),
            catalog::Type::Truth => read(Type::Bool),
            catalog::Type::Text(topic) => read(Type::Int).map(Type::Text, |index| Code::Spell(topic, Box::new(index))),
            catalog::Type::Cards => read(self.list_type(Some(Type::Card))),
        })
    }

    /// The index of what a text names.
    fn index_of(&mut self, topic: Topic, text: Typed) -> Option<Typed> {
        let (text, catalog) = (text.of_type(Type::Text)?, self.catalog);
        if let Code::Constant(value) = text.code {
            let index = topic.subject(catalog, self.texts.get(&value)?)?;
            return Some(text.map(Type::Int, |_| Code::Constant(index as i64)));
        }
        // As in `me.set_element(foe.element)`.
        if matches!(text.code, Code::Spell(spelt, _) if spelt == topic)
            && topic.subject(catalog, "").is_some()
            && topic.spellings(catalog).into_iter().all(|spelling| program::text(spelling).is_some())
        {
            return Some(text.map(Type::Int, |text| if let Code::Spell(_, index) = text { *index } else { text }));
        }
        let found = |written: &str| Some([program::text(written)?, topic.subject(catalog, written)? as i64]);
        self.count_parts(self.literals().texts.len())?;
        let written = self.literals().texts.iter().map(String::as_str).chain([""]).filter_map(found).collect();
        Some(text.map(Type::Int, |text| Code::Find(topic, Box::new((text, written)))))
    }

    pub fn battle_method(&mut self, name: &str, battle: Typed, arguments: Vec<Typed>) -> Option<Typed> {
        let [number] = <[Typed; 1]>::try_from(arguments).ok().filter(|_| matches!(battle.code, Code::Constant(_)))?;
        let number = rounded(number, floor)?.costing(battle.cost);
        match name {
            "roll" => Some(number.map(Type::Int, |sides| Code::Roll(Box::new(sides)))),
            "lasts" => Some(number.map(Type::Unusable, |turns| Code::Lasts(Box::new(turns)))),
            _ => None,
        }
    }

    pub fn card_method(&mut self, name: &str, card: Typed, arguments: Vec<Typed>) -> Option<Typed> {
        let mut arguments = arguments.into_iter();
        let compiled = match word::<Verb>(name) {
            Some(verb) => self.change(verb, card, &mut arguments),
            None => self.read(name, card, Some(arguments.next()?)),
        };
        compiled.filter(|_| arguments.next().is_none())
    }

    fn change(&mut self, verb: Verb, card: Typed, arguments: &mut impl Iterator<Item = Typed>) -> Option<Typed> {
        let none = || Typed::constant(Type::Int, 0);
        let (subject, number) = match verb.argument() {
            Argument::Nothing => (none(), none()),
            Argument::Number => (none(), rounded(arguments.next()?, floor)?),
            Argument::Factor => {
                (none(), as_float(arguments.next()?)?.unary(Type::Int, Unary::Factor(rounding::factor)))
            }
            Argument::Named(topic) => (self.index_of(topic, arguments.next()?)?, none()),
            Argument::EffectAndNumber => {
                (self.index_of(Topic::Effect, arguments.next()?)?, rounded(arguments.next()?, floor)?)
            }
            Argument::Other => (arguments.next()?.of_type(Type::Card)?, none()),
        };
        let cost = subject.cost + number.cost + card.cost;
        let code = Code::Change(verb, Box::new([subject.code, number.code, card.code]));
        Some(Typed::new(Type::Unusable, code).costing(cost))
    }
}
