//! The fast solvers, their vector kernels and the checker.

mod assignment;
pub(crate) mod check;
pub(crate) mod entropic;
mod exact;
pub(crate) mod kernels;
mod line;
mod progress;
mod rows;
mod solution;
mod transport;

pub use entropic::Entropic;
pub(crate) use exact::{shortfall, solve_exactly};
pub use progress::{Cancelled, Progress};
pub use solution::{Optimum, Shipment, Shortfall, Solution};

use crate::problem::{MAX_CELLS, Method, Problem, ProblemError};

/// The marginal error at which Sinkhorn stops unless told otherwise.
pub const DEFAULT_TOLERANCE: f64 = 1e-9;

/// How to solve. The default finds the exact optimum.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Names the problem to answer; see [`Method::default_for`].
    pub method: Option<Method>,
    /// Sinkhorn's regularisation; by default a round number chosen from the spread of the costs.
    pub epsilon: Option<f64>,
    /// The marginal error at which Sinkhorn stops; 1e-9 by default.
    pub tolerance: Option<f64>,
    /// The most iterations that Sinkhorn may take.
    pub max_iterations: Option<usize>,
    /// A handle to watch or cancel the solve from another thread.
    pub progress: Progress,
}

/// Why a solve gave no answer. An infeasible problem is an answer: see [`Solution::Infeasible`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SolveError {
    #[error(
        "the Hungarian method pairs rows with columns one to one, so it needs all masses equal; the simplex takes any masses"
    )]
    UnequalMasses,
    #[error("this needs the whole cost table, and {rows} x {columns} is past the limit of {MAX_CELLS} cells")]
    NoTable { rows: usize, columns: usize },
    #[error("the tolerance must be a positive number, not {0}")]
    BadTolerance(f64),
    #[error("the optimal cost or its potentials are past 1.8e308, the largest 64-bit float; scale the costs down")]
    Overflow,
    #[error("the answer failed its check: {0}")]
    Unverified(String),
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Solves the problem that `options.method` names, with the fastest solver for it, and verifies the answer.
pub fn solve(problem: &Problem, options: &Options) -> Result<Solution, SolveError> {
    match options.method.unwrap_or_else(|| Method::default_for(problem, options.epsilon)) {
        Method::Sinkhorn => entropic::solve(problem, options),
        Method::Hungarian if !problem.has_equal_masses() => Err(SolveError::UnequalMasses),
        Method::Hungarian | Method::Simplex => solve_exactly(problem, &options.progress),
    }
}
