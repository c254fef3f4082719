//! Random card sets, as the text that a designer would write.

mod expressions;
mod rules;
mod scripts;

use crate::catalog::{Flag, Keyword, ModeKind, Step, limits};
use crate::rng::Rng;
use scripts::Scene;

/// How a rule with a verb is written. One seed gives the same game either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Rules,
    Scripts,
}

/// Sets differ in temper, as a cache is only tried by sets that are calm enough to hit it.
struct Writer {
    rng: Rng,
    mode: ModeKind,
    spelling: Spelling,
    elements: usize,
    races: usize,
    effects: usize,
    cards: usize,
    most_rules: usize,
    script_percent: usize,
    /// Whether numbers reach the ends of their ranges.
    is_extreme: bool,
    /// Whether scripts use `allies` and `foes`.
    roams: bool,
    /// Whether scripts may fail or pass a limit.
    is_reckless: bool,
}

pub fn set(seed: u64, spelling: Spelling) -> String {
    let mut writer = Writer::new(seed, spelling);
    let mut lines = writer.settings();
    lines.extend((0..writer.elements).map(|number| writer.element(number)));
    lines.extend((0..writer.races).map(|number| format!("[race.race{number}]\n{}", writer.nature(false))));
    for number in 0..writer.effects {
        lines.push(format!("[effect.effect{number}]\namount = {}\n{}", writer.signed(), writer.nature(true)));
    }
    lines.extend((0..writer.cards).map(|number| writer.card(number)));
    lines.join("\n") + "\n"
}

/// A small clash set whose cards share one script, and differ in their numbers.
pub fn one_script(seed: u64) -> String {
    let (mode, effects, cards) = (ModeKind::Clash, 2, 6);
    let mut writer = Writer { mode, effects, cards, races: 1, roams: false, ..Writer::new(seed, Spelling::Rules) };
    let (step, mut lines) = (writer.step(), writer.settings());
    lines.extend((0..writer.elements).map(|number| writer.element(number)));
    let code = writer.code(Scene::step(step, true));
    lines.push(format!("[[effect.effect0.rules]]\non = \"{step}\"\n{code}\n[race.race0]"));
    lines.push(
        "[effect.effect1]\nrules = [{ on = 'after', carry = 'excess' }, { on = 'after', add_attack = 3 }]".to_owned(),
    );
    for number in 0..cards {
        let (element, attack, amount) = (writer.id("element"), writer.size(50), writer.signed());
        let effects = [format!("{{ effect0 = {amount} }}"), "\"effect1\"".to_owned()];
        let effects = [&effects[..1], &effects, &effects[1..]][number % 3].join(", ");
        lines.push(format!("[card.card{number}]\nkind = \"monster\"\nelement = {element}\nattack = {attack}"));
        lines.push(format!("effects = [{effects}]"));
    }
    lines.join("\n") + "\n"
}

impl Writer {
    fn new(seed: u64, spelling: Spelling) -> Writer {
        let mut rng = Rng::new(seed);
        Writer {
            mode: ModeKind::ALL[seed as usize % 2],
            spelling,
            elements: 1 + rng.below(4),
            races: 1 + rng.below(3),
            effects: [2, 3, 5, 8, limits::EFFECTS_ON_A_CARD + 4][rng.below(5)],
            cards: 2 * (2 + rng.below(6)),
            most_rules: [1, 2, 2, 4][rng.below(4)],
            script_percent: [0, 10, 25, 50][seed as usize / 2 % 4],
            is_extreme: rng.below(3) == 0,
            roams: rng.below(2) == 0,
            is_reckless: rng.below(4) == 0,
            rng,
        }
    }

    fn chance(&mut self, percent: usize) -> bool {
        self.rng.below(100) < percent
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.below(choices.len())].clone()
    }

    /// Up to `most` different ones, and at least `least`.
    fn some_of<T: Clone>(&mut self, choices: &[T], least: usize, most: usize) -> Vec<T> {
        let mut choices = choices.to_vec();
        self.rng.shuffle(&mut choices);
        choices.truncate(least + self.rng.below(most - least + 1));
        choices
    }

    /// The ids of one table, in quotes; the cards' for any other word.
    fn ids(&self, table: &str) -> Vec<String> {
        let (table, count) = match table {
            "element" => (table, self.elements),
            "race" => (table, self.races),
            "effect" => (table, self.effects),
            _ => ("card", self.cards),
        };
        (0..count).map(|number| format!("\"{table}{number}\"")).collect()
    }

    fn id(&mut self, table: &str) -> String {
        self.one_of(&self.ids(table))
    }

    /// Mostly a multiple of 5 up to `usual`, so that ties happen.
    fn size(&mut self, usual: usize) -> i32 {
        match self.rng.below(10) {
            0 | 1 if self.is_extreme => self.one_of(&[0, 1, 333_333, 500_000, limits::NUMBER - 1, limits::NUMBER]),
            2 | 3 => self.rng.below(usual + 1) as i32,
            _ => 5 * self.rng.below(usual / 5 + 1) as i32,
        }
    }

    fn signed(&mut self) -> i32 {
        self.size(20) * self.one_of(&[1, 1, -1])
    }

    fn factor(&mut self) -> &'static str {
        if self.is_extreme && self.chance(30) {
            return self.one_of(&["0.001", "0.999", "999.999", "1000"]);
        }
        self.one_of(&["0", "0.333", "0.5", "0.7", "1", "1.5", "2"])
    }

    fn settings(&mut self) -> Vec<String> {
        let mut lines = vec![format!("[set]\nmode = \"{}\"\n[rules]", self.mode)];
        lines.push(format!("max_rounds = {}", self.one_of(&[3, 12, 20, 20, 30, 40])));
        lines.push(format!("strong = {}\nweak = {}", self.factor(), self.factor()));
        let half = self.cards / 2;
        lines.push(match self.mode {
            ModeKind::Clash => {
                let (deck, hand) = (2 + self.rng.below(half), 1 + self.rng.below(4));
                format!("deck = {deck}\nhand = {hand}\nelements = {:?}", self.one_of(&["always", "with-magic"]))
            }
            ModeKind::Field => {
                let (monsters, magic) = (1 + self.rng.below(half), self.rng.below(half + 1));
                format!("monsters = {monsters}\nmagic = {magic}\nhand = {}", self.one_of(&[0, 1, 2, 2, 3, 4]))
            }
        });
        lines
    }

    fn element(&mut self, number: usize) -> String {
        let mut strong = self.some_of(&self.ids("element"), 0, 3);
        let weak = strong.split_off(self.rng.below(strong.len() + 1));
        format!("[element.element{number}]\nstrong = [{}]\nweak = [{}]", strong.join(", "), weak.join(", "))
    }

    /// The keys that races and effects share.
    fn nature(&mut self, has_amount: bool) -> String {
        let flags = Flag::ALL.iter().filter(|flag| self.chance(15) && flag.exists_in(self.mode));
        let flags: Vec<&str> = flags.map(|flag| flag.word()).collect();
        format!("flags = {flags:?}\n{}", self.rules(has_amount))
    }

    /// Even numbers are monsters.
    fn card(&mut self, number: usize) -> String {
        let is_monster = number.is_multiple_of(2);
        let kind = if is_monster { "monster" } else { "magic" };
        let mut lines = vec![format!("[card.card{number}]\nkind = \"{kind}\"\namount = {}", self.signed())];
        if is_monster || self.mode == ModeKind::Clash {
            lines.extend(self.fighter());
        }
        if is_monster && self.chance(70) {
            lines.push(format!("race = {}", self.id("race")));
        }
        match (self.mode, is_monster) {
            (ModeKind::Field, true) => {
                lines.push(format!("hp = {}\ndefense = {}", self.size(80).max(1), self.size(15)))
            }
            (ModeKind::Field, false) => {
                let target = self.one_of(&["ally", "foe", "foe", "none"]);
                lines.push(format!("target = \"{target}\""));
                if target != "none" && self.chance(30) {
                    lines.push("position = 1".to_owned());
                }
                lines.push(self.code(Scene::cast(target != "none")));
            }
            (ModeKind::Clash, false) if self.chance(3 * self.script_percent) => {
                let step = self.step();
                lines.push(format!("on = \"{step}\"\n{}", self.code(Scene::step(step, true))));
            }
            (ModeKind::Clash, _) => {}
        }
        lines.join("\n")
    }

    fn fighter(&mut self) -> Vec<String> {
        let is_crowded = self.is_reckless && self.chance(30);
        let (least, most) = if is_crowded { (14, limits::EFFECTS_ON_A_CARD) } else { (0, 2) };
        let effects = self.some_of(&self.ids("effect"), least, most).into_iter();
        let effects: Vec<String> =
            effects.map(|id| if self.chance(40) { format!("{{ {id} = {} }}", self.signed()) } else { id }).collect();
        let mut lines = vec![format!("element = {}\nattack = {}", self.id("element"), self.size(50))];
        lines.push(format!("effects = [{}]", effects.join(", ")));
        if self.chance(40) {
            lines.push(self.rules(true));
        }
        lines
    }

    fn step(&mut self) -> Step {
        let steps = Step::ALL.iter().chain(&[Step::Damage, Step::After]).filter(|step| step.exists_in(self.mode));
        self.one_of(&steps.copied().collect::<Vec<_>>())
    }
}
