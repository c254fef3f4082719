//! Type sizes at which a card's text fits. The page has no script to measure it, so letters are taken to be a little
//! wider than they are, and the picture takes whatever height is left.

use unicode_width::UnicodeWidthStr;

use super::Face;

const MM_PER_POINT: f32 = 25.4 / 72.0;

/// In mm, as `sheet.css` has them.
const TEXT_WIDTH: f32 = 52.0;
const NAME_WIDTH: f32 = 46.0;
const COST_WIDTH: f32 = 8.0;
const TEXT_AND_PICTURE_HEIGHT: f32 = 52.0;
const LINE_HEIGHT: f32 = 1.2;

/// Type sizes in points, each with the height in mm that it must leave to the picture.
const TEXT_SIZES: [(f32, f32); 9] =
    [(8.5, 30.0), (8.0, 28.0), (7.5, 26.0), (7.0, 22.0), (6.5, 17.0), (6.0, 12.0), (5.5, 6.0), (5.0, 0.0), (4.5, 0.0)];

/// Sizes in points.
pub struct Fit {
    pub name: f32,
    pub cost: f32,
    pub type_line: f32,
    pub text: f32,
    pub numbers: f32,
    pub overflows: bool,
}

impl Fit {
    pub fn of(face: &Face) -> Fit {
        let text = TEXT_SIZES.iter().find(|(size, picture)| height(face, *size) + picture <= TEXT_AND_PICTURE_HEIGHT);
        let one_line = |text: &str, width: f32| width / (ems(text) * 1.15 * MM_PER_POINT);
        // A name too long for one line gets two.
        let has_two_badges = face.cost.is_some() && face.price.is_some();
        let name = match one_line(&face.name, if has_two_badges { NAME_WIDTH - COST_WIDTH } else { NAME_WIDTH }) {
            size if size >= 8.0 => size.min(11.5),
            size => (size * 1.7).min(8.0),
        };
        let digits = face.numbers.iter().map(|(_, number)| number.to_string().len()).max().unwrap_or(1);
        Fit {
            name: name.max(5.0),
            cost: (28.0 / face.cost.unwrap_or(0).to_string().len() as f32).min(13.0),
            type_line: one_line(&face.type_line.to_uppercase(), TEXT_WIDTH - 4.0).clamp(4.0, 6.5),
            text: text.unwrap_or(&TEXT_SIZES[TEXT_SIZES.len() - 1]).0,
            numbers: (42.0 / digits as f32).min(14.0),
            overflows: text.is_none() || name < 5.0,
        }
    }
}

/// Of the passages, in mm.
fn height(face: &Face, size: f32) -> f32 {
    let em = size * MM_PER_POINT;
    let paragraphs = face.passages.iter().map(|passage| passage.lead() + passage.text.as_str());
    let lines = paragraphs.map(|paragraph| paragraph.lines().map(|line| lines(line, TEXT_WIDTH / em)).sum::<f32>());
    lines.map(|lines| (lines * LINE_HEIGHT + 0.4) * em).sum()
}

/// How many lines of `width` ems the words take.
fn lines(text: &str, width: f32) -> f32 {
    let (mut lines, mut used) = (1.0, 0.0);
    for word in text.split_inclusive(' ').map(ems) {
        if used > 0.0 && used + word > width {
            (lines, used) = (lines + 1.0, 0.0);
        }
        lines += ((used + word) / width).floor();
        used = (used + word) % width;
    }
    lines
}

fn ems(text: &str) -> f32 {
    let width = |letter: char| match letter {
        ' ' | 'i' | 'j' | 'l' | 't' | 'f' | 'I' | '.' | ',' | ':' | ';' | '\'' => 0.32,
        'm' | 'w' | 'M' | 'W' => 0.9,
        _ if letter.is_uppercase() => 0.72,
        _ => 0.54 * letter.encode_utf8(&mut [0; 4]).width() as f32,
    };
    text.chars().map(width).sum()
}
