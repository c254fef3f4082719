//! How large a workbook becomes once it is unpacked, which its reader would only find out by doing so.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::workbook::unreadable;
use crate::authoring::Refusal;
use crate::text::grouped;

/// Room for the most cards that a set may have.
const UNPACKED_BYTES: u64 = 128 << 20;
const ODS_CELLS: u64 = 4_000_000;

/// The sizes that an archive states may be wrong, so the bytes are counted.
pub fn check(bytes: &[u8]) -> Result<(), Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = UNPACKED_BYTES;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut file.take(room + 1), &mut io::sink()).map_err(unreadable)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    let Ok(mut file) = archive.by_name("content.xml") else { return Ok(()) };
    let mut content = Vec::new();
    file.read_to_end(&mut content).map_err(unreadable)?;
    check_repeats(&String::from_utf8_lossy(&content))
}

fn too_large() -> Refusal {
    let limit = UNPACKED_BYTES >> 20;
    Refusal::new(format!("it unpacks to more than the limit of {limit} MiB; save the cards alone, or as CSV"))
}

/// An `.ods` file writes equal rows and cells once, with a count. Its reader spells them out, gaps included.
fn check_repeats(content: &str) -> Result<(), Refusal> {
    let (mut cells, mut bytes) = (0, 0);
    for table in content.split("</table:table>") {
        let (mut top, mut height, mut width, mut padding) = (0, 0, 0, 0);
        for row in table.split("<table:table-row").skip(1) {
            let (rows, mut left, mut last_left) = (repeats(row, "number-rows-repeated"), 0, 0);
            for cell in row.split("<table:table-cell").flat_map(|part| part.split("<table:covered-")).skip(1) {
                let columns = repeats(cell, "number-columns-repeated");
                if cell.contains("value") || cell.contains("formula") {
                    (height, width) = (top + rows, width.max(left + columns));
                    bytes = (rows * columns).saturating_mul(cell.len() as u64).saturating_add(bytes);
                }
                (last_left, left) = (left, left + columns);
            }
            (top, padding) = (top + rows, padding + last_left);
        }
        cells = height.saturating_mul(width).max(padding).saturating_add(cells);
    }
    if cells > ODS_CELLS {
        let (limit, fix) = (grouped(ODS_CELLS), "clear the cells far from the table, or save it as .xlsx");
        return Err(Refusal::new(format!("its sheets span more than the limit of {limit} cells; {fix}")));
    }
    if bytes > UNPACKED_BYTES { Err(too_large()) } else { Ok(()) }
}

/// The count that `attribute` gives in `element`. One that cannot be read is taken for a whole sheet's.
fn repeats(element: &str, attribute: &str) -> u64 {
    const MOST: u64 = 1 << 20;
    let count = |after: &str| after.split(['"', '\'']).nth(1)?.parse::<u64>().ok();
    element.split(attribute).skip(1).map(|after| count(after).unwrap_or(MOST).min(MOST)).max().unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn row(rows: u32, gap: u32, columns: u32) -> String {
        format!(
            "<table:table-row table:number-rows-repeated='{rows}'>\
             <table:table-cell table:number-columns-repeated='{gap}'/>\
             <table:table-cell table:number-columns-repeated='{columns}' office:value='1'/></table:table-row>"
        )
    }

    #[test]
    fn only_repeats_that_get_spelled_out_count() {
        let blank_rest = "<table:table-row table:number-rows-repeated=\"1048000\">\
                          <table:table-cell table:number-columns-repeated=\"16384\"/></table:table-row>";
        assert_eq!(check_repeats(&(row(500, 1, 20) + blank_rest)), Ok(()));
        for sprawling in [
            row(1_000_000, 0, 90),
            [row(1, 1, 20), blank_rest.into(), row(1, 0, 1)].concat(),
            row(1, 9000, 1).repeat(500),
        ] {
            assert!(check_repeats(&sprawling).unwrap_err().to_string().contains("4,000,000 cells"));
        }
        assert_eq!(check_repeats(&row(1000, 0, 1000).replace("'1'", &"x".repeat(200))), Err(too_large()));
    }

    #[test]
    fn the_files_of_an_archive_share_one_limit() {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("0", zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&vec![b' '; 1 << 20]).unwrap();
        (1..=128).for_each(|copy| archive.deep_copy_file("0", &copy.to_string()).unwrap());
        let bytes = archive.finish().unwrap().into_inner();
        assert!(bytes.len() < 1 << 20);
        assert_eq!(check(&bytes), Err(too_large()));
    }
}
