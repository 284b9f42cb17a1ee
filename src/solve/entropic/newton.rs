//! Damped Newton steps, for plans that have all but fallen into pieces, where scaling crawls.
//!
//! The Hessian is the Laplacian of the plan as a weighted graph, with the rows eliminated. Conjugate gradients solve
//! with it at one fused pass a product. Each step is then judged on the costs themselves, so it may be of any length.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::anchor::Anchor;
use super::ascent::{Budget, difference, is_uphill};
use super::laplacian::{Edge, Elimination};
use crate::problem::{Side, Sides};
use crate::solve::Cancelled;
use crate::solve::kernels::scaling::{add_multiple, distance, dot};

/// Conjugate gradients stop at this share of the error, or after this many products.
const FORCING: f64 = 0.02;
const MOST_PRODUCTS: usize = 100;
/// Columns are light if all of them together could hold no more than this share of the error.
const LIGHT: f64 = 0.01;
/// Less damping than this would be lost in the rounding of a product.
const LEAST_DAMPING: f64 = 1e-15;
/// The preconditioner takes every cell if there are no more than this many a line, and otherwise a sample.
const CELLS_A_LINE: usize = 24;
const SAMPLES_A_LINE: f64 = 6.0;

pub struct Newton {
    /// The damping over the error. Where the objective is flat, a step is about one over this long.
    caution: f64,
    random: Pcg64,
}

impl Default for Newton {
    fn default() -> Self {
        Newton { caution: 0.1, random: Pcg64::seed_from_u64(0) }
    }
}

impl Newton {
    /// Moves the anchor one step uphill, unless the budget runs out or rounding hides the way.
    pub fn step(&mut self, anchor: &mut Anchor, budget: &mut Budget) -> Result<(), Cancelled> {
        // Newton's model of an exponential is poor beyond a factor of two or so, where Sinkhorn's step is exact.
        if let Some(g) = anchor.after_long_scaling(1.0)
            && budget.take()?
        {
            anchor.move_to(g);
        }

        let (start, gradient) = (anchor.potentials.clone(), difference(&anchor.shares.columns, &anchor.sums));
        let (epsilon, noise) = (anchor.task.epsilon, 4.0 * anchor.resolution());
        let mut step = self.direction(anchor, &gradient, budget)?;
        self.caution /= 4.0;
        for _ in 0..40 {
            if !budget.take()? {
                break;
            }
            anchor.move_to(start.columns.iter().zip(&step).map(|(g, step)| g + epsilon * step).collect());
            let rise = |side| dot(&anchor.shares[side], &difference(&anchor.potentials[side], &start[side])) / epsilon;
            let after = difference(&anchor.shares.columns, &anchor.sums);
            if is_uphill(&step, rise(Side::Rows) + rise(Side::Columns), noise, [&gradient, &after]) {
                return Ok(());
            }
            step.iter_mut().for_each(|change| *change /= 3.0);
            self.caution = (self.caution * 4.0).min(10.0);
        }
        anchor.move_to(start.columns);
        Ok(())
    }

    /// Solves `(Hessian + damping * demand) direction = gradient` by preconditioned conjugate gradients.
    fn direction(&mut self, anchor: &Anchor, gradient: &[f64], budget: &mut Budget) -> Result<Vec<f64>, Cancelled> {
        let (shares, zeros) = (&anchor.shares, vec![0.0; gradient.len()]);
        let error = distance(gradient, &zeros);
        self.caution = self.caution.max(LEAST_DAMPING / error);
        let damping: Vec<f64> = anchor.weights().map(|weight| self.caution * error * weight).collect();
        // The sketch's own sums, not the exact ones, make its rows cancel as a Laplacian's must.
        let sums = anchor.scaled_sums(&vec![1.0; gradient.len()]);
        let diagonal = [damping.as_slice(), &vec![0.0; shares.rows.len()]].concat();
        let preconditioner = Elimination::new(&self.edges(anchor, &sums), &diagonal, &mut self.random);

        // A column too light to show in the objective could be sent anywhere unnoticed, so it only follows the others.
        let light = LIGHT * error / gradient.len() as f64;
        let pull =
            |column: usize| if shares.columns[column] + anchor.sums[column] < light { 0.0 } else { gradient[column] };
        let (mut direction, mut residual) = (zeros.clone(), Vec::from_iter((0..gradient.len()).map(pull)));
        let mut search = preconditioner.solve(&residual);
        let mut size = dot(&residual, &search);
        for _ in 0..MOST_PRODUCTS {
            if distance(&residual, &zeros) <= FORCING * error || !budget.take()? {
                break;
            }
            let through =
                anchor.sketch.multiply(&search, |row, product| shares.rows[row] * product / sums.rows[row].powi(2));
            let entry = |column: usize| {
                (sums.columns[column] * search[column] - through.columns[column]) + damping[column] * search[column]
            };
            let product: Vec<f64> = (0..search.len()).map(entry).collect();
            let length = size / dot(&search, &product);
            if !(length > 0.0 && length.is_finite()) {
                break;
            }
            add_multiple(&mut direction, length, &search);
            add_multiple(&mut residual, -length, &product);
            let mut next = preconditioner.solve(&residual);
            let next_size = dot(&residual, &next);
            add_multiple(&mut next, next_size / size, &search);
            (search, size) = (next, next_size);
        }
        Ok(direction)
    }

    /// The plan as a graph, columns first. A sampled cell is weighted up by its chance of being passed over.
    fn edges(&mut self, anchor: &Anchor, sums: &Sides<Vec<f64>>) -> Vec<Edge> {
        let (columns, mut edges) = (sums.columns.len(), Vec::new());
        let takes_all =
            anchor.sketch.dense_cells() + anchor.sketch.sparse_cells() <= CELLS_A_LINE * (sums.rows.len() + columns);
        let column_rates: Vec<f64> = sums.columns.iter().map(|sum| SAMPLES_A_LINE / sum).collect();
        anchor.sketch.for_each_row(|row, cells| {
            let share = anchor.shares.rows[row];
            // Most of a row may be in one cell, while the others are what ties it to the rest of the plan.
            let largest = cells.iter().fold(0.0, |largest, cell| cell.1.max(largest));
            let row_rate = SAMPLES_A_LINE / (share * (sums.rows[row] - f64::from(largest)).max(1e-12));
            let mut due = self.random.random::<f64>();
            for &(column, cell) in cells {
                let mass = share * f64::from(cell);
                let chance = if takes_all { 1.0 } else { (mass * (row_rate + column_rates[column as usize])).min(1.0) };
                if chance < 1.0 {
                    due -= chance;
                    if due > 0.0 {
                        continue;
                    }
                    due += 0.5 + self.random.random::<f64>();
                }
                edges.push((column as usize, columns + row, mass / chance));
            }
        });
        edges
    }
}
