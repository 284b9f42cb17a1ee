//! The potentials `f` and `g`, and the reduced costs `c - f - g` that they give.

use std::sync::Arc;

use rayon::prelude::*;

use super::wide::Wide;
use super::{CellSet, Costs, Place};
use crate::problem::{Number, ROUNDING, Side, Sides};

#[derive(Clone, Debug)]
pub struct Potentials<N> {
    costs: Arc<Costs<N>>,
    /// In the units of [`Costs::widen`].
    pub(super) values: Sides<Vec<Wide<N>>>,
    /// The size of the low parts that each value was computed from, whose rounding it inherits.
    pub(super) inherited: Sides<Vec<f64>>,
}

impl<N: Number> Potentials<N> {
    pub(super) fn zero(costs: Arc<Costs<N>>) -> Self {
        let values = Sides::from_fn(|side| vec![Wide::ZERO; costs.count(side)]);
        Potentials { values, inherited: Sides::from_fn(|side| vec![0.0; costs.count(side)]), costs }
    }

    pub fn costs(&self) -> &Costs<N> {
        &self.costs
    }

    /// `f` of a row or `g` of a column, plus `shift`.
    pub fn shifted(&self, side: Side, index: usize, shift: N) -> N {
        self.costs.narrow(&self.values[side][index].plus(&self.costs.widen(&shift)).high)
    }

    /// `c - f - g`, with rounding dust read as zero, or `None` if the cell is forbidden.
    pub fn reduced(&self, place: Place) -> Option<N> {
        self.precise(place)
            .map(|reduced| if self.is_dust(place, &reduced) { N::ZERO } else { self.costs.narrow(&reduced.high) })
    }

    #[inline]
    pub(super) fn precise(&self, (row, column): Place) -> Option<Wide<N>> {
        let cost = self.costs.widen(self.costs.cost(row, column)?);
        let (f, g) = (&self.values.rows[row], &self.values.columns[column]);
        // Tables full of ties are mostly this case. All three agree only if the sum was not rounded.
        if f.high.clone() + &g.high == cost.high
            && cost.high.clone() - &f.high == g.high
            && cost.high.clone() - &g.high == f.high
        {
            return Some(Wide::new(-(f.low.clone() + &g.low)));
        }
        Some(cost.minus(&f.plus(g)))
    }

    /// Whether a cell's reduced cost is zero, but for the rounding of the costs as they were read.
    #[inline]
    pub(super) fn is_dust(&self, (row, column): Place, reduced: &Wide<N>) -> bool {
        reduced.high == N::ZERO || {
            let size = |side: Side, index: usize| self.costs.narrow(&self.values[side][index].high).to_f64().abs();
            let scale = self.costs.rounding_scale(size(Side::Rows, row) + size(Side::Columns, column));
            let lows = self.noise(Side::Rows, row) + self.noise(Side::Columns, column);
            self.costs.narrow(&reduced.high).is_zero_at(scale) || reduced.high.is_zero_at(lows)
        }
    }

    /// The size of the numbers whose rounding is in a potential.
    #[inline]
    pub(super) fn noise(&self, side: Side, index: usize) -> f64 {
        self.inherited[side][index] + self.values[side][index].low.to_f64().abs()
    }

    /// A float that is surely no less than `value`, whatever is lost in comparing it. A cell's reduced cost can
    /// be at most `limit` only if `c - ceiling(f) <= ceiling(g) + ceiling(limit)`, which spares most cells the
    /// precise sum.
    #[inline]
    pub(super) fn ceiling(&self, value: &Wide<N>) -> f64 {
        let rough = self.costs.narrow(&value.high).to_f64().max(f64::MIN);
        rough + 4.0 * ROUNDING * rough.abs() + f64::MIN_POSITIVE
    }

    pub(super) fn ceilings(&self, side: Side) -> Vec<f64> {
        self.values[side].iter().map(|value| self.ceiling(value)).collect()
    }

    /// The allowed cells whose reduced cost is not above zero.
    pub fn zeros(&self) -> CellSet {
        let mut zeros = CellSet::empty(self.costs.shape());
        let columns = Vec::from_iter(self.ceilings(Side::Columns).into_iter().enumerate());
        zeros.par_rows().enumerate().for_each(|(row, mut cells)| {
            self.for_each_zero(row, &columns, |column| cells.insert(column));
        });
        zeros
    }

    /// Visits the zeros that `row` has in `columns`, each given with the ceiling of its potential.
    #[inline]
    pub(super) fn for_each_zero(&self, row: usize, columns: &[(usize, f64)], mut visit: impl FnMut(usize)) {
        let (rough, f) = (self.costs.rough_row(row), self.ceiling(&self.values.rows[row]));
        for &(column, g) in columns {
            if rough.get(column).unwrap_or(&0.0) - f <= g
                && let Some(reduced) = self.precise((row, column))
                && (reduced.high < N::ZERO || self.is_dust((row, column), &reduced))
            {
                visit(column);
            }
        }
    }
}
