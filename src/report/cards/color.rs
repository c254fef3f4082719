//! The colour of a card.

use std::fmt;

use crate::catalog::{Card, Catalog, ElementId, Id, Kind, TargetSide};
use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Color(pub u8, pub u8, pub u8);

/// For elements without a `color`: one that its id suggests, or else one by its place in the set.
const PALETTE: [(Color, &[&str]); 10] = [
    (Color(0xd0, 0x45, 0x27), &["fire", "flame", "lava", "blood", "red"]),
    (Color(0x25, 0x74, 0xc2), &["water", "sea", "blue"]),
    (Color(0x3c, 0x91, 0x44), &["grass", "nature", "plant", "wood", "forest", "green"]),
    (Color(0xd2, 0x9c, 0x1c), &["light", "sun", "electric", "lightning", "holy", "yellow"]),
    (Color(0x63, 0x42, 0x9b), &["dark", "shadow", "void", "black", "purple"]),
    (Color(0x3f, 0xa7, 0xb8), &["air", "wind", "flying", "sky", "ice", "frost"]),
    (Color(0x9a, 0x6b, 0x3c), &["rock", "earth", "stone", "ground", "brown"]),
    (Color(0xc2, 0x4a, 0x8d), &["arcane", "psychic", "fairy", "pink"]),
    (Color(0x7d, 0x82, 0x8c), &["normal", "neutral", "metal", "steel", "white", "grey"]),
    (Color(0x80, 0x93, 0x22), &["poison", "acid", "bug"]),
];

impl Color {
    pub const WHITE: Color = Color(0xff, 0xff, 0xff);

    /// That of its element. Without one, a monster is grey, and magic is coloured by its first target.
    pub fn of_card(catalog: &Catalog, card: &Card) -> Color {
        match (card.element, card.kind, card.targets.first().map(|target| target.side)) {
            (Some(element), ..) => Color::of_element(catalog, element),
            (_, Kind::Monster, _) => Color(0x6b, 0x72, 0x80),
            (.., Some(TargetSide::Ally)) => Color(0x1f, 0x97, 0x78),
            (.., Some(TargetSide::Foe)) => Color(0xb3, 0x2e, 0x66),
            _ => Color(0x4d, 0x56, 0xb8),
        }
    }

    fn of_element(catalog: &Catalog, id: ElementId) -> Color {
        let word = fold(catalog.elements.spelling(id));
        let suggested = PALETTE.iter().find(|(_, words)| words.contains(&word.as_str()));
        let fallback = suggested.unwrap_or(&PALETTE[id.index() % PALETTE.len()]).0;
        catalog.elements[id].color.as_deref().and_then(Color::from_hex).unwrap_or(fallback)
    }

    fn from_hex(text: &str) -> Option<Color> {
        let [_, red, green, blue] = u32::from_str_radix(text.strip_prefix('#')?, 16).ok()?.to_be_bytes();
        Some(Color(red, green, blue))
    }

    pub fn is_pale(self) -> bool {
        3 * u32::from(self.0) + 6 * u32::from(self.1) + u32::from(self.2) > 1_700
    }

    /// `share` of the way to `other`.
    pub fn towards(self, other: Color, share: f32) -> Color {
        let mix = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
        Color(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
