//! Finds the labels, costs and masses in a grid, whatever format it came from.

mod header;
mod labels;
mod long;
mod margins;
mod masses;
mod names;
mod outline;
mod points;
mod sized;
mod survey;

use ndarray::Array2;

pub(super) use masses::{MassList, masses};
pub(super) use points::{heights, points};

use super::grid::Grid;
use super::{Draft, ReadError, ReadOptions};
use crate::problem::{MAX_EXACT_CELLS, Problem, ProblemBuilder, Side, Sides, check_size};
use outline::Outline;

/// What a grid is expected to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Holds {
    Costs,
    Masses,
    Points,
    Heights,
}

/// Reads a table of costs in any layout.
pub(super) fn costs(mut grid: Grid, options: &ReadOptions) -> Result<Draft, ReadError> {
    let of_format = std::mem::take(&mut grid.remarks);
    let mut draft = match sized::promised(&grid, options) {
        Some(shape) => sized::read(grid, shape)?,
        None => {
            let outline = Outline::find(&mut grid, Holds::Costs, options)?;
            match long::find(&grid, &outline, options)? {
                Some(columns) => long::read(&grid, outline, columns)?,
                None => table(grid, outline, options)?,
            }
        }
    };
    draft.remarks.extend(of_format);
    Ok(draft)
}

/// The side whose masses a name speaks of.
pub(super) fn mass_side(name: &str) -> Option<Side> {
    names::mass_name(name).map(|name| name.side)
}

fn table(grid: Grid, mut outline: Outline, options: &ReadOptions) -> Result<Draft, ReadError> {
    let skipped = std::mem::take(&mut outline.remarks);
    let mut mass_column = if options.masses == Some(false) { None } else { outline.take_mass_column(&grid)? };
    match outline.take_labels(&grid, Holds::Costs, options)? {
        Some(column)
            if mass_column.is_none() && !outline.mass_rows.is_empty() && outline.heading(&grid, column).is_empty() =>
        {
            mass_column = Some(column);
        }
        Some(column) => outline.skip_identifiers(&grid, column)?,
        None => {}
    }
    check_size(outline.lines.rows.len(), outline.lines.columns.len().min(1))?;
    let masses = outline.take_masses(&grid, mass_column, options)?;
    outline.check_one_table(&grid)?;
    let labels = Sides::from_fn(|side| outline.labels(&grid, side));
    let labelled = match (&labels.rows, &labels.columns) {
        (Some(_), Some(_)) => "labels on both sides",
        (Some(_), None) => "row labels",
        (None, Some(_)) => "column labels",
        (None, None) => "no labels",
    };
    let remarks = [vec![labelled.to_owned()], outline.remarks, skipped].concat();
    let mut builder = costs_at(grid, &outline.lines)?;
    for (side, masses) in [(Side::Rows, masses.rows), (Side::Columns, masses.columns)] {
        if let Some(masses) = masses {
            builder = builder.masses(side, masses);
        }
    }
    Ok(Draft { builder, labels, remarks })
}

/// The costs where these lines cross.
fn costs_at(grid: Grid, lines: &Sides<Vec<usize>>) -> Result<ProblemBuilder, ReadError> {
    let shape = (lines.rows.len(), lines.columns.len());
    if shape.0 * shape.1 > MAX_EXACT_CELLS {
        return Ok(Problem::from_costs(grid.into_floats(lines, Grid::float_cost)?));
    }
    let cells = ndarray::indices(shape).into_iter();
    sparse_costs(&grid, shape, cells.map(|(row, column)| Ok(((row, column), (lines.rows[row], lines.columns[column])))))
}

type Position = (usize, usize);

/// A table from entries that each pair a place in it with a cell of the grid. Other places are forbidden.
fn sparse_costs(
    grid: &Grid,
    shape: (usize, usize),
    entries: impl Iterator<Item = Result<(Position, Position), ReadError>>,
) -> Result<ProblemBuilder, ReadError> {
    check_size(shape.0, shape.1)?;
    let mut exact = (shape.0 * shape.1 <= MAX_EXACT_CELLS).then(|| Array2::from_elem(shape, None));
    let mut floats = Array2::from_elem(shape, f64::NAN);
    for entry in entries {
        let (place, (row, column)) = entry?;
        if !std::mem::replace(&mut floats[place], grid.float_cost(row, column)?).is_nan() {
            return Err(grid.fault(row, column, "this pair already has a cost"));
        }
        if let Some(exact) = &mut exact {
            exact[place] = grid.cost(row, column)?;
        }
    }
    floats.mapv_inplace(|cost| if cost.is_nan() { f64::INFINITY } else { cost });
    Ok(exact.map_or_else(|| Problem::from_costs(floats), Problem::from_values))
}

/// Asks whether the first row or column, about which `doubt` is true, is data.
fn ask(line: Side, doubt: &str, options: &ReadOptions) -> ReadError {
    let subject = format!("the first {}", line.noun());
    let (labels, data) = (format!("{subject} is {}", line.pick("a header", "labels")), format!("{subject} is data"));
    let question = format!("{subject} {doubt}: is it {} or data?", line.pick("a header", "labels"));
    match line {
        Side::Rows => ReadError::asking(
            &question,
            options,
            [
                (&labels, "--header", |options| options.header = Some(true)),
                (&data, "--no-header", |options| options.header = Some(false)),
            ],
        ),
        Side::Columns => ReadError::asking(
            &question,
            options,
            [
                (&labels, "--row-labels", |options| options.row_labels = Some(true)),
                (&data, "--no-row-labels", |options| options.row_labels = Some(false)),
            ],
        ),
    }
}
