//! Whole numbers as spreadsheets write them: `1,200`, `1.200`, `1 200`, `30.0`, `1.2E+03`.

/// What one column shows of how its numbers are written. `1.200` is 1200, unless the column has three decimals.
#[derive(Clone, Debug)]
pub struct Notation {
    /// The decimal mark that its kind of file suggests.
    expected_mark: char,
    /// Whether some cell, such as `0.000`, can only have three decimals.
    has_three_places: bool,
    /// Whether some cell has no decimals, or another number of them.
    has_other_places: bool,
}

/// A number's text, taken apart.
enum Shape {
    /// Digits, a decimal mark with the digits after it, and a power of ten.
    Clear { whole: String, fraction: Option<(char, String)>, exponent: i32 },
    /// One mark with three digits after it.
    Doubtful { before: String, mark: char, after: String },
}

impl Notation {
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a str>, expected_mark: char) -> Notation {
        let mut notation = Notation { expected_mark, has_three_places: false, has_other_places: false };
        for shape in cells.into_iter().filter_map(|cell| shape(unsigned(cell).1)) {
            match shape {
                Shape::Clear { fraction: Some((mark, digits)), .. } if digits.len() == 3 => {
                    (notation.expected_mark, notation.has_three_places) = (mark, true);
                }
                Shape::Clear { .. } => notation.has_other_places = true,
                Shape::Doubtful { .. } => {}
            }
        }
        notation
    }

    pub fn read(&self, text: &str) -> Result<i64, String> {
        let (sign, digits) = unsigned(text);
        let decimal = match shape(digits).ok_or_else(|| format!("`{text}` is not a number"))? {
            Shape::Clear { whole, fraction, exponent } => {
                format!("{whole}.{}0e{exponent}", fraction.map(|(_, digits)| digits).unwrap_or_default())
            }
            Shape::Doubtful { before, mark, after } => match self.groups_thousands(mark, &after) {
                Some(true) => format!("{before}{after}"),
                Some(false) => format!("{before}.{after}"),
                None => {
                    let cause = format!("the `{mark}` in `{text}` could mark thousands or decimals");
                    return Err(format!("{cause}; write the whole number without it"));
                }
            },
        };
        let size = decimal.parse::<f64>().map_err(|_| format!("`{text}` is not a number"))?;
        Notation::whole(sign * size).map_err(|cause| format!("`{text}` {cause}"))
    }

    /// Forgives the error in a formula's last binary digits.
    pub fn whole(number: f64) -> Result<i64, &'static str> {
        if !number.is_finite() || number.abs() > 1e15 {
            Err("is far too large")
        } else if (number - number.round()).abs() > 1e-7 {
            Err("is not a whole number")
        } else {
            Ok(number.round() as i64)
        }
    }

    fn groups_thousands(&self, mark: char, after: &str) -> Option<bool> {
        match (self.has_three_places, self.has_other_places) {
            _ if mark != self.expected_mark => Some(true),
            (true, false) => Some(false),
            (true, true) => None,
            (false, false) if after == "000" => None,
            // A spreadsheet drops a fraction's last zeros, so 1.200 is no fraction; 27.125 could be a formula's.
            (false, _) => after.ends_with('0').then_some(true),
        }
    }
}

fn unsigned(text: &str) -> (f64, &str) {
    let text = text.trim().trim_start_matches('\'');
    let bracketed = || text.strip_prefix('(')?.strip_suffix(')');
    match text.strip_prefix(['-', '−', '–']).or_else(bracketed) {
        Some(digits) => (-1.0, digits.trim()),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn shape(text: &str) -> Option<Shape> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (text, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.parse::<i32>().ok()?)),
        None => (text, None),
    };
    let (whole, fraction) = match text.rfind(['.', ',']).map(|at| (at, char::from(text.as_bytes()[at]))) {
        Some((at, mark)) if !text[..at].contains(mark) => (&text[..at], Some((mark, &text[at + 1..]))),
        _ => (text, None),
    };
    let groups: Vec<&str> = whole.split(|c: char| c.is_whitespace() || matches!(c, '.' | ',' | '\'' | '’')).collect();
    let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    let is_grouped = leads && groups[1..].iter().all(|group| group.len() == 3);
    let is_number = !groups[0].is_empty() && groups.iter().copied().chain(fraction.map(|f| f.1)).all(is_digits);
    match fraction {
        _ if !is_number || (groups.len() > 1 && !is_grouped) => None,
        Some((mark, after)) if groups.len() == 1 && leads && after.len() == 3 && exponent.is_none() => {
            Some(Shape::Doubtful { before: whole.to_owned(), mark, after: after.to_owned() })
        }
        _ => {
            let fraction = fraction.map(|(mark, digits)| (mark, digits.to_owned()));
            Some(Shape::Clear { whole: groups.concat(), fraction, exponent: exponent.unwrap_or(0) })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first cell of `column`.
    fn first(column: &[&str], expected_mark: char) -> Result<i64, String> {
        Notation::of(column.iter().copied(), expected_mark).read(column[0])
    }

    #[test]
    fn every_usual_spelling_is_read_in_both_locales() {
        for mark in ['.', ','] {
            for text in ["1200", "1,200", "1.200", "1 200", "1\u{202f}200", "1'200", "1,200.00", "1.200,0", "1.2E+03"] {
                assert_eq!(first(&[text, "30"], mark), Ok(1200), "{text}");
            }
            for text in ["-30", "−30", "(30)", "-30.0", "-30,00", "'-30", "-030"] {
                assert_eq!(first(&[text], mark), Ok(-30), "{text}");
            }
            assert_eq!(first(&["1.000.000"], mark), Ok(1_000_000));
        }
    }

    #[test]
    fn the_rest_of_the_column_settles_three_zeros() {
        assert_eq!(first(&["30.000", "25"], '.'), Ok(30_000));
        assert_eq!(first(&["30.000", "0.000"], '.'), Ok(30));
        assert_eq!(first(&["30,000"], '.'), Ok(30_000));
        assert!(first(&["30.000", "25.000"], '.').unwrap_err().contains("thousands or decimals"));
    }

    #[test]
    fn fractions_and_other_text_are_refused() {
        assert_eq!(first(&["27,5"], '.').unwrap_err(), "`27,5` is not a whole number");
        assert!(first(&["27.125", "30"], '.').unwrap_err().contains("thousands or decimals"));
        assert_eq!(first(&["1e999"], '.').unwrap_err(), "`1e999` is far too large");
        for text in ["", "-", "3 0", "1,20,0", "30%", "1.2.3", "NaN", "e5", "٣"] {
            assert_eq!(first(&[text], '.').unwrap_err(), format!("`{text}` is not a number"));
        }
    }
}
