//! The potentials `f` and `g`, and the reduced costs `c - f - g` that they give.

use std::sync::Arc;

use super::cell_set::ones;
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
        Some(cost.minus(&f.plus(g)))
    }

    /// Whether a cell's reduced cost is zero, but for the rounding of the costs as they were read.
    #[inline]
    pub(super) fn is_dust(&self, (row, column): Place, reduced: &Wide<N>) -> bool {
        if N::IS_EXACT {
            return reduced.high == N::ZERO;
        }
        let size = |side: Side, index: usize| self.costs.narrow(&self.values[side][index].high).to_f64().abs();
        let scale = self.costs.rounding_scale(size(Side::Rows, row) + size(Side::Columns, column));
        let lows = self.noise(Side::Rows, row) + self.noise(Side::Columns, column);
        self.costs.narrow(&reduced.high).is_zero_at(scale) || reduced.high.is_zero_at(lows)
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

    /// The float for `value`, if it is not huge and arithmetic is in floats. Plain `c - f - g` is then good to
    /// well within what counts as dust, so it can settle a tie without the precise sum.
    fn ordinary(&self, value: &Wide<N>) -> Option<f64> {
        let rough = self.costs.narrow(&value.high).to_f64();
        let is_small = self.costs.rounding_scale(2.0 * rough.abs()) == 4.0 * rough.abs();
        (is_small && !N::IS_EXACT).then_some(rough)
    }

    /// A cell with `c - floor(f) <= floor(g)` is surely a zero.
    fn floor(&self, value: &Wide<N>) -> f64 {
        self.ordinary(value).map_or(f64::NEG_INFINITY, |rough| rough + ROUNDING * rough.abs())
    }

    /// A cell can be below `limit` by more than dust only if `c - bar(f) < bar(g) + bar(limit)`.
    pub(super) fn bar(&self, value: &Wide<N>) -> f64 {
        self.ordinary(value).map_or_else(|| self.ceiling(value), |rough| rough - ROUNDING * rough.abs())
    }

    /// The allowed cells whose reduced cost is not above zero.
    pub fn zeros(&self) -> CellSet {
        let floors: Vec<f64> = self.values.columns.iter().map(|g| self.floor(g)).collect();
        let ceilings = self.ceilings(Side::Columns);
        CellSet::from_words(self.costs.shape(), |row, span| {
            let (f, stored) = (&self.values.rows[row], self.costs.rough_row(row).get(span.start..).unwrap_or_default());
            let possible = at_most(stored, self.ceiling(f), &ceilings[span.clone()]);
            let sure = if possible == 0 { 0 } else { at_most(stored, self.floor(f), &floors[span.clone()]) };
            let doubtful = ones([possible & !sure].into_iter());
            doubtful.filter(|bit| self.is_zero((row, span.start + bit))).fold(sure, |word, bit| word | 1 << bit)
        })
    }

    fn is_zero(&self, place: Place) -> bool {
        self.precise(place).is_some_and(|reduced| reduced.high < N::ZERO || self.is_dust(place, &reduced))
    }

    /// Visits the zeros that `row` has in `columns`, each given with the ceiling of its potential.
    #[inline]
    pub(super) fn for_each_zero(&self, row: usize, columns: &[(usize, f64)], mut visit: impl FnMut(usize)) {
        let (rough, f) = (self.costs.rough_row(row), self.ceiling(&self.values.rows[row]));
        for &(column, g) in columns {
            if rough.get(column).unwrap_or(&0.0) - f <= g && self.is_zero((row, column)) {
                visit(column);
            }
        }
    }
}

/// A bit for each of up to 64 cells with `c - f <= g`. Cells past the end of `stored` are dummies.
#[inline]
fn at_most(stored: &[f64], f: f64, g: &[f64]) -> u64 {
    // A byte a cell and no branch, so that the comparisons run in vector instructions.
    let mut flags = [0u8; 64];
    flags.iter_mut().zip(stored).zip(g).for_each(|((flag, cost), g)| *flag = u8::from(cost - f <= *g));
    flags.iter_mut().zip(g).skip(stored.len()).for_each(|(flag, g)| *flag = u8::from(-f <= *g));
    // The product gathers the low bits of eight bytes into its top byte.
    let gather = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |word, bytes| word << 8 | gather(bytes))
}
