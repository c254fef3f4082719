//! The two halves of a clash round, by the rules or from a recipe that stands for them.
//! Verdicts are `a`'s unless it says otherwise.

use crate::battle::{
    BySeat, Entrant, Fault, Half, Happening, Log, Meeting, NoRecipe, Referee, Seat, Situation, Slot, Stat, Table,
    Unlogged,
};
use crate::catalog::{Step, Verdict};
use crate::rng::Rng;

/// Runs a round up to the point where its winner is known.
#[inline(always)]
pub fn contest<L: Log>(
    table: &mut Table,
    referee: &mut Referee,
    cards: BySeat<Slot>,
    log: &mut L,
) -> Result<Verdict, Fault> {
    if L::IS_KEPT {
        return by_the_rules(table, referee, cards, Half::Contest, log);
    }
    referee
        .recipes
        .contest(table, cards)
        .or_else(|missing| without_recipe(table, referee, cards, Half::Contest, missing))
}

/// Runs the `after` step.
#[inline(always)]
pub fn aftermath<L: Log>(
    table: &mut Table,
    referee: &mut Referee,
    cards: BySeat<Slot>,
    verdict: Verdict,
    excess: i32,
    log: &mut L,
) -> Result<(), Fault> {
    let half = Half::After { verdict, excess };
    if L::IS_KEPT {
        return by_the_rules(table, referee, cards, half, log).map(drop);
    }
    let played = referee.recipes.aftermath(table, cards, verdict, excess);
    played.or_else(|missing| without_recipe(table, referee, cards, half, missing).map(drop))
}

/// The winner and the excess of a finished contest.
#[inline(always)]
pub fn standing(damage: BySeat<i32>, verdict: Verdict) -> (Option<Seat>, i32) {
    let lead = damage[Seat::A] - damage[Seat::B];
    let margin = std::hint::select_unpredictable(verdict == Verdict::Won, lead, -lead).max(0);
    let winner = Seat::from_parity(verdict as usize);
    ((verdict != Verdict::Tie).then_some(winner), std::hint::select_unpredictable(verdict == Verdict::Tie, 0, margin))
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
    /// How it would go for the player's `own` card.
    #[inline(always)]
    pub fn verdict(&mut self, referee: &mut Referee, own: Slot, foe: Slot) -> Result<Verdict, Fault> {
        let entrants = [Entrant::new(self.table, self.seat, own), Entrant::new(self.table, self.seat.other(), foe)];
        let forecast = referee.recipes.forecast(entrants, self.table.rounds, &mut self.dice);
        forecast.or_else(|missing| self.rehearse(referee, BySeat::facing(self.seat, own, foe), missing))
    }

    #[inline(never)]
    fn rehearse(&mut self, referee: &mut Referee, cards: BySeat<Slot>, missing: NoRecipe) -> Result<Verdict, Fault> {
        let [own, other] = self.dice.clone();
        self.scratch.imagine_with(self.table, BySeat::facing(self.seat, own, other));
        let verdict = without_recipe(self.scratch, referee, cards, Half::Contest, missing)?;
        self.dice = [self.seat, self.seat.other()].map(|seat| self.scratch.both_dice()[seat].clone());
        Ok(if self.seat == Seat::A { verdict } else { verdict.opposite() })
    }
}

#[inline(never)]
fn without_recipe(
    table: &mut Table,
    referee: &mut Referee,
    cards: BySeat<Slot>,
    half: Half,
    missing: NoRecipe,
) -> Result<Verdict, Fault> {
    let trace = if referee.has_memo() { referee.recipes.trace(table, cards, half, missing) } else { None };
    let Some(mut trace) = trace else { return by_the_rules(table, referee, cards, half, &mut Unlogged) };
    let verdict = by_the_rules(table, referee, cards, half, &mut trace)?;
    referee.recipes.learn(&trace, table);
    Ok(verdict)
}

fn by_the_rules(
    table: &mut Table,
    referee: &mut Referee,
    cards: BySeat<Slot>,
    half: Half,
    log: &mut impl Log,
) -> Result<Verdict, Fault> {
    if let Half::After { verdict, excess } = half {
        let situations = [verdict, verdict.opposite()].map(|verdict| Situation::PLAIN.with_verdict(verdict));
        return referee
            .meet(table, Step::After, &Meeting { cards: cards.0, situations, excess }, log)
            .map(|()| verdict);
    }
    let meeting = Meeting { cards: cards.0, situations: [Situation::PLAIN; 2], excess: 0 };
    referee.meet(table, Step::Reveal, &meeting, log)?;
    referee.meet(table, Step::Before, &meeting, log)?;
    for seat in Seat::BOTH {
        table.strike(referee.rulebook(), seat, cards[seat], cards[seat.other()], log);
    }
    referee.meet(table, Step::Damage, &meeting, log)?;

    let damage = BySeat::new(|seat| table[cards[seat]][Stat::Damage]);
    let loses = BySeat::new(|seat| std::mem::take(&mut table.touch(cards[seat]).loses));
    let [a, b] = Seat::BOTH.map(|seat| if loses[seat] { -1 } else { damage[seat] });
    let verdict = Verdict::of(a, b);
    log.note(|| {
        let (winner, excess) = standing(damage, verdict);
        Happening::Decided { cards, winner, damage, excess, is_marked: loses.0.contains(&true) }
    });
    Ok(verdict)
}
