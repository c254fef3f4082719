//! Rules that can never fire, targets that no card fits, and changes that are always dropped.

use std::collections::HashSet;

use super::contradictions::{as_tests, ask_for_no_number, follows_from};
use super::possible::{Candidates, Possible, changes, is_me, own_targets, zones_of};
use super::{sides, written};
use crate::catalog::{
    Action, Body, Card, CardId, CardTest, DeckShape, Id, Keyword, Owner, Property, Reach, Rule, Selection, Selector,
    Step, Target, Test, Verb, Whose, Zone, limits,
};
use crate::content::{Draft, Node, Problem};

/// Why something is idle, and what to do about it.
type Reason = (String, &'static str);

const MEND_THE_TEST: &str = "mend the test, or give some card what it asks for";

/// With the cards that they concern.
pub fn warnings(draft: &Draft, possible: &Possible) -> (Vec<Problem>, HashSet<CardId>) {
    let (catalog, mut problems, mut cards) = (possible.catalog, Vec::new(), HashSet::new());
    // What no card has is reported as unused.
    for owner in catalog.owners().filter(|&owner| possible.is_in_use(owner)) {
        let mut can_spring = false;
        for (rule, node) in written::rules(draft, catalog, owner) {
            let judge = Judge { possible, owner, rule };
            if sides::ends_with_its_move(catalog, owner, rule) {
                let message = "this change ends with the very move that makes it, as that is your whole turn";
                let help = "write `lasts = 2` to keep it through your next move";
                problems.push(Problem::warning(&node.get("lasts").unwrap_or(node).place, message, help));
            }
            let never_fires = judge.never_fires().map(|reason| ("this rule can never fire", reason));
            match never_fires.or_else(|| Some(("this change is always dropped", judge.always_dropped()?))) {
                Some((what, (why, help))) => {
                    problems.push(Problem::warning(&node.place, format!("{what}: {why}"), help));
                    cards.extend(if let Owner::Card(id, _) = owner { Some(id) } else { None });
                }
                None => can_spring |= rule.is_listener() || rule.step.is_of_a_side() && rule.step != Step::Start,
            }
        }
        let Some(card) = owner.card() else { continue };
        if let [node] = written::values(draft, catalog, owner, "trap")[..]
            && card.is_trap
            && !(can_spring || card.unfinished)
        {
            let message = format!("the trap `{}` can never spring", owner.id(catalog));
            let help = "give it a rule that fires while it is laid, such as `on = \"before_attack\", of = \"foe\"`";
            problems.push(Problem::warning(&node.place, message, help));
        }
        problems.extend(unfit_targets(draft, possible, owner, card));
    }
    (problems, cards)
}

struct Judge<'a> {
    possible: &'a Possible<'a>,
    owner: Owner<'a>,
    rule: &'a Rule,
}

impl Judge<'_> {
    fn never_fires(&self) -> Option<Reason> {
        let Judge { possible, rule, .. } = *self;
        if let Some(why) = possible.lacks(rule.step) {
            return Some((why, "add what is missing, or choose another event with `on`"));
        }
        if let Some(reason) = self.lacks_a_subject() {
            return Some(reason);
        }
        if ask_for_no_number(&rule.when) {
            return Some(("no number passes its `if`".to_owned(), "mend the comparison; all of its parts must hold"));
        }
        if !rule.unless.is_empty() && rule.unless.iter().all(|test| self.always_holds(test)) {
            return Some(("its `unless` holds whenever it would run".to_owned(), "mend the `if` or the `unless`"));
        }
        if let Some(why) = sides::contradiction(self.owner, rule) {
            return Some((why, "mend `side`, which is seen from the card that has the rule"));
        }
        let by_tests = Selector::ALL.iter().find_map(|&selector| {
            let tests = self.tests_of(selector);
            let candidates = (!tests.is_empty()).then(|| self.selected(&Selection::of(selector), selector))?;
            let is_heard = |id| selector != Selector::It || possible.is_heard(id, rule);
            let what = unmet(possible, &candidates, &tests, is_heard)?;
            Some((format!("`{selector}` never {what}"), MEND_THE_TEST))
        });
        by_tests.or_else(|| self.selects_nothing())
    }

    fn lacks_a_subject(&self) -> Option<Reason> {
        let Judge { possible, owner, rule } = *self;
        let step = rule.step;
        if !step.takes_of(possible.catalog.mode()) || step.is_of_a_side() {
            return None;
        }
        let candidates = if rule.is_listener() { possible.everything() } else { possible.holders(owner) };
        if possible.any(&candidates, |id| possible.is_heard(id, rule)) {
            return None;
        }
        let lacked = if step == Step::Use { "has an ability".to_owned() } else { format!("can have a `{step}` event") };
        Some(match rule.of[..] {
            [Whose::Me] => (format!("nothing with this rule {lacked}"), "to hear other cards, say whose with `of`"),
            _ => (format!("nothing in the set {lacked}"), "add such a card, or choose another event with `on`"),
        })
    }

    fn selected(&self, selection: &Selection, selector: Selector) -> Candidates<'_> {
        self.possible.selected(self.owner, self.rule, selection, selector)
    }

    fn tests_of(&self, selector: Selector) -> Vec<&CardTest> {
        let tests = self.rule.when.iter().filter_map(|test| match test {
            Test::Card(tested, test) if *tested == selector => Some(test),
            _ => None,
        });
        tests.collect()
    }

    fn always_holds(&self, test: &Test) -> bool {
        match (test, self.owner) {
            (
                Test::Card(
                    selector,
                    test @ (CardTest::Id(_) | CardTest::Kind(_) | CardTest::Race(_) | CardTest::Tag(_)),
                ),
                Owner::Card(id, _),
            ) if is_me(self.rule, *selector) => self.possible.can_pass(id, test),
            _ => follows_from(&self.rule.when, test),
        }
    }

    fn selects_nothing(&self) -> Option<Reason> {
        let Action::Change { to, .. } = &self.rule.action else { return None };
        let filter = as_tests(&to.filter);
        if ask_for_no_number(&filter) {
            return Some((
                "no number passes its `where`".to_owned(),
                "mend the comparison; all of its parts must hold",
            ));
        }
        if !to.except.is_empty() && as_tests(&to.except).iter().all(|test| follows_from(&filter, test)) {
            return Some(("its `except` leaves out every card".to_owned(), "mend the `where` or the `except`"));
        }
        let what = unmet(self.possible, &self.aimed_at(to), &Vec::from_iter(&to.filter), |_| true)?;
        Some((format!("what it aims at never {what}"), MEND_THE_TEST))
    }

    fn aimed_at(&self, to: &Selection) -> Candidates<'_> {
        to.selectors.iter().flat_map(|&selector| self.selected(to, selector)).collect()
    }

    fn always_dropped(&self) -> Option<Reason> {
        let Action::Change { to, change, .. } = &self.rule.action else { return None };
        let (possible, verb) = (self.possible, change.verb);
        let is_aimed_at = |id| to.filter.iter().all(|test| possible.can_pass(id, test));
        let aimed_at = self.aimed_at(to);
        if !possible.any(&aimed_at, |id| is_aimed_at(id) && verb.works_on(possible.mode(), possible.body(id))) {
            let body = possible.body(aimed_at.iter().copied().flatten().copied().find(|&id| is_aimed_at(id))?);
            return Some((format!("`{verb}` does not work on {}", body.noun()), "aim it elsewhere with `to`"));
        }
        let reach = verb.row().reach;
        let is_for_a_hand = reach == Reach::Body(&[Body::Spell]) || changes(verb, Property::Cost);
        if is_for_a_hand
            && to.selectors.iter().all(|&selector| self.is_on_the_field(to, selector))
            && !self.may_revive()
        {
            let help = "aim it at a hand, as in `to = \"allies\", where.zone = \"hand\"`; an aura only holds while its card is in play";
            let help = if self.rule.step == Step::Aura {
                help
            } else {
                "aim it at a hand, as in `to = \"random-foe\", where.zone = \"hand\"`"
            };
            return Some((format!("`{verb}` is for cards in a hand, and it aims at the field"), help));
        }
        let passes_the_card = reach == Reach::Event || reach == Reach::Side && self.rule.step == Step::Died;
        let needs_the_living = !(verb.row().works_on_the_dead || passes_the_card);
        (needs_the_living && to.selectors.iter().all(|&selector| self.is_dead(to, selector)) && !self.may_revive())
            .then(|| {
                let help = if self.rule.step == Step::Died {
                    "aim it at the living with `to`, or act while the monster can still be saved, with `on = \"death\"`"
                } else {
                    "aim it at the living, or revive the monster first"
                };
                (format!("`{verb}` does nothing to a dead monster"), help)
            })
    }

    fn is_on_the_field(&self, to: &Selection, selector: Selector) -> bool {
        match own_targets(self.owner, self.rule, selector) {
            Some(targets) => !targets.is_empty() && targets.iter().all(|target| target.zone == Zone::Field),
            None if selector.is_single() => selector == Selector::Me && self.rule.step == Step::Aura,
            None => to.zones().iter().all(|&zone| zone == Zone::Field),
        }
    }

    fn is_dead(&self, to: &Selection, selector: Selector) -> bool {
        let rule = self.rule;
        let has_died = selector == Selector::It || selector == Selector::Me && !rule.is_listener();
        let targets = own_targets(self.owner, rule, selector).unwrap_or_default();
        rule.step == Step::Died && has_died
            || zones_of(&to.filter) == Some(&[Zone::Dead])
            || !targets.is_empty() && targets.iter().all(|target| target.zone == Zone::Dead)
    }

    /// Whether a rule that runs before this one, on the same card, may bring a monster back, to the field or to a hand.
    fn may_revive(&self) -> bool {
        let (catalog, card) = (self.possible.catalog, self.owner.card());
        let of_race = card.and_then(|card| card.race).into_iter().flat_map(|race| &catalog.races[race].rules);
        let of_effects = card.into_iter().flat_map(|card| &card.effects).flat_map(|it| &catalog.effects[it.id].rules);
        let earlier = self.owner.rules().iter().take_while(|&rule| !std::ptr::eq(rule, self.rule));
        let revives = |verb: Verb| verb.row().works_on_the_dead && matches!(verb.row().reach, Reach::Body(_));
        of_race.chain(of_effects).chain(earlier).filter(|rule| rule.step == self.rule.step).any(|rule| {
            match rule.action {
                Action::Change { change, .. } => revives(change.verb),
                Action::Script(script) => {
                    self.possible.scripts[script.index()].verbs.iter().any(|&(verb, _)| revives(verb))
                }
            }
        })
    }
}

/// What none of the candidates can do, as in "passes its test of `race`".
fn unmet(
    possible: &Possible,
    candidates: &Candidates,
    tests: &[&CardTest],
    is_fit: impl Fn(CardId) -> bool,
) -> Option<String> {
    let can_pass = |tests: &[&CardTest]| {
        possible.any(candidates, |id| is_fit(id) && tests.iter().all(|test| possible.can_pass(id, test)))
    };
    if tests.is_empty() || can_pass(tests) {
        return None;
    }
    let keys =
        |tests: &[&CardTest]| Vec::from_iter(tests.iter().map(|test| format!("`{}`", key_of(test)))).join(" and ");
    Some(match tests.iter().find(|&&test| !can_pass(&[test])) {
        Some(&test) => format!("passes its test of {}", keys(&[test])),
        None => format!("passes its tests of {} together", keys(tests)),
    })
}

fn key_of(test: &CardTest) -> &'static str {
    match test {
        CardTest::Id(_) => "id",
        CardTest::Kind(_) => "kind",
        CardTest::Race(_) => "race",
        CardTest::Element(_) => "element",
        CardTest::Effect(_) => "effect",
        CardTest::Tag(_) => "tag",
        CardTest::Flag(_) => "flag",
        CardTest::Side(_) => "side",
        CardTest::Zone(_) => "zone",
        CardTest::Number(measure, ..) | CardTest::Extreme(measure, _) => measure.property.word(),
    }
}

fn unfit_targets(draft: &Draft, possible: &Possible, owner: Owner, card: &Card) -> Vec<Problem> {
    let catalog = possible.catalog;
    let title = written::title(catalog, owner);
    let own = ["position", "target"].into_iter().find_map(|key| written::values(draft, catalog, owner, key).pop());
    let is_cast = catalog.mode().body_of(card.kind) == Body::Spell && card.options.is_empty();
    let fate = if is_cast { "can never be cast" } else { "never has a target" };
    let mut lists: Vec<(Option<&Node>, &[Target], String)> = vec![(own, &card.targets, format!("{title} {fate}"))];
    for (step, noun) in [(Step::Cast, "option"), (Step::Use, "ability")] {
        for (choice, index) in card.choices(step).iter().zip(0..) {
            let node = written::choice(draft, catalog, owner, step, index).and_then(|node| node.get("target"));
            lists.push((node, &choice.targets, format!("the {noun} `{}` of {title} never has a target", choice.id)));
        }
    }
    let problem = |(node, targets, message): (Option<&Node>, &[Target], String)| {
        let help = targets.iter().find_map(|target| unfit(possible, target))?;
        Some(Problem::warning(&node?.place, message, help))
    };
    lists.into_iter().filter_map(problem).collect()
}

fn unfit(possible: &Possible, target: &Target) -> Option<String> {
    let last = match possible.catalog.rules.shape {
        DeckShape::Split { monsters, .. } if !possible.can_sides_grow() => monsters,
        _ => limits::FIELD_MONSTERS,
    };
    if target.position.is_some_and(|position| usize::from(position) > last) {
        return Some(format!("a line's last position is {last}"));
    }
    if ask_for_no_number(&as_tests(&target.filter)) {
        return Some("no number passes the target's comparison".to_owned());
    }
    let what = unmet(possible, &possible.targeted(&[target]), &Vec::from_iter(&target.filter), |_| true)?;
    Some(format!("no card in that zone ever {what}"))
}
