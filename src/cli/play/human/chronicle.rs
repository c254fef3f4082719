//! Where a turn has many moves: what has happened since a player last saw the table, in a few lines.

use std::collections::BTreeMap;

use super::layout::{cut, inline};
use crate::battle::{BySeat, MoveKind, Seat, Slot};
use crate::catalog::{Catalog, Keyword, Zone};
use crate::cli::play::console::wrap;
use crate::game::{Event, Fact, State};
use crate::text::counted;

/// An account may take this many lines, even if the table has to be shortened for it.
const ROOM_FOR_NAMES: usize = 2;
/// One with slots in place of names may take this many. Beyond that, the moves are only counted.
const MOST_LINES: usize = 4;
const NAME: usize = 16;

#[derive(Default)]
pub struct Chronicle {
    events: Vec<Event>,
    /// For each viewer, as of the table that they last saw: how many events there were, and both players' hp.
    seen: BySeat<(usize, Option<BySeat<i32>>)>,
}

/// A move as its event spells it.
struct Deed {
    seat: Seat,
    kind: MoveKind,
    /// Its card and its targets, as far as the viewer knows them.
    slots: Vec<Slot>,
}

struct Teller<'a> {
    catalog: &'a Catalog,
    names: &'a BySeat<String>,
    viewer: Seat,
    state: &'a State,
    has_names: bool,
}

impl Chronicle {
    pub fn note(&mut self, event: &Event) {
        self.events.push(event.clone());
    }

    /// Every event of the opponent's latest turn, or turns.
    pub fn last_turn(&self, viewer: Seat) -> &[Event] {
        let last_of = |events: &[Event], seat| events.iter().rposition(|event| mover(event) == Some(seat));
        let Some(last) = last_of(&self.events, viewer.other()) else { return &[] };
        let end = (last..self.events.len()).find(|&at| mover(&self.events[at]) == Some(viewer));
        &self.events[last_of(&self.events[..last], viewer).map_or(0, |at| at + 1)..end.unwrap_or(self.events.len())]
    }

    /// What `viewer` has not been told yet, if possible in `room` lines.
    pub fn news(
        &mut self,
        catalog: &Catalog,
        names: &BySeat<String>,
        viewer: Seat,
        state: &State,
        room: usize,
    ) -> Option<String> {
        let hp = BySeat::new(|seat| state.players[seat].traits.hp.unwrap_or(0));
        let (mark, earlier) = std::mem::replace(&mut self.seen[viewer], (self.events.len(), Some(hp)));
        let events = &self.events[mark..];
        let mut deeds: Vec<Deed> = events.iter().filter_map(Deed::of).collect();
        // A player who has just joined has the whole battle to catch up on, and is told its latest turn.
        let latest = deeds.chunk_by(|one, next| one.seat == next.seat).last().map_or(0, <[Deed]>::len);
        let (deeds, mut own) = (deeds.split_off(deeds.len() - latest), deeds);
        // The moves that were typed on one line with `end`.
        own.retain(|deed| earlier.is_some() && deed.seat == viewer && deed.kind != MoveKind::End);
        let events = if earlier.is_none() && !deeds.is_empty() { self.last_turn(viewer) } else { events };
        let is_own_turn = deeds.first().is_some_and(|deed| deed.seat == viewer);
        let told = |has_names, own: &[Deed], is_counted| {
            let teller = Teller { catalog, names, viewer, state, has_names };
            let moves = if is_counted { teller.count(&deeds) } else { teller.moves(&deeds) };
            let wounds = is_own_turn.then(|| teller.wounds(events)).into_iter().flatten();
            let parts = teller.moves(own).into_iter().chain(moves).chain(teller.hp(earlier, hp)).chain(wounds);
            Vec::from_iter(parts.chain(teller.outcome(events)).map(|part| part + ".")).join(" ")
        };
        let room = room.clamp(ROOM_FOR_NAMES, MOST_LINES);
        let forms = [(true, &own[..], room), (false, &own, room.max(MOST_LINES - 1)), (false, &[], MOST_LINES)];
        let text = forms
            .into_iter()
            .map(|(has_names, own, most)| (told(has_names, own, false), most))
            .find(|(text, most)| wrap(text).lines().count() <= *most)
            .map_or_else(|| told(false, &[], true), |form| form.0);
        Some(text).filter(|text| !text.is_empty())
    }
}

fn mover(event: &Event) -> Option<Seat> {
    if let Fact::Move { seat, .. } = event.fact { Some(seat) } else { None }
}

impl Deed {
    fn of(event: &Event) -> Option<Deed> {
        let Fact::Move { seat, made, .. } = &event.fact else { return None };
        let mut words = made.split(' ');
        Some(Deed {
            seat: *seat,
            kind: MoveKind::parse(words.next()?)?,
            slots: words.filter_map(Slot::parse).collect(),
        })
    }
}

impl Teller<'_> {
    fn player(&self, seat: Seat) -> String {
        if seat == self.viewer { "You".to_owned() } else { cut(&inline(&self.names[seat]), NAME) }
    }

    fn name(&self, slot: Slot) -> Option<String> {
        let card = self.catalog.cards.find(&self.state.cards.get(&slot)?.id)?;
        Some(inline(&self.catalog.cards[card].name))
    }

    fn card(&self, slot: Slot) -> String {
        self.name(slot).filter(|_| self.has_names).map_or(slot.to_string(), |name| format!("{name} ({slot})"))
    }

    /// The table or the list of the dead names it.
    fn target(&self, slot: Slot) -> String {
        if slot == Slot::player(self.viewer) { "you".to_owned() } else { slot.to_string() }
    }

    fn count(&self, deeds: &[Deed]) -> Option<String> {
        let moves = counted(deeds.len() as u64, "move");
        deeds.first().map(|first| format!("{} made {moves}, which `last` tells", self.player(first.seat)))
    }

    /// "greedy summoned Wolf (b3), Imp (b4); attacked a2 with b1, you with b2 b5".
    fn moves(&self, deeds: &[Deed]) -> Option<String> {
        let runs = deeds.chunk_by(|one, next| one.kind == next.kind && one.slots.is_empty() == next.slots.is_empty());
        let clauses = Vec::from_iter(runs.filter_map(|run| self.clause(run)));
        let told = if clauses.is_empty() { "made no move but `end`".to_owned() } else { clauses.join("; ") };
        deeds.first().map(|first| format!("{} {told}", self.player(first.seat)))
    }

    fn clause(&self, run: &[Deed]) -> Option<String> {
        let aimed = |card: &dyn Fn(Slot) -> String| {
            let one = |deed: &Deed| {
                let targets = Vec::from_iter(deed.slots[1..].iter().map(|&slot| self.target(slot))).join(" and ");
                card(deed.slots[0]) + if targets.is_empty() { String::new() } else { format!(" on {targets}") }.as_str()
            };
            Vec::from_iter(run.iter().map(one)).join(", ")
        };
        Some(match run[0].kind {
            MoveKind::Cast if run[0].slots.is_empty() => format!("laid {}", counted(run.len() as u64, "trap")),
            MoveKind::Play | MoveKind::Pass | MoveKind::End | MoveKind::Concede => return None,
            _ if run[0].slots.is_empty() => return None,
            MoveKind::Summon => format!("summoned {}", aimed(&|slot| self.card(slot))),
            // Magic is not on the table to be looked up.
            MoveKind::Cast => format!("cast {}", aimed(&|slot| self.name(slot).unwrap_or(slot.to_string()))),
            MoveKind::Use => {
                format!("used {}", aimed(&|slot| if slot.is_player() { "an ability".into() } else { self.card(slot) }))
            }
            MoveKind::Choose => format!("chose {}", aimed(&|slot| self.card(slot))),
            MoveKind::Attack => {
                let at_one = |deeds: &[Deed]| {
                    let attackers = Vec::from_iter(deeds.iter().map(|deed| deed.slots[0].to_string()));
                    Some(format!("{} with {}", self.target(*deeds[0].slots.get(1)?), attackers.join(" ")))
                };
                let attacks = run.chunk_by(|one, next| one.slots.get(1) == next.slots.get(1)).filter_map(at_one);
                format!("attacked {}", Vec::from_iter(attacks).join(", "))
            }
        })
    }

    fn hp(&self, earlier: Option<BySeat<i32>>, now: BySeat<i32>) -> Vec<String> {
        let change = |seat: Seat| {
            let was = earlier.map(|earlier| earlier[seat]).filter(|&was| was != now[seat])?;
            Some(format!("{}: {was} → {} hp", self.player(seat), now[seat]))
        };
        [self.viewer, self.viewer.other()].into_iter().filter_map(change).collect()
    }

    /// Of the monsters that were hurt in fights and live.
    fn wounds(&self, events: &[Event]) -> Vec<String> {
        let mut hurt = BTreeMap::new();
        for event in events {
            if let Fact::Hurt { card, before, .. } = event.fact {
                hurt.entry(card).or_insert(before);
            }
        }
        let wound = |(slot, was): (Slot, i32)| {
            let hp = self.state.cards.get(&slot).filter(|card| card.zone == Zone::Field)?.hp.filter(|&hp| hp != was)?;
            Some(format!("{}: {was} → {hp} hp", self.card(slot)))
        };
        hurt.into_iter().filter_map(wound).collect()
    }

    fn outcome(&self, events: &[Event]) -> Vec<String> {
        let mut lists = [
            ("Shown:", Vec::new()),
            ("Died:", Vec::new()),
            ("You drew", Vec::new()),
            ("Lost to a full hand:", Vec::new()),
        ];
        for event in events {
            match &event.fact {
                Fact::Show { cards } => lists[0].1.extend(cards),
                Fact::Death { card } => lists[1].1.push(card),
                // The opening hand is no news.
                Fact::Draw { seat, cards } if *seat == self.viewer && self.state.rounds > 1 => lists[2].1.extend(cards),
                Fact::Discard { card, .. } => lists[3].1.push(card),
                _ => {}
            }
        }
        let told = |(lead, cards): (&str, Vec<&Slot>)| {
            let names = Vec::from_iter(cards.into_iter().map(|&slot| self.card(slot)));
            (!names.is_empty()).then(|| format!("{lead} {}", names.join(", ")))
        };
        lists.into_iter().filter_map(told).collect()
    }
}
