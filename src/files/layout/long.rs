//! The long form: one row for each allowed pair.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::names::{COST, FROM, TO, identifies, is_named, loosely, mass_name, mentions};
use super::outline::Outline;
use super::sparse_costs;
use super::survey::SAMPLE;
use crate::files::cell::is_numeral;
use crate::files::grid::{Cell, Grid};
use crate::files::visible::quoted;
use crate::files::{Draft, ReadError, ReadOptions};
use crate::problem::{Side, Sides};

/// The columns of a table in long form.
pub struct Columns {
    labels: Sides<usize>,
    cost: usize,
}

/// The columns, if the headings name them, or if there are just two of labels and one of costs.
pub fn find(grid: &Grid, outline: &Outline, options: &ReadOptions) -> Result<Option<Columns>, ReadError> {
    if options.row_labels.is_some() {
        return Ok(None);
    }
    let columns = outline.lines.columns.iter().copied();
    // pandas writes its index under an empty heading.
    let is_index =
        |column: usize| outline.heading(grid, column).is_empty() && outline.count_in_column(grid, column) > 1;
    let columns: Vec<usize> =
        columns.skip_while(|&column| outline.header.is_some() && is_index(column)).take(8).collect();
    let heading = |column: usize| outline.heading(grid, column);
    let named = |names| columns.iter().copied().find(|&column| identifies(&heading(column), names));
    let (words, numbers): (Vec<usize>, Vec<usize>) =
        columns.iter().partition(|&&column| outline.is_words(grid, column));
    let repeats = |column: usize| {
        let mut seen = HashSet::new();
        outline.lines.rows.iter().take(SAMPLE).any(|&row| !seen.insert(grid.text(row, column)))
    };
    let found = |rows, columns, cost| Ok(Some(Columns { labels: Sides { rows, columns }, cost }));
    // "j" goes with "i"; beside "Worker" it is one more lettered column.
    let is_letter = |column: usize| heading(column).len() == 1;
    if let (Some(from), Some(to)) = (named(FROM), named(TO))
        && is_letter(from) == is_letter(to)
    {
        let others: Vec<usize> = numbers.iter().copied().filter(|column| ![from, to].contains(column)).collect();
        let headed = |is_match: &dyn Fn(&str) -> bool| {
            Some(Vec::from_iter(others.iter().copied().filter(|&column| is_match(&heading(column)))))
                .filter(|columns| !columns.is_empty())
        };
        // "i,j,k" and "Plant,Store,Depot" may also head three columns of costs.
        let are_labels = words.contains(&from) && words.contains(&to)
            || (identifies(&heading(from), "from source origin src")
                && identifies(&heading(to), "to target destination dest dst"))
            || (columns.len() == 3 && others.first() > Some(&from.max(to)) && (repeats(from) || repeats(to)));
        let costs = headed(&|heading| mentions(heading, "cost costs") && !options.maximize)
            .or_else(|| headed(&|heading| is_named(heading, COST) || mentions(heading, "cost costs")))
            .or_else(|| headed(&|heading| are_labels && !mass_name(heading).is_some_and(|name| name.is_plain)))
            .or_else(|| headed(&|_| are_labels));
        match costs.as_deref() {
            Some(&[cost]) => return found(from, to, cost),
            Some(&[first, second, ..]) => {
                let [first, other] = [first, second].map(|column| quoted(&heading(column)));
                let cause = format!("either {first} or {other} could be the cost of a pair");
                let help = "keep one of them, or add --row-labels if this is a table and not a list of pairs";
                return Err(grid.fault(outline.header.unwrap_or(0), second, cause).help(help));
            }
            _ => {}
        }
    }
    match (&words[..], &numbers[..], &columns[..]) {
        (&[from, to], &[cost], _)
            if cost > to && (repeats(from) || repeats(to) || !outline.is_faulty_after(grid, from, to)) =>
        {
            found(from, to, cost)
        }
        (_, &[.., last], &[from, to, cost]) if last == cost && lists_every_pair(grid, outline, [from, to]) => {
            found(from, to, cost)
        }
        _ => Ok(None),
    }
}

/// Whether two headed columns of names, or of numbers from 0 or 1, run through each of their pairs once.
fn lists_every_pair(grid: &Grid, outline: &Outline, columns: [usize; 2]) -> bool {
    let rows = &outline.lines.rows;
    let starts_run = |&column: &usize| grid.cell(rows[0], column) == grid.cell(rows[1], column);
    let is_headed = |&column: &usize| !outline.heading(grid, column).is_empty();
    if rows.len() < 4 || !columns.iter().all(is_headed) || !columns.iter().any(starts_run) {
        return false;
    }
    let [Ok(from), Ok(to)] = columns.map(|column| Places::of(grid, rows, column)) else { return false };
    let are_names = |Places { labels, .. }: &Places| {
        let is_name = |label: &String| label.parse::<usize>().map_or(!is_numeral(label), |id| id <= labels.len());
        labels.len() > 1 && labels.iter().all(is_name)
    };
    from.labels.len() * to.labels.len() == rows.len()
        && are_names(&from)
        && are_names(&to)
        && from.of_row.iter().zip(&to.of_row).collect::<HashSet<_>>().len() == rows.len()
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
    // With no header, a first pair whose cost cannot be read looks like one.
    if let Some(header) = outline.header {
        let is_place = |places: &Places, column| places.labels.contains(&grid.label(header, column));
        let is_pair = is_place(&sources, columns.labels.rows) || is_place(&targets, columns.labels.columns);
        if is_pair && grid.cell(header, columns.cost).is_word() && !mentions(&grid.text(header, columns.cost), COST) {
            return Err(grid.not_a_number(header, columns.cost).help("if this row is the header, write \"cost\" here"));
        }
    }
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
