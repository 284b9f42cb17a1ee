//! Bounds on the exact optimum from an iterate that is neither feasible nor optimal.
//!
//! The rounding is that of Altschuler, Weed and Rigollet (2017): shrink the lines that hold too much, then spread
//! what is missing in proportion. Where that would use a forbidden cell, augmenting paths place it instead.

use std::collections::VecDeque;

use ndarray::Array2;

use super::{Sinkhorn, plan};
use crate::problem::{Side, Sides, total};
use crate::solve::entropic::Plan;
use crate::solve::kernels::scaling::{dot, map_blocks, row_blocks};

/// Augmenting paths need the plan in memory, and on a larger table would not fit in a frame.
const MOST_CELLS_REROUTED: usize = 1 << 16;
/// A leftover below this share of the total mass is rounding.
const NEGLIGIBLE: f64 = 1e-15;

/// Two costs in the user's terms, with the exact optimum between them.
#[derive(Clone, Copy, Debug)]
pub struct Bracket {
    /// The cost of the iterate rounded to a feasible plan. `None` for a large table with forbidden cells.
    pub rounded: Option<f64>,
    /// The value of the potentials after they are made feasible, `f + g <= c`.
    pub dual: f64,
}

impl Sinkhorn {
    /// Means something only if the problem is feasible.
    pub fn bracket(&self) -> Bracket {
        *self.bracket.get_or_init(|| {
            let (task, v) = (self.task(), self.scalings(Side::Columns));
            let minima = task.minima(&task.without_empty_lines(Side::Columns, |column| v.potential(task, column)));
            let dual = Side::BOTH.into_iter().map(|side| task.weigh(side, |line| minima[side][line])).sum();
            Bracket { rounded: self.rounded_cost().map(|cost| task.signed(cost)), dual: task.signed(dual) }
        })
    }

    /// Rounds the plan that this iteration has after scaling its rows, whose column sums are already known.
    fn rounded_cost(&self) -> Option<f64> {
        let (task, outcome) = (self.task(), self.outcome());
        let (supply, demand) = (task.table.masses(Side::Rows), task.table.masses(Side::Columns));
        let mut shrunk = plan(task, &outcome.after.rows, &self.current.before.columns);
        let mut wanted = vec![0.0; demand.len()];
        for (column, (&sum, &target)) in outcome.sums.columns.iter().zip(demand).enumerate() {
            match sum > target {
                true => shrunk.column_logs[column] += (target / sum).ln(),
                false => wanted[column] = target - sum,
            }
        }
        let all_wanted = total(wanted.iter().copied()).max(f64::MIN_POSITIVE);
        let shares: Vec<f64> = wanted.iter().map(|wanted| wanted / all_wanted).collect();
        let blocks = map_blocks(row_blocks(task.table.shape()), |rows| {
            let mut cells = vec![0.0; demand.len()];
            total(rows.map(|row| {
                let kept = shrunk.fill_row(row, &mut cells);
                let costs = task.table.stored_row(row);
                dot(&cells, costs) + (supply[row] - kept.mass).max(0.0) * dot(&shares, costs)
            }))
        });
        match total(blocks) {
            cost if cost.is_finite() => Some(cost),
            _ if supply.len() * demand.len() <= MOST_CELLS_REROUTED => Partial::new(&shrunk, wanted).complete(),
            _ => None,
        }
    }
}

/// A plan that exceeds no mass, and what each line still lacks.
struct Partial<'a> {
    plan: &'a Plan,
    cells: Array2<f64>,
    lacking: Sides<Vec<f64>>,
}

impl<'a> Partial<'a> {
    fn new(plan: &'a Plan, columns: Vec<f64>) -> Self {
        let cells = plan.to_array();
        let rows = cells.rows().into_iter().zip(plan.task.table.masses(Side::Rows));
        let rows = rows.map(|(cells, supply)| supply - cells.sum()).collect();
        Partial { plan, cells, lacking: Sides { rows, columns } }
    }

    /// The cost once all the mass is placed. Wide paths go first, so that there are few of them.
    fn complete(mut self) -> Option<f64> {
        let task = &self.plan.task;
        let mut width = task.total;
        while width > NEGLIGIBLE * task.total {
            width /= 16.0;
            while self.augment(width) {}
        }
        let is_placed = self.lacking.rows.iter().sum::<f64>() <= 1e3 * NEGLIGIBLE * task.total;
        let costs =
            self.cells.indexed_iter().filter_map(|((row, column), mass)| Some(task.table.cost(row, column)? * mass));
        is_placed.then(|| total(costs))
    }

    /// Sends mass from a row that lacks it to such a column, along a shortest path of at least `width`.
    fn augment(&mut self, width: f64) -> bool {
        let Some(path) = self.find_path(width) else { return false };
        let (column, row) = (path[0].1, path[path.len() - 1].0);
        let ends = self.lacking.rows[row].min(self.lacking.columns[column]);
        let amount = path.iter().skip(1).step_by(2).fold(ends, |amount, &cell| amount.min(self.cells[cell]));
        for (place, &cell) in path.iter().enumerate() {
            self.cells[cell] += if place % 2 == 0 { amount } else { -amount };
        }
        self.lacking.rows[row] -= amount;
        self.lacking.columns[column] -= amount;
        true
    }

    /// The path's cells from the column back to the row. They gain and lose in turn.
    fn find_path(&self, width: f64) -> Option<Vec<(usize, usize)>> {
        let (table, (rows, columns)) = (&self.plan.task.table, self.cells.dim());
        let is_start = |row: usize| self.lacking.rows[row] >= width;
        let mut queue: VecDeque<usize> = (0..rows).filter(|&row| is_start(row)).collect();
        let mut reached_from = Sides { rows: vec![None; rows], columns: vec![None; columns] };
        while let Some(row) = queue.pop_front() {
            let allowed = || (0..columns).filter(move |&column| table.cost(row, column).is_some());
            if let Some(end) = allowed().find(|&column| self.lacking.columns[column] >= width) {
                let (mut path, mut row) = (vec![(row, end)], row);
                while let Some(column) = reached_from.rows[row] {
                    path.push((row, column));
                    row = reached_from.columns[column]?;
                    path.push((row, column));
                }
                return Some(path);
            }
            for column in allowed() {
                if reached_from.columns[column].is_some() {
                    continue;
                }
                reached_from.columns[column] = Some(row);
                for donor in (0..rows).filter(|&donor| self.cells[(donor, column)] >= width && !is_start(donor)) {
                    if reached_from.rows[donor].is_none() {
                        reached_from.rows[donor] = Some(column);
                        queue.push_back(donor);
                    }
                }
            }
        }
        None
    }
}
