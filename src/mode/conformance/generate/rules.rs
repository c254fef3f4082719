//! Random rules, each in TOML and if it can be in the Rhai that means the same.

use super::conditions::Phrase;
use super::scene::{Bodies, FIGHTER, PLAYER, Scene, listing};
use super::{Spelling, Writer};
use crate::catalog::{
    self, Argument, Body, Form, Keyword, Kind, Need, Property, Reach, Selector, Site, Step, Topic, Verb, Whose, Zone,
};

/// What has rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Race,
    Effect,
    Card(Kind),
    Trap,
    Player,
}

/// The cards that a rule changes.
struct Aim {
    keys: String,
    bodies: Vec<Bodies>,
    /// What a script puts in front of the verb, and after its brackets.
    rhai: Option<[String; 2]>,
}

impl Writer {
    pub(super) fn site(&self, owner: Owner, step: Step, is_listener: bool) -> Site {
        let me = match owner {
            Owner::Race => Some(Body::Fighter),
            Owner::Effect => None,
            Owner::Card(kind) => Some(self.mode.body_of(kind)),
            Owner::Trap => Some(Body::Spell),
            Owner::Player => Some(Body::Player),
        };
        let has_amount = !matches!(owner, Owner::Race | Owner::Player);
        Site { mode: self.mode, step, is_listener, me, has_amount, targets: 0, target_bodies: Default::default() }
    }

    fn can_run(&self, owner: Owner, Site { step, is_listener, me, .. }: Site) -> bool {
        let (is_of_magic, is_for_all) = (step.kind() == Some(Kind::Magic), is_listener || step.is_of_a_side());
        match owner {
            _ if !step.exists_in(self.mode) || (is_listener && !step.takes_of(self.mode)) => false,
            Owner::Trap => is_for_all || matches!(step, Step::Drawn | Step::Discarded),
            _ if me == Some(Body::Spell) => !is_listener && (is_of_magic || step == Step::Start),
            _ if is_for_all || step == Step::Aura => true,
            Owner::Player => step != Step::Use && step.subjects(self.mode).has(Body::Player),
            // With mana, monsters are drawn and discarded too.
            _ if self.mode.has_mana() && matches!(step, Step::Drawn | Step::Discarded) => true,
            Owner::Card(kind) => step != Step::Use && (kind == Kind::Magic || !is_of_magic),
            Owner::Effect => !is_of_magic || !self.mode.has_lines(),
            Owner::Race => !is_of_magic,
        }
    }

    /// Rules that say when they run. `targets` are those of the card's cast or summon.
    pub(super) fn rules(&mut self, owner: Owner, targets: &[Bodies]) -> Vec<String> {
        // Those that few cards can have, or few games come to, are drawn more often.
        let rare = [Step::BeforeAttack, Step::BeforeHurt, Step::BeforeCast, Step::Discarded, Step::Captured];
        let steps = [Step::ALL, &[Step::Damage, Step::After, Step::Aura, Step::Aura], &rare].concat();
        let (count, mut rules) = (self.rng.below(self.most_rules) + usize::from(self.chance(85)), Vec::new());
        while rules.len() < count.max(usize::from(owner == Owner::Trap)) {
            let (step, mut heard) = (self.one_of(&steps), Whose::ALL.to_vec());
            heard.retain(|whose| step.comes_to_players(self.mode) || !matches!(whose, Whose::Player | Whose::Opponent));
            let of = if self.chance(35) { self.some_of(&heard, 1, 2) } else { vec![] };
            let site = self.site(owner, step, of.iter().any(|&whose| whose != Whose::Me));
            if self.can_run(owner, site) {
                let words = Vec::from_iter(of.iter().map(|whose| whose.word()));
                let of = if site.is_listener { format!(", of = {words:?}") } else { String::new() };
                let scene = Scene::new(site, if step == Step::Use { &[] } else { targets });
                rules.push(format!("on = \"{step}\"{of}, {}", self.rule(&scene)));
            }
        }
        rules
    }

    /// All of its keys but `on` and `of`.
    pub(super) fn rule(&mut self, scene: &Scene) -> String {
        let [when, unless] = [("if", 40), ("unless", 20)].map(|(key, percent)| {
            Phrase::all(&if self.chance(percent) { self.condition(key, scene) } else { vec![] }, key == "if")
        });
        let (is_script, verb) = (self.chance(self.script_percent), self.verb(scene));
        let can_last = scene.site.step != Step::Aura && (is_script || verb.row().layer.is_some());
        let lasts = (can_last && self.chance(30)).then(|| match self.chance(75) {
            true => Phrase::alike(self.one_of(&[1, 1, 2, 3])),
            false => self.quantity(scene),
        });
        let frame =
            [when.toml, unless.toml, lasts.iter().map(|it| format!(", lasts = {}", it.toml)).collect()].concat();
        if is_script {
            return self.code(scene.clone()) + frame.as_str();
        }
        let Some((aim, argument)) = (0..8).find_map(|_| self.action(verb, scene)) else { return self.rule(scene) };
        let rhai = || {
            let ([before, after], value) = (aim.rhai?, argument.rhai?);
            let lasts =
                lasts.map_or(Some(String::new()), |it| Some(format!("battle.lasts(max({}, 1)); ", it.rhai?)))?;
            let (setup, value) = match (verb.argument(), value.split_once(", ")) {
                (Argument::Number, _) => (format!("let n = {value}; "), "n".to_owned()),
                (Argument::EffectAndNumber, Some((id, number))) => (format!("let n = {number}; "), format!("{id}, n")),
                _ => (String::new(), value),
            };
            let (when, unless) = (when.rhai?, unless.rhai?);
            Some(format!("code = 'if {when} && !({unless}) {{ {lasts}{setup}{before}.{verb}({value});{after} }}'"))
        };
        let toml = format!("{verb} = {}{}{frame}", argument.toml, aim.keys);
        rhai().filter(|_| self.spelling == Spelling::Scripts).unwrap_or(toml)
    }

    /// One that has a meaning here. Those that end a game quickly are rarer, and those with few places commoner.
    pub(super) fn verb(&mut self, scene: &Scene) -> Verb {
        let weight = |verb: Verb| match (verb, verb.row().form, verb.row().reach) {
            _ if !scene.offers(verb.needs()) => 0,
            (_, Form::Add(Property::MaxHp) | Form::Set(Property::MaxHp), _) if scene.site.step == Step::Aura => {
                8 * usize::from(self.auras_change_hp)
            }
            // With no line to fill, cards that each made more would soon be hundreds.
            (Verb::Spawn | Verb::SpawnCopy, ..) if !self.mode.has_lines() => {
                4 * usize::from(scene.has(Need::Foe) && scene.room == 2)
            }
            (Verb::Win | Verb::Leave | Verb::Lose | Verb::ClearEffects, ..) => 2,
            (_, _, Reach::Event) => 90,
            (_, _, Reach::Meeting) => 30,
            (Verb::Discard, ..) => 40,
            (Verb::AddAttack | Verb::AddHp | Verb::Carry | Verb::TakeControl, ..) => 12,
            _ => 5,
        };
        self.one_of(&Vec::from_iter(Verb::ALL.iter().flat_map(|&verb| std::iter::repeat_n(verb, weight(verb)))))
    }

    /// A player's rules for the few verbs whose turn it is in this set. They hear a common step, so that no verb
    /// depends on luck to be played, and wait for the third round, so that `win` leaves a game to play.
    pub(super) fn featured_rules(&mut self) -> Vec<String> {
        const SETS_IN_A_CYCLE: usize = 7;
        let featured = Verb::ALL.iter().skip(self.number % SETS_IN_A_CYCLE).step_by(SETS_IN_A_CYCLE);
        let rule = |&verb: &Verb| {
            // A strike in a fight would never end.
            let usual = if verb == Verb::Strike { Step::Summon } else { Step::Damage };
            let steps = [usual, Step::BeforeHurt, Step::BeforeCast].into_iter();
            let mut sites = steps.map(|step| self.site(Owner::Player, step, true));
            let fits = |site: &Site| site.step.subjects(site.mode).overlaps(verb.bodies(site.mode));
            let site = sites
                .find(|site| site.step.exists_in(site.mode) && site.offers().covers(verb.needs()) && fits(site))?;
            let scene = Scene::new(site, &[]);
            let mut actions = std::iter::repeat_with(|| self.action(verb, &scene)).flatten();
            let (aim, argument) = actions.find(|(aim, _)| ["", ", to = [\"it\"]"].contains(&aim.keys.as_str()))?;
            Some(format!(
                "on = '{}', of = 'any', if.round.above = 2, {verb} = {}{}",
                site.step, argument.toml, aim.keys
            ))
        };
        featured.filter_map(rule).collect()
    }

    /// `None` if what was drawn does not fit the verb.
    fn action(&mut self, verb: Verb, scene: &Scene) -> Option<(Aim, Phrase)> {
        let mut aim = self.aim(verb, scene);
        if !aim.bodies.iter().all(|bodies| bodies.iter().any(|&body| verb.works_on(self.mode, body))) {
            return None;
        }
        aim.rhai.take_if(|_| !aim.bodies.concat().iter().all(|&body| verb.works_on(self.mode, body)));
        let argument = match verb.argument() {
            Argument::Nothing => Phrase { toml: "true".to_owned(), rhai: Some(String::new()) },
            Argument::Number if verb == Verb::Draw => Phrase::alike(self.one_of(&[1, 1, 2])),
            Argument::Number if verb.needs().has(Need::Mana) && self.chance(70) => {
                Phrase::alike(self.one_of(&[-1, -1, 1, 2]))
            }
            Argument::Number => self.quantity(scene),
            Argument::Factor => Phrase::alike(self.factor()),
            Argument::Named(Topic::Flag) if aim.bodies.contains(&PLAYER) => Phrase::alike("\"magic-immune\""),
            Argument::Named(topic) => Phrase::alike(self.named(verb, topic)),
            Argument::EffectAndNumber => {
                let (effect, number) = (self.id(Topic::Effect), self.quantity(scene));
                Phrase {
                    toml: format!("{{ {effect} = {} }}", number.toml),
                    rhai: number.rhai.map(|it| format!("{effect}, {it}")),
                }
            }
            Argument::Other => {
                let random = [(Selector::RandomFoe, FIGHTER), (Selector::RandomOtherAlly, FIGHTER)];
                let (other, bodies) = self.one_of(&[&scene.singles[..], &random].concat());
                if !bodies.contains(&Body::Fighter) || aim.keys.contains(&format!("to = [\"{other}\"]")) {
                    return None;
                }
                // A script's loop would copy a card that it has just changed.
                let is_plain =
                    other.is_single() && bodies == FIGHTER && aim.rhai.as_ref().is_some_and(|it| it[1].is_empty());
                Phrase { toml: format!("\"{other}\""), rhai: is_plain.then(|| other.to_string()) }
            }
        };
        Some((aim, argument))
    }

    /// A fighter can only become another.
    pub(super) fn named(&mut self, verb: Verb, topic: Topic) -> String {
        let wants_a_monster = topic == Topic::Card && verb.row().reach != Reach::Side && self.mode.has_lines();
        self.one_of(&Vec::from_iter(self.ids(topic).into_iter().step_by(1 + usize::from(wants_a_monster))))
    }

    fn aim(&mut self, verb: Verb, scene: &Scene) -> Aim {
        let single = |selector: Selector, bodies| {
            let rhai = Some([selector.to_string(), String::new()]);
            Aim { keys: format!(", to = [\"{selector}\"]"), bodies: vec![bodies], rhai }
        };
        // A move's last target is the likeliest to be forgotten.
        let last_target = scene.singles.iter().copied().rfind(|it| it.0.word().starts_with("target"));
        let (selector, bodies) = last_target.filter(|_| self.chance(35)).unwrap_or_else(|| self.one_of(&scene.singles));
        let is_of_cost = matches!(verb.row().form, Form::Add(Property::Cost) | Form::Set(Property::Cost));
        match verb.row().reach {
            Reach::Event => return Aim { keys: String::new(), ..single(Selector::Me, FIGHTER) },
            Reach::Meeting => {
                let selector = self.one_of(&scene.meeting());
                return single(selector, scene.bodies_of(selector));
            }
            // A change of cost gives no hand away, so it needs no secret ways.
            Reach::Body(_) if is_of_cost && self.chance(60) => {
                let keys = format!(", to = '{}', where.zone = 'hand'", self.one_of(&["allies", "foes"]));
                return Aim {
                    keys,
                    bodies: vec![listing(catalog::Bodies::in_zone(self.mode, Zone::Hand))],
                    rhai: None,
                };
            }
            Reach::Side if self.chance(85) || verb.argument() != Argument::Number => return single(selector, bodies),
            Reach::Body(_) if self.chance(65) => return single(selector, bodies),
            Reach::Side | Reach::Body(_) => {}
        }
        let (mut selectors, of_group, zone) = self.group(scene, Selector::ALL.iter().filter(|it| !it.is_single()));
        let (filter, mut all_bodies) = (self.filter(of_group, scene), vec![of_group]);
        if zone.is_empty() && self.chance(15) {
            selectors.push(selector);
            all_bodies.push(bodies);
        }
        let in_play = if self.mode.has_lines() { "each.is_active && " } else { "" };
        let (list, others) = match selectors[..] {
            [Selector::Allies] => (Some("allies"), ""),
            [Selector::OtherAllies] => (Some("allies"), "each != me && "),
            [Selector::Foes] => (Some("foes"), ""),
            [Selector::Neighbours] if scene.site.me == Some(Body::Fighter) => (Some("me.neighbours"), ""),
            _ => (None, ""),
        };
        let opening = |(list, test)| format!("for each in {list} {{ if {in_play}{others}{test} {{ each");
        let rhai = list.zip(filter.rhai).filter(|_| zone.is_empty()).map(|parts| [opening(parts), " } }".to_owned()]);
        let words = Vec::from_iter(selectors.iter().map(|it| it.word()));
        Aim { keys: format!(", to = {words:?}{zone}{}", filter.toml), bodies: all_bodies, rhai }
    }
}
