//! Takes the columns that hold no numbers out of a table's body.

use super::names::is_identifier;
use super::outline::Outline;
use super::survey::{SAMPLE, are_labels};
use super::{Holds, ask};
use crate::files::grid::{Alignment, Cell, Grid};
use crate::files::visible::quoted;
use crate::files::{ReadError, ReadOptions};
use crate::problem::Side;

/// Labels are looked for among this many columns at the left.
const LEADING_COLUMNS: usize = 3;

impl Outline {
    /// Finds the row labels, and returns a column of numbers that stands before them.
    pub fn take_labels(
        &mut self,
        grid: &Grid,
        holds: Holds,
        options: &ReadOptions,
    ) -> Result<Option<usize>, ReadError> {
        let mut before_labels = None;
        if options.row_labels != Some(false) && self.lines.columns.len() > 1 {
            self.skip_merged_heading(grid);
            // One row cannot show that a word past its first cell is a label and not a slip.
            let reach = if self.header.is_none() && self.lines.rows.len() == 1 { 1 } else { LEADING_COLUMNS };
            let leading = &self.lines.columns[..reach.min(self.lines.columns.len() - 1)];
            let is_faulty = |&[before, column]: &[usize; 2]| self.is_faulty_after(grid, before, column);
            let faulty = leading.array_windows().position(is_faulty).filter(|_| holds != Holds::Masses);
            let leading = &leading[..faulty.map_or(leading.len(), |before| before + 1)];
            let worded = leading.iter().rposition(|&column| self.is_words(grid, column));
            let taken = match worded {
                Some(last) => last + 1,
                None => usize::from(self.is_numbered_labels(grid, holds, options)?),
            };
            for column in self.lines.columns.drain(..taken).collect::<Vec<_>>() {
                match self.column(grid, column).any(Cell::is_number) && worded.is_some() && !self.is_words(grid, column)
                {
                    true if before_labels.is_some() => return Err(self.first_word(grid, column + 1)),
                    true => before_labels = Some(column),
                    false => self.label_columns.push(column),
                }
            }
            // A heading that is merged over the rows, such as "From", is no part of their labels.
            if let [first, _, ..] = self.label_columns[..]
                && self.column(grid, first).any(|cell| cell == Cell::Empty)
            {
                self.label_columns.remove(0);
            }
        }
        // Each trip through pandas adds an index, and the earlier ones get this name.
        while let [first, _, ..] = self.lines.columns[..]
            && self.heading(grid, first).starts_with("Unnamed: 0")
        {
            self.lines.columns.remove(0);
            self.skip_column(grid, first);
        }
        while let [_, .., last] = self.lines.columns[..]
            && self.header.is_some()
            && self.is_remarks(grid, last)
            && !(holds == Holds::Costs && self.resembles_costs(grid, last))
        {
            self.lines.columns.pop();
            match self.label_columns.is_empty() && self.column(grid, last).all(|cell| cell != Cell::Empty) {
                true => self.label_columns.push(last),
                false => self.skip_column(grid, last),
            }
        }
        Ok(before_labels)
    }

    /// Leaves out a column of numbers before the labels if it only identifies the rows.
    pub fn skip_identifiers(&mut self, grid: &Grid, column: usize) -> Result<(), ReadError> {
        if self.count_in_column(grid, column) == 0 && !is_identifier(&self.heading(grid, column)) {
            let help = "labels go in the first column; head a column of masses \"supply\"";
            return Err(self.first_word(grid, self.label_columns[0]).help(help));
        }
        self.skip_column(grid, column);
        Ok(())
    }

    pub fn skip_column(&mut self, grid: &Grid, column: usize) {
        self.remarks.push(match self.heading(grid, column) {
            heading if heading.is_empty() => format!("column {} skipped", column + 1),
            heading => format!("the column {} skipped", quoted(&heading)),
        });
    }

    /// The labels of the body's rows or columns, if the table has them.
    pub fn labels(&self, grid: &Grid, side: Side) -> Option<Vec<String>> {
        let lines = self.lines[side].iter();
        match side {
            Side::Rows => {
                (!self.label_columns.is_empty()).then(|| lines.map(|&row| self.row_label(grid, row)).collect())
            }
            Side::Columns => self.header.map(|header| lines.map(|&column| grid.label(header, column)).collect()),
        }
    }

    pub fn row_label(&self, grid: &Grid, row: usize) -> String {
        self.label_columns.iter().map(|&column| grid.label(row, column)).collect::<Vec<_>>().join(" ")
    }

    pub fn is_words(&self, grid: &Grid, column: usize) -> bool {
        are_labels(self.column(grid, column))
    }

    /// Whether most of what a column holds looks meant as costs.
    pub fn resembles_costs(&self, grid: &Grid, column: usize) -> bool {
        let filled = self.column(grid, column).take(SAMPLE).filter(|&cell| cell != Cell::Empty);
        filled.map(|cell| if cell.resembles_cost() { 1 } else { -1 }).sum::<i32>() > 0
    }

    /// Whether a column of words after a full column is numbers that cannot be read, and not more of the labels.
    pub fn is_faulty_after(&self, grid: &Grid, before: usize, column: usize) -> bool {
        let is_headed_as_costs = self.heading(grid, before).is_empty()
            && !self.heading(grid, column).is_empty()
            && self.is_words(grid, before);
        self.is_words(grid, column)
            && self.column(grid, before).take(SAMPLE).all(|cell| cell != Cell::Empty)
            && (is_headed_as_costs || self.resembles_costs(grid, column))
    }

    /// Leaves out a word that is merged down the side of numbered rows, such as "Workers".
    fn skip_merged_heading(&mut self, grid: &Grid) {
        let [first, second, _, ..] = self.lines.columns[..] else { return };
        let is_numbered = match self.count_in_column(grid, second) {
            0 | 1 => false,
            2 => self.header.is_some() && self.heading(grid, second).is_empty(),
            _ => self.header.is_some(),
        };
        let filled = || self.column(grid, first).filter(|&cell| cell != Cell::Empty);
        if is_numbered && filled().all(Cell::is_word) && filled().count() == 1 {
            self.lines.columns.remove(0);
        }
    }

    fn is_remarks(&self, grid: &Grid, column: usize) -> bool {
        self.lines.rows.len() > 1 && self.is_words(grid, column) && !self.column(grid, column).any(Cell::is_cost)
    }

    fn first_word(&self, grid: &Grid, column: usize) -> ReadError {
        let row = self.lines.rows.iter().find(|&&row| !grid.cell(row, column).is_number());
        grid.not_a_number(*row.unwrap_or(&self.lines.rows[0]), column)
    }

    /// Whether the first column is labels though it has no words to show it.
    fn is_numbered_labels(&self, grid: &Grid, holds: Holds, options: &ReadOptions) -> Result<bool, ReadError> {
        let (column, top) = (self.lines.columns[0], self.header.unwrap_or(self.lines.rows[0]));
        let corner = grid.text(top, column);
        let counted = self.count_in_column(grid, column);
        // Without empty cells to hold places, a row of demands shows where the costs start only by its length.
        let is_above_name = |&row: &usize| {
            let is_shorter = grid.filled(row).count() <= self.lines.columns.len();
            let lines_up = grid.alignment != Alignment::Spaced || is_shorter || counted > 1;
            let room = self.lines.rows.iter().take(1).map(|&first| grid.width(first)).max();
            grid.cell(row, column).is_word() && Some(grid.width(row)) <= room && lines_up
        };
        let is_unheaded = self.header.is_some() && (corner.is_empty() || corner.starts_with("Unnamed: "));
        if options.row_labels == Some(true) || is_unheaded || self.mass_rows.last().is_some_and(is_above_name) {
            return Ok(true);
        }
        let below = self.lines.rows.iter().filter(|&&row| row > top).map(|&row| (row, column));
        match holds {
            Holds::Points | Holds::Masses => Ok(self.header.is_some() && (corner == "#" || is_identifier(&corner))),
            _ if !grid.cell(top, column).is_word() => Ok(false),
            _ if self.column(grid, column).all(Cell::is_letter) => {
                Err(grid.place(ask(Side::Columns, "has only letters", options), self.lines.rows[0], column))
            }
            _ if super::survey::counting(grid, below).is_some_and(|(_, count)| count >= 3) => {
                Err(grid.place(ask(Side::Columns, "counts up by one", options), self.lines.rows[0], column))
            }
            _ => Ok(false),
        }
    }
}
