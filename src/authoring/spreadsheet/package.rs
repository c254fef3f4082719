//! What calamine does not tell of a zipped workbook: its unpacked size, whether its formulas' values are stand-ins,
//! and the merged cells of an `.ods` file.

use std::collections::HashMap;
use std::io::{self, BufReader, Cursor, Read};

use calamine::Dimensions;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::workbook::unreadable;
use crate::authoring::Refusal;
use crate::text::grouped;

/// Room for the most cards that a set may have.
const UNPACKED_BYTES: u64 = 128 << 20;
const ODS_CELLS: u64 = 4_000_000;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

#[derive(Debug, Default)]
pub struct Package {
    /// A program that writes formulas without calculating them sets this, and saves 0 for each.
    pub wants_recalculation: bool,
    /// By the name of the sheet.
    pub ods_merges: HashMap<String, Vec<Dimensions>>,
}

impl Package {
    /// It comes before calamine, which would only find out that a workbook is too large by unpacking it.
    pub fn inspect(bytes: &[u8]) -> Result<Package, Refusal> {
        let mut package = Package::default();
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(package) };
        // The sizes that an archive states may be wrong, so the bytes are counted.
        let mut room = UNPACKED_BYTES;
        for index in 0..archive.len() {
            let file = archive.by_index(index).map_err(unreadable)?;
            let size = io::copy(&mut file.take(room + 1), &mut io::sink()).map_err(unreadable)?;
            room = room.checked_sub(size).ok_or_else(too_large)?;
        }
        each_element(&mut archive, "xl/workbook.xml", |element| {
            let asks = || attribute(element, "fullCalcOnLoad").is_some_and(|value| value == "1" || value == "true");
            package.wants_recalculation |= element.local_name().as_ref() == "calcPr" && asks();
        })?;
        let mut ods = OdsLayout::default();
        each_element(&mut archive, "content.xml", |element| ods.visit(element))?;
        if ods.cells() > ODS_CELLS {
            let (limit, fix) = (grouped(ODS_CELLS), "clear the cells far from the table, or save it as .xlsx");
            return Err(Refusal::new(format!("its sheets span more than the limit of {limit} cells; {fix}")));
        }
        Ok(Package { ods_merges: ods.merges, ..package })
    }
}

fn too_large() -> Refusal {
    let limit = UNPACKED_BYTES >> 20;
    Refusal::new(format!("it unpacks to more than the limit of {limit} MiB; save the cards alone, or as CSV"))
}

fn each_element(archive: &mut Archive, path: &str, mut visit: impl FnMut(&BytesStart)) -> Result<(), Refusal> {
    let Ok(file) = archive.by_name(path) else { return Ok(()) };
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(file)), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(element) | Event::Empty(element) => visit(&element),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// An `.ods` file writes equal rows and cells once, with a count. calamine spells them out, gaps included.
#[derive(Default)]
struct OdsLayout {
    sheet: String,
    /// The rows that the current element stands for, and the column of its next cell.
    rows: std::ops::Range<u32>,
    column: u32,
    /// The height and width of each sheet, up to its last value.
    extents: Vec<(u32, u32)>,
    merges: HashMap<String, Vec<Dimensions>>,
}

impl OdsLayout {
    fn visit(&mut self, element: &BytesStart) {
        let count = |name| attribute(element, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX).max(1));
        match element.name().as_ref() {
            "table:table" => {
                (self.sheet, self.rows) = (attribute(element, "table:name").unwrap_or_default(), 0..0);
                self.extents.push((0, 0));
            }
            "table:table-row" => {
                self.rows = self.rows.end..self.rows.end.saturating_add(count("table:number-rows-repeated"));
                self.column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let start = (self.rows.start, self.column);
                self.column = self.column.saturating_add(count("table:number-columns-repeated"));
                let mut keys = element.attributes().flatten().map(|attribute| attribute.key);
                if keys.any(|key| key.as_ref().contains("value") || key.as_ref().contains("formula"))
                    && let Some((height, width)) = self.extents.last_mut()
                {
                    (*height, *width) = (self.rows.end, self.column.max(*width));
                }
                if let spanned @ 2.. = count("table:number-rows-spanned") {
                    let end = (start.0.saturating_add(spanned - 1), start.1);
                    self.merges.entry(self.sheet.clone()).or_default().push(Dimensions { start, end });
                }
            }
            _ => {}
        }
    }

    fn cells(&self) -> u64 {
        self.extents.iter().map(|&(height, width)| u64::from(height) * u64::from(width)).fold(0, u64::saturating_add)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::write::SimpleFileOptions;

    use super::*;

    fn inspect(rows: &str) -> Result<Package, Refusal> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("content.xml", SimpleFileOptions::default()).unwrap();
        write!(archive, "<table:table table:name='A &amp; B'>{rows}</table:table>").unwrap();
        Package::inspect(archive.finish().unwrap().get_ref())
    }

    fn row(rows: u32, gap: u32, cell: &str) -> String {
        format!(
            "<table:table-row table:number-rows-repeated='{rows}'>\
             <table:table-cell table:number-columns-repeated='{gap}'/><table:table-cell {cell}/></table:table-row>"
        )
    }

    #[test]
    fn a_merge_is_placed_behind_repeated_rows_and_cells() {
        let package = inspect(&[row(3, 1, ""), row(1, 4, "table:number-rows-spanned='3'")].concat()).unwrap();
        assert_eq!(package.ods_merges["A & B"], [Dimensions { start: (3, 4), end: (5, 4) }]);
    }

    #[test]
    fn only_repeats_that_get_spelled_out_count() {
        let (value, blank_rest) = ("office:value='1'", row(1_048_000, 16_000, ""));
        assert!(inspect(&(row(500, 20, value) + blank_rest.as_str())).is_ok());
        for sprawling in
            [row(1_000_000, 90, value), blank_rest + row(1, 20, value).as_str(), row(1, 9000, value).repeat(500)]
        {
            assert!(inspect(&sprawling).unwrap_err().to_string().contains("4,000,000 cells"));
        }
    }

    #[test]
    fn the_files_of_an_archive_share_one_limit() {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("0", SimpleFileOptions::default()).unwrap();
        archive.write_all(&vec![b' '; 1 << 20]).unwrap();
        (1..=128).for_each(|copy| archive.deep_copy_file("0", &copy.to_string()).unwrap());
        let bytes = archive.finish().unwrap().into_inner();
        assert!(bytes.len() < 1 << 20);
        assert_eq!(Package::inspect(&bytes).unwrap_err(), too_large());
    }
}
