//! The most independent cells of a set, and the fewest lines through all of them. By König's theorem the two
//! numbers are equal, and one search finds both.

use super::cell_set::ColumnSet;
use super::{CellSet, Place};
use crate::problem::{Side, Sides};

/// Cells that share no row or column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matching {
    partners: Sides<Vec<Option<u32>>>,
}

impl Matching {
    pub fn empty((rows, columns): (usize, usize)) -> Self {
        Matching { partners: Sides { rows: vec![None; rows], columns: vec![None; columns] } }
    }

    /// The line of the other side that this one is paired with.
    pub fn partner(&self, side: Side, index: usize) -> Option<usize> {
        self.partners[side][index].map(|partner| partner as usize)
    }

    pub fn contains(&self, (row, column): Place) -> bool {
        self.partner(Side::Rows, row) == Some(column)
    }

    /// The cells, from the top row down.
    pub fn pairs(&self) -> impl Iterator<Item = Place> {
        (0..self.partners.rows.len()).filter_map(|row| Some((row, self.partner(Side::Rows, row)?)))
    }

    pub fn size(&self) -> usize {
        self.partners.rows.iter().flatten().count()
    }

    /// The lines that have no partner.
    pub fn unpaired(&self, side: Side) -> impl Iterator<Item = usize> {
        self.partners[side].iter().enumerate().filter(|(_, partner)| partner.is_none()).map(|(index, _)| index)
    }

    /// Adds cells, dropping any that shared a line with one of them.
    pub fn pair(&mut self, places: impl IntoIterator<Item = Place>) {
        for (row, column) in places {
            for (side, own) in [(Side::Rows, row), (Side::Columns, column)] {
                if let Some(dropped) = self.partner(side, own) {
                    self.partners[side.other()][dropped] = None;
                }
            }
            self.partners.rows[row] = Some(column as u32);
            self.partners.columns[column] = Some(row as u32);
        }
    }

    /// Gives each unpaired row, from the top, its first cell in an unpaired column. Returns the cells added.
    pub fn choose_greedily(&mut self, cells: &CellSet) -> Vec<Place> {
        let mut open = ColumnSet::from_fn(cells.shape().1, |column| self.partners.columns[column].is_none());
        let choose = |row| {
            let column = cells.columns_among(row, &open).next()?;
            open.remove(column);
            Some((row, column))
        };
        let chosen: Vec<Place> = self.unpaired(Side::Rows).filter_map(choose).collect();
        self.pair(chosen.iter().copied());
        chosen
    }

    /// Grows into a largest matching of `cells`, and returns a smallest cover of them.
    pub fn complete(&mut self, cells: &CellSet) -> Cover {
        self.choose_greedily(cells);
        loop {
            let forest = Forest::grow(cells, self);
            if forest.ends.is_empty() {
                return forest.cover(self);
            }
            for &end in &forest.ends {
                self.augment(&forest.path(self, end));
            }
        }
    }

    /// Swaps the cells along an augmenting path, which gains one.
    pub fn augment(&mut self, path: &[Place]) {
        self.pair(path.iter().copied().step_by(2));
    }
}

/// What the unpaired rows reach by going along a row to any cell, then along its column to the chosen cell.
pub struct Forest {
    /// The row from which each column was reached.
    sources: Vec<Option<usize>>,
    /// The unpaired columns that were reached. Their paths share no line.
    pub ends: Vec<usize>,
}

impl Forest {
    /// Searches breadth first, so paths are as short as can be.
    pub fn grow(cells: &CellSet, matching: &Matching) -> Self {
        let (rows, columns) = cells.shape();
        let mut forest = Forest { sources: vec![None; columns], ends: Vec::new() };
        let mut unreached = ColumnSet::from_fn(columns, |_| true);
        let mut queue: Vec<(usize, usize)> = matching.unpaired(Side::Rows).map(|root| (root, root)).collect();
        let (mut has_path, mut found, mut next) = (vec![false; rows], Vec::new(), 0);
        while let Some(&(row, root)) = queue.get(next) {
            next += 1;
            if !has_path[root] {
                cells.columns_among(row, &unreached).for_each(|column| found.push(column));
            }
            for column in found.drain(..) {
                unreached.remove(column);
                forest.sources[column] = Some(row);
                let Some(partner) = matching.partner(Side::Columns, column) else {
                    forest.ends.push(column);
                    has_path[root] = true;
                    break;
                };
                queue.push((partner, root));
            }
        }
        forest
    }

    /// The cells from an unpaired row to a reached column: not chosen, chosen, and so on, ending with one not chosen.
    pub fn path(&self, matching: &Matching, end: usize) -> Vec<Place> {
        let (mut path, mut next) = (Vec::new(), Some(end));
        while let Some(column) = next {
            let row = self.sources[column].expect("the column was reached");
            next = matching.partner(Side::Rows, row);
            path.push((row, column));
            path.extend(next.map(|chosen| (row, chosen)));
        }
        path.reverse();
        path
    }

    /// König's cover: the rows that were not reached and the columns that were.
    pub fn cover(&self, matching: &Matching) -> Cover {
        let columns: Vec<bool> = self.sources.iter().map(Option::is_some).collect();
        let is_unreached = |partner: &Option<u32>| partner.is_some_and(|column| !columns[column as usize]);
        Cover(Sides { rows: matching.partners.rows.iter().map(is_unreached).collect(), columns })
    }
}

/// Lines through some rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover(Sides<Vec<bool>>);

impl Cover {
    pub fn new((rows, columns): (usize, usize), lines: &Sides<Vec<usize>>) -> Self {
        let mut cover = Cover(Sides { rows: vec![false; rows], columns: vec![false; columns] });
        for side in Side::BOTH {
            lines[side].iter().for_each(|&index| cover.0[side][index] = true);
        }
        cover
    }

    pub fn has(&self, side: Side, index: usize) -> bool {
        self.0[side][index]
    }

    /// How many lines pass through a cell: 0, 1 or 2.
    pub fn lines_through(&self, (row, column): Place) -> usize {
        usize::from(self.0.rows[row]) + usize::from(self.0.columns[column])
    }

    pub fn size(&self) -> usize {
        Side::BOTH.into_iter().map(|side| self.0[side].iter().filter(|&&is_covered| is_covered).count()).sum()
    }

    pub fn lines(&self) -> Sides<Vec<usize>> {
        Sides::from_fn(|side| self.select(side, |index| self.has(side, index)))
    }

    pub fn uncovered(&self, side: Side) -> Vec<usize> {
        self.select(side, |index| !self.has(side, index))
    }

    /// The lines that only one of two covers has.
    pub(super) fn difference(&self, other: &Cover) -> Sides<Box<[u32]>> {
        Sides::from_fn(|side| {
            let differing = self.select(side, |index| self.has(side, index) != other.has(side, index));
            differing.into_iter().map(|index| index as u32).collect()
        })
    }

    pub(super) fn toggle(&mut self, lines: &Sides<Box<[u32]>>) {
        for side in Side::BOTH {
            lines[side].iter().for_each(|&index| self.0[side][index as usize] ^= true);
        }
    }

    fn select(&self, side: Side, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.0[side].len()).filter(|&index| is_wanted(index)).collect()
    }
}
