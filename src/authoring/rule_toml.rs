//! Checked rules, targets and choices, written back as TOML.

use super::surgery::key_text;
use super::value::{quoted, script_path};
use crate::catalog::{
    Action, Argument, Card, CardTest, Catalog, Change, Choice, Comparison, Id, Keyword, Measure, Names, Quantity, Rule,
    Selection, Selector, Step, Target, TargetSide, Test, Whose, Zone,
};

pub fn rule_toml(catalog: &Catalog, rule: &Rule) -> String {
    let mut pairs = frame_toml(catalog, rule);
    match &rule.action {
        Action::Script(id) => pairs.push(match catalog.script(*id) {
            script if script.inline => format!("code = {}", quoted(script.as_written())),
            script => format!("script = {}", quoted(script_path(&script.file))),
        }),
        Action::Change { to, change, number, other } => {
            let is_aimed = to.selectors != [Selector::Me];
            pairs.extend(selection(catalog, "to", to).into_iter().skip((!is_aimed).into()));
            pairs.push(format!("{} = {}", change.verb, argument(catalog, *change, number.as_ref(), *other)));
        }
    }
    table(pairs)
}

/// The keys that say when a rule runs, and for how long.
pub fn frame_toml(catalog: &Catalog, rule: &Rule) -> Vec<String> {
    // An option or an ability sets the step of its rules.
    let mut pairs = Vec::from_iter(rule.choice.is_none().then(|| format!("on = \"{}\"", rule.step)));
    pairs.extend((rule.of != [Whose::Me]).then(|| format!("of = {}", words(&rule.of))));
    pairs.extend(under("if", condition(catalog, &rule.when)));
    pairs.extend(under("unless", condition(catalog, &rule.unless)));
    pairs.extend(rule.lasts.iter().map(|turns| format!("lasts = {}", quantity(catalog, turns))));
    pairs
}

/// The value of a `target` key.
pub fn targets_toml(catalog: &Catalog, targets: &[Target]) -> String {
    let one = |target: &Target| {
        let side = quoted(target.side.word());
        let mut pairs = vec![format!("side = {side}")];
        pairs.extend((target.zone != Zone::Field).then(|| format!("zone = \"{}\"", target.zone)));
        pairs.extend(target.position.map(|position| format!("position = {position}")));
        pairs.extend(target.has_players.then(|| "players = true".to_owned()));
        pairs.extend(card_tests(catalog, &target.filter));
        if pairs.len() == 1 { side } else { table(pairs) }
    };
    if targets.is_empty() { quoted(TargetSide::None.word()) } else { any_of(targets.iter().map(one).collect()) }
}

/// Each ability for `use`, and otherwise each option, as `id = { … }`.
pub fn choices_toml(catalog: &Catalog, card: &Card, step: Step) -> Vec<String> {
    let one = |(at, choice): (usize, &Choice)| {
        let mut pairs = Vec::from_iter((choice.name != choice.id).then(|| format!("name = {}", quoted(&choice.name))));
        pairs
            .extend((!choice.description.is_empty()).then(|| format!("description = {}", quoted(&choice.description))));
        pairs.extend((choice.cost != 0).then(|| format!("cost = {}", choice.cost)));
        pairs.extend(
            (!choice.targets.is_empty()).then(|| format!("target = {}", targets_toml(catalog, &choice.targets))),
        );
        let rules: Vec<String> = card.rules_of_choice(step, at).map(|rule| rule_toml(catalog, rule)).collect();
        pairs.extend((!rules.is_empty()).then(|| format!("rules = [{}]", rules.join(", "))));
        format!("{} = {}", key_text(&choice.id), table(pairs))
    };
    card.choices(step).iter().enumerate().map(one).collect()
}

fn argument(catalog: &Catalog, change: Change, number: Option<&Quantity>, other: Option<Selector>) -> String {
    let number = number.map(|number| quantity(catalog, number)).unwrap_or_default();
    match change.verb.argument() {
        Argument::Nothing => "true".to_owned(),
        Argument::Number => number,
        Argument::Factor => change.factor().to_string(),
        Argument::Named(topic) => quoted(topic.spelling(catalog, change.subject.into())),
        Argument::EffectAndNumber => {
            format!("{{ {} = {number} }}", key_text(catalog.effects.spelling(change.effect())))
        }
        Argument::Other => words(other.as_slice()),
    }
}

fn selection(catalog: &Catalog, key: &str, selection: &Selection) -> Vec<String> {
    let mut pairs = vec![format!("{key} = {}", words(&selection.selectors))];
    pairs.extend(under("where", card_tests(catalog, &selection.filter)));
    pairs.extend(under("except", card_tests(catalog, &selection.except)));
    pairs
}

fn condition(catalog: &Catalog, tests: &[Test]) -> Vec<String> {
    let is_of_one_key = |one: &Test, next: &Test| match (one, next) {
        (Test::Card(one, _), Test::Card(next, _)) => one == next,
        (Test::Number(one, ..), Test::Number(next, ..)) => one == next,
        _ => false,
    };
    let pairs = |run: &[Test]| match &run[0] {
        Test::Result(verdicts) => vec![format!("result = {}", words(verdicts))],
        Test::Role(roles) => vec![format!("role = {}", words(roles))],
        Test::Card(who, _) => {
            let of_card = |test: &Test| if let Test::Card(_, test) = test { Some(test.clone()) } else { None };
            under(who.word(), card_tests(catalog, &run.iter().filter_map(of_card).collect::<Vec<_>>()))
        }
        Test::Number(number, ..) => {
            let bounds = run.iter().filter_map(|test| match test {
                Test::Number(_, comparison, bound) => Some((*comparison, bound)),
                _ => None,
            });
            vec![match number {
                Quantity::Count(counted) => {
                    let bounds = bounds.map(|bound| bound_pair(catalog, bound));
                    format!("count = {}", table(selection(catalog, "of", counted).into_iter().chain(bounds).collect()))
                }
                _ => format!("{} = {}", word(catalog, number).unwrap_or_default(), compared(catalog, bounds.collect())),
            }]
        }
    };
    tests.chunk_by(is_of_one_key).flat_map(pairs).collect()
}

fn card_tests(catalog: &Catalog, tests: &[CardTest]) -> Vec<String> {
    let is_of_one_key = |one: &CardTest, next: &CardTest| matches!((one, next), (CardTest::Number(one, ..), CardTest::Number(next, ..)) if one == next);
    let key = |measure: Measure| match measure.effect {
        Some(effect) => format!("{}.{}", measure.property, key_text(catalog.effects.spelling(effect))),
        None => measure.property.to_string(),
    };
    let pair = |run: &[CardTest]| match &run[0] {
        CardTest::Id(cards) => format!("id = {}", ids(&catalog.cards, cards)),
        CardTest::Kind(kinds) => format!("kind = {}", words(kinds)),
        CardTest::Race(races) => format!("race = {}", ids(&catalog.races, races)),
        CardTest::Element(elements) => format!("element = {}", ids(&catalog.elements, elements)),
        CardTest::Effect(effects) => format!("effect = {}", ids(&catalog.effects, effects)),
        CardTest::Tag(tags) => format!("tag = {}", ids(&catalog.tags, tags)),
        CardTest::Flag(flags) => format!("flag = {}", words(flags)),
        CardTest::Side(side) => format!("side = \"{side}\""),
        CardTest::Zone(zones) => format!("zone = {}", words(zones)),
        CardTest::Extreme(measure, end) => format!("{} = \"{end}\"", key(*measure)),
        CardTest::Number(measure, ..) => {
            let bounds = run.iter().filter_map(|test| match test {
                CardTest::Number(_, comparison, bound) => Some((*comparison, bound)),
                _ => None,
            });
            format!("{} = {}", key(*measure), compared(catalog, bounds.collect()))
        }
    };
    tests.chunk_by(is_of_one_key).map(pair).collect()
}

fn compared(catalog: &Catalog, bounds: Vec<(Comparison, &Quantity)>) -> String {
    match bounds[..] {
        [(Comparison::Exactly, Quantity::Fixed(number))] => number.to_string(),
        _ => table(bounds.into_iter().map(|bound| bound_pair(catalog, bound)).collect()),
    }
}

fn bound_pair(catalog: &Catalog, (comparison, bound): (Comparison, &Quantity)) -> String {
    format!("{comparison} = {}", quantity(catalog, bound))
}

fn quantity(catalog: &Catalog, number: &Quantity) -> String {
    if let Quantity::Fixed(number) = number {
        return number.to_string();
    } else if let Some(word) = word(catalog, number) {
        return quoted(&word);
    }
    let (product, divisor) = match number {
        Quantity::Quotient(product, divisor) => (&**product, Some(divisor)),
        _ => (number, None),
    };
    let (base, times) = match product {
        Quantity::Product(factors) => (&factors[0], Some(&factors[1])),
        Quantity::Negated(base) if word(catalog, product).is_none() => (&**base, Some(&Quantity::Fixed(-1))),
        _ => (product, None),
    };
    let mut pairs = match base {
        Quantity::Count(counted) => selection(catalog, "count", counted),
        _ => vec![format!("value = {}", quantity(catalog, base))],
    };
    pairs.extend(times.map(|times| format!("times = {}", quantity(catalog, times))));
    pairs.extend(divisor.map(|divisor| format!("divided_by = {divisor}")));
    table(pairs)
}

/// The quantity as a word, if there is one for it.
fn word(catalog: &Catalog, number: &Quantity) -> Option<String> {
    match number {
        Quantity::Amount => Some("amount".to_owned()),
        Quantity::Named(name) => Some(name.clone()),
        Quantity::Battle(property) => Some(property.to_string()),
        Quantity::Of(who, Measure { property, effect }) => {
            let effect = effect.map(|effect| format!(".{}", catalog.effects.spelling(effect)));
            Some(format!("{who}.{property}{}", effect.unwrap_or_default()))
        }
        Quantity::Negated(inner) => Some(format!("-{}", word(catalog, inner)?)),
        Quantity::Fixed(_) | Quantity::Count(_) | Quantity::Product(_) | Quantity::Quotient(..) => None,
    }
}

fn under(key: &str, pairs: Vec<String>) -> Vec<String> {
    pairs.into_iter().map(|pair| format!("{key}.{pair}")).collect()
}

pub fn table(pairs: Vec<String>) -> String {
    if pairs.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", pairs.join(", ")) }
}

fn words(keywords: &[impl Keyword]) -> String {
    any_of(keywords.iter().map(|keyword| quoted(keyword.word())).collect())
}

fn ids<I: Id>(names: &Names<I>, ids: &[I]) -> String {
    any_of(ids.iter().map(|&id| quoted(names.spelling(id))).collect())
}

fn any_of(choices: Vec<String>) -> String {
    match &choices[..] {
        [only] => only.clone(),
        _ => format!("[{}]", choices.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::{Topic, Verb};
    use crate::content::testing::from_toml;

    const SET: &str = r#"set.mode = "field"
element."odd one" = {}
race.goblin = {}
effect."a.b" = {}
[card.x]
kind = "monster"
attack = 1
hp = 1
tags = ["undead"]
numbers = { bite = 3 }
"#;

    fn written_back(keys: &str, write: impl Fn(&Catalog, &Card) -> String) {
        let catalog = from_toml(&format!("{SET}{keys}"));
        assert_eq!(write(&catalog, &catalog.cards[<_>::default()]), keys);
    }

    #[test]
    fn every_construct_is_written_as_it_was_read() {
        let rules = r#"
{ on = "after", if.foe.race = "goblin", if.result = ["won", "tie"], if.role = "attacker", to = "foe", add_attack = "-excess" }
{ on = "hurt", of = ["me", "foe"], if.it.id = "x", if.it.element = "odd one", unless.cause.kind = "magic", add_hp = "points" }
{ on = "enter", if.me.effect = "a.b", if.me.tag = "undead", if.me.flag = ["guard", "stealth"], if.me.zone = "field", win = true }
{ on = "enter", if.me.attack = 3, if.me.hp = { at_least = "bite", below = "me.max_hp" }, if.round = { above = 2 }, draw = "amount" }
{ on = "enter", if.player.stacks."a.b" = { exactly = "amount" }, lasts = "bite", stack = { "a.b" = "-me.stacks.a.b" } }
{ on = "aura", if.count = { of = ["allies", "foes"], where.tag = "undead", except.id = "x", at_least = 1, at_most = 3 }, scale_attack = 1.5 }
{ on = "died", to = ["other-allies", "foes"], where.race = "goblin", where.attack = "highest", except.hp = { below = 2 }, leave = true }
{ on = "died", to = "random-foe", where.zone = ["hand", "deck"], reveal = true }
{ on = "enter", where.flag = "guard", add_attack = { count = "foes", where.race = "goblin", times = "-bite", divided_by = 2 } }
{ on = "enter", add_attack = { value = { count = "foes", times = 2 }, times = { value = "me.hp", divided_by = 3 } } }
{ on = "enter", add_attack = { count = "neighbours" } }
{ on = "enter", lasts = 2, code = "me.add_attack(1);" }"#;
        for rule in rules.trim().lines() {
            written_back(&format!("rules = [{rule}]"), |set, card| {
                format!("rules = [{}]", rule_toml(set, &card.rules[0]))
            });
        }
    }

    #[test]
    fn every_verb_is_written_as_it_was_read() {
        let clash = from_toml(
            "set.mode = 'clash'\ncard.x = { kind = 'magic', attack = 1, rules = [{ on = 'before', lose = true }] }",
        );
        assert_eq!(rule_toml(&clash, clash.all_rules().next().unwrap()), r#"{ on = "before", lose = true }"#);
        let mode = from_toml(SET).mode();
        for verb in Verb::ALL.iter().filter(|verb| verb.needs().exist_in(mode)) {
            let argument = match verb.argument() {
                Argument::Nothing => "true",
                Argument::Number => "-2",
                Argument::Factor => "0.25",
                Argument::Named(Topic::Element) => r#""odd one""#,
                Argument::Named(Topic::Effect) => r#""a.b""#,
                Argument::Named(Topic::Flag) => r#""guard""#,
                Argument::Named(_) => r#""x""#,
                Argument::EffectAndNumber => r#"{ "a.b" = 2 }"#,
                Argument::Other => r#""random-foe""#,
            };
            let fits = |step: &&Step| mode.offers().and(step.row().offers).covers(verb.needs());
            let step = Step::ALL.iter().find(fits).unwrap();
            let to = if verb.works_on(mode, crate::catalog::Body::Fighter) {
                ""
            } else {
                r#"to = "foes", where.zone = "hand", "#
            };
            let keys = format!("rules = [{{ on = \"{step}\", {to}{verb} = {argument} }}]");
            written_back(&keys, |set, card| format!("rules = [{}]", rule_toml(set, &card.rules[0])));
        }
    }

    #[test]
    fn targets_and_choices_are_written_as_they_were_read() {
        let target = r#"target = ["any", { side = "ally", zone = "dead", position = 2, race = "goblin", attack = { below = "bite" } }]"#;
        written_back(target, |set, card| format!("target = {}", targets_toml(set, &card.targets)));
        let choices = r#"{ zap = { name = "Zap", description = "{bite}!", target = "foe", rules = [{ to = "target", add_hp = -1 }] }, "go on" = { rules = [{ code = "me.draw(1);" }] } }"#;
        written_back(&format!("options = {choices}\nabilities = {choices}"), |set, card| {
            let [options, abilities] = [Step::Summon, Step::Use].map(|step| table(choices_toml(set, card, step)));
            format!("options = {options}\nabilities = {abilities}")
        });
    }
}
