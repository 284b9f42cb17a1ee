//! The one checker that every exact answer passes before it is called optimal.
//!
//! It trusts nothing that a solver computed. Fractions are checked exactly, and floats to the
//! tolerances that each part states.

mod arithmetic;
mod duality;
mod line;
mod marginals;
mod shortfall;
#[cfg(test)]
mod tests;

pub use arithmetic::Checkable;
pub use line::monotone_plan;
pub use shortfall::shortfall;

use super::Shipment;
use crate::problem::{Problem, Side, Sides};
use marginals::Marginals;

/// A solver's claim about the minimised problem, dummies left out.
#[derive(Clone, Debug)]
pub struct Candidate<N> {
    /// The positive masses, in any order.
    pub plan: Vec<Shipment<N>>,
    /// The `g` that should prove the plan optimal, in a gauge that gives any dummy the potential zero.
    pub column_potentials: Vec<N>,
}

/// Why a claim was refused. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("cell ({row}, {column}) cannot carry the mass that the plan gives it")]
    Cell { row: usize, column: usize },
    #[error("the plan misses the mass of {} {index}", side.noun())]
    Marginal { side: Side, index: usize },
    #[error("the potentials are not one finite number for each line")]
    Potentials,
    #[error("the potentials do not rule out a cheaper plan")]
    Gap,
    /// The total is right to the tolerance, but only because larger costs drown this row's error.
    #[error("row {row} has a cheaper cell than one that it uses")]
    Slack { row: usize },
    #[error("the plan is not a monotone one under a convex cost on a line")]
    NotMonotone,
    #[error("the lines said to be stuck reach enough mass")]
    NoShortfall,
}

/// Verifies a plan against the whole table, and returns the potentials that prove it optimal.
///
/// The row potentials are derived here, as `f_i = min_j (c_ij - g_j)`, so `f + g <= c` holds in
/// every cell to within the last bit of `f`. What remains to be shown is that the gap closes.
pub fn optimum<N: Checkable>(problem: &Problem, candidate: &Candidate<N>) -> Result<Sides<Vec<N>>, Flaw> {
    let marginals = Marginals::of(problem, &candidate.plan)?;
    let prove = |column_potentials| duality::prove(problem, &candidate.plan, &marginals, column_potentials);
    // A plan that costs next to nothing, as between equal measures, leaves no room for rounding in `g`.
    prove(candidate.column_potentials.clone())
        .or_else(|flaw| prove(vec![N::ZERO; problem.count(Side::Columns)]).map_err(|_| flaw))
}
