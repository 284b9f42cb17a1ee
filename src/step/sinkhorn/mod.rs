//! Sinkhorn scaling, a half-step at a time: the plain textbook iteration, rows first from `v = 1`.

mod bracket;
mod iteration;
mod kernel;
mod outlook;
mod references;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::{Arc, OnceLock};

pub use bracket::Bracket;
pub use iteration::Scalings;
use iteration::{Iteration, Outcome, plan};
pub use kernel::{Losses, Projection};
pub use outlook::Outlook;
use references::References;

use super::{Milestone, StepKind, Stepper};
use crate::problem::{Problem, Side, Sides};
use crate::solve::entropic::{Measurement, Plan, Regularised};
use crate::solve::kernels::scaling::distance;
use crate::solve::{Progress, Shortfall, shortfall};

/// Where a run stops unless told otherwise. Plain scaling can need millions of iterations.
pub const DEFAULT_STEPPED_ITERATIONS: usize = 10_000;
/// An infeasible run goes on for long enough to show rows and columns undoing each other's work.
const INFEASIBLE_ITERATIONS: usize = 5;
/// A kernel entry above `e^this` is too near overflow to be summed as a plan.
const LARGEST_STARTING_LOG: f64 = 300.0;

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The measured marginal error is within the tolerance.
    Converged,
    /// The iterations ran out first.
    Capped,
    /// No plan exists: see [`Sinkhorn::shortfall`].
    Infeasible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Scale the side whose turn it is.
    Scale,
    Finish(Ending),
}

/// What every step of a run shares.
#[derive(Debug)]
struct Run {
    task: Regularised,
    tolerance: f64,
    max_iterations: usize,
    /// The row and column minima of the costs.
    minima: Sides<Vec<f64>>,
    shortfall: OnceLock<Option<Shortfall>>,
    losses: OnceLock<Losses>,
    gibbs: OnceLock<Scalings>,
    references: OnceLock<References>,
}

/// The state after some half-steps.
#[derive(Clone, Debug)]
pub struct Sinkhorn {
    run: Arc<Run>,
    half_steps: usize,
    ending: Option<Ending>,
    /// The iteration that the last half-step belongs to; at the start, the first.
    current: Iteration,
    /// The one after it, whose row sums are the error that scaling the columns leaves.
    following: OnceLock<Iteration>,
    measurement: OnceLock<Measurement>,
    bracket: OnceLock<Bracket>,
}

impl Sinkhorn {
    pub fn new(problem: &Problem, epsilon: f64, tolerance: f64, max_iterations: usize) -> Self {
        let task = Regularised::new(problem, epsilon);
        let zeros = Sides::from_fn(|side| vec![0.0; task.table.count(side)]);
        let minima = task.minima(&zeros.columns);
        let mut start = Sides::from_fn(|side| Scalings::of_offsets(&zeros[side]));
        // The first half-step cancels any constant factor, so a kernel that would overflow is divided by its peak.
        let over_peak = kernel::over_peak(&minima.rows);
        if -over_peak.log(&task, 0) > LARGEST_STARTING_LOG {
            start.rows = over_peak;
        }
        let (shortfall, losses, gibbs, references) = Default::default();
        let run = Run { task, tolerance, max_iterations, minima, shortfall, losses, gibbs, references };
        Sinkhorn::at(Arc::new(run), 0, None, Iteration::new(0, start))
    }

    fn at(run: Arc<Run>, half_steps: usize, ending: Option<Ending>, current: Iteration) -> Self {
        let (following, measurement, bracket) = Default::default();
        Sinkhorn { run, half_steps, ending, current, following, measurement, bracket }
    }

    pub fn task(&self) -> &Regularised {
        &self.run.task
    }

    pub fn tolerance(&self) -> f64 {
        self.run.tolerance
    }

    /// The number of iterations begun. Each is a row scaling and then a column scaling.
    pub fn iterations(&self) -> usize {
        self.half_steps.div_ceil(2)
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn kind(&self) -> StepKind {
        match (self.ending, self.scaled_side()) {
            (Some(_), _) => StepKind::Done,
            (None, None) => StepKind::Start,
            (None, Some(side)) => side.pick(StepKind::ScaleRows, StepKind::ScaleColumns),
        }
    }

    /// The side that the last half-step scaled.
    pub fn scaled_side(&self) -> Option<Side> {
        (self.half_steps > 0).then(|| self.next_side().other())
    }

    fn next_side(&self) -> Side {
        Side::BOTH[self.half_steps % 2]
    }

    /// `u` for the rows, or `v` for the columns.
    pub fn scalings(&self, side: Side) -> &Scalings {
        match (self.scaled_side(), side) {
            (None, _) | (Some(Side::Rows), Side::Columns) => &self.current.before[side],
            _ => &self.outcome().after[side],
        }
    }

    /// `diag(u) K diag(v)`.
    pub fn plan(&self) -> Plan {
        plan(self.task(), self.scalings(Side::Rows), self.scalings(Side::Columns))
    }

    /// The sums that `side` had when this iteration came to scale it.
    pub fn sums_before_scaling(&self, side: Side) -> &[f64] {
        &self.outcome().sums[side]
    }

    /// The log of the factor by which this iteration multiplies a line.
    pub fn log_factor(&self, side: Side, line: usize) -> f64 {
        self.outcome().after[side].log_factor(self.task(), &self.current.before[side], line)
    }

    /// The side that the next half-step scales, and the factor for each of its lines. `None` if the run ends first.
    pub fn next_factors(&self) -> Option<(Side, Vec<f64>)> {
        if self.ending.is_some() || self.next_move() != Move::Scale {
            return None;
        }
        let (side, mut next) = (self.next_side(), self.clone());
        next.apply(&Move::Scale);
        Some((side, (0..self.task().table.count(side)).map(|line| next.log_factor(side, line).exp()).collect()))
    }

    /// The plan's sums, cost and entropy, measured on the whole table.
    pub fn measurement(&self) -> &Measurement {
        self.measurement.get_or_init(|| Measurement::of(&self.plan()))
    }

    /// Why the problem has no plan, if it has none.
    pub fn shortfall(&self) -> Option<&Shortfall> {
        let find = || shortfall(self.task().table.problem(), &Progress::default()).expect("nobody can cancel it");
        self.run.shortfall.get_or_init(find).as_ref()
    }

    /// `a·f + b·g` for the minimised costs. Every half-step raises it, towards the objective of the limit.
    fn dual_objective(&self) -> f64 {
        let task = self.task();
        Side::BOTH.into_iter().map(|side| task.weigh(side, |line| self.scalings(side).potential(task, line))).sum()
    }

    fn outcome(&self) -> &Outcome {
        self.current.outcome(self.task())
    }

    fn following(&self) -> &Iteration {
        self.following.get_or_init(|| Iteration::new(self.current.index + 1, self.outcome().after.clone()))
    }

    /// The L1 errors, from sums that the iteration needs anyway. The side just scaled has none.
    fn errors(&self) -> Sides<f64> {
        let error = |side, sums: &[f64]| distance(sums, self.task().table.masses(side));
        match self.scaled_side() {
            None => Sides::from_fn(|side| error(side, &self.measurement().sums[side])),
            Some(Side::Rows) => Sides { rows: 0.0, columns: error(Side::Columns, &self.outcome().sums.columns) },
            Some(Side::Columns) => {
                Sides { rows: error(Side::Rows, &self.following().outcome(self.task()).sums.rows), columns: 0.0 }
            }
        }
    }

    /// The error that the tolerance bounds.
    fn relative_error(&self) -> f64 {
        let errors = self.errors();
        (errors.rows + errors.columns) / self.task().total
    }

    fn next_move(&self) -> Move {
        let (tolerance, whole_iterations) = (self.tolerance(), self.half_steps / 2);
        let ending = match self.next_side() {
            Side::Columns => return Move::Scale,
            _ if self.half_steps > 0
                && self.relative_error() <= tolerance
                && self.measurement().is_within(tolerance) =>
            {
                Some(Ending::Converged)
            }
            _ => (whole_iterations >= self.run.max_iterations).then_some(Ending::Capped),
        };
        let is_due = whole_iterations == INFEASIBLE_ITERATIONS || (self.half_steps == 0 && self.has_barred_line());
        if (ending.is_some() || is_due) && self.shortfall().is_some() {
            return Move::Finish(Ending::Infeasible);
        }
        ending.map_or(Move::Scale, Move::Finish)
    }

    /// Whether a line with mass has no allowed cell, so that it cannot be scaled even once.
    fn has_barred_line(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.task().weigh(side, |line| self.run.minima[side][line]) == f64::INFINITY)
    }
}

impl Stepper for Sinkhorn {
    type Decision = Move;

    fn decide(&mut self) -> Move {
        self.next_move()
    }

    fn apply(&mut self, decision: &Move) {
        if let Move::Finish(ending) = decision {
            self.ending = Some(*ending);
            return;
        }
        if self.scaled_side() == Some(Side::Columns) {
            self.following();
            self.current = self.following.take().expect("it has just been made");
        }
        self.half_steps += 1;
        (self.measurement, self.bracket) = Default::default();
    }

    fn milestone(&self) -> Milestone {
        let objective = if self.half_steps > 0 { self.task().signed(self.dual_objective()) } else { f64::NAN };
        Milestone { kind: self.kind(), errors: self.errors(), objective }
    }

    /// As short as lets the checkpoints of 100,000 steps fit in one and a half tables plus 32 MB.
    fn checkpoint_interval(&self) -> usize {
        let (rows, columns) = self.task().table.shape();
        let room = 3 * rows * columns / 2 + (32 << 20) / size_of::<f64>();
        (100_000 * (rows + columns)).div_ceil(room).max(16)
    }

    fn checkpoint(&self) -> Self {
        let current = Iteration::new(self.current.index, self.current.before.clone());
        Sinkhorn::at(self.run.clone(), self.half_steps, self.ending, current)
    }

    fn fraction_done(&self) -> f64 {
        let by_error = self.relative_error().min(1.0).ln() / self.tolerance().min(0.5).ln();
        by_error.max(self.iterations() as f64 / self.run.max_iterations as f64)
    }
}
