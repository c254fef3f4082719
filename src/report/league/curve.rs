//! How many of a deck's cards there are at each cost.

use std::collections::BTreeMap;

use crate::catalog::{CardId, Catalog, Kind};

/// Over a wider range, the costs that no card has get no line.
const WIDEST_RANGE: i32 = 15;

/// A bar for each cost, with a line break after each. Empty in a mode without mana.
pub fn mana_curve(catalog: &Catalog, deck: &[CardId]) -> String {
    let mut bars: BTreeMap<i32, [usize; 2]> = BTreeMap::new();
    for card in deck.iter().map(|&card| &catalog.cards[card]).filter(|_| catalog.mode().has_mana()) {
        bars.entry(card.cost).or_default()[usize::from(card.kind == Kind::Magic)] += 1;
    }
    let (Some(&least), Some(&most)) = (bars.keys().next(), bars.keys().last()) else { return String::new() };
    if most - least <= WIDEST_RANGE {
        (least..most).for_each(|cost| _ = bars.entry(cost).or_default());
    }
    let mean = deck.iter().map(|&card| f64::from(catalog.cards[card].cost)).sum::<f64>() / deck.len() as f64;
    let width = most.to_string().len();
    let bar = |(cost, [monsters, magic]): (i32, [usize; 2])| {
        let line = format!("  {cost:width$} mana {:3} {}{}", monsters + magic, "█".repeat(monsters), "░".repeat(magic));
        format!("{}\n", line.trim_end())
    };
    format!("Mana curve (█ monster, ░ magic), {mean:.1} on average:\n{}", bars.into_iter().map(bar).collect::<String>())
}
