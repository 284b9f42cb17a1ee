//! The proof on a line, which needs no table: under a convex cost, uncrossing two shipments never costs more.

use super::Flaw;
use super::marginals::Marginals;
use crate::problem::Problem;
use crate::solve::Shipment;

/// Verifies a plan whose shipments are listed along the line: the sources from left to right, and the
/// targets the same way, or from right to left when maximising.
pub fn monotone_plan(problem: &Problem, plan: &[Shipment<f64>]) -> Result<(), Flaw> {
    let line = problem.geometry().filter(|geometry| geometry.is_convex_line()).ok_or(Flaw::NotMonotone)?;
    let is_balanced = Marginals::of(problem, plan)?.surplus.is_none();
    let (sources, targets) = (line.clouds.rows.coordinates(), line.clouds.columns.coordinates());
    let direction = problem.signed(1.0);
    let is_monotone = plan.iter().map(|shipment| sources[shipment.row]).is_sorted()
        && plan.iter().map(|shipment| direction * targets[shipment.column]).is_sorted();
    if is_balanced && is_monotone { Ok(()) } else { Err(Flaw::NotMonotone) }
}
