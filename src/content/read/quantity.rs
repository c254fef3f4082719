//! Numbers that are worked out in play, and the `numbers` that they can name.

use super::bodies::Setting;
use super::fields::{Field, Fields};
use super::selection::Subject;
use super::{Reader, slips};
use crate::catalog::{Extreme, Keyword, Measure, Need, Needs, Numbers, Property, Quantity, Selector, limits};
use crate::content::format::{Part, SIGNED, numbers};
use crate::content::tree::Value;
use crate::text::{fold, hint, nearest};

const AMOUNT: &str = "amount";

fn number_named(word: &str, of_the_battle: bool) -> Option<Property> {
    Property::parse(word).filter(|&property| numbers(of_the_battle).any(|number| number == property))
}

impl Reader<'_> {
    pub fn numbers(&mut self, fields: &Fields) -> Numbers {
        let entries = fields.get("numbers").map(|field| self.entries(field, limits::NUMBERS)).unwrap_or_default();
        let mut numbers = Numbers::default();
        for entry in entries {
            let name = &entry.key;
            if fold(name) == AMOUNT || number_named(name, true).is_some() || Extreme::parse(name).is_some() {
                self.error(&entry.place, format!("`{name}` already has a meaning in rules"), "choose another name");
            } else if !rhai::is_valid_function_name(name) {
                let help = "use letters, digits and `_`, as in `bite_2`, and no word that Rhai reserves";
                self.error(&entry.place, format!("a script could not write `numbers.{name}`"), help);
            }
            numbers.0.push((name.clone(), self.whole(Field::of(entry, SIGNED)).unwrap_or(0)));
        }
        numbers
    }

    pub fn quantity(&mut self, field: Field, setting: Setting) -> Option<Quantity> {
        match &field.node.value {
            Value::Text(text) if text.trim().parse::<i64>().is_ok() => {
                self.mismatch(Field { shape: SIGNED, ..field }, "a whole number")
            }
            Value::Text(text) => {
                let (text, word) = (text.trim(), text.trim().trim_start_matches(['-', ' ']));
                let quantity = self.named_quantity(word, field, setting)?;
                Some(if text.starts_with('-') { Quantity::Negated(Box::new(quantity)) } else { quantity })
            }
            Value::Table(_) => self.formula(field, setting),
            _ => self.whole(field).map(Quantity::Fixed),
        }
    }

    fn named_quantity(&mut self, word: &str, field: Field, setting: Setting) -> Option<Quantity> {
        let (place, written) = (&field.node.place, field.node.text()?);
        if fold(word) == AMOUNT {
            return self.allows(setting, Needs::of(&[Need::Amount]), AMOUNT, place).then_some(Quantity::Amount);
        }
        if let Some(property) = number_named(word, true) {
            let is_known = self.allows(setting, property.row().needs, property.word(), place);
            return is_known.then_some(Quantity::Battle(property));
        }
        let own = setting.numbers()?;
        if own.get(word).is_some() {
            return Some(Quantity::Named(word.to_owned()));
        }
        let path: Vec<&str> = word.splitn(3, '.').collect();
        // An effect's id may hold any sign.
        let ends_in_an_effect = path.get(2).is_some_and(|id| self.index.effects.find(id).is_some());
        let names = [AMOUNT].into_iter().chain(own.0.iter().map(|(name, _)| name.as_str()));
        let help = match (slips::arithmetic(written).filter(|_| !ends_in_an_effect), &path[..]) {
            (Some(help), _) => help,
            _ if word.parse::<f64>().is_ok() => "write a whole number, without quotes".to_owned(),
            (_, ["numbers" | "battle", name]) => format!("write \"{name}\""),
            (_, [_, _, ..]) => return self.measured(&path, field, setting),
            _ => match (number_named(word, false), Selector::parse(word)) {
                (Some(property), _) => {
                    let whose = setting.instead(property.bodies(self.mode)).filter(|it| it.is_single());
                    format!("say whose, as in \"{}.{property}\"", whose.unwrap_or(Selector::Me))
                }
                (_, Some(selector)) if selector.is_single() => format!("say which number, as in \"{selector}.attack\""),
                (_, Some(group)) => format!("to count them, write `{{ count = \"{group}\" }}`"),
                _ => match nearest(word, names.chain(numbers(true).map(|it| it.word() as &str))) {
                    Some(similar) => format!("did you mean `{similar}`?"),
                    None => {
                        "write a number, \"amount\", a name from `numbers`, or a card's as in \"me.attack\"".to_owned()
                    }
                },
            },
        };
        self.refuse(place, format!("`{}` cannot be `{written}`", field.name), help)
    }

    /// A path such as `foe.attack` or `me.stacks.poison`.
    fn measured(&mut self, path: &[&str], field: Field, setting: Setting) -> Option<Quantity> {
        let place = &field.node.place;
        let suggest = |wrong: &str, words: Vec<&str>| hint(slips::meant(&fold(wrong), &words).unwrap_or(wrong), words);
        let selector = match Selector::parse(path[0]) {
            Some(selector) if selector.is_single() => selector,
            Some(group) => {
                let help = format!("name a single card, or count them with `{{ count = \"{group}\" }}`");
                return self.refuse(
                    place,
                    format!("`{group}` is not one certain card, so it has no `{}`", path[1]),
                    help,
                );
            }
            None => {
                let singles = Selector::ALL.iter().filter(|it| it.is_single() && setting.offers(**it));
                let help = suggest(path[0], singles.map(|it| it.word()).collect());
                return self.refuse(place, format!("`{}` names no card or player", path[0]), help);
            }
        };
        let Some(property) = number_named(path[1], false) else {
            let known = numbers(false).filter(|it| it.row().needs.exist_in(self.mode)).map(Keyword::word).collect();
            return self.refuse(place, format!("`{selector}` has no number `{}`", path[1]), suggest(path[1], known));
        };
        let subject = Subject { name: selector.word(), bodies: setting.bodies(selector, &[]) };
        if !self.allows(setting, selector.row().needs, selector.word(), place)
            || !self.can_read(property, property.word(), subject, place, setting)
        {
            return None;
        }
        let effect = match (property.row().argument, path.get(2)) {
            (None, None) => None,
            (Some(_), Some(id)) => Some(self.find(&self.index.effects, id, place)?),
            (Some(_), None) => {
                let help = format!("add its id, as in \"{selector}.{property}.poison\"");
                return self.refuse(place, format!("`{property}` is the amount of one effect"), help);
            }
            (None, Some(extra)) => {
                let help = format!("write \"{selector}.{property}\"");
                return self.refuse(place, format!("`{property}` is a number, and has no `{extra}`"), help);
            }
        };
        Some(Quantity::Of(selector, Measure { property, effect }))
    }

    fn formula(&mut self, field: Field, setting: Setting) -> Option<Quantity> {
        let fields = self.subtable(field, Part::Formula.keys());
        let times = fields.get("times").map(|times| self.quantity(times, setting));
        let divisor = fields.get("divided_by").map(|divisor| self.whole(divisor));
        let mut quantity = match fields.get("value") {
            None if fields.is_flawed || field.node.entries().is_empty() => return None,
            None => {
                let help = "add `value = \"amount\"`, or `count = \"allies\"`";
                return self.refuse(&field.node.place, "this table has no number to start from", help);
            }
            Some(value) if value.name == "value" => {
                if let Some(filter) = fields.get("where").or(fields.get("except")) {
                    let message = format!("`{}` goes with `count`, not with `value`", filter.name);
                    self.error(filter.key_place, message, "remove it, or move it into the count");
                }
                self.quantity(value, setting)?
            }
            Some(count) if setting.is_in_a_filter => {
                let help = "compare with a plain number or a card's, or use a script";
                return self.refuse(count.key_place, "a filter cannot hold a count", help);
            }
            Some(_) => Quantity::Count(Box::new(self.counted(&fields, "value", setting)?)),
        };
        if let Some(times) = times {
            quantity = Quantity::Product(Box::new([quantity, times?]));
        }
        if let Some(divisor) = divisor {
            quantity = Quantity::Quotient(Box::new(quantity), divisor?);
        }
        Some(quantity)
    }
}
