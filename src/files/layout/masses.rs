//! A file of supplies or demands: a row or a column, with or without labels.

use std::collections::HashMap;

use super::names::{TOTAL, WEIGHT, is_identifier, is_named, loosely, mass_name};
use super::outline::Outline;
use super::{Holds, margins};
use crate::files::grid::{Cell, Grid};
use crate::files::visible::quoted;
use crate::files::{ReadError, ReadOptions};
use crate::problem::{ProblemError, Side, Value};

/// Masses in the order of their file.
pub struct MassList {
    pub values: Vec<Value>,
    pub labels: Option<Vec<String>>,
}

/// Reads the masses for the `count` lines of a side.
pub fn masses(mut grid: Grid, side: Side, count: usize, options: &ReadOptions) -> Result<MassList, ReadError> {
    let mut outline = Outline::find(&mut grid, Holds::Masses, options)?;
    let before_labels = outline.take_labels(&grid, Holds::Masses, options)?;
    if let Some(column) = before_labels.filter(|&column| outline.count_in_column(&grid, column) == 0) {
        outline.lines.columns.insert(0, column);
    }
    let is_mass = |heading: &str| {
        mass_name(heading).is_some_and(|name| name.is_plain && name.side == side) || is_named(heading, WEIGHT)
    };
    let columns = outline.lines.columns.clone();
    let named: Vec<usize> =
        columns.iter().copied().filter(|&column| is_mass(&outline.heading(&grid, column))).collect();
    let top = outline.lines.rows[0];
    let may_label = outline.label_columns.is_empty() || is_identifier(&outline.heading(&grid, columns[0]));
    let along = match (outline.lines.rows.len(), &columns[..], &named[..]) {
        (2.., &[_, second, ..], [] | [_, _, ..]) if !may_label => {
            let help =
                format!("head one of them \"{}\"; a number such as 1,500 needs quotation marks", side.mass_noun());
            return Err(grid.fault(top, second, "more than one column of numbers could be the masses").help(help));
        }
        (_, &[column], _) | (_, _, &[column]) | (2.., &[_, column], _) => {
            if outline.label_columns.is_empty() && columns[0] != column {
                outline.label_columns = vec![columns[0]];
            }
            outline.lines.columns = vec![column];
            Side::Rows
        }
        (1, ..) => Side::Columns,
        // Numbered labels, written above the masses.
        (2, ..) if outline.header.is_none() => {
            outline.header = Some(outline.lines.rows.remove(0));
            Side::Columns
        }
        (rows, ..) => {
            let cause = format!("this is a table of {rows} x {}, not one row or one column of masses", columns.len());
            return Err(grid.fault(top, columns[0], cause));
        }
    };
    let mut labels = outline.labels(&grid, along);
    let across = outline.lines[along.other()][0];
    let mut cells: Vec<_> = outline.lines[along].iter().map(|&line| along.cell(line, across)).collect();
    if cells.len() == count + 1 {
        let is_header = [0.0, count as f64].map(Cell::Number).contains(&grid.cell(top, across));
        if labels.as_mut().is_some_and(|labels| labels.pop_if(|last| is_named(last, TOTAL)).is_some()) {
            cells.pop();
        } else if labels.is_none() && along == Side::Rows && is_header && grid.text(top + 1, across).contains('.') {
            // pandas heads a bare column of floats with 0, and some programs with its length.
            cells.remove(0);
        } else if labels.is_none() && along == Side::Rows && is_header {
            let mismatch = ProblemError::MassCount { side, found: cells.len(), expected: count };
            let help = format!("if this is a heading, such as pandas writes, change it to \"{}\"", side.mass_noun());
            return Err(grid.fault(top, across, mismatch).help(help));
        }
    }
    // A first mass that cannot be read looks like a heading.
    if let Some(header) = outline.header.filter(|_| along == Side::Rows && cells.len() + 1 == count)
        && matches!(grid.cell(header, across), cell if cell.is_word() && cell.resembles_cost())
    {
        return Err(grid.not_a_number(header, across));
    }
    Ok(MassList { values: margins::read(&grid, side, cells.into_iter())?, labels })
}

impl MassList {
    /// Puts the masses in the order of the problem's lines, and says how. A side without labels takes the file's.
    pub fn align(
        &mut self,
        side: Side,
        count: usize,
        labels: &mut Option<Vec<String>>,
    ) -> Result<&'static str, ReadError> {
        let Some(own) = self.labels.take() else { return Ok("") };
        let numbers = |first: usize| (first..first + count).map(|number| number.to_string()).collect::<Vec<_>>();
        let by_number = || [0, 1].into_iter().find_map(|first| order(&own, &numbers(first), side).ok());
        let (order, how) = match labels.as_deref() {
            Some(wanted) if own == wanted => return Ok(" by label"),
            Some(wanted) => match order(&own, wanted, side) {
                Ok(order) => (order, " by label"),
                Err(error) if wanted.iter().any(|label| label.parse::<f64>().is_ok()) => return Err(error),
                Err(error) => (by_number().ok_or(error)?, " by number"),
            },
            None => match by_number() {
                Some(order) => (order, " by number"),
                // Two columns of numbers may be one with decimal commas, or a table given by mistake.
                None if own.iter().all(|label| label.parse::<f64>().is_ok()) => {
                    let cause =
                        format!("the masses' labels are numbers, but not those of the {count} {}s", side.noun());
                    return Err(ReadError::new(cause).help("if the commas are decimal marks, add --decimal comma"));
                }
                None => {
                    *labels = Some(own).filter(|own| own.len() == count);
                    return Ok(" in order");
                }
            },
        };
        self.values = order.into_iter().map(|index| self.values[index].clone()).collect();
        Ok(how)
    }
}

/// For each wanted label, its index among the file's own.
fn order(own: &[String], wanted: &[String], side: Side) -> Result<Vec<usize>, ReadError> {
    let (noun, mass) = (side.noun(), side.mass_noun());
    let mut exact = HashMap::new();
    for (index, label) in own.iter().enumerate() {
        if exact.insert(label.as_str(), index).is_some() {
            return Err(ReadError::new(format!("{} has a {mass} twice", quoted(label))));
        }
    }
    let loose: HashMap<String, usize> = own.iter().enumerate().map(|(index, label)| (loosely(label), index)).collect();
    let mut is_used = vec![false; own.len()];
    let find = |label: &String| {
        let index = exact.get(label.as_str()).or_else(|| loose.get(&loosely(label))).copied();
        let index = index.filter(|&index| !std::mem::replace(&mut is_used[index], true));
        index.ok_or_else(|| ReadError::new(format!("there is no {mass} for the {noun} {}", quoted(label))))
    };
    let order = wanted.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    match is_used.iter().position(|used| !used) {
        Some(extra) => Err(ReadError::new(format!("{} has a {mass}, but is not a {noun}", quoted(&own[extra])))),
        None => Ok(order),
    }
}
