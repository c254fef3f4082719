//! Random Rhai expressions. They put a battle's numbers through all that an integer can go through.

use super::Writer;
use super::scene::{FIGHTER, Scene};
use crate::catalog::{Need, Property, Topic, Type};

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

    /// A property that is sure to be there, of the battle, a card or a player.
    fn property(&mut self, scene: &Scene, fits: impl Fn(Type) -> bool) -> Option<(String, Property)> {
        let (single, bodies) = self.one_of(&scene.singles);
        let (holder, bodies) =
            if self.chance(50) { (self.fighter_in(scene), FIGHTER) } else { (single.to_string(), bodies) };
        let mut properties = [self.properties(bodies, scene), self.of_the_battle(scene)].concat();
        let is_sure = |it: &Property| it.is_of_the_battle() || bodies.iter().all(|&body| it.is_of(self.mode, body));
        properties.retain(|it| fits(it.row().gives) && is_sure(it));
        let property = *properties.get(self.rng.below(properties.len().max(1)))?;
        let holder = match property {
            Property::Damage => self.one_of(&scene.meeting()).to_string(),
            _ if property.is_of_the_battle() => "battle".to_owned(),
            _ => holder,
        };
        let call = property.row().argument.map(|topic| format!("({})", self.id(topic))).unwrap_or_default();
        Some((format!("{holder}.{property}{call}"), property))
    }

    pub(super) fn reads(&mut self, scene: &Scene, fits: impl Fn(Type) -> bool) -> Option<String> {
        self.property(scene, fits).map(|(text, _)| text)
    }

    fn reading(&mut self, scene: &Scene) -> String {
        match self.rng.below(16) {
            0 if scene.has(Need::Amount) => "amount".to_owned(),
            1 => "numbers.bite".to_owned(),
            2 if scene.has(Need::Moment) => format!("battle.roll({})", self.one_of(&[1, 2, 3, 6, 6, 100])),
            3..=8 => self.reads(scene, |gives| gives == Type::Number).expect("every battle has a round"),
            9 | 10 => self.reads(scene, |gives| gives == Type::Cards).map_or("1".to_owned(), |list| list + ".len"),
            11 if self.roams => format!("{}.len", self.one_of(&["allies", "foes"])),
            11..=14 if !scene.variables.is_empty() => self.one_of(&scene.variables),
            _ => format!("({})", self.signed()),
        }
    }

    /// An expression that gives text, and the values that it can have.
    pub(super) fn word(&mut self, scene: &Scene) -> (String, Vec<String>) {
        let (text, property) = self.property(scene, |gives| matches!(gives, Type::Text(_))).expect("all have an id");
        (text, self.ids(if let Type::Text(topic) = property.row().gives { topic } else { Topic::Card }))
    }

    pub(super) fn truth(&mut self, scene: &Scene, depth: usize) -> String {
        let card = self.fighter_in(scene);
        match self.rng.below(15) {
            0 | 1 if depth > 0 => {
                let [x, y] = [(); 2].map(|()| self.truth(scene, depth - 1));
                format!("{}({x} {} {y})", self.one_of(&["", "", "!"]), self.one_of(&["&&", "||"]))
            }
            3 => format!("{card} {} {}", self.one_of(&["==", "!="]), self.fighter_in(scene)),
            2 | 4 | 5 | 11 => self.reads(scene, |gives| gives == Type::Truth).expect("all can be allies"),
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
