//! `card import`.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use crate::authoring::{CardChange, Choices, Columns, Import, Key, Layout, Meaning, Revision, Side, Spreadsheet};
use crate::catalog::{Keyword, Kind, limits};
use crate::cli::play::console;
use crate::cli::{Context, Failure, Format, Outcome};
use crate::content::{ReadError, read_bytes};
use crate::report::{Cell, Table};
use crate::text::{counted, grouped, hint};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A CSV, TSV, .xlsx or .ods file with a column of ids or names; - reads standard input
    file: PathBuf,
    /// Check and list the changes, but change no file
    #[arg(long)]
    dry_run: bool,
    /// The sheet to read, if several of a workbook may hold cards
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What a column holds, as in 'Strength=attack'; 'Notes=meta' keeps it as it is, 'Notes=' leaves it out; repeatable
    #[arg(long, value_name = "TITLE=KEY", value_parser = column)]
    column: Vec<(String, Meaning)>,
    /// Keep every column that is no key, such as notes, in the cards' `meta`
    #[arg(long)]
    meta: bool,
    /// What a word for a kind means, or * for every unknown one: monster, magic, or skip to leave those rows out; repeatable
    #[arg(long, value_name = "WORD=KIND", value_parser = kind)]
    kind: Vec<(String, Option<Kind>)>,
    /// A value for empty cells, and for new cards if the key has no column, as in kind=monster; repeatable
    #[arg(long, value_name = "KEY=VALUE", value_parser = default)]
    default: Vec<(Key, String)>,
    /// The decimal mark, where a number such as 1,200 could mean two things
    #[arg(long, value_name = "MARK", value_parser = decimal_mark())]
    decimal_mark: Option<char>,
    /// Make the elements and races that the sheet names and the set lacks, without asking
    #[arg(long)]
    create: bool,
    /// Who wins where the sheet and the set both changed a value since the export
    #[arg(long, value_name = "SIDE", value_parser = side())]
    prefer: Option<Side>,
    /// Take every cell of an export, even if that undoes later edits of the set
    #[arg(long, conflicts_with = "prefer")]
    overwrite: bool,
    /// The set's file for new cards [default: for each, the one with the most cards like it]
    #[arg(long, value_name = "FILE")]
    into: Option<String>,
}

fn key(text: &str) -> Result<Key, String> {
    Key::parse(text).ok_or_else(|| no_key(text))
}

fn no_key(text: &str) -> String {
    format!("`{text}` is no key of a card; {}", hint(text, Key::WORDS.iter().copied()))
}

fn column(text: &str) -> Result<(String, Meaning), String> {
    let (title, meant) = text.rsplit_once('=').ok_or("write the column's title and a key, as in 'Strength=attack'")?;
    Ok((title.trim().to_owned(), Meaning::told(meant).ok_or_else(|| no_key(meant.trim()))?))
}

fn kind(text: &str) -> Result<(String, Option<Kind>), &'static str> {
    let parts = text.rsplit_once('=').map(|(word, meant)| (word, Kind::parse(meant), meant.trim() == "skip"));
    let parts = parts.filter(|(_, kind, is_skipped)| kind.is_some() || *is_skipped);
    parts
        .map(|(word, kind, _)| (word.to_owned(), kind))
        .ok_or("write it as 'Land=monster', 'Land=magic' or 'Land=skip'")
}

fn default(text: &str) -> Result<(Key, String), String> {
    let (name, value) = text.split_once('=').ok_or("write a key and a value, as in kind=monster")?;
    match key(name)? {
        Key::Id | Key::Name => Err(format!("each card needs its own `{name}`")),
        key => Ok((key, value.trim().to_owned())),
    }
}

fn decimal_mark() -> impl TypedValueParser<Value = char> {
    let marks =
        [("point", "."), ("comma", ",")].map(|(word, mark)| clap::builder::PossibleValue::new(word).alias(mark));
    PossibleValuesParser::new(marks).map(|mark| if mark == "point" || mark == "." { '.' } else { ',' })
}

fn side() -> impl TypedValueParser<Value = Side> {
    PossibleValuesParser::new(["sheet", "set"]).map(|side| if side == "set" { Side::Set } else { Side::Sheet })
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
        let layout = Layout { sheet: self.sheet, encoding: context.encoding(), columns: self.column };
        let sheet = Spreadsheet::parse(&self.file, &bytes, &layout).map_err(in_the_file)?;
        let mut revision = Revision::open(&folder, &set)?;
        let columns = Columns::of(&sheet, &revision.catalog, self.meta).map_err(in_the_file)?;
        let note = |text: &str| context.output.note(&format!("{name}: {text}"));
        let warn = |text: &str| context.output.warn(&format!("{name}: {text}"));
        sheet.notes.iter().for_each(|text| note(text));
        if !columns.understood.is_empty() {
            let pairs: Vec<_> = columns.understood.iter().map(|(title, key)| format!("`{title}` as {key}")).collect();
            note(&format!("reading {}; --column changes that", pairs.join(", ")));
        }
        ignored(&columns).for_each(|text| warn(&text));

        let choices = Choices {
            path: self.file.canonicalize().ok().filter(|path| path.is_file()),
            into: self.into,
            decimal_mark: self.decimal_mark,
            kinds: self.kind,
            defaults: self.default,
            create: self.create,
            prefer: self.prefer,
            overwrite: self.overwrite,
        };
        let import = Import::of(&sheet, &columns, &mut revision, &choices).map_err(in_the_file)?;
        import.skipped().inspect(|rows| note(&format!("skipped {rows}")));
        import.warnings.iter().for_each(|text| warn(text));
        if !import.definitions.is_empty() && !self.create {
            let names: Vec<_> = import.definitions.iter().map(|it| format!("{} `{}`", it.key, it.name)).collect();
            let lack = format!("the set has no {}", names.join(", "));
            if self.dry_run {
                warn(&format!("{lack}; the import will offer to make what is missing, and --create accepts"));
            } else if !is_accepted(&format!("{name}: {lack}.")) {
                return Err(Failure::refused(format!(
                    "{name}: {lack}, so no file was changed; --create makes what is missing"
                )));
            }
        }
        let ignored_columns = columns.ignored.into_iter().map(|column| column.title).collect();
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

/// One line for all that are simply unknown, as a designer's sheet has many.
fn ignored(columns: &Columns) -> impl Iterator<Item = String> {
    let unknown = columns.ignored.iter().filter(|column| column.remark.is_none());
    let unknown: Vec<&str> = unknown.map(|column| column.title.as_str()).collect();
    let (noun, verb) = if unknown.len() == 1 { ("column", "is") } else { ("columns", "are") };
    let unknown = (!unknown.is_empty()).then(|| {
        format!(
            "{noun} `{}` {verb} not imported; --column 'TITLE=KEY' says what a column holds, and --meta keeps the rest",
            unknown.join("`, `")
        )
    });
    let remarks = columns
        .ignored
        .iter()
        .filter_map(|it| Some(format!("column `{}` is not imported; {}", it.title, it.remark.as_ref()?)));
    remarks.chain(unknown)
}

fn is_accepted(lack: &str) -> bool {
    console::is_interactive() && {
        console::say(anstyle::Style::new(), lack);
        console::read("Make what is missing? [y/N] ")
            .is_some_and(|answer| ["y", "yes"].contains(&&*answer.to_lowercase()))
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
            let texts = [Some(change.card.clone()), Some(key.key.clone()), key.before.clone(), key.after.clone()];
            table.push([Cell::number(change.row)].into_iter().chain(texts.map(|text| text.unwrap_or_default().into())));
        }
    }
    table
}

impl Imported {
    fn for_people(&self) -> String {
        let Import { changes, unchanged, definitions, kept, .. } = &self.import;
        if changes.is_empty() && !kept.is_empty() {
            return format!(
                "No changes: set {} keeps its {} since the export.",
                self.set,
                counted(kept.len() as u64, "edit")
            );
        } else if changes.is_empty() {
            return format!("No changes: set {} agrees with {}.", self.set, counted(*unchanged as u64, "row"));
        }
        let mut text: String = definitions.iter().map(|it| format!("+ {} {}\n", it.key, it.id)).collect();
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
