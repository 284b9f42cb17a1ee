//! What a solve returns.

use crate::problem::{Side, Sides, Value};

use super::Entropic;

/// The answer to a problem, verified against the whole of it.
#[derive(Clone, Debug)]
pub enum Solution {
    /// An optimal plan with its proof.
    Optimal(Optimum),
    /// An entropic plan whose measured marginal error is within the tolerance.
    Converged(Entropic),
    /// The last entropic iterate, whose marginal error is not within the tolerance.
    NotConverged(Entropic),
    /// No plan exists.
    Infeasible(Shortfall),
}

/// Mass sent from a row to a column.
#[derive(Clone, Debug, PartialEq)]
pub struct Shipment<N = Value> {
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0.
    pub column: usize,
    /// How much is sent.
    pub mass: N,
}

/// An optimal plan, and the potentials that prove it. Dummies are left out.
#[derive(Clone, Debug)]
pub struct Optimum {
    /// `<c, P>` in the user's own costs.
    pub cost: Value,
    /// The positive masses, ordered by row and then column.
    pub plan: Vec<Shipment>,
    /// `f + g <= c` and `supply·f + demand·g = cost`, with `<= 0` on a side that has a surplus.
    /// Both inequalities turn round when maximising.
    pub potentials: Sides<Vec<Value>>,
    /// `cost^(1/p)`, when minimising between points with `p >= 1`.
    pub wasserstein: Option<f64>,
}

/// Why there is no plan: lines that must be served in full reach too little mass on the other side.
#[derive(Clone, Debug, PartialEq)]
pub struct Shortfall {
    /// The side that the stuck lines are on: the rows, unless they have a surplus.
    pub side: Side,
    /// The stuck lines.
    pub stuck: Vec<usize>,
    /// Every line of the other side that an allowed cell joins to one of them.
    pub reached: Vec<usize>,
    /// The stuck lines' total mass.
    pub needed: Value,
    /// The reached lines' total mass, which is less.
    pub available: Value,
}
