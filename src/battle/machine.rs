//! One run of a rule or a script: what it can ask of the battle, and the changes that it has made so far.
//! Compiled programs and Rhai both go through here, so they cannot differ in what they are allowed.

use super::conditions::Scene;
use super::entity::Likeness;
use super::pending::{Author, Pending};
use super::program::List;
use super::{
    Battle, DropReason, Happening, Origin, Positions, Rulebook, Seat, Situation, Slot, Stat, Unlogged, modifiers,
    properties,
};
use crate::catalog::{
    Argument, Body, Catalog, Change, Form, Group, Id, Keyword, ModeKind, Needs, Numbers, Property, Reach, Selector,
    Site, Step, Topic, Type, Zone, limits,
};
use crate::order::Order;
use crate::rng::Rng;
use crate::text::grouped;

/// Why a run cannot go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refused {
    /// It named a target that is absent. That ends it, and is no fault.
    NoTarget,
    Because(Box<str>),
}

impl Refused {
    pub fn because(reason: String) -> Refused {
        Refused::Because(reason.into())
    }
}

type Answer<T> = Result<T, Refused>;

#[cold]
fn refuse<T>(reason: impl Into<String>) -> Answer<T> {
    Err(Refused::because(reason.into()))
}

/// On what occasion a rule runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Activation {
    /// `me`, `it`, and then the foe, the cause or the targets.
    pub cards: [Slot; 2 + limits::TARGETS],
    /// The index of the move's option or ability.
    pub choice: u8,
    pub situation: Situation,
    /// The hp of the event, or the excess of the fight.
    pub points: i32,
}

impl Activation {
    #[inline]
    pub fn new(me: Slot, it: Slot, [first, second, third]: [Slot; limits::TARGETS]) -> Activation {
        Activation { cards: [me, it, first, second, third], choice: 0, situation: Situation::PLAIN, points: 0 }
    }

    #[inline]
    pub fn me(&self) -> Slot {
        self.cards[0]
    }

    #[inline]
    pub fn it(&self) -> Slot {
        self.cards[1]
    }

    #[inline]
    pub fn other(&self) -> Slot {
        self.cards[2]
    }

    #[inline(always)]
    pub fn scene(&self, battle: &Battle) -> Scene {
        self.situation.scene(&battle[self.me()], &battle[self.other()])
    }
}

/// The memory of the runs of one thread.
#[repr(C)]
pub struct Machine {
    /// For compiled programs. They come first, so that they have the machine's own address.
    pub(super) registers: [i64; 256],
    pub(super) activation: Activation,
    pub(super) by: Author,
    pub(super) own_side: Seat,
    pub(super) site: Site,
    pub(super) amount: i32,
    pub(super) lasts: u16,
    /// A script that asks a card for what it lacks is at fault. A rule gets 0, or has its change dropped.
    pub(super) is_script: bool,
    /// Those of the maker's side.
    pub(super) dice: Rng,
    /// Those of all the steps under way. The run's own start at `first`.
    pub(super) changes: Vec<Pending>,
    pub(super) first: usize,
    /// False if each of them is a card's change to itself, so that they need no sorting.
    pub(super) may_be_mixed: bool,
    /// Of the cards that changes name. Such a change has the index for its number.
    pub(super) likenesses: Vec<Likeness>,
    /// `None` unless a log is kept.
    pub(super) remarks: Option<Vec<(Slot, Happening)>>,
    pub(super) printed_bytes: u32,
    /// The battle with the run's own changes, up to this index. It is only made for a run that reads them back.
    preview: Option<Box<Battle>>,
    pub(super) previewed: Option<usize>,
    /// By index, modulo 64: the cards that the run's own changes may have touched.
    touched: u64,
    /// Whether they may have made a card, or moved one to another side.
    has_strangers: bool,
    // These are for compiled programs too.
    pub(super) operations: u32,
    /// A list is a stretch of these, and never changes, so that copying one is free.
    pub(super) items: Vec<i64>,
}

impl Machine {
    pub fn new(mode: ModeKind) -> Machine {
        let (me, step) = (Slot::NONE, Step::Aura);
        Machine {
            activation: Activation::new(me, me, [me; _]),
            by: Author::of_no_rule(me),
            own_side: Seat::A,
            site: Site {
                mode,
                step,
                is_listener: false,
                me: None,
                has_amount: false,
                targets: 0,
                target_bodies: Default::default(),
            },
            amount: 0,
            lasts: 0,
            is_script: false,
            dice: Rng::default(),
            changes: Vec::new(),
            first: 0,
            may_be_mixed: false,
            likenesses: Vec::new(),
            remarks: None,
            printed_bytes: 0,
            preview: None,
            previewed: None,
            touched: 0,
            has_strangers: false,
            operations: 0,
            items: Vec::new(),
            registers: [0; 256],
        }
    }

    /// What runs next does not see the changes made so far.
    #[inline]
    pub(super) fn start_afresh(&mut self) {
        (self.first, self.previewed, self.touched, self.has_strangers) = (self.changes.len(), None, 0, false);
    }
}

/// A run holds cards as slots, and must learn nothing from one but by asking here.
pub struct Run<'a> {
    pub(super) battle: &'a Battle,
    pub(super) rulebook: &'a Rulebook,
    pub(super) machine: &'a mut Machine,
}

impl<'a> Run<'a> {
    #[inline]
    pub fn new(battle: &'a Battle, rulebook: &'a Rulebook, machine: &'a mut Machine) -> Run<'a> {
        Run { battle, rulebook, machine }
    }

    pub fn catalog(&self) -> &'a Catalog {
        self.rulebook.catalog()
    }

    /// For an interpreter. A compiled program only runs where all its needs are met.
    pub fn require(&self, needs: Needs, name: &str) -> Answer<()> {
        self.machine.site.objection(needs, name).map_or(Ok(()), |(message, help)| refuse(format!("{message}; {help}")))
    }

    /// Of a selector that names one card or player.
    #[inline(always)]
    pub fn card(&self, selector: Selector) -> Answer<Slot> {
        let player =
            |is_other: bool| Slot::player(self.machine.own_side).relative_to(Seat::from_parity(is_other.into()));
        let place = match selector {
            Selector::Me => 0,
            Selector::It => 1,
            Selector::Foe | Selector::Cause | Selector::Target => 2,
            Selector::SecondTarget => 3,
            Selector::ThirdTarget => 4,
            Selector::Player
            | Selector::Opponent
            | Selector::Allies
            | Selector::OtherAllies
            | Selector::Foes
            | Selector::Neighbours
            | Selector::RandomAlly
            | Selector::RandomOtherAlly
            | Selector::RandomFoe => 5,
        };
        let card =
            self.machine.activation.cards.get(place).copied().unwrap_or_else(|| player(selector == Selector::Opponent));
        card.present().ok_or(Refused::NoTarget)
    }

    pub fn amount(&self) -> i32 {
        self.machine.amount
    }

    pub fn numbers(&self) -> &'a Numbers {
        &self.rulebook.book(self.machine.by.book()).numbers
    }

    #[inline(always)]
    fn side(&self, is_own: bool) -> Seat {
        Seat::from_parity(self.machine.own_side as usize ^ usize::from(!is_own))
    }

    /// [`Run::roster`] as positions in a seat's line, if the battle has them right.
    #[inline(always)]
    pub(super) fn lined_roster(&self, is_own: bool) -> Option<(Seat, Positions)> {
        let seat = self.side(is_own);
        (self.battle.has_lines && self.machine.touched != u64::MAX).then(|| (seat, self.battle.roster(seat)))
    }

    /// A script's `allies` or `foes`: a line, with its dead where they keep their places, or all the cards that a side holds.
    #[inline]
    pub fn roster(&mut self, is_own: bool) -> List {
        let (real, own, seat) = (self.battle, self.machine.own_side, self.side(is_own));
        let is_previewed = self.machine.touched == u64::MAX && self.has_changed(|_| true);
        let Machine { items, preview, by, .. } = &mut *self.machine;
        let (battle, start) = (preview.as_deref().filter(|_| is_previewed).unwrap_or(real), items.len());
        battle.list_fighters(seat, battle.roster(seat), own, items);
        if is_previewed && by.is_in_a_step() {
            // Until a step's changes apply, it is not known which slots its new cards get.
            items.extract_if(start.., |card| !real.has(Slot::from_index(*card as u8))).for_each(drop);
        }
        List::new(start, items.len())
    }

    /// Appends the cards of a rule's group to the items: those in `zones`, or with none those in play.
    pub(super) fn list_group(&mut self, group: Group, zones: &[Zone]) {
        let (real, own, me) = (self.battle, self.machine.own_side, self.machine.activation.me());
        let is_previewed = self.has_changed(|_| true);
        let Machine { items, preview, .. } = &mut *self.machine;
        let (battle, seat) =
            (preview.as_deref().filter(|_| is_previewed).unwrap_or(real), if group.is_own { own } else { own.other() });
        let take = |card: Slot| {
            let entity = &battle[card];
            let is_dying = entity.leaves || matches!(entity.zone, Zone::Field | Zone::Reserve) && entity.is_dying();
            let is_near = !group.is_adjacent || battle.beside(&battle[me]).contains(entity.position.into());
            if (group.has_me || card != me) && is_near && !(group.is_random && is_dying && !entity.is_out()) {
                items.push(card.index() as i64);
            }
        };
        if zones.is_empty() {
            battle.fighters(seat, battle.lines[seat].active, own, take);
        } else if zones == [Zone::Hand] {
            // An aura over a hand comes here after every move.
            let mut hand = battle.stocks[seat].hand.clone();
            hand.order_few_by_key(|card| card.relative_to(own));
            hand.iter().copied().for_each(take);
        } else {
            battle
                .slots_from(own)
                .filter(|&card| battle[card].holder == seat && zones.contains(&battle.zone(card)))
                .for_each(take);
        }
    }

    pub fn cards(&self, list: List) -> impl Iterator<Item = Slot> {
        self.machine.items[list.places()].iter().map(|&card| Slot::from_index(card as u8))
    }

    /// A property of the battle takes any card. `argument` is the index of what a method's argument names.
    #[inline(never)]
    pub fn read(&mut self, property: Property, argument: usize, card: Slot) -> Answer<i64> {
        let is_previewed = self.machine.touched != 0 && self.needs_preview(property, card);
        let Machine { items, preview, activation, is_script, by, .. } = &mut *self.machine;
        let battle = if is_previewed { preview.as_deref().unwrap_or(self.battle) } else { self.battle };
        if !has(battle, activation, property, card) {
            let lacking = if matches!(property.row().gives, Type::Text(_)) { Topic::NONE } else { 0 };
            return if *is_script { refuse_read(battle, activation, property, card) } else { Ok(lacking) };
        }
        let (start, value) =
            (items.len(), properties::read(battle, self.rulebook, activation, (property, argument), card, items));
        if is_previewed && by.is_in_a_step() && property.row().gives == Type::Cards {
            // As in a roster, new cards are left out until they have their slots.
            items.extract_if(start.., |card| !self.battle.has(Slot::from_index(*card as u8))).for_each(drop);
            return Ok(List::new(start, items.len()).0);
        }
        Ok(value)
    }

    /// Whether the battle is right about what [any fighter has](Property::is_of_any_fighter).
    #[inline(always)]
    pub(super) fn is_untouched_fighter(&self, card: Slot) -> bool {
        self.battle[card].body == Body::Fighter && self.machine.touched >> (card.index() % 64) & 1 == 0
    }

    /// A fighter's hp after the run's own changes, where that takes no preview. Nothing is read back more often.
    #[inline(always)]
    pub(super) fn hp_so_far(&self, card: Slot) -> Option<i32> {
        let (entity, Machine { changes, first, touched, .. }) = (&self.battle[card], &*self.machine);
        // While auras are worked out, any change to a card may bring its hp down to its maximum.
        let may_be_capped = self.battle.is_modified(card) || entity[Stat::Hp] > entity[Stat::MaxHp];
        if entity.body != Body::Fighter || entity.is_out() || *touched == u64::MAX || may_be_capped {
            return None;
        }
        changes[*first..].iter().try_fold(entity[Stat::Hp], |hp, &Pending { change, target, .. }| {
            match change.verb.row().form {
                Form::Add(Property::Hp) => Some(entity.hp_in_range(hp + i32::from(target == card) * change.number)),
                Form::Add(Property::Attack | Property::Defense) | Form::Effect => Some(hp),
                _ => None,
            }
        })
    }

    pub(in crate::battle) fn has(&self, property: Property, card: Slot) -> bool {
        let preview = self.machine.preview.as_deref().filter(|_| !self.battle.has(card));
        has(preview.unwrap_or(self.battle), &self.machine.activation, property, card)
    }

    #[inline]
    fn needs_preview(&mut self, property: Property, card: Slot) -> bool {
        if property.row().is_wide || !self.battle.has(card) {
            return !property.is_of_the_battle() && self.has_changed(|_| true);
        }
        // Only a verb that is not local can move a card.
        let is_of_its_place =
            matches!(property, Property::Zone | Property::Position | Property::Lane | Property::CanAttack);
        self.has_changed(|it| match it.change.verb.is_local() {
            true => it.target == card && !property.is_steady(),
            false => it.target == card || is_of_its_place,
        })
    }

    /// Whether one of the run's own changes `matters`. If so, the preview has them all.
    #[inline]
    fn has_changed(&mut self, matters: impl Fn(&Pending) -> bool) -> bool {
        let has_changed = self.machine.changes[self.machine.first..].iter().any(matters);
        if has_changed {
            self.update_preview();
        }
        has_changed
    }

    /// What other rules would make of the changes is left out.
    #[inline(never)]
    fn update_preview(&mut self) {
        let Machine { preview, previewed, changes, first, likenesses, .. } = &mut *self.machine;
        let preview = preview.get_or_insert_with(Battle::boxed);
        if previewed.is_none() {
            preview.as_mut().clone_from(self.battle);
        }
        // A change that passes a limit is a fault when it is applied for real.
        modifiers::apply_all(
            preview,
            self.rulebook,
            &changes[previewed.unwrap_or(*first)..],
            likenesses,
            &mut Unlogged,
        );
        *previewed = Some(changes.len());
    }

    #[inline]
    pub fn roll(&mut self, sides: i64) -> Answer<i64> {
        if !(1..=limits::NUMBER.into()).contains(&sides) {
            return refuse_roll(sides);
        }
        let (value, sides) = (self.machine.dice.below(sides as usize) as i32 + 1, sides as i32);
        self.remark(|origin| Happening::Rolled { origin, sides, value });
        Ok(value.into())
    }

    pub fn print(&mut self, line: String) -> Answer<()> {
        self.machine.printed_bytes += line.len().max(1) as u32;
        if self.machine.printed_bytes > limits::BATTLE_PRINTED_BYTES {
            return refuse(format!(
                "one battle printed more than the limit of {} KiB",
                limits::BATTLE_PRINTED_BYTES >> 10
            ));
        }
        self.remark(|origin| Happening::Printed { origin, line });
        Ok(())
    }

    #[inline]
    fn remark(&mut self, happening: impl FnOnce(Origin) -> Happening) {
        let by = self.machine.by;
        if let Some(remarks) = &mut self.machine.remarks {
            std::hint::cold_path();
            remarks.push((by.maker(), happening(by.origin(self.rulebook))));
        }
    }

    /// The changes that follow last this many turns, if they can be undone; with 0, for good.
    pub fn make_last(&mut self, turns: i64) -> Answer<()> {
        if turns < 0 {
            return refuse(format!("a change lasts 1 turn or more, or with 0 for good, and not {turns}"));
        }
        // No battle is longer.
        self.machine.lasts = turns.min(i64::from(limits::ROUNDS) + 1) as u16;
        Ok(())
    }

    /// [`Run::change`] for a local verb that [is usual](crate::catalog::Verb::is_usual), if all else is too. It calls
    /// nothing, not even to make room.
    #[inline(always)]
    pub(super) fn change_if_usual(&mut self, card: Slot, change: &Change, number: i64, needs_meeting: bool) -> bool {
        let Machine { activation, changes, has_strangers, .. } = &*self.machine;
        let is_usual = self.battle.is_usual_target(activation.me(), card)
            && !has_strangers
            && (!needs_meeting || self.is_meeting(card))
            && (-Change::REACH..=Change::REACH).contains(&number)
            && changes.len() < changes.capacity();
        if is_usual {
            self.push_local(card, self.battle[card].holder, *change).change.number = number as i32;
        }
        is_usual
    }

    #[inline(always)]
    fn push_local(&mut self, target: Slot, side: Seat, change: Change) -> &mut Pending {
        let Machine { by, own_side, lasts, changes, touched, .. } = &mut *self.machine;
        let pending = changes.push_mut(Pending { change, target, lasts: *lasts, by: *by, side, own_side: *own_side });
        *touched |= 1 << (target.index() % 64);
        pending
    }

    fn push(&mut self, target: Slot, side: Seat, change: Change) {
        self.push_local(target, side, change);
        if !change.verb.is_local() {
            self.machine.touched = u64::MAX;
        }
    }

    #[inline]
    fn is_meeting(&self, card: Slot) -> bool {
        (card == self.machine.activation.it()) | (card == self.machine.activation.other())
    }

    /// The subject of a change that names another card of the battle is that card's slot.
    #[inline(never)]
    pub fn change(&mut self, card: Slot, change: Change) -> Answer<()> {
        let (real, verb) = (self.battle, change.verb);
        // Most of what comes here is aimed at a player, at a magic card's own side, or at a card that is immune.
        if verb.is_simple() && !self.machine.has_strangers && verb.works_on(real.mode, real[card].body) {
            if !real.is_immune(self.machine.activation.me(), card) || real[card].is_out() {
                self.push(card, real[card].holder, change);
                return Ok(());
            } else if self.machine.remarks.is_none() {
                return Ok(());
            }
        }
        self.unusual_change(card, change)
    }

    #[inline(never)]
    fn unusual_change(&mut self, card: Slot, mut change: Change) -> Answer<()> {
        let (verb, row, real) = (change.verb, change.verb.row(), self.battle);
        if row.reach == Reach::Event {
            let it = self.machine.activation.it();
            self.push(it, real[it].holder, change);
            return Ok(());
        }
        let other = (row.argument == Argument::Other).then(|| Slot::from_index(change.subject as u8));
        let is_new = !real.has(card) || other.is_some_and(|other| !real.has(other));
        let changes_sides = |it: &Pending| it.target == card && it.change.verb.row().raises == Some(Step::Captured);
        let is_previewed = self.has_changed(|it| is_new || Some(it.target) == other || changes_sides(it));
        let battle = self.machine.preview.as_deref().filter(|_| is_previewed).unwrap_or(real);
        // In a step the sides are those that it found, since they decide the order of its changes.
        let side = if self.machine.by.is_in_a_step() { real } else { battle }[card].holder;
        let unfit = match other {
            _ if !verb.works_on(battle.mode, battle[card].body) => {
                Some(lacks(battle, &self.machine.activation, card, verb.word()))
            }
            _ if row.reach == Reach::Meeting && !self.is_meeting(card) => Some(only_in_the_fight(verb.word())),
            Some(other) if battle[other].body != Body::Fighter => {
                Some(format!("`{verb}` takes a monster, not {}", battle[other].body.noun()))
            }
            _ if row.argument == Argument::Named(Topic::Card) => self.objection_to_card(change, row.reach),
            _ => None,
        };
        let is_immune = real.has(card) && real.is_immune(self.machine.by.maker(), card);
        let reason = match unfit {
            Some(reason) if self.machine.is_script => return refuse(reason),
            Some(_) => DropReason::Unfit,
            None if is_immune && !real[card].is_out() => DropReason::MagicImmune,
            None => {
                if let Some(likeness) = other.map(|other| battle.base(other)) {
                    change.number = self.machine.likenesses.len() as i32;
                    self.machine.likenesses.push(likeness);
                }
                self.machine.has_strangers |= !verb.is_local();
                self.push(card, side, change);
                return Ok(());
            }
        };
        let is_private = battle[card].is_hidden();
        self.remark(|origin| {
            let dropped = Happening::Dropped { origin, target: card, change, reason };
            if is_private { Happening::Private(side, Box::new(dropped)) } else { dropped }
        });
        Ok(())
    }

    /// A side can get any card, and a fighter can only become another.
    fn objection_to_card(&self, change: Change, reach: Reach) -> Option<String> {
        let (catalog, card) = (self.catalog(), change.card());
        let fits = reach == Reach::Side || self.rulebook.printed(card).entity.body == Body::Fighter;
        (card.index() >= catalog.cards.len() || !fits)
            .then(|| format!("`{}` takes the id of a monster, and `{}` is none", change.verb, catalog.spelling(card)))
    }
}

#[inline]
fn has(battle: &Battle, activation: &Activation, property: Property, card: Slot) -> bool {
    let is_fighting = || card == activation.it() || card == activation.other();
    property.is_of_the_battle()
        || property.is_of(battle.mode, battle[card].body) && (property != Property::Damage || is_fighting())
}

#[cold]
fn refuse_roll(sides: i64) -> Answer<i64> {
    refuse(format!("a die has 1 to {} sides, not {sides}", grouped(limits::NUMBER as u64)))
}

#[cold]
fn refuse_read(battle: &Battle, activation: &Activation, property: Property, card: Slot) -> Answer<i64> {
    let is_its_sort = property.is_of(battle.mode, battle[card].body);
    refuse(if is_its_sort {
        only_in_the_fight(property.word())
    } else {
        lacks(battle, activation, card, property.word())
    })
}

fn lacks(battle: &Battle, activation: &Activation, card: Slot, what: &str) -> String {
    match battle[card].body {
        Body::Spell if card == activation.me() => {
            format!("in a cast `me` is the magic card, which has no `{what}`; use `target` or `allies`")
        }
        body => format!("this is {}, which has no `{what}`; test its `kind` first", body.noun()),
    }
}

fn only_in_the_fight(what: &str) -> String {
    format!("only `me` and `foe` have `{what}`")
}
