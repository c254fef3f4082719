//! Where a rule or a script stands, and what it can name there.

use crate::catalog::{self, Body, Keyword, Need, Needs, Selector, Site};

pub type Bodies = &'static [Body];

pub const FIGHTER: Bodies = &[Body::Fighter];
pub const SPELL: Bodies = &[Body::Spell];
pub const PLAYER: Bodies = &[Body::Player];
pub const HOLDER: Bodies = &[Body::Fighter, Body::Player];

pub fn listing(bodies: catalog::Bodies) -> Bodies {
    let all = [FIGHTER, SPELL, PLAYER, HOLDER, &[Body::Fighter, Body::Spell], Body::ALL];
    all.into_iter().find(|listed| catalog::Bodies::of(listed) == bodies).unwrap()
}

#[derive(Clone)]
pub struct Scene {
    pub site: Site,
    /// The selectors of one card that have a meaning here, with all that each can be.
    pub singles: Vec<(Selector, Bodies)>,
    /// The rest is of one point in a script. These names are sure to be of fighters.
    pub fighters: Vec<String>,
    pub variables: Vec<String>,
    pub can_break: bool,
    pub has_function: bool,
    /// How much deeper blocks may go.
    pub room: usize,
}

impl Scene {
    /// `targets` are those of the card's own move.
    pub fn new(site: Site, targets: &[Bodies]) -> Scene {
        let target_bodies = std::array::from_fn(|at| catalog::Bodies::of(targets.get(at).unwrap_or(&FIGHTER)));
        let site = Site { targets: targets.len() as u8, target_bodies, ..site };
        let offered = Selector::ALL.iter().filter(|it| it.is_single() && site.offers().covers(it.row().needs));
        let singles: Vec<_> = offered.map(|&selector| (selector, listing(site.bodies(selector, &[])))).collect();
        let fighters = singles.iter().filter(|it| it.1 == FIGHTER).map(|it| it.0.to_string()).collect();
        Scene { site, singles, fighters, variables: vec![], can_break: false, has_function: false, room: 2 }
    }

    pub fn offers(&self, needs: Needs) -> bool {
        self.site.offers().covers(needs)
    }

    pub fn has(&self, need: Need) -> bool {
        self.site.offers().has(need)
    }

    /// The two cards of a fight.
    pub fn meeting(&self) -> [Selector; 2] {
        if self.site.is_listener { [Selector::It, Selector::Target] } else { [Selector::Me, Selector::Foe] }
    }

    pub fn bodies_of(&self, selector: Selector) -> Bodies {
        listing(self.site.bodies(selector, &[]))
    }

    pub fn inner(&self) -> Scene {
        Scene { room: self.room - 1, ..self.clone() }
    }
}
