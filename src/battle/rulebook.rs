//! A catalog compiled for play: each rule as a [`Trigger`], and each card as a ready [`Entity`]. It never changes,
//! and all threads share it.

use std::sync::{Arc, OnceLock};

use super::agenda::Agenda;
use super::conditions::{Condition, Traits};
use super::entity::{Held, Likeness};
use super::lowering::{self, Lowering};
use super::machine::{Activation, Machine, Run};
use super::program::{self, List, Program};
use super::{Battle, Entity, Move, Slot};
use crate::catalog::{
    Action, Body, Card, CardId, Catalog, Change, EffectId, ElementsRule, Factor, Id, Keyword, Kind, Numbers, Owner,
    Quantity, RaceId, Reach, Resources, Rule, Rules, ScriptId, Selector, Site, Step, Target, TargetSide, Topic, Whose,
    Zone,
};

/// The rules of one effect, race, card or player. An effect's book has the effect's own number, plus one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BookId(pub u16);

impl BookId {
    pub const EMPTY: BookId = BookId(0);

    #[inline]
    pub fn of_effect(effect: EffectId) -> BookId {
        BookId(effect.0 + 1)
    }
}

/// Whose rule something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Race(RaceId),
    Effect(EffectId),
    /// The card's own rules, or its script.
    Card,
}

pub(super) struct Book {
    /// As in an [`Entity`].
    pub steps: u32,
    pub hears: u32,
    wakes: [u32; Step::IN_A_FIGHT],
    /// Its triggers that an [`Agenda`] lists.
    listed: Box<[(Step, u32, Condition)]>,
    flags: u8,
    pub source: Source,
    pub numbers: Numbers,
    /// A card's; an effect's is on the card that has it.
    amount: i32,
}

/// Whose event it is, as a card sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Me,
    Ally,
    Foe,
    Player,
    Opponent,
    /// A player's own, which its effects may also hear as a monster would.
    MeAsPlayer,
}

/// What is needed of a rule every time that its step comes.
pub(super) struct Trigger {
    pub condition: Condition,
    pub shortcut: Option<Shortcut>,
    pub book: BookId,
    /// A bit for each relation whose events it is for.
    heard: u8,
    pub body: Box<RuleBody>,
}

impl Trigger {
    #[inline(always)]
    pub fn hears(&self, relation: Relation) -> bool {
        self.heard >> relation as u8 & 1 == 1
    }
}

/// Most rules make one change to one of two cards, which takes no program unless the card is unusual.
#[derive(Clone, Copy)]
pub(super) struct Shortcut {
    pub change: Change,
    /// The change's number also gets its effect's amount this many times: -1, 0 or 1.
    pub per_amount: i8,
    pub is_at_foe: bool,
}

impl Shortcut {
    fn of(rule: &Rule, site: Site, amount: Option<i32>) -> Option<Shortcut> {
        let Action::Change { to, change, number, other: None } = &rule.action else { return None };
        let (number, per_amount) = match number {
            None => (change.number, 0),
            Some(Quantity::Fixed(number)) => (*number, 0),
            Some(Quantity::Amount) => (0, 1),
            Some(Quantity::Negated(negated)) if **negated == Quantity::Amount => (0, -1),
            Some(_) => return None,
        };
        let (number, per_amount) = amount.map_or((number, per_amount), |it| (number + it * i32::from(per_amount), 0));
        let to = to.plain().filter(|to| [Selector::Me, Selector::Foe].contains(to))?;
        let is_usual =
            change.verb.is_for_any_fighter() || change.verb.row().reach == Reach::Meeting && !site.is_listener;
        (is_usual && rule.lasts.is_none() && rule.choice.is_none() && !site.is_cast()).then_some(Shortcut {
            change: change.with_number(number.into()),
            per_amount,
            is_at_foe: to == Selector::Foe,
        })
    }
}

pub(super) struct RuleBody {
    /// Its owner's, unless it is of an effect: that one is on the card that has it.
    pub amount: i32,
    pub is_of_an_effect: bool,
    pub choice: Option<u8>,
    /// It is a magic card's script, which a cancelled cast leaves out.
    pub is_action: bool,
    /// The tests that the condition leaves out, its `lasts` and its change. The value says whether the tests held.
    pub program: Option<Program>,
    pub script: Option<Scripted>,
}

/// A script where one rule runs it.
pub(super) struct Scripted {
    pub id: ScriptId,
    pub site: Site,
    /// `None` if it has to be interpreted there.
    program: OnceLock<Option<Arc<Program>>>,
}

/// A card as it enters a battle.
pub struct Printed {
    pub(super) entity: Entity,
    /// With the room that it has for more.
    pub(super) effects: Vec<Held>,
    pub race: Option<RaceId>,
    pub is_trap: bool,
    /// How it is cast or summoned, and how it is used.
    pub ways: Vec<Way>,
    pub abilities: Vec<Way>,
}

impl Printed {
    /// A fighter that is in play from the start has room for at least this many effects.
    pub(super) const ROOM: usize = 4;
}

/// Where a magic card may be cast in a line of at most seven, were every monster active. Each has a bit for a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aim {
    pub allies: u8,
    pub foes: u8,
}

impl Aim {
    /// The place that stands for "no target" among `allies`. No monster has it.
    pub const NOWHERE: usize = 7;

    /// `None` if the move has any choice but that of a monster of one side.
    fn of(targets: &[Target]) -> Option<Aim> {
        let [target] = targets else {
            return targets.is_empty().then_some(Aim { allies: 1 << Aim::NOWHERE, foes: 0 });
        };
        let places = target.position.map_or(!(1 << Aim::NOWHERE), |at| 1 << (at - 1));
        match target.side {
            _ if target.zone != Zone::Field || !target.filter.is_empty() || target.has_players => None,
            TargetSide::Ally => Some(Aim { allies: places, foes: 0 }),
            TargetSide::Foe => Some(Aim { allies: 0, foes: places }),
            TargetSide::Any | TargetSide::None => None,
        }
    }
}

/// One option or ability of a card, or all of a card that has no options.
pub struct Way {
    targets: Vec<Program>,
    /// For one target that is any monster on the field of a side, and perhaps its player: whether of its own side,
    /// and of the other.
    plain: Option<([bool; 2], bool)>,
    /// Its one target is in the opponent's hand.
    pub is_hidden: bool,
    /// On top of the card's, unless it is an ability.
    pub cost: i32,
}

impl Way {
    fn new(card: &Card, targets: &[Target], cost: i32) -> Way {
        let plain = match targets {
            [Target { side, zone: Zone::Field, position: None, has_players, filter }] if filter.is_empty() => {
                Some(([*side != TargetSide::Foe, *side != TargetSide::Ally], *has_players))
            }
            _ => None,
        };
        let programs = targets.iter().map(|target| Lowering(&card.numbers).target(target)).collect();
        Way { targets: programs, plain, is_hidden: targets.iter().any(Target::is_hidden), cost }
    }

    /// Gives `take` the move `made` with each full set of targets that it can have.
    #[inline]
    pub fn aimed(&self, battle: &Battle, made: Move, take: &mut impl FnMut(Move)) {
        if self.targets.is_empty() {
            return take(made);
        }
        let Some((sides, has_players)) = self.plain else { return self.aim_by_program(battle, made, take) };
        let own = battle[made.card].holder;
        for (seat, _) in [own, own.other()].into_iter().zip(sides).filter(|&(_, is_meant)| is_meant) {
            let line = &battle.lines[seat];
            line.among(line.active).for_each(|monster| take(made.at(monster)));
            if has_players {
                take(made.at(Slot::player(seat)));
            }
        }
    }

    #[inline(never)]
    fn aim_by_program(&self, battle: &Battle, made: Move, take: &mut dyn FnMut(Move)) {
        let rulebook = battle.rulebook();
        let mut machine = Machine::new(rulebook.rules.mode);
        (machine.amount, machine.own_side) =
            (rulebook.book(battle[made.card].own_book).amount, battle[made.card].holder);
        self.aim_from(0, &mut Run::new(battle, rulebook, &mut machine), made, take);
    }

    fn aim_from(&self, next: usize, run: &mut Run, mut made: Move, take: &mut dyn FnMut(Move)) {
        let Some(code) = self.targets.get(next) else { return take(made) };
        run.machine.activation = Activation::new(made.card, made.card, made.targets);
        let places =
            code.run(run.battle, run.rulebook, run.machine).map(|list| List(list).places()).unwrap_or_default();
        for at in places.clone() {
            made.targets[next] = Slot::from_index(run.machine.items[at] as u8);
            let is_played_itself = made.targets[next] == made.card && run.battle[made.card].is_put_away();
            if !made.targets[..next].contains(&made.targets[next]) && !is_played_itself {
                self.aim_from(next + 1, run, made, take);
            }
        }
        if !places.is_empty() {
            run.machine.items.truncate(places.start);
        }
    }
}

pub struct Rulebook {
    catalog: Arc<Catalog>,
    pub rules: Rules,
    traits: Traits,
    books: Vec<Book>,
    triggers: Vec<Trigger>,
    /// By book: where its triggers of each step start, and where they end.
    stretches: Vec<[u32; Step::COUNT + 1]>,
    printed: Vec<Printed>,
    /// The steps in which the set has any rule.
    steps: u32,
    is_eventless: bool,
    /// What a card of a hidden deck list is taken to be, and one that lies face down.
    pub guesses: Vec<CardId>,
    pub trap_guesses: Vec<CardId>,
    /// Row by attacking element. The first row and column are for having none.
    factors: Vec<Factor>,
    elements: usize,
    compile: fn(&Catalog, ScriptId) -> Option<Program>,
    /// These two are filled on first use, so that a large set costs only what is played.
    programs: Vec<OnceLock<Option<Arc<Program>>>>,
    texts: [OnceLock<Vec<Option<i64>>>; Topic::COUNT],
}

impl Rulebook {
    /// Among an entity's steps, the bit of one whose moves need more than an [`Aim`].
    pub(super) const HAS_CHOICES: u32 = 1 << 31;

    /// `compile` gives `None` for a script that has to be interpreted.
    pub fn new(catalog: &Arc<Catalog>, compile: fn(&Catalog, ScriptId) -> Option<Program>) -> Rulebook {
        let elements = catalog.elements.len() + 1;
        let mut factors = vec![Factor::ONE; elements * elements];
        for (from, element) in catalog.elements.iter() {
            for &against in element.strong.iter().chain(&element.weak) {
                factors[(from.index() + 1) * elements + against.index() + 1] = catalog.element_factor(from, against);
            }
        }
        let mut rulebook = Rulebook {
            catalog: Arc::clone(catalog),
            rules: catalog.rules,
            traits: Traits::new(catalog),
            books: Vec::new(),
            triggers: Vec::new(),
            stretches: Vec::new(),
            printed: Vec::with_capacity(catalog.cards.len() + catalog.players.len()),
            steps: 0,
            is_eventless: false,
            guesses: guesses(catalog, |_| true),
            trap_guesses: guesses(catalog, |card| card.is_trap),
            factors,
            elements,
            compile,
            programs: catalog.scripts.iter().map(|_| OnceLock::new()).collect(),
            texts: Default::default(),
        };
        rulebook.add_book(Owner::Player(&Card::blank(Kind::Monster, "")), false);
        catalog.effects.iter().for_each(|(id, effect)| _ = rulebook.add_book(Owner::Effect(id, effect), false));
        let races: Vec<_> =
            catalog.races.iter().map(|(id, race)| rulebook.add_book(Owner::Race(id, race), false)).collect();
        for (id, card) in catalog.definitions() {
            let owner = if id.index() < catalog.cards.len() { Owner::Card(id, card) } else { Owner::Player(card) };
            rulebook.add_card(id, card, owner, card.race.map_or(BookId::EMPTY, |race| races[race.index()]));
        }
        let has_onlookers =
            rulebook.books.iter().any(|book| book.hears != 0) || rulebook.printed.iter().any(|it| it.is_trap);
        // The start comes before the first move, and so before it matters.
        rulebook.is_eventless = !has_onlookers
            && !catalog.mode().has_mana()
            && Step::ALL.iter().all(|&step| !step.is_event() || step == Step::Start || !rulebook.has_rules_in(step));
        rulebook
    }

    fn add_card(&mut self, id: CardId, card: &Card, owner: Owner, race_book: BookId) {
        let (mode, is_player) = (self.rules.mode, matches!(owner, Owner::Player(_)));
        let body = if is_player { Body::Player } else { mode.body_of(card.kind) };
        let zone = match body {
            Body::Player => Zone::Field,
            Body::Fighter if mode.has_reserve() => Zone::Reserve,
            Body::Fighter | Body::Spell => Zone::Deck,
        };
        let aim = Aim::of(&card.targets)
            .filter(|_| card.options.is_empty() && (body == Body::Spell || card.targets.is_empty()));
        let has_choices = aim.is_none() || !card.abilities.is_empty();
        let is_idle = card.rules.is_empty() && card.script.is_none() && card.flags.is_empty() && !has_choices;
        let own_book = if is_idle { BookId::EMPTY } else { self.add_book(owner, has_choices) };
        let ways = |step| card.choices(step).iter().map(|it| Way::new(card, &it.targets, it.cost)).collect::<Vec<_>>();
        let effects = card.effects.iter().map(|&it| Held { effect: it.id, amount: self.catalog.amount_of(it) });
        let mut printed = Printed {
            entity: Entity {
                card: id,
                race_book,
                own_book,
                body,
                zone,
                aim: aim.unwrap_or_default(),
                can_hide: mode.has_lines() && zone == Zone::Deck,
                is_magic: card.kind == Kind::Magic && !is_player,
                ..Entity::BLANK
            },
            effects: effects.collect(),
            race: card.race,
            is_trap: card.is_trap,
            ways: if card.options.is_empty() { vec![Way::new(card, &card.targets, 0)] } else { ways(Step::Cast) },
            abilities: ways(Step::Use),
        };
        let Printed { entity, effects, .. } = &mut printed;
        let Resources { life, max_life, .. } = self.rules.resources;
        let [hp, max_hp] = if is_player && mode.has_mana() { [life, max_life] } else { [card.hp; 2] };
        entity.stats = [card.attack, 0, hp, max_hp, card.defense, card.cost];
        (entity.effect_count, entity.effect_room) = (effects.len() as u8, effects.len() as u8);
        entity.set_element(card.element);
        self.index(entity, effects);
        if body == Body::Fighter && !entity.can_hide && effects.len() < Printed::ROOM {
            effects.resize(Printed::ROOM, Held::default());
            entity.effect_room = Printed::ROOM as u8;
        }
        self.printed.push(printed);
    }

    fn add_book(&mut self, owner: Owner, has_choices: bool) -> BookId {
        let has_abilities = owner.card().is_some_and(|card| !card.abilities.is_empty());
        let mut book = Book {
            steps: if has_choices { Rulebook::HAS_CHOICES } else { 0 }
                | if has_abilities { Step::Use.bit() } else { 0 },
            hears: 0,
            wakes: [0; _],
            listed: Box::default(),
            flags: owner.flags().iter().fold(0, |all, flag| all | flag.bit()),
            amount: owner.card().map_or(0, |card| card.amount),
            source: match owner {
                Owner::Race(id, _) => Source::Race(id),
                Owner::Effect(id, _) => Source::Effect(id),
                Owner::Card(..) | Owner::Player(_) => Source::Card,
            },
            numbers: owner.numbers().clone(),
        };
        let action = owner.card().and_then(Card::script_rule);
        let (id, mut listed) = (BookId(self.books.len() as u16), Vec::new());
        let mut stretches = [self.triggers.len() as u32; _];
        for &step in Step::ALL {
            let rules = owner.rules().iter().map(|rule| (rule, false)).chain(action.iter().map(|rule| (rule, true)));
            for (rule, is_action) in rules.filter(|(rule, _)| rule.step == step) {
                let (trigger, heard) = (self.compile_rule((id, owner), rule, is_action), heard_by(rule));
                if heard.contains(&Relation::Me) {
                    book.steps |= step.bit();
                    listed.extend(((step as usize) < Agenda::STEPS).then_some((
                        step,
                        self.triggers.len() as u32,
                        trigger.condition,
                    )));
                    book.wakes
                        .get_mut(step as usize)
                        .into_iter()
                        .for_each(|wakes| *wakes |= trigger.condition.wake_bit());
                }
                let is_of_another = |relation| !matches!(relation, Relation::Me | Relation::MeAsPlayer);
                book.hears |= if heard.into_iter().any(is_of_another) { step.bit() } else { 0 };
                // A cast runs its own rules itself, so they are no reason to raise an event.
                self.steps |= if owner.site(self.rules.mode, rule).is_cast() { 0 } else { step.bit() };
                self.triggers.push(trigger);
            }
            stretches[step as usize + 1] = self.triggers.len() as u32;
        }
        self.stretches.push(stretches);
        self.books.push(Book { listed: listed.into(), ..book });
        id
    }

    fn compile_rule(&self, (book, owner): (BookId, Owner), rule: &Rule, is_action: bool) -> Trigger {
        let (lowering, (condition, left_out)) = (Lowering(owner.numbers()), self.traits.condition(rule));
        let (guard, lasts) = (lowering.condition(left_out), rule.lasts.as_ref().map(|lasts| lowering.turns(lasts)));
        let (site, has_guard) = (owner.site(self.rules.mode, rule), guard.is_some());
        let (change, script) = match &rule.action {
            &Action::Script(id) => (None, Some(Scripted { id, site, program: OnceLock::new() })),
            Action::Change { to, change, number, other } => {
                (Some(lowering.change(to, *change, number.as_ref(), *other)), None)
            }
        };
        let program = (has_guard || lasts.is_some() || change.is_some())
            .then(|| lowering::program(guard, lasts.into_iter().chain(change)));
        let amount = Some(owner.card().map_or(0, |card| card.amount)).filter(|_| !matches!(owner, Owner::Effect(..)));
        Trigger {
            condition,
            heard: heard_by(rule).into_iter().fold(0, |heard, relation| heard | 1 << relation as u8),
            shortcut: Shortcut::of(rule, site, amount).filter(|_| !has_guard),
            book,
            body: Box::new(RuleBody {
                amount: amount.unwrap_or(0),
                is_of_an_effect: amount.is_none(),
                choice: rule.choice,
                is_action,
                program,
                script,
            }),
        }
    }

    /// Works out all that an entity derives from its id, its element, its flags and its `effects`.
    #[inline]
    pub(super) fn index(&self, entity: &mut Entity, effects: &[Held]) {
        let element = entity.element();
        entity.traits =
            self.traits.of_card[entity.card.index()] | element.map_or(0, |it| self.traits.of_element[it.index()]);
        entity.traits |= effects.iter().fold(0, |traits, held| traits | self.traits.of_effect[held.effect.index()]);
        (entity.wakes, entity.agenda, entity.steps, entity.hears) = ([0; _], Agenda::EMPTY, 0, 0);
        (entity.signature, entity.flags) = (entity.signature_with(&[]), entity.added_flags);
        self.include(entity, entity.race_book, |agenda, step, trigger| agenda.add_gained(step, trigger, 0));
        self.include(entity, entity.own_book, Agenda::add_own);
        (1..).zip(effects).for_each(|(number, &held)| self.index_effect(entity, number, held));
    }

    /// Whether any rule's condition has a bit for it.
    #[inline]
    pub(super) fn is_tested_for(&self, effect: EffectId) -> bool {
        self.traits.of_effect[effect.index()] != 0
    }

    /// For its newest effect, counted from 1, whose traits it already has.
    #[inline]
    pub(super) fn index_effect(&self, entity: &mut Entity, number: usize, held: Held) {
        let book = BookId::of_effect(held.effect);
        self.include(entity, book, |agenda, step, trigger| agenda.add_gained(step, trigger, number));
        entity.signature = held.sign(entity.signature);
    }

    #[inline(always)]
    fn include(&self, entity: &mut Entity, book: BookId, list: impl Fn(&mut Agenda, Step, usize)) {
        let book = self.book(book);
        entity.wakes = std::array::from_fn(|step| entity.wakes[step] | book.wakes[step]);
        for &(step, trigger, _) in book.listed.iter().filter(|(.., condition)| condition.may_hold_for(entity.traits)) {
            list(&mut entity.agenda, step, trigger as usize);
        }
        (entity.steps, entity.hears, entity.flags) =
            (entity.steps | book.steps, entity.hears | book.hears, entity.flags | book.flags);
    }

    #[inline]
    pub(super) fn triggers(&self, book: BookId, step: Step) -> &[Trigger] {
        let stretch = &self.stretches[usize::from(book.0)][step as usize..];
        &self.triggers[stretch[0] as usize..stretch[1] as usize]
    }

    #[inline(always)]
    pub(super) fn trigger(&self, index: usize) -> &Trigger {
        &self.triggers[index]
    }

    #[inline]
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    #[inline]
    pub fn printed(&self, card: CardId) -> &Printed {
        &self.printed[card.index()]
    }

    pub fn likeness(&self, card: CardId) -> Likeness {
        let Printed { entity, effects, .. } = self.printed(card);
        Likeness::of(entity, &effects[..entity.effect_count.into()])
    }

    #[inline]
    pub fn is_spell(&self, card: CardId) -> bool {
        self.printed(card).entity.body == Body::Spell
    }

    /// The way that a move which starts a step takes.
    pub fn way(&self, card: CardId, made: Move) -> Option<&Way> {
        let printed = self.printed(card);
        (if made.step()? == Step::Use { &printed.abilities } else { &printed.ways })
            .get(usize::from(made.choice_index()))
    }

    /// Whether its rules only ever run in their own card's moves, fights, turns and deaths.
    #[inline]
    pub fn is_eventless(&self) -> bool {
        self.is_eventless
    }

    #[inline]
    pub fn has_rules_in(&self, step: Step) -> bool {
        self.steps & step.bit() != 0
    }

    #[inline]
    pub fn factor(&self, from: &Entity, against: &Entity) -> Factor {
        if self.rules.elements == ElementsRule::WithMagic && !(from.is_magic | against.is_magic) {
            return Factor::ONE;
        }
        self.factors[usize::from(from.element) * self.elements + usize::from(against.element)]
    }

    /// [`Rulebook::factor`] against monsters: first one without an element, and then by element.
    #[inline]
    pub fn factors_on_monsters(&self, from: &Entity) -> &[Factor] {
        let counts = self.rules.elements != ElementsRule::WithMagic || from.is_magic;
        &self.factors[usize::from(from.element) * usize::from(counts) * self.elements..]
    }

    #[inline]
    pub(super) fn book(&self, book: BookId) -> &Book {
        &self.books[usize::from(book.0)]
    }

    #[inline(always)]
    pub(super) fn program<'a>(&self, script: &'a Scripted) -> Option<&'a Program> {
        script.program.get_or_init(|| self.find_program(script)).as_deref()
    }

    fn find_program(&self, &Scripted { id, site, .. }: &Scripted) -> Option<Arc<Program>> {
        let program = self.programs[id.index()].get_or_init(|| (self.compile)(&self.catalog, id).map(Arc::new));
        program.clone().filter(|program| site.offers().covers(program.uses.needs))
    }

    #[inline(never)]
    pub(super) fn text(&self, topic: Topic, index: i64) -> Option<i64> {
        self.texts(topic)[(index - Topic::NONE) as usize]
    }

    /// By index, after that of "".
    #[inline]
    pub(super) fn texts(&self, topic: Topic) -> &[Option<i64>] {
        let spell = || [""].into_iter().chain(topic.spellings(&self.catalog)).map(program::text).collect();
        self.texts[topic as usize].get_or_init(spell)
    }
}

fn heard_by(rule: &Rule) -> Vec<Relation> {
    let ally = if rule.step.is_of_a_side() { Relation::Me } else { Relation::Ally };
    let relations = rule.of.iter().flat_map(|whose| match whose {
        Whose::Me => vec![Relation::Me],
        Whose::Ally => vec![ally],
        Whose::Foe => vec![Relation::Foe],
        Whose::Any => vec![ally, Relation::Foe],
        Whose::Player => vec![Relation::Player],
        Whose::Opponent => vec![Relation::Opponent],
    });
    let mut heard: Vec<Relation> = relations.collect();
    if heard.contains(&Relation::Me) || heard.contains(&Relation::Player) {
        heard.push(Relation::MeAsPlayer);
    }
    heard
}

/// The collectible cards that fit, or if there is none, all that do.
fn guesses(catalog: &Catalog, fits: impl Fn(&Card) -> bool) -> Vec<CardId> {
    let fitting = || catalog.cards.iter().filter(|(_, card)| fits(card));
    let are_collectible = fitting().any(|(_, card)| card.collectible);
    fitting().filter(|(_, card)| card.collectible == are_collectible).map(|(id, _)| id).collect()
}
