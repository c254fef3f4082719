//! Random cards and players, with their targets, options and abilities.

use super::conditions::Phrase;
use super::rules::Owner;
use super::scene::{Bodies, FIGHTER, HOLDER, Scene, listing};
use super::{Writer, listed};
use crate::catalog::{self, Keyword, Kind, Property, Step, Topic, Whose, Zone, limits};

impl Writer {
    /// Even numbers are monsters.
    pub(super) fn card(&mut self, number: usize) -> String {
        let kind = Kind::ALL[number % 2];
        let tags = if number == 0 { self.ids(Topic::Tag) } else { self.some_of(&self.ids(Topic::Tag), 0, 1) };
        let mut lines = vec![format!("[card.card{number}]\nkind = \"{kind}\"\ntags = [{}]", tags.join(", "))];
        lines.push(format!("amount = {}\n{}", self.signed(), self.numbers()));
        lines.extend(self.cost());
        if kind == Kind::Monster || !self.mode.has_lines() {
            lines.extend(self.fighter(kind));
        }
        let owner = Owner::Card(kind);
        match (self.mode.has_lines(), kind) {
            (true, Kind::Monster) => {
                lines.push(format!("hp = {}\ndefense = {}", self.size(80).max(1), self.size(15)));
                let has_arrival = self.chance(30);
                lines.extend(if has_arrival {
                    self.arrival(owner, Step::Summon)
                } else {
                    vec![self.some_rules(owner)]
                });
                lines.extend(self.abilities(owner));
            }
            (true, Kind::Magic) if self.chance(25) => {
                lines.push(format!("trap = true\n{}", listed(&self.rules(Owner::Trap, &[]))))
            }
            (true, Kind::Magic) => lines.extend(self.arrival(owner, Step::Cast)),
            (false, Kind::Magic) if self.chance(3 * self.script_percent) => {
                let step = self.one_of(&Step::ALL[..Step::IN_A_FIGHT]);
                let code = self.code(Scene::new(self.site(owner, step, false), &[]));
                lines.push(format!("on = \"{step}\"\n{code}\n{}", self.some_rules(owner)));
            }
            (false, _) => lines.push(self.some_rules(owner)),
        }
        lines.join("\n")
    }

    pub(super) fn player(&mut self, id: &str) -> String {
        let most = usize::from(self.chance(60));
        let effects = self.some_of(&self.ids(Topic::Effect), 0, most).join(", ");
        let flags = if self.chance(15) { "\"magic-immune\"" } else { "" };
        let mut lines = vec![format!("[player.{id}]\neffects = [{effects}]\nflags = [{flags}]\n{}", self.numbers())];
        let mut rules =
            if self.chance(30) && !self.hears_everything() { self.rules(Owner::Player, &[]) } else { vec![] };
        if id == "both" {
            rules.extend(if self.hears_everything() { self.rule_for_each_step() } else { self.featured_rules() });
            if self.mode.has_mana() && self.chance(80) {
                rules.push("on = 'empty_deck', add_hp = -10".to_owned());
            }
        }
        lines.push(listed(&rules));
        if self.mode.has_lines() && id != "both" {
            lines.extend(self.abilities(Owner::Player));
        }
        lines.join("\n")
    }

    /// They leave a trace of every event, and bring about the rare ones.
    fn rule_for_each_step(&self) -> Vec<String> {
        let steps = Step::ALL.iter().filter(|step| step.exists_in(self.mode) && **step != Step::Aura);
        let mut rules = Vec::from_iter(steps.map(|step| {
            let of = match () {
                () if !step.takes_of(self.mode) => String::new(),
                () if step.comes_to_players(self.mode) => format!(", of = {:?}", Whose::WORDS),
                () => ", of = 'any'".to_owned(),
            };
            format!("on = '{step}'{of}, carry = 1")
        }));
        if self.mode.has_lines() {
            let rare = [
                "on = 'enter', of = 'ally', to = 'it', add_hp = -1",
                "on = 'turn_end', to = 'allies', add_hp = 1",
                "on = 'turn_end', if.round = 7, to = 'random-foe', leave = true",
                "on = 'drawn', of = 'ally', if.round.above = 3, to = 'it', discard = true",
                "on = 'enter', of = 'foe', if.round = 3, to = 'it', take_control = true",
            ];
            rules.extend(rare.map(String::from));
        }
        rules
    }

    fn some_rules(&mut self, owner: Owner) -> String {
        if self.chance(50) { listed(&self.rules(owner, &[])) } else { String::new() }
    }

    fn fighter(&mut self, kind: Kind) -> Vec<String> {
        let is_crowded = self.is_reckless && self.chance(30);
        let (least, most) = if is_crowded { (14, limits::EFFECTS_ON_A_CARD) } else { (0, 2) };
        let effects = self.some_of(&self.ids(Topic::Effect), least, most).into_iter();
        let effects: Vec<String> =
            effects.map(|id| if self.chance(40) { format!("{{ {id} = {} }}", self.signed()) } else { id }).collect();
        let mut lines =
            vec![format!("attack = {}\neffects = [{}]\n{}", self.size(50), effects.join(", "), self.flags(5))];
        if self.chance(85) {
            lines.push(format!("element = {}", self.id(Topic::Element)));
        }
        if kind == Kind::Monster && self.chance(70) {
            lines.push(format!("race = {}", self.id(Topic::Race)));
        }
        lines
    }

    /// The keys of a card's cast or summon, with its other rules.
    fn arrival(&mut self, owner: Owner, step: Step) -> Vec<String> {
        let has_options = self.chance(25);
        let (key, targets) = if has_options { Default::default() } else { self.targets(owner, step) };
        let (scene, mut lines) = (Scene::new(self.site(owner, step, false), &targets), vec![key]);
        let mut rules = if self.chance(35) { self.rules(owner, &targets) } else { vec![] };
        if has_options {
            lines.extend((0..2 + self.rng.below(2)).map(|at| self.choice(&format!("options.way{at}"), owner, step)));
        } else if step == Step::Cast && self.chance(2 * self.script_percent) {
            lines.push(self.code(scene));
        } else {
            rules.extend((0..=self.rng.below(3)).map(|_| format!("on = \"{step}\", {}", self.rule(&scene))));
        }
        lines.push(listed(&rules));
        lines
    }

    fn abilities(&mut self, owner: Owner) -> Vec<String> {
        let count = self.one_of(&[0, 0, 0, 0, 1, 1, 2]);
        (0..count).map(|at| self.choice(&format!("abilities.knack{at}"), owner, Step::Use)).collect()
    }

    fn choice(&mut self, path: &str, owner: Owner, step: Step) -> String {
        let (mut key, targets) = self.targets(owner, step);
        key.extend(self.cost().map(|cost| format!("\n{path}.{cost}")));
        let scene = Scene::new(self.site(owner, step, false), &targets);
        if self.chance(self.script_percent) {
            return format!("{path}.{key}\n{path}.{}", self.code(scene));
        }
        let rules: Vec<String> = (0..=self.rng.below(2)).map(|_| self.rule(&scene)).collect();
        format!("{path}.{key}\n{path}.{}", listed(&rules))
    }

    /// The key `target`, and what each of the targets is.
    fn targets(&mut self, owner: Owner, step: Step) -> (String, Vec<Bodies>) {
        let (side, scene) =
            (self.one_of(&["ally", "foe", "foe", "any"]), Scene::new(self.site(owner, step, false), &[]));
        let waiting = if self.mode.has_reserve() { Zone::Reserve } else { Zone::Field };
        let (written, bodies): (Vec<String>, _) = match self.rng.below(12) {
            0 | 1 => return ("target = \"none\"".to_owned(), vec![]),
            2..=5 => return (format!("target = \"{side}\""), vec![FIGHTER]),
            6 => vec![self.target("foe", Zone::Hand, &scene)],
            _ => (0..self.one_of(&[1, 2, 3]))
                .map(|_| {
                    match self.one_of(&[[Zone::Field; 4], [waiting, Zone::Dead, Zone::Used, Zone::Hand]].concat()) {
                        Zone::Hand => self.target("ally", Zone::Hand, &scene),
                        zone => {
                            let side = self.one_of(&[side, "any"]);
                            self.target(side, zone, &scene)
                        }
                    }
                })
                .collect(),
        }
        .into_iter()
        .unzip();
        (format!("target = [{}]", written.join(", ")), bodies)
    }

    fn target(&mut self, side: &str, zone: Zone, scene: &Scene) -> (String, Bodies) {
        let has_players = self.mode.has_mana() && zone == Zone::Field && self.chance(50);
        let bodies = if has_players { HOLDER } else { listing(catalog::Bodies::in_zone(self.mode, zone)) };
        let mut properties = self.properties(bodies, scene);
        properties.retain(|property| !matches!(property, Property::Zone | Property::Position));
        let tests = if self.chance(25) { self.card_tests(&properties, ("each", bodies), scene, false) } else { vec![] };
        let has_position = self.mode.has_reserve() && bodies == FIGHTER && self.chance(15);
        let more = if has_players { ", players = true" } else { ["", ", position = 1"][usize::from(has_position)] };
        (format!("{{ side = \"{side}\", zone = \"{zone}\"{more}{} }}", Phrase::all(&tests, true).toml), bodies)
    }
}
