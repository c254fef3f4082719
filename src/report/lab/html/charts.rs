//! The three kinds of chart. They are tables and boxes, so their text can be searched and read aloud.

use maud::{Markup, html};

use crate::lab::sim::Totals;
use crate::report::lab::figures::percent;
use crate::text::printable;

const MOST_COLUMNS: usize = 50;

/// One cell of a heat map.
pub struct Tile {
    pub figure: String,
    pub detail: String,
    pub tip: String,
    /// From -1 to 1.
    pub heat: f64,
}

/// `tile` gets a row's and a column's place in `names`.
pub fn heat_map(
    names: &[String],
    [rows, columns]: [&[usize]; 2],
    tile: impl Fn(usize, usize) -> Option<Tile>,
) -> Markup {
    let cell = |row: usize, column: usize| {
        let Some(Tile { figure, detail, tip, heat }) = tile(row, column) else { return html! { td.empty {} } };
        let tip = format!("{} against {}: {tip}", names[row], names[column]);
        html! {
            td.high[heat > 0.0].low[heat < 0.0] style={ "--heat:" (format!("{:.2}", heat.abs().min(1.0))) } title=(printable(&tip)) {
                (figure) small { (detail) }
            }
        }
    };
    html! {
        div.scroll {
            table.heat.crowded[columns.len() > 8] {
                tr { td.corner {} @for &column in columns { th scope="col" { span { (printable(&names[column])) } } } }
                @for &row in rows {
                    tr { th scope="row" { (printable(&names[row])) } @for &column in columns { (cell(row, column)) } }
                }
            }
        }
    }
}

/// A figure, drawn with its interval.
pub struct Bar {
    pub name: String,
    /// A `data:` URL.
    pub picture: Option<String>,
    pub value: f64,
    pub interval: [f64; 2],
    /// How far a shaded band reaches either way.
    pub tolerance: f64,
    /// Whether the interval settles on which side it lies.
    pub is_clear: bool,
    /// The value and the interval in words.
    pub figures: [String; 2],
    pub notes: Vec<String>,
}

/// On a scale around `middle`.
pub fn bars(headers: [&str; 2], notes: &[&str], bars: &[Bar], middle: f64) -> Markup {
    let furthest =
        bars.iter().flat_map(|bar| bar.interval.map(|end| (end - middle).abs().max(bar.tolerance))).fold(0.0, f64::max);
    let step = if furthest < 0.05 { 1.0 } else { 5.0 };
    let reach = ((100.0 * furthest / step).floor() + 1.0) * step / 100.0;
    let reach = reach.min(1.0 - middle);
    let at = |value: f64| format!("{:.2}%", 50.0 + 50.0 * (value - middle) / reach);
    let span = |[low, high]: [f64; 2]| format!("--from:{};--to:{}", at(low), at(high));
    let scale = [-reach, 0.0, reach].map(|offset| format!("{:.0}", 100.0 * (middle + offset)));
    html! {
        div.scroll {
            table.rows {
                tr {
                    th.name { (headers[0]) }
                    th { div.scale { @for mark in &scale { span { (mark) } } } }
                    th { (headers[1]) }
                    th { "95% interval" }
                    @for note in notes { th { (note) } }
                }
                @for bar in bars {
                    tr.high[bar.is_clear && bar.value > middle].low[bar.is_clear && bar.value < middle] {
                        td.name {
                            @if let Some(url) = &bar.picture { i.picture style={ "background-image:url(" (url) ")" } {} }
                            (printable(&bar.name))
                        }
                        td.track style=(span([middle - bar.tolerance, middle + bar.tolerance])) {
                            i.interval style=(span(bar.interval)) {}
                            i.point style={ "left:" (at(bar.value)) } {}
                        }
                        td { b { (bar.figures[0]) } }
                        td.note { (bar.figures[1]) }
                        @for note in &bar.notes { td { (note) } }
                    }
                }
            }
        }
    }
}

pub fn table<const N: usize>(headers: [&str; N], rows: &[[String; N]]) -> Markup {
    html! {
        table.rows {
            tr { @for (at, header) in headers.iter().enumerate() { th.name[at == 0] { (header) } } }
            @for row in rows { tr { @for (at, cell) in row.iter().enumerate() { td.name[at == 0] { (printable(cell)) } } } }
        }
    }
}

/// One histogram for one run, or for two that each have a name. The rare long games share the last column.
pub fn lengths(runs: &[(&str, &Totals)]) -> Markup {
    let first = runs.iter().filter_map(|(_, run)| run.lengths.iter().position(|&games| games > 0)).min().unwrap_or(0);
    let last = runs.iter().map(|(_, run)| run.length_at(0.98)).max().unwrap_or(0).max(first);
    let width = (last + 1 - first).div_ceil(MOST_COLUMNS);
    let starts: Vec<usize> = (first..=last).step_by(width).collect();
    let is_last = |start: usize| start + width > last;
    let share = |run: &Totals, start: usize| {
        let games: u64 = run.lengths.iter().skip(start).take(if is_last(start) { usize::MAX } else { width }).sum();
        games as f64 / run.games.max(1) as f64
    };
    let tallest = runs.iter().flat_map(|(_, run)| starts.iter().map(|&start| share(run, start))).fold(1e-9, f64::max);
    let has_more = runs.iter().any(|(_, run)| run.lengths.len() > last + 1);
    let rounds = |start: usize| match width {
        _ if is_last(start) && has_more => format!("{start} or more"),
        1 => start.to_string(),
        _ => format!("{start} to {}", start + width - 1),
    };
    let label_every = starts.len().div_ceil(12);
    html! {
        section {
            h2 { "Game lengths" }
            p.note {
                "Games by their number of rounds; the tallest column is " (percent(tallest)) " of all."
                @if has_more { " The last one includes all longer games." }
                @for (name, _) in runs.iter().filter(|(name, _)| !name.is_empty()) { " " span.legend.(name) { (name) } }
            }
            div.histogram {
                @for (at, &start) in starts.iter().enumerate() {
                    div {
                        @for (name, run) in runs {
                            @let share = share(run, start);
                            i class=(name) style={ "height:" (format!("{:.1}%", 100.0 * share / tallest)) }
                                title={ (rounds(start)) " rounds: " (percent(share)) " " (name) } {}
                        }
                        @if at % label_every == 0 { span { (start) } }
                    }
                }
            }
        }
    }
}
