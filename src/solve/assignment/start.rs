//! The first potentials, and the pairs that they give away.

use rayon::prelude::*;

use super::market::{Market, median};
use super::table::Table;
use crate::problem::Sides;
use crate::solve::kernels::{PARALLEL_CELLS, scan};

const SAMPLED_ROWS: usize = 16;
/// With this many ties in a typical row, the rows can nearly all be paired at the least cost.
const COMMON_TIES: usize = 6;

/// The textbook's row and column reductions, in one pass. A wide table's columns must start at zero, and it gets
/// no row potentials.
pub fn potentials(table: &Table) -> Sides<Vec<f64>> {
    let zeros = vec![0.0; table.columns];
    if table.spares() > 0 {
        return Sides { rows: Vec::new(), columns: zeros };
    }
    let mut rows = vec![0.0; table.rows];
    let height = PARALLEL_CELLS.div_ceil(table.columns);
    let reduce_band = |(band, leasts): (usize, &mut [f64])| {
        let (mut minima, mut buffer) = (vec![f64::INFINITY; table.columns], Vec::new());
        for (row, least) in (band * height..).zip(leasts) {
            let costs = table.row(row, &mut buffer);
            *least = scan::least(costs, &zeros).min(f64::MAX);
            scan::lower_to(&mut minima, costs, *least);
        }
        minima
    };
    let merge = |mut minima: Vec<f64>, others: Vec<f64>| {
        scan::lower_to(&mut minima, &others, 0.0);
        minima
    };
    let mut columns = match table.rows <= height {
        true => reduce_band((0, &mut rows)),
        false => rows.par_chunks_mut(height).enumerate().map(reduce_band).reduce_with(merge).expect("a table has rows"),
    };
    let shift = settle_gauge(table, &mut columns);
    rows.iter_mut().for_each(|potential| *potential += shift);
    Sides { rows, columns }
}

/// The least cost of a large square table, as a few rows suggest it: each of them has it many times, and nothing less.
/// Taking that for every row's minimum saves a pass, and the check will show if some cell is cheaper.
pub fn likely_floor(table: &Table) -> Option<f64> {
    if table.spares() > 0 || table.rows * table.columns < PARALLEL_CELLS {
        return None;
    }
    let (zeros, mut buffer, mut ties) = (vec![0.0; table.columns], Vec::new(), Vec::new());
    let floor = Some(scan::least(table.row(0, &mut buffer), &zeros)).filter(|floor| floor.is_finite())?;
    let is_common = |row: usize| {
        let costs = table.row(row, &mut buffer);
        scan::list_up_to(costs, &zeros, floor, &mut ties);
        ties.len() >= COMMON_TIES && ties.iter().all(|&column| costs[column] == floor)
    };
    (0..table.rows).step_by(table.rows / SAMPLED_ROWS).all(is_common).then_some(floor)
}

/// Makes the column potentials finite. In a square table, where adding a constant to all of them changes nothing,
/// it subtracts their median, which keeps most of them small, and returns that.
pub fn settle_gauge(table: &Table, potentials: &mut [f64]) -> f64 {
    let mut finite: Vec<f64> = potentials.iter().copied().filter(|g| table.spares() == 0 && g.is_finite()).collect();
    let median = median(&mut finite).unwrap_or(0.0);
    for potential in potentials {
        *potential = Some(*potential - median).filter(|g| g.is_finite()).unwrap_or(0.0);
    }
    median
}

/// Gives each row the first free column that is tight for it. Where costs tie a lot, that assigns nearly
/// every row after reading a little of each. Returns false as soon as it is clear that they do not.
pub fn take_ties(market: &mut Market, row_potentials: &[f64]) -> bool {
    let (mut open, mut buffer, mut misses, mut first_open) = (market.potentials.clone(), Vec::new(), 0, 0);
    for (row, &potential) in row_potentials.iter().enumerate() {
        let costs = market.table.row(row, &mut buffer);
        first_open += open[first_open..].iter().take_while(|&&g| g == f64::NEG_INFINITY).count();
        match scan::first_up_to(&costs[first_open..], &open[first_open..], potential.min(f64::MAX)) {
            Some(offset) => {
                let column = first_open + offset;
                market.assign(row, column, costs[column]);
                open[column] = f64::NEG_INFINITY;
            }
            None if misses > 2 + row / 32 && 2 * row < row_potentials.len() => return false,
            None => misses += 1,
        }
    }
    true
}
