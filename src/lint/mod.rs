//! All that `check` and `test` look for in a set that its loading does not.

mod design;
mod scenario;
mod scenario_names;
#[cfg(test)]
mod slips;
#[cfg(test)]
mod tests;
mod trials;
mod unbeaten;
pub mod unused;

use std::collections::HashSet;
use std::sync::Arc;

pub use scenario::{Miss, run_test};

use crate::content::{Draft, Inspection, Problems, Severity};
use crate::script;

/// Every error and warning of one set. Those that take games, or a view of the whole set, come once
/// it loads, as they would rest on guesses.
pub fn check_set(draft: &Draft) -> Problems {
    let Inspection { catalog, sketch, origins, problems, forebodings } = draft.inspect();
    let mut problems: Vec<_> = problems.into_iter().chain(forebodings).collect();
    problems.extend(catalog.iter().chain(&sketch).flat_map(|catalog| design::warnings(draft, catalog)));
    let catalog = catalog.map(Arc::new);
    for (name, test) in draft.tests() {
        match (test, &catalog) {
            (Err(found), _) => problems.extend(found),
            (Ok(test), Some(catalog)) => problems.extend(scenario_names::check(draft, catalog, name, &test)),
            (Ok(_), None) => {}
        }
    }
    if let Some(catalog) = catalog {
        let errors = problems.iter().filter(|problem| problem.severity == Severity::Error);
        let foreseen: HashSet<_> = errors.map(|error| (error.place.file().to_owned(), error.place.line())).collect();
        let mut referee = script::referee(&catalog);
        let faults = trials::faults(draft, &mut referee, &origins).into_iter();
        problems
            .extend(faults.filter(|fault| !foreseen.contains(&(fault.place.file().to_owned(), fault.place.line()))));
        problems.extend(unused::definitions(draft, &catalog));
        problems.extend(design::too_few_cards(draft, &catalog));
        problems.extend(unbeaten::warnings(draft, &mut referee));
    }
    problems.into_iter().collect()
}
