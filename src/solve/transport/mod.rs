//! Exact transport for any masses: a network simplex on a few cells a row, which prices the whole table between runs.

mod basis;
mod coarse;
mod feasibility;
mod fractions;
mod network;
mod preorder;
mod shortlist;
mod simplex;
mod start;
mod table;
#[cfg(test)]
mod tests;
mod upkeep;

use super::check::Candidate;
use super::kernels::pricing;
use super::rows::CostRows;
use super::{Cancelled, Progress, Shipment, Shortfall};
use crate::problem::{Number, Problem, ROUNDING, Side, total};
use basis::{Arc, Basis};
use feasibility::ship_the_rest;
pub use network::Network;
use simplex::optimise;
use table::{Table, View};

/// Potentials this many times larger than the plan's cheaper cells leave too few digits to choose among those cells.
const DROWNING_RATIO: f64 = 1e6;

/// Costs that are multiplied by this lose no digits, and no path through a table can sum them past the largest float.
const SAFE_SCALE: f64 = 1.0 / (1_u64 << 32) as f64;

/// What the simplex claims, for the checker to judge.
pub enum Outcome<N> {
    Plan(Candidate<N>),
    Stuck(Shortfall),
}

/// A solve in `f64`, which can be finished in more than one way.
pub struct Simplex<'a> {
    problem: &'a Problem,
    network: &'a Network<f64>,
    table: Table<'a>,
    basis: Basis<f64>,
    /// The shortlist.
    arcs: Vec<Arc<f64>>,
}

impl<'a> Simplex<'a> {
    pub fn start(
        problem: &'a Problem,
        network: &'a Network<f64>,
        costs: &'a CostRows<'a>,
        progress: &'a Progress,
    ) -> Result<Self, Cancelled> {
        let mut table = Table { costs, lines: &network.lines, scale: 1.0, view: View::Costs, progress };
        let mut start = start::near_optimum(table, &network.masses)?;
        if !start.basis.height.iter().all(|height| height.abs() < f64::MAX * SAFE_SCALE) {
            table.scale = SAFE_SCALE;
            start = start::near_optimum(table, &network.masses)?;
        }
        Ok(Simplex { problem, network, table, basis: start.basis, arcs: start.arcs })
    }

    /// Whether the plan seems to need costs so large that their sums could overflow.
    pub fn nears_overflow(&self) -> bool {
        self.table.scale < 1.0
    }

    /// The optimum, unless its potentials are so large that they may hide a better choice among the small cells.
    pub fn finish(&mut self) -> Result<Option<Outcome<f64>>, Cancelled> {
        if let Some(shortfall) = self.make_feasible()? {
            return Ok(Some(Outcome::Stuck(shortfall)));
        }
        self.optimise(View::Costs)?;
        (!self.drowns_small_cells()).then(|| self.candidate(&vec![0.0; self.basis.nodes()])).transpose()
    }

    /// The optimum among huge cells. The potentials are found again from zero, so that only the cells in use can
    /// raise them. What they still hide shows once they are taken from the costs (iterative refinement).
    pub fn finish_carefully(&mut self) -> Result<Option<Outcome<f64>>, Cancelled> {
        if let Some(shortfall) = self.make_feasible()? {
            return Ok(Some(Outcome::Stuck(shortfall)));
        }
        self.basis.rebalance(self.network, &self.network.dust);
        self.basis.write_off();
        self.basis.set_anchors(|_| 0.0, &0.0);
        self.optimise(View::Costs)?;
        let base = self.basis.height.clone();
        if !base.iter().all(|height| height.abs() < f64::MAX / 4.0) {
            return Ok(None);
        }
        self.basis.write_off();
        self.basis.set_anchors(|_| 0.0, &0.0);
        self.optimise(View::Reduced(&base))?;
        self.candidate(&base).map(Some)
    }

    fn make_feasible(&mut self) -> Result<Option<Shortfall>, Cancelled> {
        ship_the_rest(self.problem, self.table, self.network, &mut self.basis)
    }

    fn optimise(&mut self, view: View<'_>) -> Result<(), Cancelled> {
        let table = Table { view, ..self.table };
        self.basis.set_costs(|row, column| table.cell(row, column));
        if let View::Reduced(_) = view {
            self.arcs
                .iter_mut()
                .for_each(|arc| arc.cost = table.cell(arc.from as usize, arc.to as usize - self.basis.rows));
        }
        optimise(&mut self.basis, &mut self.arcs, |basis, round| table.violators(basis, round), self.table.progress)?;
        self.basis.rebalance(self.network, &self.network.dust);
        Ok(())
    }

    /// Whether the heights leave too few digits to choose among the cheaper cells of the plan, or almost none
    /// for the smallest cell that the plan or a sample of the table holds.
    fn drowns_small_cells(&self) -> bool {
        let Basis { rise, height, .. } = &self.basis;
        let used = (0..rise.len()).filter(|&node| !self.basis.is_anchor(node) && rise[node] != 0.0);
        let mut costs: Vec<f64> = used.map(|node| rise[node].abs()).collect();
        let sample = self.table.sample().map(f64::abs).filter(|&cost| cost > 0.0);
        let smallest = sample.chain(costs.iter().copied()).fold(f64::INFINITY, f64::min);
        let decile = costs.len() / 10;
        let cheap =
            if costs.is_empty() { f64::INFINITY } else { *costs.select_nth_unstable_by(decile, f64::total_cmp).1 };
        let limit = (DROWNING_RATIO * cheap).min(DROWNING_RATIO * DROWNING_RATIO * smallest);
        !height.iter().all(|height| height.abs() < limit)
    }

    /// The plan, with the potentials `base + height` for all the problem's columns.
    fn candidate(&self, base: &[f64]) -> Result<Outcome<f64>, Cancelled> {
        let Simplex { problem, network, basis, .. } = self;
        let sums: Vec<f64> = base.iter().zip(&basis.height).map(|(base, height)| base + height).collect();
        let reference = reference_node(network, &sums);
        // A huge `g` that was rounded up would take the difference from the small `f` of a row that reaches it.
        let height = |node: usize| {
            let terms = [base[node], -base[reference], basis.height[node], -basis.height[reference]];
            let nearest = total(terms);
            if total(terms.into_iter().chain([-nearest])) > 0.0 {
                nearest.next_up() / self.table.scale
            } else {
                nearest / self.table.scale
            }
        };

        let (rows, columns) = problem.shape();
        let mut column_potentials = vec![0.0; columns];
        // A column with no mass gets zero, or less if a row needs it, with room for the rounding of `c - g`.
        if problem.masses(Side::Columns).contains(&0.0) {
            let mut buffer = Vec::new();
            for (node, &row) in network.lines.rows.iter().enumerate().filter(|&(_, &row)| row < rows) {
                self.table.progress.check()?;
                pricing::lower_to_fit(self.table.costs.row(row, &mut buffer), height(node), &mut column_potentials);
            }
            column_potentials.iter_mut().for_each(|potential| *potential *= 1.0 + ROUNDING);
        }
        for (position, &column) in network.lines.columns.iter().enumerate().filter(|&(_, &column)| column < columns) {
            column_potentials[column] = -height(basis.rows + position);
        }
        Ok(Outcome::Plan(Candidate { plan: plan_of(problem, network, basis), column_potentials }))
    }
}

/// Why the problem has no plan, if it has none.
pub fn shortfall<N: Number>(problem: &Problem, progress: &Progress) -> Result<Option<Shortfall>, Cancelled> {
    let (costs, network) = (CostRows::new(problem), Network::<N>::of(problem));
    let table = Table { costs: &costs, lines: &network.lines, scale: 1.0, view: View::Allowed, progress };
    ship_the_rest(problem, table, &network, &mut Basis::empty(&network.masses))
}

/// The shipments between the problem's own lines.
fn plan_of<N: Number>(problem: &Problem, network: &Network<N>, basis: &Basis<N>) -> Vec<Shipment<N>> {
    let ((rows, columns), lines) = (problem.shape(), &network.lines);
    let renumber =
        |Shipment { row, column, mass }| Shipment { row: lines.rows[row], column: lines.columns[column], mass };
    basis.shipments().map(renumber).filter(|shipment| shipment.row < rows && shipment.column < columns).collect()
}

/// The node whose potential is to be zero: the dummy, or else the median row by mass, which keeps `supply·|f|` least.
fn reference_node<N: Number>(network: &Network<N>, heights: &[N]) -> usize {
    if network.dummy_side.is_some() {
        return network.balancer;
    }
    let supplies = &network.masses.rows;
    let mut rows: Vec<(f64, usize)> = heights[..supplies.len()].iter().map(N::to_f64).zip(0..).collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut to_pass = supplies.iter().map(N::to_f64).sum::<f64>() / 2.0;
    let is_past_half = |&(_, row): &(f64, usize)| {
        to_pass -= supplies[row].to_f64();
        to_pass <= 0.0
    };
    rows.into_iter().find(is_past_half).map_or(0, |(_, row)| row)
}
