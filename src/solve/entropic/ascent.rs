//! What both searches share. They climb the dual objective as a function of the columns' log scalings: it is
//! concave, and its gradient is each column's demand less its sum.

use crate::solve::kernels::scaling::dot;
use crate::solve::{Cancelled, Progress};

/// Counts iterations, each one pass over the plan, and reports on them.
pub struct Budget {
    pub spent: usize,
    pub limit: usize,
    /// The error at which the work is all done.
    pub tolerance: f64,
    pub progress: Progress,
}

impl Budget {
    /// Takes one iteration, unless none is left.
    pub fn take(&mut self) -> Result<bool, Cancelled> {
        self.progress.check()?;
        let is_left = self.spent < self.limit;
        self.spent += usize::from(is_left);
        Ok(is_left)
    }

    pub fn is_spent(&self) -> bool {
        self.spent >= self.limit
    }

    /// Progress is the share of the tolerance's digits that have been won. It never goes back.
    pub fn report(&self, error: f64) {
        let done = error.min(1.0).ln() / self.tolerance.min(0.5).ln();
        // A cancellation is noticed by the next `take`.
        self.progress.report(done.max(self.progress.fraction())).ok();
    }
}

/// Watches for an error that has stopped falling.
pub struct Streak {
    /// The error when it last halved.
    pub record: f64,
    waited: usize,
}

impl Default for Streak {
    fn default() -> Self {
        Streak { record: f64::INFINITY, waited: 0 }
    }
}

impl Streak {
    /// The number of steps since the error last halved.
    pub fn note(&mut self, error: f64) -> usize {
        (self.record, self.waited) =
            if error < self.record / 2.0 { (error, 0) } else { (self.record, self.waited + 1) };
        self.waited
    }
}

pub fn difference(left: &[f64], right: &[f64]) -> Vec<f64> {
    left.iter().zip(right).map(|(left, right)| left - right).collect()
}

/// The textbook's step for one column, `ln(demand / sum)`, kept finite.
pub fn scaling_step(demand: f64, sum: f64) -> f64 {
    if demand > 0.0 { (demand / sum.max(f64::MIN_POSITIVE)).ln() } else { 0.0 }
}

/// Whether a step went uphill, given the rise in the objective and the gradients at its two ends.
///
/// Near the top the rise is lost in its own rounding, `noise`, while the slopes still have their digits.
pub fn is_uphill(step: &[f64], rise: f64, noise: f64, [before, after]: [&[f64]; 2]) -> bool {
    let (first_slope, last_slope) = (dot(before, step), dot(after, step));
    last_slope >= 0.0
        || rise > noise + 1e-3 * first_slope.max(0.0)
        || (rise > -noise && last_slope > -0.8 * first_slope)
}
