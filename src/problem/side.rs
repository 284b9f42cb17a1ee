//! Rows and columns as two sides of one thing, so that logic for either is written once.

use std::ops::{Index, IndexMut};

/// The rows (sources, supplies) or the columns (targets, demands).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The rows.
    Rows,
    /// The columns.
    Columns,
}

impl Side {
    /// Rows, then columns.
    pub const BOTH: [Side; 2] = [Side::Rows, Side::Columns];

    /// The opposite side.
    pub fn other(self) -> Side {
        self.pick(Side::Columns, Side::Rows)
    }

    /// The argument that belongs to this side.
    pub(crate) fn pick<T>(self, for_rows: T, for_columns: T) -> T {
        match self {
            Side::Rows => for_rows,
            Side::Columns => for_columns,
        }
    }

    /// The `(row, column)` where line `own` of this side meets line `other` of the opposite one.
    pub(crate) fn cell(self, own: usize, other: usize) -> (usize, usize) {
        self.pick((own, other), (other, own))
    }

    /// "row" or "column".
    pub(crate) fn noun(self) -> &'static str {
        self.pick("row", "column")
    }

    /// "supply" or "demand".
    pub(crate) fn mass_noun(self) -> &'static str {
        self.pick("supply", "demand")
    }
}

/// One `T` for the rows and one for the columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides<T> {
    /// What belongs to the rows.
    pub rows: T,
    /// What belongs to the columns.
    pub columns: T,
}

impl<T> Sides<T> {
    /// Calls `make` for the rows, then for the columns.
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Sides { rows: make(Side::Rows), columns: make(Side::Columns) }
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        side.pick(&self.rows, &self.columns)
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        side.pick(&mut self.rows, &mut self.columns)
    }
}
