//! `card import`.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::authoring::{CardChange, Import, Revision, Spreadsheet};
use crate::catalog::limits;
use crate::cli::{Context, Failure, Format, Outcome};
use crate::content::{ReadError, read_bytes};
use crate::report::{Cell, Table};
use crate::text::{counted, grouped};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A CSV, TSV, .xlsx or .ods file with an `id` or a `name` column; - reads standard input
    file: PathBuf,
    /// Check and list the changes, but change no file
    #[arg(long)]
    dry_run: bool,
    /// The sheet to read, if several of a workbook hold cards
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The set's file for new cards [default: for each, the one with the most cards like it]
    #[arg(long, value_name = "FILE")]
    into: Option<String>,
}

#[derive(Serialize)]
struct Imported {
    set: String,
    dry_run: bool,
    #[serde(flatten)]
    import: Import,
    ignored_columns: Vec<String>,
    /// Those that were written, or would be.
    files: Vec<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.refuse_patch("card import")?;
        let folder = context.folder_on_disk()?;
        let set = context.set_id(&folder)?;
        let name = self.file.display();
        let in_the_file = |error| Failure::refused(format!("{name}: {error}"));
        let bytes = read(&self.file).map_err(|error| Failure::refused(format!("`{name}` {error}")))?;
        let sheet = Spreadsheet::parse(&bytes, self.sheet.as_deref()).map_err(in_the_file)?;
        sheet.notes.iter().for_each(|note| context.output.note(&format!("{name}: {note}")));
        let ignored_columns = sheet.ignored_columns();
        for title in &ignored_columns {
            let guess = sheet.key_like(title).map(|key| format!("; did you mean `{key}`?")).unwrap_or_default();
            context.output.warn(&format!("{name}: column `{title}` is no key of a card, so it is not imported{guess}"));
        }

        let mut revision = Revision::open(&folder, &set)?;
        let import = Import::of(&sheet, &mut revision, self.into.as_deref()).map_err(in_the_file)?;
        for CardChange { row, card, lookalike, .. } in &import.changes {
            if let Some(old) = lookalike {
                context
                    .output
                    .warn(&format!("{name}: row {row} is a new card `{card}`, and no row is `{old}`; is that a slip?"));
            }
        }
        let files = if import.changes.is_empty() { Vec::new() } else { revision.changed_files() };
        if !self.dry_run && !files.is_empty() {
            revision.save()?;
        }
        let imported = Imported { set, dry_run: self.dry_run, import, ignored_columns, files };
        match context.output.format {
            Format::Csv => context.output.csv(&table(&imported.import.changes)),
            _ if self.dry_run => context.output.result(&imported, || imported.for_people()),
            _ => context.output.confirm(&imported, || imported.for_people()),
        }
    }
}

fn read(file: &Path) -> Result<Vec<u8>, ReadError> {
    if file != Path::new("-") {
        return read_bytes(file, limits::FILE_BYTES);
    }
    let mut bytes = Vec::new();
    std::io::stdin().take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn table(changes: &[CardChange]) -> Table {
    let mut table = Table::new(["row", "card", "key", "before", "after"]);
    for change in changes {
        for key in &change.keys {
            let texts = [Some(change.card.clone()), Some(key.key.to_string()), key.before.clone(), key.after.clone()];
            table.push([Cell::number(change.row)].into_iter().chain(texts.map(|text| text.unwrap_or_default().into())));
        }
    }
    table
}

impl Imported {
    fn for_people(&self) -> String {
        let Import { changes, unchanged } = &self.import;
        if changes.is_empty() {
            return format!("No changes: set {} agrees with {}.", self.set, counted(*unchanged as u64, "row"));
        }
        let mut text = String::new();
        for change in changes {
            text += &format!("{} {}\n", if change.new { "+" } else { "~" }, change.card);
            for key in &change.keys {
                let shown = |value: &Option<String>| value.as_deref().unwrap_or("(none)").replace('\n', "\n      ");
                let before = if change.new { String::new() } else { format!("{} → ", shown(&key.before)) };
                text += &format!("    {}: {before}{}\n", key.key, shown(&key.after));
            }
        }
        let added = changes.iter().filter(|change| change.new).count();
        let [changed, added, unchanged] = [changes.len() - added, added, *unchanged].map(|count| grouped(count as u64));
        let verb = if self.dry_run { "Without --dry-run, this would write" } else { "Wrote" };
        format!("{text}\n{changed} changed, {added} new, {unchanged} unchanged. {verb} {}.", self.files.join(", "))
    }
}
