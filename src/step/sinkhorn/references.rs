//! The values that a run is compared with: the exact optimum, and the limit that it is heading for.

use super::Sinkhorn;
use crate::problem::Value;
use crate::solve::{Cancelled, Options, Progress, Solution, SolveError, entropic, solve_exactly};

/// The limit is solved more closely than any run that is compared with it, where rounding allows.
const LIMIT_TOLERANCE: f64 = 1e-11;
/// A limit whose marginal error is above this says nothing useful.
const USABLE_ERROR: f64 = 1e-7;

#[derive(Debug)]
pub struct References {
    optimum: Option<Value>,
    /// The limit's dual objective, for the minimised costs.
    limit: Option<f64>,
}

impl Sinkhorn {
    pub fn has_references(&self) -> bool {
        self.run.references.get().is_some()
    }

    /// Solves for the references, which every step of the run then shares.
    pub fn solve_references(&self, progress: &Progress) -> Result<(), Cancelled> {
        let problem = self.task().table.problem();
        let optimum = match answer(solve_exactly(problem, progress))? {
            Some(Solution::Optimal(optimum)) => Some(optimum.cost),
            _ => None,
        };
        let (epsilon, tolerance) = (Some(self.task().epsilon), Some(LIMIT_TOLERANCE));
        let options = Options { epsilon, tolerance, progress: progress.clone(), ..Options::default() };
        let limit = match answer(entropic::solve(problem, &options))? {
            Some(Solution::Converged(limit) | Solution::NotConverged(limit)) => {
                (limit.marginal_error <= USABLE_ERROR).then(|| limit.dual_objective())
            }
            _ => None,
        };
        self.run.references.get_or_init(|| References { optimum, limit });
        Ok(())
    }

    /// The exact optimum, once the references are known.
    pub fn optimum(&self) -> Option<&Value> {
        self.run.references.get()?.optimum.as_ref()
    }

    /// `KL(limit || iterate)` between the two as distributions, once the references are known.
    ///
    /// Both are scalings of one kernel, so it is the gap between their dual objectives, over `eps * total`.
    pub fn divergence_from_limit(&self) -> Option<f64> {
        let (task, limit) = (self.task(), self.run.references.get()?.limit?);
        let own = match self.scaled_side() {
            Some(_) => self.dual_objective(),
            None => task.total * self.gibbs().potential(task, 0),
        };
        Some(((limit - own) / task.total * task.sharpness()).max(0.0))
    }
}

/// A reference that cannot be had is left out, since the run is worth showing without it.
fn answer(result: Result<Solution, SolveError>) -> Result<Option<Solution>, Cancelled> {
    match result {
        Err(SolveError::Cancelled(cancelled)) => Err(cancelled),
        other => Ok(other.ok()),
    }
}
