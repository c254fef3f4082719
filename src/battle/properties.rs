//! What each property reads. A text goes by its index, and a list of cards is put among `items`.

use super::machine::Activation;
use super::{Battle, Positions, Rulebook, Slot, Stat};
use crate::catalog::{Body, EffectId, Flag, Id, Keyword, Kind, Property, TagId, Topic, Zone};

/// `argument` is the index of what a method's argument names.
#[inline(always)]
pub(super) fn read(
    battle: &Battle,
    rulebook: &Rulebook,
    activation: &Activation,
    (property, argument): (Property, usize),
    card: Slot,
    items: &mut Vec<i64>,
) -> i64 {
    let entity = &battle[card];
    let index = |id: Option<usize>| id.map_or(Topic::NONE, |index| index as i64);
    match property {
        Property::Id | Property::Name => entity.card.0.into(),
        Property::Kind if entity.body == Body::Player => Topic::NONE,
        Property::Kind => (if entity.is_magic { Kind::Magic } else { Kind::Monster }) as i64,
        Property::Race => index(rulebook.printed(entity.card).race.map(Id::index)),
        Property::Element => index(entity.element().map(Id::index)),
        Property::Attack => entity[Stat::Attack].into(),
        Property::Damage => entity[Stat::Damage].into(),
        Property::Hp => entity[Stat::Hp].into(),
        Property::MaxHp => entity[Stat::MaxHp].into(),
        Property::Defense => entity[Stat::Defense].into(),
        Property::Cost => entity[Stat::Cost].into(),
        Property::Lane | Property::Position if entity.position == Positions::NOWHERE => 0,
        Property::Lane => i64::from(entity.lane) + 1,
        Property::Position => i64::from(battle.place_in_lane(entity)) + 1,
        Property::CanAttack => battle.can_attack(card).into(),
        Property::IsActive => entity.is_active().into(),
        Property::IsDead => (entity[Stat::Hp] == 0).into(),
        Property::IsAlly => (entity.holder == battle[activation.me()].holder).into(),
        Property::Zone => battle.zone(card) as i64,
        Property::HasEffect => battle.amount_of(card, EffectId::from_index(argument)).is_some().into(),
        Property::Stacks => battle.amount_of(card, EffectId::from_index(argument)).unwrap_or(0).into(),
        Property::HasTag => {
            rulebook.catalog().definition(entity.card).tags.contains(&TagId::from_index(argument)).into()
        }
        Property::HasFlag => entity.has_flag(Flag::ALL[argument]).into(),
        Property::Carry => battle.carry[entity.holder].into(),
        Property::Neighbours => neighbours(battle, card, items),
        Property::Mana => battle.mana[entity.holder].into(),
        Property::MaxMana => battle.max_mana[entity.holder].into(),
        Property::HasTurn => (battle.mover == entity.holder).into(),
        Property::HandSize => battle.stocks[entity.holder].hand.len() as i64,
        Property::DeckSize => battle.stocks[entity.holder].deck.len() as i64,
        Property::Hand => in_zone(battle, card, Zone::Hand, items),
        Property::Deck => in_zone(battle, card, Zone::Deck, items),
        Property::Used => in_zone(battle, card, Zone::Used, items),
        Property::Round => i64::from(battle.rounds) + 1,
        Property::Result => index(activation.situation.verdict().map(|verdict| verdict as usize)),
        Property::Role => index(activation.situation.role().map(|role| role as usize)),
        Property::Excess | Property::Points => activation.points.into(),
    }
}

/// The number that a property is, if programs may read it with no more ado.
pub(super) fn stat_of(property: Property) -> Option<Stat> {
    let stats = [
        (Property::Attack, Stat::Attack),
        (Property::Hp, Stat::Hp),
        (Property::MaxHp, Stat::MaxHp),
        (Property::Defense, Stat::Defense),
        (Property::Cost, Stat::Cost),
    ];
    stats.into_iter().find(|&(known, _)| known == property).map(|(_, stat)| stat)
}

/// In the order of their slots, which tells nothing of how they were drawn.
#[inline(never)]
fn in_zone(battle: &Battle, player: Slot, zone: Zone, items: &mut Vec<i64>) -> i64 {
    list(items, battle.slots().filter(|&slot| battle[slot].holder == player.origin() && battle.zone(slot) == zone))
}

#[inline(never)]
fn neighbours(battle: &Battle, card: Slot, items: &mut Vec<i64>) -> i64 {
    let line = &battle.lines[battle[card].holder];
    list(items, line.among(line.active & battle.beside(&battle[card])))
}

fn list(items: &mut Vec<i64>, cards: impl Iterator<Item = Slot>) -> i64 {
    let start = items.len();
    items.extend(cards.map(|card| card.index() as i64));
    super::program::List::new(start, items.len()).0
}
