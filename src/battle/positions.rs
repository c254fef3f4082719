//! A set of the positions in one side's line, which has its lanes one after the other.

/// Counting and picking among the first eight go through a small table, since baseline x86-64 has no instruction
/// for either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Positions(pub u32);

/// For each set: its members in order, then how many there are.
static MEMBERS: [[u8; 9]; 256] = {
    let mut table = [[0; 9]; 256];
    let mut set = 0;
    while set < 256 {
        let mut place = 0;
        while place < 8 {
            if set >> place & 1 == 1 {
                table[set][table[set][8] as usize] = place;
                table[set][8] += 1;
            }
            place += 1;
        }
        set += 1;
    }
    table
};

impl Positions {
    pub const NONE: Positions = Positions(0);
    /// The place of a card that is in no line.
    pub const NOWHERE: u8 = 40;

    /// The first `count` positions.
    #[inline]
    pub fn first(count: usize) -> Positions {
        Positions(!(u64::MAX << count) as u32)
    }

    /// Empty for [`Positions::NOWHERE`].
    #[inline]
    pub fn only(place: usize) -> Positions {
        Positions((1u64 << place) as u32)
    }

    /// The positions on either side of `place`.
    pub fn beside(place: usize) -> Positions {
        Positions((0b101u64 << place >> 1) as u32)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        MEMBERS.get(self.0 as usize).map_or_else(|| self.0.count_ones() as usize, |members| members[8].into())
    }

    /// The member that has `rank` members before it.
    #[inline]
    pub fn nth_member(self, rank: usize) -> usize {
        match MEMBERS.get(self.0 as usize) {
            Some(members) => members[rank % 8].into(),
            None => self.places().nth(rank).unwrap_or(0),
        }
    }

    #[inline]
    pub fn contains(self, place: usize) -> bool {
        !(self & Positions::only(place)).is_empty()
    }

    #[inline]
    pub fn without(self, other: Positions) -> Positions {
        Positions(self.0 & !other.0)
    }

    #[inline]
    pub fn set(&mut self, place: usize, is_member: bool) {
        self.0 = self.without(Positions::only(place)).0 | (u64::from(is_member) << place) as u32;
    }

    #[inline]
    pub fn places(self) -> impl Iterator<Item = usize> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let place = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(place)
        })
    }
}

impl std::ops::BitAnd for Positions {
    type Output = Positions;

    #[inline]
    fn bitand(self, other: Positions) -> Positions {
        Positions(self.0 & other.0)
    }
}

impl std::ops::BitOr for Positions {
    type Output = Positions;

    #[inline]
    fn bitor(self, other: Positions) -> Positions {
        Positions(self.0 | other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_the_bits() {
        for set in (0..1000).chain([u32::MAX]).map(Positions) {
            let by_rank: Vec<usize> = (0..set.len()).map(|rank| set.nth_member(rank)).collect();
            assert_eq!(by_rank, set.places().collect::<Vec<_>>());
        }
    }
}
