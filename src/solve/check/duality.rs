//! Whether potentials prove a plan optimal.
//!
//! With `f + g <= c` everywhere, no plan is cheaper than this one by more than
//! `sum P_ij (c_ij - f_i - g_j)`, dummies included. That gap is a sum of terms that are never
//! negative, so nothing in it cancels.
//!
//! In floats the gap is measured against the plan's own costs and never against the potentials:
//! each term is charged with the rounding that could be hiding in it, so inflated potentials prove less, not more.

use rayon::prelude::*;

use super::marginals::{MASS_TOLERANCE, Marginals};
use super::{Checkable, Flaw};
use crate::problem::{Problem, ROUNDING, Side, Sides};
use crate::solve::Shipment;
use crate::solve::kernels::PARALLEL_CELLS;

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
    let (costs, columns) = (N::costs(problem), problem.count(Side::Columns));
    let mut gap = N::ZERO;
    let mut terms = Vec::with_capacity(plan.len());
    for &Shipment { row, column, ref mass } in plan {
        let cost = N::allowed(&costs[row * columns + column]).ok_or(Flaw::Cell { row, column })?;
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
    if !gap.is_within(gap_allowance(&terms)) {
        return Err(Flaw::Gap);
    }
    hidden_slack(&terms).map_or(Ok(potentials), |row| Err(Flaw::Slack { row }))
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
    let costs = N::costs(problem);
    let least = |cells| N::least(cells, &columns).unwrap_or(N::ZERO);
    let mut rows: Vec<N> = match costs.len() < PARALLEL_CELLS {
        true => costs.chunks(columns.len()).map(least).collect(),
        false => costs.par_chunks(columns.len()).map(least).collect(),
    };
    respect_dummy(Side::Rows, &mut rows);
    if are_finite(&rows) { Ok(Sides { rows, columns }) } else { Err(Flaw::Potentials) }
}

/// How large the gap per unit of mass may be. It is negative if the potentials are too large to prove anything.
fn gap_allowance<N>(terms: &[Term<N>]) -> f64 {
    // Potentials add up costs along chains of used cells, and may keep the rounding of sums that large.
    let justified: f64 = terms.iter().filter(|term| term.share > MASS_TOLERANCE).map(|term| term.cost).sum();
    let allowance = |Term { share, cost, potentials: Sides { rows: f, columns: g }, .. }: &Term<N>| {
        let excused = ROUNDING * f.min(justified) + ROUNDING * g.min(justified);
        share * (TOLERANCE * cost + excused - f64::EPSILON * f)
    };
    terms.iter().map(allowance).sum()
}

/// A row whose used cell is not tight at the scale of its own numbers, however large the total is.
fn hidden_slack<N: Checkable>(terms: &[Term<N>]) -> Option<usize> {
    let is_loose = |term: &Term<N>, floor: f64| {
        let scale = term.cost.max(term.potentials.rows).max(term.potentials.columns).max(floor);
        !term.slack.is_within(TOLERANCE * scale)
    };
    let first = terms.iter().position(|term| is_loose(term, 0.0))?;
    // A cell whose numbers are all near zero inherits rounding from its neighbours, which cost about the median.
    let mut costs: Vec<f64> = terms.iter().map(|term| term.cost).filter(|&cost| cost > 0.0).collect();
    costs.sort_unstable_by(f64::total_cmp);
    let median = costs.get(costs.len().saturating_sub(1) / 2).copied().unwrap_or(0.0);
    terms[first..].iter().find(|term| is_loose(term, median)).map(|term| term.row)
}
