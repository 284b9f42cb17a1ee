//! A problem with its epsilon, as scaling sees it.

use std::borrow::Cow;
use std::sync::Arc;

use ndarray::{Array2, ArrayViewMut2, Axis};

use crate::problem::{Balanced, Padding, Problem, Side, Sides, total};
use crate::solve::kernels::scaling::{dearest, map_blocks, row_blocks};
use crate::solve::kernels::scan;

/// The cells that are transposed at a time.
const TURNED_BAND: usize = 1 << 15;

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

    /// The same problem with rows and columns exchanged, in a table of its own.
    pub fn transposed(&self) -> Self {
        let (table, (rows, columns)) = (&self.table, self.table.shape());
        let mut costs = Array2::zeros((columns, rows));
        // A band of the new table stays in cache while each old row adds its part.
        let bands: Vec<_> = costs.axis_chunks_iter_mut(Axis(0), TURNED_BAND.div_ceil(rows)).enumerate().collect();
        let turn = |(index, mut band): (usize, ArrayViewMut2<f64>)| {
            for (row, mut line) in band.columns_mut().into_iter().enumerate() {
                let stored = table.stored_row(row).iter().skip(index * TURNED_BAND.div_ceil(rows));
                line.iter_mut().zip(stored).for_each(|(cell, cost)| *cell = *cost);
            }
        };
        map_blocks(bands, turn);
        let problem = Problem::from_costs(costs);
        let problem = problem.supply(table.masses(Side::Columns).to_vec()).demand(table.masses(Side::Rows).to_vec());
        Regularised::new(&problem.build().expect("its parts are those of a valid problem"), self.epsilon)
    }

    /// `1 / eps`, kept finite so that a reduced cost of zero has an exponent of zero.
    pub fn sharpness(&self) -> f64 {
        self.epsilon.recip().min(f64::MAX)
    }

    /// Turns a cost, objective or potential of the minimised problem into the user's terms, or back.
    pub fn signed(&self, value: f64) -> f64 {
        self.table.problem().signed(value)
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
        self.minima_and(column_potentials, |_| ()).0
    }

    /// The reductions of the costs themselves, and what else can be learnt in the same pass.
    pub fn survey(&self) -> Survey {
        let (minima, rows) = self.minima_and(&self.without_empty_lines(Side::Columns, |_| 0.0), dearest);
        let cheapest = minima.rows.iter().copied().fold(f64::INFINITY, f64::min);
        let spread = rows.iter().fold(0.0, |spread, (dearest, _)| (dearest - cheapest).max(spread)).min(f64::MAX);
        Survey { column_minima: minima.columns, spread, has_forbidden: rows.iter().any(|row| row.1) }
    }

    fn minima_and<T: Send>(&self, g: &[f64], look: impl Fn(&[f64]) -> T + Sync) -> (Sides<Vec<f64>>, Vec<T>) {
        let blocks = map_blocks(row_blocks(self.table.shape()), |rows| {
            let mut columns = vec![f64::INFINITY; g.len()];
            let reduce = |row| {
                let costs = self.costs(row);
                let least = scan::least(&costs, g);
                if least.is_finite() && self.table.masses(Side::Rows)[row] > 0.0 {
                    scan::lower_to(&mut columns, &costs, least);
                }
                (least, look(&costs))
            };
            (rows.map(reduce).collect::<Vec<_>>(), columns)
        });
        let mut columns = vec![f64::INFINITY; g.len()];
        blocks.iter().for_each(|(_, block)| scan::lower_to(&mut columns, block, 0.0));
        let (rows, looks) = blocks.into_iter().flat_map(|(rows, _)| rows).unzip();
        (Sides { rows, columns }, looks)
    }
}

pub struct Survey {
    /// Each column's minimum once the rows have been reduced.
    pub column_minima: Vec<f64>,
    /// The dearest allowed cost less the cheapest.
    pub spread: f64,
    pub has_forbidden: bool,
}
