//! `sets`.

use serde::Serialize;

use crate::catalog::ModeKind;
use crate::cli::{Context, Format, Outcome};
use crate::content::{self, Folder, Patch, Severity};
use crate::report::{Cell, Table};
use crate::text::counted;

#[derive(Serialize)]
struct Sets {
    folder: String,
    sets: Vec<Set>,
}

/// A set that does not load has only an id and its number of errors.
#[derive(Default, Serialize)]
struct Set {
    id: String,
    /// Whether other commands would use it.
    selected: bool,
    errors: usize,
    name: Option<String>,
    description: Option<String>,
    mode: Option<ModeKind>,
    cards: Option<usize>,
    decks: Option<usize>,
    content_hash: Option<String>,
}

pub fn run(context: &Context) -> Outcome {
    let (folder, patches) = (context.folder()?, context.patches()?);
    // With several sets and none chosen, this list is the way to choose.
    let must_be_chosen = context.globals.set.is_some() || !patches.is_empty();
    let selected = context.set_id(&folder);
    let selected = if must_be_chosen { Some(selected?) } else { selected.ok() };
    let summary = |id: String| match selected.as_ref() == Some(&id) {
        true => Set { selected: true, ..summary(&folder, id, &patches) },
        false => summary(&folder, id, &[]),
    };
    let sets = Sets { folder: folder.to_string(), sets: folder.sets().into_iter().map(summary).collect() };
    context.output.tabular(&sets, || table(&sets.sets, context.output.format))?;
    if context.output.format == Format::People {
        let usage = selected.map_or("Choose one".to_owned(), |id| format!("Commands use `{id}`; choose another"));
        context.output.note(&format!("From {folder}. {usage} with --set."));
    }
    Ok(())
}

fn summary(folder: &Folder, id: String, patches: &[Patch]) -> Set {
    match content::load(folder, &id, patches) {
        Ok(catalog) => Set {
            id,
            mode: Some(catalog.mode()),
            cards: Some(catalog.cards.len()),
            decks: Some(catalog.decks.len()),
            name: Some(catalog.name),
            description: Some(catalog.description),
            content_hash: Some(catalog.content_hash),
            ..Set::default()
        },
        Err(problems) => Set { id, errors: problems.count(Severity::Error), ..Set::default() },
    }
}

fn table(sets: &[Set], format: Format) -> Table {
    let mut table = Table::new(["id", "name", "mode", "cards", "decks", "description"]);
    for set in sets {
        let count = |count: Option<usize>| count.map_or_else(|| "".into(), Cell::number);
        let broken = || format!("has {}; run `duelsmith check`", counted(set.errors as u64, "error"));
        let description = set.description.clone().unwrap_or_else(broken);
        table.push([
            set.id.clone().into(),
            set.name.clone().unwrap_or_default().into(),
            set.mode.map(|mode| mode.to_string()).unwrap_or_default().into(),
            count(set.cards),
            count(set.decks),
            if format == Format::People { textwrap::fill(&description, 50) } else { description }.into(),
        ]);
    }
    table
}
