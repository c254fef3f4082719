//! Random quantities, tests and selections, each in TOML and if it can be in the Rhai that means the same.

use super::Writer;
use super::scene::{Bodies, FIGHTER, Scene, listing};
use crate::catalog::{self, Comparison, Extreme, Keyword, Need, Property, Selector, Step, Topic, Type, Zone};

#[derive(Clone)]
pub struct Phrase {
    pub toml: String,
    pub rhai: Option<String>,
}

impl Phrase {
    pub fn alike(value: impl ToString) -> Phrase {
        Phrase { toml: value.to_string(), rhai: Some(value.to_string()) }
    }

    /// Keys of one table, which all have to hold.
    pub fn all(tests: &[Phrase], without_any: bool) -> Phrase {
        let truths: Option<Vec<&str>> = tests.iter().map(|test| test.rhai.as_deref()).collect();
        let joined = |truths: Vec<&str>| if truths.is_empty() { without_any.to_string() } else { truths.join(" && ") };
        Phrase { toml: tests.iter().map(|test| format!(", {}", test.toml)).collect(), rhai: truths.map(joined) }
    }

    fn under(self, key: &str) -> Phrase {
        Phrase { toml: format!("{key}.{}", self.toml), ..self }
    }
}

/// What is tested or measured: its name in a script, and all that it can be.
type Subject<'a> = (&'a str, Bodies);

/// A script fails on what a card lacks.
fn is_sure(property: Property, (name, bodies): Subject, scene: &Scene) -> bool {
    let meets = property != Property::Damage || scene.meeting().iter().any(|it| it.word() == name);
    meets && bodies.iter().all(|&body| property.is_of(scene.site.mode, body))
}

impl Writer {
    pub(super) fn can_read(&self, property: Property, scene: &Scene) -> bool {
        let is_hp = matches!(property, Property::Hp | Property::IsDead);
        let is_hidden = matches!(property, Property::Hand | Property::Deck | Property::Zone);
        scene.offers(property.row().needs)
            && !(is_hp && scene.site.step == Step::Aura && self.auras_change_hp)
            && (self.has_secret_ways || !is_hidden)
    }

    /// Those that the subject may have.
    pub(super) fn properties(&self, bodies: Bodies, scene: &Scene) -> Vec<Property> {
        let fits = |it: &Property| bodies.iter().any(|&body| it.is_of(self.mode, body)) && self.can_read(*it, scene);
        Property::ALL.iter().copied().filter(fits).collect()
    }

    pub(super) fn of_the_battle(&self, scene: &Scene) -> Vec<Property> {
        Property::ALL.iter().copied().filter(|&it| it.is_of_the_battle() && self.can_read(it, scene)).collect()
    }

    /// Its key, such as `stacks.effect1`.
    fn measure(&mut self, property: Property, subject: Subject, scene: &Scene) -> Phrase {
        let effect = property.row().argument.map(|topic| self.id(topic));
        let toml = effect.as_ref().map_or(property.to_string(), |id| format!("{property}.{}", id.trim_matches('"')));
        let call = effect.map(|id| format!("({id})")).unwrap_or_default();
        Phrase { toml, rhai: is_sure(property, subject, scene).then(|| format!("{}.{property}{call}", subject.0)) }
    }

    /// One that can stand in a filter.
    fn plain_quantity(&mut self, scene: &Scene) -> Phrase {
        let is_number = |property: &Property| property.row().gives == Type::Number;
        let (selector, bodies) = self.one_of(&scene.singles);
        let numbers = Vec::from_iter(self.properties(bodies, scene).into_iter().filter(is_number));
        let named = match self.rng.below(9) {
            0 if scene.has(Need::Amount) => Phrase::alike("amount"),
            1 => Phrase { toml: "bite".to_owned(), rhai: Some("numbers.bite".to_owned()) },
            2 => {
                let property = self.one_of(&Vec::from_iter(self.of_the_battle(scene).into_iter().filter(is_number)));
                Phrase { toml: property.to_string(), rhai: Some(format!("battle.{property}")) }
            }
            3 | 4 if !numbers.is_empty() => {
                let property = self.one_of(&numbers);
                self.measure(property, (selector.word(), bodies), scene).under(selector.word())
            }
            _ => return Phrase::alike(self.signed()),
        };
        let sign = self.one_of(&["", "", "-"]);
        Phrase { toml: format!("\"{sign}{}\"", named.toml), rhai: named.rhai.map(|rhai| format!("{sign}{rhai}")) }
    }

    pub(super) fn quantity(&mut self, scene: &Scene) -> Phrase {
        let (plain, times, divisor) =
            (self.plain_quantity(scene), self.one_of(&[1, 3, 5, -2]), self.one_of(&[1, 2, 3]));
        let scaling = format!("times = {times}, divided_by = {divisor}");
        match self.rng.below(10) {
            0 => Phrase { toml: format!("{{ count = {}, {scaling} }}", self.counted(scene)), rhai: None },
            1 => Phrase {
                toml: format!("{{ value = {}, {scaling} }}", plain.toml),
                rhai: plain.rhai.map(|value| format!("(({value}) * ({times}) / {divisor})")),
            },
            _ => plain,
        }
    }

    /// The value of `of` or `count`, and the keys after it.
    fn counted(&mut self, scene: &Scene) -> String {
        let (selectors, bodies, zone) =
            self.group(scene, Selector::ALL.iter().filter(|it| it.row().group.is_some_and(|it| !it.is_random)));
        format!("{:?}{zone}{}", Vec::from_iter(selectors.iter().map(|it| it.word())), self.filter(bodies, scene).toml)
    }

    /// One or two of `groups`, what they are of, and the key for their zone.
    pub(super) fn group<'a>(
        &mut self,
        scene: &Scene,
        groups: impl Iterator<Item = &'a Selector>,
    ) -> (Vec<Selector>, Bodies, String) {
        let groups: Vec<Selector> = groups.copied().filter(|it| scene.offers(it.row().needs)).collect();
        let stocked = listing(catalog::Bodies::in_zone(self.mode, Zone::Hand));
        let (bodies, zones) = match self.rng.below(if self.mode.has_lines() { 10 } else { 1 }) {
            1 => (FIGHTER, "'dead'"),
            2 => (FIGHTER, if self.mode.has_reserve() { "['field', 'reserve']" } else { "['field', 'dead']" }),
            3 => (stocked, "'used'"),
            4 | 5 if self.has_secret_ways => (stocked, self.one_of(&["'hand'", "'hand'", "['hand', 'deck']"])),
            _ => (FIGHTER, ""),
        };
        let most = self.one_of(&[1, 1, 1, 2]);
        (
            self.some_of(&groups, 1, most),
            bodies,
            if zones.is_empty() { String::new() } else { format!(", where.zone = {zones}") },
        )
    }

    /// The keys `where` and `except`, about `each`.
    pub(super) fn filter(&mut self, bodies: Bodies, scene: &Scene) -> Phrase {
        let [wanted, unwanted] = [("where", 30), ("except", 12)].map(|(key, percent)| {
            let mut properties = self.properties(bodies, scene);
            properties.retain(|&property| property != Property::Zone);
            let tests = if self.chance(percent) {
                self.card_tests(&properties, ("each", bodies), scene, key == "where")
            } else {
                vec![]
            };
            Phrase::all(&Vec::from_iter(tests.into_iter().map(|test| test.under(key))), key == "where")
        });
        let rhai = wanted.rhai.zip(unwanted.rhai).map(|(wanted, unwanted)| format!("{wanted} && !({unwanted})"));
        Phrase { toml: [wanted.toml, unwanted.toml].concat(), rhai }
    }

    fn comparison(&mut self, left: Phrase, scene: &Scene, is_in_a_filter: bool) -> Phrase {
        let (comparison, is_small) = (self.one_of(Comparison::ALL), self.chance(30));
        let mut bound = match () {
            () if is_small => Phrase::alike(self.rng.below(4)),
            () if is_in_a_filter => self.plain_quantity(scene),
            () => self.quantity(scene),
        };
        // A script's loop would see its own changes in the bound.
        bound.rhai.take_if(|_| is_in_a_filter && bound.toml.contains('.'));
        let operator = ["==", ">=", "<=", ">", "<"][comparison as usize];
        let rhai = left.rhai.zip(bound.rhai).map(|(left, bound)| format!("{left} {operator} {bound}"));
        Phrase { toml: format!("{} = {{ {comparison} = {} }}", left.toml, bound.toml), rhai }
    }

    fn word_test(&mut self, property: Property, topic: Topic, holder: &str) -> Phrase {
        let values = self.some_of(&self.ids(topic), 1, 3);
        let passes = |value: &String| match property.row().argument {
            Some(_) => format!("{holder}.{property}({value})"),
            None => format!("{holder}.{property} == {value}"),
        };
        let toml = format!("{} = [{}]", property.word().trim_start_matches("has_"), values.join(", "));
        Phrase { toml, rhai: Some(format!("({})", Vec::from_iter(values.iter().map(passes)).join(" || "))) }
    }

    pub(super) fn card_tests(
        &mut self,
        properties: &[Property],
        subject: Subject,
        scene: &Scene,
        mut allows_extreme: bool,
    ) -> Vec<Phrase> {
        let mut tests = Vec::new();
        for property in self.some_of(properties, 1, 2) {
            match (property.row().gives, property.row().argument) {
                (Type::Number, _) if allows_extreme && self.chance(35) => {
                    let (key, end) = (self.measure(property, subject, scene).toml, self.one_of(Extreme::ALL));
                    tests.push(Phrase { toml: format!("{key} = \"{end}\""), rhai: None });
                    allows_extreme = false;
                }
                (Type::Number, _) => {
                    let left = self.measure(property, subject, scene);
                    tests.push(self.comparison(left, scene, subject.0 == "each"));
                }
                (Type::Text(Topic::CardName) | Type::Cards, _) | (Type::Truth, None) => {}
                (Type::Text(topic), _) | (Type::Truth, Some(topic)) => {
                    let test = self.word_test(property, topic, subject.0);
                    tests.push(Phrase { rhai: test.rhai.filter(|_| is_sure(property, subject, scene)), ..test });
                }
            }
        }
        tests
    }

    /// The keys of an `if` or an `unless`.
    pub(super) fn condition(&mut self, key: &str, scene: &Scene) -> Vec<Phrase> {
        let mut tests = Vec::new();
        if self.chance(70) {
            let (selector, bodies) = self.one_of(&scene.singles);
            let own = self.card_tests(&self.properties(bodies, scene), (selector.word(), bodies), scene, false);
            tests.extend(own.into_iter().map(|test| test.under(selector.word())));
        }
        if self.chance(if scene.has(Need::Decided) { 60 } else { 25 }) {
            let property = self.one_of(&self.of_the_battle(scene));
            let left = Phrase { toml: property.to_string(), rhai: Some(format!("battle.{property}")) };
            tests.push(match property.row().gives {
                Type::Text(topic) => self.word_test(property, topic, "battle"),
                _ => self.comparison(left, scene, false),
            });
        }
        if self.chance(12) {
            let (cards, comparison, bound) = (self.counted(scene), self.one_of(Comparison::ALL), self.rng.below(3));
            tests.push(Phrase { toml: format!("count = {{ of = {cards}, {comparison} = {bound} }}"), rhai: None });
        }
        tests.into_iter().map(|test| test.under(key)).collect()
    }
}
