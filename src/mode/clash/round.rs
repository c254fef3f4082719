//! A clash round up to its captures, by the rules or from the recipes that stand for them.
//! Verdicts are `a`'s unless it says otherwise.

use crate::battle::{
    BySeat, Entrant, Exchange, Fault, Happening, Log, Meeting, NoRecipe, Pair, Referee, Seat, Situation, Slot, Stat,
    Table, Unlogged,
};
use crate::catalog::{Step, Verdict};
use crate::rng::Rng;

#[inline(always)]
pub fn play<L: Log>(
    table: &mut Table,
    referee: &mut Referee,
    cards: BySeat<Slot>,
    log: &mut L,
) -> Result<Verdict, Fault> {
    if L::IS_KEPT {
        return by_the_rules(table, referee, cards, log);
    }
    referee.recipes.round(table, cards).or_else(|missing| without_recipe(table, referee, cards, missing))
}

/// How the round that these cards just played went.
#[inline(always)]
pub fn exchange(table: &Table, cards: BySeat<Slot>, verdict: Verdict) -> Exchange {
    let winner = (verdict != Verdict::Tie).then_some(Seat::from_parity(verdict as usize));
    Exchange { winner, damage: BySeat::new(|seat| table[cards[seat]][Stat::Damage]) }
}

/// Tries contests for one player without touching the battle, on dice of its own.
pub struct Forecaster<'a> {
    pub table: &'a Table,
    pub seat: Seat,
    /// The player's, then the opponent's.
    pub dice: [Rng; 2],
    pub scratch: &'a mut Table,
}

impl Forecaster<'_> {
    /// The sum of `points` for the verdicts of the player's `own` card against each of `foes`.
    #[inline(always)]
    pub fn against(
        &mut self,
        referee: &mut Referee,
        own: Slot,
        foes: &[Slot],
        points: impl Fn(Slot, Verdict) -> i64,
    ) -> Result<i64, Fault> {
        let (table, seat) = (self.table, self.seat);
        let entrant = Entrant::new(table, seat, own);
        let mut sum = 0;
        for &foe in foes {
            let pair = Pair::new([entrant, Entrant::new(table, seat.other(), foe)]);
            sum += match referee.recipes.verdicts.recall(pair, table.rounds, &mut self.dice) {
                Some(verdict) => points(foe, verdict),
                None => points(foe, self.work_out(referee, own, foe)?),
            };
        }
        Ok(sum)
    }

    #[inline(never)]
    fn work_out(&mut self, referee: &mut Referee, own: Slot, foe: Slot) -> Result<Verdict, Fault> {
        let entrants = [Entrant::new(self.table, self.seat, own), Entrant::new(self.table, self.seat.other(), foe)];
        let forecast = referee.recipes.forecast(entrants, self.table.rounds, &mut self.dice);
        forecast.or_else(|missing| self.rehearse(referee, BySeat::facing(self.seat, own, foe), missing))
    }

    #[inline(never)]
    fn rehearse(&mut self, referee: &mut Referee, cards: BySeat<Slot>, missing: NoRecipe) -> Result<Verdict, Fault> {
        let ([own, other], table) = (self.dice.clone(), &mut *self.scratch);
        table.imagine_with(self.table, BySeat::facing(self.seat, own, other));
        // The two may be any cards, even from one pile.
        Seat::BOTH.into_iter().for_each(|seat| table.touch(cards[seat]).holder = seat);
        let verdict = match referee.trace(table, cards, missing) {
            None => contest(table, referee, cards, &mut Unlogged)?,
            Some(mut trace) => {
                let verdict = contest(table, referee, cards, &mut trace)?;
                trace.decide(table, verdict);
                referee.recipes.learn(&trace, None);
                verdict
            }
        };
        self.dice = [self.seat, self.seat.other()].map(|seat| table.both_dice()[seat].clone());
        Ok(verdict.opposite_if(self.seat == Seat::B))
    }
}

#[inline(never)]
fn without_recipe(
    table: &mut Table,
    referee: &mut Referee,
    cards: BySeat<Slot>,
    missing: NoRecipe,
) -> Result<Verdict, Fault> {
    let Some(mut trace) = referee.trace(table, cards, missing) else {
        return by_the_rules(table, referee, cards, &mut Unlogged);
    };
    let verdict = contest(table, referee, cards, &mut trace)?;
    trace.decide(table, verdict);
    aftermath(table, referee, cards, verdict, &mut trace)?;
    referee.recipes.learn(&trace, Some(table));
    Ok(verdict)
}

fn by_the_rules(
    table: &mut Table,
    referee: &mut Referee,
    cards: BySeat<Slot>,
    log: &mut impl Log,
) -> Result<Verdict, Fault> {
    let verdict = contest(table, referee, cards, log)?;
    aftermath(table, referee, cards, verdict, log).map(|()| verdict)
}

/// Runs a round up to the point where its winner is known.
fn contest(
    table: &mut Table,
    referee: &mut Referee,
    cards: BySeat<Slot>,
    log: &mut impl Log,
) -> Result<Verdict, Fault> {
    let meeting = Meeting { cards: cards.0, situations: [Situation::PLAIN; 2], excess: 0 };
    referee.meet(table, Step::Reveal, &meeting, log)?;
    referee.meet(table, Step::Before, &meeting, log)?;
    for seat in Seat::BOTH {
        table.strike(referee.rulebook(), seat, cards[seat], cards[seat.other()], log);
    }
    referee.meet(table, Step::Damage, &meeting, log)?;

    let loses = BySeat::new(|seat| std::mem::take(&mut table.touch(cards[seat]).loses));
    let [a, b] = Seat::BOTH.map(|seat| if loses[seat] { -1 } else { table[cards[seat]][Stat::Damage] });
    let verdict = Verdict::of(a, b);
    log.note(|| {
        let Exchange { winner, damage } = exchange(table, cards, verdict);
        let excess = Exchange::excess(damage.0, verdict);
        Happening::Decided { cards, winner, damage, excess, is_marked: loses.0.contains(&true) }
    });
    Ok(verdict)
}

fn aftermath(
    table: &mut Table,
    referee: &mut Referee,
    cards: BySeat<Slot>,
    verdict: Verdict,
    log: &mut impl Log,
) -> Result<(), Fault> {
    let excess = Exchange::excess(exchange(table, cards, verdict).damage.0, verdict);
    let situations = [verdict, verdict.opposite()].map(|verdict| Situation::PLAIN.with_verdict(verdict));
    referee.meet(table, Step::After, &Meeting { cards: cards.0, situations, excess }, log)
}
