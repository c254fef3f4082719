//! Properties, methods, functions and comparisons, held against the API.

use rhai::{Expr, FnCallExpr, Position};

use super::Weight;
use super::sites::Use;
use super::walk::{Sort, Strings, UNKNOWN, Walker};
use crate::catalog::{Body, Flag, Keyword, Topic};
use crate::script::api::{self, Item, Type};
use crate::script::rounding;
use crate::script::syntax_tree::SyntaxTree;
use crate::text::{counted, nearest};

fn properties(holder: Type) -> impl Iterator<Item = &'static Item> + Clone {
    let holder = if matches!(holder, Type::Cards | Type::Text) { Type::Array } else { holder };
    api::PROPERTIES.iter().filter(move |item| holder == Type::Any || item.holder == Some(holder))
}

fn functions(name: &str) -> impl Iterator<Item = &'static Item> {
    api::FUNCTIONS.iter().filter(move |item| item.name == name)
}

fn fits(given: Type, wanted: Type) -> bool {
    let family = |sort| match sort {
        Type::Int | Type::Factor => Type::Number,
        Type::Named(_) => Type::Text,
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
        Type::Numbers => "`numbers`",
        Type::Int | Type::Number | Type::Factor => "a number",
        Type::Bool => "true or false",
        Type::Text | Type::Named(_) => "text",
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
        if holder.plain() == Type::Numbers {
            self.uses(at, Use::Number(name.into()));
            return Sort::Of(Type::Int);
        }
        let known = properties(holder.plain());
        let Some(item) = known.clone().find(|item| item.name == name) else {
            let help = match functions(name).next().is_some() {
                true => format!("`{name}` is a method; call it as `{name}(…)`"),
                false => suggestion(name, known.map(|item| item.name)),
            };
            self.report(Weight::Refusal, at, format!("{} has no property `{name}`", described(holder.plain())), help);
            return UNKNOWN;
        };
        self.used_on(holder, item, at);
        Sort::Of(item.gives)
    }

    fn used_on(&mut self, holder: &Sort, item: &'static Item, at: Position) {
        self.needs(at, item.name, item.needs);
        if let (Sort::Selected(selector), Some(Type::Card)) = (holder, item.holder) {
            self.uses(at, Use::Member(*selector, item));
        }
    }

    /// Where its functions are defined.
    fn trees(&self) -> impl Iterator<Item = &SyntaxTree> {
        [self.tree].into_iter().chain(&self.library.tree)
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
        let is_in_doubt = self.library.tree.is_none() && self.library.source.contains(name);
        if is_in_doubt || self.trees().any(|tree| tree.arities(name).contains(&call.args.len())) {
            return UNKNOWN;
        }
        let arity = |item: &Item| item.parameters.len() + usize::from(item.holder.is_some());
        let Some(item) = functions(name).find(|item| arity(item) == arguments.len()) else {
            self.uncallable(name, arguments.first().filter(|_| is_method), call.args.len(), at);
            return UNKNOWN;
        };
        let wanted = item.holder.into_iter().chain(item.parameters.iter().map(|&(_, wanted)| wanted));
        for (wanted, given) in wanted.zip(&arguments) {
            self.argument(item, wanted, given, at);
            if wanted == Type::Factor {
                self.factor(call.args.last());
            }
        }
        self.used_on(&arguments[0], item, at);
        Sort::Of(item.gives)
    }

    fn argument(&mut self, item: &Item, wanted: Type, given: &Sort, at: Position) {
        match (wanted, given) {
            (Type::Named(topic), Sort::Written(strings)) => {
                self.check_strings(strings, topic, false);
                self.named(item, topic, strings);
            }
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

    /// What exists may still be of no use to `item`. Only a single string is sure to be given to it.
    fn named(&mut self, item: &Item, topic: Topic, strings: &Strings) {
        let ([(text, at)], catalog) = (&strings.each[..], self.vocabulary.catalog) else { return };
        if topic == Topic::Flag
            && let Some(flag) = Flag::parse(text)
        {
            self.needs(*at, flag.word(), flag.row().needs);
        } else if topic == Topic::Card
            && item.bodies(catalog.mode()).iter().eq([Body::Fighter])
            && let Some(card) = catalog.cards.find(text)
            && catalog.mode().body_of(catalog.cards[card].kind) != Body::Fighter
        {
            let message = format!("`{}` takes a monster, and `{text}` is a magic card", item.name);
            self.report(Weight::Refusal, *at, message, "name a monster");
        }
    }

    fn uncallable(&mut self, name: &str, holder: Option<&Sort>, given: usize, at: Position) {
        let own = self.trees().find_map(|tree| tree.arities(name).first().copied());
        let wrong_count = format!("`{name}` cannot be called with {}", counted(given as u64, "argument"));
        let (message, help) = match (own, holder.map(Sort::plain)) {
            (Some(count), _) => (wrong_count, format!("it is defined with {count}")),
            _ if functions(name).next().is_some() => (wrong_count, usage(name)),
            (_, Some(holder)) => {
                let is_offered = |item: &&Item| match holder {
                    Type::Any => true,
                    Type::Card | Type::Battle => item.holder == Some(holder),
                    _ => item.holder.is_none(),
                };
                let help = match properties(holder).any(|item| item.name == name) {
                    true => format!("`{name}` is a property; leave out the brackets"),
                    false => suggestion(name, api::FUNCTIONS.iter().filter(is_offered).map(|item| item.name)),
                };
                (format!("{} has no method `{name}`", described(holder)), help)
            }
            (_, None) => {
                let mut own = Vec::new();
                for tree in self.trees() {
                    own.extend(tree.ast.iter_functions().take(100).map(|function| function.name));
                }
                let general = api::FUNCTIONS.iter().filter(|item| item.holder.is_none());
                let names = own.into_iter().chain(general.map(|item| item.name));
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
                [Sort::Of(Type::Named(topic)), Sort::Written(strings)]
                | [Sort::Written(strings), Sort::Of(Type::Named(topic))],
            )
            | ("contains" | "index_of", [Sort::WrittenArray(strings), Sort::Of(Type::Named(topic))]) => {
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

    fn factor(&mut self, argument: Option<&Expr>) {
        let (number, at) = match argument {
            Some(Expr::IntegerConstant(number, at)) => (*number as f64, *at),
            Some(Expr::FloatConstant(number, at)) => (**number, *at),
            _ => return,
        };
        if rounding::factor(number).is_none() {
            self.report(Weight::Fault, at, "the limits of a factor are 0 and 1,000", "0.5 halves, and 2 doubles");
        }
    }
}

fn usage(name: &str) -> String {
    let form = |item: &Item| {
        let holder = item.holder.map_or("", |sort| if sort == Type::Card { "me." } else { "battle." });
        let parameters: Vec<&str> = item.parameters.iter().map(|(parameter, _)| *parameter).collect();
        format!("`{holder}{name}({})`", parameters.join(", "))
    };
    let forms: Vec<String> = functions(name).map(form).collect();
    format!("write it as {}", forms.join(" or "))
}
