//! All that `check` and `test` look for in a set that its loading does not.

mod amounts;
mod contradictions;
mod design;
mod fallbacks;
mod idle;
#[cfg(test)]
mod idle_tests;
#[cfg(test)]
mod patched_tests;
mod position;
mod possible;
mod resources;
mod scenario;
mod scenario_names;
mod sides;
#[cfg(test)]
mod siege_tests;
#[cfg(test)]
mod slips;
#[cfg(test)]
mod tests;
mod trials;
mod unbeaten;
pub mod unused;
mod written;

use std::collections::HashSet;
use std::sync::Arc;

pub use scenario::{Miss, failing_tests, run_test};

use crate::content::{Draft, Inspection, Problems, Severity};
use crate::script;

/// Every error, warning and note of one set. Those that take games, or a view of the whole set, come once
/// it loads, as they would rest on guesses.
pub fn check_set(draft: &Draft) -> Problems {
    let Inspection { catalog, sketch, origins, problems, script_faults } = draft.inspect();
    let mut problems: Vec<_> = problems.into_iter().chain(script_faults).collect();
    problems.extend(catalog.iter().chain(&sketch).flat_map(|catalog| design::warnings(draft, catalog)));
    let catalog = catalog.map(Arc::new);
    for (_, test) in draft.tests(|_| true) {
        match (test, &catalog) {
            (Err(found), _) => problems.extend(found),
            (Ok(test), Some(catalog)) => problems.extend(scenario_names::check(draft, catalog, &test)),
            (Ok(_), None) => {}
        }
    }
    if let Some(catalog) = catalog {
        let errors = problems.iter().filter(|problem| problem.severity == Severity::Error);
        let foreseen: HashSet<_> = errors.map(|error| (error.place.file().to_owned(), error.place.line())).collect();
        let mut referee = script::referee(&catalog);
        let possible = possible::Possible::new(&catalog);
        let (idle, idle_cards) = idle::warnings(draft, &possible);
        let faults = trials::problems(draft, &mut referee, &origins, |card| idle_cards.contains(&card)).into_iter();
        problems
            .extend(faults.filter(|fault| !foreseen.contains(&(fault.place.file().to_owned(), fault.place.line()))));
        problems.extend(unused::definitions(draft, &possible));
        problems.extend(amounts::unread(draft, &possible));
        problems.extend(idle);
        problems.extend(resources::warnings(draft, &possible));
        problems.extend(design::too_few_cards(draft, &catalog));
        problems.extend(design::without_rarity(draft, &catalog));
        problems.extend(fallbacks::notes(&catalog, &origins));
        problems.extend(unbeaten::warnings(draft, &mut referee));
    }
    problems.into_iter().collect()
}
