//! `duelsmith compare`.

use std::path::PathBuf;
use std::sync::Arc;

use super::publish::{PageArg, Publisher};
use super::run::{RunArgs, option, origin, selection, source};
use super::sim::MatchupArgs;
use super::{decks, flags};
use crate::catalog::Catalog;
use crate::cli::context::open_folder;
use crate::cli::{Context, Failure, Outcome};
use crate::content::{Draft, Patch};
use crate::lab::compare::{Comparison, Report, Side};
use crate::lab::{Entrant, Extent, Incident};
use crate::report::lab::signed;
use crate::text::hint;

/// Measure what a change does, by playing the same games before and after it
#[derive(Debug, clap::Args)]
#[command(
    override_usage = "duelsmith compare [OPTIONS] PATCH [DECK]...\n       duelsmith compare [OPTIONS] --base DIR [DECK]..."
)]
pub struct Compare {
    /// The change, unless --base is given: a TOML file, or a line such as card.smith.attack=30. Then the
    /// decks, as for `sim` [default: the set's decks]
    #[arg(value_name = "PATCH|DECK")]
    arguments: Vec<String>,
    /// Compare with the set as it is in this game folder, such as a checkout of the main branch
    #[arg(long, value_name = "DIR")]
    base: Option<PathBuf>,
    /// Exit with 3 if a matchup's whole interval is more than this far from no change
    #[arg(long, value_name = "POINTS", value_parser = flags::change)]
    max_change: Option<f64>,
    #[command(flatten)]
    matchups: MatchupArgs,
    #[command(flatten)]
    page: PageArg,
    #[command(flatten)]
    run: RunArgs,
}

/// The set before or after.
struct Version {
    catalog: Arc<Catalog>,
    /// The flags that select it.
    origin: Vec<String>,
}

impl Compare {
    pub fn run(self, context: &Context) -> Outcome {
        let (seed, publisher) = (self.run.seed.resolve()?, Publisher::new(context, &self.page)?);
        let named = &self.arguments[usize::from(self.base.is_none()).min(self.arguments.len())..];
        let ([before, after], source) = self.versions(context)?;
        let gauntlet = self.matchups.is_gauntlet(named)?;
        let comparison = Comparison::new(sides(context, [&before.catalog, &after.catalog], named)?, gauntlet);
        comparison.warnings().iter().for_each(|warning| context.output.warn(warning));
        let origin = |incident: &Incident| {
            if Arc::ptr_eq(&incident.catalog, &before.catalog) { before.origin } else { after.origin }
        };
        let extent =
            Extent::new(self.matchups.games(&self.run.lineup()?, comparison.matchups()), self.matchups.precision, None);
        let (report, _) = self.run.measure(context, origin, |crew| comparison.play(crew, &extent, seed))?;
        publisher.publish((&report).into(), &source)?;
        self.max_change.map_or(Ok(()), |limit| check(&report, limit))
    }

    /// Before and after, and where they came from.
    fn versions(&self, context: &Context) -> Outcome<([Version; 2], String)> {
        let version =
            |draft: &Draft, origin| Ok::<_, Failure>(Version { catalog: Arc::new(context.checked(draft)?), origin });
        let draft = context.draft()?;
        let (current, source) = (version(&draft, origin(context, &draft))?, source(context, &draft));
        match (&self.base, self.arguments.first()) {
            (Some(dir), _) => {
                let (folder, set) = (open_folder(dir, "--base")?, draft.set_id());
                let id = folder.find_set(set).ok_or_else(|| {
                    let hint = hint(set, folder.sets().iter().map(String::as_str));
                    Failure::refused(format!("--base: there is no set `{set}` in {folder}; {hint}"))
                })?;
                let base = Draft::read(&folder, &id);
                let before = version(&base, selection(&base)).map_err(|failure| within("in --base", failure))?;
                Ok(([before, current], format!("{source}, against {folder}")))
            }
            (None, Some(patch)) => {
                if current.catalog.decks.find(patch).is_some() && !std::path::Path::new(patch).is_file() {
                    return Err(Failure::usage(format!("`{patch}` is a deck, and the change comes first: {FORMS}")));
                }
                let origin = current.origin.iter().cloned().chain([option("--patch", patch)]).collect();
                let after = version(&draft.patched(&[Patch::from_argument(patch, context.encoding())?]), origin)?;
                Ok(([current, after], format!("{source}, before and after {patch}")))
            }
            (None, None) => Err(Failure::usage(format!("name the change to measure, without --patch: {FORMS}"))),
        }
    }
}

const FORMS: &str = "`compare nerfs.toml`, `compare card.smith.attack=30` or `compare --base DIR`";

fn within(place: &str, failure: Failure) -> Failure {
    let separator = |message: &str| if message.contains('\n') { "\n" } else { " " };
    Failure { message: failure.message.map(|message| format!("{place}:{}{message}", separator(&message))), ..failure }
}

/// The decks named, and as for `sim` the set's with them: those that it has both before and after.
fn sides(context: &Context, catalogs: [&Arc<Catalog>; 2], named: &[String]) -> Outcome<[Side; 2]> {
    let old = decks::named(context, catalogs[0], named).map_err(|failure| within("before the change", failure))?;
    let new = decks::named(context, catalogs[1], named).map_err(|failure| within("after the change", failure))?;
    let mut lists = [old, new];
    for (own, other, when) in [(0, 1, "before"), (1, 0, "after")] {
        if named.len() < 2 {
            let (shared, alone): (Vec<Entrant>, Vec<Entrant>) = decks::rivals(catalogs[own], lists[own].first())
                .partition(|deck| catalogs[other].decks.find(&deck.label).is_some());
            for deck in alone {
                context.output.warn(&format!("deck `{}` only exists {when} the change, so it is left out", deck.label));
            }
            lists[own].extend(shared);
        }
    }
    if lists[0].len() < 2 || lists[0].len() != lists[1].len() {
        return Err(Failure::refused(
            "a matchup needs two decks that exist both before and after; name two, such as `random random`",
        ));
    }
    let [old, new] = lists;
    Ok([Side { catalog: Arc::clone(catalogs[0]), decks: old }, Side { catalog: Arc::clone(catalogs[1]), decks: new }])
}

fn check(report: &Report, limit: f64) -> Outcome {
    let moved = report.matchups.iter().filter(|matchup| matchup.shift.exceeds(limit));
    let moved: Vec<String> =
        moved.map(|it| format!("\n  {} against {}: {}", it.a, it.b, signed(it.shift.change))).collect();
    if moved.is_empty() {
        return Ok(());
    }
    Err(Failure::gate(format!(
        "--max-change: these scores clearly moved by more points than allowed{}",
        moved.concat()
    )))
}
