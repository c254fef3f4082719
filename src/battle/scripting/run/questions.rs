//! All that a running script can ask and do, in the core's terms. Whatever has no meaning where the
//! script runs is refused here, so every host behaves alike.

use super::{Refused, Remark, ScriptRun, Whose, printed_too_much};
use crate::battle::scripting::formula::{Number, Traced};
use crate::battle::scripting::read::{ABSENT, CardRef, Read};
use crate::battle::{BySeat, Seat, Situation, Slot, Source, Stat};
use crate::catalog::{
    CardId, Catalog, Change, EffectId, ElementId, Keyword, Kind, ModeKind, RaceId, Role, Step, Verb, Verdict, limits,
};
use crate::text::grouped;

type Answer<T> = Result<T, Refused>;

#[cold]
fn refuse<T>(reason: impl Into<String>) -> Answer<T> {
    Err(Refused(reason.into()))
}

/// A script holds cards as slots, and must learn nothing from one but by asking here.
impl ScriptRun {
    pub fn catalog(&self) -> &Catalog {
        self.rulebook.catalog()
    }

    pub fn me(&self) -> Slot {
        self.cue.me
    }

    pub fn foe(&self) -> Answer<Slot> {
        match self.site.step {
            _ if self.has_foe() => Ok(self.cue.other),
            Some(step) => refuse(format!("there is no `foe` in the `{step}` step; use `foes`")),
            None => refuse("there is no `foe` in a cast; use `target` or `foes`"),
        }
    }

    pub fn target(&self) -> Answer<Slot> {
        match self.site.step {
            None if self.cue.other != self.cue.me => Ok(self.cue.other),
            None => refuse("this card has `target = \"none\"`, so there is no `target`; use `allies` or `foes`"),
            Some(_) => refuse("only a field magic card's script has a `target`; use `me` or `foe`"),
        }
    }

    pub fn amount(&mut self) -> Answer<i32> {
        match self.site.source {
            Source::Race(_) => refuse("a race has no `amount`; write the number, or make this an effect"),
            Source::Effect(_) => Ok(self.record(Read::Amount)),
            Source::Card => Ok(self.cue.amount),
        }
    }

    pub fn roster(&mut self, whose: Whose) -> impl Iterator<Item = Slot> + use<> {
        let own = self.table[self.cue.me].holder;
        // A listed card may be `me` or the other one, which the trace has to know. Their sides are the site's.
        for card in [self.cue.me, self.cue.other] {
            let is_on_that_side = (self.table[card].holder == own) == (whose == Whose::Allies);
            if self.keeps_reads && is_on_that_side && !self.table.is_spell(card) {
                self.record(Read::Slot(self.name(card)));
            }
        }
        let mut places = BySeat([0, 0]);
        let words = if self.rulebook.rules.mode() == ModeKind::Field { 1 } else { Slot::CAPACITY as u8 / 32 };
        for word in 0..words {
            let mut bits = self.record(Read::Roster { allies: whose == Whose::Allies, word }) as u32;
            while bits != 0 {
                let slot = Slot::from_index(word * 32 + bits.trailing_zeros() as u8);
                places[slot.origin()] |= 1u64 << slot.place();
                bits &= bits - 1;
            }
        }
        std::iter::from_fn(move || {
            let origin = Seat::BOTH.into_iter().find(|&origin| places[origin] != 0)?;
            let slot = Slot::new(origin, places[origin].trailing_zeros() as usize);
            places[origin] &= places[origin] - 1;
            Some(slot.relative_to(own))
        })
    }

    pub fn round(&mut self) -> Number {
        self.number(Read::Round)
    }

    pub fn verdict(&mut self) -> Answer<Verdict> {
        self.require_after("result")?;
        Ok(Situation(self.record(Read::Situation) as u32).verdict().unwrap_or(Verdict::Tie))
    }

    pub fn excess(&mut self) -> Answer<Number> {
        self.require_after("excess")?;
        Ok(self.number(Read::Excess))
    }

    pub fn role(&mut self) -> Answer<Role> {
        let role = Situation(self.record(Read::Situation) as u32).role();
        role.map_or_else(|| refuse("`battle.role` is only known in the steps of a field attack"), Ok)
    }

    pub fn roll(&mut self, sides: i64) -> Answer<Number> {
        if !(1..=limits::NUMBER.into()).contains(&sides) {
            return refuse(format!("a die has 1 to {} sides, not {sides}", grouped(limits::NUMBER as u64)));
        }
        let rolled = self.number(Read::roll(sides as i32));
        if let Number::Plain(value) = rolled {
            self.remarks.push(Remark::Roll { sides: sides as i32, value });
        }
        Ok(rolled)
    }

    pub fn print(&mut self, line: String) -> Answer<()> {
        self.printed_bytes += line.len().max(1) as u32;
        if self.printed_bytes > limits::BATTLE_PRINTED_BYTES {
            return refuse(printed_too_much());
        }
        self.remarks.push(Remark::Line(line));
        Ok(())
    }

    pub fn card(&mut self, card: Slot) -> CardId {
        CardId(self.record(Read::Stat(self.name(card), Stat::Card)) as u16)
    }

    pub fn kind(&mut self, card: Slot) -> Kind {
        Kind::ALL[self.record(Read::Kind(self.name(card))) as usize]
    }

    pub fn race(&mut self, card: Slot) -> Answer<Option<RaceId>> {
        Ok(u16::try_from(self.record(Read::Race(self.fighter(card, "race")?))).ok().map(RaceId))
    }

    pub fn element(&mut self, card: Slot) -> Answer<ElementId> {
        Ok(ElementId(self.ask(Read::Stat(self.fighter(card, "element")?, Stat::Element)) as u16))
    }

    pub fn attack(&mut self, card: Slot) -> Answer<Number> {
        Ok(self.number(Read::Stat(self.fighter(card, "attack")?, Stat::Attack)))
    }

    pub fn damage(&mut self, card: Slot) -> Answer<Number> {
        if !matches!(self.site.step, Some(Step::Damage | Step::After)) {
            return refuse("`damage` is only known in the `damage` and `after` steps; until then use `attack`");
        }
        self.require_meeting(card, "damage")?;
        Ok(self.number(Read::Stat(self.name(card), Stat::Damage)))
    }

    /// `hp`, `max_hp` or `defense`, by the name `what`.
    pub fn field_stat(&mut self, card: Slot, stat: Stat, what: &str) -> Answer<i32> {
        Ok(self.ask(Read::Stat(self.monster(card, what)?, stat)))
    }

    pub fn position(&mut self, card: Slot) -> Answer<i32> {
        Ok(Slot::from_index(self.record(Read::Slot(self.monster(card, "position")?)) as u8).place() as i32 + 1)
    }

    pub fn is_active(&mut self, card: Slot) -> Answer<bool> {
        Ok(self.ask(Read::IsActive(self.monster(card, "is_active")?)) == 1)
    }

    pub fn is_dead(&mut self, card: Slot) -> Answer<bool> {
        Ok(self.ask(Read::HasNoHp(self.monster(card, "is_dead")?)) == 1)
    }

    pub fn has_effect(&mut self, card: Slot, effect: EffectId) -> Answer<bool> {
        Ok(self.ask(Read::HasEffect(self.fighter(card, "has_effect")?, effect)) == 1)
    }

    pub fn stacks(&mut self, card: Slot, effect: EffectId) -> Answer<i32> {
        let amount = self.ask(Read::Stacks(self.fighter(card, "stacks")?, effect));
        Ok(if amount == ABSENT { 0 } else { amount })
    }

    pub fn change(&mut self, card: Slot, change: Change) -> Answer<()> {
        let verb = change.verb;
        if let Some(reason) = verb.misplaced(self.rulebook.rules.mode(), self.site.step) {
            return refuse(reason);
        }
        if verb.needs_a_fighter() {
            self.require_meeting(card, verb.word())?;
        }
        let card = if verb == Verb::Carry { self.name(card) } else { self.fighter(card, verb.word())? };
        self.changes.push((change, card));
        self.terms.push(None);
        Ok(())
    }

    /// Like [`ScriptRun::change`], where the change's number is a traced one.
    pub fn change_by(&mut self, card: Slot, change: Change, number: &Traced) -> Answer<()> {
        let (value, term) = number.parts();
        self.change(card, change.with_script_number(value))?;
        self.terms[self.changes.len() - 1] = Some(term);
        Ok(())
    }

    #[inline(always)]
    fn has_foe(&self) -> bool {
        self.site.step.is_some_and(Step::has_foe)
    }

    /// A card that fights, for `what` to be read or changed.
    #[inline(always)]
    fn fighter(&self, card: Slot, what: &str) -> Answer<CardRef> {
        if self.table.is_spell(card) {
            return refuse(format!(
                "in a cast `me` is the magic card, which has no `{what}`; use `target` or `allies`"
            ));
        }
        Ok(self.name(card))
    }

    #[inline(always)]
    fn monster(&self, card: Slot, what: &str) -> Answer<CardRef> {
        if self.rulebook.rules.mode() != ModeKind::Field {
            return refuse(format!("`{what}` only exists in field mode"));
        }
        self.fighter(card, what)
    }

    fn require_meeting(&self, card: Slot, what: &str) -> Answer<()> {
        if card != self.cue.me && card != self.cue.other {
            return refuse(format!("only `me` and `foe` have `{what}`"));
        }
        Ok(())
    }

    fn require_after(&self, what: &str) -> Answer<()> {
        if self.site.step != Some(Step::After) {
            return refuse(format!("`battle.{what}` is only known in the `after` step"));
        }
        Ok(())
    }
}
