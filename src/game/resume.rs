//! Takes a battle up from a [`State`], which may come from anywhere and is checked as it is read.

use super::state::{Modifiers, Traits, topic_of};
use super::{CardState, State, Winner};
use crate::battle::{
    Battle, BySeat, EndReason, Ending, Exchange, Hands, Held, Move, Pending, Positions, Referee, Rulebook, Seat, Slot,
    Stock,
};
use crate::catalog::{Body, Change, Zone, limits};

/// The state is one player's view, or with `None` whole, and its decks are then drawn in order.
pub fn resume(
    referee: &mut Referee,
    state: &State,
    viewer: Option<Seat>,
    seeds: BySeat<u64>,
) -> Result<Battle, String> {
    let (mut battle, rulebook) = (Battle::default(), std::sync::Arc::clone(referee.rulebook()));
    battle.clear(&rulebook, seeds, if viewer.is_some() { Hands::Drawn } else { Hands::InOrder });
    let secretive = viewer.filter(|_| !rulebook.rules.resources.open_decks).map(Seat::other);
    for (&slot, card) in &state.cards {
        if secretive == Some(slot.origin()) && !slot.is_player() {
            add_unknown(&mut battle, &rulebook, state, slot.origin(), slot.place())?;
        }
        add(&mut battle, &rulebook, slot, card)?;
    }
    if let Some(seat) = secretive {
        let (player, Stock { hand, deck, .. }) = (&state.players[seat], &battle.stocks[seat]);
        let held = [player.hand, player.deck].into_iter().flatten().fold(player.traps, usize::saturating_add);
        let size = held.saturating_sub(hand.len() + deck.len()).saturating_add(battle.sizes[seat].into());
        add_unknown(&mut battle, &rulebook, state, seat, size)?;
    }
    for seat in Seat::BOTH {
        let player = &state.players[seat];
        impose(&mut battle, &rulebook, Slot::player(seat), &player.traits, &player.modifiers)?;
        battle.extra_turns[seat] = player.extra_turns;
        if battle.has_mana {
            [battle.mana[seat], battle.max_mana[seat]] =
                [player.mana, player.max_mana].map(|mana| mana.unwrap_or(0).clamp(0, limits::NUMBER));
            (battle[Slot::player(seat)].has_used, battle.moves) =
                (player.has_used, state.moves.min(limits::MOVES_IN_A_TURN));
        }
        if let Some(viewer) = viewer.filter(|_| battle.has_lines) {
            fill_hidden_zones(&mut battle, state, seat, viewer)?;
        }
    }
    (battle.rounds, battle.carry) = (state.rounds, BySeat::new(|seat| signed(state.carry[seat])));
    battle.mover = if battle.has_lines { state.mover() } else { Seat::A };
    battle.last = state.last.map(|last| Exchange { winner: last.result.seat(), damage: last.damage });
    // A state does not say why the battle ended, and no view shows it.
    battle.ending =
        state.over.then_some(Ending { winner: state.winner.and_then(Winner::seat), reason: EndReason::Conceded });
    battle.choosing = state.choosing.map(|it| Move { lane: it.lane, choice: it.choice, ..Move::new(it.kind, it.card) });
    referee.resume(&mut battle).map_err(|fault| fault.to_string())?;
    if battle.choosing.is_some_and(|made| !state.over && !can_wait(&mut battle, made)) {
        return Err("the state awaits a choice for a move that has none".to_owned());
    }
    battle.check_resumed(viewer.unwrap_or(Seat::A)).map(|()| battle)
}

/// Fills `seat`'s slots up to `size` with cards that stand for those which a view leaves out.
fn add_unknown(battle: &mut Battle, rulebook: &Rulebook, state: &State, seat: Seat, size: usize) -> Result<(), String> {
    if size > limits::CARDS_OF_A_SIDE {
        return Err(format!("the state gives {seat} more than the limit of {} cards", limits::CARDS_OF_A_SIDE));
    }
    while usize::from(battle.sizes[seat]) < size {
        let may_be_trap = battle.stocks[seat].deck.len() < state.players[seat].traps;
        let card = rulebook.trap_guesses.first().filter(|_| may_be_trap).or(rulebook.guesses.first());
        let slot = battle.add(rulebook, seat, *card.ok_or("the set has no cards")?);
        battle.place(slot, Zone::Deck)?;
    }
    Ok(())
}

/// Whether it is a legal move, and one that aims at the opponent's hand.
fn can_wait(battle: &mut Battle, made: Move) -> bool {
    let (waiting, mut legal) = (battle.choosing.take(), Vec::new());
    battle.legal(battle.mover, &mut legal);
    battle.choosing = waiting;
    legal.contains(&made)
        && made
            .card()
            .and_then(|card| battle.rulebook().way(battle[card].card(), made))
            .is_some_and(|way| way.is_hidden)
}

fn signed(number: i32) -> i32 {
    number.clamp(-limits::NUMBER, limits::NUMBER)
}

fn add(battle: &mut Battle, rulebook: &Rulebook, slot: Slot, card: &CardState) -> Result<(), String> {
    let id = rulebook.catalog().cards.require(&card.id).map_err(|unknown| unknown.to_string())?;
    let out_of_place = || Err(format!("the state has a card out of place at {slot}"));
    if slot.is_player() || slot != battle.add(rulebook, slot.origin(), id) {
        return out_of_place();
    }
    (battle[slot].holder, battle[slot].is_revealed) = (card.holder, card.revealed && card.zone == Zone::Hand);
    battle.place(slot, card.zone)?;
    if battle[slot].body != Body::Fighter && !battle.has_mana {
        return Ok(());
    }
    if battle.has_mana && card.zone == Zone::Field {
        let lane = card.lane.unwrap_or(1).wrapping_sub(1);
        if usize::from(lane) >= rulebook.rules.resources.lanes {
            return Err(format!("the state has {slot} in a lane that there is not"));
        }
        let (mut places, taken) = (battle.lane(lane).places(), battle.lines[card.holder].all);
        let position = match card.position {
            Some(number) => places.nth(usize::from(number).wrapping_sub(1)).filter(|&at| !taken.contains(at)),
            None => places.find(|&at| !taken.contains(at)),
        };
        battle.line_up(slot, position.ok_or_else(|| format!("there is no room for {slot} in lane {}", lane + 1))?);
        let entity = &mut battle[slot];
        (entity.attacks, entity.is_new, entity.has_used) = (card.attacks.unwrap_or(1), card.new, card.has_used);
    } else if battle.has_lines && !battle.has_mana {
        let free = Positions::first(limits::FIELD_MONSTERS).without(battle.lines[card.holder].all);
        match card.position.map_or(slot.place() + 1, usize::from) {
            0 if card.zone == Zone::Dead => {}
            number @ 1..=limits::FIELD_MONSTERS if free.contains(number - 1) => battle.line_up(slot, number - 1),
            _ => return out_of_place(),
        }
    }
    impose(battle, rulebook, slot, &card.traits, &card.modifiers)
}

/// Gives an entity its base, holding each number to its range, and queues the changes that last on it.
fn impose(
    battle: &mut Battle,
    rulebook: &Rulebook,
    slot: Slot,
    present: &Traits,
    modifiers: &Modifiers,
) -> Result<(), String> {
    let (catalog, base) = (rulebook.catalog(), modifiers.base.as_deref().unwrap_or(present));
    let unknown = |unknown| format!("{slot}: {unknown}");
    let held =
        |(id, amount)| Ok(Held { effect: catalog.effects.require(id).map_err(unknown)?, amount: signed(amount) });
    let mut likeness = battle.likeness(slot);
    // No view shows bookkeeping, so the best guess is what is printed.
    let is_left_out = |held: &&Held| battle.hands == Hands::Drawn && catalog.effects[held.effect].is_hidden;
    let hidden = likeness.effects().iter().filter(is_left_out).copied().map(Ok);
    likeness.set_effects(&base.effect_amounts().map(held).chain(hidden).collect::<Result<Vec<_>, String>>()?);
    likeness.element = base.element.as_deref().map(|id| catalog.elements.require(id).map_err(unknown)).transpose()?;
    let added = base.flags.iter().filter(|flag| !catalog.definition(likeness.card).flags.contains(flag));
    likeness.flags = added.fold(0, |all, flag| all | flag.bit());
    let numbers =
        [&mut likeness.attack, &mut likeness.hp, &mut likeness.max_hp, &mut likeness.defense, &mut likeness.cost];
    for (number, given) in numbers.into_iter().zip([base.attack, present.hp, base.max_hp, base.defense, base.cost]) {
        *number = given.map_or(*number, |given| given.clamp(0, limits::NUMBER));
    }
    battle.assume(rulebook, slot, &likeness);
    for lasting in &modifiers.lasting {
        let named = topic_of(lasting.verb).map_or(Some(0), |topic| topic.subject(catalog, lasting.names.as_deref()?));
        let named = named.filter(|_| lasting.verb.row().layer.is_some() && lasting.turns > 0);
        let change = Change::bare(lasting.verb).with_number(lasting.number.into());
        let change =
            change.naming(named.ok_or_else(|| format!("{slot}: `{}` cannot last as the state says", lasting.verb))?);
        let pending = Pending::resumed(battle, slot, change, lasting.turns);
        battle.lasting.push(pending);
    }
    Ok(())
}

/// Checks the viewer's hand. The opponent's hidden cards are all in the deck, and any of them will do.
fn fill_hidden_zones(battle: &mut Battle, state: &State, seat: Seat, viewer: Seat) -> Result<(), String> {
    let player = &state.players[seat];
    while seat != viewer && battle.stocks[seat].traps.len() < player.traps {
        let is_trap = |card: &Slot| battle.rulebook().printed(battle[*card].card()).is_trap;
        let trap = battle.stocks[seat].deck.iter().copied().find(is_trap);
        let trap = trap.ok_or_else(|| format!("the state gives {seat} more traps than it can have"))?;
        battle.stocks[seat].deck.remove(trap);
        battle.stocks[seat].traps.push(trap);
    }
    let usual = battle.rulebook().rules.hand;
    let stock = &mut battle.stocks[seat];
    let dealt = player.hand.unwrap_or(usual.min(stock.hand.len() + stock.deck.len()));
    while seat != viewer && stock.hand.len() < dealt && !stock.deck.is_empty() {
        stock.hand.push(stock.deck.take(0));
    }
    if stock.hand.len() != dealt && !state.over {
        return Err(format!("the state gives {seat} a hand of {}, and the rules deal {dealt}", stock.hand.len()));
    }
    Ok(())
}
