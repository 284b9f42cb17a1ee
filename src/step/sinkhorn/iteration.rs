//! One textbook iteration, `u = a / (K v)` and then `v = b / (K' u)`, in arithmetic that cannot overflow.

use std::sync::{Arc, OnceLock};

use crate::problem::{ROUNDING, Side, Sides};
use crate::solve::entropic::{Plan, Regularised};
use crate::solve::kernels::scaling::RowTerms;

/// One side's scalings, `u = exp(offset / eps + log)`.
///
/// The offsets are the Hungarian method's row and column minima. They carry the part that grows like `1 / eps`,
/// and cancel it exactly, so the logs keep all their digits however small eps is.
#[derive(Clone, Debug)]
pub struct Scalings {
    pub offsets: Arc<[f64]>,
    /// -inf once a line with no mass has been scaled.
    pub logs: Vec<f64>,
}

impl Scalings {
    /// `exp(offset / eps)` for each line. A line with no allowed cell needs no offset.
    pub fn of_offsets(offsets: &[f64]) -> Self {
        let finite = offsets.iter().map(|&offset| if offset.is_finite() { offset } else { 0.0 });
        Scalings { offsets: finite.collect(), logs: vec![0.0; offsets.len()] }
    }

    /// `ln u`.
    pub fn log(&self, task: &Regularised, line: usize) -> f64 {
        self.log_over(task, line, 0.0, 0.0)
    }

    /// `f = eps ln u`, for the minimised costs.
    pub fn potential(&self, task: &Regularised, line: usize) -> f64 {
        self.offsets[line] + task.epsilon * self.logs[line]
    }

    /// The log of the factor that led here from `before`.
    pub fn log_factor(&self, task: &Regularised, before: &Scalings, line: usize) -> f64 {
        self.log_over(task, line, before.offsets[line], before.logs[line])
    }

    fn log_over(&self, task: &Regularised, line: usize, offset: f64, log: f64) -> f64 {
        match self.logs[line] {
            f64::NEG_INFINITY => f64::NEG_INFINITY,
            own => ((self.offsets[line] - offset) * task.sharpness() + (own - log)).clamp(f64::MIN, f64::MAX),
        }
    }

    fn times(&self, factors: impl Iterator<Item = f64>) -> Self {
        let logs = self.logs.iter().zip(factors).map(|(log, factor)| log + factor.ln()).collect();
        Scalings { offsets: self.offsets.clone(), logs }
    }
}

/// The plan `diag(u) K diag(v)`.
pub fn plan(task: &Regularised, u: &Scalings, v: &Scalings) -> Plan {
    let rows = u.offsets.iter().zip(&u.logs).map(|(&offset, &log)| RowTerms { offset, log, potential: 0.0 });
    Plan {
        task: task.clone(),
        rows: rows.collect(),
        column_potentials: v.offsets.to_vec(),
        column_logs: v.logs.clone(),
    }
}

/// An iteration's starting point. Its outcome is worked out when first asked for.
#[derive(Clone, Debug)]
pub struct Iteration {
    /// Counts from 0.
    pub index: usize,
    pub before: Sides<Scalings>,
    outcome: OnceLock<Outcome>,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub after: Sides<Scalings>,
    /// The sums that each side had just before it was scaled.
    pub sums: Sides<Vec<f64>>,
}

impl Iteration {
    pub fn new(index: usize, before: Sides<Scalings>) -> Self {
        Iteration { index, before, outcome: OnceLock::new() }
    }

    pub fn outcome(&self, task: &Regularised) -> &Outcome {
        self.outcome.get_or_init(|| match self.index {
            0 => first(task, &self.before),
            1 if task.table.masses(Side::Columns).contains(&0.0) => after_losing_columns(task, &self.before),
            _ => fused(task, &self.before.rows, &self.before.columns),
        })
    }
}

/// Both half-steps in one pass. Every line's sum is near its mass after the first iteration, so none underflows.
fn fused(task: &Regularised, u: &Scalings, v: &Scalings) -> Outcome {
    let supply = task.table.masses(Side::Rows);
    let (rows, columns) = plan(task, u, v).sum_columns(|row, _, tally| (factor(supply[row], tally.mass), tally.mass));
    let sums = Sides { rows, columns };
    let after = Sides::from_fn(|side| scaled(task, side, side.pick(u, v), &sums[side]));
    Outcome { after, sums }
}

/// Takes each line's minimum out before summing it, so that the sum has a term of ordinary size.
fn first(task: &Regularised, before: &Sides<Scalings>) -> Outcome {
    let minima = task.minima(&before.columns.offsets);
    let reduced = Sides::from_fn(|side| Scalings::of_offsets(&minima[side]));
    let mut outcome = fused(task, &reduced.rows, &before.columns);
    let (_, sums) = plan(task, &outcome.after.rows, &reduced.columns).sum_columns(|_, _, _| (1.0, ()));
    outcome.after.columns = scaled(task, Side::Columns, &reduced.columns, &sums);
    restate_row_sums(task, &mut outcome, &reduced.rows, &before.rows);
    outcome
}

/// A row whose minimum lay in a column with no demand has just lost it, and needs a new one.
fn after_losing_columns(task: &Regularised, before: &Sides<Scalings>) -> Outcome {
    let minima = task.minima(&task.without_empty_lines(Side::Columns, |column| before.columns.offsets[column]));
    let rows = minima.rows.iter().zip(before.rows.offsets.iter());
    let raised = rows.map(|(&new, &old)| if new - old > ROUNDING * old.abs() { new } else { old });
    let reduced = Scalings::of_offsets(&raised.collect::<Vec<_>>());
    let mut outcome = fused(task, &reduced, &before.columns);
    restate_row_sums(task, &mut outcome, &reduced, &before.rows);
    outcome
}

/// Turns row sums that were taken under the scalings `used` into those under the `actual` ones.
fn restate_row_sums(task: &Regularised, outcome: &mut Outcome, used: &Scalings, actual: &Scalings) {
    for (row, sum) in outcome.sums.rows.iter_mut().enumerate() {
        *sum = (sum.ln() + actual.log_factor(task, used, row)).exp();
    }
}

fn scaled(task: &Regularised, side: Side, scalings: &Scalings, sums: &[f64]) -> Scalings {
    scalings.times(task.table.masses(side).iter().zip(sums).map(|(&mass, &sum)| factor(mass, sum)))
}

/// `mass / sum`, kept finite for a line that has nothing to scale.
fn factor(mass: f64, sum: f64) -> f64 {
    if mass > 0.0 { (mass / sum).clamp(f64::MIN_POSITIVE, f64::MAX) } else { 0.0 }
}
