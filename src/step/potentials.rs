//! The potentials `f` and `g`, and the reduced costs `c - f - g` that they give.

use std::sync::Arc;

use rayon::prelude::*;

use super::wide::Wide;
use super::{CellSet, Costs, Place};
use crate::problem::{Number, ROUNDING, Side, Sides};

/// A cost's own rounding counts towards "is this zero?" up to this many typical costs. Past that it is a huge
/// cell, and its rounding would hide differences among the others.
const ORDINARY_RANGE: f64 = 1000.0;

#[derive(Clone, Debug)]
pub struct Potentials<N> {
    costs: Arc<Costs<N>>,
    pub(super) values: Sides<Vec<Wide<N>>>,
}

impl<N: Number> Potentials<N> {
    pub(super) fn zero(costs: Arc<Costs<N>>) -> Self {
        Potentials { values: Sides::from_fn(|side| vec![Wide::ZERO; costs.count(side)]), costs }
    }

    pub fn costs(&self) -> &Costs<N> {
        &self.costs
    }

    /// `f` of a row or `g` of a column, plus `shift`.
    pub fn shifted(&self, side: Side, index: usize, shift: N) -> N {
        self.values[side][index].plus(&Wide::new(shift)).high
    }

    /// `c - f - g`, with rounding dust read as zero, or `None` if the cell is forbidden.
    pub fn reduced(&self, place: Place) -> Option<N> {
        self.precise(place).map(|reduced| if self.is_dust(place, &reduced) { N::ZERO } else { reduced.high })
    }

    #[inline]
    pub(super) fn precise(&self, (row, column): Place) -> Option<Wide<N>> {
        let cost = self.costs.cost(row, column)?;
        let (f, g) = (&self.values.rows[row], &self.values.columns[column]);
        // Tables full of ties are mostly this case. Both differences agree only if neither was rounded.
        if cost.clone() - &f.high == g.high && cost.clone() - &g.high == f.high {
            return Some(Wide::new(-(f.low.clone() + &g.low)));
        }
        Some(Wide::new(cost.clone()).minus(&f.plus(g)))
    }

    /// Whether a cell's reduced cost is zero, but for the rounding of the costs as they were read.
    #[inline]
    pub(super) fn is_dust(&self, (row, column): Place, reduced: &Wide<N>) -> bool {
        reduced.high == N::ZERO || {
            let (typical, cost) = (self.costs.typical(), self.costs.rough_row(row).get(column).unwrap_or(&0.0));
            let lows = self.values.rows[row].low.to_f64().abs() + self.values.columns[column].low.to_f64().abs();
            reduced.high.is_zero_at(typical.max(cost.abs().min(ORDINARY_RANGE * typical)) * 2.0 + lows)
        }
    }

    /// A float that is surely no less than `value`, whatever is lost in comparing it. A cell's reduced cost can
    /// be at most `limit` only if `c - ceiling(f) <= ceiling(g) + ceiling(limit)`, which spares most cells the
    /// precise sum.
    #[inline]
    pub(super) fn ceiling(&self, value: &Wide<N>) -> f64 {
        let rough = value.high.to_f64();
        rough + 4.0 * ROUNDING * rough.abs().max(self.costs.typical()) + f64::MIN_POSITIVE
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
