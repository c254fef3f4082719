//! A problem as a compiler would show it.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use super::{Place, Problem, Severity};
use crate::text::{printable, steers_terminals};

/// At most this many bytes of a line are shown on each side of a place's start.
const REACH: usize = 400;

impl Problem {
    pub fn plain(&self) -> String {
        self.render(Renderer::plain())
    }

    /// With our own colours, and no other control codes.
    pub fn styled(&self) -> String {
        self.render(Renderer::styled())
    }

    fn render(&self, renderer: Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = level.primary_title(printable(&self.message)).elements(excerpt(&self.place, None));
        if let Some((place, label)) = &self.related {
            group = group.elements(excerpt(place, Some(label)));
        }
        let rendered = renderer.render(&[group.element(Level::HELP.message(printable(&self.help)))]);
        // The excerpt of a cut line has no path of its own, for which the renderer leaves a bare arrow.
        let is_shown = |line: &&str| anstream::adapter::strip_str(line).to_string().trim() != ":::";
        rendered.lines().filter(is_shown).collect::<Vec<_>>().join("\n")
    }
}

/// The line of `place` with the place underlined. Only a related place has a label.
fn excerpt<'a>(place: &'a Place, label: Option<&'a str>) -> Vec<Element<'a>> {
    let (text, span, line) = (place.source().text(), place.span(), place.line_span());
    let file = printable(place.file());
    if text.is_empty() {
        return vec![Origin::path(file).into()];
    }
    let from = text.ceil_char_boundary(span.start.saturating_sub(REACH)).max(line.start);
    let to = text.floor_char_boundary(span.start + REACH).min(line.end);
    let [before, marked, after] =
        [from..span.start, span.start..span.end.min(to), span.end.min(to)..to].map(|part| harmless(&text[part]));
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    let mark = kind.span(before.len()..before.len() + marked.len()).label(label.map(printable));
    let snippet = Snippet::source(format!("{before}{marked}{after}\n")).line_start(place.line()).annotation(mark);
    if from == line.start {
        return vec![snippet.path(file).into()];
    }
    // The renderer would count the column from the cut.
    vec![Origin::path(file).line(place.line()).char_column(place.column()).into(), snippet.into()]
}

/// One character for each, so that columns hold.
fn harmless(text: &str) -> String {
    text.chars().map(|c| if c != '\t' && steers_terminals(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}
