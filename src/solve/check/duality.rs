//! Whether potentials prove a plan optimal.
//!
//! With `f + g <= c` everywhere, no plan is cheaper than this one by more than
//! `sum P_ij (c_ij - f_i - g_j)`, dummies included. That gap is a sum of terms that are never
//! negative, so nothing in it cancels.
//!
//! In floats the gap is measured against the plan's own costs and never against the potentials:
//! each term is charged with the rounding that could be hiding in it, so inflated potentials prove less, not more.

use super::arithmetic::map_rows;
use super::marginals::{MASS_TOLERANCE, Marginals};
use super::{Checkable, Flaw};
use crate::problem::{Problem, ROUNDING, Side, Sides};
use crate::solve::Shipment;
use crate::solve::kernels::scan;
use crate::solve::rows::CostRows;

/// The share of its own cost by which a plan in floats may miss the optimum, in total and in each cell.
const TOLERANCE: f64 = 1e-10;

/// A used cell: its reduced cost, and the sizes of the numbers that this came from.
struct Term<N> {
    row: usize,
    slack: N,
    /// The cell's share of the moved mass.
    share: f64,
    cost: f64,
    potentials: Sides<f64>,
}

pub fn prove<N: Checkable>(
    problem: &Problem,
    plan: &[Shipment<N>],
    marginals: &Marginals<N>,
    column_potentials: Vec<N>,
) -> Result<Sides<Vec<N>>, Flaw> {
    let potentials = feasible_potentials(problem, marginals.surplus, column_potentials)?;
    let mut gap = N::ZERO;
    let mut terms = Vec::with_capacity(plan.len());
    for (&Shipment { row, column, ref mass }, cost) in plan.iter().zip(N::costs_in_use(problem, plan)) {
        let cost = cost.ok_or(Flaw::Cell { row, column })?;
        let (f, g) = (&potentials.rows[row], &potentials.columns[column]);
        let (slack, share) = (cost.clone() - g - f, mass.clone() / &marginals.moved);
        gap += &(slack.clone() * &share);
        let potentials = Sides { rows: f.to_f64().abs(), columns: g.to_f64().abs() };
        terms.push(Term { row, slack, share: share.to_f64(), cost: cost.to_f64().abs(), potentials });
    }
    if let Some(side) = marginals.surplus {
        for (index, kept) in &marginals.kept {
            gap -= &(kept.clone() * &potentials[side][*index] / &marginals.moved);
        }
    }
    if !gap.is_within(gap_allowance(&terms, 0.0)) && !gap.is_within(allowance_from_idle_cells(problem, &terms)) {
        return Err(Flaw::Gap);
    }
    match hidden_slack(problem, marginals.surplus, &potentials, &terms) {
        Some(row) => Err(Flaw::Slack { row }),
        None => Ok(potentials),
    }
}

/// Lowers the potentials of a side with a surplus to zero at most, and raises each row's as far as its cells allow.
fn feasible_potentials<N: Checkable>(
    problem: &Problem,
    surplus: Option<Side>,
    mut columns: Vec<N>,
) -> Result<Sides<Vec<N>>, Flaw> {
    let are_finite = |potentials: &[N]| potentials.iter().all(|potential| potential.clone() - potential == N::ZERO);
    let respect_dummy = |side, potentials: &mut [N]| {
        let positive = potentials.iter_mut().filter(|potential| surplus == Some(side) && **potential > N::ZERO);
        positive.for_each(|potential| *potential = N::ZERO);
    };
    if columns.len() != problem.count(Side::Columns) || !are_finite(&columns) {
        return Err(Flaw::Potentials);
    }
    respect_dummy(Side::Columns, &mut columns);
    let mut rows = N::row_minima(problem, &columns);
    respect_dummy(Side::Rows, &mut rows);
    if are_finite(&rows) { Ok(Sides { rows, columns }) } else { Err(Flaw::Potentials) }
}

/// How large the gap per unit of mass may be. It is negative if the potentials are too large to prove anything.
fn gap_allowance<N>(terms: &[Term<N>], idle_costs: f64) -> f64 {
    // Potentials add up costs along chains of used cells, and may keep the rounding of sums that large.
    let carrying = terms.iter().filter(|term| term.share > MASS_TOLERANCE);
    let justified = carrying.map(|term| term.cost).sum::<f64>() + idle_costs;
    let allowance = |Term { share, cost, potentials: Sides { rows: f, columns: g }, .. }: &Term<N>| {
        let excused = ROUNDING * f.min(justified) + ROUNDING * g.min(justified);
        share * (TOLERANCE * cost + excused - f64::EPSILON * f)
    };
    terms.iter().map(allowance).sum()
}

/// A plan that costs next to nothing is no yardstick. Then the table's finest cost is one, and its negative costs
/// call for potentials whether they are used or not.
fn allowance_from_idle_cells<N>(problem: &Problem, terms: &[Term<N>]) -> f64 {
    let extremes = map_rows(problem, |costs| {
        let sizes = costs.iter().map(|cost| cost.abs()).filter(|&size| size > 0.0);
        (sizes.fold(f64::INFINITY, f64::min), costs.iter().copied().fold(0.0, f64::min))
    });
    let finest = extremes.iter().map(|&(finest, _)| finest).filter(|finest| finest.is_finite()).reduce(f64::min);
    let negative: f64 = extremes.iter().map(|(_, lowest)| lowest).sum();
    gap_allowance(terms, -negative) + TOLERANCE * finest.unwrap_or(0.0)
}

/// A row whose used cell is not tight at the scale of the numbers compared, however large the total is.
fn hidden_slack<N: Checkable>(
    problem: &Problem,
    surplus: Option<Side>,
    potentials: &Sides<Vec<N>>,
    terms: &[Term<N>],
) -> Option<usize> {
    let own = |term: &Term<N>| TOLERANCE * term.cost.max(term.potentials.rows).max(term.potentials.columns);
    let first = terms.iter().position(|term| !term.slack.is_within(own(term)))?;
    // A cell whose numbers are all near zero inherits rounding from its neighbours, which cost about the median.
    let mut sizes: Vec<f64> = terms.iter().map(|term| term.cost).filter(|&cost| cost > 0.0).collect();
    sizes.sort_unstable_by(f64::total_cmp);
    let inherited = TOLERANCE * sizes.get(sizes.len().checked_sub(1)? / 2)?;
    // The cell that undercuts a used one may be huge, and cheaper only by its own rounding.
    let lowered: Vec<f64> = potentials.columns.iter().map(N::to_f64).map(|g| g - ROUNDING * g.abs()).collect();
    let dummy = if surplus == Some(Side::Rows) { 0.0 } else { f64::INFINITY };
    let (costs, mut buffer) = (CostRows::new(problem), Vec::new());
    let is_loose = |term: &&Term<N>| {
        let (allowance, value) = (own(term) + inherited, potentials.rows[term.row].to_f64() + term.slack.to_f64());
        !term.slack.is_within(allowance)
            && value - scan::least(costs.row(term.row, &mut buffer), &lowered).min(dummy) > allowance
    };
    terms[first..].iter().find(is_loose).map(|term| term.row)
}
