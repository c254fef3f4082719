//! Where each script runs, and which names have a meaning there.

use std::ops::Range;

use super::{Finding, Owner, Weight};
use crate::catalog::{Action, Catalog, Id, MagicAction, ModeKind, Rule, Step, TargetSide, Verb};

pub struct Site<'a> {
    pub owner: Owner<'a>,
    /// `None` in a field cast.
    step: Option<Step>,
    has_target: bool,
}

/// What a use of a name takes for granted.
#[derive(Clone, Copy, Debug)]
pub enum Need {
    Name(&'static str),
    FieldMode(&'static str),
    /// That `me` has this property or method, as a field magic card does not.
    MeAsFighter(&'static str),
    Verb(Verb),
}

/// For each script of the set, one site of each sort.
pub fn of_scripts(catalog: &Catalog) -> Vec<Vec<Site<'_>>> {
    let mut sites: Vec<Vec<Site>> = catalog.scripts.iter().map(|_| Vec::new()).collect();
    let mut add = |noun, id, rules: &[Rule], action: Option<MagicAction>| {
        let of_rules = rules.iter().filter_map(|rule| match rule.action {
            Action::Script(script) => Some((script, Some(rule.step), false)),
            Action::Change { .. } => None,
        });
        let own = action.map(|action| match action {
            MagicAction::Clash { script, step } => (script, Some(step), false),
            MagicAction::Field { script, target, .. } => (script, None, target != TargetSide::None),
        });
        for (script, step, has_target) in of_rules.chain(own) {
            let known = &mut sites[script.index()];
            if !known.iter().any(|site| (site.owner.noun, site.step, site.has_target) == (noun, step, has_target)) {
                known.push(Site { owner: Owner { noun, id }, step, has_target });
            }
        }
    };
    catalog.cards.iter().for_each(|(id, card)| add("card", catalog.cards.spelling(id), &card.rules, card.action));
    catalog.races.iter().for_each(|(id, race)| add("race", catalog.races.spelling(id), &race.rules, None));
    catalog.effects.iter().for_each(|(id, effect)| add("effect", catalog.effects.spelling(id), &effect.rules, None));
    sites
}

/// A script that several share may steer round what one of them lacks, so that is only a doubt.
pub fn unmet<'a>(need: Need, span: Range<usize>, sites: &[Site<'a>], mode: ModeKind) -> Option<(Owner<'a>, Finding)> {
    let mut objections = sites.iter().filter_map(|site| Some((site.owner, site.objection(need, mode)?)));
    let (owner, (message, help)) = objections.next()?;
    let weight = if objections.count() + 1 == sites.len() { Weight::Fault } else { Weight::Doubt };
    Some((owner, Finding { weight, span, message, help }))
}

impl Site<'_> {
    fn objection(&self, need: Need, mode: ModeKind) -> Option<(String, String)> {
        let here = self.step.map_or("a cast".to_owned(), |step| format!("the `{step}` step"));
        let has_foe = self.step.is_some_and(Step::has_foe);
        let runs_here = || format!("this script runs in {here}; `on` chooses the step of a rule or of clash magic");
        Some(match need {
            Need::Verb(verb) => {
                let is_of_the_mode =
                    [Step::Damage, Step::Before].iter().any(|&step| verb.misplaced(mode, Some(step)).is_none());
                (
                    verb.misplaced(mode, self.step)?,
                    if is_of_the_mode { runs_here() } else { format!("this is a {mode} set") },
                )
            }
            Need::FieldMode(name) if mode != ModeKind::Field => {
                (format!("`{name}` only exists in field mode"), format!("this is a {mode} set"))
            }
            Need::MeAsFighter(name) if self.step.is_none() => (
                format!("in a cast `me` is the magic card, which has no `{name}`"),
                "use `target` or `allies`".to_owned(),
            ),
            Need::Name("foe") if !has_foe => {
                let help = if self.has_target { "use `target`, or loop over `foes`" } else { "loop over `foes`" };
                (format!("there is no `foe` in {here}"), help.to_owned())
            }
            Need::Name("target") if mode == ModeKind::Field && !self.has_target => {
                let help = "only a magic card with `target = \"ally\"` or `\"foe\"` has one";
                ("this script has no `target`".to_owned(), help.to_owned())
            }
            Need::Name("amount") if self.owner.noun == "race" => {
                ("a race has no `amount`".to_owned(), "write the number itself, or make this an effect".to_owned())
            }
            Need::Name("damage") if !matches!(self.step, Some(Step::Damage | Step::After)) => {
                ("`damage` is only known in the `damage` and `after` steps".to_owned(), runs_here())
            }
            Need::Name(name @ ("result" | "excess")) if self.step != Some(Step::After) => {
                (format!("`battle.{name}` is only known in the `after` step"), runs_here())
            }
            Need::Name("role") if mode == ModeKind::Field && !has_foe => {
                ("`battle.role` is only known in the steps of an attack".to_owned(), runs_here())
            }
            _ => return None,
        })
    }
}
