//! What sort of thing each selector can name, where a rule stands.

use super::Reader;
use crate::catalog::{Bodies, Body, Needs, Numbers, Owner, Selector, Site, Zone};
use crate::content::Place;

/// Where a rule, or a target's filter, stands.
#[derive(Clone, Copy)]
pub struct Setting<'s> {
    /// `None` if the owner's kind or the rule's step is wrong, and then nothing is held against the rule.
    pub site: Option<Site>,
    pub owner: Option<Owner<'s>>,
    /// Whether this is a test that each card of a group is put to.
    pub is_in_a_filter: bool,
}

impl<'s> Setting<'s> {
    pub fn numbers(self) -> Option<&'s Numbers> {
        self.owner.map(Owner::numbers)
    }

    pub fn in_a_filter(self) -> Setting<'s> {
        Setting { is_in_a_filter: true, ..self }
    }

    pub fn offers(self, selector: Selector) -> bool {
        self.site.is_none_or(|site| site.offers().covers(selector.row().needs))
    }

    /// All that `selector` can name here. A group is of `zones`, if there are any.
    pub fn bodies(self, selector: Selector, zones: &[Zone]) -> Bodies {
        self.site.map_or(Bodies::of(Body::ALL), |site| site.bodies(selector, zones))
    }

    /// The selector that was most likely meant, of those that can name one of `wanted`.
    pub fn instead(self, wanted: Bodies) -> Option<Selector> {
        use Selector::*;
        let fits = |&selector: &Selector| self.offers(selector) && self.bodies(selector, &[]).overlaps(wanted);
        [Target, It, Me, Player, Allies].into_iter().find(fits)
    }
}

impl Reader<'_> {
    /// Whether the word `name` has a meaning here. If not, that is reported.
    pub fn allows(&mut self, setting: Setting, needs: Needs, name: &str, place: &Place) -> bool {
        let Some((message, help)) = setting.site.and_then(|site| site.objection(needs, name)) else { return true };
        self.error(place, message, help);
        false
    }

    /// As in "a monster or a player".
    pub fn nouns(&self, bodies: Bodies) -> String {
        let noun = |&body: &Body| if body == Body::Fighter && !self.mode.has_lines() { "a card" } else { body.noun() };
        let is_meant = |body: &&Body| bodies.any_of(&[**body]) && (**body != Body::Spell || self.mode.has_lines());
        Body::ALL.iter().filter(is_meant).map(noun).collect::<Vec<_>>().join(" or ")
    }
}
