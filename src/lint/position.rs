//! The position that a `[test]` describes, held against the set and made into a game.

use crate::battle::{BySeat, Referee, Seat, Slot};
use crate::catalog::{Bodies, CardEffect, Catalog, Zone, limits};
use crate::content::{PlacedCard, Position, Problem, Side};
use crate::game::{CardState, Game, PlayerState, State, Traits};
use crate::order::Inserted;
use crate::text::counted;

pub fn problems(catalog: &Catalog, position: &Position) -> Vec<Problem> {
    let most = catalog.rules.max_rounds;
    let too_late =
        position.rounds.as_ref().filter(|(rounds, _)| *rounds >= most).map(|(_, place)| {
            Problem::error(place, format!("the battle is a draw after {most} rounds"), "lower `rounds`")
        });
    too_late.into_iter().chain(position.sides.iter().flat_map(|side| side_problems(catalog, side))).collect()
}

fn side_problems(catalog: &Catalog, side: &Side) -> Vec<Problem> {
    let (resources, mut problems) = (catalog.rules.resources, Vec::new());
    let hps = side.cards.iter().map(|card| (&card.hp, card.max_hp)).chain([(&side.hp, side.max_hp)]);
    for ((hp, place), most) in hps.filter_map(|(hp, most)| hp.as_ref().zip(most)).filter(|((hp, _), most)| hp > most) {
        problems.push(Problem::error(place, format!("`hp` is {hp}, and `max_hp` only {most}"), "remove `max_hp`"));
    }
    if let Some((_, place)) = side.max_mana.as_ref().filter(|(mana, _)| *mana > resources.max_mana) {
        let message = format!("the set's `max_mana` is {}", resources.max_mana);
        problems.push(Problem::error(place, message, "lower this; `mana` may be more"));
    }
    problems.extend(side.cards.iter().filter_map(|card| misplaced(catalog, card)));
    let in_zone = |zone| side.cards.iter().filter(move |card| card.zone == zone);
    for lane in 1..=resources.lanes {
        if let Some(card) = in_zone(Zone::Field).filter(|card| lane_of(card) == lane).nth(resources.lane_size) {
            let message = format!("lane {lane} is full: it holds {}", counted(resources.lane_size as u64, "monster"));
            let help = if resources.lanes > 1 { "give this card another `lane`, or remove it" } else { "remove some" };
            problems.push(Problem::error(&card.place, message, help));
        }
    }
    let limited = [
        (in_zone(Zone::Hand).nth(resources.max_hand), "a hand", resources.max_hand),
        (side.cards.get(limits::CARDS_OF_A_SIDE), "a side", limits::CARDS_OF_A_SIDE),
    ];
    for (extra, what, most) in limited {
        let message = format!("{what} holds at most {}", counted(most as u64, "card"));
        problems.extend(extra.map(|card| Problem::error(&card.place, message, "remove some")));
    }
    problems
}

fn misplaced(catalog: &Catalog, card: &PlacedCard) -> Option<Problem> {
    let (printed, id, lanes) =
        (&catalog.cards[card.id], catalog.cards.spelling(card.id), catalog.rules.resources.lanes);
    let body = catalog.mode().body_of(printed.kind);
    if card.zone == Zone::Trap && !printed.is_trap {
        Some(Problem::error(&card.place, format!("`{id}` is no trap"), "move it to `hand`"))
    } else if !Bodies::in_zone(catalog.mode(), card.zone).has(body) {
        let message = format!("`{id}` is {}, and only monsters are in `{}`", body.noun(), card.zone);
        Some(Problem::error(
            &card.place,
            message,
            format!("move it to `hand`, or `{}`", if printed.is_trap { "traps" } else { "used" }),
        ))
    } else {
        let (lane, place) = card.lane.as_ref().filter(|(lane, _)| *lane > lanes)?;
        let message = format!("there is no lane {lane}: the set has {}", counted(lanes as u64, "lane"));
        Some(Problem::error(place, message, "choose another, or raise `lanes` in `[rules]`"))
    }
}

fn lane_of(card: &PlacedCard) -> usize {
    card.lane.as_ref().map_or(1, |(lane, _)| *lane)
}

/// The position has no [`problems`].
pub fn game(referee: &mut Referee, position: &Position, seed: u64) -> Result<Game, String> {
    let mut state = state(referee.catalog(), position);
    // What full health is depends on the auras, so the position is set up once to see them.
    let with_auras = Game::from_position(referee, &state, seed)?.state(None);
    for (seat, side) in Seat::BOTH.into_iter().zip(&position.sides) {
        let living = slots(seat, side).filter(|(_, card)| card.zone != Zone::Dead);
        for (slot, card) in living {
            if let Some(written) = state.cards.get_mut(&slot) {
                give_hp(&mut written.traits, card.hp.as_ref().map(|(hp, _)| *hp), &with_auras.cards[&slot]);
            }
        }
        let (life, seen) = (referee.catalog().rules.resources.life, &with_auras.players[seat].traits);
        let written = &mut state.players[seat].traits;
        let usual = written.max_hp.zip(seen.max_hp).map(|(base, most)| life.min(base) + (most - base).max(0));
        give_hp(written, side.hp.as_ref().map(|(hp, _)| *hp).or(usual), seen);
    }
    Game::from_position(referee, &state, seed)
}

/// With `None`, all that it can have. Its max_hp grows to hold them.
fn give_hp(written: &mut Traits, hp: Option<i32>, with_auras: &Traits) {
    let Some((base, most)) = written.max_hp.zip(with_auras.max_hp) else { return };
    let hp = hp.unwrap_or(most);
    (written.hp, written.max_hp) = (Some(hp), Some(base + (hp - most).max(0)));
}

fn slots(seat: Seat, side: &Side) -> impl Iterator<Item = (Slot, &PlacedCard)> {
    side.cards.iter().enumerate().map(move |(place, card)| (Slot::new(seat, place), card))
}

/// All have their full hp.
fn state(catalog: &Catalog, position: &Position) -> State {
    let side = |seat: Seat| &position.sides[seat as usize];
    let cards = Seat::BOTH.into_iter().flat_map(|seat| slots(seat, side(seat)));
    let turn = if position.is_second_to_move { Seat::B } else { Seat::A };
    State {
        rounds: position.rounds.as_ref().map_or(turn as u32, |(rounds, _)| *rounds),
        over: false,
        winner: None,
        carry: BySeat::default(),
        last: None,
        cards: cards.map(|(slot, card)| (slot, card_state(catalog, slot.origin(), card))).inserted(),
        turn: Some(turn),
        moves: 0,
        choosing: None,
        players: BySeat::new(|seat| player_state(catalog, seat, side(seat))),
    }
}

fn player_state(catalog: &Catalog, seat: Seat, side: &Side) -> PlayerState {
    let resources = catalog.rules.resources;
    let max_mana = side.max_mana.as_ref().map(|(mana, _)| *mana).or(side.mana).unwrap_or(resources.max_mana);
    let (max_mana, max_hp) = (max_mana.min(resources.max_mana), side.max_hp.or(Some(resources.max_life)));
    let effects = side.effects.as_ref().unwrap_or(&catalog.players[seat as usize].effects);
    PlayerState {
        traits: Traits { hp: max_hp, max_hp, ..with_effects(catalog, effects) },
        mana: side.mana.or(Some(max_mana)),
        max_mana: Some(max_mana),
        deck: side.has_deck.then(|| side.cards.iter().filter(|card| card.zone == Zone::Deck).count()),
        ..PlayerState::default()
    }
}

fn card_state(catalog: &Catalog, holder: Seat, card: &PlacedCard) -> CardState {
    let printed = &catalog.cards[card.id];
    let max_hp = card.max_hp.or((printed.hp > 0).then_some(printed.hp));
    let traits = Traits {
        cost: card.cost,
        element: card.element.or(printed.element).map(|element| catalog.elements.spelling(element).to_owned()),
        attack: card.attack,
        hp: if card.zone == Zone::Dead { Some(0) } else { max_hp },
        max_hp,
        defense: card.defense,
        flags: card.flags.clone(),
        ..with_effects(catalog, card.effects.as_ref().unwrap_or(&printed.effects))
    };
    CardState {
        id: catalog.cards.spelling(card.id).to_owned(),
        holder,
        zone: card.zone,
        traits,
        position: None,
        lane: u8::try_from(lane_of(card)).ok(),
        can_attack: None,
        attacks: card.attacks,
        new: card.is_new,
        has_used: false,
        revealed: false,
        modifiers: <_>::default(),
    }
}

fn with_effects(catalog: &Catalog, effects: &[CardEffect]) -> Traits {
    let id = |effect: &CardEffect| catalog.effects.spelling(effect.id).to_owned();
    let amounts = effects.iter().map(|it| (id(it), it.amount.unwrap_or(catalog.effects[it.id].amount)));
    Traits { effects: Some(effects.iter().map(id).collect()), amounts: Some(amounts.inserted()), ..Traits::default() }
}
