//! Bare numbers after a line that gives their size, as in OR-Library.

use super::margins;
use super::survey::counting;
use super::{costs_at, sparse_costs};
use crate::files::grid::{Cell, Grid};
use crate::files::{Draft, ReadError, ReadOptions};
use crate::problem::{Side, Sides, check_size};

/// The rows and columns that the first line promises, if it is a size line: one that forms no rectangle with the rest.
pub fn promised(grid: &Grid, options: &ReadOptions) -> Option<(usize, usize)> {
    if grid.row_count() < 2 || options.header == Some(false) || grid.filled(1).any(|(_, cell)| cell.is_word()) {
        return None;
    }
    let cells: Vec<_> = grid.filled(0).filter(|(_, cell)| !matches!(cell, Cell::Mark("x" | "×"))).take(3).collect();
    let (rows, columns) = match cells.iter().map(|&(_, cell)| index(cell)).collect::<Vec<_>>()[..] {
        [Some(size @ 1..)] => (size, size),
        [Some(rows @ 1..), Some(columns @ 1..)] => (rows, columns),
        _ => return None,
    };
    let is_rectangle = grid.length(0) == grid.length(1) && options.forbids("");
    if is_rectangle || (1..grid.row_count()).all(|row| grid.width(row) == grid.width(0)) {
        return None;
    }
    // A line as long as the next is a row of costs, unless the numbers that it would promise are all there.
    let count = || (1..grid.row_count()).map(|row| grid.width(row)).sum::<usize>();
    let costs = rows.saturating_mul(columns);
    let with_masses = costs.saturating_add(rows).saturating_add(columns);
    if grid.width(0) == grid.width(1) && ![costs, with_masses].contains(&count()) {
        return None;
    }
    // pandas and R print the header "1 2" without its corner.
    let is_header = counting(grid, (1..grid.row_count()).map(|row| (row, 0))).is_some() && (rows, columns) == (1, 2);
    (!is_header || grid.row_count() == 2).then_some((rows, columns))
}

pub fn read(grid: Grid, (rows, columns): (usize, usize)) -> Result<Draft, ReadError> {
    check_size(rows, columns).map_err(|error| grid.fault(0, 0, error))?;
    let body = 1..grid.row_count();
    let widths: Vec<usize> = body.clone().map(|row| grid.width(row)).collect();
    let count: usize = widths.iter().sum();
    let is_in_range =
        |row: usize| (0..2).all(|at| index(grid.cell(row, at)).is_some_and(|found| found <= [rows, columns][at]));
    let is_triples = widths.iter().all(|&width| width == 3) && (widths.len(), 3) != (rows, columns);
    if is_triples && widths.len() >= rows.min(columns) && (count != rows * columns || body.clone().all(is_in_range)) {
        return read_triples(&grid, (rows, columns));
    }
    if count == rows * columns + rows + columns
        && let Some(draft) = read_with_masses(&grid, &widths, (rows, columns))
    {
        return draft;
    }
    if count != rows * columns {
        let cause = format!("as a size line, this promises {rows} x {columns} costs, but {count} follow");
        return Err(grid.fault(0, 0, cause).help("if it is a row of costs, it is shorter than the others"));
    }
    if widths.len() > 1 && rows != columns && widths.len() == columns && widths.iter().all(|&width| width == rows) {
        let cause = format!("this promises {rows} rows of {columns}, but {columns} rows of {rows} follow");
        return Err(grid.fault(0, 0, cause));
    }
    let builder = if widths.iter().all(|&width| width == columns) {
        costs_at(grid, &Sides { rows: body.collect(), columns: (0..columns).collect() })?
    } else {
        let cells = body.flat_map(|row| (0..widths[row - 1]).map(move |column| (row, column)));
        sparse_costs(
            &grid,
            (rows, columns),
            cells.enumerate().map(|(at, cell)| Ok(((at / columns, at % columns), cell))),
        )?
    };
    Ok(Draft { remarks: vec!["after a size line".into()], ..Draft::new(builder) })
}

/// Lines of `row column cost`, which count from 1 unless one of them has a 0.
fn read_triples(grid: &Grid, shape: (usize, usize)) -> Result<Draft, ReadError> {
    let body = 1..grid.row_count();
    let first = usize::from(!body.clone().any(|row| (0..2).any(|at| grid.cell(row, at) == Cell::Number(0.0))));
    let line = |row: usize, side: Side| {
        let (at, count) = side.pick((0, shape.0), (1, shape.1));
        let found = index(grid.cell(row, at)).and_then(|found| found.checked_sub(first)).filter(|&found| found < count);
        let last = count + first - 1;
        found.ok_or_else(|| {
            let cause = format!("after the size line, this should be a {} from {first} to {last}", side.noun());
            grid.fault(row, at, cause)
        })
    };
    let entries = body.map(|row| Ok(((line(row, Side::Rows)?, line(row, Side::Columns)?), (row, 2))));
    let remarks = vec!["a size line, then row, column and cost; other pairs are forbidden".into()];
    Ok(Draft { remarks, ..Draft::new(sparse_costs(grid, shape, entries)?) })
}

/// Costs with the masses in their margins, or on two lines before or after them, if the rows' lengths show which.
fn read_with_masses(
    grid: &Grid,
    widths: &[usize],
    (rows, columns): (usize, usize),
) -> Option<Result<Draft, ReadError>> {
    let line = |row: usize, count: usize| (0..count).map(|column| (row, column)).collect::<Vec<_>>();
    let are = |widths: &[usize], width: usize| widths.len() == rows && widths.iter().all(|&found| found == width);
    let (top, supply, demand, remark) = match widths {
        [costs @ .., _] if are(costs, columns + 1) => {
            let supply = (1..=rows).map(|row| (row, columns)).collect();
            (1, supply, line(rows + 1, columns), "supply in the last column, demand in the last row")
        }
        _ if rows == columns => return None,
        [first, _, costs @ ..] if *first == rows && are(costs, columns) => {
            (3, line(1, rows), line(2, columns), "supply and demand above the costs")
        }
        [costs @ .., first, _] if *first == rows && are(costs, columns) => {
            (1, line(rows + 1, rows), line(rows + 2, columns), "supply and demand below the costs")
        }
        _ => return None,
    };
    let read = || {
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| Ok(((row, column), (top + row, column)))));
        let builder = sparse_costs(grid, (rows, columns), cells)?
            .supply(margins::read(grid, Side::Rows, supply.into_iter())?)
            .demand(margins::read(grid, Side::Columns, demand.into_iter())?);
        Ok(Draft { remarks: vec!["after a size line".into(), remark.into()], ..Draft::new(builder) })
    };
    Some(read())
}

fn index(cell: Cell<'_>) -> Option<usize> {
    match cell {
        Cell::Number(number) if number >= 0.0 && number.fract() == 0.0 => Some(number as usize),
        _ => None,
    }
}
