//! Entropic transport: minimises `<c, P> + eps * sum(P ln P)`.

use super::{Options, Solution, SolveError};
use crate::problem::{Problem, Sides};

/// An entropic plan, held as its potentials, and the figures measured on it.
#[derive(Clone, Debug)]
pub struct Entropic {
    /// The regularisation, in the units of the costs.
    pub epsilon: f64,
    /// `P = exp((f + g - c) / eps)`, the exponent negated when maximising; `None` where the mass is 0.
    pub potentials: Sides<Vec<Option<f64>>>,
    /// The transport cost `<c, P>`.
    pub cost: f64,
    /// `<c, P> + eps * sum(P ln P)`, with the second term subtracted when maximising.
    pub objective: f64,
    /// The L1 error of the rows plus that of the columns, over the total mass.
    pub marginal_error: f64,
    /// The number of iterations taken.
    pub iterations: usize,
}

pub(super) fn solve(_problem: &Problem, _options: &Options) -> Result<Solution, SolveError> {
    todo!()
}
