//! Where checking fractions differs from checking floats.

use rayon::prelude::*;

use crate::problem::{Exact, Number, Problem, Side};
use crate::solve::Shipment;
use crate::solve::kernels::{PARALLEL_CELLS, scan};
use crate::solve::rows::CostRows;

/// A kind of number that the checker can judge.
pub trait Checkable: Number {
    /// Each row's least `cost - potential`, or zero if it has no allowed cell.
    fn row_minima(problem: &Problem, potentials: &[Self]) -> Vec<Self>;

    /// The cost of each shipment's cell, unless it is forbidden.
    fn costs_in_use(problem: &Problem, plan: &[Shipment<Self>]) -> impl Iterator<Item = Option<Self>>;

    /// Whether an error is no more than the allowance for rounding, of which fractions get none.
    fn is_within(&self, allowance: f64) -> bool;
}

impl Checkable for f64 {
    fn row_minima(problem: &Problem, potentials: &[f64]) -> Vec<f64> {
        map_rows(problem, |costs| f64::allowed(&scan::least(costs, potentials)).copied().unwrap_or(0.0))
    }

    fn costs_in_use(problem: &Problem, plan: &[Shipment<f64>]) -> impl Iterator<Item = Option<f64>> {
        let costs = CostRows::new(problem);
        plan.iter().map(move |shipment| f64::allowed(&costs.cell(shipment.row, shipment.column)).copied())
    }

    fn is_within(&self, allowance: f64) -> bool {
        *self <= allowance && *self < f64::INFINITY
    }
}

impl Checkable for Exact {
    fn row_minima(problem: &Problem, potentials: &[Exact]) -> Vec<Exact> {
        let value = |(cell, potential): (&Option<Exact>, &Exact)| Some(cell.as_ref()? - potential);
        let least = |cells: &[Option<Exact>]| cells.iter().zip(potentials).filter_map(value).min();
        Exact::costs(problem).chunks(potentials.len()).map(|cells| least(cells).unwrap_or(Exact::ZERO)).collect()
    }

    fn costs_in_use(problem: &Problem, plan: &[Shipment<Exact>]) -> impl Iterator<Item = Option<Exact>> {
        let (costs, columns) = (Exact::costs(problem), problem.count(Side::Columns));
        plan.iter().map(move |shipment| costs[shipment.row * columns + shipment.column].clone())
    }

    fn is_within(&self, _allowance: f64) -> bool {
        *self <= Exact::ZERO
    }
}

/// One pass over the whole table in floats, on all threads if it is large.
pub fn map_rows<T: Send>(problem: &Problem, measure: impl Fn(&[f64]) -> T + Sync) -> Vec<T> {
    let (costs, (rows, columns)) = (CostRows::new(problem), problem.shape());
    let measure = |buffer: &mut Vec<f64>, row| measure(costs.row(row, buffer));
    if rows * columns < PARALLEL_CELLS {
        let mut buffer = Vec::new();
        (0..rows).map(|row| measure(&mut buffer, row)).collect()
    } else {
        (0..rows).into_par_iter().map_init(Vec::new, measure).collect()
    }
}
