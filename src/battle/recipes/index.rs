//! Finds a round's recipes: from the pair of cards, then from the value of each test on the way.

use super::NoRecipe;
use super::buckets::Buckets;
use super::op::Slate;
use super::recipe::Recipe;
use super::shelf::Shelf;
use crate::rng::mix;

/// With more tests than this on the way, the rules are as quick.
const MOST_TESTS: usize = 8;

/// An entry has a link for the contest, and one for the rest of the round after each verdict of the first side.
pub type Stage = usize;
pub const CONTEST: Stage = 3;

/// What comes next: a kind in the top bits, and its number below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Link(u16);

impl Link {
    const UNKNOWN: Link = Link(0);
    const NO_RECIPE: Link = Link(1);
    const RECIPE: u16 = 1 << 15;
    const TEST: u16 = 1 << 14;

    #[inline(always)]
    fn number_if(self, kind: u16) -> Option<u16> {
        (self.0 & kind != 0).then_some(self.0 ^ kind)
    }
}

/// The rare changes that a round makes to a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark(u16);

impl Mark {
    /// `shape` stands for its new element and effects.
    pub fn new(shape: Option<u16>, leaves: bool) -> Mark {
        Mark(shape.map_or(0, |shape| shape + 1) << 1 | u16::from(leaves))
    }

    #[inline(always)]
    pub fn shape(self) -> Option<u16> {
        (self.0 >> 1).checked_sub(1)
    }

    #[inline(always)]
    pub fn leaves(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    links: [Link; 4],
    /// By verdict and side.
    marks: [[Mark; 2]; 3],
}

#[derive(Default)]
pub struct Index {
    entries: Buckets<Entry>,
    tests: Shelf<Recipe<1>>,
}

/// How far a round has got in the index.
pub struct Cursor<'a> {
    index: &'a Index,
    key: u64,
    entry: &'a Entry,
    has_tested_round: bool,
}

/// How far a trace has got in the index.
pub struct Graft {
    key: u64,
    passed: Vec<u16>,
}

impl Graft {
    pub fn new(pair: u64) -> Graft {
        Graft { key: pair, passed: Vec::new() }
    }
}

impl Cursor<'_> {
    /// The number of the stage's recipe.
    #[inline(always)]
    pub fn follow(&mut self, stage: Stage, slate: &mut Slate) -> Result<u16, NoRecipe> {
        loop {
            let link = self.entry.links[stage];
            if let Some(number) = link.number_if(Link::RECIPE) {
                return Ok(number);
            }
            let missing = if link == Link::UNKNOWN { NoRecipe::Yet } else { NoRecipe::Ever };
            let test = link.number_if(Link::TEST).ok_or(missing)?;
            self.has_tested_round |= self.index.tests[test].reads_round();
            self.key = self.index.branch(self.key, stage, test, slate);
            self.entry = self.index.entries.get(self.key).ok_or(NoRecipe::Yet)?;
        }
    }

    #[inline(always)]
    pub fn has_tested_round(&self) -> bool {
        self.has_tested_round
    }

    #[inline(always)]
    pub fn marks(&self, stage: Stage) -> [Mark; 2] {
        self.entry.marks[stage]
    }
}

impl Index {
    #[inline(always)]
    pub fn open(&self, pair: u64) -> Result<Cursor<'_>, NoRecipe> {
        let entry = self.entries.get(pair).ok_or(NoRecipe::Yet)?;
        Ok(Cursor { index: self, key: pair, entry, has_tested_round: false })
    }

    pub fn is_full(&self) -> bool {
        self.tests.is_full()
    }

    /// A key stands for all the tests on the way to it, so no entry is wrong when an earlier one is forgotten.
    #[inline(always)]
    fn branch(&self, key: u64, stage: Stage, test: u16, slate: &mut Slate) -> u64 {
        let [value] = self.tests[test].run(slate);
        mix(key, (u64::from(test) << 2 | stage as u64) << 32 | u64::from(value as u32))
    }

    /// Puts a stage's recipe and marks behind the tests already on its way and those that it `needs`.
    /// With none, it notes that there is no recipe. Says whether the stage now has one.
    pub fn graft(
        &mut self,
        graft: &mut Graft,
        stage: Stage,
        slate: &mut Slate,
        found: Option<(u16, [Mark; 2])>,
        needs: &[Recipe<1>],
    ) -> bool {
        let needs: Vec<_> = needs.iter().map(|test| self.tests.put(test.clone(), || test.clone())).collect();
        loop {
            let entry = self.entries.entry(graft.key);
            if entry.links[stage] == Link::UNKNOWN {
                entry.links[stage] = match (found, needs.iter().find(|test| !graft.passed.contains(test))) {
                    (Some((number, marks)), None) => {
                        entry.marks.get_mut(stage).into_iter().for_each(|kept| *kept = marks);
                        Link(Link::RECIPE | number)
                    }
                    (Some(_), Some(test)) if graft.passed.len() < MOST_TESTS => Link(Link::TEST | test),
                    _ => Link::NO_RECIPE,
                };
            }
            let Some(test) = entry.links[stage].number_if(Link::TEST) else {
                return entry.links[stage] != Link::NO_RECIPE;
            };
            graft.passed.push(test);
            graft.key = self.branch(graft.key, stage, test, slate);
        }
    }
}
