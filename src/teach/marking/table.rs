//! A table as a student writes it, and the few things that marking asks of one.

use std::collections::HashMap;

use ndarray::Array2;

use crate::problem::{Exact, Side};
use crate::step::{CellSet, Matching, Place};

/// `None` is a barred cell.
pub type Table = Array2<Option<Exact>>;

pub fn count(table: &Table, side: Side) -> usize {
    side.pick(table.nrows(), table.ncols())
}

/// The cells that hold numbers, row by row.
pub fn numbers(table: &Table) -> impl Iterator<Item = (Place, &Exact)> + Clone {
    table.indexed_iter().filter_map(|(place, entry)| Some((place, entry.as_ref()?)))
}

/// The cells of one row or column that hold numbers.
pub fn line(table: &Table, side: Side, index: usize) -> impl Iterator<Item = (Place, &Exact)> + Clone {
    let places = (0..count(table, side.other())).map(move |other| side.cell(index, other));
    places.filter_map(|place| Some((place, table[place].as_ref()?)))
}

/// The first of the smallest.
pub fn smallest<'a>(cells: impl Iterator<Item = (Place, &'a Exact)>) -> Option<(Place, &'a Exact)> {
    cells.min_by_key(|&(_, entry)| entry)
}

/// The table with an amount taken from each number.
pub fn lowered(table: &Table, amount: impl Fn(Place) -> Exact) -> Table {
    Table::from_shape_fn(table.dim(), |place| table[place].as_ref().map(|entry| entry - amount(place)))
}

/// How far a cell has fallen from one table to the next.
pub fn fall(before: &Table, after: &Table, place: Place) -> Option<Exact> {
    Some(before[place].as_ref()? - after[place].as_ref()?)
}

/// The numbers of `right` that are written otherwise.
pub fn differences(right: &Table, written: &Table) -> impl Iterator<Item = Place> {
    numbers(right).map(|(place, _)| place).filter(|&place| right[place] != written[place])
}

/// The first of the commonest values.
pub fn commonest(values: impl Iterator<Item = Exact>) -> Option<Exact> {
    let values: Vec<Exact> = values.collect();
    let mut counts = HashMap::new();
    values.iter().for_each(|value| *counts.entry(value).or_insert(0) += 1);
    values.iter().rev().max_by_key(|value| counts[value]).cloned()
}

pub fn is_negative(entry: &Exact) -> bool {
    *entry < Exact::ZERO
}

pub fn has_negative(table: &Table) -> bool {
    numbers(table).any(|(_, entry)| is_negative(entry))
}

/// The first line whose smallest entry is not zero, and where that entry is.
pub fn unreduced(table: &Table, side: Side) -> Option<Place> {
    let mut minima = (0..count(table, side)).filter_map(|index| smallest(line(table, side, index)));
    minima.find(|(_, minimum)| !minimum.is_zero()).map(|(place, _)| place)
}

pub fn is_reduced(table: &Table) -> bool {
    Side::BOTH.into_iter().all(|side| unreduced(table, side).is_none())
}

/// The cells whose numbers pass a test, and a largest matching among them.
pub fn matched(table: &Table, is_wanted: impl Fn(&Exact) -> bool) -> (CellSet, Matching) {
    let (mut cells, mut matching) = (CellSet::empty(table.dim()), Matching::empty(table.dim()));
    numbers(table).filter(|(_, entry)| is_wanted(entry)).for_each(|(place, _)| cells.insert(place));
    matching.complete(&cells);
    (cells, matching)
}

/// The pairs in a full assignment.
pub fn pairs_needed(table: &Table) -> usize {
    table.nrows().min(table.ncols())
}
