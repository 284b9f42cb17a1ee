//! A problem with its epsilon, as scaling sees it.

use std::borrow::Cow;
use std::sync::Arc;

use crate::problem::{Balanced, Padding, Problem, Side, Sides, total};
use crate::solve::kernels::scaling::{least_difference, lower_to_differences, map_blocks, row_blocks};

/// Minimise `<c, P> + eps * sum(P ln P)`, where a dummy line takes up any surplus. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Regularised {
    pub table: Arc<Balanced<f64>>,
    pub epsilon: f64,
    /// The mass on either side.
    pub total: f64,
}

impl Regularised {
    pub fn new(problem: &Problem, epsilon: f64) -> Self {
        let table = Arc::new(Balanced::new(problem, Padding::OneDummy));
        // Points build their table on first use, in parallel, which must not happen inside another parallel loop.
        problem.minimised_costs();
        Regularised { total: total(table.masses(Side::Rows).iter().copied()), table, epsilon }
    }

    /// `1 / eps`, kept finite so that a reduced cost of zero has an exponent of zero.
    pub fn sharpness(&self) -> f64 {
        self.epsilon.recip().min(f64::MAX)
    }

    /// Turns a cost, objective or potential of the minimised problem into the user's terms, or back.
    pub fn signed(&self, value: f64) -> f64 {
        if self.table.problem().maximizes() { 0.0 - value } else { value }
    }

    /// A whole row of costs, with +inf where forbidden.
    pub fn costs(&self, row: usize) -> Cow<'_, [f64]> {
        let (stored, columns) = (self.table.stored_row(row), self.table.count(Side::Columns));
        if stored.len() == columns {
            stored.into()
        } else {
            [stored, &vec![0.0; columns - stored.len()]].concat().into()
        }
    }

    /// The difference between the dearest and the cheapest allowed cell.
    pub fn spread(&self) -> f64 {
        let blocks = map_blocks(row_blocks(self.table.shape()), |rows| {
            let unseen = vec![f64::INFINITY; self.table.count(Side::Columns)];
            let (mut least, mut most) = (unseen.clone(), unseen.iter().map(|least| -least).collect::<Vec<_>>());
            for costs in rows.map(|row| self.costs(row)) {
                lower_to_differences(&mut least, &costs, 0.0);
                for (most, &cost) in most.iter_mut().zip(costs.iter()) {
                    *most = if (cost > *most) & (cost < f64::INFINITY) { cost } else { *most };
                }
            }
            (least.into_iter().fold(f64::INFINITY, f64::min), most.into_iter().fold(f64::NEG_INFINITY, f64::max))
        });
        let (least, most) = blocks.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).expect("a table has a row");
        (most - least).clamp(0.0, f64::MAX)
    }

    /// `sum(mass * value)` over the lines of a side that have mass.
    pub fn weigh(&self, side: Side, value: impl Fn(usize) -> f64) -> f64 {
        let masses = self.table.masses(side).iter().enumerate();
        total(masses.filter(|(_, mass)| **mass > 0.0).map(|(line, mass)| mass * value(line)))
    }

    /// `potentials`, with -inf for each line that has no mass, which takes it out of every minimum and every plan.
    pub fn without_empty_lines(&self, side: Side, potentials: impl Fn(usize) -> f64) -> Vec<f64> {
        let masses = self.table.masses(side).iter().enumerate();
        masses.map(|(line, &mass)| if mass > 0.0 { potentials(line) } else { f64::NEG_INFINITY }).collect()
    }

    /// The Hungarian reductions of `c - g`, in one pass: `f` is each row's minimum, and then the new `g` is each
    /// column's minimum of `c - f` over the rows with mass. So `f + g <= c`. A line with no cell gets +inf.
    pub fn minima(&self, column_potentials: &[f64]) -> Sides<Vec<f64>> {
        let blocks = map_blocks(row_blocks(self.table.shape()), |rows| {
            let mut columns = vec![f64::INFINITY; column_potentials.len()];
            let reduce = |row| {
                let costs = self.costs(row);
                let least = least_difference(&costs, column_potentials);
                if least.is_finite() && self.table.masses(Side::Rows)[row] > 0.0 {
                    lower_to_differences(&mut columns, &costs, least);
                }
                least
            };
            Sides { rows: rows.map(reduce).collect::<Vec<_>>(), columns }
        });
        let joined = blocks.into_iter().reduce(|mut minima, block| {
            minima.rows.extend(block.rows);
            lower_to_differences(&mut minima.columns, &block.columns, 0.0);
            minima
        });
        joined.expect("a table has a row")
    }
}
