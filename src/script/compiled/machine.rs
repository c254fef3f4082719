//! The memory of compiled scripts, one for each thread.

use super::code::{Exit, Flow};
use super::texts::Texts;
use crate::battle::Slot;

/// The local that holds `me`.
pub const ME: u8 = 0;
/// The items of all the lists that one run makes.
const MOST_ITEMS: usize = 1 << 12;

pub struct Machine {
    locals: [i64; 256],
    /// A list is a stretch of these, and never changes, so that copying one is free.
    items: Vec<i64>,
    pub(super) texts: Texts,
    pub(super) operations: u32,
    pub(super) returned: i64,
}

impl Default for Machine {
    fn default() -> Machine {
        Machine { locals: [0; 256], items: Vec::new(), texts: Texts::default(), operations: 0, returned: 0 }
    }
}

/// A list as a value: where it starts among the items, and in the low half its length.
#[derive(Clone, Copy)]
pub struct List(pub i64);

impl List {
    pub const EMPTY: List = List(0);

    #[inline]
    pub fn len(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline]
    fn places(self) -> std::ops::Range<usize> {
        let start = (self.0 >> 32) as usize;
        start..start + self.len()
    }
}

impl Machine {
    #[inline]
    pub(super) fn begin(&mut self, me: Slot) {
        (self[ME], self.operations) = (me.index() as i64, 0);
        self.items.clear();
    }

    #[inline]
    pub(super) fn items(&self, list: List) -> &[i64] {
        &self.items[list.places()]
    }

    /// A list with more items at its end.
    #[inline]
    pub(super) fn extended(&mut self, list: List, more: impl IntoIterator<Item = i64>) -> Flow {
        let start = self.reopen(list)?;
        self.items.extend(more);
        Ok(self.list_from(start))
    }

    pub(super) fn joined(&mut self, first: List, second: List) -> Flow {
        let start = self.reopen(first)?;
        self.items.extend_from_within(second.places());
        Ok(self.list_from(start))
    }

    /// Makes `list` the last of the items, and says where it then starts.
    #[inline]
    fn reopen(&mut self, list: List) -> Result<usize, Exit> {
        if self.items.len() > MOST_ITEMS {
            return Err(Exit::GiveUp);
        }
        if list.len() > 0 && list.places().end != self.items.len() {
            self.items.extend_from_within(list.places());
        }
        Ok(self.items.len() - list.len())
    }

    #[inline]
    fn list_from(&self, start: usize) -> i64 {
        (start as i64) << 32 | (self.items.len() - start) as i64
    }
}

impl std::ops::Index<u8> for Machine {
    type Output = i64;

    #[inline(always)]
    fn index(&self, local: u8) -> &i64 {
        &self.locals[usize::from(local)]
    }
}

impl std::ops::IndexMut<u8> for Machine {
    #[inline(always)]
    fn index_mut(&mut self, local: u8) -> &mut i64 {
        &mut self.locals[usize::from(local)]
    }
}
