//! Searching the whole table for the few cells a row that the simplex should work on.

use super::basis::{Arc, Basis};
use super::simplex::Round;
use super::table::{Table, scattered};
use crate::problem::{Number, ROUNDING};
use crate::solve::Cancelled;
use crate::solve::kernels::pricing::{self, Pricer};

/// The cells that a row of a square table starts with, beyond twice as many as its mass must fill.
const SPARE_CELLS: f64 = 7.0;

/// The nearly tight cells that a row takes along with its violators, once the potentials have settled.
const NEARBY_CELLS: usize = 16;

impl Table<'_> {
    /// The cheapest cells of each row at the given potentials: a few more than a row of its mass needs.
    pub fn cheapest<N: Number>(&self, potentials: &[f64], supplies: &[N]) -> Result<Vec<Arc<N>>, Cancelled> {
        let (rows, columns) = self.shape();
        let spare = 2.0 + SPARE_CELLS * (columns as f64 / rows as f64).min(1.0).sqrt();
        let whole: f64 = supplies.iter().map(N::to_f64).sum();
        self.gather(|pricer, row, costs, take| {
            let count = spare + 2.0 * supplies[row].to_f64() / whole * columns as f64;
            let offers = pricer.best(costs, potentials, count as usize, scattered(row, columns));
            offers.iter().for_each(|offer| take(offer.column));
        })
    }

    /// Cells with a negative reduced cost: for each row its most negative, and a few others. Rows that are alike
    /// would all ask for the same columns if each took only its best.
    pub fn violators<N: Number>(&self, basis: &Basis<N>, round: Round) -> Result<Vec<Arc<N>>, Cancelled> {
        let (rows, columns) = self.shape();
        let mut degrees = vec![0; rows];
        (0..basis.nodes()).filter_map(|node| basis.cell_above(node)).for_each(|(row, _)| degrees[row] += 1);
        let potentials: Vec<f64> = basis.height[rows..rows + columns].iter().map(|height| -height.to_f64()).collect();
        let mut sizes: Vec<f64> = potentials.iter().map(|potential| potential.abs()).collect();
        let typical = *sizes.select_nth_unstable_by(columns / 2, f64::total_cmp).1;
        self.gather(|pricer, row, costs, take| {
            let (f, start) = (basis.height[row].to_f64(), scattered(row + 7 * round.number, columns));
            let limit = f - 2.0 * ROUNDING * (f.abs() + typical);
            let mut violates = false;
            pricing::records(costs, &potentials, limit, start, columns.div_ceil(1 + degrees[row] / 2), |column| {
                violates = true;
                take(column);
            });
            if violates && round.is_calm {
                let offers = pricer.best(costs, &potentials, NEARBY_CELLS + degrees[row], start);
                offers.iter().for_each(|offer| take(offer.column));
            }
        })
    }

    /// The arcs to the columns that `choose` takes from each row.
    fn gather<N: Number>(
        &self,
        choose: impl Fn(&mut Pricer, usize, &[f64], &mut dyn FnMut(usize)) + Sync,
    ) -> Result<Vec<Arc<N>>, Cancelled> {
        let bands = self.fold_bands(<(Pricer, Vec<Arc<N>>)>::default, |(pricer, arcs), row, costs| {
            choose(pricer, row, costs, &mut |column| arcs.push(self.arc(row, column, N::from_f64(costs[column]))));
        })?;
        Ok(bands.into_iter().flat_map(|(_, arcs)| arcs).collect())
    }
}
