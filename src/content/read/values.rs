//! Reading one value as the type that its key takes.

use super::Reader;
use super::fields::{Field, Fields};
use super::slips;
use crate::catalog::{Factor, Flag, Keyword, limits};
use crate::content::format::{Part, Shape};
use crate::content::tree::{Entry, Value};
use crate::text::{fold, grouped, hint};

/// What a value of this shape looks like.
pub fn example(shape: Shape) -> String {
    match shape {
        Shape::Text | Shape::Scalar => "\"…\"".to_owned(),
        Shape::Switch | Shape::True => "true".to_owned(),
        Shape::Whole(least, most) => 10.clamp(least, most).to_string(),
        Shape::Quantity | Shape::Comparison(_) | Shape::Seed => "10".to_owned(),
        Shape::Factor => "1.5".to_owned(),
        Shape::Word(words) => format!("\"{}\"", words[..words.len().min(4)].join("\" or \"")),
        Shape::Tag => "\"undead\"".to_owned(),
        Shape::Targets => "\"ally\" or \"foe\" or \"any\" or \"none\"".to_owned(),
        Shape::Id(section) => format!("\"{section}-id\""),
        Shape::CardEffect => "\"effect-id\", { other-effect = 10 }".to_owned(),
        Shape::Part(Part::Rule) => "{ on = \"after\", add_attack = 5 }".to_owned(),
        Shape::List(item, _) => format!("[{}]", example(*item)),
        Shape::OneOrMore(item) | Shape::OrTable(item, _) => example(*item),
        Shape::Map(value) => format!("{{ id = {} }}", example(*value)),
        Shape::Table(_) | Shape::Part(_) | Shape::Patch => "{ … }".to_owned(),
    }
}

impl Reader<'_> {
    /// An optional key, read by `read`. `None` if it is absent or wrong.
    pub fn optional<'n, T>(
        &mut self,
        fields: &Fields<'n>,
        slot: &str,
        read: impl FnOnce(&mut Self, Field<'n>) -> Option<T>,
    ) -> Option<T> {
        read(self, fields.get(slot)?)
    }

    pub fn mismatch<T>(&mut self, field: Field, wanted: &str) -> Option<T> {
        let written = field.node.place.text();
        let is_short = written.len() < 40 && !written.contains('\n');
        let help = match (&field.node.value, field.shape) {
            (Value::Text(text), Shape::Whole(..) | Shape::Factor) if text.trim().parse::<f64>().is_ok() => {
                format!("remove the quotes: {}", text.trim())
            }
            (Value::Text(text), Shape::Switch | Shape::True) if text.parse::<bool>().is_ok() => {
                format!("remove the quotes: {text}")
            }
            (Value::Fraction(number), Shape::Whole(..) | Shape::Quantity | Shape::Comparison(_))
                if number.abs() < 1e9 =>
            {
                format!("write {}", number.round())
            }
            (Value::Text(_), Shape::Factor) => "a factor is a plain number, such as 1.5".to_owned(),
            (Value::Text(_), Shape::List(..)) if is_short => format!("put it in brackets: [{written}]"),
            (_, shape) => format!("write it like this: {}", example(shape)),
        };
        self.refuse(&field.node.place, format!("`{}` takes {wanted}, not {}", field.name, field.node.sort()), help)
    }

    pub fn text<'n>(&mut self, field: Field<'n>) -> Option<&'n str> {
        field.node.text().or_else(|| self.mismatch(field, "text in quotes"))
    }

    /// The text under `slot`, or else `default`.
    pub fn text_or(&mut self, fields: &Fields, slot: &str, default: &str) -> String {
        self.optional(fields, slot, Self::text).unwrap_or(default).to_owned()
    }

    pub fn switch(&mut self, field: Field) -> Option<bool> {
        if let Value::Switch(switch) = field.node.value { Some(switch) } else { self.mismatch(field, "true or false") }
    }

    /// A whole number in the range of the field's shape, or else in that of battle numbers.
    pub fn whole<T: TryFrom<i128>>(&mut self, field: Field) -> Option<T> {
        let Value::Whole(number) = field.node.value else { return self.mismatch(field, "a whole number") };
        let (least, most) = match field.shape {
            Shape::Whole(least, most) => (least.into(), most.into()),
            Shape::Seed => (0, u64::MAX.into()),
            _ => ((-limits::NUMBER).into(), limits::NUMBER.into()),
        };
        if (least..=most).contains(&number) {
            return T::try_from(number).ok();
        }
        let [from, to] = [least, most]
            .map(|end: i128| format!("{}{}", if end < 0 { "-" } else { "" }, grouped(end.unsigned_abs() as u64)));
        let help = match field.name {
            "position" if number < 1 => "positions count from 1, so the first monster is `position = 1`".to_owned(),
            "lane" if number < 1 => "lanes count from 1, so the first is `lane = 1`".to_owned(),
            "schema" if number > most => "this set was written for a newer duelsmith; update yours".to_owned(),
            _ => format!("the nearest allowed value is {}", number.clamp(least, most)),
        };
        self.refuse(
            &field.node.place,
            format!("`{}` is out of range: the limits are {from} and {to}", field.name),
            help,
        )
    }

    pub fn factor(&mut self, field: Field) -> Option<Factor> {
        let number = match field.node.value {
            Value::Whole(number) => number as f64,
            Value::Fraction(number) => number,
            _ => return self.mismatch(field, "a factor"),
        };
        Factor::from_f64(number).or_else(|| {
            let most = grouped(limits::FACTOR as u64);
            let message = format!("`{}` is out of range: the limits of a factor are 0 and {most}", field.name);
            self.refuse(&field.node.place, message, "0.5 halves, and 2 doubles")
        })
    }

    /// One of the words of the field's shape, which may be only some of `K`.
    pub fn word<K: Keyword>(&mut self, field: Field) -> Option<K> {
        let text = self.text(field)?;
        let words = if let Shape::Word(words) = field.shape { words } else { K::WORDS };
        K::parse(text).filter(|word| words.contains(&word.word())).or_else(|| self.unknown_word(field, text, words))
    }

    pub fn unknown_word<T>(&mut self, field: Field, text: &str, words: &[&str]) -> Option<T> {
        let meant = slips::meant(&fold(text), words);
        let as_an_effect = slips::keyword(text).filter(|_| meant.is_none() && words == Flag::WORDS);
        let help = as_an_effect.unwrap_or_else(|| hint(meant.unwrap_or(text), words.iter().copied()));
        self.refuse(&field.node.place, format!("`{}` cannot be `{text}`", field.name), help)
    }

    /// The items of a list, or the one value that stands for a list.
    pub fn items<'n>(&mut self, field: Field<'n>) -> Option<Vec<Field<'n>>> {
        let place = &field.node.place;
        let (shape, items) = match (field.shape, &field.node.value) {
            (Shape::List(_, Some(most)), Value::List(items)) if items.len() > most => {
                let message = format!("`{}` has {} items, and the limit is {most}", field.name, items.len());
                return self.refuse(&items[most].place, message, "remove some");
            }
            (Shape::OneOrMore(_), Value::List(items)) if items.is_empty() => {
                return self.refuse(place, "an empty list matches nothing", "name at least one, or remove the test");
            }
            (Shape::List(shape, _) | Shape::OneOrMore(shape), Value::List(items)) => (*shape, items.as_slice()),
            (Shape::OneOrMore(shape), _) => (*shape, std::slice::from_ref(field.node)),
            _ => return self.mismatch(field, "a list"),
        };
        Some(items.iter().map(|node| Field { node, shape, ..field }).collect())
    }

    /// Every item, read by `read`. `None` if any is wrong.
    pub fn list<'n, T>(
        &mut self,
        field: Field<'n>,
        mut read: impl FnMut(&mut Self, Field<'n>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let read: Vec<Option<T>> = self.items(field)?.into_iter().map(|item| read(self, item)).collect();
        read.into_iter().collect()
    }

    /// Like [`Reader::list`], where no item may come twice.
    pub fn distinct<'n, T: Copy + Eq + std::hash::Hash>(
        &mut self,
        field: Field<'n>,
        mut read: impl FnMut(&mut Self, Field<'n>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut seen = std::collections::HashSet::new();
        self.list(field, |reader, item| {
            let value = read(reader, item)?;
            if seen.insert(value) { Some(value) } else { reader.repeated(item, item.node.text()?) }
        })
    }

    pub fn repeated<T>(&mut self, item: Field, name: &str) -> Option<T> {
        self.refuse(
            &item.node.place,
            format!("`{name}` is listed twice"),
            format!("`{}` holds each only once", item.name),
        )
    }

    /// The entries of a table whose keys are the author's.
    pub fn entries<'n>(&mut self, field: Field<'n>, most: usize) -> &'n [Entry] {
        let entries = field.node.entries();
        if !field.node.is_table() {
            self.mismatch::<()>(field, "a table");
        } else if let Some(extra) = entries.get(most) {
            let message = format!("`{}` has {} entries, and the limit is {most}", field.name, entries.len());
            self.error(&extra.place, message, "remove some");
        }
        &entries[..entries.len().min(most)]
    }

    /// The one key of a table such as `{ poison = 2 }`.
    pub fn effect_and_amount<'n>(&mut self, field: Field<'n>) -> Option<&'n Entry> {
        match field.node.entries() {
            [entry] => Some(entry),
            _ if field.node.is_table() => {
                let help = "give each effect braces of its own, as in `{ poison = 2 }`";
                self.refuse(&field.node.place, "this table must hold exactly one effect and its amount", help)
            }
            _ => self.mismatch(field, "an effect and its amount"),
        }
    }
}
