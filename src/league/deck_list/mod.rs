//! Lists of cards as people write them, in a file or on a command line.

mod table;

use crate::catalog::{CardId, Catalog, limits};

/// Tabs and semicolons are what a spreadsheet puts between cells.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// A name may hold separators itself, as in "Arla, Tide Queen", so up to this many pieces are tried as one.
const PIECES_IN_A_NAME: usize = 4;
/// Headings that a spreadsheet's column or a deck site's export starts with.
const HEADINGS: [&str; 9] = ["id", "name", "card", "cards", "deck", "monster", "monsters", "magic", "spells"];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct ListError {
    /// From 1.
    pub line: usize,
    pub problem: String,
}

/// The cards in the order listed, repeats included. Whether they make a deck is for the caller to check.
///
/// Cards stand one to a line or between commas, each as an id or a name, with `1`, `1x` or a bullet in
/// front if the writer likes. `#` and `//` start a comment. A table with a column of cards is read too.
pub fn parse(catalog: &Catalog, text: &str) -> Result<Vec<CardId>, ListError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    // A list that was copied from a chat or a forum comes between fences.
    let lines: Vec<&str> =
        text.split(['\n', '\r']).map(|line| if line.starts_with("```") { "" } else { line }).collect();
    let mut cards = Vec::new();
    for (line, content) in (1..).zip(&lines) {
        if let Err(problem) = read_line(catalog, content, &mut cards) {
            let entries = table::entries(&lines).filter(|_| cards.is_empty()).ok_or(ListError { line, problem })?;
            for (line, text) in entries {
                let added = entry(catalog, &text).and_then(|found| add(catalog, found, &mut cards));
                added.map_err(|problem| ListError { line, problem })?;
            }
            break;
        }
    }
    Ok(cards)
}

/// A list that [`parse`] reads back as the same cards.
pub fn write<'a>(title: &str, ids_and_names: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let rows: Vec<_> = ids_and_names.into_iter().collect();
    let width = rows.iter().map(|(id, _)| id.chars().count()).max().unwrap_or(0);
    let row = |(id, name)| if id == name { format!("{id}\n") } else { format!("{id:width$}  # {}\n", one_line(name)) };
    format!("# {}\n{}", one_line(title), rows.into_iter().map(row).collect::<String>())
}

fn read_line(catalog: &Catalog, line: &str, cards: &mut Vec<CardId>) -> Result<(), String> {
    let line = without_comment(catalog, line.trim());
    let pieces: Vec<&str> = line.split_inclusive(SEPARATORS).filter(|piece| !bare(piece).is_empty()).collect();
    let mut rest = &pieces[..];
    while !rest.is_empty() {
        let (taken, found) = match next_entry(catalog, rest) {
            Err(_) if is_heading(line) => return Ok(()),
            found => found?,
        };
        add(catalog, found, cards)?;
        rest = &rest[taken..];
    }
    Ok(())
}

fn add(catalog: &Catalog, (copies, card): (usize, CardId), cards: &mut Vec<CardId>) -> Result<(), String> {
    // A list of all the set's cards is the longest that can mean anything.
    let most = catalog.cards.len().max(limits::DECK_CARDS);
    if copies > most - cards.len() {
        return Err(format!("the list has more than {most} cards"));
    }
    cards.extend(std::iter::repeat_n(card, copies));
    Ok(())
}

/// The first entry, and how many pieces it takes. Pieces are joined only where one makes no sense alone, so
/// a list of ids always means those cards.
fn next_entry(catalog: &Catalog, pieces: &[&str]) -> Result<(usize, (usize, CardId)), String> {
    let alone = entry(catalog, pieces[0]).map(|found| (1, found));
    if alone.is_ok() && pieces.get(1).is_none_or(|next| entry(catalog, next).is_ok()) {
        return alone;
    }
    let joined = |count: usize| Some((count, entry(catalog, &pieces.get(..count)?.concat()).ok()?));
    (2..=PIECES_IN_A_NAME).find_map(joined).map_or(alone, Ok)
}

/// A `#` inside a card's name, as in "Unit #7", starts no comment.
fn without_comment<'a>(catalog: &Catalog, line: &'a str) -> &'a str {
    let marks = line.match_indices(['#', '/']).filter(|&(at, mark)| mark == "#" || line[at..].starts_with("//"));
    let cuts: Vec<&str> = marks.map(|(at, _)| &line[..at]).take(PIECES_IN_A_NAME).collect();
    let Some(&shortest) = cuts.first() else { return line };
    let from = shortest.rfind(SEPARATORS).map_or(0, |at| at + 1);
    let ends_in_a_card = |cut: &&str| entry(catalog, cut[from..].split(SEPARATORS).next().unwrap_or("")).is_ok();
    let mut longer = cuts[1..].iter().copied().chain([line]).filter(|_| !bare(&shortest[from..]).is_empty());
    longer.find(ends_in_a_card).unwrap_or(shortest)
}

/// How many of which card.
fn entry(catalog: &Catalog, text: &str) -> Result<(usize, CardId), String> {
    let text = bare(text);
    // The whole text first, for a name such as "7 Seals".
    let whole = catalog.find_card(text);
    let (copies, name) = split_count(text.trim_start_matches(['-', '*', '•', ' ']));
    match (whole, copies) {
        (Ok(card), _) => Ok((1, card)),
        (_, 0) => Err(format!("`{text}` asks for none of a card; put a # in front to leave it out")),
        _ => catalog.find_card(bare(name)).map(|card| (copies, card)).map_err(|unknown| unknown.to_string()),
    }
}

/// `2 name`, `2x name` and `name x2` are two of it; `2. name` is the second line of a numbered list.
fn split_count(text: &str) -> (usize, &str) {
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let is_times = |c| matches!(c, 'x' | 'X' | '×');
    let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    if let Some((first, name)) = text.split_once(is_gap) {
        if let Some(copies) = number(bare(first).trim_end_matches(is_times)) {
            let name = name.trim_start();
            return (copies, name.strip_prefix(is_times).filter(|rest| rest.starts_with(is_gap)).unwrap_or(name));
        }
        if first.strip_suffix(['.', ')']).and_then(number).is_some() {
            return (1, name);
        }
    }
    let suffixed =
        text.rsplit_once(is_gap).and_then(|(name, last)| Some((number(last.strip_prefix(is_times)?)?, name)));
    suffixed.unwrap_or((1, text))
}

/// Without the separators, spaces, quotes and brackets around it.
fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "\"“”[]\u{feff}\u{200b}".contains(c))
}

fn is_heading(line: &str) -> bool {
    HEADINGS.iter().any(|heading| bare(line).trim_end_matches(':').eq_ignore_ascii_case(heading))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;

    use super::*;
    use crate::content::testing::from_toml;

    fn catalog() -> Arc<Catalog> {
        let card =
            |(id, name)| format!("{id} = {{ name = '{name}', kind = 'monster', element = 'air', attack = 1 }}\n");
        let cards = [
            ("ork", "Grey Ork"),
            ("arla", "Arla, Tide Queen"),
            ("seals", "7 Seals"),
            ("unit", "Robot #7"),
            ("elf", "elf"),
        ];
        from_toml(&format!("set.mode = 'clash'\nelement.air = {{}}\n[card]\n{}", cards.map(card).concat()))
    }

    fn ids(text: &str) -> Result<String, ListError> {
        let catalog = catalog();
        Ok(parse(&catalog, text)?.iter().map(|&card| catalog.cards.spelling(card)).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn lists_read_as_people_write_them() {
        for text in [
            "ork,elf",
            "\u{feff}# mine\r\n\r\n1 GREY ORK  # strong, I think\r\n1x Elf\r\n",
            "ork\relf\r",
            " ork ;; elf, \n",
            "- Grey Ork\n* elf // quick",
            "1. ork\n2) elf",
            "1 x ork, elf x1",
            "1\tork\n1,elf",
            "Monsters:\n\"ork\"\n\"1\",\"elf\"",
            "[\"ork\", \"elf\"]",
            "```text\nork\nelf\n```\n",
            "ork#first\n#seals\nelf, # seals",
        ] {
            assert_eq!(ids(text).as_deref(), Ok("ork elf"), "{text:?}");
        }
    }

    #[test]
    fn a_table_is_read_by_its_column_of_cards() {
        for text in [
            "deck,id,name\n1,ork,\"Ork, Grey\"\n2,elf,Elf",
            "note,id\n\"big,\ngrey\",ork\n,\n# seals,seals\n,elf",
            "note,id\n#N/A,ork\n,elf",
            "sep=;\r\nMy deck;\r\n\r\nQty;Name\r\n1;Grey Ork\r\n;elf\r\n",
            "\"Card\"\tAttack\nork\t1\nelf\t1",
        ] {
            assert_eq!(ids(text).as_deref(), Ok("ork elf"), "{text:?}");
        }
        assert_eq!(ids("name,copies\n\"Arla, Tide Queen\",2").unwrap(), "arla arla");
        assert_eq!(ids("Title\nid,note\nork,\"a\nb\"\n\nefl,c").unwrap_err().line, 6);
        assert_eq!(ids("ork\nid,note\nelf,c").unwrap_err().line, 2);
    }

    #[test]
    fn names_may_hold_commas_numbers_and_hashes() {
        assert_eq!(ids("elf, Arla, Tide Queen, 7 Seals, Robot #7, ork").unwrap(), "elf arla seals unit ork");
        assert_eq!(ids("1x Robot #7 # beep\n1 7 Seals").unwrap(), "unit seals");
    }

    #[test]
    fn a_count_repeats_the_card() {
        assert_eq!(ids("2x ork, elf x2").unwrap(), "ork ork elf elf");
        assert!(ids("0 ork").unwrap_err().problem.contains("none of a card"));
        assert_eq!(ids("99999999999999999999 ork").unwrap_err().problem, "the list has more than 60 cards");
    }

    #[test]
    fn a_slip_is_found_by_line() {
        let error = ids("# deck\r\nelf\r\n1x Gray Ork\r\n").unwrap_err();
        assert_eq!((error.line, error.problem.as_str()), (3, "there is no card `Gray Ork`; did you mean `Grey Ork`?"));
    }

    #[test]
    fn what_is_written_reads_back() {
        let written = write("two\nlines", [("unit", "Robot #7"), ("arla", "Arla,\nork"), ("elf", "elf")]);
        assert_eq!(ids(&written).unwrap(), "unit arla elf");
    }

    #[test]
    fn any_text_gives_cards_or_one_of_its_lines() {
        let catalog = catalog();
        let mut runner = proptest::test_runner::TestRunner::deterministic();
        let lists = "(ork|elf|Arla|Robot|id,|[0-9x×#/,;\" é\t\r\n.-]){0,16}";
        let outcome = runner.run(&lists, |text| {
            match parse(&catalog, &text) {
                Ok(cards) => prop_assert!(cards.len() <= limits::DECK_CARDS),
                Err(error) => prop_assert!(error.line <= text.split(['\n', '\r']).count()),
            }
            Ok(())
        });
        outcome.unwrap();
    }
}
