//! The cells of any table-like format, each able to say where it came from.

mod cells;

use std::borrow::Cow;
use std::ops::Range;

use ndarray::Array2;

pub(super) use cells::{Cells, SPARE_CELLS, too_many_cells};

use super::cell::{self, CellError, DecimalMark};
use super::error::Place;
use super::visible::quoted;
use super::{ReadError, ReadOptions};
use crate::problem::{Sides, Value, check_size};
use cells::{Row, in_order, text_index};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell<'a> {
    Number(f64),
    Empty,
    /// Text that forbids a cell, such as `x`, though it may also be a label.
    Mark(&'a str),
    /// Text that was surely meant as a number, such as `1O` or `nan`.
    Slip(&'a str),
    Word(&'a str),
}

impl Cell<'_> {
    pub fn is_number(self) -> bool {
        matches!(self, Cell::Number(_) | Cell::Slip(_))
    }

    pub fn is_cost(self) -> bool {
        self.is_number() || matches!(self, Cell::Mark(_))
    }

    pub fn is_word(self) -> bool {
        matches!(self, Cell::Word(_))
    }

    /// Whether the cell is a mark that is as likely to be a name.
    pub fn is_letter(self) -> bool {
        matches!(self, Cell::Mark("x" | "X" | "m" | "M"))
    }

    /// Whether the cell is a cost, or looks like an attempt at one.
    pub fn resembles_cost(self) -> bool {
        self.is_cost() || matches!(self, Cell::Word(text) if cell::resembles_number(text))
    }
}

/// How cells are placed in their rows, which says how far a cell's position can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alignment {
    /// A spreadsheet: every row reaches every column.
    Fixed,
    /// A cell can be empty, and a row can stop short.
    Delimited,
    /// An empty cell leaves no trace.
    Spaced,
}

type Classified = (Box<str>, fn(&str) -> Cell<'_>);

/// Finished [`Cells`], in which a layout can be found. Rows and columns count from 0.
pub(super) struct Grid {
    values: Vec<f64>,
    rows: Vec<Row>,
    texts: Vec<Classified>,
    typed: Vec<(usize, Box<str>)>,
    decimal: DecimalMark,
    forbids_empty: bool,
    /// A header that was written without its corner, and so starts at column 1.
    cornerless: Option<usize>,
    locate: Box<dyn Fn(u64, usize) -> Option<Place>>,
    pub alignment: Alignment,
    /// What the format has to add to the reading.
    pub remarks: Vec<String>,
    /// The comment just above the table.
    pub comment: Option<String>,
    /// The origin of a row that the format itself marks as the header.
    pub marked_header: Option<u64>,
}

impl Grid {
    /// `locate` takes a row's origin and a column.
    pub fn new(
        cells: Cells,
        alignment: Alignment,
        options: &ReadOptions,
        locate: impl Fn(u64, usize) -> Option<Place> + 'static,
    ) -> Self {
        let Cells { values, rows, texts, typed, decimal, .. } = cells;
        let classify = |text: Box<str>| -> Classified {
            let is_negative = options.maximize && cell::is_negative_mark(&text);
            match &*text {
                "" => (text, |_| Cell::Empty),
                mark if is_negative || options.forbids(mark) || cell::is_forbidden_mark(mark) => {
                    (text, |text| Cell::Mark(text))
                }
                slip if cell::is_slip(slip) => (text, |text| Cell::Slip(text)),
                _ => (text, |text| Cell::Word(text)),
            }
        };
        let (texts, locate) = (in_order(texts).into_iter().map(classify).collect(), Box::new(locate));
        let (forbids_empty, (cornerless, remarks, comment, marked_header)) = (options.forbids(""), Default::default());
        Grid {
            values,
            rows,
            texts,
            typed,
            decimal,
            forbids_empty,
            cornerless,
            locate,
            alignment,
            remarks,
            comment,
            marked_header,
        }
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn follows_gap(&self, row: usize) -> bool {
        self.rows.get(row).is_some_and(|row| row.follows_gap)
    }

    pub fn is_marked_header(&self, row: usize) -> bool {
        self.marked_header == Some(self.rows[row].origin)
    }

    /// The number of cells in a row, empty ones at its end included.
    pub fn length(&self, row: usize) -> usize {
        self.span(row).len() + self.indent(row)
    }

    /// One more than the column of a row's last cell that is not empty.
    pub fn width(&self, row: usize) -> usize {
        (0..self.length(row)).rfind(|&column| self.cell(row, column) != Cell::Empty).map_or(0, |last| last + 1)
    }

    /// The columns and contents of a row's cells that are not empty.
    pub fn filled(&self, row: usize) -> impl Iterator<Item = (usize, Cell<'_>)> {
        (0..self.length(row)).map(move |column| (column, self.cell(row, column))).filter(|found| found.1 != Cell::Empty)
    }

    pub fn restore_corner(&mut self, header: usize) {
        self.cornerless = Some(header);
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.index(row, column).map_or(Cell::Empty, |index| self.decode(self.values[index]))
    }

    pub fn text(&self, row: usize, column: usize) -> Cow<'_, str> {
        match self.cell(row, column) {
            Cell::Empty => "".into(),
            Cell::Mark(text) | Cell::Slip(text) | Cell::Word(text) => text.into(),
            Cell::Number(number) => self.typed(row, column).map_or_else(|| number.to_string().into(), Cow::from),
        }
    }

    /// The cell as a name, without the apostrophe that keeps a formula text in a spreadsheet.
    pub fn label(&self, row: usize, column: usize) -> String {
        let text = self.text(row, column);
        text.strip_prefix('\'').filter(|rest| cell::looks_like_formula(rest)).unwrap_or(&text).to_owned()
    }

    /// The number in a cell: exact, unless it is far into a large file.
    pub fn number(&self, row: usize, column: usize) -> Result<Value, ReadError> {
        match (self.cell(row, column), self.typed(row, column)) {
            (_, Some(text)) => cell::exact(text, self.decimal).map_err(|error| self.fault(row, column, error)),
            (Cell::Number(number), None) => Ok(Value::Float(number)),
            _ => Err(self.not_a_number(row, column)),
        }
    }

    /// The cost in a cell, or `None` if it is forbidden.
    pub fn cost(&self, row: usize, column: usize) -> Result<Option<Value>, ReadError> {
        match self.cell(row, column) {
            Cell::Number(_) => self.number(row, column).map(Some),
            other => self.forbidden(row, column, other).map(|()| None),
        }
    }

    /// [`Self::cost`] as a float, infinite if it is forbidden.
    pub fn float_cost(&self, row: usize, column: usize) -> Result<f64, ReadError> {
        match self.cell(row, column) {
            Cell::Number(number) => Ok(number),
            other => self.forbidden(row, column, other).map(|()| f64::INFINITY),
        }
    }

    /// The cells where these ascending rows and columns cross, in the grid's own memory if they all exist.
    pub fn into_floats(
        mut self,
        lines: &Sides<Vec<usize>>,
        not_a_number: impl Fn(&Grid, usize, usize) -> Result<f64, ReadError>,
    ) -> Result<Array2<f64>, ReadError> {
        let shape = (lines.rows.len(), lines.columns.len());
        check_size(shape.0, shape.1)?;
        let mut floats = Vec::with_capacity(shape.1);
        let is_in_place = lines.rows.iter().all(|&row| self.span(row).len() > lines.columns[shape.1 - 1]);
        let are_adjacent = lines.columns[shape.1 - 1] - lines.columns[0] + 1 == shape.1 && lines.columns.is_sorted();
        for (done, &row) in lines.rows.iter().enumerate() {
            let start = self.span(row).start + lines.columns[0];
            // A fold has no early exit, so it is vectorised.
            let has_text = |values: &[f64]| values.iter().fold(false, |any, value| any | value.is_nan());
            if is_in_place && are_adjacent && !has_text(&self.values[start..][..shape.1]) {
                self.values.copy_within(start..start + shape.1, done * shape.1);
                continue;
            }
            let values = &self.values[self.span(row)];
            for &column in &lines.columns {
                let number = values.get(column).copied().filter(|value| !value.is_nan());
                floats.push(number.map_or_else(|| not_a_number(&self, row, column), Ok)?);
            }
            if is_in_place {
                self.values[done * shape.1..][..shape.1].copy_from_slice(&floats);
                floats.clear();
            }
        }
        if is_in_place {
            floats = self.values;
            floats.truncate(shape.0 * shape.1);
        }
        Ok(Array2::from_shape_vec(shape, floats).expect("every crossing was visited"))
    }

    /// An error that underlines a cell.
    pub fn fault(&self, row: usize, column: usize, cause: impl ToString) -> ReadError {
        self.place(ReadError::new(cause.to_string()), row, column)
    }

    pub fn place(&self, error: ReadError, row: usize, column: usize) -> ReadError {
        let unquoted = || Place { name: format!("row {}, cell {}", row + 1, column + 1), excerpt: None };
        let column = column.saturating_sub(self.indent(row));
        error.at((self.locate)(self.rows[row].origin, column).unwrap_or_else(unquoted))
    }

    pub fn not_a_number(&self, row: usize, column: usize) -> ReadError {
        let text = self.text(row, column);
        if let Some(cause) = cell::left_out(&text) {
            return self.fault(row, column, cause);
        }
        let cause = cell::exact(&text, self.decimal).err().unwrap_or(CellError::NotANumber(text.to_string()));
        self.fault(row, column, cause)
    }

    fn forbidden(&self, row: usize, column: usize, cell: Cell<'_>) -> Result<(), ReadError> {
        let help = match cell {
            Cell::Mark(_) => return Ok(()),
            Cell::Empty if self.forbids_empty => return Ok(()),
            Cell::Slip(text) if cell::is_negative_mark(text) => "this forbids a cell only with --maximize".into(),
            Cell::Slip(text) if cell::float(text, self.decimal.other()).is_some() => {
                format!("the file was read with a decimal {}; --decimal changes that", self.decimal.name())
            }
            Cell::Word(text) | Cell::Slip(text) if cell::left_out(text).is_some() => {
                return Err(self.not_a_number(row, column));
            }
            _ => format!("if it stands for a forbidden cell, add --forbidden {}", quoted(&self.text(row, column))),
        };
        Err(self.not_a_number(row, column).help(help))
    }

    fn decode(&self, value: f64) -> Cell<'_> {
        if !value.is_nan() {
            return Cell::Number(value);
        }
        let (text, kind) = &self.texts[text_index(value)];
        kind(text)
    }

    fn typed(&self, row: usize, column: usize) -> Option<&str> {
        let found = self.typed.binary_search_by_key(&self.index(row, column)?, |(index, _)| *index).ok()?;
        Some(&self.typed[found].1)
    }

    fn index(&self, row: usize, column: usize) -> Option<usize> {
        self.span(row).nth(column.checked_sub(self.indent(row))?)
    }

    fn indent(&self, row: usize) -> usize {
        usize::from(self.cornerless == Some(row))
    }

    fn span(&self, row: usize) -> Range<usize> {
        let end = |row: usize| self.rows[row].end as usize;
        row.checked_sub(1).map_or(0, end)..end(row)
    }
}
