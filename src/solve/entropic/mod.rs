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

use super::{DEFAULT_TOLERANCE, Options, Progress, Solution, SolveError, shortfall, solve_exactly};
use crate::problem::{Problem, check_epsilon};

/// Far more than any solve that is getting somewhere needs; one that is not gives up long before.
pub(crate) const DEFAULT_MAX_ITERATIONS: usize = 200_000;
/// Rounding its potentials to `f64` may cost a levelled answer this many times the tolerance.
const POTENTIAL_ROUNDING: f64 = 100.0;
/// Each levelling wins about 16 digits, and holds one more table in memory.
const MOST_LEVELLINGS: usize = 2;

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
    let attempt = Attempt { epsilon, tolerance, max_iterations, progress: &options.progress };
    let first = solver.solve(epsilon)?;
    if matches!(first, Solution::Converged(_)) {
        return Ok(first);
    }
    drop(solver);
    Ok(match attempt.improve(problem, first, MOST_LEVELLINGS)? {
        // Most callers get the plan only through its potentials, so those must hold it too.
        Solution::Converged(answer) => match answer.error_from_potentials(problem) {
            error if error <= POTENTIAL_ROUNDING * tolerance => Solution::Converged(answer),
            marginal_error => Solution::NotConverged(answer.with_error(marginal_error)),
        },
        solution => solution,
    })
}

#[derive(Clone, Copy)]
struct Attempt<'a> {
    epsilon: f64,
    tolerance: f64,
    max_iterations: usize,
    progress: &'a Progress,
}

impl Attempt<'_> {
    /// A solve that fails with iterations to spare has run out of digits, and is made again on a levelled table.
    fn improve(self, problem: &Problem, first: Solution, levellings: usize) -> Result<Solution, SolveError> {
        let first = match first {
            Solution::NotConverged(first) if levellings > 0 && first.iterations < self.max_iterations => first,
            solution => return Ok(solution),
        };
        let levelled = match solve_exactly(problem, &self.progress.part()) {
            Ok(Solution::Optimal(optimum)) => Levelled::by(problem, &optimum.potentials),
            Err(cancelled @ SolveError::Cancelled(_)) => return Err(cancelled),
            _ => return Ok(Solution::NotConverged(first)),
        };
        let next = Attempt { max_iterations: self.max_iterations - first.iterations, ..self };
        let second =
            Solver::new(&levelled.problem, next.tolerance, next.max_iterations, next.progress).solve(next.epsilon)?;
        let restored = |second: Entropic| second.restored(problem, &levelled, first.iterations);
        Ok(match next.improve(&levelled.problem, second, levellings - 1)? {
            Solution::Converged(second) => Solution::Converged(restored(second)),
            Solution::NotConverged(second) if second.marginal_error < first.marginal_error => {
                Solution::NotConverged(restored(second))
            }
            _ => Solution::NotConverged(first),
        })
    }
}
