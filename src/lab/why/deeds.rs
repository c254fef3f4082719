//! Whose doing each wound and each death of a game was.

use super::{Owned, Part, Parts};
use crate::battle::{Happening, Origin, Seat, Slot, Source};
use crate::catalog::{CardId, Change, EffectId, ModeKind, Verb};

pub fn credit(happenings: &[Happening], mode: ModeKind, parts: &mut Parts) {
    let mut ledger = Ledger {
        parts,
        has_lines: mode.has_lines(),
        cards: [None; _],
        holders: std::array::from_fn(Seat::from_parity),
        harmers: [None; _],
        givers: Vec::new(),
        striker: Slot::NONE,
    };
    for (at, happening) in happenings.iter().enumerate() {
        ledger.note(happening, &happenings[at + 1..]);
    }
}

/// The arrays are by slot.
struct Ledger<'a> {
    parts: &'a mut Parts,
    has_lines: bool,
    cards: [Option<CardId>; Slot::CAPACITY],
    holders: [Seat; Slot::CAPACITY],
    /// The enemy card that harmed it last, if the last was one.
    harmers: [Option<Owned>; Slot::CAPACITY],
    /// Who put an effect on a card, the latest last.
    givers: Vec<((Slot, EffectId), Option<Owned>)>,
    striker: Slot,
}

impl Ledger<'_> {
    fn note(&mut self, happening: &Happening, later: &[Happening]) {
        match *happening {
            Happening::Private(_, ref happening) => self.note(happening, later),
            Happening::Seated(ref cards) => cards.iter().for_each(|&(slot, id)| self.seat(slot, id)),
            Happening::Became { card, id } => {
                self.seat(card, id);
                self.givers.retain(|((bearer, _), _)| *bearer != card);
            }
            Happening::Drew { ref cards, .. } => {
                cards.iter().for_each(|&card| self.add(self.owned(card), |part| part.is_drawn = true));
            }
            Happening::Captured { card, by } => self.holders[card.index()] = by,
            Happening::Struck(strike) => self.striker = strike.card,
            Happening::Hurt { card, before, after } => {
                // A fight between monsters ends in a verdict that names both; an attack on a player has one striker.
                let foe = match later.iter().find(|next| !matches!(next, Happening::Hurt { .. })) {
                    _ if card.is_player() => self.striker,
                    Some(Happening::Decided { cards, .. }) => cards.0[usize::from(cards.0[0] == card)],
                    _ => Slot::NONE,
                };
                self.harm(self.owned(foe), card, before - after);
            }
            Happening::Decided { cards, winner, damage, .. } if !self.has_lines => {
                for seat in Seat::BOTH {
                    self.add(self.owned(cards[seat]), |part| {
                        part.damage += i64::from(damage[seat]);
                        part.kills += i64::from(winner == Some(seat));
                    });
                }
            }
            Happening::Changed { origin, target, change, before, after, .. } => {
                self.change(self.author(origin), target, change, [before, after]);
            }
            Happening::Died { card } => {
                let killer = self.harmers[card.index()].take();
                self.add(killer, |part| part.kills += 1);
            }
            _ => {}
        }
    }

    fn change(&mut self, author: Option<Owned>, target: Slot, change: Change, [before, after]: [Option<i32>; 2]) {
        let loss = before.unwrap_or(0) - after.unwrap_or(0);
        match change.verb {
            Verb::AddHp | Verb::SetHp if loss > 0 => self.harm(author, target, loss),
            Verb::Leave | Verb::Lose if loss != 0 => self.harm(author, target, 0),
            Verb::Grant | Verb::Stack if before < after => self.givers.push(((target, change.effect()), author)),
            Verb::TakeControl if loss != 0 => self.holders[target.index()] = self.holders[target.index()].other(),
            _ => {}
        }
    }

    fn seat(&mut self, slot: Slot, id: CardId) {
        if !slot.is_player() {
            self.cards[slot.index()] = Some(id);
            self.add(self.owned(slot), |_| ());
        }
    }

    /// `None` for a player, and for a card that has changed sides.
    fn owned(&self, slot: Slot) -> Option<Owned> {
        let card = self.cards[slot.index()].filter(|_| self.holders[slot.index()] == slot.origin());
        card.map(|card| (slot.origin(), card))
    }

    /// What an effect does, such as a poison, is the doing of the card that gave it.
    fn author(&self, origin: Origin) -> Option<Owned> {
        let given = match origin.source {
            Source::Effect(effect) => self.givers.iter().rfind(|(held, _)| *held == (origin.maker, effect)),
            Source::Card | Source::Race(_) => None,
        };
        given.map_or(self.owned(origin.maker), |&(_, giver)| giver)
    }

    fn harm(&mut self, author: Option<Owned>, victim: Slot, points: i32) {
        let enemy = author.filter(|&(seat, _)| seat != self.holders[victim.index()]);
        self.harmers[victim.index()] = enemy;
        self.add(enemy, |part| part.damage += i64::from(points));
    }

    fn add(&mut self, card: Option<Owned>, deed: impl FnOnce(&mut Part)) {
        if let Some(card) = card {
            deed(self.parts.entry(card).or_default());
        }
    }
}
