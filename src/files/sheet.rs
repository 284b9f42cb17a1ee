//! A spreadsheet to a grid.

use std::io::{Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};

use super::cell::{DecimalMark, UNCALCULATED};
use super::error::Place;
use super::grid::{Alignment, Cells, Grid};
use super::input::Input;
use super::visible::quoted;
use super::{ReadError, ReadOptions, archive};

const MAX_COLUMNS: u32 = 1 << 14;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// Reads the sheet that the options name, or else the first visible one with a table of numbers.
pub(super) fn read(mut input: Input, options: &ReadOptions) -> Result<Grid, ReadError> {
    let mut bytes = Vec::new();
    input.bytes().read_to_end(&mut bytes)?;
    archive::check(&bytes)?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..]))
        .map_err(|_| ReadError::new("this is a damaged spreadsheet, or an archive of another kind"))?;
    let sheets = workbook.sheets_metadata().to_vec();
    let names = sheets.iter().map(|sheet| quoted(&sheet.name)).collect::<Vec<_>>().join(", ");
    let mut read = |name: &str| {
        let mut grid = read_sheet(&mut workbook, name, options)?;
        grid.remarks.extend((sheets.len() > 1).then(|| format!("from the sheet {}", quoted(name))));
        Ok(grid)
    };
    if let Some(wanted) = &options.sheet {
        let named = sheets.iter().find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase());
        let numbered = || sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        let missing = || ReadError::new(format!("there is no sheet {}; the sheets are {names}", quoted(wanted)));
        return read(&named.or_else(numbered).ok_or_else(missing)?.name);
    }
    let mut first = None;
    for sheet in
        sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet)
    {
        let grid = read(&sheet.name)?;
        let numbers = (0..grid.row_count()).flat_map(|row| grid.filled(row)).filter(|(_, cell)| cell.is_number());
        if numbers.take(3).count() == 3 {
            return Ok(grid);
        }
        first = first.or(Some(grid).filter(|grid| grid.row_count() > 0));
    }
    first.ok_or_else(|| ReadError::new("every visible sheet is empty"))
}

fn read_sheet(workbook: &mut Workbook<'_>, name: &str, options: &ReadOptions) -> Result<Grid, ReadError> {
    let decimal = options.decimal.unwrap_or_default();
    let mut filler = Filler { cells: Cells::new(decimal, options), decimal, row: 0, column: 0 };
    let damaged = |error: &dyn std::error::Error| ReadError::new(format!("the spreadsheet is damaged: {error}"));
    if let Sheets::Xlsx(workbook) = workbook {
        // A range would be dense: one stray cell far away could ask for gigabytes.
        let mut stream = workbook.worksheet_cells_reader(name).map_err(|error| damaged(&error))?;
        while let Some(cell) = stream.next_cell_with_formula_metadata().map_err(|error| damaged(&error))? {
            match cell.value.into() {
                Data::Empty if cell.formula.is_some() => filler.put(cell.pos, &Data::String(UNCALCULATED.into()))?,
                value => filler.put(cell.pos, &value)?,
            }
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(|error| damaged(&error))?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            filler.put((top + row as u32, left + column as u32), value)?;
        }
    }
    filler.cells.end_row(filler.row.into());
    let sheet = quoted(name);
    Ok(Grid::new(filler.cells, Alignment::Fixed, options, move |row, column| {
        Some(Place { name: format!("sheet {sheet}, cell {}{}", column_name(column), row + 1), excerpt: None })
    }))
}

/// Turns cells that come with their positions into rows.
struct Filler {
    cells: Cells,
    decimal: DecimalMark,
    row: u32,
    column: u32,
}

impl Filler {
    fn put(&mut self, (row, column): (u32, u32), value: &Data) -> Result<(), ReadError> {
        let text = match value {
            Data::Empty => return Ok(()),
            Data::Float(number) if self.decimal == DecimalMark::Comma => number.to_string().replace('.', ","),
            // Its serial number must not pass for a cost: "1/3" typed into a sheet becomes a date.
            Data::DateTime(date) if date.is_datetime() => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            Data::DateTime(time) => format!("{} days", time.as_f64()),
            other => other.to_string(),
        };
        if (row, column) < (self.row, self.column) || column >= MAX_COLUMNS {
            return Err(ReadError::new("the spreadsheet is damaged: its cells are out of order"));
        }
        // A second, empty row records a gap.
        for ended in (self.row..row).take(2) {
            self.cells.end_row(ended.into());
            self.column = 0;
        }
        (self.column..column).for_each(|_| self.cells.push(""));
        self.cells.push(text.trim());
        (self.row, self.column) = (row, column + 1);
        self.cells.check_size()
    }
}

/// A, B, ..., Z, AA, AB, ...
fn column_name(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    (column / 26).checked_sub(1).map(column_name).unwrap_or_default() + letter.encode_utf8(&mut [0; 4])
}
