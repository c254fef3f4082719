//! What a change did, and what its end undid.

use serde_json::Value;

use super::{Narrator, equation, exact_product, signed};
use crate::battle::{Origin, Seat, Slot};
use crate::catalog::{Argument, Change, ElementId, Form, Property, Reach, Step, Topic};

/// A change, with what it was about before and after.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub origin: Origin,
    pub target: Slot,
    pub change: Change,
    pub before: Option<i32>,
    pub after: Option<i32>,
}

impl Narrator<'_> {
    /// For JSON: the effect that it names, and what it is about before and after.
    pub(super) fn values(&self, Outcome { change, before, after, .. }: Outcome) -> (Option<String>, [Value; 2]) {
        let value = |gauge: Option<i32>| match gauge {
            Some(id) if change.verb.argument().topic() == Some(Topic::Element) => {
                Topic::Element.spelling(self.catalog, id.into()).into()
            }
            gauge => Value::from(gauge),
        };
        (
            Narrator::effect_of(change).map(|effect| self.catalog.effects.spelling(effect).to_owned()),
            [before, after].map(value),
        )
    }

    fn argument(&self, change: Change) -> String {
        match (change.verb.argument(), change.verb.argument().topic()) {
            (Argument::Other, _) => self.card(Slot::from_index(change.subject as u8)),
            (_, Some(Topic::Element)) => self.element(change.element()).to_owned(),
            (_, Some(Topic::Effect)) => self.catalog.effects[change.effect()].name.clone(),
            (_, Some(Topic::Card)) => self.catalog.cards[change.card()].name.clone(),
            (_, Some(topic)) => topic.spelling(self.catalog, change.subject.into()).to_owned(),
            (_, None) => change.number.to_string(),
        }
    }

    fn whom(&self, Outcome { origin, target, .. }: Outcome) -> String {
        if target == origin.maker { "it".to_owned() } else { self.card(target) }
    }

    fn its(&self, outcome: Outcome, what: &str) -> String {
        if outcome.target == outcome.origin.maker {
            format!("its {what}")
        } else {
            format!("{}'s {what}", self.whom(outcome))
        }
    }

    pub(super) fn change(
        &self,
        outcome @ Outcome { origin, change, before, after, .. }: Outcome,
        holder: Seat,
    ) -> String {
        let (row, whom, what) = (change.verb.row(), self.whom(outcome), self.argument(change));
        let (was, is) = (before.unwrap_or(0), after.unwrap_or(0));
        let subject = |noun: &str| match row.reach {
            Reach::Side => format!("{holder}'s {noun}"),
            Reach::Event => format!("the damage to {whom} is"),
            Reach::Body(_) | Reach::Meeting => self.its(outcome, noun),
        };
        // Several auras may begin at once, so the one that is told need not account for all the difference.
        let worked = |term: String, exact: i64| match origin.step {
            Some(Step::Aura) => format!("{term}, now {is}"),
            // The change went in beneath auras or changes that last.
            _ if row.layer.is_some() && i64::from(is) != exact && (2..crate::catalog::limits::NUMBER).contains(&is) => {
                format!("{term}, now {is}")
            }
            _ => equation(&format!("{was} {term}"), exact, is),
        };
        let sum = || worked(signed(change.number), i64::from(was) + i64::from(change.number));
        match (row.form, before, after) {
            (Form::Add(property), ..) => format!("{} {}", subject(property.row().noun), sum()),
            (Form::Scale(property), ..) => {
                format!(
                    "{} {}",
                    subject(property.row().noun),
                    worked(format!("× {}", change.factor()), exact_product(change.factor(), was))
                )
            }
            (Form::Set(property), ..) => format!("{} {was} is set to {is}", subject(property.row().noun)),
            (Form::Effect, None, None) => format!("{whom} has no {what} to lose"),
            (Form::Effect, None, Some(0)) => format!("{whom} gains {what}"),
            (Form::Effect, None, Some(amount)) => format!("{whom} gains {what} {amount}"),
            (Form::Effect, Some(_), None) => format!("{whom} loses {what}"),
            (Form::Effect, ..) if row.argument == Argument::EffectAndNumber => format!("{} {}", subject(&what), sum()),
            (Form::Effect | Form::Other, ..) => {
                let is_element = change.verb.argument().topic() == Some(Topic::Element);
                let was = if is_element {
                    self.element(before.map(|id| ElementId(id as u16))).to_owned()
                } else {
                    was.to_string()
                };
                let event = origin.step.map_or("", |step| step.row().event).to_owned();
                let fillings = [
                    ("it", whom),
                    ("event", event),
                    ("side", holder.to_string()),
                    ("what", what),
                    ("was", was),
                    ("is", is.to_string()),
                ];
                let fill = |part: &str| {
                    fillings.iter().find(|(name, _)| *name == part).map_or(part.to_owned(), |it| it.1.clone())
                };
                row.told[usize::from(before.is_some() && before == after)].split(['{', '}']).map(fill).collect()
            }
        }
    }

    pub(super) fn undoing(&self, outcome @ Outcome { change, before, after, .. }: Outcome) -> String {
        let (whom, what, is) = (self.whom(outcome), self.argument(change), after.unwrap_or(0));
        // Other modifiers may hold still, so the number need not be what it once was.
        let now = |property: Property| format!("{} is {is}", self.its(outcome, property.row().noun));
        match (change.verb.row().form, change.verb.argument().topic()) {
            (Form::Add(property), _) => format!("{} without the {}", now(property), signed(change.number)),
            (Form::Scale(property), _) => format!("{} without the × {}", now(property), change.factor()),
            (Form::Set(property), _) => format!("{}, and no longer set to {}", now(property), change.number),
            (Form::Effect, _) => match (before, after) {
                (Some(_), None) => format!("{whom} loses {what}"),
                (None, None) => format!("{whom} is still without {what}"),
                (None, Some(_)) => format!("{whom} has {what} again"),
                _ if before == after => format!("{whom} still has {what}"),
                _ => format!("{} is {is}", self.its(outcome, &what)),
            },
            (Form::Other, Some(Topic::Element)) => match after {
                Some(id) => format!("{whom} is {} now", self.element(Some(ElementId(id as u16)))),
                None => format!("{whom} has no element now"),
            },
            (Form::Other, Some(_)) if is == 0 => format!("{whom} loses {what}"),
            (Form::Other, Some(_)) => format!("{whom} still has {what}"),
            (Form::Other, None) => format!("`{}` no longer holds for {whom}", change.verb),
        }
    }
}
