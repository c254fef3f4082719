//! Tells a battle's happenings in words and numbers, naming the rule behind each change.

use serde_json::Value;

use super::event::Cause;
use super::{Event, Fact, RoundResult, Winner};
use crate::battle::{
    BySeat, DropReason, EndReason, Ending, Happening, Move, Origin, Seat, Slot, Source, Strike, Table,
};
use crate::catalog::{Argument, Catalog, Change, ElementId, Factor, Keyword, ModeKind, Step, Verb};
use crate::text::counted;

/// `table` is the battle's, at any time: it only tells which card is in which slot.
pub fn narrate(catalog: &Catalog, table: &Table, happenings: &[Happening]) -> Vec<Event> {
    let narrator = Narrator { catalog, table };
    let event = |happening| {
        let (fact, text) = narrator.tell(happening);
        Event { fact, text }
    };
    happenings.iter().map(event).collect()
}

struct Narrator<'a> {
    catalog: &'a Catalog,
    table: &'a Table,
}

impl Narrator<'_> {
    fn tell(&self, happening: &Happening) -> (Fact, String) {
        match *happening {
            Happening::Drew { seat, ref cards } => {
                let mut cards = cards.clone();
                cards.sort_unstable();
                let names: Vec<String> = cards.iter().map(|&card| self.card(card)).collect();
                (Fact::Draw { seat, cards }, format!("{seat} draws {}", names.join(", ")))
            }
            Happening::Revealed { round, cards } => {
                let [a, b] = cards.0.map(|card| self.card(card));
                (Fact::Reveal { round, cards }, format!("Round {round}: a plays {a}, b plays {b}"))
            }
            Happening::Moved { round, seat, made } => (
                Fact::Move { round, seat, made: made.to_string() },
                format!("Round {round}: {seat} {}", self.made(made)),
            ),
            Happening::Changed { origin, target, holder, change, before, after } => {
                let names_effect = matches!(change.verb.argument(), Argument::Effect | Argument::EffectAndNumber);
                let effect = names_effect.then(|| self.catalog.effects.spelling(change.effect()).to_owned());
                let value = |gauge: Option<i32>| match gauge {
                    Some(id) if change.verb == Verb::SetElement => {
                        self.catalog.elements.spelling(ElementId(id as u16)).into()
                    }
                    gauge => Value::from(gauge),
                };
                let (by, verb) = (self.cause(origin), change.verb);
                let fact = Fact::Change { by, card: target, verb, effect, before: value(before), after: value(after) };
                let whom = if target == origin.maker { "it".to_owned() } else { self.card(target) };
                (fact, format!("{}: {}", self.rule(origin), self.change(&whom, holder, change, before, after)))
            }
            Happening::Dropped { origin, target, change, reason } => {
                let why = if reason == DropReason::Dead { "dead" } else { "immune to magic" };
                let text =
                    format!("{}: {} is {why}, so `{}` is dropped", self.rule(origin), self.card(target), change.verb);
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
        }
    }

    fn card(&self, slot: Slot) -> String {
        format!("{} ({slot})", self.catalog.cards[self.table[slot].card()].name)
    }

    fn element(&self, element: ElementId) -> &str {
        &self.catalog.elements[element].name
    }

    fn cause(&self, Origin { step, maker, source }: Origin) -> Cause {
        let (race, effect) = match source {
            Source::Race(race) => (Some(self.catalog.races.spelling(race).to_owned()), None),
            Source::Effect(effect) => (None, Some(self.catalog.effects.spelling(effect).to_owned())),
            Source::Card => (None, None),
        };
        Cause { card: maker, step, race, effect }
    }

    fn rule(&self, Origin { step, maker, source }: Origin) -> String {
        let step = step.map_or("cast", Step::word);
        match source {
            Source::Race(race) => format!("[{step}] {}, race {}", self.card(maker), self.catalog.races[race].name),
            Source::Effect(effect) => format!("[{step}] {}, {}", self.card(maker), self.catalog.effects[effect].name),
            Source::Card => format!("[{step}] {}", self.card(maker)),
        }
    }

    fn made(&self, made: Move) -> String {
        match made {
            Move::Play(card) => format!("plays {}", self.card(card)),
            Move::Summon(card) => format!("summons {}", self.card(card)),
            Move::Attack(card, target) => format!("attacks {} with {}", self.card(target), self.card(card)),
            Move::Cast(card, Some(target)) => format!("casts {} on {}", self.card(card), self.card(target)),
            Move::Cast(card, None) => format!("casts {}", self.card(card)),
            Move::Pass => "passes".to_owned(),
            Move::Concede => "concedes".to_owned(),
        }
    }

    fn change(&self, whom: &str, holder: Seat, change: Change, before: Option<i32>, after: Option<i32>) -> String {
        let (was, is) = (before.unwrap_or(0), after.unwrap_or(0));
        let its = |what: &str| if whom == "it" { format!("its {what}") } else { format!("{whom}'s {what}") };
        let effect = || &self.catalog.effects[change.effect()].name;
        let sum =
            || equation(&format!("{was} {}", signed(change.number)), i64::from(was) + i64::from(change.number), is);
        let product = || equation(&format!("{was} × {}", change.factor()), exact_product(change.factor(), was), is);
        match change.verb {
            Verb::AddAttack => format!("{} {}", its("attack"), sum()),
            Verb::ScaleAttack => format!("{} {}", its("attack"), product()),
            Verb::AddDamage => format!("{} {}", its("damage"), sum()),
            Verb::ScaleDamage => format!("{} {}", its("damage"), product()),
            Verb::AddHp => format!("{} {}", its("hp"), sum()),
            Verb::AddMaxHp => format!("{} {}", its("max hp"), sum()),
            Verb::AddDefense => format!("{} {}", its("defense"), sum()),
            Verb::Carry => format!("{holder}'s carry {}", sum()),
            Verb::SetElement if was == is => format!("{whom} stays {}", self.element(change.element())),
            Verb::SetElement => {
                format!(
                    "{whom} turns from {} to {}",
                    self.element(ElementId(was as u16)),
                    self.element(change.element())
                )
            }
            Verb::Grant | Verb::Stack | Verb::RemoveEffect => match (before, after) {
                (None, None) => format!("{whom} has no {} to lose", effect()),
                (None, Some(0)) => format!("{whom} gains {}", effect()),
                (None, Some(amount)) => format!("{whom} gains {} {amount}", effect()),
                (Some(_), None) => format!("{whom} loses {}", effect()),
                _ if change.verb == Verb::Grant => format!("{whom} already has {}", effect()),
                _ => format!("{} {}", its(effect()), sum()),
            },
            Verb::ClearEffects if was == 0 => format!("{whom} has no effects to lose"),
            Verb::ClearEffects => format!("{whom} loses {}", if was == 1 { "its effect" } else { "all its effects" }),
            Verb::Leave => format!("{whom} will leave the battle"),
            Verb::Lose => format!("{whom} will lose this round"),
            Verb::Summon => format!("{whom} {} the field", if was == is { "is already on" } else { "moves to" }),
            Verb::Withdraw => format!("{whom} {} reserve", if was == is { "is already in" } else { "goes back to" }),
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
        let Some(seat) = winner else {
            return match self.catalog.mode() {
                ModeKind::Clash if is_marked => "A tie: both cards are marked to lose".to_owned(),
                ModeKind::Clash => format!("A tie, {} to {}", damage[Seat::A], damage[Seat::B]),
                ModeKind::Field if is_marked => "Both monsters fall".to_owned(),
                ModeKind::Field => "Both monsters still stand".to_owned(),
            };
        };
        let (won, lost) = (self.card(cards[seat]), self.card(cards[seat.other()]));
        match self.catalog.mode() {
            ModeKind::Clash if is_marked => format!("{won} wins, as {lost} is marked to lose"),
            ModeKind::Clash => format!("{won} wins, {} to {}", damage[seat], damage[seat.other()]),
            ModeKind::Field => format!("{won} wins, with {excess} damage to spare"),
        }
    }

    fn ending(&self, Ending { winner, reason }: Ending) -> String {
        let loser = winner.map_or("neither player has".to_owned(), |seat| seat.other().to_string());
        let has_no = if winner.is_some() { " has no" } else { " any" };
        let why = match reason {
            EndReason::NoCards => format!("{loser}{has_no} cards left"),
            EndReason::NoMonsters => format!("{loser}{has_no} monsters left"),
            EndReason::RoundLimit => {
                format!("the limit of {} is reached", counted(self.catalog.rules.max_rounds.into(), "round"))
            }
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
