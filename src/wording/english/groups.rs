//! Groups of cards, and the places that they are in.

use super::grammar::{Person, conjugated, series, spaced};
use crate::catalog::{Group, ModeKind, Selection, Zone};

/// Card tests as a noun, such as "dead fire Goblin" and "with Poison".
pub struct Noun {
    pub one: String,
    pub many: String,
    /// Whether no test is part of `one`.
    pub is_plain: bool,
    pub zones: Vec<Zone>,
    /// Predicates, such as "[have] Poison".
    pub traits: Vec<String>,
}

pub fn is_whole(group: Group) -> bool {
    !group.is_random && !group.is_adjacent
}

/// "you have" and "other", for a count of whole sides.
pub fn census_words(selection: &Selection) -> Option<[&'static str; 2]> {
    let groups = selection.selectors.iter().map(|selector| selector.row().group.filter(|&group| is_whole(group)));
    let other = |has_me| if has_me { "" } else { "other" };
    match groups.collect::<Option<Vec<Group>>>()?[..] {
        [own] if own.is_own => Some(["you have", other(own.has_me)]),
        [_] => Some(["the opponent has", ""]),
        _ => Some(["there [be]", other(both_sides(selection)?)]),
    }
}

/// If the selection has all of both sides, whether that includes the rule's own card.
pub fn both_sides(selection: &Selection) -> Option<bool> {
    let groups = || selection.selectors.iter().filter_map(|selector| selector.row().group).filter(|&it| is_whole(it));
    (groups().any(|group| group.is_own) && groups().any(|group| !group.is_own))
        .then(|| groups().any(|group| group.has_me))
}

/// Whether it holds magic, or cards of both kinds, and is named with its owner.
pub fn is_a_pile(zone: Zone) -> bool {
    matches!(zone, Zone::Hand | Zone::Deck | Zone::Used | Zone::Trap)
}

pub fn places(mode: ModeKind, zones: &[Zone], is_own: Option<bool>) -> String {
    let used = if mode.has_mana() { "used cards" } else { "used magic" };
    let whose = is_own.map_or("", |is_own| if is_own { "your" } else { "the opponent's" });
    let place = |zone: &Zone| match zone {
        Zone::Hand => spaced(["in", whose, "hand"]),
        Zone::Deck => spaced(["in", if whose.is_empty() { "the" } else { whose }, "deck"]),
        Zone::Used => spaced(["among", if whose.is_empty() { "the" } else { whose }, used]),
        Zone::Trap => spaced(["among", if whose.is_empty() { "the" } else { whose }, "traps"]),
        Zone::Field => "on the field".to_owned(),
        Zone::Reserve => "in reserve".to_owned(),
        Zone::Dead | Zone::Gone => zone.to_string(),
    };
    series(zones.iter().map(place), "or")
}

/// "with Poison and attack 30 or more that is stunned".
pub fn relative(traits: &[String], person: Person) -> String {
    let had = |it: &'_ String| it.strip_prefix("[have] ").filter(|rest| !rest.contains(" or [")).map(str::to_owned);
    let with = series(traits.iter().filter_map(had), "and");
    let that = series(traits.iter().filter(|it| had(it).is_none()).map(|it| conjugated(it, person)), "and");
    let parts = [("with", with), ("that", that)].into_iter().filter(|(_, text)| !text.is_empty());
    parts.map(|(word, text)| format!("{word} {text}")).collect::<Vec<_>>().join(" ")
}
