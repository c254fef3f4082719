//! A card drawn in a terminal.

use anstyle::{RgbColor, Style};
use unicode_width::UnicodeWidthStr;

use super::CardDetails;
use super::color::Color;
use super::face::Face;
use crate::catalog::{CardId, Catalog};
use crate::text::{counted, printable};

const TEXT_COLUMNS: usize = 46;

/// The card in a frame of its colour, then how it works. The text has our own colour codes and no others.
pub fn draw_card(catalog: &Catalog, id: CardId) -> String {
    let face = Face::of(catalog, id);
    format!("{}{}", frame(&face), printable(&workings(&CardDetails::of(catalog, id), &face)))
}

/// One line inside the frame: `lead` in bold, then `rest`.
struct Line {
    lead: String,
    rest: String,
    style: Style,
}

fn frame(face: &Face) -> String {
    let (plain, dim) = (Style::new(), Style::new().dimmed());
    let passages = face.passages.iter().enumerate().flat_map(|(at, passage)| {
        let gap = (at > 0).then(|| wrapped("", "", plain)).into_iter().flatten();
        gap.chain(wrapped(&passage.lead(), &passage.text, if passage.is_flavor { plain.italic() } else { plain }))
    });
    let numbers = face.cost.map(|cost| ("cost", cost)).into_iter().chain(face.numbers.iter().copied());
    let numbers: Vec<String> = numbers.map(|(noun, number)| format!("{noun} {number}")).collect();
    let footer = [(numbers.join("   "), String::new()), (String::new(), face.chart.join("\n"))];
    let footer = footer.iter().filter(|(lead, rest)| !lead.is_empty() || !rest.is_empty());
    let mut panels: Vec<Vec<Line>> = vec![
        wrapped(&face.name, "", plain).into_iter().chain(wrapped("", &face.type_line, plain)).collect(),
        passages.collect(),
        footer.flat_map(|(lead, rest)| wrapped(lead, rest, dim)).collect(),
    ];
    panels.retain(|panel| !panel.is_empty());

    // Wrapping counts letter by letter, and a sequence of emoji can be wider than that.
    let width_of = |line: &Line| format!("{}{}", line.lead, line.rest).width();
    let width = panels.iter().flatten().map(width_of).fold(TEXT_COLUMNS, usize::max);
    let Color(red, green, blue) = face.color;
    let (edge, bold) = (Style::new().fg_color(Some(RgbColor(red, green, blue).into())), Style::new().bold());
    let rule = |left: char, right: char| format!("{edge}{left}{}{right}{edge:#}\n", "─".repeat(width + 2));
    let row = |line: &Line| {
        let (Line { lead, rest, style }, padding) = (line, " ".repeat(width - width_of(line)));
        format!("{edge}│{edge:#} {bold}{lead}{bold:#}{style}{rest}{style:#}{padding} {edge}│{edge:#}\n")
    };
    let panels: Vec<String> = panels.iter().map(|panel| panel.iter().map(row).collect()).collect();
    [rule('╭', '╮'), panels.join(&rule('├', '┤')), rule('╰', '╯')].concat()
}

fn wrapped(lead: &str, rest: &str, style: Style) -> Vec<Line> {
    let (lead, rest) = (printable(lead), printable(rest));
    let mut bold_letters = lead.chars().filter(|letter| !letter.is_whitespace()).count();
    let text = format!("{lead}{rest}");
    let split = |line: std::borrow::Cow<'_, str>| {
        let mut letters = line.char_indices().filter(|(_, letter)| !letter.is_whitespace());
        let at = letters.clone().nth(bold_letters).map_or(line.len(), |(at, _)| at);
        bold_letters = bold_letters.saturating_sub(letters.by_ref().count());
        Line { lead: line[..at].to_owned(), rest: line[at..].to_owned(), style }
    };
    textwrap::wrap(&text, TEXT_COLUMNS).into_iter().map(split).collect()
}

fn workings(details: &CardDetails, face: &Face) -> String {
    let card = &details.card;
    let mut facts = vec![("id", format!("{} (set {})", card.id, details.set))];
    facts.extend(card.price.map(|price| ("price", counted(price.into(), "credit"))));
    facts.extend(card.rarity.clone().map(|rarity| ("rarity", rarity)));
    let why = if card.unfinished { "unfinished" } else { "not collectible" };
    facts.extend((!card.collectible).then(|| ("packs", format!("{why}: in no pack or random deck"))));
    facts.extend((!details.decks.is_empty()).then(|| ("decks", details.decks.join(", "))));
    facts.extend(card.image.clone().map(|image| ("image", image)));
    facts.extend((card.amount != 0).then(|| ("amount", card.amount.to_string())));
    facts.extend(card.numbers.iter().map(|(name, number)| ("number", format!("{name} {number}"))));
    let meta = details.meta.iter().map(|(name, text)| format!("{name}: {}", text.as_str().unwrap_or_default()));
    facts.extend(meta.map(|line| ("meta", line.replace('\n', "\n          "))));
    // Without a description, the frame has them already.
    let aim = card.aim().filter(|aim| !card.description.is_empty() && !face.type_line.contains(aim));
    facts.extend(aim.map(|aim| ("target", aim)));
    facts.extend(details.rules.iter().filter(|_| !card.description.is_empty()).map(|rule| ("rule", rule.clone())));
    if let Some(script) = &details.script {
        let step = card.on.map(|step| format!(", in the `{step}` step")).unwrap_or_default();
        facts.push(("script", format!("{}:{}{step}", script.file, script.line)));
        facts.extend(script.source.trim_end().lines().map(|line| ("", format!("  {line}"))));
    }
    facts.iter().map(|(label, fact)| format!("{}\n", format!("  {label:<7} {fact}").trim_end())).collect()
}
