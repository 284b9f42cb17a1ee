//! Finishing in exact arithmetic from a basis that was found in `f64`.

use super::basis::{Arc, Basis};
use super::feasibility::ship_the_rest;
use super::network::Network;
use super::simplex::optimise;
use super::table::Table;
use super::{Outcome, Simplex, plan_of, reference_node};
use crate::problem::{Exact, Number, ROUNDING, Side, Sides, total};
use crate::solve::check::Candidate;
use crate::solve::{Cancelled, Shipment};

/// The most cells of one row that a shortlist holds.
const OFFERS: usize = 8;

/// A kind of number that an exact answer can be given in.
pub trait FromExact: Number {
    /// The same number, or the nearest one below it.
    fn from_exact(exact: &Exact) -> Self;
}

impl FromExact for Exact {
    fn from_exact(exact: &Exact) -> Self {
        exact.clone()
    }
}

impl FromExact for f64 {
    fn from_exact(exact: &Exact) -> Self {
        let nearest = Number::to_f64(exact);
        if nearest.is_finite() && Exact::from_f64(nearest) > *exact { nearest.next_down() } else { nearest }
    }
}

impl Simplex<'_> {
    /// The exact optimum, with every float of the problem read as the fraction that it is.
    pub fn finish_exactly<N: FromExact>(&self) -> Result<Outcome<N>, Cancelled> {
        let problem = self.problem;
        let masses: Sides<Vec<Exact>> = Sides::from_fn(|side| match problem.is_exact() {
            true => Exact::masses(problem, side).to_vec(),
            false => problem.masses(side).iter().copied().map(Exact::from_f64).collect(),
        });
        let network = Network::new(problem, Sides::from_fn(|side| masses[side].as_slice()));
        let table = Table { lines: &network.lines, scale: 1.0, ..self.table };
        let mut basis = Basis::empty(&network.masses);
        // A mass too small for `f64` is a node here and not there.
        if network.lines == self.network.lines {
            basis.parent.clone_from(&self.basis.parent);
        }
        if let Some(shortfall) = ship_the_rest(problem, table, &network, &mut basis)? {
            return Ok(Outcome::Stuck(shortfall));
        }

        let cost = |row: usize, column: usize| self.exact_cost(network.lines.rows[row], network.lines.columns[column]);
        let cost = |row, column| cost(row, column).expect("the cell is allowed");
        basis.set_costs(cost);
        // The second run takes out any potential that only dust on a huge cell had raised.
        for _ in 0..2 {
            basis.write_off();
            basis.set_anchors(|_| Exact::ZERO, &Exact::ZERO);
            optimise(&mut basis, &mut Vec::new(), |basis, _| violators(table, basis, cost), table.progress)?;
            basis.rebalance(&network, &network.dust);
        }

        let plan = plan_of(problem, &network, &basis).into_iter();
        let plan = plan.map(|Shipment { row, column, mass }| Shipment { row, column, mass: N::from_exact(&mass) });
        let column_potentials = self.exact_potentials(&network, &basis).iter().map(N::from_exact).collect();
        let plan = plan.filter(|shipment| shipment.mass > N::ZERO).collect();
        Ok(Outcome::Plan(Candidate { plan, column_potentials }))
    }

    /// The cost between two of the problem's lines or its dummy, unless the cell is forbidden.
    fn exact_cost(&self, row: usize, column: usize) -> Option<Exact> {
        let (rows, columns) = self.problem.shape();
        if row == rows || column == columns {
            Some(Exact::ZERO)
        } else if self.problem.is_exact() {
            Exact::costs(self.problem)[row * columns + column].clone()
        } else {
            f64::allowed(&self.table.costs.cell(row, column)).copied().map(Exact::from_f64)
        }
    }

    /// `g` for all the problem's columns. One with no mass gets zero, or less if a row needs it.
    fn exact_potentials(&self, network: &Network<Exact>, basis: &Basis<Exact>) -> Vec<Exact> {
        let heights = &basis.height[..basis.nodes()];
        let mut reference = heights[reference_node(network, heights)].clone();
        // Potentials that are too far apart for `f64` may still fit on either side of zero.
        if network.dummy_side.is_none()
            && heights.iter().any(|height| Number::to_f64(&(height - &reference)).is_infinite())
        {
            let extremes = heights.iter().min().into_iter().chain(heights.iter().max());
            reference = total(extremes.cloned()) / Exact::from(2);
        }
        let reference = &reference;
        let potential = |column: usize| match network.lines.columns.binary_search(&column) {
            Ok(position) => reference - &basis.height[basis.rows + position],
            Err(_) => {
                let rows = network.lines.rows.iter().zip(&basis.height);
                let limits = rows.filter_map(|(&row, height)| Some(self.exact_cost(row, column)? - height + reference));
                limits.fold(Exact::ZERO, Ord::min)
            }
        };
        (0..self.problem.count(Side::Columns)).map(potential).collect()
    }
}

/// The most negative cells of each row. Floats rule out those that are clearly positive, and fractions judge the rest.
fn violators(
    table: Table<'_>,
    basis: &Basis<Exact>,
    cost: impl Fn(usize, usize) -> Exact + Sync,
) -> Result<Vec<Arc<Exact>>, Cancelled> {
    let heights: Vec<f64> = basis.height.iter().map(Number::to_f64).collect();
    let bands = table.fold_bands(Vec::new, |arcs, row, costs| {
        let is_doubtful = |&column: &usize| {
            let (cost, f, g) = (costs[column], heights[row], -heights[basis.rows + column]);
            let is_positive = cost - f - g > ROUNDING * (cost.abs() + f.abs() + g.abs()) + f64::MIN_POSITIVE;
            cost < f64::INFINITY && !is_positive
        };
        let arc = |column| table.arc(row, column, cost(row, column));
        let priced = (0..costs.len()).filter(is_doubtful).map(arc).map(|arc| (basis.reduced_cost(&arc), arc));
        let mut negative: Vec<_> = priced.filter(|(reduced, _)| *reduced < Exact::ZERO).collect();
        negative.sort_by(|a, b| a.0.cmp(&b.0));
        arcs.extend(negative.into_iter().take(OFFERS).map(|(_, arc)| arc));
    })?;
    Ok(bands.concat())
}
