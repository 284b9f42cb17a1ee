//! The long form: one row for each allowed pair.

use std::borrow::Cow;
use std::collections::HashMap;

use super::names::{COST, FROM, TO, is_named, loosely, mass_name};
use super::outline::Outline;
use super::sparse_costs;
use crate::files::grid::{Cell, Grid};
use crate::files::visible::quoted;
use crate::files::{Draft, ReadError};
use crate::problem::{Side, Sides};

/// The columns of a table in long form.
pub struct Columns {
    labels: Sides<usize>,
    cost: usize,
}

/// The columns, if the headings name them, or if there are just two of labels and one of costs.
pub fn find(grid: &Grid, outline: &Outline) -> Option<Columns> {
    let columns = outline.lines.columns.iter().copied();
    // pandas writes its index under an empty heading.
    let is_index =
        |column: usize| outline.heading(grid, column).is_empty() && outline.count_in_column(grid, column) > 1;
    let columns: Vec<usize> =
        columns.skip_while(|&column| outline.header.is_some() && is_index(column)).take(8).collect();
    let named = |names| columns.iter().copied().find(|&column| is_named(&outline.heading(grid, column), names));
    let (words, numbers): (Vec<usize>, Vec<usize>) =
        columns.iter().partition(|&&column| outline.is_words(grid, column));
    let repeats = |column: usize| {
        let first = outline.lines.rows[0];
        outline.lines.rows[1..].iter().any(|&row| grid.cell(row, column) == grid.cell(first, column))
    };
    let (rows, columns, cost) = match (named(FROM), named(TO), named(COST), &words[..], &numbers[..]) {
        (Some(from), Some(to), Some(cost), ..) if numbers.contains(&cost) => (from, to, cost),
        (Some(from), Some(to), None, _, &[.., cost]) if columns.len() == 3 && cost > from.max(to) && repeats(from) => {
            (from, to, cost)
        }
        (Some(from), Some(to), None, _, &[cost]) if words.contains(&from) && words.contains(&to) => (from, to, cost),
        (.., &[from, to], &[cost]) if cost > to => (from, to, cost),
        _ => return None,
    };
    Some(Columns { labels: Sides { rows, columns }, cost })
}

pub fn read(grid: &Grid, mut outline: Outline, columns: Columns) -> Result<Draft, ReadError> {
    for column in outline.lines.columns.clone() {
        if mass_name(&outline.heading(grid, column)).is_some_and(|name| name.is_plain)
            && !outline.is_words(grid, column)
        {
            let cause = "a list of pairs cannot hold masses";
            return Err(grid
                .fault(outline.header.unwrap_or(0), column, cause)
                .help("give them with --supply and --demand"));
        } else if ![columns.labels.rows, columns.labels.columns, columns.cost].contains(&column) {
            outline.skip_column(grid, column);
        }
    }
    // A place that happens to be named "Supply" is not a row of masses.
    let rows = [outline.mass_rows, outline.lines.rows].concat();
    let [sources, targets] = Side::BOTH.map(|side| Places::of(grid, &rows, columns.labels[side]));
    let (sources, targets) = (sources?, targets?);
    let pairs = sources.of_row.iter().zip(&targets.of_row).map(|(&source, &target)| (source as usize, target as usize));
    let entries = pairs.zip(&rows).map(|(pair, &row)| Ok((pair, (row, columns.cost))));
    let shape = (sources.labels.len(), targets.labels.len());
    let builder = sparse_costs(grid, shape, entries)?;
    let unlisted = match shape.0 * shape.1 - rows.len() {
        0 => String::new(),
        count => format!(" ({count} not listed, so forbidden)"),
    };
    let remarks = [vec![format!("one pair a row{unlisted}")], outline.remarks].concat();
    Ok(Draft { builder, labels: Sides { rows: Some(sources.labels), columns: Some(targets.labels) }, remarks })
}

/// The different labels in a column, in order of first appearance.
struct Places {
    labels: Vec<String>,
    of_row: Vec<u32>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    /// So that 1 and 1.0 are one place.
    Number(u64),
    Text(Cow<'a, str>),
}

impl Places {
    fn of(grid: &Grid, rows: &[usize], column: usize) -> Result<Places, ReadError> {
        let (mut indices, mut firsts, mut of_row) = (HashMap::new(), Vec::new(), Vec::with_capacity(rows.len()));
        for &row in rows {
            let key = match grid.cell(row, column) {
                Cell::Empty => return Err(grid.fault(row, column, "the label is missing")),
                Cell::Number(number) if number.abs() < 1e15 => Key::Number(number.to_bits()),
                _ => Key::Text(grid.text(row, column)),
            };
            let index = *indices.entry(key).or_insert(firsts.len());
            if index == firsts.len() {
                firsts.push((row, 0));
            }
            firsts[index].1 += 1;
            of_row.push(index as u32);
        }
        let labels: Vec<String> = firsts.iter().map(|&(row, _)| grid.label(row, column)).collect();
        let mut spellings = HashMap::new();
        for (index, label) in labels.iter().enumerate().filter(|(_, label)| label.chars().count() > 2) {
            // A slip would silently add a line that is nearly all forbidden.
            if let Some(other) = spellings.insert(loosely(label), index)
                && firsts[index].1.min(firsts[other].1) == 1
            {
                let cause =
                    format!("{} and {} look like one label spelled two ways", quoted(label), quoted(&labels[other]));
                return Err(grid.fault(firsts[index].0, column, cause));
            }
        }
        Ok(Places { labels, of_row })
    }
}
