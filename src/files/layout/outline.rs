//! Sorts a grid's rows into titles, a header, masses, the body and notes.

use super::Holds;
use super::names::mass_name;
use super::survey::{Survey, counting};
use crate::files::grid::{Alignment, Cell, Grid};
use crate::files::{ReadError, ReadOptions};
use crate::problem::{Side, Sides};

/// A row of masses is looked for this near the top and the bottom.
const EDGE_ROWS: usize = 30;

/// The parts of a table, as rows and columns of its grid.
#[derive(Default)]
pub struct Outline {
    /// The rows of words above the body, other than the header.
    pub titles: Vec<usize>,
    pub header: Option<usize>,
    pub mass_rows: Vec<usize>,
    /// The body, from which later steps take the lines that hold labels or masses.
    pub lines: Sides<Vec<usize>>,
    /// The columns that together label a row.
    pub label_columns: Vec<usize>,
    pub remarks: Vec<String>,
    pub lacks_corner: bool,
}

impl Outline {
    pub fn find(grid: &mut Grid, holds: Holds, options: &ReadOptions) -> Result<Outline, ReadError> {
        let survey = Survey::of(grid, holds, options.forbids(""))?;
        let mut outline = Outline::default();
        if holds == Holds::Costs && options.masses != Some(false) {
            outline.mass_rows = named_mass_rows(&survey);
        }
        outline.sort_rows(&survey);
        if options.header != Some(false) {
            outline.find_worded_header(&survey, options)?;
            outline.find_numbered_header(&survey, options)?;
        } else if let Some(row) = outline.titles.pop_if(|row| survey.is_full_heading(*row)) {
            outline.lines.rows.insert(0, row);
        }
        let width = survey.width;
        if let Some(header) = outline.header.filter(|_| outline.lacks_corner) {
            grid.restore_corner(header);
        }
        outline.find_columns(grid, width, options)?;
        let used = outline.lines.rows.len() + outline.mass_rows.len() + usize::from(outline.header.is_some());
        match grid.row_count() - used {
            0 => {}
            1 => outline.remarks.push("1 row of text skipped".into()),
            skipped => outline.remarks.push(format!("{skipped} rows of text skipped")),
        }
        Ok(outline)
    }

    /// The header's text above a column.
    pub fn heading(&self, grid: &Grid, column: usize) -> String {
        self.header.map(|header| grid.label(header, column)).unwrap_or_default()
    }

    /// The body's cells in a column.
    pub fn column<'a>(&'a self, grid: &'a Grid, column: usize) -> impl Iterator<Item = Cell<'a>> {
        self.lines.rows.iter().map(move |&row| grid.cell(row, column))
    }

    /// How many of the body's cells in a column count up from 0 or 1: all of them, or none.
    pub fn count_in_column(&self, grid: &Grid, column: usize) -> usize {
        counting(grid, self.lines.rows.iter().map(|&row| (row, column))).map_or(0, |(_, count)| count)
    }

    /// Refuses a body that blank rows cut into like blocks, unless its labels or its shape show it to be one table.
    pub fn check_one_table(&self, grid: &Grid) -> Result<(), ReadError> {
        let (rows, width) = (&self.lines.rows, self.lines.columns.len());
        let blocks: Vec<&[usize]> = rows.chunk_by(|_, &below| !grid.follows_gap(below)).collect();
        let [first, second, ..] = blocks[..] else { return Ok(()) };
        let labels = |block: &[usize]| block.iter().map(|&row| self.row_label(grid, row)).collect::<Vec<_>>();
        let first_labels = labels(first);
        let are_alike = || blocks[1..].iter().all(|block| labels(block) == first_labels);
        // Pairs of rows in a wider table, and bands of a square or wide one, are only spacing.
        let may_be_table = first.len() >= width.clamp(2, 3) && rows.len() > width;
        if !may_be_table || !self.mass_rows.is_empty() || !are_alike() {
            return Ok(());
        }
        let cause = format!("this may be {} tables of {} rows, or one of {}", blocks.len(), first.len(), rows.len());
        let help = "keep one table in the file, or take out the blank and comment lines if it is all one";
        Err(grid.fault(second[0], self.lines.columns[0], cause).help(help))
    }

    fn sort_rows(&mut self, survey: &Survey<'_>) {
        let grid = survey.grid;
        let is_aside = |row: usize| {
            let is_words = survey.is_words(row) && (grid.width(row) != survey.width || survey.width == 1);
            !self.mass_rows.contains(&row) && (is_words || survey.is_prose(row))
        };
        // A lone label may be a row whose costs are missing, so a note needs a gap or the look of a sentence.
        let asides = (0..grid.row_count()).rev().take_while(|&row| is_aside(row));
        let starts_notes = |&row: &usize| grid.follows_gap(row) || survey.is_prose(row) || grid.width(row) == 0;
        let end = asides.filter(starts_notes).last().unwrap_or(grid.row_count());

        let (mut start, mut has_header) = (0, false);
        while start < end {
            let is_above_header = !has_header && survey.is_full_heading(start + 1);
            if self.mass_rows.contains(&start) {
            } else if survey.is_words(start) || (!has_header && is_numbered_title(survey, start)) {
                has_header |= survey.is_full_heading(start);
                self.titles.push(start);
            } else if is_above_header && survey.holds == Holds::Costs && grid.cell(start, survey.left) == Cell::Empty {
                self.mass_rows.push(start);
            } else {
                break;
            }
            start += 1;
        }
        self.lines.rows = (start..end).filter(|row| !self.mass_rows.contains(row)).collect();
    }

    /// Keeps the columns that hold anything, and refuses a row of another length.
    fn find_columns(&mut self, grid: &Grid, usual: usize, options: &ReadOptions) -> Result<(), ReadError> {
        if self.lines.rows.is_empty() {
            return Err(ReadError::new("there are headings, but no rows of numbers below them"));
        }
        let width = usual.max(self.header.map_or(0, |header| grid.width(header)));
        let is_used = |&column: &usize| {
            self.header.iter().chain(&self.lines.rows).any(|&row| grid.cell(row, column) != Cell::Empty)
        };
        self.lines.columns = (0..width).filter(is_used).collect();
        let left = self.lines.columns.first().copied().unwrap_or(0);
        let is_padded =
            grid.alignment == Alignment::Fixed || (options.forbids("") && grid.alignment == Alignment::Delimited);
        let last = self.lines.rows.len() - 1;
        for (index, &row) in self.lines.rows.iter().enumerate() {
            let found = if grid.length(row) < width { grid.length(row) } else { grid.width(row).max(width) };
            // A row of demands without a label may stop short of the supply column.
            let may_be_masses = index == last && found + 1 == width && self.header.is_some();
            if found > width || (found < width && !is_padded && !may_be_masses) {
                return Err(ragged(grid, row, (found, width), left));
            }
        }
        Ok(())
    }
}

pub fn ragged(grid: &Grid, row: usize, (found, expected): (usize, usize), left: usize) -> ReadError {
    let cells = if found == left + 1 { "cell" } else { "cells" };
    let cause =
        format!("this row has {} {cells}, but the table has {} columns", found.saturating_sub(left), expected - left);
    grid.fault(row, found.min(expected), cause)
}

/// Whether a row with numbers in it is a title, such as "Example 2" or a year, and not a short row.
fn is_numbered_title(survey: &Survey<'_>, row: usize) -> bool {
    let grid = survey.grid;
    let is_other_width = grid.width(row) != survey.width;
    let is_over_words = row + 1 < grid.row_count() && survey.is_words(row + 1);
    match survey.starts_with_word(row) && !grid.cell(row, 0).resembles_cost() {
        true if grid.filled(row).skip(1).any(|(column, _)| mass_name(&grid.text(row, column)).is_some()) => false,
        true if grid.follows_gap(row + 1) && grid.filled(row).count() <= 2 && is_other_width => true,
        true => survey.is_prose(row) || (grid.width(row) < survey.width && !survey.is_labelled_data(row + 1)),
        false => {
            is_other_width
                && grid.filled(row).count() <= 2
                && (is_over_words || (survey.starts_with_word(row + 1) && grid.width(row) + 1 < survey.width))
        }
    }
}

/// The rows that are plainly named as masses; failing those, a last row that alone speaks of demand.
fn named_mass_rows(survey: &Survey<'_>) -> Vec<usize> {
    let count = survey.grid.row_count();
    let edges = (0..count.min(EDGE_ROWS)).chain(count.saturating_sub(EDGE_ROWS).max(EDGE_ROWS)..count);
    let named: Vec<_> = edges.filter_map(|row| Some((row, survey.mass_name(row)?))).collect();
    // "Supply" may also be the corner of a numbered header, above a column of supplies.
    let is_corner = |row: usize| {
        let is_first = (0..row).all(|above| survey.is_words(above) && !survey.is_full_heading(above));
        is_first && survey.grid.width(row) == survey.width && !named.iter().any(|&(other, _)| other == row + 1)
    };
    let plain = named.iter().filter(|(row, name)| name.is_plain && !(name.side == Side::Rows && is_corner(*row)));
    let plain: Vec<usize> = plain.map(|(row, _)| *row).collect();
    let is_last = |row: usize| (row + 1..count).all(|below| survey.is_words(below) || survey.is_prose(below));
    match named.iter().filter(|(_, name)| name.side == Side::Columns).collect::<Vec<_>>()[..] {
        [&(row, _)] if plain.is_empty() && is_last(row) => vec![row],
        _ => plain,
    }
}
