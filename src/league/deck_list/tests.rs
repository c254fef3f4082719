use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::content::testing::from_toml;

fn catalog() -> Arc<Catalog> {
    let card = |(id, name)| format!("{id} = {{ name = '{name}', kind = 'monster', element = 'air', attack = 1 }}\n");
    let cards =
        [("ork", "Grey Ork"), ("arla", "Arla, Tide Queen"), ("seals", "7 Seals"), ("unit", "Robot #7"), ("elf", "elf")];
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
        "# mine\r\n\r\n1 GREY ORK  # strong, I think\r\n1x Elf\r\n",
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
    assert!(ids("1 Arla, Tide Qeen (ABC) 1").unwrap_err().problem.ends_with("did you mean `Arla, Tide Queen`?"));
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

#[test]
fn sites_exports_give_the_main_deck() {
    for text in [
        "About\nName Elf\n\nCompanion\n1 7 Seals\n\nDeck\n1 Grey Ork (ABC) 12\n1 elf (10E) 7a\n\nSideboard\n1 Unknown",
        "1x Grey Ork (abc) 12 *F* [Ramp,Draw] ^Have,#37d67a^\n1x elf (abc) 3\n1x 7 Seals (abc) 4 [Maybeboard{noDeck}]",
        "// Deck file\n    1 [ABC:12] Grey Ork\n    1 [ABC] elf\nSB: 1 [ABC] 7 Seals",
        "[metadata]\nName=Mine\n[Main]\n1 Grey Ork|ABC|1\n1 elf|ABC\n[Sideboard]\n1 7 Seals|ABC",
        "Beasts: 1\n1 Grey Ork ABC 7\n\nTrainers - 1\n* 1 elf PR-AB 12\n\nTotal Cards: 2",
        "#created by me\n#main\nork\nelf\n#extra\nseals\n!side\nunit",
        "### Mine\n# Class: Mage\n# Format: Wild\n#\n# 1x (2) Grey Ork\n# 1x (5) elf\n#   1x (1) 7 Seals\n#\nAAECAf0E+g==\n# Paste it",
        "# (1) Grey Ork\n# (2) elf\n#\neyJDYXJkcyI6W119",
        "Deck: Green things\nAuthor: Ann, Bob\nLeader: Grey Ork\n-----\n== Small ones ==\n(1) elf",
        "Main Deck (2 cards)\n1 Creature\n1xork\nOrks (1)\nelf (x1)\nSIDEBOARD:\nCreatures (1)\n1 seals",
        "1 Grey Ork BT1-010\n1 elf <borderless> [ABC]",
        "Grey Ork\t1\nelf: 1",
        "Monsters: ork, elf\nSideboard: seals, unit",
        "Card Name,Quantity,ID #,Sideboarded\nGrey Ork,1,77,No\nelf,1.0,78,No\nOther Game,2,79,Yes\nseals,0,80,No",
        "id;name;board\n771;Grey Ork;main\n772;elf;main\n773;7 Seals;maybeboard",
        "amount,card_name\n1E+00,ork\n１,elf\n0,seals",
        "1\u{a0}Grey\u{a0}Ork\u{a0}(ABC)\u{a0}1\n1 elf",
        "Green things\n1x Grey Ork [ABC] 12\n1x elf\nhttps://example.org/1\n# Sideboard (vs. fire)\n1x seals",
        "Qty,Name\n1,ork\n1,elf\n2,Total\nSideboard,\n1,seals",
        "| Qty | Card |\n|---|---|\n| 1 | ork |\n| 1 | elf |",
    ] {
        assert_eq!(ids(text).as_deref(), Ok("ork elf"), "{text:?}");
    }
}

#[test]
fn what_may_be_another_card_is_not_cut_down_to_a_known_one() {
    for text in [
        "Grey Ork 2",
        "Grey Ork (Elite)",
        "Grey Ork (2)",
        "Grey Ork+",
        "1 Grey Ork // Red Ork (ABC) 3",
        "Gray Ork: 1",
        "1.5 Grey Ork",
        "Grey Ork EX",
    ] {
        assert_eq!(ids(&format!("elf\n{text}")).map_err(|error| error.line), Err(2), "{text}");
    }
    assert_eq!(ids("Grey Ork (ABC) x2\n2 Arla, Tide Queen (ABC) 1").unwrap(), "ork ork arla arla");
    assert!(ids("Qty,Name\n1,elf,Tide").unwrap_err().problem.contains("more cells than the header"));
}

#[test]
fn a_slip_is_no_title_and_an_argument_no_heading() {
    assert_eq!(ids("Gray Ork\n1 elf").unwrap_err().line, 1);
    assert_eq!(of_arguments(&catalog(), &["ork", "tokens", "elf"].map(String::from)).unwrap_err().line, 2);
}

#[test]
fn another_format_is_named() {
    for (text, format) in [("<?xml?>\n<Deck/>", "XML"), ("{\n\"main\": []}", "JSON"), (&"CEBA".repeat(9), "deck code")]
    {
        assert!(ids(text).unwrap_err().problem.contains(format), "{text}");
    }
}

#[test]
fn a_deck_named_like_a_heading_reads_back() {
    assert_eq!(ids(&write("Tokens", [("elf", "elf")])).unwrap(), "elf");
}
