//! Tests, quantities and selections. `None` is for a rule that stops, as it names a target that is absent.

use super::{Event, Model};
use crate::battle::{BySeat, Slot};
use crate::catalog::{
    Body, CardTest, Comparison, Extreme, Measure, Numbers, Property, Quantity, Rule, Selection, Selector, Target,
    TargetSide, Test, Zone,
};
use crate::rng::Rng;

/// The battle as one rule of `me` finds it.
pub struct Reading<'a> {
    pub model: &'a Model<'a>,
    pub me: Slot,
    pub event: Event,
    pub amount: i32,
    pub numbers: &'a Numbers,
}

fn all<T>(items: &[T], holds: impl Fn(&T) -> Option<bool>) -> Option<bool> {
    items.iter().try_fold(true, |so_far, item| if so_far { holds(item) } else { Some(false) })
}

/// Whether all of `wanted` hold, and not all of `unwanted` if there are any.
fn all_but<T>(wanted: &[T], unwanted: &[T], holds: impl Fn(&T) -> Option<bool>) -> Option<bool> {
    Some(all(wanted, &holds)? && (unwanted.is_empty() || !all(unwanted, &holds)?))
}

fn compare(left: i64, comparison: Comparison, right: i64) -> bool {
    match comparison {
        Comparison::Exactly => left == right,
        Comparison::AtLeast => left >= right,
        Comparison::AtMost => left <= right,
        Comparison::Above => left > right,
        Comparison::Below => left < right,
    }
}

impl Reading<'_> {
    pub fn fires(&self, rule: &Rule) -> Option<bool> {
        all_but(&rule.when, &rule.unless, |test| match test {
            Test::Card(who, test) => self.passes(self.single(*who)?, test),
            Test::Result(verdicts) => Some(verdicts.contains(&self.event.verdict.unwrap())),
            Test::Role(roles) => Some(roles.contains(&self.event.role.unwrap())),
            Test::Number(left, comparison, right) => {
                Some(compare(self.number(left)?, *comparison, self.number(right)?))
            }
        })
    }

    fn single(&self, selector: Selector) -> Option<Slot> {
        let side = self.model[self.me].holder;
        match selector {
            Selector::Me => Some(self.me),
            Selector::It => Some(self.event.it),
            Selector::Foe | Selector::Target | Selector::Cause => self.event.others[0],
            Selector::SecondTarget => self.event.others[1],
            Selector::ThirdTarget => self.event.others[2],
            Selector::Player => Some(Slot::player(side)),
            Selector::Opponent => Some(Slot::player(side.other())),
            group => panic!("the model does not know `{group}` as one card"),
        }
    }

    fn passes(&self, slot: Slot, test: &CardTest) -> Option<bool> {
        let (model, card) = (self.model, self.model.card(slot));
        Some(match test {
            CardTest::Id(ids) => ids.contains(&model[slot].base.id),
            CardTest::Side(side) => (model[slot].holder == model[self.me].holder) == (*side == TargetSide::Ally),
            CardTest::Kind(kinds) => !slot.is_player() && kinds.contains(&card.kind),
            CardTest::Race(races) => card.race.is_some_and(|race| races.contains(&race)),
            CardTest::Element(elements) => model.looks(slot).element.is_some_and(|it| elements.contains(&it)),
            CardTest::Effect(effects) => model.looks(slot).effects.iter().any(|(effect, _)| effects.contains(effect)),
            CardTest::Tag(tags) => card.tags.iter().any(|tag| tags.contains(tag)),
            CardTest::Flag(flags) => flags.iter().any(|&flag| model.has_flag(slot, flag)),
            CardTest::Zone(zones) => !slot.is_player() && zones.contains(&model[slot].zone),
            CardTest::Number(measure, comparison, bound) => match self.measure(slot, *measure) {
                Some(number) => compare(number, *comparison, self.number(bound)?),
                None => false,
            },
            CardTest::Extreme(measure, _) => self.measure(slot, *measure).is_some(),
        })
    }

    /// `None` if the card lacks it.
    fn measure(&self, slot: Slot, Measure { property, effect }: Measure) -> Option<i64> {
        let (model, piece, looks) = (self.model, &self.model[slot], self.model.looks(slot));
        let number = match property {
            _ if !property.is_of(model.catalog.mode(), piece.body) => return None,
            Property::Attack => looks.attack,
            Property::Damage => *model.damage.get(&slot)?,
            Property::Hp => piece.hp,
            Property::MaxHp => looks.max_hp,
            Property::Defense => looks.defense,
            Property::Cost => looks.cost,
            Property::Lane => piece.position.map_or(0, |_| piece.lane as i32 + 1),
            Property::Position => model.place_in_lane(slot).unwrap_or(0) as i32,
            Property::Mana => model.mana[piece.holder],
            Property::MaxMana => model.max_mana[piece.holder],
            Property::HandSize => model.cards_in(piece.holder, Zone::Hand).len() as i32,
            Property::DeckSize => model.cards_in(piece.holder, Zone::Deck).len() as i32,
            Property::Stacks => looks.effects.iter().find(|it| Some(it.0) == effect).map_or(0, |it| it.1),
            Property::Carry => model.carry[piece.holder],
            other => panic!("the model does not know `{other}`"),
        };
        Some(number.into())
    }

    pub fn number(&self, quantity: &Quantity) -> Option<i64> {
        Some(match quantity {
            Quantity::Fixed(number) => (*number).into(),
            Quantity::Amount => self.amount.into(),
            Quantity::Named(name) => self.numbers.get(name).unwrap().into(),
            Quantity::Battle(Property::Round) => i64::from(self.model.rounds) + 1,
            Quantity::Battle(Property::Excess | Property::Points) => self.event.points.into(),
            Quantity::Battle(other) => panic!("the model does not know `{other}`"),
            Quantity::Of(who, measure) => self.measure(self.single(*who)?, *measure).unwrap_or(0),
            Quantity::Count(selection) => self.select(selection, &mut BySeat::default())?.len() as i64,
            Quantity::Negated(inner) => -self.number(inner)?,
            Quantity::Product(factors) => self.number(&factors[0])? * self.number(&factors[1])?,
            Quantity::Quotient(inner, divisor) => self.number(inner)? / i64::from(*divisor),
        })
    }

    /// All that the selector could name, before any test or roll.
    fn candidates(&self, selector: Selector, zones: &[Zone]) -> Vec<Slot> {
        let (model, me) = (self.model, &self.model[self.me]);
        let Some(group) = selector.row().group else { return Vec::from_iter(self.single(selector)) };
        let mut cards = model.held(if group.is_own { me.holder } else { me.holder.other() }, me.holder, |slot| {
            let (card, is_beside) = (&model[slot], |(own, other): (usize, usize)| own.abs_diff(other) == 1);
            let is_there = match zones {
                [] => card.body == Body::Fighter && model.is_in_play(slot),
                zones => !slot.is_player() && zones.contains(&card.zone),
            };
            is_there
                && (group.has_me || slot != self.me)
                && (!group.is_adjacent
                    || (me.lane == card.lane && me.position.zip(card.position).is_some_and(is_beside)))
                && !(group.is_random && model.is_dying(slot))
        });
        if !zones.is_empty() {
            cards.sort_by_key(|slot| slot.relative_to(me.holder));
        }
        cards
    }

    pub fn select(&self, selection: &Selection, dice: &mut BySeat<Rng>) -> Option<Vec<Slot>> {
        let mut groups = Vec::new();
        for &selector in &selection.selectors {
            let mut passing = Vec::new();
            for card in self.candidates(selector, selection.zones()) {
                let passes = all_but(&selection.filter, &selection.except, |test| self.passes(card, test))?;
                passing.extend(passes.then_some(card));
            }
            groups.push(passing);
        }
        for test in &selection.filter {
            let &CardTest::Extreme(measure, end) = test else { continue };
            let numbers = groups.iter().flatten().filter_map(|&card| self.measure(card, measure));
            let extreme = if end == Extreme::Highest { numbers.max() } else { numbers.min() };
            groups.iter_mut().for_each(|cards| cards.retain(|&card| self.measure(card, measure) == extreme));
        }
        let mut chosen = Vec::new();
        for (selector, mut cards) in selection.selectors.iter().zip(groups) {
            if selector.row().group.is_some_and(|group| group.is_random) && !cards.is_empty() {
                cards = vec![cards[dice[self.model[self.me].holder].below(cards.len())]];
            }
            cards.retain(|card| !chosen.contains(card));
            chosen.extend(cards);
        }
        Some(chosen)
    }

    pub fn fits(&self, slot: Slot, target: &Target) -> bool {
        let (card, is_ally) = (&self.model[slot], self.model[slot].holder == self.model[self.me].holder);
        (target.has_players || !slot.is_player())
            && card.zone == target.zone
            && (target.side == TargetSide::Any || is_ally == (target.side == TargetSide::Ally))
            && target.position.is_none_or(|position| card.position == Some(position.into()))
            && !(slot == self.me && self.model.is_put_away(slot))
            && all(&target.filter, |test| self.passes(slot, test)) == Some(true)
    }
}
