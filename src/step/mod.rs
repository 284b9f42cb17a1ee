//! The three textbook methods as small state machines, and the timeline that moves through them.

mod cell_set;
mod costs;
pub mod hungarian;
mod matching;
mod milestone;
mod potentials;
pub mod simplex;
pub mod sinkhorn;
mod timeline;
#[cfg(test)]
pub mod trials;
mod wide;

pub use cell_set::CellSet;
pub use costs::Costs;
pub use matching::{Cover, Forest, Matching};
pub use milestone::{Milestone, StepKind};
pub use potentials::Potentials;
pub use timeline::{Stepper, Timeline};

use crate::problem::{Method, Problem, check_size};
use crate::solve::SolveError;

/// A cell's `(row, column)`.
pub type Place = (usize, usize);

/// Says why a method cannot be stepped on a problem.
pub fn check_steppable(problem: &Problem, method: Method) -> Result<(), SolveError> {
    let (rows, columns) = match (method, problem.shape()) {
        (Method::Hungarian, _) if !problem.has_equal_masses() => return Err(SolveError::UnequalMasses),
        // Its dummies make the table square.
        (Method::Hungarian, (rows, columns)) => (rows.max(columns), rows.max(columns)),
        (_, shape) => shape,
    };
    check_size(rows, columns).map_err(|_| SolveError::NoTable { rows, columns })
}
