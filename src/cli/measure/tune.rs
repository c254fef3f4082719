//! `duelsmith tune`.

use std::path::PathBuf;
use std::sync::Arc;

use super::run::{RunArgs, conclude, option, origin, quoted, source};
use super::{decks, flags};
use crate::authoring::{Revision, write_numbers};
use crate::catalog::{Catalog, Pool};
use crate::cli::output_file::{OutputFile, guard_saving, starts_with};
use crate::cli::{Context, Failure, Format, Outcome};
use crate::content::Draft;
use crate::lab::tune::{self, Change, Goal, Limits, Plan, Report, patch_lines};
use crate::lab::{Basis, Entrant, Incident};
use crate::report::lab as render;
use crate::save;
use crate::text::counted;

const PATCH_MARK: &str = "# Proposed by duelsmith tune.";
const PATCH: save::Kind = save::Kind { noun: "patch from `tune`", includes: |path| starts_with(path, PATCH_MARK) };

/// Find the smallest changes to numbers that balance cards or decks
#[derive(Debug, clap::Args)]
pub struct Tune {
    /// The cards to balance [default: every outlier]; with --decks, the only cards that may change
    #[arg(value_name = "CARD")]
    cards: Vec<String>,
    /// Balance the set's decks against each other instead
    #[arg(long)]
    decks: bool,
    /// Balance the first seat against the second instead, through the `numbers` of the players' rules
    #[arg(long, conflicts_with_all = ["cards", "decks"])]
    first_seat: bool,
    /// Bring each score this near 50% [default: for cards as in `balance`, else 5]
    #[arg(long, value_name = "POINTS", value_parser = flags::reachable_tolerance)]
    tolerance: Option<f64>,
    /// Keep each number between what it is now divided and multiplied by this [default: 2, or 100 with --first-seat]
    #[arg(long, value_name = "FACTOR", value_parser = flags::factor, default_value = "2", hide_default_value = true)]
    #[arg(default_value_if("first_seat", "true", "100"))]
    bound: f64,
    /// Leave this number as it is, such as smith.attack, wolf.numbers.bite or ram.effects.thorns; or all of a CARD. Repeatable
    #[arg(long, value_name = "CARD.KEY")]
    lock: Vec<String>,
    /// Games behind each score [default: 6,000, or 10,000 for untrained players; more for a narrow tolerance]
    #[arg(long, value_name = "N", value_parser = flags::games)]
    games: Option<u64>,
    /// Save the new numbers in the card files, keeping their comments and layout
    #[arg(long)]
    write: bool,
    /// Save the patch as a file, for --patch and compare
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

impl Tune {
    pub fn run(self, context: &Context) -> Outcome {
        let (seed, out) = (self.run.seed.resolve()?, self.claim_files(context)?);
        let draft = context.draft()?;
        let catalog = Arc::new(context.checked(&draft)?);
        let mut limits = Limits::new(self.bound);
        for text in &self.lock {
            limits.lock(&catalog, text).map_err(|reason| Failure::refused(format!("--lock: {reason}")))?;
        }
        let games = self.games.unwrap_or(tune::default_games(&self.run.lineup()?, self.tolerance));
        let plan = Plan { goal: self.goal(&catalog)?, limits, tolerance: self.tolerance, games, seed };
        let origin = |incident: &Incident| {
            let trial = patch_lines(&catalog, &incident.catalog).into_iter().map(|line| option("--patch", &line));
            origin(context, &draft).into_iter().chain(trial).collect()
        };
        let (mut report, partial) = self.run.measure(context, origin, |crew| tune::tune(crew, &catalog, &plan))?;

        // The patch is printed even if it cannot be saved.
        let saved = if partial { Ok(()) } else { self.save(&draft, &mut report, out.as_ref()) };
        match context.output.format {
            Format::Csv => context.output.csv(&render::tune::csv(&report))?,
            _ => context.output.result(&report, || {
                let next = self.next_steps(context, &report, out.as_ref().filter(|_| saved.is_ok() && !partial));
                let heading = render::heading(&report.subject, &source(context, &draft), partial);
                format!("{heading}\n\n{}", render::tune::text(&report, &next))
            })?,
        }
        saved.and(conclude(partial))
    }

    fn claim_files(&self, context: &Context) -> Outcome<Option<OutputFile>> {
        if self.write {
            context.refuse_patch("tune --write")?;
            context.folder_on_disk()?;
        }
        let Some(path) = &self.out else { return Ok(None) };
        let is_the_output = |patch: &String| {
            std::fs::canonicalize(patch).is_ok_and(|patch| path.canonicalize().is_ok_and(|path| path == patch))
        };
        if context.globals.patch.iter().any(is_the_output) {
            return Err(Failure::usage("--out would replace a --patch that the new one builds on; name another file"));
        }
        OutputFile::claim("--out", path, PATCH).map(Some)
    }

    fn goal(&self, catalog: &Catalog) -> Outcome<Goal> {
        if self.first_seat {
            return first_seat(catalog);
        }
        if !self.decks {
            let (pool, named) = decks::pool_and_cards(catalog, &self.cards)?;
            return Ok(Goal::cards(pool, Basis::of(catalog.mode()), named));
        }
        let (decks, named) = (Entrant::all_of(catalog), decks::cards(catalog, &self.cards)?);
        if decks.len() < 2 {
            let (set, decks) = (&catalog.id, counted(decks.len() as u64, "deck"));
            return Err(Failure::refused(format!(
                "--decks needs two decks, and set `{set}` has {decks}; add [deck.ID] tables"
            )));
        }
        let held: Vec<_> = decks.iter().filter_map(Entrant::fixed_cards).flatten().copied().collect();
        if let Some(&card) = named.iter().find(|card| !held.contains(card)) {
            let card = catalog.cards.spelling(card);
            return Err(Failure::refused(format!("--decks: no deck holds `{card}`, so changing it would do nothing")));
        }
        let pool = Pool::new(catalog, catalog.collectible()).ok();
        Ok(Goal::Decks { decks, movable: if named.is_empty() { held } else { named }, pool })
    }

    fn save(&self, draft: &Draft, report: &mut Report, out: Option<&OutputFile>) -> Outcome {
        out.map_or(Ok(()), |out| out.write(&format!("{PATCH_MARK}\n{}", report.patch)))?;
        if self.write && !report.changes.is_empty() {
            guard_saving();
            let revision = Revision::open(draft.folder(), draft.set_id())?;
            if revision.catalog.content_hash != report.subject.content_hash {
                return Err(Failure::refused("--write: the set was edited during the run, so nothing was written"));
            }
            report.written =
                write_numbers(revision, &report.changes.iter().map(Change::to_number).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    fn next_steps(&self, context: &Context, report: &Report, out: Option<&OutputFile>) -> String {
        let other = if self.decks {
            "`duelsmith balance` shows what that did to the cards"
        } else {
            "`duelsmith sim` shows what that did to the decks"
        };
        if !report.written.is_empty() {
            return format!("Saved in {}\nNext: {other}.", report.written.join("\n     and "));
        }
        let keep = match context.globals.patch[..] {
            [] => format!("To put it in the card files, run this again with\n  --seed {} --write", report.subject.seed),
            _ => "It goes on top of the patches given.".to_owned(),
        };
        match out {
            Some(out) => format!(
                "Saved as {0}. To see what it does to the matchups:\n  duelsmith compare {1}\n{keep}",
                out.name(),
                quoted(&out.name())
            ),
            None => format!("--out FILE saves it for `duelsmith compare`.\n{keep}"),
        }
    }
}

fn first_seat(catalog: &Catalog) -> Outcome<Goal> {
    if !tune::has_seat_numbers(catalog) {
        return Err(Failure::refused(format!(
            "--first-seat: no player's rule in set `{}` reads a number; give the player who is behind one, such as\n  {}",
            catalog.id,
            render::review::head_start(catalog, "second").join("\n  ")
        )));
    }
    let players = [1, 0].map(|player| catalog.player_id(player));
    Ok(Goal::FirstSeat { pool: Pool::new(catalog, catalog.collectible())?, players })
}
