//! The effects that rules hand out, and to whom.

use crate::catalog::{Action, Argument, Body, Catalog, EffectId, Form, Owner, Quantity, Selector};

pub struct Grant {
    pub effect: EffectId,
    /// `None` where it is stacked, and so has no amount of its own.
    pub amount: Option<i32>,
    /// A player, if it can be nothing else.
    pub bearer: Body,
}

/// Those that players see, in the order of the rules. Scripts are not looked into.
pub fn grants<'a>(catalog: &'a Catalog, owner: Owner<'a>) -> impl Iterator<Item = Grant> + 'a {
    owner.rules().iter().filter_map(move |rule| {
        let Action::Change { to, change, number, .. } = &rule.action else { return None };
        let is_a_loss = matches!(number, Some(Quantity::Fixed(..0) | Quantity::Negated(_)));
        let is_a_gain = change.verb.row().form == Form::Effect && !change.verb.row().takes_away && !is_a_loss;
        let effect = is_a_gain.then(|| change.effect()).filter(|&effect| !catalog.effects[effect].is_hidden)?;
        // An effect that adds to itself says nothing of who has it.
        if matches!(owner, Owner::Effect(id, _) if id == effect) && to.plain() == Some(Selector::Me) {
            return None;
        }
        let site = owner.site(catalog.mode(), rule);
        let may_fight = to.selectors.iter().any(|&it| site.bodies(it, to.zones()).any_of(&[Body::Fighter]));
        let amount = (change.verb.argument() != Argument::EffectAndNumber).then(|| catalog.effects[effect].amount);
        Some(Grant { effect, amount, bearer: if may_fight { Body::Fighter } else { Body::Player } })
    })
}

/// A player, if only players are known to get the effect.
pub fn usual_bearer(catalog: &Catalog, effect: EffectId) -> Body {
    let mut bearers = catalog.owners().flat_map(|owner| {
        let has_it = owner.card().is_some_and(|card| card.effects.iter().any(|had| had.id == effect));
        let own = has_it.then_some(if matches!(owner, Owner::Player(_)) { Body::Player } else { Body::Fighter });
        own.into_iter().chain(grants(catalog, owner).filter(move |it| it.effect == effect).map(|it| it.bearer))
    });
    let is_a_player = |body| body == Body::Player;
    if bearers.next().is_some_and(is_a_player) && bearers.all(is_a_player) { Body::Player } else { Body::Fighter }
}
