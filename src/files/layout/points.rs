//! A file of points with optional weights, or a table of masses at the integer points.

use ndarray::{Array2, Axis};

use super::Holds;
use super::names::{WEIGHT, is_identifier, is_named, mass_name};
use super::outline::Outline;
use crate::files::grid::{Cell, Grid};
use crate::files::measure::{Atoms, Measure};
use crate::files::visible::quoted;
use crate::files::{ReadError, ReadOptions};
use crate::problem::Side;

/// One point a row.
pub fn points(mut grid: Grid, options: &ReadOptions) -> Result<Measure, ReadError> {
    let outline = Outline::find(&mut grid, Holds::Points, options)?;
    read_points(grid, outline, options)
}

/// A table of masses, unless a heading shows it to be points with weights.
pub fn heights(mut grid: Grid, options: &ReadOptions) -> Result<Measure, ReadError> {
    let mut outline = Outline::find(&mut grid, Holds::Heights, options)?;
    if weight_column(&grid, &outline)?.is_some() {
        return read_points(grid, outline, options);
    }
    if let Some(column) = outline.take_labels(&grid, Holds::Heights, options)? {
        outline.skip_identifiers(&grid, column)?;
    }
    outline.lines.columns.iter().try_for_each(|&column| check_signs(&grid, &outline, column))?;
    let labels = match (outline.lines.rows.len(), outline.lines.columns.len()) {
        (_, 1) => outline.labels(&grid, Side::Rows),
        (1, _) => outline.labels(&grid, Side::Columns),
        _ => None,
    };
    let (heights, remarks) = into_numbers(grid, outline)?;
    Ok(Measure { atoms: Atoms::Heights(heights), labels, remarks })
}

fn read_points(grid: Grid, mut outline: Outline, options: &ReadOptions) -> Result<Measure, ReadError> {
    let weights = weight_column(&grid, &outline)?;
    if let Some(column) = outline.take_labels(&grid, Holds::Points, options)? {
        outline.skip_identifiers(&grid, column)?;
    }
    for column in outline.lines.columns.clone() {
        if outline.lines.columns.len() > 1 && is_identifier(&outline.heading(&grid, column)) {
            outline.lines.columns.retain(|&other| other != column);
            outline.skip_column(&grid, column);
        }
    }
    weights.iter().try_for_each(|&column| check_signs(&grid, &outline, column))?;
    let weights = outline.lines.columns.iter().position(|&column| Some(column) == weights);
    let labels = outline.labels(&grid, Side::Rows);
    let (numbers, remarks) = into_numbers(grid, outline)?;
    let atoms = match weights {
        None => Atoms::Points(numbers, None),
        Some(_) if numbers.ncols() == 1 => Atoms::Heights(numbers),
        Some(weights) => {
            let axes: Vec<usize> = (0..numbers.ncols()).filter(|&axis| axis != weights).collect();
            Atoms::Points(numbers.select(Axis(1), &axes), Some(numbers.column(weights).to_vec()))
        }
    };
    Ok(Measure { atoms, labels, remarks })
}

/// The column headed as weights, by the header or by a comment that names every column.
fn weight_column(grid: &Grid, outline: &Outline) -> Result<Option<usize>, ReadError> {
    let columns = &outline.lines.columns;
    let comment = grid.comment.as_deref().filter(|_| outline.header.is_none()).unwrap_or_default();
    let named: Vec<&str> = comment.split([' ', '\t', ',', ';']).filter(|name| !name.is_empty()).collect();
    let heading = |index: usize| match named.len() == columns.len() {
        true => named[index].to_owned(),
        false => outline.heading(grid, columns[index]),
    };
    let is_weight = |heading: &str| is_named(heading, WEIGHT) || mass_name(heading).is_some_and(|name| name.is_plain);
    let mut found = (0..columns.len()).filter(|&index| is_weight(&heading(index))).map(|index| columns[index]);
    match (found.next(), found.next()) {
        (_, Some(second)) => {
            Err(grid.fault(outline.header.unwrap_or(0), second, "a second column is headed as weights"))
        }
        (Some(first), None) => Ok(Some(first)),
        (None, None) => {
            let find = |names| (0..columns.len()).find(|&index| is_named(&heading(index), names));
            // The letter is a coordinate in "u,v,w", "x,y,w,h" and "p,q", and may be one in "x,y,z,w".
            let Some(letter) = find("w p").filter(|_| find("v h q").is_none()) else { return Ok(None) };
            if columns.len() <= 2 || (find("x x0 x1").is_some() && find("z").is_none()) {
                return Ok(Some(columns[letter]));
            }
            let cause = format!("the column {} could be weights or a coordinate", quoted(&heading(letter)));
            let help = "head it \"weight\", or give a coordinate another name, such as \"x4\"";
            Err(grid.fault(outline.header.unwrap_or(0), columns[letter], cause).help(help))
        }
    }
}

fn check_signs(grid: &Grid, outline: &Outline, column: usize) -> Result<(), ReadError> {
    match outline.lines.rows.iter().find(|&&row| matches!(grid.cell(row, column), Cell::Number(mass) if mass < 0.0)) {
        Some(&row) => Err(grid.fault(
            row,
            column,
            format!("the weight is {}, and a mass cannot be negative", grid.text(row, column)),
        )),
        None => Ok(()),
    }
}

fn into_numbers(mut grid: Grid, mut outline: Outline) -> Result<(Array2<f64>, Vec<String>), ReadError> {
    outline.remarks.append(&mut grid.remarks);
    Ok((grid.into_floats(&outline.lines, |grid, row, column| Err(grid.not_a_number(row, column)))?, outline.remarks))
}
