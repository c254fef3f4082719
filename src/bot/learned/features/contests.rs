//! Which card beats which, where picks are sealed.
//!
//! Each pair is tried by the set's own rules once for a round, whoever holds the two: a captured card meets its old
//! allies. What the round then does to an attack or a carry is only reckoned with, since trying the pairs again for
//! each of its outcomes would take longer than all else that the player does.

use std::ops::Range;

use crate::battle::{Battle, BySeat, Referee, Seat, Slot, Stat, Table};
use crate::catalog::Zone;
use crate::mode::{Blow, Forecaster};
use crate::rng::{Rng, mix};

/// Wins in the lowest byte and losses in the next, so that records add up.
type Record = u32;
/// So many pairs are judged at once.
const LANES: usize = 8;

/// How much is tried before a round.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Care {
    /// Each pair, and again where the round makes a card another.
    #[default]
    Full,
    /// Each pair once.
    Quick,
    /// The same, but no allies once a seat is down to one card. It is enough for a hunch.
    Sketch,
}

/// A card's damage against some others, and what each further point of attack would add.
#[derive(Clone, Copy, Default)]
struct Damage {
    now: [f32; LANES],
    per_point: [f32; LANES],
}

/// A card as its pairs were tried.
#[derive(Clone, Copy)]
struct Contestant {
    slot: Slot,
    signature: u64,
    attack: i32,
}

#[derive(Default)]
struct Matrix {
    /// The viewer's, then the opponent's.
    cards: Vec<Contestant>,
    /// For each [`LANES`] of the cards, and then for each card: its damage against those, and theirs against it.
    pairs: Vec<[Damage; 2]>,
}

impl Matrix {
    fn chunks(&self) -> usize {
        self.cards.len().div_ceil(LANES)
    }

    /// The two places that hold the damage of `own` against `foe`.
    #[inline(always)]
    fn edit(&mut self, [own, foe]: [usize; 2], edit: impl Fn(&mut f32, &mut f32)) {
        for (row, column, whose) in [(own, foe, 0), (foe, own, 1)] {
            let Damage { now, per_point } = &mut self.pairs[column / LANES * self.cards.len() + row][whose];
            edit(&mut now[column % LANES], &mut per_point[column % LANES]);
        }
    }

    fn fill(&mut self, table: &Table, held: [&[Slot]; 2]) {
        self.cards.clear();
        self.cards.extend(held.into_iter().flatten().map(|&slot| contestant(table, slot)));
        self.pairs.clear();
        self.pairs.resize(self.cards.len() * self.chunks(), Default::default());
    }

    #[inline]
    fn set(&mut self, cards: [usize; 2], blows: [Blow; 2]) {
        for side in [0, 1] {
            let (own, foe, Blow { damage, factor }) = (cards[side], cards[side ^ 1], blows[side]);
            // A rule that lessens the damage mostly scales it, and one that raises it mostly adds.
            let (factor, attack) = (factor.thousandths() as f32 / 1000.0, self.cards[own].attack as f32);
            let slope = if damage < 0 { 0.0 } else { factor.min(damage as f32 / attack) };
            self.edit([own, foe], |now, per_point| (*now, *per_point) = (damage as f32, slope));
        }
    }

    /// Brings every pair to the attacks of `table`.
    fn rebase(&mut self, table: &Table) {
        for at in 0..self.cards.len() {
            let card = contestant(table, self.cards[at].slot);
            let gain = (card.attack - std::mem::replace(&mut self.cards[at], card).attack) as f32;
            for other in 0..if gain == 0.0 { 0 } else { self.cards.len() } {
                self.edit([at, other], |now, per_point| *now += *per_point * gain);
            }
        }
    }
}

fn contestant(table: &Table, slot: Slot) -> Contestant {
    Contestant { slot, signature: table[slot].signature(), attack: table[slot][Stat::Attack] }
}

#[derive(Default)]
pub struct Contests {
    /// That of the position before the round, and one for an outcome that has changed more than attacks.
    prepared: Matrix,
    changed: Matrix,
    is_changed: bool,
    care: Care,
    /// By slot: where its card is in `prepared`.
    places: Vec<u8>,
    /// Of the position being read: the attack that each card has gained since it was tried,
    gains: Vec<[f32; LANES]>,
    /// and how each seat's cards do against it, without the carries and then with them.
    sums: [Vec<BySeat<[Record; LANES]>>; 2],
    /// How many slots were filled, and whose cards come first.
    sizes: BySeat<u8>,
    viewer: Option<Seat>,
    trials: Trials,
}

#[derive(Default)]
struct Trials {
    seed: u64,
    /// The position without its carries.
    calm: Table,
    forecaster: Forecaster,
    /// The pairs that it has not kept.
    unknown: Vec<[usize; 2]>,
    tried: u64,
}

impl Trials {
    fn set_table(&mut self, table: &Table) {
        self.calm.clone_from(table);
        self.calm.carry = BySeat([0, 0]);
    }

    /// Each of `cards` against the first `foes`, or if that is `None` against all before it. A script that fails leaves
    /// it a tie, since the two may never meet so.
    #[inline(never)]
    fn try_cards(&mut self, matrix: &mut Matrix, referee: &mut Referee, cards: Range<usize>, foes: Option<usize>) {
        let Trials { seed, calm, forecaster, unknown, tried } = self;
        let pair = |matrix: &Matrix, at: [usize; 2]| {
            (calm[matrix.cards[at[0]].slot].holder, at.map(|at| matrix.cards[at].slot))
        };
        unknown.clear();
        for own in cards {
            for foe in (0..foes.unwrap_or(own)).filter(|&foe| foe != own) {
                let pair @ (_, [_, other]) = pair(matrix, [own, foe]);
                if calm[other].zone != Zone::Gone {
                    let ((blows, is_kept), count) = (forecaster.recall(calm, pair), unknown.len());
                    matrix.set([own, foe], blows);
                    unknown.push([own, foe]);
                    unknown.truncate(count + usize::from(!is_kept));
                    *tried += 1;
                }
            }
        }
        for &[own, foe] in &*unknown {
            let seed = mix(*seed, (own << 8 | foe) as u64);
            let blows =
                forecaster.rehearse(calm, referee, pair(matrix, [own, foe]), &mut [Rng::new(seed), Rng::new(!seed)]);
            matrix.set([own, foe], blows.unwrap_or([Blow::NONE; 2]));
        }
    }

    fn try_all(&mut self, matrix: &mut Matrix, referee: &mut Referee) {
        self.try_cards(matrix, referee, 0..matrix.cards.len(), None);
    }
}

impl Contests {
    pub fn prepare(
        &mut self,
        table: &Table,
        held: BySeat<&[Slot]>,
        (viewer, care): (Seat, Care),
        referee: &mut Referee,
        seed: u64,
    ) {
        let Contests { prepared, trials, places, .. } = self;
        (self.sizes, self.viewer, self.care, trials.seed) = (table.sizes, Some(viewer), care, seed);
        trials.set_table(table);
        trials.calm.rounds += 1;
        prepared.fill(table, [held[viewer], held[viewer.other()]]);
        places.resize(Slot::CAPACITY, 0);
        prepared.cards.iter().zip(0..).for_each(|(card, at)| places[card.slot.index()] = at);
        if care == Care::Sketch && held.0.iter().any(|held| held.len() == 1) {
            let first = held[viewer].len();
            trials.try_cards(prepared, referee, first..prepared.cards.len(), Some(first));
        } else {
            trials.try_all(prepared, referee);
        }
    }

    /// How many pairs were tried since the last call.
    pub fn take_tried(&mut self) -> u64 {
        std::mem::take(&mut self.trials.tried)
    }

    /// Makes this the position that is being read.
    #[inline(always)]
    pub fn take_in(&mut self, battle: &Battle, referee: &mut Referee) {
        self.try_what_changed(battle, referee);
        for with_carry in 0..1 + usize::from(battle.carry != BySeat([0, 0])) {
            self.add_up(battle, with_carry);
        }
    }

    #[inline(never)]
    fn try_what_changed(&mut self, battle: &Battle, referee: &mut Referee) {
        let Contests { prepared, changed, trials, .. } = self;
        let is_another = |card: &Contestant| {
            (battle[card.slot].signature() != card.signature) & (battle[card.slot].zone != Zone::Gone)
        };
        // A card that the round has made has no row.
        let has_newcomers = battle.sizes != self.sizes;
        self.is_changed = has_newcomers || self.care == Care::Full && prepared.cards.iter().any(is_another);
        if has_newcomers {
            let first = self.viewer.unwrap_or(Seat::A);
            trials.set_table(battle);
            changed.fill(battle, [&battle.stocks[first].deck, &battle.stocks[first.other()].deck]);
            trials.try_all(changed, referee);
        } else if self.is_changed {
            trials.set_table(battle);
            changed.cards.clone_from(&prepared.cards);
            changed.pairs.clone_from(&prepared.pairs);
            changed.rebase(battle);
            for own in (0..prepared.cards.len()).filter(|&own| is_another(&prepared.cards[own])) {
                trials.try_cards(changed, referee, own..own + 1, Some(prepared.cards.len()));
            }
        }
    }

    #[inline(always)]
    fn add_up(&mut self, table: &Table, with_carry: usize) {
        let matrix = if self.is_changed { &self.changed } else { &self.prepared };
        let (chunks, sums) = (matrix.chunks(), &mut self.sums[with_carry]);
        self.gains.resize(chunks, [0.0; LANES]);
        for (gain, card) in self.gains.as_flattened_mut().iter_mut().zip(&matrix.cards) {
            let entity = &table[card.slot];
            *gain =
                ((entity[Stat::Attack] + with_carry as i32 * table.carry[entity.holder]).max(0) - card.attack) as f32;
        }
        sums.resize(chunks, BySeat::default());
        for (chunk, (sums, &gains)) in sums.iter_mut().zip(&self.gains).enumerate() {
            *sums = BySeat::default();
            let rows = matrix.pairs[chunk * matrix.cards.len()..].iter().zip(self.gains.as_flattened());
            for ((&[own, others], &gain), card) in rows.zip(&matrix.cards) {
                let entity = &table[card.slot];
                if entity.zone == Zone::Gone {
                    continue;
                }
                for (lane, sum) in sums[entity.holder].iter_mut().enumerate() {
                    let dealt = own.now[lane] + own.per_point[lane] * gain;
                    let taken = others.now[lane] + others.per_point[lane] * gains[lane];
                    *sum += Record::from(taken > dealt) + (Record::from(taken < dealt) << 8);
                }
            }
        }
    }

    /// How much more damage the first of two cards would deal than the other, with the carries. The position that is
    /// being read must be the one that was prepared.
    #[inline(always)]
    pub fn lead(&self, cards: [Slot; 2]) -> f32 {
        let (matrix, gains) = (&self.prepared, self.gains.as_flattened());
        let [own, foe] = cards.map(|card| usize::from(self.places[card.index()]));
        let ([dealt, taken], lane) = (&matrix.pairs[foe / LANES * matrix.cards.len() + own], foe % LANES);
        (dealt.now[lane] + dealt.per_point[lane] * gains[own]) - (taken.now[lane] + taken.per_point[lane] * gains[foe])
    }

    /// Each card of the position that is being read, with its records against its foes, against its allies, and against
    /// its foes with the carries.
    #[inline(always)]
    pub fn records(&self, table: &Table) -> impl Iterator<Item = (Slot, [u16; 3])> {
        let matrix = if self.is_changed { &self.changed } else { &self.prepared };
        let (calm, next) = (&self.sums[0], &self.sums[usize::from(table.carry != BySeat([0, 0]))]);
        matrix.cards.iter().enumerate().map(move |(at, &Contestant { slot, .. })| {
            let (seat, (chunk, lane)) = (table[slot].holder, (at / LANES, at % LANES));
            let records = [calm[chunk][seat.other()][lane], calm[chunk][seat][lane], next[chunk][seat.other()][lane]];
            (slot, records.map(|record| record as u16))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::{Hands, Unlogged};
    use crate::content::testing::fixture;
    use crate::script;

    /// More cards than one vector holds. Among their rules are an immunity, a shield and a mark to lose.
    const DECKS: [[&str; 5]; 2] = [
        ["militia", "smith", "kraken-guard", "shield-knight", "wardancer"],
        ["diver", "tidal-wave", "moss-dragon", "goblin-raider", "ranger"],
    ];

    /// Every pair tried at `table`, as a round would play it.
    fn by_the_rules(table: &Table, referee: &mut Referee, card: Slot, against: Seat) -> u16 {
        let others = table.slots().filter(|&other| other != card && table[other].holder == against);
        let verdicts = others.map(|other| {
            let (pair, dice) = ((table[card].holder, [card, other]), &mut [Rng::new(0), Rng::new(0)]);
            Forecaster::default().verdict(table, referee, pair, dice).unwrap()
        });
        verdicts.map(|verdict| [1, 1 << 8, 0][verdict as usize]).sum()
    }

    #[test]
    fn records_follow_new_attacks_carries_holders_and_faces_as_the_rules_would() {
        let catalog = fixture("ref-clash");
        let decks = DECKS.map(|deck| deck.map(|id| catalog.cards.require(id).unwrap()));
        let (mut referee, mut battle, mut contests) =
            (script::referee(&catalog), Battle::default(), Contests::default());
        let (referee, rng) = (&mut referee, &mut Rng::new(1));
        for case in 0..40 {
            battle.start(referee, BySeat([&decks[0], &decks[1]]), BySeat([1, 2]), Hands::Drawn, &mut Unlogged).unwrap();
            // In multiples of 4 no damage is rounded.
            let mut roll = |battle: &mut Battle| {
                battle.slots().for_each(|card| battle[card][Stat::Attack] = 4 * (1 + rng.below(12) as i32));
            };
            roll(&mut battle);
            contests.prepare(
                &battle,
                BySeat::new(|seat| &*battle.stocks[seat].deck),
                (Seat::A, Care::Full),
                referee,
                0,
            );
            roll(&mut battle);
            battle[Slot::new(Seat::B, case % 5)].holder = Seat::A;
            if case % 2 == 0 {
                let likeness = referee.rulebook().likeness(catalog.cards.require("thorn-cannon").unwrap());
                battle.assume(referee.rulebook(), Slot::new(Seat::A, 0), &likeness);
                battle[Slot::new(Seat::A, 0)][Stat::Attack] = 24;
            }
            let calm = battle.table().clone();
            battle.carry = BySeat([8, -12]);

            contests.take_in(&battle, referee);
            assert_eq!(contests.records(&battle).count(), 10);
            for (card, records) in contests.records(&battle) {
                let (own, other) = (battle[card].holder, battle[card].holder.other());
                let wanted = [(&calm, other), (&calm, own), (battle.table(), other)];
                assert_eq!(
                    records,
                    wanted.map(|(table, seat)| by_the_rules(table, referee, card, seat)),
                    "{case}: {card}"
                );
            }
        }
    }
}
