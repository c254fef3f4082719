//! Random card sets, as the text that a designer would write.

mod cards;
mod conditions;
mod expressions;
mod rules;
mod scene;
mod scripts;

use crate::catalog::{Flag, Keyword, Kind, ModeKind, Role, Step, Topic, Verdict, Zone, limits};
use crate::rng::Rng;
use rules::Owner;
use scene::Scene;

/// How a rule with a verb is written. One seed gives the same game either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Rules,
    Scripts,
}

/// Sets differ in temper, so that calm ones have long games and wild ones reach the limits.
struct Writer {
    rng: Rng,
    mode: ModeKind,
    /// Its place among the sets of its mode. What no set may leave to chance goes by this, in turns.
    number: usize,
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
    /// Whether rules look into hands, and effects are hidden. Then a view does not hold all that a game turns on.
    has_secret_ways: bool,
    /// Auras either change max_hp or read hp, since one that did both would feed on itself.
    auras_change_hp: bool,
}

pub fn set(seed: u64, spelling: Spelling) -> String {
    let mut writer = Writer::new(seed, spelling);
    let mut lines = writer.settings();
    lines.extend((0..writer.races).map(|number| format!("[race.race{number}]\n{}", writer.nature(Owner::Race))));
    for number in 0..writer.effects {
        let (amount, nature) = (writer.signed(), writer.nature(Owner::Effect));
        let is_hidden = writer.has_secret_ways && number == 1 && nature.starts_with("flags = []");
        lines.push(format!("[effect.effect{number}]\namount = {amount}\nhidden = {is_hidden}\n{nature}"));
    }
    lines.extend((0..writer.cards).map(|number| writer.card(number)));
    // Seats have to be alike for a clash to mirror.
    let mut players =
        writer.some_of(&["first", "second"], 0, usize::from(writer.mode.has_lines() && !writer.hears_everything()));
    players.push("both");
    lines.extend(players.into_iter().map(|id| writer.player(id)));
    lines.join("\n") + "\n"
}

pub fn has_secret_ways(seed: u64) -> bool {
    Writer::new(seed, Spelling::Rules).has_secret_ways
}

/// A small clash set whose cards share one script, and differ in their numbers.
pub fn one_script(seed: u64) -> String {
    let mut writer = Writer { mode: ModeKind::Clash, roams: false, ..Writer::small(seed) };
    let (step, mut lines) = (writer.one_of(&Step::ALL[..Step::IN_A_FIGHT]), writer.plain_set());
    let code = writer.code(Scene::new(writer.site(Owner::Effect, step, false), &[]));
    lines.push(format!("[effect.effect0]\n{}\n{}", writer.numbers(), listed(&[format!("on = \"{step}\", {code}")])));
    lines.push(
        "[effect.effect1]\nrules = [{ on = 'after', carry = 'excess' }, { on = 'after', add_attack = 3 }]".into(),
    );
    lines.join("\n") + "\n"
}

/// A set in which the players have random auras from the start until the first turn, while the cards change for good;
/// and the same set without the auras.
pub fn passing_auras(seed: u64) -> [String; 2] {
    let mut writer = Writer { auras_change_hp: false, script_percent: 20, is_reckless: false, ..Writer::small(seed) };
    let (scene, mut lines) = (Scene::new(writer.site(Owner::Effect, Step::Aura, false), &[]), writer.plain_set());
    let auras: Vec<String> = (0..4).map(|_| format!("on = 'aura', {}", writer.rule(&scene))).collect();
    let mut rules = Vec::from(
        [
            "on = 'start', to = 'player', grant = 'lamp'",
            "on = 'turn_start', to = ['allies', 'foes'], add_attack = 7",
            "on = 'turn_start', to = ['allies', 'foes'], stack = { effect0 = 2 }",
            "on = 'turn_start', to = ['player', 'opponent'], remove_effect = 'lamp'",
        ]
        .map(String::from),
    );
    let zone = writer.mode.has_lines().then_some(if writer.mode.has_reserve() { Zone::Reserve } else { Zone::Hand });
    rules.extend(zone.map(|zone| format!("on = 'start', to = 'allies', where.zone = '{zone}', summon = true")));
    lines.push(format!("[effect.effect0]\n[effect.effect1]\n[player.both]\n{}", listed(&rules)));
    lines.push(format!("[effect.lamp]\n{}\n", writer.numbers()));
    [lines.join("\n") + listed(&auras).as_str(), lines.join("\n")]
}

fn listed(rules: &[String]) -> String {
    format!("rules = [\n{}]", rules.iter().map(|rule| format!("  {{ {rule} }},\n")).collect::<String>())
}

impl Writer {
    fn new(seed: u64, spelling: Spelling) -> Writer {
        let (mut rng, number) = (Rng::new(seed), seed as usize / ModeKind::ALL.len());
        Writer {
            mode: ModeKind::ALL[seed as usize % ModeKind::ALL.len()],
            number,
            spelling,
            elements: 1 + rng.below(4),
            races: 1 + rng.below(3),
            effects: [2, 3, 5, 8, limits::EFFECTS_ON_A_CARD + 4][rng.below(5)],
            cards: 2 * (2 + rng.below(6)),
            most_rules: [1, 2, 2, 3][rng.below(4)],
            script_percent: [0, 15, 0, 45][number % 4],
            is_extreme: rng.below(3) == 0,
            roams: rng.below(2) == 0,
            is_reckless: rng.below(4) == 0,
            has_secret_ways: rng.below(2) == 0,
            auras_change_hp: rng.below(2) == 0,
            rng,
        }
    }

    fn small(seed: u64) -> Writer {
        Writer { effects: 2, cards: 6, races: 1, ..Writer::new(seed, Spelling::Rules) }
    }

    /// Whether the players have a rule for every step, so that none goes unheard.
    fn hears_everything(&self) -> bool {
        self.number.is_multiple_of(5)
    }

    /// All of a small set but its two effects. Its cards have no rules.
    fn plain_set(&mut self) -> Vec<String> {
        let mut lines = self.settings();
        lines.push("[race.race0]".to_owned());
        for number in 0..self.cards {
            lines.push(format!("[card.card{number}]\ntags = [{}]", self.ids(Topic::Tag).join(", ")));
            lines.extend(self.cost());
            if self.mode.has_lines() && number % 2 == 1 {
                lines.push("kind = 'magic'\nrules = [{ carry = 1 }]".to_owned());
                continue;
            }
            let (element, attack, amount) = (self.id(Topic::Element), self.size(50), self.signed());
            let effects = [format!("{{ effect0 = {amount} }}"), "\"effect1\"".to_owned()];
            let effects = [&effects[..1], &effects, &effects[1..]][number % 3].join(", ");
            lines.push(format!("kind = 'monster'\nelement = {element}\nattack = {attack}\neffects = [{effects}]"));
            lines.extend(self.mode.has_lines().then(|| "hp = 40".to_owned()));
        }
        lines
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

    /// In quotes.
    fn ids(&self, topic: Topic) -> Vec<String> {
        let numbered = |noun: &str, count| (0..count).map(|number| format!("\"{noun}{number}\"")).collect();
        let quoted = |words: &[&str]| words.iter().map(|word| format!("{word:?}")).collect();
        match topic {
            Topic::Card | Topic::CardName => numbered("card", self.cards),
            Topic::Element => numbered("element", self.elements),
            Topic::Race => numbered("race", self.races),
            Topic::Effect => numbered("effect", self.effects),
            Topic::Tag => numbered("tag", 2),
            Topic::Flag => {
                quoted(&Vec::from_iter(Flag::ALL.iter().filter(|it| it.exists_in(self.mode)).map(|it| it.word())))
            }
            Topic::Kind => quoted(Kind::WORDS),
            Topic::Zone => {
                let waiting = if self.mode.has_reserve() { Zone::Reserve } else { Zone::Deck };
                quoted(&[Zone::Field, waiting, Zone::Dead, Zone::Hand, Zone::Used].map(Zone::word))
            }
            Topic::Result => quoted(Verdict::WORDS),
            Topic::Role => quoted(Role::WORDS),
        }
    }

    fn id(&mut self, topic: Topic) -> String {
        self.one_of(&self.ids(topic))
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

    /// The key, where cards have one.
    fn cost(&mut self) -> Option<String> {
        self.mode.has_mana().then(|| format!("cost = {}", self.one_of(&[0, 0, 1, 1, 1, 2, 3])))
    }

    fn factor(&mut self) -> &'static str {
        if self.is_extreme && self.chance(30) {
            return self.one_of(&["0.001", "0.999", "999.999", "1000"]);
        }
        self.one_of(&["0", "0.333", "0.5", "0.7", "1", "1.5", "2"])
    }

    fn settings(&mut self) -> Vec<String> {
        let mut lines = vec![format!("[set]\nmode = \"{}\"\n[rules]", self.mode)];
        let turns = self.one_of(&[2, 6, 6, 8, 8, 8, 12]);
        lines.push(format!("max_rounds = {}", turns * (1 + usize::from(self.mode.has_lines()))));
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
            ModeKind::Siege => self.resources(),
        });
        lines.extend((0..self.elements).map(|number| self.element(number)));
        lines
    }

    /// Decks, hands and lanes are small, so that they run out and fill up.
    fn resources(&mut self) -> String {
        let (hand, life, start_mana) =
            (self.one_of(&[0, 2, 3, 3, 4]), self.size(200).max(1), self.one_of(&[0, 1, 2, 3, 3]));
        let second_hand = hand + self.rng.below(2);
        let keys = [
            ("deck", (hand + 2 + self.rng.below(6)).min(2 * self.cards)),
            ("hand", hand),
            ("second_hand", second_hand),
            ("max_hand", (second_hand + self.one_of(&[0, 1, 5])).max(1)),
            ("draws", self.one_of(&[usize::from(hand == 0), 1, 1, 1, 2])),
            ("life", life as usize),
            ("max_life", (life + self.one_of(&[0, 20])).min(limits::NUMBER) as usize),
            ("start_mana", start_mana),
            ("mana_growth", self.one_of(&[usize::from(start_mana == 0), 1, 1, 2])),
            ("max_mana", start_mana + 1 + self.rng.below(5)),
            ("lanes", self.one_of(&[1, 1, 2, 2, 3])),
            ("lane_size", self.one_of(&[1, 2, 3, 4])),
        ];
        let numbers: String = keys.iter().map(|(key, number)| format!("{key} = {number}\n")).collect();
        format!("{numbers}open_decks = {}", self.chance(30))
    }

    fn element(&mut self, number: usize) -> String {
        let mut strong = self.some_of(&self.ids(Topic::Element), 0, 3);
        let weak = strong.split_off(self.rng.below(strong.len() + 1));
        format!("[element.element{number}]\nstrong = [{}]\nweak = [{}]", strong.join(", "), weak.join(", "))
    }

    /// The keys that races and effects share.
    fn nature(&mut self, owner: Owner) -> String {
        format!("{}\n{}\n{}", self.flags(10), self.numbers(), listed(&self.rules(owner, &[])))
    }

    fn flags(&mut self, percent: usize) -> String {
        let flags: Vec<String> = self.ids(Topic::Flag).into_iter().filter(|_| self.chance(percent)).collect();
        format!("flags = [{}]", flags.join(", "))
    }

    fn numbers(&mut self) -> String {
        format!("numbers = {{ bite = {} }}", self.signed())
    }
}
