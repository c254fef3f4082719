//! Changes wait here until every rule of a step has seen the table as the step found it.

use super::log::Tag;
use super::rulebook::BookId;
use super::{DropReason, Fault, Happening, Log, Origin, Rulebook, Slot, Source, Table, Zone};
use crate::catalog::{Change, Flag, Kind, Step, limits};

#[derive(Clone, Copy, Debug)]
struct Pending {
    change: Change,
    target: Slot,
    maker: Slot,
    book: BookId,
    group: u8,
    tag: Tag,
}

#[derive(Default)]
pub(super) struct Queue {
    pending: Vec<Pending>,
    last_group: u8,
    is_out_of_order: bool,
}

/// 0 for a change that a card makes to itself, 1 to its own side, 2 to the other side.
#[inline]
pub(super) fn group(table: &Table, maker: Slot, target: Slot) -> u8 {
    u8::from(maker != target) + u8::from(table[maker].holder != table[target].holder)
}

/// Why `target` takes no changes from `maker`, if it takes none.
#[inline]
pub(super) fn drop_reason(table: &Table, maker: Slot, target: Slot) -> Option<DropReason> {
    let (maker, target) = (&table[maker], &table[target]);
    let is_immune = target.has_flag(Flag::MagicImmune) & (maker.kind == Kind::Magic) & (maker.holder != target.holder);
    match target.zone {
        Zone::Dead => Some(DropReason::Dead),
        _ => is_immune.then_some(DropReason::MagicImmune),
    }
}

/// The card and the rules that are making changes.
#[derive(Clone, Copy)]
pub(super) struct Author {
    /// `None` in a field cast.
    pub step: Option<Step>,
    pub maker: Slot,
    pub book: BookId,
}

impl Author {
    pub fn origin(self, rulebook: &Rulebook) -> Origin {
        Origin { step: self.step, maker: self.maker, source: rulebook.source(self.book) }
    }

    #[cold]
    pub fn fault(self, rulebook: &Rulebook, table: &Table, place: Option<(String, u32)>, reason: String) -> Fault {
        let catalog = rulebook.catalog();
        let card = format!("card `{}`", catalog.cards.spelling(table[self.maker].card()));
        let culprit = match rulebook.source(self.book) {
            Source::Race(race) => format!("race `{}` of {card}", catalog.races.spelling(race)),
            Source::Effect(effect) => format!("effect `{}` of {card}", catalog.effects.spelling(effect)),
            Source::Card => card,
        };
        Fault::new(culprit, place, reason)
    }
}

impl Queue {
    #[inline]
    pub fn clear(&mut self) {
        self.pending.clear();
        (self.last_group, self.is_out_of_order) = (0, false);
    }

    #[inline(always)]
    pub fn push(
        &mut self,
        rulebook: &Rulebook,
        table: &Table,
        by: Author,
        target: Slot,
        (change, tag): (Change, Tag),
        log: &mut impl Log,
    ) {
        if let Some(reason) = drop_reason(table, by.maker, target) {
            return log.note(|| Happening::Dropped { origin: by.origin(rulebook), target, change, reason });
        }
        let group = group(table, by.maker, target);
        self.is_out_of_order |= group < self.last_group;
        self.last_group = group;
        self.pending.push(Pending { change, target, maker: by.maker, book: by.book, group, tag });
    }

    /// Applies a step's changes group by group, or a cast's as they were made.
    #[inline(always)]
    pub fn apply<L: Log>(
        &mut self,
        rulebook: &Rulebook,
        table: &mut Table,
        step: Option<Step>,
        log: &mut L,
    ) -> Result<(), Fault> {
        if self.is_out_of_order && step.is_some() {
            self.pending.sort_by_key(|pending| pending.group);
        }
        for &Pending { change, target, maker, book, tag, .. } in &self.pending {
            let by = Author { step, maker, book };
            let before = if L::IS_KEPT { table.gauge(target, change) } else { None };
            if table.apply(rulebook, target, change).is_err() {
                return Err(too_many_effects(rulebook, table, by, target));
            }
            log.applied(target, change, tag);
            log.note(|| {
                let (holder, after) = (table[target].holder, table.gauge(target, change));
                Happening::Changed { origin: by.origin(rulebook), target, holder, change, before, after }
            });
        }
        Ok(())
    }
}

#[cold]
fn too_many_effects(rulebook: &Rulebook, table: &Table, by: Author, target: Slot) -> Fault {
    let (card, limit) = (rulebook.catalog().cards.spelling(table[target].card()), limits::EFFECTS_ON_A_CARD);
    let reason = format!("it gives `{card}` another effect, past the limit of {limit} effects on one card");
    by.fault(rulebook, table, rulebook.place_of_script(table[by.maker].card(), by.book, by.step), reason)
}
