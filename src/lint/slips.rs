//! Plants one slip at a time in the shipped sets. `check` must point at its line.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::check_set;
use crate::catalog::Keyword;
use crate::content::{Draft, Folder, Place, Section, Severity};
use crate::rng::Rng;
use crate::text::fold;

const SLIPS_OF_EACH_SORT: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Key,
    /// The id in a definition that something refers to.
    Definition,
    /// An id, a step or another word in quotes.
    Reference,
    Path,
    ScriptName,
    WrongType,
    OutOfRange,
}

/// The words of a file outside comments and prose, each with whether it is in quotes.
fn words(text: &str, comment: &str) -> Vec<(Range<usize>, bool)> {
    let (mut words, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let code = line.split(comment).next().unwrap();
        let (mut at, mut is_quoted, mut is_prose) = (0, false, false);
        for piece in code.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)) {
            let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
            if !word.is_empty() && !is_prose {
                words.push((start + at..start + at + word.len(), is_quoted));
            }
            at += piece.len();
            is_prose |= !is_quoted && ["name", "description", "color", "print"].contains(&word);
            is_quoted ^= piece.ends_with('"');
        }
        start += line.len();
    }
    words
}

/// Every stretch of the set's files that could take a slip, by the sort of slip.
fn targets(draft: &Draft, files: &BTreeMap<String, String>) -> BTreeMap<Sort, Vec<(String, Range<usize>)>> {
    let mut targets: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (path, text) in files {
        let is_script = path.ends_with(".rhai");
        for (span, is_quoted) in words(text, if is_script { "//" } else { "#" }) {
            let (before, word, after) = (&text[..span.start], &text[span.clone()], &text[span.end..]);
            let line = before.rsplit('\n').next().unwrap();
            let is_here = |place: &Place| {
                (place.file(), place.line(), place.column()) == (path, line_of(text, span.start), line.len() + 1)
            };
            let defines =
                Section::ALL.iter().find(|&&it| it.has_ids() && draft.place_of(it, word).is_some_and(is_here));
            let is_code = is_script || line.contains("code =");
            let sorts: &[Sort] = match word.parse::<i64>() {
                Ok(_)
                    if is_code
                        || is_quoted
                        || before.ends_with('.')
                        || after.starts_with('.')
                        || line.contains("seed") =>
                {
                    &[]
                }
                Ok(_) => &[Sort::WrongType, Sort::OutOfRange],
                // A new name for something is no mistake while nothing uses the old one.
                _ if word.len() < 3
                    || line.contains("patch")
                    || ["let ", "for ", "fn "].iter().any(|it| before.ends_with(it)) =>
                {
                    &[]
                }
                _ if defines.is_some() => {
                    let is_used = files.values().any(|text| text.contains(&format!("\"{word}\"")));
                    if is_used && defines < Some(&Section::Deck) { &[Sort::Definition] } else { &[] }
                }
                _ if is_code => &[Sort::ScriptName],
                _ if line.contains("script = \"") && is_quoted => &[Sort::Path],
                _ if is_quoted => &[Sort::Reference],
                _ => &[Sort::Key],
            };
            sorts.iter().for_each(|&sort| targets.entry(sort).or_default().push((path.clone(), span.clone())));
        }
    }
    targets
}

fn line_of(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

fn slip(sort: Sort, word: &str, rng: &mut Rng) -> String {
    let mut letters: Vec<char> = word.chars().collect();
    match sort {
        Sort::WrongType => {
            return [format!("\"{word}\""), format!("[{word}]"), "true".to_owned()][rng.below(3)].clone();
        }
        Sort::OutOfRange => return ["2000000000", "-1000001"][rng.below(2)].to_owned(),
        _ if rng.below(2) == 0 => drop(letters.remove(rng.below(word.len()))),
        _ => letters[rng.below(word.len() - 1)..].swap(0, 1),
    }
    letters.into_iter().collect()
}

#[test]
fn every_planted_slip_is_found_on_its_line() {
    let (folder, mut rng) = (Folder::embedded(), Rng::new(5));
    let (mut planted, mut missed) = (0, Vec::new());
    for set in folder.sets() {
        let original = Draft::read(&folder, &set);
        let files = original.files().unwrap();
        let known: HashSet<String> =
            files.values().flat_map(|text| words(text, "#").into_iter().map(|(span, _)| fold(&text[span]))).collect();
        for (sort, targets) in targets(&original, &files) {
            let slips = std::iter::repeat_with(|| {
                let (path, span) = &targets[rng.below(targets.len())];
                (path, span, slip(sort, &files[path][span.clone()], &mut rng))
            });
            // Another spelling of the same word, or another valid word, is no slip that anyone could see.
            let visible = slips.filter(|(.., wrong)| sort >= Sort::WrongType || !known.contains(&fold(wrong)));
            for (path, span, wrong) in visible.take(SLIPS_OF_EACH_SORT) {
                let (mut text, line) = (files[path].clone(), line_of(&files[path], span.start));
                text.replace_range(span.clone(), &wrong);
                let problems = check_set(&Draft::read(&folder.with_files([(path.clone(), text)]), &set));
                let errors =
                    problems.iter().filter(|problem| problem.severity == Severity::Error || sort == Sort::Definition);
                let mut places =
                    errors.flat_map(|error| error.related.iter().map(|(place, _)| place).chain([&error.place]));
                if !places.any(|place| (place.file(), place.line()) == (path, line)) {
                    missed.push(format!(
                        "{sort:?} {path}:{line}: `{}` as `{wrong}`\n{problems}",
                        &files[path][span.clone()]
                    ));
                }
                planted += 1;
            }
        }
    }
    assert!(missed.is_empty(), "{} of {planted} slips were missed:\n{}", missed.len(), missed.join("\n"));
    assert!(planted >= 200, "only {planted} slips were planted");
}
