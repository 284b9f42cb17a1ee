//! How a solve, or a run that has reached its last step, came out.

use crate::explain::Walkthrough;
use crate::solve::{Cancelled, Progress, Solution, shortfall};
use crate::step::StepKind;
use crate::step::sinkhorn::{self, Sinkhorn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Optimal,
    Converged,
    Infeasible,
    NotConverged,
}

impl From<&Solution> for Ending {
    fn from(solution: &Solution) -> Self {
        match solution {
            Solution::Optimal(_) => Ending::Optimal,
            Solution::Converged(_) => Ending::Converged,
            Solution::NotConverged(_) => Ending::NotConverged,
            Solution::Infeasible(_) => Ending::Infeasible,
        }
    }
}

impl Ending {
    /// `None` unless the run stands at its last step.
    pub fn of(run: &Walkthrough, progress: &Progress) -> Result<Option<Self>, Cancelled> {
        if run.kind() != StepKind::Done {
            return Ok(None);
        }
        Ok(Some(match run.timeline::<Sinkhorn>().and_then(|timeline| timeline.state().ending()) {
            Some(sinkhorn::Ending::Converged) => Ending::Converged,
            Some(sinkhorn::Ending::Capped) => Ending::NotConverged,
            Some(sinkhorn::Ending::Infeasible) => Ending::Infeasible,
            None if run.has_missed_the_optimum() => Ending::NotConverged,
            None => shortfall(run.problem(), progress)?.map_or(Ending::Optimal, |_| Ending::Infeasible),
        }))
    }

    /// The `status` in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Ending::Optimal => "optimal",
            Ending::Converged => "converged",
            Ending::Infeasible => "infeasible",
            Ending::NotConverged => "not-converged",
        }
    }
}
