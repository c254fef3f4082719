//! Small integer ids, and the tables that they index.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::ops::Index;

use crate::order::Order;
use crate::text::{fold, hint};

/// A position in one [`Registry`].
pub trait Id: Copy + 'static {
    /// What the table holds, for messages.
    const NOUN: &'static str;
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($name:ident($int:ty) = $noun:literal),+) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $int);

        impl From<$name> for $int {
            #[inline]
            fn from(id: $name) -> $int {
                id.0
            }
        }

        impl Id for $name {
            const NOUN: &'static str = $noun;

            #[inline]
            fn from_index(index: usize) -> Self {
                Self(index as $int)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )+};
}

ids!(
    CardId(u16) = "card",
    ElementId(u16) = "element",
    RaceId(u16) = "race",
    EffectId(u16) = "effect",
    TagId(u16) = "tag",
    DeckId(u32) = "deck",
    ScriptId(u32) = "script"
);

/// A name that the set does not define.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {noun} `{name}`; {hint}")]
pub struct Unknown {
    pub noun: &'static str,
    pub name: String,
    pub hint: String,
}

/// The ids of one table, numbered in folded order so that the order of a set's files changes nothing.
#[derive(Clone, Debug)]
pub struct Names<I> {
    spellings: Vec<String>,
    by_folded: HashMap<String, usize>,
    id: PhantomData<I>,
}

impl<I: Id> Names<I> {
    /// The spellings must differ when folded, and be no more than the table's limit.
    pub fn new(spellings: impl IntoIterator<Item = String>) -> Self {
        let mut sorted: Vec<_> = spellings.into_iter().map(|spelling| (fold(&spelling), spelling)).collect();
        sorted.order();
        let (folded, spellings): (Vec<_>, Vec<_>) = sorted.into_iter().unzip();
        Names { spellings, by_folded: folded.into_iter().zip(0..).collect(), id: PhantomData }
    }

    pub fn find(&self, text: &str) -> Option<I> {
        self.by_folded.get(&fold(text)).map(|&index| I::from_index(index))
    }

    pub fn require(&self, text: &str) -> Result<I, Unknown> {
        self.find(text).ok_or_else(|| Unknown { noun: I::NOUN, name: text.into(), hint: hint(text, self.spellings()) })
    }

    /// The id as it was defined.
    pub fn spelling(&self, id: I) -> &str {
        &self.spellings[id.index()]
    }

    pub fn spellings(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.spellings.iter().map(String::as_str)
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = I> + Clone + use<I> {
        (0..self.spellings.len()).map(I::from_index)
    }
}

/// One table of a set: its [`Names`], which it dereferences to, and a definition for each.
#[derive(Clone, Debug)]
pub struct Registry<I, T> {
    names: Names<I>,
    entries: Vec<T>,
}

impl<I: Id, T> Registry<I, T> {
    /// `entries` are in the order of `names.ids()`.
    pub fn new(names: Names<I>, entries: Vec<T>) -> Self {
        assert_eq!(names.spellings.len(), entries.len(), "one entry for each {}", I::NOUN);
        Registry { names, entries }
    }

    /// Adds an entry that no name finds. It comes last, so every other keeps its id.
    pub fn append(&mut self, spelling: String, entry: T) -> I {
        self.names.spellings.push(spelling);
        self.entries.push(entry);
        I::from_index(self.entries.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (I, &T)> + Clone {
        self.names.ids().zip(&self.entries)
    }
}

impl<I, T> std::ops::Deref for Registry<I, T> {
    type Target = Names<I>;

    fn deref(&self) -> &Names<I> {
        &self.names
    }
}

impl<I: Id, T> Index<I> for Registry<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.entries[id.index()]
    }
}

impl<I: Id, T> std::ops::IndexMut<I> for Registry<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.entries[id.index()]
    }
}
