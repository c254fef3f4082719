//! One run of a script: what it has read and changed so far.

mod questions;

use std::rc::Rc;

use super::formula::{Draft, Input, Number, TermId};
use super::read::{ABSENT, CardRef, Cue, Read};
use super::shadow::{Aspect, Shadow};
use crate::battle::queue::group;
use crate::battle::rulebook::Site;
use crate::battle::{Happening, Log, Origin, Rulebook, Slot, Source, Stat, Table, Zone};
use crate::catalog::{Change, ScriptId, limits};
use crate::rng::Rng;

/// Why a script may not do what it tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refused(pub String);

pub(super) fn printed_too_much() -> String {
    format!("one battle printed more than the limit of {} KiB", limits::BATTLE_PRINTED_BYTES >> 10)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    Allies,
    Foes,
}

enum Remark {
    Roll { sides: i32, value: i32 },
    Line(String),
}

pub struct ScriptRun {
    rulebook: Rc<Rulebook>,
    /// The battle's own table, on loan from `begin` to `finish`.
    table: Table,
    site: Site,
    cue: Cue,
    dice: Rng,
    keeps_reads: bool,
    reads: Vec<(Read, i32)>,
    changes: Vec<(Change, CardRef)>,
    shadows: Vec<Shadow>,
    remarks: Vec<Remark>,
    printed_bytes: u32,
    /// Only in a traced run.
    draft: Option<Draft>,
    /// For each change, the term that is its number.
    terms: Vec<Option<TermId>>,
}

impl ScriptRun {
    pub(super) fn new(rulebook: Rc<Rulebook>) -> ScriptRun {
        ScriptRun {
            rulebook,
            table: Table::default(),
            site: Site { script: ScriptId(0), source: Source::Card, step: None },
            cue: Cue::alone(Slot::default(), Slot::default()),
            dice: Rng::new(0),
            keeps_reads: true,
            reads: Vec::new(),
            changes: Vec::new(),
            shadows: Vec::new(),
            remarks: Vec::new(),
            printed_bytes: 0,
            draft: None,
            terms: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn begin(&mut self, table: &mut Table, site: Site, cue: Cue, draft: Option<Draft>, keeps_reads: bool) {
        self.keeps_reads = keeps_reads;
        self.dice = table.peek_dice()[table[cue.me].holder].clone();
        std::mem::swap(&mut self.table, table);
        (self.site, self.cue, self.printed_bytes, self.draft) = (site, cue, 0, draft);
        self.reads.clear();
        self.changes.clear();
        self.terms.clear();
        self.shadows.clear();
    }

    pub(super) fn finish(&mut self, table: &mut Table, origin: Origin, log: &mut impl Log) {
        std::mem::swap(&mut self.table, table);
        let holder = table[self.cue.me].holder;
        table.both_dice()[holder] = self.dice.clone();
        for remark in self.remarks.drain(..) {
            log.note(|| match remark {
                Remark::Roll { sides, value } => Happening::Rolled { origin, sides, value },
                Remark::Line(line) => Happening::Printed { origin, line },
            });
        }
    }

    /// Gives the table back as it was.
    pub(super) fn abandon(&mut self, table: &mut Table) {
        std::mem::swap(&mut self.table, table);
        self.remarks.clear();
    }

    /// A step would do this anyway; done once, a remembered run spares it the sorting.
    pub(super) fn sort_changes(&mut self, table: &Table) {
        if self.site.step.is_some() {
            self.changes.sort_by_key(|(_, card)| group(table, self.cue.me, card.resolve(table, &self.cue)));
        }
    }

    pub(super) fn reads(&self) -> &[(Read, i32)] {
        &self.reads
    }

    pub(super) fn changes(&self) -> &[(Change, CardRef)] {
        &self.changes
    }

    pub(super) fn printed_bytes(&self) -> u32 {
        self.printed_bytes
    }

    pub(super) fn terms(&self) -> &[Option<TermId>] {
        &self.terms
    }

    /// The answer to a read that may vary from round to round.
    #[inline(always)]
    fn number(&mut self, read: Read) -> Number {
        let answer = self.ask(read);
        let Some((draft, input)) = self.draft.as_ref().zip(Input::of(read)) else { return Number::Plain(answer) };
        if self.shadows.iter().any(|shadow| Aspect::of(read) == Some((shadow.card, shadow.aspect))) {
            draft.give_up();
        }
        Number::Traced(draft.input(input, answer))
    }

    /// The answer as the step began, which becomes part of the trace.
    #[inline(always)]
    fn record(&mut self, read: Read) -> i32 {
        let answer = read.answer(&self.table, &self.cue, &mut self.dice);
        if self.keeps_reads {
            self.keep(read, answer);
        }
        answer
    }

    fn keep(&mut self, read: Read, answer: i32) {
        if matches!(read, Read::Roll(_)) || !self.reads.iter().any(|&(earlier, _)| earlier == read) {
            self.reads.push((read, answer));
        }
    }

    /// The answer after this run's own changes.
    #[inline(always)]
    fn ask(&mut self, read: Read) -> i32 {
        let is_changed = |(card, _)| self.changes.iter().any(|&(_, changed)| changed == card);
        if Aspect::of(read).is_some_and(is_changed) { self.ask_shadow(read) } else { self.record(read) }
    }

    fn ask_shadow(&mut self, read: Read) -> i32 {
        let Some((card, aspect)) = Aspect::of(read) else { return self.record(read) };
        let known = self.shadows.iter().position(|shadow| shadow.card == card && shadow.aspect == aspect);
        let index = match known {
            Some(index) => index,
            None => {
                let is_altered = self.changes.iter().any(|&(change, to)| to == card && aspect.is_altered_by(change));
                if !is_altered || self.record(Read::Accepts(card)) == 0 {
                    return self.record(read);
                }
                for read in aspect.reads(card) {
                    self.record(read);
                }
                self.shadows.push(Shadow::new(card, aspect, &self.table[card.resolve(&self.table, &self.cue)]));
                self.shadows.len() - 1
            }
        };
        self.shadows[index].catch_up(&self.rulebook, &self.changes);
        let piece = &self.shadows[index].piece;
        match read {
            Read::Stat(_, stat) => piece[stat],
            Read::HasEffect(_, effect) => piece.amount_of(effect).is_some().into(),
            Read::Stacks(_, effect) => piece.amount_of(effect).unwrap_or(ABSENT),
            Read::HasNoHp(_) => (piece[Stat::Hp] == 0).into(),
            _ => (piece.zone == Zone::Field).into(),
        }
    }

    #[inline(always)]
    fn name(&self, card: Slot) -> CardRef {
        CardRef::to(card, &self.table, &self.cue)
    }
}
