//! Whole numbers as spreadsheets write them: `1,200`, `1.200`, `1 200`, `30.0`, `1.2E+03`.

/// How a sheet writes its numbers. Without a decimal mark, `1.200` may be 1200 or 1.2.
#[derive(Clone, Copy, Debug, Default)]
pub struct Notation {
    decimal_mark: Option<char>,
    /// Whether `--decimal-mark` is at hand to settle it.
    is_of_a_sheet: bool,
}

/// A number's text, taken apart.
enum Shape {
    /// Digits, a decimal mark with the digits after it, and a power of ten.
    Clear { whole: String, fraction: Option<(char, String)>, exponent: i32 },
    /// One mark with three digits after it.
    Doubtful { before: String, mark: char, after: String },
}

impl Notation {
    /// The mark that the user `told`, or else the one that some cells show and none contradicts, as `30.0` does.
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a str>, told: Option<char>) -> Notation {
        let shown = |cell: &str| match shape(unsigned(cell).1)? {
            Shape::Clear { fraction: Some((mark, digits)), .. } if !digits.is_empty() => Some(mark),
            Shape::Clear { fraction: None, .. } if cell.matches('.').count() > 1 => Some(','),
            Shape::Clear { fraction: None, .. } if cell.matches(',').count() > 1 => Some('.'),
            _ => None,
        };
        let mut marks = cells.into_iter().filter_map(shown);
        let agreed = || marks.next().filter(|&first| marks.all(|mark| mark == first));
        Notation { decimal_mark: told.or_else(agreed), is_of_a_sheet: true }
    }

    pub fn read(&self, text: &str) -> Result<i64, String> {
        let (sign, digits) = unsigned(text);
        let decimal = match shape(digits).ok_or_else(|| format!("`{text}` is not a number"))? {
            Shape::Clear { whole, fraction, exponent } => {
                format!("{whole}.{}0e{exponent}", fraction.map(|(_, digits)| digits).unwrap_or_default())
            }
            Shape::Doubtful { before, mark, after } => match self.decimal_mark {
                Some(decimal_mark) if decimal_mark == mark => format!("{before}.{after}"),
                Some(_) => format!("{before}{after}"),
                None => {
                    let flag = if self.is_of_a_sheet { ", or add --decimal-mark point or comma" } else { "" };
                    return Err(format!(
                        "in `{text}` the mark could be for thousands or decimals; write the number without it{flag}"
                    ));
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

    /// The first of `cells`.
    fn first(cells: &[&str], told: Option<char>) -> Result<i64, String> {
        Notation::of(cells.iter().copied(), told).read(cells[0])
    }

    #[test]
    fn every_clear_spelling_is_read_in_both_locales() {
        for text in ["1200", "1 200", "1\u{202f}200", "1'200", "1,200.00", "1.200,0", "1.2E+03"] {
            assert_eq!(first(&[text, "30"], None), Ok(1200), "{text}");
        }
        for text in ["-30", "−30", "(30)", "-30.0", "-30,00", "'-30", "-030"] {
            assert_eq!(first(&[text], None), Ok(-30), "{text}");
        }
        assert_eq!(first(&["1.000.000"], None), Ok(1_000_000));
    }

    #[test]
    fn three_places_need_another_cell_or_the_user_to_settle_them() {
        assert_eq!(first(&["30.000", "0.000"], None), Ok(30));
        assert_eq!(first(&["30.000", "2,0"], None), Ok(30_000));
        assert_eq!(first(&["30,000", "1,000,000"], None), Ok(30_000));
        assert_eq!([Some('.'), Some(',')].map(|told| first(&["30,000"], told)), [Ok(30_000), Ok(30)]);
        for cells in [&["30.000", "25"][..], &["1,200"], &["27,333", "1.0", "1,0"]] {
            assert!(first(cells, None).unwrap_err().contains("thousands or decimals"), "{cells:?}");
        }
    }

    #[test]
    fn fractions_and_other_text_are_refused() {
        assert_eq!(first(&["27,5"], None).unwrap_err(), "`27,5` is not a whole number");
        assert_eq!(first(&["1e999"], None).unwrap_err(), "`1e999` is far too large");
        for text in ["", "-", "3 0", "1,20,0", "30%", "1.2.3", "NaN", "e5", "٣"] {
            assert_eq!(first(&[text], None).unwrap_err(), format!("`{text}` is not a number"));
        }
    }
}
