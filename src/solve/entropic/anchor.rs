//! The plan at one choice of column potentials: its exact sums, and a sketch of it to search near it.

use super::Regularised;
use super::ascent::scaling_step;
use super::sketch::{Sketch, Writer};
use crate::problem::{Side, Sides};
use crate::solve::kernels::scaling::{
    ColumnTerms, RowTerms, Threshold, add_multiple, add_up, distance, exponentiate, map_blocks,
};
use crate::solve::kernels::scan;

/// A smaller share of the mass is raised to this, so that its line fits in single precision.
const LEAST_SHARE: f64 = 1e-20;

/// The plan `a b exp((f + g - c) / eps)` for shares `a` and `b` of the mass, where `f` makes every row right.
pub struct Anchor {
    pub task: Regularised,
    pub shares: Sides<Vec<f64>>,
    /// `f` and `g`, finite even for a line with no mass.
    pub potentials: Sides<Vec<f64>>,
    /// The column sums, taken from the costs in double precision.
    pub sums: Vec<f64>,
    /// Each row over its own sum.
    pub sketch: Sketch,
    /// The sketch may drop a cell that is below this much of the shares of both its lines.
    pub negligible: f64,
    log_demand: Vec<f64>,
}

impl Anchor {
    /// An anchor that has yet to be moved to its first place.
    pub fn new(task: Regularised) -> Self {
        let share = |&mass: &f64| if mass > 0.0 { (mass / task.total).max(LEAST_SHARE) } else { 0.0 };
        let shares: Sides<Vec<f64>> = Sides::from_fn(|side| task.table.masses(side).iter().map(share).collect());
        let log_demand = shares.columns.iter().map(|share| share.ln()).collect();
        let (sketch, potentials) = (Sketch::new(task.table.shape()), Sides::default());
        Anchor { task, shares, potentials, sums: Vec::new(), sketch, negligible: 0.0, log_demand }
    }

    /// One pass over the costs.
    pub fn move_to(&mut self, g: Vec<f64>) {
        let Anchor { task, shares, log_demand, sketch, negligible, .. } = self;
        let (live, width) = (task.without_empty_lines(Side::Columns, |column| g[column]), g.len());
        let columns = ColumnTerms { potentials: &live, logs: log_demand, sharpness: task.sharpness() };
        let fill = |mut writer: Writer| {
            let (mut cells, mut sums) = (vec![0.0; width], vec![0.0; width]);
            let f = writer.rows().map(|row| {
                let share = shares.rows[row];
                if share == 0.0 {
                    return 0.0;
                }
                let costs = task.costs(row);
                let terms = RowTerms { offset: scan::least(&costs, &live), ..RowTerms::default() };
                let tally = exponentiate([&costs, task.table.stored_row(row + 1)], terms, columns, &mut cells);
                let sum = tally.mass.clamp(f64::MIN_POSITIVE, f64::MAX);
                add_multiple(&mut sums, share / sum, &cells);
                let threshold = Threshold { least: *negligible * sum, reach: share.recip(), masses: &shares.columns };
                writer.push(row, &cells, sum.recip(), threshold);
                terms.offset - task.epsilon * sum.ln()
            });
            (f.collect(), sums)
        };
        let (f, sums) = add_up(map_blocks(sketch.rewrite(), fill));
        (self.potentials, self.sums) = (Sides { rows: f, columns: g }, sums);
    }

    /// The L1 error of the columns.
    pub fn error(&self) -> f64 {
        distance(&self.sums, &self.shares.columns)
    }

    /// How much each column matters: the larger of its demand and its sum.
    pub fn weights(&self) -> impl Iterator<Item = f64> {
        self.shares.columns.iter().zip(&self.sums).map(|(share, sum)| share.max(*sum))
    }

    /// The error that rounding the potentials alone can cause.
    pub fn resolution(&self) -> f64 {
        let lines = Side::BOTH.into_iter().flat_map(|side| self.shares[side].iter().zip(&self.potentials[side]));
        let size: f64 = lines.map(|(share, potential)| share * potential.abs()).sum();
        f64::EPSILON * (size * self.task.sharpness() + 16.0)
    }

    /// The column potentials after scaling each column by `e^step`.
    pub fn stepped(&self, steps: &[f64]) -> Vec<f64> {
        self.potentials.columns.iter().zip(steps).map(|(g, step)| g + self.task.epsilon * step).collect()
    }

    /// The column potentials after a textbook half-step, if that would scale some column by more than `e^least`.
    pub fn after_long_scaling(&self, least: f64) -> Option<Vec<f64>> {
        let columns = self.shares.columns.iter().zip(&self.sums);
        let steps: Vec<f64> = columns.map(|(&demand, &sum)| scaling_step(demand, sum)).collect();
        steps.iter().any(|step| step.abs() > least).then(|| self.stepped(&steps))
    }

    /// The sketch with its columns multiplied by `scalings` and its rows then made right: each row's sum before
    /// that, over its share, and the column sums after.
    pub fn scaled_sums(&self, scalings: &[f64]) -> Sides<Vec<f64>> {
        let mut sums = self.sketch.multiply(scalings, |row, sum| self.shares.rows[row] / sum.max(f64::MIN_POSITIVE));
        sums.columns.iter_mut().zip(scalings).for_each(|(sum, scaling)| *sum *= scaling);
        sums
    }
}
