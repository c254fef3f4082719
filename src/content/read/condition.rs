//! `if` and `unless`, and comparisons.

use super::Reader;
use super::bodies::Setting;
use super::fields::{Field, Fields};
use super::selection::Subject;
use crate::catalog::{Comparison, Keyword, Property, Quantity, Selector, Test};
use crate::content::format::{Part, numbers};

impl Reader<'_> {
    /// The tests in the format's order, whichever they were written in.
    pub fn condition(&mut self, field: Field, setting: Setting) -> Vec<Test> {
        let fields = self.subtable(field, Part::Condition.keys());
        let mut tests = Vec::new();
        for &selector in Selector::ALL {
            let Some(field) = fields.get(selector.word()) else { continue };
            self.allows(setting, selector.row().needs, field.name, field.key_place);
            let subject = Subject { name: field.name, bodies: setting.bodies(selector, &[]) };
            let own = self.subtable(field, Part::CardTests.keys());
            tests.extend(self.card_tests(&own, subject, setting).into_iter().map(|test| Test::Card(selector, test)));
        }
        if let Some(field) = self.of_the_battle(&fields, Property::Result, setting) {
            tests.extend(self.list(field, Self::word).map(Test::Result));
        }
        if let Some(field) = self.of_the_battle(&fields, Property::Role, setting) {
            tests.extend(self.list(field, Self::word).map(Test::Role));
        }
        for property in numbers(true) {
            let Some(field) = self.of_the_battle(&fields, property, setting) else { continue };
            tests.extend(compared(Quantity::Battle(property), self.comparisons(field, setting)));
        }
        tests.extend(fields.get("count").and_then(|field| self.count_tests(field, setting)).unwrap_or_default());
        tests
    }

    fn of_the_battle<'n>(&mut self, fields: &Fields<'n>, property: Property, setting: Setting) -> Option<Field<'n>> {
        fields.get(property.word()).filter(|it| self.allows(setting, property.row().needs, it.name, it.key_place))
    }

    fn count_tests(&mut self, field: Field, setting: Setting) -> Option<Vec<Test>> {
        let fields = self.subtable(field, Part::Count.keys());
        let (cards, bounds) = (self.counted(&fields, "of", setting), self.bounds(&fields, setting));
        let count = Quantity::Count(Box::new(cards?));
        if !fields.is_flawed && Comparison::WORDS.iter().all(|word| fields.get(word).is_none()) {
            let help = format!("add `at_least = 1`, or another of {}", Comparison::WORDS.join(", "));
            return self.refuse(field.key_place, "this count is compared with nothing", help);
        }
        Some(compared(count, bounds).collect())
    }

    /// A number to equal, or a table of comparisons, without the wrong ones.
    pub fn comparisons(&mut self, field: Field, setting: Setting) -> Vec<(Comparison, Quantity)> {
        let is_a_formula = ["value", "count"].iter().any(|key| field.node.get(key).is_some());
        if field.node.is_table() && !is_a_formula {
            let fields = self.subtable(field, Part::Comparison.keys());
            return self.bounds(&fields, setting);
        }
        Vec::from_iter(self.quantity(field, setting).map(|number| (Comparison::Exactly, number)))
    }

    fn bounds(&mut self, fields: &Fields, setting: Setting) -> Vec<(Comparison, Quantity)> {
        let bound = |&it: &Comparison| Some((it, self.quantity(fields.get(it.word())?, setting)?));
        Comparison::ALL.iter().filter_map(bound).collect()
    }
}

fn compared(number: Quantity, bounds: Vec<(Comparison, Quantity)>) -> impl Iterator<Item = Test> {
    bounds.into_iter().map(move |(comparison, bound)| Test::Number(number.clone(), comparison, bound))
}
