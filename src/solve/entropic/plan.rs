//! A plan `diag(u) K diag(v)`, derived a row at a time and never stored.

use ndarray::Array2;

use super::Regularised;
use crate::problem::{Side, Sides};
use crate::solve::kernels::scaling::{
    ColumnTerms, RowTally, RowTerms, add_multiple, add_up, exponentiate, map_blocks, row_blocks,
};

/// The plan `exp((f + g - c) / eps)`, with `f` and `g` in the parts that [`RowTerms`] describes.
#[derive(Clone, Debug)]
pub struct Plan {
    pub task: Regularised,
    pub rows: Vec<RowTerms>,
    pub column_potentials: Vec<f64>,
    pub column_logs: Vec<f64>,
}

impl Plan {
    /// The plan of two whole potentials, which are -inf for a line with no mass.
    pub fn of_potentials(task: &Regularised, Sides { rows: f, columns: g }: &Sides<Vec<f64>>) -> Self {
        let rows = f.iter().map(|&potential| RowTerms { potential, ..RowTerms::default() }).collect();
        Plan { task: task.clone(), rows, column_potentials: g.to_vec(), column_logs: vec![0.0; g.len()] }
    }

    /// `ln P` in one cell: -inf where the cell is empty, and finite far beyond the range of `P` itself.
    pub fn log(&self, row: usize, column: usize) -> f64 {
        let terms = self.rows[row];
        let logs = terms.log + self.column_logs[column];
        let Some(cost) = self.task.table.cost(row, column).filter(|_| logs > f64::NEG_INFINITY) else {
            return f64::NEG_INFINITY;
        };
        ((terms.potential + self.column_potentials[column]) - (cost - terms.offset)) * self.task.sharpness() + logs
    }

    /// Fills `cells` with one row.
    pub fn fill_row(&self, row: usize, cells: &mut [f64]) -> RowTally {
        let (potentials, logs) = (&self.column_potentials, &self.column_logs);
        let columns = ColumnTerms { potentials, logs, sharpness: self.task.sharpness() };
        exponentiate([&self.task.costs(row), self.task.table.stored_row(row + 1)], self.rows[row], columns, cells)
    }

    /// Every cell, dummies included.
    pub fn to_array(&self) -> Array2<f64> {
        let mut cells = Array2::zeros(self.task.table.shape());
        for (row, mut cells) in cells.rows_mut().into_iter().enumerate() {
            self.fill_row(row, cells.as_slice_mut().expect("a new array is in row order"));
        }
        cells
    }

    /// One fused pass. `visit` sees each row with its sums, and answers with a weight and whatever it wants kept.
    /// The weighted row joins the column sums while it is still in cache.
    pub fn sum_columns<T: Send>(
        &self,
        visit: impl Fn(usize, &[f64], RowTally) -> (f64, T) + Sync,
    ) -> (Vec<T>, Vec<f64>) {
        let columns = self.task.table.count(Side::Columns);
        add_up(map_blocks(row_blocks(self.task.table.shape()), |rows| {
            let (mut cells, mut sums) = (vec![0.0; columns], vec![0.0; columns]);
            let kept = rows.map(|row| {
                let tally = self.fill_row(row, &mut cells);
                let (weight, kept) = visit(row, &cells, tally);
                add_multiple(&mut sums, weight, &cells);
                kept
            });
            (kept.collect(), sums)
        }))
    }
}
