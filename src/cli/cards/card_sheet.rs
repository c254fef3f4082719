//! `card sheet`.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::PathBuf;

use serde::Serialize;

use super::filter::Filter;
use crate::catalog::{CardId, Catalog, limits};
use crate::cli::output_file::{OutputFile, PAGE};
use crate::cli::{Context, Failure, Format, Outcome};
use crate::content::Folder;
use crate::order::{Inserted, Order, distinct};
use crate::report::cards::sheet::{CARDS_ON_A_PAGE, Picture, Sheet};
use crate::text::{counted, grouped};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The cards, by id or name [default: all, unless --deck is given]
    #[arg(value_name = "CARD")]
    cards: Vec<String>,
    /// Print the cards of one of the set's decks; repeatable
    #[arg(long, value_name = "ID")]
    deck: Vec<String>,
    /// How many of each card
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=99))]
    copies: u16,
    /// The file to write [default: standard output, or in a terminal SET-cards.html]
    #[arg(long, short, aliases = ["html", "output"], value_name = "FILE")]
    out: Option<PathBuf>,
    /// Fix the paper size [default: the printer's; both fit]
    #[arg(long, ignore_case = true)]
    paper: Option<Paper>,
    /// White cards with coloured outlines
    #[arg(long)]
    low_ink: bool,
    #[command(flatten)]
    filter: Filter,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Paper {
    A4,
    Letter,
}

#[derive(Serialize)]
struct Printed {
    set: String,
    cards: usize,
    pages: usize,
    file: Option<String>,
    /// Only when there is no file.
    html: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("card sheet")?;
        let catalog = context.catalog()?;
        let cards = self.chosen(&catalog)?;
        let pictures = pictures(context, &context.folder()?, &catalog, &cards);
        let paper = self.paper.map(|paper| match paper {
            Paper::A4 => "A4",
            Paper::Letter => "letter",
        });
        let sheet = Sheet { catalog: &catalog, cards: &cards, pictures: &pictures, paper, low_ink: self.low_ink };
        for card in sheet.overfull() {
            context
                .output
                .warn(&format!("`{card}` has more text than fits on a card; shorten its name or descriptions"));
        }

        let html = sheet.html();
        let (set, pages) = (catalog.id.clone(), cards.len().div_ceil(CARDS_ON_A_PAGE));
        let printed = Printed { set, cards: cards.len(), pages, file: None, html: None };
        let would_flood = context.output.format == Format::People && std::io::stdout().is_terminal();
        let Some(file) = self.out.or_else(|| would_flood.then(|| format!("{}-cards.html", catalog.id).into())) else {
            return context.output.result(&Printed { html: Some(html.clone()), ..printed }, || html);
        };
        let file = OutputFile::claim("--out", &file, PAGE)?;
        file.write(&html)?;
        let name = file.name();
        context.output.confirm(&Printed { file: Some(name.clone()), ..printed }, || {
            let (cards, pages) = (counted(cards.len() as u64, "card"), counted(pages as u64, "page"));
            format!("Wrote {cards} on {pages} to {name}. Open it in a browser and print at 100%.")
        })
    }

    fn chosen(&self, catalog: &Catalog) -> Outcome<Vec<CardId>> {
        let mut cards = self.cards.iter().map(|card| catalog.find_card(card)).collect::<Result<Vec<_>, _>>()?;
        for deck in &self.deck {
            let deck = catalog.decks.require(deck).map_err(|error| Failure::refused(format!("--deck: {error}")))?;
            cards.extend(&catalog.decks[deck].cards);
        }
        if cards.is_empty() {
            cards.extend(catalog.cards.ids());
            cards.order_by_key(|&id| (catalog.cards[id].kind, catalog.cards[id].element, catalog.cards[id].cost));
        }
        let cards = self.filter.apply(catalog, cards)?;
        match cards.len() * usize::from(self.copies) {
            0 => Err(Failure::refused(format!("no card of set {} is left to print", catalog.id))),
            count if count > limits::CARDS => Err(Failure::refused(format!(
                "--copies: a sheet holds at most {} cards",
                grouped(limits::CARDS as u64)
            ))),
            _ => Ok(cards.into_iter().flat_map(|card| std::iter::repeat_n(card, self.copies.into())).collect()),
        }
    }
}

/// The images that can be shown. A card with any other gets a warning and the plain design.
pub fn pictures(context: &Context, folder: &Folder, catalog: &Catalog, cards: &[CardId]) -> BTreeMap<String, Picture> {
    let paths = distinct(cards.iter().filter_map(|&card| catalog.cards[card].image.as_ref()));
    let picture = |path: &String| {
        let bytes = folder.read_bytes(path, limits::FILE_BYTES).map_err(|error| error.to_string());
        let picture = bytes.and_then(|bytes| Picture::new(bytes).ok_or(format!("is not a {} file", Picture::FORMATS)));
        let warn = |cause: &String| context.output.warn(&format!("the image `{path}` {cause}, so it is left out"));
        Some((path.clone(), picture.inspect_err(warn).ok()?))
    };
    paths.into_iter().filter_map(picture).inserted()
}
