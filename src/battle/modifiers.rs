//! Applies changes: for good to a card's base, and for a time or as an aura on top of it.
//!
//! An entity holds its present values, so reading one costs nothing. Whenever a base or a modifier changes, the
//! card goes back to its base and its modifiers are applied again. So one that ends leaves no trace.

use super::entity::Likeness;
use super::pending::{Author, Pending};
use super::table::TooManyEffects;
use super::verbs::{gauge, note_new_cards, perform};
use super::{Battle, DropReason, Happening, Log, Rulebook, Seat, Slot, Stat, Unlogged};
use crate::catalog::{Change, Form, Layer, Property, Step, Verb, Zone, limits};

/// [`apply`] for each in turn, apart from any hot loop. Tells whether they all kept to the limits.
#[inline(never)]
pub(super) fn apply_all(
    battle: &mut Battle,
    rulebook: &Rulebook,
    changes: &[Pending],
    likenesses: &[Likeness],
    log: &mut impl Log,
) -> bool {
    changes.iter().all(|pending| apply(battle, rulebook, pending, likenesses, log).is_ok())
}

/// Applies a change that a rule has made, unless its card is past taking it.
#[inline(always)]
pub(super) fn apply<L: Log>(
    battle: &mut Battle,
    rulebook: &Rulebook,
    pending: &Pending,
    likenesses: &[Likeness],
    log: &mut L,
) -> Result<(), TooManyEffects> {
    let (target, lasts) = (pending.target, pending.lasts);
    let entity = &battle[target];
    if entity.is_out() && is_dropped_at_the_dead(pending) {
        log.note(|| pending.dropped(rulebook, DropReason::Dead));
        return Ok(());
    }
    let (had, sizes, before) = (entity.card, battle.sizes, if L::IS_KEPT { gauge(battle, pending) } else { None });
    if (usize::from(lasts) | battle.bases.len() > 0) && is_among_modifiers(battle, pending) {
        apply_among_modifiers(battle, rulebook, pending)?;
    } else {
        perform(battle, rulebook, pending, likenesses, log)?;
    }
    if battle[target][Stat::Hp] > battle[target][Stat::MaxHp] {
        std::hint::cold_path();
        battle.set_hp::<L>(rulebook, target, battle[target][Stat::Hp], pending.by.maker());
    }
    if L::IS_KEPT {
        let &Pending { side, by, .. } = pending;
        let (origin, after) = (by.origin(rulebook), gauge(battle, pending));
        let lasts = pending.change.verb.row().layer.map_or(0, |_| lasts);
        let changed = Happening::Changed { origin, target, holder: side, change: pending.change, before, after, lasts };
        log.note(|| if target == by.maker() { changed } else { discreetly(battle, target, changed) });
        note_new_cards(battle, target, had, sizes, log);
    }
    Ok(())
}

/// Those who react to a death can still reach the dead card's side.
#[cold]
fn is_dropped_at_the_dead(pending: &Pending) -> bool {
    let row = pending.change.verb.row();
    !(row.works_on_the_dead || row.reach == crate::catalog::Reach::Side && pending.by.step() == Some(Step::Died))
}

#[cold]
fn is_among_modifiers(battle: &Battle, pending: &Pending) -> bool {
    (pending.lasts > 0 || battle.is_modified(pending.target)) && pending.change.verb.row().layer.is_some()
}

#[inline(never)]
fn apply_among_modifiers(battle: &mut Battle, rulebook: &Rulebook, pending: &Pending) -> Result<(), TooManyEffects> {
    beneath(battle, rulebook, pending.target, |battle| {
        if pending.lasts > 0 {
            battle.lasting.push(*pending);
            return if battle.lasting.len() > limits::LASTING_CHANGES { Err(TooManyEffects) } else { Ok(()) };
        }
        perform(battle, rulebook, pending, &[], &mut Unlogged)
    })
}

/// Lets `edit` change the base or the modifiers of one card. Its hp stays, so it may be above its maximum.
pub(super) fn beneath(
    battle: &mut Battle,
    rulebook: &Rulebook,
    slot: Slot,
    edit: impl FnOnce(&mut Battle) -> Result<(), TooManyEffects>,
) -> Result<(), TooManyEffects> {
    lift_from(battle, rulebook, slot);
    edit(battle)?;
    lay_on(battle, rulebook, &[Layer::Trait, Layer::Number], |target| target == slot)
}

fn lift_from(battle: &mut Battle, rulebook: &Rulebook, slot: Slot) {
    if let Some(at) = battle.bases.iter().position(|(modified, _)| *modified == slot) {
        let (_, base) = battle.bases.swap_remove(at);
        restore(battle, rulebook, slot, base);
    }
}

pub(super) fn lift(battle: &mut Battle, rulebook: &Rulebook) {
    while let Some((slot, base)) = battle.bases.pop() {
        restore(battle, rulebook, slot, base);
    }
}

fn restore(battle: &mut Battle, rulebook: &Rulebook, slot: Slot, base: Likeness) {
    let base = base.with_hp(battle[slot][Stat::Hp]);
    battle.assume(rulebook, slot, &base);
}

/// Applies the changes that last, and then those of the auras that are in these `layers`.
pub(super) fn lay(battle: &mut Battle, rulebook: &Rulebook, layers: &[Layer]) -> Result<(), TooManyEffects> {
    lay_on(battle, rulebook, layers, |_| true)
}

fn lay_on(
    battle: &mut Battle,
    rulebook: &Rulebook,
    layers: &[Layer],
    is_meant: impl Fn(Slot) -> bool,
) -> Result<(), TooManyEffects> {
    let lasting = battle.lasting.len();
    for at in 0..lasting + battle.auras.len() {
        let modifier = if at < lasting { battle.lasting[at] } else { battle.auras[at - lasting] };
        let slot = modifier.target;
        if !is_meant(slot) {
            continue;
        }
        if !battle.is_modified(slot) {
            let base = battle.likeness(slot);
            battle.bases.push((slot, base));
        }
        if at < lasting || modifier.change.verb.row().layer.is_some_and(|layer| layers.contains(&layer)) {
            perform(battle, rulebook, &modifier, &[], &mut Unlogged)?;
        }
    }
    Ok(())
}

/// Returns a card to its base for good. An aura that still reaches it begins anew.
pub(super) fn forget(battle: &mut Battle, rulebook: &Rulebook, slot: Slot) {
    if !battle.is_modified(slot) {
        return;
    }
    lift_from(battle, rulebook, slot);
    battle.lasting.retain(|modifier| modifier.target != slot);
    battle.auras.retain(|modifier| modifier.target != slot);
}

/// Counts a turn of `seats` against the changes that last on their cards.
pub(super) fn expire<L: Log>(
    battle: &mut Battle,
    rulebook: &Rulebook,
    seats: &[Seat],
    log: &mut L,
) -> Result<(), (Pending, TooManyEffects)> {
    for at in 0..battle.lasting.len() {
        let holder = battle[battle.lasting[at].target].holder;
        battle.lasting[at].lasts -= u16::from(seats.contains(&holder));
    }
    let ended: Vec<_> = battle.lasting.iter().filter(|it| it.lasts == 0).map(|it| (*it, gauge(battle, it))).collect();
    let Some(&(first, _)) = ended.first() else { return Ok(()) };
    lift(battle, rulebook);
    battle.lasting.retain(|modifier| modifier.lasts > 0);
    lay(battle, rulebook, &[Layer::Trait, Layer::Number]).map_err(|error| (first, error))?;
    for (modifier, before) in ended {
        hold_hp(battle, modifier.target);
        note_undone(battle, rulebook, &modifier, before, log);
    }
    Ok(())
}

/// Follows up on the auras that have taken the place of the `old` ones. `earlier` is the battle before, for a log.
/// Returns the author of one that has moved a card's hp, if any has.
pub(super) fn settle_auras(
    battle: &mut Battle,
    rulebook: &Rulebook,
    old: &mut Vec<Pending>,
    earlier: Option<&Battle>,
    log: &mut impl Log,
) -> Option<Author> {
    let mut mover = None;
    let is_of_max_hp = |aura: &Pending| changes(aura, Property::MaxHp);
    let bonus = |battle: &Battle, aura: &Pending| match aura.change.verb.row().form {
        _ if !is_of_max_hp(aura) => 0,
        form => {
            (aura.change.number - if matches!(form, Form::Set(_)) { battle.base(aura.target).max_hp } else { 0 }).max(0)
        }
    };
    let is_same_aura = |one: &Pending, other: &Pending| {
        (one.by, one.target, one.change.with_number(0)) == (other.by, other.target, other.change.with_number(0))
    };
    // Most are as they were, and in the same order, so each is found at the end.
    old.reverse();
    for at in 0..battle.auras.len() {
        let aura = battle.auras[at];
        if earlier.is_none() && !is_of_max_hp(&aura) {
            continue;
        }
        let was = old.iter().rposition(|was| is_same_aura(was, &aura)).map(|index| old.remove(index));
        let gain = (bonus(battle, &aura) - was.map_or(0, |was| bonus(battle, &was))).max(0);
        battle[aura.target][Stat::Hp] += gain;
        mover = mover.or((gain > 0).then_some(aura.by));
        if let Some(earlier) = earlier.filter(|_| was.is_none_or(|was| was.change != aura.change)) {
            let Pending { by, target, side: holder, change, .. } = aura;
            let (before, after) = (gauge(earlier, &aura), gauge(battle, &aura));
            let origin = by.origin(rulebook);
            let changed = Happening::Changed { origin, target, holder, change, before, after, lasts: 0 };
            log.note(|| discreetly(battle, target, changed));
            if gain > 0 {
                let (hp, change) = (battle[target][Stat::Hp], Change::bare(Verb::AddHp).with_number(gain.into()));
                let (before, after) = (Some(hp - gain), Some(hp.min(battle[target][Stat::MaxHp])));
                let healed = Happening::Changed { origin, target, holder, change, before, after, lasts: 0 };
                log.note(|| discreetly(battle, target, healed));
            }
        }
    }
    for at in 0..battle.auras.len() {
        let aura = battle.auras[at];
        mover = hold_hp(battle, aura.target).then_some(aura.by).or(mover);
    }
    for aura in old.drain(..).rev() {
        mover = hold_hp(battle, aura.target).then_some(aura.by).or(mover);
        note_undone(battle, rulebook, &aura, earlier.and_then(|earlier| gauge(earlier, &aura)), log);
    }
    mover
}

/// Tells whether the hp fell. The end of a modifier is no harm, so it raises no event.
fn hold_hp(battle: &mut Battle, slot: Slot) -> bool {
    let entity = &mut battle[slot];
    let had = entity[Stat::Hp];
    entity[Stat::Hp] = had.min(entity[Stat::MaxHp]);
    entity[Stat::Hp] < had
}

/// What a card costs is of no interest once it has been played.
fn note_undone(battle: &Battle, rulebook: &Rulebook, modifier: &Pending, before: Option<i32>, log: &mut impl Log) {
    let &Pending { by, target, change, .. } = modifier;
    if battle[target].zone == Zone::Deck || !changes(modifier, Property::Cost) {
        log.note(|| {
            let (origin, after) = (by.origin(rulebook), gauge(battle, modifier));
            discreetly(battle, target, Happening::Undone { origin, target, change, before, after })
        });
    }
}

fn changes(modifier: &Pending, property: Property) -> bool {
    [Form::Add(property), Form::Set(property)].contains(&modifier.change.verb.row().form)
}

/// What happens to a hidden card is only told to its holder.
fn discreetly(battle: &Battle, card: Slot, happening: Happening) -> Happening {
    if battle[card].is_hidden() { Happening::Private(battle[card].holder, Box::new(happening)) } else { happening }
}
