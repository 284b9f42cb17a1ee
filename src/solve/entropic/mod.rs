//! Entropic transport: minimises `<c, P> + eps * sum(P ln P)`.

mod anchor;
mod answer;
mod ascent;
mod check;
mod epsilon;
mod laplacian;
mod levelled;
mod newton;
mod plan;
mod quasi_newton;
mod regularised;
mod search;
mod sketch;
mod solver;
#[cfg(test)]
mod tests;

pub use answer::Entropic;
pub(crate) use check::Measurement;
pub(crate) use epsilon::{decimal, default_epsilon, epsilon_for};
use levelled::Levelled;
pub(crate) use plan::Plan;
pub(crate) use regularised::Regularised;
pub(crate) use solver::Solver;

use super::{DEFAULT_TOLERANCE, Options, Solution, SolveError, shortfall};
use crate::problem::{Problem, check_epsilon};

/// Far more than any solve that is getting somewhere needs; one that is not gives up long before.
pub(crate) const DEFAULT_MAX_ITERATIONS: usize = 200_000;

pub(crate) fn solve(problem: &Problem, options: &Options) -> Result<Solution, SolveError> {
    let tolerance = options.tolerance.unwrap_or(DEFAULT_TOLERANCE);
    if !(tolerance > 0.0 && tolerance.is_finite()) {
        return Err(SolveError::BadTolerance(tolerance));
    }
    let epsilon = check_epsilon(epsilon_for(problem, options.epsilon))?;
    if !problem.has_table() {
        let (rows, columns) = problem.shape();
        return Err(SolveError::NoTable { rows, columns });
    }
    let max_iterations = options.max_iterations.unwrap_or(DEFAULT_MAX_ITERATIONS);
    let mut solver = Solver::new(problem, tolerance, max_iterations, &options.progress);
    if solver.has_forbidden
        && let Some(shortfall) = shortfall(problem, &options.progress.part())?
    {
        return Ok(Solution::Infeasible(shortfall));
    }
    let first = match solver.solve(epsilon)? {
        Solution::NotConverged(first) if first.iterations < max_iterations => first,
        solution => return Ok(solution),
    };
    // It stopped with iterations to spare, so it ran out of digits.
    drop(solver);
    let levelled = Levelled::of(problem);
    let mut solver = Solver::new(&levelled.problem, tolerance, max_iterations - first.iterations, &options.progress);
    let restored = |second: Entropic| second.restored(problem, &levelled, first.iterations);
    Ok(match solver.solve(epsilon)? {
        Solution::Converged(second) => Solution::Converged(restored(second)),
        Solution::NotConverged(second) if second.marginal_error < first.marginal_error => {
            Solution::NotConverged(restored(second))
        }
        _ => Solution::NotConverged(first),
    })
}
