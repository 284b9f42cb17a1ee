//! Finds the row that names a table's columns.

use super::Holds;
use super::names::mass_name;
use super::outline::Outline;
use super::survey::{Survey, counting};
use crate::files::grid::{Alignment, Cell};
use crate::files::{ReadError, ReadOptions};
use crate::problem::Side;

impl Outline {
    /// Takes as the header the title with the most headings, if they fit the columns.
    pub fn find_worded_header(&mut self, survey: &Survey<'_>, options: &ReadOptions) -> Result<(), ReadError> {
        let (grid, Some(&first)) = (survey.grid, self.lines.rows.first()) else { return Ok(()) };
        let fits = |row: usize| match grid.alignment {
            Alignment::Spaced => {
                grid.width(row) == survey.width
                    || grid.cell(row, 0) == Cell::Empty && grid.width(row) == survey.width + 1
            }
            _ if grid.width(row) > survey.width && grid.follows_gap(row + 1) => false,
            _ => {
                survey.unheaded(row) == 0
                    || (survey.unheaded(row) == 1
                        && survey.heading_count(row) > 1
                        && grid.cell(first, survey.left) != Cell::Empty)
            }
        };
        let is_short = |row: usize| lacks_corner(survey, row, first) && grid.width(row) > 1;
        let candidates =
            self.titles.iter().copied().filter(|&row| survey.is_words(row) && survey.heading_count(row) > 0);
        let best = candidates.filter(|&row| fits(row) || is_short(row)).collect::<Vec<_>>();
        let is_data = |row: usize| row > 0 && best.binary_search(&(row - 1)).is_ok() && survey.is_faulty_data(row);
        let best = best.iter().copied().filter(|&row| !is_data(row));
        let Some(header) = best.max_by_key(|&row| survey.heading_count(row) + usize::from(is_short(row))) else {
            return Ok(());
        };
        if is_short(header) {
            let is_plain = !survey.is_numeric(survey.left) || self.count_in_column(grid, survey.left) > 1;
            match options.row_labels.or(is_plain.then_some(true)).or(grid.follows_gap(header + 1).then_some(false)) {
                Some(true) => self.lacks_corner = true,
                Some(false) => return Ok(()),
                None => {
                    return Err(grid.place(super::ask(Side::Columns, "has no heading", options), first, survey.left));
                }
            }
        }
        self.header = Some(header);
        // Dashes with no label stand for "no unit", where every row of costs has a label.
        let is_dashes = grid.filled(first).all(|(column, cell)| column > survey.left && matches!(cell, Cell::Mark(_)));
        if is_dashes && !survey.is_numeric(survey.left) && self.lines.rows.len() > 1 {
            self.lines.rows.remove(0);
        }
        // Below the header, a row of units is skipped, but a labelled row without costs is a fault to show.
        let is_row = |row: usize| {
            let first = grid.cell(row, survey.left);
            let has_places = grid.alignment == Alignment::Fixed || grid.length(row) > 1;
            first.is_number() || (first.is_word() && (has_places || first.resembles_cost()))
        };
        let rows = self.titles.iter().copied().filter(|&row| row > header && (is_row(row) || grid.width(row) == 0));
        self.lines.rows.splice(0..0, rows);
        self.titles.retain(|&row| row != header);
        Ok(())
    }

    pub fn find_numbered_header(&mut self, survey: &Survey<'_>, options: &ReadOptions) -> Result<(), ReadError> {
        let (grid, left) = (survey.grid, survey.left);
        let (None, [first, below @ ..]) = (self.header, &self.lines.rows[..]) else { return Ok(()) };
        let (first, Some(&second)) = (*first, below.first()) else { return Ok(()) };
        let across = |from: usize| counting(grid, (from..grid.width(first)).map(|column| (first, column)));
        let down = |rows: &[usize]| counting(grid, rows.iter().map(|&row| (row, left)));
        let is_short = lacks_corner(survey, first, second) && !grid.cell(first, left).is_word();
        let is_short = is_short && (!survey.is_numeric(left) || (across(left).is_some() && down(below).is_some()));
        let names_masses =
            |(column, _)| mass_name(&grid.text(first, column)).is_some_and(|name| name.is_plain || column > left);
        let is_named = survey.holds == Holds::Costs && grid.filled(first).any(names_masses);

        let doubt = match grid.cell(first, left) {
            _ if options.header.is_some() || is_short || is_named || grid.is_marked_header(first) => None,
            Cell::Empty if options.forbids("") && survey.is_numeric(left) && across(left + 1).is_none() => {
                Some("starts with an empty cell")
            }
            Cell::Empty => None,
            _ if survey.holds == Holds::Masses => return Ok(()),
            Cell::Word(_) if across(left + 1).is_some_and(|(_, count)| count >= 3) => Some("counts up by one"),
            Cell::Number(_) if down(&self.lines.rows).is_some() => return Ok(()),
            Cell::Number(_)
                if across(left)
                    .is_some_and(|(from, count)| from == 0 && may_be_column_numbers(survey, count, below)) =>
            {
                Some("counts up from 0")
            }
            _ => return Ok(()),
        };
        if let Some(doubt) = doubt {
            return Err(grid.place(super::ask(Side::Rows, doubt, options), first, left));
        }
        (self.header, self.lacks_corner) = (Some(self.lines.rows.remove(0)), is_short);
        Ok(())
    }
}

/// Whether a first row of `count` numbers from 0, above these rows, may be the header that pandas writes.
fn may_be_column_numbers(survey: &Survey<'_>, count: usize, below: &[usize]) -> bool {
    let grid = survey.grid;
    let are_all = |is_float: fn(&str) -> bool| {
        below.iter().take(20).all(|&row| grid.filled(row).all(|(column, _)| is_float(&grid.text(row, column))))
    };
    // Typed points and 2 x 2 costs often start with 0 or 0,1, so a short row needs more evidence.
    match (count, survey.holds) {
        (3.., _) => true,
        (2, Holds::Costs) => below.len() > 1,
        (2, Holds::Points) => are_all(|text| text.contains('.') || text.len() > 8),
        (_, Holds::Points) => are_all(|text| text.len() > 8),
        _ => false,
    }
}

/// Whether the row is one cell shorter than the row below, as R and pandas print a header.
fn lacks_corner(survey: &Survey<'_>, row: usize, below: usize) -> bool {
    let grid = survey.grid;
    let is_shorter = grid.width(row) + 1 == survey.width && grid.length(row) < grid.length(below);
    grid.alignment != Alignment::Fixed && is_shorter && grid.cell(row, 0) != Cell::Empty
}
