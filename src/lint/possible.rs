//! What can come about in some game of a set. Where that is in doubt it counts as possible, so that a warning
//! which rests on "never" is true.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use crate::catalog::{
    Action, Argument, Bodies, Body, Card, CardId, CardTest, Catalog, DeckShape, EffectId, Form, Id, Keyword, Kind,
    ModeKind, Owner, Property, Quantity, RaceId, Reach, Rule, Selection, Selector, Step, Target, Topic, Verb, Whose,
    Zone,
};
use crate::script::lint::Mentions;

/// How many cards may be held against tests, which keeps the time linear.
const BUDGET: usize = 5_000_000;

/// Some cards and players, as lists that may overlap.
pub type Candidates<'a> = Vec<&'a [CardId]>;

pub struct Possible<'a> {
    pub catalog: &'a Catalog,
    /// For each of the catalog's scripts.
    pub scripts: Vec<Mentions>,
    everything: Vec<CardId>,
    by_body: [Vec<CardId>; Body::ALL.len()],
    by_race: BTreeMap<RaceId, Vec<CardId>>,
    by_printed_effect: BTreeMap<EffectId, Vec<CardId>>,
    /// By topic, what verbs hand out or make, each with the sort of card that gets it.
    given: [BTreeSet<(usize, u8)>; Topic::COUNT],
    verbs: BTreeSet<Verb>,
    /// The numbers that they can raise.
    gains: Vec<Property>,
    /// The events that those verbs bring about.
    raised: BTreeSet<Step>,
    budget: Cell<usize>,
}

impl<'a> Possible<'a> {
    pub fn new(catalog: &'a Catalog) -> Possible<'a> {
        let mut possible = Possible {
            catalog,
            scripts: catalog.scripts.iter().map(|script| Mentions::of(&script.source)).collect(),
            everything: catalog.definitions().map(|(id, _)| id).collect(),
            by_body: Default::default(),
            by_race: BTreeMap::new(),
            by_printed_effect: BTreeMap::new(),
            given: Default::default(),
            verbs: BTreeSet::new(),
            gains: Vec::new(),
            raised: BTreeSet::new(),
            budget: Cell::new(BUDGET),
        };
        for (id, card) in catalog.definitions() {
            possible.by_body[possible.body(id) as usize].push(id);
            card.race.into_iter().for_each(|race| possible.by_race.entry(race).or_default().push(id));
            card.effects.iter().for_each(|effect| possible.by_printed_effect.entry(effect.id).or_default().push(id));
        }
        let mut pending: Vec<Owner> = catalog.owners().filter(|&owner| possible.is_in_use(owner)).collect();
        let (mut scripts_seen, mut effects_seen) = (BTreeSet::new(), BTreeSet::new());
        while !pending.is_empty() {
            for owner in pending.drain(..) {
                for rule in owner.rules().iter().chain(&owner.card().and_then(Card::script_rule)) {
                    match rule.action {
                        Action::Script(script) if scripts_seen.insert(script) => possible.add_script(script.index()),
                        Action::Script(_) => {}
                        Action::Change { .. } => possible.add_change(owner, rule),
                    }
                }
            }
            let given = possible.given[Topic::Effect as usize].iter().filter(|&&(index, _)| index != ANY);
            let given = given.map(|&(index, _)| EffectId::from_index(index));
            pending
                .extend(given.filter(|&id| effects_seen.insert(id)).map(|id| Owner::Effect(id, &catalog.effects[id])));
        }
        for (id, effect) in catalog.effects.iter() {
            for &body in Body::ALL {
                if possible.is_given_to(body, Topic::Effect, id.index()) {
                    possible.given[Topic::Flag as usize]
                        .extend(effect.flags.iter().map(|&flag| (flag as usize, body as u8)));
                }
            }
        }
        possible
    }

    fn add_change(&mut self, owner: Owner, rule: &Rule) {
        let Action::Change { to, change, number, .. } = &rule.action else { return };
        let site = owner.site(self.catalog.mode(), rule);
        let is_aimed_at = |body| to.selectors.iter().any(|&it| site.bodies(it, to.zones()).any_of(&[body]));
        let is_loss = matches!(change.verb.row().form, Form::Add(_) | Form::Effect)
            && number.as_ref().is_some_and(|number| is_never_positive(owner, number));
        self.verbs.insert(change.verb);
        if !is_loss {
            self.add_verb(change.verb, &[usize::from(change.subject)], is_aimed_at);
        }
    }

    fn add_script(&mut self, index: usize) {
        for (verb, written) in self.scripts[index].verbs.clone() {
            let subjects: Vec<usize> = match (verb.argument().topic(), written) {
                (None, _) => Vec::new(),
                (Some(topic), Some(id)) => topic.find(self.catalog, &id).into_iter().collect(),
                (Some(_), None) => vec![ANY],
            };
            self.verbs.insert(verb);
            self.add_verb(verb, &subjects, |_| true);
        }
    }

    fn add_verb(&mut self, verb: Verb, subjects: &[usize], is_aimed_at: impl Fn(Body) -> bool) {
        self.raised.extend(verb.row().raises);
        if let Form::Add(number) | Form::Set(number) | Form::Scale(number) = verb.row().form
            && !self.gains.contains(&number)
        {
            self.gains.push(number);
        }
        let Some(topic) = verb.argument().topic().filter(|_| !verb.row().takes_away) else { return };
        for body in verb.bodies(self.mode()).iter().filter(|&body| is_aimed_at(body)) {
            let given = &mut self.given[topic as usize];
            for &subject in subjects {
                if given.insert((subject, body as u8)) && subject == ANY {
                    given.extend((0..topic.spellings(self.catalog).len()).map(|index| (index, body as u8)));
                }
            }
        }
    }

    /// Whether some card or player can have its rules.
    pub fn is_in_use(&self, owner: Owner) -> bool {
        self.holders(owner).iter().any(|list| !list.is_empty())
    }

    /// Whether a verb hands out or makes what has this index.
    pub fn is_given(&self, topic: Topic, index: usize) -> bool {
        Body::ALL.iter().any(|&body| self.is_given_to(body, topic, index))
    }

    fn is_given_to(&self, body: Body, topic: Topic, index: usize) -> bool {
        let is_copied = || {
            let copies = |verb: &Verb| verb.argument() == Argument::Other && verb.row().reach != Reach::Side;
            self.by_printed_effect.contains_key(&EffectId::from_index(index)) && self.verbs.iter().any(copies)
        };
        self.given[topic as usize].contains(&(index, body as u8))
            || topic == Topic::Effect && body == Body::Fighter && is_copied()
    }

    pub fn can_raise(&self, number: Property) -> bool {
        self.gains.contains(&number)
    }

    /// Whether a verb changes the number, either way.
    pub fn can_change(&self, number: Property) -> bool {
        self.verbs.iter().any(|&verb| changes(verb, number))
    }

    /// Whether a side can come to have more cards than its deck.
    pub fn can_sides_grow(&self) -> bool {
        let makes_a_card = |verb: &Verb| {
            verb.row().reach == Reach::Side && matches!(verb.argument(), Argument::Other | Argument::Named(Topic::Card))
        };
        self.verbs.iter().any(makes_a_card) || self.raised.contains(&Step::Captured)
    }

    /// Why the event never comes about, if so.
    pub fn lacks(&self, step: Step) -> Option<String> {
        let rules = self.catalog.rules;
        // A deck is emptied by drawing.
        let event = if step == Step::EmptyDeck { Step::Drawn } else { step };
        let raisers = Verb::ALL.iter().filter(|verb| verb.row().raises == Some(event));
        let raisers: Vec<String> = raisers.map(|verb| format!("`{verb}`")).collect();
        let comes_by_itself = raisers.is_empty()
            || event == Step::Captured && rules.mode.has_sealed_picks()
            || event == Step::Drawn && rules.resources.draws > 0
            // A full hand discards.
            || event == Step::Discarded && rules.mode.has_mana();
        if !comes_by_itself && !self.raised.contains(&event) {
            return Some(format!("nothing in the set brings `{step}` about, as {} can", raisers.join(" or ")));
        }
        let is_all_dealt = matches!(rules.shape, DeckShape::Split { magic, .. } if magic <= rules.hand);
        (step == Step::Drawn && is_all_dealt).then(|| "all of a deck's magic is in the opening hand".to_owned())
    }

    pub fn mode(&self) -> ModeKind {
        self.catalog.mode()
    }

    pub fn body(&self, id: CardId) -> Body {
        let is_player = id.index() >= self.catalog.cards.len();
        if is_player { Body::Player } else { self.catalog.mode().body_of(self.catalog.cards[id].kind) }
    }

    fn of_bodies(&self, is_wanted: impl Fn(Body) -> bool) -> Candidates<'_> {
        Body::ALL.iter().filter(|&&body| is_wanted(body)).map(|&body| &self.by_body[body as usize][..]).collect()
    }

    pub fn everything(&self) -> Candidates<'_> {
        vec![&self.everything]
    }

    /// Those that can be `me` in the owner's rules.
    pub fn holders(&self, owner: Owner) -> Candidates<'_> {
        match owner {
            Owner::Card(id, _) => vec![&self.everything[id.index()..=id.index()]],
            Owner::Player(_) => self.of_bodies(|body| body == Body::Player),
            Owner::Race(id, _) => self.by_race.get(&id).map(Vec::as_slice).into_iter().collect(),
            Owner::Effect(id, _) => {
                let printed = self.by_printed_effect.get(&id).map(Vec::as_slice);
                printed
                    .into_iter()
                    .chain(self.of_bodies(|body| self.is_given_to(body, Topic::Effect, id.index())))
                    .collect()
            }
        }
    }

    /// Whether `step` can happen to the card or player.
    pub fn is_subject(&self, id: CardId, step: Step) -> bool {
        let (card, mode) = (self.catalog.definition(id), self.catalog.mode());
        if step == Step::Use {
            return !card.abilities.is_empty();
        }
        let is_cast = self.body(id) != Body::Player && card.kind == Kind::Magic && !card.is_trap;
        step.subjects(mode).has(self.body(id)) && (is_cast || ![Step::Cast, Step::BeforeCast].contains(&step))
    }

    /// Whether `rule` can hear its step happen to the card or player. `of` tells the players from the cards.
    pub fn is_heard(&self, id: CardId, rule: &Rule) -> bool {
        let is_player = self.body(id) == Body::Player;
        let hears = |whose: &Whose| match whose {
            Whose::Me => true,
            Whose::Player | Whose::Opponent => is_player,
            Whose::Ally | Whose::Foe | Whose::Any => !is_player || rule.step == Step::Use || rule.step.is_of_a_side(),
        };
        self.is_subject(id, rule.step) && rule.of.iter().any(hears)
    }

    /// Those that one selector of `selection` can name.
    pub fn selected(&self, owner: Owner, rule: &Rule, selection: &Selection, selector: Selector) -> Candidates<'_> {
        if !selector.is_single() {
            return self.in_zones(zones_of(&selection.filter).unwrap_or(&[Zone::Field]));
        }
        if is_me(rule, selector) {
            return self.holders(owner);
        }
        if let Some(targets) = own_targets(owner, rule, selector) {
            return self.targeted(&targets);
        }
        let bodies = owner.site(self.catalog.mode(), rule).bodies(selector, &[]);
        let is_heard = |body: Body| self.by_body[body as usize].first().is_none_or(|&id| self.is_heard(id, rule));
        let is_told_by_of = selector == Selector::It && rule.step.comes_to_players(self.mode());
        self.of_bodies(|body| bodies.has(body) && (!is_told_by_of || is_heard(body)))
    }

    pub fn targeted(&self, targets: &[&Target]) -> Candidates<'_> {
        self.of_bodies(|body| targets.iter().any(|target| target.bodies(self.mode()).has(body)))
    }

    fn in_zones(&self, zones: &[Zone]) -> Candidates<'_> {
        self.of_bodies(|body| zones.iter().any(|&zone| self.can_be_in(body, zone)))
    }

    fn can_be_in(&self, body: Body, zone: Zone) -> bool {
        if self.mode().has_lines() { Bodies::in_zone(self.mode(), zone).has(body) } else { body != Body::Player }
    }

    pub fn any(&self, candidates: &Candidates, is_wanted: impl Fn(CardId) -> bool) -> bool {
        candidates.iter().copied().flatten().any(|&id| {
            self.budget.set(self.budget.get().saturating_sub(1));
            self.budget.get() == 0 || is_wanted(id)
        })
    }

    pub fn can_pass(&self, id: CardId, test: &CardTest) -> bool {
        let (catalog, card, body) = (self.catalog, self.catalog.definition(id), self.body(id));
        let can_hold = |effect: EffectId| {
            card.effects.iter().any(|printed| printed.id == effect)
                || self.is_given_to(body, Topic::Effect, effect.index())
        };
        match test {
            CardTest::Id(ids) => ids.contains(&id),
            CardTest::Kind(kinds) => body != Body::Player && kinds.contains(&card.kind),
            CardTest::Race(races) => card.race.is_some_and(|race| races.contains(&race)),
            CardTest::Tag(tags) => card.tags.iter().any(|tag| tags.contains(tag)),
            CardTest::Element(elements) => elements
                .iter()
                .any(|&it| card.element == Some(it) || self.is_given_to(body, Topic::Element, it.index())),
            CardTest::Effect(effects) => effects.iter().any(|&effect| can_hold(effect)),
            CardTest::Flag(flags) => flags.iter().any(|flag| {
                card.flags.contains(flag)
                    || card.race.is_some_and(|race| catalog.races[race].flags.contains(flag))
                    || self.is_given_to(body, Topic::Flag, *flag as usize)
                    || card.effects.iter().any(|effect| catalog.effects[effect.id].flags.contains(flag))
            }),
            CardTest::Side(_) => true,
            CardTest::Zone(zones) => zones.iter().any(|&zone| self.can_be_in(body, zone)),
            CardTest::Number(measure, ..) | CardTest::Extreme(measure, _) => measure.property.is_of(self.mode(), body),
        }
    }
}

pub fn changes(verb: Verb, number: Property) -> bool {
    matches!(verb.row().form, Form::Add(changed) | Form::Set(changed) | Form::Scale(changed) if changed == number)
}

/// Stands for an id that a script works out as it runs.
const ANY: usize = usize::MAX;

/// In a rule that hears only its own card's events, `it` is that card.
pub fn is_me(rule: &Rule, selector: Selector) -> bool {
    selector == Selector::Me || selector == Selector::It && !rule.is_listener() && !rule.step.is_of_a_side()
}

pub fn zones_of(filter: &[CardTest]) -> Option<&[Zone]> {
    filter.iter().find_map(|test| if let CardTest::Zone(zones) = test { Some(&zones[..]) } else { None })
}

/// If `selector` is a target of the owner's own move: that target, in each choice that the rule runs with.
pub fn own_targets<'a>(owner: Owner<'a>, rule: &Rule, selector: Selector) -> Option<Vec<&'a Target>> {
    let at = [Selector::Target, Selector::SecondTarget, Selector::ThirdTarget].iter().position(|&it| it == selector)?;
    let is_own_move = owner.card().is_some() && rule.step.is_move() && !rule.is_listener();
    is_own_move.then(|| owner.target_lists(rule.step, rule.choice).into_iter().filter_map(|it| it.get(at)).collect())
}

/// An effect's amount is taken to have the sign of its default.
pub fn is_never_positive(owner: Owner, quantity: &Quantity) -> bool {
    sign(owner, quantity).is_some_and(|sign| sign <= 0)
}

/// 0 is also possible wherever this gives 1 or -1.
fn sign(owner: Owner, quantity: &Quantity) -> Option<i32> {
    match quantity {
        Quantity::Fixed(number) => Some(number.signum()),
        Quantity::Amount => match owner {
            Owner::Effect(_, effect) => Some(if effect.amount < 0 { -1 } else { 1 }),
            _ => owner.card().map(|card| if card.amount < 0 { -1 } else { 1 }),
        },
        Quantity::Named(name) => owner.numbers().get(name).map(|number| if number < 0 { -1 } else { 1 }),
        Quantity::Battle(_) | Quantity::Count(_) => Some(1),
        Quantity::Of(_, measure) => (!measure.property.row().is_wide).then_some(1),
        Quantity::Negated(inner) => Some(-sign(owner, inner)?),
        Quantity::Product(factors) => Some(sign(owner, &factors[0])? * sign(owner, &factors[1])?),
        Quantity::Quotient(inner, _) => sign(owner, inner),
    }
}
