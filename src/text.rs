//! Matching and showing text that people wrote.

use std::borrow::Cow;

/// The form in which ids, names and keywords are compared: lower case, without `-`, `_` or spaces.
pub fn fold(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let kept = text.chars().filter(|&c| c != '-' && c != '_' && !c.is_whitespace()).flat_map(char::to_lowercase);
    if text.is_ascii() { kept.collect() } else { kept.nfc().collect() }
}

/// Like [`fold`] for a card's name, whose quotes, dashes and slashes an editor or a site may have restyled.
pub fn fold_name(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let plain = name.replace('´', "'").replace("//", "/");
    let plain = plain.nfkc().filter_map(|c| match c {
        '‘' | '’' | 'ʼ' | '`' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        '\u{2010}'..='\u{2015}' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => None,
        c => Some(c),
    });
    fold(&plain.collect::<String>())
}

/// The candidate that `wrong` is most likely a slip for, if any is close.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = fold(wrong);
    let length = wrong.chars().count();
    if length > 100 {
        return None;
    }
    let tolerance = (length / 3).clamp(1, 4);
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        let is_part = length >= 3 && candidate.contains(&wrong);
        let is_near = candidate.chars().count().abs_diff(length) <= tolerance;
        let edits = is_near.then(|| strsim::osa_distance(&wrong, &candidate)).filter(|&edits| edits <= tolerance);
        edits.or(is_part.then_some(tolerance + candidate.len()))
    };
    candidates.into_iter().filter_map(|name| Some((distance(name)?, name))).min().map(|(_, name)| name)
}

/// What to try instead of `wrong`: "did you mean `water`?", else the choices, or the first few of them.
pub fn hint<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str> + Clone) -> String {
    const LISTED: usize = 12;
    if let Some(name) = nearest(wrong, candidates.clone()) {
        return format!("did you mean `{name}`?");
    }
    let names: Vec<String> = candidates.into_iter().take(LISTED + 1).map(|name| format!("`{name}`")).collect();
    match names.len() {
        0 => "there are none to choose from".to_owned(),
        1 => format!("the only one is {}", names[0]),
        2..=LISTED => format!("choose from {}", names.join(", ")),
        _ => format!("choose from {}, …", names[..LISTED].join(", ")),
    }
}

/// `text` with every character that could steer a terminal shown as an escape. Line breaks stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.chars().any(steers_terminals) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\t' => shown.push(' '),
            c if steers_terminals(c) => shown.extend(c.escape_unicode()),
            c => shown.push(c),
        }
    }
    Cow::Owned(shown)
}

/// Control codes other than the line break, and the marks that reorder text.
pub fn steers_terminals(c: char) -> bool {
    (c.is_control() && c != '\n') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// CSV gets a `'` in front of such text. Leading `'`s are skipped, so that removing one always undoes it.
pub fn looks_like_a_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// "once", "twice", "3 times".
pub fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (at, digit) in digits.chars().enumerate() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 card", "1,200 cards".
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_ignores_case_separators_and_composition() {
        assert_eq!(fold("SetOnFire"), fold("set-on_ fire"));
        assert_eq!(fold("E\u{301}clair"), fold("éclair"));
    }

    #[test]
    fn hints_name_a_near_miss_or_the_choices() {
        assert_eq!(hint("watr", ["fire", "water"]), "did you mean `water`?");
        assert_eq!(hint("whelp", ["ember-whelp", "smith"]), "did you mean `ember-whelp`?");
        assert_eq!(hint("plasma", ["fire", "water"]), "choose from `fire`, `water`");
    }

    #[test]
    fn control_codes_are_shown_not_obeyed() {
        assert_eq!(printable("a\x1b[2J\tb\r\n\u{202e}"), "a\\u{1b}[2J b\n\\u{202e}");
    }

    #[test]
    fn numbers_are_grouped_in_threes() {
        assert_eq!([0, 999, 1000, 1_234_567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
    }
}
