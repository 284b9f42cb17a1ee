//! Why an analysis does not apply.

use crate::problem::ProblemError;
use crate::solve::{Cancelled, SolveError};

/// Why an analysis gave no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum AnalysisError {
    #[error("this needs points, histograms or images, and the problem is a table of costs")]
    NoPoints,
    #[error("the Wasserstein distance is a smallest cost, so this does not apply when maximising")]
    Maximising,
    #[error("the Wasserstein distance needs a power of 1 or more, not {0}")]
    ConcaveCost(f64),
    #[error("quantiles need points on a line, and these have {0} coordinates")]
    NotALine(usize),
    #[error("the problem is infeasible, so there is no plan to follow")]
    Infeasible,
    #[error("the time must be from 0 to 1, not {0}")]
    BadTime(f64),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl From<ProblemError> for AnalysisError {
    fn from(error: ProblemError) -> Self {
        SolveError::from(error).into()
    }
}

impl From<Cancelled> for AnalysisError {
    fn from(cancelled: Cancelled) -> Self {
        SolveError::from(cancelled).into()
    }
}
