//! What the targets in `fuzz/` call. Each takes any bytes, and panics only on a bug.

use std::io::{Cursor, Write};
use std::sync::{Arc, LazyLock};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::battle::Seat;
use crate::catalog::{Catalog, Keyword, ModeKind, limits};
use crate::content::{Draft, Folder, Patch, decode, load};
use crate::game::{Game, Hands};
use crate::{authoring, league, lint, script};

/// The built-in sets, which are named after the modes.
static SETS: LazyLock<Vec<Arc<Catalog>>> =
    LazyLock::new(|| ModeKind::WORDS.iter().map(|id| Arc::new(load(&Folder::embedded(), id, &[]).unwrap())).collect());

/// A card file, a script and a patch, with a line `---` between them: all of `check` and `test`.
pub fn set(bytes: &[u8]) {
    let Ok(text) = decode(bytes, limits::FILE_BYTES) else { return };
    let mut parts = text.splitn(3, "\n---\n").map(String::from);
    let files = ["cards/s/set.toml", "scripts/x.rhai"].map(|path| (path.to_owned(), parts.next().unwrap_or_default()));
    let patches = Vec::from_iter(parts.next().and_then(|patch| Patch::parse("patch", &patch).ok()));
    let draft = Draft::read(&Folder::in_memory(files), "s").patched(&patches);
    let problems = lint::check_set(&draft);
    assert!(!problems.to_string().contains('\x1b'), "a control code got through");
    let Ok(catalog) = draft.catalog() else { return assert!(problems.has_errors(), "refused without a reason") };
    let mut referee = script::referee(&Arc::new(catalog));
    for test in draft.tests(|_| true).filter_map(|(_, test)| test.ok()) {
        let _ = lint::run_test(&draft, &mut referee, &test).map_err(|miss| miss.problems.to_string());
    }
}

pub fn deck_list(bytes: &[u8]) {
    let Ok(text) = decode(bytes, limits::FILE_BYTES) else { return };
    for catalog in SETS.iter() {
        let _ = league::deck_list::parse(catalog, &text).map(|cards| catalog.check_deck(&cards));
    }
}

/// An import into the set that `init` starts with.
pub fn spreadsheet(bytes: &[u8]) {
    let files = [
        ("cards/s/set.toml", include_str!("../templates/clash/cards/set.toml")),
        ("cards/s/cards.toml", include_str!("../templates/clash/cards/cards.toml")),
        ("scripts/undertow.rhai", include_str!("../templates/clash/scripts/undertow.rhai")),
    ];
    let folder = Folder::in_memory(files.map(|(path, text)| (path.into(), text.into())));
    let _ = authoring::try_import(&folder, "s", &workbook_around(bytes).unwrap_or_else(|| bytes.to_vec()));
}

/// A changed archive fails its checksums, so a sheet's XML is taken bare and packed here.
fn workbook_around(xml: &[u8]) -> Option<Vec<u8>> {
    let (frame, sheet): (&[u8], _) = match xml {
        _ if xml.starts_with(b"<worksheet") => {
            (include_bytes!("../tests/cli/authoring/saved/libreoffice.xlsx"), "xl/worksheets/sheet1.xml")
        }
        _ if xml.starts_with(b"<office") => {
            (include_bytes!("../tests/cli/authoring/saved/libreoffice.ods"), "content.xml")
        }
        _ => return None,
    };
    let (mut frame, mut packed) =
        (ZipArchive::new(Cursor::new(frame)).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    let replaced = frame.index_for_name(sheet).unwrap();
    for index in (0..frame.len()).filter(|&index| index != replaced) {
        packed.raw_copy_file(frame.by_index(index).unwrap()).unwrap();
    }
    packed.start_file(sheet, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
    packed.write_all(xml).unwrap();
    Some(packed.finish().unwrap().into_inner())
}

/// One move a line, in a battle of each mode. Whatever parses must be playable.
pub fn moves(bytes: &[u8]) {
    for catalog in SETS.iter() {
        let mut referee = script::referee(catalog);
        let (_, deck) = catalog.decks.iter().next().unwrap();
        let mut game = Game::start(&mut referee, [&deck.cards; 2], 0, Hands::Open).unwrap();
        for line in String::from_utf8_lossy(bytes).lines() {
            let seat = game.turn().unwrap_or(Seat::A);
            if let Ok(made) = game.parse_move(seat, line) {
                assert_eq!(game.parse_move(seat, &made.to_string()), Ok(made));
                game.play(&mut referee, seat, made).unwrap();
            }
        }
    }
}
