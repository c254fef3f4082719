//! `duelsmith optimize`.

use std::sync::Arc;

use super::run::{RunArgs, conclude, origin, quoted, source};
use super::{decks, flags};
use crate::catalog::{CardId, Catalog, DeckError, Pool};
use crate::cli::league::{cards_or_deck, open_store};
use crate::cli::{Context, Failure, Format, Outcome};
use crate::lab::optimize::{self, Report, Space};
use crate::lab::{Basis, Entrant};
use crate::league::{self, users};
use crate::report::lab as render;
use crate::text::{counted, grouped};

/// Find the best deck against some opponents
#[derive(Debug, clap::Args)]
pub struct Optimize {
    /// The opponents: `random`, @USER, a deck's id, a deck-list file, or cards joined by commas [default: the set's decks]
    #[arg(value_name = "DECK")]
    decks: Vec<String>,
    /// The cards to choose from: @USER's collection, a deck-list file, or cards joined by commas [default: all collectible cards]
    #[arg(long, value_name = "CARDS")]
    pool: Option<String>,
    /// A card that the deck must hold; repeatable, also for more copies of one card
    #[arg(long, value_name = "CARD")]
    keep: Vec<String>,
    /// The most games in all; a tenth of them score the winner afresh [default: 200,000, or 100,000 in a game
    /// with mana; twice that for untrained players]
    #[arg(long, value_name = "N", value_parser = flags::games)]
    games: Option<u64>,
    #[command(flatten)]
    run: RunArgs,
}

impl Optimize {
    pub fn run(self, context: &Context) -> Outcome {
        let (seed, draft) = (self.run.seed.resolve()?, context.draft()?);
        let catalog = Arc::new(context.checked(&draft)?);
        let games = self.games.unwrap_or(optimize::default_games(&self.run.lineup()?, Basis::of(catalog.mode())));
        let (opponents, space) = (self.opponents(context, &catalog, games)?, self.space(context, &catalog)?);
        let (report, partial) = self.run.measure(
            context,
            |_| origin(context, &draft),
            |crew| optimize::optimize(crew, &catalog, (&space, &opponents), games, seed),
        )?;
        match context.output.format {
            Format::Csv => context.output.csv(&render::optimize::csv(&report))?,
            _ => context.output.result(&report, || {
                let heading = render::heading(&report.subject, &source(context, &draft), partial);
                format!("{heading}\n\n{}", render::optimize::text(&report, &catalog, &self.next_step(&report)))
            })?,
        }
        conclude(partial)
    }

    fn opponents(&self, context: &Context, catalog: &Catalog, games: u64) -> Outcome<Vec<Entrant>> {
        let opponents =
            if self.decks.is_empty() { Entrant::all_of(catalog) } else { decks::named(context, catalog, &self.decks)? };
        match optimize::fewest_games(opponents.len()) {
            _ if opponents.is_empty() => Err(Failure::refused(format!(
                "set `{}` has no decks to play against; name an opponent, such as `random`",
                catalog.id
            ))),
            fewest if games < fewest => Err(Failure::usage(format!(
                "--games: a search against {} takes at least {}",
                counted(opponents.len() as u64, "opponent"),
                grouped(fewest)
            ))),
            _ => Ok(opponents),
        }
    }

    fn space(&self, context: &Context, catalog: &Catalog) -> Outcome<Space> {
        let kept = decks::cards(catalog, &self.keep)?;
        if kept.is_empty() && !self.keep.is_empty() {
            return Err(Failure::usage("--keep names no card"));
        }
        let cards: Vec<CardId> = match &self.pool {
            None => catalog.collectible().collect(),
            Some(user) if user.starts_with('@') => {
                return keeping(catalog, &owned(context, catalog, user, &kept)?, &kept);
            }
            Some(list) => cards_or_deck(context, catalog, std::slice::from_ref(list))?,
        };
        let pool = Pool::new(catalog, cards.into_iter().chain(kept.iter().copied())).map_err(|error| match error {
            DeckError::SmallPool { have, need } if self.pool.is_some() => {
                Failure::refused(format!("--pool: a deck needs {need}, and the pool has {have}"))
            }
            other => other.into(),
        })?;
        keeping(catalog, &pool, &kept)
    }

    fn next_step(&self, report: &Report) -> String {
        let deck = report.deck.join(",");
        match self.pool.as_ref().and_then(|pool| pool.strip_prefix('@')) {
            Some(user) => format!("To use it:\n  duelsmith deck set {} {}", quoted(user), quoted(&deck)),
            None => format!("As a DECK for other commands:\n  {}", quoted(&deck)),
        }
    }
}

/// The cards that a user can put in a deck.
fn owned(context: &Context, catalog: &Catalog, user: &str, kept: &[CardId]) -> Outcome<Pool> {
    let store = open_store(context)?;
    let user = users::find(&store, user)?;
    let pool = league::decks::pool(&store, catalog, user.id)?;
    match kept.iter().find(|card| pool.parts().iter().all(|(_, cards)| !cards.contains(card))) {
        Some(&card) => Err(Failure::refused(format!(
            "--keep: {} has no `{}` to put in a deck",
            user.name,
            catalog.cards.spelling(card)
        ))),
        None => Ok(pool),
    }
}

fn keeping(catalog: &Catalog, pool: &Pool, kept: &[CardId]) -> Outcome<Space> {
    let ids = kept.iter().map(|&card| catalog.cards.spelling(card));
    catalog.rules.check_copies(ids).map_err(|error| Failure::refused(format!("--keep: {error}")))?;
    Space::keeping(catalog, pool, kept).map_err(|error| Failure::refused(format!("--keep: {error}")))
}
