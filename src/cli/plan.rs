//! A solution's plan on its way to a file.

use std::path::Path;

use crate::files::{SaveError, save_plan};
use crate::problem::Problem;
use crate::solve::Solution;

/// Writes the plan a row at a time. An infeasible problem has none, and leaves the file as it was.
pub fn write_plan(path: &Path, problem: &Problem, solution: &Solution) -> Result<(), SaveError> {
    match solution {
        Solution::Optimal(optimum) => save_plan(path, problem, |row| {
            let from_row = &optimum.plan[optimum.plan.partition_point(|sent| sent.row < row)..];
            from_row.iter().take_while(|sent| sent.row == row).map(|sent| (sent.column, sent.mass.to_f64())).collect()
        }),
        Solution::Converged(entropic) | Solution::NotConverged(entropic) => {
            save_plan(path, problem, |row| entropic.plan_row(row).into_iter().enumerate().collect())
        }
        Solution::Infeasible(_) => Ok(()),
    }
}
