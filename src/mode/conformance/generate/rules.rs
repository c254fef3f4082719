//! Random rules, each in TOML and in the Rhai that means the same.

use super::{Scene, Spelling, Writer};
use crate::catalog::{Argument, Keyword, Kind, ModeKind, Role, Step, Verb, Verdict};

struct Test {
    /// Such as `foe.race` or `result`.
    key: String,
    /// In quotes.
    values: Vec<String>,
}

impl Test {
    fn toml(&self, condition: &str) -> String {
        match &self.values[..] {
            [only] => format!("{condition}.{} = {only}", self.key),
            values => format!("{condition}.{} = [{}]", self.key, values.join(", ")),
        }
    }

    fn rhai(&self) -> String {
        let passes = |value| match self.key.split_once('.') {
            Some((who, "effect")) => format!("{who}.has_effect({value})"),
            Some(_) => format!("{} == {value}", self.key),
            None => format!("battle.{} == {value}", self.key),
        };
        format!("({})", self.values.iter().map(passes).collect::<Vec<_>>().join(" || "))
    }
}

fn all_of(tests: &[Test], without_any: bool) -> String {
    tests.iter().map(Test::rhai).reduce(|all, test| format!("{all} && {test}")).unwrap_or(without_any.to_string())
}

pub fn quoted<K: Keyword>() -> Vec<String> {
    K::WORDS.iter().map(|word| format!("{word:?}")).collect()
}

impl Writer {
    pub(super) fn rules(&mut self, has_amount: bool) -> String {
        let count = self.rng.below(self.most_rules) + usize::from(self.chance(85));
        let rules: Vec<String> = (0..count).map(|_| format!("  {{ {} }},\n", self.rule(has_amount))).collect();
        format!("rules = [\n{}]", rules.concat())
    }

    fn rule(&mut self, has_amount: bool) -> String {
        let step = self.step();
        let [when, unless] = [45, 25].map(|percent| if self.chance(percent) { self.tests(step) } else { vec![] });
        let mut keys = vec![format!("on = \"{step}\"")];
        let conditions = when.iter().map(|test| test.toml("if")).chain(unless.iter().map(|test| test.toml("unless")));
        if self.chance(self.script_percent) {
            keys.extend(conditions.chain([self.code(Scene::step(step, has_amount))]));
            return keys.join(", ");
        }
        let (verb, to) = (self.verb(Some(step)), if step.has_foe() { self.one_of(&["me", "foe"]) } else { "me" });
        let (toml, rhai) = self.argument(verb, step, has_amount);
        match self.spelling {
            Spelling::Rules => keys.extend(conditions.chain([format!("to = \"{to}\", {verb} = {toml}")])),
            Spelling::Scripts => {
                let (when, unless) = (all_of(&when, true), all_of(&unless, false));
                keys.push(format!("code = 'if {when} && !({unless}) {{ {to}.{verb}({rhai}); }}'"));
            }
        }
        keys.join(", ")
    }

    fn tests(&mut self, step: Step) -> Vec<Test> {
        let cards = if step.has_foe() { &["me", "foe"][..] } else { &["me"] };
        let of_card = |who| ["id", "kind", "race", "element", "effect"].map(|what| format!("{who}.{what}"));
        let mut keys: Vec<String> = cards.iter().flat_map(of_card).collect();
        if self.mode == ModeKind::Field && step.has_foe() {
            keys.push("role".to_owned());
        }
        let mut keys = self.some_of(&keys, 1, 2);
        if step == Step::After && self.chance(50) {
            keys[0] = "result".to_owned();
        }
        let test = |key: String| {
            let values = match key.rsplit('.').next().unwrap() {
                "kind" => quoted::<Kind>(),
                "result" => quoted::<Verdict>(),
                "role" => quoted::<Role>(),
                table => self.ids(table),
            };
            Test { key, values: self.some_of(&values, 1, 3) }
        };
        keys.into_iter().map(test).collect()
    }

    /// One that has a meaning here. Those that end a game quickly are rarer.
    pub(super) fn verb(&mut self, step: Option<Step>) -> Verb {
        let weight = |verb: Verb| match verb {
            _ if verb.misplaced(self.mode, step).is_some() => 0,
            Verb::Leave | Verb::Lose | Verb::ClearEffects => 1,
            Verb::AddAttack | Verb::AddDamage | Verb::ScaleDamage | Verb::AddHp | Verb::Carry => 5,
            _ => 2,
        };
        let verbs = Verb::ALL.iter().flat_map(|&verb| std::iter::repeat_n(verb, weight(verb)));
        self.one_of(&verbs.collect::<Vec<_>>())
    }

    fn argument(&mut self, verb: Verb, step: Step, has_amount: bool) -> (String, String) {
        let sign = self.one_of(&["", "", "-"]);
        let (toml, rhai) = match self.rng.below(3) {
            0 if has_amount => (format!("\"{sign}amount\""), format!("{sign}amount")),
            1 if step == Step::After => (format!("\"{sign}excess\""), format!("{sign}battle.excess")),
            _ => alike(self.signed()),
        };
        match verb.argument() {
            Argument::Nothing => ("true".to_owned(), String::new()),
            Argument::Number => (toml, rhai),
            Argument::Factor => alike(self.factor()),
            Argument::Element => alike(self.id("element")),
            Argument::Effect => alike(self.id("effect")),
            Argument::EffectAndNumber => {
                let effect = self.id("effect");
                (format!("{{ {effect} = {toml} }}"), format!("{effect}, {rhai}"))
            }
        }
    }
}

fn alike(value: impl ToString) -> (String, String) {
    (value.to_string(), value.to_string())
}
