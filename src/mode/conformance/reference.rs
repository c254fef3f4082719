//! The engine against two other readings of the rules: a plain model of them, and Rhai.

use super::generate::{self, Spelling};
use super::model::Model;
use super::{assert_same_states, for_each_set};
use crate::battle::{Happening, Move, Unlogged};
use crate::catalog::{Action, MagicAction};
use crate::content::testing::from_toml;
use crate::script;

#[test]
fn every_move_does_what_the_model_says() {
    let mut compared = 0;
    for_each_set(|set| {
        let catalog = &set.catalog;
        let has_scripted_step = catalog.all_rules().any(|rule| matches!(rule.action, Action::Script(_)))
            || catalog.cards.iter().any(|(_, card)| matches!(card.action, Some(MagicAction::Clash { .. })));
        let mut referee = set.referee();
        for deal in set.deals(20).filter(|_| !has_scripted_step) {
            let (mut battle, mut rngs, mut sealed) = (deal.battle(&referee), deal.rngs(), None);
            let mut model = Model::of(catalog, &set.state(&battle));
            while let Some(seat) = battle.turn() {
                let (made, mut log) = (battle.view(seat).random_move(&mut rngs[seat]), Vec::new());
                if battle.play(&mut referee, seat, made, &mut log).is_err() {
                    break;
                }
                // The model runs no script, so it is told what a cast tried to change.
                let cast = log.iter().filter_map(|happening| match *happening {
                    Happening::Changed { origin, target, change, .. }
                    | Happening::Dropped { origin, target, change, .. } => {
                        origin.step.is_none().then_some((target, change))
                    }
                    _ => None,
                });
                match (made, sealed.take()) {
                    (Move::Play(a), None) => sealed = Some(a),
                    (Move::Play(b), Some(a)) => model.round([a, b]),
                    _ => model.turn(seat, made, cast),
                }
                model.assert_is(&set.state(&battle), &format_args!("after `{made}` in {deal:?}"));
                compared += 1;
            }
        }
    });
    assert!(compared > 5_000, "only {compared} moves were compared");
}

#[test]
fn a_rule_does_what_the_same_words_do_in_a_script() {
    for_each_set(|set| {
        let Some(seed) = set.seed else { return };
        let (mut of_rules, mut of_scripts) =
            (set.referee(), script::referee(&from_toml(&generate::set(seed, Spelling::Scripts))));
        for deal in set.deals(5) {
            let (states, end) = deal.history(&mut of_rules, &mut Unlogged);
            let (scripted, scripted_end) = deal.history(&mut of_scripts, &mut Unlogged);
            assert_same_states(&scripted, &states, &deal);
            assert_eq!(
                scripted_end.err().map(|fault| fault.reason.clone()),
                end.err().map(|fault| fault.reason.clone())
            );
        }
    });
}
