//! Aligned columns without borders.

use textwrap::core::display_width;

use crate::cli::play::console::WIDTH;

const GAP: &str = "  ";
/// The last column moves to a line of its own rather than be squeezed below this.
const NARROWEST: usize = 16;

/// Rows of cells after a margin, of which the last is wrapped. Columns that are empty in every row take no room.
pub fn columns(rows: &[Vec<String>], margin: usize) -> Vec<String> {
    let aligned = rows.first().map_or(0, |row| row.len() - 1);
    let widest = |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..aligned).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).filter(|&(_, &width)| width > 0);
        let lead =
            " ".repeat(margin) + Vec::from_iter(cells.map(|(cell, &width)| padded(cell, width))).join(GAP).as_str();
        let (last, indent) = (&row[aligned], display_width(&lead) + GAP.len());
        if last.is_empty() {
            lead.trim_end().to_owned()
        } else if indent + NARROWEST.min(display_width(last)) > WIDTH {
            format!("{}\n{}", lead.trim_end(), hanging("", 9, last))
        } else {
            hanging(&(lead + GAP), indent, last)
        }
    };
    rows.iter().map(line).collect()
}

/// As many items to a line as fit, in columns of one width.
pub fn grid(items: &[String]) -> Vec<String> {
    let width = items.iter().map(|item| display_width(item)).max().unwrap_or(0);
    let line = |items: &[String]| items.iter().map(|item| format!("{GAP}{item:width$}")).collect::<String>();
    items.chunks((WIDTH / (width + GAP.len())).max(1)).map(|items| line(items).trim_end().to_owned()).collect()
}

/// As many items to a line as fit, each as wide as it needs to be.
pub fn flow(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if display_width(line) + 1 + GAP.len() + display_width(&item) <= WIDTH => {
                *line += &format!(" {GAP}{item}")
            }
            _ => lines.extend(hanging(GAP, 2 * GAP.len(), &item).lines().map(str::to_owned)),
        }
    }
    lines
}

/// The first line alone, marked if there was more.
pub fn clipped(text: &str) -> String {
    let Some((first, _)) = text.split_once('\n') else { return text.to_owned() };
    let mut first = first.to_owned();
    while display_width(&first) >= WIDTH {
        first.pop();
    }
    first + "…"
}

/// With "…" in place of what is beyond `width`.
pub fn cut(text: &str, width: usize) -> String {
    let mut text = text.trim_end().to_owned();
    if display_width(&text) > width {
        text = text.chars().take(width * 4).collect();
        while display_width(&text) >= width.max(1) {
            text.pop();
        }
        text.push('…');
    }
    text
}

pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
}

/// The labels in full if they fit, or else as many letters of each as do, and at least two: "Gua Poi3".
pub fn abbreviated(labels: &[String], width: usize) -> String {
    let shortened = |letters: usize| {
        let short = |label: &String| {
            let amount = label.rsplit_once(' ').filter(|(_, amount)| amount.parse::<i32>().is_ok());
            let (name, amount) = amount.unwrap_or((label, ""));
            name.chars().filter(|&letter| letter != ' ').take(letters).chain(amount.chars()).collect::<String>()
        };
        Vec::from_iter(labels.iter().map(short)).join(" ")
    };
    let mut forms = [labels.join(", ")].into_iter().chain((3..=6).rev().map(shortened));
    forms.find(|form| display_width(form) <= width).unwrap_or_else(|| shortened(2))
}

/// "── title ─────".
pub fn rule(title: &str, width: usize) -> String {
    let title = cut(&format!("── {title}"), width - 1) + " ";
    format!("{title}{}", "─".repeat(width.saturating_sub(display_width(&title))))
}

/// `text` after `lead`, wrapped so that all of it stands `indent` columns in.
pub fn hanging(lead: &str, indent: usize, text: &str) -> String {
    let margin = " ".repeat(indent);
    let first = if lead.is_empty() { &margin } else { lead };
    textwrap::fill(text, textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(&margin))
}

/// Users' text, safe for a terminal and on one line.
pub fn inline(text: &str) -> String {
    crate::text::printable(text).split_whitespace().collect::<Vec<_>>().join(" ")
}
