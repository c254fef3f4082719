//! Rules: a step, conditions and one verb.

use super::Reader;
use super::fields::{Field, Fields, Form};
use crate::catalog::{
    Action, Argument, CardTest, Change, Keyword, Rule, Step, Test, Variable, VariableSource, Verb, Who,
};
use crate::content::format::{CARD_TESTS, CONDITION, RULE, Shape};
use crate::content::tree::Value;
use crate::content::{Place, Problem, Section};

/// Where a rule stands. The step is `None` if it is wrong, and then nothing is held against it.
#[derive(Clone, Copy)]
struct Setting {
    owner: Section,
    step: Option<Step>,
}

impl Reader<'_> {
    /// The `rules` of a race, an effect or a card, without the wrong ones.
    pub fn rule_list(&mut self, fields: &Fields, owner: Section) -> Vec<Rule> {
        let items = self.optional(fields, "rules", Self::items).unwrap_or_default();
        items.into_iter().filter_map(|item| self.rule(item, owner)).collect()
    }

    pub fn step(&mut self, field: Field) -> Option<Step> {
        let (text, mode) = (self.text(field)?, self.mode);
        let steps: Vec<&str> = Step::ALL.iter().filter(|step| step.exists_in(mode)).map(|step| step.word()).collect();
        match Step::parse(text) {
            Some(step) if step.exists_in(mode) => Some(step),
            Some(step) => {
                let help = format!("the steps of a clash round are {}", steps.join(", "));
                self.refuse(&field.node.place, format!("the `{step}` step only exists in field mode"), help)
            }
            None => self.unknown_word(field, text, &steps),
        }
    }

    fn rule(&mut self, item: Field, owner: Section) -> Option<Rule> {
        let place = &item.node.place;
        let fields = self.table(item.node, &Form { what: "this rule", place, keys: &RULE, kind: None });
        let setting = Setting { owner, step: self.optional(&fields, "on", Self::step) };
        let [when, unless] = ["if", "unless"]
            .map(|slot| fields.get(slot).map(|field| self.condition(field, setting)).unwrap_or_default());
        let action = self.action(&fields, place, setting);
        Some(Rule { step: setting.step?, when, unless, action: action? })
    }

    fn action(&mut self, fields: &Fields, rule: &Place, setting: Setting) -> Option<Action> {
        let mut verbs = fields.iter().filter(|field| !["on", "if", "unless", "to"].contains(&field.name));
        let to = fields.get("to").map_or(Some(Who::Me), |field| self.word(field));
        let Some(field) = verbs.next() else {
            let help = format!("add `script`, `code` or one of {}", Verb::WORDS.join(", "));
            return if fields.is_flawed { None } else { self.refuse(rule, "this rule has no verb", help) };
        };
        for extra in verbs {
            let message =
                format!("a rule has exactly one verb, and this one has `{}` and `{}`", field.name, extra.name);
            self.error(extra.key_place, message, "write one rule for each verb");
        }
        let Some(verb) = Verb::parse(field.name) else {
            if let Some(to) = fields.get("to") {
                self.error(to.key_place, "a script takes no `to`", "remove it; the script names `me` or `foe` itself");
            }
            return self.script(field).map(Action::Script);
        };
        if let Some(field) = fields.get("to").filter(|_| to == Some(Who::Foe)) {
            self.need_foe(&field.node.place, "there is no foe", setting);
        }
        if let Some(reason) = setting.step.and_then(|step| verb.misplaced(self.mode, Some(step))) {
            let fits = |step: &&Step| step.exists_in(self.mode) && verb.misplaced(self.mode, Some(**step)).is_none();
            let help = match Step::ALL.iter().rfind(fits) {
                Some(step) => format!("write `on = \"{step}\"`, or choose another verb"),
                None => format!("this is a {} set; choose another verb", self.mode),
            };
            self.error(field.key_place, reason, help);
        }
        let (change, variable) = self.change(verb, field, setting)?;
        Some(Action::Change { to: to?, change, variable })
    }

    fn change(&mut self, verb: Verb, field: Field, setting: Setting) -> Option<(Change, Option<Variable>)> {
        let change = Change::bare(verb);
        let change = match verb.argument() {
            Argument::Nothing if self.switch(field)? => change,
            Argument::Nothing => {
                return self.refuse(
                    &field.node.place,
                    format!("`{verb} = false` does nothing"),
                    "write `true`, or remove the rule",
                );
            }
            Argument::Factor => change.with_factor(self.factor(field)?),
            Argument::Element => change.with_element(self.id(&self.index.elements, field)?),
            Argument::Effect => change.with_effect(self.id(&self.index.effects, field)?),
            Argument::Number => return self.quantity(change, field, setting),
            Argument::EffectAndNumber => {
                let entry = self.effect_and_amount(field)?;
                let effect = self.find(&self.index.effects, &entry.key, &entry.place);
                let (change, variable) = self.quantity(change, Field::of(entry, Shape::Quantity), setting)?;
                return Some((change.with_effect(effect?), variable));
            }
        };
        Some((change, None))
    }

    fn quantity(&mut self, change: Change, field: Field, setting: Setting) -> Option<(Change, Option<Variable>)> {
        let Value::Text(text) = &field.node.value else { return Some((change.with_number(self.whole(field)?), None)) };
        let place = &field.node.place;
        match VariableSource::parse(text) {
            None if text.trim().parse::<i64>().is_ok() => {
                self.mismatch(Field { shape: crate::content::format::SIGNED, ..field }, "a whole number")
            }
            None => self.unknown_word(field, text, &["amount", "-amount", "excess", "-excess"]),
            Some(VariableSource::Amount) if setting.owner == Section::Race => {
                self.refuse(place, "a race has no `amount`", "write the number itself, or make this an effect")
            }
            Some(VariableSource::Excess) if setting.step.is_some_and(|step| step != Step::After) => {
                self.refuse(place, "`excess` is only known in the `after` step", "write `on = \"after\"`, or a number")
            }
            Some(source) => Some((change, Some(Variable { source, negated: text.trim_start().starts_with('-') }))),
        }
    }

    /// The tests in the format's order, whichever they were written in.
    fn condition(&mut self, field: Field, setting: Setting) -> Vec<Test> {
        let fields = self.subtable(field, CONDITION);
        let mut tests = Vec::new();
        for &who in Who::ALL {
            let Some(field) = fields.get(who.word()) else { continue };
            if who == Who::Foe {
                self.need_foe(field.key_place, "there is no foe", setting);
            }
            tests.extend(self.card_tests(field).map(|test| Test::Card(who, test)));
        }
        if let Some(field) = fields.get("result") {
            if setting.step.is_some_and(|step| step != Step::After) {
                let help = "write `on = \"after\"`, or remove this test";
                self.error(field.key_place, "`result` is only known in the `after` step", help);
            }
            tests.extend(self.list(field, Self::word).map(Test::Result));
        }
        if let Some(field) = fields.get("role") {
            self.need_foe(field.key_place, "a card has no `role`", setting);
            tests.extend(self.list(field, Self::word).map(Test::Role));
        }
        tests
    }

    fn card_tests(&mut self, field: Field) -> impl Iterator<Item = CardTest> + use<> {
        let (fields, index) = (self.subtable(field, CARD_TESTS), self.index);
        let tests = [
            fields.get("id").and_then(|ids| self.list(ids, Self::card_id)).map(CardTest::Id),
            fields.get("kind").and_then(|kinds| self.list(kinds, Self::word)).map(CardTest::Kind),
            fields.get("race").and_then(|ids| self.ids(&index.races, ids)).map(CardTest::Race),
            fields.get("element").and_then(|ids| self.ids(&index.elements, ids)).map(CardTest::Element),
            fields.get("effect").and_then(|ids| self.ids(&index.effects, ids)).map(CardTest::Effect),
        ];
        tests.into_iter().flatten()
    }

    fn need_foe(&mut self, place: &Place, lack: &str, setting: Setting) {
        if let Some(step) = setting.step.filter(|step| !step.has_foe()) {
            let help = "two cards only meet in the reveal, before, damage and after steps; a script can reach `foes`";
            self.report(Problem::error(place, format!("{lack} in the `{step}` step"), help));
        }
    }
}
