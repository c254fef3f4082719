//! The shipped decks differ. `cargo bench -- sets` checks that they are even for good players.

use super::{ids, items};
use crate::sandbox::Sandbox;

#[test]
fn no_two_decks_share_more_than_half_their_cards() {
    for set in ["clash", "field"] {
        let list = Sandbox::empty().json(&format!("--set {set} deck list"));
        let decks: Vec<_> = items(&list["decks"]).iter().map(|deck| ids(&deck["cards"])).collect();
        for (index, deck) in decks.iter().enumerate() {
            for other in &decks[..index] {
                let shared = deck.iter().filter(|card| other.contains(card)).count();
                assert!(2 * shared <= deck.len(), "{deck:?} and {other:?}");
            }
        }
    }
}
