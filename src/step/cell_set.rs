//! A set of cells at one bit each, so that a search through the zeros takes 64 columns at a time.

use std::ops::Range;

use rayon::prelude::*;

use super::Place;

const WORD: usize = u64::BITS as usize;

/// Some cells of a table: a bipartite graph between its rows and its columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    shape: (usize, usize),
    words: Vec<u64>,
}

/// Some columns of a table, laid out as a row of a [`CellSet`] is.
pub(super) struct ColumnSet(Vec<u64>);

impl ColumnSet {
    pub fn from_fn(columns: usize, contains: impl Fn(usize) -> bool) -> Self {
        let word =
            |first: usize| (first..columns.min(first + WORD)).map(|at| u64::from(contains(at)) << (at - first)).sum();
        ColumnSet((0..columns).step_by(WORD).map(word).collect())
    }

    pub fn remove(&mut self, column: usize) {
        self.0[column / WORD] &= !(1 << (column % WORD));
    }
}

impl CellSet {
    pub fn empty(shape: (usize, usize)) -> Self {
        CellSet { shape, words: vec![0; shape.0 * shape.1.div_ceil(WORD)] }
    }

    /// Asks `bits` for each row's cells in a range of up to 64 columns, the first in the lowest bit.
    pub(super) fn from_words(shape: (usize, usize), bits: impl Fn(usize, Range<usize>) -> u64 + Sync) -> Self {
        let mut cells = CellSet::empty(shape);
        cells.words.par_chunks_mut(shape.1.div_ceil(WORD)).with_min_len(WORD).enumerate().for_each(|(row, words)| {
            for (word, first) in words.iter_mut().zip((0..).step_by(WORD)) {
                *word = bits(row, first..shape.1.min(first + WORD));
            }
        });
        cells
    }

    /// The numbers of rows and columns of the table.
    pub fn shape(&self) -> (usize, usize) {
        self.shape
    }

    pub fn insert(&mut self, (row, column): Place) {
        let first = self.span(row).start;
        self.words[first + column / WORD] |= 1 << (column % WORD);
    }

    pub fn contains(&self, (row, column): Place) -> bool {
        self.words[self.span(row)][column / WORD] >> (column % WORD) & 1 == 1
    }

    /// The columns of a row's cells, from the left.
    pub fn columns(&self, row: usize) -> impl Iterator<Item = usize> {
        ones(self.words[self.span(row)].iter().copied())
    }

    /// Every cell, row by row.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        (0..self.shape.0).flat_map(|row| self.columns(row).map(move |column| (row, column)))
    }

    pub(super) fn columns_among(&self, row: usize, among: &ColumnSet) -> impl Iterator<Item = usize> {
        ones(self.words[self.span(row)].iter().zip(&among.0).map(|(word, mask)| word & mask))
    }

    pub(super) fn keep_only(&mut self, row: usize, kept: &ColumnSet) {
        let span = self.span(row);
        self.words[span].iter_mut().zip(&kept.0).for_each(|(word, mask)| *word &= mask);
    }

    fn span(&self, row: usize) -> Range<usize> {
        let width = self.shape.1.div_ceil(WORD);
        row * width..(row + 1) * width
    }
}

/// The positions of the bits that are set.
pub(super) fn ones(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().filter(|&(_, word)| word != 0).flat_map(|(index, word)| {
        let rest = std::iter::successors(Some(word), |word| Some(word & (word - 1)).filter(|&rest| rest != 0));
        rest.map(move |word| index * WORD + word.trailing_zeros() as usize)
    })
}
