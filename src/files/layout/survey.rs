//! What a typical row of a grid is like, and how each row compares with it.

use std::collections::{BTreeMap, HashSet};

use super::Holds;
use super::names::{MassName, mass_name};
use crate::files::ReadError;
use crate::files::cell::is_digits;
use crate::files::grid::{Alignment, Cell, Grid};

/// Kinds of line are told from this many cells.
pub const SAMPLE: usize = 200;

pub struct Survey<'a> {
    pub grid: &'a Grid,
    pub holds: Holds,
    /// The commonest width of a row with numbers.
    pub width: usize,
    /// The first column that such rows use.
    pub left: usize,
    /// Whether each column is mostly numbers.
    is_numeric: Vec<bool>,
}

impl<'a> Survey<'a> {
    pub fn of(grid: &'a Grid, holds: Holds, forbids_empty: bool) -> Result<Self, ReadError> {
        let has = |row: usize, kind: fn(Cell<'a>) -> bool| grid.filled(row).any(|(_, cell)| kind(cell));
        let rows_with = |kind| (0..grid.row_count()).filter(|&row| has(row, kind)).take(SAMPLE).collect::<Vec<_>>();
        let rows = Some(rows_with(Cell::is_number)).filter(|rows| !rows.is_empty());
        let rows = rows.unwrap_or_else(|| rows_with(Cell::is_cost));
        let mut counts = BTreeMap::new();
        for &row in &rows {
            // A named list of masses may have any length, so it counts for less than a row of costs.
            let is_masses = holds == Holds::Costs && mass_name(&grid.text(row, 0)).is_some_and(|name| name.is_plain);
            *counts.entry(grid.width(row)).or_insert(0) += if is_masses { 2 } else { 3 };
        }
        let commonest = counts.into_iter().max_by_key(|&(_, count)| if forbids_empty { 0 } else { count });
        let (width, _) = commonest.ok_or_else(|| no_numbers(grid))?;

        let full = || rows.iter().copied().filter(|&row| forbids_empty || grid.width(row) == width);
        let left = full().filter_map(|row| Some(grid.filled(row).next()?.0)).min().unwrap_or(0);
        let lean = |cell: Cell<'_>| i32::from(cell.is_cost()) - i32::from(cell.is_word());
        // The first row may be a header, so a column is judged by the others if there are any.
        let judges: Vec<usize> = full().skip(usize::from(full().count() > 1)).take(20).collect();
        let is_numeric = |column| judges.iter().map(|&row| lean(grid.cell(row, column))).sum::<i32>() >= 0;
        Ok(Survey { grid, holds, width, left, is_numeric: (0..width).map(is_numeric).collect() })
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        column >= self.left && self.is_numeric.get(column) == Some(&true)
    }

    /// A row's cells in the columns that hold numbers.
    fn over_numbers(&self, row: usize) -> impl Iterator<Item = Cell<'a>> + Clone {
        (0..self.width).filter(|&column| self.is_numeric(column)).map(move |column| self.grid.cell(row, column))
    }

    /// Whether the row has words where the others have numbers, or no costs at all.
    pub fn is_words(&self, row: usize) -> bool {
        // Among points and masses, "x" and "m" are headings, but "NA" is still a missing number.
        let is_cost = |cell: Cell<'a>| cell.is_cost() && (self.holds == Holds::Costs || !cell.is_letter());
        are_labels(self.over_numbers(row)) || !self.grid.filled(row).any(|(_, cell)| is_cost(cell))
    }

    /// How many different headings the row has above numbers.
    pub fn heading_count(&self, row: usize) -> usize {
        let texts = self.grid.filled(row).filter(|&(column, _)| self.is_numeric(column));
        texts.map(|(column, _)| self.grid.text(row, column)).collect::<HashSet<_>>().len()
    }

    /// How many columns of numbers have nothing in this row.
    pub fn unheaded(&self, row: usize) -> usize {
        let is_used =
            |column: usize| (row..self.grid.row_count()).take(20).any(|r| self.grid.cell(r, column).is_cost());
        let columns = (self.left + 1..self.width).filter(|&column| self.is_numeric(column));
        columns.filter(|&column| self.grid.cell(row, column) == Cell::Empty && is_used(column)).count()
    }

    pub fn is_full_heading(&self, row: usize) -> bool {
        row < self.grid.row_count() && self.is_words(row) && self.heading_count(row) > 0 && self.unheaded(row) == 0
    }

    /// Whether a row of words is better taken as faulty data under the heading just above it than as a heading.
    pub fn is_faulty_data(&self, row: usize) -> bool {
        let is_under = |above| self.is_full_heading(above) && self.heading_count(above) >= self.heading_count(row);
        // A title may have as many words as there are columns, but seldom a cell for the labels and each of them.
        let may_follow_title = self.grid.alignment == Alignment::Spaced || self.is_numeric(self.left);
        row.checked_sub(1).is_some_and(is_under)
            && !self.grid.follows_gap(row)
            && self.grid.cell(row, self.left) != Cell::Empty
            && (!may_follow_title || self.over_numbers(row).any(|cell| cell.is_word() && cell.resembles_cost()))
    }

    pub fn starts_with_word(&self, row: usize) -> bool {
        row < self.grid.row_count() && self.grid.filled(row).next().is_some_and(|(_, cell)| cell.is_word())
    }

    /// Whether the row is a label and a full set of costs.
    pub fn is_labelled_data(&self, row: usize) -> bool {
        self.starts_with_word(row) && !self.is_words(row) && self.grid.width(row) == self.width
    }

    /// Whether the row reads as a sentence, and not as a row with something missing.
    pub fn is_prose(&self, row: usize) -> bool {
        let words = self.grid.filled(row).map(|(_, cell)| match cell {
            Cell::Word(text) => 1 + usize::from(text.contains(':') || text.split(' ').count() > 2),
            _ => 0,
        });
        self.starts_with_word(row) && self.grid.width(row) != self.width && words.sum::<usize>() > 1
    }

    /// The name of a row of masses, which is its first cell, or its last if it has no label.
    pub fn mass_name(&self, row: usize) -> Option<MassName> {
        let name = |(column, _)| mass_name(&self.grid.text(row, column));
        let is_demand = |name: &MassName| name.is_plain && name.side == crate::problem::Side::Columns;
        let (first, last) = (self.grid.filled(row).next()?, self.grid.filled(row).last()?);
        let trailing = || name(last).filter(|name| is_demand(name) && first.1.is_number() && row > 0);
        let has_numbers = !self.is_words(row) && self.grid.filled(row).any(|(_, cell)| cell.is_number());
        name(first).or_else(trailing).filter(|_| has_numbers)
    }
}

/// Whether a line is labels: it has words, and if it has numbers too, more different words than those.
pub fn are_labels<'a>(cells: impl Iterator<Item = Cell<'a>>) -> bool {
    let (mut words, mut numbers) = (HashSet::new(), 0);
    for cell in cells.take(SAMPLE) {
        match cell {
            Cell::Word(word) => drop(words.insert(word)),
            other => numbers += usize::from(other.is_number()),
        }
    }
    words.len() > numbers
}

/// The first number and the count, if the cells are bare whole numbers that count up by one from 0 or 1.
pub fn counting(grid: &Grid, mut cells: impl Iterator<Item = (usize, usize)>) -> Option<(usize, usize)> {
    let whole = |(row, column)| Some(grid.text(row, column)).filter(|text| is_digits(text))?.parse::<usize>().ok();
    let first = whole(cells.next()?).filter(|first| *first <= 1)?;
    let end = cells.try_fold(first + 1, |next, cell| (whole(cell)? == next).then_some(next + 1))?;
    Some((first, end - first))
}

fn no_numbers(grid: &Grid) -> ReadError {
    match (0..grid.row_count()).rfind(|&row| grid.width(row) > 0) {
        Some(row) => {
            let column = grid.width(row) - 1;
            let example = crate::files::visible::quoted(&grid.text(row, column));
            grid.fault(row, column, format!("there are no numbers: {example} is not one, and nor is any other cell"))
        }
        None => ReadError::new("there are no numbers: it is empty"),
    }
}
