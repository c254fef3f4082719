//! Selectors, and the tests that cards are put to.

use super::Reader;
use super::bodies::Setting;
use super::fields::{Field, Fields};
use crate::catalog::{Bodies, Body, CardTest, Extreme, Keyword, Measure, Property, Selection, Selector, Topic};
use crate::content::Place;
use crate::content::format::{NAME_TESTS, Part, SIDE, Shape, numbers};
use crate::order::Order;

/// What is tested or measured: what messages call it, and all that it can be.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub name: &'s str,
    pub bodies: Bodies,
}

impl Reader<'_> {
    pub fn selector(&mut self, field: Field, setting: Setting) -> Option<Selector> {
        let selector: Selector = self.word(field)?;
        self.allows(setting, selector.row().needs, selector.word(), &field.node.place).then_some(selector)
    }

    /// The selectors under `slot`, or else `me`, with the `where` and `except` beside them.
    pub fn selection(&mut self, fields: &Fields, slot: &str, setting: Setting) -> Option<Selection> {
        let selectors = match fields.get(slot) {
            Some(field) => self.distinct(field, |reader, item| reader.selector(item, setting)),
            None => Some(vec![Selector::Me]),
        };
        let [filter, except] = [("where", Part::Filter), ("except", Part::CardTests)]
            .map(|(slot, part)| fields.get(slot).map(|field| self.subtable(field, part.keys())).unwrap_or_default());
        let zones = filter.get("zone").map_or(Some(Vec::new()), |field| self.list(field, Self::zone));
        let (name, bodies) = match selectors.as_ref().zip(zones.as_ref()) {
            Some((selectors, zones)) => {
                (selectors[0].word(), selectors.iter().map(|&selector| setting.bodies(selector, zones)).collect())
            }
            None => ("", Bodies::of(Body::ALL)),
        };
        let is_sound = zones.is_some() && !filter.is_flawed;
        let [filter, except] =
            [filter, except].map(|tests| self.card_tests(&tests, Subject { name, bodies }, setting.in_a_filter()));
        is_sound.then_some(Selection { selectors: selectors?, filter, except })
    }

    /// A selection to count, which chance has no part in.
    pub fn counted(&mut self, fields: &Fields, slot: &str, setting: Setting) -> Option<Selection> {
        let (field, cards) = (fields.get(slot)?, self.selection(fields, slot, setting)?);
        match cards.selectors.iter().find(|selector| selector.row().group.is_some_and(|group| group.is_random)) {
            Some(random) => {
                let help = "count a whole group, such as `allies` or `foes`";
                self.refuse(&field.node.place, format!("`{random}` cannot be counted"), help)
            }
            None => Some(cards),
        }
    }

    /// The right ones, in the format's order, whichever they were written in.
    pub fn card_tests(&mut self, fields: &Fields, subject: Subject, setting: Setting) -> Vec<CardTest> {
        let mut tests = Vec::new();
        for (key, property, topic) in NAME_TESTS {
            let Some(field) = fields.get(key.name) else { continue };
            if self.can_read(property, field.name, subject, field.key_place, setting) {
                tests.extend(self.name_test(topic, field));
            }
        }
        tests.extend(self.optional(fields, SIDE.name, Self::word).map(CardTest::Side));
        for property in numbers(false) {
            let Some(field) = fields.get(property.word()) else { continue };
            if !self.can_read(property, field.name, subject, field.key_place, setting) {
                continue;
            }
            let Shape::Map(&shape) = field.shape else {
                self.number_tests(Measure { property, effect: None }, field, setting, &mut tests);
                continue;
            };
            if field.node.entries().is_empty() {
                let help = format!("name the effect, as in `{property}.poison = {{ at_least = 2 }}`");
                self.error(&field.node.place, format!("`{property}` takes an effect and a number"), help);
            }
            for entry in field.node.entries() {
                if let effect @ Some(_) = self.find(&self.index.effects, &entry.key, &entry.place) {
                    self.number_tests(Measure { property, effect }, Field::of(entry, shape), setting, &mut tests);
                }
            }
        }
        tests.order();
        tests
    }

    fn name_test(&mut self, topic: Topic, field: Field) -> Option<CardTest> {
        let index = self.index;
        match topic {
            Topic::Card => self.list(field, Self::card_id).map(CardTest::Id),
            Topic::Kind => self.list(field, Self::word).map(CardTest::Kind),
            Topic::Race => self.ids(&index.races, field).map(CardTest::Race),
            Topic::Element => self.ids(&index.elements, field).map(CardTest::Element),
            Topic::Effect => self.ids(&index.effects, field).map(CardTest::Effect),
            Topic::Tag => self.list(field, Self::tag).map(CardTest::Tag),
            Topic::Flag => self.list(field, Self::flag).map(CardTest::Flag),
            Topic::Zone => self.list(field, Self::zone).map(CardTest::Zone),
            Topic::CardName | Topic::Result | Topic::Role => None,
        }
    }

    fn number_tests(&mut self, measure: Measure, field: Field, setting: Setting, tests: &mut Vec<CardTest>) {
        let (place, Some(extreme)) = (&field.node.place, field.node.text().and_then(Extreme::parse)) else {
            let comparisons = self.comparisons(field, setting).into_iter();
            return tests.extend(comparisons.map(|(comparison, number)| CardTest::Number(measure, comparison, number)));
        };
        if !matches!(field.shape, Shape::Comparison(true)) {
            let help = "move it into `where`, or compare with a number, as in `{ at_least = 10 }`";
            self.error(place, format!("`{extreme}` picks from a group, so it only works in `where`"), help);
        } else if tests.iter().any(|test| matches!(test, CardTest::Extreme(..))) {
            self.error(place, "`where` can hold only one `highest` or `lowest`", "keep one of them");
        } else {
            tests.push(CardTest::Extreme(measure, extreme));
        }
    }

    /// Whether `subject` can have `property`, written as `name`, here. If not, that is reported.
    pub fn can_read(
        &mut self,
        property: Property,
        name: &str,
        subject: Subject,
        place: &Place,
        setting: Setting,
    ) -> bool {
        let wanted = property.bodies(self.mode);
        if subject.bodies.overlaps(wanted) {
            return self.allows(setting, property.row().needs, name, place);
        }
        let (has_it, is) = (self.nouns(wanted), self.nouns(subject.bodies));
        let help = match setting.instead(wanted).filter(|other| other.is_single() && !setting.is_in_a_filter) {
            Some(other) => format!("write `{other}.{name}`"),
            None => format!("name {has_it}, or remove `{name}`"),
        };
        self.error(place, format!("only {has_it} has `{name}`, and here `{}` names {is}", subject.name), help);
        false
    }
}
