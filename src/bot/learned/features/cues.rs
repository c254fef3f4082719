//! What a [hunch](crate::bot::learned::hunch) goes by in guessing the worth of a move.

use super::{Reader, scaled};
use crate::battle::{Battle, Move, MoveKind, Rulebook, Slot, Stat};
use crate::catalog::{ModeKind, Zone};

/// A seat's entities add up to about this many times one of them.
const WHOLE_SEAT: f32 = 0.2;

/// One row of weights on the first layer of a card. A player stands for the sum of all its seat's entities.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub subject: Slot,
    pub row: u32,
    pub value: f32,
}

/// Those of one move, or of a pair of sealed picks. The spare ones have a value of 0.
pub type Cues = [Cue; 10];

/// A hunch's weights are planes with a row for each input. The first is its first layer, and each of the others has
/// a cue for each card. The cues that all cards share take the rows of the second plane's described inputs.
pub fn planes(mode: ModeKind) -> usize {
    match (mode.has_mana(), mode.has_sealed_picks()) {
        (true, _) => 0,
        (_, true) => 7,
        _ => 4,
    }
}

impl Reader {
    #[inline(always)]
    fn shared(&self, subject: Slot, row: u32, value: f32) -> Cue {
        Cue { subject, row: self.lens.vocabulary.inputs + row, value }
    }

    /// The cues that belong to a card: on `target`, on its holder's seat and on the other. Each is in a plane of its own.
    #[inline(always)]
    fn of_card(&self, battle: &Battle, [card, target]: [Slot; 2], first_plane: u32, value: f32) -> [Cue; 3] {
        let (vocabulary, seat) = (&self.lens.vocabulary, battle[card].holder);
        let row = |plane: u32| (first_plane + plane) * vocabulary.inputs + vocabulary.card(battle[card].card());
        [
            Cue { subject: target, row: row(0), value },
            Cue { subject: Slot::player(seat), row: row(1), value: WHOLE_SEAT * value },
            Cue { subject: Slot::player(seat.other()), row: row(2), value: WHOLE_SEAT * value },
        ]
    }

    /// For the holder of the first card, in the position that was prepared and then read.
    #[inline(always)]
    pub fn cues_of_picks(&self, battle: &Battle, [own, other]: [Slot; 2]) -> Cues {
        let lead = self.contests.lead([own, other]);
        let margin = scaled(lead as i32, self.lens.attack / 2.0);
        let [a, b, c, d, e] = self.cues_of_pick(battle, [own, other], lead, [1.0, margin]);
        let [f, g, h, i, j] = self.cues_of_pick(battle, [other, own], -lead, [-1.0, margin]);
        [a, b, c, d, e, f, g, h, i, j]
    }

    #[inline(always)]
    fn cues_of_pick(&self, battle: &Battle, cards: [Slot; 2], lead: f32, [sign, margin]: [f32; 2]) -> [Cue; 5] {
        let has_not_won = u32::from(lead <= 0.0);
        let verdict = has_not_won + u32::from(lead == 0.0);
        let [foe, own_seat, other_seat] = self.of_card(battle, cards, 1 + 3 * has_not_won, sign);
        [self.shared(cards[0], verdict, sign), self.shared(cards[0], 3 + verdict, margin), foe, own_seat, other_seat]
    }

    /// `None` for a move that cues cannot tell from its like: one with an option, several targets, or a target that is
    /// not on the field.
    #[inline(always)]
    pub fn cues_of_move(&self, battle: &Battle, rulebook: &Rulebook, made: Move) -> Option<Cues> {
        let Move { kind, card, choice, targets: [target, more @ ..], .. } = made;
        if choice > 0 || more != [Slot::NONE; _] || target != Slot::NONE && battle[target].zone != Zone::Field {
            return None;
        }
        // The kind's first shared row, and the monster that it is about.
        let (first, monster) = match kind {
            MoveKind::Attack => (0, card),
            MoveKind::Summon => (3, card),
            MoveKind::Cast => (6, target),
            _ => return None,
        };
        let [on_target, own_seat, other_seat] = self.of_card(battle, [card, target], 1, 1.0);
        let mut cues = [self.shared(own_seat.subject, 0, 0.0); _];
        cues[0] = self.shared(own_seat.subject, first, WHOLE_SEAT);
        cues[1] = self.shared(other_seat.subject, first + 1, WHOLE_SEAT);
        if monster != Slot::NONE {
            cues[2] = self.shared(monster, first + 2, 1.0);
        }
        if target != Slot::NONE {
            cues[3] = on_target;
        }
        if kind == MoveKind::Attack {
            let (attacker, defender) = (&battle[card], &battle[target]);
            let hit = rulebook.factor(attacker, defender).times(attacker[Stat::Attack]) - defender[Stat::Defense];
            let (hp, dealt) = (defender[Stat::Hp], hit.min(defender[Stat::Hp]).max(0));
            let size = scaled(dealt, self.lens.hp / 2.5);
            cues[4] = self.shared(card, 9, size);
            cues[5] = self.shared(target, 10, size);
            cues[6] = self.shared(target, 11, dealt as f32 / hp.max(1) as f32);
            cues[7] = self.shared(target, 12, f32::from(u8::from(dealt == hp)));
        } else {
            [cues[4], cues[5]] = [own_seat, other_seat];
        }
        Some(cues)
    }
}
