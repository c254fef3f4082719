//! Where each script runs, and whether its names have a meaning there.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use rhai::ImmutableString;

use super::{Finding, Weight};
use crate::catalog::{Action, Body, Card, Catalog, Id, Needs, Owner, Selector, Site};
use crate::script::api::Item;
use crate::text::hint;

/// What a use of a name takes for granted.
#[derive(Clone, Debug)]
pub enum Use {
    Word(&'static str, Needs),
    /// That the card or player which a constant stands for has this property or method.
    Member(Selector, &'static Item),
    /// That the owner has this among its `numbers`.
    Number(ImmutableString),
}

/// Those that run one script.
#[derive(Default)]
pub struct Users<'a> {
    /// One owner for each site.
    sites: Vec<(Owner<'a>, Site)>,
    /// One owner for each list of names in `numbers`.
    numbered: Vec<Owner<'a>>,
    lists: HashSet<Vec<&'a str>>,
}

pub fn of_scripts(catalog: &Catalog) -> Vec<Users<'_>> {
    let mut users: Vec<Users> = catalog.scripts.iter().map(|_| Users::default()).collect();
    for owner in catalog.owners() {
        for rule in owner.rules().iter().chain(&owner.card().and_then(Card::script_rule)) {
            if let Action::Script(script) = rule.action {
                users[script.index()].add_site(owner, owner.site(catalog.mode(), rule));
                users[script.index()].add_numbers(owner);
            }
        }
    }
    users
}

/// Holds each function of the library against the users of the scripts that call it.
pub fn in_library<'a>(
    catalog: &Catalog,
    users: &[Users<'a>],
    uses: Vec<(Range<usize>, Use)>,
) -> Vec<(Owner<'a>, Finding)> {
    let mut by_start: BTreeMap<usize, (usize, Users, Vec<_>)> = BTreeMap::new();
    for (script, users) in catalog.scripts.iter().zip(users) {
        for function in &script.borrowed {
            let (end, callers, _) = by_start.entry(function.span.start).or_default();
            *end = function.span.end;
            users.sites.iter().for_each(|&(owner, site)| callers.add_site(owner, site));
            users.numbered.iter().for_each(|&owner| callers.add_numbers(owner));
        }
    }
    for (span, used) in uses {
        let function = by_start.range_mut(..=span.start).next_back().map(|(_, function)| function);
        if let Some((_, _, uses)) = function.filter(|(end, ..)| span.start < *end) {
            uses.push((span, used));
        }
    }
    by_start.into_values().flat_map(|(_, callers, uses)| callers.objections(uses)).collect()
}

fn number_names(owner: Owner<'_>) -> Vec<&str> {
    owner.numbers().0.iter().map(|(name, _)| name.as_str()).collect()
}

impl<'a> Users<'a> {
    fn add_site(&mut self, owner: Owner<'a>, site: Site) {
        if self.sites.iter().all(|(_, known)| *known != site) {
            self.sites.push((owner, site));
        }
    }

    fn add_numbers(&mut self, owner: Owner<'a>) {
        if self.lists.insert(number_names(owner)) {
            self.numbered.push(owner);
        }
    }

    pub fn first(&self) -> Option<Owner<'a>> {
        self.numbered.first().copied()
    }

    pub fn objections(&self, uses: Vec<(Range<usize>, Use)>) -> Vec<(Owner<'a>, Finding)> {
        let mut seen = HashSet::new();
        let objection = |(span, used)| match used {
            Use::Word(name, needs) => self.at_sites(span, |site| site.objection(needs, name)),
            Use::Member(selector, item) => self.at_sites(span, |site| lacking_member(site, selector, item)),
            Use::Number(name) => seen.insert(name.clone()).then(|| self.lacking_number(span, &name))?,
        };
        uses.into_iter().filter_map(objection).collect()
    }

    /// A script that several share may steer round what one of them lacks, so that is only a doubt.
    fn at_sites(
        &self,
        span: Range<usize>,
        objection: impl Fn(Site) -> Option<(String, String)>,
    ) -> Option<(Owner<'a>, Finding)> {
        let mut objections = self.sites.iter().filter_map(|&(owner, site)| Some((owner, objection(site)?)));
        let (owner, (message, help)) = objections.next()?;
        let weight = if objections.count() + 1 == self.sites.len() { Weight::Fault } else { Weight::Doubt };
        Some((owner, Finding { weight, span, message, help }))
    }

    fn lacking_number(&self, span: Range<usize>, name: &str) -> Option<(Owner<'a>, Finding)> {
        let owner = *self.numbered.iter().find(|owner| owner.numbers().get(name).is_none())?;
        let help = match number_names(owner) {
            _ if name == "amount" => "write just `amount`".to_owned(),
            names if names.is_empty() => format!("give the {} `numbers = {{ {name} = 1 }}`", owner.noun()),
            names => format!("add it to the {}'s `numbers`; otherwise, {}", owner.noun(), hint(name, names)),
        };
        let message = format!("the {} that runs this script has no number `{name}`", owner.noun());
        Some((owner, Finding { weight: Weight::Refusal, span, message, help }))
    }
}

fn lacking_member(site: Site, selector: Selector, item: &Item) -> Option<(String, String)> {
    let is_in_place = site.offers().covers(item.needs.and(selector.row().needs));
    let (bodies, wanted) = (site.bodies(selector, &[]), item.bodies(site.mode));
    let body = bodies.iter().next().filter(|_| is_in_place && !bodies.overlaps(wanted))?;
    let what = if site.is_cast() && body == Body::Spell { "the magic card" } else { body.noun() };
    let fitting: Vec<&str> = wanted.iter().map(Body::noun).collect();
    let message = format!("`{selector}` is {what} here, which has no `{}`", item.name);
    let examples = match wanted.iter().next()? {
        Body::Fighter => "`target` or one of `allies`",
        Body::Spell => "one of `player.hand`",
        Body::Player => "`player` or `opponent`",
    };
    Some((message, format!("use it on {}, such as {examples}", fitting.join(" or "))))
}
