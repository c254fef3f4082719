//! The two players, and the names of their cards.

use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalog::{keywords, limits};

keywords! {
    Seat { A = "a", B = "b" }
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Seat::A, Seat::B];

    /// [`Seat::BOTH`] for a hot loop with a long body, which would keep that array in memory.
    #[inline(always)]
    pub fn each() -> impl Iterator<Item = Seat> {
        (0..2).map(Seat::from_parity)
    }

    /// `A` for even numbers.
    #[inline]
    pub fn from_parity(number: usize) -> Seat {
        if number & 1 == 0 { Seat::A } else { Seat::B }
    }

    #[inline]
    pub fn other(self) -> Seat {
        Seat::from_parity(self as usize ^ 1)
    }
}

/// One value for each seat. In JSON it is `{"a": …, "b": …}`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, JsonSchema)]
#[schemars(with = "NamedSeats<T>", inline)]
pub struct BySeat<T>(pub [T; 2]);

impl<T> BySeat<T> {
    #[inline]
    pub fn new(mut make: impl FnMut(Seat) -> T) -> BySeat<T> {
        BySeat([make(Seat::A), make(Seat::B)])
    }

    /// `own` in `seat`, and `other` across from it.
    #[inline]
    pub fn facing(seat: Seat, own: T, other: T) -> BySeat<T> {
        BySeat(if seat == Seat::A { [own, other] } else { [other, own] })
    }
}

/// Neither a branch nor an index: the first is often mispredicted, and the second goes through memory, where
/// reading a pair that was just written in halves stalls the processor.
#[inline(always)]
pub fn swapped_if<T: Copy>(is_swapped: bool, [first, second]: [T; 2]) -> [T; 2] {
    [select_unpredictable(is_swapped, second, first), select_unpredictable(is_swapped, first, second)]
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
struct NamedSeats<T> {
    a: T,
    b: T,
}

impl<T: Serialize> Serialize for BySeat<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        NamedSeats { a: &self[Seat::A], b: &self[Seat::B] }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for BySeat<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        NamedSeats::deserialize(deserializer).map(|NamedSeats { a, b }| BySeat([a, b]))
    }
}

/// A card in a battle, named by where it started: `a1`, `b3`; or a player: `a`. Slots sort as `a1`, `a2`, … `b1`.
///
/// The seats are interleaved, so a battle's cards are a prefix of the table and one bit mirrors them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, JsonSchema)]
#[schemars(with = "String", description = "A card such as `a1`, or a player such as `a`")]
pub struct Slot(u8);

impl Slot {
    /// Every slot's index is below this.
    pub const CAPACITY: usize = 256;
    /// Stands for a target that is absent. No card has it.
    pub const NONE: Slot = Slot(252);

    #[inline]
    pub fn player(seat: Seat) -> Slot {
        Slot(254 | seat as u8)
    }

    #[inline]
    pub fn is_player(self) -> bool {
        self.0 >= 254
    }

    #[inline]
    pub fn present(self) -> Option<Slot> {
        (self != Slot::NONE).then_some(self)
    }

    /// `place` counts from 0.
    #[inline]
    pub fn new(origin: Seat, place: usize) -> Slot {
        Slot((place as u8) << 1 | origin as u8)
    }

    #[inline]
    pub fn from_index(index: u8) -> Slot {
        Slot(index)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The seat that brought the card, whoever holds it now.
    #[inline]
    pub fn origin(self) -> Seat {
        Seat::from_parity(self.0.into())
    }

    /// Counts from 0.
    #[inline]
    pub fn place(self) -> usize {
        self.index() >> 1
    }

    /// This slot as `seat` would name it if it sat in seat `a`. Doing it twice undoes it.
    #[inline]
    pub fn relative_to(self, seat: Seat) -> Slot {
        Slot(self.0 ^ seat as u8)
    }

    pub fn parse(text: &str) -> Option<Slot> {
        let (letter, digits) = text.split_at_checked(1)?;
        let origin = <Seat as crate::catalog::Keyword>::parse(letter)?;
        if digits.is_empty() {
            return Some(Slot::player(origin));
        }
        let number: usize = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        (1..=limits::CARDS_OF_A_SIDE).contains(&number).then(|| Slot::new(origin, number - 1))
    }
}

impl Ord for Slot {
    fn cmp(&self, other: &Slot) -> std::cmp::Ordering {
        (self.origin(), self.place()).cmp(&(other.origin(), other.place()))
    }
}

impl PartialOrd for Slot {
    fn partial_cmp(&self, other: &Slot) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl std::fmt::Display for Slot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_player() { self.origin().fmt(f) } else { f.pad(&format!("{}{}", self.origin(), self.place() + 1)) }
    }
}

impl Serialize for Slot {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Slot {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Slot, D::Error> {
        let text = String::deserialize(deserializer)?;
        Slot::parse(&text).ok_or_else(|| serde::de::Error::custom(format!("`{text}` is not a slot such as a1")))
    }
}
