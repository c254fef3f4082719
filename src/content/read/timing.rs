//! A rule's `on` and `of`, and whether such an event can ever reach its owner.

use super::Reader;
use super::fields::{Field, Fields};
use crate::catalog::{Body, Keyword, Kind, ModeKind, Owner, Site, Step, Whose};
use crate::content::Place;
use crate::order::Order;

impl Reader<'_> {
    pub fn step(&mut self, field: Field) -> Option<Step> {
        let (text, mode) = (self.text(field)?, self.mode);
        let steps: Vec<&str> = Step::ALL.iter().filter(|step| step.exists_in(mode)).map(|step| step.word()).collect();
        match Step::parse(text) {
            Some(step) if step.exists_in(mode) => Some(step),
            Some(step) => {
                let help = match step.is_of_a_side() {
                    true => format!("write `on = \"{}\"`, which comes before each round", Step::TurnStart),
                    false => format!("the steps of a {mode} set are {}", steps.join(", ")),
                };
                let modes = step.row().needs.modes().unwrap_or_default();
                self.refuse(&field.node.place, format!("the `{step}` step only exists in {modes}"), help)
            }
            None => self.unknown_word(field, text, &steps),
        }
    }

    /// The step of a rule at `place`, and whose events it hears. `given` is the step of its option or ability.
    pub fn timing(
        &mut self,
        fields: &Fields,
        place: &Place,
        owner: Option<Owner>,
        given: Option<Step>,
    ) -> Option<(Step, Vec<Whose>)> {
        if let Some(step) = given {
            let Some(field) = fields.get("on").or(fields.get("of")) else { return Some((step, vec![Whose::Me])) };
            let noun = if step == Step::Use { "an ability" } else { "an option" };
            let message = format!("the rules of {noun} run when it is chosen, so they take no `{}`", field.name);
            return self.refuse(field.key_place, message, format!("remove `{}`", field.name));
        }
        let is_cast = |owner: Owner| {
            owner.card().is_some_and(|card| self.mode.body_of(card.kind) == Body::Spell && !card.is_trap)
        };
        let step = match fields.get("on") {
            Some(on) => self.step(on),
            None if owner.is_some_and(is_cast) => Some(Step::Cast),
            None if fields.is_flawed || owner.is_none() => None,
            None => self.refuse(place, "this rule has no `on`", "say when it runs, as in `on = \"after\"`"),
        };
        let mut of = fields.get("of").map_or(Some(vec![Whose::Me]), |of| self.distinct(of, Self::word))?;
        of.order();
        let step = step?;
        if let Some(field) = fields.get("of").filter(|_| !step.takes_of(self.mode)) {
            let help = match step {
                Step::Aura => "remove `of`, and choose the cards with `to`",
                _ => "remove `of`; the step comes to both sides at once",
            };
            return self.refuse(field.key_place, format!("the `{step}` step takes no `of`"), help);
        }
        let of_a_player = of.iter().find(|whose| matches!(whose, Whose::Player | Whose::Opponent));
        if let Some((field, &whose)) = fields.get("of").zip(of_a_player).filter(|_| !step.comes_to_players(self.mode)) {
            let (message, help) = not_of_a_player(self.mode, step, whose);
            return self.refuse(&field.node.place, message, help);
        }
        let Some(owner) = owner else { return Some((step, of)) };
        let site = owner.site_at(self.mode, step, of != [Whose::Me], None);
        match never_runs(owner, site) {
            None => Some((step, of)),
            Some((message, help)) => {
                let field = fields.get("of").filter(|_| site.is_listener).or(fields.get("on"));
                self.refuse(field.map_or(place, |field| &field.node.place), message, help)
            }
        }
    }
}

fn not_of_a_player(mode: ModeKind, step: Step, whose: Whose) -> (String, String) {
    let side = if whose == Whose::Player { Whose::Ally } else { Whose::Foe };
    let steps = Vec::from_iter(Step::ALL.iter().filter(|step| step.comes_to_players(mode)).map(|step| step.word()));
    let message = match steps.is_empty() {
        true => format!("`of` cannot be `{whose}` in a {mode} set"),
        false => format!("`of = \"{whose}\"` only works in these steps: {}", steps.join(", ")),
    };
    let heard = if step.is_of_a_side() { "side" } else { "side's cards" };
    (message, format!("write `of = \"{side}\"` to hear that {heard}"))
}

/// Why a rule of `owner` could never run, and what to do about it.
fn never_runs(owner: Owner, site: Site) -> Option<(String, String)> {
    let (step, is_trap) = (site.step, owner.card().is_some_and(|card| card.is_trap));
    let (is_spell, is_magic_step) = (site.me == Some(Body::Spell), step.kind() == Some(Kind::Magic));
    if is_spell && step == Step::Aura {
        let help = "grant an effect with this aura to a monster, or to `player`";
        return Some(("a magic card has no auras".to_owned(), help.to_owned()));
    }
    if is_spell && !is_trap && (site.is_listener || !(is_magic_step || step == Step::Start)) {
        let help = "add `trap = true`, or have the card grant `player` an effect with this rule";
        return Some((format!("magic is never in play, so it does not hear this `{step}`"), help.to_owned()));
    }
    if site.is_listener || step.is_of_a_side() || step == Step::Aura {
        return None;
    }
    if is_trap && matches!(step, Step::Cast | Step::BeforeCast) {
        let help = "add `of = \"foe\"` to hear the other side's magic, or remove `trap`";
        return Some((format!("a trap is laid and not cast, so it has no `{step}` of its own"), help.to_owned()));
    }
    if step == Step::Use && !is_spell {
        let lacks_abilities = owner.card().is_some_and(|card| card.abilities.is_empty());
        let help = "add `abilities`, or hear those of others with `of = \"ally\"` or `of = \"foe\"`";
        return lacks_abilities.then(|| (format!("this {} has no ability to use", owner.noun()), help.to_owned()));
    }
    let subjects = step.subjects(site.mode);
    // Where all cards fight, magic has a monster's events, and a monster still none of magic's.
    let comes_to_monsters = subjects.has(Body::Fighter) && (!is_magic_step || subjects.has(Body::Spell));
    let (noun, is_reached) = match owner {
        Owner::Player(_) => ("a player", subjects.has(Body::Player)),
        Owner::Effect(..) => ("a monster or a player", subjects.any_of(&[Body::Fighter, Body::Player])),
        Owner::Card(_, card) if card.kind == Kind::Magic => {
            ("a magic card", subjects.has(site.mode.body_of(card.kind)))
        }
        Owner::Card(..) | Owner::Race(..) => ("a monster", comes_to_monsters),
    };
    let help = "say whose it hears: add `of = \"ally\"`, `of = \"foe\"` or `of = \"any\"`";
    (!is_reached).then(|| (format!("{noun} has no `{step}` of its own"), help.to_owned()))
}
