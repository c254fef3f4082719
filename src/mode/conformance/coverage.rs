//! The other tests are only worth as much as the games that the generator brings about. What they must hold comes
//! from the tables of the language, so a new word cannot be forgotten.

use std::collections::BTreeSet;

use super::generate::{self, Spelling};
use super::{for_each_set, set_count};
use crate::battle::{EndReason, Happening, MoveKind};
use crate::catalog::{Comparison, Extreme, Flag, Id, Keyword, Property, ScriptId, Selector, Step, Verb, Whose};
use crate::content::testing::from_toml;
use crate::script;

#[test]
fn the_games_use_every_verb_step_and_move() {
    let (mut seen, mut games, mut faults) = (BTreeSet::new(), 0, 0);
    for_each_set(|set| {
        let (mut referee, mode) = (set.referee(), set.catalog.mode());
        for deal in set.deals(6).filter(|_| set.seed.is_some()) {
            let mut log = Vec::new();
            let end = deal
                .walk(&mut referee, &mut log, |_, made| seen.extend(made.map(|made| format!("move {}", made.kind))));
            (games, faults) = (games + 1, faults + usize::from(end.is_err()));
            for happening in log {
                match happening {
                    Happening::Changed { origin, change, lasts, .. } => {
                        seen.insert(format!("{mode} verb {}", change.verb));
                        seen.insert(format!("{mode} step {}", origin.step.unwrap_or(Step::Cast)));
                        seen.extend((lasts > 0).then(|| format!("{mode} lasts")));
                    }
                    Happening::Shown { is_trap, .. } => {
                        seen.extend([if is_trap { "trap" } else { "shown" }.to_owned()])
                    }
                    Happening::Ended(ending) => seen.extend([ending.reason.to_string()]),
                    other => seen.extend(format!("{other:?}").split([' ', '(']).next().map(String::from)),
                }
            }
        }
    });
    let mut wanted: Vec<String> =
        "trap shown Dropped Rolled Printed Undone Became Private Captured Left Died Overflowed RanOut TurnBegan"
            .split(' ')
            .map(String::from)
            .collect();
    for mode in crate::catalog::ModeKind::ALL.iter().copied() {
        wanted.extend(
            Verb::ALL.iter().filter(|verb| verb.needs().exist_in(mode)).map(|verb| format!("{mode} verb {verb}")),
        );
        wanted.extend(Step::ALL.iter().filter(|step| step.exists_in(mode)).map(|step| format!("{mode} step {step}")));
        wanted.push(format!("{mode} lasts"));
    }
    wanted.extend(MoveKind::ALL.iter().filter(|&&kind| kind != MoveKind::Concede).map(|kind| format!("move {kind}")));
    let is_played = |reason: &&EndReason| !matches!(reason, EndReason::Conceded | EndReason::Forfeit);
    wanted.extend(EndReason::ALL.iter().filter(is_played).map(EndReason::to_string));
    wanted.retain(|word| !seen.contains(word));
    assert!(wanted.is_empty(), "no game had {wanted:?}");
    assert!((games / 100..games / 4).contains(&faults), "{faults} of {games} games ended in a fault");
}

#[test]
fn the_rules_use_every_selector_test_and_flag() {
    let text: String = (0..set_count()).map(|seed| generate::set(seed, Spelling::Rules)).collect();
    let quoted = [Selector::WORDS, Whose::WORDS, Flag::WORDS, Extreme::WORDS].concat();
    let mut wanted: Vec<String> = quoted.iter().map(|word| format!("{word:?}")).collect();
    wanted.extend(Comparison::WORDS.iter().map(|word| format!("{word} = ")));
    wanted.extend(
        ["where.", "except.", "if.count", "divided_by", "options.", "abilities.", "hidden = true"].map(String::from),
    );
    wanted.retain(|word| !text.contains(word));
    assert!(wanted.is_empty(), "no set had {wanted:?}");
}

/// In unit tests every compiled run is held against Rhai's, so what compiles is what gets compared.
#[test]
fn the_compiled_scripts_use_every_name() {
    let mut compiled = String::new();
    for seed in 0..2 * set_count() {
        let catalog = from_toml(&generate::set(seed, Spelling::Scripts));
        for (at, script) in catalog.scripts.iter().enumerate() {
            match script::obstacle(&catalog, ScriptId::from_index(at)) {
                None => compiled += &script.source,
                Some(_) => assert!(
                    script.source.contains('\n') || !script.source.contains(" && !("),
                    "`{}` is not compiled",
                    script.source
                ),
            }
        }
    }
    let singles = Selector::ALL.iter().filter(|it| it.is_single()).map(|it| format!("{it}."));
    let members =
        Verb::WORDS.iter().chain(Property::WORDS).chain(&["lasts", "roll", "bite"]).map(|word| format!(".{word}"));
    let missing: Vec<String> = singles.chain(members).filter(|word| !compiled.contains(word)).collect();
    assert!(missing.is_empty(), "no compiled script had {missing:?}");
}
