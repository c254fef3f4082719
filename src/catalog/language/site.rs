//! What works where. Each word of the language has needs, and each place where a rule stands offers some.

use super::{Bodies, Body, Step};
use crate::catalog::{
    Card, CardId, Catalog, Effect, EffectId, Flag, Keyword, ModeKind, Numbers, Race, RaceId, Rule, Target, keywords,
};

keywords! {
    Need {
        Lines = "lines",
        Reserve = "reserve",
        Mana = "mana",
        SealedPicks = "sealed-picks",
        Amount = "amount",
        Foe = "foe",
        Target = "target",
        SecondTarget = "second-target",
        ThirdTarget = "third-target",
        It = "it",
        Cause = "cause",
        /// The damage of a fight can be changed,
        DamageOpen = "damage-open",
        /// or at least read.
        DamageKnown = "damage-known",
        /// A fight's winner is still to be found,
        Undecided = "undecided",
        /// or has been.
        Decided = "decided",
        Attack = "attack",
        /// The hp that are lost or gained are known,
        Points = "points",
        /// and can be changed.
        PointsOpen = "points-open",
        Cancellable = "cancellable",
        /// The rule runs at one moment, as an aura does not.
        Moment = "moment",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs(u32);

impl Needs {
    pub const NONE: Needs = Needs(0);

    pub const fn of(needs: &[Need]) -> Needs {
        match needs {
            [] => Needs::NONE,
            [first, rest @ ..] => Needs(1 << *first as u32 | Needs::of(rest).0),
        }
    }

    #[inline]
    pub fn has(self, need: Need) -> bool {
        self.0 >> need as u32 & 1 == 1
    }

    #[inline]
    pub fn covers(self, needs: Needs) -> bool {
        self.0 & needs.0 == needs.0
    }

    pub fn and(self, more: Needs) -> Needs {
        Needs(self.0 | more.0)
    }

    fn with(self, need: Need, is_met: bool) -> Needs {
        Needs(self.0 & !(1 << need as u32) | u32::from(is_met) << need as u32)
    }

    /// Whether a word with these needs has a meaning anywhere in `mode`.
    pub fn exist_in(self, mode: ModeKind) -> bool {
        let of_modes = ModeKind::ALL.iter().fold(0, |all, mode| all | mode.offers().0);
        mode.offers().covers(Needs(self.0 & of_modes))
    }

    /// The modes that a word with these needs exists in, as in "field mode", unless that is all of them.
    pub fn modes(self) -> Option<String> {
        let fitting = ModeKind::ALL.iter().filter(|&&mode| self.exist_in(mode));
        let words: Vec<&str> = fitting.map(|mode| mode.word()).collect();
        (words.len() < ModeKind::ALL.len()).then(|| format!("{} mode", words.join(" and ")))
    }
}

/// What has rules.
#[derive(Clone, Copy, Debug)]
pub enum Owner<'a> {
    Race(RaceId, &'a Race),
    Effect(EffectId, &'a Effect),
    Card(CardId, &'a Card),
    Player(&'a Card),
}

impl<'a> Owner<'a> {
    pub fn noun(self) -> &'static str {
        match self {
            Owner::Race(..) => "race",
            Owner::Effect(..) => "effect",
            Owner::Card(..) => "card",
            Owner::Player(_) => "player",
        }
    }

    /// A player's is its name.
    pub fn id(self, catalog: &'a Catalog) -> &'a str {
        match self {
            Owner::Race(id, _) => catalog.races.spelling(id),
            Owner::Effect(id, _) => catalog.effects.spelling(id),
            Owner::Card(id, _) => catalog.cards.spelling(id),
            Owner::Player(player) => &player.name,
        }
    }

    /// Without a magic card's script.
    pub fn rules(self) -> &'a [Rule] {
        self.parts().0
    }

    pub fn flags(self) -> &'a [Flag] {
        self.parts().1
    }

    pub fn numbers(self) -> &'a Numbers {
        self.parts().2
    }

    fn parts(self) -> (&'a [Rule], &'a [Flag], &'a Numbers) {
        match self {
            Owner::Race(_, race) => (&race.rules, &race.flags, &race.numbers),
            Owner::Effect(_, effect) => (&effect.rules, &effect.flags, &effect.numbers),
            Owner::Card(_, card) | Owner::Player(card) => (&card.rules, &card.flags, &card.numbers),
        }
    }

    pub fn card(self) -> Option<&'a Card> {
        if let Owner::Card(_, card) | Owner::Player(card) = self { Some(card) } else { None }
    }

    /// The targets of each of its own moves that runs a rule of this step and choice.
    pub fn target_lists(self, step: Step, choice: Option<u8>) -> Vec<&'a [Target]> {
        match self.card() {
            Some(card) if choice.is_none() && (step == Step::Use || !card.options.is_empty()) => {
                card.choices(step).iter().map(|choice| &choice.targets[..]).collect()
            }
            card => card.map(|card| card.targets_of(step, choice)).into_iter().collect(),
        }
    }

    /// Where one of its rules stands.
    pub fn site(self, mode: ModeKind, rule: &Rule) -> Site {
        self.site_at(mode, rule.step, rule.is_listener(), rule.choice)
    }

    pub fn site_at(self, mode: ModeKind, step: Step, is_listener: bool, choice: Option<u8>) -> Site {
        let lists = self.target_lists(step, choice);
        let targets = lists.iter().map(|targets| targets.len()).min().unwrap_or(0) as u8;
        let target_bodies = std::array::from_fn(|index| {
            lists.iter().filter_map(|targets| targets.get(index)).map(|it| it.bodies(mode)).collect()
        });
        let me = match self {
            Owner::Race(..) => Some(Body::Fighter),
            Owner::Effect(..) => None,
            Owner::Card(_, card) => Some(mode.body_of(card.kind)),
            Owner::Player(_) => Some(Body::Player),
        };
        let has_amount = matches!(self, Owner::Effect(..) | Owner::Card(..));
        Site { mode, step, is_listener, me, has_amount, targets, target_bodies }
    }
}

/// Where a rule or a script runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub mode: ModeKind,
    pub step: Step,
    pub is_listener: bool,
    /// `None` in an effect, which a fighter or a player may have.
    pub me: Option<Body>,
    pub has_amount: bool,
    /// How many the card's own move names.
    pub targets: u8,
    /// What each of them can be.
    pub target_bodies: [Bodies; 3],
}

impl Site {
    /// Whether it is the cast itself, in which changes apply at once.
    pub fn is_cast(self) -> bool {
        self.step == Step::Cast && self.me == Some(Body::Spell) && !self.is_listener
    }

    pub fn offers(self) -> Needs {
        let offers = self.mode.offers().and(self.step.row().offers).with(Need::Amount, self.has_amount);
        let offers = offers.with(Need::Attack, offers.has(Need::Attack) && self.mode.has_lines());
        if self.step.is_move() && !self.is_listener {
            let needs = [Need::Target, Need::SecondTarget, Need::ThirdTarget].into_iter().zip(0..);
            return needs.fold(offers, |offers, (need, before)| offers.with(need, before < self.targets));
        }
        // The card that another one meets may be an ally, so a listener calls it the target.
        if self.is_listener && offers.has(Need::Foe) {
            return offers.with(Need::Foe, false).with(Need::Target, true);
        }
        offers.with(Need::Target, offers.has(Need::Target) && self.mode.has_lines())
    }

    /// Why the word `name` has no meaning here, and what to do about it.
    pub fn objection(self, needs: Needs, name: &str) -> Option<(String, String)> {
        let offers = self.offers();
        let need = Need::ALL.iter().copied().find(|&need| needs.has(need) && !offers.has(need))?;
        let here = if self.is_cast() { "a cast".to_owned() } else { format!("the `{}` step", self.step) };
        let fitting = |step: &&Step| step.exists_in(self.mode) && Site { step: **step, ..self }.offers().has(need);
        let steps: Vec<String> = Step::ALL.iter().filter(fitting).map(|step| format!("`{step}`")).collect();
        let (last, earlier) = steps.split_last().map_or(("", &[][..]), |(last, earlier)| (last, earlier));
        let (those, elsewhere) = match earlier {
            [] => (format!("the {last} step"), format!("write `on = \"{}\"`", last.trim_matches('`'))),
            _ => (format!("the {} and {last} steps", earlier.join(", ")), "choose one of them with `on`".to_owned()),
        };
        let elsewhere = format!("this runs in {here}; {elsewhere}");
        let (message, help) = match need {
            Need::Lines | Need::Reserve | Need::Mana | Need::SealedPicks => (
                format!("`{name}` only exists in {}", needs.modes().unwrap_or_default()),
                format!("this is a {} set", self.mode),
            ),
            Need::Amount => (
                format!("{} has no `amount`", if self.me == Some(Body::Player) { "a player" } else { "a race" }),
                "write the number itself, name it in `numbers`, or make this an effect".to_owned(),
            ),
            Need::Foe if self.is_listener && self.step.has_foe() => (
                "a rule that hears other cards has no `foe`".to_owned(),
                "use `it` for the card that fights, and `target` for the one that it meets".to_owned(),
            ),
            Need::Foe => (
                format!("there is no `foe` in {here}"),
                format!("use {}`foes`", if offers.has(Need::Target) { "`target` or " } else { "" }),
            ),
            Need::Target | Need::SecondTarget | Need::ThirdTarget if !self.mode.has_lines() => (
                format!("`{name}` only exists in {}", Needs::of(&[Need::Lines]).modes().unwrap_or_default()),
                format!("this is a {} set; use `foe`", self.mode),
            ),
            Need::Target | Need::SecondTarget | Need::ThirdTarget => (
                format!("there is no `{name}` in {here}"),
                match self.step.is_move() && self.me.is_some() {
                    true if self.targets > 0 => "list more targets under the card's `target`",
                    true => "give the card one, as in `target = \"foe\"`, or use `allies` or `foes`",
                    false => "only a card's own cast, summon or ability has targets; use `allies` or `foes`",
                }
                .to_owned(),
            ),
            Need::Moment => (
                format!("`{name}` happens once, so an aura cannot use it"),
                "an aura changes numbers, effects, flags and elements; for this, choose an event with `on`".to_owned(),
            ),
            Need::Undecided if offers.has(Need::Decided) => {
                (format!("`{name}` comes too late in the `after` step, when the round is decided"), elsewhere)
            }
            Need::DamageOpen | Need::Undecided | Need::PointsOpen | Need::Cancellable => {
                (format!("`{name}` only works in {those}"), elsewhere)
            }
            Need::It | Need::Cause | Need::DamageKnown | Need::Decided | Need::Attack | Need::Points => {
                (format!("`{name}` is only known in {those}"), elsewhere)
            }
        };
        Some((message, help))
    }
}
