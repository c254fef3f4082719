//! Properties, methods, functions and comparisons, held against the API.

use rhai::{Expr, FnCallExpr, Position};

use super::Weight;
use super::ids::Topic;
use super::sites::Need;
use super::walk::{Sort, UNKNOWN, Walker};
use crate::catalog::{Argument, Factor, Keyword, Verb};
use crate::script::api::{self, Item, Type};
use crate::text::{counted, nearest};

/// All that a field magic card has.
const OF_ANY_CARD: [&str; 4] = ["id", "name", "kind", "carry"];

/// A verb as a method of a card.
pub fn verb_item(verb: Verb) -> Item {
    let parameters: &[_] = match verb.argument() {
        Argument::Nothing => &[],
        Argument::Number => &[("n", Type::Number)],
        Argument::Factor => &[("factor", Type::Number)],
        Argument::Element => &[("element", Type::Text)],
        Argument::Effect => &[("effect", Type::Text)],
        Argument::EffectAndNumber => &[("effect", Type::Text), ("n", Type::Number)],
    };
    Item { name: verb.word(), parameters, gives: Type::Nothing, is_field_only: false, summary: verb.summary() }
}

/// Everything that can be called, each with what stands before its dot if it is a method.
pub fn callables() -> impl Iterator<Item = (Option<Type>, Item)> + Clone {
    let of_cards = Verb::ALL.iter().map(|&verb| verb_item(verb)).chain(api::CARD_QUERIES.iter().copied());
    let of_the_battle = api::BATTLE_METHODS.iter().map(|&item| (Some(Type::Battle), item));
    let functions = api::FUNCTIONS.iter().map(|&item| (None, item));
    of_cards.map(|item| (Some(Type::Card), item)).chain(of_the_battle).chain(functions)
}

fn properties(holder: Type) -> &'static [&'static [Item]] {
    match holder {
        Type::Card => &[api::CARD_PROPERTIES],
        Type::Battle => &[api::BATTLE_PROPERTIES],
        Type::Cards | Type::Array | Type::Text => &[api::COLLECTION_PROPERTIES],
        Type::Any => &[api::CARD_PROPERTIES, api::BATTLE_PROPERTIES, api::COLLECTION_PROPERTIES],
        Type::Int | Type::Number | Type::Bool | Type::Nothing => &[],
    }
}

fn fits(given: Type, wanted: Type) -> bool {
    let family = |sort| match sort {
        Type::Int => Type::Number,
        Type::Cards => Type::Array,
        other => other,
    };
    given == Type::Any || wanted == Type::Any || family(given) == family(wanted)
}

fn described(sort: Type) -> &'static str {
    match sort {
        Type::Card => "a card",
        Type::Cards => "a list of cards",
        Type::Battle => "the battle",
        Type::Int | Type::Number => "a number",
        Type::Bool => "true or false",
        Type::Text => "text",
        Type::Array => "an array",
        Type::Any | Type::Nothing => "this value",
    }
}

fn suggestion<'a>(name: &str, choices: impl Iterator<Item = &'a str> + Clone) -> String {
    match nearest(name, choices.clone()) {
        Some(similar) => format!("did you mean `{similar}`?"),
        None if choices.clone().next().is_none() => {
            "`duelsmith schema --rhai` lists all that a script can use".to_owned()
        }
        None => format!("choose from {}", choices.collect::<Vec<_>>().join(", ")),
    }
}

impl Walker<'_, '_> {
    pub fn property(&mut self, holder: &Sort, name: &str, at: Position) -> Sort {
        if holder.plain() == Type::Any && self.has_maps {
            return UNKNOWN;
        }
        let known = properties(holder.plain()).iter().copied().flatten();
        let Some(item) = known.clone().find(|item| item.name == name) else {
            let help = match callables().any(|(_, item)| item.name == name) {
                true => format!("`{name}` is a method; call it as `{name}(…)`"),
                false => suggestion(name, known.map(|item| item.name)),
            };
            self.report(Weight::Refusal, at, format!("{} has no property `{name}`", described(holder.plain())), help);
            return UNKNOWN;
        };
        self.used(at, item);
        self.used_on(holder, item, at);
        Topic::of_property(name).map_or(Sort::Of(item.gives), Sort::Naming)
    }

    fn used_on(&mut self, holder: &Sort, item: &Item, at: Position) {
        if *holder == Sort::Me && !OF_ANY_CARD.contains(&item.name) {
            self.need(at, Need::MeAsFighter(item.name));
        }
    }

    /// To Rhai, what stands before the dot is just the first argument.
    pub fn call(&mut self, call: &FnCallExpr, holder: Option<Sort>, at: Position) -> Sort {
        let (name, is_method) = (call.name.as_str(), holder.is_some());
        let arguments: Vec<Sort> = holder.into_iter().chain(self.expressions(&call.args)).collect();
        self.comparison(name, &arguments);
        if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            self.division(call, at);
            return UNKNOWN;
        }
        if self.functions.contains(&(name, call.args.len())) {
            return UNKNOWN;
        }
        let arity =
            |(before_dot, item): &(Option<Type>, Item)| item.parameters.len() + usize::from(before_dot.is_some());
        let named = callables().filter(|(_, item)| item.name == name);
        let Some((before_dot, item)) = named.clone().find(|callable| arity(callable) == arguments.len()) else {
            self.uncallable(name, arguments.first().filter(|_| is_method), call.args.len(), at);
            return UNKNOWN;
        };
        let wanted = before_dot.map(|sort| ("", sort)).into_iter().chain(item.parameters.iter().copied());
        for ((parameter, wanted), given) in wanted.zip(&arguments) {
            self.argument(&item, parameter, wanted, given, at);
        }
        if before_dot == Some(Type::Card) {
            self.used_on(&arguments[0], &item, at);
        }
        if let Some(verb) = Verb::ALL.iter().copied().find(|verb| verb.word() == name) {
            self.need(at, Need::Verb(verb));
            self.factor(verb, call.args.last());
        }
        Sort::Of(item.gives)
    }

    fn argument(&mut self, item: &Item, parameter: &str, wanted: Type, given: &Sort, at: Position) {
        match (parameter, given) {
            ("element", Sort::Written(strings)) => self.check_strings(strings, Topic::Element, false),
            ("effect", Sort::Written(strings)) => self.check_strings(strings, Topic::Effect, false),
            _ if fits(given.plain(), wanted) => {}
            _ => {
                let message = format!("`{}` needs {}, not {}", item.name, described(wanted), described(given.plain()));
                let help = match given.plain() {
                    Type::Cards => format!("loop over it: `for card in foes {{ card.{}(…); }}`", item.name),
                    _ => usage(item.name),
                };
                self.report(Weight::Fault, at, message, help);
            }
        }
    }

    fn uncallable(&mut self, name: &str, holder: Option<&Sort>, given: usize, at: Position) {
        let own = self.functions.iter().find(|(own, _)| *own == name);
        let wrong_count = format!("`{name}` cannot be called with {}", counted(given as u64, "argument"));
        let (message, help) = match (own, holder.map(Sort::plain)) {
            (Some((_, count)), _) => (wrong_count, format!("it is defined with {count}")),
            _ if callables().any(|(_, item)| item.name == name) => (wrong_count, usage(name)),
            (_, Some(holder)) => {
                let is_offered = |before_dot: &Option<Type>| match holder {
                    Type::Any => true,
                    Type::Card | Type::Battle => *before_dot == Some(holder),
                    _ => before_dot.is_none(),
                };
                let help = match properties(holder).iter().copied().flatten().any(|item| item.name == name) {
                    true => format!("`{name}` is a property; leave out the brackets"),
                    false => suggestion(name, callables().filter(|(it, _)| is_offered(it)).map(|(_, item)| item.name)),
                };
                (format!("{} has no method `{name}`", described(holder)), help)
            }
            (_, None) => {
                let names =
                    self.functions.iter().take(100).map(|(own, _)| *own).chain(api::FUNCTIONS.iter().map(|it| it.name));
                (format!("unknown function `{name}`"), suggestion(name, names))
            }
        };
        self.report(Weight::Refusal, at, message, help);
    }

    /// `card.element == "fire"`, and `card.element in ["fire", "water"]`, which Rhai makes a `contains`.
    fn comparison(&mut self, operator: &str, operands: &[Sort]) {
        match (operator, operands) {
            (
                "==" | "!=",
                [Sort::Naming(topic), Sort::Written(strings)] | [Sort::Written(strings), Sort::Naming(topic)],
            )
            | ("contains" | "index_of", [Sort::WrittenArray(strings), Sort::Naming(topic)]) => {
                self.check_strings(strings, *topic, true);
            }
            _ => {}
        }
    }

    fn division(&mut self, call: &FnCallExpr, at: Position) {
        if let ("/", [Expr::IntegerConstant(above, _), Expr::IntegerConstant(below, _)]) = (&*call.name, &call.args[..])
            && above.checked_rem(*below).is_some_and(|rest| rest != 0)
        {
            let message =
                format!("`{above} / {below}` is {}, since whole numbers divide to a whole number", above / below);
            self.report(Weight::Doubt, at, message, format!("write `{above}.0 / {below}` to keep the fraction"));
        }
    }

    fn factor(&mut self, verb: Verb, argument: Option<&Expr>) {
        let (number, at) = match argument {
            Some(Expr::IntegerConstant(number, at)) => (*number as f64, *at),
            Some(Expr::FloatConstant(number, at)) => (**number, *at),
            _ => return,
        };
        if verb.argument() == Argument::Factor && Factor::from_f64(number).is_none() {
            self.report(Weight::Fault, at, "the limits of a factor are 0 and 1,000", "0.5 halves, and 2 doubles");
        }
    }
}

fn usage(name: &str) -> String {
    let form = |(before_dot, item): (Option<Type>, Item)| {
        let holder = before_dot.map_or("", |sort| if sort == Type::Card { "me." } else { "battle." });
        let parameters: Vec<&str> = item.parameters.iter().map(|(parameter, _)| *parameter).collect();
        format!("`{holder}{name}({})`", parameters.join(", "))
    };
    let forms: Vec<String> = callables().filter(|(_, item)| item.name == name).map(form).collect();
    format!("write it as {}", forms.join(" or "))
}
