//! The kernel `K = exp(-c / eps)`: what storing it would lose, and the run as projections of its Gibbs distribution.

use super::{Scalings, Sinkhorn, plan};
use crate::problem::{Side, Sides};
use crate::solve::entropic::Plan;
use crate::solve::kernels::scaling::{map_blocks, row_blocks};
use crate::solve::kernels::scan;

/// In `f64`, `e^x` is zero below the first of these and infinite above the second.
const UNDERFLOW: f64 = -745.13;
const OVERFLOW: f64 = 709.78;

/// What a kernel stored as plain `f64` would get wrong.
#[derive(Debug, Default)]
pub struct Losses {
    /// The number of allowed cells that would be zero.
    pub underflows: usize,
    /// The number that would be infinite.
    pub overflows: usize,
    /// The lines with mass whose every allowed cell would be zero.
    pub lines: Sides<Vec<usize>>,
}

impl Losses {
    /// Whether an allowed cell with this `ln K` is lost.
    pub fn includes(log_kernel: f64) -> bool {
        !(UNDERFLOW..=OVERFLOW).contains(&log_kernel)
    }
}

/// A half-step in the primal form: the lines of a plan, each multiplied by a factor.
pub struct Projection {
    pub from: Plan,
    pub side: Side,
    pub log_factors: Vec<f64>,
}

impl Projection {
    /// `KL(after || before)` between distributions. By Pythagoras, `KL(limit || iterate)` falls by exactly this.
    pub fn length(&self) -> f64 {
        let task = &self.from.task;
        (task.weigh(self.side, |line| self.log_factors[line]) / task.total).max(0.0)
    }
}

/// The row scalings that divide the kernel by its largest entry.
pub(super) fn over_peak(row_minima: &[f64]) -> Scalings {
    Scalings::of_offsets(&vec![row_minima.iter().copied().fold(f64::INFINITY, f64::min); row_minima.len()])
}

impl Sinkhorn {
    /// The least cost to minimise in a row; +inf if it has no allowed cell.
    pub fn row_minimum(&self, row: usize) -> f64 {
        self.run.minima.rows[row]
    }

    /// The kernel over its largest entry.
    pub fn kernel_shape(&self) -> Plan {
        self.scaled_kernel(&over_peak(&self.run.minima.rows))
    }

    /// `K / Z`, where `Z` is the sum of the kernel, times the total mass.
    pub fn gibbs_plan(&self) -> Plan {
        self.scaled_kernel(self.gibbs())
    }

    /// The last half-step as a projection. The first one starts from [`Self::gibbs_plan`].
    pub fn projection(&self) -> Option<Projection> {
        let (task, side, before) = (self.task(), self.scaled_side()?, &self.current.before);
        let u = match side {
            Side::Rows if self.current.index == 0 => self.gibbs(),
            Side::Rows => &before.rows,
            Side::Columns => self.scalings(Side::Rows),
        };
        let factor = |line| self.scalings(side).log_factor(task, side.pick(u, &before.columns), line);
        let log_factors = (0..task.table.count(side)).map(factor).collect();
        Some(Projection { from: plan(task, u, &before.columns), side, log_factors })
    }

    pub fn losses(&self) -> &Losses {
        self.run.losses.get_or_init(|| {
            let task = self.task();
            let (too_dear, too_cheap) = (-UNDERFLOW * task.epsilon, -OVERFLOW * task.epsilon);
            let is_lost = |cost: f64| (cost > too_dear) & (cost < f64::INFINITY);
            let unseen = || vec![f64::INFINITY; task.table.count(Side::Columns)];
            let blocks = map_blocks(row_blocks(task.table.shape()), |rows| {
                let (mut losses, mut minima) = (Losses::default(), unseen());
                for costs in rows.map(|row| task.costs(row)) {
                    losses.underflows += costs.iter().filter(|&&cost| is_lost(cost)).count();
                    losses.overflows += costs.iter().filter(|&&cost| cost < too_cheap).count();
                    scan::lower_to(&mut minima, &costs, 0.0);
                }
                (losses, minima)
            });
            let (mut losses, mut column_minima) = (Losses::default(), unseen());
            for (block, minima) in blocks {
                losses.underflows += block.underflows;
                losses.overflows += block.overflows;
                scan::lower_to(&mut column_minima, &minima, 0.0);
            }
            losses.lines = Sides::from_fn(|side| {
                let (minima, masses) = (side.pick(&self.run.minima.rows, &column_minima), task.table.masses(side));
                (0..masses.len()).filter(|&line| masses[line] > 0.0 && is_lost(minima[line])).collect()
            });
            losses
        })
    }

    /// The row scalings of the Gibbs plan, which are all the same.
    pub(super) fn gibbs(&self) -> &Scalings {
        self.run.gibbs.get_or_init(|| {
            let (_, sums) = self.kernel_shape().sum_columns(|_, _, _| (1.0, ()));
            let mut scalings = over_peak(&self.run.minima.rows);
            scalings.logs.fill((self.task().total / sums.iter().sum::<f64>().max(1.0)).ln());
            scalings
        })
    }

    fn scaled_kernel(&self, u: &Scalings) -> Plan {
        plan(self.task(), u, &Scalings::of_offsets(&vec![0.0; self.task().table.count(Side::Columns)]))
    }
}
