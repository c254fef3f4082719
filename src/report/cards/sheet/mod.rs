//! Print-and-play pages: one HTML file that needs no other, and no script.

mod art;
mod fit;
mod picture;

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::color::Color;
use super::face::Face;
use crate::catalog::{CardId, Catalog};
use crate::order::distinct;
use crate::text::{counted, printable};
use fit::Fit;
pub use picture::Picture;

pub const CARDS_ON_A_PAGE: usize = 9;

pub struct Sheet<'a> {
    pub catalog: &'a Catalog,
    /// In order, and as often as they are to be printed.
    pub cards: &'a [CardId],
    /// By the path that cards give as their `image`.
    pub pictures: &'a BTreeMap<String, Picture>,
    /// A CSS page size. Without one the printer's paper is used.
    pub paper: Option<&'static str>,
    pub low_ink: bool,
}

impl Sheet<'_> {
    pub fn html(&self) -> String {
        let title = &self.catalog.name;
        let page = html! {
            (DOCTYPE)
            html {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (printable(title)) }
                    style { (PreEscaped(include_str!("sheet.css"))) (PreEscaped(self.own_styles())) }
                }
                body.low-ink[self.low_ink] {
                    p.advice {
                        b { (printable(title)) } ": " (counted(self.cards.len() as u64, "card"))
                        " of 63 × 88 mm. Print at 100% or “actual size” on A4 or Letter, and cut along the marks."
                    }
                    @for cards in self.cards.chunks(CARDS_ON_A_PAGE) {
                        section.page { div.grid { @for &card in cards { (self.card(card)) } } }
                    }
                }
            }
        };
        page.into_string()
    }

    /// The ids of the cards whose text is cut off even in the smallest type.
    pub fn overfull(&self) -> Vec<String> {
        let faces = self.distinct().into_iter().map(|card| Face::of(self.catalog, card));
        faces.filter(|face| Fit::of(face).overflows).map(|face| face.id).collect()
    }

    fn distinct(&self) -> Vec<CardId> {
        distinct(self.cards.iter().copied())
    }

    /// Each colour and picture once, however many cards use it. None of this is a user's text.
    fn own_styles(&self) -> String {
        let colors = self.distinct().into_iter().map(|card| Color::of_card(self.catalog, &self.catalog.cards[card]));
        let shades = distinct(colors).into_iter().map(|color| {
            let dark = |share| color.towards(Color(0x0c, 0x0a, 0x16), share);
            let light = |share| color.towards(Color(0xff, 0xf6, 0xdc), share);
            // White type stands on the third shade.
            let frame = if color.is_pale() { 0.55 } else { 0.38 };
            let shades = [dark(0.85), dark(frame + 0.22), dark(frame), color, light(0.35), light(0.68)];
            let shades: String = shades.iter().zip(0..).map(|(shade, at)| format!("--s{at}:{shade};")).collect();
            format!(".{}{{{shades}--paper:{}}}\n", color_class(color), light(0.93).towards(Color::WHITE, 0.4))
        });
        let pictures = self.pictures.values().enumerate();
        let pictures = pictures.map(|(at, picture)| format!(".p{at}{{background-image:url({})}}\n", picture.url()));
        let paper = format!("@page{{size:{}}}\n", self.paper.unwrap_or("portrait"));
        shades.chain(pictures).chain([paper]).collect()
    }

    fn card(&self, id: CardId) -> Markup {
        let face = Face::of(self.catalog, id);
        let fit = Fit::of(&face);
        let image = self.catalog.cards[id].image.as_ref();
        let picture = image.and_then(|image| self.pictures.keys().position(|path| path == image));
        let set = &self.catalog.name;
        let origin = face.rarity.as_ref().map_or_else(|| set.clone(), |rarity| format!("{rarity} · {set}"));
        let points = |size: f32| format!("font-size:{size:.1}pt");
        html! {
            article class={ "card " (face.kind) " " (color_class(face.color)) } data-id=(face.id) {
                header {
                    @if let Some(cost) = face.cost { span.cost title="cost" style=(points(fit.cost)) { (cost) } }
                    h2 dir="auto" style=(points(fit.name)) { (printable(&face.name)) }
                    @if let Some(price) = face.price { span.price title="price" { (price) } }
                }
                @match picture {
                    Some(at) => div class={ "art p" (at) } role="img" aria-label=(face.name) {},
                    None => div.art { (art::of(&face)) },
                }
                div.type style=(points(fit.type_line)) { (printable(&face.type_line)) }
                div.text style=(points(fit.text)) {
                    @for passage in &face.passages {
                        p.flavor[passage.is_flavor] dir="auto" {
                            b { (printable(&passage.lead())) } (printable(&passage.text))
                        }
                    }
                }
                footer {
                    @for (noun, number) in &face.numbers {
                        div class={ "number " (noun) } style=(points(fit.numbers)) { b { (number) } small { (noun) } }
                    }
                    div.imprint { @for line in &face.chart { span { (printable(line)) } } span { (printable(&origin)) } }
                }
            }
        }
    }
}

fn color_class(color: Color) -> String {
    color.to_string().replace('#', "c")
}
