//! What a zip archive must pass before it is opened as a spreadsheet.

use std::io::{BufRead, BufReader, Cursor};

use quick_xml::events::{BytesStart, Event};

use super::ReadError;

/// Every sheet of an `.ods` file is expanded as it opens, at over a hundred bytes a cell.
const MAX_ODS_CELLS: u64 = 5_000_000;
/// A long text is copied to each cell that repeats it, so each of this many bytes counts as one more cell.
const BYTES_IN_A_CELL: u64 = 256;

/// Refuses NumPy's archive, and an `.ods` file past the limit. Damage is left for the reader to find.
pub(super) fn check(bytes: &[u8]) -> Result<(), ReadError> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    if archive.by_index_raw(0).is_ok_and(|first| first.name_raw().ends_with(b".npy")) {
        return Err(ReadError::new("this is a .npz archive of several arrays")
            .help("save the one that you mean as .npy, with numpy.save"));
    }
    if archive.by_name("content.xml").is_ok_and(|content| is_too_large(BufReader::new(content))) {
        return Err(ReadError::new(format!("the sheets are past the limit of {MAX_ODS_CELLS} cells for an .ods file"))
            .help("save the table as .csv or .xlsx"));
    }
    Ok(())
}

/// Adds up the rectangles that the sheets' filled cells span, with each repeat counted.
fn is_too_large(content: impl BufRead) -> bool {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut event, mut skipped) = (Vec::new(), Vec::new());
    let (mut earlier_sheets, mut rows, mut column, mut widest, mut area) = (0, 0, 0, 0, 0);
    while earlier_sheets + area <= MAX_ODS_CELLS {
        event.clear();
        let start = reader.buffer_position();
        let tag = match reader.read_event_into(&mut event) {
            Ok(Event::Start(tag)) => tag,
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => continue,
        };
        match tag.name().as_ref() {
            "table:table" => (earlier_sheets, rows, widest, area) = (earlier_sheets + area, 0, 0, 0),
            "table:table-row" => (rows, column) = (rows + repeats(&tag, "table:number-rows-repeated"), 0),
            "table:table-cell" | "table:covered-table-cell" => {
                let mut names = tag.attributes().flatten().map(|attribute| attribute.key.0);
                let is_filled = names.any(|name| name.starts_with("office:") || name == "table:formula");
                skipped.clear();
                reader.read_to_end_into(tag.name(), &mut skipped).ok();
                let size = 1 + (reader.buffer_position() - start) / BYTES_IN_A_CELL;
                column += size.saturating_mul(repeats(&tag, "table:number-columns-repeated")).min(MAX_ODS_CELLS + 1);
                if is_filled {
                    widest = widest.max(column);
                    area = u64::saturating_mul(rows, widest).min(MAX_ODS_CELLS + 1);
                }
            }
            _ => {}
        }
    }
    true
}

fn repeats(tag: &BytesStart<'_>, attribute: &str) -> u64 {
    let count = tag.try_get_attribute(attribute).ok().flatten().map(|count| count.value.parse::<u32>());
    count.map_or(1, |count| count.unwrap_or(u32::MAX).into())
}
