//! Amounts and numbers that are written down and that no game depends on. Changing or tuning one does nothing.

use std::collections::HashSet;

use super::possible::Possible;
use super::written;
use crate::catalog::{Action, Argument, Card, CardTest, EffectId, Id, Measure, Owner, Quantity, Selection, Test};
use crate::content::{Draft, Problem, Section};
use crate::script::lint::Mentions;

const HOW_TO_READ: &str = "use it, as in `add_attack = \"amount\"` in a rule or `amount` in a script, or remove it";

/// The numbers that one owner's rules, targets and scripts read.
#[derive(Default)]
struct Reads<'a> {
    amount: bool,
    numbers: HashSet<&'a str>,
    /// Whose amounts are read on any card.
    effects: Vec<EffectId>,
    scripts: Vec<&'a Mentions>,
}

impl<'a> Reads<'a> {
    fn of(owner: Owner<'a>, possible: &'a Possible) -> Reads<'a> {
        let mut reads = Reads::default();
        for rule in owner.rules() {
            for test in rule.when.iter().chain(&rule.unless) {
                match test {
                    Test::Card(_, test) => reads.card_test(test),
                    Test::Number(one, _, other) => [one, other].into_iter().for_each(|it| reads.quantity(it)),
                    Test::Result(_) | Test::Role(_) => {}
                }
            }
            rule.lasts.iter().for_each(|turns| reads.quantity(turns));
            match &rule.action {
                Action::Script(script) => reads.scripts.push(&possible.scripts[script.index()]),
                Action::Change { to, change, number, .. } => {
                    reads.selection(to);
                    number.iter().for_each(|number| reads.quantity(number));
                    // Counting an effect reads its amount too, since the effect goes when that runs out.
                    reads
                        .effects
                        .extend((change.verb.argument() == Argument::EffectAndNumber).then(|| change.effect()));
                }
            }
        }
        if let Some(card @ Card { options, abilities, .. }) = owner.card() {
            let targets = card.targets.iter().chain(options.iter().chain(abilities).flat_map(|choice| &choice.targets));
            targets.flat_map(|target| &target.filter).for_each(|test| reads.card_test(test));
            reads.scripts.extend(card.script.map(|(script, _)| &possible.scripts[script.index()]));
        }
        reads.amount |= reads.scripts.iter().any(|script| script.amount);
        reads
    }

    fn has_number(&self, name: &str) -> bool {
        self.numbers.contains(name) || self.scripts.iter().any(|script| script.reads_number(name))
    }

    fn selection(&mut self, selection: &'a Selection) {
        selection.filter.iter().chain(&selection.except).for_each(|test| self.card_test(test));
    }

    fn card_test(&mut self, test: &'a CardTest) {
        if let CardTest::Number(Measure { effect, .. }, ..) | CardTest::Extreme(Measure { effect, .. }, _) = test {
            self.effects.extend(*effect);
        }
        if let CardTest::Number(_, _, against) = test {
            self.quantity(against);
        }
    }

    fn quantity(&mut self, quantity: &'a Quantity) {
        match quantity {
            Quantity::Fixed(_) | Quantity::Battle(_) => {}
            Quantity::Amount => self.amount = true,
            Quantity::Named(name) => drop(self.numbers.insert(name)),
            Quantity::Of(_, measure) => self.effects.extend(measure.effect),
            Quantity::Count(selection) => self.selection(selection),
            Quantity::Negated(inner) | Quantity::Quotient(inner, _) => self.quantity(inner),
            Quantity::Product(factors) => factors.iter().for_each(|factor| self.quantity(factor)),
        }
    }
}

pub fn unread(draft: &Draft, possible: &Possible) -> Vec<Problem> {
    let all: Vec<(Owner, Reads)> = possible.catalog.owners().map(|owner| (owner, Reads::of(owner, possible))).collect();
    [amounts(draft, possible, &all), numbers(draft, possible, &all)].concat()
}

fn numbers(draft: &Draft, possible: &Possible, all: &[(Owner, Reads)]) -> Vec<Problem> {
    // One player may read what `[player.both]` gives to the two.
    let players = Vec::from_iter(all.iter().filter(|(owner, _)| matches!(owner, Owner::Player(_))));
    let mut problems = Vec::new();
    for (owner, reads) in all {
        let is_read = |name: &str| match owner {
            Owner::Player(_) => players.iter().any(|(_, reads)| reads.has_number(name)),
            _ => reads.has_number(name),
        };
        for (name, _) in owner.numbers().0.iter().filter(|(name, _)| !is_read(name)) {
            let message = format!("nothing reads the number `{name}` of {}", written::title(possible.catalog, *owner));
            let help = format!(
                "use it, as in `add_attack = \"{name}\"` in a rule or `numbers.{name}` in a script, or remove it"
            );
            let node =
                written::values(draft, possible.catalog, *owner, "numbers").into_iter().find_map(|it| it.get(name));
            problems.extend(node.map(|node| Problem::warning(&node.place, message, help)));
        }
    }
    problems
}

/// The effects whose amounts something reads.
fn read_effects(possible: &Possible, all: &[(Owner, Reads)]) -> HashSet<EffectId> {
    let effects = &possible.catalog.effects;
    let mut read = HashSet::new();
    for (owner, reads) in all {
        read.extend(&reads.effects);
        if let (Owner::Effect(id, _), true) = (owner, reads.amount) {
            read.insert(*id);
        }
    }
    for script in &possible.scripts {
        let counted = script.verbs.iter().filter(|(verb, _)| verb.argument() == Argument::EffectAndNumber);
        for id in counted.map(|(_, id)| id).chain(&script.amounts) {
            let Some(id) = id else { return effects.ids().collect() };
            read.extend(effects.find(id));
        }
    }
    read
}

fn amounts(draft: &Draft, possible: &Possible, all: &[(Owner, Reads)]) -> Vec<Problem> {
    let (catalog, read) = (possible.catalog, read_effects(possible, all));
    let warning = |section, id: &str, help: &str| {
        let place = &draft.node_of(section, id)?.get("amount")?.place;
        Some(Problem::warning(place, format!("nothing reads the `amount` of {section} `{id}`"), help))
    };
    let mut problems = Vec::new();
    for (id, _) in catalog.effects.iter().filter(|(id, effect)| effect.amount != 0 && !read.contains(id)) {
        problems.extend(warning(Section::Effect, catalog.effects.spelling(id), HOW_TO_READ));
    }
    for (owner, reads) in all {
        let Some(card) = owner.card() else { continue };
        if card.amount != 0 && !reads.amount {
            let help = card.effects.iter().find(|effect| read.contains(&effect.id)).map(|effect| {
                let effect = catalog.effects.spelling(effect.id);
                format!("an effect has an amount of its own: write `effects = [{{ {effect} = {} }}]`", card.amount)
            });
            problems.extend(warning(Section::Card, owner.id(catalog), help.as_deref().unwrap_or(HOW_TO_READ)));
        }
        let items = written::values(draft, catalog, *owner, "effects").into_iter().flat_map(|list| list.items());
        for (effect, item) in card.effects.iter().zip(items) {
            if effect.amount.is_some_and(|amount| amount != 0) && !read.contains(&effect.id) {
                let effect = catalog.effects.spelling(effect.id);
                let title = written::title(catalog, *owner);
                let message = format!("nothing reads the amount that {title} gives to effect `{effect}`");
                let help = format!("use `amount` in the effect's rules, or write just \"{effect}\" here");
                problems.push(Problem::warning(&item.place, message, help));
            }
        }
    }
    problems
}
