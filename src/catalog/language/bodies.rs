//! What sort of thing each selector can name, where a rule stands.

use super::{Selector, Site, Step};
use crate::catalog::{ModeKind, Zone};

/// What sort of thing an entity of a battle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// It has attack and effects: a monster, or any card where picks are sealed.
    Fighter,
    /// Magic that is cast from a hand.
    Spell,
    Player,
}

impl Body {
    pub const ALL: &[Body] = &[Body::Fighter, Body::Spell, Body::Player];

    pub fn noun(self) -> &'static str {
        ["a monster", "a magic card", "a player"][self as usize]
    }
}

/// Some sorts of thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bodies(u8);

impl Bodies {
    #[inline]
    pub const fn of(bodies: &[Body]) -> Bodies {
        match bodies {
            [] => Bodies(0),
            [first, rest @ ..] => Bodies(1 << *first as u8 | Bodies::of(rest).0),
        }
    }

    pub fn in_zone(mode: ModeKind, zone: Zone) -> Bodies {
        Bodies::of(match zone {
            Zone::Field | Zone::Reserve | Zone::Dead => &[Body::Fighter],
            Zone::Deck | Zone::Hand | Zone::Used if mode.has_mana() => &[Body::Fighter, Body::Spell],
            Zone::Deck | Zone::Hand | Zone::Used | Zone::Trap | Zone::Gone => &[Body::Spell],
        })
    }

    /// `bodies`, and then the same for a mode with mana, which may have one more.
    pub(super) const fn by_mana(bodies: &[Body], with_mana: Option<Body>) -> [Bodies; 2] {
        let usual = Bodies::of(bodies);
        [usual, Bodies(usual.0 | Bodies::of(with_mana.as_slice()).0)]
    }

    pub(super) fn in_mode(mode: ModeKind, bodies: &[Body], with_mana: Option<Body>) -> Bodies {
        Bodies::by_mana(bodies, with_mana)[usize::from(mode.has_mana())]
    }

    #[inline]
    pub fn and(self, more: Bodies) -> Bodies {
        Bodies(self.0 | more.0)
    }

    #[inline]
    pub fn has(self, body: Body) -> bool {
        self.0 >> body as u8 & 1 == 1
    }

    pub fn overlaps(self, other: Bodies) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Body> {
        Body::ALL.iter().copied().filter(move |&body| self.has(body))
    }

    pub fn any_of(self, bodies: &[Body]) -> bool {
        self.overlaps(Bodies::of(bodies))
    }
}

impl FromIterator<Bodies> for Bodies {
    fn from_iter<I: IntoIterator<Item = Bodies>>(all: I) -> Bodies {
        all.into_iter().fold(Bodies::default(), Bodies::and)
    }
}

impl Site {
    /// All that `selector` can name here; anything, if it has no meaning here. A group is of `zones`, if there are any.
    pub fn bodies(self, selector: Selector, zones: &[Zone]) -> Bodies {
        if !self.offers().covers(selector.row().needs) {
            return Bodies::of(Body::ALL);
        }
        let (step, holders) = (self.step, Bodies::of(&[Body::Fighter, Body::Player]));
        let subject = step.subjects(self.mode);
        let foe = Bodies::in_mode(self.mode, &[Body::Fighter], Some(Body::Player));
        let is_own_event = !self.is_listener && !step.is_of_a_side() && step != Step::Aura;
        let me = self.me.map_or(if is_own_event { subject } else { holders }, |body| Bodies::of(&[body]));
        let target = |index: usize| match step {
            _ if step.is_move() && !self.is_listener => self.target_bodies[index],
            _ if step.is_move() || subject.has(Body::Spell) => foe.and(Bodies::of(&[Body::Spell])),
            _ => foe,
        };
        match selector {
            Selector::Me => me,
            Selector::It if is_own_event => me,
            Selector::It => subject,
            Selector::Foe => foe,
            Selector::Target => target(0),
            Selector::SecondTarget => target(1),
            Selector::ThirdTarget => target(2),
            Selector::Cause => Bodies::of(Body::ALL),
            Selector::Player | Selector::Opponent => Bodies::of(&[Body::Player]),
            _ if selector.is_single() || zones.is_empty() => Bodies::of(&[Body::Fighter]),
            _ => zones.iter().map(|&zone| Bodies::in_zone(self.mode, zone)).collect(),
        }
    }
}
