//! Where a report goes: to stdout in the format asked for, and as a page to the file of `--html`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use super::run::conclude;
use crate::catalog::{CardId, Catalog};
use crate::cli::cards::pictures;
use crate::cli::output_file::{OutputFile, PAGE};
use crate::cli::{Context, Failure, Format, Outcome};
use crate::content::Folder;
use crate::lab::shard::{self, Counts, Piece};
use crate::lab::{Shard, Subject, Timing, balance, compare, sim};
use crate::order::Inserted;
use crate::report::lab::html::Backdrop;
use crate::report::{Table, lab as render};

#[derive(Clone, Debug, clap::Args)]
pub struct PageArg {
    /// Also save the report as one self-contained page with charts
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

/// A report in its other forms.
pub struct Forms<'a, R> {
    report: &'a R,
    subject: &'a Subject,
    partial: bool,
    text: fn(&R) -> String,
    csv: fn(&R) -> Table,
    html: fn(&R, &Backdrop) -> String,
}

impl<'a> From<&'a sim::Report> for Forms<'a, sim::Report> {
    fn from(report: &'a sim::Report) -> Self {
        let (text, csv, html) = (render::sim::text, render::sim::csv, render::html::sim);
        Forms { report, subject: &report.subject, partial: report.partial, text, csv, html }
    }
}

impl<'a> From<&'a balance::Report> for Forms<'a, balance::Report> {
    fn from(report: &'a balance::Report) -> Self {
        let (text, csv, html) = (render::balance::text, render::balance::csv, render::html::balance);
        Forms { report, subject: &report.subject, partial: report.partial, text, csv, html }
    }
}

impl<'a> From<&'a compare::Report> for Forms<'a, compare::Report> {
    fn from(report: &'a compare::Report) -> Self {
        let (text, csv, html) = (render::compare::text, render::compare::csv, render::html::compare);
        Forms { report, subject: &report.subject, partial: report.partial, text, csv, html }
    }
}

impl<'a> From<&'a render::review::Review> for Forms<'a, render::review::Review> {
    fn from(review: &'a render::review::Review) -> Self {
        let (text, csv, html) = (render::review::text, render::review::csv, render::html::review);
        Forms { report: review, subject: &review.report.subject, partial: review.report.partial, text, csv, html }
    }
}

/// Made before a run, so that a bad path costs no games.
pub struct Publisher<'a> {
    context: &'a Context,
    page: Option<OutputFile>,
    pictures: BTreeMap<String, String>,
}

impl<'a> Publisher<'a> {
    pub fn new(context: &'a Context, page: &PageArg) -> Outcome<Publisher<'a>> {
        let claim = |path| OutputFile::claim("--html", path, PAGE);
        Ok(Publisher { context, page: page.html.as_deref().map(claim).transpose()?, pictures: BTreeMap::new() })
    }

    /// Has the page show these cards' images.
    pub fn illustrate(&mut self, folder: &Folder, catalog: &Catalog, cards: &[CardId]) {
        let by_path = pictures(self.context, folder, catalog, if self.page.is_some() { cards } else { &[] });
        let url = |&card: &CardId| {
            Some((catalog.cards.spelling(card).to_owned(), by_path.get(catalog.cards[card].image.as_ref()?)?.url()))
        };
        self.pictures = cards.iter().filter_map(url).inserted();
    }

    /// Fails after printing if the report is partial or its page cannot be saved. `source` is where the set came from.
    pub fn publish<R: Serialize>(&self, forms: Forms<R>, source: &str) -> Outcome {
        let (Forms { report, subject, partial, text, csv, html }, output) = (forms, self.context.output);
        let backdrop = Backdrop { source, pictures: &self.pictures };
        let saved =
            self.page.as_ref().map(|page| page.write(&html(report, &backdrop)).map(|()| page.name())).transpose();
        match output.format {
            Format::Csv => output.csv(&csv(report))?,
            _ => output
                .result(report, || format!("{}\n\n{}", render::heading(subject, source, partial), text(report)))?,
        }
        saved?.inspect(|page| output.note(&format!("Saved the page as {page}")));
        conclude(partial)
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct ShardArg {
    /// Play only the Ith of N equal shares, and print it as JSON for `merge`; all shards need one --seed
    #[arg(long, value_name = "I/N", value_parser = super::flags::shard)]
    pub shard: Option<Shard>,
}

impl ShardArg {
    /// Refuses the flags that a shard cannot honour. `gate` is `--check`.
    pub fn check(
        self,
        context: &Context,
        page: &PageArg,
        seed: Option<u64>,
        precision: Option<f64>,
        gate: bool,
    ) -> Outcome {
        let of_the_whole =
            [("--html", page.html.is_some()), ("--csv", context.output.format == Format::Csv), ("--check", gate)];
        let problem = match of_the_whole.into_iter().find(|(_, is_given)| *is_given) {
            _ if self.shard.is_none() => return Ok(()),
            _ if precision.is_some() => {
                "--precision cannot go with --shard, since no shard sees the whole run's interval; give --games"
                    .to_owned()
            }
            Some((flag, _)) => format!("{flag} is for a whole run, not a --shard; give it to `duelsmith merge`"),
            None if seed.is_none() => "--shard needs --seed N, the same for every shard".to_owned(),
            None => return Ok(()),
        };
        Err(Failure::usage(problem))
    }
}

/// Always as JSON, since it is for `merge` to read.
pub fn publish_shard(
    context: &Context,
    shard: Shard,
    report: &impl Serialize,
    counts: Counts,
    partial: bool,
) -> Outcome {
    context.output.json(&shard::write(report, &Piece { shard, counts, timing: Timing::default() })?)?;
    conclude(partial)
}
