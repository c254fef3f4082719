//! The `state` of the JSON contract.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::battle::{BySeat, EndReason, Ending, Exchange, Rulebook, Seat, Slot, Stat, Table, Zone};
use crate::catalog::{CardId, Catalog, Kind, ModeKind, keywords, limits};
use crate::mode::{Battle, View};

keywords! {
    Winner { A = "a", B = "b", Draw = "draw" }
}

keywords! {
    RoundResult { A = "a", B = "b", Tie = "tie" }
}

impl Winner {
    pub fn of(seat: Option<Seat>) -> Winner {
        seat.map_or(Winner::Draw, |seat| BySeat([Winner::A, Winner::B])[seat])
    }

    pub fn seat(self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| Winner::of(Some(seat)) == self)
    }
}

impl RoundResult {
    pub fn of(seat: Option<Seat>) -> RoundResult {
        seat.map_or(RoundResult::Tie, |seat| BySeat([RoundResult::A, RoundResult::B])[seat])
    }

    pub fn seat(self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| RoundResult::of(Some(seat)) == self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// Those completed.
    pub rounds: u32,
    pub over: bool,
    pub winner: Option<Winner>,
    pub carry: BySeat<i32>,
    pub last: Option<LastExchange>,
    pub cards: BTreeMap<Slot, CardState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastExchange {
    pub result: RoundResult,
    pub damage: BySeat<i32>,
}

/// Field magic has only `id`, `holder` and `zone`, and only field monsters have the last three.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardState {
    pub id: String,
    pub holder: Seat,
    pub zone: Zone,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub element: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attack: Option<i32>,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effects: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amounts: Option<BTreeMap<String, i32>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hp: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_hp: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defense: Option<i32>,
}

impl CardState {
    fn new(catalog: &Catalog, table: &Table, slot: Slot, zone: Zone) -> CardState {
        let piece = &table[slot];
        let fights = !table.is_spell(slot);
        let of_monster = |stat| (fights && catalog.mode() == ModeKind::Field).then(|| piece[stat]);
        let effects = || piece.effects().map(|(effect, amount)| (catalog.effects.spelling(effect).to_owned(), amount));
        CardState {
            id: catalog.cards.spelling(piece.card()).to_owned(),
            holder: piece.holder,
            zone,
            element: fights.then(|| catalog.elements.spelling(piece.element()).to_owned()),
            attack: fights.then(|| piece[Stat::Attack]),
            effects: fights.then(|| effects().map(|(id, _)| id).collect()),
            amounts: fights.then(|| effects().collect()),
            hp: of_monster(Stat::Hp),
            max_hp: of_monster(Stat::MaxHp),
            defense: of_monster(Stat::Defense),
        }
    }

    /// Each effect's id with its amount, oldest first.
    pub fn effect_amounts(&self) -> impl Iterator<Item = (&str, i32)> {
        let amount = |id: &String| self.amounts.as_ref().and_then(|amounts| amounts.get(id).copied()).unwrap_or(0);
        self.effects.iter().flatten().map(move |id| (id.as_str(), amount(id)))
    }
}

impl State {
    pub fn whole(catalog: &Catalog, battle: &Battle) -> State {
        State::new(catalog, battle.table(), |slot| battle.zone(slot))
    }

    pub fn seen(catalog: &Catalog, view: View) -> State {
        State::new(catalog, view.table(), |slot| view.zone(slot))
    }

    fn new(catalog: &Catalog, table: &Table, zone_of: impl Fn(Slot) -> Zone) -> State {
        State {
            rounds: table.rounds,
            over: table.ending.is_some(),
            winner: table.ending.map(|ending| Winner::of(ending.winner)),
            carry: table.carry,
            last: table.last.map(|last| LastExchange { result: RoundResult::of(last.winner), damage: last.damage }),
            cards: table.slots().map(|slot| (slot, CardState::new(catalog, table, slot, zone_of(slot)))).collect(),
        }
    }

    /// The playable decks that a battle with this state began with.
    pub(super) fn decks(&self, catalog: &Catalog) -> Result<BySeat<Vec<CardId>>, String> {
        let mut decks = BySeat::<Vec<CardId>>::default();
        for (slot, card) in &self.cards {
            let (deck, id) = (&mut decks[slot.origin()], catalog.cards.require(&card.id).map_err(|e| e.to_string())?);
            let follows_magic = deck.last().is_some_and(|&last| catalog.cards[last].kind == Kind::Magic);
            let is_late_monster =
                catalog.mode() == ModeKind::Field && catalog.cards[id].kind == Kind::Monster && follows_magic;
            if slot.place() != deck.len() || is_late_monster {
                return Err(format!("the state has a card out of place at {slot}"));
            }
            deck.push(id);
        }
        for seat in Seat::BOTH {
            catalog.check_playable(&decks[seat]).map_err(|error| format!("{seat}'s deck: {error}"))?;
        }
        Ok(decks)
    }

    /// Brings a battle just started with [`State::decks`] to this state, holding each number to its range.
    pub(super) fn impose(&self, rulebook: &Rulebook, battle: &mut Battle) -> Result<(), String> {
        let catalog = rulebook.catalog();
        let signed = |number: i32| number.clamp(-limits::NUMBER, limits::NUMBER);
        let mut fighters = Vec::new();
        for (&slot, card) in self.cards.iter().filter(|(slot, _)| !battle.table().is_spell(**slot)) {
            let element = catalog.elements.require(card.element.as_deref().unwrap_or_default());
            let effects = card.effect_amounts().map(|(id, amount)| Ok((catalog.effects.require(id)?, signed(amount))));
            let named = element.and_then(|element| Ok((element, effects.collect::<Result<Vec<_>, _>>()?)));
            fighters.push((slot, card, named.map_err(|unknown| format!("{slot}: {unknown}"))?));
        }
        let stands = |seat| {
            fighters.iter().any(|(_, card, _)| card.holder == seat && !matches!(card.zone, Zone::Gone | Zone::Dead))
        };
        if !self.over && (self.rounds >= rulebook.rules.max_rounds || !Seat::BOTH.into_iter().all(stands)) {
            return Err("the state says that the battle goes on, and it cannot".to_owned());
        }
        let arrange = |table: &mut Table| {
            (table.rounds, table.carry) = (self.rounds, BySeat::new(|seat| signed(self.carry[seat])));
            table.last = self.last.map(|last| Exchange { winner: last.result.seat(), damage: last.damage });
            // A state does not say why the battle ended, and no view shows it.
            let winner = self.winner.and_then(Winner::seat);
            table.ending = self.over.then_some(Ending { winner, reason: EndReason::Conceded });
            for (slot, card, (element, effects)) in &fighters {
                let piece = table.touch(*slot);
                let stats = [
                    (Stat::Attack, card.attack),
                    (Stat::Hp, card.hp),
                    (Stat::MaxHp, card.max_hp),
                    (Stat::Defense, card.defense),
                ];
                for (stat, number) in stats {
                    piece[stat] = number.map_or(piece[stat], |number| number.clamp(0, limits::NUMBER));
                }
                piece.zone = if card.zone == Zone::Hand { Zone::Deck } else { card.zone };
                if catalog.mode() == ModeKind::Clash {
                    piece.holder = card.holder;
                }
                table.overwrite(rulebook, *slot, *element, effects);
            }
        };
        battle.resume(arrange, &|slot| self.cards.get(&slot).map_or(Zone::Deck, |card| card.zone));
        Ok(())
    }
}
