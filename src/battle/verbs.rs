//! What each verb does. None of them has to mind modifiers: `modifiers` lifts those around it.

use super::entity::{Held, Likeness};
use super::pending::Pending;
use super::table::TooManyEffects;
use super::{Battle, Event, Happening, Log, Positions, Rulebook, Seat, Slot, Stat, modifiers};
use crate::catalog::limits::{self, NUMBER};
use crate::catalog::{Argument, CardId, EffectId, Step, Verb, Zone};
use crate::order::Order;

/// `likenesses` are those of the cards that changes name, as they were when the change was made.
///
/// This is copied into the hot loops, so a verb that takes more than a line has a function that is not.
#[inline(always)]
pub(super) fn perform<L: Log>(
    battle: &mut Battle,
    rulebook: &Rulebook,
    pending: &Pending,
    likenesses: &[Likeness],
    log: &mut L,
) -> Result<(), TooManyEffects> {
    let (&Pending { ref change, target, .. }, number) = (pending, pending.change.number);
    let entity = &mut battle[target];
    let mut adjust =
        |stat: Stat, least: i32, adjust: &dyn Fn(i32) -> i32| entity[stat] = adjust(entity[stat]).clamp(least, NUMBER);
    match change.verb {
        Verb::AddAttack => adjust(Stat::Attack, 0, &|attack| attack + number),
        Verb::AddDamage => adjust(Stat::Damage, 0, &|damage| damage + number),
        Verb::ScaleAttack => entity[Stat::Attack] = change.factor().times(entity[Stat::Attack]),
        Verb::ScaleDamage => entity[Stat::Damage] = change.factor().times(entity[Stat::Damage]),
        Verb::SetAttack => adjust(Stat::Attack, 0, &|_| number),
        Verb::AddDefense => adjust(Stat::Defense, 0, &|defense| defense + number),
        Verb::ScaleDefense => entity[Stat::Defense] = change.factor().times(entity[Stat::Defense]),
        Verb::SetDefense => adjust(Stat::Defense, 0, &|_| number),
        Verb::AddMaxHp => adjust(Stat::MaxHp, 1, &|most| most + number),
        Verb::SetMaxHp => adjust(Stat::MaxHp, 1, &|_| number),
        Verb::AddCost => adjust(Stat::Cost, 0, &|cost| cost + number),
        Verb::SetCost => adjust(Stat::Cost, 0, &|_| number),
        Verb::AddMana => battle.mana[pending.side] = (battle.mana[pending.side] + number).clamp(0, NUMBER),
        Verb::AddMaxMana => {
            let max_mana = &mut battle.max_mana[pending.side];
            *max_mana = (*max_mana + number).clamp(0, rulebook.rules.resources.max_mana);
        }
        Verb::ExtraAttack => entity.attacks = entity.attacks.saturating_add((entity.zone == Zone::Field).into()),
        Verb::AddHp => battle.set_hp::<L>(rulebook, target, battle[target][Stat::Hp] + number, pending.by.maker()),
        Verb::SetHp => battle.set_hp::<L>(rulebook, target, number, pending.by.maker()),
        Verb::Carry => battle.carry[pending.side] = (battle.carry[pending.side] + number).clamp(-NUMBER, NUMBER),
        Verb::AddPoints => battle.points = (battle.points + number).clamp(0, NUMBER),
        Verb::ScalePoints => battle.points = change.factor().times(battle.points),
        Verb::Cancel => entity.is_cancelled = true,
        Verb::Lose => entity.loses = true,
        Verb::Leave if entity.is_put_away() => {}
        Verb::Leave => {
            (entity.leaves, entity.cause) = (true, pending.by.maker());
            battle.has_dying = true;
        }
        Verb::SetElement => {
            entity.set_element(change.element());
            battle.reindex(rulebook, target);
        }
        Verb::AddFlag => {
            entity.added_flags |= change.flag().bit();
            battle.reindex(rulebook, target);
        }
        Verb::ClearEffects => {
            if std::mem::take(&mut entity.effect_count) > 0 {
                battle.reindex(rulebook, target);
            }
        }
        Verb::Grant => {
            let usual = || rulebook.catalog().effects[change.effect()].amount;
            set_amount(battle, rulebook, target, change.effect(), move |had| Some(had.unwrap_or_else(usual)))?;
        }
        Verb::Stack => set_amount(battle, rulebook, target, change.effect(), move |had| {
            Some((had.unwrap_or(0) + number).min(NUMBER)).filter(|&amount| amount > 0)
        })?,
        Verb::RemoveEffect => set_amount(battle, rulebook, target, change.effect(), |_| None)?,
        Verb::Summon => summon(battle, rulebook, target),
        Verb::Withdraw => withdraw(battle, target),
        Verb::Spawn | Verb::SpawnCopy | Verb::SpawnInHand => spawn(battle, rulebook, pending, likenesses, log),
        Verb::Transform => reprint(battle, rulebook, target, change.card()),
        Verb::Copy => transform(battle, rulebook, target, &likenesses[number as usize]),
        Verb::CopyEffects => copy_effects(battle, rulebook, target, &likenesses[number as usize])?,
        Verb::Revive => {
            if entity.zone == Zone::Dead {
                renew(battle, rulebook, target, true);
            }
        }
        Verb::ReturnToHand => match entity.zone {
            Zone::Field | Zone::Reserve | Zone::Dead if !entity.can_hide => renew(battle, rulebook, target, false),
            Zone::Field | Zone::Reserve | Zone::Dead | Zone::Used => take_back(battle, rulebook, target, log),
            Zone::Deck | Zone::Hand | Zone::Trap | Zone::Gone => {}
        },
        Verb::TakeControl => take_control(battle, rulebook, (target, pending.own_side), pending.by.maker(), log),
        Verb::Strike => order_strike(battle, pending),
        Verb::Draw => draw(battle, rulebook, pending, log),
        Verb::Discard => discard(battle, rulebook, pending),
        Verb::Reveal => reveal(battle, pending),
        Verb::ExtraTurn => battle.extra_turns[pending.side] = battle.extra_turns[pending.side].saturating_add(1),
        Verb::Win => battle.claims[pending.side] = true,
    }
    Ok(())
}

/// What a change is about, as it stands, for the log: the same before and after if it did nothing.
pub(super) fn gauge(battle: &Battle, &Pending { change, target, side, .. }: &Pending) -> Option<i32> {
    let entity = &battle[target];
    Some(match change.verb {
        Verb::AddAttack | Verb::ScaleAttack | Verb::SetAttack => entity[Stat::Attack],
        Verb::AddDamage | Verb::ScaleDamage => entity[Stat::Damage],
        Verb::AddHp | Verb::SetHp => entity[Stat::Hp],
        Verb::AddMaxHp | Verb::SetMaxHp => entity[Stat::MaxHp],
        Verb::AddDefense | Verb::ScaleDefense | Verb::SetDefense => entity[Stat::Defense],
        Verb::AddCost | Verb::SetCost => entity[Stat::Cost],
        Verb::AddMana => battle.mana[side],
        Verb::AddMaxMana => battle.max_mana[side],
        Verb::ExtraAttack => entity.attacks.into(),
        Verb::AddPoints | Verb::ScalePoints => battle.points,
        Verb::Carry => battle.carry[side],
        Verb::SetElement => entity.element()?.0.into(),
        Verb::Grant | Verb::Stack | Verb::RemoveEffect => battle.amount_of(target, change.effect())?,
        Verb::ClearEffects | Verb::CopyEffects => entity.effect_count.into(),
        Verb::AddFlag => entity.has_flag(change.flag()).into(),
        Verb::Leave => entity.leaves.into(),
        Verb::Lose => entity.loses.into(),
        Verb::Cancel => entity.is_cancelled.into(),
        Verb::Summon | Verb::Withdraw | Verb::Revive => (entity.zone == Zone::Field).into(),
        Verb::Spawn | Verb::SpawnCopy | Verb::SpawnInHand => battle.sizes[side].into(),
        Verb::TakeControl => entity.holder as i32,
        Verb::Draw | Verb::Discard => battle.stocks[side].hand.len() as i32,
        Verb::Reveal => entity.is_revealed.into(),
        Verb::ReturnToHand => matches!(entity.zone, Zone::Deck | Zone::Reserve).into(),
        Verb::ExtraTurn => battle.extra_turns[side].into(),
        Verb::Win => battle.claims[side].into(),
        Verb::Transform | Verb::Copy | Verb::Strike => return None,
    })
}

/// Tells the log of each slot that is new or holds another card than `had`, the target's, since there were `sizes`.
pub(super) fn note_new_cards(battle: &Battle, target: Slot, had: CardId, sizes: super::BySeat<u8>, log: &mut impl Log) {
    let is_new =
        |&slot: &Slot| slot.place() >= sizes[slot.origin()].into() || (slot == target && battle[slot].card != had);
    battle.slots().filter(is_new).for_each(|card| log.note(|| Happening::Became { card, id: battle[card].card }));
}

/// `amount` turns that of the effect into its next. An effect that is not there has none.
#[inline(never)]
fn set_amount(
    battle: &mut Battle,
    rulebook: &Rulebook,
    target: Slot,
    effect: EffectId,
    amount: impl FnOnce(Option<i32>) -> Option<i32>,
) -> Result<(), TooManyEffects> {
    let effects = battle.effects_mut(target);
    let index = effects.iter().position(|held| held.effect == effect);
    let had = index.map(|index| effects[index].amount);
    match (index, amount(had)) {
        (_, amount) if amount == had => return Ok(()),
        (Some(index), Some(amount)) => {
            effects[index].amount = amount;
            battle.sign(target);
            return Ok(());
        }
        (Some(index), None) => {
            effects[index..].rotate_left(1);
            battle[target].effect_count -= 1;
        }
        (None, amount) => {
            battle.gain(target, Held { effect, amount: amount.unwrap_or(0) })?;
            if !rulebook.is_tested_for(effect) {
                battle.index_last_effect(rulebook, target);
                return Ok(());
            }
        }
    }
    battle.reindex(rulebook, target);
    Ok(())
}

#[inline(never)]
fn copy_effects(battle: &mut Battle, rulebook: &Rulebook, target: Slot, from: &Likeness) -> Result<(), TooManyEffects> {
    modifiers::beneath(battle, rulebook, target, |battle| {
        let mut effects = from.effects().iter();
        effects.try_for_each(|held| set_amount(battle, rulebook, target, held.effect, |had| had.or(Some(held.amount))))
    })
}

#[inline(never)]
fn order_strike(battle: &mut Battle, strike: &Pending) {
    battle.strikes.push_back(*strike);
}

#[inline(never)]
fn draw(battle: &mut Battle, rulebook: &Rulebook, &Pending { change, side, .. }: &Pending, log: &mut impl Log) {
    (0..change.number.min(limits::CARDS_OF_A_SIDE as i32)).for_each(|_| _ = battle.draw(rulebook, side, log));
}

#[inline(never)]
fn discard(battle: &mut Battle, rulebook: &Rulebook, &Pending { target, side, by, .. }: &Pending) {
    if battle.stocks[side].hand.remove(target) {
        battle[target].zone = Zone::Used;
        battle.raise(rulebook, Event::new(Step::Discarded, target).caused_by(by.maker()));
    }
}

#[inline(never)]
fn reveal(battle: &mut Battle, &Pending { target, side, .. }: &Pending) {
    battle[target].is_revealed |= battle.stocks[side].hand.contains(&target);
}

#[inline(never)]
fn withdraw(battle: &mut Battle, monster: Slot) {
    battle[monster].zone = Zone::Reserve;
    battle.update_line(monster);
}

#[inline(never)]
fn summon(battle: &mut Battle, rulebook: &Rulebook, monster: Slot) {
    let entity = &battle[monster];
    if entity.is_put_away() {
        let Some(position) = battle.vacancy(entity.holder, 0) else { return };
        take_from_stock(battle, monster);
        battle.line_up(monster, position);
    }
    if battle[monster].zone != Zone::Field {
        battle.enter(rulebook, monster);
    }
}

fn take_from_stock(battle: &mut Battle, card: Slot) {
    let holder = battle[card].holder;
    let stock = &mut battle.stocks[holder];
    _ = stock.hand.remove(card) || stock.deck.remove(card);
}

/// Both players know of a card that comes to a hand in any way but a draw.
fn hand_over(battle: &mut Battle, rulebook: &Rulebook, card: Slot, log: &mut impl Log) {
    (battle[card].zone, battle[card].is_revealed) = (Zone::Deck, true);
    battle.put_in_hand(rulebook, battle[card].holder, card, log);
}

#[inline(never)]
fn take_back(battle: &mut Battle, rulebook: &Rulebook, card: Slot, log: &mut impl Log) {
    battle.leave_line(card);
    battle[card].leaves = false;
    reprint(battle, rulebook, card, battle[card].card);
    hand_over(battle, rulebook, card, log);
}

/// A copy of a card that has no hp left starts with all of them. A card in a hand cannot change its face in secret.
#[inline(never)]
fn transform(battle: &mut Battle, rulebook: &Rulebook, target: Slot, likeness: &Likeness) {
    modifiers::forget(battle, rulebook, target);
    battle.assume(rulebook, target, &likeness.with_hp(if likeness.hp == 0 { likeness.max_hp } else { likeness.hp }));
    battle[target].is_revealed |= battle[target].can_hide && battle.zone(target) == Zone::Hand;
}

#[inline(never)]
fn reprint(battle: &mut Battle, rulebook: &Rulebook, target: Slot, card: CardId) {
    transform(battle, rulebook, target, &rulebook.likeness(card));
}

/// A monster comes to the field, in the target's lane if it can, unless it is made for a hand.
#[inline(never)]
fn spawn(battle: &mut Battle, rulebook: &Rulebook, pending: &Pending, likenesses: &[Likeness], log: &mut impl Log) {
    let &Pending { change, target, side: seat, .. } = pending;
    let likeness = &match change.verb.argument() {
        Argument::Other => likenesses[change.number as usize],
        _ => rulebook.likeness(change.card()),
    };
    let is_for_a_line = battle.has_lines && change.verb != Verb::SpawnInHand && !rulebook.is_spell(likeness.card);
    let lane = is_for_a_line.then_some(battle[target].lane);
    let position = lane.and_then(|lane| battle.vacancy(seat, lane));
    let is_hand_full = battle.has_mana && battle.stocks[seat].hand.len() >= rulebook.rules.resources.max_hand;
    let has_room = if lane.is_some() { position.is_some() } else { !is_hand_full };
    if usize::from(battle.sizes[seat]) == limits::CARDS_OF_A_SIDE || !has_room {
        return;
    }
    let slot = battle.add(rulebook, seat, likeness.card);
    transform(battle, rulebook, slot, likeness);
    if let Some(position) = position {
        battle.line_up(slot, position);
        battle.enter(rulebook, slot);
    } else if battle.has_lines {
        hand_over(battle, rulebook, slot, log);
    } else {
        battle.stocks[seat].deck.push(slot);
        sort_deck(battle, seat);
    }
}

/// Where picks are sealed, the order of a deck must not tell which seat's change came first.
fn sort_deck(battle: &mut Battle, seat: Seat) {
    battle.stocks[seat].deck.order_few_by_key(|card| card.relative_to(seat));
}

/// Puts a monster on the field or in reserve, as it is printed. A dead one may have lost its position.
#[inline(never)]
fn renew(battle: &mut Battle, rulebook: &Rulebook, monster: Slot, is_to_field: bool) {
    if battle[monster].position == Positions::NOWHERE {
        let Some(position) = battle.vacancy(battle[monster].holder, 0) else { return };
        battle.line_up(monster, position);
    }
    if battle[monster].zone == Zone::Dead {
        let (holder, position) = (battle[monster].holder, battle[monster].position);
        battle.lines[holder].mourned.set(position.into(), false);
        battle[monster].leaves = false;
    }
    battle[monster].zone = Zone::Reserve;
    reprint(battle, rulebook, monster, battle[monster].card);
    if is_to_field {
        battle.enter(rulebook, monster);
    }
}

#[inline(never)]
fn take_control(battle: &mut Battle, rulebook: &Rulebook, (card, seat): (Slot, Seat), cause: Slot, log: &mut impl Log) {
    if battle[card].holder == seat {
        return;
    }
    if battle[card].is_put_away() {
        take_from_stock(battle, card);
        battle[card].holder = seat;
        hand_over(battle, rulebook, card, log);
    } else if battle.has_lines {
        let Some(position) = battle.vacancy(seat, battle[card].lane) else { return };
        let is_mourned = battle.lines[seat.other()].mourned.contains(battle[card].position.into());
        battle.leave_line(card);
        let entity = &mut battle[card];
        (entity.holder, entity.attacks, entity.is_new, entity.has_used) = (seat, 1, true, false);
        battle.line_up(card, position);
        battle.lines[seat].mourned.set(position, is_mourned);
    } else {
        battle[card].holder = seat;
        // A card that is being played is in no deck until its round is over.
        if battle.stocks[seat.other()].deck.remove(card) {
            battle.stocks[seat].deck.push(card);
            Seat::BOTH.into_iter().for_each(|seat| sort_deck(battle, seat));
        }
    }
    battle.raise(rulebook, Event::new(Step::Captured, card).caused_by(cause));
}
