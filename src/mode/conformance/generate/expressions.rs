//! Random Rhai expressions. They put a battle's numbers through all that an integer can go through.

use super::Writer;
use super::rules::quoted;
use super::scripts::Scene;
use crate::catalog::{Kind, ModeKind, Role, Step, Verdict};

impl Writer {
    /// An integer.
    pub(super) fn number(&mut self, scene: &Scene, depth: usize) -> String {
        if depth == 0 || self.chance(35) {
            return self.reading(scene);
        }
        let [x, y] = [(); 2].map(|()| self.number(scene, depth - 1));
        let small = self.one_of(&[2, 2, 3, 7, 10, -3]);
        match self.rng.below(17) {
            0 | 1 => format!("({x} + {y})"),
            2 | 3 => format!("({x} - {y})"),
            4 => format!("({x} * {small})"),
            5 => format!("({x} {} {small})", self.one_of(&["/", "/", "%"])),
            6 | 7 => format!("{}({x}, {y})", self.one_of(&["min", "max"])),
            8 => format!("{}({x})", self.one_of(&["abs", "-", "-"])),
            9 => format!("{}({x} * {})", self.one_of(&["floor", "round", "ceiling", "to_int"]), self.factor()),
            10 => format!("(if {} {{ {x} }} else {{ {y} }})", self.truth(scene, 0)),
            11 => format!("[{x}, {y}][{} % 2]", self.reading(scene)),
            12 if scene.has_function => format!("helper({}, {x})", self.fighter_in(scene)),
            13 | 14 => self.one_of(&[
                format!("({x} & 7)"),
                format!("({x} ^ {y})"),
                format!("({x} >> 1)"),
                format!("(({x} % 5) ** 2)"),
                format!("(100 / (abs({x}) + 1))"),
                format!("({x} ?? {y})"),
                format!("(#{{ n: {x} }}).n"),
                format!("[0, 10, {y}].index_of({x})"),
                format!("to_string({x}).len"),
                format!("type_of({x}).len"),
                format!("floor(to_float({x}) / 4)"),
                format!("round(max({x}, 7.5))"),
            ]),
            _ => format!("({x} * {} / max({y}, 1))", self.reading(scene)),
        }
    }

    fn reading(&mut self, scene: &Scene) -> String {
        let card = self.fighter_in(scene);
        match self.rng.below(16) {
            0 | 1 if scene.has_amount => "amount".to_owned(),
            2..=4 => format!("{card}.attack"),
            5 => format!("{card}.stacks({})", self.id("effect")),
            6 => "battle.round".to_owned(),
            7 => format!("battle.roll({})", self.one_of(&[1, 2, 3, 6, 6, 100])),
            8 if matches!(scene.step, Some(Step::Damage | Step::After)) => {
                format!("{}.damage", self.one_of(&["me", "foe"]))
            }
            9 if scene.step == Some(Step::After) => "battle.excess".to_owned(),
            8..=11 if self.mode == ModeKind::Field => {
                format!("{card}.{}", self.one_of(&["hp", "hp", "max_hp", "defense", "position"]))
            }
            12 if self.roams => format!("{}.len", self.one_of(&["allies", "foes"])),
            10..=14 if !scene.variables.is_empty() => self.one_of(&scene.variables),
            _ => format!("({})", self.signed()),
        }
    }

    /// An expression that gives text, and the values that it can have.
    pub(super) fn word(&mut self, scene: &Scene) -> (String, Vec<String>) {
        let card = self.fighter_in(scene);
        match self.rng.below(7) {
            0 | 1 if scene.step == Some(Step::After) => ("battle.result".to_owned(), quoted::<Verdict>()),
            2 if self.mode == ModeKind::Field && scene.step.is_some_and(Step::has_foe) => {
                ("battle.role".to_owned(), quoted::<Role>())
            }
            3 => (format!("{card}.kind"), quoted::<Kind>()),
            _ => {
                let property = self.one_of(&["id", "name", "race", "element", "element"]);
                (format!("{card}.{property}"), self.ids(property))
            }
        }
    }

    pub(super) fn truth(&mut self, scene: &Scene, depth: usize) -> String {
        let card = self.fighter_in(scene);
        match self.rng.below(15) {
            0 | 1 if depth > 0 => {
                let [x, y] = [(); 2].map(|()| self.truth(scene, depth - 1));
                format!("{}({x} {} {y})", self.one_of(&["", "", "!"]), self.one_of(&["&&", "||"]))
            }
            2 => format!("{card}.has_effect({})", self.id("effect")),
            3 => format!("{card} {} {}", self.one_of(&["==", "!="]), self.fighter_in(scene)),
            4 | 5 if self.mode == ModeKind::Field => format!("{card}.{}", self.one_of(&["is_active", "is_dead"])),
            6 => {
                let (word, values) = self.word(scene);
                format!("{word} {} {}", self.one_of(&["==", "!="]), self.one_of(&values))
            }
            7 => {
                let (word, values) = self.word(scene);
                format!("{word} in [{}]", self.some_of(&values, 1, 2).join(", "))
            }
            8 if self.roams => format!("{card} in allies"),
            9 | 10 => {
                let [x, y] = [(); 2].map(|()| self.reading(scene));
                self.one_of(&[
                    format!("({x} in [0, 1, 10, {y}])"),
                    format!("({x} in 2..20)"),
                    format!("(10 in 0..{x})"),
                    format!("{x} < 12.5"),
                    format!("10.0 == {x}"),
                    format!("{x} != \"10\""),
                    format!("[{x}] == [{y}]"),
                    format!("`${{{x}}}` == \"\" + {y}"),
                ])
            }
            _ => {
                let [x, y] = [(); 2].map(|()| self.number(scene, depth));
                format!("{x} {} {y}", self.one_of(&["<", "<=", ">", ">=", "==", "!="]))
            }
        }
    }
}
