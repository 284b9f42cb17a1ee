//! The entropic half of the checker: every figure is measured on the whole table, and nothing else may say
//! "converged".

use super::{Plan, Regularised};
use crate::problem::{Side, Sides, total};
use crate::solve::kernels::scaling::{distance, dot};

/// What a plan adds up to, dummies included. Costs and objectives are in the user's own terms.
#[derive(Clone, Debug)]
pub struct Measurement {
    /// Each row's and each column's sum.
    pub sums: Sides<Vec<f64>>,
    /// The L1 error of the rows plus that of the columns, over the total mass.
    pub marginal_error: f64,
    /// `<c, P>`.
    pub cost: f64,
    /// `-sum(P ln P)`.
    pub entropy: f64,
    /// `<c, P> - eps * entropy`.
    pub objective: f64,
    /// `<c, P> + eps * KL(P || supply x demand / total)`.
    pub kl_objective: f64,
}

impl Measurement {
    pub fn of(plan: &Plan) -> Self {
        let task = &plan.task;
        let (tallies, columns) =
            plan.sum_columns(|row, cells, tally| (1.0, (tally, dot(cells, task.table.stored_row(row)))));
        let sums = Sides { rows: tallies.iter().map(|(row, _)| row.mass).collect(), columns };
        let cost = total(tallies.iter().map(|&(_, cost)| cost));
        let entropy = total(tallies.iter().map(|(row, _)| row.entropy));
        let error = |side| distance(&sums[side], task.table.masses(side)) / task.total;
        Measurement {
            marginal_error: error(Side::Rows) + error(Side::Columns),
            cost: task.signed(cost),
            entropy,
            objective: task.signed(cost - task.epsilon * entropy),
            kl_objective: task.signed(cost + task.epsilon * divergence_from_product(task, &sums, entropy)),
            sums,
        }
    }

    pub fn is_within(&self, tolerance: f64) -> bool {
        self.marginal_error <= tolerance
    }
}

/// `sum(P ln(P / Q) - P + Q)` for the product plan `Q`, leaving out the lines with no mass.
fn divergence_from_product(task: &Regularised, sums: &Sides<Vec<f64>>, entropy: f64) -> f64 {
    let against_masses = |side| {
        let lines = sums[side].iter().zip(task.table.masses(side));
        total(lines.filter(|(_, mass)| **mass > 0.0).map(|(sum, mass)| sum * mass.ln()))
    };
    let moved = total(sums.rows.iter().copied());
    moved * task.total.ln() - entropy - against_masses(Side::Rows) - against_masses(Side::Columns)
        + (task.total - moved)
}
