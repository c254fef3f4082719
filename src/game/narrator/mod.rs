//! Tells a battle's happenings in words and numbers, naming the rule behind each change.

mod changes;

use self::changes::Outcome;
use super::event::Cause;
use super::{Event, Fact, RoundResult, Winner};
use crate::battle::{
    BySeat, DropReason, EndReason, Ending, Happening, Move, MoveKind, Origin, Seat, Slot, Source, Strike,
};
use crate::catalog::{Card, CardId, Catalog, Change, EffectId, ElementId, Factor, Form, Step, Topic, Verb, Zone};
use crate::mode::tell_result;
use crate::order::Order;
use crate::text::counted;

/// The events from `mark` on, as `viewer` may know them, or with `None` all.
pub fn narrate(catalog: &Catalog, happenings: &[Happening], mark: usize, viewer: Option<Seat>) -> Vec<Event> {
    Narrator::new(catalog, BySeat::new(|seat| viewer.is_none_or(|viewer| viewer == seat))).narrate(happenings, mark)
}

/// The events from `mark` on, as both players may know them.
pub fn narrate_in_public(catalog: &Catalog, happenings: &[Happening], mark: usize) -> Vec<Event> {
    Narrator::new(catalog, BySeat([false; 2])).narrate(happenings, mark)
}

struct Narrator<'a> {
    catalog: &'a Catalog,
    /// Whose secrets it tells.
    confides: BySeat<bool>,
    /// By slot, as they were at the time.
    cards: [Option<CardId>; Slot::CAPACITY],
    /// What the maker of each aura and each change that lasts was called when that began.
    makers: Vec<((Origin, Slot, Verb), Option<CardId>)>,
}

impl<'a> Narrator<'a> {
    fn new(catalog: &'a Catalog, confides: BySeat<bool>) -> Narrator<'a> {
        Narrator { catalog, confides, cards: [None; _], makers: Vec::new() }
    }

    fn narrate(mut self, happenings: &[Happening], mark: usize) -> Vec<Event> {
        let mut events = Vec::new();
        for (at, happening) in happenings.iter().enumerate() {
            events
                .extend((at >= mark).then(|| self.tell(happening)).flatten().map(|(fact, text)| Event { fact, text }));
            self.remember(happening);
        }
        events
    }

    fn remember(&mut self, happening: &Happening) {
        match *happening {
            Happening::Seated(ref cards) => cards.iter().for_each(|&(slot, id)| self.cards[slot.index()] = Some(id)),
            Happening::Became { card, id } => self.cards[card.index()] = Some(id),
            Happening::Changed { origin, target, change, lasts, .. }
                if lasts > 0 || origin.step == Some(Step::Aura) =>
            {
                self.makers.retain(|&(modifier, _)| modifier != (origin, target, change.verb));
                self.makers.push(((origin, target, change.verb), self.cards[origin.maker.index()]));
            }
            _ => {}
        }
    }

    fn is_kept_from(&self, holder: Seat) -> bool {
        !self.confides[holder]
    }

    fn is_bookkeeping(&self, effect: EffectId) -> bool {
        self.confides != BySeat([true; 2]) && self.catalog.effects[effect].is_hidden
    }

    fn effect_of(change: Change) -> Option<EffectId> {
        (change.verb.argument().topic() == Some(Topic::Effect)).then(|| change.effect())
    }

    fn tell(&self, happening: &Happening) -> Option<(Fact, String)> {
        Some(match *happening {
            Happening::Seated(_) => return None,
            Happening::Private(seat, _) | Happening::Drew { seat, .. } if self.is_kept_from(seat) => return None,
            Happening::Changed { change, .. }
            | Happening::Undone { change, .. }
            | Happening::Dropped { change, .. }
                if Narrator::effect_of(change).is_some_and(|effect| self.is_bookkeeping(effect)) =>
            {
                return None;
            }
            Happening::Changed { change, .. } | Happening::Undone { change, .. }
                if matches!(change.verb.row().form, Form::Add(_)) && change.number == 0 =>
            {
                return None;
            }
            Happening::Private(_, ref happening) => self.tell(happening)?,
            Happening::Became { card, id } => {
                let (name, is_new) = (&self.catalog.cards[id].name, self.cards[card.index()].is_none());
                let text = if is_new { format!("the new {name} is {card}") } else { format!("{card} is now {name}") };
                (Fact::Become { card, id: self.catalog.cards.spelling(id).to_owned() }, text)
            }
            Happening::Shown { card, is_trap } => {
                let name = self.card(card);
                let text = if is_trap { format!("the trap {name} is sprung") } else { format!("{name} is shown") };
                (Fact::Show { cards: vec![card] }, text)
            }
            Happening::HandShown { seat, ref cards } => {
                let mut cards = cards.clone();
                cards.order();
                let names: Vec<String> = cards.iter().map(|&card| self.card(card)).collect();
                let text = if names.is_empty() {
                    format!("{seat} has no hand to show")
                } else {
                    format!("{seat} shows {}", names.join(", "))
                };
                (Fact::Show { cards }, text)
            }
            Happening::Drew { seat, ref cards } => {
                let mut cards = cards.clone();
                cards.order();
                let names: Vec<String> = cards.iter().map(|&card| self.card(card)).collect();
                (Fact::Draw { seat, cards }, format!("{seat} draws {}", names.join(", ")))
            }
            Happening::Overflowed { seat, card } => {
                (Fact::Discard { seat, card }, format!("{seat}'s hand is full, so {} is discarded", self.card(card)))
            }
            Happening::RanOut { seat } => (Fact::EmptyDeck { seat }, format!("{seat} has no card left to draw")),
            Happening::TurnBegan { round, seat, mana } => {
                (Fact::Turn { round, seat, mana }, format!("Turn {round}: {seat} has {mana} mana"))
            }
            Happening::Revealed { round, cards } => {
                let [a, b] = cards.0.map(|card| self.card(card));
                (Fact::Reveal { round, cards }, format!("Round {round}: a plays {a}, b plays {b}"))
            }
            Happening::Moved { round, seat, made, is_face_down: true } if self.is_kept_from(seat) => {
                (Fact::Move { round, seat, made: made.kind.to_string() }, self.headline(round, seat, "lays a trap"))
            }
            Happening::Moved { round, seat, made, is_face_down } => {
                let text = if is_face_down {
                    format!("lays the trap {}", self.card(made.card))
                } else {
                    self.made(seat, made)
                };
                let targets = self.targets(seat, made).into_iter().map(|target| target.unwrap_or(Slot::NONE));
                let mut seen = made;
                seen.targets.iter_mut().zip(targets).for_each(|(place, target)| *place = target);
                (Fact::Move { round, seat, made: seen.to_string() }, self.headline(round, seat, &text))
            }
            Happening::Changed { origin, target, holder, change, before, after, lasts } => {
                let (outcome, lasts) =
                    (Outcome { origin, target, change, before, after }, Some(lasts).filter(|&it| it > 0));
                let (effect, [before, after]) = self.values(outcome);
                let fact = Fact::Change {
                    by: self.cause(origin),
                    card: target,
                    verb: change.verb,
                    effect,
                    before,
                    after,
                    lasts,
                };
                let duration = lasts.map(|turns| format!(", for {}", counted(turns.into(), self.turn_noun())));
                (
                    fact,
                    format!("{}: {}{}", self.rule(origin), self.change(outcome, holder), duration.unwrap_or_default()),
                )
            }
            Happening::Undone { origin, target, change, before, after } => {
                let outcome = Outcome { origin, target, change, before, after };
                let (effect, [before, after]) = self.values(outcome);
                let fact =
                    Fact::Undo { by: self.cause(origin), card: target, verb: change.verb, effect, before, after };
                (fact, format!("{}: {}", self.ended_rule(outcome), self.undoing(outcome)))
            }
            Happening::Dropped { origin, target, change, reason } => {
                let why = match reason {
                    DropReason::Dead => "is dead",
                    DropReason::MagicImmune => "is immune to magic",
                    DropReason::Unfit => "cannot take it",
                    DropReason::CannotFight => "cannot fight that card now",
                };
                let text =
                    format!("{}: {} {why}, so `{}` is dropped", self.rule(origin), self.card(target), change.verb);
                (Fact::Dropped { by: self.cause(origin), card: target, verb: change.verb }, text)
            }
            Happening::Rolled { origin, sides, value } => {
                let text = format!("{}: rolls {value} on a {sides}-sided die", self.rule(origin));
                (Fact::Roll { by: self.cause(origin), sides, value }, text)
            }
            Happening::Printed { origin, ref line } => {
                // One line, so that a script cannot pass its words off as the referee's.
                let text = format!("{} says: {}", self.rule(origin), line.replace('\n', " "));
                (Fact::Print { by: self.cause(origin), line: line.clone() }, text)
            }
            Happening::Struck(strike @ Strike { card, attack, carry, factor, defense, damage, .. }) => {
                (Fact::Damage { card, attack, carry, factor: factor.to_f64(), defense, damage }, self.strike(strike))
            }
            Happening::Hurt { card, before, after } => {
                (Fact::Hurt { card, before, after }, format!("{}: hp {before} → {after}", self.card(card)))
            }
            Happening::Decided { cards, winner, damage, excess, is_marked } => {
                let text = self.result(cards, winner, damage, excess, is_marked);
                (Fact::Result { result: RoundResult::of(winner), damage, excess }, text)
            }
            Happening::Captured { card, by } => {
                (Fact::Capture { card, seat: by }, format!("{by} captures {}", self.card(card)))
            }
            Happening::Left { card } => (Fact::Leave { card }, format!("{} leaves the battle", self.card(card))),
            Happening::Died { card } => (Fact::Death { card }, format!("{} dies", self.card(card))),
            Happening::Ended(ending) => {
                (Fact::End { winner: Winner::of(ending.winner), reason: ending.reason }, self.ending(ending))
            }
        })
    }

    /// A turn of several moves has a headline of its own.
    fn headline(&self, round: u32, seat: Seat, deed: &str) -> String {
        if self.catalog.mode().has_mana() { format!("{seat} {deed}") } else { format!("Round {round}: {seat} {deed}") }
    }

    fn turn_noun(&self) -> &'static str {
        if self.catalog.mode().has_sealed_picks() { "round" } else { "turn" }
    }

    fn card(&self, slot: Slot) -> String {
        self.called(slot, self.cards[slot.index()])
    }

    fn called(&self, slot: Slot, id: Option<CardId>) -> String {
        match id {
            _ if slot.is_player() => format!("player {slot}"),
            Some(id) => format!("{} ({slot})", self.catalog.cards[id].name),
            // A script may aim at a card that it has just made, before that has come.
            None => format!("the new card ({slot})"),
        }
    }

    fn element(&self, element: Option<ElementId>) -> &str {
        element.map_or("no element", |element| &self.catalog.elements[element].name)
    }

    fn source(&self, origin: Origin) -> Source {
        if matches!(origin.source, Source::Effect(effect) if self.is_bookkeeping(effect)) {
            Source::Card
        } else {
            origin.source
        }
    }

    fn cause(&self, origin: Origin) -> Cause {
        let (race, effect) = match self.source(origin) {
            Source::Race(race) => (Some(self.catalog.races.spelling(race).to_owned()), None),
            Source::Effect(effect) => (None, Some(self.catalog.effects.spelling(effect).to_owned())),
            Source::Card => (None, None),
        };
        Cause { card: origin.maker, step: origin.step, it: self.heard(origin), race, effect }
    }

    /// The other card whose event set a rule off, unless that is a secret.
    fn heard(&self, Origin { step, maker, it, .. }: Origin) -> Option<Slot> {
        let is_secret = step == Some(Step::Drawn) && self.is_kept_from(it.origin());
        Some(it).filter(|&it| it != maker && !it.is_player() && !is_secret)
    }

    /// "[died: Imp (b1)] Ghoul (a2), Hunger"
    fn rule(&self, origin: Origin) -> String {
        let heard = self.heard(origin).map(|it| format!(": {}", self.card(it))).unwrap_or_default();
        format!("[{}{heard}] {}", origin.step.unwrap_or(Step::Cast), self.author(origin, self.card(origin.maker)))
    }

    /// Its maker may have become another card since.
    fn ended_rule(&self, Outcome { origin, target, change, .. }: Outcome) -> String {
        let began = self.makers.iter().find(|&&(modifier, _)| modifier == (origin, target, change.verb));
        let maker = began.map_or_else(|| self.card(origin.maker), |&(_, id)| self.called(origin.maker, id));
        let why = if origin.step == Some(Step::Aura) { "aura ends" } else { "wears off" };
        format!("[{why}] {}", self.author(origin, maker))
    }

    fn author(&self, origin: Origin, maker: String) -> String {
        match self.source(origin) {
            Source::Race(race) => format!("{maker}, race {}", self.catalog.races[race].name),
            Source::Effect(effect) => format!("{maker}, {}", self.catalog.effects[effect].name),
            Source::Card => maker,
        }
    }

    fn definition(&self, slot: Slot) -> Option<&'a Card> {
        let is_player = slot.present()?.is_player();
        let id = if is_player { self.catalog.player_id(slot.origin() as usize) } else { self.cards[slot.index()]? };
        Some(self.catalog.definition(id))
    }

    /// `None` for one that is a secret of the mover's hand.
    fn targets(&self, seat: Seat, made: Move) -> Vec<Option<Slot>> {
        let wanted = self.definition(made.card).zip(made.step());
        let wanted = wanted.map_or(&[][..], |(card, step)| card.targets_of(step, Some(made.choice_index())));
        let is_secret = |at: usize| self.is_kept_from(seat) && wanted.get(at).is_some_and(|it| it.zone == Zone::Hand);
        made.targets().enumerate().map(|(at, target)| (!is_secret(at)).then_some(target)).collect()
    }

    fn made(&self, seat: Seat, made: Move) -> String {
        let name = |target: Option<Slot>| target.map_or("a card in hand".to_owned(), |target| self.card(target));
        let targets: Vec<String> = self.targets(seat, made).into_iter().map(name).collect();
        let (targets, card) = (targets.join(" and "), || self.card(made.card));
        let choices = self.definition(made.card).zip(made.step()).map(|(card, step)| card.choices(step));
        let choice = choices.and_then(|choices| choices.get(usize::from(made.choice_index())));
        let ability = choice.map_or("", |choice| &choice.name);
        let aimed = |text: String| if targets.is_empty() { text } else { format!("{text} on {targets}") };
        let chosen = choice.map(|choice| format!(", choosing {}", choice.name)).unwrap_or_default();
        let lane = if made.lane > 0 { format!(" in lane {}", made.lane) } else { String::new() };
        match made.kind {
            MoveKind::Play => format!("plays {}", card()),
            MoveKind::Summon if targets.is_empty() => format!("summons {}{lane}{chosen}", card()),
            MoveKind::Summon => format!("summons {}{lane}{chosen}, aiming at {targets}", card()),
            MoveKind::Attack => format!("attacks {targets} with {}", card()),
            MoveKind::Cast => format!("{}{chosen}", aimed(format!("casts {}", card()))),
            MoveKind::Use if made.card.is_player() => aimed(format!("uses {ability}")),
            MoveKind::Use => aimed(format!("uses {}'s {ability}", card())),
            MoveKind::Choose => format!("chooses {targets}"),
            MoveKind::Pass => "passes".to_owned(),
            MoveKind::End => "ends the turn".to_owned(),
            MoveKind::Concede => "concedes".to_owned(),
        }
    }

    /// "25 + 20 carry = 45, × 2 fire against grass = 90"
    fn strike(&self, strike: Strike) -> String {
        let mut parts = Vec::new();
        if strike.carry != 0 {
            let exact = i64::from(strike.attack) + i64::from(strike.carry);
            parts.push(equation(&format!("{} carry", signed(strike.carry)), exact, strike.carried));
        }
        if strike.factor != Factor::ONE {
            let term = format!(
                "× {} {} against {}",
                strike.factor,
                self.element(strike.element),
                self.element(strike.against)
            );
            parts.push(equation(&term, exact_product(strike.factor, strike.carried), strike.scaled));
        }
        if strike.defense != 0 {
            parts.push(equation(
                &format!("- {} defense", strike.defense),
                (strike.scaled - strike.defense).into(),
                strike.damage,
            ));
        }
        format!("{} deals {} {}", self.card(strike.card), strike.attack, parts.join(", ")).trim_end().to_owned()
    }

    fn result(
        &self,
        cards: BySeat<Slot>,
        winner: Option<Seat>,
        damage: BySeat<i32>,
        excess: i32,
        is_marked: bool,
    ) -> String {
        let seats = winner.map_or(Seat::BOTH, |seat| [seat, seat.other()]);
        let names = seats.map(|seat| self.card(cards[seat]));
        let names = winner.map(|_| names.each_ref().map(String::as_str));
        tell_result(self.catalog.mode(), names, seats.map(|seat| damage[seat]), excess, is_marked)
    }

    fn ending(&self, Ending { winner, reason }: Ending) -> String {
        let loser = winner.map_or("neither player has".to_owned(), |seat| seat.other().to_string());
        let has_no = if winner.is_some() { " has no" } else { " any" };
        let why = match reason {
            EndReason::NoCards => format!("{loser}{has_no} cards left"),
            EndReason::NoLife => format!("{loser}{has_no} hp left"),
            EndReason::NoMonsters => format!("{loser}{has_no} monsters left"),
            EndReason::RoundLimit => {
                let noun = if self.catalog.mode().has_mana() { "turn" } else { "round" };
                format!("the limit of {} is reached", counted(self.catalog.rules.max_rounds.into(), noun))
            }
            EndReason::Card if winner.is_some() => "a rule gave it the win".to_owned(),
            EndReason::Card => "rules gave both players the win".to_owned(),
            EndReason::Conceded => format!("{loser} conceded"),
            EndReason::Forfeit => format!("{loser} did not move in time"),
        };
        winner.map_or_else(|| format!("The battle is a draw: {why}"), |seat| format!("{seat} wins the battle: {why}"))
    }
}

fn signed(number: i32) -> String {
    format!("{} {}", if number < 0 { '-' } else { '+' }, number.abs())
}

fn exact_product(factor: Factor, number: i32) -> i64 {
    i64::from(number) * i64::from(factor.thousandths()) / 1000
}

/// "10 - 15 = -5, held to 0"
fn equation(left: &str, exact: i64, held: i32) -> String {
    if exact == i64::from(held) { format!("{left} = {held}") } else { format!("{left} = {exact}, held to {held}") }
}
