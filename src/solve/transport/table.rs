//! The dense table as the simplex reads it: some of its lines, through one of three views.

use std::ops::Range;

use rayon::prelude::*;

use super::basis::Arc;
use crate::problem::{Side, Sides, add_with_error};
use crate::solve::kernels::PARALLEL_CELLS;
use crate::solve::kernels::pricing;
use crate::solve::rows::CostRows;
use crate::solve::{Cancelled, Progress};

/// A pass is shared among threads in at most this many bands, of about as many rows or more.
const BANDS: usize = 16;

const SAMPLE_CELLS: usize = 256;

#[derive(Clone, Copy)]
pub enum View<'a> {
    Costs,
    /// Every allowed cell costs nothing.
    Allowed,
    /// `c - f - g` at these heights of the nodes, rounded only once.
    Reduced(&'a [f64]),
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub costs: &'a CostRows<'a>,
    /// The problem's line for each row and column here. A line past the problem's last is a dummy.
    pub lines: &'a Sides<Vec<usize>>,
    /// What every cost is multiplied by first.
    pub scale: f64,
    pub view: View<'a>,
    pub progress: &'a Progress,
}

impl Table<'_> {
    pub fn shape(&self) -> (usize, usize) {
        (self.lines.rows.len(), self.lines.columns.len())
    }

    pub fn has_dummy(&self, side: Side) -> bool {
        let (rows, columns) = self.costs.shape();
        self.lines[side].last() == Some(&side.pick(rows, columns))
    }

    pub fn arc<N>(&self, row: usize, column: usize, cost: N) -> Arc<N> {
        Arc { from: row as u32, to: (self.shape().0 + column) as u32, cost }
    }

    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> f64 {
        let (rows, columns) = self.costs.shape();
        let (line, other) = (self.lines.rows[row], self.lines.columns[column]);
        let cost = if line < rows && other < columns { self.scale * self.costs.cell(line, other) } else { 0.0 };
        match self.view {
            View::Costs => cost,
            View::Allowed => flattened(cost),
            View::Reduced(heights) => reduced(cost, heights[row], heights[self.shape().0 + column]),
        }
    }

    /// All the costs, or a few hundred from all over the table.
    pub fn sample(self) -> impl Iterator<Item = f64> {
        let (rows, columns) = self.shape();
        (0..SAMPLE_CELLS.min(rows * columns)).map(move |index| match SAMPLE_CELLS < rows * columns {
            true => self.cell(index * rows / SAMPLE_CELLS, scattered(index, columns)),
            false => self.cell(index / columns, index % columns),
        })
    }

    /// Folds each band of rows into a state of its own, and returns the states in order.
    pub fn fold_bands<T: Send>(
        &self,
        start: impl Fn() -> T + Sync,
        visit: impl Fn(&mut T, usize, &[f64]) + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        let (rows, columns) = self.shape();
        let is_prefix = self.lines.columns[columns - 1] == columns - 1;
        let fold = |band: Range<usize>| {
            let (mut state, mut buffers) = (start(), <[Vec<f64>; 2]>::default());
            for row in band {
                self.progress.check()?;
                visit(&mut state, row, self.row(row, is_prefix, &mut buffers));
            }
            Ok(state)
        };
        if rows * columns < PARALLEL_CELLS {
            return Ok(vec![fold(0..rows)?]);
        }
        let bands = BANDS.min(rows.div_ceil(BANDS));
        (0..bands).into_par_iter().map(|band| fold(band * rows / bands..(band + 1) * rows / bands)).collect()
    }

    fn row<'b>(&'b self, row: usize, is_prefix: bool, [computed, shown]: &'b mut [Vec<f64>; 2]) -> &'b [f64] {
        let (line, columns) = (self.lines.rows[row], &self.lines.columns);
        let stored = if line < self.costs.shape().0 { self.costs.row(line, computed) } else { &[] };
        if is_prefix && stored.len() >= columns.len() && self.scale == 1.0 && matches!(self.view, View::Costs) {
            return &stored[..columns.len()];
        }
        shown.clear();
        if is_prefix {
            shown.extend_from_slice(stored);
            shown.resize(columns.len(), 0.0);
        } else {
            shown.extend(columns.iter().map(|&column| stored.get(column).copied().unwrap_or(0.0)));
        }
        if self.scale != 1.0 {
            shown.iter_mut().for_each(|cost| *cost *= self.scale);
        }
        match self.view {
            View::Costs => {}
            View::Allowed => shown.iter_mut().for_each(|cost| *cost = flattened(*cost)),
            View::Reduced(heights) => {
                for (cost, &height) in shown.iter_mut().zip(&heights[self.shape().0..]) {
                    *cost = reduced(*cost, heights[row], height);
                }
            }
        }
        shown
    }

    /// The highest `g` with `f + g <= c`, given each row's `f` from its number and costs.
    /// It is +inf for a column with no allowed cell.
    pub fn fit_columns(&self, f: impl Fn(usize, &[f64]) -> f64 + Sync) -> Result<Vec<f64>, Cancelled> {
        let unbounded = || vec![f64::INFINITY; self.shape().1];
        let bands = self.fold_bands(unbounded, |potentials, row, costs| {
            pricing::lower_to_fit(costs, f(row, costs), potentials);
        })?;
        let lower = |mut lowest: Vec<f64>, band: Vec<f64>| {
            pricing::lower_to_fit(&band, 0.0, &mut lowest);
            lowest
        };
        Ok(bands.into_iter().reduce(lower).expect("a table has a row"))
    }
}

/// The `index`-th of a sequence that spreads evenly over `0..count`: multiples of the golden ratio, modulo 1.
pub fn scattered(index: usize, count: usize) -> usize {
    ((u64::from((index as u32).wrapping_mul(0x9E37_79B9)) * count as u64) >> 32) as usize
}

#[inline]
fn flattened(cost: f64) -> f64 {
    if cost < f64::INFINITY { 0.0 } else { cost }
}

#[inline]
fn reduced(cost: f64, row_height: f64, column_height: f64) -> f64 {
    let (partial, first_error) = add_with_error(cost, -row_height);
    let (sum, second_error) = add_with_error(partial, column_height);
    if sum.is_finite() { sum + (first_error + second_error) } else { f64::INFINITY }
}
