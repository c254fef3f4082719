//! Random Rhai that uses only what exists where it runs.

use super::Writer;
use super::scene::{FIGHTER, PLAYER, Scene};
use crate::catalog::{Argument, Need, Reach, Topic, Type};

impl Writer {
    pub(super) fn code(&mut self, mut scene: Scene) -> String {
        let mut lines = Vec::new();
        if self.chance(15) {
            let mut within = Scene { variables: vec!["n".to_owned()], room: 0, ..scene.clone() };
            within.fighters.push("card".to_owned());
            lines.push(format!("fn helper(card, n) {{ {} {} }}", self.change(&within), self.number(&within, 1)));
            lines.push("fn unused(card, n) { card.carry(n); }".to_owned());
            scene.has_function = true;
        }
        for _ in 0..self.one_of(&[0, 0, 1, 1, 2, 3]) {
            lines.push(self.statement(&mut scene));
        }
        if self.is_reckless && self.chance(25) {
            lines.push(self.folly(&scene));
        }
        lines.push(self.change(&scene));
        let mut code = lines.join("\n");
        for side in ["allies", "foes"] {
            // A line may be empty where the dead leave it.
            if self.mode.has_mana() && code.contains(&format!("{side}[")) {
                code.insert_str(0, &format!("if {side}.is_empty {{ return; }}\n"));
            }
        }
        format!("code = '''\n{code}'''")
    }

    fn block(&mut self, mut scene: Scene) -> String {
        let first = if self.chance(40) { self.statement(&mut scene) } else { String::new() };
        format!("{{ {first} {} }}", self.change(&scene))
    }

    fn statement(&mut self, scene: &mut Scene) -> String {
        match self.rng.below(if scene.room == 0 { 7 } else { 16 }) {
            0 | 1 => {
                // Few names, so that some are shadowed.
                let (name, value) = (self.one_of(&["x", "y", "z"]), self.number(scene, 2));
                scene.variables.push(name.to_owned());
                format!("let {name} = {value};")
            }
            2 if !scene.variables.is_empty() => {
                format!(
                    "{} {} {};",
                    self.one_of(&scene.variables),
                    self.one_of(&["=", "+=", "-="]),
                    self.number(scene, 1)
                )
            }
            3 => format!("print(`${{{}}} has ${{{}}}`);", self.fighter_in(scene), self.number(scene, 0)),
            4 => {
                let exit = if scene.can_break { self.one_of(&["break", "continue"]) } else { "return" };
                format!("if {} {{ {exit}; }}", self.truth(scene, 0))
            }
            5 if scene.has(Need::Moment) => format!("battle.lasts({});", self.one_of(&[0, 1, 2])),
            7 | 8 => format!("if {} {}", self.truth(scene, 1), self.block(scene.inner())),
            9 | 10 => {
                format!("if {} {} else {}", self.truth(scene, 1), self.block(scene.inner()), self.block(scene.inner()))
            }
            11 | 12 if self.roams || scene.fighters.is_empty() => {
                let mut inner = Scene { can_break: true, ..scene.inner() };
                inner.fighters.extend(["each"; 3].map(str::to_owned));
                match self.reads(scene, |gives| gives == Type::Cards).filter(|_| self.chance(40)) {
                    Some(list) if list.ends_with("neighbours") => format!("for each in {list} {}", self.block(inner)),
                    Some(list) if scene.has(Need::Moment) => {
                        format!(
                            "for spell in {list} {{ spell.{}(); }}",
                            self.one_of(&["discard", "reveal", "return_to_hand"])
                        )
                    }
                    _ => format!("for each in {} {}", self.one_of(&["allies", "foes"]), self.block(inner)),
                }
            }
            13 => {
                let (times, body) = (self.number(scene, 0), self.block(Scene { can_break: true, ..scene.inner() }));
                if self.chance(50) {
                    return format!("for turn in 0..min({times}, 3) {body}");
                }
                format!("let turns = 0; while turns < 3 && {} {{ turns += 1; {body} }}", self.truth(scene, 0))
            }
            14 => {
                let [first, second, rest] = [(); 3].map(|()| self.block(scene.inner()));
                format!("switch {} {{ 0 | 1 => {first}, 2..=20 => {second}, _ => {rest} }}", self.number(scene, 1))
            }
            15 => {
                let (word, values) = self.word(scene);
                let (value, [first, rest]) = (self.one_of(&values), [(); 2].map(|()| self.block(scene.inner())));
                format!("switch {word} {{ {value} => {first}, _ => {rest} }}")
            }
            6 if !scene.variables.is_empty() => {
                let operator = self.one_of(&["*=", "/=", "%=", "&="]);
                format!("{} {operator} {};", self.one_of(&scene.variables), self.one_of(&[2, 3, -2]))
            }
            _ => self.change(scene),
        }
    }

    /// A statement that is a fault in some battles.
    fn folly(&mut self, scene: &Scene) -> String {
        let (card, [x, y]) = (self.fighter_in(scene), [(); 2].map(|()| self.number(scene, 1)));
        match self.rng.below(8) {
            _ if !scene.has(Need::Moment) => format!("{card}.add_attack({x} / {y});"),
            0 => format!("{card}.add_attack({x} / {y});"),
            1 => format!("{card}.add_attack({x} * {y} * 4000000000000000);"),
            2 => format!("{card}.scale_attack({x});"),
            3 => format!("{card}.add_attack(battle.roll({x}));"),
            4 => format!("foes[{x} % 4].carry(1);"),
            5 => format!("if {} {{ throw {x}; }}", self.truth(scene, 1)),
            6 => format!("let page = `{}`; for line in 0..({x} % 40) {{ print(page); }}", "long ".repeat(200)),
            _ => format!("{card}.add_attack({x} % {y});"),
        }
    }

    fn change(&mut self, scene: &Scene) -> String {
        let (verb, (single, bodies)) = (self.verb(scene), self.one_of(&scene.singles));
        let card = match verb.row().reach {
            Reach::Meeting => self.one_of(&scene.meeting()).to_string(),
            _ if bodies.iter().all(|&body| verb.works_on(self.mode, body)) && bodies != FIGHTER => single.to_string(),
            _ if verb.works_on(self.mode, FIGHTER[0]) => self.fighter_in(scene),
            _ if self.has_secret_ways => return format!("for spell in opponent.hand {{ spell.{verb}(); break; }}"),
            _ => return self.change(scene),
        };
        let argument = match (verb.argument(), self.chance(20)) {
            (Argument::Nothing, _) => String::new(),
            (Argument::Number, true) => format!("{} * {}", self.number(scene, 1), self.factor()),
            (Argument::Number, false) => self.number(scene, 2),
            (Argument::Factor, true) => format!("min(abs({}), 30) / 10.0", self.number(scene, 1)),
            (Argument::Factor, false) => self.factor().to_owned(),
            (Argument::Named(Topic::Element), true) if self.is_reckless => {
                format!("{}.element", self.fighter_in(scene))
            }
            (Argument::Named(Topic::Card), true) => format!("{}.id", self.fighter_in(scene)),
            (Argument::Named(Topic::Flag), _) if bodies == PLAYER => "\"magic-immune\"".to_owned(),
            (Argument::Named(topic), _) => self.named(verb, topic),
            (Argument::EffectAndNumber, _) => format!("{}, {}", self.id(Topic::Effect), self.number(scene, 1)),
            (Argument::Other, _) => self.fighter_in(scene),
        };
        match self.mode.has_mana() && verb.row().reach == Reach::Meeting {
            true => format!("if {card}.kind == \"monster\" {{ {card}.{verb}({argument}); }}"),
            false => format!("{card}.{verb}({argument});"),
        }
    }

    pub(super) fn fighter_in(&mut self, scene: &Scene) -> String {
        let stays_near = !self.roams || self.chance(85);
        if stays_near && !scene.fighters.is_empty() {
            return self.one_of(&scene.fighters);
        }
        let side = self.one_of(&["allies", "foes"]);
        let by_chance = if scene.has(Need::Moment) { format!("battle.roll({side}.len) - 1") } else { "0".to_owned() };
        format!("{side}[{}]", self.one_of(&["0", "-1", &by_chance]))
    }
}
