//! Whether a plan moves the masses that it should.

use super::{Checkable, Flaw};
use crate::problem::{Problem, Side, Sides, total};
use crate::solve::Shipment;

/// The share of the moved mass by which a side's marginals may be off, all told.
pub const MASS_TOLERANCE: f64 = 1e-12;

/// What a plan with the right marginals leaves behind.
pub struct Marginals<N> {
    /// The mass that the plan moves.
    pub moved: N,
    /// The side that has a surplus.
    pub surplus: Option<Side>,
    /// The lines of that side that keep some of their mass, and how much.
    pub kept: Vec<(usize, N)>,
}

impl<N: Checkable> Marginals<N> {
    pub fn of(problem: &Problem, plan: &[Shipment<N>]) -> Result<Self, Flaw> {
        let surplus = problem.surplus().map(|surplus| surplus.side);
        let totals = Sides::from_fn(|side| total(N::masses(problem, side).iter().cloned()));
        let moved = if totals.rows < totals.columns { totals.rows.clone() } else { totals.columns.clone() };
        let allowance = MASS_TOLERANCE * moved.to_f64();
        // Fractions whose totals differ by rounding were once floats, and get the same allowance.
        let were_rounded = surplus.is_none() && totals.rows != totals.columns;
        let is_allowed = |error: &N| error.is_within(allowance) || (were_rounded && error.to_f64() <= allowance);
        let carried = carried(problem, plan)?;
        let mut kept = Vec::new();
        for side in Side::BOTH {
            // Totals that differ by too little to call a surplus still leave their difference behind.
            let mut error = if surplus.is_none() { moved.clone() - &totals[side] } else { N::ZERO };
            for (index, (mass, carried)) in N::masses(problem, side).iter().zip(&carried[side]).enumerate() {
                let left = mass.clone() - carried;
                if left < N::ZERO {
                    error -= &left;
                } else if surplus != Some(side) {
                    error += &left;
                } else if !left.is_within(allowance) {
                    kept.push((index, left));
                }
                if !is_allowed(&error) {
                    return Err(Flaw::Marginal { side, index });
                }
            }
        }
        Ok(Marginals { moved, surplus, kept })
    }
}

/// The plan's row and column sums. They are compensated (Kahan), since a line may have millions of shipments.
fn carried<N: Checkable>(problem: &Problem, plan: &[Shipment<N>]) -> Result<Sides<Vec<N>>, Flaw> {
    let (rows, columns) = problem.shape();
    let mut sums = Sides::from_fn(|side| vec![N::ZERO; problem.count(side)]);
    let mut excesses = sums.clone();
    for &Shipment { row, column, ref mass } in plan {
        if !(row < rows && column < columns && *mass > N::ZERO) {
            return Err(Flaw::Cell { row, column });
        }
        for (side, index) in [(Side::Rows, row), (Side::Columns, column)] {
            let (sum, excess) = (&mut sums[side][index], &mut excesses[side][index]);
            let term = mass.clone() - excess;
            let next = sum.clone() + &term;
            *excess = next.clone() - sum - &term;
            *sum = next;
        }
    }
    Ok(sums)
}
